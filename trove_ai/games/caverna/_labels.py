"""The words on a position's text drawing and on its picture."""

import textwrap
from collections.abc import Mapping
from typing import Any

from trove_ai.games.caverna import _names as names
from trove_ai.games.caverna._phrases import HARVESTS, question, some, spaced
from trove_core.games.caverna import vocabulary as core
from trove_core.games.caverna.engine import printed_goods

Json = dict[str, Any]

CELL_LETTERS = 13


def heading(position: Json) -> str:
    if not position["round"]:
        return "Before round 1"
    shown = ", ".join(f"{count} {colour}" for colour, count in position["markers"].items() if count)
    markers = f" (markers so far: {shown})" if shown else ""
    harvest = HARVESTS[position["harvest"] or "hidden"]
    return f"Round {position['round']} of {core.LAST_ROUND}: {harvest}{markers}"


def prompt(position: Json) -> str:
    decision = position["decision"]
    if decision is None:
        return "The game is over."
    by_chance = decision["kind"] in ("start", "reveal", "marker", "treasure")
    return f"{'chance' if by_chance else position['turn']}: {question(decision)}"


def brief(goods: Mapping[str, int]) -> str:
    return ", ".join(some(good, amount) for good, amount in goods.items())


def workers(position: Json, space: str) -> list[str]:
    """The seats that have a person on *space*."""
    return [
        seat
        for seat, player in position["players"].items()
        if any(person["at"] == space for person in player["people"])
    ]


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
        number = names.cell_at(x, y)
        boars, food = printed_goods(number)
        hidden = "(boar)" if boars else f"({food} food)" if food else ""
        if treasures and number in (core.FOREST_CORNER, core.MOUNTAIN_CORNER):
            return "(Treasure)", hidden
        return "stable" if cell else "^ ^ ^" if x < 3 else "# # #", hidden
    if "furnishing" in cell:
        first, *rest = textwrap.wrap(spaced(cell["furnishing"]).upper(), CELL_LETTERS)
        return first, " ".join(rest)
    detail = some(cell["crop"], cell["amount"]) if "crop" in cell else ""
    return spaced(cell["terrain"]), "stable" if cell.get("stable") else detail
