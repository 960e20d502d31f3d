"""The range of each entry of an observation, in play with given components and options.

A view's schema has to admit every component set, so its own bounds are far too wide to scale by.
"""

import re

import numpy as np

from trove_ai._model.ruleset import Ruleset
from trove_ai.adapters._features import Features, Vector


def ranges(layout: Features, ruleset: Ruleset) -> tuple[Vector, Vector]:
    """The least and the greatest value of each entry. They differ, so a wrapper can divide."""
    limits = ruleset.encoding.greatest(ruleset.seats, ruleset.options, ruleset.components)
    patterns = [(re.compile(pattern), most) for pattern, most in limits.items()]
    low, high = layout.low.copy(), layout.high.copy()
    for index in np.flatnonzero(high > 1):
        name = layout.names[index]
        most = next((most for pattern, most in patterns if pattern.fullmatch(name)), high[index])
        high[index] = max(min(high[index], most), 1)
        low[index] = max(low[index], -high[index])
    return low, high
