"""Bots against each other: fair games, ratings with honest intervals, and nothing lost."""

from trove_ai.arena._analysis.analyse import analyse
from trove_ai.arena._archive import list_games, load_game, load_report
from trove_ai.arena._balance import balance
from trove_ai.arena._reports.balance import Estimate, Measures, SetResult
from trove_ai.arena._reports.reports import AnalysisReport, BalanceReport, MatchReport, Report
from trove_ai.arena._reports.tournament import (
    Adjusted,
    AdjustedMatch,
    AdjustedStanding,
    Fault,
    Score,
    SeatResult,
    Standing,
)
from trove_ai.arena._reports.weaknesses import Example, KindLoss, SeatLoss
from trove_ai.arena._run.loop import Interrupted
from trove_ai.arena._stats.sprt import Sprt, SprtResult
from trove_ai.arena._tournament import match, tournament
from trove_ai.arena._tournament_file import read_tournament
from trove_ai.errors import ArenaError, ArenaWarning

__all__ = [
    "Adjusted",
    "AdjustedMatch",
    "AdjustedStanding",
    "AnalysisReport",
    "ArenaError",
    "ArenaWarning",
    "BalanceReport",
    "Estimate",
    "Example",
    "Fault",
    "Interrupted",
    "KindLoss",
    "MatchReport",
    "Measures",
    "Report",
    "Score",
    "SeatLoss",
    "SeatResult",
    "SetResult",
    "Sprt",
    "SprtResult",
    "Standing",
    "analyse",
    "balance",
    "list_games",
    "load_game",
    "load_report",
    "match",
    "read_tournament",
    "tournament",
]
