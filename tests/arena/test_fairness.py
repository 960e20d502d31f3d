"""Seatings, luck, and what a bot is told."""

import base64
import json
import random
import warnings
from collections import Counter
from contextlib import closing

import pytest

from arena.helpers import kuhn_match, kuhn_tournament, program, python_bot, without_timings
from trove_ai import Bot, Game, arena
from trove_ai._io.processes import usable_cores
from trove_ai._players.outside.host import HostedProgram
from trove_ai._players.outside.pipes import Pipes
from trove_ai._workers.batch import pickle_code
from trove_ai.arena._schedule import seatings


@pytest.mark.parametrize(("seats", "games"), [(1, 2), (2, 2), (3, 6), (4, 8), (7, 14)])
def test_each_bot_holds_each_seat_equally_often_and_once_alone(seats, games):
    plans = seatings(seats)
    assert len(set(plans)) == len(plans) == games
    for seat in range(seats):
        assert Counter(plan[seat] for plan in plans) == {0: games // 2, 1: games // 2}
        alone = [plan[seat] for plan in plans if plan.count(plan[seat]) == 1]
        assert sorted(alone) == [0, 1]


def test_every_game_of_a_deal_gets_the_same_cards(tmp_path):
    db = tmp_path / "games.db"
    kuhn_tournament(["random", "greedy", "ismcts:iterations=5"], db=db)
    hands = {}
    for row in arena.list_games(db):
        cards = tuple(arena.load_game(db, row["id"]).to_json()["steps"][:2])
        hands.setdefault(row["deal"], []).append(cards)
    assert [(len(each), len(set(each))) for each in hands.values()] == [(6, 1)] * 10
    assert len({each[0] for each in hands.values()}) > 2


def test_the_order_of_the_bots_changes_nothing_and_the_seed_does():
    bots = ["random", "greedy", "ismcts:iterations=5"]
    report = kuhn_tournament(bots)
    assert without_timings(kuhn_tournament(bots[::-1])) == without_timings(report)
    assert kuhn_tournament(bots, seed=2).standings != report.standings


def test_a_gauntlet_pairs_its_bot_with_each_other_and_no_others():
    report = kuhn_tournament(["random", "greedy", "pimc:iterations=5"], gauntlet="Greedy")
    assert {row.name: row.games for row in report.standings} == {
        "greedy": 40,
        "random": 20,
        "pimc:iterations=5": 20,
    }
    assert list(report.cross_table["random"]) == ["greedy"]


@pytest.mark.parametrize(("restart", "processes"), [(False, 2), (True, 4)])
def test_a_program_is_told_its_own_view_and_history_and_no_more(restart, processes, tmp_path):
    notes, db = tmp_path / "notes", tmp_path / "games.db"
    spy = program("spy", notes)
    kuhn_tournament({"a": spy, "b": "random"}, deals=2, seed=987654321, db=db, restart=restart)
    messages = [json.loads(line) for line in notes.read_text().splitlines()]
    assert len({message["pid"] for message in messages}) == processes
    assert "987654321" not in notes.read_text()
    games = iter(arena.list_games(db))
    for message in messages:
        if message["type"] == "start":
            game, seat, told = arena.load_game(db, next(games)["id"]), message["seat"], []
            assert str(game.to_json()["seed"]) not in notes.read_text()
        elif message["type"] != "hello":
            told += message["steps"]
            assert told == [step.to_json() for step in game.history(seat)][: len(told)]
            assert message["view"] == game.view(seat, at=len(told) - 1).to_json()
    assert next(games, None) is None
    assert len(told) == game.step_count


def test_a_python_player_shares_no_process_with_the_game():
    snoop = {"spec": python_bot("Snoop"), "iterations": 7, "time": 1}
    assert kuhn_match(snoop, workers=1).faults == ()
    # The same player does find the game when it is asked to run beside it.
    with pytest.raises(AssertionError):
        kuhn_match(snoop, workers=0)


def test_a_factory_need_not_be_importable_and_plays_alike_wherever_it_runs():
    class Coin:
        def __init__(self, seed):
            self.random = random.Random(seed)

        def choose(self, view):
            return self.random.choice(view.legal_actions())

    far, near = (kuhn_match(Coin, "greedy", deals=20, workers=workers) for workers in (1, 0))
    assert far.bots == ("Coin", "greedy")
    assert without_timings(far) == without_timings(near)


@pytest.mark.parametrize("name", ["trove", "caverna"])
def test_only_the_bytes_of_its_view_cross_to_a_python_player(name, monkeypatch):
    sent, exchange = [], Pipes.exchange

    def overheard(self, line, timeout):
        sent.append(json.loads(line) | {"id": None})
        return exchange(self, line, timeout)

    monkeypatch.setattr(Pipes, "exchange", overheard)
    seats = ["knight", "goblins", "dragon", "cave"] if name == "trove" else None
    game, bot = Game(name, seats=seats, seed=1), Bot("random", seed=1)
    for _ in range(30):
        game.play(bot.choose(game.view(game.to_move)))
    view = game.view(game.to_move)
    twin = view.sample(1)
    assert name == "caverna" or twin._position() != game._position()
    factory = pickle_code(lambda: Bot("ismcts:iterations=20", seed=2))
    with closing(HostedProgram(factory, directory=None, start_timeout=100)) as hosted:
        hosted.start(view, 0)
        answers = [hosted.choose(each.view(view.seat), [], {}, 100) for each in (game, twin)]
    assert sent[-2] == sent[-1]
    assert base64.b64decode(sent[-1]["view"]) == bytes(view._position)
    assert answers == [Bot("ismcts:iterations=20", seed=2).choose(view)] * 2
    with pytest.raises(ValueError, match="bytes, not 3"):
        view._position.engine.restore(b"abc")


def test_timed_bots_on_too_few_cores_get_a_warning_and_others_do_not():
    threads = min(usable_cores() + 1, 256)
    with pytest.warns(arena.ArenaWarning, match=f"timed bots will run {threads} threads"):
        kuhn_match({"spec": "ismcts:time=0.001", "threads": threads}, deals=1, workers=1)
    with warnings.catch_warnings(action="error", category=arena.ArenaWarning):
        kuhn_match({"spec": "ismcts:iterations=9", "threads": threads}, deals=1, workers=1)
