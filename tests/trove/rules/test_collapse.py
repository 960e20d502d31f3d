"""X1 to X8: the Collapse."""

from functools import partial

import pytest

from trove.boards import board, collapsing
from trove_ai import IllegalActionError

running = partial(board, collapse="running")
TAIL = "P I E . . . . . . . . . ."
FORTY = """
    # # # # # # # # # #
    # # # # # # # # # #P
    # E # #I #I #I # # # #O
    # # # # # # # # # #m
"""


def removals(game):
    """Remove tiles for as long as that is asked, and say how many went."""
    count = 0
    while game.legal("remove"):
        game.play(min(game.legal()))
        count += 1
    return count


def test_x1_nothing_is_removed_while_a_tile_is_left_to_place():
    assert board(FORTY).play("end").asked == "chance: goblin-roll"


def test_x1_removals_start_at_the_end_of_the_turn_after_the_last_tile_is_placed():
    game = board(FORTY, turn="goblins").play("move moon", "to 9,-1", "end")
    assert len(game.tiles) == 41
    assert (game.asked, game.legal("remove")) == ("knight: knight-turn", set())
    assert game.play("end").asked == "knight: collapse"


def test_x1_a_turn_that_ends_in_a_level_has_its_removals():
    game = running(TAIL, knight={"coins": 7}).play("buy level", "take die")
    assert removals(game) == 3


@pytest.mark.parametrize("seat", ["knight", "goblins", "dragon"])
def test_x2_each_player_removes_three_tiles(seat):
    game = running(TAIL.replace("P", "PD"), turn=seat, dragon={"out": True}).play("end")
    assert game.game.to_move == seat
    assert removals(game) == 3


@pytest.mark.parametrize("seat", ["knight", "goblins"])
def test_rulebook_example_two_bombs_make_five_removals(seat):
    assert removals(running(TAIL, turn=seat, knight={"bombs": 3}).play("end")) == 5


def test_x2_a_bomb_counts_in_the_turn_in_which_it_is_played():
    assert removals(running(TAIL.replace("E", "^E")).play("bomb north", "end")) == 4


def test_x2_if_the_cave_plays_only_the_cave_removes():
    game = running(TAIL, cave={}, knight={"bombs": 4}).play("end").draw_one().play("end", "end")
    assert (game.asked, len(game.tiles)) == ("cave: collapse", 13)
    assert removals(game) == 4


def test_x2_a_removed_tile_is_shown_and_leaves_the_game():
    game = collapsing("P K E @W^_|", cave={}).play("remove 1,0")
    assert (1, 0) not in game.tiles
    shown = game.seen_by("knight")["removed"]
    assert {"back": "eye", "shape": "dead-end", "content": "wild"} in shown


def test_x2_a_removed_fire_lights_nothing():
    assert collapsing("P K E # #F").play("remove 2,0").lit == {(-2, 0), (-1, 0), (0, 0)}


def test_x3_the_most_exposed_tiles_go_first_and_the_remover_breaks_ties():
    game = collapsing("""
        - - . . .
        P K E . . .
    """)
    assert game.legal() == {"remove 3,0"}
    assert game.play("remove 3,0").legal() == {"remove 0,1", "remove 2,1", "remove 2,0"}


def test_x3_a_wall_does_not_make_a_side_exposed():
    game = collapsing("""
        - - . |^._
        P K E .
    """)
    assert game.places("remove") == {(0, 1), (1, 1), (1, 0)}


@pytest.mark.parametrize("piece", "mh")
def test_x3_a_tile_without_a_piece_goes_before_a_more_exposed_one_with_a_piece(piece):
    game = collapsing(f"""
        - . .
        P K E {piece}
    """)
    assert game.legal() == {"remove -1,1", "remove 0,1"}


@pytest.mark.parametrize("thing", "0$")
def test_x3_an_egg_or_a_gem_is_not_a_piece(thing):
    drawing = f"""
        - .  .
        P KD E {thing}
    """
    gem = {"gem": 3} if thing == "$" else {}
    game = collapsing(drawing, **gem)
    assert game.legal() == {"remove 1,0"}


def test_rulebook_example_an_empty_tile_with_three_neighbours_goes_before_the_knight_with_one():
    game = collapsing("""
        - m . s
        P . E I K
    """)
    assert game.legal() == {"remove 0,1"}


def test_x3_a_tile_with_four_neighbours_stays_even_if_all_the_others_have_pieces():
    game = collapsing("""
        - - - h s
        P K E . m
        - - - f e
    """)
    assert game.places("remove") == {(1, 1), (2, 1), (1, -1), (2, -1)}


def test_x3_a_tile_that_holds_the_board_together_stays_and_is_not_ranked():
    assert collapsing("P K E . m").legal() == {"remove 2,0"}


@pytest.mark.parametrize("out", [False, True])
def test_x4_the_tiles_of_the_knight_the_dragon_the_pit_and_the_entrance_stay(out):
    drawing = """
        E . P
        K I D
    """
    assert collapsing(drawing, dragon={"out": out}).places("remove") == {(1, 0), (1, -1)}


def test_x4_the_only_open_path_stays_though_the_board_would_hold_without_it():
    game = collapsing("""
        .  .  .
        E| .| K P
    """)
    assert game.legal() == {"remove 1,0"}


def test_x4_a_path_that_is_already_cut_protects_nothing():
    game = collapsing("""
        . .| .
        E .| K P
    """)
    assert game.legal() == {"remove 0,1", "remove 2,1"}


def test_x4_the_path_of_the_knight_may_run_through_trapdoors():
    game = collapsing("""
        T .| .  T
        E .| .| K P
    """)
    assert game.places("remove") == {(1, 1), (2, 1), (1, 0), (2, 0)}


def test_x4_the_path_from_the_pit_to_the_entrance_may_not():
    game = collapsing("""
        T  .  T
        E| .| P
        K
    """)
    assert game.legal() == {"remove 1,0"}


def test_x4_the_dragon_needs_a_path_only_once_it_is_out():
    drawing = """
        - - .  .
        P K E| D
    """
    assert collapsing(drawing).places("remove") == {(0, 1), (1, 1)}
    game = running(drawing.replace("K", "KI"), dragon={"out": True}).play("end")
    assert game.position["collapse"] == "stopped"


@pytest.mark.parametrize("seats", [{}, {"cave": {}}], ids=["alone", "cave"])
def test_x4_a_dark_pit_is_lit_instead_of_removed_and_counts_as_a_removal(seats):
    game = collapsing("#P K E . . .", **seats).play("remove -2,0")
    assert (-2, 0) in game.lit
    assert removals(game) == 2


@pytest.mark.parametrize("collapse", ["running", "stopped"])
def test_x4_once_all_tiles_are_placed_a_tile_that_is_lit_must_keep_the_paths(collapse):
    drawing = """
        P I E
        - - ^#| K
    """
    game = running(drawing, collapse=collapse).play("step west")
    assert game.legal() == {"walls south west"}
    with pytest.raises(IllegalActionError, match=r"part none of .*\(X4\)"):
        game.play("walls north west")


def test_x4_the_cave_cannot_turn_the_tile_under_her_so_as_to_shut_her_way_home():
    drawing = """
        I E   -
        - ^#| .
        - -   K
        - -   P
    """
    game = running(drawing, collapse="stopped", cave={}, knight={"bombs": 0, "slew_dragon": True})
    game.play("step north", "step west")
    assert (game.asked, game.legal()) == ("cave: rotate", {"walls south west"})
    game.play("walls south west", "sprint", "to 0,0")
    assert game.result == ("knight", "knight-returned")


def test_x4_before_the_collapse_a_tile_that_is_lit_may_cut_a_path():
    drawing = """
        E   -
        ^#| K
    """
    assert board(drawing).play("step west").legal() == {"walls north west", "walls south west"}


def test_x4_where_every_rotation_would_cut_a_path_the_wall_on_it_gives_way():
    game = running("P I E ^#_| K").play("step west")
    tile = game.tiles[1, 0]
    assert (tile["walls"], tile["gaps"]) == (["north", "south", "west"], ["west"])
    assert "its walls give way" in game.game.history(None)[-1].text
    assert game.play("sprint").allows("to 0,0")


def test_x4_a_wall_that_no_protected_path_crosses_stands():
    game = running("P I E K ^#_| .").play("step east")
    assert "gaps" not in game.tiles[2, 0]


def test_x5_the_collapse_stops_for_good_when_no_tile_may_go():
    game = collapsing("P I E . K .").play("remove 3,0")
    assert (game.position["collapse"], game.asked) == ("stopped", "chance: goblin-roll")
    game.skip_to("knight").play("step west", "step west", "end")
    assert (game.asked, len(game.tiles)) == ("chance: goblin-roll", 5)


@pytest.mark.parametrize("pillar", ["I", "#I"])
def test_x6_without_a_cave_the_third_pillar_is_a_defeat_for_all(pillar):
    game = collapsing(f"P K E {pillar} I I").play("remove 3,0", "remove 2,0")
    assert game.result is None
    assert game.play("remove 1,0").result == ("cave-in",)
    assert game.game.scores == {"knight": 0, "goblins": 0}


def test_x6_with_a_cave_it_is_a_win_for_the_cave_alone():
    assert collapsing("P KD E #I", cave={}).play("remove 1,0").result == ("cave", "pillars-removed")


def test_x7_with_no_dark_tile_left_tribes_spawn_at_the_entrance():
    game = running("P IK E .", turn="goblins", sun=[1]).play("spawn sun")
    assert game.legal() == {"at 0,0"}


def test_x7_a_dark_tile_of_another_symbol_keeps_the_entrance_shut():
    assert not running("P IK E (", turn="goblins", sun=[1]).allows("spawn sun")


def test_x7_monsters_appear_there_too_and_it_holds_before_the_collapse():
    drawing = """
        - . -
        . E K m
        - . -
    """
    game = board(drawing, turn="goblins", moon=[2, 3], sun=[1]).play("spawn sun", "at 0,0")
    assert game.play("summon bat", "pay 2", "pay 3").at("bat") == (0, 0)


def test_x7_a_monster_may_still_appear_at_the_snake():
    game = running("P IK E mn", turn="goblins", moon=[2, 3])
    assert game.play("summon bat at snake").at("bat") == (1, 0)


def test_x7_spawning_on_the_knight_attacks_her():
    game = running("P I E .", turn="goblins", sun=[1]).play("spawn sun", "at 0,0")
    assert game.asked == "chance: fight-roll"


def test_x7_a_monster_that_appears_on_the_knight_attacks_once_it_is_paid_for():
    game = running("P I E s", turn="goblins", sun=[2, 3]).play("summon hobgoblin", "pay 2")
    assert game.asked == "goblins: pay"
    assert game.play("pay 3", "roll 4", "strike hobgoblin").hearts == 4


def test_x8_a_removed_tile_sends_a_tribe_off_with_its_cards_and_kills_a_monster():
    game = collapsing("P K E mh", moon=[2, 3]).play("remove 1,0")
    assert (game.at("moon"), game.tribe("moon")["cards"], game.monsters) == (None, [2, 3], {})


def test_x8_eggs_and_a_gem_on_a_removed_tile_return_to_their_owners():
    game = collapsing("P KD E 00$", gem=20).play("remove 1,0")
    assert game.eggs == []
    assert game.play("place gem").allows("gem 20")
