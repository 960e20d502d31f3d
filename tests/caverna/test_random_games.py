"""Whole games, checked at every step."""

import random
import tomllib

import pytest

from trove_ai import Action, Bot, Game, View
from trove_ai.games.caverna import _names as names
from trove_ai.games.caverna._script import PARAMS, SCRIPT


def seats_for(players, seed):
    seats = ["dwarves"] * players
    if seed % 2:
        seats[seed // 2 % players] = "adventurers"
    return seats


def audited(players, seed, scripted, **more):
    ruleset = Game("caverna", seats=seats_for(players, seed), seed=0, **more)._ruleset
    _, steps, fault = ruleset.engine.audit(seed, scripted)
    assert fault is None, (players, seed, scripted)
    return ruleset, steps


def test_games_end_with_no_fault_and_use_every_space_tile_loot_item_and_kind_of_action():
    codes = set()
    for players in range(1, 8):
        for seed in range(100):
            ruleset, steps = audited(players, seed, scripted=seed % 4 >= 2)
            codes.update(steps)
    actions = [ruleset.notation.action(code) for code in codes]
    for kind, choices in [("place", names.SPACES), ("furnish", names.TILES), ("loot", names.LOOT)]:
        assert {str(each).split()[1] for each in actions if each.kind == kind} == set(choices)
    kinds = {form.kind for form in ruleset.notation.forms}
    assert kinds - {each.kind for each in actions} <= {"stay"}  # it needs a nearly full board
    assert all(Action.parse(str(each), "caverna") == each for each in actions)


@pytest.mark.parametrize("seed", range(28))
def test_no_position_repeats_and_each_can_be_read_back_drawn_and_told(seed):
    ruleset, steps = audited(1 + seed // 4, seed, scripted=seed % 4 >= 2)
    positions = [ruleset.start]
    for code in steps:
        positions.append(positions[-1].after(code))
    assert len(set(positions)) == len(positions)
    for index in random.Random(seed).sample(range(len(steps)), 30):
        before, after = positions[index : index + 2]
        assert ruleset.load(ruleset.dump(after), "position") == after
        assert ruleset.narrate(before, ruleset.notation.action(steps[index]), after).endswith(".")
        assert max(map(len, ruleset.draw(after).splitlines())) <= 120


def random_components(rng):
    def goods(choices, most):
        return {good: rng.randint(0, most) for good in rng.sample(choices, rng.randint(0, 3))}

    default = Game("caverna", seed=0).view(None).to_json()["components"]
    common = [good for good in names.GOODS if good not in ("gemfruit", "mushroom")]
    payable = ["wood", "stone", "ore", "gold", "food", "grain", "vegetable"]
    special = ("wish-for-children", "extension")
    spaces = [name for name in names.SPACES if name not in special and "imitation" not in name]
    return {
        "format": 1,
        "settings": {
            key: rng.random() < 0.5 if isinstance(value, bool) else rng.randint(0, 9)
            for key, value in default["settings"].items()
        },
        "food": {good: rng.randint(0, 9) for good in default["food"]},
        "loot": {item: rng.randint(1, rng.choice([3, 16])) for item in names.LOOT} | {"dog": 1},
        "loot_dwelling": goods(payable, 3),
        "tiles": {tile: {"cost": goods(payable, rng.choice([1, 12]))} for tile in names.TILES},
        "spaces": {
            name: [{key: goods(common, 9) for key in rng.sample(["refill", "bonus"], 1)}]
            for name in rng.sample(spaces, 20)
        }
        | {"free-imitation": [{}], "extension": [{}]},
    }


@pytest.mark.parametrize("seed", range(21))
def test_any_components_that_are_accepted_give_games_that_end(seed):
    components = random_components(random.Random(seed))
    for game in range(4):
        audited(1 + seed % 7, 2 * game + 1, scripted=game % 2, components=components)


def test_the_state_fits_in_two_kilobytes():
    assert Game("caverna", seats=["dwarves"] * 7)._ruleset.engine.state_size <= 2048


def test_the_core_reads_every_parameter_in_the_scripts_file():
    for style in tomllib.loads(SCRIPT.read_text(encoding="utf-8")).values():
        for key, entry in style.items():
            given = [f"{key}.{name}" for name in entry] if isinstance(entry, dict) else [key]
            assert set(given) <= set(PARAMS)


def played(seats, bots, seed):
    game = Game("caverna", seats=seats, seed=seed)
    while not game.over:
        game.play(bots[game.seats.index(game.to_move)].choose(game.view(game.to_move)))
    return game


@pytest.mark.parametrize("folk", ["dwarves", "adventurers"])
def test_the_script_reaches_the_rulebooks_solo_target(folk):
    points = [played([folk], [Bot("greedy", seed=seed)], seed).scores[folk] for seed in range(5)]
    assert sum(points) / len(points) >= 100


@pytest.mark.parametrize("spec", ["greedy", "guided:iterations=3", "ismcts:iterations=60"])
def test_each_kind_of_bot_beats_random_play(spec):
    game = played(["dwarves"] * 2, [Bot("random", seed=1), Bot(spec, seed=1)], seed=1)
    assert game.winners == ("dwarves-2",)
    assert View.from_json(game.view(None).to_json()).over
