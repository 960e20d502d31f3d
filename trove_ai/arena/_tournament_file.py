"""The tournament file."""

from pathlib import Path
from typing import Any, Literal

from trove_ai._io.files import StrPath, read_toml
from trove_ai._io.validation import Model, check_format
from trove_ai.arena._tournament import check_tournament
from trove_ai.errors import FormatError, UsageError

_FORMAT = 1


class _TournamentFile(Model):
    """Numbers and names are checked with the arguments of `tournament`, which they become."""

    format: Literal[1] = 1
    game: str | None = None
    seats: Any = None
    options: dict[str, Any] | None = None
    components: str | None = None
    deals: Any = None
    seed: Any = None
    gauntlet: Any = None
    anchor: str | None = None
    move_timeout: Any = None
    start_timeout: Any = None
    restart: Any = None
    adjust: Any = None
    bots: dict[str, Any]


def read_tournament(path: StrPath) -> dict[str, Any]:
    """The arguments of `tournament` in a TOML file, as in ``tournament(**read_tournament(path))``.

    Paths are relative to the file, and the database is beside it, with the suffix ``.db``.
    Reading runs nothing, but playing runs the programs that the file names.
    """
    source, file = str(path), Path(path)
    data = read_toml(path)
    check_format(data, source, _FORMAT)
    given = _TournamentFile.read(data, source)
    arguments = {key: value for key, value in given if value is not None and key != "format"}
    arguments["bots"] = {name.strip(): entry for name, entry in given.bots.items()}
    if len(arguments["bots"]) < len(given.bots):
        raise FormatError(f"{source}: bots: two names differ only in the spaces around them")
    if given.components is not None:
        arguments["components"] = file.parent / given.components
    arguments["directory"] = file.parent
    try:
        check_tournament(**arguments)
    except (UsageError, FormatError) as error:
        raise FormatError(f"{source}: {error}") from None
    return arguments | {"db": file.with_suffix(".db")}
