"""Which tiles the Collapse may remove, and why not the others, with networkx (X1 to X5)."""

import itertools
from functools import cached_property

import networkx as nx

from trove_ai._io.wording import counted, listed
from trove_ai.games.trove import _vocabulary as v
from trove_ai.games.trove._layout import ENTRANCE, Layout, place_of
from trove_ai.games.trove._options import Options
from trove_ai.games.trove._vocabulary import Place, place_words


def touching_graph(layout: Layout) -> "nx.Graph[Place]":
    """The tiles, joined where they touch. An edge's ``open`` says whether it has no wall."""
    graph: nx.Graph[Place] = nx.Graph()
    for place, tile in layout.tiles.items():
        things = tuple(layout.things[place])
        graph.add_node(
            place, back=tile["back"], lit=tile["lit"], content=layout.content(place), things=things
        )
    for place, side in itertools.product(layout.tiles, ("north", "east")):
        if v.beside(place, side) in layout.tiles:
            graph.add_edge(place, v.beside(place, side), open=not layout.has_wall(place, side))
    return graph


def open_graph(layout: Layout, *, trapdoors: bool) -> "nx.Graph[Place]":
    graph = touching_graph(layout)
    graph.remove_edges_from([edge for edge in graph.edges if not graph.edges[edge].pop("open")])
    if trapdoors:
        doors = [place for place in layout.tiles if layout.content(place) == "trapdoor"]
        graph.add_edges_from(itertools.combinations(doors, 2), trapdoor=True)
    return graph


class Removals:
    def __init__(self, layout: Layout, options: Options) -> None:
        self._layout = layout
        tasks = [*layout.position["pending"], layout.position["decision"] or {}]
        self._spares_pillars = tasks[0].get("pillars", 0) == options.pillars_per_turn
        self._touching = touching_graph(layout)
        self._graphs = {doors: open_graph(layout, trapdoors=doors) for doors in (False, True)}
        knight, dragon = layout.position["knight"], layout.position["dragon"]
        #: The four whose tiles stay, as far as they are there. The Knight comes first.
        self._kept = {"knight": place_of(knight["at"])}
        if dragon and dragon["at"]:
            self._kept["dragon"] = place_of(dragon["at"])
        for place in layout.tiles:
            if layout.content(place) == "pit":
                self._kept["pit"] = place
        self._kept["entrance"] = ENTRANCE
        self._underground = not (dragon and dragon["out"])

    @cached_property
    def paths(self) -> dict[tuple[str, str], list[Place]]:
        names = [name for name in self._kept if name != "dragon" or not self._underground]
        found = {pair: self._path(*pair) for pair in itertools.combinations(names, 2)}
        return {pair: path for pair, path in found.items() if path}

    @cached_property
    def removable(self) -> list[Place]:
        if self._layout.position["collapse"] != "running":
            return []
        # X3: the order ranks only the tiles that may go at all.
        allowed = [place for place in self._layout.tiles if self._must_stay(place) is None]
        first = min(map(self._rank, allowed), default=None)
        return sorted(place for place in allowed if self._rank(place) == first)

    def why_not(self, place: Place) -> str | None:
        if place not in self._layout.tiles:
            return f"there is no tile at {place_words(place)}"
        if self._layout.position["collapse"] == "waiting":
            return "removals start in the turn after the last tile is placed (X1)"
        if self._layout.position["collapse"] == "stopped":
            return "the Collapse has stopped for good (X5)"
        if reason := self._must_stay(place):
            return reason
        first = self.removable
        if place in first:
            return None
        others = listed(map(place_words, first), "or")
        if self._rank(place)[0] and not self._rank(first[0])[0]:
            return f"a piece stands on it, and tiles without one go first (X3): {others}"
        sides = [counted(4 - self._rank(each)[1], "side") for each in (place, first[0])]
        return (
            f"it is exposed on {sides[0]}, and one exposed on {sides[1]} goes first (X3): {others}"
        )

    def _rank(self, place: Place) -> tuple[bool, int]:
        occupied = any(name in v.PIECES for name in self._layout.things[place])
        return occupied, len(self._touching[place])

    def _path(self, start: str, end: str, without: Place | None = None) -> list[Place]:
        # X4: a path uses Trapdoors only if it starts at the Knight.
        graph = nx.restricted_view(self._graphs[start == "knight"], [without], [])
        try:
            return list(nx.shortest_path(graph, self._kept[start], self._kept[end]))
        except (nx.NetworkXNoPath, nx.NodeNotFound):
            return []

    def _must_stay(self, place: Place) -> str | None:
        if holders := [f"the {name.title()}" for name, at in self._kept.items() if at == place]:
            return f"it is the tile of {listed(holders)}, which is never removed (X4)"
        if self._spares_pillars and self._layout.content(place) == "pillar":
            return "it is a Pillar, and the house rules let no more of them go this turn (R3)"
        if len(self._touching[place]) == 4:
            return "it has a neighbour on all four sides (X3)"
        for (start, end), path in self.paths.items():
            if place in path and not self._path(start, end, without=place):
                return (
                    f"it would cut the path from the {start.title()} to the {end.title()} (X4): "
                    + " > ".join(map(place_words, path))
                )
        if place in self._joints:
            rest = nx.restricted_view(self._touching, [place], [])
            cut_off = sorted(set(rest) - nx.node_connected_component(rest, ENTRANCE))
            return f"it would split the board, cutting off {listed(map(place_words, cut_off))} (X3)"
        return None

    @cached_property
    def _joints(self) -> set[Place]:
        return set(nx.articulation_points(self._touching))
