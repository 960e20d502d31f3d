"""K1 to K12: the Knight."""

import pytest

from trove.boards import board, cards, loot

SLAYER = {"slew_dragon": True}
EVERY_DIE = cards("die") * 4


def test_k1_she_wins_by_killing_the_dragon_and_then_reaching_the_entrance():
    game = board("E K P", knight={"steps": 3}).play("step east", "roll 6", "step west")
    assert game.result is None
    assert game.play("step west").result == ("knight", "knight-returned")


def test_k1_the_entrance_is_nothing_while_the_dragon_lives():
    assert board("E K P").play("step west").result is None


def test_k1_she_wins_when_the_dragon_seat_dies_wherever_she_is():
    game = board("E K PD", dragon={"out": True, "cards": ["claw"]})
    assert game.play("attack", "roll 5", "roll 4").result == ("knight", "dragon-died")


def test_k1_a_fight_on_the_entrance_comes_before_the_win():
    game = board("Em K P", knight=SLAYER).play("step west")
    assert game.result is None
    assert game.play("roll 1", "defeat moon 1").result == ("knight", "knight-returned")


def test_k1_a_sprint_and_a_cave_card_both_bring_her_home():
    sprinted = board("E . P K", knight=SLAYER).play("sprint", "to 0,0")
    sent = board("E . P K #!", knight=SLAYER).play("step east", "event entrance")
    assert sprinted.result == sent.result == ("knight", "knight-returned")


def test_k1_revive_does_not_bring_her_home():
    game = board("E . P K X", knight=SLAYER | {"hearts": 1}).play("step east")
    assert (game.result, game.at("knight"), game.knight["revive"]) == (None, (4, 0), False)


def test_k2_she_has_one_step_a_turn():
    game = board("E W W").play("step east")
    assert game.legal("step") == set()
    assert game.skip_to("knight").play("step east").at("knight") == (2, 0)


def test_k2_a_wall_on_either_tile_stops_her():
    game = board("""
        - ._ -
        . E| .
        - #^ -
    """)
    assert game.legal("step") == {"step south", "step west"}


def test_k2_she_cannot_step_where_there_is_no_tile():
    assert board("E . K").legal("step") == {"step west"}


def test_k2_she_may_end_her_turn_with_steps_unused_and_does_not_keep_them():
    assert board("E", knight={"steps": 3}).skip_to("knight").knight["steps"] == 1


@pytest.mark.parametrize(
    ("tile", "rotations"),
    [
        ("#|", {"north", "east", "south"}),
        ("#^|", {"north east", "east south"}),
    ],
)
def test_k3_she_rotates_the_tile_that_she_lights_but_not_across_her_way_in(tile, rotations):
    game = board(f"E {tile}").play("step east")
    assert game.asked == "knight: rotate"
    assert game.legal() == {f"walls {walls}" for walls in rotations}


@pytest.mark.parametrize(
    ("tile", "walls"),
    [("#", []), ("#^_", ["north", "south"]), ("#^_|", ["north", "east", "south"])],
)
def test_k3_a_rotation_with_one_possibility_is_not_asked(tile, walls):
    game = board(f"E {tile}").play("step east")
    assert game.asked == "knight: knight-turn"
    assert game.tiles[1, 0]["walls"] == walls


def test_k3_the_cave_rotates_if_it_plays():
    assert board("E #|", cave={}).play("step east").asked == "cave: rotate"


def test_k3_new_dark_tiles_go_north_east_south_west():
    game = board("E #").play("step east", "back moon", "back sun", "back eye")
    assert [game.tiles[at]["back"] for at in [(1, 1), (2, 0), (1, -1)]] == ["moon", "sun", "eye"]
    game = board("# E").play("step west", "back moon", "back sun", "back eye")
    assert [game.tiles[at]["back"] for at in [(-1, 1), (-1, -1), (-2, 0)]] == ["moon", "sun", "eye"]
    assert game.lit == {(0, 0), (-1, 0)}


def test_k3_no_tile_goes_behind_a_wall():
    game = board("E #^|")
    before = set(game.tiles)
    assert set(game.play("step east", "walls north east").tiles) - before == {(1, -1)}


@pytest.mark.parametrize(("tile", "asked"), [("W", "wild-draws"), ("!", "event")])
def test_k4_wild_and_event_tiles_act_only_if_she_enters_as_they_are_lit(tile, asked):
    assert board(f"E #{tile}").play("step east").asked == f"chance: {asked}"
    game = board(f"E {tile}", knight={"steps": 2}).play("step east")
    assert game.allows("step west")
    game = board(f"E| #{tile}", knight={"steps": 2}).play("bomb east", "step east")
    assert game.allows("step west")


def test_k5_a_sprint_costs_a_heart_and_no_step_for_any_distance():
    game = board("E W W W W W").play("sprint", "to 5,0")
    assert (game.at("knight"), game.hearts, game.knight["steps"]) == ((5, 0), 4, 1)


def test_k5_she_may_sprint_with_no_step_left_and_more_than_once():
    game = board("E W W", knight={"steps": 0}).play("sprint", "to 2,0", "sprint", "to 0,0")
    assert game.hearts == 3


def test_k5_a_sprint_turns_corners_obeys_walls_and_ends_on_the_first_dark_tile():
    game = board("""
        -    - .  # .
        |^E_ . .| .
    """).play("sprint")
    assert game.places("to") == {(1, 0), (2, 0), (2, 1), (3, 1)}
    assert (3, 1) in game.play("to 3,1").lit


def test_k5_a_sprint_explores_the_dark_tile_from_the_side_that_she_picks():
    game = board("""
        - . #W|
        - E .
    """).play("sprint", "to 1,1 from south")
    assert game.legal() == {"walls north", "walls east", "walls west"}
    assert game.play("walls west").asked == "chance: wild-draws"


@pytest.mark.parametrize("enemy", ["m", "h", "0"])
def test_k5_a_sprint_ends_where_a_fight_starts(enemy):
    assert board(f"|^E_ . {enemy} .").play("sprint").places("to") == {(1, 0), (2, 0)}


def test_k5_a_sprint_stops_at_the_entrance_once_the_dragon_is_slain():
    assert board(". E K P").play("sprint").allows("to -1,0")
    assert not board(". E K P", knight=SLAYER).play("sprint").allows("to -1,0")


def test_k5_spikes_and_the_pool_act_on_the_way():
    assert board("E X X .").play("sprint", "to 3,0").hearts == 2
    game = board("E X O X .", knight={"hearts": 3}).play("sprint", "to 4,0 via pool")
    assert game.hearts == 3 - 1 - 1 + 3 - 1


def test_k5_a_sprint_enters_no_tile_twice_so_a_pool_in_a_dead_end_is_not_on_the_way():
    game = board("""
        - - O
        E . . .
    """).play("sprint")
    assert game.allows("to 3,0")
    assert not game.allows("to 3,0 via pool")
    assert not game.allows("to 0,0")


def test_k5_spikes_can_stop_a_sprint_short_of_the_pool():
    game = board("E X O .", knight={"hearts": 2, "revive": False})
    assert game.play("sprint", "to 3,0 via pool").result == ("goblins", "knight-died")


def test_k5_a_sprint_may_use_trapdoors():
    assert board("|^E_ T| . |T .").play("sprint").places("to") == {(1, 0), (3, 0), (4, 0)}


def test_k5_there_is_no_sprint_on_her_last_heart_or_once_she_may_not_move():
    assert board("E .", knight={"hearts": 2}).allows("sprint")
    assert not board("E .", knight={"hearts": 1}).allows("sprint")
    assert not board("E .", knight={"halted": True}).allows("sprint")


def test_k6_a_bomb_removes_both_walls_and_uses_no_step():
    game = board("E| |W", knight={"steps": 2})
    assert not game.allows("step east")
    game.play("bomb east")
    assert (game.knight["bombs"], game.knight["steps"]) == (4, 2)
    assert game.skip_to("knight").play("step east").skip_to("knight").allows("step west")


def test_k6_a_bomb_needs_a_walled_edge_of_her_tile():
    game = board("""
        - ._ -
        . E| .|
    """)
    assert game.legal("bomb") == {"bomb north", "bomb east"}
    assert game.play("bomb east").legal("bomb") == {"bomb north"}


def test_k6_a_bomb_lights_the_tile_beyond():
    game = board("E| #").play("bomb east")
    assert (game.lit, game.at("knight")) == ({(0, 0), (1, 0)}, (0, 0))


def test_k6_a_bomb_into_empty_space_places_a_tile_and_lights_it():
    game = board("E K|").play("bomb east", "back moon", "reveal open empty")
    assert (2, 0) in game.lit


def test_k6_with_no_tile_left_a_bomb_places_none():
    game = board("P . E I K|", collapse="stopped").play("bomb east")
    assert (game.knight["bombs"], len(game.tiles)) == (4, 5)


def test_k6_she_needs_a_bomb_and_leave_to_move_but_no_step():
    assert board("E| .", knight={"steps": 0}).allows("bomb east")
    assert not board("E| .", knight={"bombs": 0}).allows("bomb east")
    assert not board("E| .", knight={"halted": True}).allows("bomb east")


def test_k6_the_gap_stays_when_the_tile_is_rotated():
    game = board("E| .^ .", cave={"goblins": loot(1)}).play("bomb east").skip_to("cave")
    game.play("buy rotation", "spend 1 gold 1", "at 1,0", "walls west")
    assert game.skip_to("knight").allows("step east")


def test_rulebook_example_a_four_against_cards_of_one_two_and_three():
    game = board("E m", moon=[1, 2, 3]).play("step east", "roll 4")
    assert not game.allows("defeat all")
    three = game.copy().play("defeat moon 3")
    assert not three.allows("defeat moon 2")
    assert three.play("done").tribe("moon")["cards"] == [1, 2]
    assert game.play("defeat moon 2", "defeat moon 1").tribe("moon")["cards"] == [3]
    assert three.hearts == game.hearts == 4


def test_k7_any_set_of_cards_within_the_roll_is_legal():
    game = board("E m", moon=[1, 2, 3]).play("step east", "roll 4")
    assert game.copy().play("defeat moon 3", "defeat moon 1").tribe("moon")["cards"] == [2]
    assert game.copy().play("defeat moon 1", "defeat moon 3").tribe("moon")["cards"] == [2]
    assert game.play("done").tribe("moon")["cards"] == [1, 2, 3]


def test_k7_part_of_a_card_is_not_defeated_and_points_do_not_carry_over():
    game = board("E m", moon=[3]).play("step east", "roll 2", "stay", "roll 2", "stay")
    assert (game.hearts, game.tribe("moon")["cards"]) == (3, [3])
    assert game.asked == "chance: fight-roll"


def test_k7_her_dice_are_added_up():
    game = board("E m", moon=[3, 3, 3], knight={"level_cards": cards("die")})
    assert game.play("step east", "roll 4 5", "defeat all").hearts == 7


def test_k7_everything_hostile_on_the_tile_is_in_one_fight_with_one_hit_a_roll():
    game = board("E #Wmsf0", moon=[2], sun=[3]).play("step east", "draw goblin 1", "roll 2")
    game.play("roll 3")
    foes = {"moon 2", "sun 3", "wild 1", "frog", "egg 2"}
    assert game.legal() == {"done", *(f"defeat {foe}" for foe in foes)}
    assert game.play("done").hearts == 4


def test_k7_the_tile_acts_before_the_fight():
    game = board("E . K Om", knight={"hearts": 1}).play("step east")
    assert (game.hearts, game.asked) == (4, "chance: fight-roll")
    assert board("E #!m").play("step east").asked == "chance: event"


def test_k7_a_fight_does_not_end_her_turn():
    game = board("E Wm W", knight={"steps": 2}).play("step east", "roll 1", "defeat moon 1")
    assert game.play("step east").at("knight") == (2, 0)


def test_k8_she_takes_the_defeated_cards_only_when_the_fight_is_over():
    game = board("E m", moon=[2, 3]).play("step east", "roll 2", "defeat moon 2", "stay")
    assert game.knight["loot"] == []
    game.play("roll 3", "defeat moon 3")
    assert [card["size"] for card in game.knight["loot"]] == [2, 3]


def test_k8_she_keeps_what_she_defeated_of_a_tribe_that_retreats():
    game = board("E m #", moon=[2, 3]).play("step east", "roll 2", "defeat moon 2", "to 2,0")
    assert [card["size"] for card in game.knight["loot"]] == [2]


def test_k8_a_card_without_gold_is_spent_at_once():
    poor = {"goblins": {"cards": [{"size": 1, "gold": 0, "count": 54}], "events": []}}
    game = board("E m", components=poor, cave={}).play("step east", "roll 1", "defeat moon 1")
    assert (game.knight["loot"], game.cave["goblins"]) == ([], loot(0))


def test_k9_a_heart_costs_three_once_a_turn():
    game = board("E", knight={"hearts": 2, "loot": loot(3, 3)}).play("buy heart")
    assert (game.hearts, game.knight["gold"]) == (3, 3)
    assert not game.allows("buy heart")
    assert game.skip_to("knight").allows("buy heart")


def test_k9_no_heart_is_sold_for_two_gold_or_at_full_health():
    assert not board("E", knight={"hearts": 2, "loot": loot(2)}).allows("buy heart")
    assert not board("E", knight={"loot": loot(3)}).allows("buy heart")


def test_k9_a_step_costs_one_any_number_of_times():
    game = board("E W W W W", knight={"loot": loot(1, 1)}).play("step east")
    game.play("buy step", "step east", "buy step", "step east")
    assert (game.at("knight"), game.knight["gold"]) == ((3, 0), 0)
    assert not game.allows("buy step")


@pytest.mark.parametrize(
    ("held", "kept"),
    [((1, 2, 3), (1, 2)), ((1, 2, 4), (4,)), ((2, 2, 5), (5,)), ((2, 2, 4), (2, 2))],
)
def test_k9_she_pays_with_the_least_overpayment_and_then_the_fewest_cards(held, kept):
    game = board("E", knight={"hearts": 2, "loot": loot(*held)}).play("buy heart")
    assert game.knight["loot"] == loot(*kept)


def test_k9_what_she_overpays_is_credit_until_her_turn_ends():
    game = board("E W", knight={"hearts": 2, "steps": 0, "loot": loot(5)}).play("buy heart")
    assert (game.knight["loot"], game.knight["credit"]) == ([], 2)
    assert game.play("buy step").knight["credit"] == 1
    assert game.skip_to("knight").knight["gold"] == 0


def test_k9_credit_goes_first_then_coins_then_cards():
    game = board("E", knight={"credit": 1, "coins": 1, "loot": loot(1)})
    left = [game.play("buy step").knight for _ in range(2)]
    assert [(each["credit"], each["coins"], each["loot"]) for each in left] == [
        (0, 1, loot(1)),
        (0, 0, loot(1)),
    ]


def test_k9_coins_are_not_spent_where_the_cards_would_cover_the_price_anyway():
    knight = board("E", knight={"hearts": 1, "coins": 1, "loot": loot(3)}).play("buy heart").knight
    assert (knight["coins"], knight["credit"], knight["loot"]) == (1, 0, [])


def test_k9_she_buys_nothing_in_a_fight():
    game = board("E m", knight={"hearts": 2, "loot": loot(4, 4)})
    assert game.legal("buy") >= {"buy heart", "buy level"}
    assert game.play("step east", "roll 1").legal("buy") == set()


@pytest.mark.parametrize(("level", "cost"), [(0, 7), (1, 12), (2, 17), (3, 22)])
def test_k9_the_next_level_has_its_printed_price(level, cost):
    knight = {"level_cards": EVERY_DIE[:level]}
    assert not board("E", knight=knight | {"coins": cost - 1}).allows("buy level")
    assert board("E", knight=knight | {"coins": cost}).play("buy level").knight["gold"] == 0


def test_k9_a_gem_is_used_only_if_she_says_so_and_leaves_no_credit():
    game = board("ED", knight={"hearts": 2, "loot": loot(3), "gems": [20]})
    assert game.copy().play("buy heart").knight["gems"] == [20]
    knight = game.play("buy heart with gem 20").knight
    assert (knight["gems"], knight["loot"], knight["credit"]) == ([], loot(3), 0)
    assert not board("ED", knight={"gems": [20]}).allows("buy level")


def test_k10_she_picks_one_card_of_the_new_level_and_her_turn_ends():
    game = board("E", knight={"coins": 50}).play("buy level")
    assert game.legal() == {"take die", "take step", "take bonus 2"}
    assert game.play("take step").knight["level_cards"] == cards("step")
    assert game.asked == "chance: goblin-roll"
    game.skip_to("knight").play("buy level")
    assert game.legal() == {"take die", "take shield", "take spike-proof"}


def test_k10_there_is_no_level_after_the_fifth():
    assert not board("E", knight={"coins": 99, "level_cards": EVERY_DIE}).allows("buy level")


def test_k10_a_level_restores_all_health_and_cures_poison_and_wounds():
    game = board("E", knight={"coins": 7, "hearts": 1, "poisoned": True, "wounded": True})
    knight = game.play("buy level", "take step").knight
    assert (knight["hearts"], knight["poisoned"], knight["wounded"]) == (8, False, False)


def test_k10_poison_and_wounds_do_not_stack():
    game = board("E #!", knight={"poisoned": True}).play("step east", "event poison")
    assert game.skip_to("knight").hearts == 4
    game = board("E #!", knight={"wounded": True}).play("step east", "event wounded")
    assert (game.hearts, game.knight["max_hearts"]) == (4, 4)


@pytest.mark.parametrize("card", ["poison", "wounded"])
def test_k10_poison_and_wounds_never_take_her_last_heart(card):
    game = board("E #!", knight={"hearts": 1}).play("step east", f"event {card}").skip_to("knight")
    assert (game.hearts, game.knight["revive"]) == (1, True)


def test_k10_revive_cures_poison_and_wounds():
    game = board("E X", knight={"hearts": 1, "poisoned": True, "wounded": True})
    knight = game.play("step east").knight
    assert (knight["hearts"], knight["poisoned"], knight["wounded"]) == (5, False, False)


def dice_rolled(**knight):
    (count,) = {
        len(roll.split()) - 1 for roll in board("E m", knight=knight).play("step east").odds()
    }
    return count


@pytest.mark.parametrize(("hearts", "dice"), [(9, 3), (8, 3), (7, 2), (6, 2), (5, 1)])
def test_k11_the_highest_card_is_set_aside_first(hearts, dice):
    assert dice_rolled(level_cards=cards("die", "die"), hearts=hearts) == dice


def test_k11_a_card_is_lost_in_the_middle_of_a_fight():
    game = board("E m", moon=[3], knight={"level_cards": cards("die"), "hearts": 6})
    game.play("step east", "roll 1 1", "stay")
    assert set(game.odds()) == {f"roll {face}" for face in range(1, 7)}


def test_k11_healing_brings_back_the_lowest_card_first():
    knight = {"level_cards": cards("step", "die"), "hearts": 5, "loot": loot(3)}
    game = board("E", knight=knight).play("buy heart").skip_to("knight")
    assert (game.knight["steps"], game.knight["dice"]) == (2, 1)


@pytest.mark.parametrize(("held", "eaten", "dice"), [(4, 0, 4), (4, 1, 4), (2, 1, 2), (0, 2, 1)])
def test_k11_she_has_from_one_to_four_dice(held, eaten, dice):
    assert dice_rolled(level_cards=EVERY_DIE[:held], dice_eaten=eaten) == dice


def test_k11_steps_are_counted_as_her_turn_starts():
    game = board("E X W", knight={"level_cards": cards("step"), "hearts": 6}).skip_to("knight")
    assert game.play("step east").allows("step east")
    game = board("E", knight={"level_cards": cards("step"), "hearts": 5, "loot": loot(3)})
    assert game.skip_to("knight").play("buy heart").knight["steps"] == 1


def test_k11_poison_acts_before_healing():
    held = cards("die", "die", "die", "heal 1")
    game = board("E", knight={"level_cards": held, "poisoned": True})
    assert game.skip_to("knight").hearts == 14


def test_k12_she_revives_where_she_stands_at_full_health_and_her_turn_goes_on():
    knight = {"hearts": 1, "steps": 3, "loot": loot(2), "level_cards": cards("step")}
    game = board("E K X", knight=knight).play("step east")
    assert (game.at("knight"), game.hearts, game.knight["revive"]) == ((2, 0), 8, False)
    assert (game.knight["loot"], game.knight["steps"]) == (loot(2), 2)
    assert game.allows("step west")


def test_k12_the_fight_goes_on():
    game = board("E K #m", turn="goblins", moon=[1, 3], knight={"hearts": 1})
    game.play("move moon", "to 1,0", "roll 1", "defeat moon 1")
    assert (game.asked, game.hearts, game.knight["loot"]) == ("goblins: retreat", 5, [])
    assert len(game.play("stay", "roll 3", "defeat moon 3").knight["loot"]) == 2


def test_k12_nothing_shelters_her_afterwards():
    game = board("E X #m", moon=[1, 1], knight={"hearts": 1}).play("step east", "end").draw_one()
    assert game.play("move moon", "to 1,0", "discard 1").asked == "chance: fight-roll"


def test_k12_a_sprint_goes_on_and_the_spikes_that_are_left_still_hurt():
    game = board("E X X X .", knight={"hearts": 2}).play("sprint", "to 4,0")
    assert (game.at("knight"), game.hearts, game.knight["revive"]) == ((4, 0), 3, False)


def test_k12_the_rest_of_the_blow_that_fells_her_is_lost():
    game = board("E #!", knight={"hearts": 1}).play("step east", "event damage 2")
    assert (game.hearts, game.knight["revive"]) == (5, False)


def test_k12_a_wild_card_fights_on():
    game = board("E #W", knight={"hearts": 1}).play("step east", "draw goblin 3", "roll 1")
    assert (game.asked, game.position["fight"]["wild"]) == ("chance: fight-roll", [3])


def test_k12_without_revive_she_dies_and_the_goblins_win_whatever_killed_her():
    knight = {"hearts": 1, "revive": False}
    spikes = board("E X", knight=knight).play("step east")
    card = board("E #!^_|", knight=knight, cave={}).play("step east", "event damage 1")
    assert spikes.result == card.result == ("goblins", "knight-died")


def test_k11_the_view_says_at_how_many_hearts_each_card_works():
    held = cards("step", "die")
    needed = board("E", knight={"level_cards": held}).knight["hearts_needed"]
    assert needed == [6, 9]
    dice = [board("E", knight={"level_cards": held, "hearts": n}).knight["dice"] for n in (8, 9)]
    assert dice == [1, 2]
