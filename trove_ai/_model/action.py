"""Actions, and the steps of a game's history."""

from dataclasses import dataclass
from typing import Any, Protocol

from trove_ai._model.catalog import DEFAULT_GAME, import_game
from trove_core.playthrough import Move


class Speller(Protocol):
    """What an action needs of its game's notation."""

    game: str

    def spell(self, code: int) -> tuple[str, str, dict[str, Any]]: ...

    def json_args(self, code: int) -> dict[str, Any]: ...


class Action(Move):
    """One move or chance outcome. It prints as the words that `Game.play` reads back.

    Its named arguments are in `args`, and are attributes too: ``action.direction``.
    """

    __slots__ = ("_args", "_kind", "_text")
    _notation: Speller

    def __init__(self, notation: Speller, code: int) -> None:
        super().__init__(notation, code)
        self._kind, self._text, self._args = notation.spell(code)

    @staticmethod
    def parse(text: str, game: str = DEFAULT_GAME) -> "Action":
        """The action that *text* names in *game*, whether or not it is legal anywhere."""
        action: Action = import_game(game).notation.parse(text)
        return action

    @property
    def kind(self) -> str:
        """What sort of action this is, such as ``"step"`` or ``"bomb"``."""
        return self._kind

    @property
    def args(self) -> dict[str, Any]:
        """The named arguments. One that is hidden or does not apply is absent."""
        return dict(self._args)

    def to_json(self) -> dict[str, Any]:
        """The `kind`, the `text` and the named arguments. A place becomes ``{"x": 1, "y": 0}``."""
        return {"kind": self._kind, "text": self._text, **self._notation.json_args(self._code)}

    def __getattr__(self, name: str) -> Any:
        if not name.startswith("_") and name in self._args:
            return self._args[name]
        raise AttributeError(f"this action has no argument {name!r}")

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Action):
            return NotImplemented
        return self._code == other._code and self._notation is other._notation

    def __hash__(self) -> int:
        return self._code

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        return f"<Action {self._text}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return Action.parse, (self._text, self._notation.game)


@dataclass(frozen=True, slots=True)
class Step:
    """One step of a game as one seat saw it. `mover` is a seat or ``"chance"``."""

    index: int
    mover: str
    action: Action
    text: str

    @property
    def routine(self) -> bool:
        """Whether a log may leave it out: it says nothing that the next steps do not."""
        # A second sentence says that something came of it. One under older rules has no sentence.
        guide = import_game(self.action._notation.game).guide
        return self.text.find(".") == len(self.text) - 1 and guide.is_routine(self.action)

    def to_json(self) -> dict[str, Any]:
        return {
            "index": self.index,
            "mover": self.mover,
            "action": self.action.to_json(),
            "text": self.text,
            "routine": self.routine,
        }

    def __str__(self) -> str:
        return self.text
