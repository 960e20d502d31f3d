"""The player's end of the protocol in docs/protocol.md."""

import json
import traceback
from collections.abc import Callable
from typing import IO, Any

from trove_ai._io.files import decode
from trove_ai._io.limits import MAX_FILE_BYTES, MAX_STEPS
from trove_ai._io.parsing import check_size, parse_json, plain
from trove_ai._io.seeds import read_seed
from trove_ai._io.wording import describe_error, quoted
from trove_ai._model.action import Action, Step
from trove_ai._model.game import View
from trove_ai._model.registry import ruleset_class
from trove_ai._players.outside.calls import with_accepted
from trove_ai._players.outside.program import PROTOCOL
from trove_ai.errors import FormatError, TroveError

#: A message may list every step of a game, each with its action's arguments.
_MOST_VALUES = 16 * MAX_STEPS


class Engine:
    """Answers messages with a player that *make_player* builds from each game's seed."""

    def __init__(self, make_player: Callable[[int], Any]) -> None:
        self._make_player = make_player
        self._player: Any = None
        self._game = ""
        self._calls: dict[str, Callable[..., Any]] = {}

    def serve(self, requests: IO[bytes], replies: IO[bytes]) -> None:
        """Answer each line until the input ends. A bad line gets an error, and ends nothing."""
        while line := requests.readline(MAX_FILE_BYTES + 1):
            rest = line
            while len(rest) > MAX_FILE_BYTES and not rest.endswith(b"\n"):
                rest = requests.readline(MAX_FILE_BYTES + 1)  # dropped, with one refusal for all
            if line.strip():
                replies.write(json.dumps(self._reply(line)).encode() + b"\n")
                replies.flush()

    def _reply(self, line: bytes) -> dict[str, Any]:
        reply: dict[str, Any] = {"id": None}
        try:
            check_size(len(line), MAX_FILE_BYTES, "the message")
            message = parse_json(decode(line, "the message"), "the message")
            if not isinstance(message, dict):
                raise FormatError(f"a message is a JSON object, not {quoted(message)}")
            reply["id"] = _echoed(message.get("id"))
            return reply | self._answer(plain(message, "the message", _MOST_VALUES))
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
            steps = message.get("steps", [])
            if not isinstance(steps, list):
                raise FormatError(f"steps must be a list, not {quoted(steps)}")
            for step in steps:
                self._player.observe(_read_step(step, self._game))


def _read_step(data: Any, game: str) -> Step:
    match data:
        case {"index": int(index), "mover": str(mover), "action": action, "text": str(text)}:
            return Step(index, mover, ruleset_class(game).notation.read(action), text)
    raise FormatError(f"a step has an index, a mover, an action and a text, not {quoted(data)}")


def _echoed(given: Any) -> Any:
    try:
        json.dumps(plain(given, "the id"), allow_nan=False)
    except ValueError:
        raise FormatError(f"the id must be a number or text, not {quoted(given)}") from None
    return given


def _required(message: dict[str, Any], key: str) -> Any:
    if key not in message:
        raise FormatError(f"the message has no {key!r}")
    return message[key]
