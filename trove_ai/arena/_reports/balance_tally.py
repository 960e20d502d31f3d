"""Turns the games of a balance run into its report."""

from collections import Counter, defaultdict
from collections.abc import Callable
from typing import Any

from trove_ai._model.registry import ruleset_class
from trove_ai.arena._reports.balance import Estimate, Measures, SetResult
from trove_ai.arena._reports.reports import BalanceReport
from trove_ai.arena._reports.tournament import Fault
from trove_ai.arena._stats.means import Mean
from trove_ai.arena._stats.medians import median
from trove_ai.arena._store.database import Played, Store
from trove_ai.arena._store.outcome import Outcome

_Key = tuple[str, ...]
_FAULTS_SHOWN = 3


class BalanceTally:
    """Each set plays one game a deal. A forfeit says nothing of a set, and is counted apart."""

    games_per_pairing = 1
    decided = False

    def __init__(self, store: Store) -> None:
        self._store = store
        self._setup, plan = store.get("setup"), store.get("plan")
        self._sets: list[str] = plan["sets"]
        self._seats: dict[str, list[str]] = plan.get("seats") or dict.fromkeys(
            self._sets, self._setup["seats"]
        )
        firsts = {tuple(self._seats[name]): name for name in reversed(self._sets)}
        self._baselines = {name: firsts[tuple(self._seats[name])] for name in self._sets}
        self._causes = ruleset_class(self._setup["game"]).causes
        self.deals: int = plan["deals"]
        self.pairings = [(name, name) for name in self._sets]
        self._levels = {name: defaultdict[_Key, Mean](Mean) for name in self._sets}
        self._changes = {
            name: defaultdict[_Key, Mean](Mean)
            for name in self._sets
            if name not in firsts.values()
        }
        self._counts = {name: defaultdict[str, Counter[int]](Counter) for name in self._sets}
        self._forfeits: Counter[str] = Counter()
        self._faults: list[Fault] = []
        self._games = 0

    @property
    def finished(self) -> bool:
        return self._games == self.deals * len(self._sets)

    def add(self, games: list[Played]) -> None:
        measured = {}
        for game in sorted(games, key=lambda game: game.fixture):
            name = game.fixture.first
            if name not in self._levels:
                continue
            self._games += 1
            if game.outcome.fault is None:
                measured[name] = self._measure(name, game.outcome)
                continue
            self._forfeits[name] += 1
            if len(self._faults) < _FAULTS_SHOWN:
                bot, record = self._setup["bot"]["spec"], self._store.record(game.id)
                self._faults.append(Fault(bot, game.id, record=record, **game.outcome.fault))
        for name, values in measured.items():
            first = measured.get(self._baselines[name], {})
            for key, value in values.items():
                self._levels[name][key].add(value)
                if key in first and name in self._changes:
                    # A change runs from -1 to 1 if it is of a share, and is kept from 0 to 1.
                    self._changes[name][key].add((value - first[key] + 1) / 2)

    def report(self, played: int = 0, seconds: float = 0) -> BalanceReport:
        return BalanceReport(
            game=self._setup["game"],
            seats=tuple(self._setup["seats"]),
            bot=self._setup["bot"]["spec"],
            seed=self._setup["seed"],
            finished=self.finished,
            games=self._games,
            sets=tuple(map(self._result, self._sets)),
            faults=tuple(self._faults),
            timings={"games_played": played, "seconds": seconds},
        )

    def _measure(self, name: str, outcome: Outcome) -> dict[_Key, float]:
        values: dict[_Key, float] = {
            ("no_winner",): not outcome.winners,
            ("decisions",): sum(outcome.decisions),
        }
        for seat, points in zip(self._seats[name], outcome.scores or (), strict=True):
            values["win_rates", seat] = seat in outcome.winners
            values["points", seat] = points
        for fact, value in (outcome.facts or {}).items():
            values["shares" if isinstance(value, bool) else "means", fact] = value
            if not isinstance(value, bool):
                self._counts[name][fact][value] += 1
        return values | {("endings", cause): cause == outcome.cause for cause in self._causes}

    def _result(self, name: str) -> SetResult:
        levels, changes = self._levels[name], self._changes.get(name)
        medians = {fact: Estimate(*median(counts)) for fact, counts in self._counts[name].items()}
        return SetResult(
            name=name,
            seats=tuple(self._seats[name]),
            games=levels["decisions",].games,
            forfeits=self._forfeits[name],
            measures=self._measures(name, levels, lambda value: value, medians),
            change=None
            if changes is None
            else self._measures(name, changes, lambda kept: 2 * kept - 1, {}),
        )

    def _measures(
        self,
        name: str,
        means: dict[_Key, Mean],
        restore: Callable[[float], float],
        medians: dict[str, Estimate],
    ) -> Measures:
        def estimate(*key: str, bounded: bool = True) -> Estimate:
            mean = means[key]
            value = None if mean.value is None else restore(mean.value)
            interval: Any = mean.share()[1] if bounded else mean.interval()
            return Estimate(value, interval and (restore(interval[0]), restore(interval[1])))

        seats, keys = self._seats[name], list(self._levels[name])
        return Measures(
            win_rates={seat: estimate("win_rates", seat) for seat in seats},
            no_winner=estimate("no_winner"),
            endings={cause: estimate("endings", cause) for cause in self._causes},
            points={seat: estimate("points", seat, bounded=False) for seat in seats},
            decisions=estimate("decisions", bounded=False),
            shares={key[1]: estimate(*key) for key in keys if key[0] == "shares"},
            means={key[1]: estimate(*key, bounded=False) for key in keys if key[0] == "means"},
            medians=medians,
        )
