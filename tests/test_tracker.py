"""A tracker that is told only what its seat sees."""

import json
import pickle
import random
import subprocess
import sys
from pathlib import Path

import pytest

from playing import every_case, moments, next_action
from trove_ai import (
    FormatError,
    Game,
    IllegalActionError,
    NotationError,
    Tracker,
    UsageError,
    View,
)

EXAMPLE = Path(__file__).parents[1] / "examples" / "tracked_bot.py"


def told(game, seat):
    tracker = Tracker(game.name, seats=game.seats, seat=seat, options=game.options)
    for step in game.history(seat):
        tracker.tell(str(step.action))
    return tracker


def seen_in(game, seat):
    """Each step that could come next in *game*, as *seat* would see it."""
    for action in game.legal_actions():
        twin = game.copy()
        twin.play(action)
        yield twin.history(seat, game.step_count)[0].action


@every_case
def test_it_has_its_seats_view_after_every_step(case):
    for seed in range(2):
        game = moments(case, seed, 0)[-1]
        for seat in (*game.seats, None)[seed::2]:
            tracker, history = Tracker(**case, seat=seat), game.history(seat)
            for step in history:
                assert tracker.expected().mover == step.mover
                assert step.action in tracker.expected().actions
                tracker.tell(str(step.action))
                assert tracker.view == game.view(seat, step.index)
            assert tracker.expected() == (None, [])
            assert tracker.history(len(history) - 20 if len(history) > 20 else 0) == history[-20:]


@every_case
def test_it_expects_all_that_a_sample_allows_and_each_step_leaves_a_sound_view(case):
    rng = random.Random(1)
    for game in moments(case, 1, 25)[:-1]:
        seat = rng.choice([*game.seats, None])
        tracker = Tracker.from_view(game.view(seat))
        expected = tracker.expected().actions
        assert set(seen_in(tracker.view.sample(rng.getrandbits(32)), seat)) <= set(expected)
        tracker.tell(rng.choice(expected))
        assert View.from_json(tracker.view.to_json()) == tracker.view


@every_case
def test_any_expected_step_can_be_followed_to_the_end_of_a_game(case):
    rng = random.Random(2)
    for seat in (*Game(**case).seats, None):
        tracker = Tracker(**case, seat=seat)
        while not tracker.view.over:
            tracker.tell(rng.choice(tracker.expected().actions))
        assert tracker.view.sample(1).result


def test_it_takes_steps_actions_and_words():
    game = Game("kuhn", seed=1)
    first, second = game.history("first")
    tracker = Tracker("kuhn", seat="First")
    tracker.tell(first)
    tracker.tell(second.action)
    tracker.tell(" BET\n")
    game.play("bet")
    assert (tracker.view, tracker.step_count) == (game.view("first"), 3)


def test_a_refusal_says_what_could_have_happened_and_changes_nothing():
    tracker = Tracker("kuhn", seat="first")
    tracker.tell("deal queen")
    before = tracker.to_json()
    with pytest.raises(IllegalActionError, match=r"does not see that much.*from chance: deal$"):
        tracker.tell("deal king")
    with pytest.raises(NotationError):
        tracker.tell("raise")
    assert tracker.to_json() == before
    tracker.tell("deal")
    tracker.tell("bet")
    calls = "pass, bet showing queen and jack, bet showing queen and king"
    with pytest.raises(IllegalActionError, match=f"expected from second: {calls}"):
        tracker.tell("bet showing queen and queen", force=True)
    tracker.tell("pass")
    with pytest.raises(IllegalActionError, match="the game is over"):
        tracker.tell("pass")


def test_undo_goes_back_to_the_start_and_leaves_a_copy_alone():
    game = Game(seats="knight,goblins,dragon", seed=1)
    tracker = told(game, "dragon")
    twin = tracker.copy()
    for index in reversed(range(game.step_count)):
        assert tracker.view == game.view("dragon", index)
        tracker.undo()
    with pytest.raises(IllegalActionError, match="no step to undo"):
        tracker.undo()
    assert twin.view == game.view("dragon")


@pytest.fixture
def tracker():
    game = Game(seed=1)
    game.play("walls north east")
    return told(game, "goblins")


def test_a_fact_is_corrected_and_play_goes_on_from_it(tracker):
    before = tracker.view
    tracker.correct({"Knight": {"hearts": 1.0}, "tiles": {"0, 0": {"walls": ["south", "west"]}}})
    words = [str(action) for action in tracker.expected().actions]
    assert "sprint" not in words and "step north" in words and "step south" not in words
    tracker.undo()
    assert tracker.view == before


def test_caverna_is_corrected_in_the_same_way():
    tracker = told(Game("caverna", seed=1), "dwarves")
    tracker.correct({"players": {"dwarves": {"goods": {"wood": 7}}}})
    assert tracker.view.to_json()["players"]["dwarves"]["goods"]["wood"] == 7


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"knight": {"hearts": 9}}, "more hearts than her level cards"),
        ({"knight": {"harts": 2}}, "did you mean 'hearts'"),
        ({"knight": {"gold": 5}}, "knight.gold follows from the rest"),
        ({"knight": {"at": {"x": 7, "y": 7}}}, "no tile at 7,7"),
        ({"tiles": {"north": {}}}, "a key such as '1,0'"),
        ({"tiles": {"7,7": None}}, "nothing at 7,7"),
        ({"tiles": {"0,1": 3}}, "should be a table"),
        ({"tiles": {"0,0": {"walls": ["north", "east", "south", "west"]}}}, "four walls"),
        ({"goblins": {"tribes": {"moon": {"count": 2}}}}, "each must be listed"),
        ({"decision": {"kind": "gold", "size": [1]}}, "size"),
    ],
)
def test_a_correction_that_makes_no_sense_is_refused(tracker, changes, message):
    before = tracker.to_json()
    with pytest.raises(FormatError, match=message):
        tracker.correct(changes, force=True)
    assert tracker.to_json() == before


def test_wrong_arguments_are_named(tracker):
    for call in (lambda: tracker.correct("hearts"), lambda: Tracker.from_view({})):
        with pytest.raises(UsageError):
            call()
    with pytest.raises(UsageError, match="unknown seat 'dragon'"):
        Tracker(seat="dragon")


def test_all_of_it_is_saved_and_can_still_be_undone(tracker, tmp_path):
    start = tracker.view
    tracker.correct({"knight": {"bombs": 2}})
    tracker.tell("step south")
    tracker.tell("reveal open spikes", force=True)
    tracker.save(tmp_path / "seat.json")
    for again in (Tracker.load(tmp_path / "seat.json"), pickle.loads(pickle.dumps(tracker))):
        assert (again.view, again.history()) == (tracker.view, tracker.history())
        for _ in range(3):
            again.undo()
        assert again.view == start


def test_stored_steps_that_do_not_fit_are_refused_unless_the_rules_have_changed(tracker):
    stored = tracker.to_json()
    stored["steps"][2] = "attack"
    with pytest.raises(FormatError, match=r"steps\[2\]: 'attack' cannot happen"):
        Tracker.from_json(stored)
    later = Tracker.from_json(json.dumps(stored | {"rules": 1}))
    assert (later.view, later.step_count) == (tracker.view, tracker.step_count)
    assert Tracker.from_json(later.to_json()).to_json()["earlier"] == stored["steps"]
    with pytest.raises(FormatError, match="has format 2, but this release reads up to 1"):
        Tracker.from_json(stored | {"format": 2})


def test_the_example_plays_a_seat_for_a_separate_program():
    assert len(EXAMPLE.read_text().splitlines()) < 30
    seats, rng = "knight,goblins,dragon", random.Random(1)
    game, sent, answers = Game(seats=seats, seed=1, options={"round_limit": 3}), 0, 0
    command = [sys.executable, EXAMPLE, "dragon", seats]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as bot:
        while not game.over:
            for step in game.history("dragon", sent):
                print(step.action, file=bot.stdin, flush=True)
            sent, answers = game.step_count, answers + (game.to_move == "dragon")
            game.play(bot.stdout.readline() if game.to_move == "dragon" else next_action(game, rng))
    assert bot.returncode == 0 and answers > 5
