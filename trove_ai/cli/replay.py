from pathlib import Path
from typing import Annotated

import typer

from trove_ai.cli._options import TABLES
from trove_ai.frontends._steps import REPLAY_JUDGE, default_viewer


def command(
    record: Annotated[Path, typer.Argument(metavar="RECORD", help="A saved game.")],
    seat: Annotated[
        str | None,
        typer.Option(
            "--seat",
            metavar="SEAT",
            help="Whose view: a seat, 'spectator' or 'all'. An unfinished game keeps its secrets.",
        ),
    ] = None,
    at: Annotated[int | None, typer.Option(metavar="STEP", help="The step to show first.")] = None,
    bot: Annotated[
        str, typer.Option(metavar="SPEC", help="Who judges the chances.")
    ] = REPLAY_JUDGE,
    chart: Annotated[bool, typer.Option(help="Whether to chart the win chances.")] = True,
    interactive: Annotated[
        bool | None,
        typer.Option(
            "--step/--print", help="Take commands, as at a terminal, or print the whole game."
        ),
    ] = None,
    browser: Annotated[
        bool, typer.Option("--browser", help="Open it in a browser, which has its own controls.")
    ] = False,
    port: Annotated[
        int, typer.Option(metavar="N", help="With --browser. 0 takes serve's, or any free one.")
    ] = 0,
    db: Annotated[
        Path, typer.Option(metavar="FILE", help="With --browser: where new tables are kept.")
    ] = TABLES,
) -> None:
    """Step through a saved game, from any seat's view, with a chart of the win chances."""
    from trove_ai._players.table import Table
    from trove_ai.frontends.terminal import replay

    table = Table.load(record)
    game = table.game
    seat = default_viewer(game, table.humans) if seat is None else seat
    if browser:
        from trove_ai.frontends.web import replay_in_browser

        if (at, bot, chart, interactive) != (None, REPLAY_JUDGE, True, None):
            raise typer.BadParameter(
                "--browser takes only --seat, --port and --db; the page has the controls"
            )
        replay_in_browser(game, seat=seat, port=port, db=db)
    elif (port, db) != (0, TABLES):
        raise typer.BadParameter("--port and --db go with --browser")
    else:
        replay(game, seat=seat, at=at, bot=bot if chart else None, interactive=interactive)
