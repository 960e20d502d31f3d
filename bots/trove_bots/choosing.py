"""One decision's work: a budget, shared among threads, and what they found."""

import math
import threading
from dataclasses import dataclass

from trove_bots.strategies import Strategy
from trove_core.nn.network import Network
from trove_core.position import Position
from trove_core.search import searcher


@dataclass(frozen=True, slots=True)
class Candidate:
    """A root action, with its visits and the sum of the values backed up for each seat."""

    code: int
    visits: int
    totals: list[float]


@dataclass(frozen=True, slots=True)
class SearchResult:
    """The candidates, best first, and the work that ranked them."""

    candidates: list[Candidate]
    iterations: int
    steps: int
    seconds: float


def pick_without_search(
    strategy: Strategy, view: Position, codes: list[int], network: Network | None, seed: int
) -> int:
    """The move of a strategy that does not search."""
    if strategy.style == "random":
        return searcher.pick_random(codes, seed)
    return searcher.pick_by_policy(view, codes, network, strategy.sloppiness, seed)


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
        self._seat = view.mover
        self._codes = codes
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
        candidates = [
            Candidate(
                code,
                sum(visits for visits, _ in results),
                [sum(seat) for seat in zip(*(totals for _, totals in results), strict=True)],
            )
            for code, results in zip(self._codes, by_action, strict=True)
        ]
        candidates.sort(key=lambda each: (each.visits, each.totals[self._seat]), reverse=True)
        return SearchResult(
            candidates,
            iterations=sum(search.iterations for search in self._searchers),
            steps=sum(search.steps for search in self._searchers),
            seconds=searcher.now() - self._started,
        )


def _budget(strategy: Strategy, time: float | None, iterations: int | None) -> tuple[float, int]:
    # A caller's budget replaces the spec's as a whole, or `time=1` could be cut short unasked.
    if time is None and iterations is None:
        time, iterations = strategy.time, strategy.iterations
    if iterations is None:
        iterations = strategy.default_iterations if time is None else searcher.MAX_ITERATIONS
    if strategy.capped:
        iterations = min(iterations, strategy.default_iterations)
    return math.inf if time is None else time, iterations
