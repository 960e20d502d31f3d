"""One decision's work: a budget, shared among threads, and what they found."""

import math
import threading
from dataclasses import dataclass

from trove_bots.strategies import Strategy
from trove_core.nn.network import Network
from trove_core.position import Position
from trove_core.search import searcher
from trove_core.search.foresight import Foresight

#: A game is as good as over when the best move's value is this near to 0 or to 1. Moves that are
#: nearer than `_ALIKE` to that one then differ only by the network's errors.
_DECIDED = 0.02
_ALIKE = 0.005


@dataclass(frozen=True, slots=True)
class Candidate:
    """A root action, with its visits, and the sums of each seat's values and chances over them."""

    code: int
    visits: int
    totals: list[float]
    wins: list[float]
    #: The higher, the better the search thinks it.
    merit: tuple[float, float]


@dataclass(frozen=True, slots=True)
class SearchResult:
    """The candidates, best first, and the work that ranked them."""

    candidates: list[Candidate]
    iterations: int
    steps: int
    seconds: float
    #: For the best two, the steps that were tried most after each.
    lines: dict[int, list[int]]


def shortlist(strategy: Strategy, foresight: Foresight, codes: list[int]) -> list[int]:
    """The moves that are worth a thought. A baseline thinks of them all."""
    if not strategy.sensible or len(codes) == 1:
        return codes
    sensible = foresight.sensible(codes)
    # Waste may be the only way to a win, as after a wrong step that a person took.
    for options in (sensible, [code for code in codes if code not in sensible]):
        if options and (win := foresight.certain_win(options)) is not None:
            return [win]
    return sensible


def pick_without_search(
    strategy: Strategy,
    view: Position,
    codes: list[int],
    network: Network | None,
    seed: int,
    *,
    timid: bool = False,
) -> int:
    """The move of a strategy that does not search."""
    if strategy.style == "random":
        return searcher.pick_random(codes, seed)
    greed = -strategy.temper if timid else strategy.temper
    return searcher.pick_by_policy(
        view, codes, network, seed, strategy.sloppiness, strategy.insight, greed
    )


class ParallelSearch:
    """A search of the mover's *view* over *codes*. Its clock starts when it is made.

    Each thread grows its own tree from its own seed, and their roots are added up. Nothing is
    shared, so an iteration budget gives the same answer however the threads are scheduled.
    """

    def __init__(
        self,
        strategy: Strategy,
        view: Position,
        codes: list[int],
        *,
        network: Network | None,
        seed: int,
        threads: int,
        time: float | None,
        iterations: int | None,
    ) -> None:
        self._started = searcher.now()
        time, iterations = _budget(strategy, time, iterations)
        self._deadline = self._started + time
        self._view, self._codes, self._seed = view, codes, seed
        self._is_purposeful = strategy.sensible and not view.engine.for_points
        threads = min(threads, iterations)
        self._shares = [(iterations + thread) // threads for thread in range(threads)]
        self._searchers = [
            searcher.Searcher(view, codes, strategy, network, seed, thread)
            for thread in range(threads)
        ]

    def run(self) -> SearchResult:
        """Search until the budget is spent or `stop` is called. Ctrl-C ends every thread."""
        helpers: list[threading.Thread] = []
        try:
            for search, share in zip(self._searchers[1:], self._shares[1:], strict=True):
                helper = threading.Thread(
                    target=search.run, args=(share, self._deadline), daemon=True
                )
                helper.start()
                helpers.append(helper)
            self._searchers[0].run(self._shares[0], self._deadline)
            for helper in helpers:
                helper.join()
        finally:
            self.stop()
            for helper in helpers:
                helper.join()
        if not any(search.iterations for search in self._searchers):
            raise searcher.NoSampleError
        return self._result()

    def stop(self) -> None:
        for search in self._searchers:
            search.stop()

    def _result(self) -> SearchResult:
        by_action = zip(*(search.results() for search in self._searchers), strict=True)
        candidates = []
        for code, results in zip(self._codes, by_action, strict=True):
            standings, leads, visits, totals, wins = zip(*results, strict=True)
            sums = ([sum(seat) for seat in zip(*each, strict=True)] for each in (totals, wins))
            merit = sum(standings), sum(leads)
            candidates.append(Candidate(code, sum(visits), next(sums), next(sums), merit))
        candidates.sort(key=lambda each: each.merit, reverse=True)
        if self._is_purposeful:
            first = self._with_purpose(candidates)
            candidates.sort(key=lambda each: each is not first)
        return SearchResult(
            candidates,
            iterations=sum(search.iterations for search in self._searchers),
            steps=sum(search.steps for search in self._searchers),
            seconds=searcher.now() - self._started,
            lines={each.code: self._searchers[0].main_line(each.code) for each in candidates[:2]},
        )

    def _with_purpose(self, candidates: list[Candidate]) -> Candidate:
        """The best, or in a game that is as good as over, the script's pick among its equals.

        The script heads for the win, keeps out of harm, and spends nothing without a reason.
        """
        seat = self._view.mover
        values = {each.code: each.totals[seat] / each.visits for each in candidates if each.visits}
        best = values.get(candidates[0].code, 0.5)
        if _DECIDED < best < 1 - _DECIDED or not (world := self._view.sample(seat, self._seed)):
            return candidates[0]
        ratings = world.ratings()
        equals = [each for each in candidates if values.get(each.code, -1) > best - _ALIKE]
        return max(equals, key=lambda each: ratings.get(each.code, 0))


def _budget(strategy: Strategy, time: float | None, iterations: int | None) -> tuple[float, int]:
    if iterations is None:
        iterations = strategy.default_iterations if time is None else searcher.MAX_ITERATIONS
    if strategy.capped:
        iterations = min(iterations, strategy.default_iterations)
    return math.inf if time is None else time, iterations
