from typing import Self, final

from trove_core.nn.network import Network
from trove_core.position import Position

TABLE_FEATURES: int
HOLDER_FEATURES: int
THING_FEATURES: int
HOLDERS: int
MOST_LEANING: int

@final
class Beliefs:
    def __new__(
        cls, network: Network, view: Position, viewer: int, strength: float = 1
    ) -> Self: ...
    def sample(self, seed: int) -> Position | None: ...
    def odds(self, deals: int) -> dict[tuple[int, int], float]: ...

def lesson(
    truth: Position, seed: int, forgetful: bool = False
) -> tuple[bytes, bytes, bytes, bytes]: ...
