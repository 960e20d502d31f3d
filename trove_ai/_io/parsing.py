"""From JSON and TOML text, as people save it, to plain data within our limits."""

import json
import re
import tomllib
from collections.abc import Callable
from typing import Any

from trove_ai._io.limits import MAX_FILE_BYTES, MAX_NESTING, MAX_TOML_BYTES, MAX_VALUES
from trove_ai._io.wording import quoted
from trove_ai.errors import FormatError

# TOML's strings and comments, among which are JSON's strings. Nothing here can backtrack.
_VERBATIM = re.compile(
    r'("""(?:[^"\\]|\\.|"(?!""))*+"{0,5}'
    r"|'''(?:[^']|'(?!''))*+'{0,5}"
    r'|"(?:[^"\\\n]|\\.)*+"?'
    r"|'[^'\n]*+'?"
    r"|#[^\n]*+)",
    re.DOTALL,
)
# What text gains when it is copied from a web page or a word processor.
_ODD_SPACE = re.compile(
    f"{_VERBATIM.pattern}|[\u00a0\u2000-\u200b\u202f\u205f\u2060\u3000\ufeff]", re.DOTALL
)
_PLACE = re.compile(r"line (\d+),? column (\d+)( \(char \d+)?\)$")
_EXACT_FLOATS = 2**53


def parse_json(text: str, source: str) -> Any:
    check_size(len(text), MAX_FILE_BYTES, source)
    return _parse(json.JSONDecoder(object_pairs_hook=_unique_keys).decode, text, "JSON", source)


def parse_toml(text: str, source: str) -> dict[str, Any]:
    check_size(len(text), MAX_TOML_BYTES, source)
    # tomllib's memory grows with the square of a dotted key's length.
    if any(part.count(".") > MAX_NESTING for part in re.split("[\n=,]", _VERBATIM.sub("", text))):
        raise _too_deep(source)
    return dict(_parse(tomllib.loads, text, "TOML", source))


def check_size(size: int, most: int, source: str) -> None:
    if size > most:
        raise FormatError(f"{source} is larger than the limit of {most // 2**20} MB")


def plain(data: Any, source: str, most_values: int = MAX_VALUES) -> Any:
    """*data*, if it is within the limits, with ``1.0`` as ``1``: many writers have only one."""
    level, count, has_floats = [data], 0, False
    for _ in range(MAX_NESTING + 1):
        nests = [each for each in level if isinstance(each, (dict, list))]
        if not nests:
            return _with_whole_numbers(data) if has_floats else data
        count += sum(map(len, nests))
        if count > most_values:
            raise FormatError(f"{source} has more than the limit of {most_values:,} values")
        level = [
            each for nest in nests for each in (nest.values() if isinstance(nest, dict) else nest)
        ]
        has_floats = has_floats or float in set(map(type, level))
    raise _too_deep(source)


def _with_whole_numbers(data: Any) -> Any:
    if isinstance(data, dict):
        return {key: _with_whole_numbers(value) for key, value in data.items()}
    if isinstance(data, list):
        return [_with_whole_numbers(value) for value in data]
    # A larger float may have been rounded, and a seed that is nearly right is wrong.
    whole = isinstance(data, float) and data.is_integer() and abs(data) < _EXACT_FLOATS
    return int(data) if whole else data


def _parse(load: Callable[[str], Any], text: str, language: str, source: str) -> Any:
    if not text.isascii():
        text = _ODD_SPACE.sub(lambda found: found[1] or " ", text)
    try:
        return load(text)
    except RecursionError:
        raise _too_deep(source) from None
    except ValueError as error:
        problem = f"{source} is not valid {language}: {error}"
        if place := _PLACE.search(str(error)):
            *earlier, line = text.split("\n", int(place[1]))[: int(place[1])]
            column = int(place[2]) - 1
            # With escapes, since a curly quote looks like a plain one.
            before = "".join([*earlier, line[:column]]).rstrip()[-10:]
            problem += f", at {line[column:][:20]!a}" + (f" after {before!a}" if before else "")
        raise FormatError(problem if text.strip() else f"{source} is empty") from None


def _too_deep(source: str) -> FormatError:
    return FormatError(f"{source} is nested too deeply: the limit is {MAX_NESTING} levels")


def _unique_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise ValueError(f"the key {quoted(key)} is given twice")
        found[key] = value
    return found
