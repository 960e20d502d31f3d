"""Adds up judged decisions by seat and kind, and tells loss from noise."""

import heapq
import math
import statistics
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from scipy.special import stdtrit

from trove_ai.arena._analysis.judging import Measured
from trove_ai.arena._reports.weaknesses import Example, KindLoss, SeatLoss
from trove_ai.arena._stats.means import Interval

#: The chance that noise alone gets any kind called clear.
_FALSE_ALARMS = 0.05
#: The greatest quick figures are partly luck, so several are judged again.
_SUSPECTS = 4


class _Group(NamedTuple):
    """The decisions in which a seat played a kind of action, or else `missed` one."""

    seat: str
    kind: str
    missed: bool


class LossTally:
    """A game is one observation, since its decisions are not independent."""

    def __init__(self, seats: Sequence[str]) -> None:
        self._games: dict[str, list[str]] = {seat: [] for seat in seats}
        self._groups: dict[_Group, list[Measured]] = defaultdict(list)

    def add(self, game: str, seats: Iterable[str], decisions: Iterable[Measured]) -> None:
        for seat in seats:
            self._games[seat].append(game)
        for each in decisions:
            self._groups[_Group(each.seat, each.kind, missed=False)].append(each)
            # A move that a bot never finds is spread thinly over all that it plays instead.
            if each.better_kind != each.kind:
                self._groups[_Group(each.seat, each.better_kind, missed=True)].append(each)

    def suspects(self) -> set[Measured]:
        """The decisions that may be the worst of a clear kind."""
        return {
            each
            for group, decisions in self._groups.items()
            if self._is_clear(group)
            for each in heapq.nlargest(_SUSPECTS, decisions, key=lambda each: each.loss)
        }

    def by_seat(self, examples: Mapping[Measured, Example]) -> dict[str, SeatLoss]:
        return {seat: self._seat(seat, examples) for seat, games in self._games.items() if games}

    def _seat(self, seat: str, examples: Mapping[Measured, Example]) -> SeatLoss:
        kinds = {group: self._kind(group, examples) for group in self._groups if group.seat == seat}
        ranked = sorted(kinds, key=lambda group: (-kinds[group].loss, group))
        every = [each for group in kinds if not group.missed for each in self._groups[group]]
        return SeatLoss(
            len(self._games[seat]),
            len(every),
            *self._per_game(seat, every),
            played=[kinds[group] for group in ranked if not group.missed],
            missed=[kinds[group] for group in ranked if group.missed],
        )

    def _kind(self, group: _Group, examples: Mapping[Measured, Example]) -> KindLoss:
        decisions, clear = self._groups[group], self._is_clear(group)
        instead: dict[str, float] = defaultdict(float)
        for each in decisions:
            other = each.kind if group.missed else each.better_kind
            instead[other] += each.loss / len(self._games[group.seat])
        confirmed = [
            example
            for each in decisions
            if clear and (example := examples.get(each)) and example.loss > 0
            if not group.missed or example.better_kind == group.kind
        ]
        return KindLoss(
            group.kind,
            len(decisions),
            *self._per_game(group.seat, decisions),
            clear=clear,
            instead={kind: loss for kind, loss in Counter(instead).most_common() if loss > 0},
            worst=max(confirmed, key=lambda each: each.loss, default=None),
        )

    def _is_clear(self, group: _Group) -> bool:
        # Among dozens of kinds one would pass by luck, so they share the risk (Bonferroni).
        tail = _FALSE_ALARMS / len(self._groups)
        _, interval = self._per_game(group.seat, self._groups[group], tail)
        return interval is not None and interval[0] > 0

    def _per_game(
        self, seat: str, decisions: list[Measured], tail: float = 0.025
    ) -> tuple[float, Interval | None]:
        totals = dict.fromkeys(self._games[seat], 0.0)
        for each in decisions:
            totals[each.game] += each.loss
        mean, games = statistics.fmean(totals.values()), len(totals)
        if games < 2:
            return mean, None
        error = statistics.stdev(totals.values()) / math.sqrt(games)
        margin = float(stdtrit(games - 1, 1 - tail)) * error
        return mean, (mean - margin, mean + margin)
