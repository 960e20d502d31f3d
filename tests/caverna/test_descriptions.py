"""A description is held to what playing its move does."""

import random
import re
from collections import Counter
from pathlib import Path

import pytest

from caverna.scenes import adventurers, at, breeding, feeding, scene
from playing import next_action
from trove_ai import Game
from trove_ai.table import Table

SAMPLE = Path(__file__).parents[1] / "samples" / "components-1-caverna.toml"


def held(game, seat):
    player = game.view(seat).to_json()["players"][seat]
    strength = sum(person["strength"] for person in player["people"])
    return Counter(player["goods"], strength=strength), player


def check(game, move):
    seat, after = game.to_move, game.copy()
    after.play(move.action)
    (was, player), (now, later) = held(game, seat), held(after, seat)
    delivered = Counter(player.get("deliveries")) - Counter(later.get("deliveries"))
    begged = later.get("begging", 0) - player.get("begging", 0)
    spent = was + delivered - now + Counter(begging=begged)
    assert {cost.what: cost.amount for cost in move.costs} == spent, move
    while after.to_move not in (None, "chance") and len(after.legal_actions()) == 1:
        after.play(after.legal_actions()[0])
    begged = held(after, seat)[1].get("begging", 0) - player.get("begging", 0)
    warned = [words.split(",")[0] for words in move.warnings if "beg" in words]
    assert warned == [f"You will beg for {begged} food"] * (begged > 0)
    return begged


def sweep(seats, components, seed, share):
    """Checks a move at that *share* of one game's decisions, and each feeding. Counts begging."""
    luck, begged = random.Random(seed), 0
    game = Game("caverna", seats=seats, components=components, seed=seed, chance="manual")
    while not game.over:
        action = next_action(game, luck)
        if game.to_move != "chance" and (action.kind == "feed" or luck.random() < share):
            begged += check(game, game.view(game.to_move).describe(action))
        game.play(action)
    return begged


@pytest.mark.parametrize("count", range(1, 8))
def test_costs_and_warnings_are_what_playing_the_move_does(count):
    for first, components in (("adventurers", None), ("dwarves", SAMPLE)):
        assert sweep([first, *["dwarves"] * (count - 1)], components, count, 1 / count**2)


def view(game):
    return game.game.view(game.game.to_move)


def test_feeding_says_beforehand_what_is_missing_and_what_it_costs():
    game = feeding(food=1, grain=1)
    assert "They eat 4 food, and you have 1.\nYou are 3 short" in view(game).prompt
    assert view(game).describe("feed").warnings == ("You will beg for 3 food, and lose 9 points.",)
    assert not view(feeding(food=4)).describe("feed").warnings


def test_gaining_an_animal_without_room_is_warned_of():
    looting = view(scene(boar=2, people=[5, 5]).play("place blacksmithing"))
    assert "will not all fit" in looting.describe("loot sheep").warnings[0]
    assert not looting.describe("loot wood").warnings


def test_leaving_loot_is_warned_of():
    game = scene(people=[5, 5]).play("place blacksmithing; loot wood")
    assert view(game).describe("done").warnings == ("This throws away 2 picks of loot.",)


def test_covering_a_room_is_warned_of():
    game = scene(cave="spare-part-storage c", wood=2).play("place housework")
    assert "covers your Spare" in view(game).describe("furnish trader").warnings[0]


def test_no_food_is_due_from_a_seat_that_has_been_fed():
    game = feeding(players=2, food=4, sheep=2)

    def due():
        return [tally["food_due"] for tally in view(game).to_json()["tallies"].values()]

    assert due() == [4, 4]
    game.play("feed")
    assert due() == [0, 4]
    game.play("done")
    assert due() == [0, 4]


def test_trade_lists_what_it_leads_to():
    (gold, grain) = view(scene(gold=3, grain=1)).describe("trade").menu
    assert str(grain) == "1 grain to food: You get 1 food. Costs 1 grain."
    assert [each.explanation for each in gold.menu] == [
        "You get 1 food. Costs 2 gold.",
        "You get 2 food. Costs 3 gold.",
    ]


@pytest.mark.parametrize(
    ("space", "goods", "needless"),
    [
        ("wood-gathering", {"ruby": 1}, True),
        ("slash-and-burn; lay meadow 2,2 field 2,3", {"gold": 2}, True),
        ("slash-and-burn; lay meadow 2,2 field 2,3", {"ruby": 1}, False),  # it buys a seed
        ("excavation", {"gold": 2}, False),
    ],
)
def test_ending_the_turn_is_a_formality_only_if_no_trade_could_matter(space, goods, needless):
    game = scene(spaces={"wood-gathering": {"wood": 1}, "excavation": {"stone": 1}}, **goods)
    assert view(game.play(f"place {space}")).describe("end").formality == needless


def test_an_undo_goes_back_past_a_formality_and_a_menu():
    table = Table(Game("caverna", seats=["dwarves"], seed=1), humans=["dwarves"])
    table.play("dwarves", "place sustenance")
    for moves in (["lay meadow 2,2 field 2,3", "end"], ["trade", "convert grain"]):
        before = table.game.view("dwarves")
        for move in moves:
            table.play("dwarves", move)
        table.undo("dwarves")
        assert table.game.view("dwarves") == before


def test_breeding_says_which_animals_have_no_room_and_what_room_there_is():
    lines = view(breeding(forest="p", sheep=2, boar=2)).prompt.splitlines()
    assert "Your 2 sheep and 2 boars cannot breed: no place is free for one more." in lines
    assert "- Small pasture at 2,3: holds 2 animals of a kind, doubled by a stable" in lines
    assert "cannot" not in view(breeding(forest="p+", sheep=2)).prompt


def test_a_room_has_the_price_that_this_player_would_pay():
    dwarf = view(scene(cave="c carpenter", wood=9, stone=9).play("place housework"))
    assert dwarf.describe("furnish dwelling").explanation.endswith("Costs 3 wood; 3 stone.")
    thrifty = view(adventurers(wood=9, stone=9).play("place housework"))
    price = "You then pay 4 wood and 2 stone, or 3 wood and 3 stone."
    assert thrifty.describe("furnish dwelling").detail.endswith(price)


def test_loot_is_listed_by_strength_and_priced():
    forging = view(scene(ore=3).play("place blacksmithing")).prompt.splitlines()
    assert "- Strength 2: grain, a sheep" in forging and "Treasure" not in str(forging)
    looting = view(adventurers(people=[9, 9], forest="m", wood=2).play("place logging"))
    assert "- Strength 10: cattle, a large pasture, a Treasure" in looting.prompt
    assert "Strength 9" not in looting.prompt
    assert looting.describe("loot small-pasture").detail == "You then pay 1 wood."


def test_the_log_tells_reaping_income_and_clearing_apart_from_the_move():
    game, luck = Game("caverna", seats=["dwarves"], seed=4), random.Random(0)
    while not game.over:
        game.play(next_action(game, luck, script=1))
    steps = game.history(None)
    assert any(" is cleared of " in step.text for step in steps)
    assert any(step.text.endswith("at the harvest.") for step in steps)
    for step in steps:
        assert not (step.action.kind in ("end", "sow") and "They get" in step.text)
        if step.action.kind == "end":
            assert step.routine == (". " not in step.text)
        if step.action.kind == "reveal" and " get " in step.text:
            assert "from their furnishings" in step.text


@pytest.mark.parametrize("strength", [0, 3])
def test_a_space_says_when_its_expedition_is_not_for_this_person(strength):
    view = scene(people=[strength, strength], spaces={"logging": {"wood": 3}}).game.view("dwarves")
    assert ("no expedition" in view.describe("place logging").detail) == (not strength)


@pytest.mark.parametrize("start", [scene, adventurers])
@pytest.mark.parametrize(
    "people", [[4, 4], [12, 14], [13, 13], [13, 14], [14, 14], [14, 15], [14, 16], [0, 13], [0, 15]]
)
def test_strength_is_promised_only_to_the_weapons_that_gain_it(start, people):
    if start is scene and max(people) > 14:
        return
    idle = [strength or at("idle") for strength in people]
    game = start(people=idle).play("place logging")
    plain, boosted = (game.after(f"loot {item}").strengths for item in ("dog", "weapons"))
    assert ("strengthens it" in view(game).prompt) == (plain != people)
    assert ("no stronger" in view(game).prompt) == (plain == people)
    gainers = [str(number) for number in (1, 2) if boosted[number - 1] > plain[number - 1]]
    move = view(game).describe("loot weapons")
    assert re.findall(r"\d", move.detail) == gainers
    assert ("adds nothing" in str(move.warnings)) == (not gainers)


def test_a_weapon_at_its_limit_is_shown_no_loot_beyond_it():
    prompt = view(adventurers(people=[14, 16]).play("place logging")).prompt
    assert "only one Adventurer may pass 14" in prompt and "Strength 15" not in prompt


def test_the_goblin_and_the_treasures_say_what_they_bring():
    found = {"treasures": {"claimed": ["loot"], "found": ["gold"]}}
    looting = view(adventurers(people=[at("idle"), 16], state=found).play("place logging"))
    treasure, goblin = looting.describe("loot last-treasure"), looting.describe("loot goblin")
    assert str(treasure) == (
        "Another Treasure: You find gemfruits, mushrooms or strength for a weapon, by chance."
    )
    assert all(words in goblin.detail for words in ("empty cavern", "eats 2 food", "drops one"))


def test_the_goblin_is_named_when_it_is_to_be_placed():
    placing = view(
        adventurers(
            people=[at("idle", 4), at("idle", 4), {"kind": "goblin"}],
            cave="dwelling",
            spaces={"ore-delivery": {"stone": 2, "ore": 2}},
        )
    )
    assert "It is the Goblin, who drops one of the goods" in placing.prompt
    assert "the Goblin drops" in placing.describe("place ore-delivery").detail


@pytest.mark.parametrize("crop", ["grain", "vegetable", "gemfruit", "mushroom"])
def test_a_seed_says_what_it_grows_into(crop):
    game = adventurers(forest="f", **{crop: 1}).play("place slash-and-burn")
    (seed,) = game.legal(f"sow {crop}")
    move = f"sow {crop} {seed}".strip()
    (amount,) = (cell["amount"] for cell in game.after(move).own["cells"] if "crop" in cell)
    assert f"grows into {amount} {crop}" in view(game).describe(move).detail


@pytest.mark.parametrize(("start", "takes"), [(scene, True), (adventurers, False)])
def test_animals_are_promised_only_to_one_who_may_take_them(start, takes):
    game = start(forest="m", wood=2, spaces={"sheep-farming": {"sheep": 2}})
    assert ("then the animals" in view(game).describe("place sheep-farming").detail) == takes
    game.play("place sheep-farming")
    assert ("then the animals" in view(game).prompt) == bool(game.legal("take")) == takes


def test_forging_is_offered_only_to_the_unarmed():
    assert "Forge" in view(scene(ore=1)).describe("place blacksmithing").detail
    assert view(adventurers()).describe("place blacksmithing").detail == "Expedition: 3 picks."


@pytest.mark.parametrize("start", [scene, adventurers])
def test_keeping_goods_says_what_they_are_and_who_cannot_take_them(start):
    asked = {"decision": {"kind": "keep", "space": "sustenance"}}
    prompt = view(start(ruby=1, spaces={"sustenance": {"food": 7}}, state=asked)).prompt
    assert "It holds 7 food." in prompt
    assert ("takes only rubies" in prompt) == (start is adventurers)


def test_reaping_and_breeding_can_be_compared():
    state = {"decision": {"kind": "choose"}, "harvest": "half", "markers": {"green": 3, "red": 3}}
    herding = view(scene(2, sheep=2, state=state))
    assert herding.prompt.endswith("nothing to reap.\nBreeding adds 1 sheep, if there is room.")
    farming = view(scene(2, forest="f:grain2", state=state))
    assert "nothing to reap" not in farming.prompt and "no pair" in farming.prompt
    assert farming.describe("choose fields").detail == "You get 1 grain."


def test_a_child_says_what_it_eats():
    game = scene(round=5, cave="dwelling c", wood=4, stone=3).play("place wish-for-children")
    assert "Until then it eats 1 food." in view(game).describe("grow").detail
    assert view(game.play("grow")).to_json()["tallies"]["dwarves"]["food_due"] == 2 + 2 + 1
