"""The network: its two paths in the core, its twin in PyTorch, and files of weights."""

import pickle
import tomllib
from dataclasses import asdict, replace

import numpy as np
import pytest
import torch

from caverna.cases import CASES as CAVERNA_CASES
from playing import moments
from trove.cases import CASES as TROVE_CASES
from trove_ai import Bot, FormatError, Game, UsageError, load_player
from trove_ai.games.trove import DEFAULT_COMPONENTS
from trove_ai.table import Table
from trove_ai.training._examples import Examples, Recipe, improved_policy, play_games
from trove_ai.training._model import Model, split_tables
from trove_bots.weights import SHIPPED, shipped_weights
from trove_core.nn.layout import Layout
from trove_core.nn.network import Network
from trove_core.search.selfplay import SelfPlay

WEIGHTS = shipped_weights("trove")
FILE = SHIPPED / "trove.weights"
EVERYTHING = Recipe(iterations=1, position_share=1, decision_share=1, stray_share=0)
every_line_up = pytest.mark.parametrize(
    "case", TROVE_CASES + CAVERNA_CASES, ids=lambda case: "-".join(case["seats"])
)


def test_the_shipped_weights_are_small_and_for_the_default_components():
    assert sum(path.stat().st_size for path in SHIPPED.glob("*.weights")) <= 10_000_000
    for name in ("trove", "caverna"):
        assert shipped_weights(name).components == Game(name)._ruleset.components_digest


@every_line_up
def test_the_vector_path_and_the_portable_one_are_equal_bit_for_bit(case):
    weights = shipped_weights(case["name"])
    portable = Network(weights.layout, weights.floats, portable=True)
    if not weights.network.vectorised:
        pytest.skip("this processor has only the portable path")
    positions = [game._position() for game in moments(case, 1, 300)]
    assert sum(portable.values(position) is not None for position in positions) > 10
    for position in positions:
        assert portable.values(position) == weights.network.values(position)
        assert portable.logits(position) == weights.network.logits(position)


def test_weights_for_fewer_features_are_padded_with_rows_that_add_nothing():
    small = Layout(1, 3, 2, 0, value_width=128)
    grown = small.grown_to((1, 5, 6, 4))
    before = Model(small, None, seed=1)
    after = split_tables(grown, small.pad(before.floats(), grown))
    assert torch.equal(after["value_input"][:3], before.value_input)
    assert torch.equal(after["value_hidden"], before.value_hidden)
    assert torch.equal(after["policy_input"][[0, 1, *range(6, 30)]], before.policy_input)
    assert not (after["value_input"][3:].any() or after["policy_input"][2:6].any())
    assert small.grown_to((2, 5, 6, 4)) is small.grown_to((1, 2, 6, 4)) is None


@every_line_up
def test_the_policy_reads_only_what_the_mover_knows(case):
    network = shipped_weights(case["name"]).network
    for index, game in enumerate(moments(case, 3, 200, chance="auto")[:-1]):
        sample = game.view(game.to_move).sample(index)
        assert network.logits(sample._position()) == network.logits(game._position())


@every_line_up
def test_every_feature_has_a_row_and_a_slot(case):
    weights, recipe = shipped_weights(case["name"]), replace(EVERYTHING, stray_share=0.1)
    engine = Game(**case)._ruleset.engine
    data, _ = play_games(engine, weights.network, recipe, 5 if engine.for_points else 100, seed=1)
    examples = Examples.gather([data], recipe.kept)
    _, value_rows, policy_rows, _ = weights.layout.shape
    assert examples.positions.max() < value_rows and not examples.positions[:, -1].any()
    assert examples.contexts.max() < policy_rows
    assert list(np.intersect1d(examples.contexts, examples.actions)) == [0]
    # The one feature past the game's rows is the script's rating.
    assert ((examples.actions >= policy_rows).sum(axis=1) == 1).all()


def one_game(name, seats):
    """Its examples, last first, in which a position's target is the core's estimate of the next."""
    weights, engine = shipped_weights(name), Game(name, seats=seats)._ruleset.engine
    player = SelfPlay(engine, weights.network, asdict(replace(EVERYTHING, trace=0)), 1)
    end, data = player.play(), player.examples()
    examples, model = Examples.gather([data], 1), Model(weights.layout, weights.floats, 0)
    assert model.floats() == weights.floats
    with torch.no_grad():
        outputs = model.value_outputs(examples.positions)
        decision = torch.from_numpy(np.repeat(np.arange(len(examples.counts)), examples.counts))
        corrections = model.policy_corrections(examples.contexts, decision, examples.actions)
    logits = np.frombuffer(data["figures"], np.float32)[1::4]
    assert np.allclose(corrections.numpy() + examples.script_logits, logits, atol=1e-3)
    return examples, outputs, end


def test_pytorch_and_the_core_compute_the_same_chances():
    examples, outputs, _ = one_game("trove", ["knight", "goblins", "cave"])
    values = outputs.masked_fill(torch.from_numpy(examples.values < 0), -1e4).softmax(dim=1)
    assert np.allclose(values[:-1], examples.values[1:].clip(0), atol=1e-4)


def test_pytorch_and_the_core_compute_the_same_points_to_come():
    examples, outputs, end = one_game("caverna", ["dwarves"])
    # What a target has beyond the next position's output is the points gained in between.
    gains = 32 * (examples.values[:, 0] - np.append(0, outputs[:-1, 0]))
    assert np.allclose(gains, gains.round(), atol=1e-2)
    at_the_start = Game("caverna", seats=["dwarves"])._position().scores()[0]
    assert gains.round().sum() == end.scores()[0] - at_the_start


@pytest.mark.parametrize("players", [2, 3, 7])
def test_the_seats_values_in_a_game_for_points_add_up_to_about_one(players):
    game = Game("caverna", seats=["adventurers"] + ["dwarves"] * (players - 1), seed=1)
    for spec in ("expert", "ismcts"):
        chances = Bot(spec, seed=1).analyse(game.view(game.to_move), iterations=20).win_chances
        assert 0.97 < sum(chances.values()) < 1.000001


def test_the_policys_target_moves_toward_what_the_search_found():
    # Two decisions of two actions: the script's logit, the policy's, visits, and total value.
    figures = [[0, 0, 50, 30], [0, 0, 50, 20], [0, 2, 90, 45], [0, 0, 10, 5]]
    found, _, equal, _ = improved_policy(
        np.array(figures, np.float32), np.array([2, 2], np.int32), 0.8
    )
    assert found > 0.95
    assert 0.5 < equal < 1 / (1 + np.exp(-2))  # back toward the script


def test_the_network_sees_what_the_cards_of_another_set_do():
    components = tomllib.loads(DEFAULT_COMPONENTS.read_text())
    for level in components["knight"]["levels"]:
        level["cost"] *= 2
    usual, dear = (Game(components=each, seed=1).view("knight") for each in (None, components))
    bot = Bot(seed=1)
    assert bot.chances(dear)["knight"] < bot.chances(usual)["knight"] - 0.02
    assert bot.analyse(dear, iterations=50).steps < 2 * bot.analyse(usual, iterations=50).steps


def test_a_bot_keeps_its_own_weights_in_a_pickle_a_table_and_a_spec(tmp_path):
    path = tmp_path / "My Net.weights"
    header = FILE.read_bytes().partition(b"\n")[0]
    path.write_bytes(header + b"\n" + bytes(len(WEIGHTS.floats)))
    game, bot = Game(seed=1), Bot("hard", seed=1, weights=path)
    twins = [
        pickle.loads(pickle.dumps(bot)),
        Table.from_json(Table(game, bot=bot).to_json()).players["knight"],
        load_player(f"hard:iterations=9, weights={path}", seed=1),
    ]
    for twin in twins:
        chances = twin.analyse(game.view("knight"), iterations=9).win_chances
        assert chances == pytest.approx({"knight": 1 / 3, "goblins": 1 / 3})


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        (lambda data: b"hello", "not a file of weights"),
        (lambda data: data.replace(b'"format": 2', b'"format": 3'), "has format 3"),
        (lambda data: data.replace(b'"format": 2', b'"format": 1'), "'shape' is missing"),
        (lambda data: data.replace(b'"value_width": ', b'"value_width": 1'), "'layout' is missing"),
        (lambda data: data[:-400], "bytes of weights"),
        (lambda data: data[:-4] + np.float32("nan").tobytes(), "is nan"),
    ],
)
def test_a_damaged_file_of_weights_is_refused(tmp_path, damage, words):
    path = tmp_path / "net.weights"
    path.write_bytes(damage(FILE.read_bytes()))
    with pytest.raises(FormatError, match=rf"net\.weights: .*{words}"):
        Bot(weights=path)


def test_weights_suit_one_game_and_only_bots_that_use_a_network():
    with pytest.raises(UsageError, match="for 'trove', not kuhn"):
        Bot(weights=FILE).choose(Game("kuhn").view("first"))
    with pytest.raises(UsageError, match="uses no network"):
        Bot("ismcts", weights=FILE)
    with pytest.raises(FormatError, match="unknown setting"):
        Bot(f"expert:weights={FILE}")
