"""What a bot is made of, and the check that it is still made of that wherever it plays."""

import importlib
import os
import platform
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from trove_ai._io.wording import quoted
from trove_ai._players.outside.sources import Sources, digest_of_file
from trove_ai._players.outside.specs import ProgramSpec, PythonSpec
from trove_ai._workers.batch import after_each_run
from trove_ai.errors import ArenaError, UsageError
from trove_bots.weights import shipped_weights

_Stamps = dict[str, tuple[int, ...] | None]


@dataclass(frozen=True, slots=True)
class Makeup:
    """Where the search for a bot's files begins, on any machine."""

    outside: PythonSpec | ProgramSpec | None = None
    #: The modules that a factory refers to, and its texts that name files.
    modules: tuple[str, ...] = ()
    mentioned: tuple[str, ...] = ()
    #: The files that the user listed.
    listed: tuple[str, ...] = ()
    weights: Path | None = None
    #: The game whose shipped weights it may use.
    shipped: str | None = None

    def files(self, directory: Path) -> dict[str, Path]:
        importlib.invalidate_caches()
        sources = self.outside.sources(directory) if self.outside else Sources(directory)
        for module in self.modules:
            sources.add_module(module)
        sources.add_mentioned(self.mentioned, directory)
        listed = {name: directory / name for name in self.listed}
        weights = {"weights": self.weights} if self.weights else {}
        return sources.files | {f"files: {key}": each for key, each in listed.items()} | weights

    def digests(self, files: Mapping[str, Path]) -> dict[str, str]:
        try:
            digests = {name: digest_of_file(file) for name, file in files.items()}
        except OSError as error:
            raise UsageError(f"cannot read {error.filename}: {error.strerror}") from None
        if self.shipped and (weights := shipped_weights(self.shipped)):
            digests["the shipped weights"] = weights.digest
        return digests


@dataclass(frozen=True, slots=True)
class Identity:
    """A bot's makeup, with the digest that each part had when the run began."""

    makeup: Makeup = Makeup()
    digests: tuple[tuple[str, str], ...] = ()

    @classmethod
    def of(cls, makeup: Makeup, directory: Path) -> "Identity":
        return cls(makeup, tuple(makeup.digests(makeup.files(directory)).items()))

    def check(self, name: str, directory: Path) -> None:
        """Stop the run if this machine's copy differs. Only files that were touched cost time."""
        stamps = _checked.get((self, directory))
        if stamps is not None and all(_stamp(file) == stamp for file, stamp in stamps.items()):
            return
        files = self.makeup.files(directory)
        stamps = {str(file): _stamp(file) for file in files.values()}
        found = self.makeup.digests({key: file for key, file in files.items() if stamps[str(file)]})
        # A file that has appeared since is one that the bot itself made, or that it can do without.
        for part, digest in self.digests:
            if found.get(part) != digest:
                state = "differs from the one that" if part in found else "is missing, though"
                raise ArenaError(
                    f"bot {quoted(name)}: on {platform.node()}, {quoted(part)} {state} the run "
                    f"began with{'' if part in found else ' it'}; no game of the changed bot was "
                    "counted, so put that one back to go on"
                )
        _checked[self, directory] = stamps


_checked: dict[tuple[Identity, Path], _Stamps] = {}
after_each_run(_checked.clear)


def _stamp(file: str | Path) -> tuple[int, ...] | None:
    try:
        status = os.stat(file)  # noqa: PTH116
    except OSError:
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns
