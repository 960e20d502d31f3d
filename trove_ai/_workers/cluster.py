"""Workers on a Dask cluster.

Each batch is pinned to one worker whose version has been checked. Left to itself, Dask would
hand work to any worker, and give up on a task once a few workers had died under it.

A worker that is paused or silent may yet wake, so it keeps its batches. Others get copies, and
the first answer counts.
"""

import contextlib
import logging
import queue
import re
import time
import warnings
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from typing import Any, NamedTuple

from trove_ai._io.extras import lacks_extra
from trove_ai._io.wording import quoted
from trove_ai._workers.batch import clean_up, library_version, run_batch
from trove_ai._workers.local import warn_if_crowded
from trove_ai.errors import ArenaError, ArenaWarning, UsageError

_ADDRESS = re.compile(r"((tcp|tls)://)?([\w.-]+|\[[\w:.%]+\]):(?P<port>\d{1,5})", re.ASCII)
_CONNECT_SECONDS = 10
_ANSWER_SECONDS = 5
_ROLL_CALL_SECONDS = 1.0
#: How long to wait for a usable worker when all that have come were refused.
PATIENCE_SECONDS = 10.0
#: How long a worker may go without a heartbeat. Dask itself waits five minutes, or for ever.
SILENCE_SECONDS = 5.0


class _Batch(NamedTuple):
    request: bytes
    #: By the worker that holds each copy.
    futures: dict[str, Any]


class ClusterPool:
    batch_seconds = 1.0

    def __init__(self, address: str, timed_threads: int) -> None:
        self._address = address
        self._timed_threads = timed_threads
        self._exits = contextlib.ExitStack()
        self._client = self._exits.enter_context(_connected(address))
        #: For each accepted worker, how many more batches it can take.
        self._room: Counter[str] = Counter()
        #: The accepted workers that are neither paused nor silent.
        self._awake: set[str] = set()
        self._silent: set[str] = set()
        self._refused: dict[str, str] = {}
        self._machines: dict[str, tuple[str, int, int]] = {}
        self._running: dict[int, _Batch] = {}
        self._arrivals: queue.SimpleQueue[tuple[int, str]] = queue.SimpleQueue()
        self._next_roll_call = 0.0
        self._last_usable = time.monotonic()
        self._said_waiting = False

    def has_room(self) -> bool:
        return any(self._room[worker] for worker in self._awake)

    def submit(self, ticket: int, request: bytes) -> None:
        worker = max(self._awake, key=self._room.__getitem__)
        self._room[worker] -= 1
        with self._while_connected():
            future = self._client.submit(
                _by_value(), request, library_version(), workers=[worker], pure=False
            )
        self._running.setdefault(ticket, _Batch(request, {})).futures[worker] = future
        future.add_done_callback(lambda _: self._arrivals.put((ticket, worker)))

    def collect(self, timeout: float) -> tuple[int, bytes | None] | None:
        if time.monotonic() >= self._next_roll_call:
            had_room = self.has_room()
            self._roll_call()
            self._next_roll_call = time.monotonic() + _ROLL_CALL_SECONDS
            self._copy_stranded()
            if self.has_room() and not had_room:
                return None
        try:
            ticket, worker = self._arrivals.get(timeout=timeout)
        except queue.Empty:
            return None
        arrival = self._receive(ticket, worker)
        self._copy_stranded()
        return arrival

    def close(self, *, finished: bool) -> None:
        with self._exits, contextlib.suppress(ArenaError), self._while_connected():
            if hearing := [worker for worker in self._room if worker not in self._silent]:
                self._ask(clean_up, hearing)

    def _receive(self, ticket: int, worker: str) -> tuple[int, bytes | None] | None:
        batch = self._running.get(ticket)
        if batch is None or worker not in batch.futures:
            return None
        with self._while_connected():
            answer = self._fetch(self._take_back(batch, worker))
            if answer is None and batch.futures:
                return None
            for other in list(batch.futures):
                self._take_back(batch, other).cancel()
        del self._running[ticket]
        return ticket, answer

    def _take_back(self, batch: _Batch, worker: str) -> Any:
        if worker in self._room:
            self._room[worker] += 1
        return batch.futures.pop(worker)

    def _copy_stranded(self) -> None:
        """Give others the batches that only paused or silent workers hold."""
        if len(self._awake) < len(self._room):
            for ticket, batch in self._running.items():
                if self._awake.isdisjoint(batch.futures) and self.has_room():
                    self.submit(ticket, batch.request)

    @contextlib.contextmanager
    def _while_connected(self) -> Iterator[None]:
        lost = ArenaError(f"lost the Dask scheduler at {self._address}")
        if self._client.status != "running":
            raise lost
        try:
            yield
        except Exception as error:
            if isinstance(error, OSError | CancelledError) or self._client.status != "running":
                raise lost from None
            raise

    def _fetch(self, future: Any) -> bytes | None:
        from distributed import KilledWorker

        if future.status not in ("finished", "error"):
            future.cancel()
            return None
        try:
            # A worker can die between finishing and handing over, and Dask then waits for ever.
            answer: bytes = future.result(timeout=_CONNECT_SECONDS)
        except (KilledWorker, CancelledError, OSError):
            future.cancel()
            return None
        return answer

    def _roll_call(self) -> None:
        with self._while_connected():
            present = self._client.run_on_scheduler(_register())
            # Dask spaces the heartbeats out as a cluster grows, by a second for 200 workers.
            limit = SILENCE_SECONDS + len(present) / 50
            self._silent = {each for each, (_, _, silence) in present.items() if silence > limit}
            awake = {each for each, (_, running, _) in present.items() if running} - self._silent
            new = [each for each in awake if each not in self._room and each not in self._refused]
            papers = self._ask(_papers(), new) if new else {}
        for worker in (self._room.keys() | self._refused.keys()) - present.keys():
            self._dismiss(worker)
        for worker, (version, machine, cores) in papers.items():
            self._admit(worker, version, machine, cores, present[worker][0])
        self._awake = awake & self._room.keys()
        self._check_attendance()

    def _ask(self, function: Callable[[], Any], workers: list[str]) -> dict[str, Any]:
        """The answers of the workers that give one. A frozen worker must not freeze the run."""
        try:
            return dict(
                self._client.run(
                    function, workers=workers, on_error="ignore", callback_timeout=_ANSWER_SECONDS
                )
            )
        except TimeoutError:
            answers = (self._ask(function, [each]) for each in workers if len(workers) > 1)
            return {worker: each for answer in answers for worker, each in answer.items()}

    def _admit(self, worker: str, version: str, machine: str, cores: int, threads: int) -> None:
        if version != library_version():
            self._refused[worker] = (
                f"the worker at {worker} has {quoted(version)} of trove-ai, "
                f"and this run has {library_version()!r}"
            )
            warnings.warn(f"{self._refused[worker]}; it gets no games", ArenaWarning, stacklevel=2)
            return
        # A second batch waits for each thread, so that none idles for a round trip.
        self._room[worker] = 2 * threads
        self._machines[worker] = (machine, cores, threads)
        beside = sum(count for name, _, count in self._machines.values() if name == machine)
        warn_if_crowded(machine, beside, self._timed_threads, cores)

    def _dismiss(self, worker: str) -> None:
        for table in (self._room, self._refused, self._machines):
            table.pop(worker, None)
        for ticket, batch in self._running.items():
            if worker in batch.futures:
                self._arrivals.put((ticket, worker))

    def _check_attendance(self) -> None:
        if self._room:
            self._last_usable = time.monotonic()
        elif self._refused and time.monotonic() - self._last_usable > PATIENCE_SECONDS:
            raise ArenaError(f"every worker was refused: {next(iter(self._refused.values()))}")
        if not self._awake and not self._said_waiting:
            why = "; those that it has are paused or silent" if self._room else ""
            warnings.warn(
                f"waiting for a worker to join {self._address}{why}", ArenaWarning, stacklevel=2
            )
        self._said_waiting = not self._awake


@contextlib.contextmanager
def _connected(address: str) -> Iterator[Any]:
    try:
        import distributed
    except ImportError:
        raise UsageError(lacks_extra("a scheduler", "dask")) from None
    if not (found := _ADDRESS.fullmatch(address)) or int(found["port"]) > 65535:
        raise UsageError(f"a scheduler's address is like tcp://HOST:8786, not {quoted(address)}")
    dask: Any = distributed
    if address.startswith("tls") and not dask.Security().tls_ca_file:
        raise UsageError("a tls:// scheduler needs certificates in Dask's own configuration")
    # Dask logs a traceback for each failure that we go on to report in one line.
    logger = logging.getLogger("distributed.client")
    with contextlib.ExitStack() as stack:
        stack.callback(logger.setLevel, logger.level)
        logger.setLevel(logging.CRITICAL)
        try:
            client = dask.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
        except OSError as error:
            raise ArenaError(
                f"cannot reach a Dask scheduler at {quoted(address)}: {error}"
            ) from None
        try:
            yield client
        finally:
            with contextlib.suppress(OSError):
                client.close(timeout=_CONNECT_SECONDS)


# Nested functions are pickled whole, so these need no copy of this library on the scheduler,
# and work on a worker that has another or none.


def _register() -> Callable[[Any], dict[str, tuple[int, bool, float]]]:
    def register(dask_scheduler: Any) -> dict[str, tuple[int, bool, float]]:
        """Each worker's threads, whether it takes work, and the seconds since its heartbeat."""
        from distributed.metrics import time

        return {
            address: (each.nthreads, each.status.name == "running", time() - each.last_seen)
            for address, each in dask_scheduler.workers.items()
        }

    return register


def _papers() -> Callable[[], tuple[str, str, int]]:
    def papers() -> tuple[str, str, int]:
        import importlib
        import socket

        from dask.system import CPU_COUNT

        try:
            version = str(importlib.import_module("trove_ai").__version__)
        except Exception:
            version = "no working copy"
        return version, socket.gethostname(), CPU_COUNT

    return papers


def _by_value() -> Callable[[bytes, str], bytes]:
    module, name = run_batch.__module__, run_batch.__name__

    def trove_batch(request: bytes, version: str) -> bytes:
        import importlib

        if importlib.import_module("trove_ai").__version__ != version:
            # Another worker has taken the address of the one that was checked.
            raise ConnectionRefusedError
        answer: bytes = getattr(importlib.import_module(module), name)(request)
        return answer

    return trove_batch
