"""No save destroys another file, and an unfinished one keeps its secrets and its players."""

import io
import json
import shutil
from pathlib import Path

import pytest

import trove_bots
from trove_ai import Bot, Game, Table, UsageError
from trove_ai.frontends.terminal import play, replay

KNIGHT = "play --human knight --bot greedy --seed 22"
WEIGHTS = Path(trove_bots.__file__).parent / "networks" / "trove.weights"


def steps(path):
    return json.loads(Path(path).read_text())["steps"]


def test_a_window_left_open_saves_beside_the_newer_game(run, monkeypatch):
    newer = {}

    class SecondWindow(io.StringIO):
        def readline(self, *size):
            table = Table.load("g.json")
            table.play("knight", table.game.legal_actions()[0])
            table.save("g.json")
            newer["steps"] = steps("g.json")
            return ""

    with monkeypatch.context() as keyboard:
        keyboard.setattr("io.StringIO", lambda typed=None: SecondWindow())
        shown = run(f"{KNIGHT} --save g.json")
    assert steps("g.json") == newer["steps"]
    assert steps("g-2.json") == newer["steps"][: len(steps("g-2.json"))] != newer["steps"]
    assert "g.json was changed by something else" in shown.prose
    assert "--resume g-2.json" in shown.prose


@pytest.mark.parametrize("seed", [1, 2], ids=["a later state", "another game"])
def test_a_finished_game_is_replaced_only_by_force(run, seed):
    run("play --game kuhn --seed 1 --save g.json")
    finished = Path("g.json").read_text()
    again = f"play --game kuhn --human first --seed {seed} --save g.json"
    shown = run(again)
    assert (shown.status, Path("g.json").read_text()) == (2, finished)
    assert "--force" in shown.err
    assert run(f"{again} --force").status == 0
    assert not Game.load("g.json").over


def test_a_game_replaces_an_earlier_state_of_itself(run):
    run(f"{KNIGHT} --save old.json")
    run("play --resume old.json --save new.json", "1")
    assert run("play --resume new.json --save old.json").status == 0
    assert steps("old.json") == steps("new.json")


def test_play_in_python_leaves_other_files_alone(run):
    Path("notes.txt").write_text("mine")
    with pytest.raises(UsageError, match="not an earlier state of this game"):
        play(Table(Game("kuhn")), save="notes.txt")
    assert Path("notes.txt").read_text() == "mine"
    play(Table(Game("kuhn")), save="notes.txt", force=True)
    assert Game.load("notes.txt").over


@pytest.mark.skipif(not Path("/proc/self").exists(), reason="needs a folder that takes no files")
def test_a_folder_that_takes_no_file_is_refused_before_the_game(run):
    shown = run(f"{KNIGHT} --save /proc/g.json")
    assert (shown.status, shown.out) == (2, "")
    assert "no file can be made" in shown.err


def test_resuming_asks_who_takes_an_outside_players_seat_and_runs_nothing(run):
    Path("mine.py").write_text("class Mine:\n    def choose(self, view): return 'bet'\n")
    run("play --game kuhn --human first --bot py:mine.py:Mine --save g.json")
    Path("mine.py").write_text("open('ran', 'w')")
    saved = Path("g.json").read_text()
    shown = run("play --resume g.json", "bet")
    assert (shown.status, Path("g.json").read_text()) == (2, saved)
    assert "second was played by 'py:mine.py:Mine'" in shown.err
    assert "--bot second=SPEC" in shown.err
    assert not Path("ran").exists()
    assert "Result: " in run("play --resume g.json --bot easy", "bet").out


def test_only_playing_on_needs_a_bots_weights(run):
    shutil.copy(WEIGHTS, "mine.weights")
    Table(Game(seed=1), humans=["knight"], bot=Bot("hard", weights="mine.weights")).save("g.json")
    Path("mine.weights").rename("moved.weights")
    assert run("replay g.json --no-chart").status == run("analyse g.json").status == 0
    assert Table.load("g.json").to_json() == json.loads(Path("g.json").read_text())
    refused = run("play --resume g.json")
    assert refused.status == 2
    assert "mine.weights" in refused.err
    assert run("play --resume g.json --bot hard:weights=moved.weights").status == 0


def unfinished(humans):
    """The first player has a Queen and passes; the second has a King and bets."""
    game = Game("kuhn", chance="manual")
    for step in ("deal queen", "deal king", "pass", "bet"):
        game.play(step)
    Table(game, humans=humans).save("g.json")
    return game


@pytest.mark.parametrize(
    ("humans", "flags", "cards"),
    [
        (["first"], "", {"queen"}),
        (["second"], "", {"king"}),
        (["first", "second"], "", set()),
        ([], "", set()),
        (["first"], "--seat all", {"queen", "king"}),
    ],
)
def test_an_unfinished_game_keeps_its_secrets(run, humans, flags, cards):
    unfinished(humans)
    shown = run(f"replay g.json {flags}").out
    assert {card for card in ("queen", "king") if card in shown} == cards
    verdicts = json.loads(run(f"analyse g.json --json {flags}").out)["decisions"]
    assert {{"first": "queen", "second": "king"}[each["mover"]] for each in verdicts} == cards
    shown = "".join(run(f"analyse g.json --at {at} {flags}").out for at in (2, 3, 4))
    assert {card for card in ("queen", "king") if card in shown} == cards


def test_replay_in_python_keeps_an_unfinished_games_secrets(run, capsys):
    replay(unfinished([]), interactive=False)
    shown = capsys.readouterr().out
    assert "as spectator saw it" in shown
    assert "king" not in shown
