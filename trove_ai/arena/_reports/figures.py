"""Numbers and findings in words, the same in the terminal and on the page."""

from trove_ai._io.wording import counted, listed
from trove_ai.arena._reports.tournament import Fault, MatchResults, TournamentResults
from trove_ai.arena._stats.means import Interval
from trove_ai.arena._stats.sprt import SprtResult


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


def describe_match(report: MatchResults) -> str:
    return (
        f"{percent(report.score)} (95% interval {percents(report.interval)}), "
        f"or {elo(report.elo)} Elo ({elos(report.elo_interval)})"
    )


def describe_sprt(test: SprtResult) -> str:
    verdict = {
        None: "undecided",
        "H0": f"H0 accepted, the lead is below {test.elo1:g} Elo",
        "H1": f"H1 accepted, the lead is above {test.elo0:g} Elo",
    }[test.accepted]
    bounds = f"bounds {test.bounds[0]:.2f} and {test.bounds[1]:.2f}"
    return f"SPRT of {test.elo0:g} against {test.elo1:g}: {verdict} (LLR {test.llr:.2f}, {bounds})"


def describe_fault(fault: Fault) -> str:
    return f"Game {fault.game}, as {fault.seat}: {fault.bot} {fault.message}"
