"""Changes to a position's JSON, as `Tracker.correct` takes them."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from trove_ai._io.validation import fold
from trove_ai._io.wording import quoted
from trove_ai.errors import FormatError

_PLACE = re.compile(r"([-+]?\d{1,9}) ?, ?([-+]?\d{1,9})")


def patched(data: Any, changes: Any, entry: str = "") -> Any:
    """*data* with *changes*: a table is merged key by key, and anything else replaces.

    A table also merges into a list of things with places, by keys such as ``"1,0"``. None takes
    a key or such a thing away.
    """
    if not isinstance(changes, Mapping):
        return changes
    if isinstance(data, list):
        return _patched_places(data, changes, entry)
    merged = dict(data) if isinstance(data, dict) else {}
    for key, change in changes.items():
        key = fold(key)
        if change is None:
            merged.pop(key, None)
        else:
            merged[key] = patched(merged.get(key), change, f"{entry}.{key}".lstrip("."))
    return merged


def ignored(data: Any, changes: Any, entry: str = "") -> Iterator[str]:
    """The entries of *changes* that set a number which the resulting *data* does not have."""
    if isinstance(changes, Mapping) and isinstance(data, dict):
        for key, change in changes.items():
            yield from ignored(data.get(fold(key)), change, f"{entry}.{fold(key)}".lstrip("."))
    elif isinstance(changes, int | float) and (data or 0) != changes:
        yield entry


def _patched_places(things: list[Any], changes: Mapping[Any, Any], entry: str) -> list[Any]:
    things = list(things)
    for key, change in changes.items():
        found = _PLACE.fullmatch(fold(key)) if isinstance(key, str) else None
        if not found or not all(isinstance(each, dict) and "x" in each for each in things):
            raise FormatError(
                f"correction: {entry} is a list, so give all of it, or if its entries have an x "
                f"and a y, pick one by a key such as '1,0', not {quoted(key)}"
            )
        place = {"x": int(found[1]), "y": int(found[2])}
        old = next((each for each in things if place.items() <= each.items()), None)
        if old is None and change is None:
            raise FormatError(f"correction: {entry} has nothing at {key}")
        things = [each for each in things if each is not old]
        if not isinstance(change, Mapping | None):
            raise FormatError(f"correction: {entry}.{key} should be a table, not {quoted(change)}")
        if change is not None:
            things.append(patched(old or place, change, f"{entry}.{key}"))
    return things
