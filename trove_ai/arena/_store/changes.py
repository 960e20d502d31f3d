"""Names the difference between a stored set-up and today's."""

from collections.abc import Iterator
from typing import Any

from trove_ai._io.wording import counted, quoted

_SHOWN = 3


def describe_change(before: Any, now: Any) -> str | None:
    changes = list(_changes(before, now, ()))
    if len(changes) > _SHOWN:
        changes[_SHOWN:] = [f"and {counted(len(changes) - _SHOWN, 'more change')}"]
    return ", ".join(changes) or None


def _changes(before: Any, now: Any, path: tuple[str, ...]) -> Iterator[str]:
    if isinstance(before, dict) and isinstance(now, dict):
        if "traced" in now and "code" in before and "traced" not in before:
            # The first release stored digests of a bot's main files alone.
            main = {name: now["code"].get(name) for name in before["code"]}
            before, now = before | {"traced": now["traced"]}, now | {"code": main}
        for key in before | now:
            yield from _changes(before.get(key), now.get(key), (*path, key))
    elif before != now:
        if path[-2:-1] == ("code",):
            whose = "the bot's" if path[0] == "bot" else "its"
            yield f"{whose} code has changed ({quoted(path[-1])})"
        elif _are_rows(before) and _are_rows(now) and len(before) == len(now):
            yield from _changes(_by_index(before), _by_index(now), path)
        else:
            yield f"{'.'.join(path)} was {_shown(before)} and is now {_shown(now)}"


def _are_rows(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(each, dict) for each in value)


def _by_index(rows: list[Any]) -> dict[str, Any]:
    return {str(index): row for index, row in enumerate(rows)}


def _shown(value: Any) -> str:
    return "not set" if value is None else quoted(value)
