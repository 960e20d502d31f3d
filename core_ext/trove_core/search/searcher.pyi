from typing import Final, Self, final

from trove_core.position import Position
from trove_core.search.network import Network

DETERMINIZED_UCT: Final[int]
SINGLE_OBSERVER: Final[int]
MULTIPLE_OBSERVERS: Final[int]
TRUE_STATE: Final[int]
MAX_ITERATIONS: Final[int]

class NoSampleError(ValueError): ...

def now() -> float: ...
def pick_random(codes: list[int], seed: int) -> int: ...
def pick_scripted(
    view: Position, codes: list[int], network: Network | None, sloppiness: float, seed: int
) -> int: ...

@final
class Searcher:
    def __new__(
        cls,
        view: Position,
        codes: list[int],
        *,
        method: int,
        scripted: bool,
        network: Network | None,
        horizon: int,
        rollout_share: float,
        exploration: float,
        prior_weight: float,
        rival_weight: float,
        samples: int,
        max_nodes: int,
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
    def results(self) -> list[tuple[int, list[float]]]: ...
