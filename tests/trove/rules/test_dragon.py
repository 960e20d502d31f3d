"""D1 to D13: the Dragon."""

import pytest

from trove.boards import board, cards, loot, new_game


def dragon(drawing, hand="claw claw", *, out=False, eaten=(), turn="dragon", **overrides):
    state = {"cards": hand.split(), "out": out, "eaten": loot(*eaten)}
    return board(drawing, turn=turn, dragon=state, **overrides)


def duel(drawing="E K PD .", hand="claw flame wing", **overrides):
    return dragon(drawing, hand, out=True, turn="knight", **overrides).play("attack")


def test_d1_it_wins_by_climbing_out_and_reaching_the_entrance():
    game = dragon("K E . P D", "wing claw").play("fly 2,0", "play wing", "fly 0,0")
    assert game.result == ("dragon", "dragon-escaped")


def test_d1_the_entrance_is_nothing_to_it_underground():
    assert dragon("K E D").play("fly 0,0").result is None


def test_d2_it_starts_with_three_cards():
    game = new_game("dragon").play(*["back moon"] * 5, "reveal open empty")
    game.play("draw dragon claw", "draw dragon wing", "draw dragon wing")
    assert (game.game.to_move, game.dragon["cards"]) == ("dragon", ["claw", "wing", "wing"])
    assert game.at("dragon") is None


def test_d2_it_appears_under_the_knight_on_its_first_turn_and_draws_a_card_each_turn():
    game = board("E . K .", turn="goblins", round=1, dragon={}).play("end", "draw dragon wing")
    assert (game.at("dragon"), game.dragon["card_count"]) == ((2, 0), 3)
    game.play("fly 3,0").skip_to("dragon").play("draw dragon wing")
    assert (game.at("dragon"), game.dragon["card_count"]) == ((3, 0), 4)


def test_d2_it_plays_any_number_of_cards_but_keeps_one():
    game = dragon("E D", "claw claw claw")
    assert not game.allows("play claw claw claw")
    game.play("play claw", "impact 1", "play claw", "impact 1")
    assert game.legal("play") == set()


def test_d2_it_dies_with_its_last_card():
    assert duel(hand="wing").play("roll 2", "roll 1").result == ("knight", "dragon-died")


def test_d3_the_sets_differ_before_and_after_it_climbs_out():
    hand = "claw claw claw flame flame wing"
    always = {"play claw", "play flame", "play wing", "play claw claw claw"}
    under = dragon("E . D| #f", hand).legal("play")
    assert under == always | {"play flame wing", "play claw flame"}
    out = dragon("E . PD| #f", hand, out=True).legal("play")
    assert out == always | {"play claw wing", "play flame flame"}


def test_d3_a_card_acts_on_every_tile_hit_and_through_walls():
    game = dragon("E #m |D| #s #e").play("play claw", "impact 2", "taken 1", "taken 1")
    assert [game.tribe(name)["count"] for name in ("moon", "sun", "eye")] == [0, 0, 1]


def test_d4_five_gold_of_eaten_cards_buy_a_card():
    assert not dragon("E D", eaten=(2, 2)).allows("buy card")
    game = dragon("E D", eaten=(1, 2, 3)).play("buy card", "draw dragon wing")
    assert (game.dragon["eaten"], game.dragon["card_count"]) == (loot(1), 3)


def test_d4_what_it_overpays_is_credit_for_this_turn():
    game = dragon("E D", eaten=(4, 4, 3, 3)).play("buy card", "draw dragon wing")
    assert (game.dragon["eaten"], game.dragon["credit"]) == (loot(4, 4), 1)
    assert game.copy().play("buy card").dragon["eaten"] == loot(4)
    assert game.skip_to("dragon").dragon["credit"] == 0


def test_d4_cards_passed_by_the_cave_count_as_eaten():
    game = board("E D", turn="cave", cave={"goblins": loot(5), "must_place": False})
    game.play("buy tile", "spend 3 gold 5").skip_to("dragon").play("draw dragon wing")
    assert game.allows("buy card")


CLAWS = "claw claw claw wing wing"


def test_d5_three_claws_eat_one_monster_for_a_roll_of_cards_and_end_the_turn():
    game = dragon("E #o D #t #f", CLAWS).play("play claw claw claw", "impact 2")
    assert game.legal() == {"eat ogre", "eat troll"}
    game.play("eat ogre", "roll 3", *["draw dragon flame"] * 3)
    assert (set(game.monsters), game.dragon["card_count"]) == ({"troll", "frog"}, 5)
    assert game.position["turn"] == "knight"


def test_d5_a_miss_costs_the_claws_eats_no_tribe_and_does_not_end_the_turn():
    game = dragon("E #o Dm", CLAWS).play("play claw claw claw", "impact 3")
    assert (game.asked, game.dragon["cards"]) == ("dragon: dragon-turn", ["wing", "wing"])
    assert (game.at("ogre"), game.at("moon")) == ((1, 0), (2, 0))


def test_d6_underground_it_moves_once_a_turn_in_a_line_through_walls_and_pieces():
    game = dragon("""
        - - -   .  .
        E K #m |D| |#
    """)
    assert game.places("fly") == {(-1, 0), (0, 0), (1, 0), (2, 0), (4, 0), (3, 1)}
    assert game.play("fly 1,0").asked == "dragon: dragon-turn"
    assert game.legal("fly") == set()


def test_d6_it_never_crosses_a_gap():
    game = dragon("""
        # - D -
        E . . .
    """)
    assert game.places("fly") == {(2, 0)}


def test_d7_out_of_the_pit_it_obeys_lit_walls_lights_nothing_and_passes_goblins():
    game = dragon("E .| . PD #mh| # |.", out=True)
    assert game.places("fly") == {(2, 0), (4, 0), (5, 0)}
    game.play("fly 5,0")
    assert (game.asked, game.at("moon")) == ("dragon: dragon-turn", (4, 0))
    assert not {(4, 0), (5, 0)} & game.lit


def test_d7_it_cannot_pass_the_knight_and_entering_her_tile_starts_a_fight():
    game = dragon("E K . PD", out=True)
    assert game.places("fly") == {(1, 0), (2, 0)}
    assert game.play("fly 1,0").asked == "chance: duel-roll"


def test_d7_a_flight_stops_at_the_entrance():
    assert dragon("K . E . PD", out=True).places("fly") == {(0, 0), (1, 0)}


CORNER = """
    - - P . .
    - - . . .
    E . . . D .
"""


def test_d8_once_the_pit_is_lit_it_may_only_move_and_only_nearer():
    game = dragon(CORNER, "claw claw flame", eaten=(5,))
    assert game.legal() - {"place gem"} == {"fly 2,0", "fly 4,2"}
    assert game.play("fly 2,0").legal() - {"place gem"} == {"end"}


def test_d8_a_dark_pit_asks_nothing_of_it():
    game = dragon("E . #P D", cave={})
    assert game.allows("end")
    assert not game.play("fly 2,0").dragon["out"]


def test_d8_it_must_add_wings_if_they_get_it_there_this_turn():
    game = dragon(CORNER, "claw wing").play("fly 2,0")
    assert game.legal() - {"place gem"} == {"play wing"}
    assert game.play("play wing").legal() - {"place gem"} == {"fly 2,2"}


def test_d8_it_never_adds_its_last_card():
    assert dragon(CORNER, "wing").play("fly 2,0").legal() - {"place gem"} == {"end"}


def test_d8_it_adds_no_wings_that_fall_short():
    stairs = """
        - - - . P
        - - . .
        E D .
    """
    assert dragon(stairs, "claw wing").play("fly 2,0").legal() - {"place gem"} == {"end"}


def test_d8_it_climbs_out_on_arrival_and_is_then_free_to_play():
    game = dragon("E . P D").play("fly 2,0")
    assert game.dragon["out"]
    assert game.allows("play claw")


def test_d8_it_climbs_out_only_in_its_own_turn():
    game = dragon("E K| #PD", turn="knight").play("bomb east")
    assert not game.dragon["out"]
    assert game.skip_to("dragon").play("draw dragon claw").dragon["out"]


def test_d8_it_climbs_out_of_a_pit_that_it_lights_itself():
    assert dragon("E . #PD", "flame claw").play("play flame", "impact 1").dragon["out"]


def ambushed(hand):
    game = dragon("E . PK D", hand, knight={"level_cards": cards("die", "die")})
    return game.play("fly 2,0", "roll 6 2 1")


def test_rulebook_example_a_four_against_six_two_and_one_loses_two_cards():
    game = ambushed("claw flame wing").play("roll 4", "lose claw", "lose wing")
    assert (game.dragon["cards"], game.asked) == (["flame"], "chance: duel-roll")
    for hand in ("claw", "claw wing"):
        assert ambushed(hand).play("roll 4").result == ("knight", "dragon-died")


@pytest.mark.parametrize(("hers", "its"), [(4, 4), (1, 6)])
def test_d9_unless_she_beats_its_die_it_loses_nothing_and_the_fight_starts(hers, its):
    game = dragon("E . PK D").play("fly 2,0", f"roll {hers}", f"roll {its}")
    assert (game.dragon["card_count"], game.asked) == (2, "chance: duel-roll")


def test_d9_only_the_roll_on_climbing_out_costs_more_than_one_card():
    game = ambushed("claw flame wing").play("roll 6", "roll 6 2 1", "roll 1", "lose claw")
    assert (game.dragon["card_count"], game.asked) == (2, "chance: duel-roll")


def test_d9_a_knight_beside_the_pit_does_not_roll():
    assert dragon("E K P D").play("fly 2,0").asked == "dragon: dragon-turn"


@pytest.mark.parametrize(
    ("drawing", "allowed"),
    [
        ("E . PKD", True),
        ("E K PD", True),
        ("E K| PD", False),
        ("E K |PD", False),
        ("E K . PD", False),
    ],
)
def test_d10_she_attacks_from_its_tile_or_across_an_open_edge(drawing, allowed):
    assert dragon(drawing, out=True, turn="knight").allows("attack") == allowed


def test_d10_she_cannot_attack_across_a_corner():
    drawing = """
        - - PD
        E K .
    """
    assert not dragon(drawing, out=True, turn="knight").allows("attack")


def test_d10_she_may_enter_its_tile_without_a_fight():
    game = dragon("E K PD", out=True, turn="knight").play("step east")
    assert game.asked == "knight: knight-turn"


def test_d10_she_cannot_attack_it_underground():
    assert not dragon("E KD", turn="knight").allows("attack")


def test_d10_if_her_highest_die_wins_it_loses_a_card_of_its_choice_unseen():
    game = duel(knight={"level_cards": cards("die")}).play("roll 1 6", "roll 2")
    assert game.legal() == {"lose claw", "lose flame", "lose wing"}
    game.play("lose flame")
    assert (game.dragon["cards"], game.asked) == (["claw", "wing"], "chance: duel-roll")
    assert str(game.game.history("knight")[-1].action) == "lose"


def test_d10_her_dice_are_not_added_and_a_tie_repeats():
    game = duel(knight={"level_cards": cards("die")}).play("roll 3 4", "roll 4")
    assert (game.dragon["card_count"], game.asked) == (3, "chance: duel-roll")


def test_d10_a_bonus_and_a_die_that_is_set_aside_do_not_count():
    game = duel(knight={"level_cards": cards("bonus 2", "die"), "hearts": 8})
    assert game.play("roll 3", "roll 4").asked == "chance: duel-impact"


def test_d10_if_its_die_wins_a_miss_repeats_and_a_hit_frees_it_without_harming_her():
    game = duel().play("roll 1", "roll 2", "impact 3")
    assert game.asked == "chance: duel-roll"
    game.play("roll 1", "roll 2", "impact 2", "fly 3,0")
    assert (game.at("dragon"), game.hearts, game.asked) == ((3, 0), 5, "knight: knight-turn")


def test_d10_it_may_decline_the_free_move_and_she_may_attack_whenever_it_is_in_reach():
    game = duel().play("roll 1", "roll 2", "impact 2")
    assert game.copy().play("stay").allows("attack")
    assert not game.play("fly 3,0").allows("attack")
    assert game.play("step east").allows("attack")


def test_d10_a_free_move_can_reach_the_entrance():
    game = duel("E . PD K").play("roll 1", "roll 2", "impact 2", "fly 0,0")
    assert game.result == ("dragon", "dragon-escaped")


def test_d10_on_her_tile_it_fights_before_it_can_win_and_a_free_move_there_wins():
    game = dragon("E . PD", out=True).play("fly 0,0")
    assert game.result is None
    assert game.play("roll 1", "roll 2", "impact 1").result == ("dragon", "dragon-escaped")


def test_d11_a_gem_is_four_steps_and_the_claim_may_be_a_lie():
    game = dragon("E D #").play("place gem")
    assert game.legal() == {"gem 3", "gem 20", "gem trap"}
    assert game.play("gem trap").places("at") == set(game.tiles)
    assert game.play("at 2,0").legal() == {"claim nothing", "claim 3", "claim 20", "claim trap"}
    gem = game.play("claim 20").seen_by("knight")["dragon"]["gem"]
    assert (gem["at"], gem["claim"], gem["value"]) == ({"x": 2, "y": 0}, 20, None)
    assert str(game.game.history("knight")[1].action) == "gem"


def test_d11_it_is_asked_just_before_each_turn_of_the_knight_and_the_goblins():
    game = dragon("E D").play("end")
    assert game.legal() == {"place gem", "pass"}
    assert game.play("pass", "end").legal() == {"place gem", "pass"}
    assert game.play("place gem", "gem 3", "at 0,0", "claim nothing").asked == "chance: goblin-roll"


def test_d11_it_is_not_asked_before_the_turn_of_the_cave():
    assert dragon("E D", cave={}).play("end").asked == "cave: cave-turn"


def test_d11_there_is_no_gem_while_one_is_on_the_board_or_once_it_is_out():
    for game in (dragon("E D $", gem=3), dragon("E . PD", out=True)):
        assert not game.allows("place gem")
        assert game.play("end").asked == "knight: knight-turn"


def test_d12_picking_up_is_free_and_shows_the_gem_to_all():
    game = board("ED $", gem=20).play("step east", "pick up gem", "find gem 20")
    assert (game.seen_by("goblins")["knight"]["gems"], game.knight["steps"]) == ([20], 1)


def test_d12_a_held_gem_is_off_the_board_and_cannot_be_placed_until_it_is_spent():
    game = board("ED$", gem=20).play("pick up gem", "find gem 20")
    assert game.copy().play("end", "place gem").legal() == {"gem 3", "gem trap"}
    assert game.play("buy level with gem 20", "take die", "place gem").allows("gem 20")


def test_d12_a_gem_pays_toward_one_purchase_and_gold_pays_the_rest():
    game = board("ED", knight={"gems": [3], "loot": loot(4, 1)}).play("buy level with gem 3")
    assert (game.knight["gems"], game.knight["loot"]) == ([], loot(1))


def test_d12_a_gem_is_picked_up_only_where_a_piece_stands_in_its_own_turn():
    assert board("ED$", gem=3).legal("pick-up-gem") == {"pick up gem"}
    assert not board("ED $ .", gem=3).play("sprint", "to 2,0").allows("pick up gem")
    assert board("ED #$m", gem=3).legal("pick-up-gem") == set()
    assert board("ED$ #m", gem=3, turn="goblins").legal("pick-up-gem") == set()


def test_d12_a_monster_picks_up_nothing():
    assert board("ED #$h", gem=3, turn="goblins").legal("pick-up-gem") == set()


def test_d12_a_gem_is_not_picked_up_in_a_fight():
    game = board("ED $m", gem=3).play("step east", "roll 1")
    assert not game.allows("pick up gem")
    assert game.play("defeat moon 1").allows("pick up gem")


def test_d12_the_gem_of_a_tribe_pays_for_one_summons_by_that_tribe():
    game = board("ED #$ms", gem=20, turn="goblins").play("pick up gem with moon", "find gem 20")
    names = ("bat", "snake", "salamancer")
    assert game.legal("summon") == {f"summon {name} with gem 20" for name in names}
    game.play("summon bat with gem 20")
    assert (game.at("bat"), game.tribe("moon")["cards"]) == ((1, 0), [1])
    assert game.legal("summon") == set()


def test_d12_goblins_pay_what_the_gem_does_not():
    game = board("ED #m", turn="goblins", moon={"cards": [1, 2], "gems": [3]})
    assert game.play("summon bat with gem 3", "pay 2").tribe("moon")["cards"] == [1]
    assert game.at("bat") == (1, 0)


def test_d12_the_gem_returns_when_its_tribe_leaves_the_board():
    game = board("ED m", moon={"gems": [20]}).play("step east", "roll 1", "defeat moon 1")
    assert game.knight["gems"] == []
    assert game.play("end", "place gem").allows("gem 20")


def test_d13_the_trap_kills_tribes_and_monsters_on_and_beside_its_tile_through_walls():
    drawing = """
        -  - #o  #t
        ED # $m| |sh #e
    """
    game = board(drawing, gem="trap", turn="goblins", moon=[1, 3], sun=[2])
    game.play("pick up gem with moon", "find gem trap")
    while game.asked == "chance: lose-cards":
        game.play(min(game.odds()))
    assert set(game.monsters) == {"troll"}
    assert [game.tribe(name)["count"] for name in ("moon", "sun", "eye")] == [0, 0, 1]
    assert (game.hearts, game.knight["loot"], game.dragon["eaten"]) == (5, [], [])


def test_d13_the_trap_leaves_her_one_heart_and_revive_and_returns_to_the_dragon():
    game = board("ED$", gem="trap", knight={"level_cards": cards("step", "shield")})
    game.play("pick up gem", "find gem trap")
    assert (game.hearts, game.knight["revive"]) == (1, True)
    assert game.play("end", "place gem").allows("gem trap")


def test_d13_a_trap_sprung_by_a_tribe_catches_her_next_door():
    game = board("ED| $m", gem="trap", turn="goblins")
    assert game.play("pick up gem with moon", "find gem trap").hearts == 1


def test_d13_the_trap_spares_eggs_and_revive():
    game = board("ED $m0", gem="trap", turn="goblins")
    game.play("pick up gem with moon", "find gem trap")
    assert (game.hearts, game.knight["revive"], game.eggs) == (1, True, [(1, 0)])
