"""Trying a move, to see what follows from it. Caverna has no secrets, so a view can be played."""

from functools import cached_property
from typing import Any

from trove_ai._model.action import Action
from trove_ai._model.ruleset import Ruleset
from trove_ai.games.caverna._components import Components
from trove_core.games.caverna.engine import CavernaEngine
from trove_core.position import Position

Json = dict[str, Any]


class Trials:
    """A position, as it concerns one seat: the one that moved first."""

    def __init__(self, ruleset: Ruleset, position: Position, seat: str | None = None) -> None:
        self.components: Components = ruleset.components
        self.seat = seat or ruleset.seats[position.mover]
        self.now = ruleset.dump(position)
        self.decision: Json = self.now["decision"] or {"kind": None}
        self.player: Json = self.now["players"][self.seat]
        assert isinstance(ruleset.engine, CavernaEngine)
        self._ruleset, self._engine = ruleset, ruleset.engine
        self._position = position

    @property
    def legal(self) -> list[Action]:
        """What the seat may do, if it is to move."""
        if self._ruleset.mover_name(self._position.mover) != self.seat:
            return []
        return [self._ruleset.notation.action(code) for code in self._position.legal()]

    @property
    def tally(self) -> Json:
        tally: Json = self._ruleset.derive(self._position)["tallies"][self.seat]
        return tally

    @cached_property
    def person_due(self) -> int:
        """The number of the person who is to be placed, or to copy a space."""
        if self.decision["kind"] == "imitate":
            return int(self.decision["person"])
        people = self.player["people"]
        move = next(each for each in self.legal if each.kind in ("place", "stay"))
        pairs = zip(people, self.after(move).player["people"], strict=False)
        moved = (number for number, (was, now) in enumerate(pairs, 1) if was["at"] != now["at"])
        # Someone who stays at home last of all is back there at once, as the round ends.
        waiting = (number for number, each in enumerate(people, 1) if each["at"] == "home")
        return min(set(moved) & (home := set(waiting)) or home)

    @property
    def worker(self) -> Json:
        person: Json = self.player["people"][self.person_due - 1]
        return person

    @property
    def at_work(self) -> Json:
        """The person on whose turn the decision falls."""
        person: Json = self.player["people"][self._at_work[1]]
        return person

    @property
    def strength_limit(self) -> int:
        """Of the person at work."""
        return self._engine.strength_limit(self._position, *self._at_work)

    @property
    def gainers(self) -> list[int]:
        """The numbers of the people whose weapons would be the better for the loot `weapons`."""
        without, with_it = (
            self._engine.strengths_after(self._position, *self._at_work, taken)
            for taken in (False, True)
        )
        return [index + 1 for index, strength in enumerate(with_it) if strength > without[index]]

    @property
    def _at_work(self) -> tuple[int, int]:
        # The indexes of the seat and the person.
        work = next(task for task in (*self.now["within"], self.decision) if "person" in task)
        return self._ruleset.seats.index(self.seat), work["person"] - 1

    def after(self, action: Action) -> "Trials":
        return Trials(self._ruleset, self._position.after(action._code), self.seat)

    def begged_by(self, later: "Trials") -> int:
        return int(later.player.get("begging", 0) - self.player.get("begging", 0))

    def forced_end(self) -> "Trials":
        """Where the game stands once someone has a choice, or chance moves."""
        position = self._position
        while position.mover >= 0 and len(codes := position.legal()) == 1:
            position = position.after(codes[0])
        return self if position == self._position else Trials(self._ruleset, position, self.seat)
