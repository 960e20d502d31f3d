"""Each seat's chance of winning over a game, drawn in block characters."""

import bisect
import statistics
from collections.abc import Mapping, Sequence

from rich.text import Text

from trove_ai._players.review import Verdict
from trove_ai.frontends._advice import standing

_BLOCKS = " ▁▂▃▄▅▆▇█"
_EIGHTHS = len(_BLOCKS) - 1
_FIGURE = len(" 100%")
_AXIS = len(" 100%│")


def draw_chart(
    verdicts: Sequence[Verdict],
    colours: Mapping[str, str],
    *,
    steps: int,
    at: int,
    width: int,
    height: int,
    winners: Sequence[str] | None = None,
) -> Text:
    """A band of *height* lines for each seat, over all *steps*, with step *at* marked.

    With the *winners* of a finished game, the last step shows the result.
    """
    margin = max(map(len, colours))
    columns = max(min(width - margin - _FIGURE - _AXIS, steps), 1)
    spans = [
        _during(verdicts, column * steps // columns, (column + 1) * steps // columns)
        for column in range(columns)
    ]
    now = standing(_during(verdicts, at + 1, at + 1)[0])
    unit = "%" if len(now) > 1 else ""
    chart = Text()
    for seat, colour in colours.items():
        chances = [statistics.fmean(standing(each)[seat] for each in span) for span in spans]
        if winners is not None:
            chances[-1] = 1 / len(winners) if seat in winners else 0
            if at == steps - 1:
                now[seat] = chances[-1]
        for row in reversed(range(height)):
            label = f"{seat:<{margin}} {100 * now[seat]:3.0f}{unit:1}" if row == height - 1 else ""
            scale = f"100{unit}" if row == height - 1 else f"0{unit}" if row == 0 else ""
            chart.append(label.ljust(margin + _FIGURE), f"bold {colour}")
            chart.append(f" {scale:>4}│", "dim")
            chart.append("".join(_block(each, row, height) for each in chances).rstrip(), colour)
            chart.append("\n")
    marker = at * columns // steps
    chart.append(" " * (margin + _FIGURE + _AXIS - 1))
    chart.append(" " + "─" * marker + "▲" + "─" * (columns - marker - 1), "dim")
    return chart


def _during(verdicts: Sequence[Verdict], start: int, stop: int) -> Sequence[Verdict]:
    """The verdicts on steps *start* to *stop* - 1, or else the one in force at *start*."""
    first, last = (bisect.bisect_left(verdicts, end, key=_index) for end in (start, stop))
    latest = max(bisect.bisect_right(verdicts, start, key=_index) - 1, 0)
    return verdicts[first:last] or [verdicts[latest]]


def _index(verdict: Verdict) -> int:
    return verdict.index


def _block(chance: float, row: int, height: int) -> str:
    filled = round(chance * height * _EIGHTHS) - row * _EIGHTHS
    return _BLOCKS[min(max(filled, 0), _EIGHTHS)]
