"""A player in one seat of one game, in this process or in another."""

import contextlib
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any, Protocol

from trove_ai._outside.calls import build_player, with_accepted
from trove_ai._outside.failure import PlayerError
from trove_ai._outside.host import HostedProgram
from trove_ai._outside.program import Program
from trove_ai._outside.specs import ProgramSpec, PythonSpec, parse_outside
from trove_ai._wording import quoted
from trove_ai.action import Action, Step
from trove_ai.arena._conditions import Limits
from trove_ai.arena._entrants import Entrant
from trove_ai.arena._jobs.batch import after_each_run
from trove_ai.bot import Bot
from trove_ai.errors import UsageError
from trove_ai.game import Game
from trove_ai.view import View

_IDLE_SECONDS = 30


class Seat(Protocol):
    def choose(self, view: View) -> Action | str: ...

    def leave(self, result: dict[str, Any]) -> None: ...


class _News:
    """The steps that a seat has not been told yet."""

    def __init__(self, game: Game, seat: str) -> None:
        self._game, self._seat, self._told = game, seat, 0

    def take(self) -> list[Step]:
        steps = self._game.history(self._seat, self._told)
        self._told += len(steps)
        return steps


class NearSeat:
    """A player that is trusted: it is called directly, and its exceptions end the run."""

    def __init__(self, game: Game, seat: str, player: Any, budget: dict[str, Any]) -> None:
        self._choose: Callable[..., Action | str] = with_accepted(player.choose, **budget)
        self._observe = getattr(player, "observe", None)
        self._news = _News(game, seat)

    def choose(self, view: View) -> Action | str:
        self._tell()
        return self._choose(view)

    def leave(self, result: dict[str, Any]) -> None:
        self._tell()

    def _tell(self) -> None:
        if self._observe is not None:
            for step in self._news.take():
                self._observe(step)


class FarSeat:
    """A player in a process of its own. Whatever it does wrong is a `PlayerError`."""

    def __init__(
        self, game: Game, seat: str, seed: int, entrant: Entrant, limits: Limits, directory: str
    ) -> None:
        self._game, self._seat, self._limits = game, seat, limits
        self._budget = entrant.budget
        self._news = _News(game, seat)
        self._key = (entrant, limits, directory)
        if (used := _IDLE.take(self._key)) is not None:
            # It may have quit after its last game, which is no fault in this one.
            with contextlib.suppress(PlayerError):
                used.start(game.view(seat), seed)
                self._program = used
                return
        try:
            self._program = _launch(*self._key)
            self._program.start(game.view(seat), seed)
        except UsageError as error:
            raise UsageError(f"bot {quoted(entrant.name)}: {error}") from None

    def choose(self, view: View) -> Action:
        return self._program.choose(view, self._steps(), self._budget, self._limits.move_timeout)

    def leave(self, result: dict[str, Any]) -> None:
        if self._program.running:
            # The game is decided, so a fault now costs only the process.
            with contextlib.suppress(PlayerError):
                view = self._game.view(self._seat)
                self._program.end(view, self._steps(), result, self._limits.move_timeout)
        if self._program.running and not self._limits.restart:
            _IDLE.keep(self._key, self._program)
        else:
            self._program.close()

    def _steps(self) -> list[Step]:
        return self._news.take() if self._program.observes else []


def take_seat(
    game: Game,
    seat: str,
    seed: int,
    entrant: Entrant,
    limits: Limits,
    directory: str,
    *,
    in_process: bool,
) -> Seat:
    outside = parse_outside(entrant.spec)
    if callable(entrant.factory):
        player = build_player(entrant.factory, seed)
    elif entrant.built_in:
        player = Bot(entrant.spec, seed=seed, threads=entrant.threads, weights=entrant.weights)
    elif in_process and isinstance(outside, PythonSpec):
        with contextlib.chdir(directory):
            player = build_player(outside.load(), seed)
    else:
        return FarSeat(game, seat, seed, entrant, limits, directory)
    return NearSeat(game, seat, player, entrant.budget)


def _launch(entrant: Entrant, limits: Limits, directory: str) -> Program:
    # On another machine the folder may not exist. The worker's own then stands in for it.
    folder = directory if Path(directory).is_dir() else None
    source = entrant.factory or parse_outside(entrant.spec)
    if isinstance(source, ProgramSpec):
        return Program(source.command, directory=folder, start_timeout=limits.start_timeout)
    assert isinstance(source, PythonSpec | bytes)
    return HostedProgram(source, directory=folder, start_timeout=limits.start_timeout)


class _IdlePrograms:
    """Programs between games, since starting one can take longer than a game."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._fresh: dict[Any, list[Program]] = {}
        self._stale: dict[Any, list[Program]] = {}
        self._sweeping = False

    def take(self, key: Any) -> Program | None:
        with self._lock:
            programs = self._fresh.get(key) or self._stale.get(key)
            return programs.pop() if programs else None

    def keep(self, key: Any, program: Program) -> None:
        with self._lock:
            self._fresh.setdefault(key, []).append(program)
            if not self._sweeping:
                self._sweep_later()

    def close(self) -> None:
        self._age()
        self._age()

    def _age(self) -> None:
        with self._lock:
            old, self._stale, self._fresh = self._stale, self._fresh, {}
        for programs in old.values():
            for program in programs:
                program.close()

    def _sweep_later(self) -> None:
        # A cluster's worker outlives a run that was killed, and is never told to clean up.
        self._sweeping = True
        timer = threading.Timer(_IDLE_SECONDS, self._sweep)
        timer.daemon = True
        timer.start()

    def _sweep(self) -> None:
        self._age()
        with self._lock:
            self._sweeping = False
            if self._stale or self._fresh:
                self._sweep_later()


_IDLE = _IdlePrograms()
after_each_run(_IDLE.close)
