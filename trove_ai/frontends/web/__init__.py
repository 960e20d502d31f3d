"""The HTTP server and the browser game. All but `Limits` need the ``serve`` extra."""

import importlib.util
from collections.abc import Iterable
from typing import TYPE_CHECKING

from trove_ai import Game, UsageError
from trove_ai._io.extras import lacks_extra
from trove_ai._io.files import StrPath
from trove_ai.frontends.web._server.limits import Limits

if TYPE_CHECKING:
    from fastapi import FastAPI

__all__ = ["Limits", "create_app", "replay_in_browser", "serve"]

_EXTRA = ("fastapi", "fastapi_offline", "uvicorn")


def create_app(
    *,
    db: StrPath | None = None,
    allow_hosts: Iterable[str] = (),
    allow_origins: Iterable[str] = (),
    limits: Limits | None = None,
) -> "FastAPI":
    """The ASGI application, to run in one process.

    Args:
        db: The SQLite file of the tables. Without one, they last until the application stops.
        allow_hosts: The names by which it may be reached, besides localhost and IP addresses.
        allow_origins: Other sites whose pages may call it, such as ``https://example.com``.
    """
    _require_extra()
    from trove_ai.frontends.web._server.app import build_app

    return build_app(db, allow_hosts, allow_origins, limits or Limits())


def serve(
    *,
    host: str = "127.0.0.1",
    port: int = 8000,
    db: StrPath | None = None,
    allow_hosts: Iterable[str] = (),
    allow_origins: Iterable[str] = (),
    limits: Limits | None = None,
) -> None:
    """Print the address and run `create_app` until interrupted. Port 0 takes any free one."""
    _require_extra()
    from trove_ai.frontends.web._server.listener import Listener

    with Listener(host, port) as listener:
        app = create_app(
            db=db, allow_hosts=[host, *allow_hosts], allow_origins=allow_origins, limits=limits
        )
        print(f"Play at {listener.url}")
        print(f"The API is described at {listener.url}docs")
        print(f"Tables are kept in {db or 'memory'}. Ctrl-C stops the server.", flush=True)
        listener.run(app)


def replay_in_browser(
    game: Game, *, seat: str | None = None, host: str = "127.0.0.1", port: int = 0
) -> None:
    """Print and open the address of a replay of *game*, and serve it until interrupted.

    Args:
        seat: Whose secrets are served: a seat's, ``"all"``, or with ``"spectator"`` nobody's.
            The default is ``"all"`` if the game is over, and ``"spectator"`` if it is not.
    """
    _require_extra()
    from trove_ai.frontends.web._server.listener import Listener, open_browser

    if not isinstance(game, Game):
        raise UsageError("a replay needs a Game, such as Game.load(path)")
    with Listener(host, port) as listener:
        app = create_app(allow_hosts=[host])
        link = f"{listener.url}#replay={app.state.lobby.exhibit(game, seat)}"
        print(f"Replay at {link}\nCtrl-C stops the server.", flush=True)
        open_browser(link)
        listener.run(app)


def _require_extra() -> None:
    if not all(map(importlib.util.find_spec, _EXTRA)):
        raise UsageError(lacks_extra("the server", "serve"))
