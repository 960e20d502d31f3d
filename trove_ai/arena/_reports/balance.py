"""The results of a balance run. Every interval is at 95%."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from trove_ai.arena._reports.tournament import Fault
from trove_ai.arena._stats.means import Interval


@dataclass(frozen=True, slots=True)
class Estimate:
    """A mean or a median. Either part is None while there are too few games to give it."""

    value: float | None
    interval: Interval | None


@dataclass(frozen=True, slots=True)
class Measures:
    """Shares of the games, each seat's mean score, and a game's length in decisions."""

    win_rates: dict[str, Estimate]
    no_winner: Estimate
    endings: dict[str, Estimate]
    points: dict[str, Estimate]
    decisions: Estimate
    #: The game's own measures: the shares of games in which something happened, and the means
    #: and medians of what it counts. A change has no medians.
    shares: dict[str, Estimate]
    means: dict[str, Estimate]
    medians: dict[str, Estimate]

    def _labelled(self) -> Iterator[tuple[str, Estimate, bool]]:
        """Each measure's name, its estimate, and whether it is a share."""
        yield from ((f"{seat} wins", each, True) for seat, each in self.win_rates.items())
        yield "nobody wins", self.no_winner, True
        yield from ((f"ending: {cause}", each, True) for cause, each in self.endings.items())
        yield from ((f"{seat} points", each, False) for seat, each in self.points.items())
        yield from ((name, each, True) for name, each in self.shares.items())
        for name, mean in self.means.items():
            yield f"{name}, mean", mean, False
            yield f"{name}, median", self.medians.get(name, Estimate(None, None)), False
        yield "decisions", self.decisions, False


@dataclass(frozen=True, slots=True)
class SetResult:
    """One component set in one line-up. Its `games` leave out the `forfeits`."""

    name: str
    seats: tuple[str, ...]
    games: int
    forfeits: int
    measures: Measures
    #: How it differs from the first set of its line-up, on the same deals. None for that one.
    change: Measures | None


@dataclass(frozen=True, repr=False)
class BalanceResults:
    game: str
    #: The first line-up.
    seats: tuple[str, ...]
    bot: str
    seed: int
    finished: bool
    games: int
    sets: tuple[SetResult, ...]
    #: The first three.
    faults: tuple[Fault, ...]
    timings: dict[str, Any]

    def _rows(self) -> list[dict[str, Any]]:
        rows = []
        for result in self.sets:
            changes = {
                name: each for name, each, _ in (result.change or result.measures)._labelled()
            }
            for name, level, _ in result.measures._labelled():
                row: dict[str, Any] = {"set": result.name, "games": result.games, "measure": name}
                change = changes[name] if result.change else Estimate(None, None)
                for prefix, each in (("value", level), ("change", change)):
                    low, high = each.interval or (None, None)
                    row |= {prefix: each.value, f"{prefix}_low": low, f"{prefix}_high": high}
                rows.append(row)
        return rows
