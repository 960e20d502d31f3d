import contextlib
import shutil
import sqlite3
import subprocess
import sys
import threading
from pathlib import Path

import httpx
import pytest

from trove_ai import FormatError, UsageError
from trove_ai.frontends.web import Limits, create_app
from trove_ai.frontends.web._server import lobby as _lobby
from web.serving import SAMPLES, Seat, in_process, new_table, refused, serving

SAMPLE = SAMPLES / "tables-1.sqlite"
POKER = {"game": "kuhn", "humans": ["first", "second"]}


def test_a_killed_server_has_every_acknowledged_move(tmp_path):
    db, acknowledged, enough = tmp_path / "new folder" / "db", [], threading.Event()
    with serving(db) as server:
        table, seats = new_table(server.client, humans=["goblins"], options={"round_limit": 6})

        def play():
            with contextlib.suppress(httpx.TransportError):
                while (state := seats["goblins"].wait_for_turn())["actions"]:
                    move = state["actions"][0]["text"]
                    seats["goblins"].move(move, state["step_count"]).raise_for_status()
                    acknowledged.append((state["step_count"], move))
                    if len(acknowledged) == 6:
                        enough.set()

        player = threading.Thread(target=play)
        player.start()
        assert enough.wait(120)
        with pytest.raises(UsageError, match="another server is using"):
            create_app(db=db)
        server.kill()
        player.join()

    token = table["seats"]["goblins"]["token"]
    for file in db.parent.iterdir():
        assert token.encode() not in file.read_bytes()
        assert file.stat().st_mode & 0o077 == 0
    with serving(db) as server:
        goblins = Seat(server.client, table, token)
        steps = goblins.get()["steps"]
        assert [(at, steps[at]["action"]["text"]) for at, _ in acknowledged] == acknowledged
        while goblins.play_once():
            pass
        assert goblins.get()["result"]


def test_the_file_alone_is_whole_after_a_stop_or_a_kill(tmp_path):
    db = tmp_path / "kept" / "db"
    for stop in (subprocess.Popen.kill, subprocess.Popen.terminate):
        with serving(db) as server:
            table, seats = new_table(server.client, game="kuhn", humans=["first", "second"])
            seats["first"].move("bet", 2).raise_for_status()
            stop(server.process)
            server.process.wait(30)
        copy = Path(shutil.copy(db, tmp_path))
        with contextlib.closing(sqlite3.connect(copy)) as connection:
            query = "SELECT record FROM tables WHERE id = ?"
            assert "first: bet" in connection.execute(query, (table["id"],)).fetchone()[0]
            # A database in WAL mode cannot be read in a read-only folder.
            assert connection.execute("PRAGMA journal_mode").fetchone() == ("delete",)
    assert list(db.parent.iterdir()) == [db]


def test_a_write_that_a_crash_cut_short_is_rolled_back(tmp_path):
    db, crashed = Path(shutil.copy(SAMPLES / "tables-2.sqlite", tmp_path)), tmp_path / "crashed"
    size = db.stat().st_size
    with contextlib.closing(sqlite3.connect(db)) as connection:
        connection.execute("PRAGMA synchronous = OFF")
        connection.execute("UPDATE tables SET record = zeroblob(100000)")
        shutil.copy(f"{db}-journal", f"{crashed}-journal")
        connection.commit()
    # The header counts pages that never reached the disk.
    crashed.write_bytes(db.read_bytes()[:size])

    async def scenario(client):
        assert (await client.get("/tables/people")).json()["view"]["moves"] == ["pass", "bet"]

    in_process(scenario, db=crashed)


@pytest.mark.parametrize(
    ("sample", "token"),
    [("tables-1-people.sqlite", "first-token"), ("tables-2.sqlite", "the-token-of-first-alone")],
)
def test_a_sample_opens_whole_and_knows_which_table_is_finished(tmp_path, sample, token):
    async def scenario(client):
        assert (await client.get("/tables/finished/record")).json()["result"]
        first = {"Authorization": f"Bearer {token}"}
        state = (await client.get("/tables/people", headers=first)).json()
        assert (state["seat"], state["view"]["moves"]) == ("first", ["pass", "bet"])
        assert state["bots"] == {"first": None, "second": "greedy"}
        answers = [await client.post("/tables", json=POKER) for _ in range(2)]
        assert [answer.status_code for answer in answers] == [201, 429]
        host = {"Authorization": "Bearer people-host"}
        assert (await client.delete("/tables/people", headers=host)).status_code == 204

    limits = Limits(tables=2, idle_days=1e6)
    in_process(scenario, db=shutil.copy(SAMPLES / sample, tmp_path), limits=limits)


def test_the_sample_of_format_1_plays_on(tmp_path):
    async def scenario(client):
        client.headers["Authorization"] = "Bearer first-token"
        state = (await client.get("/tables/sample")).json()
        assert (state["seat"], state["view"]["moves"]) == ("first", ["pass", "bet"])
        await client.post("/tables/sample/moves", json={"action": "pass", "at": 4})
        assert (await client.get("/tables/sample")).json()["result"]["winners"] == ["second"]

    in_process(scenario, db=shutil.copy(SAMPLE, tmp_path))


def test_a_table_of_the_first_rules_plays_on_and_survives_a_restart(tmp_path):
    db, counts = shutil.copy(SAMPLES / "tables-1-trove.sqlite", tmp_path), []

    async def scenario(client):
        client.headers["Authorization"] = "Bearer Pdd14_wfHDA3lSifsMApDQ"
        table = "/tables/gBYLHhc3g2KpmuR0MQrd6Q"
        state = (await client.get(table)).json()
        assert (state["seat"], len(state["steps"])) == ("goblins", state["step_count"])
        counts.append(state["step_count"])
        if len(counts) == 1:
            move = {"action": state["actions"][0]["text"], "at": state["step_count"]}
            (await client.post(f"{table}/moves", json=move)).raise_for_status()

    for _ in range(2):
        in_process(scenario, db=db)
    assert 55 == counts[0] < counts[1]


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ("PRAGMA user_version = 3", "has format 3"),
        ("PRAGMA application_id = 7", "not a database of trove-ai's tables"),
        (None, "not a database"),
    ],
)
def test_a_file_that_is_not_ours_is_refused_untouched(tmp_path, change, words):
    db = Path(shutil.copy(SAMPLE, tmp_path))
    if change:
        with contextlib.closing(sqlite3.connect(db)) as connection:
            connection.execute(change)
    else:
        db.write_text("a shopping list, which is long enough to be no empty database")
    before = db.read_bytes()
    with pytest.raises(FormatError, match=words):
        create_app(db=db)
    assert db.read_bytes() == before


@pytest.mark.parametrize("kind", ["one byte", "no tables yet", "a log to merge"])
def test_another_programs_file_is_left_exactly_as_it_was(tmp_path, kind):
    db = tmp_path / "theirs" / "db"
    db.parent.mkdir()
    with contextlib.closing(sqlite3.connect(tmp_path / "db")) as connection:
        if kind == "one byte":
            db.write_text("7")
        elif kind == "no tables yet":
            connection.execute("PRAGMA application_id = 7")
            shutil.copy(tmp_path / "db", db)
        else:
            connection.executescript("PRAGMA journal_mode = WAL; CREATE TABLE notes (text)")
            for name in ("db", "db-wal"):
                shutil.copy(tmp_path / name, db.parent)
    before = {file: file.read_bytes() for file in db.parent.iterdir()}
    with pytest.raises(FormatError, match="not a database of trove-ai's tables"):
        create_app(db=db)
    assert {file: file.read_bytes() for file in db.parent.iterdir()} == before


def test_an_empty_file_is_made_private_and_a_folder_is_refused(tmp_path):
    (tmp_path / "db").touch(mode=0o644)
    in_process(poker, db=tmp_path / "db")
    assert (tmp_path / "db").stat().st_mode & 0o077 == 0
    for path in (tmp_path, tmp_path / "db" / "below"):
        with pytest.raises(UsageError, match="cannot keep tables in"):
            create_app(db=path)


def test_a_second_server_is_refused_whatever_the_first_one_has_tried(tmp_path):
    async def scenario(client):
        with pytest.raises(UsageError, match="another server is using"):
            create_app(db=db)
        # Closing any handle on a file can drop the locks that its process holds.
        command = [sys.executable, "-m", "trove_ai", "serve", "--port", "0", "--db", db]
        run = subprocess.run(command, capture_output=True, text=True, timeout=60)
        assert (run.returncode, "another server is using" in run.stderr) == (2, True)

    db = tmp_path / "db"
    in_process(scenario, db=db)


async def poker(client):
    table = (await client.post("/tables", json=POKER)).json()
    client.headers["Authorization"] = f"Bearer {table['seats']['first']['token']}"
    return f"/tables/{table['id']}"


def test_a_move_that_cannot_be_stored_is_not_made(monkeypatch):
    connections, connect = [], sqlite3.connect

    def remembered(*given, **keywords):
        connections.append(connect(*given, **keywords | {"check_same_thread": False}))
        return connections[-1]

    async def scenario(client):
        path, move = await poker(client), {"action": "bet", "at": 2}
        before = (await client.get(path)).json()
        connections[-1].execute("PRAGMA query_only = ON")
        refused(await client.post(f"{path}/moves", json=move), 503, "readonly")
        connections[-1].execute("PRAGMA query_only = OFF")
        assert (await client.get(path)).json() == before
        assert (await client.post(f"{path}/moves", json=move)).status_code == 200

    monkeypatch.setattr(sqlite3, "connect", remembered)
    in_process(scenario)


def test_a_table_that_has_left_memory_comes_back(monkeypatch):
    async def scenario(client):
        path = await poker(client)
        await client.post(f"{path}/moves", json={"action": "bet", "at": 2})
        assert (await client.get(path)).json()["view"]["moves"] == ["bet"]
        assert loaded

    loaded, load = [], _lobby.Lobby._load
    monkeypatch.setattr(_lobby, "_KEPT_IN_MEMORY", 0)
    monkeypatch.setattr(_lobby.Lobby, "_load", lambda *given: loaded.append(1) or load(*given))
    in_process(scenario)


def test_only_the_longest_idle_table_gives_way():
    async def scenario(client):
        paths = [await poker(client) for _ in range(3)]
        del client.headers["Authorization"]
        assert [(await client.get(path)).status_code for path in paths] == [404, 200, 200]

    in_process(scenario, limits=Limits(tables=2, idle_days=1e-12))


@pytest.mark.parametrize(("idle_days", "kept"), [(30, [200, 200, 200]), (1e-12, [404, 404, 200])])
def test_finished_tables_keep_none_out_and_stay_for_their_days(idle_days, kept):
    async def scenario(client):
        paths = []
        for _ in range(3):
            table = (await client.post("/tables", json=POKER)).raise_for_status().json()
            paths.append(f"/tables/{table['id']}")
            for at, each in enumerate(table["seats"].values(), 2):
                seat = {"Authorization": f"Bearer {each['token']}"}
                move = {"action": "pass", "at": at}
                await client.post(f"{paths[-1]}/moves", json=move, headers=seat)
        assert [(await client.get(f"{path}/record")).status_code for path in paths] == kept

    in_process(scenario, limits=Limits(tables=1, idle_days=idle_days))
