"""What the companion needs to know about playing a game with its printed pieces."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator
from typing import Any, NamedTuple

from trove_ai._model.action import Action
from trove_ai._model.description import Description
from trove_core.position import Position


class Source(NamedTuple):
    """Where a step of chance comes from."""

    #: The seat whose dice, deck or hand it is, or None for pieces that lie on the table.
    keeper: str | None
    #: Whether it gives or shows its keeper a secret, so that only the keeper can supply it.
    secret: bool = False


class Button(NamedTuple):
    description: Description
    #: Buttons of one group may be folded behind a button with this label.
    group: str | None = None


class Fact(NamedTuple):
    """Something public that people can correct."""

    #: Whose it is, such as a seat's or a tile's.
    group: str
    label: str
    #: The words for each value, with the changes that `Tracker.correct` takes for it.
    values: dict[str, dict[str, Any]]
    #: The value that it has, or None if each value is a change to make.
    now: str | None = None


class Tabletop(ABC):
    """Each position is a spectator's view unless it says otherwise, so nothing here can leak."""

    @abstractmethod
    def source(self, view: Position, bots: Collection[str], past: Iterable[Action]) -> Source:
        """Of the step of chance that is due. *past* has the steps so far, latest first."""

    @abstractmethod
    def usual(self, view: Position, actions: Collection[Action]) -> Action | None:
        """The one of *actions* that people would not think of reporting, if there is one."""

    @abstractmethod
    def printable(self, view: Position) -> Iterator[str]:
        """The steps that could come next with other pieces than the components list."""

    @abstractmethod
    def buttons(self, view: Position, actions: Iterable[Action]) -> list[Button]:
        """The words for each of *actions*, as the table would see it."""

    @abstractmethod
    def chore(
        self, before: Position, action: Action, after: Position, text: str, *, by_app: bool
    ) -> str | None:
        """What to do with the pieces for a step with that *text*, or None if there is nothing."""

    @abstractmethod
    def facts(self, view: Position, bots: Collection[str]) -> Iterator[Fact]:
        """None of them may bear on a secret of the *bots*."""

    @abstractmethod
    def exchanges(self, own: Position, action: Action) -> Iterator[dict[str, Any]]:
        """Changes to a bot's *own* view that give up a hidden piece which *action* shows to be on
        the table after all."""
