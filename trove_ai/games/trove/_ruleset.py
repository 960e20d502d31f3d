"""Trove, as the rest of the library sees it."""

import functools
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from random import Random
from typing import Any

from trove_ai._io.files import read_toml
from trove_ai._io.wording import unknown
from trove_ai._model.action import Action
from trove_ai._model.description import Description
from trove_ai._model.gauge import Gauge
from trove_ai._model.ruleset import Ruleset
from trove_ai.errors import UsageError
from trove_ai.games.trove import DEFAULT_COMPONENTS, _prompts, _upgrades
from trove_ai.games.trove import _vocabulary as v
from trove_ai.games.trove._build import build_position
from trove_ai.games.trove._completion import complete
from trove_ai.games.trove._components import FORMAT, Components
from trove_ai.games.trove._descriptions import describe
from trove_ai.games.trove._drawing import draw_position
from trove_ai.games.trove._dump import dump_position, without
from trove_ai.games.trove._encoding import TroveEncoding
from trove_ai.games.trove._facts import facts
from trove_ai.games.trove._gauges import gauges
from trove_ai.games.trove._guide import TroveGuide
from trove_ai.games.trove._layout import Layout
from trove_ai.games.trove._narration import narrate
from trove_ai.games.trove._notation import NOTATION
from trove_ai.games.trove._options import Options
from trove_ai.games.trove._other_sets import other_sets
from trove_ai.games.trove._position import TrovePosition
from trove_ai.games.trove._random_rules import random_components, random_options
from trove_ai.games.trove._refusals import explain_refusal
from trove_ai.games.trove._setup import setup_table
from trove_ai.games.trove._suspects import SUSPECTS
from trove_ai.games.trove._svg import draw_svg
from trove_ai.games.trove._tabletop.tabletop import TroveTabletop
from trove_ai.games.trove._trials import Trials
from trove_ai.games.trove._words import card_words
from trove_ai.games.trove.state import TroveState
from trove_core.games.trove.engine import TroveEngine
from trove_core.position import Position

_TWO_SEATS = ("knight", "goblins")


class Trove(Ruleset):
    name = "trove"
    revision = 2
    format = 2
    default_since = 2
    notation = NOTATION
    guide, encoding = TroveGuide(), TroveEncoding()
    page = Path(__file__).with_name("page")
    options_model = Options
    components_model = Components
    components_format = FORMAT
    position_model = TrovePosition
    state_class = TroveState
    suspects = SUSPECTS
    causes = tuple(v.CAUSES)
    training_games = dict.fromkeys(
        (_TWO_SEATS, (*_TWO_SEATS, "dragon"), (*_TWO_SEATS, "cave"), tuple(v.ROLES)), 1000
    )
    network_widths = (128, 64)
    engine: TroveEngine

    @classmethod
    def name_seats(cls, wanted: Sequence[str] | None) -> tuple[str, ...]:
        if wanted is None:
            return _TWO_SEATS
        for seat in wanted:
            if seat not in v.ROLES:
                raise UsageError(unknown("seat", seat, v.ROLES))
            if wanted.count(seat) > 1:
                raise UsageError(f"the seat {seat!r} is listed twice")
        if "knight" not in wanted or "goblins" not in wanted:
            raise UsageError("every game has the knight and the goblins; add dragon, cave or both")
        return tuple(role for role in v.ROLES if role in wanted)

    @classmethod
    @functools.cache
    def default_components(cls) -> Components:
        return Components.read(read_toml(DEFAULT_COMPONENTS), DEFAULT_COMPONENTS.name)

    @classmethod
    def random_rules(cls, seed: int) -> tuple[Any, Any]:
        rng, default = Random(seed), cls.default_components().model_dump(mode="json")
        return random_options(rng), random_components(default, rng)

    @classmethod
    def questions(cls) -> dict[str, Callable[[Any], Any]]:
        from trove_ai.games.trove import _questions  # it loads networkx

        return {"odds": _questions.tile_odds, "collapse": _questions.removals}

    @classmethod
    def upgrade_options(cls, options: Any, version: int) -> Any:
        return _upgrades.upgrade_options(options) if version == 1 else options

    @classmethod
    def upgrade_position(cls, position: Any, version: int) -> Any:
        return _upgrades.upgrade_position(position) if version == 1 else position

    def nameless_components(self) -> Any:
        return self.components.without_names()

    def make_engine(self) -> TroveEngine:
        return TroveEngine(setup_table(self.seats, self.options, self.components))

    def dump(self, position: Position) -> dict[str, Any]:
        fields, figures = self.engine.unpack(position), self.engine.knight_figures(position)
        return dump_position(fields, figures, self.seats, self.components)

    def build(self, data: TrovePosition) -> Position:
        return self.engine.pack(build_position(data, self.seats, self.components))

    def complete(self, data: TrovePosition, mover: str | None) -> TrovePosition:
        return complete(data, self.seats, mover, self.build)

    def agrees(self, stored: Position, replayed: Position) -> bool:
        kept, whole = (without(self.dump(each), "trail") for each in (stored, replayed))
        return kept in (whole, without(whole, "laid", "order"))

    def derive(self, position: Position) -> dict[str, Any]:
        return {"words": card_words(self.components, self.engine.dragon_is_out(position))}

    def gauges(self, view: Position, seat: str) -> list[Gauge]:
        return gauges(self.engine.unpack(view), seat)

    def cause(self, position: Position) -> str:
        return str(v.CAUSES.name(self.engine.cause(position)))

    def winners(self, scores: Sequence[float]) -> tuple[str, ...]:
        return super().winners(scores) if any(scores) else ()

    def narrate(self, before: Position, action: Action, after: Position) -> str:
        mover = str(self.mover_name(before.mover))
        was, now = _recent_dump(self, before), _recent_dump(self, after)
        return narrate(was, mover, action, now, self.components)

    def ask(self, view: Position) -> str:
        return _prompts.question(_recent_trials(self, view))

    def announce(self, view: Position) -> str:
        return _prompts.news(self.dump(view), self.mover_name(view.mover))

    def describe(self, view: Position, action: Action) -> Description:
        return describe(_recent_trials(self, view), action)

    def draw(self, position: Position) -> str:
        return draw_position(self.dump(position), self.components)

    def draw_svg(self, position: Position) -> str:
        return draw_svg(self.dump(position))

    def could_have_choice(self, public: Position) -> bool:
        return self.engine.could_have_choice(public)

    def other_components(
        self, position: TrovePosition, action: Action | None
    ) -> Iterator[dict[str, Any]]:
        return other_sets(self.components, position, action)

    def tabletop(self) -> TroveTabletop:
        return TroveTabletop(self)

    def facts(self, end: Position, actions: Sequence[Action]) -> dict[str, bool | int]:
        return facts(self.dump(end), actions)

    def explain_refusal(self, view: Position, action: Action) -> str | None:
        position = self.dump(view)
        if (position["decision"]["kind"], action.kind) != ("collapse", "remove"):
            return explain_refusal(position, action, self.options)
        # Imported here because networkx takes longer to load than the rest of the library.
        from trove_ai.games.trove._removals import Removals

        return Removals(Layout(position), self.options).why_not(action.place)


@functools.lru_cache(maxsize=4)
def _recent_dump(ruleset: Trove, position: Position) -> dict[str, Any]:
    # The position after one step is the one before the next.
    return ruleset.dump(position)


# A front end describes every move of one view in turn.
_recent_trials = functools.lru_cache(maxsize=4)(Trials)

RULESET = Trove
