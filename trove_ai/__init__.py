"""Computer opponents for the board game Trove."""

from trove_ai._model.action import Action, Step
from trove_ai._model.catalog import GAMES
from trove_ai._model.description import Description
from trove_ai._model.game import Game, Result, View
from trove_ai._model.tracker import Expected, Tracker
from trove_ai._players.analysis import ActionValue, Analysis
from trove_ai._players.bot import STRATEGIES, Bot, Search
from trove_ai._players.outside.failure import PlayerError
from trove_ai._players.player import Player, load_player
from trove_ai._players.table import Table
from trove_ai.errors import FormatError, IllegalActionError, NotationError, TroveError, UsageError
from trove_bots.spec import LEVELS

__version__ = "0.1.0"

__all__ = [
    "GAMES",
    "LEVELS",
    "STRATEGIES",
    "Action",
    "ActionValue",
    "Analysis",
    "Bot",
    "Description",
    "Expected",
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
    "Tracker",
    "TroveError",
    "UsageError",
    "View",
    "load_player",
]
