"""A position as a picture, for notebooks: the open spaces, then each home board."""

import html
import textwrap
from collections.abc import Iterator, Mapping

from trove_ai.games.caverna._labels import Json, brief, cell_label, heading, people, prompt, workers
from trove_ai.games.caverna._phrases import titled

_MARGIN = 12
_LINE = 15
_CELL_WIDTH, _CELL_HEIGHT = 80, 42
# A home has room for the cells that overhang it on either side.
_HOME_WIDTH = 8 * _CELL_WIDTH
_CARD_WIDTH, _CARD_HEIGHT, _CARDS_ACROSS = 160, 50, 4
_LETTERS_ACROSS = 105
_FOREST, _ROCK = "#a9c79a", "#b9b4ad"
_FLOORS = {
    "meadow": "#d5eeb0",
    "field": "#e6cf96",
    "small-pasture": "#8fd694",
    "large-pasture": "#8fd694",
    "ore-mine": "#aebfd0",
    "ruby-mine": "#eab0b0",
    "furnished": "#ffe3a3",
}
_DUG = "#e9e2d6"


def draw_svg(position: Json, tallies: Mapping[str, Json]) -> str:
    parts = [
        _text(0, _LINE, heading(position), bold=True),
        _text(0, 2 * _LINE, prompt(position)),
    ]
    top = 3 * _LINE
    blocks = [_spaces(position), *(_home(position, *each) for each in tallies.items())]
    for shapes, height in blocks:
        parts.append(f'<g transform="translate(0 {top})">{"".join(shapes)}</g>')
        top += height + _MARGIN
    width, height = _HOME_WIDTH + 2 * _MARGIN, top + _MARGIN
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="11" fill="#222" '
        'role="img"><title>A position of Caverna</title>'
        f'<rect width="{width}" height="{height}" fill="#faf7f0"/>'
        f'<g transform="translate({_MARGIN} {_MARGIN // 2})">{"".join(parts)}</g></svg>'
    )


def _text(x: float, y: float, words: str, *, bold: bool = False, centred: bool = False) -> str:
    style = ' font-weight="bold"' * bold + ' text-anchor="middle" font-size="10"' * centred
    return f'<text x="{x:g}" y="{y:g}"{style}>{html.escape(words)}</text>'


def _box(left: int, top: int, width: int, height: int, fill: str) -> str:
    return (
        f'<rect x="{left + 1}" y="{top + 1}" width="{width - 2}" height="{height - 2}" rx="3" '
        f'fill="{fill}" stroke="#8a8378"/>'
    )


def _spaces(position: Json) -> tuple[list[str], int]:
    shapes, top = [], 0
    for index, (name, goods) in enumerate(position["spaces"].items()):
        left, top = index % _CARDS_ACROSS * _CARD_WIDTH, index // _CARDS_ACROSS * _CARD_HEIGHT
        seats = workers(position, name)
        shapes += [
            _box(left, top, _CARD_WIDTH, _CARD_HEIGHT, "#d9d4ca" if seats else "#fff"),
            _text(left + 6, top + _LINE, titled(name), bold=True),
            _text(left + 6, top + 29, brief(goods)),
            _text(left + 6, top + 43, ", ".join(f"[{seat}]" for seat in seats)),
        ]
    return shapes, top + _CARD_HEIGHT


def _home(position: Json, seat: str, tally: Json) -> tuple[list[str], int]:
    player = position["players"][seat]
    due = f", {tally['food_due']} food due" if tally["food_due"] else ""
    facts = [f"people: {people(player)}", f"goods: {brief(player['goods']) or 'none'}"]
    lines = [line for fact in facts for line in textwrap.wrap(fact, _LETTERS_ACROSS)]
    shapes = [_text(0, _LINE, f"{seat}: score {tally['score']}{due}", bold=True)]
    shapes += [_text(0, row * _LINE, line) for row, line in enumerate(lines, 2)]
    cells = {(cell["x"], cell["y"]): cell for cell in player["cells"]}
    places = sorted({(x, y) for x in range(6) for y in range(4)} | cells.keys())
    first_row, last_row = min(y for _, y in places), max(y for _, y in places)
    origin = (len(lines) + 1) * _LINE + _MARGIN // 2 - first_row * _CELL_HEIGHT
    # Backwards, so that the first half of a large pasture covers the line between the two.
    for x, y in reversed(places):
        cell = cells.get((x, y))
        words = cell_label((x, y), cell, treasures=seat == "adventurers")
        shapes += _cell(cell or {}, words, x, (x + 1) * _CELL_WIDTH, origin + y * _CELL_HEIGHT)
    return shapes, origin + (last_row + 1) * _CELL_HEIGHT


def _cell(cell: Json, words: tuple[str, str], x: int, left: int, top: int) -> Iterator[str]:
    terrain = cell.get("terrain", "bare")
    fill = (_FOREST if x < 3 else _ROCK) if terrain == "bare" else _FLOORS.get(terrain, _DUG)
    yield _box(left, top, _CELL_WIDTH, _CELL_HEIGHT, fill)
    if side := cell.get("joins"):
        right, bottom = left + _CELL_WIDTH, top + _CELL_HEIGHT
        gap = (
            f"M{right} {top + 2}V{bottom - 2}"
            if side == "east"
            else f"M{left + 2} {bottom}H{right - 2}"
        )
        yield f'<path d="{gap}" stroke="{fill}" stroke-width="4"/>'
    # The colour says what the text drawing's rows of ^ and # do.
    lines = [line.lower() for line in words if line[:1] not in ("", "^", "#")]
    for row, line in enumerate(lines):
        middle = top + _CELL_HEIGHT / 2 + 4 + 12 * (row - (len(lines) - 1) / 2)
        yield _text(left + _CELL_WIDTH / 2, middle, line, centred=True)
