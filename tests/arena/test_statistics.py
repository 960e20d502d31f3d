"""The statistics, on simulated players of known strength and on the smallest samples."""

import pytest
from scipy.stats import binomtest

from arena.helpers import benchmark
from trove_ai.arena import Sprt
from trove_ai.arena._schedule import seatings
from trove_ai.arena._stats.means import Mean, elo_of
from trove_ai.arena._stats.ratings import Ratings
from trove_ai.arena._stats.sprt import SequentialTest

simulation = benchmark("arena_statistics")


def mean_of(scores):
    mean = Mean()
    for score in scores:
        mean.add(score)
    return mean


@pytest.mark.parametrize("world", simulation.WORLDS[1:7:5], ids=lambda world: world.name)
def test_intervals_cover_the_truth_93_to_97_percent_of_the_time(world):
    for what, rate in simulation.coverage(world, trials=1000).items():
        assert 0.93 <= rate <= 0.97, what


@pytest.mark.heavy
@pytest.mark.parametrize(("world", "trials"), [(1, 2000), (4, 500)], ids=["2 seats", "4 seats"])
def test_adjusted_intervals_cover_the_truth_93_to_97_percent_of_the_time(world, trials):
    found = simulation.adjusted_coverage(simulation.ADJUSTED_WORLDS[world], trials)
    for what, rate in found.items():
        assert 0.93 <= rate <= 0.97, what


def test_intervals_cover_the_truth_when_forfeits_are_rare():
    assert 0.93 <= simulation.forfeit_coverage(*simulation.FORFEITS[0], 1000)["score"] <= 0.97


@pytest.mark.parametrize("adjusted", [False, True])
def test_the_sprt_errs_no_more_often_than_it_says_and_its_interval_holds(adjusted):
    *errors, deals, covered = simulation.sprt_errors(Sprt(0, 120), (60, -60), 1000, adjusted)
    assert sum(errors) > 0
    assert max(errors) <= 0.05
    assert deals < 100
    assert covered >= 0.95


@pytest.mark.parametrize("deals", [1, 2, 10, 1000])
def test_a_clean_sweep_gets_wilsons_interval_and_a_finite_elo(deals):
    score, interval = mean_of([1] * deals).share()
    assert interval == pytest.approx(tuple(binomtest(deals, deals).proportion_ci(method="wilson")))
    elo, (low, high) = elo_of(score, interval, 2 * deals)
    assert -300 < low < elo < high < 2000
    assert (low > 0) == (deals >= 10)


@pytest.mark.parametrize("seats", [2, 4])
@pytest.mark.parametrize("deals", [0, 1, 2, 10, 1000])
def test_a_clean_sweep_gets_a_wide_and_finite_rating(seats, deals):
    plans = seatings(seats)
    ratings = Ratings(2, [(0, 1)], plans)
    for _ in range(deals):
        ratings.add({0: [[(side == 0) / plan.count(0) for side in plan] for plan in plans]})
    lead, (low, high) = ratings.fit().lead(0, 1)
    assert -1000 < low < lead - 300 < lead + 300 < high < 3000
    assert (low > 0) == (deals >= 10)


def test_deals_that_all_end_level_leave_room_for_a_rare_one_that_does_not():
    _, (low, high) = mean_of([0.5] * 100).share()
    # By the rule of three, 3% of deals may be sweeps that have not shown yet.
    assert (low, high) == pytest.approx((0.5 - 0.015, 0.5 + 0.015), abs=0.001)


def test_playing_each_deal_twice_over_adds_no_certainty():
    scores = [0, 0.5, 1, 0.5, 1] * 8
    doubled = Mean()
    for score in scores:
        doubled.add(2 * score, games=2)
    assert doubled.share()[1] == pytest.approx(mean_of(scores).share()[1])


def test_a_seats_advantage_is_not_taken_for_strength():
    # In the strong seat the better bot wins 9 in 10, and the other 5 in 10. So the odds are 3 to 1
    # for the bot and for the seat, which is 191 Elo. The score of 70% alone would say 147.
    ratings = Ratings(2, [(0, 1)], seatings(2))
    for deal in range(2000):
        first, second = deal % 10 < 9, deal % 2
        ratings.add({0: [[first, 1 - first], [second, 1 - second]]})
    fit = ratings.fit()
    assert fit.lead(0, 1)[0] == pytest.approx(191, abs=1)
    assert fit.advantage(0)[0] - fit.advantage(1)[0] == pytest.approx(191, abs=1)


def test_the_sprt_does_not_stop_at_the_first_few_equal_deals_and_keeps_a_short_trace():
    test, deals = SequentialTest(Sprt(0, 0.5)), 0
    while test.accepted is None:
        test.add(0.5)
        deals += 1
    result = test.result()
    assert (result.accepted, result.trace[0], result.trace[-1][0]) == ("H0", (0, 0), deals)
    assert len(result.trace) <= 1001 < deals
