"""A position's JSON, looked up by place: for the Collapse's questions, and for drawing."""

from collections import defaultdict
from typing import Any, Self

from trove_ai._io.wording import quoted
from trove_ai._model.game import View
from trove_ai.errors import UsageError
from trove_ai.games.trove import _vocabulary as v

ENTRANCE = (0, 0)


def place_of(at: dict[str, Any]) -> v.Place:
    return at["x"], at["y"]


def checked_view(view: object) -> View:
    if not isinstance(view, View) or view.game != "trove":
        raise UsageError(f"expected a View of trove, such as game.view(None): {quoted(view)}")
    return view


class Layout:
    def __init__(self, position: dict[str, Any]) -> None:
        self.position = position
        self.tiles = {place_of(tile): tile for tile in position["tiles"]}
        goblins, dragon = position["goblins"], position["dragon"]
        things = [
            ("knight", position["knight"]),
            ("dragon", dragon),
            *goblins["tribes"].items(),
            *goblins["monsters"].items(),
            *(("egg", egg) for egg in goblins["eggs"]),
            ("gem", dragon and dragon["gem"]),
        ]
        #: The names of the seats, tribes, monsters, eggs and gem on each tile.
        self.things: dict[v.Place, list[str]] = defaultdict(list)
        for name, thing in things:
            if thing and thing["at"]:
                self.things[place_of(thing["at"])].append(name)

    @classmethod
    def of(cls, view: View) -> Self:
        """The layout of a view that a user has passed in."""
        return cls(checked_view(view)._ruleset.dump(view._position))

    def content(self, place: v.Place) -> str | None:
        """What acts on this tile, if it is lit."""
        tile = self.tiles[place]
        return None if not tile["lit"] else "entrance" if place == ENTRANCE else tile["content"]

    def has_wall(self, place: v.Place, side: str) -> bool:
        """Whether a wall of either tile stands on this edge."""
        pairs = ((place, side), (v.beside(place, side), v.opposite(side)))
        tiles = [(self.tiles.get(where, {}), which) for where, which in pairs]
        return any(which in tile.get("walls", ()) for tile, which in tiles) and not any(
            which in tile.get("gaps", ()) for tile, which in tiles
        )

    def bounds(self) -> tuple[range, range]:
        """The columns from west to east, and the rows from north to south."""
        xs, ys = zip(*(self.tiles or [ENTRANCE]), strict=True)
        return range(min(xs), max(xs) + 1), range(max(ys), min(ys) - 1, -1)
