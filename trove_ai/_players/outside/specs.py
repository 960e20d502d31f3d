"""Reads ``py:`` and ``cmd:`` specs, and finds the code that they name."""

import functools
import importlib
import re
import shlex
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from trove_ai._io.validation import fold
from trove_ai._io.wording import describe_error, quoted, unknown
from trove_ai._players.bot import Bot
from trove_ai._players.outside.configured import configured
from trove_ai._players.outside.namespace import Namespace
from trove_ai._players.outside.parameters import Parameters, read_parameters, write_parameters
from trove_ai._players.outside.sources import Sources, digest_of_file
from trove_ai.errors import FormatError, UsageError

#: For each module that was loaded here, the digests of its code then, and where it lives.
_loaded: dict[tuple[Path, str], tuple[list[str], Namespace]] = {}

_CLASS = r"\s*:\s*(?P<attribute>[\w.]+)\s*"
#: Both a path and a value may hold colons, so the first of these that fits is taken.
_PYTHON_FORMS = (
    rf"(?P<module>.+\.py){_CLASS}(?P<parameters>)",
    rf"(?P<module>.+?\.py){_CLASS}:(?P<parameters>.*=.*)",
    rf"(?P<module>[^:]+?){_CLASS}:(?P<parameters>.*=.*)",
    r"(?P<module>.+?)\s*:\s*(?P<attribute>[^:=]+)(?P<parameters>)",
)


class _Spec(ABC):
    @abstractmethod
    def sources(self, directory: Path) -> Sources:
        """What the player is made of, if it is run in *directory*."""

    def files(self, directory: Path) -> list[Path]:
        return list(self.sources(directory).files.values())


@dataclass(frozen=True, slots=True)
class PythonSpec(_Spec):
    """``py:module:Class:name=value,...``. The module may be the path of a ``.py`` file."""

    module: str
    attribute: str
    parameters: Parameters = ()

    def __str__(self) -> str:
        parts = ["py", self.module, self.attribute, write_parameters(self.parameters)]
        return ":".join(filter(None, parts))

    def load(self, namespace: Namespace | None = None) -> Callable[..., Any]:
        """Import the factory, looking in the current folder first, and give it its parameters.

        Without a *namespace* it shares that of the last load, unless its code has changed since.
        """
        folder, name = self._place(Path.cwd())
        try:
            namespace = namespace or self._shared_namespace()
            if self.module.endswith(".py"):
                module = namespace.import_file(folder / f"{name}.py")
            else:
                module = namespace.import_module(name)
        except Exception as error:
            raise UsageError(f"cannot import {self.module}: {describe_error(error)}") from error
        try:
            factory: Any = functools.reduce(getattr, self.attribute.split("."), module)
        except AttributeError:
            names = [key for key, each in vars(module).items() if callable(each) and key[0] != "_"]
            raise UsageError(f"{self.module}: {unknown('class', self.attribute, names)}") from None
        if not callable(factory):
            raise UsageError(f"{self.attribute} must be a class, or a function that makes a player")
        return configured(factory, self.parameters)

    def sources(self, directory: Path) -> Sources:
        sources = Sources(directory)
        if self.module.endswith(".py") and (file := directory / self.module).is_file():
            sources.add_file(file)
            sources.modules.add(file.stem)
        else:
            sources.add_main_module(*self._place(directory))
        texts = [value for _, value in self.parameters if isinstance(value, str)]
        sources.add_mentioned(texts, directory)
        return sources

    def new_namespace(self, directory: Path) -> Namespace:
        """One in which its modules are read as they are now."""
        return Namespace(self._place(directory)[0], self.sources(directory).modules)

    def _shared_namespace(self) -> Namespace:
        importlib.invalidate_caches()
        place, sources = self._place(Path.cwd()), self.sources(Path.cwd())
        code = [digest_of_file(file) for file in sources.files.values() if file.suffix == ".py"]
        if place not in _loaded:
            _loaded[place] = code, Namespace(place[0])
        elif _loaded[place][0] != code:
            _loaded[place] = code, Namespace(place[0], sources.modules)
        return _loaded[place][1]

    def _place(self, directory: Path) -> tuple[Path, str]:
        if self.module.endswith(".py"):
            file = directory / self.module
            return file.parent.resolve(), file.stem
        return directory, self.module


@dataclass(frozen=True, slots=True)
class ProgramSpec(_Spec):
    """``cmd:program arguments``, split as a shell would, though no shell runs it."""

    command: tuple[str, ...]

    def sources(self, directory: Path) -> Sources:
        sources = Sources(directory)
        sources.add_command(self.command)
        return sources


def parse_outside(spec: Any) -> PythonSpec | ProgramSpec | None:
    """What *spec* names, or None if it is not of either form."""
    if not isinstance(spec, str):
        return None
    prefix, _, rest = spec.partition(":")
    if fold(prefix) == "py":
        for form in _PYTHON_FORMS:
            if found := re.fullmatch(form, rest.strip(), re.DOTALL):
                parameters = read_parameters(found["parameters"])
                return PythonSpec(found["module"], found["attribute"], parameters)
        raise FormatError(
            f"{quoted(spec)} is not of the form py:module:Class or py:module:Class:name=value"
        )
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
    rest, weights = split_weights(spec)
    file = None if weights is None else directory / weights
    return Bot(rest, seed=seed, threads=threads, weights=file)


def split_weights(spec: str) -> tuple[str, str | None]:
    """A built-in bot's spec without its ``weights=FILE``, and that file."""
    match = re.fullmatch(r"(.*?)[:,]\s*weights\s*=(.*)", str(spec), re.IGNORECASE | re.DOTALL)
    return (spec, None) if match is None else (match[1], match[2].strip())
