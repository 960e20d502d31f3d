"""H1 to H9: who knows what."""

import pytest

from trove.boards import Scene, board, cards, loot, new_game, place_of, tiles
from trove_ai import Game

OTHERS = {
    seat: [other for other in ("knight", "goblins", "dragon", "cave", None) if other != seat]
    for seat in ("goblins", "dragon", "cave")
}


def tile_seen(game, seat, place):
    return next(tile for tile in game.seen_by(seat)["tiles"] if place_of(tile) == place)


def moon_seen(game, seat):
    moon = game.seen_by(seat)["goblins"]["tribes"]["moon"]
    return moon["count"], moon["cards"]


def steps_seen(game, seat):
    return [str(step.action) for step in game.game.history(seat)]


def samples(game, seat, count=40):
    view = game.game.view(seat)
    return [view.sample(seed).to_json()["position"] for seed in range(count)]


def test_h1_all_see_the_back_of_a_dark_tile_and_only_the_cave_its_face():
    game = board("ED *W", cave={})
    assert tile_seen(game, "cave", (1, 0))["content"] == "wild"
    for seat in OTHERS["cave"]:
        assert tile_seen(game, seat, (1, 0)) == {"x": 1, "y": 0, "back": "sun", "lit": False}


def test_h1_a_back_in_the_hand_of_the_cave_is_seen_only_once_it_is_placed():
    game = board("E", turn="cave", cave={})
    assert game.seen_by("knight")["cave"]["tiles"] == []
    game.play("place 1,1", "lay sun corner wild")
    assert steps_seen(game, "knight") == ["place 1,1", "lay sun", "draw tile"]
    assert tile_seen(game, "cave", (1, 1))["shape"] == "corner"


def test_h1_without_a_cave_nobody_knows_a_face():
    game = board("E *W")
    assert not any("content" in tile_seen(game, seat, (1, 0)) for seat in game.game.seats)
    assert len(game.only("step east").odds()) > 1


def test_h2_the_goblins_know_their_cards_and_the_others_count_them():
    game = board("ED #m", moon=[1, 3, 3], cave={})
    assert moon_seen(game, "goblins") == (3, [1, 3, 3])
    for seat in OTHERS["goblins"]:
        assert moon_seen(game, seat) == (3, [])


def test_h2_a_drawn_card_is_seen_by_the_goblins_alone():
    game = board("E").play("end", "roll 1", "draw goblin 3", "assign moon")
    assert steps_seen(game, "knight")[-2:] == ["draw goblin", "assign moon"]
    assert steps_seen(game, "goblins")[-2:] == ["draw goblin 3", "assign moon"]


def test_h2_cards_shown_in_a_fight_stay_known_and_new_ones_do_not_become_so():
    game = board("E m #", moon=[2, 3]).play("step east", "roll 1", "to 2,0")
    game.play("end", "roll 1", "draw goblin 1", "assign moon")
    assert moon_seen(game, "knight") == (3, [2, 3])


def test_h2_a_card_that_leaves_shows_its_size_and_a_known_one_leaves_first():
    game = board("E . #m", turn="goblins", moon={"cards": [2, 2, 3], "shown": [2, 3]})
    game.play("move moon", "to 1,0", "pay 2")
    assert "pay 2" in steps_seen(game, "knight")
    assert moon_seen(game, "knight") == (2, [3])


def test_h3_gold_is_drawn_among_the_unseen_cards_of_that_size_and_is_then_public():
    game = board("E m", moon=[3], knight={"loot": loot(5)}).play("step east", "roll 6")
    game.only("defeat moon 3")
    assert game.odds() == pytest.approx({"gold 3": 0.4, "gold 4": 0.4, "gold 5": 0.2})
    game.play("gold 4")
    assert {"size": 3, "gold": 4} in game.seen_by("goblins")["knight"]["loot"]


def test_h3_a_card_that_goes_back_to_the_deck_shows_no_gold():
    game = board("E #m", turn="goblins", moon=[2, 3]).only("summon bat", "pay 2", "pay 3")
    assert game.asked == "goblins: goblins-turn"


def test_h4_the_cards_and_gem_of_the_dragon_are_private_and_their_number_public():
    game = board("ED $", dragon={"cards": ["claw", "wing"]}, gem=20, cave={})
    own = game.seen_by("dragon")["dragon"]
    assert (own["cards"], own["gem"]["value"]) == (["claw", "wing"], 20)
    for seat in OTHERS["dragon"]:
        seen = game.seen_by(seat)["dragon"]
        assert (seen["card_count"], seen["cards"], seen["gem"]["value"]) == (2, [], None)


def test_h4_the_tiles_and_cards_of_the_cave_are_private_and_their_number_public():
    game = board("ED", cave={})
    own = game.seen_by("cave")["cave"]
    assert (len(own["tiles"]), len(own["cards"])) == (3, 3)
    for seat in OTHERS["cave"]:
        seen = game.seen_by(seat)["cave"]
        assert (seen["tile_count"], seen["tiles"]) == (3, [])
        assert (seen["card_count"], seen["cards"]) == (3, [])


def test_h5_a_deck_is_every_card_that_nobody_holds():
    game = board("E", moon=[3, 3], knight={"loot": loot(1, 1)}).play("end", "roll 1")
    left = {"1": 20, "2": 12, "3": 4, "event": 14}
    assert game.odds() == pytest.approx({f"draw goblin {k}": n / 50 for k, n in left.items()})


def test_h5_a_used_card_goes_straight_back():
    game = board("E", moon=[1]).play("end", "roll 2")
    before = game.odds()
    game.play("draw goblin event", "assign moon", "goblin event free-steps 3")
    assert game.odds() == before


def test_h5_a_played_dragon_card_can_be_drawn_again():
    game = board("ED", turn="dragon", dragon={"cards": ["claw", "wing"]}).play("play wing")
    assert game.skip_to("dragon").odds()["draw dragon wing"] == pytest.approx(8 / 37)


def test_h5_an_empty_goblin_deck_yields_nothing():
    deck = {"cards": [{"size": 1, "gold": 1, "count": 54}], "events": []}
    game = board("E", moon=[1] * 53, components={"goblins": deck})
    game.play("end", "roll 3", "draw goblin 1", "assign sun")
    assert game.asked == "goblins: goblins-turn"


def test_h5_an_empty_dragon_deck_yields_nothing():
    hand = ["claw"] * 15 + ["flame"] * 15 + ["wing"] * 8
    game = board("ED", turn="goblins", dragon={"cards": hand}).play("end")
    assert (game.asked, game.dragon["card_count"]) == ("dragon: dragon-turn", 38)


def test_h6_a_sample_keeps_what_was_seen_and_varies_the_rest():
    game = board("ED (m", moon={"cards": [1, 2, 3], "shown": [3]}, cave={})
    positions = samples(game, "knight")
    hands = {tuple(position["goblins"]["tribes"]["moon"]["cards"]) for position in positions}
    assert len(hands) > 1
    assert all(len(hand) == 3 and 3 in hand for hand in hands)
    backs = {place: tile["back"] for place, tile in game.tiles.items()}
    for position in positions:
        assert {place_of(tile): tile["back"] for tile in position["tiles"]} == backs
        assert (len(position["dragon"]["cards"]), len(position["cave"]["tiles"])) == (2, 3)


def test_h6_no_sample_has_the_pit_or_the_pool_in_the_cross():
    game = board("E # # # # # # # # #", cave={})
    found = {
        place_of(tile)
        for position in samples(game, "knight")
        for tile in position["tiles"]
        if tile["content"] in ("pit", "pool")
    }
    assert found
    assert all(x > 1 for x, _ in found)


def test_h6_a_tile_of_the_cross_is_never_revealed_as_the_pit_or_the_pool():
    special = {"reveal open pit", "reveal open pool"}
    assert not special & set(board("E #").only("step east").odds())
    assert special <= set(board("E K #").only("step east").odds())


def test_h6_the_fifteenth_tile_of_one_back_gives_away_the_pit_and_the_pool():
    game = new_game().play(*["back moon"] * 5, "reveal open empty")
    record = game.game.to_json()
    start = record.pop("position")
    start["tiles"] += [{"x": x, "y": 0, "back": "moon"} for x in range(2, 12)]
    start["tiles"].append({"x": -2, "y": 0, "back": "sun"})
    start |= {"turn": "goblins", "decision": {"kind": "goblins-turn"}}
    start["goblins"]["tribes"]["sun"] = {"at": {"x": -2, "y": 0}, "cards": [1]}
    game = Scene(Game.from_json(record | {"start": start, "steps": []}))
    odds = game.only("move sun", "to -3,0").odds()
    assert odds == pytest.approx({"back sun": 12 / 25, "back eye": 13 / 25})


def test_h7_the_others_see_no_options():
    game = board("E #m", turn="goblins")
    assert game.game.view("goblins").legal_actions()
    assert game.game.view("knight").legal_actions() == []


def test_h7_a_choice_and_a_forced_move_look_alike():
    def seen(hand):
        game = board("E . #m", turn="goblins", moon=hand).only("move moon", "to 1,0")
        waiting = game.game.view("knight")
        game.play("pay 1")
        return waiting, game.game.view("knight"), game.game.history("knight")

    assert seen([1, 1]) == seen([1, 3])


def test_h7_the_cave_is_asked_for_a_card_and_a_tile_even_when_it_has_no_choice():
    hand = tiles("moon open fire", "sun corner wild", "eye corridor event")
    game = board("E #!_|", cave={"cards": cards("poison") * 3, "tiles": hand})
    game.play("step east", "walls east south")
    assert game.legal() == {"lay moon open fire"}
    assert game.play("lay moon open fire").legal() == {"event poison"}


ROUND_THE_SPIKES = """
    - - . . .
    E # # X #m
"""


def moved(hand, route):
    return board(ROUND_THE_SPIKES, turn="goblins", moon=hand).only("move moon", route)


def test_h7_a_route_looks_the_same_whether_or_not_the_tribe_could_have_gone_round():
    poor, rich = moved([1, 1, 1], "to 2,0"), moved([1, 3, 3], "to 2,0 over spikes 1")
    assert poor.game.view("knight") == rich.game.view("knight")
    assert poor.game.history("knight") == rich.game.history("knight")


def test_h8_the_others_see_how_many_spikes_a_route_crosses():
    over, around = moved([1, 1, 1], "to 2,0"), moved([1, 3, 3], "to 2,0")
    assert steps_seen(over, "knight")[-1] == "to 2,0 over spikes 1"
    assert steps_seen(around, "knight")[-1] == steps_seen(over, "goblins")[-1] == "to 2,0"
    for seat in over.game.seats:
        assert "over 1 Spikes" in over.game.history(seat)[-1].text


@pytest.mark.parametrize(("shape", "is_set"), [("corner", True), ("open", False)])
def test_h8_the_others_see_which_draw_makes_a_set_of_three(shape, is_set):
    hand = tiles("moon open empty", "sun corner wild", "eye corner event")
    game = board("E", turn="cave", cave={"tiles": hand})
    draw = f"draw tile moon {shape} empty"
    game.only("place 1,1", "lay moon open empty", draw)
    assert steps_seen(game, "knight")[-1] == "draw tile" + " making a set" * is_set
    assert steps_seen(game, "cave")[-1] == draw
    assert game.game.to_json()["steps"][-1] == f"chance: {draw}"
    for seat in game.game.seats:
        assert ("set of three" in game.game.history(seat)[-1].text) == is_set


def test_h8_a_set_that_waits_for_another_tile_is_not_shown():
    hand = tiles("moon open empty", "sun corner wild", "eye corner event")
    game = board("E #|", cave={"tiles": hand}).play("step east", "walls east")
    game.only("lay moon open empty", "draw tile moon corner empty")
    assert steps_seen(game, "knight")[-1] == "draw tile"
    game.only("lay sun corner wild", "draw tile moon corner empty")
    assert steps_seen(game, "knight")[-1] == "draw tile making a set"


def layings_seen(game, seat="knight"):
    view = game.seen_by(seat)
    return {
        place_of(tile): (tile["laid"], tile["order"]) for tile in view["tiles"] if "laid" in tile
    }


def test_h9_every_seat_remembers_how_and_when_the_cave_laid_each_tile():
    hand = tiles("moon open empty", "sun corner wild", "eye corner event")
    game = board("E", turn="cave", cave={"tiles": hand})
    game.only("place 1,1", "lay moon open empty", "draw tile moon corner empty")
    game.only("place -1,-1", "lay sun corner wild")
    for seat in (*game.game.seats, None):
        assert layings_seen(game, seat) == {(1, 1): ("chosen", 6), (-1, -1): ("set", 7)}

    game = board("E #|", cave={"tiles": hand}).play("step east", "walls east")
    game.play("lay moon open empty", "lay sun corner wild")
    assert layings_seen(game) == {(1, 1): ("called", 6), (1, -1): ("called", 7)}


def test_h9_nothing_is_remembered_without_a_cave():
    game = board("E #|").play("step east", "walls east")
    assert len(game.tiles) == 7 and layings_seen(game) == {}


def trail_of(game):
    return {place_of(tile) for tile in game.seen_by(None)["tiles"] if tile.get("trail")}


def test_h10_the_trail_is_where_she_has_been_since_anything_else_happened():
    game = board("E W W #|", knight={"loot": loot(2)}).play("step east")
    assert trail_of(game) == {(0, 0)}
    assert trail_of(game.play("buy step")) == {(0, 0), (1, 0)}
    assert trail_of(game.play("step east")) == {(0, 0), (1, 0)}
    assert trail_of(game.copy().play("end")) == set()
    assert trail_of(game.play("buy step", "step east")) == set()
