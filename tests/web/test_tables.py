import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from trove_ai import Game
from web.serving import FOUR, Seat, new_table, refused, scripted

BOTH = ["knight", "goblins"]
SEED = 7_654_321_987_654


def mover_of(seats):
    mover = seats[seats[None].get()["to_move"]]
    return mover, mover.get()


@pytest.mark.parametrize(
    ("name", "seat", "line_up"), [("kuhn", "second", None), ("caverna", "dwarves", ["dwarves"])]
)
def test_any_game_is_played_to_its_record(client, name, seat, line_up):
    _, seats = new_table(client, game=name, seats=line_up, humans=[seat])
    while seats[seat].play_once():
        pass
    game = Game.from_json(seats[None].get("/record"))
    state = seats[seat].get()
    assert state["result"] == game.result.to_json()
    assert state["drawing"] == str(game.view(seat))


@pytest.mark.parametrize("seat", ["knight", "dragon", None])
def test_a_seat_is_sent_only_what_it_sees(client, seat):
    person = seat or "cave"
    table, seats = new_table(
        client, seats=FOUR, humans=[person], seed=SEED, options={"round_limit": 3}
    )
    me = seats[seat]
    refused(me.request("GET", "/record"), 409, "wait for the end")
    refused(me.request("GET", "/review"), 409, "wait for the end")
    for other in {*FOUR, "all"} - {seat}:
        refused(me.request("GET", "/frames", seat=other), 409, "wait for the end")
    while seats[person].play_once():
        at = me.get(start=10**6)["step_count"]
        me.get("/frames", start=max(at - 2, 0))
        assert me.move("attack", at + 10**6).is_client_error
    captured = list(me.received)

    record = me.get("/record")
    game = Game.from_json(record)
    history = [step.to_json() for step in game.history(seat)]
    assert record["seed"] == SEED
    assert history != [step.to_json() for step in game.history("goblins")]
    tokens = [table["host_token"], table["seats"][person]["token"]]
    for response in captured:
        sent = response.text + str(response.headers)
        assert not any(str(secret) in sent for secret in (SEED, *tokens))
        body = response.json()
        if response.is_error:
            assert list(body) == ["detail"]
            assert "legal actions" not in body["detail"]
        elif "frames" in body:
            for frame in body["frames"]:
                view = game.view(seat, frame["step"]["index"])
                step = history[frame["step"]["index"]]
                assert frame == {"step": step, "view": view.to_json(), "drawing": str(view)}
        elif "view" in body:
            view = game.view(seat, body["step_count"] - 1)
            assert body.pop("view") == view.to_json()
            assert body.pop("drawing") == str(view)
            assert body.pop("actions") == [action.to_json() for action in view.legal_actions()]
            assert body.pop("prompt") == view.prompt
            assert body.pop("descriptions") == [
                view.describe(action).to_json() for action in view.legal_actions()
            ]
            assert all(step == history[step["index"]] for step in body.pop("steps"))
            assert set(body) == {
                *("id", "game", "seat", "bots", "seeded", "revision", "undos"),
                *(
                    "step_count",
                    "first_view",
                    "to_move",
                    "result",
                    "viewpoints",
                    "why_no_undo",
                    "people",
                ),
            }
        else:
            assert set(body) == {"step_count", "revision"}


def test_a_refused_move_changes_nothing(client):
    table, seats = new_table(client, humans=BOTH)
    elsewhere, _ = new_table(client, humans=BOTH)
    knight, before = mover_of(seats)
    move, at = scripted(before), before["step_count"]
    for token in ("wrong", elsewhere["seats"]["knight"]["token"]):
        stranger = Seat(client, table, token)
        refused(stranger.move(move, at), 401, "opens no seat")
        refused(stranger.request("GET"), 401, "opens no seat")
    host = Seat(client, table, table["host_token"])
    assert host.get() == seats[None].get()
    for onlooker in (seats[None], host):
        refused(onlooker.move(move, at), 401, "takes a seat's token")
    refused(seats["goblins"].move(move, at), 409, "knight is to move")
    refused(knight.move(move, at - 1), 409, f"the game is at step {at}")
    refused(knight.move("attack", at), 422, "cannot play 'attack'")
    refused(knight.move("dance", at), 422, "dance")
    refused(seats["goblins"].request("PUT", "/seats/knight", {"bot": "easy"}), 403, "another seat")
    refused(knight.request("DELETE"), 403, "host")
    assert knight.get() == before


def test_of_many_clicks_at_once_one_counts(client):
    _, seats = new_table(client, humans=BOTH)
    mover, state = mover_of(seats)
    move = scripted(state)
    with ThreadPoolExecutor(6) as pool:
        answers = pool.map(lambda _: mover.move(move, state["step_count"]).status_code, range(6))
    assert sorted(answers) == [200, 409, 409, 409, 409, 409]
    assert mover.get()["revision"] == state["revision"] + 1


def test_a_waiting_reader_hears_of_a_move_and_of_a_deletion(client):
    table, seats = new_table(client, humans=BOTH)
    before = seats[None].get()
    assert seats[None].get(revision=0, wait=0.01) == before
    with ThreadPoolExecutor(1) as pool:
        waiting = pool.submit(seats[None].get, revision=0, start=before["step_count"], wait=60)
        seats["knight"].play_once()
        assert waiting.result(50)["steps"][0]["index"] == before["step_count"]
        waiting = pool.submit(seats[None].request, "GET", revision=1, wait=60)
        assert Seat(client, table, table["host_token"]).request("DELETE").status_code == 204
        waiting.result(50)
    refused(seats["knight"].request("GET"), 404, "no such table")


def test_a_bot_takes_over_in_mid_search_and_hands_back(client):
    table, seats = new_table(client, humans=BOTH)
    host, knight = Seat(client, table, table["host_token"]), seats["knight"]
    knight.request("PUT", "/seats/knight", {"bot": "expert:time=10"}).raise_for_status()
    assert knight.get()["actions"] == []
    host.request("PUT", "/seats/Knight", {"bot": "greedy"}).raise_for_status()
    assert seats["goblins"].wait_for_turn()["bots"] == {"knight": "greedy", "goblins": None}
    knight.request("PUT", "/seats/knight", {"bot": None}).raise_for_status()
    while knight.get()["to_move"] == "goblins":
        seats["goblins"].play_once()
    assert knight.get()["actions"]
    refused(knight.request("PUT", "/seats/knight", {"bot": "cmd:true"}), 422, "unknown bot")


def test_one_person_may_undo_but_not_against_another(client):
    for humans, status in ((["knight"], 200), (BOTH, 409)):
        _, seats = new_table(client, humans=humans)
        knight = seats["knight"]
        while (before := knight.wait_for_turn())["view"]["decision"]["kind"] != "knight-turn":
            knight.play_once()
        step = next(action for action in before["actions"] if action["kind"] == "step")
        at = knight.move(step["text"], before["step_count"]).json()["step_count"]
        refused(knight.request("POST", "/undo", {"at": at - 1}), 409, "meant for step")
        assert knight.request("POST", "/undo", {"at": at}).status_code == status
        after = knight.get()
        assert (after["view"] == before["view"]) == after["undos"] == (status == 200)


def test_a_finished_game_is_open_from_every_side(client):
    _, seats = new_table(client, game="kuhn")
    watcher = seats[None]
    watcher.wait_for_turn()
    game = Game.from_json(watcher.get("/record"))
    first, second = game.to_json()["position"]["cards"]
    for seat, cards in (("all", [first, second]), ("second", [None, second])):
        (frame,) = watcher.get("/frames", seat=seat, start=1, count=1)["frames"]
        assert frame["view"]["cards"] == cards
        assert second in frame["step"]["text"]
    verdicts, done = [], False
    while not done:
        review = watcher.get("/review", start=len(verdicts))
        verdicts, done = verdicts + review["verdicts"], review["done"]
    assert [verdict["index"] for verdict in verdicts] == list(range(2, game.step_count))


def test_unseeded_tables_differ_and_say_so(client):
    made = [new_table(client, game="kuhn", seed=None)[1][None] for _ in range(2)]
    assert [each.wait_for_turn()["seeded"] for each in made] == [False, False]
    assert len({json.dumps(each.get("/record")["seed"]) for each in made}) == 2


@pytest.mark.parametrize(
    ("wanted", "words"),
    [
        ({"humans": ["dragon"]}, "unknown seat 'dragon'"),
        ({"humans": ["knight"], "bots": {"Knight": "easy"}}, "filled twice"),
        ({"bots": {"knight": "py:os:getcwd"}}, "unknown bot"),
        ({"bot": "expert:time=999"}, "time may be at most"),
        ({"options": {"round_limit": 1000}}, "round_limit may be at most"),
        ({"components": "components.toml"}, "components: should be a valid dictionary"),
        ({"seats": ["knight"]}, "every game has the knight and the goblins"),
    ],
)
def test_a_bad_table_is_refused_with_its_cause(client, wanted, words):
    refused(client.post("/tables", json=wanted), 422, words)
