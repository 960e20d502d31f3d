"""Turns checked components into the core's read-only table."""

from collections.abc import Mapping, Sequence
from typing import Any

from trove_ai.games.caverna import _names as names
from trove_ai.games.caverna._components import Components, Options, Space
from trove_core.games.caverna import vocabulary as core

_PAYABLE = names.GOODS.between("wood", "vegetable")


def config(seats: Sequence[str], options: Options, components: Components) -> dict[str, Any]:
    spaces = components.spaces_for(len(seats))
    tiles = [components.tiles[name] for name in names.TILES]
    in_play = [
        name
        for name, tile in components.tiles.items()
        if tile.introductory or options.tiles == "all" or name == "dwelling"
    ]
    food = components.starting_food
    return {
        "seat_count": len(seats),
        "adventurers": seats.index("adventurers") if "adventurers" in seats else -1,
        "random_start": options.start == "random",
        "board": names.SPACES.bits(spaces.keys() - names.CARDS.keys()),
        "tile_set": names.TILES.bits(in_play),
        "spaces": [_space(spaces.get(name) or Space()) for name in names.SPACES],
        "tiles": [
            {"cost": names.row(tile.cost, _PAYABLE), "points": tile.points} for tile in tiles
        ],
        "loot_dwelling": {"cost": names.row(components.loot_dwelling, _PAYABLE), "points": 0},
        "prices": [dict(components.prices), dict(components.loot_prices)],
        "loot_within": [
            names.LOOT.bits([item for item, least in components.loot.items() if least <= strength])
            for strength in range(core.MAX_EXPERIENCED + 1)
        ],
        "starting_food": food if len(seats) > 1 else [components.solo_food] * len(food),
        "food_values": names.row(components.food, names.GOODS),
        "market": names.row(components.market, names.GOODS),
        "points": dict(components.points),
        "settings": dict(components.settings),
    }


def piles(amounts: Mapping[str, int], space: Space) -> list[int]:
    """The *amounts* in the order of the piles on *space*."""
    return [*names.row(amounts, space.kinds), *[0] * core.PILES][: core.PILES]


def _space(space: Space) -> dict[str, Any]:
    return {
        "kinds": piles({good: names.GOODS[good] for good in space.kinds}, space),
        "fresh": piles(space.refill, space),
        "more": piles(space.refill if space.top_up is None else space.top_up, space),
        "bonus": names.row(space.bonus, names.GOODS),
        "bonus_kinds": names.GOODS.bits([good for good, amount in space.bonus.items() if amount]),
        "fee": space.fee,
    }
