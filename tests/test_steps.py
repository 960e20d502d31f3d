"""A bot's whole move, and a list of moves to choose from that has a wrong one."""

import re

import pytest

from playing import every_case, moments
from trove_ai import Bot, Game, IllegalActionError, NotationError


@every_case
def test_the_steps_are_those_of_deciding_each_in_turn(case):
    lengths = []
    for game in moments(case, 2, 25)[:-1]:
        if (seat := game.to_move) == "chance":
            continue
        bot = Bot("greedy", seed=1)
        steps = bot.choose_steps(game.view(seat))
        for action in steps:
            assert action == bot.choose(game.view(seat))
            game.play(action)
        assert game.to_move != seat
        lengths.append(len(steps))
    assert max(lengths) > 1 or case["name"] == "kuhn"


def test_among_is_for_the_first_step():
    game = Game("caverna", seats=["dwarves", "dwarves"], seed=1)
    view = game.view(game.to_move)
    steps = Bot("easy", seed=1).choose_steps(
        view.to_json(), iterations=20, among=["place excavation"]
    )
    assert (str(steps[0]), str(steps[-1])) == ("place excavation", "end")


@pytest.mark.parametrize(
    ("entry", "error", "words"),
    [
        (
            "step north",
            IllegalActionError,
            "'step north', which is not legal: there is a wall to her north (K2)",
        ),
        (
            "fly 0,1",
            IllegalActionError,
            "the decision now is 'knight-turn', which is not answered by 'fly' (K2)",
        ),
        ("dance", NotationError, "'dance'"),
    ],
)
def test_among_names_the_entry_and_the_rule(entry, error, words):
    game = Game(seed=1)
    game.play("walls north east")
    with pytest.raises(error, match=rf"^among\[1\].*{re.escape(words)}"):
        Bot("random").choose(game.view("knight"), among=["end", entry])


def test_every_refused_move_of_trove_cites_a_rule():
    cases = [{"seats": seats} for seats in ("knight,goblins,dragon", "knight,goblins,dragon,cave")]
    games = [
        it for seed in range(3) for case in cases for it in moments(case, seed, 25, "auto")[:-1]
    ]
    views = [game.view(game.to_move) for game in games]
    # A few of each kind.
    pool = {(it.kind, len(str(it)) % 3): it for view in views for it in view.legal_actions()}
    bot = Bot("random")
    for view in views:
        legal = view.legal_actions()
        for action in (each for each in pool.values() if each not in legal):
            with pytest.raises(IllegalActionError, match=r"[A-Z]\d+\)|no tile at") as refusal:
                bot.choose(view, among=[action])
            if action.kind in {each.kind for each in legal}:
                assert "is not answered by" not in str(refusal.value)
