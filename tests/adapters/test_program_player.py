"""A ``cmd:`` player is told when each game starts and ends, whoever hosts it."""

import json
import shlex
import sys
from pathlib import Path

import pyspiel
import pytest

from trove_ai import Game, load_player
from trove_ai.adapters.openspiel import SpielBot, load_game
from trove_ai.adapters.pettingzoo import env

PROGRAM = Path(__file__).parents[1] / "arena" / "bots" / "program.py"


def program(*arguments):
    return load_player("cmd:" + shlex.join(map(str, [sys.executable, PROGRAM, *arguments])), seed=4)


@pytest.fixture
def spy(tmp_path):
    """A player, and a function that returns the messages that it has had."""
    notes = tmp_path / "notes"
    notes.touch()
    player = program("spy", notes)
    yield player, lambda: [json.loads(line) for line in notes.read_text().splitlines()]
    player.close()


def types(messages):
    return [message["type"] for message in messages]


def play_first_seat(player):
    game = Game("kuhn", seed=1)
    game.play(player.choose(game.view("first")))
    game.play("pass")
    player.end_game(game.view("first"), game.result.to_json())
    return game


def test_each_game_has_a_start_an_end_and_a_seed_of_its_own(spy):
    player, heard = spy
    games = [play_first_seat(player) for _ in range(2)]
    assert types(heard()) == ["hello", *["start", "choose", "end"] * 2]
    assert heard()[3]["result"] == games[0].result.to_json()
    assert heard()[1]["seed"] == 4 != heard()[4]["seed"]


def test_an_abandoned_game_ends_only_if_it_had_started(spy):
    player, heard = spy
    game = Game("kuhn", seed=1)
    player.observe(game.history("first")[0])
    player.end_game(game.view("first"), None)
    player.choose(game.view("first"))
    player.end_game(game.view("first"), None)
    assert types(heard()) == ["hello", "start", "choose", "end"]
    assert heard()[2]["steps"] == []
    assert heard()[3]["result"] == {"winners": [], "scores": None, "cause": "abandoned"}


def test_a_program_that_exits_after_its_game_is_started_again():
    player = program("one-game")
    assert all(play_first_seat(player).over for _ in range(3))
    player.close()


def test_an_environment_ends_each_episode_and_seeds_the_program(spy):
    player, heard = spy
    table = env("kuhn", bots={"first": player})
    table.reset(seed=1)
    table.step("pass")
    result = table.game.result.to_json()
    for seed in (2, 1):
        table.reset(seed=seed)
    table.close()
    assert types(heard()) == ["hello", *["start", "choose", "end"] * 3]
    starts, ends = heard()[1::3], heard()[3::3]
    assert starts[0]["seed"] == starts[2]["seed"] != starts[1]["seed"]
    assert ends[0]["result"] == result
    assert [end["result"]["cause"] for end in ends[1:]] == ["abandoned"] * 2


def test_openspiel_starts_and_ends_each_game(spy):
    player, heard = spy
    bots = [SpielBot(player), SpielBot("random")]
    for seed in range(2):
        returns = pyspiel.evaluate_bots(load_game("kuhn").new_initial_state(), bots, seed)
        assert list(heard()[-1]["result"]["scores"].values()) == returns
        steps = [step for message in heard()[-2:] for step in message["steps"]]
        assert [step["index"] for step in steps] == [0, 1, 2, 3]
    assert types(heard()) == ["hello", *["start", "choose", "end"] * 2]
