from collections.abc import Callable, Iterable, Sequence
from typing import Self, final

from trove_core.nn.network import Network
from trove_core.position import Engine, Position

REVISION: int

@final
class LuckMeter:
    def __new__(
        cls,
        engine: Engine,
        network: Network | None,
        judge: Callable[[Position], Sequence[float]] | None = None,
    ) -> Self: ...
    def measure(self, start: Position, codes: Iterable[int], seed: int) -> list[float]: ...
