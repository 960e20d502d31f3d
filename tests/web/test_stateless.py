import json
import subprocess
from pathlib import Path

import pytest

from trove_ai import Bot, Game, View
from trove_ai.frontends.web import Limits
from trove_ai.games.trove import beliefs, collapse
from web.serving import FOUR, in_process, new_table, refused

EXAMPLE = Path(__file__).parents[2] / "examples" / "http_client.mjs"


def first_choice(name="trove"):
    game = Game(name, seed=2)
    while len(game.legal_actions()) == 1:
        game.play(game.legal_actions()[0])
    return game.view(game.to_move)


@pytest.mark.parametrize("name", ["trove", "kuhn", "caverna"])
def test_the_answers_are_those_of_the_library(client, name):
    view = first_choice(name)
    question = {"view": view.to_json(), "bot": "guided:iterations=30", "seed": 4}
    expected = Bot(question["bot"], seed=4).analyse(view).to_json()
    assert client.post("/choose", json=question).json() == {"action": expected["best"]}
    answer = client.post("/analyse", json=question).json()
    labels = answer.pop("line_labels")
    assert {**answer, "seconds": 0} == {**expected, "seconds": 0}
    assert len(labels) == len(answer["line"])
    assert labels[0] == view.describe(expected["best"]["text"]).label
    assert client.get(f"/games/{name}/view-schema").json() == View.json_schema(name)
    assert name in client.get("/info").json()["games"]


def test_among_narrows_the_choice(client):
    view = first_choice()
    for action in view.legal_actions():
        question = {"view": view.to_json(), "among": [str(action)]}
        assert client.post("/choose", json=question).json()["action"] == action.to_json()


def test_every_listed_level_is_a_bot(client):
    levels = client.get("/info").json()["levels"]
    assert levels == ["beginner", "easy", "medium", "hard", "expert"]
    view = first_choice("kuhn")
    assert all(Bot(level).choose(view) in view.legal_actions() for level in levels)


def test_a_line_up_is_named_as_a_table_names_it(client):
    found = client.get("/games/caverna", params={"seats": "dwarves, Dwarves"}).json()
    assert found["seats"] == ["dwarves-1", "dwarves-2"]
    refused(client.get("/games/chess"), 422, "unknown game")


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"bot": "py:os:system"}, "unknown bot"),
        ({"bot": "cmd:true"}, "unknown bot"),
        ({"time": 11}, "time may be at most 10"),
        ({"bot": "expert: Time = 1e3"}, "time may be at most 10"),
        ({"iterations": 10**7}, "iterations may be at most"),
        ({"bot": "ismcts:iterations=10_000_000"}, "iterations may be at most"),
        ({"bot": "ismcts:nodes=99000000"}, "nodes may be at most"),
        ({"bot": "pimc:samples=1000"}, "samples may be at most"),
        ({"threads": 64}, "threads may be at most"),
        ({"time": "1"}, "time: should be a valid number"),
        ({"iteration": 5}, "did you mean 'iterations'"),
        ({"among": ["dance"]}, "dance"),
        ({"view": {"format": 99}}, "upgrade"),
    ],
)
def test_a_bad_question_is_refused_with_its_cause(client, change, words):
    for route in ("/choose", "/analyse"):
        refused(client.post(route, json={"view": first_choice().to_json(), **change}), 422, words)


def test_a_view_may_name_no_file_and_no_endless_game(client, tmp_path):
    view = first_choice().to_json()
    path = tmp_path / "c.toml"
    path.write_text("private words")
    response = client.post("/choose", json={"view": {**view, "components": str(path)}})
    refused(response, 422, "components: should be a table")
    endless = {**view, "options": {"Round_Limit": 1000}}
    refused(client.post("/choose", json={"view": endless}), 422, "round_limit may be at most 200")


def test_a_body_that_is_not_json_is_explained(client):
    headers = {"Content-Type": "application/json"}
    refused(client.post("/choose", content="{", headers=headers), 422, "not valid JSON")
    refused(client.post("/choose", data={"view": "1"}), 422, "Content-Type: application/json")
    odd = '{"view": {}, "bot": "\\ud800", "time": NaN}'
    refused(client.post("/choose", content=odd, headers=headers), 422, "bot")


def test_the_odds_and_the_collapse_are_those_of_the_library(client):
    game, bot = Game(seats=FOUR, seed=0), Bot("greedy", seed=0)
    for seed in range(1, 100):
        while not game.over and game.legal_actions()[0].kind != "remove":
            game.play(bot.choose(game.view(game.to_move)))
        game = Game(seats=FOUR, seed=seed) if game.over else game
    view = game.view("knight")
    body = {"view": view.to_json()}
    odds = client.post("/games/trove/odds", json=body).json()["tiles"]
    assert {(each["x"], each["y"]): each["odds"] for each in odds} == beliefs.tile_odds(view)
    found = client.post("/games/trove/collapse", json=body).json()
    removable = {(each["x"], each["y"]) for each in found["removable"]}
    assert removable == {action.place for action in game.legal_actions()}
    assert len(removable) + len(found["kept"]) == 41
    assert [tuple(each["ends"]) for each in found["paths"]] == list(collapse.protected_paths(view))
    poker = {"view": first_choice("kuhn").to_json()}
    refused(client.post("/games/trove/odds", json=poker), 422, "expected a View of trove")


def test_the_javascript_client_gets_the_winning_move(server, node):
    run = subprocess.run(["node", EXAMPLE, server.url], capture_output=True, text=True)
    assert run.stderr == ""
    assert json.loads(run.stdout) == {"kind": "step", "text": "step west", "direction": "west"}


@pytest.mark.parametrize("name", ["trove", "kuhn", "caverna"])
def test_a_view_and_a_table_are_served_with_the_librarys_words(client, name):
    seats = Game(name).seats
    _, callers = new_table(client, game=name, humans=seats)
    watched = callers[None].get()
    state = callers[watched["to_move"]].get()
    view = View.from_json(state["view"])
    words = {
        "prompt": view.prompt,
        "descriptions": [view.describe(action).to_json() for action in view.legal_actions()],
    }
    assert {key: state[key] for key in words} == words
    assert [each["action"] for each in state["descriptions"]] == state["actions"] != []
    assert client.post("/describe", json={"view": state["view"]}).json() == words

    told = {"prompt": View.from_json(watched["view"]).prompt, "descriptions": []}
    assert {key: watched[key] for key in told} == told != words
    assert client.post("/describe", json={"view": watched["view"]}).json() == told
    refused(client.post("/describe", json={"view": state["view"] | {"seat": "x"}}), 422, "seat")


def test_a_whole_move_is_that_of_the_library(client):
    view = first_choice("caverna")
    asked = {"iterations": 20, "among": ["place excavation"]}
    expected = Bot("guided", seed=4).choose_steps(view, **asked)
    question = {"view": view.to_json(), "bot": "guided", "seed": 4, **asked}
    assert len(expected) > 1
    assert client.post("/steps", json=question).json()["actions"] == [a.to_json() for a in expected]
    refused(client.post("/steps", json=question | {"among": ["end"]}), 422, "among[0] is 'end'")


def test_the_limit_on_time_is_for_a_whole_move(monkeypatch):
    budgets, start = [], Bot.start

    def noted(bot, view, **keywords):
        budgets.append(keywords["time"])
        return start(bot, view, **keywords)

    async def scenario(client):
        view = first_choice("caverna").to_json()
        question = {"view": view, "bot": "guided", "time": 0.2, "among": ["place excavation"]}
        assert len((await client.post("/steps", json=question)).json()["actions"]) > 1

    monkeypatch.setattr(Bot, "start", noted)
    in_process(scenario, limits=Limits(time=0.2))
    assert max(budgets) <= 0.1 and budgets == sorted(budgets, reverse=True)
