import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from trove_ai.frontends.web import Limits

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs" / "http.md").read_text("utf-8")


def test_the_first_example_gets_the_answer_shown(client):
    body, answer = re.search(r"\$ curl .*? -d '(.*?)'\n(.*?)\n", PAGE, re.DOTALL).groups()
    assert client.post("/choose", json=json.loads(body)).json() == json.loads(answer)


def test_the_hosted_table_example_plays_a_game(server, monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    (example,) = re.findall(r"^```python skip\n(.*?)^```$", PAGE, re.MULTILINE | re.DOTALL)
    names = {}
    exec(example.replace("http://127.0.0.1:8000/", server.url), names)
    names["api"].close()
    assert names["state"]["result"]["cause"] in ("fold", "showdown")


def test_the_page_lists_every_route_and_limit(server):
    paths = server.client.get(f"{server.url}openapi.json").json()["paths"]
    routes = {
        f"{method.upper()} {path.removeprefix('/api/v1').replace('table_id', 'id')}"
        for path, methods in paths.items()
        for method in methods
    }
    assert set(re.findall(r"^\| `([A-Z]+ [^`?]+)", PAGE, re.MULTILINE)) == routes
    limits = (ROOT / "docs" / "limits.md").read_text("utf-8")
    assert all(f"`{name}`" in limits + PAGE for name in Limits.__slots__)


@pytest.mark.heavy
def test_the_benchmark_runs():
    sizes = ["--decisions=2", "--stops=2", "--tables=4", "--waves=1", "--rounds=1"]
    command = [sys.executable, ROOT / "benchmarks" / "http_server.py", *sizes]
    run = subprocess.run(command, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr
    assert " 0 errors" in run.stdout
