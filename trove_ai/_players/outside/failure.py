"""The ways in which a player can fail."""

from typing import Any, Literal

from trove_ai.errors import TroveError

FaultKind = Literal["timeout", "crash", "flood", "protocol", "illegal"]


class PlayerError(TroveError):
    """A player in another process misbehaved. `stderr` is the end of what it wrote there."""

    def __init__(self, kind: FaultKind, message: str, stderr: str = "") -> None:
        super().__init__(message)
        self.kind = kind
        self.stderr = stderr

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.kind, str(self), self.stderr)
