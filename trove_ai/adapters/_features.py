"""A view as a vector of numbers. The layout follows from the JSON Schema of the game's views."""

import functools
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from trove_ai._model.game import View

Vector = NDArray[np.float32]
_Json = dict[str, Any]
#: Adds one part of a view to the vector.
_Writer = Callable[[Any, list[float]], None]

# These are the same all through a game.
_FIXED = ("format", "game", "seats", "options", "components")
_UNBOUNDED = 1e9
#: A list of plain values that can be longer than this is a hand or a set, and is counted.
_LONGEST_SEQUENCE = 3


class Features:
    """Has a name and bounds for each entry. What is hidden or absent is 0."""

    def __init__(self, game: str, seats: tuple[str, ...]) -> None:
        schema = View.json_schema(game)
        self._definitions = schema.get("$defs", {})
        self._seats = seats
        self._entries: list[tuple[str, float, float]] = []
        changing = {key: part for key, part in schema["properties"].items() if key not in _FIXED}
        self._write = self._by_key(changing, "")
        names, low, high = zip(*self._entries, strict=True)
        self.names: tuple[str, ...] = names
        self.low: Vector = np.array(low, np.float32)
        self.high: Vector = np.array(high, np.float32)

    def of(self, view: View) -> Vector:
        values = [0.0] * len(self.names)
        self._write(view.to_json(), values)
        return np.array(values, np.float32)

    def _writer(self, schema: _Json, name: str) -> _Writer:
        schema = self._plain(schema)
        if "properties" in schema:
            return self._both(self._flag(name), self._by_key(schema["properties"], f"{name}."))
        if schema.get("type") == "object":
            keys = self._choices(schema.get("propertyNames", {}))
            return self._by_key(dict.fromkeys(keys, schema["additionalProperties"]), f"{name}.")
        if schema.get("type") == "array":
            return self._list(self._plain(schema["items"]), schema.get("maxItems", 1), name)
        if schema.get("type") in ("integer", "boolean") and "enum" not in schema:
            return self._number(schema, name)
        return self._tally(self._choices(schema), name, 1)

    def _plain(self, schema: _Json) -> _Json:
        """*schema* without references, and with its alternatives merged into one."""
        if "$ref" in schema:
            return self._plain(self._definitions[schema["$ref"].rpartition("/")[2]])
        if "const" in schema:
            return {"enum": [schema["const"]]}
        options = [self._plain(each) for each in schema.get("anyOf") or schema.get("oneOf") or ()]
        options = [each for each in options if each.get("type") != "null"]
        return functools.reduce(self._merged, options) if options else schema

    def _merged(self, one: _Json, other: _Json) -> _Json:
        if "properties" in one:
            parts = dict(one["properties"])
            for key, part in other["properties"].items():
                parts[key] = {"anyOf": [parts[key], part]} if key in parts else part
            return {"properties": parts}
        if "enum" in one:
            return {"enum": list(dict.fromkeys([*one["enum"], *other["enum"]]))}
        return one | {
            "minimum": min(one["minimum"], other["minimum"]),
            "maximum": max(one["maximum"], other["maximum"]),
        }

    def _choices(self, schema: _Json) -> list[Any]:
        # Free text in a position is always the name of a mover.
        choices = self._plain(schema).get("enum", self._seats)
        return [each for each in choices if each is not None]

    def _entry(self, name: str, low: float, high: float) -> int:
        self._entries.append((name, low, high))
        return len(self._entries) - 1

    def _flag(self, name: str) -> _Writer:
        index = self._entry(name, 0, 1)
        return lambda _, values: values.__setitem__(index, 1)

    def _number(self, schema: _Json, name: str) -> _Writer:
        most = schema.get("maximum", schema.get("exclusiveMaximum", _UNBOUNDED + 1) - 1)
        most = 1 if schema["type"] == "boolean" else most
        index = self._entry(name, min(schema.get("minimum", 0), 0), most)
        return lambda value, values: values.__setitem__(index, value)

    def _tally(self, choices: list[Any], name: str, most: int) -> _Writer:
        indexes = {each: self._entry(f"{name}={each}", 0, most) for each in choices}

        def write(value: Any, values: list[float]) -> None:
            if value in indexes:
                values[indexes[value]] += 1

        return write

    def _by_key(self, parts: _Json, prefix: str) -> _Writer:
        writers = {
            key: self._writer(part, f"{prefix}{key}")
            for key, part in parts.items()
            if not part.get("readOnly")
        }

        def write(data: _Json, values: list[float]) -> None:
            for key, value in data.items():
                if value is not None and key in writers:
                    writers[key](value, values)

        return write

    def _list(self, item: _Json, longest: int, name: str) -> _Writer:
        if "properties" in item or longest <= _LONGEST_SEQUENCE:
            writers = [self._writer(item, f"{name}[{slot}]") for slot in range(longest)]
        else:
            choices = item.get("enum") or range(item["minimum"], item["maximum"] + 1)
            writers = [self._tally(list(choices), name, longest)] * longest

        def write(items: list[Any], values: list[float]) -> None:
            for writer, value in zip(writers, items, strict=False):
                if value is not None:
                    writer(value, values)

        return write

    @staticmethod
    def _both(first: _Writer, second: _Writer) -> _Writer:
        def write(value: Any, values: list[float]) -> None:
            first(value, values)
            second(value, values)

        return write


features = functools.lru_cache(maxsize=32)(Features)
