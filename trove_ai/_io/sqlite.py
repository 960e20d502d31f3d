"""What all our SQLite files share: whose a file is, which format it has, and its upgrade."""

import contextlib
import sqlite3
from dataclasses import dataclass
from pathlib import Path

from trove_ai._io.validation import check_format
from trove_ai.errors import FormatError


def connect(file: Path, query: str) -> contextlib.closing[sqlite3.Connection]:
    return contextlib.closing(sqlite3.connect(f"{file.as_uri()}?{query}", uri=True))


@dataclass(frozen=True, slots=True)
class Schema:
    #: What such a database holds, such as ``"games"``.
    holds: str
    application_id: int
    #: What takes a database from each format to the next. A blank one has format 0.
    migrations: tuple[str, ...]

    def not_ours(self, label: str) -> FormatError:
        return FormatError(f"{label} is not a database of trove-ai's {self.holds}")

    def check(self, db: sqlite3.Connection, label: str, *, or_blank: bool = False) -> int:
        """The format of *db*. One of another program or of a later release is refused."""
        (owner,) = db.execute("PRAGMA application_id").fetchone()
        (version,) = db.execute("PRAGMA user_version").fetchone()
        unmarked = or_blank and owner == version == 0
        blank = unmarked and not db.execute("SELECT 1 FROM sqlite_master").fetchone()
        if owner != self.application_id and not blank:
            raise self.not_ours(label)
        check_format({"format": version}, label, len(self.migrations))
        return int(version)

    def upgrade(self, db: sqlite3.Connection, version: int) -> None:
        """Take *db* from *version* to the newest format, whole or not at all."""
        db.executescript(f"""
            BEGIN; {"".join(self.migrations[version:])}
            PRAGMA application_id = {self.application_id};
            PRAGMA user_version = {len(self.migrations)}; COMMIT;
        """)
