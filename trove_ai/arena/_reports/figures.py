"""Numbers and findings in words, the same in the terminal and on the page."""

from statistics import median
from typing import NamedTuple

from trove_ai._io.wording import counted, listed
from trove_ai.arena._reports.tournament import (
    AdjustedMatch,
    Fault,
    MatchResults,
    Standing,
    TournamentResults,
)
from trove_ai.arena._stats.means import Interval
from trove_ai.arena._stats.sprt import SprtResult

ANY_TIME = "The intervals are widened, so that they hold wherever the run stops."


class Place(NamedTuple):
    """A bot's best figures: the adjusted ones, if there are any."""

    row: Standing
    rating: float
    interval: Interval
    lead: float | None
    lead_interval: Interval | None
    score: float
    score_interval: Interval


def ranking(report: TournamentResults) -> list[Place]:
    rows = sorted(report.standings, key=lambda row: row.adjusted.rank if row.adjusted else 0)
    return [
        Place(
            row,
            best.rating,
            best.rating_interval,
            best.lead,
            best.lead_interval,
            best.score,
            best.interval,
        )
        if (best := row.adjusted)
        else Place(
            row,
            row.rating,
            row.interval,
            row.lead,
            row.lead_interval,
            row.score,
            row.score_interval,
        )
        for row in rows
    ]


def percent(share: float) -> str:
    return f"{share:.1%}"


def percents(interval: Interval) -> str:
    return f"{100 * interval[0]:.1f} to {100 * interval[1]:.1f}"


def elo(rating: float) -> str:
    return f"{round(rating):+d}" if round(rating) else "0"


def elos(interval: Interval) -> str:
    return f"{elo(interval[0])} to {elo(interval[1])}"


def describe_run(report: TournamentResults) -> str:
    played = f"{counted(report.games, 'game')} in {counted(report.deals, 'deal')}"
    unfinished = "" if report.finished else " so far"
    return f"{report.game} for {listed(report.seats)}: {played}{unfinished}, seed {report.seed}"


def explain_adjusted(report: TournamentResults) -> str:
    """The line that goes with adjusted figures."""
    saves = median(row.adjusted.saves for row in report.standings if row.adjusted)
    gain = f"as sure as {saves:.1f} times the deals" if saves >= 1.05 else "no gain in this run"
    return f"Adjusted: the luck of dice and draws is taken out ({gain})."


def describe_match(report: MatchResults | AdjustedMatch) -> str:
    return (
        f"{percent(report.score)} (95% interval {percents(report.interval)}), "
        f"or {elo(report.elo)} Elo ({elos(report.elo_interval)})"
    )


def describe_sprt(test: SprtResult) -> str:
    between = f"the lead is between {test.elo0:g} and {test.elo1:g} Elo"
    alike = "the bots cannot be told apart" if test.elo0 < 0 < test.elo1 else "neither accepted"
    verdict = {
        "neither": f"{alike}, {between}",
        None: "undecided",
        "H0": f"H0 accepted, the lead is below {test.elo1:g} Elo",
        "H1": f"H1 accepted, the lead is above {test.elo0:g} Elo",
    }[test.accepted]
    bounds = f"bounds {test.bounds[0]:.2f} and {test.bounds[1]:.2f}"
    return f"SPRT of {test.elo0:g} against {test.elo1:g}: {verdict} (LLR {test.llr:.2f}, {bounds})"


def describe_fault(fault: Fault) -> str:
    return f"Game {fault.game}, as {fault.seat}: {fault.bot} {fault.message}"
