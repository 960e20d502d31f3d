"""A view whose secrets cannot be filled in is refused, and never searched half filled."""

import pytest

from trove.boards import board
from trove_ai import Bot, FormatError, View


@pytest.mark.parametrize("spec", ["greedy", "hard", "pimc", "ismcts", "mo-ismcts", "expert"])
def test_a_bot_refuses_a_view_that_nothing_fits(spec):
    # Reading a view refuses this one, so it is made behind the reader's back. The Cave has not
    # placed a set (V6), though every tile that it could hold has the same shape.
    real = board("E K", cave={}).game.view("knight")
    data = real.to_json()
    for tile in data["tiles"]:
        if tile["lit"]:
            tile |= {"shape": "open", "walls": []}
    tiles = data["components"]["tiles"]
    tiles |= {"pit_shape": "open", "pool_shape": "open"}
    for back in ("moon", "sun", "eye"):
        tiles[back] = [kind | {"shape": "open"} for kind in tiles[back]]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(
            type(real._ruleset),
            "load",
            lambda rules, position, source, *_: rules.build(
                rules.position_model.read(position, source)
            ),
        )
        view = View.from_json(data)
    with pytest.raises(FormatError, match="no arrangement"):
        Bot(spec).choose(view, iterations=10)
