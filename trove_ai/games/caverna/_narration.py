"""A step in words: what was chosen, and then all that followed from it unasked."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from trove_ai._io.wording import counted, listed
from trove_ai._model.action import Action
from trove_ai.games.caverna import _names as names
from trove_ai.games.caverna import _phrases as phrases
from trove_ai.games.caverna._phrases import HARVESTS, goods_gained, goods_text, titled, who
from trove_core.games.caverna.engine import harvest_of_red

Json = dict[str, Any]

_DEEDS = {
    "place": "go to {space}",
    "call": "send person {person} out early",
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
    "fetch": "fetch from {space}",
    "strengthen": "use the Treasure on person {person}",
    "choose": "choose {phase} for this harvest",
    "feed": "feed their people",
    "spend-ruby": "buy 1 {ware} with rubies",
    "use": "use the {tile}",
    "disarm": "give up the weapon of person {person}",
    "trade": "turn to their free actions",
    "convert": "buy food with gold",
}
_CLOSINGS = {
    "work": "end their turn",
    "finish": "make no more trades",
    "loot": "end the expedition",
    "sow": "stop sowing",
    "breed": "have no animals born",
    "keep": "pay no ruby for {space}",
    "house-goblin": "do without the Dwelling",
    "strengthen": "strengthen no weapon",
}
_EXCHANGES = ("convert", "spend-gold", "spend-ruby", "buy", "sell-ore")
_ROUND_START = ("reveal", "marker", "keep")


def narrate(before: Json, action: Action, after: Json) -> str:
    opening, told = _opening(before, action, after)
    sentences = [opening, *_changes_to_spaces(before, after)]
    source = " from their furnishings" if before["decision"]["kind"] in _ROUND_START else ""
    harvests = []
    for seat in sorted(after["players"], key=lambda seat: seat != before["turn"]):
        was, now = before["players"][seat], after["players"][seat]
        change = Counter(now["goods"])
        change.subtract(was["goods"])
        if seat == before["turn"]:
            change.subtract(told)
        reaped = _crops(was) - _crops(now)
        change.subtract(reaped)
        if changes := list(_changes(was, now, change, source)):
            same = sentences[-1].startswith(who(seat))
            sentences.append(f"{'They' if same else who(seat)} {listed(changes, 'and')}.")
        sentences += _weapons(was, now, _ends_expedition(before, action, after))
        if reaped:
            crops = goods_text({crop: reaped[crop] for crop in names.CROPS if reaped[crop]})
            harvests.append(f"{who(seat)} reap {crops} at the harvest.")
    sentences += harvests
    if before["round"] and after["starting_player"] != before["starting_player"]:
        sentences.append("They will start the next round.")
    if after["decision"] is None:
        sentences.append("The game is over.")
    return " ".join(sentences)


def _opening(before: Json, action: Action, after: Json) -> tuple[str, dict[str, int]]:
    """The first sentence, and the changes to the mover's goods that it has told."""
    args = action.args
    if action.kind == "start":
        return f"{who(list(before['players'])[args['seat'] - 1])} are the starting player.", {}
    if action.kind == "reveal":
        harvest = f" ({HARVESTS[before['harvest']]})" if before["harvest"] else ""
        return f"Round {before['round']}{harvest} opens {titled(args['space'])}.", {}
    if action.kind == "marker":
        harvest = names.HARVESTS.name(harvest_of_red(before["markers"]["red"] + 1))
        meaning = HARVESTS["full" if args["colour"] == "green" else harvest]
        return f"The harvest marker is {args['colour']}: {meaning}.", {}
    if action.kind == "treasure":
        return f"The Treasure is {phrases.TREASURES[args['treasure']]}.", {}
    seat = before["turn"]
    deed, told = _deed(before["decision"], action, before["players"][seat], after["players"][seat])
    return f"{who(seat)} {deed}.", told


def _deed(decision: Json, action: Action, was: Json, now: Json) -> tuple[str, dict[str, int]]:
    words = phrases.action_words(action)
    paid, gained = goods_gained(now, was), goods_gained(was, now)
    if action.kind in _EXCHANGES and paid and gained:
        told = gained | {good: -amount for good, amount in paid.items()}
        return f"trade {goods_text(paid)} for {goods_text(gained)}", told
    match action.kind:
        case "lay" | "fence":
            return f"{action.kind} {phrases.built(action)}", {}
        case "sow":
            sown = (cell for cell in now["cells"] if "crop" in cell and cell not in was["cells"])
            places = listed("{x},{y}".format_map(cell) for cell in sown)
            return f"sow {goods_text(paid)} at {places}", {good: -paid[good] for good in paid}
        case "loot" if action.item in gained:
            found = {action.item: gained[action.item]}
            return f"loot {goods_text(found)}", found
        case "loot":
            return f"loot {phrases.loot_words(action.item)}", {}
        case "breed":
            young = dict.fromkeys(action.kinds, 1)
            return f"breed {goods_text(young)}", young
        case "feed" if now.get("begging") != was.get("begging"):
            return "cannot feed all their people", {}
        case "done" | "end":
            return _CLOSINGS[decision["kind"]].format(space=titled(decision.get("space", ""))), {}
        case "keep":
            return f"pay a ruby to keep the goods on {words['space']}", {"ruby": -1}
        case _:
            return _DEEDS.get(action.kind, "trade").format(**words), {}


def _changes_to_spaces(before: Json, after: Json) -> Iterator[str]:
    new_round = before["decision"]["kind"] in _ROUND_START
    for name, goods in before["spaces"].items():
        if name not in after["spaces"]:
            yield f"{titled(name)} becomes {titled(f'urgent-{name}')}."
        elif new_round and Counter(goods) - Counter(after["spaces"][name]):
            yield f"{titled(name)} is cleared of {goods_text(goods)}."


def _ends_expedition(before: Json, action: Action, after: Json) -> bool:
    was, now = (
        any(task and task["kind"] == "loot" for task in (each["decision"], *each["within"]))
        for each in (before, after)
    )
    return (was or action.kind == "loot") and not now and action.kind != "done"


def _weapons(before: Json, after: Json, expedition_ended: bool) -> Iterator[str]:
    pairs = enumerate(zip(before["people"], after["people"], strict=False), 1)
    stronger = [
        f"person {number} has strength {new['strength']}"
        for number, (old, new) in pairs
        if new["strength"] > old["strength"]
    ]
    if stronger:
        yield f"{'The expedition is over, and' if expedition_ended else 'Now'} {listed(stronger)}."


def _crops(player: Json) -> Counter[str]:
    return Counter(cell["crop"] for cell in player["cells"] for _ in range(cell.get("amount", 0)))


def _changes(before: Json, after: Json, change: Counter[str], source: str) -> Iterator[str]:
    if paid := {good: -change[good] for good in names.GOODS if change[good] < 0}:
        yield f"pay {goods_text(paid)}"
    for cell in after["cells"]:
        if "furnishing" in cell and cell not in before["cells"]:
            yield f"put the {titled(cell['furnishing'])} at {cell['x']},{cell['y']}"
    if gained := {good: change[good] for good in names.GOODS if change[good] > 0}:
        yield f"get {goods_text(gained)}{source}"
    if begged := after.get("begging", 0) - before.get("begging", 0):
        yield f"take {counted(begged, 'begging marker')}"
    if len(after["people"]) > len(before["people"]):
        yield f"now number {len(after['people'])}"
