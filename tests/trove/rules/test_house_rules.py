"""R1 to R5: the options that change a rule."""

from functools import partial

import pytest

from trove.boards import board, collapsing, loot
from trove_ai import Bot, FormatError, Game, IllegalActionError, View
from trove_ai.games.trove.collapse import removable_tiles, why_not

HOUSE_RULES = [
    {"sprints_per_turn": 1},
    {"bombs_per_step": 1},
    {"pillars_per_turn": 1},
    {"pillars_per_turn": 2},
    {"cave_pays": "card"},
    {"summons_pass": True},
]
one_pillar = partial(collapsing, options={"pillars_per_turn": 1}, cave={})


@pytest.mark.parametrize("limit", [1, 2])
def test_r1_she_sprints_only_so_often_in_each_turn(limit):
    game = board("E . . .", options={"sprints_per_turn": limit})
    for x in range(limit):
        game.play("sprint", f"to {x + 1},0")
    with pytest.raises(IllegalActionError, match=rf"allow {limit} sprints? a turn \(R1\)"):
        game.play("sprint")
    assert game.skip_to("knight").allows("sprint")


def test_r1_without_it_only_her_hearts_limit_her():
    game = board("E . . . .").play(*(step for x in (1, 2, 3) for step in ("sprint", f"to {x},0")))
    assert game.allows("sprint")


@pytest.mark.parametrize("move", [["step west"], ["sprint", "to 0,0"]], ids=["step", "sprint"])
def test_r2_after_so_many_bombs_she_must_move_before_the_next(move):
    game = board("^E ^K_|", options={"bombs_per_step": 2}).play("bomb north", "bomb south")
    with pytest.raises(IllegalActionError, match=r"2 bombs between two of her moves \(R2\)"):
        game.play("bomb east")
    assert not game.skip_to("knight").allows("bomb east")
    assert game.play(*move).allows("bomb north")


def test_r2_a_knight_who_is_walled_in_may_bomb_again():
    game = board("P I E| ^K_|", collapse="stopped", options={"bombs_per_step": 1})
    assert game.play("bomb east").allows("bomb west")


def test_r3_a_lit_pillar_past_the_limit_stays_and_other_tiles_go():
    game = one_pillar("I I E K P . .").play("remove -2,0")
    assert game.places("remove") == removable_tiles(game.game.view(None)) == {(4, 0)}
    assert "(R3)" in why_not(game.game.view(None), (-1, 0))


def test_r3_a_dark_pillar_past_the_limit_is_lit_and_uses_up_the_removal():
    game = one_pillar("#I I E K P . .".replace("#I I", "I #I")).play("remove -2,0", "remove -1,0")
    assert ((-1, 0) in game.lit, game.position["decision"]["removals"]) == (True, 1)


def test_r3_the_collapse_waits_for_the_next_turn_and_does_not_stop():
    game = one_pillar("I I E K P").play("remove -2,0")
    assert (game.asked, game.position["collapse"]) == ("knight: knight-turn", "running")
    game.skip_to("cave").play("end", "remove -1,0")
    assert game.result == ("cave", "pillars-removed")


def test_r3_a_limit_of_two_keeps_only_the_third():
    game = collapsing("I I I E K P", options={"pillars_per_turn": 2})
    assert game.play("remove -3,0", "remove -2,0").asked == "chance: goblin-roll"


def test_r4_a_card_of_any_size_buys_one_action():
    cave = {"goblins": loot(5), "must_place": False}
    game = board("E", turn="cave", cave=cave, options={"cave_pays": "card"})
    game.play("buy tile", "spend 3 gold 5", "place 1,1", "lay moon open empty")
    assert game.legal() == {"end"}


@pytest.mark.parametrize(
    ("passes", "seats", "cards"), [(True, {"cave": {}}, 2), (False, {"cave": {}}, 0), (True, {}, 0)]
)
def test_r5_cards_spent_on_a_summons_pass_on_as_those_spent_on_moving_do(passes, seats, cards):
    game = board("E #m", turn="goblins", moon=[2, 3], options={"summons_pass": passes}, **seats)
    game.play("summon bat", "pay 2", "pay 3")
    assert len(game.knight["loot"]) == cards


@pytest.mark.parametrize("options", HOUSE_RULES, ids=str)
def test_the_bots_finish_a_game_that_keeps_its_house_rule_in_every_view_and_record(options):
    game = Game(seats="knight,goblins,dragon,cave", seed=3, options=options)
    bot = Bot("greedy", seed=1)
    while not game.over:
        view = game.view(game.to_move)
        assert View.from_json(view.to_json()) == view
        game.play(bot.choose(view))
    assert Game.from_json(game.to_json()).options.items() >= options.items()


@pytest.mark.parametrize("options", HOUSE_RULES, ids=str)
def test_the_search_plays_under_each(options):
    def winners(seed):
        game = Game(seats="knight,goblins,cave", seed=seed, options=options)
        bot = Bot("expert:iterations=2", seed=1)
        while not game.over:
            game.play(bot.choose(game.view(game.to_move)))
        return game.winners

    # Now and then a game is a stalemate, whatever the rules.
    assert any(map(winners, range(3)))


@pytest.mark.parametrize(
    "options", [{"sprints_per_turn": 0}, {"pillars_per_turn": 3}, {"cave_pays": "gold"}], ids=str
)
def test_a_wrong_value_is_refused_by_name(options):
    with pytest.raises(FormatError, match=next(iter(options))):
        Game(options=options)
