"""The SQLite database of a run: its set-up, its bots, and each finished game with its record."""

import contextlib
import json
import sqlite3
import zlib
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple, Self

from trove_ai._io.files import StrPath
from trove_ai._io.sqlite import Schema
from trove_ai._io.wording import quoted, unknown
from trove_ai.arena._schedule import Fixture
from trove_ai.arena._store.changes import describe_change
from trove_ai.arena._store.outcome import Outcome
from trove_ai.arena._store.sqlite_file import Log, has_log, opened
from trove_ai.errors import ArenaError, UsageError

_FORMAT_1 = """
    CREATE TABLE run (key TEXT PRIMARY KEY, value TEXT NOT NULL);
    CREATE TABLE entrants (
        id INTEGER PRIMARY KEY, name TEXT UNIQUE NOT NULL, definition TEXT NOT NULL
    );
    CREATE TABLE games (
        deal INTEGER NOT NULL,
        first INTEGER NOT NULL REFERENCES entrants,
        second INTEGER NOT NULL REFERENCES entrants,
        seating INTEGER NOT NULL,
        outcome TEXT NOT NULL,
        record BLOB,
        UNIQUE (deal, first, second, seating)
    );
"""
# Format 2 adds keys to the JSON, such as each game's luck. Format 1 reads as one that lacks them.
_FORMAT_2 = ""
_SCHEMA = Schema("games", int.from_bytes(b"Trov"), (_FORMAT_1, _FORMAT_2))
_GAMES = "SELECT deal, first, second, seating, outcome FROM games"
_KEY = "deal, first, second, seating"
_LACKS_LUCK = "NOT EXISTS (SELECT 1 FROM json_each(outcome, '$.luck') WHERE key = ?)"
_PAGE_ROWS = 1000


class Played(NamedTuple):
    """A stored game. Its `id` does not depend on the order in which games finished."""

    id: str
    fixture: Fixture
    outcome: Outcome


class Store:
    """A context manager, within which SQLite's errors become ours.

    Without a *path* it is a temporary file, so that memory stays flat all the same.
    """

    def __init__(self, path: StrPath | None, *, write: bool) -> None:
        self._path = None if path is None else Path(path)
        self._write = write
        self._label = "the temporary database" if path is None else str(path)
        self._ids: dict[str, int] = {}
        self._names: dict[int, str] = {}

    def __enter__(self) -> Self:
        with contextlib.ExitStack() as stack:
            stack.enter_context(self._explained())
            logged = self._path is not None and has_log(self._path)
            self._db = stack.enter_context(
                contextlib.closing(sqlite3.connect(""))
                if self._path is None
                else opened(self._path, _SCHEMA, write=self._write)
            )
            self._log = Log(self._db, self._label)
            version = _SCHEMA.check(self._db, self._label, or_blank=self._write)
            if self._write and version < len(_SCHEMA.migrations):
                _SCHEMA.upgrade(self._db, version)
            if self._write:
                self._log.start()
                stack.callback(self._log.end)
            elif logged:
                stack.callback(self._log.try_to_end)
            self._read_names()
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *failure: Any) -> None:
        self._stack.__exit__(*failure)

    @property
    def lasting(self) -> bool:
        return self._path is not None

    def get(self, key: str) -> Any:
        """The ``setup``, the last ``plan`` or the name of the ``value`` function, or None."""
        row = self._db.execute("SELECT value FROM run WHERE key = ?", (key,)).fetchone()
        return row and json.loads(row[0])

    def begin(
        self,
        setup: Mapping[str, Any],
        definitions: Mapping[str, Any],
        plan: Mapping[str, Any],
        forget: Iterable[str],
    ) -> None:
        """Start or resume a run. If stored games would not belong to it, nothing is changed."""
        with self._db:
            for name in forget:
                if name not in self._ids and name not in definitions:
                    raise UsageError(f"cannot forget: {unknown('name', name, self._ids)}")
                self._db.execute(
                    "DELETE FROM games WHERE ? IN (first, second)", (self._ids.get(name),)
                )
            before = self.get("setup")
            change = describe_change(before, setup)
            if change and self._db.execute("SELECT 1 FROM games").fetchone():
                if before["game"] == setup["game"] and before["rules"] != setup["rules"]:
                    raise UsageError(
                        f"{self._label} holds games of revision {before['rules']} of the rules, "
                        f"and this release plays revision {setup['rules']}; "
                        "`trove-ai report` still reads it, but new games need another database"
                    )
                raise UsageError(
                    f"{self._label} holds games of another set-up: {change}; "
                    "change it back, or use another database"
                )
            for name, definition in definitions.items():
                self._enter(name, definition)
            self._put(setup=setup, plan=plan)
        self._read_names()

    def use_value(self, name: str | None) -> None:
        """Have reports adjusted by this value function, which has measured every stored game."""
        with self._db:
            self._put(value=name)

    def count_without_luck(self, value: str) -> int:
        query = f"SELECT count(*) FROM games WHERE {_LACKS_LUCK}"
        return int(self._db.execute(query, (value,)).fetchone()[0])

    def records_without_luck(self, value: str) -> Iterator[tuple[str, bytes]]:
        """The id and the compressed record of each game that *value* has not measured."""
        for *key, record in self._pages("record", _LACKS_LUCK, value):
            yield "-".join(map(str, key)), record

    def add_luck(self, games: Iterable[tuple[str, dict[str, list[float]]]]) -> None:
        """What other value functions have measured stays."""
        with self._db:
            self._db.executemany(
                f"UPDATE games SET outcome = json_patch(outcome, ?) WHERE ({_KEY}) = (?, ?, ?, ?)",
                [(json.dumps({"luck": luck}), *game.split("-")) for game, luck in games],
            )
        self._log.merge()

    def add(self, games: Iterable[tuple[Fixture, tuple[Outcome, bytes | None]]]) -> None:
        ids = self._ids
        rows = [
            (deal, ids[first], ids[second], seating, json.dumps(outcome._asdict()), record)
            for (deal, first, second, seating), (outcome, record) in games
        ]
        with self._db:
            self._db.executemany("INSERT INTO games VALUES (?, ?, ?, ?, ?, ?)", rows)
        self._log.merge()

    def of_deal(self, deal: int) -> list[Played]:
        return [self._played(row) for row in self._db.execute(f"{_GAMES} WHERE deal = ?", (deal,))]

    def games(self) -> Iterator[Played]:
        """Every game, in the order of the deals."""
        return map(self._played, self._pages("outcome"))

    def count(self, deals: int) -> dict[tuple[str, str], int]:
        """How many games each pairing has in the first *deals*."""
        rows = self._db.execute(
            "SELECT first, second, count(*) FROM games WHERE deal < ? GROUP BY 1, 2", (deals,)
        )
        return {(self._names[first], self._names[second]): games for first, second, games in rows}

    def record(self, game: str) -> dict[str, Any]:
        row = self._db.execute(
            "SELECT record FROM games WHERE (deal, first, second, seating) = (?, ?, ?, ?)",
            numbers if len(numbers := str(game).strip().split("-")) == 4 else [None] * 4,
        ).fetchone()
        if row is None:
            raise UsageError(
                f"{self._label} has no game {quoted(game)}; "
                "`trove-ai export DATABASE` lists the games, whose ids are like 0-1-2-0"
            )
        record: dict[str, Any] = json.loads(zlib.decompress(row[0]))
        return record

    def _put(self, **values: Any) -> None:
        self._db.executemany(
            "INSERT OR REPLACE INTO run VALUES (?, ?)",
            [(key, json.dumps(value)) for key, value in values.items()],
        )

    def _pages(self, column: str, condition: str = "1", *values: str) -> Iterator[Any]:
        # In pages, since a query that is left open would keep a run from starting or ending.
        query = (
            f"SELECT {_KEY}, {column} FROM games WHERE ({_KEY}) > (?, ?, ?, ?) AND {condition} "
            f"ORDER BY {_KEY} LIMIT {_PAGE_ROWS}"
        )
        last = (-1, 0, 0, 0)
        while rows := self._db.execute(query, (*last, *values)).fetchall():
            self._read_names()
            yield from rows
            last = rows[-1][:4]

    def _played(self, row: Any) -> Played:
        deal, first, second, seating, outcome = row
        return Played(
            f"{deal}-{first}-{second}-{seating}",
            Fixture(deal, self._names[first], self._names[second], seating),
            Outcome(**json.loads(outcome)),
        )

    def _enter(self, name: str, definition: Any) -> None:
        row = self._db.execute("SELECT id, definition FROM entrants WHERE name = ?", (name,))
        number, stored = row.fetchone() or (None, None)
        change = stored and describe_change(json.loads(stored), definition)
        played = "SELECT 1 FROM games WHERE ? IN (first, second)"
        if change and self._db.execute(played, (number,)).fetchone():
            raise UsageError(
                f"{self._label} holds games of another {quoted(name)}: {change}; "
                "give it a new name, or drop its old games with --forget"
            )
        self._db.execute(
            "INSERT OR REPLACE INTO entrants VALUES (?, ?, ?)",
            (number, name, json.dumps(definition)),
        )

    def _read_names(self) -> None:
        self._names = dict(self._db.execute("SELECT id, name FROM entrants"))
        self._ids = {name: number for number, name in self._names.items()}

    @contextlib.contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            if code == sqlite3.SQLITE_NOTADB:
                raise _SCHEMA.not_ours(self._label) from None
            if code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR):
                raise ArenaError(
                    f"cannot write to {self._label}: the disk is full or failing ({error}); "
                    "the games stored so far are safe, so make room and run the same command"
                ) from None
            raise ArenaError(f"cannot use {self._label}: {error}") from None
