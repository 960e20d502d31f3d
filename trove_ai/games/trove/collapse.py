"""The Collapse's questions, answered with networkx (rules X1 to X5).

A place is an ``(x, y)`` tuple counted from the Entrance, x to the east and y to the north. All
that these functions read is public, so any seat's view gives the same answers. The search uses a
twin of them in bit masks, and a test holds the two equal.
"""

import functools

import networkx as nx

from trove_ai._io.wording import quoted
from trove_ai._model.game import View
from trove_ai.errors import UsageError
from trove_ai.games.trove._layout import Layout, checked_view
from trove_ai.games.trove._removals import Removals, open_graph
from trove_ai.games.trove._vocabulary import Place

__all__ = ["cave_graph", "protected_paths", "removable_tiles", "why_not"]


def cave_graph(view: View, *, trapdoors: bool = False) -> "nx.Graph[Place]":
    """The tiles, with an edge wherever a piece can cross from one to the next.

    Each node has ``back``, ``lit``, ``content`` (None while dark) and ``things``, the names of
    what stands there. With *trapdoors* the lit ones are joined too, as they are for the Knight.
    """
    return open_graph(Layout.of(view), trapdoors=trapdoors)


def removable_tiles(view: View) -> set[Place]:
    """The tiles that may be removed next. There are none unless the Collapse is running."""
    return set(_removals(view).removable)


def why_not(view: View, place: Place) -> str | None:
    """The rule, and any path, that keeps the tile at *place*, or None if it may be removed."""
    pair = tuple(place) if isinstance(place, tuple | list) else ()
    if len(pair) != 2 or not all(isinstance(part, int) for part in pair):
        raise UsageError(f"a place is an (x, y) pair of whole numbers, not {quoted(place)}")
    return _removals(view).why_not((pair[0], pair[1]))


def protected_paths(view: View) -> dict[tuple[str, str], list[Place]]:
    """A shortest path for each pair that must stay joined, such as ``("knight", "entrance")``."""
    return {pair: list(path) for pair, path in _removals(view).paths.items()}


def _removals(view: View) -> Removals:
    return _recent_removals(checked_view(view))


@functools.lru_cache(maxsize=8)
def _recent_removals(view: View) -> Removals:
    # A front end asks why_not of every tile in one position.
    return Removals(Layout.of(view), view._ruleset.options)
