"""Computer players."""

import copy
import threading
from collections.abc import Callable, Generator
from concurrent.futures import Future
from dataclasses import replace
from pathlib import Path
from typing import Any

from trove_ai._io.files import StrPath
from trove_ai._io.seeds import read_seed
from trove_ai._io.settings import checked
from trove_ai._io.wording import quoted
from trove_ai._model.action import Action
from trove_ai._model.game import View
from trove_ai._players.analysis import Analysis
from trove_ai._players.clock import TurnClock
from trove_ai._players.mind import Mind
from trove_ai._players.question import Among, Question, ViewLike, read_view
from trove_ai._players.steps import next_decision
from trove_ai._players.weights import read_weights
from trove_ai.errors import FormatError, UsageError
from trove_bots import strategies
from trove_bots.spec import LEVELS, THREADS, parse_spec
from trove_bots.weights import Weights

#: The names that a spec may start with, besides the `LEVELS`.
STRATEGIES = tuple(name for name in strategies.STRATEGIES if name not in LEVELS)


class Search:
    """A decision that a bot is making in the background. It may be awaited."""

    def __init__(self, decide: Callable[[], Action], stop: Callable[[], None]) -> None:
        self._stop = stop
        self._answer: Future[Action] = Future()
        self._answer.set_running_or_notify_cancel()
        self._thread = threading.Thread(target=self._run, args=(decide,), daemon=True)
        self._thread.start()

    @property
    def done(self) -> bool:
        return self._answer.done()

    def stop(self) -> Action:
        """End the search now, and return the best action so far."""
        self._stop()
        return self.result()

    def result(self, timeout: float | None = None) -> Action:
        """Wait for the action. After *timeout* seconds, raise TimeoutError and search on."""
        try:
            action = self._answer.result(timeout)
        except KeyboardInterrupt:
            self._stop()
            raise
        self._thread.join()
        return action

    def __await__(self) -> Generator[Any, None, Action]:
        import asyncio

        try:
            return (yield from asyncio.wrap_future(self._answer).__await__())
        finally:
            # A cancelled task must not leave its threads searching.
            self.stop()

    def _run(self, decide: Callable[[], Action]) -> None:
        try:
            self._answer.set_result(decide())
        except BaseException as error:
            self._answer.set_exception(error)


class Bot:
    """A computer player for any seat of any game. It remembers nothing between calls.

    Args:
        spec: A strategy or level, with optional settings: ``"hard"``, ``"ismcts:time=0.1"``.
        seed: With a seed and an iteration budget, the same view always gets the same answer.
        threads: How many cores one search uses.
        weights: A file from ``trove-ai train``, in place of the network that ships.
    """

    __slots__ = ("_seed", "_spec", "_strategy", "_threads", "_weights", "_weights_path")

    def __init__(
        self,
        spec: str = "expert",
        *,
        seed: int | None = None,
        threads: int = 1,
        weights: StrPath | None = None,
    ) -> None:
        if not isinstance(spec, str):
            raise FormatError(f"a bot's spec is text, such as 'expert', not {quoted(spec)}")
        try:
            self._strategy = parse_spec(spec)
        except ValueError as error:
            raise FormatError(str(error)) from None
        self._spec = spec
        self._seed = None if seed is None else read_seed(seed)
        self._threads: int = checked(THREADS, threads)
        if weights is not None and not self._strategy.uses_network:
            raise UsageError(f"{quoted(spec)} uses no network, so it takes no weights")
        self._weights = None if weights is None else read_weights(weights)
        self._weights_path = None if weights is None else Path(weights).resolve()

    @property
    def spec(self) -> str:
        return self._spec

    @property
    def threads(self) -> int:
        return self._threads

    @property
    def weights(self) -> Path | None:
        """The file of its own weights, if it has any."""
        return self._weights_path

    def choose(
        self,
        view: ViewLike,
        *,
        time: float | None = None,
        iterations: int | None = None,
        among: Among = None,
    ) -> Action:
        """An action for the seat whose *view* this is, from *among* if given.

        The search ends after *time* seconds or *iterations*, whichever comes first.
        """
        return Question(self._mind, view, time, iterations, among).answer()

    def choose_steps(
        self,
        view: ViewLike,
        *,
        time: float | None = None,
        iterations: int | None = None,
        among: Among = None,
    ) -> list[Action]:
        """As `choose`, and then each further action of that seat, until chance or another seat is
        to move or the game ends. The budget is for each decision, and *among* for the first."""
        steps: list[Action] = []
        asked: View | None = read_view(view)
        clock = TurnClock()
        while asked is not None:
            with clock.running(asked) as spent:
                question = Question(self._mind, asked, time, iterations, among, spent=spent)
                steps.append(question.answer())
            asked, among = next_decision(asked, steps[-1]), None
        return steps

    def start(
        self,
        view: ViewLike,
        *,
        time: float | None = None,
        iterations: int | None = None,
        among: Among = None,
    ) -> Search:
        """As `choose`, in the background."""
        question = Question(self._mind, view, time, iterations, among)
        return Search(question.answer, question.stop)

    def analyse(
        self,
        view: ViewLike,
        *,
        time: float | None = None,
        iterations: int | None = None,
        among: Among = None,
    ) -> Analysis:
        """As `choose`, with the figures behind the choice. It searches even a forced move.

        A bot that does not search, such as ``greedy``, makes its own choice, and searches only
        for the figures.
        """
        return Question(self._mind, view, time, iterations, among, explain=True).analysis()

    def chances(self, view: ViewLike) -> dict[str, float]:
        """Each seat's probability of winning, as far as *view* shows, whoever is to move.

        If they add up to less than 1, the rest is the chance that nobody wins.
        """
        return self._mind.chances(read_view(view))

    def __repr__(self) -> str:
        return f"Bot({self._spec!r})"

    def __getstate__(self) -> tuple[Any, ...]:
        # The weights go along, since their file may not be where this is unpickled.
        return self._spec, self._seed, self._threads, self._weights, self._weights_path

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        spec, seed, threads, weights, path = state
        Bot.__init__(self, spec, seed=seed, threads=threads)
        if not (isinstance(weights, Weights | None) and isinstance(path, Path | None)):
            raise FormatError(f"a pickled bot cannot have the weights {quoted(weights)}")
        self._weights, self._weights_path = weights, path

    def _searching(self) -> "Bot":
        """This bot, but going by its search even if it plays without one, and so with no slips."""
        twin = copy.copy(self)
        twin._strategy = replace(self._strategy, style="search")
        return twin

    @property
    def _mind(self) -> Mind:
        return Mind(self._strategy, self._weights, self._seed, self._threads)
