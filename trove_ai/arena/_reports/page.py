"""A report as one HTML page, with its charts in SVG and no script."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

import jinja2

from trove_ai._io.wording import printable
from trove_ai.arena._reports import figures
from trove_ai.arena._reports.tournament import MatchResults, TournamentResults

_MOST_TICKS = 5


@dataclass(frozen=True, slots=True)
class _Axis:
    """Round numbers that span some values."""

    ticks: list[float]

    @classmethod
    def spanning(cls, values: Iterable[float]) -> "_Axis":
        low, high = min(values := [0, *values]), max(values)
        rough = max(high - low, 1) / _MOST_TICKS
        unit = 10 ** math.floor(math.log10(rough))
        step = next(unit * each for each in (1, 2, 5, 10) if unit * each >= rough)
        first = math.floor(low / step)
        last = max(math.ceil(high / step), first + 1)
        return cls([step * index for index in range(first, last + 1)])

    def at(self, value: float) -> float:
        """The place of *value*, from 0 to 100."""
        return round(100 * (value - self.ticks[0]) / (self.ticks[-1] - self.ticks[0]), 2)


def render_page(report: TournamentResults) -> str:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__, "."),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    match = report if isinstance(report, MatchResults) else None
    sprt = match.sprt if match else None
    ranking = figures.ranking(report)
    return environment.get_template("page.html.jinja").render(
        report=report,
        match=match,
        ranking=ranking,
        standings=[place.row for place in ranking],
        sprt=sprt,
        figures=figures,
        printable=printable,
        ratings=_Axis.spanning(end for place in ranking for end in place.interval),
        advantages=_Axis.spanning(
            end for seat in report.by_seat.values() for end in seat.advantage_interval
        ),
        shares=_Axis([0, 0.25, 0.5, 0.75, 1]),
        deals=sprt and _Axis.spanning([_MOST_TICKS, sprt.trace[-1][0]]),
        ratios=sprt and _Axis.spanning([*sprt.bounds, *(ratio for _, ratio in sprt.trace)]),
    )
