"""Plays the games that a database lacks, and counts the deals in the order of the schedule."""

import contextlib
import itertools
import time
from collections.abc import Callable, Iterator
from typing import Any, Generic, Protocol, TypeVar

from trove_ai._workers import run_jobs
from trove_ai.arena._run.idle_programs import MAX_IDLE
from trove_ai.arena._run.progress import Display
from trove_ai.arena._run.referee import Referee
from trove_ai.arena._schedule import Fixture
from trove_ai.arena._stats.means import load_quantiles
from trove_ai.arena._store.database import Played, Store

Report = TypeVar("Report", covariant=True)

#: How long one seating is played before the next, in the first blocks and then in all the rest.
_PASS_SECONDS = (10, 20, 30)
_MAX_BLOCK_GAMES = 200_000


class Interrupted(KeyboardInterrupt):
    """Ctrl-C stopped a run. `report` holds the results so far."""

    def __init__(self, report: Any) -> None:
        super().__init__()
        self.report = report


class Tally(Protocol[Report]):
    """A plan of games, and what is known from those that it has been shown."""

    deals: int
    pairings: list[tuple[str, str]]
    games_per_pairing: int

    @property
    def decided(self) -> bool:
        """Whether the answer is known, though deals remain."""

    @property
    def finished(self) -> bool:
        """Whether nothing is left to play."""

    def add(self, games: list[Played]) -> None:
        """Count the stored games of one deal. Some may be missing, or not in the plan."""

    def report(self, played: int = 0, seconds: float = 0) -> Report:
        """The results so far, after a run that *played* that many games in *seconds*."""


def count_stored(store: Store, tally: Tally[Report]) -> Tally[Report]:
    for deal, games in itertools.groupby(store.games(), lambda game: game.fixture.deal):
        if deal >= tally.deals or tally.decided:
            break
        tally.add(list(games))
    return tally


class Run(Generic[Report]):
    def __init__(self, store: Store, referee: Referee, new_tally: Callable[[], Tally[Report]]):
        self._store = store
        self._referee = referee
        self._new_tally = new_tally
        self._tally = new_tally()
        #: For each deal that is handed out but not yet counted, how many games it still lacks.
        self._lacking: dict[int, int] = {}
        self._counted = 0
        self._played = 0
        self._started = time.perf_counter()

    def finish(self, workers: int | None, scheduler: str | None, display: Display) -> Report:
        """Play to the end. *display* makes the context that shows the progress."""
        tally, entrants = self._tally, self._referee.entrants.values()
        stored = self._store.count(tally.deals)
        done = sum(stored.get(pairing, 0) for pairing in tally.pairings)
        total = tally.deals * len(tally.pairings) * tally.games_per_pairing
        batches = run_jobs(
            self._referee,
            self._unplayed(),
            workers=workers,
            scheduler=scheduler,
            threads=max(entrant.threads for entrant in entrants),
            timed=any(entrant.timed for entrant in entrants),
        )
        try:
            with contextlib.closing(batches), display(done, total, tally.report) as advance:
                for batch in batches:
                    if not self._played and not batch:
                        # The workers are starting, so this wait is free. At the end it is not.
                        load_quantiles()
                    self._store.add(batch)
                    self._played += len(batch)
                    for fixture, _ in batch:
                        self._lacking[fixture.deal] -= 1
                    self._count_finished_deals()
                    advance(len(batch))
                    if tally.decided:
                        break
            return self._report(tally)
        except KeyboardInterrupt:
            # The tally may have been caught in the middle of a deal, but the database was not.
            raise Interrupted(self._report(count_stored(self._store, self._new_tally()))) from None

    def _report(self, tally: Tally[Report]) -> Report:
        return tally.report(self._played, time.perf_counter() - self._started)

    def _unplayed(self) -> Iterator[Fixture]:
        """No process meets a deal twice, so the order decides how many must be started."""
        deals, referee = self._unplayed_deals(), self._referee
        needed = sum(map(referee.processes, self._tally.pairings))
        if needed <= MAX_IDLE or referee.limits.restart:
            return itertools.chain.from_iterable(deals)
        return _in_blocks(deals)

    def _unplayed_deals(self) -> Iterator[list[Fixture]]:
        tally = self._tally
        for deal in range(tally.deals):
            stored = {game.fixture for game in self._store.of_deal(deal)}
            lacking = [
                fixture
                for pairing in tally.pairings
                for seating in range(tally.games_per_pairing)
                if (fixture := Fixture(deal, *pairing, seating)) not in stored
            ]
            self._lacking[deal] = len(lacking)
            self._count_finished_deals()
            if tally.decided:
                return
            if lacking:
                yield lacking

    def _count_finished_deals(self) -> None:
        while self._lacking.get(self._counted) == 0 and not self._tally.decided:
            del self._lacking[self._counted]
            self._tally.add(self._store.of_deal(self._counted))
            self._counted += 1


def _in_blocks(deals: Iterator[list[Fixture]]) -> Iterator[Fixture]:
    """Each seating for a block of deals in turn, so that a few processes serve many games.

    Fixtures are drawn as workers come free, so the clock sizes a block to the pace of its games.
    """
    for seconds in itertools.chain(_PASS_SECONDS, itertools.repeat(_PASS_SECONDS[-1])):
        deadline, last = time.monotonic() + seconds, False
        rest: list[Fixture] = []
        for first, *others in deals:
            yield first
            rest += others
            if time.monotonic() > deadline or len(rest) > _MAX_BLOCK_GAMES:
                break
        else:
            last = True
        yield from sorted(rest, key=lambda game: (game.first, game.second, game.seating))
        if last:
            return
