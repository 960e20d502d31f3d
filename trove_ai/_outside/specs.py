"""Reads ``py:`` and ``cmd:`` specs, and finds the code that they name."""

import functools
import importlib
import re
import shlex
import sys
from collections.abc import Callable
from dataclasses import dataclass
from importlib.machinery import PathFinder
from pathlib import Path
from typing import Any

from trove_ai._models import fold
from trove_ai._wording import describe_error, quoted, unknown
from trove_ai.bot import Bot
from trove_ai.errors import FormatError, UsageError

_SCRIPTS = (".py", ".js", ".mjs", ".cjs", ".ts", ".jar", ".dll", ".wasm", ".rb", ".lua", ".sh")


@dataclass(frozen=True, slots=True)
class PythonSpec:
    """``py:module:Class``. The module may be given as the path of a ``.py`` file."""

    module: str
    attribute: str

    def load(self) -> Callable[..., Any]:
        """Import the factory, looking in the current folder first."""
        folder, name = self._place(Path.cwd())
        if folder not in sys.path:
            sys.path.insert(0, folder)
        try:
            module = importlib.import_module(name)
        except Exception as error:
            raise UsageError(f"cannot import {self.module}: {describe_error(error)}") from error
        try:
            factory: Any = functools.reduce(getattr, self.attribute.split("."), module)
        except AttributeError:
            names = [key for key, each in vars(module).items() if callable(each) and key[0] != "_"]
            raise UsageError(f"{self.module}: {unknown('class', self.attribute, names)}") from None
        if not callable(factory):
            raise UsageError(f"{self.attribute} must be a class, or a function that makes a player")
        return factory  # type: ignore[no-any-return]

    def files(self, directory: Path) -> list[Path]:
        """The module's file, found without running any of it."""
        folder, name = self._place(directory)
        path, found = [folder, *sys.path], None
        for part in name.split("."):
            found = PathFinder.find_spec(part, path)
            path = [str(Path(each) / part) for each in path]
        return [Path(found.origin)] if found and found.origin else []

    def _place(self, directory: Path) -> tuple[str, str]:
        if self.module.endswith(".py"):
            file = directory / self.module
            return str(file.parent), file.stem
        return str(directory), self.module


@dataclass(frozen=True, slots=True)
class ProgramSpec:
    """``cmd:program arguments``, split as a shell would, though no shell runs it."""

    command: tuple[str, ...]

    def files(self, directory: Path) -> list[Path]:
        """The program and its scripts. Other arguments may be files that it writes."""
        program, *arguments = self.command
        scripts = [word for word in arguments if word.lower().endswith(_SCRIPTS)]
        return [directory / word for word in (program, *scripts) if _is_file(directory / word)]


def parse_outside(spec: Any) -> PythonSpec | ProgramSpec | None:
    """What *spec* names, or None if it is not of either form."""
    if not isinstance(spec, str):
        return None
    prefix, _, rest = spec.partition(":")
    if fold(prefix) == "py":
        module, _, attribute = (part.strip() for part in rest.rpartition(":"))
        if not (module and attribute):
            raise FormatError(f"{quoted(spec)} is not of the form py:module:Class")
        return PythonSpec(module, attribute)
    if fold(prefix) == "cmd":
        try:
            command = tuple(shlex.split(rest))
        except ValueError as error:
            raise FormatError(f"cannot read {quoted(spec)}: {str(error).lower()}") from None
        if not command or "\0" in rest:
            raise FormatError(f"{quoted(spec)} is not of the form cmd:program arguments")
        return ProgramSpec(command)
    return None


def load_bot(
    spec: str, *, seed: int | None = None, threads: int = 1, directory: Path = Path()
) -> Bot:
    """The `Bot` for a spec that may end in ``weights=FILE``, which `Bot` itself never takes."""
    match = re.fullmatch(r"(.*?)[:,]\s*weights\s*=(.*)", str(spec), re.IGNORECASE | re.DOTALL)
    if match is None:
        return Bot(spec, seed=seed, threads=threads)
    return Bot(match[1], seed=seed, threads=threads, weights=directory / match[2].strip())


def _is_file(path: Path) -> bool:
    try:
        return path.is_file()
    except OSError:  # a long argument that is no file's name
        return False
