import copy
import pickle
import random
import subprocess
import sys

import numpy as np
import pyspiel
import pytest
from open_spiel.python import policy, rl_environment
from open_spiel.python.algorithms import cfr, expected_game_score, exploitability, ismcts, mcts
from open_spiel.python.algorithms.evaluate_bots import evaluate_bots

from trove.cases import HOUSE_RULES
from trove_ai import Bot, IllegalActionError, UsageError
from trove_ai.adapters.openspiel import SpielBot, load_game

FOUR = "knight,goblins,dragon,cave"


def walk(game, steps, seed=0):
    rng = random.Random(seed)
    state = game.new_initial_state()
    while not state.is_terminal() and (steps > 0 or state.is_chance_node()):
        if state.is_chance_node():
            state.apply_action(rng.choices(*zip(*state.chance_outcomes(), strict=True))[0])
        else:
            state.apply_action(rng.choice(state.legal_actions()))
        steps -= 1
    return state


@pytest.mark.parametrize(
    "name",
    [
        "python_kuhn",
        "python_trove(round_limit=2)",
        "python_trove(round_limit=1,seats=knight+goblins+dragon+cave)",
        "python_caverna(seats=dwarves)",
    ],
)
def test_openspiels_own_consistency_checks_pass(name):
    pyspiel.random_sim_test(pyspiel.load_game(name), num_sims=1, serialize=True, verbose=False)


def test_house_rules_are_parameters_and_survive_the_games_own_string():
    game = pyspiel.load_game(str(load_game(seats=FOUR, **HOUSE_RULES)))
    end = walk(game, 100_000)
    assert end.is_terminal()
    assert end.view(None).to_json()["options"].items() >= HOUSE_RULES.items()
    assert walk(load_game(), 0).view(None).to_json()["options"]["sprints_per_turn"] is None


def test_kuhn_is_the_same_game_as_openspiels_and_cfr_solves_it():
    ours, theirs = load_game("kuhn"), pyspiel.load_game("kuhn_poker")
    uniform = [
        exploitability.nash_conv(game, policy.UniformRandomPolicy(game)) for game in (ours, theirs)
    ]
    assert uniform[0] == pytest.approx(uniform[1])
    solver = cfr.CFRPlusSolver(ours)
    for _ in range(30):
        solver.evaluate_and_update_policy()
    average = solver.average_policy()
    value = expected_game_score.policy_value(ours.new_initial_state(), [average] * 2)
    assert len(average.state_lookup) == 12
    assert value[0] == pytest.approx(-1 / 18, abs=0.005)


def test_openspiels_ismcts_plays_a_game_against_our_bot():
    game, rng = load_game(round_limit=2), np.random.RandomState(0)
    theirs = ismcts.ISMCTSBot(game, mcts.RandomRolloutEvaluator(1, rng), 1.0, 8, random_state=rng)
    theirs.set_resampler(lambda state, player: state.resample_from_infostate(player, rng.rand))
    bots, state = [theirs, SpielBot(Bot("greedy", seed=1))], game.new_initial_state()
    while not state.is_terminal():
        player = state.current_player()
        if state.is_chance_node():
            numbers, odds = zip(*state.chance_outcomes(), strict=True)
            state.apply_action(rng.choice(numbers, p=odds))
        else:
            state.apply_action(bots[player].step(state))
    assert {step.player for step in state.full_history()} == {-1, 0, 1}


def test_our_bots_take_part_in_openspiels_matches():
    class Folder:
        def choose(self, view):
            return "bet" if view.seat == "first" else "pass"

    state, bots = load_game("kuhn").new_initial_state(), [SpielBot(Folder())] * 2
    assert evaluate_bots(state, bots, np.random.RandomState(0)) == [1, -1]


class Listener:
    """Takes the last legal action, and keeps the steps and the result of each game."""

    def __init__(self):
        self.steps, self.games = [], []

    def choose(self, view):
        return view.legal_actions()[-1]

    def observe(self, step):
        self.steps.append(f"{step.mover}: {step.action}")

    def end_game(self, view, result):
        self.games.append(([view.seat, *self.steps], result and result["scores"]))
        self.steps = []


def as_seen(state, player):
    scores = dict(zip(state.view(None).seats, state.returns(), strict=True))
    return state.information_state_string(player).splitlines(), scores


@pytest.mark.parametrize("name", ["python_kuhn", "python_trove(round_limit=2)"])
@pytest.mark.parametrize(
    "host",
    [
        lambda state, bots: evaluate_bots(state, bots, np.random.RandomState(0)),
        lambda state, bots: pyspiel.evaluate_bots(state, bots, 0),
    ],
    ids=["python", "c++"],
)
def test_a_player_is_told_each_step_as_its_seat_saw_it_and_each_end(name, host):
    players = [Listener(), Listener()]
    bots, game = list(map(SpielBot, players)), pyspiel.load_game(name)
    states = [game.new_initial_state(), walk(game, 1)]
    for state in states:
        host(state, bots)
    for seat, player in enumerate(players):
        assert player.games == [as_seen(state, seat) for state in states]


def test_games_are_told_apart_even_if_the_host_only_asks_for_moves():
    player, states = Listener(), [walk(load_game("kuhn"), 0) for _ in range(3)]
    bot = SpielBot(player)
    for state in states[:2]:
        state.apply_action(bot.step(state))
        state.apply_action(0)
    bot.step(states[2])
    bot.restart()
    assert player.games[:2] == [as_seen(state, 0) for state in states[:2]]
    assert [scores for _, scores in player.games[2:]] == [None]


def test_a_forced_action_is_told_as_the_players_own():
    player, state = Listener(), walk(load_game("kuhn"), 0)
    bot = SpielBot(player)
    bot.force_action(state, 0)
    state.apply_action(0)
    bot.inform_action(state, 1, 0)
    assert player.games == [as_seen(state.child(0), 0)]


def test_one_information_state_has_one_view_whatever_the_cave_draws():
    state, shown = load_game(seats=FOUR).new_initial_state(), set()
    for _ in range(16):
        children = list(map(state.child, state.legal_actions()))
        views = {(each.information_state_string(0), each.view(0)) for each in children}
        assert len(views) == len(dict(views))
        shown |= {memory.splitlines()[-1] for memory, _ in views}
        state = children[-1]
    assert "chance: draw tile making a set" in shown


def test_a_game_without_secrets_resamples_to_itself():
    state = walk(load_game("caverna"), 10)
    twin = state.resample_from_infostate(0, lambda: 0.5)
    assert twin.history() == state.history()
    assert twin.information_state_string(1) == state.information_state_string(1)


def test_a_resampled_state_looks_the_same_only_to_its_player():
    state = walk(load_game(seats=FOUR), 90)
    for player in range(4):
        sampler = pyspiel.UniformProbabilitySampler(player, 0.0, 1.0)
        twin = state.resample_from_infostate(player, sampler)
        assert twin.information_state_string(player) == state.information_state_string(player)
        assert twin.observation_tensor(player) == state.observation_tensor(player)
        assert str(twin) != str(state)
        if player != 3:
            assert "draw tile moon" in state.information_state_string(3)
            assert "draw tile moon" not in twin.information_state_string(3)
            assert "draw tile moon" not in state.information_state_string(player)


@pytest.mark.parametrize(
    "duplicate",
    [copy.deepcopy, lambda state: state.clone(), lambda state: pickle.loads(pickle.dumps(state))],
)
@pytest.mark.parametrize("resampled", [False, True])
def test_a_copy_is_equal_and_independent(duplicate, resampled):
    state = walk(load_game(seats=FOUR), 60)
    player = state.current_player()
    if resampled:
        state = state.resample_from_infostate(player, lambda: 0.5)
    before = (str(state), state.information_state_string(player), state.legal_actions())
    twin = duplicate(state)
    assert (str(twin), twin.information_state_string(player), twin.legal_actions()) == before
    twin.apply_action(twin.legal_actions()[0])
    assert twin.information_state_string(player) != before[1]
    assert (str(state), state.information_state_string(player), state.legal_actions()) == before


def test_a_pickled_game_opens_in_a_new_process():
    data = pickle.dumps(load_game(seats=FOUR, round_limit=5))
    code = "import pickle, sys; print(pickle.load(sys.stdin.buffer).new_initial_state().get_game())"
    done = subprocess.run([sys.executable, "-c", code], input=data, capture_output=True)
    assert done.returncode == 0, done.stderr
    assert b"round_limit=5,seats=knight+goblins+dragon+cave," in done.stdout


def test_the_learning_environment_runs_on_observations():
    environment = rl_environment.Environment(load_game("kuhn"))
    moment = environment.reset()
    while not moment.last():
        moment = environment.step([1])
    assert sorted(moment.rewards) == [-2, 2]


def test_bad_input_is_refused():
    state = walk(load_game("kuhn"), 0)
    with pytest.raises(IllegalActionError):
        state.apply_action(7)
    with pytest.raises(UsageError, match="unknown player"):
        state.view(-1)
    assert len(state.history()) == 2
