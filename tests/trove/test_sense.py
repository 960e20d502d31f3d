"""No level makes a move that is plainly worse than another, or misses a certain win."""

import pytest

from trove.boards import board, collapsing, loot
from trove_ai import LEVELS, Bot

DYING = {"hearts": 1, "revive": False}


def choices(scene, among=None):
    """What any level plays there, over several seeds."""
    view = scene.game.view(scene.game.to_move)
    bots = [Bot(level, seed=seed) for level in LEVELS for seed in range(8)]
    return {str(bot.choose(view, iterations=16, among=among)) for bot in bots}


def turns(scene):
    """Each way that a level plays the rest of the turn, up to a die or another seat's move."""
    view = scene.game.view(scene.game.to_move)
    bots = [Bot(level, seed=seed) for level in LEVELS for seed in range(3)]
    return {tuple(map(str, bot.choose_steps(view, iterations=16))) for bot in bots}


@pytest.mark.parametrize(
    ("scene", "waste", "other"),
    [
        (lambda: board("E X", knight=DYING), "step east", "end"),
        (lambda: board("E m", knight=DYING, moon=[1] * 7), "step east", "end"),
        (lambda: board("E", knight={"loot": loot(3)}), "buy step", "end"),
        (lambda: board("E W", knight={"steps": 2}).play("step east"), "step west", "end"),
        (lambda: board("E W W", knight={"steps": 1}).play("step east"), "sprint", "end"),
        (lambda: board("E W W").play("sprint"), "to 1,0", "to 2,0"),
        (lambda: board("E", knight={"hearts": 2, "credit": 3}), "end", "buy heart"),
        (lambda: board("E . D", turn="dragon"), "play claw", "end"),
        (lambda: board("E . D", turn="dragon", dragon={"cards": ["wing"] * 2}), "play wing", "end"),
    ],
)
def test_no_level_picks_waste_over_anything_else(scene, waste, other):
    assert choices(scene(), among=[waste, other]) == {other}


def test_waste_is_still_played_if_it_is_all_that_the_caller_allows():
    assert choices(board("E X", knight=DYING), among=["step east"]) == {"step east"}


def test_a_step_that_is_paid_for_is_taken():
    scene = board("E W", knight={"steps": 0, "loot": loot(1)}).play("buy step")
    assert {choice.split()[0] for choice in choices(scene)} == {"step"}


def test_a_wing_that_is_played_is_flown():
    dragon = {"cards": ["wing", "claw"], "moves": 0}
    scene = board("E . D", turn="dragon", dragon=dragon).play("play wing")
    assert {choice.split()[0] for choice in choices(scene)} == {"fly"}


def test_a_toll_is_paid_with_the_smallest_card_that_settles_it():
    scene = board("E K . m", turn="goblins", moon={"cards": [1, 3, 3], "may_move": True})
    assert choices(scene.play("move moon", "to 2,0")) == {"pay 1"}


def test_the_last_pillar_is_not_pulled_down_on_everyone():
    scene = collapsing("I E K P .")
    assert scene.legal() == {"remove -1,0", "remove 3,0"}
    assert choices(scene) == {"remove 3,0"}


def test_the_knight_goes_home_by_the_shortest_way_that_is_certain():
    far = board("E W W W KP", knight={"slew_dragon": True})
    assert turns(far) == {("sprint", "to 0,0")}
    weak = board("E W KP", knight={"slew_dragon": True, "hearts": 1, "loot": loot(1)})
    assert turns(weak) == {("step west", "buy step", "step west")}


def test_the_dragon_spends_a_wing_to_get_out_in_this_turn():
    dragon = {"out": True, "cards": ["wing", "claw"]}
    scene = board("- - DP K\nE . . -", turn="dragon", dragon=dragon)
    assert turns(scene) == {("fly 2,0", "play wing", "fly 0,0")}


def test_a_move_with_many_outcomes_does_not_hide_a_certain_win():
    dragon = {"out": True, "cards": ["flame"] * 4 + ["wing"] * 2, "moves": 0}
    scene = board("- # # #\n- # DP K\nE . . #", turn="dragon", dragon=dragon)
    assert turns(scene) == {("play wing", "fly 2,0", "play wing", "fly 0,0")}
    assert "win in this turn" in Bot(seed=1).analyse(scene.game.view("dragon")).reason


def test_the_goblins_attack_when_no_roll_can_save_her():
    moon = {"cards": [3, 3, 2], "may_move": True}
    scene = board("E K m", turn="goblins", knight=DYING, moon=moon)
    assert turns(scene) == {("move moon", "to 1,0")}
    analysis = Bot(seed=1).analyse(scene.game.view("goblins"), iterations=20)
    assert "win in this turn" in analysis.reason


def test_a_win_that_a_roll_could_spoil_is_not_called_certain():
    moon = {"cards": [3, 3], "may_move": True}
    scene = board("E K m", turn="goblins", knight=DYING, moon=moon)
    assert "win in this turn" not in Bot(seed=1).analyse(scene.game.view("goblins")).reason


def test_a_reason_gives_the_share_of_games_that_the_dice_decide():
    moon = {"cards": [3, 1], "may_move": True}
    scene = board("E K m", turn="goblins", knight=DYING, moon=moon).play("move moon")
    view = scene.game.view("goblins")
    reason = Bot(seed=1).analyse(view, among=["to 1,0", "to 3,0"], iterations=200).reason
    # She needs a 4 or more on one die.
    assert any(f"the game is won in {games} games of 10, against 0" in reason for games in "456")


def test_a_reason_knows_the_same_moves_in_another_order():
    scene = board("E m . . . K", turn="goblins", moon={"cards": [1, 2, 3], "may_move": True})
    view = scene.play("move moon", "to 4,0").game.view("goblins")
    reason = Bot(seed=1).analyse(view, among=["pay 1", "pay 2"], iterations=50).reason
    assert "lead to the same position" in reason


def test_the_baselines_still_think_of_every_move():
    view = board("E X", knight=DYING).game.view("knight")
    assert "step east" in {str(Bot("random", seed=seed).choose(view)) for seed in range(40)}
    assert all(each.visits for each in Bot("guided", seed=1).analyse(view, iterations=300).actions)


def test_a_certain_win_is_taken_without_waste():
    moon = {"cards": [1, 3, 3, 3], "may_move": True}
    scene = board("E K . m", turn="goblins", knight=DYING, moon=moon)
    assert turns(scene) == {("move moon", "to 1,0", "pay 1")}


def test_she_goes_back_over_her_trail_for_a_certain_win():
    scene = board("E W KP W", knight={"slew_dragon": True, "steps": 4, "hearts": 1})
    assert turns(scene.play("step east")) == {("step west",) * 3}
