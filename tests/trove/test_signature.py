"""Pins the rules and the search, so that work on speed cannot change them unnoticed.

A change that is meant to alter either states the new figures here. They use the frozen components
beside this file, so tuning the default set leaves them alone.
"""

from pathlib import Path

import pytest

from trove_ai import Bot, Game

COMPONENTS = Path(__file__).with_name("components.toml")


def perft(position, depth):
    """The number of sequences of *depth* steps, chance's included."""
    codes = position.legal()
    return len(codes) if depth == 1 else sum(perft(position.after(c), depth - 1) for c in codes)


def perfts(seats):
    """Summed over every 20th position of some random games, at depths 1 to 3."""
    engine = Game(seats=seats, components=COMPONENTS)._ruleset.engine
    positions = []
    for seed in range(4):
        position = engine.start()
        for index, code in enumerate(engine.audit(seed)[1]):
            position = position.after(code)
            if index % 20 == 0:
                positions.append(position)
    return [sum(perft(position, depth) for position in positions) for depth in (1, 2, 3)]


def steps_searched(spec):
    game = Game(seats="knight,goblins,dragon,cave", seed=1, components=COMPONENTS)
    bot, steps = Bot(spec, seed=1), 0
    for _ in range(60):
        analysis = bot.analyse(game.view(game.to_move), iterations=40)
        steps += analysis.steps
        game.play(analysis.best)
    return steps


@pytest.mark.parametrize(
    ("seats", "counts"),
    [
        ("knight,goblins", [741, 3001, 13221]),
        ("knight,goblins,dragon", [651, 3300, 14746]),
        ("knight,goblins,cave", [988, 8720, 175389]),
        ("knight,goblins,dragon,cave", [1037, 8437, 177152]),
    ],
)
def test_the_rules_allow_the_same_sequences_of_steps(seats, counts):
    assert perfts(seats) == counts


@pytest.mark.parametrize(
    ("spec", "steps"),
    [("pimc", 1235566), ("ismcts", 1269079), ("mo-ismcts", 1308855), ("guided", 824287)],
)
def test_a_fixed_search_applies_the_same_number_of_steps(spec, steps):
    assert steps_searched(spec) == steps
