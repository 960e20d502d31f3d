import functools
from pathlib import Path
from typing import Annotated

import typer

from trove_ai.cli import _arena, _options


@_arena.plays_games(page=False)
def command(
    sets: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[FILE]...", help="Component files, or 'default'. The first is the baseline."
        ),
    ] = None,
    bot: Annotated[str, typer.Option(metavar="SPEC", help="Who plays every seat.")] = "medium",
    game: _options.GameName = "trove",
    seats: Annotated[
        list[str] | None,
        typer.Option("--seats", metavar="A,B", help="A line-up, or 'all'. Repeatable."),
    ] = None,
    option: _options.Options = None,
    games: Annotated[int, typer.Option(metavar="N", help="Games for each set and line-up.")] = 200,
    seed: _options.Seed = None,
) -> _arena.Prepared:
    """Compare component sets by each seat's wins, the endings and how a game goes."""
    from trove_ai import arena

    play = functools.partial(
        arena.balance,
        sets or ["default"],
        bot=bot,
        game=game,
        line_ups=seats,
        options=_options.read_options(option),
        games=games,
        seed=seed,
    )
    files = [Path(each) for each in sets or () if each != "default"]
    return _arena.Prepared(play, bots=[bot], files=files)
