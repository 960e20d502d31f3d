"""`Bot`: specs, budgets, threads, background searches and interruption."""

import asyncio
import pickle
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from playing import moments
from trove_ai import LEVELS, STRATEGIES, Bot, FormatError, Game, IllegalActionError, UsageError

FOREVER = 3600


@pytest.fixture(scope="module")
def view():
    game = Game(seats=["knight", "goblins", "dragon", "cave"], seed=7)
    while game.to_move != "knight":
        game.play(game.legal_actions()[-1])
    return game.view("knight")


@pytest.mark.parametrize("spec", STRATEGIES + LEVELS)
def test_every_bot_plays_every_seat_to_the_end(spec):
    game = Game(seats=["knight", "goblins", "dragon", "cave"], seed=1)
    bot = Bot(spec, seed=1)
    while not game.over:
        game.play(bot.choose(game.view(game.to_move), iterations=3))
    assert game.result.cause


@pytest.mark.parametrize("spec", STRATEGIES + LEVELS)
@pytest.mark.parametrize("threads", [1, 3])
def test_a_seeded_answer_depends_only_on_the_view(view, spec, threads):
    bot = Bot(spec, seed=9, threads=threads)
    first = bot.analyse(view, iterations=40)
    bot.choose(Game(seed=1).view("knight"), iterations=5)
    again = pickle.loads(pickle.dumps(bot)).analyse(view.to_json(), iterations=40)
    assert (first.actions, first.win_chances) == (again.actions, again.win_chances)
    assert bot.choose(view, iterations=40) == first.best


def test_seeds_differ_and_no_seed_is_fresh_each_time(view):
    assert len({Bot("random", seed=seed).choose(view) for seed in range(40)}) > 1
    assert len({Bot("random").choose(view) for _ in range(40)}) > 1


@pytest.mark.parametrize("spec", ["mo-ismcts", "guided", "medium", "expert"])
def test_eight_threads_that_share_a_bot_get_the_answers_of_one(spec):
    cases = [{}, {"seats": "knight,goblins,dragon,cave"}, {"name": "caverna"}, {"name": "kuhn"}]
    games = [game for case in cases for game in moments(case, 2, 4, "auto")[:-1]]
    views, bot = [game.view(game.to_move) for game in games], Bot(spec, seed=2)
    together = threading.Barrier(8)

    def answers(order):
        found = {view: bot.analyse(view, iterations=8) for view in order}
        return {view: (each.best, each.actions, each.win_chances) for view, each in found.items()}

    def in_a_thread(first):
        together.wait()
        return answers(views[first:] + views[:first])

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(in_a_thread, range(8))) == [answers(views)] * 8


@pytest.mark.parametrize("threads", [1, 2, 7])
def test_an_analysis_adds_up(view, threads):
    analysis = Bot("mo-ismcts", seed=1, threads=threads).analyse(view, iterations=101)
    visits = [each.visits for each in analysis.actions]
    assert analysis.iterations == sum(visits) == 101
    assert visits == sorted(visits, reverse=True)
    assert {each.action for each in analysis.actions} == set(view.legal_actions())
    assert analysis.win_chances["knight"] == analysis.actions[0].value
    assert list(analysis.win_chances) == list(view.seats)
    assert 0 < sum(analysis.win_chances.values()) <= 1 + 1e-9
    assert analysis.steps > analysis.iterations and analysis.seconds > 0
    assert analysis.to_json()["best"]["text"] == str(analysis.best)


def test_the_budget_is_the_callers_or_else_the_specs_or_else_the_default():
    view = Game("kuhn", seed=1).view("first")
    assert Bot("ismcts").analyse(view).iterations == 1000
    assert Bot("ismcts:iterations=7").analyse(view).iterations == 7
    assert Bot("ismcts:iterations=7").analyse(view, iterations=9).iterations == 9
    assert Bot("ismcts").analyse(view, time=FOREVER, iterations=9).iterations == 9
    assert Bot("ismcts:time=0").analyse(view).iterations == 1
    assert Bot("ismcts").analyse(view, time=0, iterations=9).iterations == 1


@pytest.mark.parametrize("level", LEVELS[:-1])
def test_a_level_below_expert_never_exceeds_its_budget(level):
    view = Game("kuhn", seed=1).view("first")
    usual = Bot(level).analyse(view).iterations
    assert Bot(level).analyse(view, time=FOREVER).iterations == usual
    assert Bot(level).analyse(view, iterations=10**6).iterations == usual


@pytest.mark.parametrize("spec", ["random", "greedy", "ismcts", "expert"])
def test_among_limits_the_choice_and_a_forced_move_needs_no_search(view, spec):
    bot = Bot(spec, seed=1)
    assert str(bot.choose(view, among=["END"], time=FOREVER)) == "end"
    assert str(bot.choose(view, among=["end", "sprint"], iterations=20)) in ("end", "sprint")


@pytest.mark.parametrize("spec", ["pimc", "ismcts", "mo-ismcts", "guided"])
def test_a_search_goes_on_when_its_node_pool_is_full(spec):
    game = Game("kuhn", chance="manual")
    for step in ("deal jack", "deal king", "bet"):
        game.play(step)
    analysis = Bot(f"{spec}:nodes=1", seed=1).analyse(game.view("second"), iterations=5000)
    assert (str(analysis.best), analysis.iterations) == ("bet", 5000)


def test_expert_tries_an_action_on_the_same_luck_whatever_the_others_are(view):
    bot = Bot("expert", seed=1)
    best = bot.analyse(view, iterations=300).actions[0]
    assert 30 < best.visits < 300
    assert bot.analyse(view, iterations=best.visits, among=[best.action]).actions == (best,)


def test_a_full_node_pool_works_in_a_deep_game_too(view):
    assert Bot("mo-ismcts:nodes=50", seed=1).analyse(view, iterations=300).iterations == 300


def test_a_background_search_gives_the_same_answer(view):
    bot = Bot("guided:iterations=50", seed=3)
    search = bot.start(view)

    async def awaited():
        return await bot.start(view)

    assert search.result() == asyncio.run(awaited()) == bot.choose(view)
    assert search.done


def test_stopping_gives_the_best_so_far_and_frees_the_threads(view):
    before = set(threading.enumerate())
    search = Bot("ismcts", threads=3).start(view, time=FOREVER)
    with pytest.raises(TimeoutError):
        search.result(timeout=0.01)
    assert search.stop() in view.legal_actions()
    assert set(threading.enumerate()) <= before


def test_cancelling_an_await_stops_the_search(view):
    search = Bot("ismcts", threads=2).start(view, time=FOREVER)

    async def impatient():
        await asyncio.wait_for(search, 0.01)

    with pytest.raises(TimeoutError):
        asyncio.run(impatient())
    assert search.done


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGINT")
@pytest.mark.parametrize("threads", [1, 2])
def test_ctrl_c_interrupts_a_search(threads):
    program = f"""
import signal, threading
from trove_ai import Bot, Game
signal.signal(signal.SIGINT, signal.default_int_handler)
game = Game(seed=1)
threading.Timer(0.3, print, ["searching"], {{"flush": True}}).start()
try:
    Bot("ismcts", threads={threads}).analyse(game.view(game.to_move), time={FOREVER})
except KeyboardInterrupt:
    print("interrupted")
"""
    with subprocess.Popen([sys.executable, "-c", program], stdout=subprocess.PIPE) as child:
        try:
            assert child.stdout.readline() == b"searching\n"
            child.send_signal(signal.SIGINT)
            assert child.communicate(timeout=60)[0] == b"interrupted\n"
        finally:
            child.kill()


@pytest.mark.parametrize(
    ("spec", "words"),
    [
        ("ismtcs", "did you mean 'ismcts'"),
        ("py:os:system", "unknown bot"),
        ("ismcts:iteration=5", "did you mean 'iterations'"),
        ("ismcts:200", "key=value"),
        ("ismcts:iterations=0", "whole number from 1"),
        ("ismcts:time=nan", "time must be a number"),
        ("ismcts:time=1,time=2", "twice"),
        ("greedy:exploration=1", "choose from iterations, time"),
        (None, "spec is text"),
    ],
)
def test_a_wrong_spec_says_what_would_work(spec, words):
    with pytest.raises(FormatError, match=words):
        Bot(spec)


def test_a_spec_may_have_spaces_and_capitals(view):
    assert Bot(" ISMCTS : Iterations = 12 , ").analyse(view).iterations == 12


def test_a_wrong_question_is_refused(view):
    bot = Bot("random")
    with pytest.raises(UsageError, match="may not see the whole game"):
        bot.choose(Game())
    with pytest.raises(UsageError, match="goblins has nothing to choose: knight is to move"):
        bot.choose(Game(seed=1).view("goblins"))
    with pytest.raises(UsageError, match="time must be"):
        bot.choose(view, time=-1)
    with pytest.raises(UsageError, match="among is empty"):
        bot.choose(view, among=[])
    with pytest.raises(IllegalActionError, match=r"among\[.\] is 'attack'"):
        bot.choose(view, among=["attack"])
    with pytest.raises(UsageError, match="threads must be"):
        Bot(threads=0)
