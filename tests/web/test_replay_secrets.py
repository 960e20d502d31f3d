"""What a replay in the browser gives away."""

import contextlib
import os
import socket

import pytest

from trove_ai import Game, UsageError
from trove_ai.frontends.web import replay_in_browser
from trove_ai.frontends.web._server import listener
from web.browsing import expect
from web.serving import FOUR, Seat, Server, free_port, refused, replaying, unfinished_game


@pytest.mark.parametrize("seat", [None, "knight"])
def test_an_unfinished_game_shows_no_secret_that_was_not_asked_for(tmp_path, visit, seat):
    game = unfinished_game()
    with replaying(game, tmp_path, *([f"seat={seat.title()}"] if seat else [])) as server:
        caller = Seat(server.client, {"id": server.link.rpartition("=")[2]})
        refused(caller.request("GET", "/record"), 409, "--seat")
        for other in {*FOUR, "all"} - {seat}:
            refused(caller.request("GET", "/frames", seat=other), 409, "--seat")

        page = visit(server.link)
        page.get_by_label("Last step").click()
        expect(page.locator(".caption")).to_have_text(game.history(seat)[-1].text)
        hand = game.to_json()["position"]["dragon"]["cards"]
        expect(page.locator(".player.dragon .face-down")).to_have_count(len(hand))
        offered = page.get_by_label("Point of view").locator("option").all_text_contents()
        if seat:
            assert offered == ["As Knight saw it", "As a spectator saw it"]
            page.wait_for_selector(".chart[data-done]")
            assert {each["mover"] for each in caller.get("/review")["verdicts"]} == {seat}
        else:
            assert offered == ["As a spectator saw it"]
            refused(caller.request("GET", "/review"), 409, "--seat")
        page.context.close()
        assert server.stderr() == ""


def test_a_finished_game_shows_everything(tmp_path):
    game = Game("kuhn", seed=1)
    while not game.over:
        game.play("pass")
    with replaying(game, tmp_path) as server:
        caller = Seat(server.client, {"id": server.link.rpartition("=")[2]})
        assert caller.get()["viewpoints"] == ["all", "first", "second", "spectator"]
        assert caller.get("/record") == game.to_json()


def test_a_seat_that_the_game_lacks_is_refused():
    with pytest.raises(UsageError, match="unknown seat 'dragon'"):
        replay_in_browser(Game("kuhn"), seat="dragon")


def test_the_command_keeps_the_secrets_too(tmp_path):
    unfinished_game().save(tmp_path / "game.json")
    command = ["-m", "trove_ai", "replay", tmp_path / "game.json", "--browser"]
    command += ["--port", free_port(), "--db", tmp_path / "tables.sqlite"]
    with contextlib.closing(Server(command, {**os.environ, "BROWSER": "true"})) as server:
        caller = Seat(server.client, {"id": server.link.rpartition("=")[2]})
        assert caller.get()["viewpoints"] == ["spectator"]
        table = server.client.post("/tables", json={"game": "kuhn", "humans": ["first"]}).json()
    assert table["id"].encode() in (tmp_path / "tables.sqlite").read_bytes()


def test_a_replay_with_tables_takes_the_servers_usual_port_if_that_is_free(tmp_path, monkeypatch):
    usual, links = free_port(), []
    monkeypatch.setattr("trove_ai.frontends.web._USUAL_PORT", usual)
    monkeypatch.setattr(listener, "open_browser", links.append)
    monkeypatch.setattr(listener.Listener, "run", lambda self, app: None)
    replay_in_browser(Game("kuhn"), db=tmp_path / "one.sqlite")
    with socket.create_server(("127.0.0.1", usual)):
        replay_in_browser(Game("kuhn"), db=tmp_path / "other.sqlite")
    assert [f":{usual}/#replay=" in link for link in links] == [True, False]
