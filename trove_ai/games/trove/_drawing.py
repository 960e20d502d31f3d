"""A position as plain text: the board, and then what each seat has."""

from collections.abc import Iterator
from typing import Any

from trove_ai._io.wording import counted
from trove_ai.games.trove import _vocabulary as v
from trove_ai.games.trove import _words as words
from trove_ai.games.trove._components import Components
from trove_ai.games.trove._effects import ABILITIES
from trove_ai.games.trove._layout import Layout, place_of
from trove_core.games.trove.vocabulary import TILES

_Json = dict[str, Any]

_WIDTH = 6
_LABELS = {"entrance": "ENTER", "trapdoor": "door", "pit": "PIT", "pool": "POOL"}
#: One character for each thing that can stand on a tile.
MARKS = {
    **{"knight": "K", "dragon": "D", "egg": "o", "gem": "*", "moon": "m", "sun": "s", "eye": "e"},
    **{"bat": "B", "hobgoblin": "H", "frog": "F", "snake": "N", "troll": "T", "spider": "Q"},
    **{"salamancer": "L", "ogre": "O", "hungry": "U"},
}
# By the walls that meet there: north 1, east 2, south 4, west 8.
_CORNERS = "·╹╺┗╻┃┏┣╸┛━┻┓┫┳╋"


def draw_position(position: _Json, components: Components) -> str:
    layout = Layout(position)
    return "\n".join([*_board(layout), "", *_status(layout, components)])


def _board(layout: Layout) -> Iterator[str]:
    columns, rows = layout.bounds()
    edges = range(columns[0], columns[-1] + 2)
    yield "    " + "".join(f" {x:^{_WIDTH}}" for x in columns).rstrip()
    for y in range(rows[0], rows[-1] - 2, -1):
        north = [
            _corner(layout, x, y) + ("━" if layout.has_wall((x, y), "north") else " ") * _WIDTH
            for x in edges
        ]
        yield ("    " + "".join(north)).rstrip()
        if y in rows:
            for line, margin in enumerate((f"{y:>3} ", "    ")):
                cells = [
                    ("┃" if layout.has_wall((x, y), "west") else " ") + _cell(layout, (x, y))[line]
                    for x in edges
                ]
                yield (margin + "".join(cells)).rstrip()


def _corner(layout: Layout, x: int, y: int) -> str:
    """The north-west corner of a place."""
    if not any((x - dx, y + dy) in layout.tiles for dx in (0, 1) for dy in (0, 1)):
        return " "
    arms = (((x, y + 1), "west"), ((x, y), "north"), ((x, y), "west"), ((x - 1, y), "north"))
    return _CORNERS[sum(layout.has_wall(*arm) << index for index, arm in enumerate(arms))]


def _cell(layout: Layout, place: v.Place) -> tuple[str, str]:
    if place not in layout.tiles:
        return " " * _WIDTH, " " * _WIDTH
    tile, content = layout.tiles[place], layout.content(place)
    marks = "".join(dict.fromkeys(MARKS[name] for name in layout.things[place]))
    if len(marks) > _WIDTH:
        marks = marks[: _WIDTH - 1] + "+"
    if content:
        return _LABELS.get(content, content).center(_WIDTH), marks.center(_WIDTH)
    # A face that the viewer knows goes under the back, where no piece hides it.
    known = _LABELS.get(tile.get("content", ""), tile.get("content", ""))
    below = marks or (f"({known[:4].lower()})" if known else "")
    return tile["back"].center(_WIDTH, "░"), below.center(_WIDTH, "░")


def _status(layout: Layout, components: Components) -> Iterator[str]:
    position = layout.position
    left = TILES - len(position["tiles"]) - len(position["removed"])
    pillars = sum(tile["content"] == "pillar" for tile in position["removed"])
    stage = f"Round {position['round']}, turn: {position['turn']}" if position["round"] else "Setup"
    if position["collapse"] == "waiting":
        yield f"{stage}. {counted(left, 'tile')} left to place."
    else:
        yield f"{stage}. The Collapse is {position['collapse']}; {pillars} of 3 Pillars removed."
    yield _line("Knight", _knight(position["knight"], components))
    if (position["decision"] or {}).get("kind") == "level-card":
        offer = components.knight.offers()[len(position["knight"]["level_cards"])]
        for code, card in offer.items():
            if card.is_numbered():
                yield _line("", [_level_cards([ABILITIES.unpack(code)], components)])
    for index, line in enumerate(list(_goblins(position)) or ["no cards"]):
        yield _line("" if index else "Goblins", [line])
    if position["dragon"]:
        yield _line("Dragon", _dragon(position["dragon"]))
    if position["cave"]:
        yield _line("Cave", _cave(position["cave"], components))
    if position["cause"]:
        yield words.ENDINGS[position["cause"]]


def _line(title: str, parts: Any) -> str:
    return f"{title:<9}{'; '.join(parts)}"


def _where(name: str, thing: _Json) -> str:
    at = f"at {v.place_words(place_of(thing['at']))}" if thing["at"] else "off the board"
    return f"[{MARKS[name]}] {at}"


def _level_cards(cards: list[_Json], components: Components) -> str:
    return ", ".join(words.card_label(card, words.level_cards(components)) for card in cards)


def _knight(knight: _Json, components: Components) -> Iterator[str]:
    yield _where("knight", knight)
    yield f"{knight['hearts']}/{knight['max_hearts']} hearts" + " + Revive" * knight["revive"]
    yield f"{knight['dice']} {'die' if knight['dice'] == 1 else 'dice'}"
    yield f"{knight['gold']} gold"
    yield counted(knight["bombs"], "bomb")
    if knight["steps"] and not knight["halted"]:
        yield counted(knight["steps"], "step") + " left"
    if knight["level_cards"]:
        yield "levels: " + _level_cards(knight["level_cards"], components)
    yield from (f"gem {gem}" for gem in knight["gems"])
    yield from (state for state in ("poisoned", "wounded") if knight[state])
    if knight["slew_dragon"]:
        yield "has slain the dragon"


def _hand(known: list[Any], count: int) -> str:
    return " ".join([*map(str, known), *["?"] * (count - len(known))])


def _goblins(position: _Json) -> Iterator[str]:
    goblins = position["goblins"]
    for name, tribe in goblins["tribes"].items():
        if tribe["count"]:
            gems = "".join(f"; gem {gem}" for gem in tribe["gems"])
            cards = _hand(tribe["cards"], tribe["count"])
            yield f"{name} {_where(name, tribe)}; cards: {cards}{gems}"
    for name, monster in goblins["monsters"].items():
        damage = f"; {monster['damage']} damage" if monster["damage"] else ""
        yield f"{name} {_where(name, monster)}{damage}"
    for egg in goblins["eggs"]:
        yield f"egg {_where('egg', egg)}" + (f"; size {egg['size']}" if egg["size"] else "")
    if goblins["drawn"]:
        yield f"just drawn: {goblins['drawn']}"
    if wild := position["fight"]["wild"]:
        yield f"wild cards in the fight: {_hand(wild, 0)}"


def _dragon(dragon: _Json) -> Iterator[str]:
    yield _where("dragon", dragon) + (", out" if dragon["out"] else ", underground")
    yield f"cards: {_hand(dragon['cards'], dragon['card_count'])}"
    yield f"{sum(card['gold'] for card in dragon['eaten']) + dragon['credit']} gold"
    if gem := dragon["gem"]:
        claim = f", said to be {gem['claim']}" if gem["claim"] else ""
        yield f"gem {gem['value'] or '?'} {_where('gem', gem)}{claim}"


def _cave(cave: _Json, components: Components) -> Iterator[str]:
    tiles = [f"{tile['back']} {tile['shape']} {tile['content']}" for tile in cave["tiles"]]
    yield f"tiles: {', '.join(tiles) or _hand([], cave['tile_count']) or 'none'}"
    cards = ", ".join(words.card_label(card, components.cave.cards) for card in cave["cards"])
    yield f"cards: {cards or _hand([], cave['card_count']) or 'none'}"
    sizes = [card["size"] for card in cave["goblins"]]
    yield f"goblin cards: {_hand(sizes, 0) or 'none'}"
    if cave["credit"]:
        yield f"{counted(cave['credit'], 'goblin')} left this turn"
