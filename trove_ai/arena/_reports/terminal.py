"""Reports as terminal tables. All text goes in as `Text`, in which rich reads no markup."""

import io
from collections.abc import Iterable, Iterator, Sequence

from rich import box
from rich.console import Console, Group, RenderableType
from rich.table import Table
from rich.text import Text

from trove_ai._io.wording import counted, listed, printable
from trove_ai.arena._reports import figures
from trove_ai.arena._reports.balance import BalanceResults, Estimate, SetResult
from trove_ai.arena._reports.figures import elo, elos, percent, percents
from trove_ai.arena._reports.tournament import Fault, MatchResults, Score, TournamentResults

_STDERR_LINES = 6
# Text for a pipe or a log is never folded.
_PLAIN_WIDTH = 10_000
# A line under the headings and no other, in characters that any locale can print.
_RULED = box.Box("    \n    \n -- \n" + "    \n" * 5, ascii=True)


def as_text(drawing: RenderableType) -> str:
    text = io.StringIO()
    Console(file=text, width=_PLAIN_WIDTH, color_system=None, force_jupyter=False).print(drawing)
    return "\n".join(line.rstrip() for line in text.getvalue().splitlines())


def table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> Table:
    drawn = Table(box=_RULED, show_edge=False, pad_edge=False, collapse_padding=True)
    for column, heading in enumerate(headings):
        drawn.add_column(Text(heading), justify="right" if column else "left", overflow="fold")
    for row in rows:
        drawn.add_row(*(Text(str(cell)) for cell in row))
    return drawn


def stacked(parts: Iterable[RenderableType]) -> Group:
    return Group(*[each for part in parts for each in (Text(), part)][1:])


def draw_tournament(report: TournamentResults) -> Group:
    parts: list[RenderableType] = [draw_summary(report)]
    if len(report.standings) > 2:
        parts.append(_cross_table(report))
    by_seat = [
        [row.name, *(_percent(score) for score in row.by_seat.values())]
        for row, *_ in figures.ranking(report)
    ]
    parts.append(table(["Score alone as", *report.seats], by_seat))
    return stacked([*parts, _seats(report), _endings(report), *_faults(report)])


def draw_match(report: MatchResults) -> Group:
    rows = {row.name: row for row in report.standings}
    by_seat = [
        [seat, *(_with_interval(rows[name].by_seat[seat]) for name in report.bots)]
        for seat in report.seats
    ]
    scores = table(["Score alone as", *report.bots], by_seat)
    return stacked(
        [draw_summary(report), scores, _seats(report), _endings(report), *_faults(report)]
    )


def draw_balance(report: BalanceResults) -> Group:
    unfinished = "" if report.finished else ", unfinished"
    baselines = {result.seats: result.name for result in reversed(report.sets)}
    seats = f" for {listed(report.seats)}" if len(baselines) == 1 else ""
    heading = (
        f"{report.game}{seats}, with {printable(report.bot)} "
        f"in every seat, seed {report.seed}{unfinished}"
    )
    sets = [_component_set(result, baselines[result.seats]) for result in report.sets]
    return stacked([Text(heading), *sets, *_examples(report.faults)])


def draw_summary(report: TournamentResults) -> Group:
    """The part that is worth watching while the games are played."""
    heading = Text(figures.describe_run(report))
    notes = [Text(figures.explain_adjusted(report), "dim")] if report.value_function else []
    if report.any_time:
        notes.append(Text(figures.ANY_TIME, "dim"))
    if isinstance(report, MatchResults):
        lines = [Text(" against ".join(report.bots), "bold"), heading]
        if report.adjusted:
            lines.append(Text(f"Adjusted score: {figures.describe_match(report.adjusted)}", "bold"))
        style = "" if report.adjusted else "bold"
        lines.append(Text(f"Score: {figures.describe_match(report)}", style))
        if report.sprt:
            lines.append(Text(figures.describe_sprt(report.sprt)))
        return Group(*lines, *notes)
    rows = [
        [
            f"{rank} {place.row.name}",
            *(elo(place.rating), elos(place.interval)),
            elos(place.lead_interval) if place.lead_interval else "",
            *([percent(place.score)] if report.value_function else []),
            *(percent(place.row.score), place.row.games, place.row.faults),
        ]
        for rank, place in enumerate(figures.ranking(report), 1)
    ]
    headings = ["Bot", "Rating", "95% interval", "Lead over next", "Score", "Games", "Faults"]
    if report.value_function:
        headings[1] = "Adjusted\nrating"
        headings.insert(4, "Adjusted\nscore")
    return stacked([heading, Group(table(headings, rows), *notes)])


def _cross_table(report: TournamentResults) -> Table:
    names = [place.row.name for place in figures.ranking(report)]
    return table(
        ["Score against", *(str(rank) for rank in range(1, len(names) + 1))],
        [
            [f"{rank} {name}", *(_percent(report.cross_table[name].get(each)) for each in names)]
            for rank, name in enumerate(names, 1)
        ],
    )


def _seats(report: TournamentResults) -> Table:
    return table(
        ["Seat", "Wins", "Win rate", "95% interval", "Advantage", "95% interval"],
        [
            [
                *(seat, each.wins, percent(each.win_rate), percents(each.interval)),
                *(elo(each.advantage), elos(each.advantage_interval)),
            ]
            for seat, each in report.by_seat.items()
        ],
    )


def _endings(report: TournamentResults) -> Table:
    rows = [[cause, n, percent(n / report.games)] for cause, n in report.endings.items()]
    return table(["Ending", "Games", "Share"], rows)


def _faults(report: TournamentResults) -> Iterator[RenderableType]:
    rows = [
        [
            row.name,
            ", ".join(f"{count} {kind}" for kind, count in row.faults_by_kind.items()),
            _with_interval(row.without_faults),
        ]
        for row in report.standings
        if row.faults
    ]
    if rows:
        yield table(["Forfeits by", "Faults", "Score in deals without one"], rows)
    yield from _examples(report.faults)


def _examples(faults: Iterable[Fault]) -> Iterator[Group]:
    firsts: dict[tuple[str, str], Fault] = {}
    for fault in faults:
        firsts.setdefault((fault.bot, fault.kind), fault)
    for fault in firsts.values():
        stderr = fault.stderr.splitlines()[-_STDERR_LINES:]
        lines = [Text(f"  | {printable(line)[:200]}", "dim") for line in stderr]
        yield Group(Text(figures.describe_fault(fault)), *lines)


def _component_set(result: SetResult, baseline: str) -> Table:
    forfeits = f", {counted(result.forfeits, 'forfeit')}" if result.forfeits else ""
    headings = [f"{result.name} ({counted(result.games, 'game')}{forfeits})", "", "95% interval"]
    rows = [
        [name, *_estimate(each, share, "")] for name, each, share in result.measures._labelled()
    ]
    if result.change:
        headings += [f"Against {baseline}", "95% interval"]
        for row, (_, each, share) in zip(rows, result.change._labelled(), strict=True):
            row += _estimate(each, share, "+")
    # Where a win is worth one point and a loss none, the points would only repeat the wins.
    points, wins = result.measures.points, result.measures.win_rates
    repeats = {f"{seat} points" for seat in points if points[seat].value == wins[seat].value}
    return table(headings, [row for row in rows if row[0] not in repeats])


def _estimate(estimate: Estimate, share: bool, sign: str) -> list[str]:
    if estimate.value is None:
        return ["-", "-"]
    scale, unit = (100, "%") if share else (1, "")
    ends = (f"{scale * end:{sign}z.1f}" for end in estimate.interval or ())
    return [f"{scale * estimate.value:{sign}z.1f}{unit}", " to ".join(ends) or "-"]


def _percent(score: Score | None) -> str:
    return percent(score.score) if score and score.games else "-"


def _with_interval(score: Score) -> str:
    return f"{percent(score.score)} ({percents(score.interval)})" if score.games else "-"
