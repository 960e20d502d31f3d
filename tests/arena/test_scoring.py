"""How games become scores, on made-up games with shared wins, no winner and one seat."""

import pytest

from trove_ai.arena._run.loop import count_stored
from trove_ai.arena._schedule import Fixture
from trove_ai.arena._store.database import Store
from trove_ai.arena._store.outcome import Outcome
from trove_ai.arena._tournament import new_tally


def report_of(seats, *deals):
    """A match of a against b. Each deal lists the winners and points of its games, in order."""
    setup = {"game": "made-up", "seats": list(seats), "seed": 0}
    plan = {"kind": "match", "bots": {"a": "", "b": ""}, "deals": len(deals), "gauntlet": []}
    with Store(None, write=True) as store:
        store.begin(setup, {"a": {}, "b": {}}, plan | {"anchor": "b", "sprt": None}, ())
        for deal, games in enumerate(deals):
            for seating, (winners, points) in enumerate(games):
                ones = [1] * len(seats)
                outcome = Outcome("end", list(winners), points or ones, ones, ones, None)
                store.add([(Fixture(deal, "a", "b", seating), (outcome, None))])
        return count_stored(store, new_tally(store)).report()


def test_a_score_is_the_share_of_the_winners_or_half_if_there_is_none():
    # Bot a holds x, then y, then z, and then all but x, all but y and all but z.
    report = report_of("xyz", [(winners, None) for winners in ["x", "xy", "", "x", "xyz", "xy"]])
    assert report.score == pytest.approx((1 + 1 / 2 + 1 / 2 + 0 + 2 / 3 + 1) / 6)
    assert [each.score for each in report.score_by_seat.values()] == [1, 0.5, 0.5]
    assert [each.wins for each in report.by_seat.values()] == [5, 3, 1]
    a, b = report.standings
    assert a.by_ending == {"end": {"wins": 2, "draws": 3, "losses": 1}}
    assert [each.score for each in b.by_seat.values()] == pytest.approx([1, 1 / 3, 0])
    assert (b.rating, b.interval, b.lead) == (0, (0, 0), None)
    assert (a.rating, a.interval) == (a.lead, a.lead_interval)


def test_a_deal_that_lacks_a_seating_is_not_counted():
    report = report_of("xy", [("x", None), ("x", None)], [("x", None)])
    assert (report.games, report.deals, report.score, report.finished) == (2, 1, 0.5, False)


def test_with_one_seat_the_deal_goes_to_the_bot_with_more_points():
    points = [(70, 50), (60, 60), (81, 80), (10, 90)]
    report = report_of("x", *[[("x", [a]), ("x", [b])] for a, b in points])
    assert report.score == 2.5 / 4
    assert [(row.name, row.points) for row in report.standings] == [("a", 55.25), ("b", 70)]
    assert report.standings[0].rating > 0
    assert "62.5%" in report.to_html()


def test_a_run_with_no_games_yet_can_be_shown_in_every_form():
    report = report_of("xy", [])
    assert (report.to_json()["score"], report.interval) == (0.5, (0, 1))
    assert "0 games in 0 deals so far" in str(report)
    assert "0 games in 0 deals so far" in report.to_html()
    assert len(report.to_csv().splitlines()) == 3
