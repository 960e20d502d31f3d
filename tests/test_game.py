"""`Game`, `View` and `Action` as a user meets them: copies, history, and refusals."""

import copy
import json

import pytest

from playing import play_out
from trove_ai import (
    Action,
    FormatError,
    Game,
    IllegalActionError,
    NotationError,
    TroveError,
    UsageError,
    View,
)

FOUR = ["knight", "goblins", "dragon", "cave"]


def test_a_seed_fixes_the_game_and_no_seed_does_not():
    assert play_out(Game(seed=5)).to_json() == play_out(Game(seed=5)).to_json()
    assert play_out(Game()).to_json()["steps"] != play_out(Game()).to_json()["steps"]


def test_a_copy_is_independent_and_rolls_the_same_dice_unless_given_a_seed():
    game = Game(seed=1)
    before = game.to_json()
    ends = [play_out(each).to_json()["steps"] for each in (game.copy(), copy.deepcopy(game))]
    assert ends[0] == ends[1] != play_out(game.copy(seed=2)).to_json()["steps"]
    assert game.to_json() == before


def test_copies_that_part_ways_keep_their_own_steps():
    game = Game("kuhn", seed=1)
    twin = game.copy()
    game.play("bet")
    twin.play("pass")
    game.undo()
    game.play("pass")
    game.play("pass")
    twin.play("bet")
    assert game.to_json()["steps"][2:] == ["first: pass", "second: pass"]
    assert twin.to_json()["steps"][2:] == ["first: pass", "second: bet"]


def test_each_seats_dice_stay_alike_when_the_players_choose_differently():
    def goblin_rolls(seed):
        history = play_out(Game(seed=11), seed).history("goblins")
        return [str(step.action) for step in history if "Goblins roll" in step.text][:3]

    assert goblin_rolls(1) == goblin_rolls(2)


def test_seats_are_put_in_turn_order_whatever_their_case():
    assert Game(seats=[" Cave", "GOBLINS", "knight"]).seats == ("knight", "goblins", "cave")


def test_there_is_no_result_until_the_end():
    game = Game(seed=1)
    assert (game.result, game.winners, game.scores) == (None, (), {"knight": 0, "goblins": 0})
    play_out(game)
    assert (game.to_move, game.legal_actions()) == (None, [])
    assert game.winners == tuple(seat for seat, score in game.scores.items() if score == 1)


def test_history_can_start_anywhere_and_numbers_its_steps():
    game = play_out(Game(seats=FOUR, seed=2, options={"round_limit": 3}))
    steps = game.history("dragon")
    assert [step.index for step in steps] == list(range(game.step_count))
    assert game.history("dragon", 17) == steps[17:]
    assert game.history("dragon", game.step_count + 5) == []
    assert all(step.text.endswith(".") for step in steps)
    assert json.loads(json.dumps(steps[0].to_json()))["mover"] == "chance"


def test_at_gives_the_game_as_it_stood():
    game = play_out(Game(seed=4, options={"round_limit": 3}))
    for index in (0, 20, game.step_count - 1):
        assert game.at(index).view("goblins") == game.view("goblins", at=index)
    assert game.at(0).outcomes()


@pytest.mark.parametrize(
    ("action", "error", "words"),
    [
        ("fly 1,0", IllegalActionError, "legal actions: pass, place gem|legal actions: place gem"),
        ("stpe north", NotationError, "did you mean 'step'"),
        ("step up", NotationError, r"write it as 'step north\|east\|south\|west'"),
        ("remove 500,0", NotationError, "more than 41"),
        ("roll 1 1 1 1 1 1 1 1", NotationError, "too many dice"),
        ("", NotationError, "expected an Action"),
        (7, NotationError, "expected an Action"),
        (Action.parse("pass", "kuhn"), NotationError, "an action of kuhn"),
    ],
)
def test_a_refused_action_says_why_and_changes_nothing(action, error, words):
    game = Game(seats=FOUR[:3], seed=1)
    while game.to_move != "dragon":
        game.play(game.legal_actions()[0])
    before = game.to_json()
    with pytest.raises(error, match=words) as refusal:
        game.play(action)
    assert isinstance(refusal.value, TroveError) and isinstance(refusal.value, ValueError)
    assert game.to_json() == before


def test_nothing_can_be_played_after_the_end_or_undone_before_the_start():
    with pytest.raises(IllegalActionError, match="the game is over"):
        play_out(Game("kuhn")).play("pass")
    with pytest.raises(IllegalActionError, match="no decision to undo"):
        Game("kuhn").undo()


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"name": "trov"}, "did you mean 'trove'"),
        ({"seats": ["knight"]}, "the knight and the goblins"),
        ({"seats": ["knight", "goblin"]}, "did you mean 'goblins'"),
        ({"seats": ["knight", "goblins", "knight"]}, "twice"),
        ({"seats": 4}, "a list of names"),
        ({"seed": -1}, "a seed is a whole number"),
        ({"seed": "7"}, "a seed is a whole number"),
        ({"chance": "by hand"}, "auto, manual"),
        ({"options": {"rounds_limit": 5}}, "did you mean 'round_limit'"),
        ({"options": {"round_limit": 0}}, "greater than or equal to 1"),
        ({"components": "nowhere.toml"}, "cannot read nowhere.toml"),
    ],
)
def test_a_wrong_argument_is_named(arguments, words):
    with pytest.raises(TroveError, match=words):
        Game(**arguments)


def test_a_wrong_seat_or_index_is_named():
    game = Game(seed=1)
    with pytest.raises(UsageError, match="unknown seat 'dragon'"):
        game.view("dragon")
    with pytest.raises(UsageError, match="index of one of the"):
        game.view("knight", at=game.step_count)
    with pytest.raises(UsageError, match="0 or more"):
        game.history("knight", -1)


def test_a_game_that_was_never_set_up_raises_rather_than_crashes():
    blank = Game.__new__(Game)
    for use in (blank.legal_actions, blank.copy, blank.to_json, blank.undo, lambda: str(blank)):
        with pytest.raises((TypeError, AttributeError)):
            use()


def test_views_are_values():
    game = Game(seed=1)
    assert len({game.view("knight"), game.copy().view("Knight"), game.view("goblins")}) == 2
    assert game.view("knight") != Game(seed=1, options={"round_limit": 9}).view("knight")
    with pytest.raises(AttributeError):
        game.view("knight").seat = "goblins"


def test_a_view_from_a_newer_release_is_refused_by_name():
    data = Game(seed=1).view("knight").to_json() | {"format": 3, "novelty": True}
    with pytest.raises(FormatError, match="has format 3"):
        View.from_json(data)


def test_a_view_never_opens_a_file(tmp_path):
    data = Game(seed=1).view("knight").to_json() | {"components": str(tmp_path / "set.toml")}
    with pytest.raises(FormatError, match="should be a table"):
        View.from_json(data)


def test_an_action_has_named_arguments():
    action = Action.parse("Summon  troll at snake with gem 20")
    assert str(action) == "summon troll at snake with gem 20"
    assert action.kind == "summon"
    assert action.args == {"monster": "troll", "at_snake": True, "gems": (20,)}
    assert Action.parse("to 2, -1").place == (2, -1)
    assert not hasattr(action, "place")
