"""Kuhn poker's rules, and the search checked on answers that can be worked out by hand."""

import pytest

from trove_ai import Bot, Game

SEARCHES = ["pimc", "ismcts", "mo-ismcts", "guided"]


def hand(first, second, *moves):
    game = Game("kuhn", chance="manual")
    for action in (f"deal {first}", f"deal {second}", *moves):
        game.play(action)
    return game


def values(spec, game):
    analysis = Bot(spec, seed=1).analyse(game.view(game.to_move), iterations=40_000)
    return {str(each.action): 4 * each.value - 2 for each in analysis.actions}


@pytest.mark.parametrize(
    ("moves", "chips", "cause"),
    [
        ("pass pass", -1, "showdown"),
        ("bet bet", -2, "showdown"),
        ("pass bet bet", -2, "showdown"),
        ("bet pass", 1, "fold"),
        ("pass bet pass", -1, "fold"),
    ],
)
def test_every_line_pays_the_right_chips(moves, chips, cause):
    game = hand("queen", "king", *moves.split())
    assert game.scores == {"first": chips, "second": -chips}
    assert game.result.cause == cause


def test_cards_are_shown_only_at_a_showdown():
    assert hand("jack", "king", "bet", "pass").view("first").to_json()["cards"] == ["jack", None]
    assert hand("jack", "king", "bet", "bet").view("first").to_json()["cards"] == ["jack", "king"]


@pytest.mark.parametrize("seat", ["first", "second", None])
def test_the_move_that_brings_the_showdown_shows_both_cards(seat):
    called, folded = (hand("jack", "king", "bet", answer) for answer in ("bet", "pass"))
    step = called.history(seat)[-1]
    assert (str(step.action), step.action.kind) == ("bet showing jack and king", "bet")
    assert step.text.endswith("The first player shows a jack, and the second a king.")
    assert str(folded.history(seat)[-1].action) == "pass"
    assert called.to_json()["steps"][-1] == "second: bet"


@pytest.mark.parametrize("spec", [*SEARCHES, "greedy", "expert"])
@pytest.mark.parametrize(("card", "answer"), [("king", "bet"), ("jack", "pass")])
def test_a_king_calls_and_a_jack_folds(spec, card, answer):
    assert str(Bot(spec, seed=1).choose(hand("queen", card, "bet").view("second"))) == answer


@pytest.mark.parametrize("spec", ["ismcts", "mo-ismcts", "guided"])
def test_calling_with_a_queen_is_worth_nothing_and_folding_loses_the_ante(spec):
    chips = values(spec, hand("king", "queen", "bet"))
    assert chips["pass"] == -1
    assert chips["bet"] == pytest.approx(0, abs=0.25)


def test_determinized_uct_assumes_an_opponent_who_sees_its_card_and_ismcts_does_not():
    # Holding a Queen, a clairvoyant opponent folds the Jack and calls with the King: -0.5.
    # One who cannot tell its cards apart always calls, which is worth 0.
    game = hand("queen", "king")
    analyse = {"iterations": 400_000, "among": ["bet"]}
    fused = Bot("pimc:samples=1000", seed=1).analyse(game.view("first"), **analyse)
    joined = Bot("ismcts", seed=1).analyse(game.view("first"), **analyse)
    assert 4 * fused.win_chances["first"] - 2 == pytest.approx(-0.5, abs=0.15)
    assert 4 * joined.win_chances["first"] - 2 == pytest.approx(0, abs=0.05)
