import functools
from pathlib import Path
from typing import Annotated

import typer

from trove_ai._io.validation import fold_keys
from trove_ai.cli import _arena, _options


@_arena.plays_games()
def command(
    file: Annotated[
        Path, typer.Argument(metavar="FILE.toml", help="It runs the programs that it names.")
    ],
    db: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Where games are kept. The default is FILE.db."),
    ] = None,
    option: _options.Options = None,
    no_adjust: _arena.NoAdjust = False,
) -> _arena.Prepared:
    """Play a round robin or a gauntlet, and rate the bots. The same command resumes it."""
    from trove_ai import arena

    arguments = arena.read_tournament(file)
    if options := _options.read_options(option):
        arguments["options"] = fold_keys(arguments.get("options") or {}) | options
    if no_adjust:
        arguments["adjust"] = False
    usual_db = arguments.pop("db")
    return _arena.Prepared(
        functools.partial(arena.tournament, **arguments),
        bots=arguments["bots"].values(),
        files=[file, arguments.get("components")],
        directory=arguments["directory"],
        db=db or usual_db,
    )
