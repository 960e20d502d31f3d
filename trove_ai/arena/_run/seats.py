"""A player in one seat of one game, in this process or in another."""

import contextlib
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol

from trove_ai._io.wording import quoted
from trove_ai._model.action import Action, Step
from trove_ai._model.game import Game, View
from trove_ai._players.bot import Bot
from trove_ai._players.outside.calls import build_player, with_accepted
from trove_ai._players.outside.failure import PlayerError
from trove_ai._players.outside.host import HostedProgram
from trove_ai._players.outside.namespace import Namespace
from trove_ai._players.outside.program import Program
from trove_ai._players.outside.specs import ProgramSpec, PythonSpec, parse_outside
from trove_ai._workers.batch import after_each_run
from trove_ai.arena._run.conditions import Limits
from trove_ai.arena._run.entrants import Entrant
from trove_ai.arena._run.idle_programs import IDLE
from trove_ai.errors import UsageError

#: The modules of each ``py:`` bot that plays in this process.
_namespaces: dict[Entrant, Namespace] = {}
after_each_run(_namespaces.clear)


@dataclass(frozen=True, slots=True)
class Venue:
    """How a run's bots are housed on this machine."""

    limits: Limits
    directory: Path
    in_process: bool
    #: Tells this run's deals from those of another on the same worker.
    run: int

    def isolates(self, entrant: Entrant) -> bool:
        """Whether the bot plays in processes of its own."""
        if entrant.built_in or callable(entrant.factory):
            return False
        return not (self.in_process and isinstance(parse_outside(entrant.spec), PythonSpec))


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
        self, game: Game, seat: str, seed: int, entrant: Entrant, venue: Venue, deal: int
    ) -> None:
        self._game, self._seat, self._limits = game, seat, venue.limits
        self._budget = entrant.budget
        self._news = _News(game, seat)
        self._key = (entrant, venue)
        self._deals = 1 << deal
        if (idle := IDLE.take(self._key, deal)) is not None:
            # It may have quit after its last game, which is no fault in this one.
            with contextlib.suppress(PlayerError):
                self._program, met = idle
                self._program.start(game.view(seat), seed)
                self._deals |= met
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
            IDLE.keep(self._key, self._program, self._deals)
        else:
            self._program.close()

    def _steps(self) -> list[Step]:
        return self._news.take() if self._program.observes else []


def take_seat(game: Game, seat: str, seed: int, entrant: Entrant, venue: Venue, deal: int) -> Seat:
    if venue.isolates(entrant):
        return FarSeat(game, seat, seed, entrant, venue, deal)
    if callable(entrant.factory):
        player = build_player(entrant.factory, seed)
    elif isinstance(outside := parse_outside(entrant.spec), PythonSpec):
        if entrant not in _namespaces:
            _namespaces[entrant] = outside.new_namespace(venue.directory)
        with contextlib.chdir(venue.directory):
            player = build_player(outside.load(_namespaces[entrant]), seed)
    else:
        player = Bot(entrant.spec, seed=seed, threads=entrant.threads, weights=entrant.weights)
    return NearSeat(game, seat, player, entrant.budget)


def try_parameters(entrants: Iterable[Entrant], venue: Venue) -> None:
    """Refuse a parameter that a ``py:`` bot does not take, before any game is played."""
    tried = set()
    for entrant in entrants:
        spec = None if entrant.factory else parse_outside(entrant.spec)
        if not (isinstance(spec, PythonSpec) and spec.parameters):
            continue
        # The bots of a sweep mostly differ in values alone, and one process answers for them all.
        shape = (spec.module, spec.attribute, *((key, type(each)) for key, each in spec.parameters))
        if shape in tried:
            continue
        tried.add(shape)
        try:
            if venue.isolates(entrant):
                program = _launch(entrant, venue)
                # Any other failure is a forfeit, which its games will show.
                with contextlib.closing(program), contextlib.suppress(PlayerError):
                    program._greet()
            else:
                with contextlib.chdir(venue.directory):
                    spec.load(spec.new_namespace(venue.directory))
        except UsageError as error:
            raise UsageError(f"bot {quoted(entrant.name)}: {error}") from None


def _launch(entrant: Entrant, venue: Venue) -> Program:
    folder, limits = str(venue.directory), venue.limits
    source = entrant.factory or parse_outside(entrant.spec)
    if isinstance(source, ProgramSpec):
        return Program(source.command, directory=folder, start_timeout=limits.start_timeout)
    assert isinstance(source, PythonSpec | bytes)
    return HostedProgram(source, directory=folder, start_timeout=limits.start_timeout)
