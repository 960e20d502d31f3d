"""The typed, read-only form of a view."""

import dataclasses
import runpy
from collections.abc import Mapping
from pathlib import Path

import pytest

from playing import every_case, moments
from trove.test_views import SMALLEST
from trove_ai import Game, UsageError, View
from trove_ai.games.caverna.state import CavernaState
from trove_ai.games.trove.state import Place, TroveState

HEADER = {"format", "game", "seats", "seat", "to_move", "options", "components", "words", "tallies"}


def assert_holds(typed, data):
    """Every value in the JSON *data* is found in *typed*, and nothing in that can be changed."""
    assert not isinstance(typed, list | dict | set)
    if isinstance(data, list) and isinstance(typed, Mapping):
        assert len(typed) == len(data)
        for each in data:
            assert_holds(typed[each["x"], each["y"]], each)
    elif isinstance(data, list):
        for pair in zip(typed, data, strict=True):
            assert_holds(*pair)
    elif isinstance(data, dict):
        for key, value in data.items():
            if isinstance(typed, Mapping):
                assert_holds(typed[key], value)
            elif hasattr(typed, "args") and key != "kind":
                assert_holds(typed.args[key], value)
            else:
                assert_holds(getattr(typed if hasattr(typed, key) else typed.at, key), value)
    else:
        assert (typed, type(typed)) == (data, type(data))


@every_case
def test_it_holds_all_that_the_json_does(case):
    for game in moments(case, 3, 12):
        for seat in (*game.seats[-2:], None):
            data = game.view(seat).to_json()
            assert_holds(game.view(seat).state, {k: v for k, v in data.items() if k not in HEADER})


def test_tiles_are_found_by_place_and_nothing_can_be_changed():
    view = Game(seed=1).view("knight")
    state = TroveState.of(view)
    assert state.tiles[0, 0] is state.tiles[state.knight.at] is view.state.tiles[Place(0, 0)]
    assert (state.tiles[0, 0].lit, state.tiles[0, 1].content) == (True, None)
    with pytest.raises(dataclasses.FrozenInstanceError):
        state.knight.hearts = 9
    with pytest.raises(TypeError):
        state.tiles[5, 5] = state.tiles[0, 0]


def test_a_home_board_has_every_good_and_its_tally():
    view = Game("caverna", seats=["dwarves"], seed=1).view("dwarves")
    player = CavernaState.of(view).players["dwarves"]
    assert (player.goods["ruby"], player.cells[3, 2].terrain) == (0, "cavern")
    assert_holds(player, view.to_json()["tallies"]["dwarves"])


def test_the_example_keeps_a_hurt_knight_off_a_tribe():
    example = runpy.run_path(Path(__file__).parents[1] / "examples" / "careful_knight.py")
    tribes = {"moon": {"at": {"x": 0, "y": 1}, "count": 1}}
    view = View.from_json(SMALLEST | {"goblins": {"tribes": tribes}})
    for few, risky in ((0, []), (99, ["step north"])):
        bot = example["CarefulKnight"](seed=1, few=few)
        assert [str(it) for it in view.legal_actions() if bot.is_risky(view.state, it)] == risky
        assert str(bot.choose(view)) not in risky


def test_a_view_of_another_game_is_refused():
    with pytest.raises(UsageError, match="expected a View of trove"):
        TroveState.of(Game("kuhn").view("first"))
