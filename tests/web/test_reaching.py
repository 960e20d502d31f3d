"""The server as others reach it: at a second address, and through the manual's TLS proxy."""

import contextlib
import re
import ssl
import subprocess
import time
from pathlib import Path

import httpx
import pytest
from playwright.sync_api import expect

from web import programs
from web.browsing import PHONE, wait_for_question
from web.serving import free_port, serving

MANUAL = Path(__file__).parents[2] / "docs" / "http.md"
#: Browsers take any name under localhost for this machine.
NAME = "games.localhost"


@pytest.fixture(scope="module")
def open_server(tmp_path_factory):
    db = tmp_path_factory.mktemp("open") / "tables.sqlite"
    with serving(db, "--host", "0.0.0.0", "--allow-host", NAME) as server:
        yield server
        assert server.stderr() == ""


@contextlib.contextmanager
def proxy(folder, server):
    """nginx, set up as the manual says. It gives its address, and a client that checks its TLS."""
    certificate, key, port = folder / "cert.pem", folder / "key.pem", free_port()
    request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test -addext"
    names = f"subjectAltName=DNS:{NAME},IP:127.0.0.1"
    openssl = [programs.find("openssl"), *request.split(), names]
    subprocess.run([*openssl, "-keyout", key, "-out", certificate], check=True, capture_output=True)
    site = re.search(r"```nginx\n(.*?)```", MANUAL.read_text("utf-8"), re.DOTALL)[1]
    for theirs, ours in {
        "443": f"127.0.0.1:{port}",
        "/etc/ssl/games": folder,
        "http://127.0.0.1:8000/": server.url,
        "games.example.com": NAME,
    }.items():
        site = site.replace(f" {theirs}", f" {ours}")
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    scratch = "".join(f"{kind}_temp_path {folder};" for kind in kinds)
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder}/pid; events {{}}\n"
        f"http {{ access_log off; {scratch}\n{site}}}"
    )
    nginx = [programs.find("nginx"), "-e", "stderr", "-c", folder / "nginx.conf"]
    trust = ssl.create_default_context(cafile=certificate)
    with (
        subprocess.Popen(nginx) as process,
        httpx.Client(
            base_url=f"https://127.0.0.1:{port}/", verify=trust, trust_env=False, timeout=90
        ) as client,
    ):
        try:
            while not (folder / "pid").exists():
                assert process.poll() is None
                time.sleep(0.02)
            yield f"https://{NAME}:{port}/", client
        finally:
            process.terminate()


def invite(host):
    """Make a table of Kuhn poker for two people, take the first seat, and give the other's link."""
    host.get_by_role("radio", name="Kuhn").check()
    host.select_option("select[name=second]", "person")
    host.click("text=Start the game")
    first, second = (host.get_by_label(f"Link for {seat}") for seat in ("First", "Second"))
    link = second.input_value()
    host.goto(first.input_value())
    return link


def play_a_hand(host, guest):
    expect(guest.locator(".plain-drawing")).to_contain_text("first: ?")
    host.click('[data-action="bet"]')
    guest.click('[data-action="pass"]')
    assert wait_for_question(host) is wait_for_question(guest) is None
    expect(host.locator(".prompt h2")).to_have_text("You win!")


def test_a_seats_link_opens_from_a_second_address(open_server, visit):
    host = visit(open_server.url)
    guest = visit(invite(host).replace("127.0.0.1", "127.0.0.2"), size=PHONE)
    play_a_hand(host, guest)
    guest.click("text=New game")
    expect(guest.locator(".standing")).to_have_text("Won by First")
    assert guest.url.startswith("http://127.0.0.2:")


def test_a_game_is_played_through_a_proxy_with_tls(open_server, visit, tmp_path):
    with proxy(tmp_path, open_server) as (address, client):
        host = visit(address)
        link = invite(host)
        assert link.startswith(f"{address}#table=")
        guest = visit(link)
        play_a_hand(host, guest)
        for page in (host, guest):
            page.context.close()

        named = {"Host": httpx.URL(address).netloc.decode()}
        table = client.post("api/v1/tables", json={"game": "kuhn"}, headers=named).json()
        assert table["link"].startswith(f"{address}#table=")
        assert client.get("api/v1/info", headers={"Host": "other.localhost"}).status_code == 400
