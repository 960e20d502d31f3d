"""Colour for plain drawings and sentences. It only repeats what the text says."""

import itertools
import re
from collections.abc import Sequence

from rich.text import Text

from trove_ai._model.registry import ruleset_class

_SEAT_COLOURS = ("yellow", "green", "red", "magenta", "cyan", "blue")

_ASCII = str.maketrans("━─┃·░▁▂▃▄▅▆▇█│┤▲╹╺┗╻┏┣╸┛┻┓┫┳╋", "--|.:___===##||^" + "+" * 13)


class Palette:
    def __init__(self, game: str, seats: Sequence[str]) -> None:
        self._guide = ruleset_class(game).guide
        colours = dict(zip(self._guide.seat_order or seats, itertools.cycle(_SEAT_COLOURS)))
        self.seats = {seat: colours[seat] for seat in seats}

    def prose(self, words: str, style: str = "") -> Text:
        text = Text(words, style)
        for seat, colour in self.seats.items():
            names = f"{re.escape(seat.capitalize())}|^{re.escape(seat)}"
            text.highlight_regex(rf"(?m)(?:{names})(?![\w-])", colour)
        return text

    def board(self, drawing: str) -> Text:
        text = self.prose(drawing)
        for style, start, end in self._guide.colour(drawing):
            text.stylize(style, start, end)
        return text

    @staticmethod
    def in_ascii(words: str) -> str:
        """The same number of characters, for a terminal that has no others."""
        return words.translate(_ASCII).encode("ascii", "replace").decode()
