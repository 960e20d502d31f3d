"""A game with a person or a player in each seat: what a front end drives."""

from trove_ai._players.table import OutOfTurnError, Table, UndoNeedsAgreementError

__all__ = ["OutOfTurnError", "Table", "UndoNeedsAgreementError"]
