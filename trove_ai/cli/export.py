import sys
from pathlib import Path
from typing import Annotated

import typer

from trove_ai.cli import _arena, _options


def command(
    db: _arena.Stored,
    game: Annotated[str | None, typer.Argument(metavar="[GAME]", help="A game's id.")] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="Save the record here.")
    ] = None,
) -> None:
    """Print one game of a run as a record, or with no GAME, list them all as CSV."""
    from trove_ai import arena
    from trove_ai.arena._reports.spreadsheet import write_csv

    if game is None:
        if output:
            raise typer.BadParameter("--output saves one game's record, so name the GAME")
        write_csv(sys.stdout, arena.list_games(db))
    elif output:
        _arena.check_output(output)
        arena.load_game(db, game).save(output)
    else:
        _options.print_json(arena.load_game(db, game).to_json())
