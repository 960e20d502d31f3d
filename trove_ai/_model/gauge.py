"""Something to measure in a position, when two moves are compared."""

from typing import NamedTuple


class Gauge(NamedTuple):
    #: A clause. An amount has ``{}`` for its number, and ``{s}`` or ``{ies}`` to end a plural.
    words: str
    #: Whether the clause holds, or the amount. None if it makes no sense in this position.
    value: bool | float | None
    #: How much one more is worth to the seat, roughly and on any scale. It ranks what to tell.
    worth: float
