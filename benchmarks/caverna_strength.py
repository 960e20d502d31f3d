"""Measures a Caverna bot: its solo points, or how the two folk fare when it plays both.

python benchmarks/caverna_strength.py solo expert:time=1 --games 10 --seed 1
python benchmarks/caverna_strength.py folk greedy --games 1000 --seed 1
"""

import argparse
import functools

from tqdm import tqdm

from trove_ai import Bot, Game
from trove_ai._workers import run_jobs
from trove_ai.arena._schedule import Luck
from trove_ai.arena._stats.means import Mean


def play(seats: list[str], spec: str, luck: Luck, deal: int) -> tuple[dict[str, float], float]:
    """The points, and the first seat's share of the win."""
    game = Game("caverna", seats=seats, seed=luck.of_deal(deal))
    bots = {seat: Bot(spec, seed=luck.of_player(deal, index)) for index, seat in enumerate(seats)}
    while game.to_move:
        game.play(bots[game.to_move].choose(game.view(game.to_move)))
    return game.scores, (seats[0] in game.winners) / max(len(game.winners), 1)


def play_all(seats: list[str], args: argparse.Namespace) -> list[tuple[dict[str, float], float]]:
    job = functools.partial(play, seats, args.spec, Luck(args.seed))
    batches = run_jobs(job, range(args.games), workers=args.workers, timed="time" in args.spec)
    results = (result for batch in batches for _, result in batch)
    return list(tqdm(results, total=args.games, unit="game", disable=None))


def summary(points: list[float]) -> str:
    """The mean, with the half width of its 95% interval."""
    mean = Mean()
    for each in points:
        mean.add(each)
    low, high = mean.interval()
    return f"{mean.value:.1f} ± {(high - low) / 2:.1f} points, {min(points)} to {max(points)}"


def solo(args: argparse.Namespace) -> None:
    for seat in ("dwarves", "adventurers"):
        points = [scores[seat] for scores, _ in play_all([seat], args)]
        print(f"{seat}: {summary(points)}", flush=True)


def folk(args: argparse.Namespace) -> None:
    seats = ["adventurers", "dwarves"]
    played, wins = play_all(seats, args), Mean()
    for _, share in played:
        wins.add(share, 1)
    share, (low, high) = wins.share()
    print(f"the Adventurers win {share:.1%} ({low:.1%} to {high:.1%})")
    for seat in seats:
        print(f"{seat}: {summary([scores[seat] for scores, _ in played])}")


def main() -> None:
    measures = {"solo": solo, "folk": folk}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("measure", choices=measures)
    parser.add_argument("spec", help="the bot, such as greedy")
    parser.add_argument("--games", type=int, default=20)
    parser.add_argument("--seed", type=int, required=True)
    parser.add_argument("--workers", type=int)
    args = parser.parse_args()
    if args.games < 2:
        parser.error("an interval needs 2 games or more")
    measures[args.measure](args)


if __name__ == "__main__":
    main()
