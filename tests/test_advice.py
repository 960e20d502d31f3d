"""A refused view names a key, and a value with which it is accepted."""

import copy
import functools
import json
import operator
import random
import re
from pathlib import Path

import pytest

from playing import GAMES, moments
from trove_ai import Bot, FormatError, Game, View

ADVICE = re.compile(r"; (?:leaving out (\S+)|(\S+) = (.+)) would do$")
HEADER = ("format", "game", "seats", "seat", "options", "components", "words", "tallies")
GONE = object()


def changed(data, path, value):
    data = inner = copy.deepcopy(data)
    for key in path[:-1]:
        inner = inner.setdefault(key, {}) if isinstance(inner, dict) else inner[key]
    if value is GONE:
        del inner[path[-1]]
    elif isinstance(inner, list):
        inner[path[-1] : path[-1] + 1] = [value]
    else:
        inner[path[-1]] = value
    return data


def slips(data, path=()):
    """Each number a little or far off, and each flag the wrong way."""
    if isinstance(data, dict | list):
        for key, inner in data.items() if isinstance(data, dict) else enumerate(data):
            if path or key not in HEADER:
                yield from slips(inner, (*path, key))
    elif isinstance(data, bool):
        yield path, not data
    elif isinstance(data, int):
        yield from ((path, data + by) for by in (-1, 3, 500))


def follow(advice, data):
    left_out, key, value = advice.groups()
    path = [int(it) if it.isdigit() else it for it in re.findall(r"[^.\[\]]+", left_out or key)]
    return changed(data, path, GONE if left_out else json.loads(value))


@pytest.mark.parametrize("name", ["trove", "caverna"])
def test_a_slip_is_refused_with_a_key_and_a_value_that_would_do(name):
    rng, refusals, followed = random.Random(1), 0, 0
    for case in GAMES[name].CASES[:4]:
        for game in moments(case, 1, 3, "auto")[:-1]:
            view = game.view(game.to_move).to_json()
            for path, value in rng.sample(list(slips(view)), 12):
                try:
                    View.from_json(data := changed(view, path, value))
                except FormatError as error:
                    refusals += 1
                    assert re.match(r"view: (\w+)", str(error))[1] in view
                    if advice := ADVICE.search(str(error)):
                        View.from_json(follow(advice, data))
                        followed += 1
    assert followed > 0.85 * refusals > 30


@pytest.mark.parametrize(
    ("name", "path"), [("trove", ["tiles"]), ("caverna", ["players", "dwarves", "cells"])]
)
def test_any_mistyped_place_of_a_tile_is_refused_with_a_value_that_would_do(name, path):
    game, bot = Game(name, seed=1), Bot("greedy", seed=1)
    for _ in range(60):
        game.play(bot.choose(game.view(game.to_move)))
    view = game.view(game.to_move).to_json()
    tiles = functools.reduce(operator.getitem, path, view)
    refusals = 0
    for index, tile in enumerate(tiles):
        try:
            View.from_json(data := changed(view, [*path, index, "x"], tile["x"] + 3))
        except FormatError as error:
            refusals += 1
            View.from_json(follow(ADVICE.search(str(error)), data))
    assert refusals > 3


@pytest.mark.parametrize("name", ["trove", "caverna"])
def test_every_fault_that_the_checks_know_has_its_keys(name):
    checks = Path(__file__).parents[1] / "core_ext" / "trove_core" / "games" / name / "checks"
    source = "".join(path.read_text() for path in checks.glob("*.pxd"))
    # Of the bookkeeping that no view can reach, and of steps, nothing is asked of a view.
    inner = re.compile("conserved|derived|has cut|miscounted|neither bare")
    faults = [it for it in re.findall(r'return "(.+)"', source) if not inner.search(it)]
    suspects = Game(name)._ruleset.suspects
    assert len(faults) > 30
    assert [it for it in faults if not any(re.search(words, it) for words in suspects)] == []


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"cards": ["king", "king"]}, "is hidden from seat 'second'; leave it out"),
        (
            {"moves": ["bet", "pass", "bet"], "to_move": GONE},
            r"moves\[\d\]: there is a move after.*would do",
        ),
        ({"to_move": "first"}, 'to_move = "second" would do'),
        ({"format": GONE}, "format: this key is required, as in format = 1"),
        ({"seats": GONE}, r'as in seats = \["first", "second"\]'),
    ],
)
def test_a_game_without_a_list_of_keys_gives_advice_too(change, words):
    game = Game("kuhn", seed=1)
    game.play("bet")
    data = game.view("second").to_json() | change
    with pytest.raises(FormatError, match=words):
        View.from_json({key: value for key, value in data.items() if value is not GONE})


def test_a_view_of_caverna_takes_its_turn_from_the_seat_to_move():
    game = Game("caverna", options={"start": "first-seat"}, seed=1)
    while game.to_move != "dwarves":
        game.play(game.legal_actions()[-1])
    view = game.view("dwarves")
    assert View.from_json(changed(view.to_json(), ["turn"], GONE)) == view
