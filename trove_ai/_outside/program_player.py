"""A ``cmd:`` program as an ordinary player, for use outside the arena."""

from collections.abc import Callable
from typing import Any

from trove_ai._outside.calls import budget_of
from trove_ai._outside.program import MOVE_TIMEOUT, Program
from trove_ai.action import Action, Step
from trove_ai.errors import UsageError
from trove_ai.view import View


class ProgramPlayer:
    """A `Player` for one seat of one game. After a fault, the next move starts its program anew."""

    def __init__(self, launch: Callable[[], Program], seed: int) -> None:
        self._launch = launch
        self._program = launch()
        self._seed = seed
        self._place: tuple[Any, ...] | None = None
        self._steps: list[Step] = []

    def observe(self, step: Step) -> None:
        self._steps.append(step)

    def choose(
        self, view: View, *, time: float | None = None, iterations: int | None = None
    ) -> Action:
        if not view.legal_actions():
            raise UsageError(f"{view.seat or 'a spectator'} has nothing to choose")
        if not self._program.running:
            self._program, self._place = self._launch(), None
        place = (view.game, view.seats, view.seat)
        if place != self._place:
            self._program.start(view, self._seed)
            self._place = place
        steps, self._steps = self._steps, []
        budget = budget_of(time, iterations)
        return self._program.choose(view, steps, budget, MOVE_TIMEOUT + (time or 0))

    def close(self) -> None:
        self._program.close()
