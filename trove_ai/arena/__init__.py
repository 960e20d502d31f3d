"""Bots against each other: fair games, ratings with honest intervals, and nothing lost."""

from trove_ai.arena._archive import list_games, load_game, load_report
from trove_ai.arena._balance import balance
from trove_ai.arena._reports.balance import Estimate, Measures, SetResult
from trove_ai.arena._reports.reports import BalanceReport, MatchReport, Report
from trove_ai.arena._reports.tournament import (
    Adjusted,
    AdjustedMatch,
    AdjustedStanding,
    Fault,
    Score,
    SeatResult,
    Standing,
)
from trove_ai.arena._run.loop import Interrupted
from trove_ai.arena._stats.sprt import Sprt, SprtResult
from trove_ai.arena._tournament import match, tournament
from trove_ai.arena._tournament_file import read_tournament
from trove_ai.errors import ArenaError, ArenaWarning

__all__ = [
    "Adjusted",
    "AdjustedMatch",
    "AdjustedStanding",
    "ArenaError",
    "ArenaWarning",
    "BalanceReport",
    "Estimate",
    "Fault",
    "Interrupted",
    "MatchReport",
    "Measures",
    "Report",
    "Score",
    "SeatResult",
    "SetResult",
    "Sprt",
    "SprtResult",
    "Standing",
    "balance",
    "list_games",
    "load_game",
    "load_report",
    "match",
    "read_tournament",
    "tournament",
]
