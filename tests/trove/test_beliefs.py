"""Beliefs count what the seats' choices tell, and never leave what the rules allow."""

import json
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from scipy.stats import chi2_contingency

from playing import moments
from trove.cases import CASES
from trove_ai import Bot, Game, View
from trove_ai._players.weights import fitted
from trove_ai.games.trove.beliefs import tile_odds
from trove_bots.weights import shipped_weights
from trove_core.nn.beliefs import Beliefs, lesson
from trove_core.nn.network import BLOCK

FOUR = {"seats": ["knight", "goblins", "dragon", "cave"]}
SHIPPED = fitted(shipped_weights("trove"), Game()._ruleset)
ROWS = SHIPPED.layout.belief_rows
every_case = pytest.mark.parametrize("case", CASES, ids=lambda case: "-".join(case["seats"]))


def with_beliefs(tables):
    """The shipped weights, with these rows of input and then of output."""
    floats = np.broadcast_to(tables, (ROWS + 1, BLOCK)).astype(np.float32).tobytes()
    return replace(SHIPPED, floats=SHIPPED.floats[: -len(floats)] + floats, source=None)


#: Every leaning is 1, yet it deals by its picks.
EVEN = with_beliefs(np.arange(ROWS + 1)[:, None] == ROWS)
#: Nearly every leaning is as far from 1 as it can be.
WILD = with_beliefs(np.random.default_rng(1).uniform(-1000, 1000, (ROWS + 1, BLOCK)))


def believe(weights, view):
    return Beliefs(weights.network, view._position, view._viewer)


def views(case, games=4, count=15):
    for seed in range(games):
        for game in moments(case, seed, count):
            yield from (game.view(seat) for seat in (*game.seats, None))


def scripted_game(seed, tiles):
    """At the Knight's first decision with so many tiles on the board."""
    game, bot = Game(**FOUR, seed=seed), Bot("greedy", seed=seed)
    while game.to_move != "knight" or len(game.view(None).to_json()["tiles"]) < tiles:
        game.play(bot.choose(game.view(game.to_move)))
    return game


def faces_by_place(view, weights, deals):
    engine = view._ruleset.engine
    return engine.believed_faces(view._position, believe(weights, view).odds(deals))


@every_case
def test_every_world_is_one_that_the_rules_allow_and_fits_the_view(case):
    for seed, view in enumerate(views(case)):
        for weights in (SHIPPED, WILD):
            world = believe(weights, view).sample(seed)
            assert world.fault() is None
            assert world.redact(view._viewer) == view._position


def test_a_set_of_three_is_dealt_however_unlikely_it_is_believed():
    found = 0
    for game in moments(FOUR, 1, 1000):
        view = game.view("knight")
        if game.to_move == "cave" and view.to_json()["decision"]["kind"] == "place-set":
            found += 1
            assert believe(WILD, view).sample(found).fault() is None
    assert found


def test_all_that_is_possible_stays_possible():
    view = scripted_game(1, 16).view("knight")
    for at, plain in tile_odds(view, plain=True).items():
        assert set(tile_odds(view)[at]) == set(plain)
    leanings = believe(WILD, view).odds(1)
    pit = {pair: odds for pair, odds in believe(EVEN, view).odds(1).items() if pair[0] == 39}
    assert len(pit) > 5 and all(leanings[pair] > 1e-7 * odds for pair, odds in pit.items())


@pytest.mark.parametrize("tiles", [8, 22, 39])
def test_even_leanings_give_the_plain_odds_of_each_face(tiles):
    view = scripted_game(2, tiles).view("knight")
    plain = view._ruleset.engine.face_weights(view._position)
    believed = faces_by_place(view, EVEN, 20_000)
    assert believed.keys() == plain.keys()
    for place, faces in plain.items():
        total = sum(faces.values())
        expected = {face: weight / total for face, weight in faces.items()}
        assert believed[place] == pytest.approx(expected, abs=0.01)


def test_even_leanings_deal_every_hand_as_a_plain_sample_does():
    view = scripted_game(3, 20).view(None)
    beliefs, unpack = believe(EVEN, view), view._ruleset.engine.unpack
    ours = [unpack(beliefs.sample(seed)) for seed in range(1500)]
    plain = [unpack(view._position.sample(view._viewer, seed)) for seed in range(1500, 3000)]
    for question in (
        lambda state: state["cave"]["tiles"][1] % 16,
        lambda state: state["cave"]["tiles"][1] >> 8,
        lambda state: state["cave"]["cards"][0],
        lambda state: state["dragon"]["cards"][0],
        lambda state: sum(tribe["cards"][0] for tribe in state["goblins"]["tribes"]),
    ):
        counts = [Counter(map(question, states)) for states in (ours, plain)]
        table = [[each[answer] for answer in counts[0] | counts[1]] for each in counts]
        assert len(table[0]) > 1 and chi2_contingency(table).pvalue > 1e-4


def test_the_odds_add_up_for_each_tile_and_over_the_board():
    view = scripted_game(1, 41).view("knight")
    data, odds = view.to_json(), tile_odds(view)
    assert all(sum(each.values()) == pytest.approx(1) for each in odds.values())
    seen = Counter(tile.get("content") for tile in data["tiles"] + data["removed"])
    for content, count in {"pillar": 3, "pit": 1, "pool": 1}.items():
        dark = sum(each.get(content, 0) for each in odds.values())
        assert dark + seen[content] == pytest.approx(count, abs=0.05)


def test_the_odds_are_those_of_the_worlds_that_the_search_draws():
    view = scripted_game(1, 41).view("knight")
    beliefs, dump = believe(SHIPPED, view), view._ruleset.dump
    pillars = Counter(
        (tile["x"], tile["y"])
        for seed in range(1000)
        for tile in dump(beliefs.sample(seed))["tiles"]
        if tile["content"] == "pillar"
    )
    for at, odds in tile_odds(view).items():
        assert pillars[at] / 1000 == pytest.approx(odds.get("pillar", 0), abs=0.06)


def test_games_that_differ_only_in_secrets_give_equal_beliefs():
    game = scripted_game(1, 20)
    view = game.view("knight")
    twin = view.sample(1)
    assert twin.view("cave") != game.view("cave")
    assert tile_odds(twin.view("knight")) == tile_odds(view) != tile_odds(view, plain=True)


def test_a_space_that_the_cave_chose_is_likelier_to_hide_a_pillar_than_one_called_for():
    ratios = {"chosen": [], "called": []}
    for seed in range(4):
        view = scripted_game(seed, 20).view("knight")
        believed, plain = tile_odds(view), tile_odds(view, plain=True)
        for tile in view.to_json()["tiles"]:
            at = tile["x"], tile["y"]
            if tile.get("laid") in ratios and "pillar" in plain.get(at, {}):
                ratios[tile["laid"]].append(believed[at]["pillar"] / plain[at]["pillar"])
    assert np.mean(ratios["chosen"]) > 1.3 and np.mean(ratios["called"]) < 0.7


def test_a_view_that_leaves_out_how_tiles_were_laid_still_has_odds():
    data = scripted_game(1, 20).view("knight").to_json()
    for tile in data["tiles"]:
        tile.pop("laid", None)
        tile.pop("order", None)
    view = View.from_json(json.dumps(data))
    believed, plain = tile_odds(view), tile_odds(view, plain=True)
    assert all(believed[at].keys() == odds.keys() for at, odds in plain.items())


def test_without_a_cave_the_odds_are_plain():
    for view in views({"seats": ["knight", "goblins", "dragon"]}, games=1, count=4):
        assert tile_odds(view) == tile_odds(view, plain=True)


def test_expert_searches_by_its_beliefs_unless_it_is_told_not_to(tmp_path):
    view, path = scripted_game(1, 20).view("knight"), tmp_path / "none.weights"
    path.write_bytes(with_beliefs(0).to_bytes())

    def found(spec, **keywords):
        return Bot(spec, seed=1, **keywords).analyse(view, iterations=50).actions

    assert found("expert:beliefs=0") == found("expert", weights=path) != found("expert")
    assert found("hard") == found("hard", weights=path)


@every_case
def test_a_lesson_has_one_true_option_in_each_pick_and_a_row_for_each_feature(case):
    used = [set(), set(), set()]
    for seed in range(4):
        for index, game in enumerate(moments(case, seed, 15)):
            *lists, notes = lesson(game._position(), index, forgetful=index % 3 == 0)
            for rows, features in zip(used, lists, strict=True):
                rows |= set(np.frombuffer(features, np.uint16)) - {0}
            is_first, is_true = np.frombuffer(notes, np.uint8).reshape(-1, 8).T[6:]
            assert list(is_first.cumsum()[is_true == 1]) == list(range(1, is_first.sum() + 1))
    table, holders, things = used
    assert max(table) < min(holders) and max(holders) < min(things) and max(things) < ROWS
