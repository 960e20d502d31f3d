"""Who sat where, as the ``table`` key of a record keeps it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any, Literal, NoReturn

from pydantic import Field

from trove_ai._io.limits import MAX_STEPS, MAX_VALUES
from trove_ai._io.seeds import MAX_SEED
from trove_ai._io.validation import AnyKeyCase, Model, check_format
from trove_ai._io.wording import quoted
from trove_ai._model.game import View
from trove_ai._players.bot import Bot
from trove_ai._players.player import Player
from trove_ai.errors import FormatError, UsageError
from trove_bots.spec import TURN_TIME

FORMAT = 2


class StoredBot(Model):
    spec: str
    seed: int | None = Field(None, ge=0, le=MAX_SEED)
    threads: int = 1
    weights: str | None = None


class Seating(Model):
    """In format 1, a seat in neither `humans` nor `bots` had a player of the caller's own."""

    _most_values = MAX_STEPS + MAX_VALUES

    format: Literal[1, 2]
    humans: list[str] = []
    bots: Annotated[dict[str, StoredBot], AnyKeyCase] = {}
    others: Annotated[dict[str, str], AnyKeyCase] = {}
    """The names of the caller's own players. They are only ever shown, and never run."""
    turn_time: float | None = Field(None, ge=TURN_TIME.least, le=TURN_TIME.most)
    play_forced: bool = False
    played_by_people: list[int] | None = Field(None, fail_fast=True)


@dataclass(frozen=True, slots=True)
class AbsentPlayer:
    """Holds the seat of a saved player that cannot be brought back, so no other plays as it."""

    #: What it was saved as, and will be saved as again.
    stored: StoredBot | str | None
    why: str

    def choose(self, view: View) -> NoReturn:
        raise UsageError(f"{self.why}; seat a player there, or give `bot` to Table.load")

    def __str__(self) -> str:
        return "nobody"


def read_seating(data: Any, source: str) -> Seating:
    if isinstance(data, Mapping):
        check_format(data, source, FORMAT)
    return Seating.read(data, source)


def restore_bot(seat: str, stored: StoredBot) -> Player:
    """The bot, or its stand-in if its weights are gone: only playing on needs them."""
    plain = Bot(stored.spec, seed=stored.seed, threads=stored.threads)
    try:
        return Bot(**dict(stored)) if stored.weights else plain
    except FormatError as error:
        return AbsentPlayer(stored, f"{seat} was played with weights of its own: {error}")


def absent_outsider(seat: str, name: str | None) -> AbsentPlayer:
    who = "a py: or cmd: player" if name is None else quoted(name)
    return AbsentPlayer(name, f"{seat} was played by {who}, and loading a game runs no code")


def describe_players(players: Mapping[str, Player | None]) -> dict[str, Any]:
    """The keys `humans`, `bots` and `others` of a `Seating`."""
    stored = {seat: _stored(player) for seat, player in players.items() if player is not None}
    return {
        "humans": [seat for seat in players if seat not in stored],
        "bots": {
            seat: each.model_dump(exclude=None if each.weights else {"weights"})
            for seat, each in stored.items()
            if isinstance(each, StoredBot)
        },
        "others": {seat: each for seat, each in stored.items() if isinstance(each, str)},
    }


def name_of_player(player: Player) -> str:
    return str(getattr(player, "spec", type(player).__name__))


def _stored(player: Player) -> StoredBot | str | None:
    if isinstance(player, AbsentPlayer):
        return player.stored
    if type(player) is not Bot:
        return name_of_player(player)
    weights = str(player.weights) if player.weights else None
    return StoredBot(spec=player.spec, seed=player._seed, threads=player.threads, weights=weights)
