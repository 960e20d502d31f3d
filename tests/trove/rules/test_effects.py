"""Each effect that a component can have."""

import pytest

from trove.boards import SIDES, board, cards, loot


def holding(*names, **more):
    return {"level_cards": cards(*names)} | more


def test_level_card_die_adds_a_die():
    odds = board("E m", knight=holding("die")).play("step east").odds()
    assert (odds["roll 6 6"], odds["roll 1 2"]) == pytest.approx((1 / 36, 2 / 36))


def test_level_card_step_adds_a_step_each_turn():
    assert board("E", knight=holding("step", "die", "step")).skip_to("knight").knight["steps"] == 3


def test_level_card_bonus_adds_to_each_roll_of_a_fight():
    game = board("E m", moon=[3, 3], knight=holding("bonus 2")).play("step east")
    game.play("roll 1", "defeat moon 3", "stay", "roll 1", "defeat moon 3")
    assert game.at("moon") is None


@pytest.mark.parametrize(("hearts", "points"), [(13, 7), (10, 4), (5, 1)])
def test_level_card_bonuses_add_up_while_they_are_active(hearts, points):
    knight = holding("bonus 2", "die", "bonus 3", hearts=hearts)
    game = board("E o", knight=knight).play("step east", "roll 1 1" if hearts > 8 else "roll 1")
    assert game.play("strike ogre").monsters["ogre"]["damage"] == points


def test_level_card_shield_ignores_the_first_hit_of_each_fight():
    game = board("E m #", moon=[3], knight=holding("step", "shield"))
    assert game.play("step east", "roll 1", "stay").hearts == 11
    assert game.play("roll 1", "to 2,0").hearts == 10
    assert game.play("step east", "roll 1").hearts == 10


def test_level_card_shield_does_not_stop_spikes_or_the_cost_of_a_sprint():
    assert board("E X", knight=holding("step", "shield")).play("sprint", "to 1,0").hearts == 9


@pytest.mark.parametrize(("hearts", "after"), [(11, 11), (9, 9), (8, 7)])
def test_level_card_spike_proof_ignores_spikes_while_it_is_active(hearts, after):
    game = board("E X", knight=holding("step", "spike-proof", hearts=hearts))
    assert game.play("step east").hearts == after


@pytest.mark.parametrize(("hearts", "after"), [(11, 10), (9, 6)])
def test_level_card_spike_proof_holds_in_a_sprint_unless_the_sprint_sets_it_aside(hearts, after):
    game = board("E X X .", knight=holding("step", "spike-proof", hearts=hearts))
    assert game.play("sprint", "to 3,0").hearts == after


GOLD = ("step", "shield", "gold 1")


def test_level_card_gold_gives_a_lasting_coin_after_each_fight_in_which_she_defeats_something():
    game = board("E f m #", moon=[3], knight=holding(*GOLD))
    assert game.play("step east", "roll 1", "defeat frog").knight["gold"] == 1
    assert game.play("step east", "roll 1", "to 3,0").knight["gold"] == 1
    assert game.skip_to("knight").knight["gold"] == 1


def test_level_card_gold_gives_nothing_without_a_fight_or_after_revive():
    game = board("E #W", knight=holding(*GOLD)).play("step east", "draw goblin event")
    assert game.knight["gold"] == 0
    game = board("E mf", moon=[3], knight=holding(*GOLD, hearts=1))
    game.play("step east", "roll 1", "defeat frog")
    assert (game.hearts, game.knight["gold"]) == (14, 0)


@pytest.mark.parametrize(("before", "after"), [(14, 14), (12, 13), (11, 11)])
def test_level_card_heal_acts_as_her_turn_starts_while_it_is_active(before, after):
    game = board("E", knight=holding("die", "die", "die", "heal 1", hearts=before))
    assert game.skip_to("knight").hearts == after


def event(card, drawing="E #!", **overrides):
    return board(drawing, **overrides).play("step east", f"event {card}")


def test_cave_cards_are_drawn_by_their_numbers_without_a_cave():
    odds = board("E #!").play("step east").odds()
    assert (odds["event heal 2"], odds["event poison"]) == pytest.approx((8 / 54, 3 / 54))


@pytest.mark.parametrize("amount", [1, 2, 3])
def test_cave_card_loot_finds_goblin_cards(amount):
    game = event(f"loot {amount}").play(*("draw goblin 2", "gold 4") * amount)
    assert (game.knight["loot"], game.asked) == (loot(4) * amount, "knight: knight-turn")


@pytest.mark.parametrize(("before", "after"), [(1, 3), (4, 5)])
def test_cave_card_heal_restores_hearts_up_to_her_most(before, after):
    assert event("heal 2", knight={"hearts": before}).hearts == after


def test_cave_card_light_lights_the_adjacent_tiles_through_walls():
    drawing = """
        - - #     #
        E K #!^_| #W #
        - - #
    """
    game = event("light", drawing)
    assert game.lit == {(0, 0), (1, 0), (2, 0), (3, 0), (2, 1), (2, -1)}
    assert game.asked == "knight: knight-turn"


@pytest.mark.parametrize("amount", [2, 3])
def test_cave_card_ambush_is_one_fight_with_that_many_cards(amount):
    game = event(f"ambush {amount}").play(*["draw goblin 2"] * amount, "roll 6", "defeat all")
    assert len(game.knight["loot"]) == amount


@pytest.mark.parametrize("amount", [1, 2])
def test_cave_card_damage_takes_hearts(amount):
    assert event(f"damage {amount}").hearts == 5 - amount


def test_cave_card_damage_beyond_her_hearts_does_not_outlast_revive():
    game = event("damage 2", knight={"hearts": 1})
    assert (game.hearts, game.knight["revive"]) == (5, False)


def test_cave_card_poison_takes_a_heart_as_each_of_her_turns_starts():
    game = event("poison")
    assert [game.hearts, game.skip_to("knight").hearts, game.skip_to("knight").hearts] == [5, 4, 3]


@pytest.mark.parametrize("before", [5, 3])
def test_cave_card_wounded_takes_a_heart_and_lowers_her_most_by_one(before):
    game = event("wounded", "E K #! O", knight={"hearts": before})
    assert game.hearts == before - 1
    assert game.skip_to("knight").play("step east").hearts == 4


@pytest.mark.parametrize(("held", "kept"), [((1, 2, 4), (4,)), ((5,), ()), ((2,), ()), ((), ())])
def test_cave_card_lose_gold_takes_whole_cards_and_leaves_no_credit(held, kept):
    knight = event("lose-gold 3", knight={"loot": loot(*held)}).knight
    assert (knight["loot"], knight["credit"]) == (loot(*kept), 0)


def test_cave_card_lose_gold_takes_coins_first_and_no_credit():
    knight = event("lose-gold 3", knight={"credit": 2, "coins": 2, "loot": loot(1, 3)}).knight
    assert (knight["credit"], knight["coins"], knight["loot"]) == (2, 0, loot(3))


def test_cave_card_entrance_sends_her_back_to_fight_whatever_is_there_and_nothing_else():
    game = event("entrance", "E K #!m")
    assert (game.at("knight"), game.legal()) == ((0, 0), {"end"})
    assert event("entrance", "Em K #!").asked == "chance: fight-roll"


def goblin_event(card, hand, drawing="E . . . . #m"):
    game = board(drawing, moon=hand, sun=[1]).play("end", "roll 1", "draw goblin event")
    return game.play("assign moon", f"goblin event {card}")


@pytest.mark.parametrize(("held", "lost"), [(1, 1), (4, 2), (5, 3)])
def test_goblin_event_lose_half_rounds_up(held, lost):
    game = goblin_event("lose-half", [1] * held).play(*["taken 1"] * lost)
    assert (game.asked, game.tribe("moon")["count"]) == ("goblins: goblins-turn", held - lost)
    assert (game.at("moon") is None) == (held == lost)


def test_goblin_event_lose_takes_a_card_at_random():
    game = goblin_event("lose 1", [1, 1, 3])
    assert game.odds() == pytest.approx({"taken 1": 2 / 3, "taken 3": 1 / 3})
    assert game.play("taken 3").tribe("moon")["cards"] == [1, 1]
    assert game.asked == "goblins: goblins-turn"


def test_goblin_event_withdraw_takes_the_tribe_off_the_board_with_its_cards():
    game = goblin_event("withdraw", [2, 3], "E (m")
    assert (game.at("moon"), game.tribe("moon")["cards"]) == (None, [2, 3])
    assert game.allows("spawn moon")


def test_goblin_event_withdraw_leaves_the_monsters_behind():
    assert goblin_event("withdraw", [2], "E (mh").at("hobgoblin") == (1, 0)


def test_goblin_event_draw_gives_the_cards_to_that_tribe():
    game = goblin_event("draw 2", [1]).play("draw goblin 2", "draw goblin 3")
    assert (game.tribe("moon")["cards"], game.asked) == ([1, 2, 3], "goblins: goblins-turn")


def test_goblin_event_free_steps_cross_lit_tiles_for_nothing_this_turn():
    game = goblin_event("free-steps 3", [1])
    assert not game.copy().skip_to("goblins").draw_one().play("move moon").allows("to 4,0")
    assert not game.play("move moon").allows("to 1,0")
    assert game.play("to 2,0").at("moon") == (2, 0)


def test_goblin_event_free_steps_are_no_help_against_spikes():
    game = goblin_event("free-steps 3", [1, 2], "E X #m").play("move moon", "to 1,0")
    assert game.legal() == {"discard 1", "discard 2"}


def plays(hand, drawing, *, out=False, **overrides):
    dragon = {"cards": [*hand.split(), "claw"], "out": out}
    return board(drawing, turn="dragon", dragon=dragon, **overrides).play(f"play {hand}")


def test_dragon_play_eat_takes_up_to_two_cards_at_random_and_no_monster():
    game = plays("claw", "E Dmf", moon=[1, 2, 3]).play("impact 1")
    assert game.odds() == pytest.approx({f"taken {size}": 1 / 3 for size in (1, 2, 3)})
    game.play("taken 3", "gold 5", "taken 1", "gold 2")
    assert (game.tribe("moon")["cards"], game.dragon["eaten"]) == ([2], loot(2, 5))
    assert (game.asked, game.at("frog")) == ("dragon: dragon-turn", (1, 0))


AROUND = """
    - - # # # -
    E . # #D # #
    - - # # # -
"""
CORNERS = {(1, 1), (1, -1), (-1, 1), (-1, -1)}


@pytest.mark.parametrize(
    ("face", "hit"),
    [
        (1, set()),
        (2, {(-1, 0), (1, 0)}),
        (3, {(0, -1), (0, 1)}),
        (4, set(SIDES.values())),
        (5, CORNERS),
        (6, CORNERS | set(SIDES.values())),
    ],
    ids=["alone", "row", "column", "plus", "diagonals", "all"],
)
def test_dragon_play_light_lights_the_tiles_of_each_impact_face(face, hit):
    game = plays("flame", AROUND)
    assert game.odds()[f"impact {face}"] == pytest.approx(1 / 6)
    lit = game.play(f"impact {face}").lit - {(0, 0), (1, 0)}
    assert {(x - 3, y) for x, y in lit} == hit | {(0, 0)}


def test_an_impact_face_is_written_with_north_at_the_top():
    lopsided = {"dragon": {"impact": ["..x .x. ..."] * 6}}
    game = plays("flame", AROUND, components=lopsided).play("impact 1")
    assert game.lit == {(0, 0), (1, 0), (3, 0), (4, 1)}


def test_dragon_play_move_is_one_more_move():
    game = plays("wing", "E D . .").play("fly 3,0", "fly 2,0")
    assert game.legal("fly") == set()


def test_dragon_play_light_any_lights_one_dark_tile_anywhere():
    game = plays("flame wing", "E D . . #")
    assert game.places("at") == set(game.tiles) - game.lit
    assert (4, 0) in game.play("at 4,0").lit


@pytest.mark.parametrize("seats", [{}, {"cave": {}}], ids=["alone", "cave"])
def test_dragon_play_rotate_turns_one_lit_tile_hit_as_the_dragon_chooses(seats):
    game = plays("claw flame", "E .| ^D .| .|", **seats).play("impact 2")
    assert game.places("at") == {(1, 0), (2, 0), (3, 0)}
    assert game.play("at 3,0").asked == "dragon: rotate"
    assert game.play("walls north").tiles[3, 0]["walls"] == ["north"]


def test_dragon_play_rotate_may_not_cut_a_protected_path_in_the_collapse():
    game = plays("claw flame", "#P I E ^D_ K", collapse="running").play("impact 1")
    assert (game.asked, game.tiles[1, 0]["walls"]) == ("dragon: dragon-turn", ["north", "south"])


def test_dragon_play_break_opens_a_wall_of_its_tile_and_is_no_bomb():
    game = plays("claw wing", "E .| ^PD .", out=True)
    assert game.legal() == {"break north", "break west"}
    assert game.play("break west").allows("fly 1,0")
    assert game.knight["bombs"] == 5


def test_dragon_play_burn_kills_the_one_point_monsters_hit():
    game = plays("flame flame", "E #bnm PDhto #qlu #f", out=True).play("impact 2")
    assert set(game.monsters) == {"hobgoblin", "troll", "ogre", "frog"}
    assert game.at("moon") == (1, 0)


def test_dragon_play_burn_spares_hungry_while_a_goblin_card_is_on_its_tile():
    assert plays("flame flame", "E . PDmu", out=True).play("impact 1").at("hungry") == (2, 0)


def test_dragon_play_break_lights_nothing():
    game = plays("claw wing", "E . PD| #", out=True).play("break east")
    assert (3, 0) in game.places("fly") - game.lit
