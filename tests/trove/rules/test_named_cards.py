"""Cards that have a name, no effect, or several effects in order."""

import tomllib
from pathlib import Path

import pytest

from playing import moments
from trove.boards import COMPONENTS, board, cards
from trove.cases import LINE_UPS
from trove_ai import Action, Bot, FormatError, Game, NotationError, View

NAMED = Path(__file__).parents[2] / "samples" / "components-2-trove.toml"
HALF_DONE = {"cave-card", "tribe-card", "dragon-play"}


def on_an_event(*effects, name=None, **overrides):
    """She has walked into an event, and every cave card is this one."""
    deck = {"cards": [{"name": name, "effects": cards(*effects), "count": 54}]}
    return board("E #!", components={"cave": deck}, **overrides).play("step east")


def told(scene):
    return [step.text for step in scene.game.history(None)]


def test_effects_happen_in_their_order():
    first = on_an_event("damage 2", "heal 1").play("event card 1")
    second = on_an_event("heal 1", "damage 2").play("event card 1")
    full = first.knight["max_hearts"]
    assert (first.hearts, second.hearts) == (full - 1, full - 2)


def test_a_card_may_do_nothing():
    scene = on_an_event(name="Echo")
    before = scene.knight
    scene.play("event card 1")
    assert (scene.asked, scene.knight) == ("knight: knight-turn", before)
    assert told(scene)[-1] == "A cave card is drawn for the Knight: Echo (nothing happens)."


def test_a_name_may_have_joiners_but_no_control_character():
    name = "\U0001f9d9\u200d\u2640\ufe0f"
    assert name in told(on_an_event(name=name).play("event card 1"))[-1]
    with pytest.raises(FormatError, match="cannot be printed"):
        on_an_event(name="\x1b[2J")


def test_an_ambush_is_fought_before_the_next_effect():
    scene = on_an_event("ambush 1", "entrance", "ambush 1").play("event card 1", "draw goblin 1")
    assert (scene.asked, scene.at("knight")) == ("chance: fight-roll", (1, 0))
    scene.play("roll 6", "defeat wild 1", "draw goblin 2")
    assert (scene.asked, scene.at("knight")) == ("chance: fight-roll", (0, 0))
    assert scene.play("roll 6", "defeat wild 2").asked == "knight: knight-turn"


def test_her_death_ends_a_card():
    scene = on_an_event("damage 1", "heal 3", knight={"hearts": 1, "revive": False})
    assert scene.play("event card 1").result == ("goblins", "knight-died")


def test_a_goblin_event_finishes_its_draws_before_its_next_effect():
    event = {"name": "Feud", "effects": cards("draw 1", "lose-half")}
    count = sum(each.get("count", 1) for each in COMPONENTS["goblins"]["events"])
    scene = board("E", moon=[1, 1], components={"goblins": {"events": [event | {"count": count}]}})
    scene.play("end", "roll 1", "draw goblin event", "assign moon", "goblin event card 1")
    assert told(scene)[-1] == (
        "The moon tribe reads Feud (draws 1 more card, then loses half its cards)."
    )
    assert scene.play("draw goblin 3", "taken 1", "taken 1").tribe("moon")["cards"] == [3]


def test_one_roll_of_the_impact_die_serves_a_whole_play():
    play = {"cards": ["claw"], "name": "Lunge", "effects": cards("eat 1", "light")}
    dragon = {"plays": [play], "impact": ["... .x. ..."] * 6}
    scene = board("E (Dm", turn="dragon", moon=[1, 1], components={"dragon": dragon})
    scene.play("play claw", "impact 1", "taken 1")
    assert (scene.tribe("moon")["count"], (1, 0) in scene.lit) == (1, True)
    assert (scene.asked, told(scene)[0]) == ("dragon: dragon-turn", "The Dragon plays claw: Lunge.")


def test_a_level_card_gives_all_of_its_abilities():
    levels = [dict(level) for level in COMPONENTS["knight"]["levels"]]
    twin = {"name": "Twin blades", "effects": cards("die", "die", "step"), "hearts": 2}
    levels[0] = {"cost": 1, "cards": [*levels[0]["cards"][:-1], twin]}
    number = len(levels[0]["cards"])
    scene = board("E", knight={"coins": 1}, components={"knight": {"levels": levels}})
    scene.play("buy level")
    words = "Twin blades (one more die and one more die and one more step a turn)"
    assert f"card {number}: {words}" in str(scene.game.view("knight"))
    scene.play(f"take card {number}")
    assert told(scene)[-1].startswith(f"The Knight levels up, and takes {words}.")
    assert scene.seen_by(None)["words"]["level_cards"][f"card {number}"] == words
    scene.draw_one().skip_to("knight")
    assert (scene.knight["dice"], scene.knight["steps"]) == (3, 2)
    assert scene.knight["level_cards"] == [{"number": number}]


def test_only_the_cave_sees_the_names_in_its_hand():
    deck = {"cards": [{"name": "Rockfall", "effect": "light", "count": 54}]}
    game = Game(seats="knight,goblins,cave", components=COMPONENTS | {"cave": deck}, seed=1)
    while game.view(None).to_json()["round"] == 0:
        game.play(game.legal_actions()[0])
    for seat in game.seats:
        seen = [str(game.view(seat)), " ".join(step.text for step in game.history(seat))]
        assert ["card 1: Rockfall" in text for text in seen] == [seat == "cave"] * 2


def test_an_action_names_such_a_card_by_its_number():
    action = Action.parse("Event Card 12")
    assert (str(action), action.kind, action.args) == ("event card 12", "event", {"number": 12})
    with pytest.raises(NotationError, match="or 'event card NUMBER'"):
        Action.parse("event card 55")


@pytest.mark.parametrize("card", [{"number": 2}, {"number": 1, "effect": "light"}, {}])
def test_a_hand_holds_only_cards_of_the_set(card):
    deck = {"cards": [{"name": "Rockfall", "effect": "light", "count": 54}]}
    with pytest.raises(FormatError, match=r"one of the components|effect or its number"):
        board("E", cave={"cards": [card] * 3}, components={"cave": deck})


def test_names_do_not_make_it_another_set():
    data = Game().to_json()["components"]
    for card in data["cave"]["cards"]:
        card["name"] = "A name"
    assert Game(components=data)._ruleset.components_digest == Game()._ruleset.components_digest


@pytest.mark.parametrize("seats", LINE_UPS, ids="-".join)
def test_views_and_records_hold_a_card_that_is_half_done(seats):
    components = tomllib.loads(NAMED.read_text("utf-8"))
    waiting = set()
    for seed in range(3):
        *_, game = moments({"seats": seats, "components": components}, seed, 0)
        assert Game.from_json(game.to_json()).history(None) == game.history(None)
        for index in range(min(game.step_count, 150)):
            view = game.view(seats[-1], at=index)
            if kinds := {task["kind"] for task in view.to_json()["pending"]} & HALF_DONE:
                assert View.from_json(view.to_json()) == view
                waiting |= kinds
    assert waiting


def test_the_bots_play_with_such_cards():
    game = Game(seats=LINE_UPS[-1], components=NAMED, seed=2, options={"round_limit": 5})
    bot = Bot("expert:iterations=5", seed=1)
    while not game.over:
        game.play(bot.choose(game.view(game.to_move)))
    assert any("number" in step.action.args for step in game.history("cave"))
