"""Keeps the games of a run without ``--db`` in the user's cache folder, until it finishes.

Each run has a file of its own, so equal commands never share or mix their games. The command that
goes on names that file, which also holds the seed of a run that was given none.
"""

import contextlib
import os
import re
import shlex
import sys
import time
import warnings
from collections.abc import Iterator
from pathlib import Path

import typer

from trove_ai._io.output import check_writable
from trove_ai.errors import UsageError

_NAME = re.compile(r"[a-z]+-\d{8}-\d{6}-[0-9a-f]{8}\.db")
_ABANDONED_SECONDS = 30 * 24 * 3600


def database_files(db: Path) -> list[Path]:
    """A database, and the files that are beside it while it is open."""
    return [
        Path(f"{os.path.realpath(db)}{end}") for end in ("", "-wal", "-shm", "-journal", "-lock")
    ]


@contextlib.contextmanager
def keeping_games(context: typer.Context, db: Path | None) -> Iterator[Path | None]:
    """Give the database to play in. One in the cache is deleted if the block ends well."""
    from trove_ai._workers.runner import before_first_result

    if (cached := _in_cache(str(context.command.name), db)) is None:
        yield db
        return
    words = _command_line(context, cached)
    has_games = cached.exists()

    def announce() -> None:
        # Said before a game is stored, since nothing can be said after SIGKILL.
        nonlocal has_games
        has_games = True
        _say("If this run stops, its games are kept. To go on", words)

    try:
        with before_first_result(announce):
            yield cached
    except BaseException as stop:
        if not has_games:
            _delete(cached)
        elif isinstance(stop, KeyboardInterrupt):
            _say("The games so far are kept. To go on", words)
        raise
    _delete(cached)


def _in_cache(command: str, db: Path | None) -> Path | None:
    """A new file in the cache, or *db* if it is one of those."""
    import platformdirs

    folder = platformdirs.user_cache_path("trove-ai", appauthor=False).absolute() / "runs"
    if db is None:
        db = folder / f"{command}-{time.strftime('%Y%m%d-%H%M%S')}-{os.urandom(4).hex()}.db"
    elif not _NAME.fullmatch(db.name) or db.parent.resolve() != folder.resolve():
        return None
    try:
        # A run's seed tells every deal, so the folder is private.
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        check_writable(db)
    except (OSError, UsageError) as error:
        warnings.warn(f"no game will be kept if this run stops ({error}); use --db", stacklevel=2)
        return None
    _delete_abandoned(folder, but=db.name)
    return db


def _delete_abandoned(folder: Path, but: str) -> None:
    for db in folder.iterdir():
        if _NAME.fullmatch(db.name) and db.name != but:
            # Another command may be deleting it too.
            with contextlib.suppress(OSError):
                times = (file.stat().st_mtime for file in database_files(db) if file.exists())
                if time.time() - max(times, default=0) > _ABANDONED_SECONDS:
                    _delete(db)


def _delete(db: Path) -> None:
    for file in database_files(db):
        with contextlib.suppress(OSError):
            file.unlink()


def _command_line(context: typer.Context, db: Path) -> list[str]:
    # To forget again would throw away the games that were played in their place.
    given = context.params | {"db": db, "forget": None}
    arguments: list[str] = []
    flags: list[str] = []
    for parameter in context.command.params:
        value, flag = given.get(str(parameter.name)), parameter.opts[0]
        if value is None or value == parameter.default:
            continue
        values = [*map(str, value)] if isinstance(value, list | tuple) else [str(value)]
        if not flag.startswith("-"):
            arguments += values
        elif isinstance(value, bool):
            flags.append(flag if value else parameter.secondary_opts[0])
        else:
            flags += [word for each in values for word in (flag, each)]
    dashed = any(each.startswith("-") for each in arguments)
    words = [*flags, "--", *arguments] if dashed else [*arguments, *flags]
    return ["trove-ai", str(context.command.name), *words]


def _say(opening: str, words: list[str]) -> None:
    from tqdm import tqdm

    tqdm.write(f"{opening}, run this in {Path.cwd()}:\n  {shlex.join(words)}", file=sys.stderr)
