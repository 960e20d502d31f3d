import copy
import hashlib
import pickle
import random

import numpy as np
import pytest
from pettingzoo.test import api_test, render_test, seed_test

from playing import every_case, moments
from trove.cases import HOUSE_RULES
from trove_ai import Action, Bot, IllegalActionError, TroveError, UsageError
from trove_ai.adapters._features import features
from trove_ai.adapters._numbering import numbering
from trove_ai.adapters._ranges import ranges
from trove_ai.adapters.pettingzoo import env

pytestmark = pytest.mark.filterwarnings(
    "ignore:We recommend agents to be named", "ignore:reset ignores an unknown option 'options'"
)

FOUR = ["knight", "goblins", "dragon", "cave"]
SETTINGS = [
    {"game": "trove"},
    {"game": "trove", "seats": FOUR, "options": {"round_limit": 4}},
    {"game": "trove", "seats": FOUR, "bots": {"knight": "greedy", "cave": "random"}},
    {"game": "caverna", "bots": {"dwarves": "greedy"}},
    {"game": "kuhn"},
]


def trace(table, seed):
    rng = random.Random(0)
    table.reset(seed=seed)
    rewards = {}
    for agent in table.agent_iter():
        observation, rewards[agent], over, _, _ = table.last()
        table.step(None if over else rng.choice(list(np.flatnonzero(observation["action_mask"]))))
    return rewards, table.game.to_json()


@pytest.mark.parametrize("settings", SETTINGS, ids=str)
def test_pettingzoos_own_checks_pass(settings):
    api_test(env(**settings), num_cycles=60)
    seed_test(lambda: env(**settings), num_cycles=30)


def test_pettingzoos_render_check_passes():
    render_test(lambda render_mode=None: env("kuhn", render_mode=render_mode))


def test_a_render_shows_no_secret():
    table = env("kuhn", render_mode="ansi")
    table.reset(seed=1)
    assert table.render().startswith("first: ?\nsecond: ?")


@pytest.mark.parametrize("settings", SETTINGS[2:], ids=str)
def test_each_agent_is_rewarded_with_its_score(settings):
    rewards, record = trace(env(**settings), 3)
    assert set(rewards) == set(record["seats"]) - set(settings.get("bots", ()))
    assert rewards == {agent: record["result"]["scores"][agent] for agent in rewards}


def test_episodes_after_a_seed_differ_from_each_other_but_not_between_runs():
    runs = [
        [trace(table, seed)[1]["seed"] for seed in (5, None, None)]
        for table in (env("kuhn"), pickle.loads(pickle.dumps(env("kuhn"))))
    ]
    assert runs[0] == runs[1]
    assert len(set(runs[0])) == 3


def test_a_seed_gives_one_episode_however_the_bots_were_given():
    bot = Bot("random")
    by_spec, by_object = (
        env(bots={"goblins": each}, options={"round_limit": 4}) for each in ("random", bot)
    )
    assert trace(by_object, 9) == trace(by_object, 9) == trace(by_spec, 9)
    view = env("kuhn").game.view("first")
    assert len({bot.choose(view) for _ in range(60)}) == 2  # the caller's own is still unseeded


def test_a_bot_with_a_seed_of_its_own_keeps_it():
    for seed in range(8):
        bot = Bot("random", seed=seed)
        table = env("kuhn", bots={"first": bot})
        table.reset(seed=1)
        assert table.game.history(None)[2].action == bot.choose(table.game.view("first", at=1))


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
@pytest.mark.parametrize("resets", [[], [None], [7]], ids=str)
def test_copies_deal_the_same_games_only_if_they_were_seeded(duplicate, resets):
    table = env("kuhn")
    for seed in resets:
        table.reset(seed=seed)
    seeds = {trace(duplicate(table), None)[1]["seed"] for _ in range(3)}
    assert len(seeds) == (1 if resets == [7] else 3)


def test_the_mask_is_the_legal_actions_and_only_the_mover_has_one():
    table = env(seats=FOUR)
    table.reset(seed=2)
    names, bot = table.action_names, Bot("greedy", seed=0)
    for _ in range(60):
        mover = table.agent_selection
        for agent in FOUR:
            allowed = {names[each] for each in np.flatnonzero(table.observe(agent)["action_mask"])}
            assert allowed == set(map(str, table.game.legal_actions() if agent == mover else ()))
        table.step(bot.choose(table.view(mover)))


def test_actions_far_from_the_entrance_take_the_spare_numbers():
    near, *far = (Action.parse(f"remove {x},0") for x in (7, 8, 40))
    numbers = numbering("trove")
    names = {numbers.name(number): action for number, action in numbers.of([*far, near]).items()}
    assert names == {"remove 7,0": near, "spare 0": far[0], "spare 1": far[1]}


def test_an_observation_holds_the_agents_own_secrets_and_no_others():
    table = env("kuhn")
    for seed in range(6):
        table.reset(seed=seed)
        card = table.game.to_json()["position"]["cards"][1]
        vector = table.observe("second")["observation"]
        lit = {name for name, value in zip(table.observation_names, vector, strict=True) if value}
        assert lit == {"seat=second", "to_move=first", f"cards[1]={card}"}


@every_case
def test_different_views_give_different_observations_within_the_bounds(case):
    games = moments(case, 1, 25, chance="auto")
    layout = features(games[0].name, games[0].seats)
    views = {game.view(seat) for game in games for seat in game.seats[:2]}
    vectors = [layout.of(view) for view in views]
    assert len({vector.tobytes() for vector in vectors}) == len(views)
    low, high = ranges(layout, games[0]._ruleset)
    assert all(((low <= each) & (each <= high)).all() for each in vectors)
    assert (low < high).all()
    assert (high - low).max() < 400


def bounds(table):
    box = table.observation_space(table.possible_agents[0])["observation"]
    return dict(zip(table.observation_names, zip(box.low, box.high, strict=True), strict=True))


def test_the_bounds_follow_from_the_components_and_the_options():
    trove = bounds(env(options={"round_limit": 9}))
    assert trove["round"] == (0, 9)
    assert trove["knight.hearts"] == trove["knight.max_hearts"] == (0, 4 + 2 + 2 + 2 + 1)
    assert (trove["knight.dice"], trove["knight.loot[0].gold"]) == ((0, 4), (0, 9))
    assert trove["tiles[1].walls=north"] == (0, 1)
    components = {"format": 1, "spaces": {"sheep-farming": [{"refill": {"sheep": 2}}]}}
    caverna = bounds(env("caverna", components=components))
    assert caverna["spaces.sheep-farming.sheep"] == (0, 24)
    assert caverna["spaces.sheep-farming.ruby"] == (0, 1)


def test_reset_takes_the_games_options_for_one_episode():
    table = env(options={"round_limit": 1}, bots={"goblins": "greedy"})
    table.reset(seed=1, options={"round_limit": 3})
    table.step(table.view("knight").legal_actions()[0])
    for _ in range(2):
        table.step("end")
    assert table.game.options["round_limit"] == 3
    assert table.view("knight").to_json()["round"] == 3
    assert table.observation_space("knight").contains(table.observe("knight"))
    table.reset()
    assert table.game.options["round_limit"] == 1


@pytest.mark.parametrize("given_to", ["env", "reset"])
def test_house_rules_reach_the_game_and_stay_within_the_bounds(given_to):
    bots = dict.fromkeys(FOUR[1:], "greedy")
    table = env(seats=FOUR, bots=bots, options=HOUSE_RULES if given_to == "env" else None)
    table.reset(seed=1, options=HOUSE_RULES if given_to == "reset" else None)
    assert table.game.options.items() >= HOUSE_RULES.items()
    knight = Bot("greedy", seed=1)
    while not table.game.over:
        assert table.observation_space("knight").contains(table.observe("knight"))
        table.step(knight.choose(table.view("knight")))


def test_reset_refuses_a_bad_option_and_names_one_that_it_does_not_know():
    table = env()
    with pytest.warns(UserWarning, match="did you mean 'round_limit'"):
        table.reset(seed=1, options={"round_limt": 3})
    for options in ({"round_limit": 0}, "round_limit=3"):
        with pytest.raises(TroveError, match="round_limit"):
            table.reset(seed=2, options=options)
    assert table.game.to_json()["seed"] == 1


@pytest.mark.parametrize("action", [-1, 2, 0.5, None, "deal king"])
def test_an_illegal_action_changes_nothing(action):
    table = env("kuhn")
    table.reset(seed=1)
    with pytest.raises(IllegalActionError):
        table.step(action)
    assert (table.agent_selection, table.game.step_count) == ("first", 2)


@pytest.mark.parametrize(
    ("settings", "error"),
    [
        ({"bots": {"third": "easy"}}, "unknown seat"),
        ({"bots": {"first": "easy", "second": "easy"}}, "leave at least one"),
        ({"bots": "easy"}, "maps seats to bots"),
        ({"render_mode": "rgb_array"}, "render_mode"),
    ],
)
def test_bad_settings_are_refused(settings, error):
    with pytest.raises(UsageError, match=error):
        env("kuhn", **settings)


def test_the_layouts_are_those_of_their_versions():
    """A trained model depends on these. If they must change, raise that game's version."""
    found = {}
    for table in map(env, ("trove", "caverna", "kuhn")):
        words = "\n".join([*table.action_names, *table.observation_names])
        found[table.metadata["name"]] = hashlib.sha256(words.encode()).hexdigest()[:12]
    assert found == {
        "trove_v1": "43b84ecc0e41",
        "caverna_v0": "c35371befe9d",
        "kuhn_v0": "916987d8e23c",
    }
