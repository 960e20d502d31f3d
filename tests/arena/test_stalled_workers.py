"""A Dask worker that stops working, but does not die, holds no run up."""

import contextlib
import os
import signal
import time

import pytest

from arena.helpers import resilience
from trove_ai._workers import cluster, run_jobs

pytestmark = [pytest.mark.heavy, pytest.mark.filterwarnings("ignore:waiting for a worker")]


@pytest.fixture
def started(tmp_path, monkeypatch):
    monkeypatch.setattr(cluster, "SILENCE_SECONDS", 1.5, raising=False)
    monkeypatch.setattr(cluster, "_ROLL_CALL_SECONDS", 0.1)
    with resilience.cluster(tmp_path) as (address, start_worker):
        # Without a limit, Dask's own watch on memory does not wake a paused worker.
        yield address, lambda: start_worker("--memory-limit", 0)


def results(function, jobs, address, meanwhile=lambda: None):
    found, deadline = [], time.monotonic() + 90
    with contextlib.closing(run_jobs(function, jobs, scheduler=address)) as batches:
        for batch in batches:
            assert time.monotonic() < deadline, "the run hangs"
            found += batch
            meanwhile()
    return sorted(found)


@pytest.mark.parametrize("how", ["paused", "stopped"])
def test_a_stalled_workers_jobs_go_elsewhere(how, started, tmp_path):
    address, start_worker = started
    mark, workers = tmp_path / "stalled", [start_worker()]

    def square_or_stall_once(number):
        import distributed

        if number == 5 and not mark.exists():
            mark.touch()
            if how == "stopped":
                os.kill(os.getpid(), signal.SIGSTOP)
            worker = distributed.get_worker()
            worker.loop.add_callback(setattr, worker, "status", distributed.Status.paused)
            time.sleep(0.2)
        return number**2

    def send_help():
        if mark.exists() and len(workers) == 1:
            workers.append(start_worker())

    squares = results(square_or_stall_once, range(40), address, send_help)
    assert squares == [(number, number**2) for number in range(40)]
    assert len(workers) == 2


def test_the_only_worker_may_pause_again_and_again_and_end_the_run_paused(started):
    address, start_worker = started
    start_worker()

    def pause(number):
        import distributed

        worker = distributed.get_worker()
        worker.loop.add_callback(setattr, worker, "status", distributed.Status.paused)
        time.sleep(0.5)
        if number < 4:
            worker.loop.add_callback(setattr, worker, "status", distributed.Status.running)
        return number

    with pytest.warns(match="paused or silent"):
        assert results(pause, range(5), address) == [(number, number) for number in range(5)]
