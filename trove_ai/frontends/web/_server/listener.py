"""Runs the application on a port."""

import asyncio
import socket
import threading
import webbrowser
from ipaddress import ip_address
from typing import Self

import uvicorn
from fastapi import FastAPI

from trove_ai import UsageError
from trove_ai._io.wording import quoted

#: How long open requests have to finish, once the server is told to stop.
_GRACE_SECONDS = 2


class Listener:
    """A port that is taken at once, so that its address can be printed and a clash refused."""

    def __init__(self, host: str, port: int) -> None:
        if not isinstance(port, int) or not 0 <= port <= 65535:
            raise UsageError(f"a port is a whole number from 0 to 65535, not {quoted(port)}")
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        try:
            self._socket = socket.create_server((host, port), family=family, backlog=1024)
        except (OSError, TypeError) as error:
            raise UsageError(f"cannot listen on {quoted(host)}, port {port}: {error}") from None
        # Connections inherit it. Without it, each body waits 40 ms behind its headers.
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._everywhere = host in ("0.0.0.0", "::")
        name = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
        name = f"[{name}]" if ":" in name else name
        self.url = f"http://{name}:{self._socket.getsockname()[1]}/"

    def urls_for_others(self) -> list[str]:
        """The addresses that another device may try. There are none unless it listens on all."""
        import psutil

        family, port = self._socket.family, self._socket.getsockname()[1]
        interfaces = psutil.net_if_addrs().values() if self._everywhere else ()
        own = [
            ip_address(each.address)
            for some in interfaces
            for each in some
            if each.family == family
        ]
        return [
            f"http://{f'[{address}]' if address.version == 6 else address}:{port}/"
            for address in own
            if not (address.is_loopback or address.is_link_local)
        ]

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *failure: object) -> None:
        self._socket.close()

    def run(self, app: FastAPI) -> None:
        class Server(uvicorn.Server):
            async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
                # Uvicorn waits for open requests, and those for live updates would keep it long.
                await app.state.lobby.close()
                asyncio.get_running_loop().call_later(_GRACE_SECONDS, self.hang_up)
                await super().shutdown(sockets)

            def hang_up(self) -> None:
                # Uploads and searches end quietly when their connection does.
                for connection in list(self.server_state.connections):
                    connection.transport.abort()

        config = uvicorn.Config(
            app,
            log_level="warning",
            ws="none",
            # Longer than clients keep an idle connection, so that none reuses one as it is closed.
            timeout_keep_alive=120,
            timeout_graceful_shutdown=_GRACE_SECONDS + 1,
        )
        Server(config).run([self._socket])


def open_browser(link: str) -> None:
    # Some browsers do not return until they have the page, which is not yet being served.
    threading.Thread(target=webbrowser.open, args=(link,), daemon=True).start()
