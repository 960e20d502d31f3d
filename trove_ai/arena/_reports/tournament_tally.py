"""Turns the games of a tournament into its report."""

import itertools
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from statistics import fmean
from typing import Any

from trove_ai.arena._reports.adjusted_tally import AdjustedTally
from trove_ai.arena._reports.reports import MatchReport, Report
from trove_ai.arena._reports.tournament import AdjustedStanding, Fault, Score, SeatResult, Standing
from trove_ai.arena._schedule import pairings, seatings
from trove_ai.arena._stats.means import Interval, Mean, elo_of
from trove_ai.arena._stats.ratings import Fit, Ratings
from trove_ai.arena._stats.sprt import SequentialTest, read_sprt
from trove_ai.arena._store.database import Played, Store

_FAULTS_SHOWN_PER_KIND = 3


@dataclass(slots=True)
class _BotTotals:
    endings: defaultdict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    faults: Counter[str] = field(default_factory=Counter)
    decisions: int = 0
    seconds: float = 0


class TournamentTally:
    """A pairing's deal counts only once all of its seatings are played, or it would be unfair."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._setup, self._plan = store.get("setup"), store.get("plan")
        self._seats: list[str] = self._setup["seats"]
        self._names: list[str] = sorted(self._plan["bots"])
        self._seatings = seatings(len(self._seats))
        self.deals: int = self._plan["deals"]
        self.pairings = pairings(self._names, self._plan["gauntlet"])
        self.games_per_pairing = len(self._seatings)
        self._numbers = {name: number for number, name in enumerate(self._names)}
        numbered = [(self._numbers[one], self._numbers[other]) for one, other in self.pairings]
        self._ratings = Ratings(len(self._names), numbered, seatings(max(len(self._seats), 2)))
        self._value: str | None = store.get("value")
        self._adjusted = (
            AdjustedTally(len(self._names), numbered, len(self._seats)) if self._value else None
        )
        sprt = read_sprt(self._plan["sprt"])
        self._test = SequentialTest(sprt, adjusted=bool(self._adjusted)) if sprt else None
        self._means: defaultdict[tuple[str, ...], Mean] = defaultdict(Mean)
        self._bots = {name: _BotTotals() for name in self._names}
        self._wins: Counter[str] = Counter()
        self._endings: Counter[str] = Counter()
        self._faults: list[Fault] = []
        self._whole_deals = 0
        self._deal_sums: defaultdict[tuple[str, ...], list[float]] = defaultdict(list)

    @property
    def decided(self) -> bool:
        return self._test is not None and self._test.accepted is not None

    @property
    def finished(self) -> bool:
        return self.decided or self._whole_deals == self.deals

    @property
    def _any_time(self) -> bool:
        """Whether the results may have had a say in the number of deals."""
        return self._test is not None or self._whole_deals < self.deals

    def add(self, games: list[Played]) -> None:
        by_pairing = defaultdict(list)
        for game in sorted(games, key=lambda game: game.fixture):
            by_pairing[game.fixture.first, game.fixture.second].append(game)
        shares = {}
        for index, pairing in enumerate(self.pairings):
            for game in by_pairing[pairing]:
                self._add_fault(pairing, game)
            if len(by_pairing[pairing]) == self.games_per_pairing:
                shares[index] = self._add_pairing(pairing, by_pairing[pairing])
        if not shares:
            return
        self._ratings.add(shares)
        scores = self._add_adjusted(by_pairing, shares)
        # After a gap, which only an interruption leaves, the deals are not the test's next ones.
        if self._test and games[0].fixture.deal == self._whole_deals:
            first = next(iter(self._plan["bots"]))
            self._test.add(scores.get(self._numbers[first], fmean(self._deal_sums["score", first])))
        self._whole_deals += len(shares) == len(self.pairings)
        for key, values in self._deal_sums.items():
            self._means[key].add(sum(values), len(values))
        self._deal_sums.clear()

    def report(self, played: int = 0, seconds: float = 0) -> Report:
        fit = self._ratings.fit(any_time=self._any_time)
        advantages = [fit.advantage(seat) for seat in range(len(self._seats))]
        if len(self._seats) == 1:
            advantages = [(0.0, (0.0, 0.0))]
        ranked, anchor = fit.ranked(), self._numbers.get(self._plan["anchor"])
        scores = [self._score("score", name) for name in self._names]
        adjusted = self._adjusted.standings(fit, scores, anchor) if self._adjusted else {}
        fields: dict[str, Any] = {
            "game": self._setup["game"],
            "seats": tuple(self._seats),
            "seed": self._setup["seed"],
            "anchor": self._plan["anchor"],
            "finished": self.finished,
            "any_time": self._any_time,
            "value_function": self._value,
            "deals": self._whole_deals,
            "games": self._endings.total(),
            "standings": tuple(
                self._standing(fit, bot, below, adjusted.get(bot))
                for bot, below in itertools.zip_longest(ranked, ranked[1:])
            ),
            "cross_table": self._cross_table(),
            "by_seat": {
                seat: SeatResult(self._wins[seat], *self._share("wins", seat), *advantage)
                for seat, advantage in zip(self._seats, advantages, strict=True)
            },
            "endings": dict(self._endings.most_common()),
            "faults": tuple(self._faults),
            "timings": self._timings(played, seconds),
        }
        if self._plan["kind"] != "match":
            return Report(**fields)
        first, second = self._plan["bots"]
        score = self._score("score", first)
        elo, elo_interval = elo_of(score.score, score.interval, score.games)
        return MatchReport(
            **fields,
            bots=(first, second),
            score=score.score,
            interval=score.interval,
            elo=elo,
            elo_interval=elo_interval,
            score_by_seat={seat: self._score("seat", first, seat) for seat in self._seats},
            sprt=self._test.result() if self._test else None,
            adjusted=None
            if self._adjusted is None
            else self._adjusted.match(self._numbers[first], score, self._any_time),
        )

    def _add_adjusted(
        self, games: Mapping[tuple[str, str], list[Played]], shares: dict[int, list[list[float]]]
    ) -> dict[int, float]:
        if self._adjusted is None:
            return {}
        played = {index: self.pairings[index] for index in shares}
        return self._adjusted.add(
            {index: list(map(self._luck, games[each])) for index, each in played.items()},
            shares,
            {index: fmean(self._deal_sums["against", *each]) for index, each in played.items()},
        )

    def _luck(self, game: Played) -> list[float]:
        # Only a run that began during this count can have stored a game without it.
        return (game.outcome.luck or {}).get(str(self._value), [0.0] * len(self._seats))

    def _add_pairing(self, pairing: tuple[str, str], games: list[Played]) -> list[list[float]]:
        """Count one pairing's deal, and return each game's shares of the win for the ratings."""
        faultless = not any(game.outcome.fault for game in games)
        if len(self._seats) == 1:
            scores = _solo_scores(games)
            for side, game in enumerate(games):
                self._add_game(pairing, game, {side: scores[side]}, faultless)
            return [scores, scores[::-1]]
        shares = []
        for game, sides in zip(games, self._seatings, strict=True):
            winners = game.outcome.winners or self._seats
            shares.append([(seat in winners) / len(winners) for seat in self._seats])
            won = sum(
                side for seat, side in zip(self._seats, sides, strict=True) if seat in winners
            )
            second = won / len(winners) if game.outcome.winners else 0.5
            self._add_game(pairing, game, {0: 1 - second, 1: second}, faultless)
        return shares

    def _add_game(
        self, pairing: tuple[str, str], game: Played, scores: Mapping[int, float], faultless: bool
    ) -> None:
        outcome, sides, sums = game.outcome, self._seatings[game.fixture.seating], self._deal_sums
        self._endings[outcome.cause] += 1
        for side, score in scores.items():
            name = pairing[side]
            sums["score", name].append(score)
            sums["against", name, pairing[1 - side]].append(score)
            if faultless:
                sums["faultless", name].append(score)
            if sides.count(side) == 1:
                sums["seat", name, self._seats[sides.index(side)]].append(score)
            result = "wins" if score == 1 else "losses" if score == 0 else "draws"
            self._bots[name].endings[outcome.cause][result] += 1
        for index, seat in enumerate(self._seats):
            name = pairing[sides[index]]
            self._bots[name].decisions += outcome.decisions[index]
            self._bots[name].seconds += outcome.seconds[index]
            if outcome.scores is not None:
                sums["points", name].append(outcome.scores[index])
                self._wins[seat] += seat in outcome.winners
                sums["wins", seat].append(seat in outcome.winners)

    def _add_fault(self, pairing: tuple[str, str], game: Played) -> None:
        if (fault := game.outcome.fault) is None:
            return
        name = pairing[self._seatings[game.fixture.seating][self._seats.index(fault["seat"])]]
        faults = self._bots[name].faults
        faults[fault["kind"]] += 1
        if faults[fault["kind"]] <= _FAULTS_SHOWN_PER_KIND:
            record = self._store.record(game.id)
            self._faults.append(Fault(bot=name, game=game.id, record=record, **fault))

    def _standing(
        self, fit: Fit, bot: int, below: int | None, adjusted: AdjustedStanding | None
    ) -> Standing:
        name, rating = self._names[bot], fit.rating(bot, self._numbers.get(self._plan["anchor"]))
        lead = (None, None) if below is None else fit.lead(bot, below)
        totals, score = self._bots[name], self._score("score", name)
        return Standing(
            name=name,
            spec=self._plan["bots"][name],
            rating=rating[0],
            interval=rating[1],
            lead=lead[0],
            lead_interval=lead[1],
            score=score.score,
            score_interval=score.interval,
            games=score.games,
            faults=totals.faults.total(),
            faults_by_kind=dict(totals.faults),
            without_faults=self._score("faultless", name),
            points=self._means["points", name].value,
            by_seat={seat: self._score("seat", name, seat) for seat in self._seats},
            by_ending={
                cause: {result: counts[result] for result in ("wins", "draws", "losses")}
                for cause, counts in sorted(totals.endings.items())
            },
            adjusted=adjusted,
        )

    def _cross_table(self) -> dict[str, dict[str, Score]]:
        table: dict[str, dict[str, Score]] = {name: {} for name in self._names}
        for pairing in self.pairings:
            for name, other in itertools.permutations(pairing):
                table[name][other] = self._score("against", name, other)
        return table

    def _score(self, *key: str) -> Score:
        return Score(*self._share(*key), self._means[key].games)

    def _share(self, *key: str) -> tuple[float, Interval]:
        return self._means[key].share(any_time=self._any_time)

    def _timings(self, played: int, seconds: float) -> dict[str, Any]:
        return {
            "games_played": played,
            "seconds": seconds,
            "seconds_per_decision": {
                name: totals.seconds / totals.decisions if totals.decisions else None
                for name, totals in self._bots.items()
            },
        }


def _solo_scores(games: list[Played]) -> list[float]:
    """Alone at the table, the bot with more points wins the deal. A forfeit has the fewest."""
    first, second = (game.outcome.scores or [] for game in games)
    score = 0.5 if first == second else float(first > second)
    return [score, 1 - score]
