"""What waits for what, on the server."""

import asyncio
import json
import select
import socket
import time
from concurrent.futures import ThreadPoolExecutor

from trove_ai import Game, Table
from trove_ai.frontends.web import Limits
from trove_ai.frontends.web._server import hosted_table as _hosted
from trove_ai.frontends.web._server.bot_queue import BotQueue
from web.serving import FOUR, in_process, serving


def test_an_analysis_holds_up_no_other_request():
    async def scenario(client):
        asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(1))
        game = Game(seed=1)
        question = {"view": game.view(game.to_move).to_json(), "bot": "guided", "time": 60}
        quick = {"view": Game("kuhn").view("first").to_json(), "bot": "greedy"}
        analysis = None
        # There is one place for a search, so a refusal shows that the analysis has taken it.
        while (await client.post("/choose", json=quick)).status_code != 429:
            if analysis is None or (analysis.done() and analysis.result().status_code == 429):
                analysis = asyncio.create_task(client.post("/analyse", json=question))
            await asyncio.sleep(0.05)
            assert not analysis.done() or analysis.result().status_code == 429
        assert (await client.post("/tables", json={"game": "kuhn"})).status_code == 201
        assert not analysis.done()
        analysis.cancel()

    in_process(scenario, limits=Limits(time=60, searches=1))


def test_hanging_up_stops_a_search_and_frees_its_place(tmp_path):
    quick = {"view": Game("kuhn").view("first").to_json(), "bot": "greedy"}
    endless = {"view": Game("caverna", seats=["dwarves"]).view("dwarves").to_json(), "time": 9000}

    def ask(route, bot):
        body = json.dumps(endless | {"bot": bot})
        head = f"Host: localhost\r\nContent-Type: application/json\r\nContent-Length: {len(body)}"
        caller = socket.create_connection(("127.0.0.1", server.client.base_url.port))
        caller.sendall(f"POST /api/v1/{route} HTTP/1.1\r\n{head}\r\n\r\n{body}".encode())
        return caller

    with serving(tmp_path / "db", "--max-searches", 1, "--max-time", 9000) as server:
        # A greedy bot's analysis searches, though its choice is already made.
        for route, bot in (("choose", "guided"), ("analyse", "guided"), ("analyse", "greedy")):
            with ask(route, bot) as one, ask(route, bot) as other:
                (refused,), _, _ = select.select([one, other], [], [], 100)
                assert b" 429 " in refused.recv(100)
            statuses = (server.client.post("/choose", json=quick).status_code for _ in range(9000))
            assert 200 in statuses
        assert server.stderr() == ""


def test_a_bots_forced_move_takes_as_long_as_its_last_search(monkeypatch):
    pauses, moves, last_search = [], [], {}
    sleep, step = asyncio.sleep, Table.step_async

    async def timed_step(table, **budget):
        seat, forced = table.game.to_move, len(table.game.legal_actions()) == 1
        moves.append((sum(pauses), last_search.get(seat, 0) if forced else 0))
        pauses.clear()
        started = time.monotonic()
        played = await step(table, **budget)
        if not forced:
            last_search[seat] = time.monotonic() - started
        return played

    async def scenario(client):
        wanted = {"seats": FOUR, "humans": ["dragon"], "bot": "greedy", "seed": 1}
        table = (await client.post("/tables", json=wanted)).json()
        client.headers["Authorization"] = f"Bearer {table['seats']['dragon']['token']}"
        path, known = f"/tables/{table['id']}", {}
        while not any(due for _, due in moves):
            state = (await client.get(path, params=known)).json()
            assert not state["result"]
            known = {"revision": state["revision"]}
            if state["actions"]:
                move = {"action": state["actions"][-1]["text"], "at": state["step_count"]}
                await client.post(f"{path}/moves", json=move)

    monkeypatch.setattr(Table, "step_async", timed_step)
    monkeypatch.setattr(asyncio, "sleep", lambda seconds: pauses.append(seconds) or sleep(0))
    in_process(scenario)
    assert all(paused >= due if due else paused == 0 for paused, due in moves)


def test_people_take_a_search_place_from_a_table_of_bots():
    async def scenario(client):
        endless = {"game": "caverna", "seats": ["dwarves"], "bot": "guided:time=9000"}
        bots = (await client.post("/tables", json=endless)).json()
        await client.get(f"/tables/{bots['id']}", params={"revision": 0, "wait": 0.3})
        wanted = {"game": "kuhn", "humans": ["second"], "bot": "greedy"}
        people = (await client.post("/tables", json=wanted)).json()
        state = await client.get(f"/tables/{people['id']}", params={"revision": 0, "wait": 20})
        assert state.json()["to_move"] == "second"

    in_process(scenario, limits=Limits(searches=1, time=9000, iterations=4_000_000_000))


def test_a_search_that_gave_way_starts_again_and_the_places_are_never_exceeded():
    async def scenario():
        queue, log = BotQueue(1), []

        async def search(name):
            log.append(f"{name} starts")
            await asyncio.sleep(0)
            await asyncio.sleep(0)
            log.append(f"{name} ends")

        def ask(name):
            run = queue.run(lambda: search(name), for_people=name == "people")
            return asyncio.create_task(run)

        tasks = [ask("bots"), ask("more bots")]
        await asyncio.sleep(0)
        await asyncio.gather(*tasks, ask("people"))
        return log

    turns = [
        f"{name} {does}" for name in ("people", "bots", "more bots") for does in ("starts", "ends")
    ]
    assert asyncio.run(scenario()) == ["bots starts", *turns]


def test_a_table_of_bots_rests_until_someone_watches(monkeypatch):
    async def scenario(client):
        table = (await client.post("/tables", json={"game": "kuhn", "bot": "greedy"})).json()
        await asyncio.sleep(0.5)
        state = (await client.get(f"/tables/{table['id']}")).json()
        assert state["revision"] == 0
        while not state["result"]:
            known = state["revision"]
            state = (await client.get(f"/tables/{table['id']}", params={"revision": known})).json()
            assert state["revision"] > known

    monkeypatch.setattr(_hosted, "_WATCHED_SECONDS", 0, raising=False)
    in_process(scenario)
