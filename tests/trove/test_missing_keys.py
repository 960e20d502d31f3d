"""A key that a hand-written view leaves out is worked out or asked for, and never guessed."""

import copy
import functools
import random
from collections import Counter

import pytest

from playing import next_action
from trove.test_views import SMALLEST, TILES
from trove_ai import FormatError, Game, View

LINE_UPS = (
    ["knight", "goblins"],
    ["knight", "goblins", "dragon"],
    ["knight", "goblins", "dragon", "cave"],
)


@functools.cache
def varied_views():
    """A few views of each decision in each seat's turn, from random games."""
    kept, seen = [], Counter()
    for seed in range(9):
        game, rng = Game(seats=LINE_UPS[seed % 3], seed=seed), random.Random(seed)
        while not game.over:
            view = game.view(game.to_move)
            state = view.state
            kind = seed % 3, state.turn, state.decision.kind, state.round > 0
            seen[kind] += 1
            if seen[kind] <= (12 if state.decision.kind == "rotate" else 2):
                kept.append(view)
            game.play(next_action(game, rng, script=0.3))
    return kept


def without(data, key):
    data = copy.deepcopy(data)
    owner, _, name = key.rpartition(".")
    for table in data["tiles"] if owner == "tiles" else [data[owner] or {} if owner else data]:
        table.pop(name, None)
    return data


@pytest.mark.parametrize(
    "key", ["turn", "knight.steps", "dragon.moves", "cave.must_place", "tiles.keep_open"]
)
def test_leaving_a_key_out_never_changes_the_legal_moves(key):
    fates = set()
    for view in varied_views():
        data = without(view.to_json(), key)
        if key == "turn":
            del data["to_move"]
        try:
            read = View.from_json(data)
        except FormatError as error:
            assert f"{key.removeprefix('tiles')}: this key is required" in str(error)
            assert "would do" in str(error)
            fates.add("asked for")
        else:
            assert read.legal_actions() == view.legal_actions()
            assert read == view or key not in ("turn", "tiles.keep_open")
            fates.add("worked out")
    assert fates == {"asked for", "worked out"}


def test_the_turn_is_worked_out_without_the_pending_work_too():
    worked_out = set()
    for view in varied_views():
        data = without(without(view.to_json(), "turn"), "pending")
        try:
            read = View.from_json(data)
        except FormatError:
            continue
        assert (read.state.turn, read.legal_actions()) == (view.state.turn, view.legal_actions())
        worked_out.add(view.state.decision.kind)
    assert worked_out >= {
        "goblins-turn",
        "dragon-turn",
        "cave-turn",
        "assign",
        "collapse",
        "rotate",
    }


def test_a_tile_that_she_has_entered_keeps_her_way_in_and_then_acts():
    north = TILES[0] | {"lit": True, "content": "spikes", "walls": ["north", "south"]}
    entered = SMALLEST | {
        "decision": {"kind": "rotate", "tile": {"x": 0, "y": 1}},
        "tiles": [north, *TILES[1:]],
        "knight": {"at": {"x": 0, "y": 1}, "steps": 0},
    }
    view = View.from_json(entered)
    assert set(map(str, view.legal_actions())) == {"walls east west"}
    game = view.sample(0)
    game.play("walls east west")
    assert game.view(None).state.knight.hearts == view.state.knight.hearts - 1


def test_a_stored_view_of_format_1_needs_no_open_edge():
    view = next(
        each
        for each in varied_views()
        for tile in each.to_json()["tiles"]
        if tile.get("keep_open", "") is None
    )
    data = without(view.to_json(), "tiles.keep_open") | {"format": 1}
    assert View.from_json(data) == view
