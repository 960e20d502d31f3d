import asyncio
import contextlib
import http.client
import json
import signal
import sys
from concurrent.futures import ThreadPoolExecutor

import httpx
import psutil
import pytest

from trove_ai import Game, UsageError
from trove_ai.cli import main
from trove_ai.frontends.web import Limits
from trove_ai.frontends.web._server import guard
from web.serving import in_process, new_table, refused, serving


def test_it_listens_on_loopback_alone(server):
    sockets = psutil.Process(server.process.pid).net_connections()
    assert [each.laddr.ip for each in sockets if each.status == "LISTEN"] == ["127.0.0.1"]


def test_only_known_hosts_are_served(client):
    for host in ("localhost:1", "[::1]:80", "games.example", "GAMES.example:443"):
        assert client.get("/info", headers={"Host": host}).status_code == 200
    for host in ("other.example", "localhost.other.example", "localhost@other.example"):
        refused(client.get("/info", headers={"Host": host}), 400, "--allow-host")


def test_only_known_origins_are_served(client, server):
    for origin in ("https://other.example", "null", "http://127.0.0.1:1"):
        refused(client.post("/tables", json={}, headers={"Origin": origin}), 403, "--allow-origin")
    assert client.get("/info", headers={"Origin": server.url[:-1]}).status_code == 200
    allowed = {"Origin": "https://app.example"}
    asking = {
        "Access-Control-Request-Method": "POST",
        "Access-Control-Request-Headers": "authorization, content-type",
    }
    for response in (
        client.options("/choose", headers=allowed | asking),
        client.get("/info", headers=allowed),
    ):
        assert response.status_code == 200
        assert response.headers["Access-Control-Allow-Origin"] == allowed["Origin"]


def test_a_large_body_is_refused_with_or_without_its_length(client):
    body = b" " * (Limits().body_bytes + 1)
    refused(client.post("/choose", content=body), 413, "262,144 bytes")
    refused(client.post("/choose", content=iter([body[:9], body[9:]])), 413, "262,144 bytes")


def test_a_body_that_never_ends_is_refused(monkeypatch):
    async def stalled():
        yield b"{"
        await asyncio.sleep(20)

    async def scenario(client):
        refused(await client.post("/tables", content=stalled()), 408, "did not arrive")

    monkeypatch.setattr(guard, "_UPLOAD_SECONDS", 0.05, raising=False)
    in_process(scenario)


def test_a_stalled_upload_and_a_long_search_do_not_keep_the_server_from_stopping(tmp_path):
    view = Game("caverna", seats=["dwarves"]).view("dwarves").to_json()
    endless = json.dumps({"view": view, "bot": "guided", "time": 9000})
    with serving(tmp_path / "db", "--max-time", 9000) as server, contextlib.ExitStack() as stack:
        for route, missing in (("choose", 1), ("choose", 0), ("analyse", 0)):
            caller = http.client.HTTPConnection("127.0.0.1", httpx.URL(server.url).port)
            stack.callback(caller.close)
            head = {"Content-Type": "application/json", "Content-Length": len(endless) + missing}
            caller.request("POST", f"/api/v1/{route}", endless, head)
        new_table(server.client, game="kuhn")
        server.process.terminate()
        # Twice what is promised, for a busy machine.
        server.process.wait(10)
        assert server.stderr() == ""


@pytest.mark.parametrize(
    ("headers", "scheme"),
    [
        ({}, "http"),
        ({"X-Forwarded-Proto": "http"}, "http"),
        ({"X-Forwarded-Proto": "HTTPS, http"}, "https"),
        ({"Forwarded": 'for=192.0.2.1;proto="https", for=192.0.2.2;proto=http'}, "https"),
        ({"Origin": "https://games.example"}, "https"),
    ],
)
def test_links_keep_the_scheme_that_a_proxy_was_reached_by(headers, scheme):
    async def scenario(client):
        wanted = {"game": "kuhn", "humans": ["first"]}
        sent = {"Host": "games.example", **headers}
        table = (await client.post("/tables", json=wanted, headers=sent)).json()
        for link in (table["link"], table["seats"]["first"]["link"]):
            assert link.startswith(f"{scheme}://games.example/#table=")

    in_process(scenario, allow_hosts=["games.example"])


def test_only_the_pages_own_files_are_served(client, server):
    assert "default-src 'self'" in client.get(server.url).headers["Content-Security-Policy"]
    for name in ("__init__.py", "%2e%2e/_app.py"):
        refused(client.get(f"{server.url}static/{name}"), 404, "no such file")


def test_the_limits_of_a_busy_server_and_its_end(tmp_path):
    flags = ["--max-searches", 1, "--max-time", 3600, "--max-tables", 1]
    game = Game(seed=2)
    while len(game.legal_actions()) == 1:
        game.play(game.legal_actions()[0])
    quick = {"view": game.view(game.to_move).to_json(), "bot": "random"}
    with serving(tmp_path / "db", *flags) as server, ThreadPoolExecutor(1) as pool:
        client = server.client
        caller = http.client.HTTPConnection("127.0.0.1", httpx.URL(server.url).port)
        body = json.dumps({**quick, "bot": "expert", "time": 3600})
        caller.request("POST", "/api/v1/choose", body, {"Content-Type": "application/json"})
        # Each round trip gives the server a turn, in which it takes up the long search.
        table, seats = new_table(client, humans=["knight", "goblins"])
        assert seats["knight"].play_once()
        busy = client.post("/choose", json=quick)
        refused(busy, 429, "searches at once is 1")
        assert busy.headers["Retry-After"] == "1"

        caller.close()
        assert any(client.post("/choose", json=quick).status_code == 200 for _ in range(300))

        refused(client.post("/tables", json={}), 429, "limit on tables is 1")
        host = {"Authorization": f"Bearer {table['host_token']}"}
        assert client.delete(f"/tables/{table['id']}", headers=host).status_code == 204
        _, seats = new_table(client, humans=["knight", "goblins"])

        pool.submit(seats[None].get, revision=0, wait=60)
        seats["knight"].get()
        server.process.send_signal(signal.SIGINT)
        # It is 0 under a shell that starts background jobs with Ctrl-C ignored.
        assert server.process.wait(50) in (0, 130)
        assert server.stderr() == ""


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["--allow-origin", "app.example"], "a scheme and a host"),
        (["--allow-host", "https://games.example"], "a host is a name"),
        (["--max-searches", "0"], "whole number from 1"),
        (["--port", "70000"], "from 0 to 65535"),
    ],
)
def test_a_bad_flag_gets_one_line(tmp_path, capsys, flags, words):
    assert main(["serve", "--port", "0", "--db", str(tmp_path / "db"), *flags]) == 2
    assert words in capsys.readouterr().err
    assert not (tmp_path / "db").exists()


def test_a_port_in_use_is_named(server, tmp_path, capsys):
    port = str(httpx.URL(server.url).port)
    assert main(["serve", "--port", port, "--db", str(tmp_path / "db")]) == 2
    assert f"port {port}" in capsys.readouterr().err


def test_a_missing_extra_says_how_to_install_it(monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "uvicorn", None)
    assert main(["serve"]) == 2
    assert "pip install '.[serve]'" in capsys.readouterr().err


def test_a_limit_is_a_positive_number():
    with pytest.raises(UsageError, match="limit on threads must be a whole number"):
        Limits(threads=1.5)
