"""Prints the tables of strength in docs/benchmarks.md, as Markdown.

python benchmarks/strength.py
python benchmarks/strength.py levels thinking --scale 4

Each match has a seed of its own, which no tuning may use.
"""

import argparse
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from trove_ai import arena

EXPERT = "expert:time=0.01"
TWO = ("knight", "goblins")
FOUR = ("knight", "goblins", "dragon", "cave")
OTHER_SET = Path(__file__).parent.parent / "tests" / "trove" / "components.toml"


@dataclass(frozen=True)
class Match:
    first: str
    second: str
    deals: int
    seed: int
    seats: tuple[str, ...] = TWO
    components: Path | None = None


def timed(name: str) -> str:
    return f"{name}:time=0.01"


def skilled(skill: float) -> str:
    return f"expert:skill={skill},iterations=1000"


TABLES = {
    "levels": [
        Match("beginner", "random", 100, 70_001),
        Match("easy", "beginner", 400, 70_002),
        Match("medium", "easy", 400, 70_003),
        Match("hard", "medium", 400, 70_004),
        Match("expert:iterations=1000", "hard", 120, 70_005),
    ],
    "skill": [
        Match(skilled(0.35), skilled(0), 200, 70_006),
        Match(skilled(0.7), skilled(0.35), 200, 70_007),
        Match(skilled(1), skilled(0.7), 80, 70_008),
    ],
    "thinking": [Match("expert:iterations=500", "expert:iterations=50", 300, 70_011)],
    "two": [
        Match(EXPERT, "greedy", 30, 70_021),
        Match(EXPERT, timed("ismcts"), 15, 70_023),
        Match(EXPERT, timed("guided"), 20, 70_025),
    ],
    "four": [
        Match(EXPERT, "greedy", 8, 70_031, FOUR),
        Match(EXPERT, timed("guided"), 24, 70_033, FOUR),
    ],
    "other": [Match(EXPERT, "greedy", 30, 70_041, TWO, OTHER_SET)],
}


def percent(figure: Any) -> str:
    low, high = figure.interval
    return f"{figure.score:.1%} ({100 * low:.1f} to {100 * high:.1f})"


def row(match: Match, scale: float, workers: int | None) -> list[str]:
    report = arena.match(
        match.first,
        match.second,
        seats=match.seats,
        components=match.components,
        deals=max(round(match.deals * scale), 2),
        seed=match.seed,
        workers=workers,
        progress=True,
    )
    alone = {standing.name: standing.by_seat for standing in report.standings}
    # With two seats, the second bot's scores follow from the first's.
    shown = report.bots if len(match.seats) > len(TWO) else report.bots[:1]
    by_seat = [", ".join(f"{alone[bot][seat].score:.0%}" for bot in shown) for seat in match.seats]
    names = [f"`{match.first}`", f"`{match.second}`"]
    return [*names, str(report.deals), percent(report.adjusted), *by_seat]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("tables", nargs="*", help=f"any of {', '.join(TABLES)}; by default all")
    parser.add_argument("--scale", type=float, default=1, help="multiplies the deals")
    parser.add_argument("--workers", type=int)
    args = parser.parse_args()
    if unknown := set(args.tables) - set(TABLES):
        parser.error(f"no such table: {', '.join(sorted(unknown))}")
    for name in args.tables or TABLES:
        heads = ["A", "B", "deals", "A's score", *map(str.title, TABLES[name][0].seats)]
        print(f"\n{name}\n\n| {' | '.join(heads)} |\n{'|---' * len(heads)}|")
        for match in TABLES[name]:
            print(f"| {' | '.join(row(match, args.scale, args.workers))} |", flush=True)


if __name__ == "__main__":
    main()
