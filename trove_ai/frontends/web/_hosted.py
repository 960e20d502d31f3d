"""One table on the server: its changes, each stored before anyone sees it, and its bots."""

import asyncio
import contextlib
import logging
import time
from dataclasses import dataclass
from typing import Any

from trove_ai import Bot, Game
from trove_ai.frontends.web._costs import Costs
from trove_ai.frontends.web._frames import ALL, viewpoints
from trove_ai.frontends.web._refusals import RefusedError
from trove_ai.frontends.web._review import GrowingReview
from trove_ai.frontends.web._seating import Seating
from trove_ai.frontends.web._store import Store
from trove_ai.table import OutOfTurnError, Table

_log = logging.getLogger("trove_ai.web")


@dataclass(frozen=True, slots=True)
class House:
    """What the tables of one server share."""

    store: Store
    costs: Costs
    bot_slots: asyncio.Semaphore
    #: Holds each table whose bots are playing, which the event loop alone would not.
    bot_tasks: set[asyncio.Task[None]]


class HostedTable:
    """`game` and `seating` are replaced and never changed, so any thread may read them."""

    def __init__(
        self, table_id: str, game: Game, seating: Seating, house: House, *, shown: str | None = None
    ) -> None:
        self.id = table_id
        self.game = game
        self.seating = seating
        self.shown = shown
        self.review = GrowingReview(shown if shown in game.seats else None)
        self._house = house
        self._closed = False
        self._lock = asyncio.Lock()
        self._changed = asyncio.Event()
        self._bots: asyncio.Task[None] | None = None
        self._thought_for: dict[str, float] = {}

    def open_game(self, side: str = ALL, viewer: str | None = None) -> Game:
        """The game, for a caller who will show it from that *side* to the seat *viewer*."""
        if side in viewpoints(self.game, self.shown, viewer):
            return self.game
        if self.shown:
            raise RefusedError(409, f"this replay is of the {self.shown}'s view; see --seat")
        raise RefusedError(409, "this shows the game's secrets, so it must wait for the end")

    async def wait(self, revision: int, seconds: float) -> None:
        """Until the table is no longer at *revision*, or for *seconds* at most."""
        if revision == self.seating.revision and not self._closed:
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self._changed.wait(), seconds)

    async def play(self, seat: str, action: str, at: int) -> None:
        async with self._lock:
            draft = self._draft()
            draft.play(seat, action, at=at)
            await self._commit(draft.game)

    async def undo(self, seat: str, at: int) -> None:
        async with self._lock:
            if self.game.over:
                raise OutOfTurnError("the game is over, and its secrets are out")
            if at != self.game.step_count:
                raise OutOfTurnError(
                    f"that undo was meant for step {at}, "
                    f"but the game is at step {self.game.step_count}"
                )
            draft = self._draft()
            await asyncio.to_thread(draft.undo, seat)
            await self._commit(draft.game, undos=self.seating.undos + 1)

    async def seat(self, seat: str, spec: str | None) -> None:
        async with self._lock:
            await self._commit(self.game, bots={**self.seating.bots, seat: spec})

    async def close(self) -> None:
        """Stop the bots and answer everyone who waits. No change is taken after this."""
        async with self._lock:
            self._closed = True
            self._changed.set()
            if self._bots:
                self._bots.cancel()
                await asyncio.wait([self._bots])

    def wake_bots(self) -> None:
        idle = self._bots is None or self._bots.done()
        if idle and not self._closed and self.seating.bots.get(str(self.game.to_move)):
            self._bots = asyncio.create_task(self._play_bot())
            self._house.bot_tasks.add(self._bots)
            self._bots.add_done_callback(self._house.bot_tasks.discard)

    def _draft(self) -> Table:
        table = Table(self.game.copy(), humans=self.game.seats)
        for seat, spec in self.seating.bots.items():
            table.seat(seat, spec)
        return table

    async def _commit(self, game: Game, **changes: Any) -> None:
        if self._closed:
            raise RefusedError(409, "this table has been closed")
        seating = self.seating.model_copy(update={**changes, "revision": self.seating.revision + 1})
        await asyncio.to_thread(
            lambda: self._house.store.write(self.id, seating.model_dump_json(), game.to_json())
        )
        self.game, self.seating = game, seating
        self._changed.set()
        self._changed = asyncio.Event()
        # The caller holds the lock, so another task's bot is thinking, and not half way to disk.
        if self._bots and self._bots is not asyncio.current_task():
            self._bots.cancel()
        self._bots = None
        self.wake_bots()

    async def _play_bot(self) -> None:
        try:
            draft = self._draft()
            await self._think(draft, str(draft.game.to_move))
            async with self._lock:
                await self._commit(draft.game)
        except Exception as error:
            # The next request for this table tries again. The message could name a secret.
            _log.error("a bot could not move at table %s: %s", self.id, type(error).__name__)

    async def _think(self, draft: Table, seat: str) -> None:
        forced = len(draft.game.legal_actions()) == 1
        if forced and draft.humans:
            # An instant answer would tell the people that the bot's hand left it no choice.
            await asyncio.sleep(self._thought_for.get(seat, 0))
        budget = self._house.costs.budget(Bot(str(self.seating.bots[seat])))
        async with self._house.bot_slots:
            started = time.monotonic()
            await draft.step_async(**budget)
        if not forced:
            self._thought_for[seat] = time.monotonic() - started
