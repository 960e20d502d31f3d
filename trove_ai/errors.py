"""What the library raises. Each error says what was wrong and what would have worked."""

__all__ = [
    "ArenaError",
    "ArenaWarning",
    "FormatError",
    "IllegalActionError",
    "NotationError",
    "TroveError",
    "UsageError",
]


class TroveError(Exception):
    """The base of every error below."""


class IllegalActionError(TroveError, ValueError):
    """The rules forbid this action now."""


class NotationError(TroveError, ValueError):
    """The text does not name an action."""


class FormatError(TroveError, ValueError):
    """A file, view, record or spec cannot be read."""


class UsageError(TroveError, ValueError):
    """An argument is not one that the call takes, such as an unknown seat or a negative budget."""


class ArenaError(TroveError):
    """A run cannot go on: its database or its workers failed. Finished games are kept."""


class ArenaWarning(UserWarning):
    """A run goes on, but not as well as it might."""
