"""Holds searches to the server's limits."""

import asyncio
import contextlib
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypedDict, TypeVar

from trove_ai import Bot, UsageError
from trove_ai.frontends.web._server.limits import Limits
from trove_ai.frontends.web._server.refusals import RefusedError

_Found = TypeVar("_Found")
#: The settings of a spec that have a limit.
_COSTLY = ("time", "turn_time", "iterations", "nodes", "samples")


class Budget(TypedDict, total=False):
    time: float
    iterations: int


class Costs:
    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self._searching = 0
        self._threads = ThreadPoolExecutor(limits.searches)

    def budget(self, bot: Bot, time: float | None = None, iterations: int | None = None) -> Budget:
        """The keywords that keep a search by *bot* within the limits, or else a UsageError."""
        settings = _settings(bot)
        asked = {"time": time, "iterations": iterations, "threads": bot.threads}
        for name, value in (*settings.items(), *asked.items()):
            self._check(name, value)
        if time is None and iterations is None and settings.get("turn_time") is None:
            time, iterations = settings.get("time"), settings.get("iterations")
        if time is None and iterations is None:
            # Every bot's default is a few thousand iterations at most, or its turn's time.
            return {}
        return {
            "time": self.limits.time if time is None else time,
            "iterations": self.limits.iterations if iterations is None else iterations,
        }

    def check_options(self, options: Mapping[str, Any]) -> None:
        """Refuse valid *options* that would let a game, and so each iteration, run too long."""
        self._check("round_limit", options.get("round_limit"))

    @contextlib.contextmanager
    def slot(self) -> Iterator[None]:
        """Room for one requested search. Nothing waits for it."""
        if self._searching >= self.limits.searches:
            raise RefusedError(
                429,
                f"the limit on searches at once is {self.limits.searches}; try again in a moment",
                {"Retry-After": "1"},
            )
        self._searching += 1
        try:
            yield
        finally:
            self._searching -= 1

    async def search(self, run: Callable[[], _Found]) -> _Found:
        """Call *run* within a `slot`, and not on the few threads that all other requests share."""
        return await asyncio.wrap_future(self._threads.submit(run))

    def _check(self, name: str, value: float | None) -> None:
        most = getattr(self.limits, name.removeprefix("turn_"), None)
        if most is not None and value is not None and value > most:
            raise UsageError(f"{name} may be at most {most:,} on this server, not {value:,}")


def _settings(bot: Bot) -> dict[str, Any]:
    # Only those that the spec gives: a default is not the caller's fault.
    return {key: getattr(bot._strategy, key) for key in _COSTLY if key in bot.spec.lower()}
