"""Why one move beats another: both are played on with the same secrets and dice, and compared."""

import math
import statistics
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from trove_ai._model.game import View
from trove_ai._model.gauge import Gauge
from trove_core.position import OVER, Position
from trove_core.search.foresight import Foresight

#: The mover's views at each moment, in each game that a line is played on.
Futures = list[list[Position]]

_GAMES = 120
#: A difference is told only if it is so many standard errors, and at least this large.
_SURE = 2.5
_LEAST_SHARE, _LEAST_AMOUNT = 0.1, 0.25
#: An amount may have no meaning in some games, such as the way to a Pit that has not been found.
_LEAST_GAMES = 0.9 * _GAMES
#: The moments that `Foresight.play_on` gives, and how much each counts.
_MOMENTS = {"by the end of this turn": 1.0, "by your next turn": 0.7}
_WORTH_OF_WINNING = 100


@dataclass(frozen=True, slots=True)
class _Difference:
    moment: str
    words: str
    is_event: bool
    first: float
    second: float
    is_exact: bool
    #: Above 0 if it favours the first move.
    weight: float

    def __str__(self) -> str:
        if self.is_event:
            first, second = round(10 * self.first), round(10 * self.second)
            return f"{self.words} in {first} game{'s' * (first != 1)} of 10, against {second}"
        one = round(self.first, 1) == 1
        said = self.words.format(_number(self.first), s="s" * (not one), ies="y" if one else "ies")
        return f"{said}{'' if self.is_exact else ' on average'}, against {_number(self.second)}"


class Comparison(NamedTuple):
    #: A sentence on what surely differs, or "" if nothing does.
    words: str = ""
    favours_first: bool = False
    #: Whether both lines leave the mover with the same views, in every game.
    is_same: bool = False


def play_on(foresight: Foresight, line: list[int]) -> Futures:
    return [foresight.play_on(line, game) for game in range(_GAMES)]


def compare(view: View, first: Futures, second: Futures) -> Comparison:
    """Of two lines of the mover's."""
    futures = first, second
    # Unlike moves may also meet in a game's end, as when the Dragon dies whatever it gives up.
    if all(one == other and one[0].mover != OVER for one, other in zip(*futures, strict=True)):
        return Comparison(is_same=True)
    distinct = {end for games in futures for ends in games for end in ends}
    read = {end: _read(view, end) for end in distinct}
    found = [
        difference
        for index, moment in enumerate(_MOMENTS)
        for difference in _differences(
            moment, *([read[ends[index]] for ends in games] for games in futures)
        )
    ]
    if not found:
        return Comparison()
    lead = max(found, key=lambda each: (each.weight > 0, abs(each.weight)))
    # The same figures are mostly the same fact, in other words.
    others = [
        each
        for each in found
        if each.moment == lead.moment and (each.first, each.second) != (lead.first, lead.second)
    ]
    opening = lead.moment.capitalize() if lead.weight > 0 else f"It has a price: {lead.moment}"
    if not others:
        return Comparison(f"{opening}, {lead}.", lead.weight > 0)
    other = max(others, key=lambda each: abs(each.weight))
    joint = "and" if (other.weight > 0) == (lead.weight > 0) else "but"
    return Comparison(f"{opening}, {lead}; {joint} {other}.", lead.weight > 0)


def _read(view: View, end: Position) -> dict[str, Gauge]:
    ruleset, seat = view._ruleset, str(view.seat)
    gauges = ruleset.gauges(end, seat)
    if not ruleset.engine.for_points:
        is_over = end.mover == OVER
        has_won = is_over and seat in ruleset.winners(end.scores())
        gauges += [
            Gauge("the game is won", has_won, _WORTH_OF_WINNING),
            Gauge("the game is lost", is_over and not has_won, -_WORTH_OF_WINNING),
        ]
    return {gauge.words: gauge for gauge in gauges if gauge.value is not None}


def _differences(
    moment: str, firsts: list[dict[str, Gauge]], seconds: list[dict[str, Gauge]]
) -> Iterator[_Difference]:
    for words, gauge in {words: gauge for game in firsts for words, gauge in game.items()}.items():
        pairs = [
            (one[words].value or 0, other[words].value or 0)
            for one, other in zip(firsts, seconds, strict=True)
            if words in one and words in other
        ]
        if len(pairs) < _LEAST_GAMES:
            continue
        one, other = zip(*pairs, strict=True)
        gaps = [a - b for a, b in pairs]
        gap = statistics.fmean(gaps)
        error = math.dist(gaps, [gap] * len(gaps)) / len(gaps)
        is_event = isinstance(gauge.value, bool)
        if abs(gap) > max(_SURE * error, _LEAST_SHARE if is_event else _LEAST_AMOUNT):
            yield _Difference(
                moment,
                words,
                is_event,
                statistics.fmean(one),
                statistics.fmean(other),
                is_exact=len(set(one)) == len(set(other)) == 1,
                weight=gap * gauge.worth * _MOMENTS[moment],
            )


def _number(value: float) -> str:
    return f"{round(value, 1):g}"
