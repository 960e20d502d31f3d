"""The companion's routes."""

import base64
import contextlib
import json
import shutil
import sqlite3
from collections import Counter

import pytest

from trove_ai import View
from trove_ai.games.trove import DEFAULT_COMPONENTS
from web.real_table import Companion, People
from web.serving import FOUR, SAMPLES, refused, serving

TWO, THREE = FOUR[:2], FOUR[:3]


def deciding(kind):
    return lambda state: (state["view"]["decision"] or {}).get("kind") == kind


def reaching(client, kind, seats, *bots, seed=1):
    game = Companion.start(client, seats, *bots).play(People(seats, bots, seed), deciding(kind))
    assert deciding(kind)(game.state)
    return game


def words(options):
    return [option["action"]["text"] for option in options]


def test_people_are_asked_only_what_can_happen_in_several_ways_and_each_bot_keeps_its_own(client):
    bots = ["knight", "dragon"]
    game, people = Companion.start(client, FOUR, *bots), People(FOUR, bots, 1)
    while option := people.next_report(game.state):
        assert len(game.state["options"]) > 1
        game.enter(option)
    log = game.get("/log")["lines"]
    assert [line["text"] for line in log] == [step.text for step in people.table.history()]
    assert {"people", "bot", "rules", "assumed"} == {line["by"] for line in log}
    assert game.state["prompt"].endswith(("win.", "wins."))


def test_a_bot_as_the_cave_names_a_back_and_later_the_face(client):
    lines = Companion.start(client, [*TWO, "cave"], "cave").state["lines"]
    chores = [line["chore"] for line in lines if line["chore"]]
    assert all(chore.startswith("Lay any ") and "face down at" in chore for chore in chores[:5])
    assert chores[5].startswith("The tile at 0,0 is ") and chores[5].endswith("face up.")


@pytest.mark.parametrize(
    ("seats", "fate"),
    [
        (FOUR, " The Dragon gets the card. That leaves it 1 goblin for this turn."),
        ([*TWO, "cave"], " The card goes back to the deck."),
    ],
)
def test_the_list_says_where_the_caves_card_goes(client, seats, fate):
    def payments(state):
        return [line["chore"] for line in state["lines"] if "The Cave pays" in line["text"]]

    people = People(seats, ["cave"], 3)
    game = Companion.start(client, seats, "cave").play(people, payments)
    assert payments(game.state)[0].endswith(fate)


def test_the_app_rolls_for_people_alike_after_an_undo_but_draws_no_secret_of_theirs(client):
    game = reaching(client, "goblin-roll", THREE, "dragon")
    rolls = set()
    for _ in range(5):
        game.post("/steps").raise_for_status()
        (rolled,) = (line for line in game.state["lines"] if line["by"] == "app")
        rolls.add(rolled["text"])
        game.post("/undo", to=rolled["index"]).raise_for_status()
    assert len(rolls) == 1
    game.post("/steps", step="roll 3").raise_for_status()
    assert words(game.state["options"])[-2:] == ["assign eye", "draw goblin event"]
    game.post("/undo", to=game.state["options"][-1]["instead_of"]).raise_for_status()
    assert words(game.state["options"]) == ["draw goblin", "draw goblin event"]
    refused(game.post("/steps"), 422, "only roll or draw what the whole table sees")


def test_undo_goes_back_any_number_of_steps_and_the_bots_then_play_as_before(client):
    game = Companion.start(client, FOUR, "dragon", "cave")
    start = game.state

    def play():
        game.play(People(FOUR, FOUR[2:], 2), lambda state: state["view"]["round"] == 3)
        return game.get("/log")["lines"]

    log = play()
    refused(game.post("/undo", to=0), 422, "only to a step that people entered")
    game.post("/undo", to=len(start["lines"])).raise_for_status()
    assert game.state | {"revision": 0} == start
    assert play() == log


def test_a_tile_that_the_set_lacks_is_accepted_once_confirmed(client):
    game = reaching(client, "reveal", THREE, "dragon")
    assert "reveal open fire" in words(game.state["others"])
    refused(game.post("/steps", step="reveal open fire"), 428, "no such piece left")
    refused(game.post("/steps", step="attack", force=True), 422, "expected from chance: reveal")
    game.post("/steps", step="reveal open fire", force=True).raise_for_status()
    assert game.state["view"]["tiles"][0]["content"] == "fire"
    assert any("component file" in (line["chore"] or "") for line in game.state["lines"])


def test_a_card_drawn_on_the_table_is_never_refused_because_a_bot_holds_it(tmp_path):
    text = DEFAULT_COMPONENTS.read_text()
    two_cards = """[goblins]
        cards = [{ size = 1, gold = 1 }, { size = 3, gold = 1 }]
        events = [{ effect = "free-steps", amount = 1, count = 52 }]
    """
    text = text[: text.index("[goblins]")] + two_cards + text[text.index("[knight]") :]
    file, held = base64.b64encode(text.encode()).decode(), {}
    with serving(tmp_path / "db") as server:
        client = server.client
        for size in (1, 3):
            game = Companion.start(client, TWO, "goblins", component_file=file)
            for step in [*["back moon"] * 5, "reveal open empty"]:
                game.post("/steps", step=step).raise_for_status()
            while not any(tribe["count"] for tribe in tribes(game.state["view"])):
                game.post("/steps", step="end").raise_for_status()
            game.post("/steps", step="step north").raise_for_status()
            game.post("/steps", step="reveal dead-end wild").raise_for_status()
            game.post("/steps", step=f"draw goblin {size}").raise_for_status()
    with contextlib.closing(sqlite3.connect(tmp_path / "db")) as db:
        for (record,) in db.execute("SELECT record FROM tables"):
            view = json.loads(record)["private"]["goblins"]["view"]
            assert view["components"] == game.state["view"]["components"]
            held[view["fight"]["wild"][0]] = [each for it in tribes(view) for each in it["cards"]]
    assert held == {1: [3], 3: [1]}


def tribes(view):
    return view["goblins"]["tribes"].values()


def test_every_fact_can_be_changed_and_none_is_a_bots_secret(client):
    game = Companion.start(client, FOUR, "goblins", "dragon", "cave")
    game.play(People(FOUR, FOUR[1:], 1), lambda state: state["view"]["round"] == 2)
    facts, before = game.get("/facts")["facts"], game.state["view"]
    labels = Counter(fact["label"] for fact in facts)
    assert labels["Hearts"] == 1 and not {"Cards", "Moon tribe: cards", "Shows", "Back"} & {*labels}
    changed = 0
    for fact in facts:
        value = next((each for each in fact["values"] if each != fact["now"]), fact["now"])
        response = game.post("/facts", group=fact["group"], label=fact["label"], value=value)
        assert response.status_code in (200, 422, 428), response.text
        if response.is_success:
            changed += game.state["view"] != before
            game.post("/undo", to=game.state["entered"]).raise_for_status()
            assert game.state["view"] == before
    assert changed > len(facts) / 2
    refused(game.post("/facts", group="Cave", label="Tiles", value="1"), 422, "unknown fact")


def test_a_change_that_was_meant_for_an_earlier_moment_is_refused(client):
    game = Companion.start(client, THREE, "dragon")
    game.post("/steps", step="back moon").raise_for_status()
    refused(game.post("/steps", step="back moon", revision=0), 409, "moved on")
    assert len(game.get("/log")["lines"]) == 1


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_component_file_and_house_rules_are_used(client, encoding):
    text = DEFAULT_COMPONENTS.read_text().replace('"default"', '"Zoë\'s"').replace("\n", "\r\n")
    file = base64.b64encode(text.encode(encoding)).decode()
    wanted = {"component_file": file, "options": {"sprints_per_turn": 1}}
    view = Companion.start(client, THREE, "Dragon", **wanted).state["view"]
    assert (view["components"]["name"], view["options"]["sprints_per_turn"]) == ("Zoë's", 1)


@pytest.mark.parametrize(
    ("wanted", "message"),
    [
        ({"bots": {"knight": "easy", "goblins": "easy"}}, "at least one seat to a person"),
        ({"bots": {"dragon": "easy"}}, "unknown seat"),
        ({"bots": {"knight": "py:os:system"}}, "py"),
        ({"bots": {"knight": "expert:time=99"}}, "time may be at most"),
        ({"options": {"round_limit": 999}}, "round_limit may be at most"),
        ({"component_file": "/etc/passwd"}, "Base64"),
        ({"component_file": "W3RpbGVz"}, "the component file is not valid TOML"),
        ({"game": "kuhn"}, "no companion for kuhn"),
    ],
)
def test_a_game_that_cannot_be_set_up_is_refused(client, wanted, message):
    refused(client.post("/companions", json={"bots": {}, **wanted}), 422, message)


def test_it_has_the_servers_guards(client):
    game = Companion.start(client, THREE, "dragon")
    refused(client.get(game.path, headers={"Origin": "https://other.example"}), 403, "origin")
    refused(client.get(f"/tables/{game.state['id']}"), 404, "no such table")
    assert client.delete(game.path).status_code == 204
    refused(client.get(game.path), 404, "no such game")


def test_a_stored_game_goes_on_and_counts_as_a_table(tmp_path):
    db = shutil.copy(SAMPLES / "companion-1.sqlite", tmp_path)
    with serving(db, "--max-tables", 2) as server:
        client = server.client
        state = client.get("/companions/6s81UHr3SaWFD1Qf56KIkQ").json()
        game = Companion(client, state)
        assert (state["bots"], state["view"]["knight"]["bombs"]) == (
            {"dragon": "greedy", "cave": "greedy"},
            2,
        )
        assert View.from_json(state["view"]).to_move == "knight"
        game.post("/steps", step="end").raise_for_status()
        Companion.start(client, THREE, "dragon")
        refused(client.post("/companions", json={"bots": {}}), 429, "limit on tables")
