"""Each way in which a bot can misbehave costs it that game, and nothing else."""

import json

import psutil
import pytest

from arena.helpers import (
    has_ended,
    kuhn_match,
    program,
    python_bot,
    refusal,
    resilience,
    wait_until,
)
from trove_ai import Game, arena, load_player


def assert_forfeits_every_game(report, kind, words):
    row = report.standings[-1]
    assert (row.name, row.score, row.faults_by_kind) == (report.bots[0], 0, {kind: report.games})
    assert report.standings[0].faults == 0
    assert report.endings == {"forfeit": report.games}
    assert words in report.faults[0].message
    assert "\x1b" not in str(report) + report.to_html()


def noted_pids(notes):
    return [pid for line in notes.read_text().splitlines() for pid in json.loads(line)["pids"]]


@pytest.mark.parametrize(
    ("mode", "kind", "words"),
    [
        ("exit", "crash", "exited with status 3"),
        ("killed", "crash", "killed by signal 9"),
        ("error", "crash", "failed with out of"),
        ("flood", "flood", "over 1 MB to stdout"),
        ("flood-blank", "flood", "over 1 MB to stdout"),
        ("flood-stderr", "flood", "over 1 MB to stderr"),
        ("flood-lines", "protocol", "wrote 'y'"),
        ("chatter", "protocol", "wrote 'I will pass'"),
        ("binary", "protocol", "logs go to stderr"),
        ("nested", "protocol", "logs go to stderr"),
        ("wrong-id", "protocol", "the same id"),
        ("no-action", "protocol", 'without an "action"'),
        ("future", "protocol", "protocol 2, not 1"),
        ("illegal", "illegal", "chose 'deal king'; legal actions: pass, bet"),
        ("nonsense", "illegal", "resign"),
    ],
)
def test_a_program_that_misbehaves_forfeits(mode, kind, words):
    report = kuhn_match(program(mode), deals=1)
    assert_forfeits_every_game(report, kind, words)
    assert len(report.faults[0].stderr) <= 8192
    assert ("thinking" in report.faults[0].stderr) == (mode not in ("future", "flood-stderr"))


@pytest.mark.parametrize(
    ("name", "kind", "words"),
    [
        ("Exits", "crash", "exited with status 7"),
        ("Forgets", "illegal", "chose 'None'"),
        ("Prints", "flood", "over 1 MB to stderr"),
        ("CannotStart", "crash", "RuntimeError: no model"),
        ("Sleeps", "timeout", "no answer within 0.2 s"),
    ],
)
def test_a_python_player_that_misbehaves_forfeits(name, kind, words):
    limit = {"move_timeout": 0.2} if kind == "timeout" else {}
    assert_forfeits_every_game(
        kuhn_match(python_bot(name), deals=1, workers=1, **limit), kind, words
    )


def test_a_program_that_never_greets_forfeits():
    report = kuhn_match("cmd:sleep 300", deals=1, start_timeout=0.1)
    assert_forfeits_every_game(report, "timeout", "no answer within 0.1 s")


@pytest.mark.parametrize("mode", ["hang", "orphan"])
def test_a_forfeit_leaves_no_process_behind(mode, tmp_path):
    notes = tmp_path / "notes"
    notes.touch()
    # On a loaded machine the limit may pass before the program has started its child.
    for limit in (0.3, 3, 30):
        report = kuhn_match(program(mode, notes), deals=1, move_timeout=limit)
        if noted_pids(notes):
            break
    assert report.endings == {"forfeit": 2}
    assert noted_pids(notes)
    wait_until(lambda: all(map(has_ended, noted_pids(notes))))


def test_a_run_that_is_killed_leaves_no_process_behind(tmp_path):
    notes = tmp_path / "notes"
    flags = ["--game", "kuhn", "--workers", 1, "--move-timeout", 300]
    with resilience.running("trove_ai", "match", program("hang", notes), "random", *flags) as run:
        wait_until(lambda: notes.exists() and notes.read_text().endswith("\n"))
        family = [child.pid for child in psutil.Process(run.pid).children(recursive=True)]
    assert set(noted_pids(notes)) < set(family)
    wait_until(lambda: all(map(has_ended, family)))


def test_a_fault_is_kept_apart_with_a_record_that_reproduces_it(tmp_path):
    spec, db = python_bot("FailsWithAKing"), tmp_path / "games.db"
    report = kuhn_match(spec, deals=5, workers=1, db=db)
    row = next(row for row in report.standings if row.name == spec)
    assert 0 < row.faults == report.endings["forfeit"] == row.by_ending["forfeit"]["losses"] < 10
    assert row.without_faults.games == 10 - 2 * row.faults
    fault = report.faults[0]
    assert 'raise ZeroDivisionError("a king!")' in fault.stderr
    assert arena.load_game(db, fault.game).to_json() == fault.record
    with pytest.raises(ZeroDivisionError):
        load_player(spec, seed=fault.seed).choose(Game.from_json(fault.record).view(fault.seat))


def test_a_program_may_quit_after_each_game():
    assert "forfeit" not in kuhn_match(program("one-game")).endings


@pytest.mark.parametrize(
    ("spec", "words"),
    [
        ("cmd:no-such-program-here x", "cannot run 'no-such-program-here': No such file"),
        ("cmd:node 'bot.js", "no closing quotation"),
        ("cmd: ", "not of the form cmd:program arguments"),
        ("py:my_bot", "not of the form py:module:Class"),
        ("py:no_such_module:Bot", "cannot import no_such_module"),
        (python_bot("Bettr"), "did you mean 'Bettor'"),
    ],
)
def test_a_bot_that_cannot_be_loaded_is_bad_input_not_a_forfeit(spec, words, capsys):
    flags = ["--game", "kuhn", "--workers", 1, "--start-timeout", 100]
    assert words in refusal(capsys, "match", spec, "random", *flags)
