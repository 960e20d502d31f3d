"""V1 to V7: the Cave."""

import pytest

from trove.boards import SIDES, board, cards, collapsing, loot, new_game, tiles

LAY = "lay moon open empty"


def cave(drawing, *hand, gold=(), must_place=True, **overrides):
    state = {"goblins": loot(*gold), "must_place": must_place}
    state |= {"tiles": tiles(*hand)} if hand else {}
    return board(drawing, **{"turn": "cave", "cave": state} | overrides)


def rotating(drawing, **overrides):
    game = cave(drawing, gold=(1,), must_place=False, **overrides)
    return game.play("buy rotation", "spend 1 gold 1")


def test_v1_it_wins_when_the_third_pillar_is_removed():
    game = collapsing("I I E K P", cave={}).play("remove -2,0")
    assert game.result is None
    assert game.play("remove -1,0").result == ("cave", "pillars-removed")


def test_v2_it_arranges_the_five_starting_tiles_and_then_takes_three_tiles_and_three_cards():
    cross = ["moon open empty", "sun corner wild", "eye corner event", "moon corner wild"]
    cross.append("sun corridor empty")
    game = new_game("cave").only(*(f"draw tile {tile}" for tile in cross[::-1]))
    assert game.legal() == {f"lay {tile}" for tile in cross}
    game.play(*(f"lay {tile}" for tile in cross))
    laid = [game.tiles[place] for place in [(0, 0), *SIDES.values()]]
    assert [f"{tile['back']} {tile['shape']} {tile['content']}" for tile in laid] == cross
    assert (len(game.cave["tiles"]), len(game.cave["cards"])) == (3, 3)
    assert game.asked == "knight: knight-turn"


def test_v2_it_refills_at_once_even_between_two_tiles_that_are_called_for():
    game = board("E #", cave={}).play("step east").only(LAY)
    assert game.asked == "chance: draw-tiles"
    game.play("draw tile moon corner empty")
    assert game.allows("lay moon corner empty")


def test_v2_it_replaces_a_card_as_soon_as_it_plays_one():
    game = board("E #!^_|", cave={}).play("step east", "event poison", "draw cave light")
    assert sorted(card["effect"] for card in game.cave["cards"]) == ["damage", "heal", "light"]


def test_v3_it_must_place_one_dark_tile_in_its_turn():
    game = board("E", turn="goblins", cave={}).play("end")
    assert not game.allows("end")
    game.play("place 1,1", LAY)
    assert not game.tiles[1, 1]["lit"]
    assert game.legal() == {"end"}


def test_v3_the_tile_goes_in_any_empty_space_beside_a_tile_even_behind_a_wall():
    around = {(2, 0), (-2, 0), (0, 2), (0, -2), (1, 1), (1, -1), (-1, 1), (-1, -1)}
    assert cave("E ^._|").places("place") == around


def test_v4_it_supplies_the_tile_that_the_knight_a_bomb_or_a_tribe_calls_for():
    hand = {LAY, "lay sun corner wild", "lay eye corridor event"}
    for game in (
        board("E #^_", cave={}).play("step east"),
        board("E K|", cave={}).play("bomb east"),
        board("E #m", turn="goblins", cave={}).play("move moon", "to 2,0"),
    ):
        assert (game.asked, game.legal()) == ("cave: call-tile", hand)
        assert game.play("lay eye corridor event").tiles[2, 0]["content"] == "event"


def test_v4_it_picks_the_cave_card_from_its_hand():
    game = board("E #!^_|", cave={"cards": cards("light", "damage 2", "poison")}).play("step east")
    assert game.game.to_move == "cave"
    assert game.legal() == {"event light", "event damage 2", "event poison"}


def test_v4_it_rotates_a_tile_that_a_bomb_lights():
    assert board("E| #|", cave={}).play("bomb east").asked == "cave: rotate"


@pytest.mark.parametrize("content", ["pit", "pool", "fire"])
def test_v5_a_pit_a_pool_or_a_fire_is_the_next_tile_that_it_places(content):
    hand = (f"sun open {content}", "moon corner empty", "eye corridor wild")
    assert cave("E", *hand).play("place 1,1").legal() == {f"lay sun open {content}"}
    called = cave("E #^_", *hand, turn="knight", must_place=False).play("step east")
    assert called.legal() == {f"lay sun open {content}"}


def test_v5_a_fire_need_not_go_first_in_the_starting_cross():
    cross = ["sun open fire", "sun corner wild", "eye corner event", "moon open empty"]
    game = new_game("cave").only(*(f"draw tile {tile}" for tile in cross))
    assert game.only("draw tile sun corridor empty").allows(LAY)


def test_v5_it_chooses_between_two_such_tiles():
    game = cave("E", "sun open pit", "moon corner fire", "eye corridor wild").play("place 1,1")
    assert game.legal() == {"lay sun open pit", "lay moon corner fire"}


@pytest.mark.parametrize(
    ("second", "third"),
    [("eye corner event", "moon corner empty"), ("eye corridor wild", "moon dead-end wild")],
    ids=["shape", "content"],
)
def test_v6_three_of_a_kind_must_all_be_placed_anywhere_and_are_then_replaced(second, third):
    game = cave("E", "moon open empty", "sun corner wild", second)
    game.play("place 1,1", LAY, f"draw tile {third}")
    for place, tile in [("2,0", third), ("3,0", second), ("-1,-1", "sun corner wild")]:
        assert {action.split()[0] for action in game.legal()} == {"place"}
        game.only(f"place {place}", f"lay {tile}")
    assert game.cave["tiles"] == []
    assert (len(game.play().cave["tiles"]), game.legal()) == (3, {"end"})
    assert game.lit == {(0, 0)}


def test_v6_three_of_one_back_are_no_set():
    game = cave("E", "moon open empty", "eye corner wild", "eye corridor event")
    assert game.play("place 1,1", LAY, "draw tile eye one-wall empty").legal() == {"end"}


def test_v6_a_set_waits_while_another_tile_is_called_for_and_is_placed_in_any_turn():
    hand = ("moon open empty", "sun corner wild", "eye corner event")
    game = cave("E #|", *hand, turn="knight", must_place=False).play("step east", "walls east")
    game.play(LAY, "draw tile moon corner empty")
    assert game.asked == "cave: call-tile"
    game.play("lay sun corner wild", "draw tile moon corner empty")
    assert (game.asked, game.position["turn"]) == ("cave: place-set", "knight")


def test_v7_each_goblin_on_a_card_of_its_choice_buys_an_action():
    game = cave("E .|", gold=(1, 5)).play("place 1,1", LAY, "buy tile")
    assert game.legal() == {"spend 1 gold 1", "spend 3 gold 5"}
    game.play("spend 3 gold 5", "place 2,1", "lay sun corner wild")
    assert (game.cave["goblins"], game.cave["credit"]) == (loot(1), 2)
    game.play("buy tile", "place 1,-1")
    game.play(min(game.legal()), "buy rotation", "at 1,0", "walls north")
    game.play(min(game.legal()))
    assert (game.cave["goblins"], game.cave["credit"]) == (loot(1), 0)
    assert game.play("buy tile").legal() == {"spend 1 gold 1"}


def test_v7_goblins_left_on_a_card_last_until_the_turn_ends():
    game = cave("E", gold=(5,), must_place=False).play("buy tile", "spend 3 gold 5")
    assert game.play("place 1,1", LAY).allows("buy tile")
    assert game.play("end").cave["credit"] == 0
    assert not game.skip_to("cave").play("place 2,1", "lay sun corner wild").allows("buy tile")


def test_v7_it_buys_nothing_without_a_card():
    assert cave("E .|").legal("buy") == set()


def test_v7_a_rotation_is_of_a_lit_tile_and_must_change_its_walls():
    game = rotating("E .| . #| ^._")
    assert game.places("at") == {(1, 0), (4, 0)}
    assert game.play("at 1,0").legal() == {"walls north", "walls south", "walls west"}


def test_v7_before_the_collapse_a_rotation_may_cut_any_path():
    assert rotating("E ^. ^._ K").places("at") == {(1, 0), (2, 0)}
    assert rotating("E . ^K").play("at 2,0").allows("walls west")


def test_v7_in_the_collapse_a_rotation_may_not_cut_a_protected_path():
    assert rotating("P I E ^. ^._ K", collapse="running").places("at") == {(1, 0)}
    game = rotating("P I E . ^K", collapse="running")
    assert game.play("at 2,0").legal() == {"walls east", "walls south"}


def test_v7_a_rotation_may_cut_one_path_of_two():
    game = rotating(
        """
        - - . .  .
        P I E ^. K
    """,
        collapse="running",
    )
    assert game.play("at 1,0").legal() == {"walls east", "walls south", "walls west"}


def test_v7_edges_that_a_rotation_opens_get_dark_tiles():
    game = rotating("""
        - #
        E .|
        - #
    """).play("at 1,0", "walls north", LAY)
    assert not game.tiles[2, 0]["lit"]


def test_v7_a_goblin_buys_an_extra_removal_only_in_the_collapse():
    assert not cave("E", gold=(1,)).allows("buy removal")
    game = cave("P I E . . . . . .", gold=(1,), must_place=False, collapse="running")
    assert not game.allows("buy tile")
    game.play("buy removal", "spend 1 gold 1", "end", *(f"remove {x},0" for x in (6, 5, 4, 3)))
    assert game.asked == "knight: knight-turn"
