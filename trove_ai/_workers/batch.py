"""What travels to a worker and back, and what a pool of workers must offer."""

import functools
import pickle
import sys
import time
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Protocol

from trove_ai.errors import TroveError

_clean_ups: list[Callable[[], None]] = []


@dataclass(frozen=True, slots=True)
class Answer:
    """The results of a batch's first jobs. Those that did not fit its time are handed back."""

    results: list[Any]
    seconds: float
    error: Exception | None = None


class Pool(Protocol):
    #: How long a batch should take: long enough to hide the trip, short enough to lose.
    batch_seconds: float

    def has_room(self) -> bool: ...

    def submit(self, ticket: int, request: bytes) -> None: ...

    def collect(self, timeout: float) -> tuple[int, bytes | None] | None:
        """A ticket and its pickled `Answer`, which is None if the worker died."""

    def close(self, *, finished: bool) -> None: ...


def pickle_code(function: Callable[..., Any]) -> bytes:
    """Pickle a function or class, even one that was defined in a script or a notebook."""
    import cloudpickle  # type: ignore[import-untyped]

    return bytes(cloudpickle.dumps(function))


def run_batch(request: bytes) -> bytes:
    """The worker's side of `Pool.submit`."""
    results = []
    error: Exception | None = None
    started = time.perf_counter()
    try:
        pickled_function, jobs, seconds = pickle.loads(request)
        function = _load_function(pickled_function)
        for job in jobs:
            results.append(function(job))
            if time.perf_counter() - started > seconds:
                break
    except TroveError as refusal:
        error = refusal
    except Exception:
        error = RuntimeError(f"a job failed in its worker:\n{traceback.format_exc()}")
    return pickle.dumps(Answer(results, time.perf_counter() - started, error))


def after_each_run(function: Callable[[], None]) -> None:
    """Have *function* release what jobs keep in this process, which may outlive the run."""
    _clean_ups.append(function)


def clean_up() -> None:
    for function in _clean_ups:
        function()


@functools.lru_cache(maxsize=4)
def _load_function(pickled: bytes) -> Any:
    return pickle.loads(pickled)


def library_version() -> str:
    # Looked up, not imported, because the package's root sits above every layer.
    return str(sys.modules["trove_ai"].__version__)
