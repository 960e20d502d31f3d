"""Turns a line-up, options and components into the core's read-only table (setup.pxd)."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from trove_ai.games.trove import _vocabulary as v
from trove_ai.games.trove._components import (
    CaveCard,
    Components,
    DragonDeck,
    GoblinEvent,
    KnightCards,
    Tiles,
)
from trove_ai.games.trove._options import Options
from trove_core.games.trove import vocabulary as core

_ABSENT = 99  # a seat number that matches no viewer


def padded(items: Iterable[Any], length: int, filler: Any = 0) -> list[Any]:
    """*items* as a C array of *length*."""
    items = list(items)
    return items + [filler] * (length - len(items))


def setup_table(seats: Sequence[str], options: Options, components: Components) -> dict[str, Any]:
    goblins: Counter[int] = Counter()
    for card in components.goblins.cards:
        goblins[v.card_kind(card.size, card.gold)] += card.count
    return {
        "has_dragon": "dragon" in seats,
        "has_cave": "cave" in seats,
        "seats": [seats.index(role) if role in seats else _ABSENT for role in v.ROLES],
        "round_limit": options.round_limit,
        "sprints_per_turn": options.sprints_per_turn or 0,
        "bombs_per_step": options.bombs_per_step or 0,
        "pillars_per_turn": options.pillars_per_turn or 0,
        "cave_pays_cards": options.cave_pays == "card",
        "summons_pass": options.summons_pass,
        **_tiles(components.tiles),
        "goblin_cards": [goblins[kind] for kind in range(core.CARD_KINDS)],
        "goblins_of_size": [
            sum(card.count for card in components.goblins.cards if card.size == size)
            for size in v.SIZES
        ],
        "goblin_events": _deck(components.goblins.events),
        "cave_cards": _deck(components.cave.cards),
        "levels": _levels(components.knight),
        **_dragon(components.dragon),
    }


def _tiles(tiles: Tiles) -> dict[str, Any]:
    stack = sorted(
        (v.pack_tile(back, kind.content, kind.shape), back, kind.content)
        for back in v.TRIBES
        for kind in getattr(tiles, back)
        for _ in range(kind.count)
    )
    return {
        "tiles": [code for code, _, _ in stack],
        "with_back": [
            sum(1 << index for index, tile in enumerate(stack) if tile[1] == back)
            for back in v.TRIBES
        ],
        "pillars": sum(1 << index for index, tile in enumerate(stack) if tile[2] == "pillar"),
        "pit_face": v.pack_face("pit", tiles.pit_shape),
        "pool_face": v.pack_face("pool", tiles.pool_shape),
    }


def _deck(cards: Iterable[GoblinEvent | CaveCard]) -> dict[str, Any]:
    counts: Counter[int] = Counter()
    for card in cards:
        counts[card.code()] += card.count
    # Sorted, so that the order of a file's lines never changes a seeded game.
    kinds = sorted(+counts)
    return {
        "kinds": len(kinds),
        "total": counts.total(),
        "effects": padded(kinds, core.MAX_DECK),
        "counts": padded((counts[kind] for kind in kinds), core.MAX_DECK),
    }


def _levels(knight: KnightCards) -> list[dict[str, Any]]:
    levels = [(0, {0: knight.hearts})] + [
        (each.cost, each.hearts_by_code()) for each in knight.levels
    ]
    return [
        {
            "cost": cost,
            "count": len(cards),
            "effects": padded(cards, core.MAX_LEVEL_CARDS),
            "hearts": padded(cards.values(), core.MAX_LEVEL_CARDS),
        }
        for cost, cards in levels
    ]


def _dragon(dragon: DragonDeck) -> dict[str, Any]:
    plays = [
        {
            "cards": sum(1 << 2 * v.DRAGON_CARDS[card] for card in play.cards),
            "when": v.PLAY_TIMES[play.when],
            "effect": play.code(),
        }
        for play in dragon.all_plays()
    ]
    south_first = ["".join(reversed(face.split())) for face in dragon.impact]
    return {
        "dragon_cards": [dragon.claws, dragon.flames, dragon.wings],
        "play_count": len(plays),
        "plays": padded(plays, core.MAX_PLAYS, {"cards": 0, "when": 0, "effect": 0}),
        "impact": [
            sum(1 << index for index, mark in enumerate(face) if mark == "x")
            for face in south_first
        ],
    }
