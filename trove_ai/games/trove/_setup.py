"""Turns a line-up, options and components into the core's read-only table (setup.pxd)."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from trove_ai.games.trove import _vocabulary as v
from trove_ai.games.trove._cards import Card, CaveCard, GoblinEvent, with_codes
from trove_ai.games.trove._components import Components, DragonDeck, KnightCards, Tiles
from trove_ai.games.trove._options import Options
from trove_ai.games.trove._traits import traits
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
    table = {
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
    return table | {"traits": traits(table)}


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


def _effects(card: Card | None) -> dict[str, Any]:
    codes = card.effect_codes() if card else []
    return {"count": len(codes), "each": padded(codes, core.MAX_EFFECTS)}


def _deck(cards: Sequence[GoblinEvent | CaveCard]) -> dict[str, Any]:
    counts: Counter[int] = Counter()
    for code, card in with_codes(cards):
        counts[code] += card.count
    # Sorted, so that the order of lines never changes a seeded game, unless it numbers the cards.
    kinds = sorted(+counts)
    return {
        "kinds": len(kinds),
        "total": counts.total(),
        "cards": padded(kinds, core.MAX_DECK),
        "counts": padded((counts[kind] for kind in kinds), core.MAX_DECK),
        "numbered": padded(map(_effects, cards[: core.MAX_DECK]), core.MAX_DECK, _effects(None)),
    }


def _levels(knight: KnightCards) -> list[dict[str, Any]]:
    first = _level(0, [0], [_effects(None)], [knight.hearts])
    return [first] + [
        _level(
            level.cost,
            list(offer),
            [_effects(card) for card in offer.values()],
            [card.hearts for card in offer.values()],
        )
        for level, offer in zip(knight.levels, knight.offers(), strict=True)
    ]


def _level(cost: int, codes: list[int], effects: list[Any], hearts: list[int]) -> dict[str, Any]:
    return {
        "cost": cost,
        "count": len(codes),
        "cards": padded(codes, core.MAX_LEVEL_CARDS),
        "effects": padded(effects, core.MAX_LEVEL_CARDS, _effects(None)),
        "hearts": padded(hearts, core.MAX_LEVEL_CARDS),
        "amounts": padded(map(_amounts, effects), core.MAX_LEVEL_CARDS, _amounts(_effects(None))),
    }


def _amounts(effects: dict[str, Any]) -> list[int]:
    """How much of each ability a card gives. One that has no amount counts as 1."""
    totals = [0] * (1 << core.AMOUNT_SHIFT)
    for code in effects["each"][: effects["count"]]:
        amount, ability = divmod(code, len(totals))
        totals[ability] += max(amount, 1)
    return totals


def _dragon(dragon: DragonDeck) -> dict[str, Any]:
    plays = [
        {
            "cards": sum(1 << 2 * v.DRAGON_CARDS[card] for card in play.cards),
            "when": v.PLAY_TIMES[play.when],
            "effects": _effects(play),
        }
        for play in dragon.all_plays()
    ]
    south_first = ["".join(reversed(face.split())) for face in dragon.impact]
    return {
        "dragon_cards": [dragon.claws, dragon.flames, dragon.wings],
        "play_count": len(plays),
        "plays": padded(plays, core.MAX_PLAYS, {"cards": 0, "when": 0, "effects": _effects(None)}),
        "impact": [
            sum(1 << index for index, mark in enumerate(face) if mark == "x")
            for face in south_first
        ],
    }
