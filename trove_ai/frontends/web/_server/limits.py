"""How much a server lets its callers ask for."""

from dataclasses import asdict, dataclass

from trove_ai._io.settings import checked
from trove_bots.spec import Setting

#: The others are whole numbers from 1.
_LEAST = {"time": 0.001, "idle_days": 0}


@dataclass(frozen=True, slots=True, kw_only=True)
class Limits:
    """What a server accepts. A request for more is refused at once.

    Attributes:
        body_bytes: The size of a request's body.
        time: The seconds of one search.
        iterations: The iterations of one search.
        threads: The threads of one search.
        nodes: A spec's ``nodes``.
        samples: A spec's ``samples``.
        round_limit: The option of that name, in a view or at a table.
        searches: Requested searches at once. As many again may run for the tables' bots.
        tables: Tables in play. Finished ones do not count.
        idle_days: How long a table, finished or not, is kept after its last change, at the least.
    """

    body_bytes: int = 256 * 1024
    time: float = 10.0
    iterations: int = 1_000_000
    threads: int = 2
    nodes: int = 2_000_000
    samples: int = 100
    round_limit: int = 200
    searches: int = 4
    tables: int = 1000
    idle_days: float = 30.0

    def __post_init__(self) -> None:
        for name, value in asdict(self).items():
            least, whole = _LEAST.get(name, 1), name not in _LEAST
            checked(Setting(f"the limit on {name}", whole, least, 10**15), value)
