import functools
from typing import Annotated

import typer

from trove_ai.cli import _arena, _options


@_arena.plays_games()
def command(
    first: Annotated[str, typer.Argument(metavar="A", help="A bot's spec, py:... or cmd:...")],
    second: Annotated[str, typer.Argument(metavar="B", help="Its opponent.")],
    game: _options.GameName = "trove",
    seats: _options.Seats = None,
    components: _options.Components = None,
    option: _options.Options = None,
    deals: Annotated[
        int | None,
        typer.Option(metavar="N", help="Deals to play: 100 by default, or the most with --sprt."),
    ] = None,
    seed: _options.Seed = None,
    sprt: Annotated[
        str | None,
        typer.Option(
            metavar="ELO0,ELO1", help="Stop once A's lead is told apart from one of them."
        ),
    ] = None,
    move_timeout: Annotated[
        float, typer.Option(metavar="SECONDS", help="When an outside bot forfeits.")
    ] = 10.0,
    start_timeout: Annotated[
        float, typer.Option(metavar="SECONDS", help="How long an outside bot may take to start.")
    ] = 10.0,
    restart: Annotated[
        bool, typer.Option("--restart", help="Give outside bots new processes for each game.")
    ] = False,
    no_adjust: _arena.NoAdjust = False,
) -> _arena.Prepared:
    """Play two bots head to head, each deal in every seating, and give A's score."""
    from trove_ai import arena

    play = functools.partial(
        arena.match,
        first,
        second,
        sprt=sprt,
        game=game,
        seats=seats,
        components=components,
        options=_options.read_options(option),
        deals=deals,
        seed=seed,
        move_timeout=move_timeout,
        start_timeout=start_timeout,
        restart=restart,
        adjust=not no_adjust,
    )
    return _arena.Prepared(play, bots=[first, second], files=[components])
