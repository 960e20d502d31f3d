"""Caverna's bounds and usual actions, for learning libraries."""

from collections import Counter
from typing import Any

from trove_ai._model.encoding import Encoding

_ROUNDS = 12
#: For what trades, crops, animals and expeditions add to the goods that the spaces give.
_OTHER_INCOME = 50
_TWIN_TILES = {
    frozenset(halves.split())
    for halves in ("meadow field", "cavern tunnel", "cavern", "ore-mine deep-tunnel")
}


class CavernaEncoding(Encoding):
    seats, has_secrets = (1, 7), False
    first_chance_kind = "start"

    def lists_together(self, arguments: dict[str, Any]) -> bool:
        if "other_cell" in arguments:
            (x, y), (other_x, other_y) = arguments["cell"], arguments["other_cell"]
            if abs(x - other_x) + abs(y - other_y) != 1:
                return False
        if "terrain" in arguments:
            halves = frozenset(
                arguments[key] for key in ("terrain", "other_terrain") if key in arguments
            )
            twin = "other_terrain" in arguments
            return twin == ("other_cell" in arguments) and (not twin or halves in _TWIN_TILES)
        return sum(arguments.get(good, 0) for good in ("wood", "stone", "ore")) <= 10

    def greatest(self, seats: tuple[str, ...], options: Any, components: Any) -> dict[str, int]:
        piles: dict[str, int] = {}
        income: Counter[str] = Counter()
        for name, space in components.spaces_for(len(seats)).items():
            for good in space.kinds:
                each_round = max(space.refill.get(good, 0), (space.top_up or {}).get(good, 0))
                piles[rf"spaces\.{name}\.{good}"] = _ROUNDS * each_round
                income[good] += _ROUNDS * each_round
            income.update({good: _ROUNDS * count for good, count in space.bonus.items()})
        # Every other good can be turned into these two.
        income.update(food=_OTHER_INCOME, gold=_OTHER_INCOME)
        return {
            **piles,
            r"spaces\..*": 0,
            **{rf".*\.goods\.{good}": count + _OTHER_INCOME for good, count in income.items()},
            r".*\.goods\..*": _OTHER_INCOME,
            r".*\.begging": _ROUNDS * (6 * 2 + components.settings.goblin_food),
            r".*\.(parts|bought|picked|claimed|found)=.*": 1,
        }
