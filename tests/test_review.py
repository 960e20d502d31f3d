"""Reviews of a game, in Python and through `trove-ai analyse`."""

import json
from dataclasses import replace

import pytest

from playing import play_out
from trove_ai import Game
from trove_ai._players.review import is_mistake
from trove_ai.cli import main
from trove_ai.review import review


@pytest.fixture
def blunder(tmp_path):
    """The second player folds a King, which gives up 3 chips of the 4 between worst and best."""
    game = Game("kuhn", chance="manual")
    for step in ("deal queen", "deal king", "bet", "pass"):
        game.play(step)
    game.save(tmp_path / "hand.json")
    return game, str(tmp_path / "hand.json")


def test_a_blunder_is_found_and_measured(blunder):
    verdicts = review(blunder[0], seats=["second"])
    assert len(verdicts) == 1
    (verdict,) = verdicts
    assert (verdict.index, str(verdict.played), str(verdict.analysis.best)) == (3, "pass", "bet")
    assert verdict.loss == 0.75


@pytest.mark.parametrize("judge", ["random", "beginner", "hard"])
def test_a_judge_that_plays_without_a_search_does_not_take_its_slip_for_the_best_move(judge):
    game = play_out(Game(seats=["knight", "goblins"], seed=1, options={"round_limit": 3}))
    for verdict in review(game, bot=judge, iterations=20):
        visits = {each.action: each.visits for each in verdict.analysis.actions}
        assert visits[verdict.analysis.best] == max(visits.values())


def test_each_choice_is_judged_from_its_movers_own_view():
    game = play_out(Game(seats=["knight", "goblins", "cave"], seed=1, options={"round_limit": 2}))
    verdicts = list(review(game, iterations=10))
    assert {verdict.mover for verdict in verdicts} == set(game.seats)
    for verdict in verdicts:
        assert verdict.view == game.view(verdict.mover, at=verdict.index - 1)
        assert len(verdict.view.legal_actions()) > 1


@pytest.mark.parametrize(
    ("iterations", "loss", "mistake"),
    [(200, 0.15, True), (200, 0.1, False), (5000, 0.04, True), (10**6, 0.02, False)],
)
def test_a_longer_search_finds_smaller_mistakes(blunder, iterations, loss, mistake):
    verdict = next(review(blunder[0], iterations=10))
    analysis = replace(verdict.analysis, iterations=iterations)
    assert is_mistake(replace(verdict, analysis=analysis, loss=loss)) == mistake


def test_the_command_marks_the_worst_mistakes(blunder, capsys):
    assert main(["analyse", blunder[1]]) == 0
    assert "step 3: second played 'pass'; 'bet' was 75 higher in value" in capsys.readouterr().out
    assert main(["analyse", blunder[1], "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["worst"][0] == 3


def test_the_command_gives_the_moves_at_one_step(blunder, capsys):
    assert main(["analyse", blunder[1], "--at", "3"]) == 0
    lines = [line.split() for line in capsys.readouterr().out.splitlines()]
    assert ["first:", "?"] in lines
    assert [line[:2] for line in lines if line[-1:] == ["played"]] == [["pass", "25.0"]]
    assert main(["analyse", blunder[1], "--at", "4"]) == 2
    assert "no choice to analyse" in capsys.readouterr().err


def test_the_command_advises_on_a_game_that_is_not_over(tmp_path, capsys):
    game = Game(seed=1)
    game.save(tmp_path / "game.json")
    assert main(["analyse", str(tmp_path / "game.json"), "--at", "0", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["index"] == game.step_count
