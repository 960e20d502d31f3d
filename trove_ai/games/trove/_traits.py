"""What a component set is like, in a few grades each, so that one network can play any set.

The network's rows depend on the order and the bounds here. To change one, raise the features'
revision in engine.pyx.
"""

import bisect
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

from trove_core.games.trove import vocabulary as core
from trove_core.games.trove.vocabulary import (
    Ability,
    CaveEffect,
    Content,
    DragonEffect,
    GoblinEffect,
    Shape,
    When,
)

_Table = Mapping[str, Any]
_WALLS = dict(zip(Shape, (0, 1, 2, 2, 3), strict=True))
_LOW_BITS = 15


def traits(table: _Table) -> list[int]:
    """For the rest of the core's *table*: each trait's grade, from 1, or 0 where it has none."""
    faces = [tile & 255 for tile in table["tiles"]]
    contents = Counter(face & _LOW_BITS for face in faces)
    cards = sum(table["goblins_of_size"])
    gold = sum(kind % core.GOLDS * count for kind, count in enumerate(table["goblin_cards"]))
    goblins = sum(size * count for size, count in enumerate(table["goblins_of_size"], 1))
    gold_per_card = max(gold, 1) / max(cards, 1)
    events, cave = _deck_totals(table["goblin_events"]), _deck_totals(table["cave_cards"])
    levels = table["levels"][1:]
    costs = [level["cost"] / gold_per_card for level in levels]
    offers = [list(map(_totals, level["effects"][: level["count"]])) for level in levels]
    hearts = [max(level["hearts"]) for level in levels]
    power = [
        max(3.5 * card[Ability["ABILITY_DIE"]] + card[Ability["ABILITY_BONUS"]] for card in offer)
        for offer in offers
    ]
    lost = 2 * events[GoblinEffect["GOBLIN_LOSE_HALF"]] + events[GoblinEffect["GOBLIN_LOSE"]]
    growth = (cards + events[GoblinEffect["GOBLIN_DRAW"]] - lost) / core.MAX_DECK
    harm = (
        cave[CaveEffect["CAVE_DAMAGE"]]
        + cave[CaveEffect["CAVE_POISON"]]
        + cave[CaveEffect["CAVE_WOUNDED"]]
    )
    # The policy sees only the first POLICY_TRAITS.
    grades = [
        _grade(gold_per_card, 1.5, 2.3, 3.2, 4.3, 6),
        _grade(growth, 0.45, 0.6, 0.7, 0.8, 0.95),
        _grade(costs[0] + costs[1], 3, 4.5, 6, 8, 11),
        _grade(contents[Content["WILD"]], 4, 7, 10, 13, 16),
        _grade(contents[Content["EVENT"]], 3, 5, 8, 11, 14),
        _grade(harm - cave[CaveEffect["CAVE_HEAL"]] / 2, -3, 2, 8, 16, 28),
        _grade(sum(_WALLS[Shape(face >> core.SHAPE_SHIFT)] for face in faces), 58, 68, 76, 83, 90),
        min(table["sprints_per_turn"], 3),
        int(table["cave_pays_cards"]),
        int(table["summons_pass"]),
        min(table["bombs_per_step"], 3),
        table["pillars_per_turn"],
        _grade(goblins / max(cards, 1), 1.25, 1.45, 1.65, 1.9, 2.2),
        _grade(costs[2] + costs[3], 7, 10, 14, 19),
        _grade(hearts[0] + hearts[1], 3, 5, 7),
        _grade(hearts[2] + hearts[3], 3, 5, 7),
        _grade(power[1] + power[2], 4, 6.5, 8),
        _grade(contents[Content["EMPTY"]], 3, 5, 8, 12, 16),
        _grade(contents[Content["FIRE"]], 1, 3, 5, 7),
        _grade(contents[Content["SPIKES"]], 2, 4, 6),
        _grade(contents[Content["TRAPDOOR"]], 2, 4),
        _WALLS[Shape(table["pit_face"] >> core.SHAPE_SHIFT)] + 1,
        _grade(events[GoblinEffect["GOBLIN_WITHDRAW"]], 1, 3, 5),
        _grade(cave[CaveEffect["CAVE_LOOT"]], 8, 18, 30, 45),
        _grade(cave[CaveEffect["CAVE_AMBUSH"]], 8, 18, 30, 45),
        _grade(cave[CaveEffect["CAVE_ENTRANCE"]], 1, 5, 9),
        _grade(cave[CaveEffect["CAVE_LIGHT"]], 2, 7, 12),
        _grade(cave[CaveEffect["CAVE_LOSE_GOLD"]] / gold_per_card, 1.5, 5),
        *(grade * table["has_dragon"] for grade in _dragon_traits(table)),
    ]
    return grades + [0] * (core.TRAITS - len(grades))


def _dragon_traits(table: _Table) -> list[int]:
    def per_card(effect: int, when: int) -> float:
        """How much of *effect* each card that it draws can give, by the best play."""
        return max(
            _totals(play["effects"])[effect] * _plays_per_card(play["cards"], table)
            for play in table["plays"][: table["play_count"]]
            if play["when"] & when
        )

    return [
        _grade(table["dragon_cards"][core.DragonCard["WING"]], 4, 8, 11, 15),
        _grade(sum(face.bit_count() for face in table["impact"]), 12, 16, 22, 30),
        _grade(per_card(DragonEffect["PLAY_EAT"], When["UNDERGROUND"]), 0.15, 0.45, 0.8, 1.3),
        _grade(per_card(DragonEffect["PLAY_LIGHT"], When["UNDERGROUND"]), 0.01, 0.15, 0.3),
        _grade(per_card(DragonEffect["PLAY_LIGHT_ANY"], When["UNDERGROUND"]), 0.01, 0.2),
        _grade(per_card(DragonEffect["PLAY_BREAK"], When["OUT"]), 0.01, 0.2),
    ]


def _plays_per_card(cards: int, table: _Table) -> float:
    deck = table["dragon_cards"]
    needs = [cards >> 2 * card & 3 for card in core.DragonCard]
    return float(
        min(held / need for held, need in zip(deck, needs, strict=True) if need) / sum(deck)
    )


def _grade(figure: float, *bounds: float) -> int:
    return 1 + bisect.bisect_right(bounds, figure)


def _totals(effects: _Table) -> Counter[int]:
    return _amounts(effects["each"][: effects["count"]])


def _amounts(codes: Iterable[int]) -> Counter[int]:
    amounts: Counter[int] = Counter()
    for code in codes:
        amounts[code & _LOW_BITS] += max(code >> core.AMOUNT_SHIFT, 1)
    return amounts


def _deck_totals(deck: _Table) -> Counter[int]:
    totals: Counter[int] = Counter()
    for card, count in zip(deck["cards"][: deck["kinds"]], deck["counts"], strict=False):
        number = card >> core.NUMBER_SHIFT
        amounts = _totals(deck["numbered"][number - 1]) if number else _amounts([card])
        totals.update({effect: amount * count for effect, amount in amounts.items()})
    return totals
