"""Makes 100,000 decisions in one process, and shows whether its memory stays flat.

    python benchmarks/memory.py

It fails if the resident memory grows by more than 2 MB after the first fifth.
"""

import argparse
import itertools
import sys

import psutil

from trove_ai import Bot, Game

SPECS = ["expert:iterations=4", "medium", "guided:iterations=1", "ismcts:iterations=1", "greedy"]
CASES = [{"seats": "knight,goblins"}, {"seats": "knight,goblins,dragon,cave"}, {"name": "caverna"}]


def decisions():
    """Yields after each decision that had a choice. A few use JSON, a thread, or two."""
    bots = [Bot(spec) for spec in SPECS]
    threaded, count = Bot("expert:iterations=4", threads=2), 0
    for seed, case in enumerate(itertools.cycle(CASES)):
        game = Game(**case, seed=seed)
        while not game.over:
            view = game.view(game.to_move)
            if len(actions := view.legal_actions()) == 1:
                game.play(actions[0])
                continue
            count += 1
            if count % 101 == 0:
                game.play(threaded.start(view.to_json()).result())
            else:
                game.play(bots[count % len(bots)].choose(view))
            yield


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--decisions", type=int, default=100_000)
    tenth, made, sizes = parser.parse_args().decisions // 10, decisions(), []
    for part in range(1, 11):
        for _ in range(tenth):
            next(made)
        sizes.append(psutil.Process().memory_info().rss / 2**20)
        print(f"{part * tenth:>9,} decisions: {sizes[-1]:.1f} MB", flush=True)
    sys.exit(sizes[-1] - sizes[1] > 2)


if __name__ == "__main__":
    main()
