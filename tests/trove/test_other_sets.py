"""A tile or card that the components lack is accepted by force, and the counts give way."""

import random
from collections import Counter

import pytest

from trove_ai import FormatError, IllegalActionError, Tracker, View

FOUR = "knight,goblins,dragon,cave"


def waiting_for(kind, seats, seat, until=lambda view: True):
    """A tracker whose next step is of that *kind*."""
    rng = random.Random(1)
    while True:
        tracker = Tracker(seats=seats, seat=seat)
        while actions := tracker.expected().actions:
            if actions[0].kind == kind and until(tracker.view.to_json()):
                return tracker
            tracker.tell(rng.choice(actions))


def forced(tracker, step):
    """The components after *step*, which is first refused, and is then undone."""
    before = tracker.view
    with pytest.raises(IllegalActionError, match="force=True"):
        tracker.tell(step)
    tracker.tell(step, force=True)
    assert str(tracker.history()[-1].action) == step
    assert View.from_json(tracker.view.to_json()) == tracker.view
    components = tracker.view.to_json()["components"]
    tracker.undo()
    assert tracker.view == before
    return components


def tiles_of(components):
    return sorted(
        (back, each["shape"], each["content"])
        for back in ("moon", "sun", "eye")
        for each in components["tiles"][back]
        for _ in range(each["count"])
    )


@pytest.mark.parametrize("seats", ["knight,goblins", FOUR])
@pytest.mark.parametrize("face", ["open wild", "open pillar", "open spikes"])
def test_one_unseen_tile_becomes_the_one_that_was_turned_over(seats, face):
    tracker = waiting_for("reveal", seats, "knight", lambda view: len(view["tiles"]) > 8)
    before = tiles_of(tracker.view.to_json()["components"])
    after = tiles_of(forced(tracker, f"reveal {face}"))
    gained = Counter(tile[1:] for tile in after) - Counter(tile[1:] for tile in before)
    assert gained == {tuple(face.split()): 1}
    assert [tile[0] for tile in after] == [tile[0] for tile in before]


def test_the_pit_takes_another_shape_but_is_never_in_the_cross():
    def outside_cross(view):
        return sum(map(abs, view["decision"]["tile"].values())) > 1

    tracker = waiting_for("reveal", "knight,goblins", None, outside_cross)
    assert forced(tracker, "reveal corner pit")["tiles"]["pit_shape"] == "corner"
    with pytest.raises(IllegalActionError, match="cannot happen now; expected"):
        waiting_for("reveal", "knight,goblins", None).tell("reveal corner pit", force=True)


@pytest.mark.parametrize(("seats", "kind"), [("knight,goblins", "back"), (FOUR, "lay")])
def test_every_tile_may_have_one_back(seats, kind):
    rng, tracker, forces = random.Random(3), Tracker(seats=seats, seat="goblins"), 0
    while forces < 3:
        actions = [each for each in tracker.expected().actions if each.kind != "sprint"]
        if not actions:
            tracker, forces = Tracker(seats=seats, seat="goblins"), 0
        elif actions[0].kind == kind:
            forces += f"{kind} moon" not in map(str, actions)
            tracker.tell(f"{kind} moon", force=True)
        else:
            tracker.tell(rng.choice(actions))
    assert [tile[0] for tile in tiles_of(tracker.view.to_json()["components"])].count("moon") > 13


@pytest.mark.parametrize(
    ("seats", "seat", "step", "deck"),
    [
        ("knight,goblins", "knight", "gold 9", "goblins"),
        ("knight,goblins", "knight", "event damage 5", "cave"),
        (FOUR, "knight", "event damage 5", "cave"),
        (FOUR, "cave", "draw cave heal 7", "cave"),
        (FOUR, "cave", "draw tile sun open fire", "tiles"),
        (FOUR, "dragon", "goblin event lose 4", "goblins"),
        ("knight,goblins", "goblins", "take heal 2", "knight"),
    ],
)
def test_a_card_that_the_set_lacks_changes_only_its_own_deck(seats, seat, step, deck):
    kind = "-".join(step.split()[: 2 if step.startswith(("draw", "goblin")) else 1])
    tracker = waiting_for(kind, seats, seat)
    before, after = tracker.view.to_json()["components"], forced(tracker, step)
    assert [key for key in before if before[key] != after[key]] == [deck]


def test_a_tribe_shows_more_large_cards_than_the_set_has():
    def large(view):
        return view["goblins"]["tribes"][view["decision"]["tribe"]]["count"] == 6

    tracker = waiting_for("show", "knight,goblins", "knight", large)
    tribe = tracker.view.to_json()["decision"]["tribe"]
    cards = forced(tracker, f"show {tribe} 3 3 3 3 3 3")["goblins"]["cards"]
    assert sum(card["count"] for card in cards if card["size"] == 3) >= 6


def test_the_dragon_draws_a_seventh_wing():
    tracker = waiting_for("draw-dragon", FOUR, "dragon", lambda view: view["round"] > 0)
    tracker.correct({"dragon": {"cards": ["wing"] * 6, "card_count": 6}})
    assert forced(tracker, "draw dragon wing")["dragon"]["wings"] == 7


def test_the_cave_must_remember_its_tiles():
    tracker = waiting_for("step", FOUR, "cave")
    with pytest.raises(FormatError, match=r"tiles\[1\]\.\w+ is missing"):
        tracker.correct({"tiles": {"0,-1": {"content": None, "shape": None}}})


def test_a_correction_may_need_force_too():
    tracker = waiting_for("step", "knight,goblins", "knight")
    loot = {"knight": {"loot": [{"size": 3, "gold": 9}]}}
    with pytest.raises(FormatError, match="force=True"):
        tracker.correct(loot)
    tracker.correct(loot, force=True)
    assert tracker.view.to_json()["knight"]["gold"] == 9
