"""A game in progress, with all of its secrets, and a seat's view of it. Each makes the other."""

import copy
import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal, Self

from trove_ai._io.files import StrPath, read_text, write_atomically
from trove_ai._io.seeds import derive_seed, read_seed
from trove_ai._io.validation import fold, fold_all
from trove_ai._io.wording import listed, quoted, unknown
from trove_ai._model.action import Action, Step
from trove_ai._model.record import (
    Earlier,
    Origin,
    read_record,
    read_steps,
    write_step,
)
from trove_ai._model.registry import find_ruleset
from trove_ai._model.ruleset import Ruleset
from trove_ai._model.view import BaseView
from trove_ai.errors import FormatError, IllegalActionError, UsageError
from trove_core.playthrough import Playthrough
from trove_core.position import CHANCE, Position

NO_SAMPLE = "view: found no arrangement of the hidden pieces that fits it"
_CHOICES_SHOWN = 30


@dataclass(frozen=True, slots=True)
class Result:
    """How a game ended. `winners` is empty if nobody won."""

    winners: tuple[str, ...]
    scores: dict[str, float]
    cause: str
    #: Each seat's score by category, in games that are won on points.
    breakdown: dict[str, dict[str, int]] = field(default_factory=dict)

    def to_json(self) -> dict[str, Any]:
        data = {"winners": list(self.winners), "scores": dict(self.scores), "cause": self.cause}
        return data | {"breakdown": copy.deepcopy(self.breakdown)} if self.breakdown else data

    def __str__(self) -> str:
        if len(self.scores) == 1:  # alone, there is nobody to beat
            ((seat, score),) = self.scores.items()
            return f"{seat} scores {score:g} point{'' if score == 1 else 's'}"
        verb = "win" if len(self.winners) > 1 else "wins"
        return f"{listed(self.winners or ['nobody'])} {verb} ({self.cause})"


class View(BaseView):
    """What one seat knows at one moment. Immutable, hashable and equal by value."""

    __slots__ = ()

    def sample(self, seed: int | None = None) -> "Game":
        """A full game that `seat` cannot tell from the real one.

        Its chance is manual only if chance is to move in this view.
        """
        seed = read_seed(seed)
        start = self._position.sample(self._viewer, derive_seed("sample", seed))
        if start is None:
            raise FormatError(NO_SAMPLE)
        return Game._at(self._ruleset, start, seed, manual=self.to_move == "chance")


class Game(Playthrough):
    """One game, from the deal to the result. Give players its views, never the game itself.

    Args:
        name: ``"trove"``, ``"caverna"`` or ``"kuhn"``.
        seats: Who plays. The default for Trove is the Knight and the Goblins.
        seed: Fixes every roll and draw. None takes a fresh one.
        components: The path of a component file, or the same data as a dict.
        options: Such as ``{"round_limit": 40}``.
        chance: With ``"manual"``, each roll and draw waits for `play`; see `outcomes`.
    """

    __slots__ = ()

    def __init__(
        self,
        name: str = "trove",
        *,
        seats: Sequence[str] | None = None,
        seed: int | None = None,
        components: StrPath | Mapping[str, Any] | None = None,
        options: Mapping[str, Any] | None = None,
        chance: Literal["auto", "manual"] = "auto",
    ) -> None:
        chance = fold(chance)
        if chance not in ("auto", "manual"):
            raise UsageError(unknown("kind of chance", chance, ("auto", "manual")))
        ruleset = find_ruleset(name, seats, options, components)
        self._open(Origin(ruleset), ruleset.start, read_seed(seed), chance == "manual")
        self._roll_on()

    if TYPE_CHECKING:
        # These two are compiled, for speed; only their types are given here.
        def legal_actions(self) -> list[Action]: ...
        def play(self, action: Action | str) -> None: ...

    @property
    def name(self) -> str:
        return self._ruleset.name

    @property
    def seats(self) -> tuple[str, ...]:
        """The seats in turn order."""
        return self._ruleset.seats

    @property
    def options(self) -> dict[str, Any]:
        """Every option, with the defaults filled in."""
        return dict(self._ruleset.options)

    @property
    def step_count(self) -> int:
        """How many steps there have been, chance's included: the index of the next one."""
        return self._origin.first_index + self._length

    @property
    def result(self) -> Result | None:
        """The winners, scores and cause, or None until the game is over."""
        if not self.over:
            return None
        position = self._position()
        scores = [int(score) if score.is_integer() else score for score in position.scores()]
        return Result(
            self._ruleset.winners(scores),
            dict(zip(self.seats, scores, strict=True)),
            self._ruleset.cause(position),
            self._ruleset.breakdown(position),
        )

    @property
    def winners(self) -> tuple[str, ...]:
        """Empty until the game is over, and if nobody won."""
        return result.winners if (result := self.result) else ()

    @property
    def scores(self) -> dict[str, float]:
        """Each seat's score, which is 0 until the game is over."""
        return result.scores if (result := self.result) else dict.fromkeys(self.seats, 0)

    def outcomes(self) -> dict[Action, float]:
        """What chance may do next, with the probabilities. Empty unless it is to move."""
        action = self._ruleset.notation.action
        return {action(code): odds for code, odds in self._position().outcomes().items()}

    def view(self, seat: str | None, at: int | None = None) -> View:
        """What *seat* knows, now or just after the step with index *at*. None is a spectator."""
        ruleset = self._ruleset
        viewer = ruleset.viewer(seat)
        position = self._position() if at is None else self._position(self._length_after(at))
        return View._of(ruleset, position.redact(viewer), viewer)

    def at(self, index: int) -> Self:
        """A copy of the game as it stood just after the step with that *index*.

        If dice were due then, they wait for `play`: its chance is manual.
        """
        earlier = self.copy()
        earlier._rewind(self._length_after(index))
        return earlier

    def history(self, seat: str | None, start: int = 0) -> list[Step]:
        """The steps from index *start* on, each as *seat* saw it."""
        ruleset = self._ruleset
        viewer = ruleset.viewer(seat)
        if not isinstance(start, int) or start < 0:
            raise UsageError(f"start must be a step's index, 0 or more, not {quoted(start)}")
        first = self._origin.first_index
        steps = self._earlier_steps(seat)[start:] if start < first else []
        skipped = min(max(start - first, 0), self._length)
        position = self._position(skipped)
        before = position.redact(viewer)
        for index, (mover, code) in enumerate(self._steps()[skipped:], first + skipped):
            action = ruleset.notation.action(position.seen(code, viewer))
            position = position.after(code)
            after = position.redact(viewer)
            text = ruleset.narrate(before, action, after)
            steps.append(Step(index, str(ruleset.mover_name(mover)), action, text))
            before = after
        return steps

    def undo(self) -> None:
        """Take back the last decision and the dice after it. They will fall the same way again.

        With manual chance, every `play` counts as a decision.
        """
        for length, (mover, _) in reversed(list(enumerate(self._steps()))):
            if mover != CHANCE or self._manual:
                self._rewind(length)
                return
        raise IllegalActionError("there is no decision to undo")

    def to_json(self) -> dict[str, Any]:
        """The record, secrets and seed included."""
        ruleset = self._ruleset
        record = {
            "format": ruleset.format,
            "rules": ruleset.revision,
            **ruleset.header(),
            "seed": self._seed,
            "chance": "manual" if self._manual else "auto",
        }
        if self._origin.earlier:
            record["earlier"] = [passage.model_dump() for passage in self._origin.earlier]
        if self._start != ruleset.start:
            record["start"] = ruleset.dump(self._start)
        record["steps"] = [
            write_step(ruleset.mover_name(mover), ruleset.notation.action(code))
            for mover, code in self._steps()
        ]
        record["position"] = ruleset.dump(self._position())
        record["result"] = result.to_json() if (result := self.result) else None
        return record

    @classmethod
    def from_json(cls, data: dict[str, Any] | str | bytes) -> Self:
        """The game in a record, as a dict or as JSON text. Play goes on as if never stopped."""
        return cls._from_record(data, "record")

    def save(self, path: StrPath) -> None:
        """Write the record. The file is replaced whole or not at all."""
        write_atomically(path, json.dumps(self.to_json(), indent=1) + "\n")

    @classmethod
    def load(cls, path: StrPath) -> Self:
        return cls._from_record(read_text(path), str(path))

    def __str__(self) -> str:
        """The position with every secret shown."""
        return self._ruleset.draw(self._position())

    def __repr__(self) -> str:
        state = self.result or f"to move: {self.to_move}"
        return f"<Game of {self.name} for {', '.join(self.seats)}; {state}>"

    def _repr_svg_(self) -> str | None:
        return self._ruleset.draw_svg(self._position())

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self).from_json, (self.to_json(),)

    @property
    def _origin(self) -> Origin:
        origin: Origin = self._context
        return origin

    @property
    def _ruleset(self) -> Ruleset:
        return self._origin.ruleset

    def _open(self, origin: Origin, start: Position, seed: int, manual: bool) -> None:
        self._begin(origin, start, origin.ruleset.notation, origin.ruleset.seats, seed, manual)

    @classmethod
    def _at(cls, ruleset: Ruleset, start: Position, seed: int, *, manual: bool) -> Self:
        """A game from the full position *start*, in which nothing has been rolled yet."""
        game = cls.__new__(cls)
        game._open(Origin(ruleset), start, seed, manual)
        return game

    @classmethod
    def _from_record(cls, data: Any, source: str) -> Self:
        record, ruleset = read_record(data, source)
        steps = read_steps(ruleset, record, source)
        start, last = (
            None if stored is None else ruleset.load(stored, f"{source}: {key}")
            for key, stored in (("start", record.start), ("position", record.position))
        )
        manual = record.chance == "manual"
        game = cls.__new__(cls)
        game._open(
            Origin(ruleset, tuple(record.earlier)), start or ruleset.start, record.seed, manual
        )
        if problem := game._retrace(steps, last):
            if record.rules == ruleset.revision or last is None:
                raise FormatError(f"{source}: {problem}")
            passage = Earlier(
                rules=record.rules,
                start=record.start,
                steps=record.steps,
                differs_at=game.step_count,
            )
            game._open(Origin(ruleset, (*record.earlier, passage)), last, record.seed, manual)
        game._roll_on()
        result = game.result and game.result.to_json()
        if record.result is not None and fold_all(record.result) != result:
            raise FormatError(f"{source}: result is not what the steps lead to: {game.result}")
        return game

    def _retrace(self, steps: list[tuple[str, Action]], last: Position | None) -> str | None:
        """Play recorded steps, and say where they part from the rules, if they do."""
        for index, (mover, action) in enumerate(steps):
            if not self.over and mover != self.to_move:
                return f"steps[{index}]: it is {self.to_move}, not {mover}, to move"
            if not self._replay(action._code):
                return f"steps[{index}]: {self._refusal(action)}"
        if last is not None and not self._ruleset.agrees(last, self._position()):
            return "position is not what the steps lead to; leave it out if you edited them"
        return None

    def _decisions(self) -> Iterator[tuple[int, int, Position]]:
        """The index, mover and full position of each seat's step, and of the one to come."""
        position = self._start
        for index, (mover, code) in enumerate(self._steps(), self._origin.first_index):
            if mover != CHANCE:
                yield index, mover, position
            position = position.after(code)
        if position.mover >= 0:
            yield self.step_count, position.mover, position

    def _earlier_steps(self, seat: str | None) -> list[Step]:
        # There is no state to say who saw what, so others get only what is always public.
        notation = self._ruleset.notation
        viewer = None if seat is None else self.seats[self._ruleset.viewer(seat)]
        steps: list[Step] = []
        for passage in self._origin.earlier:
            for mover, action in read_steps(self._ruleset, passage, "record"):
                seen = action if mover == viewer else notation.public_form(action)
                steps.append(Step(len(steps), mover, seen, write_step(mover, seen)))
        return steps

    def _length_after(self, at: Any) -> int:
        first = self._origin.first_index
        if not isinstance(at, int) or not 0 <= at < self.step_count:
            raise UsageError(
                f"at must be the index of one of the {self.step_count} steps so far, "
                f"counted from 0, not {quoted(at)}"
            )
        if at + 1 < first:
            passage = self._origin.earlier[-1]
            raise UsageError(
                f"step {at} was played under revision {passage.rules} of the rules, which differs "
                f"from today's at step {passage.differs_at}; views start at step {first - 1}"
            )
        return at + 1 - first

    # The compiled base calls these three off its fast path.
    _read_seed = staticmethod(read_seed)

    def _read(self, action: Any) -> Action:
        return self._ruleset.notation.read(action)

    def _refusal(self, action: Action) -> IllegalActionError:
        if self.over:
            return IllegalActionError(f"cannot play '{action}'; the game is over")
        position = self._position()
        reason = None
        if position.mover != CHANCE:
            reason = self._ruleset.explain_refusal(position.redact(position.mover), action)
        legal = self.legal_actions()
        choices = ", ".join(map(str, legal[:_CHOICES_SHOWN]))
        if len(legal) > _CHOICES_SHOWN:
            choices += f" and {len(legal) - _CHOICES_SHOWN} more"
        because = f": {reason}" if reason else ""
        return IllegalActionError(f"cannot play '{action}'{because}; legal actions: {choices}")
