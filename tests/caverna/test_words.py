"""Actions as text, refusals, the log and the drawing."""

from xml.etree import ElementTree

import pytest

from caverna.scenes import adventurers, at, feeding, scene
from playing import play_out
from trove_ai import Action, FormatError, Game, IllegalActionError, NotationError, View


def last_words(game):
    return game.game.history(None)[-1].text


def test_an_action_has_named_arguments_and_its_halves_come_in_either_order():
    action = Action.parse("Lay Field 2, 2  meadow 2,3", "caverna")
    assert str(action) == "lay meadow 2,3 field 2,2"
    assert (action.terrain, action.cell, action.other_cell) == ("meadow", (2, 3), (2, 2))
    assert action.to_json()["cell"] == {"x": 2, "y": 3}
    with pytest.raises(NotationError, match="no cell 9,9"):
        Action.parse("stable 9,9", "caverna")


@pytest.mark.parametrize(
    ("before", "action", "reason"),
    [
        ("", "place logging", "Logging is taken by dwarves"),
        ("", "place depot", "Depot is not in play"),
        ("", "place ore-trading", "could do and gain nothing"),
        ("", "convert grain", "comes after 'trade'"),
        ("", "feed", "the decision now is to place a person"),
        ("trade", "convert boar", "you lack what it takes"),
        ("place excavation", "end", "must first carry out some part"),
        ("place housework", "furnish quarry", "the Quarry belongs to dwarves"),
        ("place housework", "furnish seam", "costs 2 wood"),
        ("place blacksmithing", "loot gold", "strength of 6"),
    ],
)
def test_a_refusal_says_why(before, action, reason):
    game = scene(cave="quarry c", people=[at("logging"), 1], grain=1)
    with pytest.raises(IllegalActionError, match=reason):
        (game.play(before) if before else game).play(action)


def test_the_log_tells_the_choice_and_what_followed_from_it():
    game = adventurers(people=[7, 7], stone=1).play("place logging; loot furnish; furnish miner")
    assert last_words(game) == (
        "The Adventurers choose the Miner. They pay 1 stone and put the Miner at 3,2. "
        "The expedition is over, and person 1 has strength 8."
    )
    assert last_words(feeding(food=3).play("feed")) == (
        "The Dwarves cannot feed all their people. They pay 3 food and take 1 begging marker."
    )
    assert last_words(
        scene(2, spaces={"starting-player": {"food": 2}}).play("place starting-player")
    ) == ("Dwarves 1 go to Starting player. They get 2 ore and 2 food.")


def test_the_drawing_shows_the_spaces_the_board_and_the_score_pad():
    game = adventurers(
        round=3, forest="P+ P f:grain2", cave="stone-carver t", spaces={"logging": {"wood": 4}}
    )
    lines = [" ".join(line.split()) for line in str(game.game).splitlines()]
    assert lines[0] == "Round 3 of 12: full harvest"
    assert "logging 4 wood expedition: 1 pick" in lines
    assert "0 | (Treasure) | ^ ^ ^ | ^ ^ ^ | # # # | # # # | (Treasure) |" in lines
    assert "2 | ^ ^ ^ | ^ ^ ^ |large pasture|STONE CARVER | # # # | # # # |" in lines
    assert "| | | 2 grain | | | |" in lines
    assert lines[-3:] == ["total -18", "", "adventurers: place a person"]


def test_a_views_tallies_give_the_score_and_the_food_due_and_are_worked_out_anew():
    view = adventurers(round=3, forest="P+ P f:grain2", cave="stone-carver t").game.view(None)
    data = view.to_json()
    tally = data["tallies"]["adventurers"]
    assert tally["score"] == sum(tally["breakdown"].values()) == -18
    assert f"eats {tally['food_due']} food" in str(view) and tally["food_due"] > 0
    assert View.from_json(data | {"tallies": {"adventurers": {"score": 999}}}).to_json() == data
    with pytest.raises(FormatError, match="did you mean 'score'"):
        View.from_json(data | {"tallies": {"adventurers": {"scor": 1}}})
    del data["tallies"]
    assert View.from_json(data) == view


def test_a_solo_game_ends_with_a_score_and_no_food_due():
    game = play_out(Game("caverna", seats=["dwarves"], seed=1))
    score, breakdown = game.scores["dwarves"], game.result.breakdown["dwarves"]
    assert str(game.result) == f"dwarves scores {score} points"
    assert game.view(None).to_json()["tallies"] == {
        "dwarves": {"score": score, "breakdown": breakdown, "food_due": 0}
    }


def test_the_picture_shows_the_spaces_the_board_and_the_score():
    game = adventurers(
        round=3, forest="P+ P f:grain2", cave="stone-carver t", spaces={"logging": {"wood": 4}}
    )
    words = list(ElementTree.fromstring(game.game.view(None)._repr_svg_()).itertext())
    assert {"Round 3 of 12: full harvest", "stone carver", "large pasture", "2 grain"} <= set(words)
    assert words[words.index("Logging") + 1] == "4 wood"
    assert any(line.startswith("adventurers: score -18") for line in words)


def test_the_drawing_lists_the_furnishings_that_can_be_chosen_now():
    assert "dog-school" not in str(scene().game)
    rich = dict.fromkeys(["wood", "stone", "ore", "gold", "food", "grain", "vegetable"], 9)
    table = str(scene(**rich).play("place housework").game).split("\n\n")[-2].splitlines()
    assert len(table) == 1 + 48
    assert " ".join(table[5].split()) == "couple-dwelling 8 wood, 6 stone 5 room for 2 people"


def test_a_view_has_the_drawings_words_for_everything_with_this_games_figures():
    components = {"format": 1, "spaces": {"housework": [{"bonus": {"ruby": 2}}]}}
    view = Game("caverna", seats=["dwarves"], components=components, seed=1).view(None)
    data = view.to_json()
    words = data.pop("words")
    assert words["spaces"]["housework"] == {
        "title": "Housework",
        "effect": "+2 rubies; furnish a cavern",
    }
    assert all(words["spaces"][name]["effect"] in str(view) for name in data["spaces"])
    assert words["furnishings"].keys() == {*data["components"]["tiles"], "entry-dwelling"}
    assert View.from_json(data) == view == View.from_json(data | {"words": words})
