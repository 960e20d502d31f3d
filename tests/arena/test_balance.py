"""Component sets compared."""

import copy
import csv
import json
import re
import statistics

import pytest

from arena.helpers import ROOT, program, refusal, without_timings
from trove_ai import Game, UsageError, arena
from trove_ai.cli import main

DEFAULT = Game().to_json()["components"]
FRAIL = copy.deepcopy(DEFAULT)
FRAIL["knight"]["hearts"] = 1


def balance(sets, **keywords):
    return arena.balance(sets, **{"bot": "greedy", "games": 40, "seed": 1, "workers": 0} | keywords)


def test_a_frail_knight_shows_as_a_sure_change_and_an_equal_set_as_none(tmp_path):
    db = tmp_path / "games.db"
    report = balance({"default": None, "frail": FRAIL, "same": DEFAULT}, db=db)
    default, frail, same = report.sets
    assert (report.games, report.finished, default.change) == (120, True, None)
    change = frail.change.win_rates["knight"]
    levels = [each.measures.win_rates["knight"].value for each in (default, frail)]
    assert change.value == pytest.approx(levels[1] - levels[0])
    assert change.interval[0] < change.value < change.interval[1] < 0
    assert same.measures == default.measures
    assert same.change.win_rates["knight"].interval[0] < 0 == same.change.decisions.value

    rows = [row for row in arena.list_games(db) if row["knight"] == "frail"]
    assert frail.measures.decisions.value == statistics.mean(row["decisions"] for row in rows)
    for cause, share in frail.measures.endings.items():
        assert share.value == sum(row["ending"] == cause for row in rows) / 40
    assert arena.load_game(db, rows[0]["id"]).to_json()["components"] == FRAIL
    assert without_timings(arena.load_report(db)) == without_timings(report)


def test_a_balance_run_resumes_and_refuses_an_edited_set_by_its_entry(tmp_path):
    db = tmp_path / "games.db"
    balance({"mine": DEFAULT}, games=2, db=db)
    assert balance({"mine": DEFAULT}, games=3, db=db).timings["games_played"] == 1
    with pytest.raises(UsageError, match=r"'mine': knight\.hearts was \d+ and is now 1"):
        balance({"mine": FRAIL}, games=3, db=db)
    with pytest.raises(UsageError, match="kind was 'balance' and is now 'tournament'"):
        arena.match("greedy", "random", db=db)


def test_forfeits_are_left_out_of_the_measures():
    report = balance([None], game="kuhn", bot=program("exit"), games=2, start_timeout=100)
    (result,) = report.sets
    assert (result.games, result.forfeits, result.measures.decisions.value) == (0, 2, None)
    assert "exited with status 3" in str(report)


def test_the_command_compares_files(tmp_path, capsys):
    file = ROOT / "trove_ai" / "games" / "trove" / "components.toml"
    flags = ["--bot=greedy", "--games=1", "--workers=0", "--json", f"--csv={tmp_path}/table.csv"]
    assert main(["balance", "default", str(file), *flags]) == 0
    sets = json.loads(capsys.readouterr().out)["sets"]
    assert [each["name"] for each in sets] == ["default", str(file)]
    with (tmp_path / "table.csv").open() as table:
        last = list(csv.DictReader(table))[-1]
    assert (last["set"], last["measure"], last["change"]) == (str(file), "decisions", "0.0")
    assert "cannot read" in refusal(capsys, "balance", tmp_path / "missing.toml")


def test_one_command_measures_how_games_go_in_every_line_up(tmp_path, capsys):
    db = tmp_path / "games.db"
    flags = ["--bot=greedy", "--games=8", "--seed=1", "--workers=0", f"--db={db}"]
    assert main(["balance", "--seats=all", "--option=round_limit=6", *flags]) == 0
    assert capsys.readouterr().out.count("rounds, median") == 4
    results = arena.load_report(db).sets
    assert [len(result.seats) for result in results] == [2, 3, 3, 4]
    assert [result.change for result in results] == [None] * 4

    four = results[-1].measures
    rows = [row for row in arena.list_games(db) if row["knight"] == results[-1].name]
    records = [arena.load_game(db, row["id"]).to_json() for row in rows]
    rounds = [record["position"]["round"] for record in records]
    assert four.medians["rounds"] == arena.Estimate(
        statistics.median(rounds), (min(rounds), max(rounds))
    )
    assert max(rounds) <= 6

    def mean(count):
        return pytest.approx(statistics.mean(count(record["steps"]) for record in records))

    assert four.means["cave cards played"].value == mean(
        lambda steps: sum(step.startswith("cave: event") for step in steps)
    )
    assert four.shares["she gains a level"].value == mean(
        lambda steps: any(step.startswith("knight: take") for step in steps)
    )
    assert four.shares["the Dragon uses a claw or flame"].value == mean(
        lambda steps: any(re.match("dragon: play (claw|flame)", step) for step in steps)
    )
    assert "the Dragon uses a claw or flame" not in results[0].measures.shares


def test_each_set_is_compared_with_the_first_of_its_own_line_up():
    line_ups = ["knight,goblins", "knight,goblins,cave"]
    _, _, baseline, same = balance({"a": None, "b": DEFAULT}, line_ups=line_ups, games=3).sets
    assert (baseline.change, same.seats) == (None, ("knight", "goblins", "cave"))
    assert same.change.means["rounds"].value == same.change.decisions.value == 0
