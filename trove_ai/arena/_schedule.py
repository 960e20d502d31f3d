"""Who meets whom, in which seats, and with what luck."""

import hashlib
import itertools
from collections.abc import Sequence
from typing import NamedTuple

from trove_ai._io.seeds import derive_seed

# About 20 ms, once a run. A bot that wants to find the run's seed pays that for each guess.
_STRETCHING_ROUNDS = 50_000


class Fixture(NamedTuple):
    """One game of the schedule. `seating` is an index into `seatings`."""

    deal: int
    first: str
    second: str
    seating: int


def seatings(seats: int) -> list[tuple[int, ...]]:
    """For each game of a deal, which of two bots (0 or 1) holds each seat.

    Each bot holds each seat alone. With two seats, the second half would repeat the first.
    """
    alone = [
        tuple(bot if seat == own else 1 - bot for seat in range(seats))
        for bot in (0, 1)
        for own in range(seats)
    ]
    return list(dict.fromkeys(alone))


def pairings(names: Sequence[str], gauntlet: Sequence[str]) -> list[tuple[str, str]]:
    """Every two bots, or with a *gauntlet*, each of its bots with each of the others.

    They are sorted, so that the order in which the bots were listed changes nothing.
    """
    return [
        (first, second)
        for first, second in itertools.combinations(sorted(names), 2)
        if not gauntlet or (first in gauntlet) != (second in gauntlet)
    ]


class Luck:
    """The seeds of a run. Neither a deal's nor a player's can be worked out from the other."""

    def __init__(self, seed: int) -> None:
        self._key = hashlib.pbkdf2_hmac(
            "sha256", str(seed).encode(), b"trove-ai arena", _STRETCHING_ROUNDS
        ).hex()

    def of_deal(self, deal: int) -> int:
        return derive_seed(self._key, "deal", deal)

    def of_player(self, deal: int, seat: int) -> int:
        # Whoever holds the seat gets the same seed, so bots that are alike differ less by luck.
        return derive_seed(self._key, "player", deal, seat)
