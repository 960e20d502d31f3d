"""What a bot found out about one decision."""

import functools
from dataclasses import dataclass, field
from typing import Any, Protocol

from trove_ai._model.action import Action


@dataclass(frozen=True, slots=True)
class ActionValue:
    """How often the search tried an action, and the mover's mean value after it, from 0 to 1.

    The value is None if the action was never tried: the budget ran out, or it is plainly worse
    than another.
    """

    action: Action
    visits: int
    value: float | None

    def to_json(self) -> dict[str, Any]:
        return {"action": self.action.to_json(), "visits": self.visits, "value": self.value}


class Explainer(Protocol):
    def line(self) -> tuple[Action, ...]: ...

    def reason(self) -> str: ...


@dataclass(frozen=True)
class Analysis:
    """What a search found. `actions` are best first, and `win_chances` follow the `best` one.

    `line` and `reason` take about a tenth of a second, and are worked out when first read.
    """

    best: Action
    actions: tuple[ActionValue, ...]
    win_chances: dict[str, float]
    iterations: int
    steps: int
    seconds: float
    _explainer: Explainer = field(repr=False, compare=False)

    @functools.cached_property
    def line(self) -> tuple[Action, ...]:
        """`best`, and the moves that the bot means to make after it, until its turn ends or
        chance or another seat is to move."""
        return self._explainer.line()

    @functools.cached_property
    def reason(self) -> str:
        """How `best` compares with the next best move, in what was measured."""
        return self._explainer.reason()

    def _figures(self) -> dict[str, Any]:
        """As `to_json`, without the line and the reason."""
        return {
            "best": self.best.to_json(),
            "actions": [each.to_json() for each in self.actions],
            "win_chances": dict(self.win_chances),
            "iterations": self.iterations,
            "steps": self.steps,
            "seconds": self.seconds,
        }

    def to_json(self) -> dict[str, Any]:
        line = [action.to_json() for action in self.line]
        return self._figures() | {"line": line, "reason": self.reason}
