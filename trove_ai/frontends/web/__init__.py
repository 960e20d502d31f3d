"""The HTTP server and the browser game. All but `Limits` need the ``serve`` extra."""

import contextlib
import importlib.util
from collections.abc import Iterable
from typing import TYPE_CHECKING

from trove_ai import Game, TroveError, UsageError
from trove_ai._io.extras import lacks_extra
from trove_ai._io.files import StrPath
from trove_ai.frontends._steps import read_viewer
from trove_ai.frontends.web._server.limits import Limits

if TYPE_CHECKING:
    from fastapi import FastAPI

__all__ = ["Limits", "create_app", "replay_in_browser", "serve"]

_USUAL_PORT = 8000
_EXTRA = ("fastapi", "fastapi_offline", "psutil", "uvicorn")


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
    port: int = _USUAL_PORT,
    db: StrPath | None = None,
    allow_hosts: Iterable[str] = (),
    allow_origins: Iterable[str] = (),
    limits: Limits | None = None,
    companion: bool = False,
) -> None:
    """Print the address and run `create_app` until interrupted. Port 0 takes any free one.

    With *companion*, the addresses that it prints are those of the page for a printed game.
    """
    _require_extra()
    from trove_ai.frontends.web._server.listener import Listener

    with Listener(host, port) as listener:
        app = create_app(
            db=db, allow_hosts=[host, *allow_hosts], allow_origins=allow_origins, limits=limits
        )
        if companion:
            phones = [f"On a phone, open {url}companion" for url in listener.urls_for_others()]
            print(f"On this computer, open {listener.url}companion")
            print(*phones or ["A phone needs a network in common, and --host 0.0.0.0"], sep="\n")
        else:
            print(f"Play at {listener.url}")
            print(f"Beside a printed game, open {listener.url}companion")
            print(f"The API is described at {listener.url}docs")
        print(f"Tables are kept in {db or 'memory'}. Ctrl-C stops the server.", flush=True)
        listener.run(app)


def replay_in_browser(
    game: Game,
    *,
    seat: str | None = None,
    host: str = "127.0.0.1",
    port: int = 0,
    db: StrPath | None = None,
) -> None:
    """Print and open the address of a replay of *game*, and serve it until interrupted.

    Args:
        seat: Whose secrets are served: a seat's, ``"all"``, or with ``"spectator"`` nobody's.
            The default is ``"all"`` if the game is over, and ``"spectator"`` if it is not.
        port: With 0, any free one. But with a *db* that of `serve` is tried first, since a
            browser keeps its seats for one address.
        db: As for `serve`: where the games that are started from the page are kept. If another
            server has it, the replay still opens, and the page sends people there to play.
    """
    _require_extra()
    from trove_ai.frontends.web._server.app import build_app
    from trove_ai.frontends.web._server.listener import Listener, open_browser

    if not isinstance(game, Game):
        raise UsageError("a replay needs a Game, such as Game.load(path)")
    seat = read_viewer(game, seat)
    listener = None
    try:
        app = create_app(db=db, allow_hosts=[host])
    except TroveError as error:
        note = f"this server only shows a replay, and starts no game: {error}"
        app = build_app(None, [host], (), Limits(), why_no_tables=note)
    else:
        note = f"new tables are kept in {db or 'memory'}"
        if db and not port:
            with contextlib.suppress(UsageError):
                listener = Listener(host, _USUAL_PORT)
    with listener or Listener(host, port) as listener:
        link = f"{listener.url}#replay={app.state.lobby.exhibit(game, seat)}"
        print(f"Replay at {link}\nNote: {note}.\nCtrl-C stops the server.", flush=True)
        open_browser(link)
        listener.run(app)


def _require_extra() -> None:
    if not all(map(importlib.util.find_spec, _EXTRA)):
        raise UsageError(lacks_extra("the server", "serve"))
