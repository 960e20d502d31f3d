"""A view of Kuhn poker as a typed, read-only object: ``view.state``, or ``KuhnState.of(view)``."""

from dataclasses import dataclass

from trove_ai._model.state import ViewState

__all__ = ["KuhnState"]


@dataclass(frozen=True, slots=True, kw_only=True)
class KuhnState(ViewState):
    _game = "kuhn"

    #: Those dealt so far, in seat order. One that this seat cannot see is None.
    cards: tuple[str | None, ...]
    moves: tuple[str, ...]
