"""Means over deals, with 95% intervals that stay honest when there is little to go on."""

import functools
import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from statistics import NormalDist

Interval = tuple[float, float]

ELO_PER_LOGIT = 400 / math.log(10)
_LEVEL = 0.975
_Z = NormalDist().inv_cdf(_LEVEL)
# A kind of deal that comes once in n/3 may not show in n deals (the rule of three). Allowing for
# this many deals of the greatest variance keeps such a surprise inside the interval.
_UNSEEN_DEALS = 2.5
# Up to this many rare events, Wilson's interval starts too far from zero (Brown, Cai and DasGupta,
# 2001), so its near end is Poisson's.
_FEW_EVENTS = 3
# An interval that holds at any time is at its tightest after about eight times this many deals.
_MIXTURE_DEALS = 30


@dataclass(slots=True)
class Mean:
    """The mean of a quantity over games that come in deals. It keeps sums, not samples."""

    deals: int = 0
    games: int = 0
    total: float = 0
    _total_squares: float = 0
    _products: float = 0
    _games_squares: int = 0
    #: The sums of the first four powers of the deals' own means.
    _powers: list[float] = field(default_factory=lambda: [0.0] * 4)

    def add(self, total: float, games: int = 1) -> None:
        """Count one deal, whose *games* add up to *total*."""
        self.deals += 1
        self.games += games
        self.total += total
        self._total_squares += total * total
        self._products += total * games
        self._games_squares += games * games
        mean, powers = total / games, self._powers
        powers[:] = powers[0] + mean, powers[1] + mean**2, powers[2] + mean**3, powers[3] + mean**4

    @property
    def value(self) -> float | None:
        return self.total / self.games if self.games else None

    def share(self, *, any_time: bool = False, parts: float = 1) -> tuple[float, Interval]:
        """For a mean from 0 to 1: Wilson's interval, scaled by the variance among deals.

        With *any_time* it is wider, and holds even if the results decided when to stop. *parts* is
        as for `squared_margin`.
        """
        if not self.games:
            return 0.5, (0.0, 1.0)
        mean = min(max(self.total / self.games, 0.0), 1.0)
        greatest = mean * (1 - mean)
        if greatest > 0:
            rare = rarity(self.deals, self._powers)
            most = greatest / self.deals
            scale = squared_margin(self._variance(), most, self.deals, rare, parts) / greatest
        else:
            scale = _Z**2 / self.deals
        if any_time:
            scale *= any_time_factor(self.deals)
        centre = mean + scale / 2
        margin = math.sqrt(scale * greatest + scale**2 / 4)
        low, high = (centre - margin) / (1 + scale), (centre + margin) / (1 + scale)
        low = min(low, _near_end(mean, self.deals))
        high = max(high, 1 - _near_end(1 - mean, self.deals))
        return mean, (max(low, 0.0), min(high, 1.0))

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


def squared_margin(
    observed: float, greatest: float, deals: int, rare: float, parts: float = 1
) -> float:
    """The squared half-width for an estimate whose variance was *observed* over *deals*.

    *greatest* is its variance if each deal were all won or all lost. A few deals can agree by
    luck, so the observed variance is trusted only as they add up. If it comes from *rare* deals,
    it is too low just when the estimate is off, so the unseen ones are added to it. An unseen deal
    is taken to have so many *parts*, which are won or lost apart.
    """
    cautious = _Z**2 * greatest
    if deals > 1:
        floor = cautious * _UNSEEN_DEALS / deals / parts
        cautious = min(cautious, max(_student(deals) ** 2 * observed + rare * floor, floor))
    return max(cautious, _Z**2 * observed)


def rarity(deals: int, powers: Sequence[float]) -> float:
    """From 0 if all deals add to the variance as a normal curve's do, to 1 if only a few do.

    *powers* are the sums of the deals' first four powers.
    """
    mean, squares, cubes, fourths = (each / deals for each in powers)
    variance = squares - mean**2
    fourth = fourths - 4 * mean * cubes + 6 * mean**2 * squares - 3 * mean**4
    return max(1 - 3 * variance**2 / fourth, 0) if fourth > 1e-12 else 0


def any_time_factor(deals: int) -> float:
    """What a squared margin is multiplied by to hold after every deal at once.

    It is the boundary of a normal mixture (Robbins, 1970), over the usual quantile.
    """
    growth = 1 + max(deals, 1) / _MIXTURE_DEALS
    return growth / (growth - 1) * math.log(growth / (2 - 2 * _LEVEL) ** 2) / _Z**2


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


def _near_end(share: float, deals: int) -> float:
    """The most that the lower end of an interval may be, which matters only for a rare event."""
    events = share * deals
    if not 0 < events <= min(_FEW_EVENTS, deals / 10):
        return share
    from scipy.special import gammaincinv

    return float(gammaincinv(max(events, 1e-9), 2 - 2 * _LEVEL)) / deals


def _elo(score: float) -> float:
    return ELO_PER_LOGIT * math.log(score / (1 - score))


@functools.lru_cache(maxsize=256)
def _student(deals: int) -> float:
    from scipy.special import stdtrit

    return float(stdtrit(deals - 1, _LEVEL))
