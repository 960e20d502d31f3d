from pathlib import Path
from typing import Annotated

import typer

from trove_ai.cli import _options


def command(
    human: Annotated[
        list[str] | None,
        typer.Option(metavar="SEAT", help="A seat for a person. Several may share the screen."),
    ] = None,
    bot: Annotated[
        list[str] | None,
        typer.Option(
            metavar="[SEAT=]SPEC", help="Who plays the other seats, or one. The default is medium."
        ),
    ] = None,
    skill: Annotated[
        list[str] | None,
        typer.Option(
            metavar="[SEAT=]N", help="In place of --bot: from 0, a beginner, to 1, the expert."
        ),
    ] = None,
    turn_time: Annotated[
        float | None,
        typer.Option(metavar="SECONDS", help="How long the bots may think in one turn."),
    ] = None,
    game: Annotated[
        str | None, typer.Option(metavar="NAME", help="The game to play. The default is trove.")
    ] = None,
    seats: _options.Seats = None,
    components: _options.Components = None,
    option: _options.Options = None,
    seed: _options.Seed = None,
    save: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Keep the game in this file.")
    ] = None,
    force: Annotated[
        bool, typer.Option("--force", help="Let --save replace a file that is not this game.")
    ] = False,
    resume: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Go on with a saved game, in that file.")
    ] = None,
    board_every: Annotated[
        int, typer.Option(metavar="ROUNDS", help="How often to draw a game between bots.")
    ] = 5,
    delay: Annotated[
        float, typer.Option(metavar="SECONDS", help="A pause after each turn between bots.")
    ] = 0,
) -> None:
    """Play against the bots in the terminal, or with no --human, watch them play."""
    from trove_ai.frontends.terminal import play
    from trove_ai.frontends.terminal._seating import dialled, open_table, seated

    table = open_table(
        resume,
        turn_time,
        name=game,
        seats=seats,
        components=components,
        options=_options.read_options(option),
        seed=seed,
    )
    with seated(table, human or (), [*(bot or ()), *map(dialled, skill or ())]):
        play(table, save=save or resume, force=force, board_every=board_every, delay=delay)
