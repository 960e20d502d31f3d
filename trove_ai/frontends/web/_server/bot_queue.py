"""Shares the search places among the tables' bots."""

import asyncio
from collections.abc import Callable, Coroutine
from dataclasses import dataclass, field
from typing import Any

_Search = Callable[[], Coroutine[Any, Any, None]]


@dataclass(eq=False, slots=True)
class _Job:
    search: _Search
    for_people: bool
    task: asyncio.Task[None] | None = None
    finished: asyncio.Event = field(default_factory=asyncio.Event)

    def start(self) -> None:
        if self.task is None:
            self.task = asyncio.create_task(self.search())
            self.task.add_done_callback(self._ended)

    def stop(self) -> None:
        if self.task and self.task.cancel():
            self.task = None

    def _ended(self, task: asyncio.Task[None]) -> None:
        if task is self.task:
            self.finished.set()


class BotQueue:
    """Tables with people go first, and within each kind the one that has waited longest."""

    def __init__(self, places: int) -> None:
        self._places = places
        self._jobs: list[_Job] = []

    async def run(self, search: _Search, *, for_people: bool) -> None:
        """Await *search* in its turn. If people need its place, it starts again later."""
        job = _Job(search, for_people)
        self._jobs.append(job)
        try:
            self._share_places()
            await job.finished.wait()
            if job.task:
                job.task.result()
        finally:
            job.stop()
            self._jobs.remove(job)
            self._share_places()

    def _share_places(self) -> None:
        self._jobs.sort(key=lambda job: not job.for_people)
        for job in self._jobs[self._places :]:
            job.stop()
        for job in self._jobs[: self._places]:
            job.start()
