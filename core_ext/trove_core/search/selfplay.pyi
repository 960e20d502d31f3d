from typing import Self, final

from trove_core.position import Engine, Position
from trove_core.search.network import Network

@final
class SelfPlay:
    def __new__(
        cls, engine: Engine, network: Network, recipe: dict[str, float], seed: int
    ) -> Self: ...
    def examples(self) -> dict[str, bytes]: ...
    def play(self) -> Position: ...
