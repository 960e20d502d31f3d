"""How the shipped network of Trove fares, on sets that it never saw, against one adapted to each.

python benchmarks/adapting.py --seed 1
python benchmarks/adapting.py earlier --seed 1 --workers 0

The set `earlier` is the tests'. In `first` and `second`, every part is made at random.
"""

import argparse
import itertools
import random
import tempfile
import tomllib
from pathlib import Path
from typing import Any

from strength import OTHER_SET, TWO, percent

from trove_ai import arena
from trove_ai.games.trove import DEFAULT_COMPONENTS
from trove_ai.games.trove._random_rules import random_components
from trove_ai.training import train

SETS = ("earlier", "first", "second")
BOT = "expert:iterations=100"


def unseen_set(name: str, seed: int) -> dict[str, Any]:
    if name == "earlier":
        return tomllib.loads(OTHER_SET.read_text())
    default, rng = tomllib.loads(DEFAULT_COMPONENTS.read_text()), random.Random(f"{name} {seed}")
    parts = [part for part in default if isinstance(default[part], dict)]
    sets = (random_components(default, rng) for _ in itertools.count())
    return next(each for each in sets if all(each[part] != default[part] for part in parts))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("sets", nargs="*", help=f"any of {', '.join(SETS)}; by default all")
    parser.add_argument("--generations", type=int, default=6)
    parser.add_argument("--deals", type=int, default=400)
    parser.add_argument("--seed", type=int, required=True)
    parser.add_argument("--workers", type=int)
    args = parser.parse_args()
    if unknown := set(args.sets) - set(SETS):
        parser.error(f"no such set: {', '.join(sorted(unknown))}")
    print("| set | the shipped network's score |\n|---|---|")
    for name in args.sets or SETS:
        how = {"components": unseen_set(name, args.seed), "workers": args.workers}
        with tempfile.TemporaryDirectory() as folder:
            adapted = Path(folder, "adapted.weights")
            train(adapted, generations=args.generations, progress=True, **how)
            rival = f"{BOT},weights={adapted}"
            report = arena.match(BOT, rival, seats=TWO, deals=args.deals, seed=args.seed, **how)
        print(f"| {name} | {percent(report.adjusted)} |", flush=True)


if __name__ == "__main__":
    main()
