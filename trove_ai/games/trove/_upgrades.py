"""Views and records of format 1, which were made under revision 1 of the rules.

The data is not yet checked. Whatever does not have the expected shape is passed on as it is, so
that the check can name it.
"""

from collections.abc import Mapping
from typing import Any

from trove_ai._io.validation import fold


def upgrade_options(options: Any) -> Any:
    """Revision 1 charged the Cave a whole card for each action (V7, R4)."""
    if options is None:
        options = {}
    if not isinstance(options, Mapping) or _key(options, "cave_pays"):
        return options
    return {**options, "cave_pays": "card"}


def upgrade_position(position: Any) -> Any:
    return _without_shelter(_with_open_edges(position))


def _with_open_edges(position: Any) -> Any:
    """The library, which always wrote ``pending``, left out a ``keep_open`` of null."""
    tiles = _get(position, "tiles")
    if not _key(position, "pending") or not isinstance(tiles, list):
        return position
    told = [_with(tile, keep_open=_get(tile, "keep_open")) for tile in tiles]
    return _with(position, tiles=told)


def _without_shelter(position: Any) -> Any:
    """Without the Knight's ``attacked`` (D10) and ``sheltered`` (K12), which no rule reads."""
    knight = _get(position, "knight")
    dropped = [
        key
        for name in ("attacked", "sheltered")
        if (key := _key(knight, name)) and isinstance(knight[key], bool)
    ]
    if not dropped:
        return position
    kept = {key: value for key, value in knight.items() if key not in dropped}
    position = _with(position, knight=kept)
    return _after_revive(position) if _get(knight, "sheltered") is True else position


def _after_revive(position: Any) -> Any:
    """Revive had carried her to the Entrance, which ended her fight and her moving."""
    goblins = _get(position, "goblins")
    if isinstance(eggs := _get(goblins, "eggs"), list):
        unhatched = [_with(egg, size=None) for egg in eggs]
        position = _with(position, goblins=_with(goblins, eggs=unhatched))
    if fight := _get(position, "fight"):
        position = _with(position, fight=_with(fight, wild=[], triumphed=False))
    pending = _get(position, "pending")
    if isinstance(pending, list) and pending and fold(_get(pending[0], "kind")) == "knight-turn":
        position = _with(position, knight=_with(_get(position, "knight"), halted=True))
    return position


def _key(data: Any, name: str) -> Any:
    """*name* as *data* spells it, if it is a table and has that key."""
    keys = data if isinstance(data, Mapping) else ()
    return next((key for key in keys if fold(key) == name), None)


def _get(data: Any, name: str) -> Any:
    return data[key] if (key := _key(data, name)) else None


def _with(data: Any, **changes: Any) -> Any:
    if not isinstance(data, Mapping):
        return data
    return {**data, **{_key(data, name) or name: value for name, value in changes.items()}}
