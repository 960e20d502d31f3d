"""The guard on every file that a command keeps for the user, so that no write destroys another."""

import hashlib
import itertools
import os
import tempfile
import warnings
from collections.abc import Callable
from pathlib import Path

from trove_ai._io.files import StrPath, write_atomically
from trove_ai._io.limits import MAX_FILE_BYTES
from trove_ai.errors import TroveError, UsageError

_EMPTY = hashlib.sha256().digest()


class SavedBesideWarning(UserWarning):
    """Something else changed a file, so it was left alone and ours was written next to it."""


class OccupiedError(UsageError):
    """The file holds something that this output may not replace."""


def _warn(message: str) -> None:
    warnings.warn(message, SavedBesideWarning, stacklevel=3)


class Output:
    """A file to be written, perhaps many times. It is checked now, while nothing is at stake.

    Args:
        replaces: Whether a file that starts with these bytes may be replaced.
        kind: What `replaces` accepts, in words such as ``"a report"``.
        force: Replace whatever is there now. What is put there later is still left alone.
        tell: Says that the content had to go to another file.
    """

    def __init__(
        self,
        path: StrPath,
        *,
        replaces: Callable[[bytes], bool],
        kind: str,
        force: bool = False,
        tell: Callable[[str], None] = _warn,
    ) -> None:
        self.path = Path(path)
        self._tell = tell
        check_writable(self.path)
        found = _digest(self.path)
        #: The digests that the file may have if nothing else has written it.
        self._known: tuple[bytes, ...] = () if found is None else (found,)
        if not force and found not in (None, _EMPTY) and not _accepts(replaces, self.path):
            raise OccupiedError(
                f"{path} exists, and is not {kind}; choose another name, or replace it with --force"
            )

    def write(self, content: str | bytes) -> Path:
        """Write the file whole or not at all, and return where it is from now on."""
        data = content.encode() if isinstance(content, str) else content
        digest = hashlib.sha256(data).digest()
        found = _digest(self.path)
        ours = _claim(self.path) if found is None else found in (*self._known, digest)
        taken = self.path
        if not ours:
            self.path = claim_unused(taken.parent, taken.stem, taken.suffix, first=2)
        # An interrupt may come before or after the file is replaced, so both contents are ours.
        self._known = (found if ours and found else _EMPTY, digest)
        write_atomically(self.path, data)
        self._known = (digest,)
        if not ours:
            self._tell(f"{taken} was changed by something else, so this is saved as {self.path}")
        return self.path


def check_writable(path: Path) -> None:
    """Refuse now, and not when there is something to lose."""
    if "\0" in str(path) or (path.exists() and not path.is_file()) or not path.parent.is_dir():
        raise UsageError(f"cannot write {path}: it must be a file in an existing folder")
    if path.exists() and not os.access(path, os.W_OK):
        raise UsageError(f"cannot write {path}: it is read-only")
    try:
        # Permissions do not tell: a folder may be on a read-only disk, or be /proc.
        tempfile.NamedTemporaryFile(dir=path.resolve().parent, prefix=".trove-ai-").close()
    except OSError as error:
        raise UsageError(
            f"cannot write {path}: no file can be made in its folder ({error.strerror})"
        ) from None


def claim_unused(folder: Path, stem: str, suffix: str, *, first: int = 1) -> Path:
    """A new, empty file such as ``trove-1.json``, which no other process can have been given."""
    names = (folder / f"{stem}-{each}{suffix}" for each in itertools.count(first))
    return next(path for path in names if not path.is_symlink() and _claim(path))


def _claim(path: Path) -> bool:
    try:
        path.resolve().touch(exist_ok=False)
    except FileExistsError:
        return False
    return True


def _digest(path: Path) -> bytes | None:
    if not path.is_file():
        return None
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").digest()


def _accepts(replaces: Callable[[bytes], bool], path: Path) -> bool:
    with path.open("rb") as file:
        start = file.read(MAX_FILE_BYTES + 1)
    try:
        return replaces(start)
    except TroveError:
        return False
