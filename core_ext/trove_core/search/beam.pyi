from typing import Any, Self, final

from trove_core.nn.network import Network
from trove_core.position import Engine, Position

@final
class Beam:
    def __new__(
        cls, engine: Engine, network: Network, recipe: dict[str, Any], width: int, seed: int
    ) -> Self: ...
    def examples(self) -> dict[str, bytes]: ...
    def play(self) -> Position: ...
