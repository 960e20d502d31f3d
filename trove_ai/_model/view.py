"""What one seat knows."""

import json
import warnings
from typing import Any, Literal, Self

from pydantic import Field, create_model

from trove_ai._io.parsing import plain
from trove_ai._io.validation import Model, fold
from trove_ai._io.wording import quoted
from trove_ai._model.action import Action
from trove_ai._model.advice import advised
from trove_ai._model.catalog import DEFAULT_GAME, GAMES
from trove_ai._model.description import Description
from trove_ai._model.registry import changed_default, read_stored, ruleset_class, stored_ruleset
from trove_ai._model.ruleset import Ruleset
from trove_ai.errors import FormatError, IllegalActionError, UsageError
from trove_core.position import SPECTATOR, Position


class _Header(Model):
    """The keys that the views of every game have."""

    format: int = Field(ge=1)
    """The version of this format."""
    game: str = DEFAULT_GAME
    seats: list[str]
    """The seats in turn order."""
    seat: str | None
    """Whose view this is, or null for a spectator's."""
    to_move: str | None = None
    """The seat to decide, "chance", or null once over. It follows from the rest."""
    options: Any = None
    components: Any = None


def _read_header(given: dict[str, Any]) -> _Header:
    missing = next((key for key in ("format", "seats", "seat") if key not in given), None)
    if missing and fold(game := given.get("game", DEFAULT_GAME)) in GAMES:
        kind = ruleset_class(game)
        seats = kind.name_seats(None)
        example = json.dumps({"format": kind.format, "seats": seats, "seat": seats[0]}[missing])
        raise FormatError(f"view: {missing}: this key is required, as in {missing} = {example}")
    return _Header.read(given, "view")


def _read_position(ruleset: Ruleset, data: Any, viewer: int, header: _Header) -> Position:
    def load(data: Any) -> Position:
        position = ruleset.load(data, "view", viewer, fold(header.to_move))
        mover = ruleset.mover_name(position.mover)
        if "to_move" in header.model_fields_set and fold(header.to_move) != mover:
            raise FormatError(
                f"view: to_move is {quoted(header.to_move)}, but in this position it is "
                f"{mover!r}; to_move = {json.dumps(mover)} would do"
            )
        return position

    try:
        return load(data)
    except FormatError as error:
        problem = str(error).removeprefix("view: ")
    raise FormatError(f"view: {advised(problem, ruleset, plain(data, 'view'), load)}")


class BaseView:
    """All of `View` that needs no `Game`."""

    __slots__ = ("_position", "_ruleset", "_viewer")
    _ruleset: Ruleset
    _position: Position
    _viewer: int

    def __init__(self) -> None:
        raise TypeError("a View comes from Game.view or View.from_json")

    @classmethod
    def _of(cls, ruleset: Ruleset, redacted: Position, viewer: int) -> Self:
        view = cls.__new__(cls)
        view._ruleset = ruleset
        view._position = redacted
        view._viewer = viewer
        return view

    @property
    def game(self) -> str:
        """The name of the game."""
        return self._ruleset.name

    @property
    def seats(self) -> tuple[str, ...]:
        return self._ruleset.seats

    @property
    def seat(self) -> str | None:
        """Whose view this is, or None for a spectator's."""
        return None if self._viewer == SPECTATOR else self.seats[self._viewer]

    @property
    def to_move(self) -> str | None:
        return self._ruleset.mover_name(self._position.mover)

    @property
    def over(self) -> bool:
        return self.to_move is None

    @property
    def state(self) -> Any:
        """All that it holds as typed, read-only objects, such as ``state.knight.hearts``."""
        return self._ruleset.state_class.of(self)

    def legal_actions(self) -> list[Action]:
        """What `seat` may do. The list is empty unless it is to move."""
        return [self._ruleset.notation.action(code) for code in self._legal_codes()]

    @property
    def prompt(self) -> str:
        """What is being asked, in a player's words.

        For the seat to move, the first line is the question, and any others are notes on it. A
        line that starts with ``- `` is an item of a list. Anyone else is told who decides what.
        """
        if self._legal_codes():
            return self._ruleset.ask(self._position)
        return self._ruleset.announce(self._position)

    def describe(self, action: Action | str) -> Description:
        """What one of the `legal_actions` does and costs, and what to be warned of.

        Raises:
            NotationError: The text does not name an action.
            IllegalActionError: `seat` may not take it now.
        """
        action = self._ruleset.notation.read(action)
        legal = self._legal_codes()
        if action._code not in legal:
            why = "it is not legal now" if legal else f"{self.seat or 'a spectator'} is not to move"
            raise IllegalActionError(f"cannot describe '{action}': {why}")
        return self._ruleset.describe(self._position, action)

    def to_json(self) -> dict[str, Any]:
        """A plain dict that `json_schema` describes."""
        header = self._ruleset.header()
        components = header.pop("components")
        return {
            "format": self._ruleset.format,
            **header,
            "seat": self.seat,
            "to_move": self.to_move,
            **self._ruleset.dump(self._position),
            **self._ruleset.derive(self._position),
            "components": components,
        }

    @classmethod
    def from_json(cls, data: dict[str, Any] | str | bytes) -> Self:
        """Read a view, as a dict or as JSON text, or raise a FormatError that names the entry."""
        rest = read_stored(data, "view")
        keys = [key for key in rest if key in _Header.model_fields]
        header = _read_header({key: rest.pop(key) for key in keys})
        ruleset = stored_ruleset(dict(header), "view")
        try:
            viewer = ruleset.viewer(header.seat)
        except UsageError as error:
            raise FormatError(f"view: seat: {error}") from None
        rest = ruleset.upgrade_position(rest, header.format)
        # A view without components asks for the reader's default set, whichever that is.
        advice = changed_default(dict(header), ruleset)
        try:
            view = cls._of(ruleset, _read_position(ruleset, rest, viewer, header), viewer)
        except FormatError as error:
            raise FormatError(f"{error}. Note that {advice}") if advice else error from None
        if advice:
            warnings.warn(f"the view is read with the present default set: {advice}", stacklevel=2)
        return view

    @staticmethod
    def json_schema(game: str = DEFAULT_GAME) -> dict[str, Any]:
        """The JSON Schema of the views of *game*."""
        ruleset = ruleset_class(game)
        default_set = "If left out, the default set of the release that reads the view."
        fields: dict[str, Any] = {
            "format": (Literal[ruleset.format], Field(description="The version of this format.")),
            "game": (Literal[ruleset.name], ruleset.name if ruleset.name == DEFAULT_GAME else ...),
            "options": (ruleset.options_model | None, None),
            "components": (ruleset.components_model | None, Field(None, description=default_set)),
        }
        model: type[Model] = create_model(
            f"{ruleset.name.capitalize()}View",
            __base__=(ruleset.position_model, _Header),
            __doc__=f"What one seat knows of a game of {ruleset.name}.",
            **fields,
        )
        return {
            "$schema": "https://json-schema.org/draft/2020-12/schema",
            **model.model_json_schema(),
        }

    def _legal_codes(self) -> list[int]:
        return self._position.legal() if self._position.mover == self._viewer else []

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, BaseView):
            return NotImplemented
        return (
            self._viewer == other._viewer
            and self._position == other._position
            and self._ruleset.key == other._ruleset.key
        )

    def __hash__(self) -> int:
        return hash((self._viewer, self._position))

    def __str__(self) -> str:
        return self._ruleset.draw(self._position)

    def __repr__(self) -> str:
        return f"<View of {self.game} for {self.seat or 'a spectator'}, to move: {self.to_move}>"

    def _repr_svg_(self) -> str | None:
        return self._ruleset.draw_svg(self._position)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self).from_json, (self.to_json(),)
