"""Nothing is lost, and games of different set-ups are never mixed."""

import contextlib
import json
import resource
import shutil
import signal
import sqlite3
import subprocess

import pytest

from arena.helpers import (
    HERE,
    kuhn_match,
    kuhn_tournament,
    refusal,
    resilience,
    without_timings,
)
from trove_ai import FormatError, UsageError, arena
from trove_ai.arena._store.database import Store

BOTS = {"dice": "random", "script": "greedy"}


@pytest.fixture
def db(tmp_path):
    return tmp_path / "games.db"


def sql(db, statement):
    with contextlib.closing(sqlite3.connect(db)) as connection, connection:
        return connection.execute(statement).fetchall()


def long_match(db, **keywords):
    flags = ["--game", "kuhn", "--deals", 10**8, "--seed", 1, "--db", db, "--workers", 1, "--json"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return resilience.running("trove_ai", "match", "greedy", "random", *flags, **pipes, **keywords)


def test_only_new_games_are_played_and_the_results_are_those_of_one_run(db):
    more = BOTS | {"another": "ismcts:iterations=5"}
    for bots, deals, new in [
        (BOTS, 5, 10),
        (BOTS, 5, 0),
        (BOTS, 8, 6),
        (more, 8, 32),
        (BOTS, 3, 0),
    ]:
        report = kuhn_tournament(bots, deals=deals, db=db)
        assert report.timings["games_played"] == new
        assert without_timings(report) == without_timings(kuhn_tournament(bots, deals=deals))
        assert without_timings(arena.load_report(db)) == without_timings(report)
    assert len(list(arena.list_games(db))) == 48


def test_a_run_without_a_seed_resumes_with_the_one_that_it_drew(db):
    first, second = (kuhn_tournament(BOTS, seed=None, db=db) for _ in range(2))
    assert first.seed == second.seed != kuhn_tournament(BOTS, seed=None).seed


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"seed": 2}, "seed was 1 and is now 2"),
        ({"move_timeout": 5}, "move_timeout was 100 and is now 5"),
        ({"bots": BOTS | {"dice": "pimc"}}, "'dice': spec was 'random' and is now 'pimc'"),
        ({"bots": BOTS | {"dice": {"spec": "random", "time": 1}}}, "time was not set and is now 1"),
    ],
)
def test_a_changed_set_up_is_refused_by_name_and_changes_nothing(change, words, db):
    report = kuhn_tournament(BOTS, db=db)
    with pytest.raises(UsageError, match=words):
        kuhn_tournament(**{"bots": BOTS, "db": db, "deals": 20} | change)
    assert without_timings(arena.load_report(db)) == without_timings(report)


def test_another_release_may_read_the_games_but_not_add_to_them(db, monkeypatch):
    kuhn_tournament(BOTS, db=db)
    monkeypatch.setattr("trove_ai.__version__", "99.0")
    with pytest.raises(UsageError, match=r"version was '.*' and is now '99\.0'"):
        kuhn_tournament(BOTS, db=db)
    assert arena.load_report(db).games == 20


@pytest.mark.parametrize("spec", ["cmd:node {}", "py:edited.bot:Bot"])
def test_an_edited_bot_is_refused_until_its_games_are_forgotten(spec, db, tmp_path, node):
    file = tmp_path / "edited" / ("bot.js" if "node" in spec else "bot.py")
    file.parent.mkdir()
    code = "class Bot:\n    def choose(self, view): return 'bet'\n"
    file.write_text((HERE / "../../examples/bot.js").read_text() if "node" in spec else code)
    arguments = {"bots": BOTS | {"mine": spec.format(file)}, "db": db, "directory": tmp_path}
    kuhn_tournament(**arguments)
    file.write_text(file.read_text() + "\n")
    with pytest.raises(UsageError, match=f"'mine': its code has changed .'{file.name}'"):
        kuhn_tournament(**arguments)
    assert kuhn_tournament(**arguments, forget=["mine"]).timings["games_played"] == 40


def test_a_second_run_on_a_database_in_use_is_refused_but_reading_is_not(db, tmp_path):
    kuhn_tournament(BOTS, db=db)
    (tmp_path / "link.db").symlink_to(db)
    with Store(db, write=True):
        for path in (db, tmp_path / "link.db"):
            with pytest.raises(arena.ArenaError, match="in use by another run"):
                kuhn_tournament(BOTS, db=path)
        assert arena.load_report(db).games == 20
    assert sorted(each.name for each in tmp_path.iterdir()) == ["games.db", "link.db"]


def test_ctrl_c_prints_the_standings_so_far(db, capsys):
    with long_match(db, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as run:
        resilience.wait_for_games(run, db, 50)
        assert "in use" in refusal(
            capsys, "match", "greedy", "random", "--game", "kuhn", "--db", db
        )
        run.send_signal(signal.SIGINT)
        output, errors = run.communicate(timeout=100)
    report = json.loads(output)
    assert (run.returncode, report["finished"]) == (130, False)
    assert "Traceback" not in errors
    assert report["games"] >= 48
    assert report["standings"] == arena.load_report(db).to_json()["standings"]


def test_a_full_disk_gives_one_clear_line_and_a_sound_database(db):
    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (400_000, 400_000))

    with long_match(db, preexec_fn=limit_file_size) as run:
        _, errors = run.communicate(timeout=100)
    assert run.returncode == 2
    assert errors.splitlines()[-1].startswith(f"trove-ai: cannot write to {db}: the disk is full")
    assert sql(db, "PRAGMA integrity_check") == [("ok",)]
    stored = resilience.stored_games(db)
    arguments = {"deals": stored, "move_timeout": 10}
    resumed = kuhn_match("greedy", db=db, **arguments)
    assert resumed.timings["games_played"] == stored > 0
    assert resumed.standings == kuhn_match("greedy", **arguments).standings


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda db: db.write_text("deals = 3\n" * 100), "not a database of trove-ai's games"),
        (lambda db: sql(db, "PRAGMA application_id = 7"), "not a database of trove-ai's games"),
        (lambda db: sql(db, "PRAGMA user_version = 3"), "has format 3, but this release reads"),
    ],
)
def test_a_file_that_is_not_ours_or_is_newer_is_refused_and_left_untouched(spoil, words, db):
    kuhn_tournament(BOTS, db=db)
    spoil(db)
    before = db.read_bytes()
    with pytest.raises(FormatError, match=words):
        kuhn_tournament(BOTS, db=db)
    assert db.read_bytes() == before


def test_a_database_of_format_1_still_gives_its_report_and_its_games(db):
    shutil.copy(HERE / "samples" / "database-1.sqlite", db)
    stored = json.loads((HERE / "samples" / "report-1.json").read_text())
    report = arena.load_report(db).to_json()
    assert stored.keys() <= report.keys()
    assert report["faults"] == stored["faults"] != []
    for row, old in zip(report["standings"], stored["standings"], strict=True):
        assert old.keys() <= row.keys()
        for key in ("name", "rating", "interval", "score", "games", "faults"):
            assert row[key] == pytest.approx(old[key], abs=1e-6)
    for row in arena.list_games(db):
        assert arena.load_game(db, row["id"]).over == (row["ending"] != "forfeit")
