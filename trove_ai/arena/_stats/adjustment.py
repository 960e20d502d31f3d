"""How much of the measured luck to take out of a pairing's scores."""

from dataclasses import dataclass

# The weight starts at 1, which is right for a perfect value function, and that guess counts as
# this many deals.
_GUESS_DEALS = 4
_HEAVIEST = 2
# Luck that varies less than this has cancelled within each deal, and the rest is rounding.
_NO_VARIANCE = 1e-12


@dataclass(slots=True)
class LuckWeight:
    """The slope of scores on luck, so that luck that is measured badly adds no noise.

    A deal is adjusted with the `value` from before it is added. Its luck then has no say in its
    own weight, and their product still averages exactly zero.
    """

    _deals: int = 0
    _scores: float = 0
    _lucks: float = 0
    _luck_squares: float = 0
    _products: float = 0

    def add(self, score: float, luck: float) -> None:
        self._deals += 1
        self._scores += score
        self._lucks += luck
        self._luck_squares += luck * luck
        self._products += score * luck

    @property
    def value(self) -> float:
        deals = self._deals
        if self._scores in (0, deals):  # so far, one bot wins whatever the dice do
            return 0
        spread = self._luck_squares - self._lucks**2 / deals
        if spread < _NO_VARIANCE:
            return 1
        slope = (self._products - self._scores * self._lucks / deals) / spread
        return (deals * min(max(slope, 0), _HEAVIEST) + _GUESS_DEALS) / (deals + _GUESS_DEALS)
