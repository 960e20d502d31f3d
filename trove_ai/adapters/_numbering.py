"""A number for each action, from a fixed range, as learning algorithms need.

A number means the same action in every position. The board has no bound, so the rare actions
that are not listed take the *spare* numbers at the end, in the order in which they are legal.
"""

import functools
import itertools
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from trove_ai._model.action import Action
from trove_ai._model.notation import _KIND_SHIFT, Field, Notation
from trove_ai._model.registry import ruleset_class

#: The core's bound on the legal actions or chance outcomes of one step.
MOST_CHOICES = 1024
_REACH = 7


def _near_in_trove(args: dict[str, Any]) -> bool:
    return not args.get("via_pool") and args.get("spikes", 0) <= 1


def _likely_in_caverna(args: dict[str, Any]) -> bool:
    if "other_cell" in args:
        (x, y), (other_x, other_y) = args["cell"], args["other_cell"]
        if abs(x - other_x) + abs(y - other_y) != 1:
            return False
    if "terrain" in args:
        halves = frozenset(args[key] for key in ("terrain", "other_terrain") if key in args)
        twin = "other_terrain" in args
        return twin == ("other_cell" in args) and (not twin or halves in _TWIN_TILES)
    return sum(args.get(good, 0) for good in ("wood", "stone", "ore")) <= 10


_TWIN_TILES = {
    frozenset(halves.split())
    for halves in ("meadow field", "cavern tunnel", "cavern", "ore-mine deep-tunnel")
}


@dataclass(frozen=True, slots=True)
class _Scope:
    """Which of a game's actions are listed. Chance's kinds come last in every notation."""

    first_chance_kind: str
    admits: Callable[[dict[str, Any]], bool] | None = None


_SCOPES = {
    "trove": _Scope("roll", _near_in_trove),
    "caverna": _Scope("start", _likely_in_caverna),
    "kuhn": _Scope("deal"),
}


class Numbering:
    def __init__(self, listed: list[Action], spares: int) -> None:
        self.listed = tuple(listed)
        self.size = len(listed) + spares
        self._numbers = {action._code: number for number, action in enumerate(listed)}

    def of(self, legal: Iterable[Action]) -> dict[int, Action]:
        """The *legal* actions of one position by their numbers, in rising order."""
        spares = itertools.count(len(self.listed))
        numbered = {}
        for action in legal:
            number = self._numbers.get(action._code)
            numbered[next(spares) if number is None else number] = action
        return dict(sorted(numbered.items()))

    def name(self, number: int) -> str:
        spare = number - len(self.listed)
        return str(self.listed[number]) if spare < 0 else f"spare {spare}"


@functools.cache
def numbering(game: str) -> Numbering:
    scope = _SCOPES.get(game)
    if scope is None:
        return Numbering([], MOST_CHOICES)
    listed = list(_listed(ruleset_class(game).notation, scope))
    return Numbering(listed, MOST_CHOICES if scope.admits else 0)


def _listed(notation: Notation, scope: _Scope) -> Iterator[Action]:
    forms = itertools.takewhile(lambda form: form.kind != scope.first_chance_kind, notation.forms)
    for kind, form in enumerate(forms):
        for parts in itertools.product(*map(_values, form.fields)):
            args = {name: value for _, name, value in parts if value is not None}
            if scope.admits is None or scope.admits(args):
                action = Action(notation, kind << _KIND_SHIFT | sum(bits for bits, _, _ in parts))
                # Two halves have one code, in whichever order they are written.
                if "other_cell" not in args or notation.parse(str(action)) == action:
                    yield action


def _values(field: Field) -> list[tuple[int, str, Any]]:
    """The shifted bits, name and value of each setting of *field*. An absent one is None."""
    found: list[tuple[int, str, Any]] = [(0, field.name, None)] if field.optional else []
    for bits in range(field.optional, field.mask + 1):
        try:
            value = field.value(bits)
            if field.name == "place" and max(map(abs, value)) > _REACH:
                continue
            if value != () and field.bits(field.words(bits)) == bits:
                found.append((bits << field.shift, field.name, value))
        except (KeyError, ValueError):
            continue
    return found
