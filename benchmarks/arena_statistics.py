"""Do the intervals cover the truth, and does the SPRT keep its error rates?

    python benchmarks/arena_statistics.py [--trials 2000]

Simulated players of known strength are measured by the arena's own statistics. It exits with
status 1 if a coverage is outside 93 to 97% (after a test, below 93%), or an error rate is above
its bound. It takes about ten minutes.
"""

import argparse
import sys
from dataclasses import dataclass

import numpy as np
from scipy.optimize import brentq

from trove_ai.arena import Sprt
from trove_ai.arena._reports.adjusted_tally import AdjustedTally
from trove_ai.arena._reports.tournament import Score
from trove_ai.arena._schedule import pairings, seatings
from trove_ai.arena._stats.adjustment import LuckWeight
from trove_ai.arena._stats.means import ELO_PER_LOGIT, Mean, expected_score
from trove_ai.arena._stats.ratings import Ratings
from trove_ai.arena._stats.sprt import SequentialTest


@dataclass(frozen=True)
class World:
    """Bots and seats of known Elo, and the luck that the games of one deal share."""

    name: str
    ratings: tuple[float, ...]
    advantages: tuple[float, ...]
    deals: int
    #: The chance that a game's luck is the deal's own, and whether that favours a seat or a bot.
    shared_luck: float = 0.5
    luck_favours_a_bot: bool = False
    gauntlet: tuple[int, ...] = ()
    #: The share of each game's surprise that a value function sees, and the size of its errors.
    seen: float = 0.7
    noise: float = 0.15

    @property
    def pairings(self):
        return pairings(range(len(self.ratings)), self.gauntlet)

    @property
    def sides(self):
        return np.array(seatings(len(self.advantages)))

    def chances(self):
        """Each seat's chance to win, by pairing and game."""
        elos = np.array(self.ratings)[np.array(self.pairings)[:, self.sides]] + self.advantages
        odds = np.exp(elos / ELO_PER_LOGIT)
        return odds / odds.sum(axis=2, keepdims=True)

    def play(self, rng):
        """Who won, by deal, pairing, game and seat. Sharing luck changes no game's chances."""
        chances = self.chances()
        shape = (self.deals, *chances.shape[:2], 1)
        shared = rng.random(shape) < self.shared_luck
        luck = np.where(shared, rng.random((self.deals, 1, 1, 1)), rng.random(shape))
        order = np.argsort(self.sides * self.luck_favours_a_bot, axis=1, kind="stable")[None]
        ordered = np.take_along_axis(chances, order, axis=2)
        ends = ordered.cumsum(axis=2)
        won = (ends - ordered <= luck) & (luck < ends)
        return np.take_along_axis(won, np.argsort(order, axis=2)[None], axis=3).astype(float)

    def luck(self, wins, rng):
        """What a value function makes of those games. Its errors have heavy tails."""
        errors = rng.laplace(scale=self.noise, size=wins.shape)
        return self.seen * (wins - self.chances()) + errors - errors.mean(axis=-1, keepdims=True)

    def score(self, wins):
        """The first bot's score in the first pairing, for each deal."""
        return (wins[..., 0, :, :] * (self.sides == 0)).sum(axis=-1).mean(axis=-1)


WORLDS = [
    World("two seats, equal bots", (0, 0), (60, -60), deals=100),
    World("two seats, 30 deals", (50, -50), (60, -60), deals=30),
    World("two seats, 85% score", (150, -150), (0, 0), deals=100),
    World("two seats, deals favour a bot", (25, -25), (0, 0), 100, 0.9, luck_favours_a_bot=True),
    World("two seats, deals decide most games", (10, -10), (100, -100), 200, 0.9),
    World("four seats", (60, -60), (-120, 0, 40, 80), deals=50),
    World("three seats, round robin of 4", (150, 30, -60, -120), (80, 0, -80), deals=50),
    World("two seats, gauntlet of 4", (40, 100, -40, -100), (50, -50), deals=100, gauntlet=(0,)),
]
ADJUSTED_WORLDS = [
    World("two seats, equal bots", (0, 0), (60, -60), deals=100),
    World("two seats, 30 deals", (50, -50), (60, -60), deals=30),
    World("two seats, 85% score", (150, -150), (0, 0), deals=100),
    World("two seats, a useless value", (25, -25), (60, -60), deals=100, seen=0, noise=0.4),
    World("four seats", (60, -60), (-120, 0, 40, 80), deals=50),
    World("three seats, round robin of 4", (150, 30, -60, -120), (80, 0, -80), deals=50),
]
# Deals, and the least and most of them in which a bot forfeits.
FORFEITS = [(200, 0.02, 0.1), (1000, 0.005, 0.02)]
# Most such runs show one forfeit or none, and an interval must allow for three that it has not
# seen. So it nearly always holds, and only too low a coverage is a fault.
UNSEEN_FORFEITS = (100, 0.005, 0.03)


def coverage(world, trials, seed=1):
    """How often the intervals of the score, ratings, lead and advantages hold the truth."""
    rng = np.random.default_rng(seed)
    bots, seats = range(len(world.ratings)), range(len(world.advantages))
    true_score = world.score(world.chances())
    hits = {"score": [], "rating": [], "lead": [], "advantage": []}

    def note(what, estimate, truth):
        low, high = estimate[1]
        hits[what].append(low <= truth <= high)

    for _ in range(trials):
        wins = world.play(rng)
        score, ratings = Mean(), Ratings(len(bots), world.pairings, world.sides.tolist())
        for deal, deal_score in zip(wins, world.score(wins).tolist(), strict=True):
            score.add(deal_score)
            ratings.add(dict(enumerate(deal)))
        fit = ratings.fit()
        note("score", score.share(), true_score)
        note("lead", fit.lead(0, 1), world.ratings[0] - world.ratings[1])
        for bot in bots:
            note("rating", fit.rating(bot), world.ratings[bot])
        for seat in seats:
            note("advantage", fit.advantage(seat), world.advantages[seat])
    return {what: float(np.mean(each)) for what, each in hits.items()}


def adjusted_coverage(world, trials, seed=1):
    """Likewise for the first bot's adjusted score, and for the adjusted ratings."""
    rng = np.random.default_rng(seed)
    bots, held = len(world.ratings), world.sides == 0
    own = [index for index, pairing in enumerate(world.pairings) if pairing[0] == 0]
    true_score = (world.chances() * held).sum(axis=-1)[own].mean()
    hits = {"score": [], "rating": []}
    for _ in range(trials):
        wins = world.play(rng)
        scores = (wins * held).sum(axis=-1).mean(axis=-1).tolist()
        plain = Ratings(bots, world.pairings, world.sides.tolist())
        tally = AdjustedTally(bots, world.pairings, len(world.advantages))
        for deal in zip(world.luck(wins, rng), wins, scores, strict=True):
            plain.add(dict(enumerate(deal[1])))
            tally.add(*(dict(enumerate(each)) for each in deal))
        rows = tally.standings(plain.fit(), [Score(0.5, (0, 1), 0)] * bots, anchor=None)
        hits["score"].append(holds(rows[0].interval, true_score))
        hits["rating"] += [holds(rows[bot].rating_interval, world.ratings[bot]) for bot in rows]
    return {what: float(np.mean(each)) for what, each in hits.items()}


def forfeit_coverage(deals, least, most, trials, seed=1):
    """Two copies of a bot split every deal, except that one of them now and then forfeits.

    Counts this small make coverage jump from one rate to the next, so each trial draws its own.
    """
    rng = np.random.default_rng(seed)
    hits = []
    for rate in np.exp(rng.uniform(np.log(least), np.log(most), trials)):
        score = Mean()
        for forfeited in (rng.random(deals) < rate).tolist():  # the game that it would have won
            score.add(0 if forfeited else 0.5)
        hits.append(holds(score.share()[1], (1 - rate) / 2))
    return {"score": float(np.mean(hits))}


def holds(interval, truth):
    return interval[0] <= truth <= interval[1]


def scores_of(world, adjusted, rng):
    """The first bot's score in one deal after another."""
    weight = LuckWeight()
    while True:
        wins = world.play(rng)
        lucks = world.score(world.luck(wins, rng))
        for score, luck in zip(world.score(wins).tolist(), lucks.tolist(), strict=True):
            yield score - weight.value * luck if adjusted else score
            weight.add(score, luck)


def sprt_runs(sprt, advantages, elo, trials, adjusted, seed=1):
    """For each test of a true lead of *elo*: its verdict, its deals, and if its interval holds."""
    rng, wanted = np.random.default_rng(seed), expected_score(elo)

    def world(lead):
        return World("", (lead, 0), advantages, deals=100)

    lead = brentq(lambda lead: world(lead).score(world(lead).chances()) - wanted, -999, 999)
    for _ in range(trials):
        test, mean = SequentialTest(sprt, adjusted=adjusted), Mean()
        for score in scores_of(world(lead), adjusted, rng):
            test.add(score)
            mean.add(score)
            if test.accepted:
                break
        yield test.accepted, mean.deals, holds(mean.share(any_time=True)[1], wanted)


def sprt_errors(sprt, advantages, trials, adjusted=False):
    """How often a test ends wrongly when H0 is true and when H1 is, and its mean number of deals.

    Last comes how often its interval holds the truth: the least of H0, H1 and halfway between.
    """
    halfway = (sprt.elo0 + sprt.elo1) / 2
    h0, h1, between = (
        list(sprt_runs(sprt, advantages, elo, count, adjusted))
        for elo, count in ((sprt.elo0, trials), (sprt.elo1, trials), (halfway, trials // 4))
    )
    return (
        np.mean([accepted != "H0" for accepted, _, _ in h0]),
        np.mean([accepted != "H1" for accepted, _, _ in h1]),
        np.mean([deals for _, deals, _ in h0 + h1]),
        min(np.mean([held for _, _, held in runs]) for runs in (h0, h1, between)),
    )


def show_coverage(name, deals, found, most=0.97):
    rates = "  ".join(f"{what} {rate:.1%}" for what, rate in found.items())
    print(f"  {name:36} {deals:4} deals  {rates}", flush=True)
    return all(0.93 <= rate <= most for rate in found.values())


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--trials", type=int, default=2000)
    trials = parser.parse_args().trials
    sound = True
    print(f"Coverage of 95% intervals over {trials} trials")
    for world in WORLDS:
        sound &= show_coverage(world.name, world.deals, coverage(world, trials))
    for case in (*FORFEITS, UNSEEN_FORFEITS):
        deals, least, most = case
        name = f"forfeits in {least:.1%} to {most:.1%} of deals"
        found = forfeit_coverage(*case, trials)
        sound &= show_coverage(name, deals, found, 0.97 if case in FORFEITS else 1)
    print("With the luck taken out")
    for world in ADJUSTED_WORLDS:
        sound &= show_coverage(world.name, world.deals, adjusted_coverage(world, trials))
    print(f"SPRT errors over {trials} trials of each hypothesis, with bounds of 5%")
    for adjusted in (False, True):
        for sprt, advantages in [
            (Sprt(0, 20), (60, -60)),
            (Sprt(-50, 50), (60, -60)),
            (Sprt(0, 20), (-120, 0, 40, 80)),
        ]:
            *rates, deals, covered = sprt_errors(sprt, advantages, trials, adjusted)
            sound &= max(rates) <= 0.05 and covered >= 0.93
            print(
                f"  {'adjusted' if adjusted else 'plain':8} {len(advantages)} seats, {sprt.elo0} "
                f"against {sprt.elo1}: wrong under H0 {rates[0]:.1%}, under H1 {rates[1]:.1%}, "
                f"{deals:.0f} deals on average, coverage {covered:.1%}",
                flush=True,
            )
    return 0 if sound else 1


if __name__ == "__main__":
    sys.exit(main())
