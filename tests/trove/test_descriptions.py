"""A description is held to what playing its move does, in the true game."""

import random
from collections import Counter
from pathlib import Path

import pytest

from playing import next_action
from trove.boards import COMPONENTS, board, cards, collapsing, loot, tiles
from trove.boards import MONSTERS as LETTERS
from trove.cases import HOUSE_RULES, LINE_UPS
from trove_ai import Game
from trove_ai.games.trove._glossary import MONSTERS, PRICES

SAMPLES = Path(__file__).parents[1] / "samples"
SETS = {
    "default": {},
    "frozen": {"components": COMPONENTS, "options": HOUSE_RULES},
    "earlier": {"components": SAMPLES / "components-1-trove.toml"},
    "named": {"components": SAMPLES / "components-2-trove.toml"},
}


def held(game, seat):
    """All that *seat* can pay with."""
    view = game.view(seat).to_json()
    own = view[seat]
    if seat == "knight":
        names = ("hearts", "revive", "bombs", "steps", "gold", "credit")
        return Counter({name: int(own[name]) for name in names} | {"gem": sum(own["gems"])})
    if seat == "dragon":
        gold = sum(card["gold"] for card in own["eaten"]) + own["credit"]
        return Counter(cards=own["card_count"], moves=own["moves"], gold=gold, credit=own["credit"])
    if seat == "cave":
        return Counter(cards=len(own["goblins"]), credit=own["credit"])
    tribes = own["tribes"].values()
    return Counter(
        {
            "goblins": sum(sum(tribe["cards"]) for tribe in tribes),
            "gem": sum(sum(tribe["gems"]) for tribe in tribes),
            "free steps": sum(tribe["free_steps"] for tribe in tribes),
        }
    )


def played(game, action):
    game = game.copy()
    game.play(action)
    return game


def asked(game):
    return game.view(None).to_json()["decision"] or {"kind": None}


def settle_debt(game):
    """The goblins paid by someone who heeds the warnings, and the cards lost to Spikes."""
    paid = Counter()
    while (kind := asked(game)["kind"]) in ("pay", "gold"):
        action = game.legal_actions()[0]
        if kind == "pay":
            moves = map(game.view("goblins").describe, game.legal_actions())
            action = next(m.action for m in moves if "throws away" not in str(m))
            paid += {"goblins": action.size} if action.kind == "pay" else {"cards": 1}
        game.play(action)
    return paid


def check_costs(game, move):
    seat, kind, after = game.to_move, move.action.kind, played(game, move.action)
    was, now = held(game, seat), held(after, seat)
    said, spent = Counter({cost.what: cost.amount for cost in move.costs}), was - now
    change, credit = said.pop("change", 0), spent.pop("credit", 0)
    if seat == "goblins":
        said += {"goblins": change}
        if kind in ("to", "summon"):
            spent += settle_debt(after)
        elif kind in ("end", "remove"):  # what lapses, or goes back to the Dragon, is not paid
            spent.clear()
    elif kind == "spend" or (kind == "buy" and seat != "cave"):
        assert change == now["credit"] or not (change or "card" in str(move.costs))
    elif kind == "buy" and asked(after)["kind"] == "spend":
        assert said == {"cards" if game.options["cave_pays"] == "card" else "goblins": 1}
        return
    elif kind == "buy":
        spent["goblins"] = credit
    else:
        assert change == credit == spent.pop("gold", credit)
        if kind in ("end", "take"):
            del spent["steps"], spent["moves"]
        if spent["revive"]:
            del spent["hearts"]
    assert said == spent, (move, game)


def lives_left(game, luck):
    """Once she has finished, at random, what she has begun."""
    while asked(game)["kind"] in ("sprint", "defeat"):
        game.play(luck.choice(game.legal_actions()))
    return 0 if game.winners == ("goblins",) else 1 + held(game, "knight")["revive"]


def check_warnings(game, move, luck):
    after, text = played(game, move.action), " ".join(move.warnings)
    if after.over and game.to_move not in after.winners:
        assert " win" in text, move
    if game.to_move == "knight":
        lives = 1 + held(game, "knight")["revive"]
        if after.winners == ("goblins",):
            assert "kills you" in text
        elif held(after, "knight")["revive"] < lives - 1:
            assert "Revive" in text
        if ("kills you" in text or "Revive" in text) and asked(after)["kind"] != "reveal":
            assert lives_left(after, luck) < lives


def sweep(seats, keywords, seed, share):
    """Checks moves at that *share* of one game's decisions, and counts their costs and warnings."""
    luck, seen = random.Random(seed), Counter()
    game = Game(seats=seats, seed=seed, chance="manual", **keywords)
    while not game.over and game.step_count < 200 / share:
        if game.to_move != "chance" and luck.random() < share:
            view, legal = game.view(game.to_move), game.legal_actions()
            for action in luck.sample(legal, min(2, len(legal))):
                move = view.describe(action)
                check_costs(game, move)
                check_warnings(game, move, luck)
                seen.update([cost.what for cost in move.costs] + list(move.warnings))
        game.play(next_action(game, luck, script=0.6))
    return seen


@pytest.mark.parametrize("seats", LINE_UPS, ids="-".join)
@pytest.mark.parametrize("name", SETS)
def test_costs_and_warnings_are_what_playing_the_move_does(name, seats):
    assert sweep(seats, SETS[name], seed=len(name), share=0.25)


def describe(scene, action):
    return scene.game.view(scene.game.to_move).describe(action)


def prompt(scene):
    return scene.game.view(scene.game.to_move).prompt


def costs(scene, action):
    return {cost.what: cost.amount for cost in describe(scene, action).costs}


def test_a_step_bought_with_a_big_card_names_the_card_and_the_change():
    scene = board("E K", knight={"loot": loot(4)})
    assert describe(scene, "buy step").explanation == (
        "Costs 1 gold, paid with a card worth 4; "
        "3 gold of change, lost unless you spend it this turn."
    )
    assert not describe(scene, "end").warnings
    assert describe(scene.play("buy step"), "end").warnings == (
        "This throws away 3 gold of change.",
    )


def test_each_end_of_a_sprint_has_its_price():
    scene = board("E K X X .", knight={"hearts": 3, "revive": False}).play("sprint")
    assert [costs(scene, f"to {x},0") for x in (0, 2, 4)] == [{}, {"hearts": 1}, {"hearts": 2}]
    assert not describe(scene, "to 2,0").warnings
    assert describe(scene, "to 4,0").warnings == ("This kills you, and the Goblins win.",)


def test_a_sprint_that_can_only_end_in_death_is_warned_of_before_it_starts():
    trapped = board("E| |K^_ X", knight={"hearts": 2, "revive": False})
    assert "kills you" in str(describe(trapped, "sprint"))
    assert not describe(board("E K^_ X", knight={"hearts": 2, "revive": False}), "sprint").warnings


def test_a_retreat_that_hands_her_the_win_is_warned_of():
    fight = {
        "decision": {"kind": "retreat", "piece": "moon"},
        "moon": {"cards": [1, 1], "shown": [1, 1]},
    }
    scene = board("EKm . P", knight={"slew_dragon": True}, **fight)
    for place in ("1,0", "0,1"):
        assert "she wins" in describe(scene, f"to {place}").warnings[0]
    assert not describe(scene, "stay").warnings


def test_a_tribes_move_names_the_goblins_the_overpayment_and_the_spikes():
    scene = board("E .m . X .", turn="goblins", moon=[3, 3, 3]).play("move moon")
    assert costs(scene, "to 2,0") == {"goblins": 1, "change": 2}
    assert costs(scene, "to 4,0") == {"goblins": 3, "cards": 1}


@pytest.mark.parametrize(
    ("others", "fate"), [({}, "back to the deck"), ({"dragon": {}}, "to the Knight as loot")]
)
def test_a_payment_goes_where_this_line_up_sends_it(others, fate):
    scene = board("E .m .", turn="goblins", moon=[1, 3, 3], **others).play("move moon", "to 2,0")
    assert prompt(scene).endswith(f"goes {fate}.")
    assert [len(describe(scene, f"pay {size}").warnings) for size in (1, 3)] == [0, 1]


def test_a_summons_that_takes_the_whole_tribe_is_warned_of():
    for hand, warned in (([2, 3], True), ([2, 3, 3], False)):
        scene = board("E K .m", turn="goblins", moon=hand)
        assert ("leaves the board" in str(describe(scene, "summon bat").warnings)) == warned


def test_a_gem_that_overpays_is_warned_of():
    scene = board("EKD", knight={"hearts": 2, "gems": [20]})
    assert "of the gem's worth" in describe(scene, "buy heart with gem 20").warnings[0]


def test_the_goblins_are_warned_of_removing_their_monsters_tile():
    scene = collapsing("P K E .b", turn="goblins")
    assert describe(scene, "remove 1,0").warnings == ("This kills the Giant Bat.",)


def test_the_knight_at_the_pit_is_told_that_she_is_held_and_what_she_can_do():
    held_fast = prompt(board("E . KP", knight={"hearts": 2, "loot": loot(3)}))
    assert held_fast.startswith("You are held at the Pit\nYou cannot leave until you roll a 6")
    assert held_fast.endswith("You can buy a heart or end your turn.")
    assert "held" not in prompt(board("E . KP", knight={"slew_dragon": True}))
    assert "held" not in prompt(board("E . KP", dragon={}))


def test_the_dragon_is_shown_each_play_of_this_set_and_what_it_lacks():
    plays = [
        {"cards": ["claw"], "effect": "light"},
        {"cards": ["flame", "flame"], "effect": "eat", "amount": 7},
        {"cards": ["claw", "claw"], "effect": "burn"},
        {"cards": ["claw", "wing"], "effect": "break", "when": "out"},
    ]
    scene = board("E D", turn="dragon", components={"dragon": {"plays": plays}})
    assert describe(scene, "play claw").detail == "Light the tiles hit."
    assert prompt(scene).splitlines()[4:] == [
        "- Wing: one more move (needs 1 more wing)",
        "- Claw + claw + claw: eat a monster that is hit, for new cards (needs 1 more claw)",
        "- Flame + flame: eat up to 7 cards of each tribe hit (needs 2 more flames)",
        "- Claw + claw: kill the weak monsters hit (you must keep one card)",
        "- Claw + wing: break a wall of your tile (needs 1 more wing; only once you are out)",
    ]


def test_the_cave_is_told_that_a_tile_must_go_first_only_when_one_must():
    told = Counter()
    for seed in range(6):
        game, luck = Game(seats="knight,goblins,cave", seed=seed), random.Random(seed)
        while game.step_count < 60 and not game.over:
            if game.legal_actions()[0].kind == "lay":
                view = game.view("cave").to_json()
                urgent = [t["content"] in ("pit", "pool", "fire") for t in view["cave"]["tiles"]]
                in_cross = len(view["tiles"]) < 5
                must = any(urgent) and not all(urgent) and not in_cross
                assert ("must go first" in game.view("cave").prompt) == must
                told[in_cross, any(urgent)] += 1
            game.play(next_action(game, luck))
    assert told[True, True] and told[False, True]


def test_the_cave_is_not_told_to_lay_a_tile_when_none_is_left():
    scene = collapsing(
        "E K P .", cave={"must_place": True, "goblins": loot(2)}, decision={"kind": "cave-turn"}
    )
    assert "No tile is left to lay. You can buy an extra removal" in prompt(scene)


@pytest.mark.parametrize(("bombs", "why"), [(5, "3."), (3, "3, and 2 for bombs.")])
def test_the_collapse_explains_its_number(bombs, why):
    scene = collapsing("E K P .", knight={"bombs": bombs}, decision={"kind": "knight-turn"})
    lines = prompt(scene.play("end")).splitlines()
    assert lines[:2] == [f"Remove {8 - bombs} tiles", f"The Collapse takes {why}"]


def test_the_last_pillar_is_a_warning_or_a_win():
    assert "nobody wins" in describe(collapsing("E K P I"), "remove 3,0").warnings[0]
    known = describe(collapsing("E K P #I", cave={}), "remove 3,0")
    assert known.detail.endswith("This wins the game.") and not known.warnings


def test_the_glossarys_prices_are_the_engines():
    for item, price in PRICES.items():
        scene = board("E K", knight={"hearts": 1, "loot": loot(4)})
        assert costs(scene, f"buy {item}")["gold"] == price
    for name, monster in MONSTERS.items():
        hand = {monster.tribe: [2] * 4 + [3] * 4}
        scene = board(f"E #{monster.tribe[0]}", turn="goblins", **hand)
        assert costs(scene, f"summon {name}")["goblins"] == monster.price


def test_the_log_says_what_took_a_heart_during_another_step():
    stabbed = board("E K #X").play("step east")
    assert stabbed.game.history(None)[-1].text.endswith("down to 4 hearts, from the Spikes.")
    poisoned = board("E K", turn="goblins", knight={"poisoned": True}).play("end")
    assert poisoned.game.history(None)[-1].text.endswith("down to 4 hearts, from the Poison.")


def last_line(scene):
    return scene.game.history(None)[-1].text


def test_a_heart_that_takes_an_ability_with_it_says_so():
    def knight(hearts):
        return board("E K X", knight={"hearts": hearts, "level_cards": cards("die")})

    assert "you lose" not in describe(knight(7), "step east").detail
    for move in ("step east", "sprint"):
        assert "Until you heal, you lose: one more die." in describe(knight(6), move).detail
    stabbed = knight(6).play("step east")
    assert stabbed.position["knight"]["dice"] == 1
    assert last_line(stabbed).endswith("Until she heals, she loses: one more die.")


def test_a_bought_heart_names_its_limit_and_the_ability_that_it_brings_back():
    knight = {"hearts": 5, "level_cards": cards("die"), "loot": loot(3)}
    scene = board("E K", knight=knight)
    assert describe(scene, "buy heart").detail == (
        "One a turn, except at the Pool. You get back: one more die."
    )
    assert last_line(scene.play("buy heart")).endswith("She gets back: one more die.")
    assert "any number" in describe(board("E . KO", knight=knight), "buy heart").detail


@pytest.mark.parametrize("wounded", [False, True])
def test_a_new_ability_says_how_many_hits_it_lasts(wounded):
    scene = board("E K", knight={"loot": loot(4, 3), "wounded": wounded}).play("buy level")
    assert describe(scene, "take die").detail == (
        "You will have 7 hearts. It stops working when you are 2 hearts down."
    )
    assert "gets back" not in last_line(scene.play("take die"))


@pytest.mark.parametrize(
    ("faces", "odds"),
    [
        ([".x. xxx .x."] * 6, "yours always, each beside it always, each diagonal never"),
        (
            ["xxx .x. x.x"] + ["... xx. ..."] * 5,
            "yours always, each beside it 0 to 5 times in 6, each diagonal 1 time in 6",
        ),
    ],
)
def test_the_dragon_is_told_the_odds_of_this_sets_impact_die(faces, odds):
    scene = board("E D", turn="dragon", components={"dragon": {"impact": faces}})
    assert f"The impact die picks the tiles hit: {odds}." in prompt(scene).splitlines()


def test_the_log_says_that_what_is_on_the_entrance_does_not_count():
    game = Game(seats="knight,goblins", seed=1)
    (line,) = (each.text for each in game.history(None) if "The tile at 0,0 is" in each.text)
    assert "It is the Entrance, so only its walls count." in line


@pytest.mark.parametrize("drawing", ["E K_", "E K_ D"])
def test_the_log_says_when_the_dragon_gets_the_caves_gold(drawing):
    scene = board(drawing, turn="cave", cave={"goblins": loot(3, 4)}).play("buy rotation")
    scene.only(min(scene.legal("spend")))
    assert ("The Dragon gets the card." in last_line(scene)) == ("D" in drawing)


@pytest.mark.parametrize(
    ("third", "shut_out"), [("#(", True), ("#*", False), (".", True), ("#(n", False)]
)
def test_the_goblins_are_told_of_a_tribe_that_has_nowhere_to_spawn(third, shut_out):
    drawing = f"- #( -\n#( E {third}\n- #( -"
    scene = board(drawing, turn="goblins", sun=[2])
    assert scene.allows("spawn sun") != shut_out
    assert ("The sun tribe cannot spawn" in prompt(scene)) == shut_out
    drawing_cards = board(drawing, sun=[2]).play("end", "roll 1", "draw goblin 1")
    assert ("No dark sun tile" in describe(drawing_cards, "assign sun").detail) == shut_out


@pytest.mark.parametrize(("drawing", "in_reach"), [("E K . Dm", True), ("Em K . . . D", False)])
def test_a_claw_that_no_roll_could_land_is_warned_of(drawing, in_reach):
    scene = board(drawing, turn="dragon", dragon={"cards": ["claw", "wing", "wing"]})
    warning = "Nothing is in its reach, so this throws away 1 card."
    assert describe(scene, "play claw").warnings == (() if in_reach else (warning,))
    assert describe(scene, "play wing").warnings == ()


@pytest.mark.parametrize(
    ("drawing", "where"),
    [
        ("- #( -\n#( E #*\n- #( -", "on a dark sun tile of your choice"),
        ("- #( -\n#( E #* .n\n- #( -", "on a dark sun tile of your choice or at the Giant Snake"),
        ("- #( -\n#( E #(n\n- #( -", "at the Giant Snake"),
        ("- . -\n. E K\n- . -", "at the Entrance"),
    ],
)
def test_a_spawn_says_where_the_tribe_can_appear(drawing, where):
    scene = board(drawing, turn="goblins", sun=[2])
    assert f"It appears {where}." in describe(scene, "spawn sun").detail


@pytest.mark.parametrize("content", ["fire", "spikes"])
def test_the_cave_hears_of_a_forced_tile_before_it_picks_the_space(content):
    hand = tiles("moon open empty", "sun corner wild", f"eye corridor {content}")
    scene = board("E K", turn="cave", cave={"tiles": hand})
    assert ("It has to be your Fire." in prompt(scene)) == (content == "fire")
    assert len(scene.play("place 2,0").legal("lay")) == (1 if content == "fire" else 3)


@pytest.mark.parametrize(
    ("golds", "explanation"),
    [
        ([4], "The Dragon gets the card's 4 gold. Costs 1 goblin, from a card of 2."),
        (
            [3, 4],
            "The Dragon gets the card's 3 or 4 gold. Costs 1 goblin, from a card that you pick.",
        ),
    ],
)
def test_the_cave_hears_what_a_purchase_feeds_the_dragon_even_with_no_card_to_pick(
    golds, explanation
):
    scene = board("E K_ D", turn="cave", cave={"goblins": loot(*golds)})
    assert describe(scene, "buy rotation").explanation == explanation


def test_both_seats_hear_what_a_lit_pit_does():
    assert "once it is lit, you can only go there" in prompt(board("E D", turn="dragon"))
    assert "head for the Pit, at 2,0. Wait on it" in prompt(board("E K P D"))
    for drawing in ("E K #P D", "E K P"):
        assert "head for the Pit" not in prompt(board(drawing))


@pytest.mark.parametrize("drawing", ["E . KP D", "E K P D"])
def test_the_log_explains_the_ambush_at_the_pit(drawing):
    scene = board(drawing, turn="dragon").play("fly 2,0")
    assert "climbs out" in last_line(scene)
    assert ("The Knight is waiting" in last_line(scene)) == ("KP" in drawing)


@pytest.mark.parametrize("name", MONSTERS)
def test_a_summons_says_when_one_point_kills_the_monster(name):
    tribe = MONSTERS[name].tribe
    scene = board(f"E #{tribe[0]}", turn="goblins", **{tribe: [2] * 4 + [3] * 4})
    frail = "One point kills it" in describe(scene, f"summon {name}").detail
    letter = next(key for key, each in LETTERS.items() if each == name)
    fight = board(f"E K {letter}", knight={"hearts": 5}).play("step east", "roll 1")
    while kills := fight.legal("defeat-all") or fight.legal("defeat"):
        fight.play(min(kills))
    # The Troll dies to a 1 by its own rule, which its power states.
    assert frail == (name not in fight.position["goblins"]["monsters"] and name != "troll")


def test_with_no_dark_tile_left_a_tribe_is_told_that_it_appears_at_the_entrance():
    scene = board("- . -\n. E .K\n- . -", turn="goblins", sun=[2])
    assert "cannot spawn" not in prompt(scene)
    assert describe(scene, "spawn sun").detail.endswith("It appears at the Entrance.")
    snake = board("- #( -\n#( E #(n\n- #( -", turn="goblins", sun=[2])
    assert "It appears at the Giant Snake." in describe(snake, "spawn sun").detail


def test_the_cave_is_told_that_its_dark_pit_is_lit_and_not_removed():
    scene = collapsing("E K . #P", cave={})
    assert describe(scene, "remove 3,0").detail.startswith("It is the Pit, which is lit instead")
