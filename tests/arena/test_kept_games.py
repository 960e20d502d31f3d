"""A match or a balance run without --db keeps its games in the cache until it finishes."""

import json
import os
import pty
import re
import shlex
import signal
import subprocess
import time

import pytest

from arena.helpers import refusal, resilience, wait_until
from trove_ai import arena
from trove_ai.cli import main

# It is quick once the file "hurry" exists, and plays the same either way.
DAWDLER = """
import os, time

class Bot:
    def choose(self, view):
        time.sleep(0 if os.path.exists("hurry") else 0.05)
        return view.legal_actions()[-1]
"""
FLAGS = ["--game=kuhn", "--workers=0", "--json"]
MATCH = ["match", "py:a dawdler.py:Bot", "random", "--deals=150", *FLAGS]
BALANCE = ["balance", "--bot=py:a dawdler.py:Bot", "--games=300", *FLAGS]
QUICK = ["match", "greedy", "random", "--deals=2", *FLAGS]


@pytest.fixture(autouse=True)
def runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "my cache"))
    (tmp_path / "a dawdler.py").write_text(DAWDLER)
    return tmp_path / "my cache" / "trove-ai" / "runs"


def started(command):
    return resilience.running("trove_ai", *command, stdout=subprocess.PIPE, stderr=subprocess.PIPE)


def printed_commands(text):
    return [shlex.split(line)[1:] for line in re.findall(r"^  (trove-ai .*)$", text, re.MULTILINE)]


def wait_for_games(process, runs, count=1):
    def enough():
        assert process.poll() is None, process.stderr.read()
        return sum(resilience.stored_games(db) >= 3 for db in runs.glob("*.db")) >= count

    wait_until(enough)


@pytest.mark.parametrize(
    ("command", "stop"), [(MATCH, signal.SIGKILL), (BALANCE, signal.SIGINT)], ids=["kill", "ctrl-c"]
)
def test_the_printed_command_finishes_an_unseeded_run(command, stop, runs, tmp_path, capsys):
    with started(command) as process:
        wait_for_games(process, runs)
        process.send_signal(stop)
        errors = process.communicate()[1]
    go_on, *again = printed_commands(errors)
    assert (again, process.returncode) == (([go_on], 130) if stop == signal.SIGINT else ([], -stop))
    (db,) = runs.glob("*.db")
    kept, seed = resilience.stored_games(db), arena.load_report(db).seed

    (tmp_path / "hurry").touch()
    assert main(go_on) == 0
    resumed = json.loads(capsys.readouterr().out)
    assert resumed["timings"]["games_played"] == 300 - kept
    assert main([*command, f"--seed={seed}"]) == 0
    assert json.loads(capsys.readouterr().out) | {"timings": 0} == resumed | {"timings": 0}
    assert list(runs.iterdir()) == []


def test_equal_commands_at_once_keep_their_games_apart(runs, tmp_path):
    with started(MATCH) as first, started(MATCH) as second:
        wait_for_games(first, runs, count=2)
        second.kill()
        (tmp_path / "hurry").touch()
        assert resilience.results(first)["games"] == 300
        (go_on,) = printed_commands(second.communicate()[1])
    assert [str(db) for db in runs.glob("*.db")] == [go_on[go_on.index("--db") + 1]]


def test_the_command_stays_on_one_line_above_the_live_table():
    ours, theirs = pty.openpty()
    environment = os.environ | {"TERM": "xterm", "COLUMNS": "60"}
    with resilience.running("trove_ai", *MATCH, "--sprt=-1,1", stderr=theirs, env=environment):
        os.close(theirs)
        screen = ""
        while not re.search(r"\.db.*\n", screen):
            screen += os.read(ours, 65536).decode(errors="replace")
    os.close(ours)
    assert re.search(r"trove-ai match .* --sprt -1,1 --db .*\.db' .*--json", screen)


def test_going_on_does_not_forget_again(capsys):
    assert main([*QUICK, "--forget=greedy"]) == 0
    (go_on,) = printed_commands(capsys.readouterr().err)
    assert "--forget" not in go_on


def test_a_run_that_never_began_leaves_nothing(runs, capsys):
    assert "cannot import" in refusal(capsys, "match", "py:nowhere:Bot", "random", *FLAGS)
    assert list(runs.iterdir()) == []


def test_a_refused_resume_and_a_report_that_failed_keep_the_games(runs, capsys, monkeypatch):
    with open("/dev/full", "w") as full, monkeypatch.context() as patch:  # noqa: PTH123
        patch.setattr("sys.stdout", full)
        assert main(QUICK) == 2
        os.dup2(nothing := os.open(os.devnull, os.O_WRONLY), full.fileno())
        os.close(nothing)
    (go_on,) = printed_commands(capsys.readouterr().err)
    assert "another set-up" in refusal(capsys, *go_on, "--seed=1")
    assert [resilience.stored_games(db) for db in runs.glob("*.db")] == [4]


def test_only_our_files_that_were_left_for_thirty_days_are_cleared(runs):
    runs.mkdir(parents=True)
    old, recent = "match-20200101-000000-0000000a.db", "match-20200101-000000-0000000b.db"
    for name, days in {old: 31, f"{old}-wal": 31, recent: 31, f"{recent}-wal": 29, "a": 31}.items():
        (runs / name).touch()
        os.utime(runs / name, (time.time() - days * 86_400,) * 2)
    assert main(QUICK) == main([*QUICK, "--db", str(runs / "mine.db")]) == 0
    assert {each.name for each in runs.iterdir()} == {recent, f"{recent}-wal", "a", "mine.db"}


def test_a_cache_that_cannot_be_written_does_not_stop_a_run(tmp_path, capsys):
    (tmp_path / "my cache").touch()
    assert main(QUICK) == 0
    assert "no game will be kept" in capsys.readouterr().err
