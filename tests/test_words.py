"""What holds for the prompts and descriptions of every game."""

import json
import re

import pytest

from playing import every_case, moments
from trove_ai import Game, IllegalActionError, NotationError, View


def words(view):
    return [view.prompt, *(view.describe(action).to_json() for action in view.legal_actions())]


@every_case
def test_two_worlds_with_one_view_get_the_same_words(case):
    views = [game.view(seat) for game in moments(case, 1, 12) for seat in (*game.seats, None)]
    # All of one world first, so that nothing that was worked out for it is still at hand.
    told = [words(view) for view in views]
    for seed, (view, expected) in enumerate(zip(views, told, strict=True)):
        other = view if view.over else view.sample(seed).view(view.seat)
        assert words(View.from_json(other.to_json())) == expected
        assert not re.search(r"None|\{\w*\}|  |\.\.| \.", json.dumps(expected, ensure_ascii=False))
        labels = [each["label"] for each in expected[1:]]
        assert len(set(labels)) == len(labels)


@every_case
def test_whoever_is_not_to_move_is_told_what_a_spectator_is(case):
    for game in moments(case, 2, 25):
        public = game.view(None).prompt
        assert public.endswith(".") and "\n" not in public
        for seat in game.seats:
            assert (game.view(seat).prompt == public) == (seat != game.to_move)


def test_only_a_legal_move_of_the_viewer_is_described():
    game = Game("kuhn", seed=1)
    assert str(game.view("first").describe(" BET ")) == "Bet: Costs 1 chip."
    with pytest.raises(IllegalActionError, match="second is not to move"):
        game.view("second").describe("bet")
    with pytest.raises(IllegalActionError, match="not legal now"):
        game.view("first").describe("deal king")
    with pytest.raises(NotationError):
        game.view("first").describe("dance")
    game.play("bet")
    assert words(game.view("second"))[0].startswith("Call or fold?")
    assert [each["label"] for each in words(game.view("second"))[1:]] == ["Fold", "Call"]
