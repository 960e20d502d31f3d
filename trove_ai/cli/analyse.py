import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from trove_ai._io.wording import listed, quoted
from trove_ai.cli import _arena, _options
from trove_ai.errors import UsageError

if TYPE_CHECKING:
    from trove_ai._model.game import Game

_SQLITE = b"SQLite format 3\0"


def command(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="A saved game, or the .db file of a run.")
    ],
    subject: Annotated[
        str | None,
        typer.Argument(metavar="[NAME]", help="In a run: a bot's name, or a game's id."),
    ] = None,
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
    judge: Annotated[
        str,
        typer.Option(
            "--judge", "--bot", metavar="SPEC", help="Who judges, with any budget: expert:time=1."
        ),
    ] = "expert",
    seed: Annotated[int, typer.Option(help="Fixes the searches, and which games are drawn.")] = 0,
    games: Annotated[
        int | None,
        typer.Option(
            metavar="N", help="How many of a bot's games. The default is 8,000 moves' worth."
        ),
    ] = None,
    workers: _arena.Workers = None,
    scheduler: _arena.Scheduler = None,
    json: _options.Json = False,
) -> None:
    """Mark a game's worst mistakes, or find the kinds of move that cost a bot most in a run."""
    from trove_ai._players.table import Table

    humans: tuple[str, ...] = ()
    if subject is None and not _is_database(file):
        table = Table.load(file)
        game, humans = table.game, table.humans
    else:
        from trove_ai import arena

        subject, is_game = _read_subject(file, subject)
        if not is_game:
            if at is not None or seat:
                raise UsageError("--at and --seat are for one game; give its id in place of a bot")
            with _arena.brief_warnings():
                report = arena.analyse(
                    file,
                    subject,
                    judge=judge,
                    games=games,
                    seed=seed,
                    workers=workers,
                    scheduler=scheduler,
                    progress=True,
                )
            _arena.show(lambda: report, json, {})
            return
        game = arena.load_game(file, subject)
    if (games, workers, scheduler) != (None, None, None):
        raise UsageError("--games, --workers and --scheduler are for a bot of a run, not one game")
    _show_game(game, humans, seat or [], at, judge, seed, json)


def _is_database(file: Path) -> bool:
    if not file.is_file():  # a pipe can be read only once
        return False
    with file.open("rb") as opened:
        return opened.read(len(_SQLITE)) == _SQLITE


def _read_subject(db: Path, subject: str | None) -> tuple[str, bool]:
    """What to analyse, and whether it is a game."""
    from trove_ai.arena._analysis.analyse import bots_in
    from trove_ai.arena._store.database import Store

    with Store(db, write=False) as store:
        names = bots_in(store)
    if not names:
        raise UsageError(f"{db} holds no games yet")
    if subject is None:
        raise UsageError(
            f"name a bot after {db}, one of {listed(map(quoted, names), 'or')}; "
            "--bot sets only the judge"
        )
    return subject, subject not in names and bool(re.fullmatch(r"\s*\d+(-\d+){3}\s*", subject))


def _show_game(
    game: "Game",
    humans: tuple[str, ...],
    seats: list[str],
    at: int | None,
    judge: str,
    seed: int,
    json: bool,
) -> None:
    from trove_ai._io.validation import split_names
    from trove_ai._players.outside.specs import load_bot
    from trove_ai.frontends._steps import default_viewer
    from trove_ai.frontends._verdicts import analyse_game, analyse_step

    bot = load_bot(judge, seed=seed)
    viewers = split_names(",".join(seats)) or [default_viewer(game, humans)]
    if at is None:
        text, data = analyse_game(game, bot, viewers)
    else:
        text, data = analyse_step(game, bot, viewers, at)
    if json:
        _options.print_json(data)
    else:
        print(text)
