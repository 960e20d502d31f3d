"""Puts a player behind the JSON-lines protocol of docs/protocol.md."""

import functools
from collections.abc import Callable

from trove_ai._io.processes import claim_standard_streams
from trove_ai._players.outside.calls import build_player
from trove_ai._players.outside.engine import Engine
from trove_ai._players.outside.program import PROTOCOL
from trove_ai._players.outside.specs import PythonSpec, load_bot, parse_outside
from trove_ai._players.player import Player
from trove_ai.errors import UsageError

__all__ = ["PROTOCOL", "serve"]


def serve(player: str | Callable[..., Player], *, threads: int = 1) -> None:
    """Answer on stdin and stdout until stdin ends. From now on, `print` writes to stderr.

    Args:
        player: A `Bot` spec, a ``py:`` spec, or a factory, which is called for each game.
        threads: How many cores a built-in bot uses.
    """
    requests, replies = claim_standard_streams()
    factory = _factory(player, threads) if isinstance(player, str) else player
    Engine(functools.partial(build_player, factory)).serve(requests, replies)


def _factory(spec: str, threads: int) -> Callable[..., Player]:
    outside = parse_outside(spec)
    if isinstance(outside, PythonSpec):
        return outside.load()
    if outside is not None:
        raise UsageError("a cmd: player speaks the protocol itself; run its program directly")
    factory = functools.partial(load_bot, spec, threads=threads)
    factory()  # a bad spec is refused now, not in the first game
    return factory
