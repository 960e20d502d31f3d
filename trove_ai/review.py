"""Goes over a game's decisions, to find the best moves, each seat's chances and the mistakes."""

from trove_ai._players.review import Review, Verdict, review

__all__ = ["Review", "Verdict", "review"]
