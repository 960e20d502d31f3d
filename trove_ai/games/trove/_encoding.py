"""Trove's bounds and usual actions, for learning libraries."""

from collections import Counter
from typing import Any

from trove_ai._model.encoding import Encoding

#: Places this near the Entrance have fixed numbers.
_REACH = 7
#: From the Entrance: one arm of the cross, and then every other tile in a line.
_FARTHEST = 37
_DRAWS_A_TURN = 30
_GEM_GOLD = 23


class TroveEncoding(Encoding):
    version = 1
    seats, scores = (2, 4), (0, 1)
    first_chance_kind = "roll"

    def lists_argument(self, name: str, value: Any) -> bool:
        if name == "place":
            return bool(max(map(abs, value)) <= _REACH)
        return name != "via_pool" and (name != "spikes" or value == 1)

    def greatest(self, seats: tuple[str, ...], options: Any, components: Any) -> dict[str, int]:
        sizes: Counter[int] = Counter()
        for card in components.goblins.cards:
            sizes[card.size] += card.count
        cards = sizes.total()
        cave_actions = sum(size * count for size, count in sizes.items())
        gold = sum(card.gold * card.count for card in components.goblins.cards)
        levels = components.knight.levels
        hearts = components.knight.hearts + sum(
            max(card.hearts for card in each.cards) for each in levels
        )
        dragon = {
            "claw": components.dragon.claws,
            "flame": components.dragon.flames,
            "wing": components.dragon.wings,
        }
        tiles = [*components.tiles.moon, *components.tiles.sun, *components.tiles.eye]
        task = r"(decision|pending\[\d\])"
        return {
            "round": options.round_limit,
            r".*\.[xy]": _FARTHEST,
            r".*\.(walls|gaps)=.*": 1,
            r"knight\.(max_)?hearts": hearts,
            r"knight\.dice": 4,
            r"knight\.dice_eaten": 3,
            # The rules do not limit these three, which stop at the worth of all cards and gems.
            r"knight\.(gold|coins|steps)": gold + _GEM_GOLD,
            r"knight\.level_cards.*\.amount": max(_most_amount(each.cards) for each in levels),
            r"knight\.level_cards.*\.number": sum(len(each.cards) for each in levels),
            r"goblins\.tribes\.\w+\.(count|losing)": cards,
            r"cave\.extra_removals": cave_actions,
            **{rf".*\.(cards|shown|wild|defeated)={size}": sizes[size] for size in (1, 2, 3)},
            r".*\.free_steps": _DRAWS_A_TURN
            * _most_in_all(components.goblins.events, "free-steps"),
            r".*\.hobgoblin\.damage": 9,
            r".*\.ogre\.damage": 29,
            r".*\.damage": 0,
            **{rf"dragon\.cards={card}": count for card, count in dragon.items()},
            r"dragon\.moves": 1 + dragon["wing"] + gold // 5,
            r"cave\.cards.*\.amount": _most_amount(components.cave.cards),
            rf"{task}\.points": 4 * 6 + sum(_most_in_all(each.cards, "bonus") for each in levels),
            rf"{task}\.removals": 3 + 5 + cave_actions * ("cave" in seats),
            rf"{task}\.spikes": sum(tile.count for tile in tiles if tile.content == "spikes"),
            rf"{task}\.amount": _most_amount(components.dragon.plays),
        }


def _most_amount(cards: list[Any]) -> int:
    return max((amount or 0 for card in cards for _, amount in card.does()), default=0)


def _most_in_all(cards: list[Any], effect: str) -> int:
    """The most of *effect* that one of *cards* gives."""
    totals = (sum(amount for name, amount in card.does() if name == effect) for card in cards)
    return max(totals, default=0)
