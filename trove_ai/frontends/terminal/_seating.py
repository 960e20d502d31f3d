"""Sets a table as the flags of ``trove-ai play`` ask."""

import contextlib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from trove_ai import Game, UsageError
from trove_ai._io.seeds import derive_seed
from trove_ai._io.settings import checked
from trove_ai._io.validation import fold, read_name, split_names
from trove_ai._players.bot import Bot
from trove_ai._players.player import Player, load_player
from trove_ai._players.seating import AbsentPlayer
from trove_ai._players.table import Table
from trove_bots.spec import SKILL, TURN_TIME


class _Named:
    """An outside player with the spec that made it, for the screen and the saved game."""

    def __init__(self, player: Player, spec: str) -> None:
        self._player, self.spec, self.choose = player, spec, player.choose

    def __getattr__(self, name: str) -> Any:
        return getattr(self._player, name)


def open_table(resume: Path | None, turn_time: float | None, **settings: Any) -> Table:
    """The table saved in *resume*, or else a new one. *settings* are `Game`'s, or None."""
    given = {name: value for name, value in settings.items() if value is not None}
    if resume is None:
        return Table(Game(**given), turn_time=turn_time)
    if given:
        raise UsageError(
            "a saved game has its own --game, --seats, --components, --option and --seed"
        )
    table = Table.load(resume)
    if turn_time is not None:
        table._turn_time = checked(TURN_TIME, turn_time)
    return table


def dialled(skill: str) -> str:
    """A ``--skill`` of ``N`` or ``SEAT=N``, as the ``--bot`` that means the same."""
    seat, equals, number = fold(skill).rpartition("=")
    try:
        if equals and not seat.strip():
            raise ValueError("the seat is missing")
        return f"{seat}{equals}expert:skill={SKILL.read(number.strip()):g}"
    except ValueError as error:
        raise UsageError(f"{error}; write --skill 0.4, or --skill SEAT=0.4") from None


@contextlib.contextmanager
def seated(table: Table, humans: Sequence[str], bots: Sequence[str]) -> Iterator[Table]:
    """Seat people, and *bots* given as ``SPEC`` or ``SEAT=SPEC``. Programs end with the block."""
    game = table.game
    people = [read_name("seat", name, game.seats) for name in split_names(",".join(humans))]
    own = {read_name("seat", name, game.seats): spec for name, spec in map(_split, bots) if name}
    if len(own) < sum(bool(name) for name, _ in map(_split, bots)):
        raise UsageError("a seat is given two bots; give each one --bot or one --skill")
    if both := own.keys() & people:
        raise UsageError(f"{min(both)} is given both to a person and to a bot")
    if not humans:
        people = [seat for seat in table.humans if seat not in own]
    shared = [spec for seat, spec in map(_split, bots) if not seat]
    if len(shared) > 1:
        raise UsageError("give one --bot or --skill for all the seats, and the others after SEAT=")
    with contextlib.ExitStack() as programs:
        for seat, current in table.players.items():
            spec = own.get(seat) or next(iter(shared), None)
            player: Player | str | None = None
            if spec is not None and seat not in people:
                player = load_player(spec, seed=derive_seed("table", game.to_json()["seed"], seat))
                programs.callback(getattr(player, "close", lambda: None))
                player = player if type(player) is Bot else _Named(player, spec)
            elif isinstance(current, AbsentPlayer) and seat not in people and not game.over:
                raise UsageError(f"{current.why}; say who plays there with --bot {seat}=SPEC")
            table.seat(seat, None if seat in people else player or current or "medium")
        yield table


def _split(bot: str) -> tuple[str, str]:
    seat, equals, spec = bot.partition("=")
    if not equals or ":" in seat:
        return "", bot
    if not (seat.strip() and spec.strip()):
        raise UsageError("write a seat's bot as SEAT=SPEC, such as dragon=hard")
    return seat, spec
