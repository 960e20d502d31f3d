"""The skill dial, the turn's clock, chances, and the line and reason of an analysis."""

import pickle
import re

import pytest

from playing import moments, play_out
from trove_ai import LEVELS, Bot, FormatError, Game, UsageError
from trove_ai.table import Table

CASES = [
    {"seats": "knight,goblins,dragon,cave"},
    {"name": "caverna", "seats": "adventurers,dwarves"},
    {"name": "kuhn"},
]


def decisions(case, count):
    """Some movers' views, from a game of the script."""
    game, bot, views = Game(**case, seed=3), Bot("greedy", seed=1), []
    while game.to_move:
        views.append(game.view(game.to_move))
        game.play(bot.choose(views[-1]))
    return views[:: max(len(views) // count, 1)]


@pytest.mark.parametrize("level", LEVELS)
def test_each_level_is_a_point_on_the_dial(level):
    skill = LEVELS.index(level) / (len(LEVELS) - 1)
    named, dialled = Bot(level, seed=1), Bot(f"expert:skill={skill}", seed=1)
    for view in decisions(CASES[0], 15):
        assert named.choose(view, iterations=20) == dialled.choose(view, iterations=20)


def test_a_bot_looks_further_ahead_as_its_skill_rises():
    view = Game(seed=1).view("knight")
    bots = [Bot(f"expert:skill={skill}", seed=1) for skill in (0.8, 0.9, 0.99, 1)]
    counts = [bot.analyse(view, iterations=6000).iterations for bot in bots]
    assert counts == sorted(set(counts)) and counts[-1] == 6000


@pytest.mark.parametrize("spec", ["expert:skill=1.5", "hard:skill=0.5", "expert:turn_time=-1"])
def test_a_dial_that_is_out_of_range_is_refused(spec):
    with pytest.raises(FormatError, match=r"skill|turn_time"):
        Bot(spec)


def test_a_saved_table_keeps_each_seats_skill_and_its_clock():
    table = Table(Game(seed=1), bot="expert:skill=0.35", turn_time=2)
    table.seat("goblins", "expert:skill=0.7,turn_time=1")
    for again in (Table.from_json(table.to_json()), pickle.loads(pickle.dumps(table))):
        assert again.to_json()["table"]["turn_time"] == 2
        specs = [bot.spec for bot in again.players.values()]
        assert specs == ["expert:skill=0.35", "expert:skill=0.7,turn_time=1"]


class Spender:
    """Takes all the time that it is given, by a clock that only it moves."""

    def __init__(self):
        self.now, self.given = 0.0, []

    def choose(self, view, time):
        self.now += time
        self.given.append((view.to_json()["round"], view.to_json()["turn"], time))
        return Bot("hard", seed=1).choose(view)


def test_the_bots_share_one_clock_a_turn_and_obvious_moves_take_none_of_it(monkeypatch):
    player = Spender()
    monkeypatch.setattr("time.perf_counter", lambda: player.now)
    Table(Game(**CASES[0], seed=2), bot=player, turn_time=2).advance()
    turns = {}
    for *turn, time in player.given:
        turns.setdefault(tuple(turn), []).append(time)
    assert 1.5 < max(map(sum, turns.values())) <= 2
    assert sum(sum(times) > 1 for times in turns.values()) > len(turns) / 2
    assert 0.1 < [time for *_, time in player.given].count(0) / len(player.given) < 0.8


def test_a_callers_budget_replaces_a_specs_clock():
    view = Game(seed=1).view("knight")
    assert Bot("expert:turn_time=0").analyse(view).iterations == 1
    assert Bot("expert:turn_time=0").analyse(view, iterations=30).iterations == 30
    with pytest.raises(UsageError, match="turn_time must be a number"):
        Table(Game()).step(turn_time="2")


@pytest.mark.parametrize("case", CASES)
def test_chances_are_probabilities_for_any_viewer_at_any_moment(case):
    for game in moments(case, 1, 5):
        for seat in (*game.seats, None):
            chances = Bot(seed=1).chances(game.view(seat))
            assert list(chances) == list(game.seats)
            assert min(chances.values()) >= 0 and sum(chances.values()) < 1.0001


@pytest.mark.parametrize("case", CASES[:2])
def test_the_chances_of_a_finished_game_are_its_result(case):
    game = Game(**case, seed=1)
    play_out(game)
    shares = {seat: (seat in game.winners) / max(len(game.winners), 1) for seat in game.seats}
    assert Bot().chances(game.view(None)) == shares


def test_cavernas_chances_leave_out_the_margin():
    *_, view = decisions(CASES[1], 1000)
    analysis = Bot(seed=1).analyse(view, iterations=50)
    assert sorted(analysis.win_chances.values()) == [0, 1]
    assert 0 < analysis.actions[0].value < 1


@pytest.mark.parametrize("case", CASES)
def test_the_line_can_be_played_and_stops_where_the_bot_has_no_more_say(case):
    longest = 0
    for view in decisions(case, 25):
        analysis = Bot(seed=1).analyse(view, iterations=60)
        assert analysis.line[0] == analysis.best
        world = view.sample(5)
        for action in analysis.line:
            assert world.to_move == view.seat
            world.play(action)
        longest = max(longest, len(analysis.line))
    assert longest > 2 or case == CASES[2]


@pytest.mark.parametrize("case", CASES)
def test_a_reason_names_the_move_and_is_the_same_for_the_same_view(case):
    for view in decisions(case, 6):
        analysis = Bot(seed=1).analyse(view, iterations=60)
        copy = pickle.loads(pickle.dumps(analysis))
        assert analysis.reason == copy.reason == analysis.to_json()["reason"]
        assert view.describe(analysis.best).label in analysis.reason
        assert re.fullmatch(r"[^{}]+\.", analysis.reason)
