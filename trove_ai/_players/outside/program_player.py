"""A ``cmd:`` program as an ordinary player, for use outside the arena."""

import contextlib
from collections.abc import Callable, Mapping
from typing import Any

from trove_ai._io.seeds import derive_seed
from trove_ai._model.action import Action, Step
from trove_ai._model.game import View
from trove_ai._players.outside.calls import budget_of
from trove_ai._players.outside.failure import PlayerError
from trove_ai._players.outside.program import MOVE_TIMEOUT, Program
from trove_ai.errors import UsageError

#: Shaped like a forfeit, so that a program needs no special case to read it.
_ABANDONED: dict[str, Any] = {"winners": [], "scores": None, "cause": "abandoned"}


class ProgramPlayer:
    """A `Player` for one seat of one game at a time.

    After a fault, the next move starts its program anew.
    """

    def __init__(self, launch: Callable[[], Program], seed: int) -> None:
        self._launch = launch
        self._program = launch()
        self._seed = seed
        self._place: tuple[Any, ...] | None = None
        self._has_ended_a_game = False
        self._steps: list[Step] = []

    def reseed(self, seed: int) -> None:
        """Set the seed that the program is sent when its next game starts."""
        self._seed = seed

    def observe(self, step: Step) -> None:
        self._steps.append(step)

    def choose(
        self, view: View, *, time: float | None = None, iterations: int | None = None
    ) -> Action:
        if not view.legal_actions():
            raise UsageError(f"{view.seat or 'a spectator'} has nothing to choose")
        self._join(view)
        steps, self._steps = self._steps, []
        budget = budget_of(time, iterations)
        return self._program.choose(view, steps, budget, MOVE_TIMEOUT + (time or 0))

    def end_game(self, view: View, result: Mapping[str, Any] | None) -> None:
        """Say that the game is over, or with None abandoned. The next `choose` starts another.

        A program that never had to move hears only of a finished game whose steps it was shown.
        """
        steps, self._steps = self._steps, []
        if self._program.running and (self._place or (result and steps)):
            with contextlib.suppress(PlayerError):  # the game is decided, so it costs nothing
                self._join(view)
                self._program.end(view, steps, result or _ABANDONED, MOVE_TIMEOUT)
                self._has_ended_a_game = True
        if self._place:
            self._place, self._seed = None, derive_seed("next game", self._seed)

    def close(self) -> None:
        self._program.close()

    def _join(self, view: View) -> None:
        """Have a running program that has been told of this game and seat."""
        place = (view.game, view.seats, view.seat)
        if not self._program.running:
            self._program, self._place, self._has_ended_a_game = self._launch(), None, False
        if place == self._place:
            return
        try:
            self._program.start(view, self._seed)
        except PlayerError:
            if not self._has_ended_a_game:
                raise
            self._join(view)  # a program may exit after its game, so a new one gets a try
        self._place = place
