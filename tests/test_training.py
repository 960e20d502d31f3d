"""`trove-ai train`, on runs that are far too short to make a good network."""

import json

import numpy as np
import pytest

from trove_ai import Bot, Game, UsageError, arena
from trove_ai.cli import main
from trove_ai.games.trove import DEFAULT_COMPONENTS
from trove_ai.training import _run_files, train
from trove_ai.training._examples import Examples, Recipe, play_games
from trove_ai.training._learner import Learner
from trove_bots.weights import Weights, shipped_weights
from trove_core.nn.layout import Layout
from trove_core.nn.network import Network

TINY = {"generations": 3, "games": 40, "workers": 0}


def test_the_value_learns_to_foresee_the_results_of_other_games():
    engine = Game()._ruleset.engine
    learner = Learner(engine, Layout(*engine.network_shape), None, seed=1)
    blank = Network(learner.layout, learner.model.floats())
    recipe = Recipe(trace=1, decision_share=0, position_share=0.3)
    seen, unseen = (
        Examples.gather([play_games(engine, blank, recipe, 1000, s)[0]], 1) for s in (1, 2)
    )
    learner.fit(seen, progress=0, seed=1)
    shares = unseen.values.clip(0).mean(axis=0)
    base_rates = -sum(share * np.log(share) for share in shares if share)
    assert learner._value_loss(unseen, np.arange(len(unseen.values))).item() < 0.97 * base_rates


def test_the_value_learns_to_foresee_the_points_of_other_games():
    engine = Game("caverna")._ruleset.engine
    learner = Learner(engine, Layout(*engine.network_shape), None, seed=1)
    blank = Network(learner.layout, learner.model.floats())
    recipe = Recipe(trace=1, decision_share=0, position_share=1)
    seen, unseen = (
        Examples.gather([play_games(engine, blank, recipe, games, games)[0]], 1)
        for games in (800, 100)
    )
    learner.fit(seen, progress=0, seed=1)
    error = learner._value_loss(unseen, np.arange(len(unseen.values))).item()
    assert error < 0.2 * unseen.values[:, 0].var()


def test_a_stray_move_is_not_blamed_on_the_positions_before_it():
    engine, weights = Game("caverna", seats=["dwarves"])._ruleset.engine, shipped_weights("caverna")

    def points_to_come_at_the_start(trace):
        recipe = Recipe(trace=trace, decision_share=0, position_share=1, stray_share=0.1)
        games = [play_games(engine, weights.network, recipe, 1, seed)[0] for seed in range(20)]
        return 32 * np.mean([Examples.gather([game], 1).values[-1, 0] for game in games])

    # Without a network's estimates to fall back on, a trace of 1 is never cut.
    assert points_to_come_at_the_start(0.999) > points_to_come_at_the_start(1) + 20


def test_an_interrupted_run_ends_with_the_same_weights_whatever_the_workers(tmp_path, monkeypatch):
    whole, broken = tmp_path / "whole.weights", tmp_path / "broken.weights"
    assert [each.number for each in train(whole, **TINY)] == [1, 2, 3]

    write = _run_files.Output.write

    def stop_between_the_two_files(self, content):
        if self.path == broken and Weights.from_bytes(content).training["generations_done"] == 2:
            raise KeyboardInterrupt
        return write(self, content)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(_run_files.Output, "write", stop_between_the_two_files)
        train(broken, **TINY)
    assert [each.number for each in train(broken, **TINY | {"workers": 2})] == [3]
    assert broken.read_bytes() == whole.read_bytes()

    with pytest.raises(UsageError, match="a run with seed 0, not 5"):
        train(broken, **TINY, seed=5)


def test_the_command_adapts_the_shipped_network_and_the_arena_plays_it(tmp_path, capsys):
    mine, path = tmp_path / "mine.toml", tmp_path / "mine.weights"
    mine.write_text(
        DEFAULT_COMPONENTS.read_text()
        .replace('"default"', '"mine"')
        .replace("hearts = 2 }", "hearts = 9 }")
    )
    flags = ["--generations", "1", "--games", "10", "--workers", "0", "--json"]
    assert main(["train", str(path), "--components", str(mine), *flags]) == 0
    assert json.loads(capsys.readouterr().out)["generations"][0]["number"] == 1

    weights = Weights.from_bytes(path.read_bytes())
    assert weights.components == Game(components=mine)._ruleset.components_digest
    assert weights.components_name == "mine"
    ours, shipped = (
        np.frombuffer(each.floats, np.float32) for each in (weights, shipped_weights("trove"))
    )
    assert 0 < abs(ours - shipped).max() < 0.1

    def records(bot):
        db = tmp_path / f"{len(list(tmp_path.iterdir()))}.db"
        arena.match(bot, "greedy", components=mine, deals=3, seed=1, workers=0, db=db)
        return [arena.load_game(db, row["id"]).to_json()["steps"] for row in arena.list_games(db)]

    spec = "expert:iterations=30"
    assert records(Bot(spec, weights=path)) == records(f"{spec},weights={path}") != records(spec)


def test_training_never_writes_over_a_file_that_it_cannot_resume(tmp_path):
    path = tmp_path / "precious.weights"
    path.write_text("mine")
    with pytest.raises(UsageError, match="no checkpoint to go on from"):
        train(path, **TINY)
    assert path.read_text() == "mine"


def test_what_cannot_be_trained_is_refused(tmp_path, monkeypatch):
    with pytest.raises(UsageError, match="kuhn has no features"):
        train(tmp_path / "kuhn.weights", game="kuhn")
    with pytest.raises(UsageError, match="games must be a whole number"):
        train(tmp_path / "a.weights", games=0)
    monkeypatch.setattr("importlib.util.find_spec", lambda name: None)
    with pytest.raises(UsageError, match="the train extra"):
        train(tmp_path / "a.weights")
