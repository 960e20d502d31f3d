"""Trying a move on a sample of the mover's view, to see what is certain to follow from it."""

from collections.abc import Callable
from typing import Any, NamedTuple

from trove_ai._model.action import Action
from trove_ai._model.game import NO_SAMPLE
from trove_ai._model.ruleset import Ruleset
from trove_ai.errors import FormatError
from trove_ai.games.trove import _vocabulary as v
from trove_ai.games.trove._layout import place_of
from trove_core.games.trove.engine import TroveEngine
from trove_core.position import CHANCE, Position

Json = dict[str, Any]

# Decisions that the mover must go through once it has begun, learning nothing on the way.
_FOLLOW_UPS = ("sprint", "defeat")


class Payment(NamedTuple):
    goblins: int
    empties_tribe: bool


class Trials:
    """The view of the seat to move.

    A trial stops at the first roll, draw or turned tile, so the sample's secrets never count.
    """

    def __init__(self, ruleset: Ruleset, view: Position) -> None:
        self.options, self.components = ruleset.options, ruleset.components
        self.seat = ruleset.seats[view.mover]
        self.before = ruleset.dump(view)
        self.decision: Json = self.before["decision"]
        self.legal = [ruleset.notation.action(code) for code in view.legal()]
        assert isinstance(ruleset.engine, TroveEngine)
        self._ruleset, self._engine = ruleset, ruleset.engine
        self._view = view
        world = view.sample(view.mover, 0)
        if world is None:
            raise FormatError(NO_SAMPLE)
        self._world = world
        self._dumps: dict[Position, Json] = {}
        self._payments: dict[str, Payment] = {}

    def allows(self, kind: str) -> bool:
        return any(action.kind == kind for action in self.legal)

    def after(self, action: Action) -> Json:
        return self._dump(self._world.after(action._code))

    def is_certain(self, action: Action, test: Callable[[Json], object]) -> bool:
        """Whether the position passes *test* however the mover finishes what *action* begins."""
        seen: set[Position] = set()
        # A retreat that has to be paid for may leave her alone on the Entrance.
        retreating = self.seat == "goblins" and self.before["knight"]["slew_dragon"]
        follow_ups = ("pay", "gold") if retreating else _FOLLOW_UPS

        def holds(position: Position) -> bool:
            if position in seen:
                return True
            seen.add(position)
            now = self._dump(position)
            if test(now):
                return True
            decision = now["decision"]
            # Whoever removes tiles knows all that is fixed about them: it is the Cave, if it plays.
            if decision.get("removing") or (
                decision["kind"] in follow_ups and position.mover in (self._world.mover, CHANCE)
            ):
                return all(holds(position.after(code)) for code in position.legal())
            return False

        return holds(self._world.after(action._code))

    def least_payment(self, action: Action) -> Payment:
        """The cheapest way to settle what a tribe owes after *action*."""
        return self._settle(self._world.after(action._code))

    def could_be(self, place: v.Place) -> set[str]:
        """The contents that the mover cannot rule out for the tile there."""
        tile = next(each for each in self.before["tiles"] if place_of(each) == place)
        if "content" in tile:
            return {tile["content"]}
        weights = self._engine.face_weights(self._view)[v.pack_place(*place)]
        return {v.unpack_face(face)["content"] for face, weight in weights.items() if weight}

    def spawn_places(self, tribe: str) -> set[v.Place]:
        return set(map(v.unpack_place, self._engine.spawn_places(self._view, v.TRIBES[tribe])))

    def is_shut_out(self, tribe: str) -> bool:
        """Whether the tribe is off the board, and has nowhere to spawn."""
        return not (self.before["goblins"]["tribes"][tribe]["at"] or self.spawn_places(tribe))

    def hits_nothing(self, action: Action) -> bool:
        """Whether it is a play of the Dragon's that misses with any roll."""
        return self._engine.hits_nothing(self._world, action._code)

    def _settle(self, position: Position, tribe: str | None = None) -> Payment:
        now = self._dump(position)
        decision = now["decision"]
        if decision["kind"] == "gold":  # of a card that has been paid, so any outcome will do
            return self._settle(position.after(position.legal()[0]), tribe)
        tribe = tribe or decision.get("tribe") or self.decision["tribe"]
        cards = now["goblins"]["tribes"][tribe]["cards"]
        if decision["kind"] != "pay" or not decision["goblins"]:
            return Payment(0, not cards)
        key = repr((decision, cards))
        if key not in self._payments:
            ways = []
            for code in reversed(position.legal()):
                rest = self._settle(position.after(code), tribe)
                size = self._ruleset.notation.action(code).size
                ways.append(Payment(size + rest.goblins, rest.empties_tribe))
                if ways[-1].goblins == decision["goblins"]:  # none can be cheaper
                    break
            self._payments[key] = min(ways)
        return self._payments[key]

    def _dump(self, position: Position) -> Json:
        if position not in self._dumps:
            dump = self._ruleset.dump(position)
            # Any move may end the game, and then there is no decision to ask the kind of.
            self._dumps[position] = dump | {"decision": dump["decision"] or {"kind": None}}
        return self._dumps[position]
