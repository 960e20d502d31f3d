"""Plays checked random games at each player count, and says whether everything got used.

python benchmarks/caverna_audit.py --games 10000
"""

import argparse
import sys
from collections import Counter

from tqdm import trange

from trove_ai._model.registry import find_ruleset
from trove_ai.games.caverna import _names as names
from trove_core.games.caverna.vocabulary import MAX_PLAYERS

CHOICES = {"place": names.SPACES, "furnish": names.TILES, "loot": names.LOOT}


def audit(players: int, seeds: range, used: Counter[int], scripted: bool = False) -> list[str]:
    """The faults found. Every other game has the Adventurers, in each seat in turn."""
    faults = []
    for seed in seeds:
        seats = ["dwarves"] * players
        if seed % 2:
            seats[seed // 2 % players] = "adventurers"
        _, steps, fault = find_ruleset("caverna", seats, None, None).engine.audit(seed, scripted)
        used.update(steps)
        if fault:
            faults.append(f"{', '.join(seats)}, seed {seed}, step {len(steps)}: {fault}")
    return faults


def unused(used: Counter[int]) -> list[str]:
    notation = find_ruleset("caverna", None, None, None).notation
    texts = {str(notation.action(code)) for code in used}
    wanted = [f"{kind} {name}" for kind, choices in CHOICES.items() for name in choices]
    return [text for text in wanted if text not in texts]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=10_000, help="at each player count")
    args = parser.parse_args()
    used: Counter[int] = Counter()
    faults = []
    for players in trange(1, MAX_PLAYERS + 1, disable=None):
        faults += audit(players, range(args.games), used)
        # The script reaches the rich positions that random play seldom does.
        faults += audit(players, range(args.games // 10), Counter(), scripted=True)
    print(f"{used.total():,} random steps; {len(faults)} faults; unused: {unused(used) or 'none'}")
    print(*faults[:20], sep="\n")
    sys.exit(bool(faults or unused(used)))


if __name__ == "__main__":
    main()
