"""Views that a front end writes by hand, drawings, and the docs that describe them."""

import json
import random
import re
from pathlib import Path
from xml.etree import ElementTree

import pytest

from playing import moments
from trove.cases import CASES
from trove_ai import Bot, FormatError, Game, View
from trove_ai.games.trove._notation import NOTATION
from trove_ai.games.trove._tasks import KINDS

DOCS = Path(__file__).parents[2] / "docs"
SMALLEST = {
    "format": 2,
    "seats": ["knight", "goblins"],
    "seat": "knight",
    "decision": {"kind": "knight-turn"},
    "tiles": [
        {"x": 0, "y": 1, "back": "moon"},
        {"x": 0, "y": 0, "back": "sun", "lit": True, "content": "empty", "walls": ["west"]},
        {"x": 1, "y": 0, "back": "eye"},
        {"x": 0, "y": -1, "back": "eye"},
        {"x": -1, "y": 0, "back": "sun"},
    ],
    "knight": {"steps": 1},
}
TILES = SMALLEST["tiles"]


def test_the_smallest_view_has_the_right_actions():
    actions = ", ".join(map(str, View.from_json(SMALLEST).legal_actions()))
    assert actions == "step north, step east, step south, sprint, bomb west, end"


def test_the_order_of_tiles_and_the_letter_case_do_not_matter():
    shouted = json.dumps(SMALLEST | {"tiles": TILES[::-1]}).upper().replace("TRUE", "true")
    assert View.from_json(shouted) == View.from_json(SMALLEST)


def test_the_cave_may_leave_out_the_faces_that_it_would_remember():
    game = Game(seats=["knight", "goblins", "cave"], seed=2)
    while game.step_count < 40 or game.to_move != "cave":
        game.play(game.legal_actions()[-1])
    data = game.view("cave").to_json()
    for tile in data["tiles"]:
        if not tile["lit"]:
            del tile["content"], tile["shape"]
    assert Bot("ismcts").choose(data, iterations=20) in game.legal_actions()


def late_game_with_a_cave():
    for seed in range(50):
        *_, end = moments({"seats": ["knight", "goblins", "cave"]}, seed, 1)
        if any("order" in tile for tile in end.view(None).to_json()["removed"]):
            return end
    raise AssertionError("no game reached the Collapse")


def test_how_and_when_tiles_were_laid_may_each_be_left_out():
    view, rng = late_game_with_a_cave().view("knight"), random.Random(1)
    data = view.to_json()
    every = data["tiles"] + data["removed"]
    assert sorted(tile["order"] for tile in every if "order" in tile) == list(range(6, 42))
    assert View.from_json(data) == view
    for tile in every:
        tile.pop(rng.choice(["laid", "order", "neither"]), None)
    forgetful = View.from_json(data)
    assert forgetful != view and forgetful.to_json()["tiles"] == data["tiles"]
    shuffled = {name: rng.sample(data[name], len(data[name])) for name in ("tiles", "removed")}
    assert View.from_json(data | shuffled) == forgetful == forgetful.sample(0).view("knight")


def test_a_record_may_lack_how_tiles_were_laid_but_may_not_misstate_it():
    game = late_game_with_a_cave()
    record = game.to_json()
    every = record["position"]["tiles"] + record["position"]["removed"]
    next(tile for tile in every if tile.get("laid") == "called")["laid"] = "chosen"
    with pytest.raises(FormatError, match="not what the steps lead to"):
        Game.from_json(record)
    for tile in every:
        tile.pop("laid", None)
        tile.pop("order", None)
    assert Game.from_json(record).to_json() == game.to_json()


def tribe(**fields):
    return {"goblins": {"tribes": {"sun": fields}}}


LIT_PIT = {"lit": True, "content": "pit", "walls": ["east", "west"]}
EAST = {"x": 2, "y": 0}
TRAVEL = tribe(at={"x": 1, "y": 0}, count=2) | {
    "turn": "goblins",
    "pending": [{"kind": "goblins-turn"}, {"kind": "travel", "piece": "sun", "to": EAST}],
    "decision": {"kind": "pay", "tribe": "sun", "goblins": 1},
}
CAVE = {"seats": ["knight", "goblins", "cave"]}
SIXTH = EAST | {"back": "eye", "order": 6}
SETUP = {"round": 0, "pending": [{"kind": "setup"}]}


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"seat": "cave"}, "unknown seat 'cave'"),
        ({"to_move": "goblins"}, "in this position it is 'knight'"),
        ({"tile": []}, "did you mean 'tiles'"),
        ({"tiles": TILES[:4]}, "a cross of five tiles"),
        ({"tiles": [*TILES, TILES[0]]}, "two at 0,1"),
        ({"tiles": [*TILES, {"x": 5, "y": 5, "back": "sun"}]}, "not all in one piece"),
        ({"tiles": [*TILES[1:], TILES[0] | {"lit": True}]}, "0,1 is lit, so it needs its content"),
        ({"tiles": [*TILES[1:], TILES[0] | LIT_PIT]}, "starting cross"),
        (
            {"tiles": [*TILES, *({"x": x, "y": 0, "back": "eye"} for x in range(2, 16))]},
            "some back",
        ),
        ({"tiles": [*TILES, SIXTH]}, "no Cave seat, so no tile has"),
        (CAVE | {"tiles": [*TILES, SIXTH | {"order": 7}]}, "order 7, but 6 have been laid"),
        (CAVE | {"tiles": [*TILES, SIXTH, SIXTH | {"x": 3}]}, "two have order 6"),
        (CAVE | {"tiles": [*TILES[1:], TILES[0] | {"laid": "set"}]}, "starting cross has no"),
        (CAVE | {"tiles": [TILES[1] | {"order": 6}]}, "starting cross has no"),
        ({"knight": {"at": {"x": 3, "y": 3}}}, "knight.at: there is no tile at 3,3"),
        ({"knight": {"at": {"x": 0, "y": 1}}}, "on a dark tile"),
        ({"knight": {"hearts": 99}}, "more hearts"),
        ({"knight": {"loot": [{"size": 1, "gold": 9}]}}, "more loot"),
        ({"knight": {"level_cards": [{"effect": "gold", "amount": 7}]}}, "level 2 offers"),
        (tribe(count=54), "more goblin cards"),
        (tribe(at={"x": 1, "y": 0}), "without a card"),
        (tribe(at={"x": 0, "y": 0}, count=1), "there is no fight"),
        (tribe(cards=[3]), r"goblins\.tribes\.sun\.cards is hidden from seat 'knight'"),
        ({"dragon": {"card_count": 3}}, "no such seat"),
        ({"knight": {"sheltered": False}}, "unknown key 'sheltered'"),
        (TRAVEL | {"tiles": [*TILES[1:], TILES[0] | {"kindled": True}]}, "lit at a time when none"),
        (TRAVEL | {"decision": {"kind": "call-tile", "at": EAST, "bombed": True}}, "cannot arise"),
        (SETUP | {"decision": {"kind": "reveal", "tile": {"x": 1, "y": 0}}}, "lit at a time when"),
        ({"decision": None}, "required until the game is over"),
        ({"decision": {"kind": "knights-turn"}}, "did you mean 'knight-turn'"),
        ({"decision": {"kind": "goblins-turn"}, "turn": "knight"}, "does not fit the turn"),
        ({"decision": {"kind": "defeat", "points": 3}}, "cannot arise"),
        ({"decision": {"kind": "wild-draws", "cards": 0}}, "nobody is asked"),
        ({"decision": {"kind": "defeat", "points": -1}}, "decision: points: should be a whole"),
        (
            {"decision": {"kind": "move", "piece": "sun"}, "turn": "knight"},
            "cannot follow one another",
        ),
    ],
)
def test_a_view_that_makes_no_sense_is_refused_with_the_cause(change, words):
    with pytest.raises(FormatError, match=words):
        View.from_json(SMALLEST | change)


def test_the_board_is_drawn_with_its_walls_backs_and_pieces():
    view = View.from_json(SMALLEST | tribe(at={"x": -1, "y": 0}, count=2, shown=[3]))
    lines = str(view).splitlines()
    assert lines[5:7] == ["  0  ░sun░░┃ENTER  ░eye░░", "     ░░s░░░┃  K    ░░░░░░"]
    assert "Goblins  sun [s] at -1,0; cards: 3 ?" in lines


@pytest.mark.parametrize("case", CASES, ids=lambda case: "-".join(case["seats"]))
def test_every_moment_can_be_drawn_and_every_step_told(case):
    *earlier, end = moments(case, 4, 30)
    for game in [*earlier, end]:
        tiles = game.view(None).to_json()["tiles"]
        picture = ElementTree.fromstring(game.view(game.seats[-1])._repr_svg_())
        assert len(picture.findall("{*}rect")) == 1 + len(tiles)
        assert str(game).count("ENTER") == any(tile["lit"] for tile in tiles)
    for step in end.history(end.seats[-1]):
        assert re.fullmatch(r"[A-Z][^{}]*\.", step.text) and "None" not in step.text


def test_the_published_schema_is_up_to_date():
    assert json.loads((DOCS / "schemas" / "trove-view.json").read_text()) == View.json_schema()


def test_the_docs_list_every_kind_of_decision_and_action():
    formats, actions = ((DOCS / name).read_text() for name in ("formats.md", "actions.md"))
    for kind in KINDS:
        assert re.search(rf"^\| `{kind.name}` .* {re.escape(kind.meaning)} \|$", formats, re.M)
    for form in NOTATION.forms:
        assert re.search(rf"`{form.words}[ `]", actions)
