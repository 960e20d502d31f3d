"""A server's games beside real tables. Each change is stored before anyone sees it."""

import asyncio
from collections import OrderedDict
from collections.abc import Callable

from trove_ai import Action, Bot, TroveError, View
from trove_ai.frontends.web._server.budgets import Costs
from trove_ai.frontends.web._server.companion.session import NeedsForceError, Session
from trove_ai.frontends.web._server.lobby import Lobby
from trove_ai.frontends.web._server.refusals import RefusedError
from trove_ai.frontends.web._server.seating import digest, new_token
from trove_ai.frontends.web._server.store import Store

_KEPT_IN_MEMORY = 16
#: How long the bots play on in one request. A decision that has begun is finished.
_SECONDS_AT_A_TIME = 1.0


class Shelf:
    """Each game is a row of the tables' file, so the limits on tables hold for it too."""

    def __init__(self, lobby: Lobby, store: Store, costs: Costs) -> None:
        self._lobby, self._store, self._costs = lobby, store, costs
        self._recent: OrderedDict[str, Session] = OrderedDict()
        self._lock = asyncio.Lock()

    async def add(self, session: Session) -> tuple[str, Session]:
        game_id = new_token()
        await self._play(session, lambda _: None)
        async with self._lobby.room(), self._lock:
            await self._keep(game_id, session)
        return game_id, session

    async def find(self, game_id: str) -> Session:
        async with self._lock:
            return await self._find(game_id)

    async def change(self, game_id: str, revision: int, make: Callable[[Session], None]) -> Session:
        """The game after *make*, and after the steps that follow unasked."""
        draft = _at(await self.find(game_id), revision).copy()
        await self._play(draft, make)
        draft.revision += 1
        async with self._lock:
            _at(await self._find(game_id), revision)
            await self._keep(game_id, draft)
        return draft

    async def delete(self, game_id: str) -> None:
        async with self._lock:
            await asyncio.to_thread(self._read, game_id)
            await asyncio.to_thread(self._store.delete, _row(game_id))
            self._recent.pop(game_id, None)

    async def _play(self, draft: Session, make: Callable[[Session], None]) -> None:
        def choose(bot: Bot, view: View) -> Action:
            return bot.choose(view, **self._costs.budget(bot))

        def play() -> None:
            make(draft)
            draft.advance(choose, _SECONDS_AT_A_TIME)

        try:
            with self._costs.slot():
                await self._costs.search(play)
        except NeedsForceError as error:
            raise RefusedError(428, str(error)) from None

    async def _find(self, game_id: str) -> Session:
        session = self._recent.get(game_id) or await asyncio.to_thread(self._load, game_id)
        self._remember(game_id, session)
        return session

    async def _keep(self, game_id: str, session: Session) -> None:
        await asyncio.to_thread(lambda: self._store.write(_row(game_id), "{}", session.to_json()))
        self._remember(game_id, session)

    def _remember(self, game_id: str, session: Session) -> None:
        self._recent[game_id] = session
        self._recent.move_to_end(game_id)
        if len(self._recent) > _KEPT_IN_MEMORY:
            self._recent.popitem(last=False)

    def _read(self, game_id: str) -> str:
        if row := self._store.read(_row(game_id)):
            return row[1]
        raise RefusedError(404, "there is no such game; it may have been deleted")

    def _load(self, game_id: str) -> Session:
        try:
            return Session.from_json(self._read(game_id))
        except TroveError:
            # The error may quote a bot's secret.
            raise RefusedError(409, "this release cannot read that game; upgrade it") from None


def _row(game_id: str) -> str:
    # No table's id has a slash, and no route to a table can be given one.
    return f"companion/{digest(game_id)}"


def _at(session: Session, revision: int) -> Session:
    if session.revision != revision:
        raise RefusedError(409, "the game has moved on since this was shown")
    return session
