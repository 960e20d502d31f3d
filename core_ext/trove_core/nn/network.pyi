from typing import Final, Self, final

from trove_core.position import Position

WIDTH: Final[int]
OUTPUTS: Final[int]
POSITION_FEATURES: Final[int]
CONTEXT_FEATURES: Final[int]
ACTION_FEATURES: Final[int]

def table_rows(shape: tuple[int, int, int]) -> tuple[int, int, int, int, int]: ...

@final
class Network:
    def __new__(
        cls, shape: tuple[int, int, int], data: bytes, *, portable: bool = False
    ) -> Self: ...
    @property
    def shape(self) -> tuple[int, int, int]: ...
    @property
    def vectorised(self) -> bool: ...
    def values(self, position: Position) -> list[float] | None: ...
    def logits(self, position: Position) -> dict[int, float]: ...
