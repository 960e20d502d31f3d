"""The base of every pydantic model that reads outside data, and the wording of its refusals."""

import math
import re
import unicodedata
from collections.abc import Iterable, Mapping
from typing import Any, ClassVar, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, ValidationError, model_validator

from trove_ai._io.files import decode
from trove_ai._io.limits import MAX_VALUES
from trove_ai._io.parsing import parse_json, plain
from trove_ai._io.wording import counted, quoted, unknown
from trove_ai.errors import FormatError, UsageError


def fold(word: Any) -> Any:
    """A name as we spell it, whatever its letter case, letter width and stray spaces."""
    if not isinstance(word, str):
        return word
    return unicodedata.normalize("NFKC", word).strip().lower()


def read_name(what: str, word: Any, known: Iterable[str]) -> str:
    """The one of the *known* names that a person meant by *word*, or else a UsageError."""
    known, name = tuple(known), fold(word)
    if name not in known:
        raise UsageError(unknown(what, word, known))
    return str(name)


def fold_keys(table: Any) -> Any:
    """*table* with its keys as we spell them, so that no entry can hide another."""
    if not isinstance(table, dict):
        return table
    folded = {}
    for key, value in table.items():
        if fold(key) in folded:
            raise ValueError(f"the key {quoted(fold(key))} is given twice")
        folded[fold(key)] = value
    return folded


def fold_all(data: Any) -> Any:
    """JSON with every key and name as we spell it."""
    if isinstance(data, dict):
        return {fold(key): fold_all(value) for key, value in data.items()}
    return [fold_all(each) for each in data] if isinstance(data, list) else fold(data)


def split_names(text: str) -> list[str]:
    """The names in a list that a person typed, such as ``knight, goblins``."""
    return re.findall(r"[^\s,;]+", text)


#: Annotates a name that people may type.
AnyCase = BeforeValidator(fold)
#: Annotates a dict whose keys are names.
AnyKeyCase = BeforeValidator(fold_keys)


class Model(BaseModel):
    """Strict about types and unknown keys, and lenient about letter case."""

    model_config = ConfigDict(
        extra="forbid", strict=True, frozen=True, defer_build=True, use_attribute_docstrings=True
    )
    _most_values: ClassVar[int] = MAX_VALUES

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        fields = cls.__pydantic_fields__
        if data.keys() <= fields.keys():
            return data
        for key in data:
            if fold(key) not in fields:
                raise ValueError(unknown("key", key, fields))
        return fold_keys(data)

    @classmethod
    def read(cls, data: Any, source: str) -> Self:
        """Validate *data*, or raise a FormatError that names *source* and the entry at fault."""
        try:
            return cls.model_validate(plain(data, source, cls._most_values))
        except ValidationError as error:
            first, *others = error.errors(include_url=False)
            more = f" (and {counted(len(others), 'more problem')})" if others else ""
            raise FormatError(f"{source}: {_describe(first)}{more}") from None


def read_document(data: Any, source: str, newest_format: int | None = None) -> dict[str, Any]:
    """A stored JSON object, given as a dict or as text, of no format past any *newest_format*.

    Its own keys come back as we spell them.
    """
    if isinstance(data, bytes):
        data = decode(data, source)
    if isinstance(data, str):
        data = parse_json(data, source)
    if not isinstance(data, Mapping):
        raise FormatError(f"{source} must be a JSON object, not {quoted(data)}")
    if newest_format is not None:
        check_format(data, source, newest_format)
    try:
        return dict(fold_keys(dict(data)))
    except ValueError as error:
        raise FormatError(f"{source}: {error}") from None


def check_format(data: Mapping[str, Any], source: str, newest_format: int) -> None:
    # Checked before the rest, whose keys a newer release may have changed.
    version = next((value for key, value in data.items() if fold(key) == "format"), None)
    if isinstance(version, int | float) and newest_format < version < math.inf:
        raise FormatError(
            f"{source} has format {quoted(version)}, but this release reads up to {newest_format}; "
            "upgrade trove-ai"
        )


def _key(key: str) -> str:
    return key if key.isprintable() and len(key) <= 60 else quoted(key)


def _describe(problem: Mapping[str, Any]) -> str:
    entry = "".join(
        f"[{part}]" if isinstance(part, int) else f".{_key(part)}" for part in problem["loc"]
    ).lstrip(".")
    message = str(problem["msg"])
    if problem["type"] == "value_error":
        message = message.removeprefix("Value error, ")
    elif problem["type"] == "missing":
        message = "this key is required"
    elif problem["type"] == "model_type":
        message = f"should be a table of keys and values, not {quoted(problem['input'])}"
    elif message.startswith("Input should"):
        message = f"{message.removeprefix('Input ')}, not {quoted(problem['input'])}"
        if isinstance(problem["input"], str) and problem["input"].strip().isdigit():
            message += "; write a number without quotes"
    return f"{entry}: {message}" if entry else message
