"""Finding where a bot of a run loses its win chance."""

import json
import shlex
import shutil

import pytest

from arena.helpers import HERE, kuhn_tournament, refusal
from trove_ai import Bot, arena
from trove_ai.cli import main

JUDGE = "expert:iterations=200"


class FoldsKings:
    """As the second seat, gives up a hand that cannot lose."""

    def __init__(self, seed):
        self.bot = Bot(JUDGE, seed=seed)

    def choose(self, view):
        data = view.to_json()
        return "pass" if data["cards"][1] == "king" else self.bot.choose(view)


@pytest.fixture(scope="module")
def db(tmp_path_factory):
    path = tmp_path_factory.mktemp("a run") / "run.db"
    kuhn_tournament({"Folder": FoldsKings, "other": "random"}, deals=100, db=path)
    return path


def clear(report):
    return {
        (seat, how, each.kind)
        for seat, losses in report.by_seat.items()
        for how in ("played", "missed")
        for each in getattr(losses, how)
        if each.clear
    }


def test_a_planted_weakness_is_found_and_its_command_shows_it(db, capsys):
    report = arena.analyse(db, "folder", judge=JUDGE, seed=3, workers=0)
    assert clear(report) == {("second", "played", "pass"), ("second", "missed", "bet")}
    assert (report.bot, report.games, report.stored_games) == ("Folder", 200, 200)
    worst = report.by_seat["second"].played[0].worst
    game = arena.load_game(db, worst.game)
    assert game.view("second").to_json()["cards"][1] == "king"
    assert str(game.history(None)[worst.step].action) == worst.played == "pass"
    assert worst.command in str(report)
    assert '"second","missed","bet"' in report.to_csv()
    assert main([*shlex.split(worst.command)[1:], "--json"]) == 0
    shown = json.loads(capsys.readouterr().out)
    assert (shown["index"], shown["loss"]) == (worst.step, worst.loss)


def test_a_noisy_judge_finds_no_loss_in_its_own_play(tmp_path):
    noisy = "ismcts:iterations=8"
    kuhn_tournament({"a": noisy, "b": noisy}, deals=300, db=tmp_path / "t.db")
    report = arena.analyse(tmp_path / "t.db", "a", judge=noisy, workers=0)
    assert [losses.interval[0] < 0 for losses in report.by_seat.values()] == [True, True]


def test_the_sample_repeats_whatever_the_workers(db, capsys):
    assert main(["analyse", str(db), "Folder", "--games", "40", "--workers", "2", "--json"]) == 0
    printed = json.loads(capsys.readouterr().out)
    assert (printed["games"], printed["stored_games"]) == (40, 200)
    assert printed == arena.analyse(db, "Folder", games=40, workers=0).to_json()
    other = arena.analyse(db, "Folder", games=40, seed=1, workers=0)
    assert printed["by_seat"] != other.to_json()["by_seat"]


@pytest.mark.parametrize("game", ["trove", "caverna"])
def test_one_game_of_any_kind_is_judged_in_the_bots_own_seat(game, tmp_path):
    arena.match("random", "greedy", game=game, deals=1, seed=1, db=tmp_path / "m.db", workers=0)
    report = arena.analyse(
        tmp_path / "m.db", "random", judge="expert:iterations=2", games=1, workers=0
    )
    (losses,) = report.by_seat.values()
    assert report.decisions == sum(each.decisions for each in losses.played) > 0
    assert losses.interval is None
    assert "in 1 of its 2 games" in str(report)


def test_a_database_of_the_first_release_is_analysed(tmp_path):
    db = shutil.copy(HERE / "samples" / "database-1.sqlite", tmp_path)
    name = arena.load_report(db).standings[0].name
    assert arena.analyse(db, name, judge="expert:iterations=2", games=2, workers=0).decisions > 0


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ([], "one of 'Folder' or 'other'"),
        (["--bot", "Folder"], "--bot sets only the judge"),
        (["othr"], "did you mean 'other'?"),
        (["other", "--games", "0"], "games must be a whole number"),
        (["other", "--at", "3"], "for one game"),
        (["other", "--judge", "exprt"], "did you mean 'expert'?"),
        (["0-1-2-0", "--games", "3"], "not one game"),
        (["0-1-2-9"], "has no game"),
    ],
)
def test_a_wrong_command_gets_one_line(arguments, words, db, capsys):
    assert words in refusal(capsys, "analyse", db, *arguments)
