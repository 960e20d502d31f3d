"""What every request must pass before it reaches a route: its Host, its Origin and its size."""

import asyncio
import ipaddress
import re
from collections.abc import Iterable

from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from trove_ai import UsageError
from trove_ai._io.wording import quoted
from trove_ai.frontends.web._server.refusals import RefusedError

_HOST = re.compile(r"(?:\[(?P<address>[0-9a-f:.]+)\]|(?P<name>[\w.-]+))(?::\d+)?")
_ORIGIN = re.compile(rf"[a-z][a-z0-9+.-]*://{_HOST.pattern}|\*")
_FORWARDED_HTTPS = re.compile(r'[^,]*\bproto="?https\b')
_UPLOAD_SECONDS = 30
_HEADERS = {
    "Cache-Control": "no-store",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


def read_hosts(hosts: Iterable[str]) -> set[str]:
    names = {"localhost"}
    for host in [hosts] if isinstance(hosts, str) else hosts:
        name = host if _is_address(host) else _name_in(host)
        if not name:
            raise UsageError(f"a host is a name such as games.example.com, not {quoted(host)}")
        names.add(name)
    return names


def read_origins(origins: Iterable[str]) -> list[str]:
    given = [origins] if isinstance(origins, str) else origins
    tidy = [origin.strip().lower().removesuffix("/") for origin in given]
    for origin in tidy:
        if not _ORIGIN.fullmatch(origin):
            raise UsageError(
                f"an origin is a scheme and a host, as in https://example.com, not {quoted(origin)}"
            )
    return tidy


class Guard:
    def __init__(self, app: ASGIApp, hosts: set[str], origins: list[str], body_bytes: int) -> None:
        self._app = app
        self._hosts = hosts
        self._origins = origins
        self._body_bytes = body_bytes

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        headers = Headers(scope=scope)
        try:
            self._check_sender(headers)
            unread = [await self._read_in_time(headers, receive)]
        except RefusedError as refusal:
            await refusal.response()(scope, receive, send_with_headers)
            return
        if unread[0]["type"] == "http.disconnect":
            return
        if _sent_over_tls(headers):
            scope = {**scope, "scheme": "https"}

        async def receive_again() -> Message:
            return unread.pop() if unread else await receive()

        await self._app(scope, receive_again, send_with_headers)

    def _check_sender(self, headers: Headers) -> None:
        host = headers.get("host", "").lower()
        name = _name_in(host)
        # Another site can point a name of its own at us, but cannot make an address its own.
        if name not in self._hosts and not _is_address(name):
            raise RefusedError(
                400, f"the host {quoted(name or host)} is not allowed; see --allow-host"
            )
        origin = headers.get("origin")
        ours = (None, f"http://{host}", f"https://{host}", *self._origins)
        if origin not in ours and "*" not in self._origins:
            raise RefusedError(
                403, f"the origin {quoted(origin)} is not allowed; see --allow-origin"
            )

    async def _read_in_time(self, headers: Headers, receive: Receive) -> Message:
        try:
            async with asyncio.timeout(_UPLOAD_SECONDS):
                return await self._read_body(headers, receive)
        except TimeoutError:
            detail = f"the body did not arrive within {_UPLOAD_SECONDS} seconds"
            raise RefusedError(408, detail, {"Connection": "close"}) from None

    async def _read_body(self, headers: Headers, receive: Receive) -> Message:
        declared = headers.get("content-length", "")
        size = int(declared) if declared.isdecimal() else 0
        body = bytearray()
        while max(size, len(body)) <= self._body_bytes:
            message = await receive()
            if message["type"] != "http.request":
                return message
            body += message.get("body", b"")
            if not message.get("more_body") and len(body) <= self._body_bytes:
                return {"type": "http.request", "body": bytes(body)}
        raise RefusedError(413, f"the body is over the limit of {self._body_bytes:,} bytes")


def _sent_over_tls(headers: Headers) -> bool:
    """Whether the caller reached a proxy by HTTPS.

    Anyone may say so, since it changes only the links in their own answer.
    """
    host, origin, scheme, forwarded = (
        headers.get(name, "").lower()
        for name in ("host", "origin", "x-forwarded-proto", "forwarded")
    )
    return (
        origin == f"https://{host}"
        or scheme.partition(",")[0].strip() == "https"
        or _FORWARDED_HTTPS.match(forwarded) is not None
    )


def _name_in(host: str) -> str:
    found = _HOST.fullmatch(host.strip().lower())
    return (found["address"] or found["name"]) if found else ""


def _is_address(name: str) -> bool:
    try:
        ipaddress.ip_address(name)
    except ValueError:
        return False
    return True
