"""The words on a position's text drawing and on its picture."""

import textwrap
from collections.abc import Mapping
from typing import Any

from trove_ai.games.caverna import _names as names
from trove_ai.games.caverna._phrases import HARVESTS, question, some, spaced

Json = dict[str, Any]

CELL_LETTERS = 13
_UNDER = {(2, 0): "boar", (0, 2): "boar", (1, 3): "1 food", (4, 3): "1 food", (5, 0): "2 food"}
_TREASURE_CELLS = ((0, 0), (5, 0))


def heading(position: Json) -> str:
    if not position["round"]:
        return "Before round 1"
    shown = ", ".join(f"{count} {colour}" for colour, count in position["markers"].items() if count)
    markers = f" (markers so far: {shown})" if shown else ""
    harvest = HARVESTS[position["harvest"]]
    return f"Round {position['round']} of {names.LAST_ROUND}: {harvest}{markers}"


def prompt(position: Json) -> str:
    decision = position["decision"]
    if decision is None:
        return "The game is over."
    by_chance = decision["kind"] in ("start", "reveal", "marker", "treasure")
    return f"{'chance' if by_chance else position['turn']}: {question(decision)}"


def brief(goods: Mapping[str, int]) -> str:
    return ", ".join(some(good, amount) for good, amount in goods.items())


def people(player: Json) -> str:
    return ", ".join(_person(*each) for each in enumerate(player["people"], 1))


def _person(number: int, person: Json) -> str:
    weapon = f" [{person['strength']}]" if person["strength"] else ""
    where = "newborn" if person.get("newborn") else person["at"]
    return f"{number} {person['kind']}{weapon} ({where})"


def cell_label(place: tuple[int, int], cell: Json | None, treasures: bool) -> tuple[str, str]:
    x, y = place
    if cell is None and not (0 <= x <= 5 and 0 <= y <= 3):
        return "", ""
    if cell is None or cell["terrain"] == "bare":
        hidden = [_UNDER[place]] if place in _UNDER else []
        if treasures and place in _TREASURE_CELLS:
            return "(Treasure)", f"({hidden[0]})" if hidden else ""
        ground = "stable" if cell else "^ ^ ^" if x < 3 else "# # #"
        return ground, f"({hidden[0]})" if hidden else ""
    if "furnishing" in cell:
        first, *rest = textwrap.wrap(spaced(cell["furnishing"]).upper(), CELL_LETTERS)
        return first, " ".join(rest)
    detail = some(cell["crop"], cell["amount"]) if "crop" in cell else ""
    return spaced(cell["terrain"]), "stable" if cell.get("stable") else detail
