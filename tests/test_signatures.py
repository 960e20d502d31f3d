"""Pins the bots that use a network or a script, Caverna's rules, and self-play.

A change that is meant to alter one states the new figures here. They use the default components
and the shipped weights, so a change to either moves them too. trove/test_signature.py pins Trove's
rules and the plain searches.
"""

import tomllib
import zlib

import pytest

from trove.test_signature import perft
from trove_ai import Bot, Game
from trove_ai._players.weights import fitted
from trove_ai.games.trove import DEFAULT_COMPONENTS
from trove_ai.training._examples import play_games, recipe_for
from trove_bots.weights import shipped_weights

OTHER_SET = tomllib.loads(DEFAULT_COMPONENTS.read_text())
OTHER_SET["knight"]["hearts"] += 1
GAMES = {
    "trove 2": {"seats": "knight,goblins"},
    "trove 4": {"seats": "knight,goblins,dragon,cave"},
    "other set 2": {"seats": "knight,goblins", "components": OTHER_SET},
    "other set 4": {"seats": "knight,goblins,dragon,cave", "components": OTHER_SET},
    "caverna 1": {"name": "caverna", "seats": "dwarves"},
    "caverna 3": {"name": "caverna", "seats": "adventurers,dwarves,dwarves"},
}


def checksum(things):
    return f"{zlib.crc32(repr(things).encode()):08x}"


def caverna_perfts(game):
    """Summed over every 10th position of two random games, at depths 1 to 3."""
    engine = Game(**GAMES[game])._ruleset.engine
    positions = []
    for seed in range(2):
        position = engine.start()
        for index, code in enumerate(engine.audit(seed)[1]):
            position = position.after(code)
            if index % 10 == 0:
                positions.append(position)
    return [sum(perft(position, depth) for position in positions) for depth in (1, 2, 3)]


def searches(game, spec, moves):
    """The steps that the searches applied, and a checksum of all that they found."""
    game, bot = Game(**GAMES[game], seed=1), Bot(spec, seed=1)
    steps, found = 0, []
    while not game.over and len(found) < moves:
        analysis = bot.analyse(game.view(game.to_move))
        steps += analysis.steps
        found.append([(str(a.action), a.visits, round(a.value or 0, 4)) for a in analysis.actions])
        game.play(analysis.best)
    return steps, checksum(found)


def whole_game(game, spec):
    game, bot, moves = Game(**GAMES[game], seed=1), Bot(spec, seed=1), []
    while not game.over:
        moves.append(str(bot.choose(game.view(game.to_move))))
        game.play(moves[-1])
    return len(moves), checksum(moves)


def self_play(game, generation):
    """A checksum of the examples from one of 10 generations that start from nothing."""
    ruleset = Game(**GAMES[game])._ruleset
    recipe = recipe_for(ruleset.engine, generation, 10, from_nothing=True)
    network = fitted(shipped_weights(ruleset.name), ruleset).network
    examples, scores = play_games(ruleset.engine, network, recipe, games=2, seed=1)
    return checksum([sorted(examples.items()), scores])


@pytest.mark.parametrize(
    ("game", "signature"),
    [
        ("caverna 1", [125, 563, 2321]),
        ("caverna 3", [550, 2926, 15374]),
    ],
)
def test_cavernas_rules_allow_the_same_sequences_of_steps(game, signature):
    assert caverna_perfts(game) == signature


@pytest.mark.parametrize(
    ("game", "spec", "moves", "signature"),
    [
        ("trove 2", "expert:iterations=40", 200, (30998, "c7c3b777")),
        ("trove 4", "expert:iterations=40", 300, (52697, "578e5aeb")),
        ("trove 4", "expert:iterations=40,horizon=5,nodes=50", 60, (27846, "f8eaf56a")),
        ("other set 2", "expert:iterations=40", 40, (9180, "a6dbdc9d")),
        ("other set 4", "expert:iterations=40", 40, (12006, "2f16a3f6")),
        ("caverna 1", "expert:iterations=40", 200, (216658, "772518ee")),
        ("caverna 3", "expert:iterations=40", 300, (139396, "6afae33a")),
        ("caverna 3", "pimc:iterations=12", 25, (116984, "14a59851")),
        ("caverna 3", "ismcts:iterations=12", 25, (115682, "d10597dd")),
        ("caverna 3", "mo-ismcts:iterations=12", 25, (115682, "d10597dd")),
        ("caverna 3", "guided:iterations=4", 25, (66479, "f25719b9")),
    ],
)
def test_a_fixed_search_finds_the_same(game, spec, moves, signature):
    assert searches(game, spec, moves) == signature


@pytest.mark.parametrize(
    ("game", "spec", "signature"),
    [
        ("trove 4", "random", (58, "bc0746ee")),
        ("trove 4", "greedy", (630, "2817167d")),
        ("trove 4", "beginner", (417, "9fb70069")),
        ("trove 4", "easy", (342, "dcc14bc8")),
        ("trove 4", "medium", (282, "efebd626")),
        ("trove 4", "hard", (233, "df13434f")),
        ("caverna 3", "random", (383, "1333472e")),
        ("caverna 3", "greedy", (637, "81c10cfe")),
        ("caverna 3", "beginner", (652, "837dd2fc")),
        ("caverna 3", "easy", (616, "7f31fb9c")),
        ("caverna 3", "medium", (641, "876e8a13")),
        ("caverna 3", "hard", (615, "7e04ca20")),
    ],
)
def test_a_bot_that_does_not_search_plays_the_same_game(game, spec, signature):
    assert whole_game(game, spec) == signature


@pytest.mark.parametrize(
    ("game", "generation", "signature"),
    [
        ("trove 2", 1, "d8f4631d"),
        ("trove 2", 4, "a5d5cb00"),
        ("trove 2", 9, "9d0fab05"),
        ("trove 4", 9, "960921b8"),
        ("caverna 1", 9, "cfba648b"),
        ("caverna 3", 1, "90c423d7"),
        ("caverna 3", 9, "b04dd89a"),
    ],
)
def test_self_play_gives_the_same_examples(game, generation, signature):
    assert self_play(game, generation) == signature
