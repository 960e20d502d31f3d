"""A game's review, worked out only as fast as it is read."""

import threading
import time
from collections.abc import Iterator
from typing import Any

from trove_ai import Game
from trove_ai._players.review import is_mistake, review
from trove_ai.frontends.web._server.limits import Limits
from trove_ai.frontends.web._server.responses import Review, Verdict

_ITERATIONS = 300
_SECONDS_PER_CALL = 0.4


class GrowingReview:
    """Of one *seat*'s choices, or with None of all."""

    def __init__(self, seat: str | None) -> None:
        self.seat = seat
        self._lock = threading.Lock()
        self._found: list[Verdict] = []
        self._rest: Iterator[Verdict] | None = None
        self._done = False

    def read(self, game: Game, start: int, limits: Limits) -> Review:
        """The verdicts from number *start* on, after a short search if there are none yet."""
        with self._lock:
            self._rest = self._rest or _verdicts(game, self.seat, limits)
            deadline = time.monotonic() + _SECONDS_PER_CALL
            wanted = start >= len(self._found)
            while wanted and not self._done:
                if verdict := next(self._rest, None):
                    self._found.append(verdict)
                self._done = verdict is None
                wanted = time.monotonic() < deadline
            return Review(verdicts=self._found[start:], done=self._done)


def _verdicts(game: Game, seat: str | None, limits: Limits) -> Iterator[Verdict]:
    iterations = min(_ITERATIONS, limits.iterations)
    for verdict in review(game, iterations=iterations, time=limits.time, seats=seat):
        found: dict[str, Any] = verdict.to_json() | {
            "played_label": verdict.view.describe(verdict.played).label,
            "best_label": verdict.view.describe(verdict.analysis.best).label,
            "value": verdict.analysis.actions[0].value or 0,
        }
        yield Verdict.model_validate({**found, **found["analysis"], "mistake": is_mistake(verdict)})
