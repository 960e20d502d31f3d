"""The process in which a Python player lives, where the game's secrets are out of its reach.

Both ends are ours, so a view crosses as the bytes of its redacted position, and not as JSON.
Those bytes and pickles are trusted, so they go only from the referee to the player, never back.
"""

import base64
import pickle
import random
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from trove_ai._io.processes import claim_standard_streams, python_command
from trove_ai._io.wording import describe_error
from trove_ai._model.action import Action
from trove_ai._model.game import View
from trove_ai._model.registry import stored_ruleset
from trove_ai._players.outside.calls import build_player
from trove_ai._players.outside.engine import Engine
from trove_ai._players.outside.namespace import Namespace
from trove_ai._players.outside.program import Program, shown
from trove_ai._players.outside.specs import PythonSpec
from trove_ai.errors import TroveError, UsageError


class HostedProgram(Program):
    """The referee's end, for a spec or a pickled factory."""

    def __init__(
        self, source: PythonSpec | bytes, *, directory: str | None, start_timeout: float
    ) -> None:
        super().__init__(
            python_command(__name__),
            directory=directory,
            # A player that loops over a set of names then plays alike in every process.
            environment={"PYTHONHASHSEED": "0"},
            start_timeout=start_timeout,
        )
        self._source = source

    def _greet(self) -> None:
        reply = self._ask(
            "hello", {"load": _encode(pickle.dumps(self._source))}, self._start_timeout
        )
        if "cannot_load" in reply:
            self.close()
            raise UsageError(shown(reply["cannot_load"]))

    def _describe_seat(self, view: View) -> dict[str, Any]:
        return view._ruleset.header() | {"seat": view.seat}

    def _describe_view(self, view: View, actions: list[Action] | None) -> dict[str, Any]:
        return {"view": _encode(bytes(view._position))} if actions else {}


class _HostEngine(Engine):
    _factory: Callable[..., Any]

    def __init__(self) -> None:
        super().__init__(self._seeded_player)

    def _answer(self, message: dict[str, Any]) -> dict[str, Any]:
        if message["type"] == "hello":
            return self._load(pickle.loads(base64.b64decode(message["load"])))
        if message["type"] == "start":
            self._ruleset = stored_ruleset(message, "start")
            self._viewer = self._ruleset.viewer(message["seat"])
        return super()._answer(message)

    def _read_view(self, data: Any) -> View:
        position = self._ruleset.engine.restore(base64.b64decode(data))
        return View._of(self._ruleset, position, self._viewer)

    def _load(self, source: PythonSpec | bytes) -> dict[str, Any]:
        try:
            if isinstance(source, bytes):
                with Namespace(None).entered():
                    self._factory = pickle.loads(source)
            else:
                self._factory = source.load(source.new_namespace(Path.cwd()))
        except Exception as error:
            ours = isinstance(error, TroveError)
            return {"cannot_load": str(error) if ours else describe_error(error)}
        return {}

    def _seeded_player(self, seed: int) -> Any:
        # The process is this player's alone, so even one that uses the global generators repeats.
        random.seed(seed)
        if "numpy" in sys.modules:
            sys.modules["numpy"].random.seed(seed % 2**32)
        return build_player(self._factory, seed)


def main() -> None:
    _HostEngine().serve(*claim_standard_streams())


def _encode(data: bytes) -> str:
    return base64.b64encode(data).decode()
