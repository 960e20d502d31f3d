"""Where a game in progress is kept, so that stopping loses nothing."""

import contextlib
import itertools
import os
import shlex
import signal
import subprocess
import tempfile
import threading
from collections.abc import Iterator
from pathlib import Path

from trove_ai import UsageError
from trove_ai._files import check_writable
from trove_ai.table import Table


class SaveFile:
    def __init__(self, table: Table, path: Path | None) -> None:
        self._table = table
        self.path = path

    def update(self) -> None:
        """Bring the file up to date, if there is one."""
        if self.path:
            self._table.save(self.path)

    def save_as(self, path: Path | None) -> Path:
        """Keep the game in *path* from now on. The default is its file, or else a new one."""
        path = path or self.path or self._unused(Path())
        check_writable(path)
        self._table.save(path)
        self.path = path
        return path

    def rescue(self) -> Path:
        """Save somewhere, even if the usual place cannot be written."""
        try:
            return self.save_as(None)
        except (OSError, UsageError):
            return self.save_as(self._unused(Path(tempfile.mkdtemp(prefix="trove-ai-"))))

    def _unused(self, folder: Path) -> Path:
        names = (folder / f"{self._table.game.name}-{number}.json" for number in itertools.count(1))
        return next(path for path in names if not os.path.lexists(path))


def for_shell(path: Path) -> str:
    word = f"./{path}" if str(path).startswith("-") else str(path)
    return subprocess.list2cmdline([word]) if os.name == "nt" else shlex.quote(word)


@contextlib.contextmanager
def hangups_as_interrupts() -> Iterator[None]:
    """Treat a closed window or a polite kill as Ctrl-C, which saves."""
    names = ("SIGHUP", "SIGTERM") if threading.current_thread() is threading.main_thread() else ()
    known = [getattr(signal, name) for name in names if hasattr(signal, name)]
    taken = [number for number in known if signal.getsignal(number) == signal.SIG_DFL]
    for number in taken:
        signal.signal(number, signal.default_int_handler)
    try:
        yield
    finally:
        for number in taken:
            signal.signal(number, signal.SIG_DFL)
