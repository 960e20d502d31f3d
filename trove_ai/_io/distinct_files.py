"""Keeps a command's outputs off each other and off what it reads, even under ``--force``."""

import itertools
import os
from collections.abc import Iterable, Mapping
from pathlib import Path

from trove_ai.errors import UsageError


def check_distinct(outputs: Mapping[str, Path | None], inputs: Iterable[Path]) -> None:
    """*outputs* are by what to call each. None of the files need exist yet."""
    named = [(name, path) for name, path in outputs.items() if path is not None]
    for (first, path), (second, other) in itertools.combinations(named, 2):
        if _same_file(path, other):
            raise UsageError(f"will not write both {first} and {second} to {path}")
    for (name, path), other in itertools.product(named, inputs):
        if _same_file(path, other):
            raise UsageError(f"will not write {name} to {path}, which this command needs")


def _same_file(first: Path, second: Path) -> bool:
    try:
        return first.samefile(second)
    except OSError:
        return len({os.path.normcase(os.path.realpath(each)) for each in (first, second)}) == 1
    except ValueError:
        # No file has such a name, as whatever opens it will say.
        return False
