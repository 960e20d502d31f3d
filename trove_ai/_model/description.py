"""A move in a player's words."""

from dataclasses import dataclass
from typing import Any

from trove_ai._model.action import Action


@dataclass(frozen=True, slots=True)
class Cost:
    """One thing that a move takes from its mover. It prints as its `text`."""

    #: Such as ``"gold"`` or ``"hearts"``. What is overpaid is ``"change"``.
    what: str
    amount: int
    text: str

    def to_json(self) -> dict[str, Any]:
        return {"what": self.what, "amount": self.amount, "text": self.text}

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True, slots=True)
class Description:
    """What a person should know about a move before making it."""

    action: Action
    #: The words on its button.
    label: str
    #: What it does, in sentences. It is empty if the label says all.
    detail: str = ""
    costs: tuple[Cost, ...] = ()
    #: Sentences on what it is certain to kill, beg for or throw away.
    warnings: tuple[str, ...] = ()
    #: If the move only leads to a further choice, which cannot be declined: those moves. A front
    #: end shows them first, and plays this one only once one of them is picked.
    menu: tuple["Description", ...] = ()
    #: Whether nothing is lost by playing it unasked, although there are other legal moves.
    formality: bool = False

    @property
    def explanation(self) -> str:
        """The detail and the costs, as sentences."""
        costs = "; ".join(map(str, self.costs))
        return f"{self.detail} {costs and f'Costs {costs}.'}".strip()

    def to_json(self) -> dict[str, Any]:
        return {
            "action": self.action.to_json(),
            "label": self.label,
            "detail": self.detail,
            "costs": [cost.to_json() for cost in self.costs],
            "warnings": list(self.warnings),
            "menu": [each.to_json() for each in self.menu],
            "formality": self.formality,
        }

    def __str__(self) -> str:
        rest = " ".join([self.explanation, *self.warnings]).strip()
        return f"{self.label}: {rest}" if rest else self.label
