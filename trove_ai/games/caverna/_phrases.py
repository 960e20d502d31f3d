"""The words that the drawing, the log and the refusals share."""

from collections.abc import Mapping
from typing import Any

from trove_ai._io.wording import listed

_PLURALS = {
    "ruby": "rubies",
    "vegetable": "vegetables",
    "gemfruit": "gemfruits",
    "mushroom": "mushrooms",
    "dog": "dogs",
    "donkey": "donkeys",
    "boar": "boars",
}
_QUESTIONS = {
    "start": "the starting player is to be drawn",
    "reveal": "the round's card is to be shown",
    "marker": "the harvest marker is to be shown",
    "treasure": "a Treasure is to be shown",
    "keep": "pay a ruby to keep the goods on {space}, or let them go",
    "place": "place a person",
    "imitate": "choose a space to imitate",
    "work": "work at {space}",
    "choose": "choose the field phase or the breeding phase",
    "feed": "feed the family",
    "breed": "breed the animals",
    "finish": "make any last trades",
    "loot": "pick loot ({picks} left)",
    "make-room": "convert animals until the rest fit",
    "trade": "choose a free action",
    "spend-gold": "choose how much gold to spend on food",
    "discard": "choose the good that the Goblin drops",
    "build": "choose how to use this: {part}",
    "sow": "sow another seed, or stop",
    "site": "choose a cell for the {tile}",
    "pay": "choose how to pay for the {tile}",
    "fetch": "choose the space that the {good} comes from",
    "breed-two": "breed one or two kinds",
    "house-goblin": "choose a cell for the Goblin's Dwelling",
    "strengthen": "choose a weapon to strengthen",
}
HARVESTS = {
    "hidden": "harvest not yet known",
    "none": "no harvest",
    "short": "short feeding",
    "full": "full harvest",
    "half": "feeding, with either fields or breeding",
}


def spaced(name: str) -> str:
    return name.replace("-", " ")


def titled(name: str) -> str:
    """The printed name of a space or tile."""
    if name.startswith("simple-dwelling"):
        return f"Simple dwelling ({name[-1]})"
    return (name if name == "slash-and-burn" else spaced(name)).capitalize()


def some(good: str, amount: int) -> str:
    return f"{amount} {good if amount == 1 else _PLURALS.get(good, good)}"


def goods_text(goods: Mapping[str, int]) -> str:
    return listed(some(good, amount) for good, amount in goods.items())


def question(decision: Mapping[str, Any]) -> str:
    """What a decision's JSON asks for."""
    return _QUESTIONS[decision["kind"]].format(
        space=titled(decision.get("space", "")),
        tile=titled(decision.get("tile", "")),
        part=spaced("".join(decision.get("parts", []))),
        picks=decision.get("picks"),
        good=decision.get("good"),
    )
