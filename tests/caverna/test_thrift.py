"""No level begs with food to be had, or throws goods away."""

import pytest

from caverna.scenes import feeding, scene
from trove_ai import LEVELS, Bot


def turns(game, among=None):
    """The moves of each level from there, to the end of its run of decisions."""
    view = game.game.view(game.game.to_move)
    bots = [Bot(level, seed=seed) for level in LEVELS for seed in range(3)]
    return [list(map(str, bot.choose_steps(view, iterations=8, among=among))) for bot in bots]


@pytest.mark.parametrize("goods", [{"grain": 4}, {"vegetable": 2}, {"ruby": 2}, {"gold": 9}])
def test_the_family_is_fed_from_whatever_it_has(goods):
    for moves in turns(feeding(**goods)):
        fed = feeding(**goods).play("; ".join(moves[: moves.index("feed") + 1]))
        assert not fed.own.get("begging") and not fed.goods.get("food")


def test_nothing_becomes_food_that_is_not_needed():
    for moves in turns(feeding(food=4, ruby=3, grain=2, donkey=2, gold=5)):
        assert not [move for move in moves if move.startswith("convert")]


def test_the_last_trades_gain_points_and_none_that_gains_is_left():
    goods = {"ruby": 2, "food": 1, "sheep": 0, "donkey": 1, "boar": 1, "cattle": 1}
    last = {"state": {"decision": {"kind": "finish"}}, "forest": "p p p", **goods}
    for moves in turns(scene(**last)):
        assert "spend ruby on sheep" in moves
        assert not [move for move in moves if move.endswith(("wood", "stone", "ore"))]
