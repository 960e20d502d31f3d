"""Words the refusal of a view so that it names a key, and a value that would do.

The checks say only what is wrong. So the keys that a fault may lie in are changed, one value at a
time, until the view is accepted. A value is never advised without having been tried.
"""

import functools
import itertools
import json
import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from trove_ai._io.validation import Model, fold_all
from trove_ai._io.wording import listed
from trove_ai._model.relocations import free_beside, is_placed, relocations
from trove_ai._model.ruleset import Ruleset
from trove_ai.errors import FormatError

_Json = dict[str, Any]
_Path = tuple[str | int, ...]
_Change = tuple[_Path, Any]

_ABSENT: Any = object()
_ENTRY = re.compile(r"[a-z_]+(?:\.[\w-]+|\[\d+\])*(?=: )")
#: These refusals have their value already.
_ADVISED = re.compile(r"would do|choose from|leave it out|without quotes| offers |; it takes ")
_FEW_VALUES: dict[str, list[Any]] = {"boolean": [False, True], "array": [[]], "null": [None]}
#: Of changes to the suspected keys, and again of relocations.
_MOST_TRIES = 400
#: Tries times the values in the view, so that a huge one is soon refused.
_MOST_WORK = 250_000
_LOWEST_TRIED = 13
_SHORT_LIST = 8


def advised(problem: str, ruleset: Ruleset, data: Any, load: Callable[[Any], object]) -> str:
    """*problem*, which is why *load* refused the position *data*, with its key and a value."""

    def problem_with(changed: Any) -> str | None:
        try:
            load(changed)
        except FormatError as error:
            return str(error).removeprefix("view: ")
        return None

    if _ADVISED.search(problem):
        return problem
    document = _Document(data, _schema(ruleset.position_model), ruleset.seats)
    entry = (found := _ENTRY.match(problem)) and found[0]
    keys = next(
        (keys for words, keys in ruleset.suspects.items() if re.search(words, problem)), ""
    ).split()
    patterns = [*keys, entry] if entry else keys
    changes = itertools.chain.from_iterable(map(document.changes, patterns))
    tries = min(_MOST_TRIES, _MOST_WORK // _size(document.data))
    partial = ""
    for path, value in itertools.chain(
        itertools.islice(changes, tries), itertools.islice(relocations(document.data), tries)
    ):
        other = problem_with(_changed(document.data, path, value))
        if other is None:
            named = problem if entry else f"{_words(path)}: {problem}"
            return f"{named}; {_advice(path, value)} would do"
        small = not isinstance(value, dict | list) or (
            isinstance(value, dict) and value.keys() == {"x", "y"}
        )
        if small and not partial and _words(path) == entry and not other.startswith(entry):
            partial = f"; {_advice(path, value)} would do here, but more is wrong: {other}"
    if entry or not keys:
        return problem + partial
    names = listed(keys, "or")
    return f"{names}: {problem}"


@functools.cache
def _schema(model: type[Model]) -> _Json:
    return model.model_json_schema()


def _words(path: _Path) -> str:
    return "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in path)[1:]


def _advice(path: _Path, value: Any) -> str:
    if value is _ABSENT:
        return f"leaving out {_words(path)}"
    return f"{_words(path)} = {json.dumps(value)}"


def _changed(data: Any, path: _Path, value: Any) -> Any:
    if not path:
        return value
    key, *rest = path
    inner = _changed(_child(data, key), tuple(rest), value)
    if isinstance(key, int):
        return [*data[:key], *([] if inner is _ABSENT else [inner]), *data[key + 1 :]]
    others = {k: v for k, v in data.items() if k != key} if isinstance(data, dict) else {}
    return others if inner is _ABSENT else others | {key: inner}


def _child(data: Any, key: str | int) -> Any:
    if isinstance(key, int):
        return data[key] if isinstance(data, list) and key < len(data) else _ABSENT
    return data.get(key, _ABSENT) if isinstance(data, dict) else _ABSENT


def _size(data: Any) -> int:
    inner = data.values() if isinstance(data, dict) else data if isinstance(data, list) else ()
    return 1 + sum(map(_size, inner))


def _places(data: Any) -> Iterator[tuple[int, int]]:
    if is_placed(data):
        yield data["x"], data["y"]
    elif isinstance(data, dict | list):
        for inner in data.values() if isinstance(data, dict) else data:
            yield from _places(inner)


class _Document:
    """JSON with its schema. It lists small changes, the least first."""

    def __init__(self, data: Any, schema: _Json, seats: Sequence[str]) -> None:
        unread = {key for key, part in schema["properties"].items() if part.get("readOnly")}
        self.data = {key: value for key, value in fold_all(data).items() if key not in unread}
        self._schema = schema
        #: The only free text in a position is the name of a seat.
        self._seats = seats
        self._places = set(_places(self.data))

    def changes(self, pattern: str) -> Iterator[_Change]:
        """At or within the entries that *pattern* names, where ``*`` is any key or index."""
        parts = [
            int(part) if part.isdigit() else part for part in re.findall(r"[^.\[\]]+", pattern)
        ]
        return self._along(parts, (), self._schema, self.data)

    def _along(self, parts: list[Any], path: _Path, schema: _Json, value: Any) -> Iterator[_Change]:
        if not parts:
            yield from self._within(path, schema, value)
            return
        keys = self._keys(schema, value) if parts[0] == "*" else parts[:1]
        for key in keys:
            if inner := self._part(schema, value, key):
                yield from self._along(parts[1:], (*path, key), inner, _child(value, key))

    def _within(self, path: _Path, schema: _Json, value: Any) -> Iterator[_Change]:
        if isinstance(value, list) and (item := self._part(schema, value, 0)):
            yield from (((*path, index), _ABSENT) for index in reversed(range(len(value))))
            added = self._values(item, _ABSENT, new_place=True)
            yield from (((*path, len(value)), each) for each in added)
        if isinstance(value, dict) and (
            names := self._option_for(schema, value).get("propertyNames")
        ):
            for name in self._values(names, _ABSENT):
                least = next(self._values(self._part(schema, value, name), _ABSENT))
                yield (*path, name), _ABSENT if name in value else least
        short = isinstance(value, list) and len(value) <= _SHORT_LIST
        if short or (isinstance(value, dict) and value.keys() != {"x", "y"}):
            yield from self._along(["*"], path, schema, value)
        yield from ((path, each) for each in self._values(schema, value) if each != value)
        if value is not _ABSENT:
            yield path, _ABSENT

    def _options(self, schema: _Json) -> Iterator[_Json]:
        if "$ref" in schema:
            yield from self._options(self._schema["$defs"][schema["$ref"].rpartition("/")[2]])
        elif options := schema.get("anyOf") or schema.get("oneOf"):
            yield from itertools.chain.from_iterable(map(self._options, options))
        else:
            yield schema

    def _option_for(self, schema: _Json, value: Any) -> _Json:
        """The table or list among the alternatives of *schema* whose constants *value* has."""
        for option in self._options(schema):
            fixed = {key: part.get("const") for key, part in option.get("properties", {}).items()}
            fits = all(const in (None, _child(value, key)) for key, const in fixed.items())
            if fits and option.get("type") in ("object", "array"):
                return option
        return {}

    def _keys(self, schema: _Json, value: Any) -> list[Any]:
        if isinstance(value, list):
            return list(range(len(value)))
        given = value if isinstance(value, dict) else {}
        return list(given | self._option_for(schema, value).get("properties", {}))

    def _part(self, schema: _Json, value: Any, key: str | int) -> Any:
        option = self._option_for(schema, value)
        if isinstance(key, int):
            return isinstance(value, list) and option.get("items")
        return option.get("properties", {}).get(key) or option.get("additionalProperties")

    def _values(self, schema: _Json, old: Any, *, new_place: bool = False) -> Iterator[Any]:
        for option in self._options(schema):
            kind = option.get("type")
            if "enum" in option or "const" in option:
                yield from option.get("enum") or [option["const"]]
            elif kind == "integer":
                yield from _numbers(option, old)
            elif kind == "object":
                yield from self._tables(option, old, new_place)
            elif kind == "string":
                yield from self._seats
            else:
                yield from _FEW_VALUES.get(str(kind), [])

    def _tables(self, schema: _Json, old: Any, new_place: bool) -> Iterator[_Json]:
        """The least that *schema* asks for, at each place in turn if it has one."""
        parts, required = schema.get("properties", {}), schema.get("required", [])
        least = {key: next(self._values(parts[key], _ABSENT), None) for key in required}
        if not {"x", "y"} <= least.keys():
            yield least
            return
        places = self._places or {(0, 0)}
        if new_place:
            places = free_beside(places)
        east, north = next(_places(old), (0, 0))
        for x, y in sorted(places, key=lambda at: (abs(at[0] - east) + abs(at[1] - north), at)):
            yield least | {"x": x, "y": y}


def _numbers(schema: _Json, old: Any) -> list[int]:
    least = schema.get("minimum", 0)
    most = schema.get("maximum", schema.get("exclusiveMaximum", 100) - 1)
    near = min(max(old if type(old) is int else 0, least), most)
    start = max(least, -_LOWEST_TRIED // 2)
    numbers = {*range(start, start + _LOWEST_TRIED), near - 1, near, near + 1}
    return sorted((n for n in numbers if least <= n <= most), key=lambda n: (abs(n - near), n))
