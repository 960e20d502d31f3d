"""Checks the seats, options and components asked of a game, and keeps its rulesets."""

import functools
import json
import os
from collections.abc import Iterable, Mapping
from typing import Any

from trove_ai._io.files import read_toml
from trove_ai._io.limits import MAX_TOML_BYTES
from trove_ai._io.parsing import check_size
from trove_ai._io.validation import Model, check_format, fold, read_document, split_names
from trove_ai._io.wording import quoted
from trove_ai._model.catalog import DEFAULT_GAME, GAMES, import_game
from trove_ai._model.ruleset import Ruleset
from trove_ai.errors import FormatError, UsageError


def ruleset_class(name: Any) -> type[Ruleset]:
    found: type[Ruleset] = import_game(name)
    return found


def find_ruleset(name: Any, seats: Any, options: Any, components: Any) -> Ruleset:
    """The ruleset for the arguments of `Game`, where *components* may be a file's path."""
    source = "components"
    if isinstance(components, str | os.PathLike):
        source = os.fspath(components)
        components = read_toml(components)
    return _checked(ruleset_class(name), _seat_list(seats), options, components, source)


def stored_ruleset(data: Mapping[str, Any], source: str) -> Ruleset:
    """The ruleset that a view or record names. It never opens a file."""
    try:
        game = ruleset_class(data.get("game", DEFAULT_GAME))
        options = game.upgrade_options(data.get("options"), data.get("format", game.format))
        seats = _seat_list(data.get("seats"))
        return _checked(game, seats, options, data.get("components"), "components")
    except (UsageError, FormatError) as error:
        raise FormatError(f"{source}: {error}") from None


def changed_default(data: Mapping[str, Any], ruleset: Ruleset) -> str | None:
    """What to tell the owner of a view or record that counts on a default set which is gone."""
    if data["components"] is not None or data["format"] >= ruleset.default_since:
        return None
    return (
        f"it has format {data['format']} and no components, and the default set has changed since; "
        'copy "components" from any view or record that the earlier release wrote, '
        f'or write "format": {ruleset.format} for the present set'
    )


def read_stored(data: Any, source: str) -> dict[str, Any]:
    """A view or record, as a dict or as text, in a format that this release reads for its game."""
    document = read_document(data, source)
    name = fold(document.get("game", DEFAULT_GAME))
    # A game that this release lacks is reported later, unless the format already explains it.
    check_format(document, source, ruleset_class(name if name in GAMES else DEFAULT_GAME).format)
    return document


def _seat_list(seats: Any) -> tuple[str, ...] | None:
    if seats is None:
        return None
    if isinstance(seats, str):
        seats = split_names(seats)
    names = tuple(seats) if isinstance(seats, Iterable) else (seats,)
    if not all(isinstance(name, str) for name in names):
        raise UsageError(f"seats must be a list of names, not {quoted(seats)}")
    return tuple(fold(name) for name in names)


def _checked(
    game: type[Ruleset], seats: tuple[str, ...] | None, options: Any, components: Any, source: str
) -> Ruleset:
    # Checking components costs more than a short search, so a ruleset is kept by its JSON.
    try:
        settings = json.dumps([options, components], default=_plain)
    except (TypeError, ValueError, RecursionError) as error:
        raise FormatError(f"options and {source} must be plain data: {error}") from None
    check_size(len(settings), MAX_TOML_BYTES, source)
    return _build(game, game.name_seats(seats), settings, source)


def _plain(value: Any) -> Any:
    if isinstance(value, Mapping):
        return dict(value)
    raise TypeError(f"{quoted(value)} is not a number, text, list or table")


@functools.lru_cache(maxsize=64)
def _build(game: type[Ruleset], seats: tuple[str, ...], settings: str, source: str) -> Ruleset:
    options, components = json.loads(settings)
    checked: Model
    if components is None:
        checked = game.default_components()
    else:
        if isinstance(components, dict):
            check_format(components, source, game.components_format)
        checked = game.components_model.read(components, source)
        if checked == game.default_components():
            # Whatever the order of its keys, it then has the digest that the shipped weights know.
            checked = game.default_components()
    return game(
        seats, game.options_model.read({} if options is None else options, "options"), checked
    )
