"""Where a game in progress is kept, so that stopping loses nothing."""

import contextlib
import json
import os
import shlex
import signal
import subprocess
import tempfile
import threading
from collections.abc import Callable, Iterator
from pathlib import Path

from trove_ai import UsageError
from trove_ai._io.output import Output, claim_unused
from trove_ai._model.record import is_earlier_state
from trove_ai._players.table import Table


class SaveFile:
    def __init__(self, table: Table, tell: Callable[[str], None]) -> None:
        self._table = table
        self._tell = tell
        self._output: Output | None = None

    @property
    def path(self) -> Path | None:
        return self._output.path if self._output else None

    def update(self) -> None:
        """Bring the file up to date, if there is one."""
        if self._output:
            self._write(self._output)

    def save_as(self, path: Path | None, *, force: bool = False) -> Path:
        """Keep the game in *path* from now on. The default is its file, or else a new one."""
        output = self._output
        if output is None or (path and path.resolve() != output.path.resolve()):
            output = Output(
                path or self._unused(Path()),
                replaces=lambda held: is_earlier_state(held, self._table.game.to_json()),
                kind="an earlier state of this game",
                force=force,
                tell=self._tell,
            )
        saved = self._write(output)
        self._output = output
        return saved

    def rescue(self) -> Path:
        """Save somewhere, even if the usual place cannot be written."""
        try:
            return self.save_as(None)
        except (OSError, UsageError):
            return self.save_as(self._unused(Path(tempfile.mkdtemp(prefix="trove-ai-"))))

    def _write(self, output: Output) -> Path:
        return output.write(json.dumps(self._table.to_json(), indent=1) + "\n")

    def _unused(self, folder: Path) -> Path:
        return claim_unused(folder, self._table.game.name, ".json")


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
