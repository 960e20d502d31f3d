"""What all the games of a run have in common."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from trove_ai._io.files import StrPath
from trove_ai._io.settings import checked
from trove_ai._io.wording import quoted
from trove_ai._model.registry import find_ruleset
from trove_ai.errors import UsageError
from trove_bots.spec import Setting

Components = StrPath | Mapping[str, Any] | None

_MAX_DEALS = 1_000_000_000
_MOVE_TIMEOUT = Setting("move_timeout", False, 0.001, 86_400)
_START_TIMEOUT = Setting("start_timeout", False, 0.001, 86_400)


@dataclass(frozen=True, slots=True)
class Limits:
    """How outside players are run."""

    move_timeout: float
    start_timeout: float
    #: Whether each game gets new processes, which can remember nothing of the deal.
    restart: bool

    def __post_init__(self) -> None:
        checked(_MOVE_TIMEOUT, self.move_timeout)
        checked(_START_TIMEOUT, self.start_timeout)
        if not isinstance(self.restart, bool):
            raise UsageError(f"restart must be true or false, not {quoted(self.restart)}")


def read_rules(
    game: str,
    seats: Sequence[str] | None,
    options: Mapping[str, Any] | None,
    components: Components,
) -> dict[str, Any]:
    """The game as plain data with every default filled in, as at the head of a record."""
    ruleset = find_ruleset(game, seats, options, components)
    return {**ruleset.header(), "rules": ruleset.revision}


def read_count(name: str, count: Any) -> int:
    return int(checked(Setting(name, True, 1, _MAX_DEALS), count))
