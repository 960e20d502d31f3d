"""Computer players."""

import contextlib
import copy
import threading
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from trove_ai._io.files import StrPath
from trove_ai._io.seeds import derive_seed, read_seed
from trove_ai._io.settings import checked
from trove_ai._io.wording import quoted
from trove_ai._model.action import Action
from trove_ai._model.game import NO_SAMPLE, Game, View
from trove_ai._model.ruleset import Ruleset
from trove_ai._players.steps import next_decision
from trove_ai._players.weights import fitted, read_weights
from trove_ai.errors import FormatError, IllegalActionError, NotationError, UsageError
from trove_bots import strategies
from trove_bots.choosing import ParallelSearch, SearchResult, pick_without_search
from trove_bots.spec import ITERATIONS, LEVELS, THREADS, TIME, parse_spec
from trove_bots.weights import Weights, shipped_weights
from trove_core.nn.network import Network
from trove_core.search.searcher import NoSampleError

#: The names that a spec may start with, besides the `LEVELS`.
STRATEGIES = tuple(name for name in strategies.STRATEGIES if name not in LEVELS)

_ViewLike = View | dict[str, Any] | str | bytes
_Among = Iterable[Action | str] | None


@dataclass(frozen=True, slots=True)
class ActionValue:
    """How often the search tried an action, and the mover's mean value after it, from 0 to 1.

    The value is None if the budget ran out before the action was tried.
    """

    action: Action
    visits: int
    value: float | None

    def to_json(self) -> dict[str, Any]:
        return {"action": self.action.to_json(), "visits": self.visits, "value": self.value}


@dataclass(frozen=True, slots=True)
class Analysis:
    """What a search found. `actions` are best first, and `win_chances` follow the `best` one."""

    best: Action
    actions: tuple[ActionValue, ...]
    win_chances: dict[str, float]
    iterations: int
    steps: int
    seconds: float

    def to_json(self) -> dict[str, Any]:
        return {
            "best": self.best.to_json(),
            "actions": [each.to_json() for each in self.actions],
            "win_chances": dict(self.win_chances),
            "iterations": self.iterations,
            "steps": self.steps,
            "seconds": self.seconds,
        }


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
        view: _ViewLike,
        *,
        time: float | None = None,
        iterations: int | None = None,
        among: _Among = None,
    ) -> Action:
        """An action for the seat whose *view* this is, from *among* if given.

        The search ends after *time* seconds or *iterations*, whichever comes first.
        """
        return _Question(self, view, time, iterations, among).answer()

    def choose_steps(
        self,
        view: _ViewLike,
        *,
        time: float | None = None,
        iterations: int | None = None,
        among: _Among = None,
    ) -> list[Action]:
        """As `choose`, and then each further action of that seat, until chance or another seat is
        to move or the game ends. The budget is for each decision, and *among* for the first."""
        steps: list[Action] = []
        asked: View | None = _read_view(view)
        while asked is not None:
            steps.append(self.choose(asked, time=time, iterations=iterations, among=among))
            asked, among = next_decision(asked, steps[-1]), None
        return steps

    def start(
        self,
        view: _ViewLike,
        *,
        time: float | None = None,
        iterations: int | None = None,
        among: _Among = None,
    ) -> Search:
        """As `choose`, in the background."""
        question = _Question(self, view, time, iterations, among)
        return Search(question.answer, question.stop)

    def analyse(
        self,
        view: _ViewLike,
        *,
        time: float | None = None,
        iterations: int | None = None,
        among: _Among = None,
    ) -> Analysis:
        """As `choose`, with the figures behind the choice. It searches even a forced move.

        A bot that does not search, such as ``greedy``, makes its own choice, and searches only
        for the figures.
        """
        return _Question(self, view, time, iterations, among, explain=True).analysis()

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

    def _fitted_to(self, ruleset: Ruleset) -> tuple[strategies.Strategy, Network | None]:
        """Its strategy and network for these rules and components."""
        strategy = self._strategy
        weights = (
            (self._weights or shipped_weights(ruleset.name)) if strategy.uses_network else None
        )
        if weights is None:
            return strategy, None
        weights = fitted(weights, ruleset)
        if weights.components != ruleset.components_digest:
            strategy = strategy.on_foreign_components()
        return strategy, weights.network


class _Question:
    """One call's checked arguments, and the search that answers it if one is needed."""

    def __init__(
        self,
        bot: Bot,
        view: _ViewLike,
        time: float | None,
        iterations: int | None,
        among: _Among,
        *,
        explain: bool = False,
    ) -> None:
        time = None if time is None else checked(TIME, time)
        iterations = None if iterations is None else checked(ITERATIONS, iterations)
        self._view = _read_view(view)
        self._action = self._view._ruleset.notation.action
        codes = _candidates(self._view, among)
        position = self._view._position
        # The view is part of the seed, or a seeded bot would make the same dice serve every move.
        seed = read_seed(None) if bot._seed is None else derive_seed(bot._seed, position.digest)
        strategy, network = bot._fitted_to(self._view._ruleset)
        self._decided: int | None = None
        if len(codes) == 1:
            self._decided = codes[0]
        elif strategy.style != "search":
            with _explaining_no_sample():
                self._decided = pick_without_search(strategy, position, codes, network, seed)
        if self._decided is None or explain:
            self._parallel_search = ParallelSearch(
                strategy,
                position,
                codes,
                network=network,
                seed=seed,
                threads=bot._threads,
                time=time,
                iterations=iterations,
            )

    def answer(self) -> Action:
        if self._decided is not None:
            return self._action(self._decided)
        return self._action(self._search().candidates[0].code)

    def stop(self) -> None:
        if self._decided is None:
            self._parallel_search.stop()

    def _search(self) -> SearchResult:
        with _explaining_no_sample():
            return self._parallel_search.run()

    def analysis(self) -> Analysis:
        found = self._search()
        ranked = sorted(found.candidates, key=lambda each: each.code != self._decided)
        tried = next(each for each in ranked if each.visits)
        seat = self._view._viewer
        # In a game for points each seat has its own belief, and these may add up to over 1.
        whole = max(tried.visits, sum(tried.totals))
        return Analysis(
            best=self._action(ranked[0].code),
            actions=tuple(
                ActionValue(
                    self._action(each.code),
                    each.visits,
                    each.totals[seat] / each.visits if each.visits else None,
                )
                for each in ranked
            ),
            win_chances={
                name: total / whole
                for name, total in zip(self._view.seats, tried.totals, strict=True)
            },
            iterations=found.iterations,
            steps=found.steps,
            seconds=found.seconds,
        )


@contextlib.contextmanager
def _explaining_no_sample() -> Iterator[None]:
    try:
        yield
    except NoSampleError:
        raise FormatError(NO_SAMPLE) from None


def _read_view(view: object) -> View:
    if isinstance(view, View):
        return view
    if isinstance(view, Game):
        raise UsageError("a bot may not see the whole game; give it game.view(game.to_move)")
    if isinstance(view, dict | str | bytes):
        return View.from_json(view)
    raise UsageError(f"a bot needs a View or its JSON, not {quoted(view)}")


def _candidates(view: View, among: _Among) -> list[int]:
    codes = view._legal_codes()
    if not codes:
        why = "the game is over" if view.over else f"{view.to_move} is to move"
        raise UsageError(f"{view.seat or 'a spectator'} has nothing to choose: {why}")
    if among is None:
        return codes
    if isinstance(among, str | Action) or not isinstance(among, Iterable):
        raise UsageError(f"among must be a list of actions, not {quoted(among)}")
    wanted = {
        _legal_code(view, codes, entry, f"among[{index}]") for index, entry in enumerate(among)
    }
    if not wanted:
        raise UsageError("among is empty; give at least one legal action, or None for all")
    return sorted(wanted)


def _legal_code(view: View, codes: list[int], entry: Action | str, key: str) -> int:
    try:
        action = view._ruleset.notation.read(entry)
    except NotationError as error:
        raise NotationError(f"{key}: {error}") from None
    if action._code not in codes:
        reason = view._ruleset.explain_refusal(view._position, action)
        because = f": {reason}" if reason else ""
        legal = ", ".join(map(str, view.legal_actions()))
        raise IllegalActionError(
            f"{key} is '{action}', which is not legal{because}; legal actions: {legal}"
        )
    return action._code
