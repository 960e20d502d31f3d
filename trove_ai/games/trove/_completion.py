"""The keys that have no safe default. Each is worked out where that is certain, or asked for."""

import json
from collections.abc import Callable, Iterator, Sequence

from trove_ai._io.wording import listed
from trove_ai.games.trove import _vocabulary as v
from trove_ai.games.trove._build import being_lit, pending_work
from trove_ai.games.trove._position import Cave, Dragon, Tile, TrovePosition
from trove_core.games.trove.vocabulary import TILES
from trove_core.position import Position

_Build = Callable[[TrovePosition], Position]


def complete(
    position: TrovePosition, seats: Sequence[str], mover: str | None, build: _Build
) -> TrovePosition:
    """*position* with what a view may leave out, or a ValueError that names a missing key."""
    if position.decision is None:
        return position
    if "turn" not in position.model_fields_set:
        position = position.model_copy(update={"turn": _turn(position, seats, mover, build)})
    tiles, missing = list(position.tiles), list(_missing_counts(position))
    for index, sides in _open_edges(position):
        if len(sides) == 1:
            tiles[index] = tiles[index].model_copy(update={"keep_open": sides[0]})
        elif sides:
            missing.append(
                f"tiles[{index}].keep_open: this key is required, for the side that the light came "
                f"through (K3, T6); tiles[{index}].keep_open = {_either(sides)} would do"
            )
    if missing:
        build(position)  # any other fault may be the cause, so it goes first
        raise ValueError(". Also ".join(missing))
    return position.model_copy(update={"tiles": tiles})


def _either(values: Sequence[object]) -> str:
    return listed(map(json.dumps, values), "or")


def _turn(position: TrovePosition, seats: Sequence[str], mover: str | None, build: _Build) -> str:
    movers, faults = {}, []
    for seat in seats:
        try:
            movers[seat] = build(position.model_copy(update={"turn": seat})).mover
        except ValueError as fault:
            faults.append(fault)
    if not movers:
        # The wrong turns fail for being wrong, and the right one for what is at fault.
        raise min(faults, key=lambda fault: "pending work" in str(fault))
    fitting = list(movers)
    if mover in seats:
        fitting = [seat for seat in fitting if movers[seat] == seats.index(mover)] or fitting
    fitting = [seat for seat in fitting if _is_under_way(position, seat)] or fitting
    if len(fitting) > 1:
        raise ValueError(
            "turn: this key is required, because this decision can arise in more than one seat's "
            f"turn; turn = {_either(fitting)} would do"
        )
    return fitting[0]


def _is_under_way(position: TrovePosition, seat: str) -> bool:
    """Whether *seat* has something that the end of its turn takes away."""
    knight, dragon, cave = position.knight, position.dragon or Dragon(), position.cave or Cave()
    return {
        "knight": any([knight.steps, knight.halted, knight.credit, knight.bought_heart]),
        "dragon": any([dragon.moves, dragon.credit, dragon.sated]),
        "cave": any([cave.must_place, cave.credit]),
    }.get(seat, False)


def _missing_counts(position: TrovePosition) -> Iterator[str]:
    """Outside a seat's own turn, and once it can no longer use them, these are nothing."""
    kinds = [task.get("kind") for task in (*pending_work(position), position.decision or {})]
    knight, dragon, cave = position.knight, position.dragon or Dragon(), position.cave or Cave()
    if kinds[0] == "knight-turn" and "steps" not in knight.model_fields_set and not knight.halted:
        yield (
            "knight.steps: this key is required in her turn, for the steps that she has left (K2); "
            "knight.steps = 1 would do if she has one, and 0 if she has none"
        )
    if kinds[0] == "dragon-turn" and "moves" not in dragon.model_fields_set and not dragon.sated:
        yield (
            "dragon.moves: this key is required in its turn, for the moves that it has left (D6); "
            "dragon.moves = 1 would do before it has moved, and 0 after"
        )
    placing = kinds[:2] == ["cave-turn", "call-tile"]
    may_owe = not placing and len(position.tiles) + len(position.removed) < TILES
    if kinds[0] == "cave-turn" and "must_place" not in cave.model_fields_set and may_owe:
        yield (
            "cave.must_place: this key is required in its turn (V3); "
            "cave.must_place = true would do before it has placed its tile, and false after"
        )


def _open_edges(position: TrovePosition) -> Iterator[tuple[int, list[str | None]]]:
    """Each tile that is being lit and does not say by which side, with those that it could be."""
    board = {(tile.x, tile.y): tile for tile in position.tiles}
    subject, knight = being_lit(position), position.knight.at
    for index, tile in enumerate(position.tiles):
        place = tile.x, tile.y
        if "keep_open" in tile.model_fields_set or not (tile.kindled or place == subject):
            continue
        beside = {side: board.get(v.beside(place, side)) for side in v.SIDES}
        ways = {
            side: other
            for side, other in beside.items()
            if other and other.lit and _is_open(tile, side, other)
        }
        if place == (knight.x, knight.y):
            yield index, list(ways)
        else:
            # A bomb or a card lights a tile from no side, and may do so beside a Fire.
            yield index, [*(side for side in ways if _is_fire(ways[side])), None]


def _is_open(unturned: Tile, side: str, other: Tile) -> bool:
    facing = v.opposite(side)
    return facing not in other.walls or facing in other.gaps or side in unturned.gaps


def _is_fire(tile: Tile) -> bool:
    return tile.content == "fire" and (tile.x, tile.y) != (0, 0)
