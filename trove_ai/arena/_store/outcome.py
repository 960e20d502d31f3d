"""What is kept of each game, besides its record."""

from typing import Any, NamedTuple

FORFEIT = "forfeit"


class Outcome(NamedTuple):
    """How a game went. Lists are by seat, and `scores` is None after a forfeit."""

    cause: str
    winners: list[str]
    scores: list[float] | None
    decisions: list[int]
    seconds: list[float]
    #: The `seat`, `kind`, `message`, `stderr` and `seed` of the player that forfeited.
    fault: dict[str, Any] | None
    #: In a balance run, the ruleset's `facts` of a game that was played out.
    facts: dict[str, bool | int] | None = None
    #: What chance gave each seat, by the name of each value function that has measured it.
    luck: dict[str, list[float]] | None = None
