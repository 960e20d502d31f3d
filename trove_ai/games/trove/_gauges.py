"""What is measured in Trove to tell two moves apart. It is given one seat's view."""

from collections.abc import Iterable
from typing import Any

from trove_ai._model.gauge import Gauge
from trove_ai.games.trove._vocabulary import TRIBES
from trove_core.games.trove import vocabulary as core
from trove_core.games.trove.vocabulary import Content, Role

_Fields = dict[str, Any]
_Values = dict[str, bool | float | None]

#: Each gauge's words, and what one more is worth to the Knight, Goblins, Dragon and Cave.
_GAUGES = {
    "slain": ("the Knight has slain the dragon", 12, -12, 0, -12),
    "at_pit": ("the Knight is at the Pit", 8, -8, -4, -8),
    "pit_found": ("the Pit is found", 5, -5, 5, -5),
    "revive": ("the Knight still has Revive", 6, -6, 0, 0),
    "hearts": ("the Knight has {} heart{s}", 1.5, -1.5, -0.2, 0),
    "level": ("the Knight is at level {}", 5, -5, -3, -2),
    "gold": ("the Knight has {} gold", 0.4, -0.4, -0.2, 0),
    "bombs": ("the Knight has {} bomb{s}", 1, 0, 0, -1),
    "gems": ("the Knight has {} gem{s}", 2, -1, -1, 0),
    "dark_in_reach": ("the Knight has a way to {} dark tile{s}", 0.3, -0.2, 0, -0.4),
    "to_dark": ("the Knight is {} step{s} from a dark tile", -0.5, 0.3, 0, 0.4),
    "to_pit": ("the Knight is {} step{s} from the Pit", -1, 0.5, 0.5, 1),
    "to_entrance": ("the Knight is {} step{s} from the Entrance", -1, 1, 0, 1),
    "to_dragon": ("the Knight is {} step{s} from the Dragon", -1, 0, 1, 0),
    "lit": ("the board has {} lit tile{s}", 0.8, -0.4, 0.8, -0.3),
    "tribe_cards": ("the tribes have {} card{s}", -0.5, 0, 0, 0),
    # Only the Goblins' own view has the sizes of all their cards.
    "goblins": ("the tribes have {} goblin{s}", 0, 0.4, 0, 0),
    "strongest": ("the strongest tribe has {} goblin{s}", 0, 0.5, 0, 0),
    **{name: (f"the {name} tribe has {{}} goblin{{s}}", 0, 0.1, 0, 0) for name in TRIBES},
    "tribes": ("the board has {} tribe{s}", 0, 1, 0, 0),
    "monsters": ("the board has {} monster{s}", -2, 3, 0, 0),
    "biggest_tribe": ("the biggest tribe is {} step{s} from the Knight", 0.3, -0.6, 0, 0),
    "nearest_enemy": (
        "the nearest tribe or monster is {} step{s} from the Knight",
        0.2,
        -0.4,
        0,
        0,
    ),
    "out": ("the Dragon is out of the Pit", 0, 0, 5, -3),
    "dragon_cards": ("the Dragon has {} card{s}", -1.5, 0, 1.5, 0),
    "wings": ("the Dragon has {} wing{s}", 0, 0, 0.8, 0),
    "claws": ("the Dragon has {} claw{s}", 0, 0, 0.2, 0),
    "flames": ("the Dragon has {} flame{s}", 0, 0, 0.2, 0),
    "dragon_gold": ("the Dragon has {} gold", 0, 0, 0.3, -0.1),
    "way_out": ("the Dragon has a way to the Entrance", -6, -6, 6, -6),
    "flight": ("the Dragon is {} tile{s} from the Entrance", 1, 1, -1, 1),
    "lead": ("the Dragon is {} tile{s} from the Knight", 0, 0, 0.5, 0),
    "dark_around": ("the Dragon is under or beside {} dark tile{s}", 0, 0, 0.3, 0),
    "prey": ("the Dragon is under or beside {} goblin card{s}", 0, -0.2, 0.3, 0),
    "pillars": ("the Collapse has taken {} Pillar{s}", -4, -4, -4, 5),
    "unplaced": ("the Cave has {} tile{s} still to lay", 0, 0, 0, -0.7),
    "cave_purse": ("the Cave has {} goblin card{s} to spend", -0.3, 0, 0, 0.6),
    "pillars_held": ("the Cave keeps {} Pillar{s} in hand", 0, 0, 0, 0.5),
    "bare_sides": ("a Pillar on the board has {} bare side{s}", 0, 0, 0, 2),
    "pit_away": ("the dark Pit is {} step{s} from the Knight", 0, 0, 0, 0.6),
    "pillar_away": ("the nearest Pillar is {} tile{s} from the Knight", 0, 0, 0, 0.3),
    "halts": ("the Knight has a way to {} hidden event{s}", 0, 0, 0, 0.4),
    "wilds": ("the Knight has a way to {} hidden wild goblin{s}", 0, 0, 0, 0.2),
    "pit_in_reach": ("the Knight has a way to the dark Pit", 0, 0, 0, -4),
}


def gauges(state: _Fields, seat: str) -> list[Gauge]:
    """Of the core's fields."""
    role = Role[seat.upper()]
    walk = _distances(state, state["knight"]["tile"], through=state["lit"])
    values = _knight(state, walk) | _goblins(state) | _dragon(state) | _cave(state, walk)
    return [
        Gauge(words, values.get(key), worth[role])
        for key, (words, *worth) in _GAUGES.items()
        if worth[role]
    ]


def _knight(state: _Fields, walk: dict[int, int]) -> _Values:
    knight, pit, dragon = state["knight"], state["pit"], state["dragon"]
    found, slew = pit != core.NO_TILE, bool(knight["slew_dragon"])
    dark = [tile for tile in walk if not state["lit"] >> tile & 1]
    return {
        "slain": slew,
        "at_pit": knight["tile"] == pit and not slew,
        "pit_found": found,
        "revive": bool(knight["revive"]),
        "hearts": knight["hearts"],
        "level": knight["level"],
        "gold": state["purses"][0]["gold"] + knight["coins"],
        "bombs": knight["bombs"],
        "gems": knight["gems"].bit_count(),
        "dark_in_reach": None if found else len(dark),
        "to_dark": None if found else _steps(walk, dark),
        "to_pit": None if slew else _steps(walk, [pit]),
        "to_entrance": _steps(walk, [core.ENTRANCE]) if slew else None,
        "to_dragon": _steps(walk, [dragon["tile"]]) if dragon["out"] else None,
        "lit": (state["lit"] & state["present"]).bit_count(),
    }


def _goblins(state: _Fields) -> _Values:
    tribes, tiles = state["goblins"]["tribes"], state["goblins"]["tiles"]
    placed = [piece for piece, tile in enumerate(tiles) if tile != core.NO_TILE]
    on_board = [piece for piece in placed if piece < len(tribes)]
    reach = _distances(state, state["knight"]["tile"], through=state["present"])
    biggest = max(range(len(tribes)), key=lambda tribe: tribes[tribe]["count"])
    sizes = [sum(size * count for size, count in enumerate(each["cards"], 1)) for each in tribes]
    return {
        "tribe_cards": sum(each["count"] for each in tribes),
        "goblins": sum(sizes),
        "strongest": max(sizes),
        **dict(zip(TRIBES, sizes, strict=True)),
        "tribes": len(on_board),
        "monsters": len(placed) - len(on_board),
        "biggest_tribe": reach.get(tiles[biggest]),
        "nearest_enemy": _steps(reach, [tiles[piece] for piece in placed]),
    }


def _dragon(state: _Fields) -> _Values:
    dragon, here = state["dragon"], state["dragon"]["tile"]
    if here == core.NO_TILE:
        return {}
    values: _Values = {
        "out": bool(dragon["out"]),
        "dragon_cards": dragon["count"],
        **{f"{card.name.lower()}s": dragon["cards"][card] for card in core.DragonCard},
        "dragon_gold": state["purses"][1]["gold"],
    }
    if dragon["out"]:
        flight = _distances(state, here, through=state["present"])
        values["lead"] = _apart(state, here, state["knight"]["tile"])
        values |= {"way_out": core.ENTRANCE in flight, "flight": flight.get(core.ENTRANCE)}
    elif state["pit"] == core.NO_TILE:
        around = {here, *state["tiles"][here]["neighbours"]} - {core.NO_TILE}
        tribes = zip(state["goblins"]["tribes"], state["goblins"]["tiles"], strict=False)
        values["dark_around"] = sum(not state["lit"] >> tile & 1 for tile in around)
        values["prey"] = sum(tribe["count"] for tribe, tile in tribes if tile in around)
    return values


def _cave(state: _Fields, walk: dict[int, int]) -> _Values:
    present = [tile for tile in range(state["placed"]) if state["present"] >> tile & 1]
    content = {tile: _content(state["tiles"][tile]["face"]) for tile in present}
    pillars = [tile for tile in present if content[tile] == Content["PILLAR"]]
    pits = [tile for tile in present if content[tile] == Content["PIT"] and tile != state["pit"]]
    sides = sum(state["tiles"][tile]["neighbours"].count(core.NO_TILE) for tile in pillars)
    ahead = [content[tile] for tile in walk if not state["lit"] >> tile & 1]
    her_tile = state["knight"]["tile"]
    hand = state["cave"]["tiles"][: state["cave"]["tile_count"]]
    return {
        "pillars": state["pillars_removed"],
        "unplaced": core.TILES - state["placed"],
        "cave_purse": state["purses"][2]["count"],
        "pillars_held": sum(_content(tile) == Content["PILLAR"] for tile in hand),
        "bare_sides": sides / len(pillars) if pillars else None,
        "pit_away": _steps(walk, pits),
        "pillar_away": min((_apart(state, tile, her_tile) for tile in pillars), default=None),
        "halts": ahead.count(Content["EVENT"]),
        "wilds": ahead.count(Content["WILD"]),
        "pit_in_reach": any(tile in walk for tile in pits) if pits else None,
    }


def _apart(state: _Fields, one: int, other: int) -> int:
    places = (divmod(state["places"][tile], core.ROW) for tile in (one, other))
    return sum(abs(a - b) for a, b in zip(*places, strict=True))


def _content(code: int) -> int:
    return code % (1 << core.SHAPE_SHIFT)


def _distances(state: _Fields, start: int, through: int) -> dict[int, int]:
    """The steps across open edges to each tile in reach, going on only from the set *through*."""
    steps = {start: 0}
    for tile in (order := [start]):
        if tile == start or through >> tile & 1:
            for other in set(state["tiles"][tile]["exits"]) - {core.NO_TILE, *steps}:
                steps[other] = steps[tile] + 1
                order.append(other)
    return steps


def _steps(distances: dict[int, int], goals: Iterable[int]) -> int | None:
    return min((distances[goal] for goal in goals if goal in distances), default=None)
