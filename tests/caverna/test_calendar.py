"""The glossary's calendar is the one that the engine plays by."""

import pytest

from trove_ai import Bot, Game


@pytest.mark.parametrize("seats", ["dwarves", "adventurers,dwarves", "dwarves,dwarves,dwarves"])
def test_the_glossarys_calendar_is_the_engines(seats):
    game, bot = Game("caverna", seats=seats, seed=1), Bot("greedy", seed=1)
    played = {}
    while not game.over:
        view = game.view(game.to_move)
        if (action := bot.choose(view)).kind == "place":
            seen = view.to_json()
            played[seen["round"]] = seen["harvest"]
        game.play(action)
    told = game._ruleset.guide.glossary()["calendars"][len(game.seats)]
    assert list(told["harvests"]) == list(played)
    marked = [played[number] for number, each in told["harvests"].items() if each == "hidden"]
    assert all(each in ("hidden", played[number]) for number, each in told["harvests"].items())
    assert marked.count("full") == told["greens"]
    assert [each for each in marked if each != "full"] == told["reds"]
