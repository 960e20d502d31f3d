"""Our speed beside OpenSpiel's C++ and Catanatron, as ratios from one run.

    make bench

Each measure alternates between us and the peer for several rounds, and reports the medians. All
but the threads are on one core, in CPU time.
"""

import argparse
import random
import statistics
import subprocess
import sys
import time

import pyspiel

from trove_ai import Bot, Game
from trove_ai.cli._speed import (
    ITERATIONS,
    copying,
    decisions,
    per_second,
    playing,
    repeating,
    searching,
)

HEARTS = pyspiel.load_game("hearts(pass_cards=false)")  # the default variant crashes its ISMCTS
LINE_UPS = {
    "2 seats": ["knight", "goblins"],
    "4 seats": ["knight", "goblins", "dragon", "cave"],
}


def hearts_decisions():
    rng, states = random.Random(1), []
    for _ in range(5):
        state = HEARTS.new_initial_state()
        while not state.is_terminal():
            if not state.is_chance_node() and len(state.legal_actions()) > 1:
                states.append(state.clone())
            state.apply_action(rng.choice(state.legal_actions()))
    return states


def their_search():
    states, rng = hearts_decisions(), random.Random(2)
    bot = pyspiel.ISMCTSBot(
        1,
        pyspiel.RandomRolloutEvaluator(1, 1),
        2.0,
        ITERATIONS,
        -1,
        pyspiel.ISMCTSFinalPolicyType.MAX_VISIT_COUNT,
        False,
        False,
    )

    def work():
        state = rng.choice(states)
        bot.step(state)
        # Every simulation plays out all the cards that are left; the first 53 steps are the deal.
        return ITERATIONS * (52 - (len(state.history()) - 53))

    return work


def their_copies():
    return repeating(hearts_decisions()[20].clone)


def their_loop():
    choice = random.Random(1).choice

    def work():
        state = HEARTS.new_initial_state()
        while not state.is_terminal():
            state.apply_action(choice(state.legal_actions()))
        return state.move_number()

    return work


def catanatron_loop():
    from catanatron import Color, RandomPlayer
    from catanatron import Game as Catan

    def work():
        game, steps = Catan([RandomPlayer(colour) for colour in Color]), 0
        while game.winning_color() is None and steps < 1000:
            game.play_tick()
            steps += 1
        return steps

    return work


def threaded(bot):
    view = decisions({"seats": LINE_UPS["4 seats"]})[30]
    return lambda: bot.analyse(view, time=0.1).iterations


def lateness(count=1000, budget=0.01):
    """How long after its budget each decision of expert returns, sorted, in milliseconds."""
    views, bot, late = decisions({"seats": LINE_UPS["4 seats"]}), Bot("expert"), []
    for view in random.Random(1).choices(views, k=count):
        start = time.perf_counter()
        bot.choose(view, time=budget)
        late.append(1000 * (time.perf_counter() - start - budget))
    return sorted(late)


def peak_megabytes(program):
    # Linux's count for the process itself: ru_maxrss would include ours from before the exec.
    report = "print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"
    return int(subprocess.check_output([sys.executable, "-c", f"{program}\n{report}"])) / 1024


def start_up(program):
    def work():
        subprocess.run([sys.executable, "-c", program], check=True)
        return 1

    return work


def compare(label, ours, theirs, options, clock=time.process_time):
    rounds = [
        [per_second(work, options.seconds, clock) for work in (ours, theirs)]
        for _ in range(options.rounds)
    ]
    us, them = (statistics.median(column) for column in zip(*rounds, strict=True))
    ratios = sorted(one / other for one, other in rounds)
    print(
        f"{label:<52}{us:>13,.1f}{them:>13,.1f}{statistics.median(ratios):>8.2f}"
        f"  ({ratios[0]:.2f} to {ratios[-1]:.2f})",
        flush=True,
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rounds", type=int, default=25)
    parser.add_argument("--seconds", type=float, default=0.4, help="for each side in each round")
    options = parser.parse_args()

    print(f"A Trove state is {Game()._ruleset.engine.state_size} bytes.")
    print(f"{'a second':<52}{'ours':>13}{'peer':>13}{'ratio':>8}  (range)")
    for name, seats in LINE_UPS.items():
        case = {"seats": seats}
        search = searching(case, Bot("ismcts", seed=1), "steps")
        compare(f"steps in ismcts, {name} / OpenSpiel", search, their_search(), options)
        compare(f"copies, {name} / OpenSpiel", copying(case), their_copies(), options)
        for peer, loop in (("OpenSpiel", their_loop()), ("Catanatron", catanatron_loop())):
            compare(f"steps from Python, {name} / {peer}", playing(case), loop, options)
    for players in (1, 2, 4, 7):
        case = {"name": "caverna", "seats": ["adventurers", *["dwarves"] * (players - 1)]}
        search = searching(case, Bot("ismcts", seed=1), "steps")
        compare(f"steps in ismcts, Caverna, {players} / OpenSpiel", search, their_search(), options)
    wall = time.perf_counter
    for spec in ("ismcts", "expert"):
        two, one = (threaded(Bot(spec, threads=threads)) for threads in (2, 1))
        compare(f"iterations of {spec}, two threads / one", two, one, options, wall)
    one_move = (
        "from trove_ai import Bot, Game; game = Game(seed=1); "
        "Bot('expert').analyse(game.view(game.to_move), time=0.01)"
    )
    bare = "import numpy, networkx"
    compare(
        "processes, one move / numpy and networkx", *map(start_up, (one_move, bare)), options, wall
    )
    late = lateness()
    print(f"Decisions of 10 ms end late by {late[499]:.2f} ms (median), {late[989]:.2f} ms (99%).")
    if sys.platform == "linux":
        games = (
            "from trove_ai import Bot, Game\n"
            "for _ in range({}):\n"
            "    game = Game()\n"
            "    while not game.over:\n"
            "        game.play(Bot().choose(game.view(game.to_move), iterations=10))"
        )
        sizes = [peak_megabytes(each) for each in (one_move, games.format(20), games.format(200))]
        print(
            "Peak memory: {:.1f} MB for one move, {:.1f} for 20 games, {:.1f} for 200.".format(
                *sizes
            )
        )


if __name__ == "__main__":
    main()
