"""Opens a run's SQLite file, and leaves it as one whole file.

During a run it has a write-ahead log, so that readers and the run never wait for each other.
"""

import contextlib
import shutil
import sqlite3
import tempfile
import time
import warnings
from collections.abc import Iterator
from pathlib import Path

from trove_ai._io.sqlite import Schema, connect
from trove_ai.errors import ArenaError, ArenaWarning, UsageError

_SMALLEST_PAGE = 512
_NOT_WRITABLE = (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN)
_READERS_SECONDS = 1.0
#: Copying the log into the file waits for the disk, so it gets this share of the run's time.
_MERGING_SHARE = 0.02
_LONGEST_PAUSE = 1.0


@contextlib.contextmanager
def opened(path: Path, schema: Schema, *, write: bool) -> Iterator[sqlite3.Connection]:
    file = path.resolve()
    try:
        if file.is_dir() or not (file.parent.is_dir() if write else file.exists()):
            raise UsageError(f"cannot open {path}: there is no such file")
        # SQLite takes a file of one byte for an empty database, and would wait for ever on a pipe.
        if file.exists() and (not file.is_file() or 0 < file.stat().st_size < _SMALLEST_PAGE):
            raise schema.not_ours(str(path))
    except OSError as error:
        raise UsageError(f"cannot open {path}: {error.strerror}") from None
    with contextlib.ExitStack() as stack:
        if write:
            stack.enter_context(_locked(file, str(path)))
            yield stack.enter_context(connect(file, "mode=rwc"))
            return
        db = stack.enter_context(connect(file, "mode=rw"))
        try:
            db.execute("PRAGMA schema_version")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode & 0xFF not in _NOT_WRITABLE:
                raise
            db = stack.enter_context(_copied(file, str(path)))
        yield db


def has_log(path: Path) -> bool:
    """Whether a run has the file open, or was killed while it had."""
    return _beside(path.resolve(), "wal").exists()


class Log:
    """The write-ahead log of a database."""

    def __init__(self, db: sqlite3.Connection, label: str) -> None:
        self._db, self._label = db, label
        self._next_merge = 0.0

    def start(self) -> None:
        # A commit then survives any end of this process, without waiting for the disk.
        self._db.execute("PRAGMA journal_mode = WAL")
        self._db.execute("PRAGMA synchronous = NORMAL")

    def merge(self) -> None:
        """Bring the file itself up to date, so that after a kill it is of use without its log."""
        if (started := time.monotonic()) >= self._next_merge:
            self._db.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()
            seconds = time.monotonic() - started
            self._next_merge = started + min(seconds / _MERGING_SHARE, seconds + _LONGEST_PAUSE)

    def end(self) -> None:
        """End the log after a run. If a reader of ours stays, that one ends it."""
        deadline = time.monotonic() + _READERS_SECONDS
        while not self.try_to_end():
            if time.monotonic() > deadline:
                self._leave_to_reader()
                return
            time.sleep(0.02)

    def try_to_end(self) -> bool:
        """False if another connection is in the way."""
        try:
            self._db.execute("PRAGMA busy_timeout = 0")
            self._db.execute("PRAGMA journal_mode = DELETE")
        except sqlite3.Error as error:
            # On a full or read-only disk the log stays, and nothing in it is lost.
            return error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY
        return True

    def _leave_to_reader(self) -> None:
        with contextlib.suppress(sqlite3.Error):
            _, pages, merged = self._db.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchone()
            if merged < pages:
                warnings.warn(
                    f"another program is in the middle of reading {self._label}; "
                    "close it before you copy the file",
                    ArenaWarning,
                    stacklevel=2,
                )


def _beside(file: Path, kind: str) -> Path:
    return file.with_name(f"{file.name}-{kind}")


@contextlib.contextmanager
def _copied(file: Path, label: str) -> Iterator[sqlite3.Connection]:
    """SQLite reads a database that has a log only where it can make files."""
    with tempfile.TemporaryDirectory() as folder:
        try:
            for part in (file, _beside(file, "wal"), _beside(file, "journal")):
                if part.exists():
                    shutil.copyfile(part, Path(folder, part.name))
        except OSError as error:
            raise ArenaError(f"cannot read {label}: {error.strerror}") from None
        with connect(Path(folder, file.name), "mode=rw") as db:
            yield db


@contextlib.contextmanager
def _locked(file: Path, label: str) -> Iterator[None]:
    # The lock is an empty file apart, so that others can read the games during a run.
    lock_file = _beside(file, "lock")
    try:
        if lock_file.exists() and (not lock_file.is_file() or lock_file.stat().st_size):
            raise UsageError(f"cannot lock {label}: {lock_file} holds something else; move it")
        tempfile.TemporaryFile(dir=file.parent).close()
    except OSError as error:
        raise UsageError(
            f"cannot write {label}: no file can be made in its folder ({error.strerror})"
        ) from None
    with contextlib.closing(sqlite3.connect(lock_file, timeout=0)) as lock:
        try:
            lock.execute("PRAGMA journal_mode = OFF")
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
            raise ArenaError(
                f"{label} is in use by another run; wait for it, or use another database"
            ) from None
        try:
            yield
        finally:
            with contextlib.suppress(OSError):
                lock_file.unlink()
