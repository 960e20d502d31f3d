from typing import Final, Self, final

from trove_core.nn.network import Network
from trove_core.position import Position
from trove_core.search.params import SearchParams

DETERMINIZED_UCT: Final[int]
SINGLE_OBSERVER: Final[int]
MULTIPLE_OBSERVERS: Final[int]
TRUE_STATE: Final[int]
UNIFORM: Final[int]
SCRIPT: Final[int]
NETWORK: Final[int]
MAX_ITERATIONS: Final[int]

class NoSampleError(ValueError): ...

def now() -> float: ...
def pick_random(codes: list[int], seed: int) -> int: ...
def pick_by_policy(
    view: Position,
    codes: list[int],
    network: Network | None,
    seed: int,
    sloppiness: float = 0.0,
    insight: float = 1.0,
    greed: float = 0.0,
) -> int: ...

@final
class Searcher:
    def __new__(
        cls,
        view: Position,
        codes: list[int],
        search_params: SearchParams,
        network: Network | None,
        seed: int,
        thread: int,
    ) -> Self: ...
    def run(self, iterations: int, deadline: float) -> None: ...
    def stop(self) -> None: ...
    @property
    def iterations(self) -> int: ...
    @property
    def steps(self) -> int: ...
    @property
    def nodes(self) -> int: ...
    def results(self) -> list[tuple[float, float, int, list[float], list[float]]]: ...
    def main_line(self, first: int) -> list[int]: ...
