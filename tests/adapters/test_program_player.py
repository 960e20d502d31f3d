"""A ``cmd:`` player is told when each game starts and ends, whoever hosts it."""

import json
import shlex
import sys
from pathlib import Path

import pytest

from trove_ai import Game
from trove_ai.player import load_player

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
