"""The SQLite file of the hosted tables."""

import contextlib
import json
import sqlite3
import threading
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from trove_ai import FormatError, UsageError
from trove_ai._io.files import StrPath
from trove_ai._io.sqlite import Schema, connect
from trove_ai.frontends.web._server.refusals import RefusedError

_MIGRATIONS = (
    """
    CREATE TABLE tables (
        id TEXT PRIMARY KEY, changed REAL NOT NULL, seating TEXT NOT NULL, record TEXT NOT NULL
    );
    """,
    # A seating of format 1 is completed as it is read: see `Seating.completed`.
    """
    ALTER TABLE tables ADD COLUMN finished INTEGER NOT NULL DEFAULT 0;
    UPDATE tables SET finished = json_extract(record, '$.result') IS NOT NULL
        WHERE json_valid(record);
    CREATE INDEX by_age ON tables (finished, changed);
    """,
)
_SCHEMA = Schema("tables", int.from_bytes(b"TrvT"), _MIGRATIONS)


class Store:
    """Any thread may call it. A write is in the file itself when its call returns."""

    def __init__(self, path: StrPath | None) -> None:
        self._lock = threading.Lock()
        try:
            if path is not None:
                path = Path(path).absolute()
                _make_or_check(path)
            with contextlib.ExitStack() as stack:
                self._db = sqlite3.connect(path or ":memory:", timeout=0, check_same_thread=False)
                stack.callback(self._db.close)
                self._prepare(str(path))
                stack.pop_all()
        except OSError as error:
            raise UsageError(f"cannot keep tables in {path}: {error.strerror}") from None
        except sqlite3.Error as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise UsageError(f"another server is using {path}; see --db") from None
            raise FormatError(f"cannot keep tables in {path}: {error}") from None

    def close(self) -> None:
        with self._lock:
            self._db.close()

    def read(self, table_id: str) -> tuple[str, str] | None:
        """The JSON text of a table's seating and record."""
        with self._transaction() as db:
            query = "SELECT seating, record FROM tables WHERE id = ?"
            row: tuple[str, str] | None = db.execute(query, (table_id,)).fetchone()
        return row

    def write(self, table_id: str, seating: str, record: dict[str, Any]) -> None:
        text, finished = json.dumps(record, separators=(",", ":")), record["result"] is not None
        row = (table_id, time.time(), seating, text, finished)
        with self._transaction() as db:
            db.execute("INSERT OR REPLACE INTO tables VALUES (?, ?, ?, ?, ?)", row)

    def delete(self, table_id: str) -> None:
        with self._transaction() as db:
            db.execute("DELETE FROM tables WHERE id = ?", (table_id,))

    def count(self, *, finished: bool) -> int:
        with self._transaction() as db:
            query = "SELECT count(*) FROM tables WHERE finished = ?"
            return int(db.execute(query, (finished,)).fetchone()[0])

    def longest_idle(self, at_least_seconds: float, most: int, *, finished: bool) -> list[str]:
        query = "SELECT id FROM tables WHERE finished = ? AND changed <= ? ORDER BY changed LIMIT ?"
        with self._transaction() as db:
            rows = db.execute(query, (finished, time.time() - at_least_seconds, max(most, 0)))
            return [table_id for (table_id,) in rows]

    @contextlib.contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        try:
            with self._lock, self._db:
                yield self._db
        except sqlite3.OperationalError as error:
            raise RefusedError(503, f"the database failed, so nothing changed: {error}") from error

    def _prepare(self, name: str) -> None:
        # Tables are played in memory, so a second server would overwrite this one's moves.
        self._db.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT;")
        version = _SCHEMA.check(self._db, name, or_blank=True)
        # Not WAL, which leaves the latest moves in a second file if the server is killed.
        self._db.executescript("""
            PRAGMA journal_mode = DELETE;
            PRAGMA journal_size_limit = 0;
            PRAGMA synchronous = FULL;
        """)
        # It writes even to a file that is up to date, so a read-only one is refused now.
        _SCHEMA.upgrade(self._db, version)


def _make_or_check(path: Path) -> None:
    """Leave an empty file or a database of tables at *path*, or refuse what is there."""
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        # It holds the secrets of games in progress.
        path.touch(mode=0o600)
    elif not path.is_file():
        raise UsageError(f"cannot keep tables in {path}: it is not a file")
    elif path.stat().st_size == 0:
        path.chmod(0o600)
    else:
        # Opened in the usual way, another program's database would be locked and its log merged.
        with connect(path, "immutable=1") as db:
            # This lets the header be read even if a crash has left a write to roll back.
            db.execute("PRAGMA writable_schema = ON")
            _SCHEMA.check(db, str(path))
