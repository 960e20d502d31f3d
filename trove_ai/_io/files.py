"""The one place where users' files are read and written."""

import io
import json
import os
from pathlib import Path
from typing import Any

from trove_ai._io.limits import MAX_FILE_BYTES
from trove_ai._io.parsing import check_size, parse_toml
from trove_ai._io.wording import quoted
from trove_ai.errors import FormatError

StrPath = str | os.PathLike[str]


def read_text(path: StrPath) -> str:
    """The text of a file in UTF-8 or UTF-16, with or without a byte-order mark."""
    return decode(read_bytes(path), str(path))


def read_toml(path: StrPath) -> dict[str, Any]:
    return parse_toml(read_text(path), str(path))


def read_bytes(path: StrPath) -> bytes:
    try:
        with Path(path).open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise FormatError(f"cannot read {path}: {error.strerror}") from error
    except ValueError:
        raise FormatError(f"cannot read {quoted(str(path))}: no file has such a name") from None
    check_size(len(data), MAX_FILE_BYTES, str(path))
    return data


def decode(data: bytes, source: str) -> str:
    try:
        return io.TextIOWrapper(io.BytesIO(data), json.detect_encoding(data)).read()
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise FormatError(f"{source}: line {line} is not UTF-8; save the file as UTF-8") from None


def write_atomically(path: StrPath, content: str | bytes) -> None:
    """Replace the file whole or not at all, so that a crash never loses the old one."""
    target = Path(path).resolve()
    draft = target.with_name(f".{target.name}.{os.urandom(4).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(content.encode() if isinstance(content, str) else content)
            file.flush()
            os.fsync(file.fileno())
        if target.is_file():
            draft.chmod(target.stat().st_mode)
        draft.replace(target)
    except OSError as error:
        raise type(error)(error.errno, error.strerror, str(path)) from None
    finally:
        if draft.exists():
            draft.unlink()
