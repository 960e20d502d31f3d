"""Computer opponents for the board game Trove."""

from trove_ai.action import Action, Step
from trove_ai.bot import LEVELS, STRATEGIES, ActionValue, Analysis, Bot, Search
from trove_ai.errors import FormatError, IllegalActionError, NotationError, TroveError, UsageError
from trove_ai.game import GAMES, Game, Result
from trove_ai.player import Player, PlayerError, load_player
from trove_ai.table import Table
from trove_ai.view import View

__version__ = "0.1.0"

__all__ = [
    "GAMES",
    "LEVELS",
    "STRATEGIES",
    "Action",
    "ActionValue",
    "Analysis",
    "Bot",
    "FormatError",
    "Game",
    "IllegalActionError",
    "NotationError",
    "Player",
    "PlayerError",
    "Result",
    "Search",
    "Step",
    "Table",
    "TroveError",
    "UsageError",
    "View",
    "load_player",
]
