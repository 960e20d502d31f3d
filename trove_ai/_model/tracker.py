"""One seat's knowledge of a game that is played somewhere else."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

from pydantic import Field

from trove_ai._io.files import StrPath, read_text, write_atomically
from trove_ai._io.limits import MAX_STEPS, MAX_VALUES
from trove_ai._io.parsing import plain
from trove_ai._io.validation import Model, read_document
from trove_ai._io.wording import quoted
from trove_ai._model.action import Action, Step
from trove_ai._model.correction import ignored, patched
from trove_ai._model.game import View
from trove_ai._model.registry import find_ruleset
from trove_ai._model.ruleset import Ruleset, differences
from trove_ai.errors import FormatError, IllegalActionError, TroveError, UsageError

FORMAT = 1
_STEPS_SHOWN = 30
_NOT_IN_THE_SET = "the components have no such piece left; if it is there, pass force=True"


class Expected(NamedTuple):
    """Who acts next, as `View.to_move`, and the steps that the seat could see them take."""

    mover: str | None
    actions: list[Action]


class _Drift(Model):
    """A correction, or a forced step, with the view that it left."""

    step: str | None = None
    view: dict[str, Any]


class _Stored(Model):
    _most_values = 4 * MAX_STEPS + MAX_VALUES

    format: int = Field(ge=1)
    rules: int = Field(ge=0)
    earlier: list[str | _Drift] = Field([], fail_fast=True)
    """Steps before `start` that today's rules cannot follow. They are kept to be read."""
    start: dict[str, Any]
    steps: list[str | _Drift] = Field(fail_fast=True)
    view: dict[str, Any] | None = None


@dataclass(frozen=True, slots=True)
class _Moment:
    view: View
    #: The step that led here, or None for the start and for a correction.
    action: Action | None = None
    #: Whether the rules alone would not have led here.
    drifted: bool = False


class Tracker:
    """Follows a game on a real table, or in another rules engine, from what one seat sees.

    Args:
        name: As for `Game`, and so are *seats*, *components* and *options*.
        seat: Whose view it keeps, or None for a spectator's.
    """

    __slots__ = ("_earlier", "_moments")
    _earlier: list[str | _Drift]
    _moments: list[_Moment]

    def __init__(
        self,
        name: str = "trove",
        *,
        seat: str | None,
        seats: Sequence[str] | None = None,
        components: StrPath | Mapping[str, Any] | None = None,
        options: Mapping[str, Any] | None = None,
    ) -> None:
        ruleset = find_ruleset(name, seats, options, components)
        viewer = ruleset.viewer(seat)
        self._earlier = []
        self._moments = [_Moment(View._of(ruleset, ruleset.start.redact(viewer), viewer))]

    @classmethod
    def from_view(cls, view: View) -> Self:
        """A tracker that joins a game at *view*, which must have all that its seat knows."""
        if not isinstance(view, View):
            raise UsageError(f"expected a View, such as View.from_json(data), not {quoted(view)}")
        tracker = cls.__new__(cls)
        tracker._earlier, tracker._moments = [], [_Moment(_complete(view, "view"))]
        return tracker

    @property
    def view(self) -> View:
        """What the seat knows now."""
        return self._moments[-1].view

    @property
    def step_count(self) -> int:
        """How many steps and corrections there have been: the index of the next one."""
        return len(self._earlier) + len(self._moments) - 1

    def expected(self) -> Expected:
        """Who acts next, and the steps that this seat could see them take, in a fixed order."""
        view = self.view
        codes = view._position.seen_next(view._viewer)
        return Expected(view.to_move, [view._ruleset.notation.action(code) for code in codes])

    def tell(self, step: Step | Action | str, *, force: bool = False) -> None:
        """Take the next step, as this seat saw it: ``tracker.tell("back moon")``.

        Args:
            force: Accept a tile or card that the components say cannot be there. They give way:
                one that has not been seen becomes that one, in this tracker's views from then on.

        Raises:
            NotationError: The text does not name an action.
            IllegalActionError: It cannot happen now. The tracker is unchanged.
        """
        view = self.view
        action = view._ruleset.notation.read(step.action if isinstance(step, Step) else step)
        if after := _after(view, action):
            self._moments.append(_Moment(after, action))
            return
        forced = _forced(view, action)
        if not (force and forced):
            raise self._refusal(action, _NOT_IN_THE_SET if forced else None)
        self._moments.append(_Moment(forced, action, drifted=True))

    def correct(self, changes: Mapping[str, Any], *, force: bool = False) -> None:
        """Set facts of the view's JSON, as in ``tracker.correct({"knight": {"hearts": 3}})``.

        Tables are merged, None takes a key away, and a key such as ``"1,0"`` picks from a list of
        things with places. *force* is as for `tell`.

        Raises:
            FormatError: The result makes no sense. The tracker is unchanged.
        """
        if not isinstance(changes, Mapping):
            raise UsageError(
                f'changes are a dict, such as {{"knight": {{"hearts": 3}}}}, not {quoted(changes)}'
            )
        view, changes = self.view, plain(dict(changes), "correction")
        ruleset = view._ruleset
        data = patched(ruleset.dump(view._position), changes)
        try:
            corrected = _loaded(ruleset, data, view._viewer)
        except FormatError as error:
            fitted = next(_with_other_components(view, data, None), None)
            if not (force and fitted):
                raise FormatError(f"{error}; {_NOT_IN_THE_SET}") if fitted else error from None
            corrected = fitted
        if entry := next(ignored(corrected.to_json(), changes), None):
            raise FormatError(f"correction: {entry} follows from the rest, so correct that instead")
        self._moments.append(_Moment(corrected, drifted=True))

    def undo(self) -> None:
        """Take back the last step or correction."""
        if len(self._moments) == 1:
            raise IllegalActionError("there is no step to undo")
        self._moments.pop()

    def history(self, start: int = 0) -> list[Step]:
        """The steps from index *start* on. A correction takes an index, but is not listed."""
        if not isinstance(start, int) or start < 0:
            raise UsageError(f"start must be a step's index, 0 or more, not {quoted(start)}")
        first, steps = len(self._earlier), []
        for index in range(max(start, first), self.step_count):
            before, now = self._moments[index - first].view, self._moments[index - first + 1]
            if now.action:
                steps.append(Step(index, str(before.to_move), now.action, _told(before, now)))
        return steps

    def copy(self) -> Self:
        """An independent tracker at the same point."""
        twin = type(self).__new__(type(self))
        twin._earlier, twin._moments = self._earlier, list(self._moments)
        return twin

    def to_json(self) -> dict[str, Any]:
        """All that the seat has been told, and so its secrets too."""
        start, *moments = self._moments
        stored: dict[str, Any] = {"format": FORMAT, "rules": self.view._ruleset.revision}
        if self._earlier:
            stored["earlier"] = [
                each if isinstance(each, str) else each.model_dump() for each in self._earlier
            ]
        return stored | {
            "start": _stored_view(start.view),
            "steps": [
                {"step": each.action and str(each.action), "view": _stored_view(each.view)}
                if each.drifted
                else str(each.action)
                for each in moments
            ],
            "view": _stored_view(self.view),
        }

    @classmethod
    def from_json(cls, data: dict[str, Any] | str | bytes) -> Self:
        """The tracker that `to_json` gave, as a dict or as JSON text."""
        return cls._from_stored(data, "tracker")

    def save(self, path: StrPath) -> None:
        """Write `to_json`. The file is replaced whole or not at all."""
        write_atomically(path, json.dumps(self.to_json(), indent=1) + "\n")

    @classmethod
    def load(cls, path: StrPath) -> Self:
        return cls._from_stored(read_text(path), str(path))

    def __repr__(self) -> str:
        return repr(self.view).replace("View", "Tracker", 1)

    def __copy__(self) -> Self:
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self).from_json, (self.to_json(),)

    @classmethod
    def _from_stored(cls, data: Any, source: str) -> Self:
        stored = _Stored.read(read_document(data, source, FORMAT), source)
        if len(stored.steps) > MAX_STEPS:
            raise FormatError(f"{source} has more than the limit of {MAX_STEPS:,} steps")
        tracker = cls.from_view(_read_view(stored.start, f"{source}: start"))
        tracker._earlier = stored.earlier
        last = None if stored.view is None else _read_view(stored.view, f"{source}: view")
        if problem := tracker._retrace(stored.steps, last):
            if stored.rules == tracker.view._ruleset.revision or last is None:
                raise FormatError(f"{source}: {problem}")
            tracker._earlier, tracker._moments = [*stored.earlier, *stored.steps], [_Moment(last)]
        return tracker

    def _retrace(self, steps: list[str | _Drift], last: View | None) -> str | None:
        """Take stored steps, and say where they part from the rules, if they do."""
        for index, step in enumerate(steps):
            try:
                if isinstance(step, str):
                    self.tell(step)
                else:
                    self._moments.append(self._read_drift(step))
            except TroveError as error:
                return f"steps[{index}]: {error}"
        if last is not None and last != self.view:
            return "view is not what the steps lead to; leave it out if you edited them"
        return None

    def _read_drift(self, drift: _Drift) -> _Moment:
        was, view = self.view, _read_view(drift.view, "view")
        if (view.game, view.seats, view.seat) != (was.game, was.seats, was.seat):
            raise FormatError("view: it is of another game, line-up or seat")
        if drift.step is None:
            return _Moment(view, drifted=True)
        action = view._ruleset.notation.parse(drift.step)
        before = _loaded(view._ruleset, was._ruleset.dump(was._position), was._viewer)
        if _after(before, action) != view:
            raise FormatError(f"view: it is not what '{action}' leads to")
        return _Moment(view, action, drifted=True)

    def _refusal(self, action: Action, reason: str | None) -> IllegalActionError:
        view, (mover, actions) = self.view, self.expected()
        if mover is None:
            return IllegalActionError(f"'{action}' cannot happen; the game is over")
        if reason is None and mover == view.seat:
            reason = view._ruleset.explain_refusal(view._position, action)
        if reason is None and view._ruleset.notation.public_form(action) in actions:
            reason = "this seat does not see that much of it"
        steps = ", ".join(map(str, actions[:_STEPS_SHOWN]))
        if len(actions) > _STEPS_SHOWN:
            steps += f" and {len(actions) - _STEPS_SHOWN} more"
        because = f": {reason}" if reason else ""
        return IllegalActionError(
            f"'{action}' cannot happen now{because}; expected from {mover}: {steps}"
        )


def _after(view: View, action: Action) -> View | None:
    position = view._position.after_seen(action._code, view._viewer)
    return None if position is None else View._of(view._ruleset, position, view._viewer)


def _forced(view: View, action: Action) -> View | None:
    """The view after *action*, if other components would allow it."""
    if view.over:
        return None
    others = _with_other_components(view, view._ruleset.dump(view._position), action)
    return next(filter(None, (_after(other, action) for other in others)), None)


def _with_other_components(view: View, data: Any, action: Action | None) -> Iterator[View]:
    """The position *data*, under each set of components that the game offers to make room."""
    ruleset = view._ruleset
    try:
        position = ruleset.position_model.read(data, "correction")
    except FormatError:
        return
    for components in ruleset.other_components(position, action):
        try:
            other = find_ruleset(ruleset.name, ruleset.seats, dict(ruleset.options), components)
            yield _loaded(other, data, view._viewer)
        except FormatError:
            continue


def _told(before: View, now: _Moment) -> str:
    ruleset, was = now.view._ruleset, before._position
    if ruleset is not before._ruleset:
        was = ruleset.load(before._ruleset.dump(was), "view", before._viewer)
    assert now.action
    return ruleset.narrate(was, now.action, now.view._position)


def _loaded(ruleset: Ruleset, data: Any, viewer: int) -> View:
    view = View._of(ruleset, ruleset.load(data, "correction", viewer), viewer)
    return _complete(view, "correction")


def _complete(view: View, source: str) -> View:
    # A bot can guess what a view leaves out, but no step can be followed from a guess.
    known = view.sample(0).view(view.seat)
    if known != view:
        dump = view._ruleset.dump
        entry = next(differences(dump(view._position), dump(known._position)), "a fact")
        raise FormatError(f"{source}: {entry} is missing, and a tracker needs all that it knows")
    return view


def _read_view(data: dict[str, Any], source: str) -> View:
    try:
        return _complete(View.from_json(data), "view")
    except FormatError as error:
        raise FormatError(f"{source}: {str(error).removeprefix('view: ')}") from None


def _stored_view(view: View) -> dict[str, Any]:
    # Without the keys that follow from the rest.
    ruleset = view._ruleset
    header = {"format": ruleset.format, "seat": view.seat, **ruleset.header()}
    return header | ruleset.dump(view._position)
