"""The clock of a turn."""

import contextlib
import time
from collections.abc import Iterator

from trove_ai._model.game import View


class TurnClock:
    """Adds up the bots' thinking in one turn of the game, since a person waits for all of them."""

    def __init__(self) -> None:
        self._turn: int | None = None
        self._spent = 0.0

    @contextlib.contextmanager
    def running(self, view: View) -> Iterator[float]:
        """Time a decision, and give the seconds that its turn had taken before it."""
        if view._position.turn != self._turn:
            self._turn, self._spent = view._position.turn, 0.0
        started = time.perf_counter()
        try:
            yield self._spent
        finally:
            self._spent += time.perf_counter() - started
