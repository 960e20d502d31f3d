"""What a seat may believe about the tiles that it cannot see."""

from collections import defaultdict

from trove_ai._model.game import View
from trove_ai.games.trove import _vocabulary as v
from trove_ai.games.trove._layout import Layout
from trove_core.games.trove.engine import TroveEngine

__all__ = ["tile_odds"]


def tile_odds(view: View) -> dict[v.Place, dict[str, float]]:
    """For each dark tile, the probability of each content that it may have, likeliest first.

    The odds are exact for tiles dealt at random. They do not guess at the Cave's choices, nor
    count the little that is told by its not holding a set of three.
    """
    tiles = Layout.of(view).tiles
    odds = {
        place: {tile["content"]: 1.0}
        for place, tile in tiles.items()
        if not tile["lit"] and "content" in tile
    }
    engine = view._ruleset.engine
    assert isinstance(engine, TroveEngine)
    for place, faces in engine.face_weights(view._position).items():
        chances: dict[str, float] = defaultdict(float)
        total = sum(faces.values())
        for face, weight in faces.items():
            chances[v.unpack_face(face)["content"]] += weight / total
        odds[v.unpack_place(place)] = dict(sorted(chances.items(), key=lambda each: -each[1]))
    return odds
