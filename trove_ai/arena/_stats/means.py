"""Means over deals, with 95% intervals that stay honest when there is little to go on."""

import functools
import math
from dataclasses import dataclass
from statistics import NormalDist

Interval = tuple[float, float]

ELO_PER_LOGIT = 400 / math.log(10)
_LEVEL = 0.975
_Z = NormalDist().inv_cdf(_LEVEL)
# A kind of deal that comes once in n/3 may not show in n deals (the rule of three). Allowing for
# this many deals of the greatest variance keeps such a surprise inside the interval.
_UNSEEN_DEALS = 2.5


@dataclass(slots=True)
class Mean:
    """The mean of a quantity over games that come in deals. It keeps sums, not samples."""

    deals: int = 0
    games: int = 0
    total: float = 0
    _total_squares: float = 0
    _products: float = 0
    _games_squares: int = 0

    def add(self, total: float, games: int = 1) -> None:
        """Count one deal, whose *games* add up to *total*."""
        self.deals += 1
        self.games += games
        self.total += total
        self._total_squares += total * total
        self._products += total * games
        self._games_squares += games * games

    @property
    def value(self) -> float | None:
        return self.total / self.games if self.games else None

    def share(self) -> tuple[float, Interval]:
        """For a quantity from 0 to 1: Wilson's interval, scaled by the variance among deals."""
        if not self.games:
            return 0.5, (0.0, 1.0)
        mean = min(max(self.total / self.games, 0.0), 1.0)
        greatest = mean * (1 - mean)
        if greatest > 0:
            scale = squared_margin(self._variance(), greatest / self.deals, self.deals) / greatest
        else:
            scale = _Z**2 / self.deals
        centre = mean + scale / 2
        margin = math.sqrt(scale * greatest + scale**2 / 4)
        low, high = (centre - margin) / (1 + scale), (centre + margin) / (1 + scale)
        return mean, (max(low, 0.0) if mean > 0 else 0.0, min(high, 1.0) if mean < 1 else 1.0)

    def interval(self) -> Interval | None:
        """For a quantity without bounds: Student's interval, which needs two deals."""
        if self.deals < 2:
            return None
        mean = self.total / self.games
        margin = _student(self.deals) * math.sqrt(self._variance())
        return mean - margin, mean + margin

    def _variance(self) -> float:
        """The variance of the mean, from each deal's departure from it."""
        if self.deals < 2:
            return 0
        mean = self.total / self.games
        squares = self._total_squares - 2 * mean * self._products + mean**2 * self._games_squares
        return max(squares, 0) / self.games**2 * self.deals / (self.deals - 1)


def squared_margin(observed: float, greatest: float, deals: int) -> float:
    """The squared half-width for an estimate whose variance was *observed* over *deals*.

    *greatest* is its variance if each deal were all won or all lost. A few deals can agree by
    luck, so the observed variance is trusted only as they add up.
    """
    cautious = _Z**2 * greatest
    if deals > 1:
        floor = cautious * _UNSEEN_DEALS / deals
        cautious = min(cautious, max(_student(deals) ** 2 * observed, floor))
    return max(cautious, _Z**2 * observed)


def expected_score(elo: float) -> float:
    return 1 / (1 + math.exp(-elo / ELO_PER_LOGIT))


def elo_of(score: float, interval: Interval, games: int) -> tuple[float, Interval]:
    """A score and its interval on the Elo scale, finite even for a clean sweep."""
    if 0 < score < 1:
        low, high = (_elo(min(max(end, 1e-6), 1 - 1e-6)) for end in interval)
        return _elo(score), (low, high)
    # A sweep bounds the difference on one side only. The other side mirrors it.
    elo = _elo((score * games + 0.5) / (games + 1))
    margin = abs(elo - _elo(interval[0] if score else interval[1]))
    return elo, (elo - margin, elo + margin)


def load_quantiles() -> None:
    """Import now what the first interval would, which takes as long as many games."""
    _student(2)


def _elo(score: float) -> float:
    return ELO_PER_LOGIT * math.log(score / (1 - score))


@functools.lru_cache(maxsize=256)
def _student(deals: int) -> float:
    from scipy.special import stdtrit

    return float(stdtrit(deals - 1, _LEVEL))
