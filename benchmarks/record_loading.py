"""Times the loading of records from the usual length up to the limit.

    python benchmarks/record_loading.py

It fails if ten times the steps cost more than fifteen times as much.
"""

import itertools
import json
import sys
import time
import timeit
from pathlib import Path

from trove_ai import Game

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from limits.long_record import long_record


def seconds(steps):
    text = json.dumps(long_record(steps))
    return min(timeit.repeat(lambda: Game.from_json(text), timer=time.process_time, number=1))


def main():
    costs = {steps: seconds(steps) for steps in (250, 2500, 25_000, 250_000)}
    for steps, cost in costs.items():
        print(f"{steps:>8,} steps: {cost * 1e3:7.1f} ms, {cost / steps * 1e6:5.1f} µs a step")
    sys.exit(any(long > 15 * short for short, long in itertools.pairwise(costs.values())))


if __name__ == "__main__":
    main()
