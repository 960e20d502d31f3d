"""How many deals does taking the luck out save, is it fair, and what does it cost?

    python benchmarks/arena_luck.py [--deals 600] [saves] [fairness] [cost]

Real games of Trove are played in this process, and timed in CPU time. Run it again whenever the
shipped network changes. It exits with status 1 if a figure misses its aim.
"""

import argparse
import sys
import tempfile
import time
from pathlib import Path

from trove_ai import Bot, arena

TWO, FOUR = ["knight", "goblins"], ["knight", "goblins", "dragon", "cave"]
# The seats, their share of --deals, and how many times fewer deals they should need.
LINE_UPS = [(TWO, 1, 4), (FOUR, 0.25, 2)]
MOST_COST = 0.2


def play(first, second, seats, deals, **keywords):
    deals = max(round(deals), 2)
    return arena.match(first, second, seats=seats, deals=deals, seed=1, workers=0, **keywords)


def figure(result):
    low, high = result.interval
    return f"{result.score:.1%} ({100 * low:.1f} to {100 * high:.1f})"


def show(report):
    print(
        f"  {len(report.seats)} seats, {report.deals} deals: plain {figure(report)}, adjusted "
        f"{figure(report.adjusted)}, saves {report.adjusted.saves:.1f} times",
        flush=True,
    )


def saves(deals):
    print("expert:iterations=30 against hard")
    for seats, share, aim in LINE_UPS:
        report = play("expert:iterations=30", "hard", seats, deals * share)
        show(report)
        yield report.adjusted.saves >= aim


class Reseeded:
    """As strong as `hard`, with other dice. Two copies of a bot would split every deal exactly."""

    def __init__(self, seed):
        self.choose = Bot("hard", seed=seed ^ 1).choose


def fairness(deals):
    print("hard against itself, with other seeds")
    for seats, share, _ in LINE_UPS:
        report = play(Reseeded, "hard", seats, deals * share)
        show(report)
        yield report.adjusted.interval[0] < 0.5 < report.adjusted.interval[1]


def cost(deals):
    print("The same games without and with adjusting")
    play("random", "random", TWO, 2)  # so that imports are not timed
    for seats, share, _ in LINE_UPS:
        trial = timed(100, seats, 2, adjust=False)
        iterations = round(100 * 1e-3 / trial)
        plain, adjusted = (
            timed(iterations, seats, deals * share / 50, adjust=each) for each in (False, True)
        )
        print(
            f"  {len(seats)} seats, expert:iterations={iterations}: {1e3 * plain:.2f} and "
            f"{1e3 * adjusted:.2f} ms a decision, or {adjusted / plain - 1:.0%} more",
            flush=True,
        )
        yield adjusted / plain - 1 < MOST_COST


def timed(iterations, seats, deals, *, adjust):
    """The CPU time of a match, for each of its decisions."""
    bot = f"expert:iterations={iterations}"
    with tempfile.TemporaryDirectory() as folder:
        db = Path(folder, "match.db")
        started = time.process_time()
        play(bot, bot, seats, deals, adjust=adjust, db=db)
        seconds = time.process_time() - started
        return seconds / sum(row["decisions"] for row in arena.list_games(db))


def main():
    checks = {check.__name__: check for check in (saves, fairness, cost)}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--deals", type=int, default=600)
    parser.add_argument("checks", nargs="*", help=f"any of {', '.join(checks)}; by default all")
    arguments = parser.parse_args()
    if unknown := set(arguments.checks) - set(checks):
        parser.error(f"no such check: {min(unknown)}")
    met = [each for name in arguments.checks or checks for each in checks[name](arguments.deals)]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
