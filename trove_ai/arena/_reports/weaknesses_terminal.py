"""A bot's analysis as terminal tables."""

from collections.abc import Iterator

from rich.console import Group, RenderableType
from rich.text import Text

from trove_ai._io.wording import counted, printable
from trove_ai.arena._reports.figures import percents
from trove_ai.arena._reports.terminal import stacked, table
from trove_ai.arena._reports.weaknesses import AnalysisResults, KindLoss, SeatLoss

_KINDS_SHOWN = 6
_OTHERS_SHOWN = 2


def draw_analysis(report: AnalysisResults) -> Group:
    lines = [
        f"{printable(report.bot)} in {report.game}: {printable(report.judge)} judged "
        f"{counted(report.decisions, 'decision')} in {report.games} of its "
        f"{counted(report.stored_games, 'game')}",
        "A loss is in hundredths of a win, added up over a game, with its 95% interval.",
        "In a game for points, the lead in points counts towards it too.",
    ]
    if report.skipped_games:
        lines.append(f"Left out: {counted(report.skipped_games, 'game')} played under other rules.")
    seats = [part for seat, losses in report.by_seat.items() for part in _seat(seat, losses)]
    return stacked([Text("\n".join(lines)), *seats])


def _seat(seat: str, losses: SeatLoss) -> Iterator[RenderableType]:
    heading = f"As {seat}, in {counted(losses.games, 'game')}, it loses {_loss(losses)} a game."
    kinds = [
        (how, each)
        for how, every in (("played", losses.played), ("missed", losses.missed))
        for each in every
        if each.clear
    ]
    kinds = sorted(kinds, key=lambda row: -row[1].loss)[:_KINDS_SHOWN]
    if not kinds:
        yield Text(f"{heading} No kind of move stands out from the noise.")
        return
    yield Text(heading)
    rows = [
        [f"{how} {each.kind}", f"{each.decisions / losses.games:.1f}", _loss(each), _instead(each)]
        for how, each in kinds
    ]
    yield table(["Where it", "Times a game", "Loss a game", "The other move"], rows)
    examples = [
        f"Worst {how} {each.kind}: game {worst.game}, step {worst.step}, where '{worst.better}' "
        f"was {100 * worst.loss:.1f} better than '{worst.played}'\n"
        f"  {printable(worst.command)}"
        for how, each in kinds
        if (worst := each.worst)
    ]
    if examples:
        yield Text("\n".join(examples))


def _instead(losses: KindLoss) -> str:
    kinds = list(losses.instead)[:_OTHERS_SHOWN]
    return ", ".join(f"another {kind}" if kind == losses.kind else kind for kind in kinds)


def _loss(losses: SeatLoss | KindLoss) -> str:
    interval = f" ({percents(losses.interval)})" if losses.interval else ""
    return f"{100 * losses.loss:.1f}{interval}"
