"""How a front end introduces a game, colours its drawing and shortens its log."""

import re
from collections.abc import Iterator, Sequence
from typing import Any, ClassVar

from trove_ai._model.action import Action


class Guide:
    #: How to read the game's drawing.
    legend: ClassVar[str] = ""
    #: The seats in the order of their colours, if each is to keep its own in every line-up.
    seat_order: ClassVar[Sequence[str]] = ()
    #: Patterns in the drawing, each with a style of rich. A later one is painted over the rest.
    styles: ClassVar[Sequence[tuple[str, str]]] = ()
    #: A short view, for the description of the HTTP API.
    example_view: ClassVar[dict[str, Any]] = {}

    def goal(self, seat: str, seats: Sequence[str]) -> str:
        return ""

    def glossary(self) -> dict[str, Any]:
        """The rules in short, as JSON for the game's page. It is the same for every table."""
        return {}

    def colour(self, drawing: str) -> Iterator[tuple[str, int, int]]:
        """The style, start and end of each coloured part. Colour only repeats the text."""
        for pattern, style in self.styles:
            for found in re.finditer(pattern, drawing):
                yield style, *found.span()

    def is_routine(self, action: Action) -> bool:
        """Whether a log may leave this step out, because the next ones make it plain."""
        return action.kind == "end"
