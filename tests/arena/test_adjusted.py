"""Taking luck out narrows a score's interval, and never moves what it estimates."""

import csv
import dataclasses
import random
import shutil
import statistics

import numpy as np
import pytest

from arena.helpers import (
    HERE,
    benchmark,
    kuhn_match,
    kuhn_tournament,
    python_bot,
    refusal,
    without_timings,
)
from trove_ai import Game, UsageError, arena
from trove_ai._players.weights import fitted
from trove_ai.arena._run import adjusting
from trove_ai.arena._store.database import Store
from trove_ai.cli import main
from trove_bots.weights import shipped_weights
from trove_core.luck import LuckMeter
from trove_core.position import CHANCE, OVER

# Bots that use no network, so that their games stay valid when it changes.
QUICK_TROVE = {"options": {"round_limit": 12}, "seed": 1, "workers": 0}


def wrong_judge(position):
    """Values that have nothing to do with winning, and do not even add up to 1."""
    return [random.Random(f"{seat} {bytes(position)}").random() for seat in range(2)]


def every_game(position, odds=1.0, codes=()):
    """With its probability, if each seat takes its first action three times in four."""
    if position.mover == OVER:
        yield odds, codes
        return
    chance = position.mover == CHANCE
    steps = (
        position.outcomes() if chance else dict(zip(position.legal(), (0.75, 0.25), strict=True))
    )
    for code, share in steps.items():
        yield from every_game(position.after(code), odds * share, (*codes, code))


@pytest.mark.parametrize("judge", [None, wrong_judge])
def test_over_all_games_of_kuhn_poker_the_luck_is_exactly_zero(judge):
    ruleset = Game("kuhn")._ruleset
    meter = LuckMeter(ruleset.engine, None, judge)
    odds, games = zip(*every_game(ruleset.start), strict=True)
    luck = np.array([meter.measure(ruleset.start, codes, 1) for codes in games])
    assert odds @ luck == pytest.approx([0, 0], abs=1e-7)
    assert (odds @ abs(luck) > 0.1).all()


@pytest.mark.parametrize("wrong", [False, True])
def test_in_kuhn_poker_the_adjusted_score_is_the_exact_one(wrong, monkeypatch, tmp_path):
    if wrong:
        monkeypatch.setattr(
            adjusting, "LuckMeter", lambda engine, _: LuckMeter(engine, None, wrong_judge)
        )
    # Against random play, always betting wins 3 in 4 as the first seat, and 5 in 8 as the second.
    report = kuhn_match(python_bot("Bettor"), deals=500, db=tmp_path / "a.db")
    assert report.adjusted.interval[0] < 11 / 16 < report.adjusted.interval[1]
    # Both games of a deal have the same cards, so its luck cancels. In one seat it does not.
    with Store(tmp_path / "a.db", write=False) as store:
        games = [game.outcome for game in store.games() if game.fixture.seating == 0]
    wins = np.array([game.winners == ["first"] for game in games])
    adjusted = wins - np.array([game.luck[report.value_function][0] for game in games])
    assert adjusted.mean() == pytest.approx(3 / 4, abs=3 * adjusted.std() / len(games) ** 0.5)
    assert (adjusted.var() > wins.var()) == wrong


@pytest.mark.parametrize(
    ("name", "seats"), [("trove", "knight,goblins,dragon,cave"), ("caverna", None)]
)
def test_the_luck_of_each_step_averages_zero_also_where_outcomes_are_sampled(name, seats):
    game, rng = Game(name, seats=seats, seed=1), random.Random(1)
    while not game.over and game.step_count < 400:
        game.play(rng.choice(game.legal_actions()))
    meter = LuckMeter(game._ruleset.engine, fitted(shipped_weights(name), game._ruleset).network)
    position, steps = game._start, []
    for mover, code in game._steps():
        if mover == CHANCE and 1 < len(position.outcomes()) < 30:
            steps.append((position, position.outcomes()))
        position = position.after(code)
    steps = sorted(steps, key=lambda step: -len(step[1]))[:30:3]
    luck = np.array(
        [
            [
                odds * meter.measure(position, [code], seed)[0]
                for position, outcomes in steps
                for code, odds in outcomes.items()
            ]
            for seed in range(20)
        ]
    )
    totals = luck.sum(axis=1)
    assert abs(totals.mean()) < 4 * statistics.stdev(totals) / 20**0.5 + 1e-6
    assert abs(luck).sum(axis=1).mean() > 10 * abs(totals.mean())


def test_the_meter_refuses_steps_that_are_not_legal():
    ruleset = Game("kuhn")._ruleset
    with pytest.raises(ValueError, match="not legal"):
        LuckMeter(ruleset.engine, None).measure(ruleset.start, [0], 1)
    with pytest.raises(ValueError, match="another engine"):
        LuckMeter(ruleset.engine, None).measure(Game()._start, [], 1)


@pytest.mark.heavy
def test_in_trove_equal_bots_get_half_and_a_narrower_interval():
    reseeded = benchmark("arena_luck").Reseeded
    report = arena.match(reseeded, "hard", deals=50, seed=1, workers=0)
    assert report.adjusted.interval[0] < 0.5 < report.adjusted.interval[1]
    assert report.adjusted.saves > 1.2


@pytest.mark.heavy
def test_a_bot_that_forfeits_every_game_scores_nothing_whatever_its_luck():
    report = kuhn_match(python_bot("Forgets"), python_bot("Bettor"), deals=3, workers=1)
    assert report.endings == {"forfeit": 6}
    assert report.adjusted.score == report.score == 0


def test_without_adjusting_the_plain_figures_are_the_same():
    adjusted, plain = (kuhn_match("greedy", deals=20, adjust=each) for each in (True, False))
    assert (plain.adjusted, plain.value_function, plain.standings[0].adjusted) == (None,) * 3
    assert (plain.score, plain.interval) == (adjusted.score, adjusted.interval)
    assert "djusted" not in str(plain) + plain.to_html()
    with pytest.raises(UsageError, match="adjust must be true or false, not 'no'"):
        kuhn_match("greedy", adjust="no")


def test_reports_lead_with_the_adjusted_figures():
    report = arena.match("greedy", "easy", deals=10, seed=1, workers=0)
    for text in (str(report), report.to_html()):
        assert text.index(f"{report.adjusted.score:.1%}") < text.index(f"{report.score:.1%}")
        assert "the luck of dice and draws is taken out" in text
    table = kuhn_tournament(["greedy", "random", "ismcts:iterations=9"])
    rows = csv.DictReader(table.to_csv().splitlines())
    assert [float(row["adjusted_score"]) for row in rows] == pytest.approx(
        [row.adjusted.score for row in table.standings]
    )


def test_luck_that_is_measured_later_is_that_of_the_run(tmp_path):
    arguments = {"deals": 6, **QUICK_TROVE}
    arena.match("greedy", "random", db=tmp_path / "a.db", adjust=False, **arguments)
    assert arena.load_report(tmp_path / "a.db").adjusted is None
    later = arena.load_report(tmp_path / "a.db", adjust=True, workers=0)
    assert without_timings(later) == without_timings(arena.match("greedy", "random", **arguments))
    assert without_timings(arena.load_report(tmp_path / "a.db")) == without_timings(later)


def test_a_database_of_format_1_can_be_adjusted(tmp_path, capsys):
    db = shutil.copy(HERE.parent / "samples" / "database-1-trove.sqlite", tmp_path)
    before = arena.load_report(db)
    assert main(["report", db, "--adjust", "--workers", "0"]) == 0
    assert "Adjusted" in capsys.readouterr().out
    after = arena.load_report(db)
    plain = tuple(dataclasses.replace(row, adjusted=None) for row in after.standings)
    assert plain == before.standings
    with Store(db, write=False) as store:
        assert all(any(game.outcome.luck[after.value_function]) for game in store.games())


def test_adjusting_makes_no_database_and_refuses_a_balance_run(tmp_path, capsys):
    assert "a.db" in refusal(capsys, "report", tmp_path / "a.db", "--adjust")
    assert list(tmp_path.iterdir()) == []
    arena.balance(game="kuhn", bot="random", games=2, db=tmp_path / "a.db", workers=0)
    assert "balance run" in refusal(capsys, "report", tmp_path / "a.db", "--adjust")


class TestAfterTheNetworkHasChanged:
    @pytest.fixture(autouse=True)
    def run_and_retrain(self, tmp_path, monkeypatch):
        self.db = tmp_path / "a.db"
        self.old = self.play(6, self.db)
        weights = shipped_weights("trove")
        floats = (np.frombuffer(weights.floats, np.float32) * np.float32(0.9)).tobytes()
        retrained = dataclasses.replace(weights, floats=floats, source=None)
        monkeypatch.setattr(adjusting, "shipped_weights", lambda game: retrained)

    def play(self, deals, db=None):
        return without_timings(arena.match("greedy", "random", deals=deals, db=db, **QUICK_TROVE))

    def test_a_finished_run_keeps_its_figures(self):
        assert without_timings(arena.load_report(self.db)) == self.old
        assert self.play(6, self.db) == self.old != self.play(6)

    def test_a_run_that_goes_on_is_measured_anew_and_keeps_the_old_measures(self):
        resumed = self.play(8, self.db)
        assert resumed == self.play(8)
        names = {resumed["value_function"], self.old["value_function"]}
        with Store(self.db, write=False) as store:
            assert [set(game.outcome.luck) for game in store.of_deal(0)] == [names] * 2
        assert len(names) == 2

    def test_the_old_figures_stand_until_every_game_is_measured_anew(self, monkeypatch):
        def store_one_and_stop(store, games):
            add_luck(store, list(games)[:1])
            raise KeyboardInterrupt

        add_luck = Store.add_luck
        monkeypatch.setattr(Store, "add_luck", store_one_and_stop)
        with pytest.raises(KeyboardInterrupt):
            arena.load_report(self.db, adjust=True, workers=0)
        assert without_timings(arena.load_report(self.db)) == self.old

    def test_a_worker_with_the_other_network_stops_the_run(self):
        with pytest.raises(arena.ArenaError, match="same version of trove-ai"):
            adjusting.ValueFunction(self.old["value_function"]).luck(Game(seed=1))


@pytest.mark.parametrize("adjust", [True, False])
def test_a_test_between_bots_that_cannot_be_told_apart_stops_and_says_so(adjust):
    report = kuhn_match("random", "random", sprt="-10,10", deals=2000, adjust=adjust)
    assert (report.sprt.accepted, report.finished, report.any_time) == ("neither", True, True)
    assert report.deals < 300
    assert "cannot be told apart" in str(report)
