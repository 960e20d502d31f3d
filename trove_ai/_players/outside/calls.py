"""Calls a Python player with the keywords that it accepts, and no others."""

import functools
import inspect
from collections.abc import Callable
from typing import Any

from trove_ai._io.wording import quoted
from trove_ai.errors import UsageError


def build_player(factory: Callable[..., Any], seed: int) -> Any:
    player = with_accepted(factory, seed=seed)()
    if not callable(getattr(player, "choose", None)):
        raise UsageError(f"{quoted(player)} is not a player: it has no method choose(view)")
    return player


def with_accepted(function: Callable[..., Any], **offered: Any) -> Callable[..., Any]:
    """*function*, bound to those of the *offered* keywords that it accepts and that are set.

    Reading a signature is slow beside a quick move, so keep the result for a whole game.
    """
    offered = {name: value for name, value in offered.items() if value is not None}
    if not offered:
        return function
    try:
        parameters = inspect.signature(function).parameters.values()
    except (TypeError, ValueError):
        return function
    if all(each.kind is not each.VAR_KEYWORD for each in parameters):
        named = {
            each.name
            for each in parameters
            if each.kind in (each.KEYWORD_ONLY, each.POSITIONAL_OR_KEYWORD)
        }
        offered = {name: value for name, value in offered.items() if name in named}
    return functools.partial(function, **offered)


def budget_of(time: float | None, iterations: int | None) -> dict[str, Any]:
    budget = {"time": time, "iterations": iterations}
    return {name: value for name, value in budget.items() if value is not None}
