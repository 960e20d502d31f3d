"""Plays a bot against two opponents that `trove-ai match` cannot seat, deal by deal as it does.

python benchmarks/other_opponents.py true-state --deals 500 --seed 1
python benchmarks/other_opponents.py openspiel --time 0.3 --deals 50 --seed 1

true-state  Plain UCT with uniform rollouts. It cheats: it is given every secret that has been
            fixed, though not the dice and draws to come.
openspiel   OpenSpiel's Python ISMCTS with one uniform rollout, on our game.
"""

import argparse
import functools
import time
from collections import defaultdict
from contextlib import suppress

from tqdm import tqdm

from trove_ai import Action, Bot, Game
from trove_ai._workers import run_jobs
from trove_ai.arena._schedule import Luck, seatings
from trove_ai.arena._stats.means import Mean
from trove_bots.choosing import ParallelSearch
from trove_bots.strategies import Strategy
from trove_core.search import searcher


def true_state(game: Game, seed: int, seconds: float, exploration: float) -> Action:
    strategy = Strategy(method=searcher.TRUE_STATE, exploration=exploration)
    position = game._position()
    search = ParallelSearch(
        strategy, position, position.legal(), network=None, seed=seed ^ position.digest, threads=1,
        time=seconds, iterations=None,
    )  # fmt: skip
    return game._ruleset.notation.action(search.run().candidates[0].code)


def openspiel(game: Game, seed: int, seconds: float, exploration: float) -> Action:
    import numpy as np
    from open_spiel.python.algorithms import ismcts, mcts

    from trove_ai.adapters.openspiel import SpielState, load_game

    class TimedBot(ismcts.ISMCTSBot):
        """It has no clock of its own. It always finishes its simulation, and has at least two."""

        def sample_root_state(self, state):
            if self._root_node.total_visits > 0 and time.perf_counter() > deadline:
                raise TimeoutError
            return super().sample_root_state(state)

    spiel_game = load_game(game.name, seats=game.seats)
    position = game._position()
    rng = np.random.RandomState((seed ^ position.digest) % 2**32)
    manual = Game._at(game._ruleset, position, 0, manual=True)
    state = SpielState(spiel_game, manual, [""] * (len(game.seats) + 1))
    evaluator = mcts.RandomRolloutEvaluator(1, rng)
    bot = TimedBot(spiel_game, evaluator, exploration, 10**9, random_state=rng)
    deadline = time.perf_counter() + seconds
    with suppress(TimeoutError):
        bot.run_search(state)
    numbers, odds = zip(*bot.get_final_policy(state, bot._root_node), strict=True)
    return state.actions()[rng.choice(numbers, p=odds)]


OPPONENTS = {"true-state": true_state, "openspiel": openspiel}


def play_deal(args: argparse.Namespace, luck: Luck, deal: int) -> list[dict[str, float]]:
    """For each game, the bot's score under "all", and the score of a side that sat alone."""
    results = []
    seats = Game(seats=args.seats).seats
    for sides in seatings(len(seats)):
        game = Game(seats=seats, seed=luck.of_deal(deal))
        seeds = {seat: luck.of_player(deal, index) for index, seat in enumerate(seats)}
        ours = [seat for seat, side in zip(seats, sides, strict=True) if side == 0]
        bots = {seat: Bot(args.bot, seed=seeds[seat]) for seat in ours}
        while (mover := game.to_move) is not None:
            legal = game.legal_actions()
            if len(legal) == 1:
                game.play(legal[0])
            elif mover in bots:
                game.play(bots[mover].choose(game.view(mover)))
            else:
                game.play(OPPONENTS[args.opponent](game, seeds[mover], args.time, args.exploration))
        score = float(game.winners[0] in ours) if game.winners else 0.5
        theirs = [seat for seat in seats if seat not in ours]
        result = {"all": score}
        if len(ours) == 1:
            result[f"alone as {ours[0]}"] = score
        if len(theirs) == 1:
            result[f"opponent alone as {theirs[0]}"] = 1 - score
        results.append(result)
    return results


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("opponent", choices=OPPONENTS)
    parser.add_argument("--bot", default="expert:time=0.01")
    parser.add_argument("--time", type=float, default=0.01, help="the opponent's, a decision")
    parser.add_argument("--exploration", type=float, default=0.7, help="the opponent's")
    parser.add_argument("--seats", default="knight,goblins")
    parser.add_argument("--deals", type=int, default=500)
    parser.add_argument("--seed", type=int, required=True)
    parser.add_argument("--workers", type=int)
    args = parser.parse_args()

    means: dict[str, Mean] = defaultdict(Mean)
    play = functools.partial(play_deal, args, Luck(args.seed))
    with tqdm(total=args.deals, unit="deal", disable=None) as bar:
        for batch in run_jobs(play, range(args.deals), workers=args.workers, timed=True):
            bar.update(len(batch))
            for _, games in batch:
                for key in dict.fromkeys(key for game in games for key in game):
                    scores = [game[key] for game in games if key in game]
                    means[key].add(sum(scores), len(scores))
    for key, mean in means.items():
        share, (low, high) = mean.share()
        print(f"{key}: {share:.1%} ({low:.1%} to {high:.1%}), {mean.games} games")


if __name__ == "__main__":
    main()
