"""Component files: what they change, and how a wrong one is refused."""

import random
import tomllib

import pytest

from trove_ai import FormatError, Game, View
from trove_ai.games.trove import DEFAULT_COMPONENTS
from trove_ai.games.trove import _effects as effects
from trove_ai.games.trove import _vocabulary as v

TEXT = DEFAULT_COMPONENTS.read_text()


def game_with(tmp_path, text, encoding="utf-8"):
    path = tmp_path / "mine.toml"
    path.write_bytes(text.encode(encoding))
    return Game(components=path, seed=1)


def test_a_file_changes_the_game_and_travels_in_its_views(tmp_path):
    data = tomllib.loads(TEXT)
    data["knight"]["hearts"] = 19
    view = Game(components=data, seed=1).view("knight")
    assert View.from_json(view.to_json()).to_json()["knight"]["hearts"] == 19


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_encoding_line_ends_and_letter_case_make_no_difference(tmp_path, encoding):
    text = TEXT.replace("\n", "\r\n").replace('"corner"', '" Corner"').replace("shape", "SHAPE")
    assert game_with(tmp_path, text, encoding).view(None) == Game(seed=1).view(None)


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("format = 2", "format = 3", "has format 3"),
        ("format = 2", "", "format: this key is required"),
        ("format = 2", "format = ", "not valid TOML.*line"),
        ('"corner"', '"bend"', r"tiles\.moon\[1\]\.shape: should be 'open', .* not 'bend'"),
        ('content = "pillar"', 'content = "empty"', "must be 3 Pillars, but .* add up to 2"),
        ('content = "empty"', 'content = "pit"', r"moon\[0\]\.content: should be 'empty'"),
        ('"open" }', '"open", count = 2 }', "tiles: there must be 39 ordinary tiles"),
        ("size = 1,", "size = 4,", r"goblins\.cards\[0\]\.size: should be less than or equal to 3"),
        ("size = 1,", 'size = "1",', "should be a valid integer, not '1'"),
        ("cost =", "coast =", r"levels\[0\]: unknown key 'coast' \(did you mean 'cost'\?\)"),
        ('"poison",', '"poison", amount = 2,', "'poison' takes no amount"),
        ('"heal", amount = 1,', '"heal",', "'heal' needs an amount"),
        ('effect = "poison",', 'name = "Fumes",', r"cards\[8\]: give an effect, or effects = "),
        ('"poison",', '"poison", effects = [],', "give effect or effects, not both"),
        ('effect = "poison",', "effects = [], amount = 1,", "an amount goes beside the effect"),
        ('effect = "poison"', 'effects = [{ effect = "die" }]', r"effects\[0\]\.effect: should be"),
        ('effect = "poison"', "effects = [" + '{ effect = "light" },' * 5 + "]", "at most 4"),
        ('"poison",', '"poison", name = "\\u001b[2J",', "name: .* cannot be printed"),
        ("wings = ", "wings = 1", "there must be 38 claws, flames and wings"),
        ('cards = ["claw", "claw"]', 'cards = ["wing"]', "'wing' already has an effect"),
        ('"... .x. ..."', '"... ... ..."', "with an x in the middle"),
    ],
)
def test_a_wrong_file_names_the_entry_and_what_is_allowed(tmp_path, old, new, words):
    assert old in TEXT
    edited = TEXT.replace(old, new, 1)
    with pytest.raises(FormatError, match=rf"mine\.toml.*{words}"):
        game_with(tmp_path, edited)


def split(total, parts, rng):
    cuts = sorted(rng.randint(0, total) for _ in range(parts - 1))
    return [high - low for low, high in zip([0, *cuts], [*cuts, total], strict=True)]


def effect(rng, deck):
    """What a card does: one thing, or else from none to four, with or without a name."""
    if rng.random() < 0.4:
        return one_effect(rng, deck)
    several = [one_effect(rng, deck) for _ in range(rng.randint(0, 4))]
    return {"effects": several} | rng.choice([{}, {"name": "A card"}])


def one_effect(rng, deck):
    name = rng.choice(list(deck.names.without("move", "eat-monster")))
    return {"effect": name} | ({"amount": rng.choice([1, 2, 8])} if deck.takes_amount(name) else {})


def outlandish_set(rng):
    """A legal set that leans hard on a few kinds of tile and card."""
    common = rng.sample(
        [name for name in v.CONTENTS if name not in ("spikes", "pillar", "pool", "pit")], 2
    )
    shapes, backs = (
        rng.sample(list(v.SHAPES), rng.randint(1, 5)),
        rng.sample(list(v.TRIBES), rng.randint(1, 3)),
    )
    contents = ["pillar"] * 3 + ["spikes"] * rng.choice([0, 7])
    tiles = {back: [] for back in v.TRIBES}
    for content in contents + rng.choices(common, k=39 - len(contents)):
        tiles[rng.choice(backs)].append({"content": content, "shape": rng.choice(shapes)})
    counts, cards = split(54, 6, rng), rng.randint(0, 6)
    data = tomllib.loads(TEXT)
    data["tiles"] = tiles | {
        "pit_shape": rng.choice(list(v.SHAPES)),
        "pool_shape": rng.choice(list(v.SHAPES)),
    }
    data["goblins"] = {
        "cards": [
            {"size": rng.randint(1, 3), "gold": rng.choice([0, 1, 9]), "count": count}
            for count in counts[:cards]
        ],
        "events": [effect(rng, effects.GOBLIN_EFFECTS) | {"count": n} for n in counts[cards:]],
    }
    data["cave"]["cards"] = [
        effect(rng, effects.CAVE_EFFECTS) | {"count": count} for count in split(54, 3, rng)
    ]
    data["knight"]["hearts"] = rng.choice([1, 20])
    for level in data["knight"]["levels"]:
        level["cost"] = rng.choice([1, 50])
        level["cards"] = [effect(rng, effects.ABILITIES) | {"hearts": 4} for _ in level["cards"]]
    data["dragon"]["plays"] = [
        {"cards": play["cards"]} | effect(rng, effects.DRAGON_EFFECTS)
        for play in data["dragon"]["plays"]
    ]
    data["dragon"] |= dict(zip(("claws", "flames", "wings"), split(38, 3, rng), strict=True))
    return data


@pytest.mark.parametrize("seats", [list(v.ROLES)[:count] for count in (2, 3, 4)], ids=len)
def test_any_accepted_set_gives_sound_games_that_end(seats):
    for seed in range(40):
        game = Game(seats=seats, components=outlandish_set(random.Random(seed)))
        for scripted in (False, True):
            _, steps, fault = game._ruleset.engine.audit(seed, scripted)
            assert fault is None, f"set {seed}, step {len(steps)}"
