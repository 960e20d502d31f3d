"""What a front end can ask about a view of Trove, over HTTP."""

from pydantic import BaseModel, ConfigDict

from trove_ai._model.game import View
from trove_ai.games.trove import beliefs, collapse


class _Body(BaseModel):
    model_config = ConfigDict(use_attribute_docstrings=True)


class Place(_Body):
    x: int
    y: int


class TileOdds(Place):
    odds: dict[str, float]
    """The probability of each content, likeliest first."""


class Odds(_Body):
    tiles: list[TileOdds]
    """The dark tiles."""


class KeptTile(Place):
    reason: str


class ProtectedPath(_Body):
    ends: tuple[str, str]
    places: list[Place]


class Collapse(_Body):
    removable: list[Place]
    kept: list[KeptTile]
    """Every other tile, and why it must stay."""
    paths: list[ProtectedPath]


def tile_odds(view: View) -> Odds:
    """What each dark tile may be, by what the viewer knows and what the Cave's choices tell."""
    odds = beliefs.tile_odds(view)
    return Odds(tiles=[TileOdds(x=x, y=y, odds=each) for (x, y), each in odds.items()])


def removals(view: View) -> Collapse:
    """Which tiles the Collapse may remove next, and why the others must stay."""
    reasons = {place: collapse.why_not(view, place) for place in collapse.cave_graph(view)}
    return Collapse(
        removable=[Place(x=x, y=y) for (x, y), why in reasons.items() if not why],
        kept=[KeptTile(x=x, y=y, reason=why) for (x, y), why in reasons.items() if why],
        paths=[
            ProtectedPath(ends=ends, places=[Place(x=x, y=y) for x, y in path])
            for ends, path in collapse.protected_paths(view).items()
        ],
    )
