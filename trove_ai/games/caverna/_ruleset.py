"""Caverna, as the rest of the library sees it."""

import functools
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from trove_ai._io.wording import unknown
from trove_ai._model.action import Action
from trove_ai._model.description import Description
from trove_ai._model.gauge import Gauge
from trove_ai._model.ruleset import Ruleset
from trove_ai.errors import UsageError
from trove_ai.games.caverna import _descriptions, _prompts
from trove_ai.games.caverna import _names as names
from trove_ai.games.caverna._actions import NOTATION
from trove_ai.games.caverna._build import build
from trove_ai.games.caverna._components import Components, Options, Space, default_data
from trove_ai.games.caverna._config import config
from trove_ai.games.caverna._drawing import draw
from trove_ai.games.caverna._dump import dump, tallies
from trove_ai.games.caverna._effects import words
from trove_ai.games.caverna._encoding import CavernaEncoding
from trove_ai.games.caverna._gauges import gauges
from trove_ai.games.caverna._guide import CavernaGuide
from trove_ai.games.caverna._narration import narrate
from trove_ai.games.caverna._position import CavernaPosition
from trove_ai.games.caverna._refusals import explain_refusal
from trove_ai.games.caverna._script import script_for, style_of
from trove_ai.games.caverna._suspects import SUSPECTS
from trove_ai.games.caverna._svg import draw_svg
from trove_ai.games.caverna._trials import Trials
from trove_ai.games.caverna.state import CavernaState
from trove_core.games.caverna import vocabulary as core
from trove_core.games.caverna.engine import CavernaEngine
from trove_core.position import Position

_FOLK = ("dwarves", "adventurers")


class Caverna(Ruleset):
    name = "caverna"
    revision = 1
    notation = NOTATION
    guide, encoding = CavernaGuide(), CavernaEncoding()
    page = Path(__file__).with_name("page")
    options_model = Options
    components_model = Components
    position_model = CavernaPosition
    state_class = CavernaState
    suspects = SUSPECTS
    causes = ("points",)
    # Long games are dear, but each number of players has spaces of its own.
    training_games = {
        ("dwarves",): 480,
        ("adventurers",): 480,
        ("adventurers", "dwarves"): 2240,
        ("dwarves",) * 2: 2240,
        ("adventurers", "dwarves", "dwarves"): 200,
        ("dwarves",) * 4: 240,
        ("adventurers", *("dwarves",) * 4): 48,
        ("dwarves",) * 6: 36,
        ("adventurers", *("dwarves",) * 6): 36,
    }
    engine: CavernaEngine
    options: Options
    components: Components

    @classmethod
    def name_seats(cls, wanted: Sequence[str] | None) -> tuple[str, ...]:
        if wanted is None:
            return ("adventurers", "dwarves")
        if not 1 <= len(wanted) <= core.MAX_PLAYERS:
            raise UsageError(f"caverna takes 1 to {core.MAX_PLAYERS} seats, not {len(wanted)}")
        folk = [re.sub(r"^dwarves-[1-7]$", "dwarves", seat) for seat in wanted]
        for each in folk:
            if each not in _FOLK:
                raise UsageError(unknown("seat", each, _FOLK))
        if folk.count("adventurers") > 1:
            raise UsageError("only one seat can be the adventurers; the others are dwarves")
        numbered = folk.count("dwarves") > 1
        seats = tuple(
            f"dwarves-{folk[: index + 1].count(each)}" if numbered and each == "dwarves" else each
            for index, each in enumerate(folk)
        )
        if any(given not in (seat, "dwarves") for given, seat in zip(wanted, seats, strict=True)):
            raise UsageError(f"dwarves are numbered in turn order: {', '.join(seats)}")
        return seats

    @classmethod
    @functools.cache
    def default_components(cls) -> Components:
        return Components.read(default_data(), "components")

    @functools.cached_property
    def spaces(self) -> dict[str, Space]:
        return self.components.spaces_for(len(self.seats))

    def make_engine(self) -> CavernaEngine:
        scripts = [script_for(style_of(seat, self.seats)) for seat in self.seats]
        return CavernaEngine(config(self.seats, self.options, self.components), scripts)

    def dump(self, position: Position) -> dict[str, Any]:
        return dump(self.engine.unpack(position), self.seats, self.spaces)

    def build(self, data: CavernaPosition) -> Position:
        return self.engine.pack(build(data, self.seats, self.spaces, self.engine))

    def complete(self, data: CavernaPosition, mover: str | None) -> CavernaPosition:
        told = data.turn is None and mover in self.seats
        return data.model_copy(update={"turn": mover}) if told else data

    def cause(self, position: Position) -> str:
        return "points"

    def winners(self, scores: Sequence[float]) -> tuple[str, ...]:
        best = super().winners(scores)
        return best if len(best) == 1 or self.components.settings.tied_players_win else ()

    def gauges(self, view: Position, seat: str) -> list[Gauge]:
        index = self.seats.index(seat)
        points = sum(self.engine.score_pad(view)[index])
        return gauges(self.engine.unpack(view)["players"][index], points)

    def breakdown(self, position: Position) -> dict[str, dict[str, int]]:
        """Each seat's points by category, as if the game ended now."""
        return {
            seat: dict(zip(names.CATEGORIES, pad, strict=True))
            for seat, pad in zip(self.seats, self.engine.score_pad(position), strict=True)
        }

    def narrate(self, before: Position, action: Action, after: Position) -> str:
        return narrate(self.dump(before), action, self.dump(after))

    def ask(self, view: Position) -> str:
        return _prompts.question(_recent_trials(self, view))

    def announce(self, view: Position) -> str:
        return _prompts.news(self.dump(view), self.mover_name(view.mover))

    def describe(self, view: Position, action: Action) -> Description:
        return _descriptions.describe(_recent_trials(self, view), action)

    def is_choice(self, position: Position) -> bool:
        if not super().is_choice(position):
            return False
        trials = Trials(self, position)
        in_menu = trials.decision["kind"] in _descriptions.MENUS
        return not in_menu and not _descriptions.is_only_to_end(trials)

    def draw(self, position: Position) -> str:
        actions = map(self.notation.action, position.legal())
        tiles = [action.tile for action in actions if action.kind == "furnish"]
        offered = {tile: self.components.tiles[tile] for tile in tiles}
        return draw(self.dump(position), self.spaces, offered, self._tallies(position))

    def draw_svg(self, position: Position) -> str:
        return draw_svg(self.dump(position), self._tallies(position))

    def derive(self, position: Position) -> dict[str, Any]:
        return {"tallies": self._tallies(position), "words": words(self.spaces)}

    def _tallies(self, position: Position) -> dict[str, dict[str, Any]]:
        state, food_due = self.engine.unpack(position), self.engine.food_due(position)
        return tallies(state, self.breakdown(position), food_due)

    def explain_refusal(self, view: Position, action: Action) -> str | None:
        return explain_refusal(self.dump(view), action, self.components, self.options)


# A front end describes every move of one view in turn.
_recent_trials = functools.lru_cache(maxsize=4)(Trials)

RULESET = Caverna
