"""Ratings on the Elo scale, with each seat's advantage fitted apart.

A seat's expected share of the win is proportional to ``exp(rating of its bot + its advantage)``
(Luce's choice model; with two seats, Bradley-Terry). The variance is the sandwich estimate with
deals as clusters, so it holds however the games of one deal depend on each other.
"""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from trove_ai.arena._stats.means import (
    ELO_PER_LOGIT,
    Interval,
    any_time_factor,
    rarity,
    squared_margin,
)

Floats = NDArray[np.float64]
Rating = tuple[float, Interval]

# Each bot is lent this many wins and as many losses, which keeps a clean sweep finite.
_LENT_GAMES = 0.5
_MAX_NEWTON_STEPS = 200
_POWERS = np.arange(1, 5)[:, None]


@dataclass(slots=True)
class _Moments:
    """Sums over the deals in which the same pairings were played."""

    deals: int
    #: The first four powers of each parameter's wins.
    powers: Floats
    products: Floats

    @property
    def wins(self) -> Floats:
        return np.asarray(self.powers[0])


@dataclass(frozen=True, slots=True)
class Fit:
    """The fitted parameters: the bots', then the seats'. Each answer is in Elo."""

    bots: int
    strengths: Floats
    #: Their covariance as observed, and as it would be if each deal were all won or all lost.
    observed: Floats
    greatest: Floats
    deals: list[int]
    #: How far each parameter's variance comes from rare deals, such as a bot's forfeits.
    rarities: list[float]
    any_time: bool
    #: As for `squared_margin`.
    parts: float

    def rating(self, bot: int, anchor: int | None = None) -> Rating:
        """The lead of *bot* over *anchor*, or over the mean of all."""
        return self._over_mean(bot, range(self.bots)) if anchor is None else self.lead(bot, anchor)

    def ranked(self) -> list[int]:
        """The bots, best first."""
        return sorted(range(self.bots), key=lambda bot: -round(self.rating(bot)[0], 6))

    def advantage(self, seat: int) -> Rating:
        return self._over_mean(self.bots + seat, range(self.bots, len(self.strengths)))

    def lead(self, bot: int, other: int) -> Rating:
        if bot == other:
            return 0.0, (0.0, 0.0)
        return self._over(bot, [other], min(self.deals[bot], self.deals[other]), ELO_PER_LOGIT)

    def _over_mean(self, index: int, group: range) -> Rating:
        rest = [each for each in group if each != index]
        return self._over(index, rest, self.deals[index], ELO_PER_LOGIT * len(rest) / len(group))

    def _over(self, index: int, rest: list[int], deals: int, scale: float) -> Rating:
        contrast = np.zeros(len(self.strengths))
        contrast[rest] = -1 / len(rest)
        contrast[index] = 1
        observed, greatest = (
            float(contrast @ each @ contrast) for each in (self.observed, self.greatest)
        )
        rare = max(self.rarities[each] for each in (index, *(rest if len(rest) == 1 else ())))
        rare = rare if index < self.bots else 0
        squared = squared_margin(observed, greatest, deals, rare, self.parts)
        if self.any_time:
            squared *= any_time_factor(deals)
        # Wilson's interval, on the scale of log odds.
        margin = 2 * math.asinh(math.sqrt(squared) / 2)
        middle = float(contrast @ self.strengths)
        return middle * scale, ((middle - margin) * scale, (middle + margin) * scale)


class Ratings:
    """Takes deals one by one, in memory that does not grow with them.

    Args:
        pairings: The two bots of each, by number.
        seatings: For each game of a pairing's deal, which of the two (0 or 1) holds each seat.
    """

    def __init__(
        self, bots: int, pairings: Sequence[tuple[int, int]], seatings: Sequence[Sequence[int]]
    ) -> None:
        self._bots = bots
        self._pairings = pairings
        self._sides = np.array(seatings)
        self._seats = len(seatings[0])
        # For each pairing, game and seat: a 1 at its bot's parameter and at its own.
        identity = np.eye(bots + self._seats)
        self._design = identity[np.array(pairings)[:, self._sides]] + identity[bots:]
        self._moments: dict[tuple[int, ...], _Moments] = {}

    def add(self, deal: Mapping[int, Sequence[Sequence[float]] | Floats]) -> None:
        """Count a deal: for each pairing played in full, each game's shares of the win by seat."""
        played = tuple(deal)
        shares = np.array(list(deal.values()))
        wins = np.einsum("pgs,pgsk->k", shares, self._design[list(played)])
        moments = self._moments.get(played)
        if moments is None:
            self._moments[played] = _Moments(1, wins**_POWERS, np.outer(wins, wins))
        else:
            moments.deals += 1
            moments.powers += wins**_POWERS
            moments.products += np.outer(wins, wins)

    def fit(self, *, near: Fit | None = None, any_time: bool = False) -> Fit:
        """With *near*, take one step from that fit of the same deals.

        That is for adjusted wins, which may add up to more than any finite ratings would give.
        """
        lent, sweeps = self._lent_deals()
        deals = 2 * lent
        wins = np.einsum("p,wpk->k", lent, sweeps)
        for played, moments in self._moments.items():
            deals[list(played)] += moments.deals
            wins += moments.wins
        strengths = self._maximise(deals, wins) if near is None else near.strengths
        expected, information = self._derivatives(strengths, deals)
        inverse = np.linalg.inv(information)
        if near is None:
            surprises = sweeps - expected
            scatter = np.einsum("p,wpk,wpl->kl", lent, surprises, surprises)
        else:
            strengths = strengths + inverse @ (wins - deals @ expected)
            expected, _ = self._derivatives(strengths, deals)
            # The lent sweeps would outweigh many deals that have had their luck taken out.
            scatter = np.zeros_like(inverse)
        scatter += self._scatter(expected)
        return Fit(
            bots=self._bots,
            strengths=strengths,
            observed=inverse @ scatter @ inverse,
            greatest=inverse * len(self._sides),
            deals=[self._deals_with(parameter) for parameter in range(len(strengths))],
            rarities=self._rarities(len(strengths)),
            any_time=any_time,
            parts=1 if near is None else len(self._sides) / 2,
        )

    def _rarities(self, parameters: int) -> list[float]:
        if not self._moments:
            return [0] * parameters
        most = max(self._moments.values(), key=lambda moments: moments.deals)
        return [rarity(most.deals, powers) for powers in most.powers.T.tolist()]

    def _lent_deals(self) -> tuple[Floats, Floats]:
        """The weight of each pairing's two made-up deals, and the wins in them: a sweep each."""
        opponents = Counter(bot for pairing in self._pairings for bot in pairing)
        fewest = np.array([min(opponents[bot] for bot in pairing) for pairing in self._pairings])
        held = np.array([self._sides == side for side in (0, 1)])
        shares = held / held.sum(axis=2, keepdims=True)
        sweeps = np.einsum("wgs,pgsk->wpk", shares, self._design)
        return _LENT_GAMES / len(self._sides) / fewest, sweeps

    def _maximise(self, deals: Floats, wins: Floats) -> Floats:
        """Newton's method on a concave likelihood, with steps too short to overshoot."""
        strengths = np.zeros(len(wins))
        for _ in range(_MAX_NEWTON_STEPS):
            expected, information = self._derivatives(strengths, deals)
            step = np.linalg.solve(information, wins - deals @ expected)
            longest = np.abs(step).max()
            strengths += step / max(1, 2 * longest)
            if longest < 1e-9:
                break
        return strengths

    def _derivatives(self, strengths: Floats, deals: Floats) -> tuple[Floats, Floats]:
        """The wins expected of one deal of each pairing, and the Fisher information of all."""
        odds = np.exp(self._design @ strengths)
        chances = odds / odds.sum(axis=2, keepdims=True)
        by_game = np.einsum("pgs,pgsk->pgk", chances, self._design)
        centred = (self._design - by_game[:, :, None]).reshape(-1, len(strengths))
        information = centred.T @ (centred * (chances * deals[:, None, None]).reshape(-1, 1))
        # Only differences can be measured, so each group's sum is pinned at zero.
        information[: self._bots, : self._bots] += 1
        information[self._bots :, self._bots :] += 1
        return by_game.sum(axis=1), information

    def _scatter(self, expected: Floats) -> Floats:
        """The sum over deals of the outer product of wins less expected wins."""
        scatter = np.zeros((expected.shape[1],) * 2)
        for played, moments in self._moments.items():
            mean = expected[list(played)].sum(axis=0)
            cross = np.outer(moments.wins, mean)
            scatter += moments.products - cross - cross.T + moments.deals * np.outer(mean, mean)
        deals = sum(moments.deals for moments in self._moments.values())
        return scatter * deals / max(deals - 1, 1)

    def _deals_with(self, parameter: int) -> int:
        return sum(
            moments.deals
            for played, moments in self._moments.items()
            if parameter >= self._bots or any(parameter in self._pairings[each] for each in played)
        )
