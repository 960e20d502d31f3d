"""How long turns take on a turn's clock, and whether sharing the time by need beats sharing evenly.

python benchmarks/turn_clock.py --deals 60 --seed 1
"""

import argparse
import functools
import statistics
import time
from collections import Counter
from typing import Any, NamedTuple

from trove_ai import Game
from trove_ai._workers import run_jobs
from trove_ai.arena._schedule import Luck
from trove_ai.arena._stats.means import Mean
from trove_ai.table import Table

TWO = ("knight", "goblins")
FOUR = (*TWO, "dragon", "cave")


class Played(NamedTuple):
    turns: list[float]
    #: By seat: its seconds, and its decisions that had more than one legal move.
    seconds: Counter[str]
    choices: Counter[str]
    winners: tuple[str, ...]


def play(specs: dict[str, str], luck: Luck, deal: int) -> tuple[Any, ...]:
    """The fields of `Played`: a worker cannot send back a class of this script."""
    game = Game(seats=list(specs), seed=luck.of_deal(deal))
    table = Table(game)
    for seat, spec in specs.items():
        table.seat(seat, spec)
    turns: Counter[int] = Counter()
    seconds: Counter[str] = Counter()
    choices: Counter[str] = Counter()
    while seat := game.to_move:
        turn, started = game.view(seat)._position.turn, time.perf_counter()
        choices[seat] += len(game.legal_actions()) > 1
        table.step()
        turns[turn] += (took := time.perf_counter() - started)  # type: ignore[assignment]
        seconds[seat] += took  # type: ignore[assignment]
    return list(turns.values()), seconds, choices, game.winners


def play_all(specs: dict[str, str], luck: Luck, deals: range) -> dict[int, Played]:
    batches = run_jobs(functools.partial(play, specs, luck), deals, timed=True)
    return {deal: Played(*played) for batch in batches for deal, played in batch}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--turn-time", type=float, default=0.2)
    parser.add_argument("--deals", type=int, default=60)
    parser.add_argument("--games", type=int, default=10, help="of each line-up, to time the turns")
    parser.add_argument("--seed", type=int, required=True)
    args = parser.parse_args()
    clocked, luck = f"expert:turn_time={args.turn_time}", Luck(args.seed)

    two, four = (
        list(play_all(dict.fromkeys(seats, clocked), luck, range(args.games)).values())
        for seats in (TWO, FOUR)
    )
    turns = [took for game in two + four for took in game.turns]
    centiles = statistics.quantiles(turns, n=100)
    print(f"{len(turns)} turns: median {centiles[49]:.3f} s, 99th centile {centiles[98]:.3f} s,")
    print(f"longest {max(turns):.3f} s", flush=True)

    even = {
        seat: sum(game.seconds[seat] for game in two) / sum(game.choices[seat] for game in two)
        for seat in TWO
    }
    deals = range(args.games, args.games + args.deals)
    scores, spent = dict.fromkeys(deals, 0.0), [0.0, 0.0]
    for seat, other in (TWO, TWO[::-1]):
        specs = dict.fromkeys(TWO, clocked) | {other: f"expert:time={even[other]:.4f}"}
        for deal, game in play_all(specs, luck, deals).items():
            scores[deal] += (seat in game.winners if game.winners else 0.5) / len(TWO)
            spent = [spent[0] + game.seconds[seat], spent[1] + game.seconds[other]]
    mean = Mean()
    for score in scores.values():
        mean.add(score)
    low, high = mean.interval()
    print(f"the clock scores {mean.value:.1%} ({100 * low:.1f} to {100 * high:.1f}),")
    print(f"in {spent[0]:.0f} s of thought against {spent[1]:.0f} s shared evenly")


if __name__ == "__main__":
    main()
