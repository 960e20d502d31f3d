from typing import Final, Self, final

from trove_core.nn.layout import Layout
from trove_core.position import Position

BLOCK: Final[int]
MAX_WIDTH: Final[int]
RATING_ROWS: Final[int]
OUTPUTS: Final[int]
POSITION_FEATURES: Final[int]
CONTEXT_FEATURES: Final[int]
ACTION_FEATURES: Final[int]

@final
class Network:
    def __new__(cls, layout: Layout, data: bytes, *, portable: bool = False) -> Self: ...
    @property
    def vectorised(self) -> bool: ...
    def values(self, position: Position) -> list[float] | None: ...
    def logits(self, position: Position) -> dict[int, float]: ...
