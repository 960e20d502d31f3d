import json
import sys
from pathlib import Path
from typing import Annotated

import typer

from trove_ai._io.distinct_files import check_distinct
from trove_ai._io.output import Output
from trove_ai._model.record import is_earlier_state
from trove_ai.cli import _arena, _options
from trove_ai.cli._keeping import database_files


def command(
    db: _arena.Stored,
    game: Annotated[str | None, typer.Argument(metavar="[GAME]", help="A game's id.")] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="Save the record here.")
    ] = None,
    force: _arena.Force = False,
) -> None:
    """Print one game of a run as a record, or with no GAME, list them all as CSV."""
    from trove_ai import arena
    from trove_ai.arena._reports.spreadsheet import write_csv

    if game is None:
        if output:
            raise typer.BadParameter("--output saves one game's record, so name the GAME")
        write_csv(sys.stdout, arena.list_games(db))
    elif output:
        check_distinct({"--output": output}, database_files(db))
        record = arena.load_game(db, game).to_json()
        file = Output(
            output,
            replaces=lambda held: is_earlier_state(held, record),
            kind="an earlier state of this game",
            force=force,
        )
        with _arena.brief_warnings():
            file.write(json.dumps(record, indent=1) + "\n")
    else:
        _options.print_json(arena.load_game(db, game).to_json())
