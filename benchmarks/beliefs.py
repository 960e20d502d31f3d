"""Measures what beliefs are worth to Trove's Knight, with four seats.

python benchmarks/beliefs.py --seed 1

odds  Her log loss on "is this dark tile a Pillar", as a share of the plain odds', over every dark
      tile as each of her turns begins. Once against a Cave like the other seats, once a random one.
wins  Her wins with beliefs less those without, at equal budgets, on the same deals and against the
      same opponents. The adjusted figure has the luck of the dice taken out.
"""

import argparse
import functools
import math
from collections.abc import Callable
from typing import Any

import numpy as np
from scipy import stats
from tqdm import tqdm

from trove_ai import Bot, Game
from trove_ai._workers import run_jobs
from trove_ai.arena._run.adjusting import ValueFunction
from trove_ai.arena._schedule import Luck
from trove_ai.games.trove.beliefs import tile_odds

SEATS = ("knight", "goblins", "dragon", "cave")


def start(specs: dict[str, str], luck: Luck, deal: int) -> tuple[Game, dict[str, Bot]]:
    bots = {seat: Bot(specs[seat], seed=luck.of_player(deal, n)) for n, seat in enumerate(SEATS)}
    return Game(seats=SEATS, seed=luck.of_deal(deal)), bots


def pillar_losses(game: Game) -> list[float]:
    """The Knight's log loss, summed over the dark tiles: by beliefs, and by the plain odds."""
    truth = tile_odds(game.view("cave"))
    return [
        -sum(
            math.log(odds.get("pillar", 0) if "pillar" in truth[at] else 1 - odds.get("pillar", 0))
            for at, odds in tile_odds(game.view("knight"), plain=plain).items()
        )
        for plain in (False, True)
    ]


def losses_in_game(specs: dict[str, str], luck: Luck, deal: int) -> list[float]:
    game, bots = start(specs, luck, deal)
    losses, last_round = np.zeros(2), 0
    while seat := game.to_move:
        view = game.view(seat)
        if seat == "knight" and (this_round := view.to_json()["round"]) > last_round:
            losses, last_round = losses + pillar_losses(game), this_round
        game.play(bots[seat].choose(view))
    return list(losses)


def wins_in_deal(arms: list[dict[str, str]], luck: Luck, deal: int) -> list[float]:
    """For each arm, whether the Knight won, and that less her luck."""
    results = []
    for specs in arms:
        game, bots = start(specs, luck, deal)
        while seat := game.to_move:
            game.play(bots[seat].choose(game.view(seat)))
        ((her_luck, *_),) = ValueFunction.shipped("trove").luck(game).values()
        results += [game.scores["knight"], game.scores["knight"] - her_luck]
    return results


def play_all(job: Callable[[int], list[float]], deals: int, **where: Any) -> Any:
    """A row for each deal."""
    results = (result for batch in run_jobs(job, range(deals), **where) for result in batch)
    return np.array([row for _, row in sorted(tqdm(results, total=deals, disable=None))])


def margin(samples: Any) -> float:
    """The half width of the 95% interval of their mean."""
    return float(stats.t.ppf(0.975, len(samples) - 1) * stats.sem(samples))


def odds(args: argparse.Namespace) -> None:
    for cave in (args.others, "random"):
        specs = dict.fromkeys(SEATS, args.others) | {"cave": cave}
        job = functools.partial(losses_in_game, specs, Luck(args.seed))
        believed, plain = play_all(job, args.games, workers=args.workers).T
        share = believed.sum() / plain.sum()
        # The delta method, with the game as the unit.
        half = margin(believed - share * plain) / plain.mean()
        print(
            f"log loss against {cave}: {share:.3f} of the plain odds' "
            f"({share - half:.3f} to {share + half:.3f}; {args.games} games)",
            flush=True,
        )


def wins(args: argparse.Namespace) -> None:
    arms = [
        dict.fromkeys(SEATS, args.others) | {"knight": f"expert:{args.budget},beliefs={strength}"}
        for strength in (1, 0)
    ]
    job = functools.partial(wins_in_deal, arms, Luck(args.seed))
    results = 100 * play_all(job, args.deals, workers=args.workers, timed="time" in args.budget)
    for name, (ours, theirs) in {"plain": results.T[::2], "adjusted": results.T[1::2]}.items():
        gain, half = (ours - theirs).mean(), margin(ours - theirs)
        print(
            f"wins, {name}: {ours.mean():.1f}% with beliefs and {theirs.mean():.1f}% without, "
            f"{gain:+.1f} points ({gain - half:+.1f} to {gain + half:+.1f}; {args.deals} deals)"
        )


def main() -> None:
    measures = {"odds": odds, "wins": wins}
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--only", choices=measures)
    parser.add_argument("--games", type=int, default=200, help="against each Cave, for odds")
    parser.add_argument("--deals", type=int, default=700, help="each played twice, for wins")
    parser.add_argument("--budget", default="time=0.003", help="the Knight's, for wins")
    parser.add_argument("--others", default="expert:iterations=100", help="the other seats' bot")
    parser.add_argument("--seed", type=int, required=True)
    parser.add_argument("--workers", type=int)
    args = parser.parse_args()
    if min(args.games, args.deals) < 2:
        parser.error("an interval needs 2 games or more")
    for name, measure in measures.items():
        if args.only in (None, name):
            measure(args)


if __name__ == "__main__":
    main()
