"""The rounds that a line-up plays and how each ends, for a page to show what is coming."""

from typing import Any

from trove_ai.games.caverna import _names as names
from trove_core.games.caverna.engine import calendar_for, harvest_of_red


def calendar(seat_count: int) -> dict[str, Any]:
    """Each round's harvest, "hidden" if a marker decides it, and the markers that are dealt."""
    harvests, greens, reds = calendar_for(seat_count)
    return {
        "harvests": {
            number: "hidden" if harvest is None else names.HARVESTS.name(harvest)
            for number, harvest in harvests.items()
        },
        "greens": greens,
        "reds": [names.HARVESTS.name(harvest_of_red(count + 1)) for count in range(reds)],
    }
