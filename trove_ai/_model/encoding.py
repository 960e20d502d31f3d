"""What learning libraries must be told of a game in advance: its bounds, and its usual actions."""

from typing import Any, ClassVar

#: The core's bound on the legal actions or chance outcomes of one step.
MOST_CHOICES = 1024


class Encoding:
    """The defaults suit any game, though loosely."""

    #: Raised whenever the numbers of the actions or the layout of the observations change.
    version: ClassVar[int] = 0
    #: The fewest and the most seats, and the lowest and the highest score.
    seats: ClassVar[tuple[int, int]] = (1, 8)
    scores: ClassVar[tuple[float, float]] = (-1000, 1000)
    most_steps: ClassVar[int] = 1_000_000
    most_outcomes: ClassVar[int] = MOST_CHOICES
    zero_sum: ClassVar[bool] = False
    has_secrets: ClassVar[bool] = True
    #: The kinds of action before this one are the seats', and get fixed numbers.
    first_chance_kind: ClassVar[str | None] = None
    #: How many numbers are kept for legal actions that have no fixed one.
    spares: ClassVar[int] = MOST_CHOICES

    def lists_argument(self, name: str, value: Any) -> bool:
        """Whether actions with this argument are usual enough for fixed numbers."""
        return True

    def lists_together(self, arguments: dict[str, Any]) -> bool:
        """Likewise for an action's arguments as a whole."""
        return True

    def greatest(self, seats: tuple[str, ...], options: Any, components: Any) -> dict[str, int]:
        """The greatest size of the entries of an observation whose names match each pattern."""
        return {}
