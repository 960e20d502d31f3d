"""A step in words: what was chosen, and then all that followed from it unasked."""

from collections.abc import Iterator
from typing import Any

from trove_ai._io.wording import counted, listed
from trove_ai._model.action import Action
from trove_ai.games.caverna import _names as names
from trove_ai.games.caverna._phrases import HARVESTS, goods_text, spaced, titled
from trove_core.games.caverna.engine import harvest_of_red

Json = dict[str, Any]

_DEEDS = {
    "call": "pay a ruby to send person {person} out early",
    "stay": "leave a person at home, with nowhere to go",
    "imitate": "imitate {space}",
    "take": "take what lies on the space",
    "discard": "let the Goblin drop 1 {good}",
    "collect": "collect the goods",
    "stable": "build a stable at {cell}",
    "furnish": "choose the {tile}",
    "pay": "pay for the tile",
    "at": "choose the cell {cell}",
    "grow": "have a child",
    "forge": "forge a weapon",
    "loot": "loot {item}",
    "fetch": "fetch from {space}",
    "strengthen": "use the Treasure on person {person}",
    "sell-ore": "sell ore",
    "buy": "buy 1 {good}",
    "keep": "keep the goods on {space}",
    "choose": "choose {phase} for this harvest",
    "feed": "feed their people",
    "spend-gold": "buy food with gold",
    "spend-ruby": "buy 1 {ware} with rubies",
    "use": "use the {tile}",
    "disarm": "give up the weapon of person {person}",
    "trade": "turn to their free actions",
}
_CLOSINGS = {
    "work": "end their turn",
    "finish": "make no more trades",
    "loot": "end the expedition",
    "sow": "stop sowing",
    "breed": "have no animals born",
    "keep": "let the goods on {space} go",
    "house-goblin": "do without the Dwelling",
    "strengthen": "strengthen no weapon",
}
_LOOT = {
    "weapons": "a point of strength for every weapon",
    "furnish": "the right to furnish",
    "sow": "the right to sow",
    "breed": "the right to breed",
    "goblin": "the Goblin",
    "last-treasure": "the last Treasure",
    "treasure": "a Treasure",
}
_UNCOUNTED = ("wood", "stone", "ore", "gold", "grain", "cattle")
_TREASURES = {"weapon": "strength for a weapon"}


def narrate(before: Json, action: Action, after: Json) -> str:
    sentences = [_opening(before, action)]
    for seat in sorted(after["players"], key=lambda seat: seat != before["turn"]):
        if changes := list(_changes(before["players"][seat], after["players"][seat])):
            same = sentences[-1].startswith(_who(seat))
            sentences.append(f"{'They' if same else _who(seat)} {listed(changes, 'and')}.")
    if before["round"] and after["starting_player"] != before["starting_player"]:
        sentences.append("They will start the next round.")
    if after["decision"] is None:
        sentences.append("The game is over.")
    return " ".join(sentences)


def _who(seat: str) -> str:
    return spaced(seat).capitalize() if "-" in seat else f"The {seat.capitalize()}"


def _opening(before: Json, action: Action) -> str:
    args = action.args
    if action.kind == "start":
        return f"{_who(list(before['players'])[args['seat'] - 1])} are the starting player."
    if action.kind == "reveal":
        harvest = f" ({HARVESTS[before['harvest']]})" if before["harvest"] else ""
        return f"Round {before['round']}{harvest} opens {titled(args['space'])}."
    if action.kind == "marker":
        harvest = names.HARVESTS.name(harvest_of_red(before["markers"]["red"] + 1))
        meaning = HARVESTS["full" if args["colour"] == "green" else harvest]
        return f"The harvest marker is {args['colour']}: {meaning}."
    if action.kind == "treasure":
        return f"The Treasure is {_TREASURES.get(args['treasure'], args['treasure'])}."
    return f"{_who(before['turn'])} {_deed(before['decision'], action)}."


def _deed(decision: Json, action: Action) -> str:
    words = {name: _word(name, value) for name, value in action.args.items()}
    twin = "other_cell" in words
    if action.kind == "place":
        return f"go to {words['space']}"
    if action.kind == "lay":
        halves = [("terrain", "cell"), ("other_terrain", "other_cell")][: 1 + twin]
        return "lay " + listed(f"{_a(words[kind])} at {words[cell]}" for kind, cell in halves)
    if action.kind == "fence":
        other = f" and {words['other_cell']}" if twin else ""
        return f"fence a {'large' if twin else 'small'} pasture at {words['cell']}{other}"
    if action.kind == "sow":
        return f"sow 1 {words['crop']}" + (f" at {words['cell']}" if "cell" in words else "")
    if action.kind == "breed":
        return f"breed their {listed(action.args['kinds'])}"
    if action.kind == "convert":
        return f"convert {'a pair of donkeys' if 'pair' in words else words['good']}"
    if action.kind in ("done", "end"):
        return _CLOSINGS[decision["kind"]].format(space=titled(decision.get("space", "")))
    return _DEEDS[action.kind].format(**words)


def _word(name: str, value: Any) -> str:
    if name.endswith("cell"):
        return "{},{}".format(*value)
    if name in ("space", "tile"):
        return titled(value)
    if name == "item":
        return value if value in _UNCOUNTED else _LOOT.get(value, _a(spaced(value)))
    return spaced(str(value))


def _a(noun: str) -> str:
    return f"{'an' if noun[0] in 'aeiou' else 'a'} {noun}"


def _changes(before: Json, after: Json) -> Iterator[str]:
    change = {
        good: after["goods"].get(good, 0) - before["goods"].get(good, 0) for good in names.GOODS
    }
    if paid := {good: -amount for good, amount in change.items() if amount < 0}:
        yield f"give up {goods_text(paid)}"
    for cell in after["cells"]:
        if "furnishing" in cell and cell not in before["cells"]:
            yield f"put the {titled(cell['furnishing'])} at {cell['x']},{cell['y']}"
    if gained := {good: amount for good, amount in change.items() if amount > 0}:
        yield f"get {goods_text(gained)}"
    if begged := after.get("begging", 0) - before.get("begging", 0):
        yield f"take {counted(begged, 'begging marker')}"
    for number, (old, new) in enumerate(zip(before["people"], after["people"], strict=False), 1):
        if new["strength"] > old["strength"]:
            yield f"bring person {number} to strength {new['strength']}"
    if len(after["people"]) > len(before["people"]):
        yield f"now number {len(after['people'])}"
