"""The player's end of the protocol in docs/protocol.md."""

import json
import traceback
from collections.abc import Callable
from typing import IO, Any

from trove_ai._files import decode, parse_json
from trove_ai._outside.calls import with_accepted
from trove_ai._outside.program import PROTOCOL
from trove_ai._seeds import read_seed
from trove_ai._wording import describe_error, quoted
from trove_ai.action import Action, Step
from trove_ai.errors import FormatError, TroveError
from trove_ai.view import View


class Engine:
    """Answers messages with a player that *make_player* builds from each game's seed."""

    def __init__(self, make_player: Callable[[int], Any]) -> None:
        self._make_player = make_player
        self._player: Any = None
        self._game = ""
        self._calls: dict[str, Callable[..., Any]] = {}

    def serve(self, requests: IO[bytes], replies: IO[bytes]) -> None:
        """Answer each line until the input ends. A bad line gets an error, and ends nothing."""
        while line := requests.readline():
            if line.strip():
                replies.write(json.dumps(self._reply(line)).encode() + b"\n")
                replies.flush()

    def _reply(self, line: bytes) -> dict[str, Any]:
        reply: dict[str, Any] = {"id": None}
        try:
            message = parse_json(decode(line, "the message"), "the message")
            if not isinstance(message, dict):
                raise FormatError(f"a message is a JSON object, not {quoted(message)}")
            reply["id"] = message.get("id")
            return reply | self._answer(message)
        except Exception as error:
            # A player's own mistake needs its traceback, even if it was this library that raised.
            if not isinstance(error, TroveError) or self._player is not None:
                traceback.print_exc()
            return reply | {"error": describe_error(error)}

    def _answer(self, message: dict[str, Any]) -> dict[str, Any]:
        match _required(message, "type"):
            case "hello":
                return {"protocol": PROTOCOL}
            case "start":
                self._start(_required(message, "game"), message.get("seed"))
                return {"observe": hasattr(self._player, "observe")}
            case "choose":
                return {"action": self._choose(message)}
            case "end":
                self._observe(message)
                self._player = None
        return {}

    def _start(self, game: str, seed: Any) -> None:
        self._game, self._calls, self._player = game, {}, None
        self._player = self._make_player(read_seed(seed))

    def _choose(self, message: dict[str, Any]) -> str:
        view = self._read_view(_required(message, "view"))
        if self._player is None:
            self._start(view.game, None)
        self._observe(message)
        budget = {name: message.get(name) for name in ("time", "iterations")}
        key = repr(budget)
        if key not in self._calls:
            self._calls = {key: with_accepted(self._player.choose, **budget)}
        action = self._calls[key](view)
        return str(action) if isinstance(action, Action | str) else repr(action)

    def _read_view(self, data: Any) -> View:
        return View.from_json(data)

    def _observe(self, message: dict[str, Any]) -> None:
        if hasattr(self._player, "observe"):
            for step in message.get("steps", ()):
                action = Action.parse(step["action"]["text"], self._game)
                self._player.observe(Step(step["index"], step["mover"], action, step["text"]))


def _required(message: dict[str, Any], key: str) -> Any:
    if key not in message:
        raise FormatError(f"the message has no {key!r}")
    return message[key]
