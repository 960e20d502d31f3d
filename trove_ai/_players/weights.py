"""Users' files of weights: reading one, and fitting it to a game."""

import functools
import os
from typing import TYPE_CHECKING

from trove_ai._io.files import StrPath, read_bytes
from trove_ai._io.wording import quoted
from trove_ai.errors import FormatError, UsageError
from trove_bots.weights import Weights

if TYPE_CHECKING:
    from trove_ai._model.ruleset import Ruleset


# The arena makes a bot for each seat of each game, and they can all share one network.
_parsed = functools.lru_cache(maxsize=8)(Weights.from_bytes)


def read_weights(path: StrPath) -> Weights:
    # A saved table names this path, and opening a pipe or a terminal would wait for ever.
    if os.path.exists(path) and not os.path.isfile(path):  # noqa: PTH110, PTH113
        raise FormatError(f"cannot read {path}: weights must be in an ordinary file")
    data = read_bytes(path)
    try:
        return _parsed(data)
    except ValueError as error:
        raise FormatError(f"{path}: {error}") from None


def fitted(weights: Weights, ruleset: "Ruleset") -> Weights:
    """*weights*, with a row for each feature that the game has now."""
    shape = ruleset.engine.network_shape
    if weights.game != ruleset.name or shape is None:
        raise UsageError(f"these weights are for {quoted(weights.game)}, not {ruleset.name}")
    padded = weights.padded_to(shape)
    if padded is None:
        raise FormatError(
            f"these weights are for features of {ruleset.name} that this release does not have"
        )
    return padded
