import os
import re
import signal
import subprocess
import sys

import pexpect
import pytest

from trove_ai import Bot, Game
from trove_ai.table import Table

WIPE = "\x1b[3J"


@pytest.fixture
def spawn(tmp_path):
    children = []

    def spawn(command):
        child = pexpect.spawn(
            sys.executable,
            ["-m", "trove_ai", *command.split()],
            cwd=tmp_path,
            env={
                **{name: os.environ.get(name, "") for name in ("PATH", "PYTHONPATH")},
                "TERM": "xterm-256color",
                "PYTHONUTF8": "1",
            },
            encoding="utf-8",
            timeout=120,
            preexec_fn=restore_signals,
        )
        child.delaybeforesend = None
        children.append(child)
        return child

    yield spawn
    for child in children:
        child.close(force=True)


def restore_signals():
    # A test run in the background inherits these as ignored.
    for number in (signal.SIGINT, signal.SIGHUP):
        signal.signal(number, signal.SIG_DFL)


def plain(text):
    return re.sub(r"\x1b\[[0-9;?]*[A-Za-z]|\r", "", text)


def test_a_whole_game_is_played_at_the_keyboard(spawn, tmp_path):
    child = spawn("play --human knight --bot beginner --seed 5 --save game.json")
    twin = Table(Game(seed=5), humans=["knight"], bot="beginner", play_forced=True)
    person, moves = Bot("greedy", seed=1), 0
    while twin.advance():
        view = twin.game.view("knight")
        child.expect_exact("knight> ")
        assert str(view) in plain(child.before)
        assert "\x1b[1;7;33mK" in child.before
        action = person.choose(view)
        moves += 1
        child.sendline(str(view.legal_actions().index(action) + 1 if moves % 2 else action).upper())
        twin.play("knight", action)
    child.expect(pexpect.EOF)
    assert child.wait() == 0
    assert moves > 20
    assert f"Result: {twin.game.result}" in plain(child.before)
    assert Table.load(tmp_path / "game.json").game.to_json() == twin.game.to_json()


def test_two_people_never_have_both_cards_on_the_screen(spawn):
    first, second = Game("kuhn", seed=1).to_json()["position"]["cards"]
    child = spawn("play --game kuhn --human first --human second --seed 1")

    def until(prompt, reply=""):
        child.expect_exact(prompt)
        shown = child.before
        child.sendline(reply)
        return shown

    assert "dealt" not in until("Pass the keyboard to first")
    own = plain(until("first> ", "bet") + until("hide your screen"))
    assert f"first: {first}\nsecond: ?" in own
    assert f"dealt a {second}" not in own
    assert WIPE in until("Pass the keyboard to second")
    other = plain(until("second> ", "\x1b[A"))  # the up arrow must not recall the other's words
    assert f"first: ?\nsecond: {second}" in other
    assert f"dealt a {first}" not in other
    until("second> ", "pass")
    child.expect(pexpect.EOF)
    assert "Result: first wins (fold)" in plain(child.before)


@pytest.mark.parametrize("how", ["ctrl-c", "ctrl-c in a search", "hang-up"])
def test_an_interruption_loses_nothing(spawn, tmp_path, how):
    searching = how == "ctrl-c in a search"
    bot = "ismcts:time=3600" if searching else "greedy"
    child = spawn(f"play --human knight --bot {bot} --seed 3")
    for move in ("walls north south", "end"):
        child.expect_exact("knight> ")
        child.sendline(move)
    child.expect_exact("thinking" if searching else "knight> ")
    child.kill(signal.SIGHUP) if how == "hang-up" else child.sendintr()
    child.expect(pexpect.EOF)
    assert child.wait() == 130
    assert "trove-ai play --resume trove-1.json" in child.before
    table = Table.load(tmp_path / "trove-1.json")
    assert "knight: end" in table.to_json()["steps"]
    assert table.humans == ("knight",)


def test_a_replay_takes_commands_at_a_terminal(spawn, tmp_path):
    table = Table(Game("kuhn", seed=1))
    table.advance()
    table.save(tmp_path / "game.json")
    child = spawn("replay game.json")
    for command, title in (("", "Step 0"), ("", "Step 1"), ("q", "Step 2")):
        child.expect_exact("replay> ")
        assert title in child.before
        child.sendline(command)
    child.expect(pexpect.EOF)
    assert child.wait() == 0


def test_an_ascii_terminal_gets_an_ascii_board():
    command = [sys.executable, "-m", "trove_ai", "play", "--bot", "greedy", "--seed", "1"]
    done = subprocess.run(
        command, env=os.environ | {"PYTHONIOENCODING": "ascii"}, capture_output=True, check=True
    )
    assert b"+------" in done.stdout
