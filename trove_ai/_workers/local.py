"""Workers on this machine.

The pools of the standard library and of loky will not do: one death fails every worker's jobs,
workers outlive a parent that is killed, and they either run the user's script again or take
a ``random.py`` in the current folder for Python's own.
"""

import pickle
import queue
import threading
import warnings

from trove_ai._io.processes import Child, claim_standard_streams, python_command, usable_cores
from trove_ai._io.wording import counted
from trove_ai._workers.batch import clean_up, run_batch
from trove_ai.errors import ArenaWarning

_GRACE_SECONDS = 3


class LocalPool:
    """One thread for each worker process, which it starts when there is work for it."""

    batch_seconds = 0.1

    def __init__(self, workers: int, timed_threads: int) -> None:
        if timed_threads:
            warn_if_crowded("this machine", workers, timed_threads, usable_cores())
        self._requests: queue.SimpleQueue[tuple[int, bytes] | None] = queue.SimpleQueue()
        self._answers: queue.SimpleQueue[tuple[int, bytes | None]] = queue.SimpleQueue()
        # A second batch waits for each worker, so that none idles while results are stored.
        self._room = 2 * workers
        self._lock = threading.Lock()
        self._children: set[Child] = set()
        self._killed = False
        self._threads = [threading.Thread(target=self._serve, daemon=True) for _ in range(workers)]
        for thread in self._threads:
            thread.start()

    def has_room(self) -> bool:
        return self._room > 0

    def submit(self, ticket: int, request: bytes) -> None:
        self._room -= 1
        self._requests.put((ticket, request))

    def collect(self, timeout: float) -> tuple[int, bytes | None] | None:
        try:
            arrival = self._answers.get(timeout=timeout)
        except queue.Empty:
            return None
        self._room += 1
        return arrival

    def close(self, *, finished: bool) -> None:
        if not finished:
            with self._lock:
                self._killed = True
                for child in self._children:
                    child.kill()
        for _ in self._threads:
            self._requests.put(None)
        for thread in self._threads:
            thread.join()

    def _serve(self) -> None:
        child = None
        for ticket, request in iter(self._requests.get, None):
            try:
                child = child or self._start()
                pickle.dump(request, child.stdin)
                child.stdin.flush()
                self._answers.put((ticket, pickle.load(child.stdout)))
            except (OSError, EOFError, pickle.UnpicklingError):
                self._retire(child)
                child = None
                self._answers.put((ticket, None))
        self._retire(child)

    def _start(self) -> Child:
        with self._lock:
            if self._killed:
                raise EOFError
            child = Child(python_command(__name__))
            self._children.add(child)
            return child

    def _retire(self, child: Child | None) -> None:
        if child is not None:
            with self._lock:
                self._children.remove(child)
            child.close(_GRACE_SECONDS)


def warn_if_crowded(machine: str, workers: int, timed_threads: int, cores: int) -> None:
    if workers * timed_threads > cores:
        warnings.warn(
            f"timed bots will run {workers * timed_threads} threads on the "
            f"{counted(cores, 'core')} of {machine}, and so play below their strength; "
            "use fewer workers or threads, or iteration budgets",
            ArenaWarning,
            stacklevel=2,
        )


def main() -> None:
    """A worker process."""
    requests, replies = claim_standard_streams()
    try:
        while True:
            pickle.dump(run_batch(pickle.load(requests)), replies)
            replies.flush()
    except (EOFError, BrokenPipeError):
        clean_up()
