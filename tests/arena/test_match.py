"""A match from Python and from the command line."""

import json

import pytest

from arena.helpers import refusal
from trove_ai import arena
from trove_ai.cli import main


def test_the_command_prints_a_score_with_its_interval_as_json(capsys):
    arguments = "match greedy random --game kuhn --deals 200 --seed 1 --workers 2 --json"
    assert main(arguments.split()) == 0
    printed = capsys.readouterr()
    report = json.loads(printed.out)
    assert report["games"] == sum(report["endings"].values()) == 400
    assert report["interval"][0] < report["score"] < report["interval"][1]
    by_seat = [each["score"] for each in report["score_by_seat"].values()]
    assert sum(by_seat) / 2 == pytest.approx(report["score"])
    assert "400/400" in printed.err


def test_equal_bots_score_exactly_half():
    report = arena.match("random", "random", game="kuhn", deals=30, seed=1, workers=0)
    assert report.bots == ("random", "random #2")
    assert report.score == 0.5
    assert report.interval[0] < 0.46


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("--deals 0", "deals must be a whole number from 1"),
        ("--workers -1", "workers must be a whole number from 0"),
        ("--workers 1 --scheduler x", "not both"),
        pytest.param(
            "--scheduler foo://x", "address is like tcp://HOST:8786", marks=pytest.mark.heavy
        ),
        pytest.param(
            "--scheduler tls://127.0.0.1:0", "needs certificates", marks=pytest.mark.heavy
        ),
        ("--sprt 10", "an SPRT is ELO0,ELO1"),
        ("--sprt 10,0", "needs ELO0 below ELO1"),
        ("--sprt 0,nan", "needs ELO0 below ELO1"),
        ("--sprt 0,5,0.05,2", "beta must be above 0 and below 0.5"),
        ("--html no/such/folder/page.html", "must be a file in an existing folder"),
        ("--db no/such/folder/games.db", "cannot open"),
        ("--forget nobody", "cannot forget"),
    ],
)
def test_a_wrong_flag_gets_one_line(flags, words, capsys):
    assert words in refusal(capsys, "match", "greedy", "random", "--game=kuhn", *flags.split())
