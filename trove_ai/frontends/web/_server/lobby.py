"""All the tables of a server. Only those in use or lately used are in memory."""

import asyncio
import contextlib
import weakref
from collections import OrderedDict
from collections.abc import AsyncIterator

from trove_ai import Bot, Game, TroveError, UsageError
from trove_ai._io.parsing import parse_json
from trove_ai._io.validation import read_name
from trove_ai.frontends._steps import read_viewer
from trove_ai.frontends.web._server.bot_queue import BotQueue
from trove_ai.frontends.web._server.budgets import Costs
from trove_ai.frontends.web._server.hosted_table import HostedTable, House
from trove_ai.frontends.web._server.refusals import RefusedError
from trove_ai.frontends.web._server.requests import NewTable
from trove_ai.frontends.web._server.seating import Seating, digest, new_token
from trove_ai.frontends.web._server.store import Store

_KEPT_IN_MEMORY = 64
_DAY = 86_400


class Lobby:
    def __init__(self, store: Store, costs: Costs, why_no_tables: str | None = None) -> None:
        self._why_no_tables = why_no_tables
        self._house = House(store, costs, BotQueue(costs.limits.searches), set())
        # While anything still holds a table, no second copy of it may be loaded.
        self._live: weakref.WeakValueDictionary[str, HostedTable] = weakref.WeakValueDictionary()
        self._recent: OrderedDict[str, HostedTable] = OrderedDict()
        self._exhibits: list[HostedTable] = []
        self._lock = asyncio.Lock()

    async def create(self, wanted: NewTable) -> tuple[str, str, dict[str, str]]:
        """The new table's id, its host's token, and each person's token."""
        game = await asyncio.to_thread(
            Game,
            wanted.game,
            seats=wanted.seats,
            seed=wanted.seed,
            options=wanted.options,
            components=wanted.components,
        )
        self._house.costs.check_options(game.options)
        bots = self._read_bots(wanted, game)
        table_id, host_token = new_token(), new_token()
        tokens = {seat: new_token() for seat, spec in bots.items() if spec is None}
        seating = Seating(
            bots=bots,
            seat_digests={seat: digest(token) for seat, token in tokens.items()},
            host_digest=digest(host_token),
            seeded=wanted.seed is not None,
            opened=dict.fromkeys(tokens, False),
            played_by_people=[],
        )
        async with self.room():
            await asyncio.to_thread(
                self._house.store.write, table_id, seating.model_dump_json(), game.to_json()
            )
        self._use(HostedTable(table_id, game, seating, self._house))
        return table_id, host_token, tokens

    @contextlib.asynccontextmanager
    async def room(self) -> AsyncIterator[None]:
        """Room in the store for one more game, which the caller writes meanwhile."""
        if self._why_no_tables:
            raise RefusedError(409, self._why_no_tables)
        async with self._lock:
            for idle in await asyncio.to_thread(self._giving_way):
                await self._forget(idle)
            yield

    def exhibit(self, game: Game, seat: str | None) -> str:
        """The id of a table at which nobody plays, and anyone may see *game* as *seat* does."""
        shown = read_viewer(game, seat)
        seating = Seating(bots=dict.fromkeys(game.seats))
        table = HostedTable(new_token(), game.copy(), seating, self._house, shown=shown)
        self._exhibits.append(table)
        self._live[table.id] = table
        return table.id

    async def find(self, table_id: str) -> HostedTable:
        table = await self.peek(table_id)
        self._use(table)
        return table

    async def peek(self, table_id: str) -> HostedTable:
        """As `find`, but it is no visit, so no bot wakes."""
        table = self._live.get(table_id)
        if table is None:
            async with self._lock:
                table = self._live.get(table_id) or await asyncio.to_thread(self._load, table_id)
                self._live[table_id] = table
        return table

    async def delete(self, table_id: str) -> None:
        async with self._lock:
            await self._forget(table_id)

    async def close(self) -> None:
        for table in list(self._live.values()):
            await table.close()

    def _use(self, table: HostedTable) -> None:
        self._live[table.id] = self._recent[table.id] = table
        self._recent.move_to_end(table.id)
        if len(self._recent) > _KEPT_IN_MEMORY:
            self._recent.popitem(last=False)
        table.note_visit()

    def _read_bots(self, wanted: NewTable, game: Game) -> dict[str, str | None]:
        named = [*((seat, None) for seat in wanted.humans), *wanted.bots.items()]
        chosen: dict[str, str | None] = {}
        for name, spec in named:
            if (seat := read_name("seat", name, game.seats)) in chosen:
                raise UsageError(f"the seat {seat!r} is filled twice")
            chosen[seat] = spec
        for spec in (wanted.bot, *wanted.bots.values()):
            self._house.costs.budget(Bot(spec))
        return {seat: chosen.get(seat, wanted.bot) for seat in game.seats}

    def _load(self, table_id: str) -> HostedTable:
        row = self._house.store.read(table_id)
        if row is None:
            raise RefusedError(404, "there is no such table; it may have been deleted")
        try:
            seating = Seating.read(parse_json(row[0], "seating"), "seating")
            game = Game.from_json(row[1])
            return HostedTable(table_id, game, seating.completed(game), self._house)
        except TroveError:
            # The error may quote a hidden step.
            raise RefusedError(409, "this release cannot read that table's record") from None

    def _giving_way(self) -> list[str]:
        """The long idle tables that a new one replaces. Finished ones never keep it out."""
        store, limits = self._house.store, self._house.costs.limits
        seconds = limits.idle_days * _DAY
        excess = store.count(finished=False) + 1 - limits.tables
        abandoned = store.longest_idle(seconds, excess, finished=False)
        if len(abandoned) < excess:
            raise RefusedError(
                429, f"the limit on tables is {limits.tables:,} in play; finish or delete one first"
            )
        excess += store.count(finished=True) - len(abandoned)
        return abandoned + store.longest_idle(seconds, excess, finished=True)

    async def _forget(self, table_id: str) -> None:
        if table := self._live.get(table_id):
            await table.close()
        self._live.pop(table_id, None)
        self._recent.pop(table_id, None)
        await asyncio.to_thread(self._house.store.delete, table_id)
