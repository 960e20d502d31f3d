import re
import subprocess
import sys

import pytest

from web.serving import new_table, serving


@pytest.mark.heavy
def test_schemathesis_finds_no_server_error(tmp_path):
    with serving(tmp_path / "db", "--max-time", 0.05) as server:
        # Without a real table and token, it would never get past the 404s.
        table, _ = new_table(server.client, humans=["knight", "goblins"])
        (tmp_path / "schemathesis.toml").write_text(f"""
            [parameters]
            "path.table_id" = "{table["id"]}"
            "path.seat" = "knight"
            "query.wait" = 0
            [headers]
            Authorization = "Bearer {table["seats"]["knight"]["token"]}"
        """)
        run = subprocess.run(
            [
                *(sys.executable, "-c", "from schemathesis.cli import schemathesis as s; s()"),
                *("run", f"{server.url}openapi.json", "--seed", "1", "--max-examples", "8"),
                *("--checks", "not_a_server_error,response_schema_conformance"),
                *("--phases", "examples,fuzzing", "--generation-database", "none"),
                *("--suppress-health-check", "all", "--request-timeout", "120", "--no-color"),
            ],
            cwd=tmp_path,
            capture_output=True,
            text=True,
        )
        assert run.returncode == 0, run.stdout + run.stderr
        paths = server.client.get(f"{server.url}openapi.json").json()["paths"]
        assert f"Tested: {sum(map(len, paths.values()))}" in run.stdout
        assert "Traceback" not in server.stderr()


def test_the_docs_page_loads_nothing_from_outside(server):
    links = re.findall(r'(?:src|href)="([^"]+)"', server.client.get(f"{server.url}docs").text)
    assert links
    for link in links:
        assert link.startswith("/")
        assert server.client.get(server.url + link[1:]).status_code == 200
