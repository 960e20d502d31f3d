"""The results do not depend on who plays the games, or on who dies."""

import json
import os
import signal
import socket
import sys
import warnings

import pytest

from arena.helpers import kuhn_match, refusal, resilience, without_timings
from trove_ai import UsageError, arena
from trove_ai._workers import cluster, run_jobs
from trove_ai.cli import main


def finished(function, jobs, **keywords):
    return [pair for batch in run_jobs(function, jobs, **keywords) for pair in batch]


def test_a_dead_workers_jobs_are_run_again_and_each_is_reported_once(tmp_path):
    mark = tmp_path / "died"

    def square_or_die_once(number):
        if number == 30 and not mark.exists():
            mark.touch()
            os.kill(os.getpid(), signal.SIGKILL)
        return number**2

    results = finished(square_or_die_once, range(100), workers=2)
    assert sorted(results) == [(number, number**2) for number in range(100)]
    assert mark.exists()


def test_a_job_that_kills_every_worker_ends_the_run():
    with pytest.raises(arena.ArenaError, match="4 workers in a row died while running 9"):
        finished(os._exit, [9], workers=1)


def test_a_job_that_fails_ends_the_run_with_its_traceback():
    with pytest.raises(RuntimeError, match="ValueError: invalid literal"):
        finished(int, ["1", "x"], workers=1)


def test_the_sprt_stops_at_the_same_deal_with_any_workers_and_after_a_resume(tmp_path):
    arguments = {"first": "greedy", "second": "pimc:iterations=1", "sprt": (0, 20), "deals": None}
    alone = kuhn_match(**arguments)
    assert alone.sprt.accepted is not None
    assert all(abs(ratio) < alone.sprt.bounds[1] for _, ratio in alone.sprt.trace[:-1])
    assert alone.deals == alone.sprt.trace[-1][0]
    for _ in range(2):
        shared = kuhn_match(**arguments, workers=2, db=tmp_path / "games.db")
        assert without_timings(shared) == without_timings(alone)
    assert shared.timings["games_played"] == 0


@pytest.mark.heavy
def test_one_worker_two_workers_a_killed_run_and_a_cluster_all_agree(tmp_path):
    file = resilience.write_tournament(tmp_path, "kuhn", deals=100, pause=0.004)
    clean = resilience.clean_run(file, workers=1)
    assert clean["games"] == 600
    assert clean["faults"] == []
    resumed, stored = resilience.killed_run(file, kills=3, games=600)
    assert resumed == clean
    assert any(0 < games < 600 for games in stored)
    with resilience.cluster(tmp_path) as (address, start_worker):
        report, stored = resilience.cluster_run(file, address, start_worker)
    assert report == clean
    assert stored < 600


@pytest.mark.heavy
def test_balance_and_training_give_the_same_on_a_cluster_as_in_one_process(tmp_path, capsys):
    def outputs(*where):
        weights = tmp_path / f"{where[0].strip('-')}.weights"
        balance = ["balance", "--bot=greedy", "--games=6", "--seed=1", "--json"]
        assert main([*balance, *where]) == 0
        report = json.loads(capsys.readouterr().out) | {"timings": None}
        assert main(["train", str(weights), "--generations=2", "--games=3", *where]) == 0
        capsys.readouterr()
        return report, weights.read_bytes()

    with resilience.cluster(tmp_path) as (address, start_worker), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "waiting for a worker")
        start_worker()
        far = outputs("--scheduler", address)
    assert far[0]["games"] == 6
    assert far == outputs("--workers", "0")


@pytest.mark.heavy
def test_a_worker_of_another_version_gets_no_games(tmp_path, monkeypatch):
    old = tmp_path / "old.py"
    old.write_text("import trove_ai\ntrove_ai.__version__ = '0.0.1'\n")
    with resilience.cluster(tmp_path) as (address, start_worker):
        start_worker("--preload", old)
        arguments = {"first": "greedy", "deals": 30, "workers": None, "scheduler": address}
        with monkeypatch.context() as patch, pytest.warns(arena.ArenaWarning):
            patch.setattr(cluster, "PATIENCE_SECONDS", 0)
            with pytest.raises(arena.ArenaError, match=r"every worker was refused.*'0\.0\.1'"):
                kuhn_match(**arguments)
        monkeypatch.setattr(cluster, "PATIENCE_SECONDS", 100)
        start_worker()
        with pytest.warns(arena.ArenaWarning) as caught:
            report = kuhn_match(**arguments)
    assert any("'0.0.1' of trove-ai" in str(each.message) for each in caught)
    assert without_timings(report) == without_timings(kuhn_match("greedy", deals=30))


@pytest.mark.heavy
def test_a_scheduler_that_is_not_there_is_named(capsys, monkeypatch):
    monkeypatch.setattr(cluster, "_CONNECT_SECONDS", 0.2)
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{unused.getsockname()[1]}"
        line = refusal(capsys, "match", "greedy", "random", "--game=kuhn", "--scheduler", address)
    assert f"cannot reach a Dask scheduler at '{address}'" in line


def test_a_missing_dask_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(UsageError, match="needs the dask extra"):
        kuhn_match("greedy", workers=None, scheduler="tcp://127.0.0.1:0")


def test_the_workers_fit_a_containers_cpu_quota(tmp_path, monkeypatch):
    (tmp_path / "cpu.max").write_text("100000 100000\n")

    def in_the_container(function):
        def moved(path, *more, **keywords):
            quota = path == "/sys/fs/cgroup/cpu.max"
            return function(tmp_path / "cpu.max" if quota else path, *more, **keywords)

        return moved

    monkeypatch.setattr("builtins.open", in_the_container(open))
    monkeypatch.setattr("os.path.exists", in_the_container(os.path.exists))
    monkeypatch.setattr("os.cpu_count", lambda: 4)
    monkeypatch.setattr("os.sched_getaffinity", lambda pid: {0, 1, 2, 3}, raising=False)
    assert len({pid for _, pid in finished(lambda job: os.getpid(), range(8))}) == 1
    with pytest.warns(arena.ArenaWarning, match="2 threads on the 1 core"):
        finished(abs, [1], workers=2, timed=True)
