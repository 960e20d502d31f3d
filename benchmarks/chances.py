"""Whether the chances that a bot gives come true, in games that it plays against itself.

python benchmarks/chances.py --games 1000 --seed 1
python benchmarks/chances.py --game caverna --games 300 --seed 1
"""

import argparse
import functools
import math
import random

from trove_ai import Bot, Game
from trove_ai._workers import run_jobs
from trove_ai.arena._schedule import Luck

LINE_UPS = {
    "trove": [f"knight,goblins{more}" for more in ("", ",dragon", ",cave", ",dragon,cave")],
    "caverna": ["dwarves,dwarves", "adventurers,dwarves", "dwarves,dwarves,dwarves"],
}
LEVELS = (0.2, 0.5, 0.8)
NEAR = 0.05
#: The share of decisions at which chances are asked for.
ASKED = 0.05


def forecasts(game_name: str, spec: str, luck: Luck, deal: int) -> list[tuple[float, float]]:
    """At some moments and from any viewer: each seat's chance, and its share of the win."""
    seats = LINE_UPS[game_name][deal % len(LINE_UPS[game_name])]
    game = Game(game_name, seats=seats, seed=luck.of_deal(deal))
    bot, rng = Bot(spec, seed=luck.of_player(deal, 0)), random.Random(luck.of_player(deal, 1))
    views = []
    while game.to_move:
        views.append(game.view(rng.choice([*game.seats, None])))
        game.play(bot.choose(game.view(game.to_move)))
    return [
        (chance, (seat in game.winners) / max(len(game.winners), 1))
        for view in views
        if rng.random() < ASKED
        for seat, chance in bot.chances(view).items()
    ]


def row(games: list[list[tuple[float, float]]], level: float) -> str:
    near = [[pair for pair in game if abs(pair[0] - level) < NEAR] for game in games]
    count = sum(map(len, near))
    given, won = (sum(pair[part] for game in near for pair in game) / count for part in (0, 1))
    # The positions of one game share its result, so the error is taken over games.
    error = math.hypot(*(sum(result - won for _, result in game) for game in near)) / count
    return f"| {given:.1%} | {won:.1%} ± {196 * error:.1f} | {count:,} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--bot", default="expert:iterations=50")
    parser.add_argument("--game", choices=LINE_UPS, default="trove")
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--seed", type=int, required=True)
    parser.add_argument("--workers", type=int)
    args = parser.parse_args()
    job = functools.partial(forecasts, args.game, args.bot, Luck(args.seed))
    batches = run_jobs(job, range(args.games), workers=args.workers)
    games = [pairs for batch in batches for _, pairs in batch]
    print("| given | won | positions |\n|---|---|---|")
    for level in LEVELS:
        print(row(games, level))


if __name__ == "__main__":
    main()
