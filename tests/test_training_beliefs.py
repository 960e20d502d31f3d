"""The last stage of `trove-ai train`, which fits the beliefs."""

from dataclasses import replace

import numpy as np
import pytest

from playing import moments
from trove_ai import Game
from trove_ai._players.weights import fitted
from trove_ai.training import _beliefs, train
from trove_ai.training._belief_fit import log_leanings, surprise
from trove_ai.training._beliefs import gather_lessons, learn_beliefs
from trove_ai.training._lessons import Lessons
from trove_ai.training._model import join_tables, split_tables
from trove_bots.weights import Weights, shipped_weights
from trove_core.nn.beliefs import Beliefs, lesson

FOUR = {"seats": ["knight", "goblins", "dragon", "cave"]}
RULESET = Game(**FOUR)._ruleset
SHIPPED = fitted(shipped_weights("trove"), RULESET)


def belief_tables(weights):
    tables = split_tables(weights.layout, weights.floats)
    return tables["belief_input"], tables["belief_output"]


def test_pytorch_and_the_core_compute_the_same_odds():
    compared = 0
    for game in moments(FOUR, 1, 20):
        view, lessons = game.view(None), Lessons.join([lesson(game._position(), 0)])
        believed = Beliefs(SHIPPED.network, view._position, view._viewer).odds(1)
        # The Pit is dealt first, so its odds rest on no other pick.
        pit = [odds for (thing, _), odds in believed.items() if thing == 39]
        if len(pit) > 1:
            odds = lessons.odds * log_leanings(*belief_tables(SHIPPED), lessons).exp().numpy()
            odds = odds[lessons.is_first.cumsum() == 1]
            assert sorted(odds / odds.sum()) == pytest.approx(sorted(pit), rel=1e-3)
            compared += 1
    assert compared


@pytest.mark.heavy
def test_beliefs_are_learned_from_nothing_and_no_other_table_changes():
    tables = split_tables(SHIPPED.layout, SHIPPED.floats)
    tables["belief_output"].zero_()
    blank = replace(SHIPPED, floats=join_tables(tables.values()), source=None)
    learned = learn_beliefs(blank, [RULESET], 240, seed=1, workers=0)
    (unseen,) = gather_lessons(blank, [RULESET], 16, seed=2, workers=0)
    before, after = (surprise(*belief_tables(each), unseen) for each in (blank, learned))
    assert after < 0.99 * before
    for name, table in split_tables(learned.layout, learned.floats).items():
        assert table.equal(tables[name]) != name.startswith("belief")


@pytest.mark.heavy
def test_a_run_that_stops_in_the_last_stage_goes_on_to_the_same_beliefs(tmp_path, monkeypatch):
    whole, broken = tmp_path / "whole.weights", tmp_path / "broken.weights"
    run = {"generations": 2, "games": 48, "workers": 0}
    monkeypatch.setattr(_beliefs, "_SELF_PLAY_GAMES_EACH", 1)
    train(whole, **run)
    assert np.any(belief_tables(Weights.from_bytes(whole.read_bytes()))[1].numpy())

    def interrupt(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(_beliefs, "play_lessons", interrupt)
        train(broken, **run)
    train(broken, **run | {"workers": 2})
    assert broken.read_bytes() == whole.read_bytes()
