"""One sitting at a table: the line-up, the game, and its result or its save."""

import contextlib
from pathlib import Path

from trove_ai import Game, UsageError
from trove_ai._io.files import StrPath
from trove_ai._io.settings import checked
from trove_ai._players.seating import name_of_player
from trove_ai._players.table import Table
from trove_ai.frontends.terminal._people import People
from trove_ai.frontends.terminal._saving import SaveFile, for_shell, hangups_as_interrupts
from trove_ai.frontends.terminal._screen import Screen
from trove_ai.frontends.terminal._watch import watch
from trove_bots.spec import Setting

_DELAY = Setting("the delay", False, 0, 3600)


def play(
    table: Table,
    *,
    save: StrPath | None = None,
    force: bool = False,
    board_every: int = 5,
    delay: float = 0,
) -> None:
    """Play *table* at the keyboard, or with no people at it, show the bots' game.

    It returns when the game is over or the people quit. However they leave an unfinished game,
    it is saved first.

    Args:
        save: A file to keep the game in. It may hold only an earlier state of this game.
        force: Whether *save* may replace a file that holds anything else.
        board_every: Between bots, the rounds from one board to the next. 0 draws only the last.
        delay: Between bots, the seconds to wait after each turn.
    """
    if board_every < 0:
        raise UsageError(f"the rounds between boards must be 0 or more, not {board_every}")
    checked(_DELAY, delay)
    game = table.game
    if table.to_json()["chance"] == "manual":
        raise UsageError("the terminal cannot play a game whose chance is manual")
    screen = Screen(game.name, game.seats)
    file = SaveFile(table, lambda message: _note(screen, message))
    if save is not None:
        file.save_as(Path(save), force=force)
    try:
        with hangups_as_interrupts(), contextlib.suppress(EOFError):
            _announce(table, screen)
            if table.humans:
                People(table, screen, file).run()
            else:
                watch(table, screen, board_every=board_every, delay=delay)
    finally:
        if file.path or (table.humans and not game.over):
            _keep(file, game, screen)
    if game.over:
        screen.heading("The end")
        screen.board(str(game))
        screen.say(f"Seed: {game.to_json()['seed']}", "dim")
        tell_result(game, screen)
        if file.path:
            screen.note(f"To go over it: trove-ai replay {for_shell(file.path)}")


def tell_result(game: Game, screen: Screen) -> None:
    screen.say(f"Result: {game.result}", "bold")
    if len(game.seats) > 1 and not set(game.scores.values()) <= {0, 1}:
        screen.say("Scores: " + ", ".join(f"{seat} {each}" for seat, each in game.scores.items()))


def _announce(table: Table, screen: Screen) -> None:
    screen.heading(table.game.name.capitalize())
    for seat, player in table.players.items():
        who = "a person" if player is None else name_of_player(player)
        screen.entry(seat, who, max(map(len, (*table.game.seats, "setup"))))
    if table._turn_time is not None:
        screen.say(f"The bots think for up to {table._turn_time:g} s a turn.")
    screen.say()


def _keep(file: SaveFile, game: Game, screen: Screen) -> None:
    path = file.rescue()
    if not game.over:
        _note(screen, f"Saved. To go on: trove-ai play --resume {for_shell(path)}")


def _note(screen: Screen, message: str) -> None:
    with contextlib.suppress(OSError):  # the terminal may be gone
        screen.say()
        screen.note(message)
