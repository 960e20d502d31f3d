"""A run's database is one whole file, and takes the place of nothing else."""

import contextlib
import os
import shutil
import sqlite3
import tempfile
from pathlib import Path

import pytest

from arena.helpers import HERE, kuhn_match, resilience
from arena.test_database import long_match, sql
from trove_ai import Bot, FormatError, UsageError, arena

NOBODY = 65534


@pytest.fixture
def db():
    # Not tmp_path, which no other user can reach.
    with tempfile.TemporaryDirectory() as folder:
        yield Path(folder, "games.db")


@contextlib.contextmanager
def read_only(folder):
    root = os.geteuid() == 0
    folder.chmod(0o555)
    if root:
        os.seteuid(NOBODY)
    try:
        yield
    finally:
        if root:
            os.seteuid(0)
        folder.chmod(0o755)


def games_in_a_copy(db, tmp_path):
    return sql(shutil.copy(db, tmp_path), "SELECT count(*) FROM games")[0][0]


def assert_whole(db):
    assert list(db.parent.iterdir()) == [db]
    with read_only(db.parent):
        assert sql(db, "PRAGMA journal_mode") == [("delete",)]


def test_a_finished_run_is_read_in_a_read_only_folder(db):
    kuhn_match("greedy", db=db)
    assert_whole(db)
    with read_only(db.parent):
        assert len(list(arena.list_games(db))) == 4


def test_the_first_releases_database_is_read_in_a_read_only_folder_and_left_as_it_is(db):
    sample = HERE / "samples" / "database-1.sqlite"
    games = list(arena.list_games(shutil.copy(sample, db)))
    with read_only(db.parent):
        assert list(arena.list_games(db)) == games != []
    assert db.read_bytes() == sample.read_bytes()
    bots = {"dice": "random", "script": "greedy", "broken": "cmd:false"}
    report = arena.tournament(bots, game="kuhn", deals=4, db=db, workers=0)
    assert (report.games, report.timings["games_played"]) == (24, 6)
    assert_whole(db)


def test_a_killed_runs_file_holds_its_games_and_the_next_reader_makes_it_whole(db, tmp_path):
    with long_match(db) as run:
        resilience.wait_for_games(run, db, 1)
        resilience.wait_until(lambda: db.stat().st_size > 100_000)
    assert games_in_a_copy(db, tmp_path) > 0
    db.with_name("games.db-shm").unlink()
    with read_only(db.parent):
        games = len(list(arena.list_games(db)))
    assert len(list(arena.list_games(db))) == games == games_in_a_copy(db, tmp_path)
    assert sql(db, "PRAGMA journal_mode") == [("delete",)]


def test_a_reader_that_outlasts_the_run_finds_the_file_whole_and_leaves_it_so(db, tmp_path):
    readers = []

    def reader():
        if not readers and next(rows := arena.list_games(db), None):
            readers.append(rows)
        return Bot("random", seed=1)

    kuhn_match(reader, db=db)
    assert games_in_a_copy(db, tmp_path) == 4
    readers[0].close()
    assert_whole(db)


def test_a_run_may_start_while_its_games_are_being_listed(db):
    kuhn_match("greedy", db=db)
    with contextlib.closing(arena.list_games(db)) as rows:
        next(rows)
        assert kuhn_match("greedy", db=db, deals=3).games == 6
    assert_whole(db)


def test_another_programs_open_query_does_not_hold_up_the_run(db):
    with contextlib.closing(sqlite3.connect(db)) as other:

        def reader():
            if not other.in_transaction:
                other.execute("BEGIN").execute("SELECT * FROM games")
            return Bot("random", seed=1)

        with pytest.warns(arena.ArenaWarning, match="close it before you copy"):
            kuhn_match(reader, db=db)
    assert list(db.parent.iterdir()) == [db]
    assert arena.load_report(db).games == 4


@pytest.mark.parametrize(
    "fill",
    [
        lambda db: db.write_text("x"),
        lambda db: db.write_text('{"format": 1}' * 100),
        lambda db: sql(db, "PRAGMA application_id = 7"),
        lambda db: sql(db, "CREATE TABLE notes (text)"),
        lambda db: sql(db.with_name("games.db-lock"), "CREATE TABLE notes (text)"),
    ],
    ids=["one byte", "text", "no tables yet", "another database", "in the lock's place"],
)
def test_a_path_that_holds_something_else_is_refused_and_left_untouched(fill, db):
    fill(db)
    before = {file: file.read_bytes() for file in db.parent.iterdir()}
    with pytest.raises((FormatError, UsageError), match=r"not a database of|something else"):
        kuhn_match("greedy", db=db)
    assert {file: file.read_bytes() for file in db.parent.iterdir()} == before


def test_a_folder_that_takes_no_new_file_is_named_before_the_first_game(db):
    kuhn_match("greedy", db=db)
    with read_only(db.parent), pytest.raises(UsageError, match="no file can be made in its folder"):
        kuhn_match("greedy", db=db, deals=3)
    assert arena.load_report(db).games == 4
