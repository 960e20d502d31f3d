"""Puts the application together."""

import contextlib
from collections.abc import AsyncIterator, Iterable

from fastapi import FastAPI
from fastapi.middleware.cors import CORSMiddleware
from fastapi_offline import FastAPIOffline

from trove_ai import __version__
from trove_ai._io.files import StrPath
from trove_ai.frontends.web._server.bot_routes import bot_routes
from trove_ai.frontends.web._server.budgets import Costs
from trove_ai.frontends.web._server.companion.routes import companion_routes
from trove_ai.frontends.web._server.companion.shelf import Shelf
from trove_ai.frontends.web._server.game_routes import game_routes
from trove_ai.frontends.web._server.guard import Guard, read_hosts, read_origins
from trove_ai.frontends.web._server.limits import Limits
from trove_ai.frontends.web._server.lobby import Lobby
from trove_ai.frontends.web._server.page_routes import page_routes
from trove_ai.frontends.web._server.refusals import REFUSALS, explain_refusals
from trove_ai.frontends.web._server.store import Store
from trove_ai.frontends.web._server.table_routes import table_routes

_DESCRIPTION = """\
Computer opponents over HTTP. Post a view to get a move, or let the server host the whole table.

Trove was designed by David Somerville. This project is unofficial.
"""


def build_app(
    db: StrPath | None,
    allow_hosts: Iterable[str],
    allow_origins: Iterable[str],
    limits: Limits,
    why_no_tables: str | None = None,
) -> FastAPI:
    hosts, origins = read_hosts(allow_hosts), read_origins(allow_origins)
    store, costs = Store(db), Costs(limits)
    lobby = Lobby(store, costs, why_no_tables)

    @contextlib.asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        with contextlib.closing(store):
            yield
            await lobby.close()

    app: FastAPI = FastAPIOffline(
        title="trove-ai",
        version=__version__,
        description=_DESCRIPTION,
        lifespan=lifespan,
        redoc_url=None,
        generate_unique_id_function=lambda route: route.name,
    )
    app.state.lobby = lobby
    games = game_routes(limits, why_no_tables)
    companion = companion_routes(Shelf(lobby, store, costs), costs)
    for router in (bot_routes(costs), table_routes(lobby, costs), companion, games):
        app.include_router(router, prefix="/api/v1", responses=REFUSALS)
    app.include_router(page_routes())
    explain_refusals(app)
    app.add_middleware(Guard, hosts=hosts, origins=origins, body_bytes=limits.body_bytes)
    if origins:
        # Outermost, so that an allowed page can read the guard's refusals too.
        app.add_middleware(
            CORSMiddleware,
            allow_origins=origins,
            allow_methods=["GET", "POST", "PUT", "DELETE"],
            allow_headers=["Authorization"],
            expose_headers=["Retry-After"],
        )
    return app
