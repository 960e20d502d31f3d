"""What a game gives the Python side: the twin of the core's table of functions."""

import functools
import hashlib
import json
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, ClassVar

from trove_ai._io.validation import Model, fold
from trove_ai._io.wording import capitalised, unknown
from trove_ai._model.action import Action
from trove_ai._model.description import Description
from trove_ai._model.encoding import Encoding
from trove_ai._model.gauge import Gauge
from trove_ai._model.guide import Guide
from trove_ai._model.notation import Notation
from trove_ai._model.tabletop import Tabletop
from trove_ai.errors import FormatError, UsageError
from trove_core.position import CHANCE, OVER, SPECTATOR, Engine, Position


class Nothing(Model):
    """The options or components of a game that has none."""


class Ruleset(ABC):
    """One game with its seats, options and components fixed. Immutable, and shared."""

    name: ClassVar[str]
    #: Raised whenever a correction to the rules can change what recorded steps do.
    revision: ClassVar[int]
    #: The version of its views and records. Raised whenever a key goes, or changes its meaning.
    format: ClassVar[int] = 1
    #: The first `format` whose default components are today's.
    default_since: ClassVar[int] = 1
    notation: ClassVar[Notation]
    options_model: ClassVar[type[Model]] = Nothing
    components_model: ClassVar[type[Model]] = Nothing
    #: The newest version of its component files.
    components_format: ClassVar[int] = 1
    #: The JSON of a position, for views and records alike.
    position_model: ClassVar[type[Model]]
    #: Its subclass of `ViewState`.
    state_class: ClassVar[Any]
    #: For each pattern that matches the words of a fault, the keys that the fault may lie in, with
    #: spaces between them and ``*`` for any entry. A refused view is advised on those.
    suspects: ClassVar[dict[str, str]] = {"": "*"}
    #: Every way in which a game can end.
    causes: ClassVar[tuple[str, ...]]
    #: If the game has features: the line-ups that a network is trained on, and how many games of
    #: each a generation usually has.
    training_games: ClassVar[dict[tuple[str, ...], int]] = {}
    #: The numbers in a row of a new network's value, and of its policy: multiples of 64.
    network_widths: ClassVar[tuple[int, int]] = (64, 64)
    guide: ClassVar[Guide] = Guide()
    encoding: ClassVar[Encoding] = Encoding()
    #: The folder of the modules that draw it in the browser, if it has any.
    page: ClassVar[Path | None] = None

    def __init__(self, seats: tuple[str, ...], options: Any, components: Any) -> None:
        self.seats = seats
        self.options = options
        self.components = components
        self.engine = self.make_engine()
        self.start = self.engine.start()
        # Many writers of JSON reorder keys.
        self.key = json.dumps(self.header(), sort_keys=True)

    @functools.cached_property
    def components_digest(self) -> str:
        """The same for two sets that differ only in names."""
        text = json.dumps(self.nameless_components(), separators=(",", ":"), ensure_ascii=False)
        return hashlib.sha256(text.encode()).hexdigest()[:16]

    def nameless_components(self) -> Any:
        return self.components.model_dump(mode="json", exclude={"name"}, exclude_defaults=True)

    @classmethod
    @abstractmethod
    def name_seats(cls, wanted: Sequence[str] | None) -> tuple[str, ...]:
        """The seats in turn order. It accepts its own answer, and raises a UsageError."""

    @classmethod
    def default_components(cls) -> Model:
        return cls.components_model()

    @classmethod
    def line_ups(cls) -> list[tuple[str, ...]]:
        """Those that between them show the whole game."""
        return list(cls.training_games) or [cls.name_seats(None)]

    @classmethod
    def random_rules(cls, seed: int) -> tuple[Any, Any] | None:
        """Options and components to train on, if one network is to play whatever users choose."""
        return None

    @classmethod
    def questions(cls) -> dict[str, Callable[[Any], Any]]:
        """Functions from a view to a pydantic model. Each is served at ``/games/GAME/KEY``."""
        return {}

    @classmethod
    def upgrade_options(cls, options: Any, version: int) -> Any:
        """Stored options, not yet checked, as that *version* of `format` meant them."""
        return options

    @classmethod
    def upgrade_position(cls, position: Any, version: int) -> Any:
        """A position that was stored in that *version* of `format`, not yet checked, in today's."""
        return position

    @abstractmethod
    def make_engine(self) -> Engine: ...

    @abstractmethod
    def dump(self, position: Position) -> dict[str, Any]:
        """The JSON of a full or redacted position."""

    @abstractmethod
    def build(self, data: Any) -> Position:
        """The position for a `position_model`, safe to redact and to sample, or a ValueError."""

    @abstractmethod
    def cause(self, position: Position) -> str:
        """Which of `causes` ended this game."""

    @abstractmethod
    def narrate(self, before: Position, action: Action, after: Position) -> str:
        """A step in words. All three arguments are as one seat saw them, so nothing can leak."""

    @abstractmethod
    def draw(self, position: Position) -> str:
        """A full or redacted position, as plain text."""

    def ask(self, view: Position) -> str:
        """`View.prompt` for the mover, whose *view* this is."""
        return "Your move"

    def announce(self, view: Position) -> str:
        """`View.prompt` for anyone else."""
        mover = self.mover_name(view.mover)
        return f"{capitalised(mover)} is to move." if mover else "The game is over."

    def describe(self, view: Position, action: Action) -> Description:
        """A legal *action* of the mover, whose *view* this is."""
        return Description(action, capitalised(str(action)))

    def is_choice(self, position: Position) -> bool:
        """Whether a front end puts this position to its mover, so that an undo may stop at it."""
        return len(position.legal()) > 1

    def complete(self, data: Any, mover: str | None) -> Any:
        """A view's `position_model`, with the keys that follow from the rest and from its *mover*,
        if that is given. A ValueError names a key that is needed and does not follow."""
        return data

    def derive(self, position: Position) -> dict[str, Any]:
        """More keys for a view's JSON, which spare a front end from copying the rules.

        `position_model` lists them as ``readOnly``, and `build` takes no notice of them.
        """
        return {}

    def draw_svg(self, position: Position) -> str | None:
        return None

    def explain_refusal(self, view: Position, action: Action) -> str | None:
        """Why the mover, whose *view* this is, may not take *action*, if there is more to say."""
        return None

    def could_have_choice(self, public: Position) -> bool:
        """Whether the mover has two legal actions in any world that fits a spectator's view.

        A game in which a secret can change what is legal must override this.
        """
        return len(public.legal()) > 1

    def other_components(self, position: Any, action: Action | None) -> Iterator[dict[str, Any]]:
        """Sets to try, the least changed first, if ours has no room for a piece that a real table
        shows: in *position*, which is a `position_model`, or in the *action* that follows it."""
        return iter(())

    def tabletop(self) -> Tabletop | None:
        """How it is played with its printed pieces, if it has a companion."""
        return None

    def facts(self, end: Position, actions: Sequence[Action]) -> dict[str, bool | int]:
        """What a finished game was like, by name, for `balance` to average."""
        return {}

    def gauges(self, view: Position, seat: str) -> list[Gauge]:
        """What a bot may measure in *seat*'s view, to say why one move beats another."""
        return []

    def breakdown(self, position: Position) -> dict[str, dict[str, int]]:
        """Each seat's score by category, if the game has categories."""
        return {}

    def winners(self, scores: Sequence[float]) -> tuple[str, ...]:
        best = max(scores)
        return tuple(seat for seat, score in zip(self.seats, scores, strict=True) if score == best)

    def mover_name(self, mover: int) -> str | None:
        return None if mover == OVER else "chance" if mover == CHANCE else self.seats[mover]

    def viewer(self, seat: str | None) -> int:
        """The core's number for *seat*, or for a spectator."""
        if seat is None:
            return SPECTATOR
        if fold(seat) not in self.seats:
            raise UsageError(unknown("seat", seat, self.seats) + ", or None for a spectator")
        return self.seats.index(fold(seat))

    def header(self) -> dict[str, Any]:
        """The JSON that makes this ruleset again."""
        return {
            "game": self.name,
            "seats": list(self.seats),
            "options": self.options.model_dump(mode="json"),
            "components": self.components.model_dump(mode="json", exclude_none=True),
        }

    def load(
        self, data: Any, source: str, viewer: int | None = None, mover: str | None = None
    ) -> Position:
        """A position from outside, checked for sense: a full one, or else *viewer*'s view."""
        model = self.position_model.read(data, source)
        try:
            position = self.build(model if viewer is None else self.complete(model, mover))
        except ValueError as error:
            raise FormatError(f"{source}: {error}") from None
        full: Position | None = position
        if viewer is not None:
            self._refuse_wrong_knowledge(position, viewer, source)
            full = position.sample(viewer, 0)
        if full is None:
            raise FormatError(f"{source}: no arrangement of the hidden pieces fits it")
        if fault := full.fault():
            raise FormatError(f"{source}: {fault}")
        return position

    def agrees(self, stored: Position, replayed: Position) -> bool:
        """Whether a record's position is the one that its steps lead to. A game may let it lack
        facts that are only remembered."""
        return self.dump(stored) == self.dump(replayed)

    def _refuse_wrong_knowledge(self, position: Position, viewer: int, source: str) -> None:
        blanked = position.redact(viewer)
        if blanked != position:
            entry = next(differences(self.dump(position), self.dump(blanked)), "it")
            who = "a spectator" if viewer == SPECTATOR else f"seat {self.seats[viewer]!r}"
            raise FormatError(f"{source}: {entry} is hidden from {who}; leave it out")


def differences(one: Any, other: Any, entry: str = "") -> Iterator[str]:
    if isinstance(one, dict) and isinstance(other, dict):
        for key in one | other:
            yield from differences(one.get(key), other.get(key), f"{entry}.{key}".lstrip("."))
    elif isinstance(one, list) and isinstance(other, list) and len(one) == len(other):
        for index, pair in enumerate(zip(one, other, strict=True)):
            yield from differences(*pair, f"{entry}[{index}]")
    elif one != other:
        yield entry
