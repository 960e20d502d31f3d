"""Feeds a pool with batches, and gives a dead worker's jobs to another."""

import contextlib
import itertools
import pickle
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextvars import ContextVar
from typing import Any, TypeVar

from trove_ai._io.processes import usable_cores
from trove_ai._io.settings import checked
from trove_ai._workers.batch import Answer, Pool, clean_up, pickle_code
from trove_ai._workers.cluster import ClusterPool
from trove_ai._workers.local import LocalPool
from trove_ai.errors import ArenaError, UsageError
from trove_bots.spec import Setting

Job = TypeVar("Job")
Result = TypeVar("Result")

_WORKERS = Setting("workers", True, 0, 1024)
_MAX_BATCH = 1000
_MAX_DEATHS = 4
_HEARTBEAT_SECONDS = 0.25

_first_result: ContextVar[Callable[[], None] | None] = ContextVar("first_result", default=None)


@contextlib.contextmanager
def before_first_result(call: Callable[[], None]) -> Iterator[None]:
    """Within this, `run_jobs` makes the *call* once it has a result, and before it yields that."""
    token = _first_result.set(call)
    try:
        yield
    finally:
        _first_result.reset(token)


def run_jobs(
    function: Callable[[Job], Result],
    jobs: Iterable[Job],
    *,
    workers: int | None = None,
    scheduler: str | None = None,
    threads: int = 1,
    timed: bool = False,
) -> Generator[list[tuple[Job, Result]], None, None]:
    """Yield lists of finished jobs with their results, in any order, and [] while waiting.

    *jobs* is read lazily, so it may be endless. Closing the generator ends the workers.

    Args:
        function: Pickled once, with whatever the jobs share. A job may run more than once.
        workers: Local processes. None fills the cores, and 0 runs the jobs in this process.
        scheduler: The address of a Dask scheduler, in place of local processes.
        threads: How many cores one job uses.
        timed: Whether results depend on the clock, so that crowded cores deserve a warning.
    """
    check_workers(workers, scheduler)
    call, jobs = _first_result.get(), iter(jobs)
    first = list(itertools.islice(jobs, 1))
    if not first:
        return
    jobs, timed_threads = itertools.chain(first, jobs), threads if timed else 0
    with contextlib.ExitStack() as stack:
        if workers == 0:
            stack.callback(clean_up)
            batches = ([(job, function(job))] for job in jobs)
        else:
            pool: Pool = (
                LocalPool(workers or max(1, usable_cores() // threads), timed_threads)
                if scheduler is None
                else ClusterPool(scheduler, timed_threads)
            )
            stack.push(lambda failure, *_: pool.close(finished=failure is None))
            batches = _feed(pool, pickle_code(function), jobs)
        for batch in batches:
            if batch and call:
                call()
                call = None
            yield batch


def check_workers(workers: Any, scheduler: str | None) -> None:
    if workers is not None:
        if scheduler is not None:
            raise UsageError("give workers or a scheduler, not both: a cluster has its own workers")
        checked(_WORKERS, workers)


def _feed(
    pool: Pool, function: bytes, jobs: Iterable[Any]
) -> Generator[list[tuple[Any, Any]], None, None]:
    # A job travels with the number of workers that have died under it.
    fresh = ((job, 0) for job in jobs)
    returned: deque[tuple[Any, int]] = deque()
    running: dict[int, list[tuple[Any, int]]] = {}
    tickets = itertools.count()
    size = 1
    # The first answer is far off, so the caller gets a turn at once, while the workers start.
    patience = 0.0
    while True:
        # The end must be seen without room too, since the last worker may have paused.
        if not running and not returned:
            returned.extend(itertools.islice(fresh, 1))
            if not returned:
                return
        while pool.has_room():
            batch = [returned.popleft() for _ in range(min(size, len(returned)))]
            batch += itertools.islice(fresh, size - len(batch))
            if not batch:
                break
            ticket = next(tickets)
            running[ticket] = batch
            request = (function, [job for job, _ in batch], 2 * pool.batch_seconds)
            pool.submit(ticket, pickle.dumps(request))
        arrival, patience = pool.collect(patience), _HEARTBEAT_SECONDS
        if arrival is None:
            yield []
            continue
        batch = running.pop(arrival[0])
        if arrival[1] is None:
            returned.extend(_after_a_death(batch))
            size = 1
            continue
        answer: Answer = pickle.loads(arrival[1])
        yield [(job, result) for (job, _), result in zip(batch, answer.results, strict=False)]
        if answer.error is not None:
            raise answer.error
        returned.extend(batch[len(answer.results) :])
        fitting = int(len(answer.results) * pool.batch_seconds / max(answer.seconds, 1e-6))
        size = max(1, min(fitting, 2 * size, _MAX_BATCH))


def _after_a_death(batch: list[tuple[Any, int]]) -> list[tuple[Any, int]]:
    for job, deaths in batch:
        if deaths + 1 >= _MAX_DEATHS:
            raise ArenaError(f"{_MAX_DEATHS} workers in a row died while running {job}")
    return [(job, deaths + 1) for job, deaths in batch]
