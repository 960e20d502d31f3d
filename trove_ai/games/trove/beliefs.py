"""What a seat may believe about the tiles that it cannot see."""

from collections import defaultdict

from trove_ai._model.game import View
from trove_ai.games.trove import _vocabulary as v
from trove_ai.games.trove._layout import Layout
from trove_bots.weights import shipped_weights
from trove_core.games.trove.engine import TroveEngine
from trove_core.nn.beliefs import Beliefs

__all__ = ["tile_odds"]

#: Enough to settle each probability to within about 0.005.
_DEALS = 4000


def tile_odds(view: View, *, plain: bool = False) -> dict[v.Place, dict[str, float]]:
    """For each dark tile, the probability of each content that it may have, likeliest first.

    These are the beliefs of ``expert``, which count what the Cave's choices tell. Without a Cave
    nobody chooses, and they are the plain odds.

    Args:
        plain: Give the exact odds of tiles that are dealt at random. They do not count even the
            little that is told by the Cave's not holding a set of three.
    """
    tiles = Layout.of(view).tiles
    odds = {
        place: {tile["content"]: 1.0}
        for place, tile in tiles.items()
        if not tile["lit"] and "content" in tile
    }
    engine = view._ruleset.engine
    assert isinstance(engine, TroveEngine)
    by_place = engine.face_weights(view._position)
    if by_place and "cave" in view.seats and not plain:
        by_place |= _believed_faces(engine, view)
    for place, faces in by_place.items():
        chances: dict[str, float] = defaultdict(float)
        total = sum(faces.values())
        for face, weight in faces.items():
            chances[v.unpack_face(face)["content"]] += weight / total
        odds[v.unpack_place(place)] = dict(sorted(chances.items(), key=lambda each: -each[1]))
    return odds


def _believed_faces(engine: TroveEngine, view: View) -> dict[int, dict[int, float]]:
    shipped, shape = shipped_weights("trove"), engine.network_shape
    weights = shipped and shape and shipped.padded_to(shape)
    if not weights:
        return {}
    odds = Beliefs(weights.network, view._position, view._viewer).odds(_DEALS)
    return engine.believed_faces(view._position, odds)
