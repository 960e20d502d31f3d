"""Makes one entry for each value of a list in a bot's table, or for each combination."""

import itertools
import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from trove_ai._io.validation import fold
from trove_ai._io.wording import quoted
from trove_ai._players.outside.parameters import write_value
from trove_ai.errors import UsageError

MAX_BOTS = 100


@dataclass(frozen=True, slots=True)
class Swept:
    """One value of a list. It may itself be a list."""

    value: Any


def is_sweep(key: Any, value: Any) -> bool:
    return isinstance(value, list | tuple | range) and fold(key) != "files"


def expand(bots: Mapping[str, Any]) -> tuple[dict[str, Any], dict[str, list[str]]]:
    """Every entry by its name, such as ``mine depth=2``, and those names for each swept bot."""
    lists = {name: _lists(name, entry) for name, entry in bots.items()}
    count = sum(math.prod(map(len, each.values())) for each in lists.values())
    if not 2 <= count <= MAX_BOTS:
        raise UsageError(f"a tournament takes from 2 to {MAX_BOTS} bots, not {count}")
    entries: dict[str, Any] = {}
    sweeps: dict[str, list[str]] = {}
    for name, entry in bots.items():
        for values in itertools.product(*lists[name].values()):
            chosen = dict(zip(lists[name], values, strict=True))
            # Sorted, so that moving a line of the file renames no bot.
            words = sorted(f" {key}={write_value(value)}" for key, value in chosen.items())
            full = f"{name}{''.join(words)}" if chosen else name
            if full in entries:
                raise UsageError(f"two bots have the name {quoted(full)}")
            entries[full] = entry
            if chosen:
                entries[full] = {**entry, **{key: Swept(value) for key, value in chosen.items()}}
                sweeps.setdefault(name, []).append(full)
    return entries, sweeps


def _lists(name: str, entry: Any) -> dict[str, Any]:
    table = entry if isinstance(entry, Mapping) else {}
    lists = {key: value for key, value in table.items() if is_sweep(key, value)}
    for key, values in lists.items():
        if not values:
            raise UsageError(f"bot {quoted(name)}: the list for {quoted(key)} is empty")
    return lists
