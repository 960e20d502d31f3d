"""A real `trove-ai serve` on loopback, and people at its tables."""

import asyncio
import contextlib
import os
import re
import socket
import subprocess
import sys
import tempfile
from pathlib import Path
from urllib.parse import urljoin

import httpx

from trove_ai import Bot, Game
from trove_ai.frontends.web import create_app

SAMPLES = Path(__file__).with_name("samples")
FOUR = ["knight", "goblins", "dragon", "cave"]
_REPLAY = """
import sys
from trove_ai import Game
from trove_ai.frontends.web import replay_in_browser
keywords = dict(each.split("=") for each in sys.argv[3:])
replay_in_browser(Game.load(sys.argv[1]), port=int(sys.argv[2]), **keywords)
"""


class Server:
    def __init__(self, command, environment=None):
        self.errors = tempfile.TemporaryFile("w+")  # noqa: SIM115
        self.process = subprocess.Popen(
            [sys.executable, *map(str, command)],
            stdout=subprocess.PIPE,
            stderr=self.errors,
            text=True,
            env=environment,
        )
        first_line = self.process.stdout.readline()
        assert "http://" in first_line, self.stderr()
        self.link = re.search(r"http://\S+", first_line)[0]
        self.url = urljoin(self.link, ".")
        self.client = httpx.Client(base_url=f"{self.url}api/v1", timeout=120, trust_env=False)

    def stderr(self):
        self.errors.seek(0)
        return self.errors.read()

    def kill(self):
        self.process.kill()
        self.process.wait()

    def close(self):
        self.kill()
        for each in (self.client, self.process.stdout, self.errors):
            each.close()


def serving(db, *flags, port=0, name="serve"):
    command = ["-m", "trove_ai", name, "--port", port, "--db", db, *flags]
    return contextlib.closing(Server(command))


def unfinished_game():
    game, bot = Game(seats=FOUR, seed=5), Bot("greedy", seed=0)
    while game.step_count < 60:
        game.play(bot.choose(game.view(game.to_move)))
    return game


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def replaying(game, folder, *keywords, db=None):
    game.save(folder / "game.json")
    command = ["-c", _REPLAY, folder / "game.json", free_port() if db else 0, *keywords]
    command += [f"db={db}"] if db else []
    return contextlib.closing(Server(command, {**os.environ, "BROWSER": "true"}))


def in_process(scenario, **options):
    async def run():
        app = create_app(**options)
        client = httpx.AsyncClient(
            transport=httpx.ASGITransport(app), base_url="http://localhost/api/v1"
        )
        async with app.router.lifespan_context(app), client:
            await scenario(client)

    asyncio.run(run())


class Seat:
    """One caller at a table. It keeps every response that it gets."""

    def __init__(self, client, table, token=None):
        self.client = client
        self.path = f"/tables/{table['id']}"
        self.headers = {"Authorization": f"Bearer {token}"} if token else {}
        self.received = []

    def request(self, method, route="", json=None, **params):
        response = self.client.request(
            method, self.path + route, json=json, params=params, headers=self.headers
        )
        self.received.append(response)
        return response

    def get(self, route="", **params):
        return self.request("GET", route, **params).raise_for_status().json()

    def move(self, action, at):
        return self.request("POST", "/moves", {"action": action, "at": at})

    def wait_for_turn(self):
        state = self.get()
        while not state["actions"] and not state["result"]:
            state = self.get(revision=state["revision"], start=state["step_count"])
        return state

    def play_once(self):
        """Make the script's move when the turn comes. False means that the game is over."""
        state = self.wait_for_turn()
        if state["actions"]:
            self.move(scripted(state), state["step_count"]).raise_for_status()
        return not state["result"]


def scripted(state):
    return str(Bot("greedy", seed=0).choose(state["view"]))


def new_table(client, **wanted):
    """The created table, and a Seat for each person and, under None, for a spectator."""
    response = client.post("/tables", json={"bot": "greedy", "seed": 1, **wanted})
    assert response.status_code == 201, response.text
    table = response.json()
    seats = {name: Seat(client, table, each["token"]) for name, each in table["seats"].items()}
    return table, {**seats, None: Seat(client, table)}


def refused(response, status, words):
    assert (response.status_code, words in response.json()["detail"]) == (status, True), (
        response.text
    )
