"""The range of each entry of an observation, in play with given components and options.

A view's schema has to admit every component set, so its own bounds are far too wide to scale by.
"""

import re
from collections import Counter
from collections.abc import Callable
from typing import Any

import numpy as np

from trove_ai._model.ruleset import Ruleset
from trove_ai.adapters._features import Features, Vector

#: The greatest size of the entries whose names match each regular expression.
_Limits = dict[str, int]

#: From the Entrance: one arm of the cross, and then every other tile in a line.
_FARTHEST = 37
_DRAWS_A_TURN = 30
_GEM_GOLD = 23
_CAVERNA_ROUNDS = 12
#: For what trades, crops, animals and expeditions add to the goods that the spaces give.
_OTHER_INCOME = 50


def ranges(layout: Features, ruleset: Ruleset) -> tuple[Vector, Vector]:
    """The least and the greatest value of each entry. They differ, so a wrapper can divide."""
    limits = _LIMITS[ruleset.name](ruleset) if ruleset.name in _LIMITS else {}
    patterns = [(re.compile(pattern), most) for pattern, most in limits.items()]
    low, high = layout.low.copy(), layout.high.copy()
    for index in np.flatnonzero(high > 1):
        name = layout.names[index]
        most = next((most for pattern, most in patterns if pattern.fullmatch(name)), high[index])
        high[index] = max(min(high[index], most), 1)
        low[index] = max(low[index], -high[index])
    return low, high


def _trove(ruleset: Ruleset) -> _Limits:
    parts = ruleset.components
    sizes: Counter[int] = Counter()
    for card in parts.goblins.cards:
        sizes[card.size] += card.count
    cards = sizes.total()
    gold = sum(card.gold * card.count for card in parts.goblins.cards)
    levels = parts.knight.levels
    hearts = parts.knight.hearts + sum(max(card.hearts for card in each.cards) for each in levels)
    dragon = {"claw": parts.dragon.claws, "flame": parts.dragon.flames, "wing": parts.dragon.wings}
    tiles = [*parts.tiles.moon, *parts.tiles.sun, *parts.tiles.eye]
    task = r"(decision|pending\[\d\])"
    return {
        "round": ruleset.options.round_limit,
        r".*\.[xy]": _FARTHEST,
        r".*\.(walls|gaps)=.*": 1,
        r"knight\.(max_)?hearts": hearts,
        r"knight\.dice": 4,
        r"knight\.dice_eaten": 3,
        # The rules do not limit these three, which stop at the worth of all cards and gems.
        r"knight\.(gold|coins|steps)": gold + _GEM_GOLD,
        r"knight\.level_cards.*\.amount": max(_most_amount(each.cards) for each in levels),
        r"goblins\.tribes\.\w+\.(count|losing)|cave\.extra_removals": cards,
        **{rf".*\.(cards|shown|wild|defeated)={size}": sizes[size] for size in (1, 2, 3)},
        r".*\.free_steps": _DRAWS_A_TURN * _most_amount(parts.goblins.events, "free-steps"),
        r".*\.hobgoblin\.damage": 9,
        r".*\.ogre\.damage": 29,
        r".*\.damage": 0,
        **{rf"dragon\.cards={card}": count for card, count in dragon.items()},
        r"dragon\.moves": 1 + dragon["wing"] + gold // 5,
        r"cave\.cards.*\.amount": _most_amount(parts.cave.cards),
        rf"{task}\.points": 4 * 6 + sum(_most_amount(each.cards, "bonus") for each in levels),
        rf"{task}\.removals": 3 + 5 + cards * ("cave" in ruleset.seats),
        rf"{task}\.spikes": sum(tile.count for tile in tiles if tile.content == "spikes"),
        rf"{task}\.amount": _most_amount(parts.dragon.plays),
    }


def _most_amount(cards: list[Any], effect: str | None = None) -> int:
    return max((card.amount or 0 for card in cards if effect in (None, card.effect)), default=0)


def _caverna(ruleset: Ruleset) -> _Limits:
    piles: _Limits = {}
    income: Counter[str] = Counter()
    for name, space in ruleset.components.spaces_for(len(ruleset.seats)).items():
        for good in space.kinds:
            each_round = max(space.refill.get(good, 0), (space.top_up or {}).get(good, 0))
            piles[rf"spaces\.{name}\.{good}"] = _CAVERNA_ROUNDS * each_round
            income[good] += _CAVERNA_ROUNDS * each_round
        income.update({good: _CAVERNA_ROUNDS * count for good, count in space.bonus.items()})
    # Every other good can be turned into these two.
    income.update(food=_OTHER_INCOME, gold=_OTHER_INCOME)
    return {
        **piles,
        r"spaces\..*": 0,
        **{rf".*\.goods\.{good}": count + _OTHER_INCOME for good, count in income.items()},
        r".*\.goods\..*": _OTHER_INCOME,
        r".*\.begging": _CAVERNA_ROUNDS * (6 * 2 + ruleset.components.settings.goblin_food),
        r".*\.(parts|bought|picked|claimed|found)=.*": 1,
    }


_LIMITS: dict[str, Callable[[Ruleset], _Limits]] = {"trove": _trove, "caverna": _caverna}
