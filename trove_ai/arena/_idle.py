"""Keeps programs between games, since starting one can take longer than a game."""

import threading
from typing import Any

from trove_ai._outside.program import Program
from trove_ai.arena._jobs.batch import after_each_run

_IDLE_SECONDS = 30


class _IdlePrograms:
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


IDLE = _IdlePrograms()
after_each_run(IDLE.close)
