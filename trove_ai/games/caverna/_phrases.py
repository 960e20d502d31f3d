"""The words that the drawing, the log, the prompts and the refusals share."""

from collections.abc import Mapping
from typing import Any

from trove_ai._io.wording import listed
from trove_ai._model.action import Action
from trove_ai.games.caverna import _names as names
from trove_ai.games.caverna._components import Components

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
_LOOT = {
    "weapons": "+1 strength for every weapon",
    "furnish": "the right to furnish",
    "sow": "the right to sow",
    "breed": "the right to breed",
    "goblin": "the Goblin",
    "last-treasure": "another Treasure",
    "treasure": "a Treasure",
}
_UNCOUNTED = ("wood", "stone", "ore", "gold", "grain", "cattle")
TREASURES = {name: name for name in names.TREASURES} | {"weapon": "strength for a weapon"}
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


def who(seat: str) -> str:
    """A seat, at the start of a sentence."""
    return spaced(seat).capitalize() if "-" in seat else f"The {seat.capitalize()}"


def goods_gained(before: Mapping[str, Any], after: Mapping[str, Any]) -> dict[str, int]:
    """Between two states of a player. With the two swapped, it is what was paid."""
    change = {
        good: after["goods"].get(good, 0) - before["goods"].get(good, 0) for good in names.GOODS
    }
    return {good: amount for good, amount in change.items() if amount > 0}


def loot_words(item: str) -> str:
    return item if item in _UNCOUNTED else _LOOT.get(item, _a(spaced(item)))


def clumsiness(components: Components) -> str:
    """What the Goblin does wrong (F5)."""
    spared = "" if components.settings.goblin_loses_lone_good else ", unless it takes only one"
    return f"drops one of the goods that it takes from a space{spared}"


def action_words(action: Action) -> dict[str, str]:
    """Each argument, as it stands in a sentence."""
    return {name: _word(name, value) for name, value in action.args.items()}


def built(action: Action) -> str:
    """What an action lays or fences, and where."""
    words = action_words(action)
    twin = "other_cell" in words
    if action.kind == "fence":
        other = f" and {words['other_cell']}" if twin else ""
        return f"a {'large' if twin else 'small'} pasture at {words['cell']}{other}"
    halves = [("terrain", "cell"), ("other_terrain", "other_cell")][: 1 + twin]
    return listed(f"{_a(words[kind])} at {words[cell]}" for kind, cell in halves)


def _word(name: str, value: Any) -> str:
    if name.endswith("cell"):
        return "{},{}".format(*value)
    if value == "supply":
        return "the supply"
    return titled(value) if name in ("space", "tile") else spaced(str(value))


def _a(noun: str) -> str:
    return f"{'an' if noun[0] in 'aeiou' else 'a'} {noun}"
