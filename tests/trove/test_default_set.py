"""What the rulebook says or implies of the components, and the default set must bear out."""

from collections import Counter

from trove_ai import Game

SET = Game().to_json()["components"]


def tally(entries, key):
    return Counter(each[key] for each in entries for _ in range(each.get("count", 1)))


def test_one_claw_eats_and_one_flame_acts_and_a_set_does_more():
    plays = {" ".join(play["cards"]): play for play in SET["dragon"]["plays"]}
    singles = [plays.pop("claw"), plays.pop("flame")]
    assert [(play["effect"], play.get("when", "always")) for play in singles] == [
        ("eat", "always"),
        ("light", "always"),
    ]
    assert plays.pop("claw claw")["amount"] > 2 * singles[0]["amount"]
    assert plays and not {play["effect"] for play in plays.values()} & {"eat", "light"}


def test_gold_is_on_the_scale_of_the_rulebooks_prices():
    gold = tally(SET["goblins"]["cards"], "gold")
    assert 0 < gold[0] < gold.total() / 2
    assert sum(gold.elements()) / gold.total() <= 3.5
    assert max(level["cost"] for level in SET["knight"]["levels"]) <= 20


def test_exploring_is_about_wild_goblins_and_events():
    tiles = tally(
        [tile for back in ("moon", "sun", "eye") for tile in SET["tiles"][back]], "content"
    )
    assert min(tiles["wild"], tiles["event"]) >= 7
    assert max(tiles["fire"], tiles["spikes"]) <= 4


def test_cave_cards_are_varied_and_both_good_and_bad():
    effects = tally(SET["cave"]["cards"], "effect")
    assert max(effects.values()) <= 14
    assert 18 <= effects["loot"] + effects["heal"] + effects["light"] <= 36
