"""How Trove is introduced and coloured."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from trove_ai._model.action import Action
from trove_ai._model.guide import Guide
from trove_ai.games.trove import _glossary as rules
from trove_core.games.trove.vocabulary import TILES

# The marks of the pieces, in a cell's second line or in brackets below the board.
_PIECES = re.compile(r"(?<![\w(])(?=[KDmseBHFNTQLOUo*])K?D?[mseBHFNTQLOUo*]*\+?(?![\w)])")
_PIECE_STYLES = {"K": "bold reverse yellow", "D": "bold reverse red", "*": "bold cyan"}
_HORDE_STYLE = "bold reverse green"
# Kinds of step: those that only announce the next one, and those that say nothing
# to a seat that is not shown their arguments.
_PRELUDES = ("move", "spawn", "place", "place-gem")
_BOOKKEEPING = ("end", "pass", "gem", "draw-tile", "draw-cave", "draw-goblin", "draw-dragon")


class TroveGuide(Guide):
    legend = (
        "A place is x,y: the column, then the row; north is up. Thick lines are walls. A "
        "shaded tile is dark, and shows the tribe on its back, with its face in brackets if "
        "you know it. K is the Knight, D the Dragon and * a gem; the other letters are listed"
        " below the board. A ? is something that you cannot see."
    )
    seat_order = tuple(rules.GOALS)
    styles = [
        (r"░+(?:moon|sun|eye)?░*|·|\bempty\b|\(\w{3,4}\)", "bright_black"),
        (r"(?<=░)(?:moon|sun|eye)(?=░)", "blue"),
        (r"\b(?:spikes|fire)\b", "red"),
        (r"\b(?:wild|event|door)\b", "cyan"),
        (r"\bpillar\b", "bold magenta"),
        (r"\b(?:ENTER|PIT|POOL)\b", "bold underline"),
        (r"\d+/\d+ hearts", "red"),
    ]
    example_view = {
        "format": 2,
        "seats": ["knight", "goblins"],
        "seat": "knight",
        "decision": {"kind": "knight-turn"},
        "knight": {"steps": 1},
        "tiles": [
            {"x": 0, "y": 0, "back": "moon", "lit": True, "content": "empty", "walls": []},
            {"x": 0, "y": 1, "back": "sun"},
            {"x": 1, "y": 0, "back": "eye"},
            {"x": 0, "y": -1, "back": "moon"},
            {"x": -1, "y": 0, "back": "sun"},
        ],
    }

    def goal(self, seat: str, seats: Sequence[str]) -> str:
        return (rules.GOALS | (rules.GOALS_WITH_DRAGON if "dragon" in seats else {}))[seat]

    def glossary(self) -> dict[str, Any]:
        return {
            "goals": rules.GOALS,
            "goals_with_dragon": rules.GOALS_WITH_DRAGON,
            "lessons": rules.LESSONS,
            "tiles": rules.TILES,
            "monsters": {name: each._asdict() for name, each in rules.MONSTERS.items()},
            "collapse": rules.COLLAPSE,
            "counts": {"tiles": TILES, "pillars": rules.PILLAR_COUNT},
        }

    def colour(self, drawing: str) -> Iterator[tuple[str, int, int]]:
        yield from super().colour(drawing)
        for marks in _PIECES.finditer(drawing):
            for index, mark in enumerate(marks.group(), marks.start()):
                yield _PIECE_STYLES.get(mark, _HORDE_STYLE), index, index + 1

    def is_routine(self, action: Action) -> bool:
        return action.kind in _PRELUDES or (action.kind in _BOOKKEEPING and not action.args)
