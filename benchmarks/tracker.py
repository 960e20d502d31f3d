"""Whether trackers keep each seat's view through random games, and how long a `tell` takes.

    python benchmarks/tracker.py --games 1000

Each tracker is told only the words of the steps as its seat saw them. Its view is compared with the
game's after every step, whoever is to move.
"""

import argparse
import gc
import random
import statistics
import sys
import time
from array import array
from typing import Any

from trove_ai import Game, Tracker

CASES: list[dict[str, Any]] = [
    {"name": "trove", "seats": "knight,goblins"},
    {"name": "trove", "seats": "knight,goblins,dragon"},
    {"name": "trove", "seats": "knight,goblins,cave"},
    {"name": "trove", "seats": "knight,goblins,dragon,cave"},
    {"name": "caverna", "seats": "adventurers,dwarves"},
    {"name": "kuhn", "seats": "first,second"},
]


def follow(case: dict[str, Any], seed: int, clock: "array[float]") -> bool:
    """Whether every tracker kept its view through one game. The time of each `tell` is added."""
    rng, game = random.Random(seed), Game(**case, seed=seed, chance="manual")
    trackers = {seat: Tracker(**case, seat=seat) for seat in game.seats}
    while not game.over:
        if outcomes := game.outcomes():
            (action,) = rng.choices(list(outcomes), list(outcomes.values()))
        else:
            action = rng.choice(game.legal_actions())
        before = game._position()
        game.play(action)
        for viewer, (seat, tracker) in enumerate(trackers.items()):
            # What `history` gives, without its sentences, which take far longer than a `tell`.
            words = str(game._ruleset.notation.action(before.seen(action._code, viewer)))
            started = time.perf_counter()
            tracker.tell(words)
            clock.append(time.perf_counter() - started)
            if tracker.view != game.view(seat):
                return False
    return True


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=1000, help="of each line-up")
    games, failed = parser.parse_args().games, 0
    # Or the slowest `tell` is whichever one Python picks to look through all that was imported.
    for case in CASES:
        Tracker(**case, seat=None)
    gc.freeze()
    print("| game | games kept | tells | median | slowest |")
    print("|---|---|---|---|---|")
    for case in CASES:
        clock = array("d")
        kept = sum(follow(case, seed, clock) for seed in range(games))
        failed += games - kept
        print(
            f"| {case['name']}: {case['seats']} | {kept:,} of {games:,} | {len(clock):,} "
            f"| {statistics.median(clock) * 1e6:.0f} µs | {max(clock) * 1e3:.1f} ms |",
            flush=True,
        )
    return int(failed > 0)


if __name__ == "__main__":
    sys.exit(main())
