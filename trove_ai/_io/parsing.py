"""From JSON and TOML text, as people save it, to plain data within our limits."""

import json
import re
import tomllib
import unicodedata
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
_ODD_SPACE = re.compile("[\u00a0\u2000-\u200b\u202f\u205f\u2060\u3000\ufeff]")
_EXACT_FLOATS = 2**53


def parse_json(text: str, source: str) -> Any:
    check_size(len(text), MAX_FILE_BYTES, source)
    return _parse(_load_json, text, "JSON", source)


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
        text = _with_plain_spaces(text)
    try:
        return load(text)
    except RecursionError:
        raise _too_deep(source) from None
    except ValueError as error:
        cause = _cause(str(error), text)
        raise FormatError(f"{source} is not valid {language}: {error}{cause}") from None


def _with_plain_spaces(text: str) -> str:
    parts = _VERBATIM.split(text)
    parts[::2] = [_ODD_SPACE.sub(" ", part) for part in parts[::2]]
    return "".join(parts)


def _cause(message: str, text: str) -> str:
    """What the parser stumbled on, if a person would not see it from the place alone."""
    if not text.strip():
        return "; it is empty"
    place = re.search(r"line (\d+),? column (\d+)", message)
    if place is None:
        return ""
    *earlier, line = text.split("\n", int(place[1]))[: int(place[1])]
    column = int(place[2]) - 1
    before, rest = "".join([*earlier, line[:column]]).rstrip(), line[column:]
    found = rest[:1]
    if rest.startswith("```"):
        return "; remove the lines of ``` around it"
    if rest.startswith(("//", "/*", "#")):
        return "; remove the comment"
    if found in ("]", "}") and before.endswith(","):
        return f"; remove the comma before the {found}"
    if not (found.isascii() and found.isprintable()):
        name = unicodedata.name(found, "a control character").lower()
        return f"; it has U+{ord(found):04X} ({name}) there, so retype that in plain text"
    if "\\" in line[max(column - 2, 0) : column + 1]:
        return "; in a path, write each \\ as / or as \\\\"
    return ""


def _too_deep(source: str) -> FormatError:
    return FormatError(f"{source} is nested too deeply: the limit is {MAX_NESTING} levels")


def _load_json(text: str) -> Any:
    return json.loads(text, object_pairs_hook=_unique_keys)


def _unique_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise ValueError(f"the key {quoted(key)} is given twice")
        found[key] = value
    return found
