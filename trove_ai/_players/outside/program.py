"""The referee's end of the protocol in docs/protocol.md."""

import contextlib
import json
import os
import weakref
from collections.abc import Mapping, Sequence
from typing import Any

from trove_ai._io.processes import Child
from trove_ai._io.wording import printable, quoted
from trove_ai._model.action import Action, Step
from trove_ai._model.game import View
from trove_ai._players.outside.pipes import Pipes
from trove_ai.errors import NotationError, UsageError

PROTOCOL = 1
MOVE_TIMEOUT = 10.0
START_TIMEOUT = 10.0
_PIPES_CAN_BE_POLLED = os.name == "posix"
_GRACE_SECONDS = 0.5
_MAX_MESSAGE = 500
_ACTIONS_SHOWN = 10


class Program:
    """A running player, which plays one seat of one game at a time. Any fault ends it."""

    def __init__(
        self,
        command: Sequence[str],
        *,
        directory: str | None = None,
        environment: Mapping[str, str] | None = None,
        start_timeout: float = START_TIMEOUT,
    ) -> None:
        if not _PIPES_CAN_BE_POLLED:
            raise UsageError(
                "players in processes of their own need Linux, macOS or WSL; on Windows itself, "
                "only Python players can play, with --workers 0"
            )
        try:
            child = Child(
                command, directory=directory, environment=environment, capture_stderr=True
            )
        except OSError as error:
            raise UsageError(f"cannot run {quoted(command[0])}: {error.strerror}") from None
        self._pipes = Pipes(child)
        self._finalizer = weakref.finalize(self, self._pipes.close, _GRACE_SECONDS)
        self._start_timeout = start_timeout
        self._messages = 0
        #: Whether it asked, at the start of this game, to be told each step.
        self.observes = False

    @property
    def running(self) -> bool:
        return not self._pipes.closed

    def start(self, view: View, seed: int) -> None:
        """Begin a game in the seat of *view*."""
        if self._messages:
            self._pipes.forget_stderr()
        else:
            self._greet()
        seat = self._describe_seat(view) | {"seed": seed}
        self.observes = self._ask("start", seat, self._start_timeout).get("observe") is True

    def choose(
        self, view: View, steps: Sequence[Step], budget: Mapping[str, Any], timeout: float
    ) -> Action:
        """One of the legal actions of *view*."""
        legal = view.legal_actions()
        question = self._describe_view(view, legal) | self._describe_steps(steps)
        reply = self._ask("choose", {**question, **budget, "timeout": timeout}, timeout)
        text = reply.get("action")
        if isinstance(text, dict):
            text = text.get("text")
        if not isinstance(text, str):
            raise self._pipes.fail("protocol", f'answered without an "action": {quoted(reply)}')
        for action in legal:
            if str(action) == text:  # far quicker than parsing it
                return action
        with contextlib.suppress(NotationError):
            action = Action.parse(text, view.game)
            if action in legal:
                return action
        choices = ", ".join(map(str, legal[:_ACTIONS_SHOWN]))
        more = ", ..." if len(legal) > _ACTIONS_SHOWN else ""
        raise self._pipes.fail("illegal", f"chose {quoted(text)}; legal actions: {choices}{more}")

    def end(
        self, view: View, steps: Sequence[Step], result: Mapping[str, Any], timeout: float
    ) -> None:
        news = self._describe_view(view, None) | self._describe_steps(steps)
        self._ask("end", news | {"result": result}, timeout)

    def dismiss(self) -> None:
        """Tell it to exit, and do not wait. `close` must follow."""
        self._pipes.end_input()

    def close(self) -> None:
        self._finalizer()

    def _greet(self) -> None:
        reply = self._ask("hello", {"protocol": PROTOCOL}, self._start_timeout)
        if reply.get("protocol") != PROTOCOL:
            found = quoted(reply.get("protocol"))
            raise self._pipes.fail("protocol", f"answered with protocol {found}, not {PROTOCOL}")

    def _describe_seat(self, view: View) -> dict[str, Any]:
        return {"game": view.game, "seats": view.seats, "seat": view.seat}

    def _describe_view(self, view: View, actions: list[Action] | None) -> dict[str, Any]:
        choices = {"actions": [action.to_json() for action in actions]} if actions else {}
        return {"view": view.to_json(), **choices}

    def _describe_steps(self, steps: Sequence[Step]) -> dict[str, Any]:
        return {"steps": [step.to_json() for step in steps]} if self.observes else {}

    def _ask(self, kind: str, body: Mapping[str, Any], timeout: float) -> dict[str, Any]:
        self._messages += 1
        message = json.dumps({"id": self._messages, "type": kind, **body}, separators=(",", ":"))
        try:
            line = self._pipes.exchange(message.encode(), timeout)
        except KeyboardInterrupt:
            self._pipes.close(0)  # its late answer would be taken for the next one
            raise
        try:
            reply = json.loads(line)
        except (ValueError, RecursionError):
            reply = None
        if not isinstance(reply, dict) or reply.get("id") != self._messages:
            raise self._pipes.fail(
                "protocol",
                f"wrote {quoted(line.decode(errors='replace'))} where the answer to {kind} should "
                "be: a JSON object with the same id (logs go to stderr)",
            )
        if reply.get("error") is not None:
            raise self._pipes.fail("crash", f"failed with {shown(reply['error'])}")
        return reply


def shown(text: Any) -> str:
    return printable(str(text)[:_MAX_MESSAGE])
