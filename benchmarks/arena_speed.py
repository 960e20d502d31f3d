"""What the arena costs. Run each measure on a quiet machine. None takes much over two minutes.

    python benchmarks/arena_speed.py overhead    what it adds to games of 1 ms a decision
    python benchmarks/arena_speed.py workers     two workers against one
    python benchmarks/arena_speed.py growth      time and memory from 10,000 to 100,000 games
    python benchmarks/arena_speed.py cluster     what a job costs the runner and a scheduler

All of them store each game with its record, as a tournament does. Measuring luck is left out of
`overhead` and `workers`, since arena_luck.py gives its cost.

`overhead` compares the wall time of a run on one worker with the time that its bots spent thinking
in that same run, so a machine whose speed drifts moves both alike. The bots' time is the wall time
inside their `choose`, and nothing else. All the rest is the arena's, even what a plain loop would
pay too: dealing, building the players, making each view, playing each move, the trip to and from a
`py:` player's process, records, the database, the ratings, and starting and ending processes. The
runner stores and counts games beside the worker, which costs wall time only if no core is free, so
its CPU time is given as well.

`overhead` and `workers` run the command in a new process, as a user would. Each gives its figure
for the whole command, and again for the steady part alone: from the moment a tenth of the games are
stored until nine tenths are. The difference is what a run pays once, whatever its length.
"""

import argparse
import contextlib
import json
import os
import resource
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

import arena_resilience

from trove_ai import Bot, Game, arena
from trove_ai.arena._schedule import seatings

SEED = 1
POLL_SECONDS = 0.05

# The arena can time a `py:` player only from outside, trip included, so this one times itself.
TIMED_PLAYER = """
import os, time
from trove_ai import Bot

LOG = os.open(f"thinking-{{os.getpid()}}", os.O_WRONLY | os.O_CREAT)
seconds = decisions = 0

class Timed:
    def __init__(self, seed):
        self.bot = Bot({spec!r}, seed=seed)

    def choose(self, view):
        global seconds, decisions
        started = time.perf_counter()
        action = self.bot.choose(view)
        seconds += time.perf_counter() - started
        decisions += 1
        os.pwrite(LOG, b"%20.9f %12d" % (seconds, decisions), 0)
        return action
"""


@dataclass(frozen=True)
class Progress:
    """How far a run had got, some seconds after its command was given."""

    seconds: float
    games: int = 0
    decisions: int = 0
    thinking: float = 0

    def __sub__(self, earlier):
        return Progress(*(vars(self)[key] - value for key, value in vars(earlier).items()))

    @property
    def added(self):
        return self.seconds / self.thinking - 1


@dataclass(frozen=True)
class Run:
    whole: Progress
    steady: Progress
    runner_cpu: float


def stored(db):
    """The games, decisions and seconds inside `choose` that a database holds so far."""
    with contextlib.closing(sqlite3.connect(db)) as connection:
        rows = connection.execute("SELECT outcome FROM games").fetchall()
    outcomes = [json.loads(text) for (text,) in rows]
    totals = (sum(sum(each[key]) for each in outcomes) for key in ("decisions", "seconds"))
    return len(outcomes), *totals


def self_timed(folder):
    """The decisions and seconds that the `py:` players have logged so far."""
    logs = [words for log in folder.glob("thinking-*") if (words := log.read_text().split())]
    return sum(int(count) for _, count in logs), sum(float(seconds) for seconds, _ in logs)


def watched_match(game, spec, deals, *, workers=1, hosted=False):
    import psutil

    with tempfile.TemporaryDirectory() as name:
        folder, db = Path(name), Path(name, "games.db")
        (folder / "timed.py").write_text(TIMED_PLAYER.format(spec=spec))
        bot = "py:timed:Timed" if hosted else spec
        flags = {"game": game, "deals": deals, "seed": SEED, "workers": workers, "db": db}
        command = ["trove_ai", "match", bot, bot, *(f"--{key}={flags[key]}" for key in flags)]
        command.append("--no-adjust")

        def progress():
            seconds = time.perf_counter() - started
            games, *totals = stored(db)
            return Progress(seconds, games, *(self_timed(folder) if hosted else totals))

        planned = deals * len(seatings(len(Game(game).seats)))
        marks, started = [], time.perf_counter()
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE, "cwd": folder}
        with arena_resilience.running(*command, **quiet) as process:
            for share in (0.1, 0.9):
                while arena_resilience.stored_games(db) < share * planned:
                    if process.poll():
                        sys.exit(process.stderr.read())
                    time.sleep(POLL_SECONDS)
                runner_cpu = sum(psutil.Process(process.pid).cpu_times()[:2])
                marks.append((progress(), runner_cpu))
            if process.wait():
                sys.exit(process.stderr.read())
        (early, cpu_before), (late, cpu_after) = marks
        return Run(progress(), late - early, cpu_after - cpu_before)


def one_millisecond(game):
    """A spec that takes about 1 ms a decision, and how many deals it plays in a second."""
    iterations = 10
    # The last trial is long, since games differ greatly in length.
    for seconds in (0.5, 0.5, 5):
        spec, decisions, games = f"ismcts:iterations={iterations}", 0, 0
        bot, started = Bot(spec, seed=SEED), time.process_time()
        while time.process_time() - started < seconds:
            dealt, games = Game(game, seed=games), games + 1
            while not dealt.over:
                dealt.play(bot.choose(dealt.view(dealt.to_move)))
                decisions += 1
        each = (time.process_time() - started) / decisions
        iterations = max(1, round(iterations * 0.001 / each))
    return f"ismcts:iterations={iterations}", 1000 * games / decisions / 2


def overhead(game):
    spec, deals_a_second = one_millisecond(game)
    deals = max(5, round(40 * deals_a_second))
    for name, hosted in (("built-in bots", False), ("py: players", True)):
        run = watched_match(game, spec, deals, hosted=hosted)
        whole, steady = run.whole, run.steady
        once = whole.seconds - whole.thinking * (1 + steady.added)
        print(f"{name}: {spec}, {deals} deals")
        print(f"  thinking: {1000 * whole.thinking / whole.decisions:.2f} ms a decision")
        print(f"  the whole command, {whole.seconds:.1f} s: the arena adds {whole.added:.1%}")
        each = 1e6 * (steady.seconds - steady.thinking) / steady.decisions
        print(f"  its steady part: {steady.added:.1%}, or {each:.0f} us a decision")
        print(f"  the runner's CPU, beside that: {run.runner_cpu / steady.thinking:.1%}")
        print(f"  starting and ending: {once:.2f} s")


def workers(game):
    spec, deals_a_second = one_millisecond(game)
    deals = max(5, round(20 * deals_a_second))
    # In this order, a machine that speeds up or slows down steadily favours neither.
    runs = [watched_match(game, spec, deals, workers=count) for count in (1, 2, 2, 1)]
    one, two = runs[::3], runs[1:3]
    print(f"{spec}, {deals} deals, twice on each")
    for name, part in (("the whole command", "whole"), ("its steady part", "steady")):
        slow, fast = (
            [getattr(run, part).decisions / getattr(run, part).seconds for run in each]
            for each in (one, two)
        )
        rates = [" and ".join(f"{rate:,.0f}" for rate in each) for each in (slow, fast)]
        print(f"{name}: two workers give {sum(fast) / sum(slow):.2f} times one")
        print(f"  decisions a second: {rates[0]} on one, {rates[1]} on two")
    # Cores that share a cache or a power budget slow each other, which is no fault of the arena's.
    alone, together = (sum(run.whole.thinking for run in each) for each in (one, two))
    busy = statistics.fmean(run.steady.thinking / run.steady.seconds for run in two)
    print(f"on two workers, {busy:.2f} bots think at a time, out of a possible 2")
    print(f"the same thinking takes {together / alone:.2f} times as long there as on one")


def timed_match(game, deals, **where):
    with tempfile.TemporaryDirectory() as folder:
        started = time.perf_counter()
        db = Path(folder, "games.db")
        arena.match("random", "random", game=game, deals=deals, seed=SEED, db=db, **where)
        return time.perf_counter() - started


def growth(game):
    # Each size has a new process, and so a peak of its own.
    for games in (10_000, 100_000):
        command = [sys.executable, __file__, "one-size", "--game", game, "--games", str(games)]
        seconds, megabytes = json.loads(subprocess.check_output(command))
        each = 1e6 * seconds / games
        print(f"{games:7,} games: {seconds:5.1f} s, {each:4.0f} us each, peak {megabytes:.1f} MB")


def one_size(game, games):
    start_up = statistics.median(timed_match(game, 1) for _ in range(3))
    seconds = timed_match(game, games // 2) - start_up
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    print(json.dumps([seconds, peak / (2**20 if sys.platform == "darwin" else 2**10)]))


def cluster(game):
    import psutil

    from trove_ai._workers.cluster import ClusterPool

    def cost(game, deals):
        """The CPU seconds of the runner and of the scheduler for each game."""
        before = time.process_time(), sum(scheduler.cpu_times()[:2])
        timed_match(game, deals, scheduler=address)
        after = time.process_time(), sum(scheduler.cpu_times()[:2])
        return [(end - start) / (2 * deals) for start, end in zip(before, after, strict=True)]

    with (
        tempfile.TemporaryDirectory() as folder,
        arena_resilience.cluster(Path(folder)) as (address, start_worker),
    ):
        (scheduler,) = psutil.Process().children()
        start_worker()
        cost(game, 1)
        game_cost, _ = cost(game, 300)
        ClusterPool.batch_seconds = 0  # one game in each batch
        batch_costs = cost("kuhn", 500)
    print(f"the runner spends {1000 * game_cost:.2f} ms of CPU on a game of {game} in a batch")
    for who, seconds in zip(("runner", "scheduler"), batch_costs, strict=True):
        print(f"the {who} spends {1000 * seconds:.2f} ms of CPU on a batch of one game")
    runner, scheduler_cost = batch_costs
    fed = 1 / max(runner + game_cost, scheduler_cost)
    print(f"at one game a second each, one scheduler feeds {fed:.0f} workers")


def main():
    measures = {each.__name__: each for each in (overhead, workers, growth, cluster)}
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("measure", choices=[*measures, "one-size"], metavar="MEASURE")
    parser.add_argument("--game", help="trove by default, but for growth kuhn, which is quick")
    parser.add_argument("--games", type=int, help=argparse.SUPPRESS)
    given = parser.parse_args()
    if given.measure == "one-size":
        one_size(given.game, given.games)
    else:
        if (load := os.getloadavg()[0]) > 0.5:
            print(f"The load is {load:.1f}. Waiting for a core will count as the arena's time.")
        measures[given.measure](given.game or ("kuhn" if given.measure == "growth" else "trove"))


if __name__ == "__main__":
    main()
