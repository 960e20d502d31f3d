from typing import Annotated

import typer

from trove_ai.cli import _arena, _options


def command(
    db: _arena.Stored,
    adjust: Annotated[
        bool,
        typer.Option("--adjust", help="First measure and store the luck of games that lack it."),
    ] = False,
    workers: _arena.Workers = None,
    json: _options.Json = False,
    csv: _arena.Csv = None,
    html: _arena.Html = None,
    force: _arena.Force = False,
) -> None:
    """Show the results in a run's database, even while it is running. Nothing is played."""
    from trove_ai import arena

    outputs = _arena.report_outputs(csv, html, db, (), force=force)
    with _arena.brief_warnings():
        _arena.show(
            lambda: arena.load_report(db, adjust=adjust, workers=workers, progress=True),
            json,
            outputs,
        )
