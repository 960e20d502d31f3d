from typing import Self, final

from trove_core.nn.network import Network
from trove_core.position import Position
from trove_core.search.params import SearchParams

@final
class Foresight:
    def __new__(
        cls,
        view: Position,
        viewer: int,
        search_params: SearchParams,
        network: Network | None,
        seed: int,
    ) -> Self: ...
    def certain_win(self, codes: list[int]) -> int | None: ...
    def sensible(self, codes: list[int]) -> list[int]: ...
    def doubts(self, codes: list[int]) -> tuple[float, float]: ...
    def chances(self, samples: int) -> list[float]: ...
    def play_on(self, line: list[int], world: int) -> list[Position]: ...
