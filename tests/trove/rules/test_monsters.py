"""M1 to M10: the monsters."""

from functools import partial

import pytest

from trove.boards import MONSTERS, board, cards

goblins = partial(board, turn="goblins")
LETTERS = {name: letter for letter, name in MONSTERS.items()}
PRICES = {
    "moon": {"bat": 5, "snake": 10, "salamancer": 20},
    "sun": {"hobgoblin": 5, "troll": 10, "ogre": 20},
    "eye": {"frog": 5, "spider": 10, "hungry": 20},
}


@pytest.mark.parametrize("tribe", PRICES)
@pytest.mark.parametrize("size", [4, 5, 9, 10, 19, 20])
def test_m1_a_tribe_summons_the_monsters_of_its_symbol_that_it_can_pay_for(tribe, size):
    game = goblins(f"E #{tribe[0]}", **{tribe: [1] * size})
    affordable = {f"summon {name}" for name, price in PRICES[tribe].items() if price <= size}
    assert game.legal("summon") == affordable


def test_m1_the_monster_appears_on_the_tile_of_the_tribe_which_may_spend_everything():
    game = goblins("E # #m", moon=[3, 3]).play("summon bat", "pay 3", "pay 3")
    assert (game.at("bat"), game.at("moon"), game.tribe("moon")["cards"]) == ((2, 0), None, [])


def test_m1_only_one_tribe_pays_and_it_must_be_on_the_board():
    assert goblins("E #ms", moon=[3], sun=[3], eye=[3, 3]).legal("summon") == set()


def test_m1_there_is_one_of_each_monster():
    assert goblins("E #m #b", moon=[3, 3]).legal("summon") == set()


def test_m1_a_monster_has_one_move_a_turn_from_the_turn_it_appears():
    game = goblins("E #s #", sun=[2, 3]).play("summon hobgoblin", "pay 2", "pay 3")
    assert not game.play("move hobgoblin", "to 2,0").allows("move hobgoblin")
    assert game.skip_to("goblins").draw_one().allows("move hobgoblin")


@pytest.mark.parametrize("name", ["hobgoblin", "frog", "spider", "hungry"])
def test_m1_its_move_is_one_tile_across_an_open_edge_and_spikes_do_nothing(name):
    game = goblins(f"E . X ^{LETTERS[name]}| .").play(f"move {name}")
    assert game.places("to") == {(2, 0), (3, -1)}
    assert game.play("to 2,0").at(name) == (2, 0)
    assert game.asked == "goblins: goblins-turn"


def test_m1_a_monster_attacks_by_entering_her_tile():
    game = goblins("E #h").play("move hobgoblin", "to 0,0", "roll 1", "done")
    assert (game.hearts, game.asked) == (4, "goblins: retreat")


def test_m1_a_monster_may_go_all_the_way_with_a_tribe_for_free_and_keeps_its_own_move():
    game = goblins("E # . #f #mh", moon=[1, 1]).play("move moon", "to 1,0", "pay 1")
    assert game.legal() == {"bring hobgoblin", "leave hobgoblin"}
    assert game.copy().play("leave hobgoblin").at("hobgoblin") == (4, 0)
    game.play("bring hobgoblin")
    assert (game.at("hobgoblin"), game.at("frog")) == ((1, 0), (3, 0))
    assert game.allows("move hobgoblin")


def test_m1_a_carried_tribe_pays_nothing_ignores_spikes_and_keeps_its_own_move():
    game = goblins("E # X . #mb").play("move bat", "to 1,0", "drop moon at 1,0")
    assert (game.at("moon"), game.tribe("moon")["cards"]) == ((1, 0), [1])
    assert game.allows("move moon")


@pytest.mark.parametrize("name", ["moon", "bat", "snake", "troll"])
def test_m1_no_piece_moves_on_past_the_knight(name):
    game = goblins(f"E # K #{LETTERS.get(name, 'm')}").play(f"move {name}")
    assert game.allows("to 2,0")
    assert not game.allows("to 1,0")


@pytest.mark.parametrize("name", ["bat", "frog", "snake", "spider", "salamancer", "hungry"])
def test_m1_most_monsters_die_to_one_point_and_give_no_loot(name):
    game = board(f"E {LETTERS[name]}").play("step east", "roll 1", f"defeat {name}")
    assert (game.at(name), game.hearts, game.knight["gold"]) == (None, 5, 0)


def test_m1_a_killed_monster_may_be_summoned_again():
    game = board("E b #m", moon=[2, 3]).play("step east", "roll 1", "defeat bat", "end")
    assert game.draw_one().allows("summon bat")


def test_m2_the_bat_flies_any_distance_in_a_line_up_to_a_wall_or_one_space_off_the_board():
    game = goblins("""
        - -  - -   .
        E .| . #b  . #
    """).play("move bat")
    assert game.places("to") == {(2, 0), (4, 0), (5, 0), (6, 0), (3, 1), (3, -1)}
    assert not game.play("to 6,0").tiles[6, 0]["lit"]


def test_m2_the_bat_picks_up_and_drops_tribes_anywhere_on_its_way():
    game = goblins("E # # #s #m #b").play("move bat", "to 1,0")
    assert game.legal() == {"leave moon", *(f"drop moon at {x},0" for x in (1, 2, 3))}
    game.play("drop moon at 2,0", "leave sun")
    assert [game.at(name) for name in ("bat", "moon", "sun")] == [(1, 0), (2, 0), (3, 0)]


def test_m2_the_bat_carries_no_monster():
    game = goblins("E # #f #bh").play("move bat", "to 1,0")
    assert (game.asked, game.at("hobgoblin")) == ("goblins: goblins-turn", (3, 0))


def test_m2_the_bat_can_carry_a_tribe_into_the_attack():
    game = goblins("E . #mb").play("move bat", "to 0,0", "drop moon at 0,0", "roll 1")
    assert game.legal("defeat") == {"defeat moon 1", "defeat bat"}


def test_m3_damage_to_the_hobgoblin_adds_up_to_ten():
    game = board("E h").play("step east", "roll 6", "strike hobgoblin", "stay")
    game.play("roll 3", "strike hobgoblin", "stay")
    assert (game.monsters["hobgoblin"]["damage"], game.hearts) == (9, 3)
    assert game.play("roll 1", "defeat hobgoblin").at("hobgoblin") is None


def test_m3_damage_lasts_between_fights_but_not_beyond_death():
    game = board("E h #s", sun=[2, 3]).play("step east", "roll 6", "strike hobgoblin", "to 2,0")
    game.play("end").draw_one().play("move hobgoblin", "to 1,0", "roll 4", "defeat hobgoblin")
    game.play("summon hobgoblin", "pay 2", "pay 3")
    assert game.monsters["hobgoblin"]["damage"] == 0


def test_m3_a_strike_uses_all_the_points_that_are_left():
    game = board("E mh", moon=[1, 1]).play("step east", "roll 5", "defeat moon 1")
    game.play("strike hobgoblin")
    assert (game.monsters["hobgoblin"]["damage"], game.asked) == (4, "goblins: retreat")


def test_m4_the_frog_draws_one_more_card_a_turn_however_often_they_roll():
    game = board("E #f").play("end", "roll 6", *["draw goblin event"] * 7, "roll 1")
    assert game.play("draw goblin event").asked == "goblins: goblins-turn"
    game = board("E #f").play("end", "roll 5", *["draw goblin event"] * 6)
    assert game.asked == "goblins: goblins-turn"


def test_m5_the_snake_moves_up_to_six_tiles_and_may_turn():
    game = goblins("""
        - - - - - . . . .
        E #n . # . .
    """).play("move snake")
    assert {(2, 0), (6, 1)} <= game.places("to")
    assert not game.allows("to 7,1")


def test_m5_any_tribe_may_spawn_on_the_snake_even_on_a_lit_tile():
    assert goblins("E . n", sun=[1]).play("spawn sun", "at 2,0").at("sun") == (2, 0)


def test_m5_a_summoned_monster_may_appear_on_the_snake():
    assert not goblins("E #s .", sun=[2, 3]).allows("summon hobgoblin at snake")
    game = goblins("E #s n", sun=[2, 3])
    assert game.allows("summon hobgoblin")
    assert game.play("summon hobgoblin at snake", "pay 2", "pay 3").at("hobgoblin") == (2, 0)


def test_m6_the_troll_moves_up_to_two_tiles():
    places = goblins("E #t . # .").play("move troll").places("to")
    assert places & {(2, 0), (3, 0), (4, 0)} == {(2, 0), (3, 0)}


@pytest.mark.parametrize("roll", range(1, 7))
def test_m6_the_troll_dies_by_itself_to_a_one_or_a_six_and_to_nothing_else(roll):
    game = board("E t").play("step east", f"roll {roll}")
    assert (game.at("troll"), game.hearts) == ((None, 5) if roll in (1, 6) else ((1, 0), 4))


def test_m6_any_die_kills_the_troll_at_no_cost_in_points_but_a_sum_does_not():
    game = board("E mt", moon=[2, 3], knight={"level_cards": cards("die")}).play("step east")
    assert game.copy().play("roll 3 3").at("troll") == (1, 0)
    game.play("roll 1 4", "defeat all")
    assert (game.at("troll"), game.at("moon"), game.hearts) == (None, None, 7)


def test_m7_the_spider_lays_one_egg_on_her_tile_as_the_turn_ends():
    game = goblins("E #q #").play("move spider", "to 2,0")
    assert game.eggs == []
    assert game.play("end").eggs == [(2, 0)]


def test_m7_there_are_five_eggs():
    assert goblins("E #00000 #q").play("end").eggs == [(1, 0)] * 5


def test_m7_eggs_outlive_the_spider():
    assert board("E q 0").play("step east", "roll 1", "defeat spider").eggs == [(2, 0)]


def test_m7_each_egg_fights_as_a_card_whose_size_is_rolled_once_and_gives_no_loot():
    game = board("E 00").play("step east", "roll 5", "roll 2", "roll 4")
    assert game.legal("defeat") == {"defeat egg 2"}
    game.play("defeat egg 2")
    assert (game.hearts, game.asked) == (4, "chance: fight-roll")
    game.play("roll 5", "defeat egg 5")
    assert (game.eggs, game.knight["gold"]) == ([], 0)


def test_m7_an_egg_keeps_its_size_through_revive():
    game = board("E 0", knight={"hearts": 1}).play("step east", "roll 6", "roll 1")
    assert game.play("roll 6").allows("defeat egg 6")


def test_m7_a_defeated_egg_can_be_laid_again():
    game = board("E 0 #0000 #q").play("step east", "roll 1", "roll 1", "defeat egg 1")
    assert (3, 0) in game.skip_to("knight").eggs


def test_m8_the_salamancer_goes_to_any_tile():
    game = goblins("E| |.| # |^l|").play("move salamancer")
    assert game.places("to") == set(game.tiles) - {(3, 0)}


def test_m8_the_salamancer_brings_any_tribes_and_monsters_from_its_tile():
    game = goblins("E X| #e #lmsh").play("move salamancer", "to 1,0")
    game.play("bring moon", "leave sun", "bring hobgoblin")
    names = ("salamancer", "moon", "hobgoblin", "sun", "eye")
    assert [game.at(name)[0] for name in names] == [1, 1, 1, 3, 2]
    assert game.tribe("moon")["cards"] == [1]


def test_m9_the_ogre_takes_thirty_points_in_all():
    game = board("E o", ogre={"damage": 20}).play("step east", "roll 6", "strike ogre", "stay")
    assert game.monsters["ogre"]["damage"] == 26
    assert not game.copy().play("roll 3").allows("defeat ogre")
    assert game.play("roll 4", "defeat ogre").at("ogre") is None


def test_m9_the_ogre_enters_only_dark_tiles_unless_it_attacks():
    game = goblins("""
        - - .
        E K #o #
    """).play("move ogre")
    assert game.places("to") == {(1, 0), (3, 0), (2, -1)}


def test_m9_the_ogre_enters_lit_tiles_with_a_tribe():
    game = goblins("E . #mo", moon=[1, 1]).play("move moon", "to 1,0", "pay 1", "bring ogre")
    assert game.at("ogre") == (1, 0)


def test_m10_hungry_cannot_be_killed_while_a_goblin_card_is_on_its_tile():
    game = board("E mfu", moon=[3]).play("step east", "roll 2")
    assert game.legal("defeat") == {"defeat frog"}
    assert not board("E #Wu").play("step east", "draw goblin 3", "roll 2").allows("defeat hungry")


def test_m10_other_monsters_do_not_protect_hungry():
    assert board("E hu").play("step east", "roll 1").allows("defeat hungry")


def test_m10_hungry_may_die_to_the_roll_that_beats_the_last_card():
    game = board("E mhu", moon=[3]).play("step east", "roll 4", "defeat moon 3", "defeat hungry")
    assert game.at("hungry") is None


def test_m10_hungry_eats_one_die_for_good_before_she_rolls_in_each_turn_that_it_attacks():
    game = goblins("E #u", knight={"level_cards": cards("die", "die", "step")})
    game.play("move hungry", "to 0,0", "roll 1 1", "done", "stay", "roll 1 1", "done", "to 1,0")
    game.skip_to("goblins").draw_one().play("move hungry", "to 0,0", "roll 1", "defeat hungry")
    assert game.skip_to("knight").knight["dice"] == 1


def test_m10_hungry_never_eats_her_last_die():
    assert goblins("E #u").play("move hungry", "to 0,0").knight["dice_eaten"] == 0


def test_m10_hungry_eats_nothing_when_she_is_the_attacker():
    game = board("E u", knight={"level_cards": cards("die")}).play("step east")
    assert game.allows("roll 1 1")
