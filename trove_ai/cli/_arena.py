"""The flags and the output that the arena's commands share."""

import inspect
import sys
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

import typer

from trove_ai._files import check_writable, write_atomically
from trove_ai.cli._options import Json, print_json
from trove_ai.errors import UsageError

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


def plays_games(*, page: bool = True) -> Callable[[Callable[..., Any]], Callable[..., None]]:
    """Make a command of a function that has its own flags, and ``**run`` to pass to the arena.

    The command adds the flags of `_run`, and shows the report that the function returns.
    """

    def decorate(play: Callable[..., Any]) -> Callable[..., None]:
        *own, _ = inspect.signature(play).parameters.values()
        left_out = {"play", "flags", *(each.name for each in own), *(() if page else ["html"])}
        shared = [
            each
            for each in inspect.signature(_run).parameters.values()
            if each.name not in left_out
        ]

        def command(**flags: Any) -> None:
            _run(play, **flags)

        command.__doc__ = play.__doc__
        # Typer has no groups of flags, but it reads them from here.
        command.__signature__ = inspect.Signature([*own, *shared])  # type: ignore[attr-defined]
        return command

    return decorate


def _run(
    play: Callable[..., Any],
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
    **flags: Any,
) -> None:
    flags |= {"db": db, "forget": forget or (), "workers": workers, "scheduler": scheduler}
    show(lambda: play(**flags, progress=True), json, csv, html)


def show(run: Callable[[], Any], json: bool, csv: Path | None, html: Path | None = None) -> None:
    """Print the report that *run* makes, or after Ctrl-C the report so far."""
    from trove_ai.arena import Interrupted

    for path in filter(None, (csv, html)):
        check_output(path)
    try:
        with warnings.catch_warnings():
            warnings.showwarning = _show_warning
            report = run()
    except Interrupted as interrupted:
        _publish(interrupted.report, json, csv, html)
        raise typer.Exit(130) from None
    _publish(report, json, csv, html)


def check_output(path: Path) -> None:
    """Refuse now, not after an hour of games."""
    check_writable(path)
    if path.suffix.lower() in (".db", ".toml"):
        raise UsageError(f"will not write a report over {path}; choose another suffix")


def _publish(report: Any, json: bool, csv: Path | None, html: Path | None) -> None:
    if html and not hasattr(report, "to_html"):
        raise UsageError("a balance run has no page; use --csv or --json")
    if json:
        print_json(report.to_json())
    elif sys.stdout.isatty():
        from rich.console import Console

        Console().print(report)
    else:
        print(report)
    if csv:
        write_atomically(csv, report.to_csv())
    if html:
        write_atomically(html, report.to_html())


def _show_warning(message: Warning | str, *details: Any, **more: Any) -> None:
    print(f"trove-ai: warning: {message}", file=sys.stderr)
