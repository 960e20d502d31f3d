"""Turns the core's action codes into words and back, from a table that each game declares."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from enum import IntEnum
from typing import Annotated, Any, Literal, Self

from pydantic import GetPydanticSchema

from trove_ai._io.validation import AnyCase
from trove_ai._io.wording import listed, quoted, unknown
from trove_ai._model.action import Action
from trove_ai.errors import NotationError

KIND_SHIFT = 24
_LONGEST_TEXT = 400


class Names(dict[Any, int]):
    """The names of one kind of thing, as users spell them, each with its number in the core."""

    def __init__(self, numbers: Mapping[Any, int]) -> None:
        super().__init__(numbers)
        self._names = {number: name for name, number in numbers.items()}

    @classmethod
    def of(cls, enum: type[IntEnum], prefix: str = "") -> Self:
        """From a ``cpdef enum``. With the prefix ``CAVE_``, ``CAVE_LOSE_GOLD`` is "lose-gold"."""
        return cls(
            {
                name.removeprefix(prefix).lower().replace("_", "-"): int(number)
                for name, number in enum.__members__.items()
            }
        )

    def name(self, number: int) -> Any:
        return self._names[number]

    def without(self, *names: Any) -> Self:
        return type(self)({name: number for name, number in self.items() if name not in names})


def one_of(names: Iterable[Any]) -> GetPydanticSchema:
    """Annotates a model's field that holds one of *names*, in any letter case."""
    choice: Any = Annotated[Literal.__getitem__(tuple(names)), AnyCase]
    return GetPydanticSchema(lambda _type, handler: handler(choice))


class Field(ABC):
    """A named argument, kept in *width* bits of the code from bit *shift* up.

    An *optional* one is left out when its bits are zero, and so is the word that *leads* it.
    """

    def __init__(
        self, name: str, shift: int, width: int, *, lead: str = "", optional: bool = False
    ) -> None:
        self.name = name
        self.shift = shift
        self.mask = (1 << width) - 1
        self.lead = f"{lead} " if lead else ""
        self.optional = optional

    @property
    @abstractmethod
    def pattern(self) -> str:
        """A regular expression, without groups, for the argument's words."""

    @property
    def usage(self) -> str:
        return self.name.upper()

    @abstractmethod
    def bits(self, words: str) -> int:
        """The bits for *words* that match the pattern. A ValueError if they do not fit."""

    @abstractmethod
    def value(self, bits: int) -> Any:
        """The argument as users get it."""

    def words(self, bits: int) -> str:
        return str(self.value(bits))

    def json(self, bits: int) -> Any:
        return self.value(bits)


class Choice(Field):
    """One of a few words or numbers: `Names` with their bits, or a list counted from *first*."""

    def __init__(
        self, name: str, shift: int, values: Iterable[Any], *, first: int = 0, **how: Any
    ) -> None:
        if not isinstance(values, Mapping):
            values = {value: bits for bits, value in enumerate(values, first)}
        self._values = {bits: value for value, bits in values.items()}
        self._bits = {str(value): bits for bits, value in self._values.items()}
        super().__init__(name, shift, max(self._values).bit_length(), **how)

    @property
    def pattern(self) -> str:
        return "|".join(map(re.escape, self._bits))

    @property
    def usage(self) -> str:
        return "|".join(self._bits) if len(self._bits) <= 12 else super().usage

    def bits(self, words: str) -> int:
        return self._bits[words]

    def value(self, bits: int) -> Any:
        return self._values[bits]


class Flag(Field):
    """Words that are there or not, such as ``via pool``."""

    def __init__(self, name: str, shift: int, words: str) -> None:
        super().__init__(name, shift, 1, optional=True)
        self._words = words

    @property
    def pattern(self) -> str:
        return re.escape(self._words)

    @property
    def usage(self) -> str:
        return self._words

    def bits(self, words: str) -> int:
        return 1

    def value(self, bits: int) -> bool:
        return True

    def words(self, bits: int) -> str:
        return self._words


class Bag(Field):
    """Several of *values* in any order, with *each* bits to count each value."""

    def __init__(self, name: str, shift: int, values: Iterable[Any], each: int, **how: Any) -> None:
        self._values = list(values)
        self._each = each
        super().__init__(name, shift, each * len(self._values), **how)

    @property
    def pattern(self) -> str:
        one = "(?:" + "|".join(re.escape(str(value)) for value in self._values) + ")"
        return f"{one}(?: {one})*"

    @property
    def usage(self) -> str:
        return "|".join(map(str, self._values)) + " ..."

    def bits(self, words: str) -> int:
        counts = [words.split().count(str(value)) for value in self._values]
        if max(counts) >> self._each:
            raise ValueError(f"too many {self.name}")
        return sum(count << self._each * index for index, count in enumerate(counts))

    def value(self, bits: int) -> tuple[Any, ...]:
        return tuple(
            value
            for index, value in enumerate(self._values)
            for _ in range(bits >> self._each * index & (1 << self._each) - 1)
        )

    def words(self, bits: int) -> str:
        return " ".join(map(str, self.value(bits)))

    def json(self, bits: int) -> list[Any]:
        return list(self.value(bits))


class Form:
    """One kind of action: its leading *words*, then its fields.

    The kind's name is the words joined by hyphens. *public* masks the argument bits that every
    seat may always see, for steps that must be shown without a state to judge them by. *shows* are
    optional fields for what the step brought to light: a history has them, and a move never does.
    """

    def __init__(
        self, words: str, *fields: Field, public: int = -1, shows: Sequence[Field] = ()
    ) -> None:
        self.words = words
        self.kind = words.replace(" ", "-")
        self.fields = fields
        self._all_fields = (*fields, *shows)
        self.public = public

    @property
    def usage(self) -> str:
        parts = [
            f"[{field.lead}{field.usage}]" if field.optional else f"{field.lead}{field.usage}"
            for field in self.fields
        ]
        return " ".join([self.words, *parts])

    def read(self, text: str) -> int | None:
        """The argument bits of *text*, or None if it is not of this form."""
        pattern = re.escape(self.words) + "".join(
            f"(?: {field.lead}({field.pattern})){'?' if field.optional else ''}"
            for field in self._all_fields
        )
        match = re.fullmatch(pattern, text, re.ASCII)
        if match is None:
            return None
        return sum(
            field.bits(words) << field.shift
            for field, words in zip(self._all_fields, match.groups(), strict=True)
            if words is not None
        )

    def present(self, code: int) -> list[tuple[Field, int]]:
        """The fields that *code* has, with their bits."""
        fields = [(field, code >> field.shift & field.mask) for field in self._all_fields]
        return [(field, bits) for field, bits in fields if bits or not field.optional]


class Notation:
    """The actions of one game: a form for each of the core's *kinds*, matched by name."""

    def __init__(self, game: str, forms: Sequence[Form], kinds: Names) -> None:
        if unmatched := kinds.keys() ^ {form.kind for form in forms}:
            raise ValueError(f"the core's actions and their forms differ in {sorted(unmatched)}")
        self.game = game
        #: Indexed by the core's number, which counts from 0.
        self.forms = sorted(forms, key=lambda form: kinds[form.kind])
        #: Only codes that came from the core are kept, so outside text cannot grow this.
        self.interned: dict[int, Action] = {}
        self._by_first_word: dict[str, list[tuple[int, Form]]] = {}
        for kind, form in enumerate(self.forms):
            self._by_first_word.setdefault(form.words.split()[0], []).append((kind, form))

    def action(self, code: int) -> Action:
        """The action for a code that came from the core."""
        if code not in self.interned:
            self.interned[code] = Action(self, code)
        return self.interned[code]

    def read(self, action: Any) -> Action:
        """An action of this game, from an `Action`, its text or its JSON."""
        if isinstance(action, Action):
            if action._notation is not self:
                raise NotationError(
                    f"'{action}' is an action of {action._notation.game}, not of {self.game}"
                )
            return action
        if isinstance(action, Mapping) and "text" in action:
            action = action["text"]
        return self.parse(action)

    def parse(self, text: Any) -> Action:
        if not isinstance(text, str) or not text.strip():
            raise NotationError(f"expected an Action or its words, not {quoted(text)}")
        if len(text) > _LONGEST_TEXT:
            raise NotationError(f"an action has at most {_LONGEST_TEXT} characters: {quoted(text)}")
        words = re.sub(r" ?, ?", ",", " ".join(text.lower().split()))
        candidates = self._by_first_word.get(words.split()[0])
        if candidates is None:
            raise NotationError(unknown("action", words.split()[0], sorted(self._by_first_word)))
        for kind, form in candidates:
            try:
                bits = form.read(words)
            except ValueError as error:
                raise NotationError(f"cannot read {quoted(text)}: {error}") from None
            if bits is not None:
                code = kind << KIND_SHIFT | bits
                return self.interned.get(code) or Action(self, code)
        usages = listed((f"'{form.usage}'" for _, form in candidates), "or")
        raise NotationError(f"cannot read {quoted(text)}; write it as {usages}")

    def spell(self, code: int) -> tuple[str, str, dict[str, Any]]:
        """The kind, text and named arguments of *code*."""
        form = self.forms[code >> KIND_SHIFT]
        present = form.present(code)
        text = " ".join([form.words, *(field.lead + field.words(bits) for field, bits in present)])
        return form.kind, text, {field.name: field.value(bits) for field, bits in present}

    def json_args(self, code: int) -> dict[str, Any]:
        present = self.forms[code >> KIND_SHIFT].present(code)
        return {field.name: field.json(bits) for field, bits in present}

    def public_form(self, action: Action) -> Action:
        """*action* without the arguments that some seat may not have seen."""
        kind = action._code >> KIND_SHIFT
        return Action(self, kind << KIND_SHIFT | action._code & self.forms[kind].public)
