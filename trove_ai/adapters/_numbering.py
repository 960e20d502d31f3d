"""A number for each action, from a fixed range, as learning algorithms need.

A number means the same action in every position. The board has no bound, so the rare actions
that are not listed take the *spare* numbers at the end, in the order in which they are legal.
"""

import functools
import itertools
from collections.abc import Iterable, Iterator
from typing import Any

from trove_ai._model.action import Action
from trove_ai._model.encoding import Encoding
from trove_ai._model.notation import KIND_SHIFT, Field, Notation
from trove_ai._model.registry import ruleset_class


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
    ruleset = ruleset_class(game)
    encoding = ruleset.encoding
    listed = list(_listed(ruleset.notation, encoding)) if encoding.first_chance_kind else []
    return Numbering(listed, encoding.spares)


def _listed(notation: Notation, encoding: Encoding) -> Iterator[Action]:
    for kind, form in enumerate(notation.forms):
        if form.kind == encoding.first_chance_kind:
            return
        for parts in itertools.product(*(_values(field, encoding) for field in form.fields)):
            args = {name: value for _, name, value in parts if value is not None}
            if encoding.lists_together(args):
                action = Action(notation, kind << KIND_SHIFT | sum(bits for bits, _, _ in parts))
                # A form may give one code to arguments that can be written in either order.
                if len(args) < 2 or notation.parse(str(action)) == action:
                    yield action


def _values(field: Field, encoding: Encoding) -> list[tuple[int, str, Any]]:
    """The shifted bits, name and value of each setting of *field*. An absent one is None."""
    found: list[tuple[int, str, Any]] = [(0, field.name, None)] if field.optional else []
    for bits in range(field.optional, field.mask + 1):
        try:
            value = field.value(bits)
            if not encoding.lists_argument(field.name, value):
                continue
            if value != () and field.bits(field.words(bits)) == bits:
                found.append((bits << field.shift, field.name, value))
        except (KeyError, ValueError):
            continue
    return found
