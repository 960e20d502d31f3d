"""A card is worded once, and the log and a view's `words` both show that wording."""

import tomllib

import pytest

from playing import moments
from trove.cases import CASES
from trove_ai import Game, View
from trove_ai.games.trove import DEFAULT_COMPONENTS


def test_a_view_words_each_card_of_its_own_set():
    components = tomllib.loads(DEFAULT_COMPONENTS.read_text())
    components["cave"]["cards"] = [
        {"effect": "loot", "amount": 1, "count": 50},
        {"effect": "loot", "amount": 7, "count": 3},
        {"effect": "entrance"},
    ]
    words = Game(components=components).view("knight").to_json()["words"]
    assert words["cave_cards"] == {
        "loot 1": "she finds 1 card of loot",
        "loot 7": "she finds 7 cards of loot",
        "entrance": "she is sent back to the Entrance",
    }
    assert words["level_cards"]["bonus 2"] == "+2 to her fight rolls"


def test_the_dragons_plays_are_worded_as_they_hold_now():
    components = tomllib.loads(DEFAULT_COMPONENTS.read_text())
    components["dragon"]["plays"] = [
        {"cards": ["flame", "claw"], "effect": "light", "when": "underground"},
        {"cards": ["flame", "claw"], "effect": "eat", "amount": 2, "when": "out"},
    ]
    case = {"seats": ["knight", "goblins", "dragon"], "components": components}
    views = (game.view(None).to_json() for seed in range(40) for game in moments(case, seed, 30))
    found = {}
    for view in views:
        found[view["dragon"]["out"]] = view["words"]["dragon_plays"]["claw flame"]
        if len(found) == 2:
            break
    assert found == {False: "light the tiles hit", True: "eat up to 2 cards of each tribe hit"}


def test_the_log_tells_a_cave_card_in_the_words_of_the_view():
    told = 0
    for seed in range(6):
        *_, game = moments(CASES[0], seed, 30)
        words = game.view(None).to_json()["words"]["cave_cards"]
        for step in game.history(None):
            if step.action.kind == "event":
                assert f": {words[str(step.action).removeprefix('event ')]}." in step.text
                told += 1
    assert told


@pytest.mark.parametrize("words", [{}, {"words": {"cave_cards": {"damage 1": "she wins"}}}])
def test_the_words_of_a_view_are_not_read(words):
    view = Game(seed=1).view("knight")
    data = {key: value for key, value in view.to_json().items() if key != "words"}
    assert View.from_json(data | words).to_json() == view.to_json()
