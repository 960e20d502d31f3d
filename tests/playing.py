"""Seeded random play, for tests of any game."""

import importlib
import random
from pathlib import Path

import pytest

from trove_ai import Bot, Game

#: Each game's cases.py, by the game's name.
GAMES = {
    path.parent.name: importlib.import_module(f"{path.parent.name}.cases")
    for path in sorted(Path(__file__).parent.glob("*/cases.py"))
}
CASES = [case for game in GAMES.values() for case in game.CASES]
every_case = pytest.mark.parametrize(
    "case", CASES, ids=lambda case: "-".join([case["name"], *case.get("seats", [])])
)


def next_action(game, rng, script=0.0):
    """A random legal action, or with probability *script* the script's. Chance keeps its odds."""
    if game.to_move == "chance":
        outcomes = game.outcomes()
        return rng.choices(list(outcomes), list(outcomes.values()))[0]
    if rng.random() < script:
        return Bot("greedy", seed=rng.getrandbits(32)).choose(game.view(game.to_move))
    return rng.choice(game.legal_actions())


def moments(case, seed, count, chance="manual"):
    """About *count* copies of one game, spread over its length, and then its end."""
    rng = random.Random(seed)
    game = Game(**case, seed=seed, chance=chance)
    copies = [game.copy()]
    while not game.over:
        game.play(next_action(game, rng, script=0.5 * (seed % 2)))
        copies.append(game.copy())
    return [*rng.sample(copies[:-1], min(count, len(copies) - 1)), game]


def play_out(game, seed=0):
    rng = random.Random(seed)
    while not game.over:
        game.play(next_action(game, rng))
    return game
