"""Reads a bot's table: the arena's own keys, and the parameters, which go into its spec."""

import re
import shlex
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from trove_ai._io.parsing import plain
from trove_ai._io.validation import Model, fold
from trove_ai._io.wording import quoted
from trove_ai._players.outside.parameters import (
    Parameters,
    check_parameters,
    write_parameters,
    write_value,
)
from trove_ai._players.outside.specs import ProgramSpec, PythonSpec, split_weights
from trove_ai.arena._run.sweeps import Swept, is_sweep
from trove_ai.errors import FormatError, UsageError


class _OwnKeys(Model):
    spec: Any
    time: Any = None
    iterations: Any = None
    threads: Any = None
    files: Any = ()


@dataclass(frozen=True, slots=True)
class BotTable:
    player: Any
    files: Any
    #: Those of `time`, `iterations` and `threads` that are given.
    settings: dict[str, Any]
    #: All other keys.
    parameters: dict[str, Any]
    swept: frozenset[str]

    @classmethod
    def read(cls, entry: Any) -> "BotTable":
        table = dict(entry) if isinstance(entry, Mapping) else {"spec": entry}
        for key, value in table.items():
            if is_sweep(key, value):
                raise UsageError(f"only a tournament takes a list of values, as for {quoted(key)}")
        swept = frozenset(fold(key) for key, value in table.items() if isinstance(value, Swept))
        table |= {key: each.value for key, each in table.items() if isinstance(each, Swept)}
        ours = {key: table.pop(key) for key in list(table) if fold(key) in _OwnKeys.model_fields}
        own = dict(_OwnKeys.read(ours, "settings"))
        player, files = own.pop("spec"), own.pop("files")
        settings = {key: value for key, value in own.items() if value is not None}
        return cls(player, files, settings, plain(table, "settings"), swept)

    def python_parameters(self, in_spec: Parameters = ()) -> Parameters:
        """What a Python player is given, and must take.

        A budget that stands alone is only offered to `choose`, since any bot may be given one.
        """
        given = dict(self.parameters)
        if given or self.swept or in_spec:
            given |= {
                key: value
                for key, value in self.settings.items()
                if key != "threads" or key in self.swept
            }
        for name, _ in in_spec:
            if name in given:
                raise FormatError(f"{name} is given twice: in the spec, and beside it")
        return check_parameters(dict(in_spec) | given)

    def outside_spec(self, outside: PythonSpec | ProgramSpec) -> str:
        """The spec with the parameters in it. Without any, it stays as it was written."""
        if isinstance(outside, PythonSpec):
            if parameters := self.python_parameters(outside.parameters):
                return str(replace(outside, parameters=parameters))
        elif self.parameters or self.swept:
            return f"cmd:{shlex.join(self._filled(outside.command))}"
        return str(self.player).strip()

    def built_in_spec(self, spec: str) -> str:
        if not self.parameters:
            return spec
        spec, weights = split_weights(spec)
        given = check_parameters(self.parameters)
        files = [value for key, value in given if fold(key) == "weights"]
        files += [] if weights is None else [weights]
        if len(files) > 1:
            raise FormatError("weights is given twice")
        name, _, settings = spec.partition(":")
        more = write_parameters(tuple(each for each in given if fold(each[0]) != "weights"))
        parts = [settings.strip(), more, *(f"weights={file}" for file in files)]
        return f"{name}:{','.join(filter(None, parts))}"

    def _filled(self, command: tuple[str, ...]) -> list[str]:
        """A program takes its parameters where its command has ``{name}``."""
        for name in self.parameters:
            if not any(f"{{{name}}}" in word for word in command):
                raise FormatError(
                    f"{quoted(name)} is not time, iterations, threads or files, and the command "
                    f"has no place for it; mark one, as in cmd:./bot --{name} {{{name}}}"
                )
        texts = {
            name: value if isinstance(value, str) else write_value(value)
            for name, value in check_parameters(self.parameters | self.settings)
        }
        return [
            re.sub(r"\{(\w+)\}", lambda place: texts.get(place[1], place[0]), word)
            for word in command
        ]
