"""Keeps a few programs between games, since starting one can take longer than a game."""

import threading
import time
from typing import Any, NamedTuple

from trove_ai._players.outside.program import Program
from trove_ai._workers.batch import after_each_run

#: For each worker. A program costs four open files, and whatever memory it holds.
MAX_IDLE = 16
_IDLE_SECONDS = 30


class _Idle(NamedTuple):
    key: Any
    program: Program
    #: A bit for each deal that it has met.
    deals: int
    since: float


class _IdlePrograms:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._idle: list[_Idle] = []
        self._sweeping = False

    def take(self, key: Any, deal: int) -> tuple[Program, int] | None:
        """A program that cannot remember the cards of *deal*, and the deals that it has met."""
        with self._lock:
            for index, each in reversed(list(enumerate(self._idle))):
                if not each.deals >> deal & 1 and each.key == key:
                    del self._idle[index]
                    return each.program, each.deals
        return None

    def keep(self, key: Any, program: Program, deals: int) -> None:
        with self._lock:
            self._idle.append(_Idle(key, program, deals, time.monotonic()))
            surplus, self._idle = self._idle[:-MAX_IDLE], self._idle[-MAX_IDLE:]
            if not self._sweeping:
                self._sweep_later()
        _close(surplus)

    def close(self) -> None:
        with self._lock:
            old, self._idle = self._idle, []
        _close(old)

    def _sweep_later(self) -> None:
        # A cluster's worker outlives a run that was killed, and is never told to clean up.
        self._sweeping = True
        timer = threading.Timer(_IDLE_SECONDS, self._sweep)
        timer.daemon = True
        timer.start()

    def _sweep(self) -> None:
        with self._lock:
            stale = sum(each.since < time.monotonic() - _IDLE_SECONDS for each in self._idle)
            old, self._idle = self._idle[:stale], self._idle[stale:]
            self._sweeping = False
            if self._idle:
                self._sweep_later()
        _close(old)


def _close(idle: list[_Idle]) -> None:
    # All are told before any is waited for, so that they end side by side.
    for each in idle:
        each.program.dismiss()
    for each in idle:
        each.program.close()


IDLE = _IdlePrograms()
after_each_run(IDLE.close)
