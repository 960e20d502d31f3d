"""Workers on a Dask cluster.

Each batch is pinned to one worker whose version has been checked. Left to itself, Dask would
hand work to any worker, and give up on a task once a few workers had died under it.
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
from typing import Any

from trove_ai._extras import lacks_extra
from trove_ai._wording import quoted
from trove_ai.arena._errors import ArenaError, ArenaWarning
from trove_ai.arena._jobs.batch import clean_up, library_version, run_batch
from trove_ai.arena._jobs.local import warn_if_crowded
from trove_ai.errors import UsageError

_ADDRESS = re.compile(r"((tcp|tls)://)?([\w.-]+|\[[\w:.%]+\]):(?P<port>\d{1,5})", re.ASCII)
_CONNECT_SECONDS = 10
_ANSWER_SECONDS = 5
_ROLL_CALL_SECONDS = 1.0
#: How long to wait for a usable worker when all that have come were refused.
PATIENCE_SECONDS = 10.0


class ClusterPool:
    batch_seconds = 1.0

    def __init__(self, address: str, timed_threads: int) -> None:
        self._address = address
        self._timed_threads = timed_threads
        self._exits = contextlib.ExitStack()
        self._client = self._exits.enter_context(_connected(address))
        #: For each accepted worker, how many more batches it can take.
        self._room: Counter[str] = Counter()
        self._refused: dict[str, str] = {}
        self._machines: dict[str, tuple[str, int, int]] = {}
        self._running: dict[int, tuple[str, Any]] = {}
        self._arrivals: queue.SimpleQueue[int] = queue.SimpleQueue()
        self._next_roll_call = 0.0
        self._last_usable = time.monotonic()
        self._said_waiting = False

    def has_room(self) -> bool:
        return any(self._room.values())

    def submit(self, ticket: int, request: bytes) -> None:
        ((worker, _),) = self._room.most_common(1)
        self._room[worker] -= 1
        with self._while_connected():
            future = self._client.submit(
                _by_value(), request, library_version(), workers=[worker], pure=False
            )
        self._running[ticket] = (worker, future)
        future.add_done_callback(lambda _: self._arrivals.put(ticket))

    def collect(self, timeout: float) -> tuple[int, bytes | None] | None:
        if time.monotonic() >= self._next_roll_call:
            had_room = self.has_room()
            self._roll_call()
            self._next_roll_call = time.monotonic() + _ROLL_CALL_SECONDS
            if self.has_room() and not had_room:
                return None
        try:
            ticket = self._arrivals.get(timeout=timeout)
        except queue.Empty:
            return None
        if ticket not in self._running:
            return None
        worker, future = self._running.pop(ticket)
        if worker in self._room:
            self._room[worker] += 1
        with self._while_connected():
            return ticket, self._fetch(future)

    def close(self, *, finished: bool) -> None:
        with self._exits, contextlib.suppress(ArenaError), self._while_connected():
            if self._room:
                self._ask(clean_up, list(self._room))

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
            present: dict[str, int] = self._client.nthreads()
            new = [each for each in present if each not in self._room and each not in self._refused]
            papers = self._ask(_papers(), new) if new else {}
        for worker in (self._room.keys() | self._refused.keys()) - present.keys():
            self._dismiss(worker)
        for worker, (version, machine, cores) in papers.items():
            self._admit(worker, version, machine, cores, present[worker])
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
        for ticket, (holder, _) in self._running.items():
            if holder == worker:
                self._arrivals.put(ticket)

    def _check_attendance(self) -> None:
        if self._room:
            self._last_usable, self._said_waiting = time.monotonic(), False
        elif self._refused and time.monotonic() - self._last_usable > PATIENCE_SECONDS:
            raise ArenaError(f"every worker was refused: {next(iter(self._refused.values()))}")
        elif not self._said_waiting:
            self._said_waiting = True
            warnings.warn(
                f"waiting for a worker to join {self._address}", ArenaWarning, stacklevel=2
            )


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


# Nested functions are pickled whole, so these two need no copy of this library on the scheduler,
# and work on a worker that has another or none.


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
