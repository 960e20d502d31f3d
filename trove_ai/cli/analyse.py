from pathlib import Path
from typing import Annotated

import typer

from trove_ai.cli import _options


def command(
    record: Annotated[Path, typer.Argument(metavar="RECORD", help="A saved game.")],
    at: Annotated[
        int | None,
        typer.Option(
            metavar="STEP", help="Only the first choice from this step on, or else the one to come."
        ),
    ] = None,
    seat: Annotated[
        list[str] | None,
        typer.Option(
            "--seat",
            metavar="SEAT",
            help="Whose moves: seats, 'spectator' or 'all'. An unfinished game keeps its secrets.",
        ),
    ] = None,
    bot: Annotated[
        str, typer.Option(metavar="SPEC", help="Who judges, with any budget: expert:time=1.")
    ] = "expert",
    seed: Annotated[int, typer.Option(help="Fixes the searches.")] = 0,
    json: _options.Json = False,
) -> None:
    """Give the best moves and each seat's chances, and mark a game's worst mistakes."""
    from trove_ai._io.validation import split_names
    from trove_ai._players.outside.specs import load_bot
    from trove_ai._players.table import Table
    from trove_ai.frontends._steps import default_viewer
    from trove_ai.frontends._verdicts import analyse_game, analyse_step

    table, judge = Table.load(record), load_bot(bot, seed=seed)
    game = table.game
    seat = split_names(",".join(seat or ())) or [default_viewer(game, table.humans)]
    if at is None:
        text, data = analyse_game(game, judge, seat)
    else:
        text, data = analyse_step(game, judge, seat, at)
    if json:
        _options.print_json(data)
    else:
        print(text)
