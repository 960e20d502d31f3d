"""From a position's JSON to the core's state, with every field in range.

Whether the whole makes sense is for the core's `fault` to say.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from trove_ai._io.wording import listed, unknown
from trove_ai.games.caverna import _names as names
from trove_ai.games.caverna._components import Space
from trove_ai.games.caverna._config import piles
from trove_ai.games.caverna._position import CavernaPosition, Cell, Decision, Person, Player
from trove_core.games.caverna import vocabulary as core
from trove_core.games.caverna.engine import CavernaEngine, room_of

Fields = dict[str, Any]

_PRINTED = {
    core.FIRST_CAVERN: Cell(x=3, y=2, terrain="cavern"),
    core.ENTRY_CELL: Cell(x=3, y=3, furnishing="entry-dwelling"),
}
_STACKED = names.TILES.bits(names.STACKABLE)


def build(
    data: CavernaPosition, seats: Sequence[str], spaces: Mapping[str, Space], engine: CavernaEngine
) -> Fields:
    start = engine.unpack(engine.start())  # which gives what the data may leave out
    if data.within and data.decision is None:
        raise ValueError("within: must be empty once the game is over")
    for seat in data.players:
        _seat_number(seat, seats, "players")
    pending = [] if data.decision is None else [*data.within, data.decision]
    players = [
        _player(data.players.get(seat) or Player(), usual, f"players.{seat}")
        for seat, usual in zip(seats, start["players"], strict=False)
    ]
    taken = occupied = 0
    for player in players:
        taken |= player["tiles"] | _STACKED * player["stacked"]
        occupied |= player["standing"]
    starter = _seat_number(data.starting_player or seats[0], seats, "starting_player")
    return start | {
        "open": start["open"] | names.SPACES.bits(data.spaces),
        "occupied": occupied,
        "taken": taken,
        "tasks": [*map(_task, pending), *[start["tasks"][-1]] * (core.MAX_TASKS - len(pending))],
        "piles": [_piles(name, data.spaces.get(name), spaces) for name in names.SPACES],
        "depth": len(pending),
        "round": data.round,
        "harvest": _harvest(data, engine, pending),
        "markers": names.row(dict(data.markers), names.COLOURS),
        "starter": starter,
        "seat": _seat_number(data.turn or seats[starter], seats, "turn"),
        "actor": (pending[0].person or 1) - 1 if pending else 0,
        "claimed": names.HIDING_PLACES.bits(data.treasures.claimed),
        "found": names.TREASURES.bits(data.treasures.found),
        "players": [*players, *start["players"][len(seats) :]],
    }


def _seat_number(seat: str, seats: Sequence[str], entry: str) -> int:
    if seat not in seats:
        raise ValueError(f"{entry}: {unknown('seat', seat, seats)}")
    return seats.index(seat)


def _harvest(data: CavernaPosition, engine: CavernaEngine, pending: list[Decision]) -> int:
    if data.harvest is not None:
        return names.HARVESTS[data.harvest]
    if (harvest := engine.unmarked_harvest(data.round)) is not None:
        return harvest
    if pending and pending[0].kind in ("reveal", "marker"):
        return names.HARVESTS["none"]
    raise ValueError("harvest: this key is required once the round's marker is shown")


def _piles(name: str, goods: dict[str, int] | None, spaces: Mapping[str, Space]) -> list[int]:
    if goods is None:
        return [0] * core.PILES
    if name not in spaces:
        raise ValueError(f"spaces.{name}: there is no such space with this many players")
    for good, amount in goods.items():
        if amount and good not in spaces[name].kinds:
            raise ValueError(
                f"spaces.{name}: {good} cannot lie there; it gathers {listed(spaces[name].kinds)}"
            )
    return piles(goods, spaces[name])


def _task(decision: Decision) -> Fields:
    # A decision has only its own arguments, so at most one of each group is set.
    task = {
        "kind": names.DECISIONS[decision.kind],
        "subject": 0,
        "parts": 0,
        "used": 0,
        "count": decision.repeats + decision.picks + decision.amount,
        "flag": decision.owed or decision.breeding or decision.looted,
        "seeds": names.row(decision.sown, names.CROPS),
    }
    for argument, choices in names.SUBJECTS.items():
        if subject := getattr(decision, argument):
            task["subject"] = choices[subject]
    for argument, (field, choices) in names.TASK_SETS.items():
        if chosen := getattr(decision, argument):
            task[field] = choices.bits(chosen)
    if decision.kind == "place":
        task["flag"] = decision.person is not None
    return task


def _player(data: Player, usual: Fields, entry: str) -> Fields:
    folk = names.PEOPLE.name(usual["people"][0]["kind"])
    people = [_person(person, folk) for person in data.people or []] or usual["people"][:2]
    at_work = [person.at for person in data.people or [] if person.at in names.SPACES]
    nobody = usual["people"][-1]
    return {
        **_board(data.cells, usual, entry),
        "standing": names.SPACES.bits(at_work),
        "stock": names.row(data.goods, names.GOODS),
        "begging": data.begging,
        "people": [*people, *[nobody] * (core.MAX_PEOPLE - len(people))],
        "headcount": len(people),
        "deliveries": names.row(data.deliveries, names.SUPPLIED),
        "extended": data.extended,
    }


def _person(person: Person, folk: str) -> Fields:
    return {
        "kind": names.PEOPLE[person.kind or folk],
        "strength": person.strength,
        "post": names.POSTS[person.at],
        "newborn": person.newborn,
    }


def _board(listed_cells: list[Cell], usual: Fields, entry: str) -> Fields:
    whole = sum(usual["cells"])
    cells: dict[int, Cell] = {}
    for index, cell in enumerate(listed_cells):
        number = names.cell_at(cell.x, cell.y)
        if number in cells or not whole >> number & 1:
            problem = "is listed twice" if number in cells else "can never have a tile"
            raise ValueError(f"{entry}.cells[{index}]: cell {cell.x},{cell.y} {problem}")
        cells[number] = cell
    cells = _PRINTED | cells
    terrains = names.row({"bare": whole}, names.TERRAINS)
    contents = [0] * core.CELLS
    for number, cell in cells.items():
        terrain = cell.terrain or ("furnished" if cell.furnishing else "bare")
        terrains[names.TERRAINS["bare"]] -= 1 << number
        terrains[names.TERRAINS[terrain]] += 1 << number
        if cell.furnishing:
            contents[number] = names.FURNISHINGS[cell.furnishing]
        elif cell.crop:
            contents[number] = names.GOODS[cell.crop] << 2 | cell.amount
    tiles = [cell.furnishing for cell in cells.values() if cell.furnishing]
    return {
        "cells": terrains,
        "contents": contents,
        "stables": sum(cell.stable << number for number, cell in cells.items()),
        "sown": sum(bool(cell.crop) << number for number, cell in cells.items()),
        "joined_east": sum((cell.joins == "east") << number for number, cell in cells.items()),
        "joined_south": sum((cell.joins == "south") << number for number, cell in cells.items()),
        "tiles": names.TILES.bits(set(tiles) - {"dwelling", "entry-dwelling"}),
        "room": sum(room_of(names.FURNISHINGS[tile]) for tile in tiles),
        "dwellings": tiles.count("dwelling"),
        "stacked": any(cell.stacked for cell in cells.values()),
    }
