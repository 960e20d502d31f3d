from pathlib import Path
from typing import Annotated, Any

import typer

from trove_ai.cli import _arena


@_arena.plays_games()
def command(
    file: Annotated[
        Path, typer.Argument(metavar="FILE.toml", help="It runs the programs that it names.")
    ],
    db: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Where games are kept. The default is FILE.db."),
    ] = None,
    **run: Any,
) -> Any:
    """Play a round robin or a gauntlet, and rate the bots. The same command resumes it."""
    from trove_ai import arena

    arguments = arena.read_tournament(file)
    arguments["db"] = db or arguments["db"]
    return arena.tournament(**arguments, **run)
