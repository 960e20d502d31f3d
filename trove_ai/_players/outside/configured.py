"""A factory of players with its parameters, which are checked against its signature."""

import functools
import inspect
from collections.abc import Callable
from typing import Any

from trove_ai._io.settings import checked
from trove_ai._io.wording import unknown
from trove_ai._players.outside.calls import build_player, with_accepted
from trove_ai._players.outside.parameters import Parameters, write_value
from trove_ai.errors import UsageError
from trove_bots.spec import ITERATIONS, TIME

_BUDGET = {setting.name: setting for setting in (TIME, ITERATIONS)}
#: For each plain annotation, the types that fit it, and their description.
_FITTING: dict[str, tuple[tuple[type, ...], str]] = {
    "bool": ((bool,), "true or false"),
    "int": ((int,), "a whole number"),
    "float": ((int, float), "a number"),
    "str": ((str,), "text, so put it in quotes"),
}


def configured(factory: Callable[..., Any], parameters: Parameters) -> Callable[..., Any]:
    """*factory* with its *parameters*. A budget among them also goes to a `choose` that takes it.

    Raises:
        UsageError: It does not take one of them, or needs another.
    """
    if not parameters:
        return factory
    who = getattr(factory, "__name__", "the factory")
    named, takes_any = _keywords(factory)
    budget = {name: checked(_BUDGET[name], value) for name, value in parameters if name in _BUDGET}
    given = {}
    for name, value in parameters:
        if name in named:
            given[name] = _fitted(named[name], value)
        elif name not in budget:
            if not takes_any:
                known = [each for each in named if each != "seed"]
                raise UsageError(f"{who}: {unknown('parameter', name, known)}")
            given[name] = value
    for name, each in named.items():
        if each.default is each.empty and name not in (*given, "seed"):
            raise UsageError(f"{who} needs a value for its parameter {name}")
    bound = functools.partial(factory, **given)
    if unplaced := budget.keys() - given.keys():
        # What a function makes is known only once it has made one.
        player = factory if hasattr(factory, "choose") else build_player(bound, 0)
        taken, chooses_with_any = _keywords(player.choose)
        if not chooses_with_any and (unused := unplaced - taken.keys()):
            raise UsageError(f"neither {who} nor its method choose takes {min(unused)}")
    return functools.partial(_Budgeted, bound, budget) if budget else bound


class _Budgeted:
    """A player whose `choose` has a budget unless its caller gives another."""

    def __init__(self, factory: Callable[..., Any], budget: dict[str, Any], seed: int) -> None:
        self._player = build_player(factory, seed)
        self.choose = with_accepted(self._player.choose, **budget)

    def __getattr__(self, name: str) -> Any:
        return getattr(object.__getattribute__(self, "_player"), name)


def _keywords(function: Callable[..., Any]) -> tuple[dict[str, inspect.Parameter], bool]:
    """The keywords that *function* names, and whether it takes any other."""
    try:
        found = inspect.signature(function).parameters.values()
    except (TypeError, ValueError):
        return {}, True
    kinds = (inspect.Parameter.KEYWORD_ONLY, inspect.Parameter.POSITIONAL_OR_KEYWORD)
    named = {each.name: each for each in found if each.kind in kinds}
    return named, any(each.kind is each.VAR_KEYWORD for each in found)


def _fitted(parameter: inspect.Parameter, value: Any) -> Any:
    """Refuse a value of the wrong type, such as ``greedy=no``, which Python would take as true."""
    if parameter.annotation is not parameter.empty:
        annotation = parameter.annotation
        text = annotation.__name__ if isinstance(annotation, type) else str(annotation)
        kind = text.removesuffix(" | None")
        if value is None and kind != text:
            return None
        wanted = kind
    else:
        kind = type(parameter.default).__name__
        # A default of 1 does not rule out 0.5, and any default may give way to None.
        wanted = "" if value is None else "float" if kind == "int" else kind
    if wanted not in _FITTING:
        return value
    types, description = _FITTING[wanted]
    if type(value) not in types:
        raise UsageError(f"{parameter.name}={write_value(value)}: it must be {description}")
    return float(value) if kind == "float" else value
