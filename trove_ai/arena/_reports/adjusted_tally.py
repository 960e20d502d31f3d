"""Takes the measured luck out of a tournament's scores and ratings."""

import itertools
from collections import defaultdict
from collections.abc import Mapping, Sequence

import numpy as np

from trove_ai.arena._reports.tournament import AdjustedMatch, AdjustedStanding, Score
from trove_ai.arena._schedule import seatings
from trove_ai.arena._stats.adjustment import LuckWeight
from trove_ai.arena._stats.means import Interval, Mean, elo_of
from trove_ai.arena._stats.ratings import Fit, Floats, Ratings


class AdjustedTally:
    """Bots are numbered, and *pairings* holds the two of each, as for `Ratings`."""

    def __init__(self, bots: int, pairings: Sequence[tuple[int, int]], seats: int) -> None:
        self._pairings = pairings
        self._seats = seats
        plans = seatings(max(seats, 2))
        self._ratings = Ratings(bots, pairings, plans)
        # A game that nobody wins scores half, so a seat's share of the win moves the first bot's
        # score by half of it, up or down.
        self._pull = 0.5 - np.array(plans)
        self._weights = [LuckWeight() for _ in pairings]
        self._means = [Mean() for _ in range(bots)]

    def add(
        self,
        lucks: Mapping[int, list[list[float]]],
        shares: Mapping[int, list[list[float]]],
        scores: Mapping[int, float],
    ) -> dict[int, float]:
        """Count a deal, and return the adjusted score in it of each bot that played.

        For each pairing played in full, *lucks* and *shares* of the win are by game and seat, and
        *scores* has the plain score of its first bot.
        """
        adjusted_shares, by_bot = {}, defaultdict(list)
        for pairing, score in scores.items():
            by_seat, weight = self._by_side(np.array(lucks[pairing])), self._weights[pairing].value
            luck = float(np.vdot(by_seat, self._pull)) / len(by_seat)
            self._weights[pairing].add(score, luck)
            # For the ratings, a game that nobody wins is shared among all seats.
            shared = by_seat - by_seat.mean(axis=1, keepdims=True)
            adjusted_shares[pairing] = shares[pairing] - weight * shared
            first, second = self._pairings[pairing]
            by_bot[first].append(score - weight * luck)
            by_bot[second].append(1 - score + weight * luck)
        self._ratings.add(adjusted_shares)
        for bot, each in by_bot.items():
            self._means[bot].add(sum(each), len(each))
        return {bot: sum(each) / len(each) for bot, each in by_bot.items()}

    def standings(
        self, plain_fit: Fit, plain: Sequence[Score], anchor: int | None
    ) -> dict[int, AdjustedStanding]:
        fit = self._ratings.fit(near=plain_fit, any_time=plain_fit.any_time)
        ranked = fit.ranked()
        return {
            bot: AdjustedStanding(
                *self._score(bot, plain[bot], fit.any_time),
                rank,
                *fit.rating(bot, anchor),
                *((None, None) if below is None else fit.lead(bot, below)),
            )
            for rank, (bot, below) in enumerate(itertools.zip_longest(ranked, ranked[1:]), 1)
        }

    def match(self, bot: int, plain: Score, any_time: bool) -> AdjustedMatch:
        score, interval, saves = self._score(bot, plain, any_time)
        return AdjustedMatch(score, interval, saves, *elo_of(score, interval, plain.games))

    def _score(self, bot: int, plain: Score, any_time: bool) -> tuple[float, Interval, float]:
        # A deal of many games is seldom all won or all lost. To allow for that would outweigh the
        # little variance that is left, so each pair of its games is a part.
        mean = self._means[bot]
        pairs = mean.games / max(mean.deals, 1) * len(self._pull) / 2
        score, (low, high) = mean.share(any_time=any_time, parts=pairs)
        return score, (low, high), ((plain.interval[1] - plain.interval[0]) / (high - low)) ** 2

    def _by_side(self, luck: Floats) -> Floats:
        if self._seats > 1:
            return luck
        # Alone at the table, the two games are one contest, which the luckier bot tends to win.
        lead = float(luck[0, 0] - luck[1, 0])
        return np.array([[lead, -lead], [-lead, lead]])
