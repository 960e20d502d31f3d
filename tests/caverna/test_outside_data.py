"""Seats, components and views from outside, good and bad."""

import re
import tomllib
from pathlib import Path

import jsonschema
import pytest

from caverna.scenes import adventurers, at, scene
from trove_ai import FormatError, Game, UsageError, View
from trove_ai.games.caverna import DEFAULT_COMPONENTS


@pytest.mark.parametrize(
    ("seats", "message"),
    [
        ([], "1 to 7 seats, not 0"),
        (["dwarves"] * 8, "1 to 7 seats, not 8"),
        (["dwarfs"], "did you mean 'dwarves'"),
        (["dwarves-2", "dwarves-1"], "numbered in turn order: dwarves-1, dwarves-2"),
    ],
)
def test_bad_seats_are_refused(seats, message):
    with pytest.raises(UsageError, match=message):
        Game("caverna", seats=seats)


def test_a_component_file_needs_only_what_it_changes(tmp_path):
    path = tmp_path / "house.toml"
    path.write_text("format = 1\nSolo_Food = 7\n[Tiles]\nSeam = { cost = { Food = 7 } }\n")
    game = Game("caverna", seats=["dwarves"], components=path)
    game.play("place housework")
    assert [str(each) for each in game.legal_actions()][:2] == [
        "furnish dog-school",
        "furnish seam",
    ]
    assert Game("caverna", components=DEFAULT_COMPONENTS, seed=1).view(None) == Game(
        "caverna", seed=1
    ).view(None)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"setings": {}}, "did you mean 'settings'"),
        ({"settings": {"goblin_fod": 1}}, "settings: .*did you mean 'goblin_food'"),
        ({"tiles": {"carpentor": {}}}, "did you mean 'carpenter'"),
        ({"tiles": {"seam": {}, "Seam": {}}}, "'seam' is given twice"),
        ({"tiles": {"seam": {"cost": {"ruby": 1}}}}, "tiles.seam.cost.*unknown good 'ruby'"),
        ({"tiles": {"seam": {"cost": {"wood": 13}}}}, "tiles.seam.cost.wood: .*12"),
        ({"loot": {"weapons": 2, "wood": 2, "dog": 2}}, "minimum of 1"),
        ({"market": {"gemfruit": 1}}, "cannot be for sale"),
        ({"spaces": {"adventure": []}}, "round card needs figures for 1 to 7"),
        ({"spaces": {"depot": [{}, {"players": [3]}]}}, "listed twice"),
        ({"spaces": {"depot": [{"fee": 1}]}}, "only an Imitation space has a fee"),
        (
            {"spaces": {"depot": [{"refill": dict.fromkeys(["wood", "stone", "ore", "ruby"], 1)}]}},
            "at most 3 kinds",
        ),
    ],
)
def test_bad_components_are_refused_by_name(change, message):
    with pytest.raises(FormatError, match=message):
        Game("caverna", components={"format": 1, **change})


def test_a_front_end_can_write_a_short_view_of_its_own():
    view = {
        "format": 1,
        "game": "caverna",
        "seats": ["dwarves"],
        "seat": "dwarves",
        "round": 1,
        "spaces": {"Blacksmithing": {}, "logging": {"wood": 3}},
    }
    assert "place logging" in map(str, View.from_json(view).legal_actions())
    jsonschema.validate(View.from_json(view).to_json(), View.json_schema("caverna"))


WORK = {"kind": "work", "person": 1, "space": "logging"}
LOGGER = [at("logging", 3), 0]


@pytest.mark.parametrize(
    ("setup", "message"),
    [
        ({"forest": "c"}, "wrong side"),
        ({"forest": ". m"}, "cut off"),
        ({"forest": "P"}, "two halves"),
        ({"forest": "f+"}, "stable stands where"),
        ({"forest": "m+ m+ m+ m+"}, "more than three stables"),
        ({"forest": "m:grain1"}, "cannot grow"),
        ({"forest": "f:vegetable3"}, "more of a crop"),
        ({"cave": "t"}, "printed cavern"),
        ({"cave": "seam seam"}, "there twice"),
        ({"cave": "trader spare-part-storage"}, "must share a cell"),
        ({"players": 2, "cave": "seam", "rival": {"cave": "seam"}}, "two owners"),
        ({"forest": "m", "cells": [{"x": 2, "y": 4, "terrain": "field"}]}, "Office room"),
        ({"cells": [{"x": 3, "y": 4, "terrain": "cavern"}]}, r"cells\[1\]: cell 3,4 can never"),
        ({"cells": [{"x": 3, "y": 2, "terrain": "cavern"}]}, "listed twice"),
        ({"people": [0, 0, 0]}, "do not fit the dwellings"),
        ({"cave": "dwelling", "people": [0, 0, {"newborn": True}]}, "newborn is idle"),
        ({"people": [15, 0]}, "too strong"),
        ({"people": [0, {"kind": "goblin"}]}, "wrong folk"),
        ({"people": [at("depot"), 0]}, "not open"),
        ({"people": [at("logging"), at("housework")]}, "does not fit the position"),
        ({"players": 2, "people": LOGGER, "rival": {"people": LOGGER}}, "two people stand"),
        ({"gemfruit": 1}, "only the Adventurers"),
        ({"wod": 1}, "did you mean 'wood'"),
        ({"deliveries": {"wood": 1}}, "deliveries"),
        ({"spaces": {"logging": {"ore": 1}}}, "ore cannot lie there; it gathers wood"),
        ({"spaces": {"depot": {}}}, "no such space"),
        ({"round": 2, "spaces": {"adventure": {}}}, "cannot be open in this round"),
        ({"round": 2, "state": {"round": 3}}, "card of a round is missing"),
        ({"state": {"round": 9}}, "no such round"),
        ({"state": {"harvest": "none"}}, "harvest does not fit"),
        ({"players": 2, "state": {"markers": {}}}, "markers do not fit"),
        ({"state": {"turn": "elves"}}, "turn: unknown seat"),
        ({"round": 3, "state": {"decision": None}}, "before the last round"),
        ({"state": {"decision": {"kind": "loot", "picks": 1}}}, "cannot arise by itself"),
        ({"state": {"decision": {"kind": "feed", "picks": 1}}}, "feed has no 'picks'"),
        ({"state": {"decision": {"kind": "work", "person": 1}}}, "work needs 'space'"),
        ({"people": LOGGER, "state": {"decision": WORK | {"owed": True}}}, "no legal action"),
        ({"people": LOGGER, "state": {"decision": WORK | {"parts": ["sow"]}}}, "does not fit"),
        ({"folk": "adventurers", "forest": "m " * 10}, "claimed if and only if"),
        ({"state": {"treasures": {"found": ["gold"]}}}, "not as many"),
    ],
)
def test_a_position_that_makes_no_sense_is_refused(setup, message):
    with pytest.raises(FormatError, match=message):
        scene(**setup)


def test_a_view_in_the_middle_of_an_expedition_names_what_it_is_part_of():
    game = adventurers(people=[7, 7], wood=4, stone=3).play("place blacksmithing; loot furnish")
    view = game.play("furnish dwelling").game.view("adventurers").to_json()
    assert view["decision"] == {"kind": "pay", "tile": "dwelling"}
    assert view["within"] == [
        {"kind": "work", "person": 1, "space": "blacksmithing"},
        {"kind": "loot", "picks": 2, "picked": ["furnish"]},
        {"kind": "site", "tile": "dwelling"},
    ]


def test_the_manuals_turn_view_and_component_file_work():
    manual = (Path(__file__).parents[2] / "docs" / "caverna.md").read_text(encoding="utf-8")
    blocks = dict(re.findall(r"```(\w+)\n(.*?)```", manual, re.DOTALL))
    assert scene(grain=1).play(blocks["text"].strip().replace("\n", ";")).decision == "place"
    assert "loot ore" in map(str, View.from_json(blocks["json"]).legal_actions())
    components = Game("caverna", components=tomllib.loads(blocks["toml"]))._ruleset.components
    assert components.tiles["office-room"].cost == {"stone": 3}
    assert all(f"`{name}`" in manual for name, _ in components.settings)


def test_the_ordinary_dwelling_is_in_every_set_of_tiles():
    components = {"format": 1, "tiles": {"dwelling": {"cost": {}, "points": 3}}}
    options = {"tiles": "introductory"}
    game = Game("caverna", seats=["dwarves"], components=components, options=options)
    game.play("place housework")
    assert "furnish dwelling" in map(str, game.legal_actions())


def test_a_market_that_gives_no_gold_is_open_to_a_player_who_has_some():
    components = {"format": 1, "spaces": {"weekly-market": [{"players": [5, 6, 7]}]}}
    game = Game("caverna", seats=["dwarves"] * 5, components=components, seed=1)
    data = game.view(game.to_move).to_json()
    assert "place weekly-market" not in map(str, View.from_json(data).legal_actions())
    data["players"][game.to_move]["goods"]["gold"] = 9
    assert "place weekly-market" in map(str, View.from_json(data).legal_actions())


def test_a_goblin_cannot_discard_from_goods_that_it_has_yet_to_take():
    def discarding(parts):
        work = {"kind": "work", "person": 3, "space": "sheep-farming", "parts": parts}
        return adventurers(
            cave="c dwelling",
            people=[4, 4, at("sheep-farming", kind="goblin")],
            spaces={"sheep-farming": {"sheep": 2}},
            state={"within": [work], "decision": {"kind": "discard", "space": "sheep-farming"}},
        )

    assert discarding([]).game.legal_actions()
    with pytest.raises(FormatError, match="does not fit the position"):
        discarding(["take"])
