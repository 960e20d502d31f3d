"""The generalised sequential probability ratio test, on the scores of whole deals."""

import math
from collections import Counter
from dataclasses import dataclass
from typing import Any, Literal

from trove_ai._io.wording import quoted
from trove_ai.arena._stats.means import Mean, expected_score
from trove_ai.errors import UsageError

_MAX_ELO = 1000
_MAX_TRACE = 1000
# Wald's bounds hold for known distributions. Ours are fitted, and with his bounds the error
# rates sit right at alpha and beta, so only this share of each is spent.
_SPENT = 0.8
# Adjusted scores are taken to hold this many deals that are as far off as a plain one can be.
_UNSEEN_DEALS = 2.5

Verdict = Literal["H0", "H1", "neither"]


@dataclass(frozen=True, slots=True)
class Sprt:
    """A test of "the first bot leads by *elo0*" (H0) against "it leads by *elo1*" (H1).

    *alpha* is the greatest chance of accepting H1 when H0 is true, and *beta* the reverse.
    """

    elo0: float
    elo1: float
    alpha: float = 0.05
    beta: float = 0.05

    def __post_init__(self) -> None:
        numbers = all(isinstance(each, int | float) for each in (self.elo0, self.elo1))
        if not (numbers and -_MAX_ELO <= self.elo0 < self.elo1 <= _MAX_ELO):
            raise UsageError(
                f"an SPRT needs ELO0 below ELO1, both within {_MAX_ELO} of zero, "
                f"not {quoted(self.elo0)} and {quoted(self.elo1)}"
            )
        for name, rate in (("alpha", self.alpha), ("beta", self.beta)):
            if not (isinstance(rate, float) and 0 < rate < 0.5):
                raise UsageError(f"{name} must be above 0 and below 0.5, not {quoted(rate)}")


@dataclass(frozen=True, slots=True)
class SprtResult:
    """Where a test stands. `trace` holds pairs of deals played and log-likelihood ratio.

    `accepted` is ``"neither"`` once the lead is known to lie between the two, and None until the
    test ends.
    """

    elo0: float
    elo1: float
    alpha: float
    beta: float
    accepted: Verdict | None
    llr: float
    bounds: tuple[float, float]
    trace: tuple[tuple[int, float], ...]


def read_sprt(value: Any) -> Sprt | None:
    """A test given as itself, as numbers, or as text such as ``0,10``."""
    if value is None or isinstance(value, Sprt):
        return value
    try:
        numbers = [float(each) for each in (value.split(",") if isinstance(value, str) else value)]
    except (TypeError, ValueError):
        numbers = []
    if len(numbers) not in (2, 4):
        raise UsageError(
            f"an SPRT is ELO0,ELO1 or ELO0,ELO1,ALPHA,BETA, such as 0,10, not {quoted(value)}"
        )
    return Sprt(*numbers)


class SequentialTest:
    """Takes deals in the order of the schedule, since quick games are not a fair sample."""

    def __init__(self, sprt: Sprt, *, adjusted: bool = False) -> None:
        self._sprt = sprt
        self._hypotheses = expected_score(sprt.elo0), expected_score(sprt.elo1)
        self._model = _AdjustedScores() if adjusted else _PlainScores()
        self._mean = Mean()
        self._bounds = (math.log(_SPENT * sprt.beta), -math.log(_SPENT * sprt.alpha))
        self._deals = 0
        self._llr = 0.0
        self._trace = [(0, 0.0)]
        self._stride = 1
        self.accepted: Verdict | None = None

    def add(self, score: float) -> None:
        self._model.add(score)
        self._mean.add(score)
        self._deals += 1
        self._llr = self._model.log_ratio(*self._hypotheses)
        if not self._bounds[0] < self._llr < self._bounds[1]:
            self.accepted = "H1" if self._llr > 0 else "H0"
        elif self._is_between():
            self.accepted = "neither"
        if self._deals % self._stride == 0:
            self._trace.append((self._deals, self._llr))
        if len(self._trace) > _MAX_TRACE:
            self._trace = self._trace[::2]
            self._stride *= 2

    def result(self) -> SprtResult:
        sprt = self._sprt
        trace = tuple(dict([*self._trace, (self._deals, self._llr)]).items())
        return SprtResult(
            sprt.elo0, sprt.elo1, sprt.alpha, sprt.beta,
            self.accepted, self._llr, self._bounds, trace,
        )  # fmt: skip

    def _is_between(self) -> bool:
        # Halfway between the hypotheses the ratio drifts nowhere, and with level deals never moves.
        least, most = self._hypotheses
        if not least < self._mean.total / self._deals < most:
            return False
        low, high = self._mean.share(any_time=True)[1]
        return least < low and high < most


class _AdjustedScores:
    """Scores without bounds, as a normal curve whose variance is fitted under each hypothesis."""

    def __init__(self) -> None:
        self._deals, self._total, self._squares = 0, 0.0, 0.0

    def add(self, score: float) -> None:
        self._deals += 1
        self._total += score
        self._squares += score * score

    def log_ratio(self, mean0: float, mean1: float) -> float:
        unseen = _UNSEEN_DEALS * max(mean1, 1 - mean0) ** 2
        misfit0, misfit1 = (
            unseen + self._squares - 2 * mean * self._total + self._deals * mean**2
            for mean in (mean0, mean1)
        )
        return self._deals / 2 * math.log(misfit0 / misfit1)


class _PlainScores:
    """Scores from 0 to 1 that take few values, with any distribution."""

    def __init__(self) -> None:
        self._scores: Counter[float] = Counter()

    def add(self, score: float) -> None:
        self._scores[round(score, 9)] += 1

    def log_ratio(self, mean0: float, mean1: float) -> float:
        return self._misfit(mean0) - self._misfit(mean1)

    def _misfit(self, mean: float) -> float:
        """The log-likelihood lost by the best distribution on [0, 1] with this mean score.

        This is its dual form, a maximum over one tilt. The distribution may put weight on sweeps
        that have not been seen, so a run of equal deals does not end the test early.
        """
        from scipy.optimize import brentq

        gaps = [(score - mean, count) for score, count in self._scores.items()]

        def slope(tilt: float) -> float:
            return sum(count * gap / (1 + tilt * gap) for gap, count in gaps)

        inside = 1 - 1e-9
        least, most = -inside / (1 - mean), inside / mean
        if slope(least) <= 0:
            tilt = least
        elif slope(most) >= 0:
            tilt = most
        else:
            tilt = brentq(slope, least, most, xtol=1e-9)
        return sum(count * math.log1p(tilt * gap) for gap, count in gaps)
