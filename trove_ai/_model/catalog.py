"""Finds the games by their folders, so that no code above them has to name one."""

import importlib
import pkgutil
from pathlib import Path
from typing import Any

from trove_ai._io.validation import fold
from trove_ai._io.wording import unknown
from trove_ai.errors import UsageError

_FOLDER = Path(__file__).parent.with_name("games")
#: Each is a package in that folder, whose ``_ruleset`` module has a ``RULESET``.
GAMES = tuple(each.name for each in pkgutil.iter_modules([_FOLDER]) if each.ispkg)
DEFAULT_GAME = "trove"


def import_game(name: Any) -> Any:
    """The game's subclass of `Ruleset`."""
    if fold(name) not in GAMES:
        raise UsageError(unknown("game", name, GAMES))
    return importlib.import_module(f"trove_ai.games.{fold(name)}._ruleset").RULESET
