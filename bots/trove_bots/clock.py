"""How much of a turn's time one decision gets: its share of the policy's doubts in that turn."""

from trove_core.search.foresight import Foresight

#: A decision with less doubt than this is obvious.
_OBVIOUS = 0.04
#: Doubt that is allowed for beyond what the policy foresees, so that some time is always left.
_UNFORESEEN = 0.3
#: Where no clock says what a turn has used so far, about what its earlier decisions come to.
_EARLIER = 1.5


def share_of_turn(foresight: Foresight, codes: list[int], *, clocked: bool) -> float:
    """The share for a choice among *codes*: of the time left if *clocked*, or of the whole."""
    if len(codes) == 1:
        return 0
    now, later = foresight.doubts(codes)
    return 0 if now < _OBVIOUS else now / (now + later + (_UNFORESEEN if clocked else _EARLIER))
