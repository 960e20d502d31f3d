"""The median of whole numbers, with an interval that assumes nothing of their distribution."""

import statistics
from collections import Counter

from trove_ai.arena._stats.means import Interval


def median(counts: Counter[int]) -> tuple[float, Interval | None]:
    """The interval is two order statistics that hold it at 95% or more. It needs six values."""
    from scipy.stats import binom

    values = sorted(counts.elements())
    rank = int(binom.ppf(0.025, len(values), 0.5))
    return statistics.median(values), (values[rank - 1], values[-rank]) if rank else None
