"""The rounds that a line-up plays and how each ends, for a page to show what is coming."""

from typing import Any

from trove_ai.games.caverna import _names as names
from trove_core.games.caverna.engine import harvest_of_red
from trove_core.games.caverna.vocabulary import FIRST_MARKED_ROUND, LAST_ROUND

_EARLY_HARVESTS = {1: "none", 2: "none", 4: "short"}
#: Played only by three or more.
_LONG_GAME_ROUND = 9
_RED_MARKERS = 3


def calendar(seat_count: int) -> dict[str, Any]:
    """Each round's harvest, "hidden" if a marker decides it, and the markers that are dealt."""
    harvests = {
        number: "hidden"
        if number >= FIRST_MARKED_ROUND and seat_count > 1
        else _EARLY_HARVESTS.get(number, "full")
        for number in range(1, LAST_ROUND + 1)
        if number != _LONG_GAME_ROUND or seat_count > 2
    }
    markers = list(harvests.values()).count("hidden")
    reds = range(1, min(_RED_MARKERS, markers) + 1)
    return {
        "harvests": harvests,
        "greens": markers - len(reds),
        "reds": [names.HARVESTS.name(harvest_of_red(count)) for count in reds],
    }
