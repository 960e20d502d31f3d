"""Measures the luck in a run's games: as they are played, or later from their records."""

import contextlib
import zlib
from dataclasses import dataclass
from typing import Self

from trove_ai._io.seeds import derive_seed
from trove_ai._model.game import Game
from trove_ai._model.record import read_record, read_steps
from trove_ai._players.weights import fitted
from trove_ai._workers import run_jobs
from trove_ai.arena._run.progress import Display
from trove_ai.arena._store.database import Store
from trove_ai.errors import ArenaError
from trove_bots.weights import shipped_weights
from trove_core.luck import REVISION, LuckMeter
from trove_core.position import CHANCE

_DIGITS = 6


@dataclass(frozen=True, slots=True)
class ValueFunction:
    """What judges positions for a whole run. Equal names give equal luck for a game."""

    name: str

    @classmethod
    def shipped(cls, game: str) -> Self:
        weights = shipped_weights(game)
        judge = "script" if weights is None else f"network {weights.digest}"
        return cls(f"{judge}, method {REVISION}")

    def luck(self, game: Game) -> dict[str, list[float]]:
        """Each seat's luck so far. A forfeited game keeps it: to drop it would be a bias."""
        if (own := self.shipped(game.name)) != self:
            raise ArenaError(
                f"a worker measures luck with {own.name}, not {self.name}; "
                "install the same version of trove-ai on every machine"
            )
        weights = shipped_weights(game.name)
        network = None if weights is None else fitted(weights, game._ruleset).network
        meter = LuckMeter(game._ruleset.engine, network)
        codes = [code for _, code in game._steps()]
        luck = meter.measure(game._start, codes, derive_seed("luck", game._seed))
        return {self.name: [round(each, _DIGITS) for each in luck]}

    def luck_in_record(self, job: tuple[str, bytes]) -> dict[str, list[float]]:
        return self.luck(_played_again(zlib.decompress(job[1])))


def adjust_stored(
    store: Store,
    value: ValueFunction,
    *,
    workers: int | None,
    scheduler: str | None,
    display: Display,
) -> None:
    """Have *value* measure every stored game, and only then take over the reports."""
    if lacking := store.count_without_luck(value.name):
        records = store.records_without_luck(value.name)
        batches = run_jobs(value.luck_in_record, records, workers=workers, scheduler=scheduler)
        with contextlib.closing(batches), display(0, lacking, None) as advance:
            for batch in batches:
                store.add_luck((game, luck) for (game, _), luck in batch)
                advance(len(batch))
    store.use_value(value.name)


def _played_again(data: bytes) -> Game:
    """A record's decisions with its dice, under today's rules, until the two games part.

    Whether a whole record replays under corrected rules depends on its dice, so adjusting only
    those that do would be a bias. Stopping is none, as long as it never looks at dice to come:
    so the rolls that part from the record count, as today's rules make them.
    """
    record, ruleset = read_record(data, "record")
    recorded = [action._code for _, action in read_steps(ruleset, record, "record")]
    game = Game._at(ruleset, ruleset.start, record.seed, manual=False)
    game._roll_on()
    while game._length < len(recorded) and game._replay(recorded[game._length]):
        game._roll_on()
    parted = False
    for index, (mover, code) in enumerate(game._steps()):
        if parted and mover != CHANCE:
            game._rewind(index)
            break
        parted |= recorded[index : index + 1] != [code]
    return game
