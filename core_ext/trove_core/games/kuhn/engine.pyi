from enum import IntEnum
from typing import Any

from trove_core.position import Engine, Position

ActionKind: type[IntEnum]
Card: type[IntEnum]

class KuhnEngine(Engine):
    def unpack(self, position: Position) -> dict[str, Any]: ...
    def pack(self, state: dict[str, Any]) -> Position: ...
