"""One table on the server: its changes, each stored before anyone sees it, and its bots."""

import asyncio
import contextlib
import logging
import math
import time
from dataclasses import dataclass

from trove_ai import Bot, Game, IllegalActionError
from trove_ai._players.clock import TurnClock
from trove_ai._players.table import OutOfTurnError, Table, UndoNeedsAgreementError
from trove_ai.frontends._steps import ALL
from trove_ai.frontends.web._server.bot_queue import BotQueue
from trove_ai.frontends.web._server.budgets import Costs
from trove_ai.frontends.web._server.frames import viewpoints
from trove_ai.frontends.web._server.refusals import RefusedError
from trove_ai.frontends.web._server.review import GrowingReview
from trove_ai.frontends.web._server.seating import Seating
from trove_ai.frontends.web._server.store import Store

_log = logging.getLogger("trove_ai.web")
#: How long after a request a table that was made for bots alone counts as watched.
_WATCHED_SECONDS = 3.0
#: The least time between two moves at a table that all its people have handed over.
_PACE_SECONDS = 0.3


@dataclass(frozen=True, slots=True)
class House:
    """What the tables of one server share."""

    store: Store
    costs: Costs
    bot_queue: BotQueue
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
        self._clock = TurnClock()
        self._thought_for: dict[str, float] = {}
        self._waiting = 0
        self._visited = -math.inf
        self._revision_read = -1

    def open_game(self, side: str = ALL, viewer: str | None = None) -> Game:
        """The game, for a caller who will show it from that *side* to the seat *viewer*."""
        if side in viewpoints(self.game, self.shown, viewer):
            return self.game
        if self.shown:
            raise RefusedError(409, f"this replay is of the {self.shown}'s view; see --seat")
        raise RefusedError(409, "this shows the game's secrets, so it must wait for the end")

    async def admit(self, token: str | None) -> str | None:
        """As `Seating.viewer`. That the seat has been opened is stored before anything is shown."""
        seat = self.seating.viewer(token)
        if seat and not self.seating.opened.get(seat):
            async with self._lock:
                opened = {**self.seating.opened, self.seating.player(token): True}
                await self._store(self.game, self.seating.changed(opened=opened))
        return seat

    async def exchange(self, old: str | None, new: str) -> str:
        """Open the seat of the token *old* to *new* alone, and return that seat."""
        async with self._lock:
            await self._store(self.game, self.seating.exchanged(old, new))
            return self.seating.player(new)

    async def wait(self, token: str | None, revision: int, seconds: float) -> None:
        """Until the table leaves *revision*, or for *seconds*. Refused if *token* dies first."""
        self._waiting += 1
        try:
            self._wake_bots()
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(seconds):
                    while revision == self.seating.revision and not self._closed:
                        await self._changed.wait()
                        self.seating.viewer(token)
        finally:
            self._waiting -= 1
            self._visited = time.monotonic()
        self.seating.viewer(token)

    async def play(self, token: str | None, action: str, at: int) -> None:
        await self.admit(token)
        async with self._lock:
            draft = _draft(self.game, self.seating)
            draft.play(self.seating.player(token), action, at=at)
            await self._commit(draft, self.seating)

    async def undo(self, token: str | None, at: int) -> None:
        await self.admit(token)
        async with self._lock:
            seat = self.seating.player(token)
            if at != self.game.step_count:
                raise OutOfTurnError(
                    f"that undo was meant for step {at}, "
                    f"but the game is at step {self.game.step_count}"
                )
            draft = await asyncio.to_thread(_undone, self.game, self.seating, seat)
            await self._commit(draft, self.seating.changed(undos=self.seating.undos + 1))

    async def seat(self, seat: str, spec: str | None, *, by_host: bool) -> None:
        async with self._lock:
            draft = _draft(self.game, self.seating)
            await self._commit(draft, self.seating.handed(seat, spec, by_host=by_host))

    async def close(self) -> None:
        """Stop the bots and answer everyone who waits. No change is taken after this."""
        async with self._lock:
            self._closed = True
            self._changed.set()
            if self._bots:
                self._bots.cancel()
                await asyncio.wait([self._bots])

    def note_visit(self) -> None:
        self._visited = time.monotonic()
        self._wake_bots()

    def note_reading(self) -> None:
        self._revision_read = self.seating.revision
        self._wake_bots()

    def _has_people(self) -> bool:
        return None in self.seating.bots.values()

    def _handed_over(self) -> bool:
        return bool(self.seating.seat_digests) and not self._has_people()

    def _resting(self) -> bool:
        if self._handed_over():
            # A person may want their seat back, so the game never runs ahead of its watchers.
            return self._closed or self._revision_read < self.seating.revision
        watched = self._waiting or time.monotonic() < self._visited + _WATCHED_SECONDS
        return self._closed or not (watched or self._has_people())

    def _wake_bots(self) -> None:
        idle = self._bots is None or self._bots.done()
        if idle and not self._resting() and self.seating.bots.get(str(self.game.to_move)):
            self._bots = asyncio.create_task(self._play_bot())
            self._house.bot_tasks.add(self._bots)
            self._bots.add_done_callback(self._house.bot_tasks.discard)

    def _restart_bots(self) -> None:
        if self._bots and self._bots is not asyncio.current_task():
            self._bots.cancel()
        self._bots = None
        self._wake_bots()

    async def _store(self, game: Game, seating: Seating) -> None:
        if self._closed:
            raise RefusedError(409, "this table has been closed")
        await asyncio.to_thread(
            lambda: self._house.store.write(self.id, seating.model_dump_json(), game.to_json())
        )
        self.game, self.seating = game, seating
        self._changed.set()
        self._changed = asyncio.Event()

    async def _commit(self, draft: Table, seating: Seating) -> None:
        played = sorted(draft.played_by_people)
        seating = seating.changed(played_by_people=played, revision=seating.revision + 1)
        await self._store(draft.game, seating)
        # The caller holds the lock, so another task's bot is thinking, and not half way to disk.
        self._restart_bots()

    async def _play_bot(self) -> None:
        try:
            if self._handed_over():
                await asyncio.sleep(_PACE_SECONDS)
            draft = _draft(self.game, self.seating)
            draft._clock = self._clock
            await self._think(draft, str(draft.game.to_move))
            async with self._lock:
                if draft.game.step_count > self.game.step_count:
                    await self._commit(draft, self.seating)
                else:
                    self._restart_bots()
        except Exception as error:
            # The next request for this table tries again. The message could name a secret.
            _log.error("a bot could not move at table %s: %s", self.id, type(error).__name__)

    async def _think(self, draft: Table, seat: str) -> None:
        """Play *seat*'s move on *draft*, unless the table is at rest when its turn comes."""
        bot = Bot(str(self.seating.bots[seat]))
        budget = self._house.costs.budget(bot)
        forced = bot._mind.has_no_choice(draft.game.view(seat))
        if forced and self.seating.seat_digests and bot._strategy.turn_time is None:
            # An instant answer would tell the people that the bot's hand left it no choice. On a
            # turn's clock, many a choice is instant too.
            await asyncio.sleep(self._thought_for.get(seat, 0))

        async def search() -> None:
            started = time.monotonic()
            if not self._resting() and await draft.step_async(**budget) and not forced:
                self._thought_for[seat] = time.monotonic() - started

        await self._house.bot_queue.run(search, for_people=self._has_people())


def why_no_undo(game: Game, seating: Seating, seat: str) -> str | None:
    try:
        _undone(game, seating, seat)
    except IllegalActionError as refusal:
        return str(refusal)
    return None


def _draft(game: Game, seating: Seating) -> Table:
    table = Table(game.copy(), humans=game.seats, played_by_people=seating.played_by_people or ())
    for seat, spec in seating.bots.items():
        table.seat(seat, spec)
    return table


def _undone(game: Game, seating: Seating, seat: str) -> Table:
    """A draft from before *seat*'s last choice. A refusal is worded for that seat's person."""
    if game.over:
        raise OutOfTurnError("the game is over, and its secrets are out")
    if seating.bots[seat]:
        raise OutOfTurnError("a bot is playing your seat; take it back before you undo")
    draft = _draft(game, seating)
    # Or the host could seat a bot, see what it plays from that hand, and take it all back.
    for other in set(seating.replaced) - {seat}:
        draft.seat(other, None)
    try:
        draft.undo(seat)
    except UndoNeedsAgreementError:
        raise UndoNeedsAgreementError(
            "your last choice stands: among people, it cannot be undone once it has revealed "
            "something or another seat has moved"
        ) from None
    except IllegalActionError:
        raise IllegalActionError("you have made no choice yet that could be undone") from None
    return draft
