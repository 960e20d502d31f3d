"""The reports that users get: results that can show themselves, as text, JSON, CSV and a page."""

import dataclasses
import io
import json
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from trove_ai.arena._reports.balance import BalanceResults
from trove_ai.arena._reports.spreadsheet import write_csv
from trove_ai.arena._reports.tournament import MatchResults, TournamentResults
from trove_ai.arena._reports.weaknesses import AnalysisResults

if TYPE_CHECKING:
    from rich.console import RenderableType

_FORMAT = 2


class _Shown(ABC):
    _rows: Callable[[], list[dict[str, Any]]]

    def to_json(self) -> dict[str, Any]:
        """Plain data, with the same names as the attributes."""
        fields = dataclasses.asdict(self)  # type: ignore[call-overload]
        return {"format": _FORMAT, **json.loads(json.dumps(fields, allow_nan=False))}

    def to_csv(self) -> str:
        """The main table. Text that a spreadsheet would run gets an apostrophe in front."""
        text = io.StringIO()
        write_csv(text, self._rows())
        return text.getvalue()

    def __str__(self) -> str:
        from trove_ai.arena._reports.terminal import as_text

        return as_text(self.__rich__())

    def __repr__(self) -> str:
        return str(self)

    @abstractmethod
    def __rich__(self) -> "RenderableType": ...


class Report(_Shown, TournamentResults):
    """A tournament's results. With iteration budgets, only `timings` differs between runs."""

    def to_html(self) -> str:
        """One page with charts, which loads nothing."""
        from trove_ai.arena._reports.page import render_page

        return render_page(self)

    def __rich__(self) -> "RenderableType":
        from trove_ai.arena._reports.terminal import draw_tournament

        return draw_tournament(self)


class MatchReport(Report, MatchResults):
    """A tournament of two, told from the side of the first of `bots`."""

    def __rich__(self) -> "RenderableType":
        from trove_ai.arena._reports.terminal import draw_match

        return draw_match(self)


class BalanceReport(_Shown, BalanceResults):
    """Component sets side by side. With iteration budgets, only `timings` differs between runs."""

    def __rich__(self) -> "RenderableType":
        from trove_ai.arena._reports.terminal import draw_balance

        return draw_balance(self)


class AnalysisReport(_Shown, AnalysisResults):
    """Where one bot lost its win chance. It repeats exactly, unless the judge has a time budget."""

    def __rich__(self) -> "RenderableType":
        from trove_ai.arena._reports.weaknesses_terminal import draw_analysis

        return draw_analysis(self)
