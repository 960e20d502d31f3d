"""From the JSON of _position.py to the core's fields.

This finds each piece on a tile that is there. The core's invariants.pxd then checks the sense.
"""

from collections.abc import Iterable, Sequence
from typing import Any

from trove_ai._io.wording import listed
from trove_ai.games.trove import _position as json
from trove_ai.games.trove import _vocabulary as v
from trove_ai.games.trove._components import Components
from trove_ai.games.trove._effects import ABILITIES
from trove_ai.games.trove._setup import padded
from trove_ai.games.trove._tasks import BLANK_TASK, build_task, usual_pending
from trove_ai.games.trove._words import card_key
from trove_core.games.trove import vocabulary as core

_Fields = dict[str, Any]
_AnyTile = json.Tile | json.RemovedTile
_BLANK_TILE = {
    **dict.fromkeys(("face", "walls", "gaps", "keep_open"), 0),
    **{name: [0] * 4 for name in ("neighbours", "exits")},
}
_DERIVED = {
    **dict.fromkeys(("present", "cross", "spikes", "trapdoors", "unseen", "mover"), 0),
    **dict.fromkeys(("pit", "pool", "pillars_removed"), 0),
    "deck": [0] * core.SIZES,
}


class _Board:
    """The tiles in their slots: the Entrance first, and a tile with an order in that slot."""

    def __init__(self, position: json.TrovePosition) -> None:
        places: set[v.Place] = set()
        for index, tile in enumerate(position.tiles):
            if (tile.x, tile.y) in places:
                raise ValueError(f"tiles[{index}]: there are two at {tile.x},{tile.y}")
            places.add((tile.x, tile.y))
        self.count = len(position.tiles) + len(position.removed)
        if self.count and (0, 0) not in places:
            raise ValueError("tiles: there is none at 0,0, which is the Entrance")
        if self.count > core.TILES:
            raise ValueError(f"tiles: with those removed there are more than {core.TILES}")
        self.entries = {id(tile): f"tiles[{index}]" for index, tile in enumerate(position.tiles)}
        on_board = sorted(position.tiles, key=lambda tile: (tile.x, tile.y) != (0, 0))
        self.tiles = _in_order([*on_board, *position.removed])
        self.on_board = {
            slot: tile for slot, tile in enumerate(self.tiles) if isinstance(tile, json.Tile)
        }
        self.slots = {(tile.x, tile.y): slot for slot, tile in self.on_board.items()}

    def slot(self, place: json.Place | None, entry: str) -> int:
        if place is None:
            return core.NO_TILE
        if (place.x, place.y) not in self.slots:
            raise ValueError(f"{entry}: there is no tile at {place.x},{place.y}")
        return self.slots[place.x, place.y]

    def read_place(self, data: Any, as_tile: bool) -> int:
        place = json.Place.read(data, "a place")
        return self.slot(place, "a place") if as_tile else v.pack_place(place.x, place.y)

    def fields(self) -> _Fields:
        def where(name: str) -> int:
            return sum(getattr(tile, name) << slot for slot, tile in self.on_board.items())

        def slots_with(answers: Iterable[Any]) -> int:
            return sum(bool(answer) << slot for slot, answer in enumerate(answers))

        places = {slot: v.pack_place(*place) for place, slot in self.slots.items()}
        tiles = (
            _tile(tile, self.entries[id(tile)])
            if isinstance(tile, json.Tile)
            else _BLANK_TILE | {"face": v.pack_face(tile.content, tile.shape)}
            for tile in self.tiles
        )
        layings = [v.LAYINGS.get(tile.laid, 0) for tile in self.tiles]
        return {
            "placed": self.count,
            "places": [places.get(slot, 0) for slot in range(core.TILES)],
            "tiles": padded(tiles, core.TILES, _BLANK_TILE),
            "backs": [slots_with(tile.back == back for tile in self.tiles) for back in v.TRIBES],
            "layings": [slots_with(laying & part for laying in layings) for part in (1, 2)],
            "dated": slots_with(tile.order for tile in self.tiles),
            **{name: where(name) for name in ("lit", "kindled", "refunded", "trail")},
        }


def _in_order(tiles: Sequence[_AnyTile]) -> list[_AnyTile]:
    """Each tile that has an order in that position, and the others as they come."""
    if tiles and tiles[0].order:
        raise ValueError("tiles: a tile of the starting cross has no `laid` and no `order` (H9)")
    dated: dict[int, _AnyTile] = {}
    for tile in tiles:
        if tile.order is None:
            continue
        if tile.order > len(tiles):
            raise ValueError(f"tiles: one has order {tile.order}, but {len(tiles)} have been laid")
        if dated.setdefault(tile.order - 1, tile) is not tile:
            raise ValueError(f"tiles: two have order {tile.order}")
    others = (tile for tile in tiles if tile.order is None)
    return [dated.get(slot) or next(others) for slot in range(len(tiles))]


def build_position(
    position: json.TrovePosition, seats: Sequence[str], components: Components
) -> _Fields:
    """The argument of ``TroveEngine.pack``, or a ValueError that names the entry at fault."""
    for role in ("dragon", "cave"):
        if role not in seats and (getattr(position, role) or position.turn == role):
            raise ValueError(f"{role}: this game has no such seat")
    board = _Board(position)
    tasks = _tasks(position, board)
    dragon = position.dragon or json.Dragon()
    cave = (
        (position.cave or json.Cave()) if "cave" in seats else json.Cave(tile_count=0, card_count=0)
    )
    return {
        **_DERIVED,
        **board.fields(),
        "round": position.round,
        "turn": v.ROLES[position.turn],
        "cause": v.CAUSES.get(position.cause, 0),
        "collapse": v.COLLAPSE_STATES[position.collapse],
        "depth": len(tasks),
        "tasks": padded(tasks, core.MAX_TASKS, BLANK_TASK),
        "knight": _knight(position.knight, board, components),
        "goblins": _goblins(position, board),
        "fight": {
            "wild": _counts(v.SIZES, position.fight.wild),
            "defeated": _counts(v.SIZES, position.fight.defeated),
            "egg_sizes": padded((egg.size or 0 for egg in position.goblins.eggs), core.EGGS),
            "shield_used": position.fight.shield_used,
            "triumphed": position.fight.triumphed,
        },
        "dragon": _dragon(dragon, position, board),
        "cave": _cave(cave, board),
        "purses": [
            _purse(position.knight.loot, position.knight.credit),
            _purse(dragon.eaten, dragon.credit),
            _purse(cave.goblins, cave.credit),
        ],
    }


def _counts(names: Iterable[Any], members: Sequence[Any]) -> list[int]:
    return [members.count(name) for name in names]


def _hand_size(entry: str, count: int | None, listed_count: int, unlisted: int = 0) -> int:
    if count is None:
        return listed_count or unlisted
    if listed_count not in (0, count):
        raise ValueError(f"{entry}: the count is {count}, but {listed_count} are listed")
    return count


def _tile(tile: json.Tile, key: str) -> _Fields:
    entry = f"{key}: the tile at {tile.x},{tile.y}"
    shape: str | None = tile.shape
    if tile.lit:
        shape = v.shape_of(tile.walls)
        if shape is None:
            raise ValueError(f"{entry} has four walls, but the most is three")
        if tile.content is None:
            raise ValueError(f"{entry} is lit, so it needs its content")
        if tile.shape not in (None, shape):
            raise ValueError(f"{entry} is a {tile.shape}, but has walls: {listed(tile.walls)}")
    elif tile.walls:
        raise ValueError(f"{entry} is dark, so it has no walls")
    elif (tile.content is None) != (shape is None):
        raise ValueError(f"{entry} needs both its content and its shape, or neither")
    return _BLANK_TILE | {
        "face": v.pack_face(tile.content, shape) if tile.content and shape else 0,
        "walls": v.pack_set(v.SIDES, tile.walls),
        "gaps": v.pack_set(v.SIDES, tile.gaps),
        "keep_open": v.pack_set(v.SIDES, [tile.keep_open] if tile.keep_open else []),
    }


def being_lit(position: json.TrovePosition) -> v.Place | None:
    """The tile that the decision turns over, or turns for the first time."""
    task = position.decision or {}
    if (
        task.get("kind") not in ("reveal", "rotate")
        or task.get("removing")
        or task.get("lit_before")
    ):
        return None
    try:
        place = json.Place.read(task.get("tile"), "tile")
    except ValueError:
        return None  # building the task says what is wrong
    return place.x, place.y


def pending_work(position: json.TrovePosition) -> list[dict[str, Any]]:
    if position.pending is not None or position.decision is None:
        return position.pending or []
    at = position.knight.at
    entered = being_lit(position) == (at.x, at.y) != (0, 0)
    base = f"{position.turn}-turn" if position.round else "setup"
    return usual_pending(position.decision, base, entered=entered)


def _tasks(position: json.TrovePosition, board: _Board) -> list[dict[str, int]]:
    if position.decision is None:
        if position.cause is None or position.pending:
            raise ValueError("decision: this key is required until the game is over")
        return []
    pending = pending_work(position)
    entries = {"decision": position.decision} | {
        f"pending[{index}]": task for index, task in enumerate(pending)
    }
    tasks = []
    for entry, task in entries.items():
        try:
            tasks.append(build_task(task, board.read_place))
        except ValueError as error:
            raise ValueError(f"{entry}: {error}") from None
    return tasks[1:] + tasks[:1]


def _purse(cards: Sequence[json.Loot], credit: int) -> _Fields:
    kinds = [v.card_kind(card.size, card.gold) for card in cards]
    return {
        "cards": _counts(range(core.CARD_KINDS), kinds),
        "credit": credit,
        "gold": 0,
        "count": 0,
    }


def _knight(knight: json.Knight, board: _Board, components: Components) -> _Fields:
    choices, full_health = [0], components.knight.hearts
    for index, card in enumerate(knight.level_cards):
        code, offered = card.code(), components.knight.offers()[index]
        if code not in offered:
            names = listed((card_key(ABILITIES.unpack(each)) for each in offered), "or")
            raise ValueError(f"knight.level_cards[{index}]: level {index + 2} offers {names}")
        choices.append(list(offered).index(code))
        full_health += offered[code].hearts
    # Before the first tile is laid she already waits on the Entrance.
    waiting = not board.count and (knight.at.x, knight.at.y) == (0, 0)
    return dict(knight) | {
        "tile": 0 if waiting else board.slot(knight.at, "knight.at"),
        "hearts": max(full_health - knight.wounded, 1) if knight.hearts is None else knight.hearts,
        "level": len(choices),
        "cards": padded(choices, core.LEVELS),
        "gems": v.pack_set(v.GEMS, knight.gems),
    }


def _tribe(name: str, tribe: json.Tribe) -> _Fields:
    cards = tribe.shown if tribe.cards is None else tribe.cards
    if tribe.count is not None and tribe.count < len(cards):
        raise ValueError(f"goblins.tribes.{name}: more cards are listed than its count")
    return dict(tribe) | {
        "cards": _counts(v.SIZES, cards),
        "known": _counts(v.SIZES, tribe.shown),
        "count": len(cards) if tribe.count is None else tribe.count,
        "gems": v.pack_set(v.GEMS, tribe.gems),
    }


def _piece_entry(name: str) -> str:
    return f"goblins.{'tribes' if name in v.TRIBES else 'monsters'}.{name}"


def _goblins(position: json.TrovePosition, board: _Board) -> _Fields:
    goblins = position.goblins
    pieces: dict[str, json.Tribe | json.Monster] = dict.fromkeys(v.TRIBES, json.Tribe())
    pieces |= goblins.tribes | goblins.monsters
    tribes = {name: each for name, each in pieces.items() if isinstance(each, json.Tribe)}
    damage = {name: monster.damage for name, monster in goblins.monsters.items()}
    for name in damage:
        if damage[name] and name not in ("hobgoblin", "ogre"):
            raise ValueError(
                f"goblins.monsters.{name}: only the Hobgoblin and the Ogre keep damage"
            )
    moving = position.turn == "goblins" and not goblins.mustering
    return dict(goblins) | {
        "tribes": [_tribe(name, tribe) for name, tribe in tribes.items()],
        "tiles": [
            board.slot(pieces[name].at if name in pieces else None, f"{_piece_entry(name)}.at")
            for name in v.PIECES
        ],
        "damage": [damage.get(name, 0) for name in v.PIECES],
        "may_move": v.pack_set(
            v.PIECES,
            (
                name
                for name, piece in pieces.items()
                if piece.may_move or (piece.may_move is None and piece.at and moving)
            ),
        ),
        "spawned": v.pack_set(v.TRIBES, (name for name in tribes if tribes[name].spawned)),
        "eggs": padded(
            (board.slot(egg.at, "goblins.eggs") for egg in goblins.eggs), core.EGGS, core.NO_TILE
        ),
        "drawn": goblins.drawn or 0,
    }


def _dragon(dragon: json.Dragon, position: json.TrovePosition, board: _Board) -> _Fields:
    gem = dragon.gem or json.Gem()
    held = position.knight.gems + [
        each for tribe in position.goblins.tribes.values() for each in tribe.gems
    ]
    free = [each for each in v.GEMS if dragon.gem and each not in held]
    return dict(dragon) | {
        "tile": board.slot(dragon.at, "dragon.at"),
        "cards": _counts(v.DRAGON_CARDS, dragon.cards),
        "count": _hand_size("dragon.cards", dragon.card_count, len(dragon.cards)),
        "gem": v.GEMS.get(gem.value, 0),
        "gem_tile": board.slot(gem.at, "dragon.gem.at"),
        "gem_claim": v.GEMS.get(gem.claim, 0),
        "gem_choices": v.pack_set(v.GEMS, gem.could_be or free),
    }


def _cave(cave: json.Cave, board: _Board) -> _Fields:
    full_hand = min(core.HAND, core.TILES - board.count)
    cards = [card.code() for card in cave.cards]
    return {
        "tiles": padded(
            (v.pack_tile(each.back, each.content, each.shape) for each in cave.tiles),
            core.CROSS_TILES,
        ),
        "cards": padded(cards, core.HAND),
        "tile_count": _hand_size("cave.tiles", cave.tile_count, len(cave.tiles), full_hand),
        "card_count": _hand_size("cave.cards", cave.card_count, len(cards), core.HAND),
        "unchecked": cave.unchecked,
        "placements": cave.must_place,
        "removals": cave.extra_removals,
        "spare": 0,
    }
