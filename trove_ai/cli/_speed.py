"""Our own speed figures. Each measure is a function that does some work and says how much."""

import random
import time
from collections.abc import Callable
from typing import Any

from trove_ai._model.game import Game, View
from trove_ai._players.bot import Bot

Work = Callable[[], int]
#: The arguments of `Game`, without a seed.
Case = dict[str, Any]

ITERATIONS = 1000


def per_second(work: Work, seconds: float, clock: Callable[[], float] = time.process_time) -> float:
    start, done = clock(), work()
    while clock() <= start + seconds:
        done += work()
    return done / (clock() - start)


def decisions(case: Case) -> list[View]:
    """The views at every choice in five random games."""
    rng, views = random.Random(1), []
    for seed in range(5):
        game = Game(**case, seed=seed)
        while not game.over:
            actions = game.legal_actions()
            if len(actions) > 1:
                views.append(game.view(game.to_move))
            game.play(rng.choice(actions))
    return views


def searching(case: Case, bot: Bot, figure: str, **budget: Any) -> Work:
    """Searches of random decisions, counted in ``"steps"`` or ``"iterations"``."""
    views, rng = decisions(case), random.Random(2)
    budget = budget or {"iterations": ITERATIONS}
    return lambda: int(getattr(bot.analyse(rng.choice(views), **budget), figure))


def repeating(call: Callable[[], object]) -> Work:
    def work() -> int:
        for _ in range(1000):
            call()
        return 1000

    return work


def copying(case: Case) -> Work:
    game, rng = Game(**case, seed=1), random.Random(1)
    while game.step_count < 200 and not game.over:
        game.play(rng.choice(game.legal_actions()))
    return repeating(game.copy)


def playing(case: Case) -> Work:
    """Whole games from a Python loop, counted in steps, chance's included."""
    choice = random.Random(1).choice

    def work() -> int:
        game = Game(**case)
        while not game.over:
            game.play(choice(game.legal_actions()))
        return game.step_count

    return work


def measure(case: Case, seconds: float) -> dict[str, float]:
    """Each figure a second. All but the last two are on one core, in CPU time."""
    on_one_core = {
        "ismcts_steps": searching(case, Bot("ismcts"), "steps"),
        "guided_iterations": searching(case, Bot("guided"), "iterations"),
        "expert_iterations": searching(case, Bot("expert"), "iterations"),
        "copies": copying(case),
        "python_steps": playing(case),
    }
    figures = {name: per_second(work, seconds) for name, work in on_one_core.items()}
    for threads, name in enumerate(("one_thread", "two_threads"), 1):
        work = searching(case, Bot("ismcts", threads=threads), "steps", time=seconds / 10)
        figures[f"ismcts_steps_on_{name}"] = per_second(work, seconds, time.perf_counter)
    return figures
