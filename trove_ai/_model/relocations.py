"""Where an entry of a list of places may belong, if its x or its y was mistyped."""

import heapq
from collections import Counter
from collections.abc import Collection, Iterator
from typing import Any

_Path = tuple[str | int, ...]
_Place = tuple[int, int]

#: No board has more. A longer list is not worth a search.
_MOST_PLACES = 100


def relocations(data: Any) -> Iterator[tuple[_Path, int]]:
    """Each path to an x or a y in *data*, with another value for it, the likeliest first."""
    ranked = (_ranked(path, places) for path, places in _lists(data, ()))
    for _, path, value in heapq.merge(*ranked, key=lambda each: each[0]):
        yield path, value


def is_placed(entry: Any) -> bool:
    return isinstance(entry, dict) and type(entry.get("x")) is type(entry.get("y")) is int


def free_beside(places: Collection[_Place]) -> set[_Place]:
    return {near for place in places for near in _around(place)}.difference(places)


def _lists(data: Any, path: _Path) -> Iterator[tuple[_Path, list[_Place]]]:
    if isinstance(data, dict):
        for key, inner in data.items():
            yield from _lists(inner, (*path, key))
    elif isinstance(data, list) and len(data) <= _MOST_PLACES and all(map(is_placed, data)):
        yield path, [(each["x"], each["y"]) for each in data]


def _ranked(path: _Path, places: list[_Place]) -> list[tuple[tuple[int, int], _Path, int]]:
    counts = Counter(places)
    free = sorted(free_beside(places))
    found = []
    for index, (x, y) in enumerate(places):
        # A stray lies on another, or has few neighbours.
        company = -1 if counts[x, y] > 1 else sum(near in counts for near in _around((x, y)))
        for to_x, to_y in free:
            rank = company, abs(to_x - x) + abs(to_y - y)
            if to_y == y:
                found.append((rank, (*path, index, "x"), to_x))
            elif to_x == x:
                found.append((rank, (*path, index, "y"), to_y))
    return sorted(found, key=lambda each: each[0])


def _around(place: _Place) -> list[_Place]:
    x, y = place
    return [(x, y + 1), (x + 1, y), (x, y - 1), (x - 1, y)]
