"""The flags and the output that the arena's commands share."""

import contextlib
import inspect
import os
import sys
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

import typer

from trove_ai._io.distinct_files import check_distinct
from trove_ai._io.output import Output, SavedBesideWarning
from trove_ai.cli._keeping import database_files, keeping_games
from trove_ai.cli._options import Json, print_json
from trove_ai.errors import TroveError, UsageError

Workers = Annotated[
    int | None,
    typer.Option("--workers", metavar="N", help="Local processes. The default fills the cores."),
]
Scheduler = Annotated[
    str | None,
    typer.Option("--scheduler", metavar="ADDRESS", help="Play on this Dask cluster instead."),
]
Stored = Annotated[Path, typer.Argument(metavar="DATABASE", help="The .db file of a run.")]
Csv = Annotated[
    Path | None, typer.Option("--csv", metavar="FILE", help="Also write the main table as CSV.")
]
Html = Annotated[
    Path | None, typer.Option("--html", metavar="FILE", help="Also write a page with charts.")
]
NoAdjust = Annotated[
    bool, typer.Option("--no-adjust", help="Do not measure the luck of dice and draws.")
]
Force = Annotated[
    bool, typer.Option("--force", help="Replace an output file that holds something else.")
]


@dataclass(frozen=True, slots=True)
class Prepared:
    """A call of the arena that lacks only the shared flags, and the files that it needs."""

    play: Callable[..., Any]
    bots: Iterable[Any]
    files: Iterable[Path | None]
    directory: Path = Path()
    #: Where the games are kept without ``--db``, if not in the cache.
    db: Path | None = None

    def inputs(self) -> Iterator[Path]:
        from trove_ai._players.outside.specs import load_bot, parse_outside

        yield from filter(None, self.files)
        for bot in self.bots:
            spec = bot.get("spec") if isinstance(bot, Mapping) else bot
            # The arena has better words for a spec that is wrong.
            with contextlib.suppress(TroveError):
                if outside := parse_outside(spec):
                    yield from outside.files(self.directory)
                elif weights := load_bot(str(spec), directory=self.directory).weights:
                    yield weights


def plays_games(*, page: bool = True) -> Callable[[Callable[..., Prepared]], Callable[..., None]]:
    """Make a command of a function that has its own flags, and prepares a run.

    The command adds the flags of `_run`, plays, and shows the report. A flag of the function's own
    takes the place of a shared one.
    """

    def decorate(prepare: Callable[..., Prepared]) -> Callable[..., None]:
        own = inspect.signature(prepare).parameters
        left_out = {"prepared", *own, *(() if page else ["html"])}
        shared = [
            each.replace(kind=each.KEYWORD_ONLY)
            for each in inspect.signature(_run).parameters.values()
            if each.name not in left_out
        ]

        def command(**flags: Any) -> None:
            prepared = prepare(**{name: flags.pop(name) for name in own})
            _run(prepared, **flags)

        command.__doc__ = prepare.__doc__
        # Typer has no groups of flags, but it reads them from here.
        command.__signature__ = inspect.Signature([*own.values(), *shared])  # type: ignore[attr-defined]
        return command

    return decorate


def _run(
    prepared: Prepared,
    context: typer.Context,
    db: Annotated[
        Path | None,
        typer.Option(
            "--db", metavar="FILE", help="Keep each game in this SQLite file, and resume."
        ),
    ] = None,
    forget: Annotated[
        list[str] | None,
        typer.Option(
            "--forget", metavar="NAME", help="Delete its stored games and play them anew."
        ),
    ] = None,
    workers: Workers = None,
    scheduler: Scheduler = None,
    json: Json = False,
    csv: Csv = None,
    html: Html = None,
    force: Force = False,
) -> None:
    db = db or prepared.db
    where = {"forget": forget or (), "workers": workers, "scheduler": scheduler}
    outputs = report_outputs(csv, html, db, prepared.inputs(), force=force)
    with brief_warnings(), keeping_games(context, db) as kept:
        show(lambda: prepared.play(db=kept, progress=True, **where), json, outputs)


def report_outputs(
    csv: Path | None, html: Path | None, db: Path | None, inputs: Iterable[Path], *, force: bool
) -> dict[str, Output]:
    """The files to write, by their flags. They are refused now, not after an hour of games."""
    paths = {flag: path for flag, path in (("--csv", csv), ("--html", html)) if path}
    if not paths:
        return {}
    from trove_ai.arena._reports.recognition import is_report

    check_distinct(paths, [*(database_files(db) if db else ()), *inputs])
    for flag, path in paths.items():
        if _is_standard_output(path):
            raise UsageError(f"will not write both {flag} and the printed report to {path}")
    return {
        flag: Output(path, replaces=is_report, kind="a report", force=force)
        for flag, path in paths.items()
    }


def _is_standard_output(path: Path) -> bool:
    try:
        return os.path.samestat(path.stat(), os.fstat(sys.stdout.fileno()))
    except (OSError, ValueError):
        return False


def show(run: Callable[[], Any], json: bool, outputs: Mapping[str, Output]) -> None:
    """Print the report that *run* makes, or after Ctrl-C the report so far."""
    from trove_ai.arena import Interrupted

    try:
        report = run()
    except Interrupted as interrupted:
        _publish(interrupted.report, json, outputs)
        raise
    _publish(report, json, outputs)


@contextlib.contextmanager
def brief_warnings() -> Iterator[None]:
    """Show each warning as one line."""
    with warnings.catch_warnings():
        # No setting of Python's may hide where a result has gone.
        warnings.simplefilter("always", SavedBesideWarning)
        warnings.showwarning = _show_warning
        yield


def _publish(report: Any, json: bool, outputs: Mapping[str, Output]) -> None:
    if "--html" in outputs and not hasattr(report, "to_html"):
        raise UsageError("a balance run has no page; use --csv or --json")
    # Each form is tried, whatever becomes of the others.
    with contextlib.ExitStack() as stack:
        for flag, output in outputs.items():
            stack.callback(output.write, report.to_csv() if flag == "--csv" else report.to_html())
        if json:
            print_json(report.to_json())
        elif sys.stdout.isatty():
            from rich.console import Console

            Console().print(report)
        else:
            print(report)
        # The games may be deleted next, so a full disk must show now.
        sys.stdout.flush()


def _show_warning(message: Warning | str, *details: Any, **more: Any) -> None:
    print(f"trove-ai: warning: {message}", file=sys.stderr)
