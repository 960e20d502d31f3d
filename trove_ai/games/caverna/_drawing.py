"""A position as plain text: the spaces, each home board, and the score pad."""

import textwrap
from collections.abc import Mapping
from typing import Any

from trove_ai.games.caverna import _names as names
from trove_ai.games.caverna._components import Space, Tile
from trove_ai.games.caverna._effects import FURNISHINGS, space_effect
from trove_ai.games.caverna._labels import (
    CELL_LETTERS,
    Json,
    brief,
    cell_label,
    heading,
    people,
    prompt,
    workers,
)
from trove_ai.games.caverna._phrases import goods_text, spaced

_WIDTH = 100


def draw(
    position: Json,
    spaces: Mapping[str, Space],
    offered: Mapping[str, Tile],
    tallies: Mapping[str, Json],
) -> str:
    """*offered* has the furnishings that the mover can choose now."""
    blocks = [[heading(position)], _spaces(position, spaces)]
    blocks += [_player(position, seat, tally["food_due"]) for seat, tally in tallies.items()]
    pads = {seat: tally["breakdown"] for seat, tally in tallies.items()}
    blocks += [_score_pad(pads), _furnishings(offered), [prompt(position)]]
    return "\n\n".join("\n".join(line.rstrip() for line in block) for block in blocks if block)


def _spaces(position: Json, spaces: Mapping[str, Space]) -> list[str]:
    rows = [["space", "[people] and goods", "offers"]]
    for name, goods in position["spaces"].items():
        here = [*(f"[{seat}]" for seat in workers(position, name)), brief(goods)]
        rows.append([name, " ".join(here).strip(), space_effect(name, spaces[name])])
    return _table(rows)


def _furnishings(offered: Mapping[str, Tile]) -> list[str]:
    rows = [
        [name, brief(tile.cost) or "free", str(tile.points), FURNISHINGS[name]]
        for name, tile in offered.items()
    ]
    return _table([["furnishing", "printed cost", "points", "effect"], *rows]) if rows else []


def _table(rows: list[list[str]]) -> list[str]:
    # One crowded space may push its own row out, but not all the others.
    widths = [min(max(map(len, column)), 26) for column in zip(*rows, strict=True)]
    return ["  ".join(map(str.ljust, row, widths)) for row in rows]


def _player(position: Json, seat: str, food_due: int) -> list[str]:
    player = position["players"][seat]
    starts = position["round"] and seat == position["starting_player"]
    notes = ["starting player"] if starts and len(position["players"]) > 1 else []
    if food_due:
        notes.append(f"eats {food_due} food this round")
    facts = {
        "people": people(player),
        "goods": brief(player["goods"]) or "none",
        "to come": player.get("deliveries") and goods_text(player["deliveries"]),
        "begging": player.get("begging"),
        "treasures": seat == "adventurers" and ", ".join(position["treasures"]["found"]),
    }
    lines = [seat + (f" ({'; '.join(notes)})" if notes else "")]
    for label, text in facts.items():
        if text:
            lines += textwrap.wrap(
                f"{label}: {text}", _WIDTH, initial_indent="  ", subsequent_indent="    "
            )
    return lines + _board(player["cells"], seat == "adventurers")


def _board(listed_cells: list[Json], treasures: bool) -> list[str]:
    cells = {(cell["x"], cell["y"]): cell for cell in listed_cells}
    xs = sorted({*range(6), *(x for x, _ in cells)})
    ys = sorted({*range(4), *(y for _, y in cells)})
    lines = ["    " + " ".join(f"{x:^{CELL_LETTERS}}" for x in xs)]
    for y in ys:
        # The two halves of a large pasture have no line between them.
        above = [cells.get((x, y - 1), {}).get("joins") == "south" for x in xs]
        lines.append(
            "   +" + "".join((" " if open else "-") * CELL_LETTERS + "+" for open in above)
        )
        labels = [cell_label((x, y), cells.get((x, y)), treasures) for x in xs]
        walls = [" " if cells.get((x, y), {}).get("joins") == "east" else "|" for x in xs]
        for line, margin in enumerate((f"{y:>2} |", "   |")):
            texts = (f"{label[line]:^{CELL_LETTERS}}" for label in labels)
            lines.append(margin + "".join(map(str.__add__, texts, walls)))
    return [*lines, "   +" + ("-" * CELL_LETTERS + "+") * len(xs)]


def _score_pad(pads: Mapping[str, Mapping[str, int]]) -> list[str]:
    rows: list[tuple[str, list[Any]]] = [("score pad", list(pads))]
    for category in names.CATEGORIES:
        points = [pad[category] for pad in pads.values()]
        if any(points):
            rows.append((spaced(category), points))
    rows.append(("total", [sum(pad.values()) for pad in pads.values()]))
    return [
        f"{label:<15}"
        + "".join(f"{entry:>{len(seat) + 2}}" for seat, entry in zip(pads, entries, strict=True))
        for label, entries in rows
    ]
