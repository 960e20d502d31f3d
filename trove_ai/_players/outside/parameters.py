"""A player's parameters as text, such as ``depth=3,greedy=true``."""

import json
import math
import re
from collections.abc import Mapping
from typing import Any

from trove_ai._io.parsing import plain
from trove_ai._io.wording import quoted
from trove_ai.errors import FormatError

#: Sorted by name, so that the order in which they were written changes nothing.
Parameters = tuple[tuple[str, Any], ...]

_WORDS = {"true": True, "false": False, "none": None, "null": None}
_PAIR = re.compile(
    r"""\s*(?P<name>[^=,]*?)\s*=\s*
    (?P<value> "(?:[^"\\]|\\.)*" | '[^']*' | \[.*?\](?=\s*(?:,\s*\w+\s*=|,?\s*$)) | [^,]*? )
    \s*(?:,|$)""",
    re.VERBOSE | re.DOTALL,
)
_WHOLE = re.compile(r"[-+]?[0-9]{1,100}")
_NUMBER = re.compile(r"[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)(e[-+]?[0-9]+)?", re.IGNORECASE)


def read_parameters(text: str) -> Parameters:
    values: dict[str, Any] = {}
    while text.strip():
        pair = _PAIR.match(text)
        if pair is None:
            if values and text.strip()[0].isdigit():
                raise FormatError(
                    "a comma starts the next parameter; write numbers as 1000 and 0.5, "
                    "and give several values as a list in a tournament file"
                )
            raise FormatError(f"{quoted(text.strip())} is not of the form name=value")
        if pair["name"] in values:
            raise FormatError(f"{pair['name']} is given twice")
        values[pair["name"]] = _read_value(pair["name"], pair["value"])
        text = text[pair.end() :]
    return check_parameters(values)


def check_parameters(values: Mapping[Any, Any]) -> Parameters:
    """*values*, if a spec can hold them. Lists become tuples, which no game can change."""
    for name in values:
        if not (isinstance(name, str) and name.isidentifier()):
            raise FormatError(f"{quoted(name)} is not a parameter's name")
        if name == "seed":
            raise FormatError("seed is no parameter: each game gives the bot a seed of its own")
    values = plain(dict(values), "the parameters")
    return tuple((name, _checked(name, values[name])) for name in sorted(values))


def write_parameters(parameters: Parameters) -> str:
    """The text that `read_parameters` reads back."""
    return ",".join(f"{name}={write_value(value)}" for name, value in parameters)


def write_value(value: Any) -> str:
    bare = isinstance(value, str) and re.fullmatch(r"[\w./-]+", value)
    if bare and _read_value("", value) == value:
        return str(value)
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"), default=str)


def _read_value(name: str, text: str) -> Any:
    if not text:
        raise FormatError(f"{name} has no value")
    if text[0] == text[-1] == "'" and len(text) > 1:
        return text[1:-1]
    if text[0] in "\"'[":
        try:
            return json.loads(text)
        except (ValueError, RecursionError):
            raise FormatError(
                f'cannot read {name}={quoted(text)}; write text as "a, b" and a list as [1,2]'
            ) from None
    if _NUMBER.fullmatch(text):
        return int(text) if _WHOLE.fullmatch(text) else float(text)
    return _WORDS.get(text.lower(), text)


def _checked(name: str, value: Any) -> Any:
    if isinstance(value, list | tuple):
        return tuple(_checked(name, each) for each in value)
    if isinstance(value, float) and math.isfinite(value):
        return float(value)
    if value is None or isinstance(value, int | str):
        return value
    raise FormatError(
        f"{name} must be a finite number, true, false, text or a list, not {quoted(value)}"
    )
