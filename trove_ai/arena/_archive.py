"""Reads a run's database, even while the run goes on."""

from collections.abc import Iterator
from typing import Any

from trove_ai._io.files import StrPath
from trove_ai._io.wording import printable
from trove_ai._model.game import Game
from trove_ai.arena._reports.balance_tally import BalanceTally
from trove_ai.arena._reports.reports import BalanceReport, Report
from trove_ai.arena._run.adjusting import ValueFunction, adjust_stored
from trove_ai.arena._run.loop import count_stored
from trove_ai.arena._run.progress import choose_display
from trove_ai.arena._schedule import seatings
from trove_ai.arena._store.database import Store
from trove_ai.arena._tournament import new_tally
from trove_ai.errors import FormatError, UsageError


def load_report(
    db: StrPath, *, adjust: bool = False, workers: int | None = None, progress: bool = False
) -> Report | BalanceReport:
    """The report of the last run in *db*, as far as it got. Nothing is played.

    With *adjust*, the luck of games that were stored without it is first measured and stored.
    *workers* and *progress* are for that, as in `tournament`.
    """
    if adjust:
        _adjust(db, workers, progress)
    with Store(db, write=False) as store:
        if _setup(store, db)["kind"] == "balance":
            return count_stored(store, BalanceTally(store)).report()
        return count_stored(store, new_tally(store)).report()


def list_games(db: StrPath) -> Iterator[dict[str, Any]]:
    """One flat row for each stored game, with the ``id`` that `load_game` takes."""
    with Store(db, write=False) as store:
        seats = _setup(store, db)["seats"]
        plans = seatings(len(seats))
        for number, (deal, first, second, seating), outcome in store.games():
            holders = [second if side else first for side in plans[seating]]
            fault = outcome.fault or {}
            yield {
                "id": number,
                "deal": deal,
                **dict(zip(seats, holders, strict=True)),
                "winners": " ".join(outcome.winners),
                "ending": outcome.cause,
                "decisions": sum(outcome.decisions),
                **{f"fault_{key}": fault.get(key) for key in ("seat", "kind", "message", "seed")},
                "fault_stderr": printable(fault.get("stderr", "")),
            }


def load_game(db: StrPath, game: str) -> Game:
    """The stored game with this id. One that was forfeited stops where the bot failed."""
    with Store(db, write=False) as store:
        return Game.from_json(store.record(game))


def _adjust(db: StrPath, workers: int | None, progress: bool) -> None:
    # Read first, since opening to write would make a database that is not there.
    with Store(db, write=False) as store:
        setup = _setup(store, db)
    if setup["kind"] == "balance":
        raise UsageError(f"{db} holds a balance run, which has no scores to adjust")
    with Store(db, write=True) as store:
        value, display = ValueFunction.shipped(setup["game"]), choose_display(progress, live=False)
        adjust_stored(store, value, workers=workers, scheduler=None, display=display)


def _setup(store: Store, db: StrPath) -> dict[str, Any]:
    setup: dict[str, Any] | None = store.get("setup")
    if setup is None:
        raise FormatError(f"{db} holds no run yet")
    return setup
