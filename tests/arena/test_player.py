"""`load_player`, and the player's end of the protocol."""

import json
import subprocess
import sys

import pytest

from arena.helpers import HERE, kuhn_match, program, python_bot, without_timings
from trove_ai import Bot, Game, Player, PlayerError, UsageError, load_player
from trove_ai._players.outside.calls import with_accepted

VIEW = Game("kuhn", seed=1).view("first")


def engine(spec, lines):
    command = [sys.executable, "-m", "trove_ai", "engine", "--bot", spec]
    done = subprocess.run(command, input=b"\n".join(lines), capture_output=True, check=True)
    return [json.loads(line) for line in done.stdout.splitlines()], done.stderr.decode()


def test_load_player_takes_each_kind_of_spec():
    players = [load_player(each) for each in ("greedy", python_bot("Bettor"), program("good"))]
    assert isinstance(players[0], Bot)
    assert all(isinstance(player, Player) for player in players)
    assert [str(player.choose(VIEW)) for player in players[1:]] == ["bet", "bet"]
    players[2].close()


def test_where_pipes_cannot_be_polled_a_program_is_refused_and_python_players_remain(monkeypatch):
    monkeypatch.setattr("trove_ai._players.outside.program._PIPES_CAN_BE_POLLED", False)
    with pytest.raises(UsageError, match="need Linux, macOS or WSL"):
        kuhn_match(program("good"))
    assert kuhn_match(python_bot("Bettor"), workers=0).games == 4


def test_something_without_choose_is_not_a_player():
    with pytest.raises(UsageError, match="has no method choose"):
        load_player("py:collections:OrderedDict")


def test_a_loaded_program_gets_steps_and_budgets(tmp_path):
    player = load_player(program("spy", tmp_path / "notes"), seed=5)
    steps = Game("kuhn", seed=1).history("first")
    for step in steps:
        player.observe(step)
    player.choose(VIEW, iterations=9)
    player.close()
    _, start, choose = map(json.loads, (tmp_path / "notes").read_text().splitlines())
    assert (start["seed"], choose["iterations"], "time" in choose) == (5, 9, False)
    assert choose["steps"] == [step.to_json() for step in steps]


def test_a_loaded_program_that_fails_raises_and_is_started_again():
    player = load_player(program("exit"))
    for _ in range(2):
        with pytest.raises(PlayerError, match="exited with status 3") as caught:
            player.choose(VIEW)
        assert caught.value.kind == "crash"
        assert caught.value.stderr.count("thinking") == 1


@pytest.mark.parametrize(
    ("choose", "given"),
    [
        (lambda view: {}, {}),
        (lambda view, time=None: {"time": time}, {"time": 2}),
        (lambda view, *, iterations: {"iterations": iterations}, {"iterations": 3}),
        (lambda view, **budget: budget, {"time": 2, "iterations": 3}),
    ],
)
def test_only_the_budget_keywords_that_a_player_accepts_are_passed(choose, given):
    assert with_accepted(choose, time=2, iterations=3, unset=None)(VIEW) == given


def test_a_bot_plays_the_same_games_through_the_engine_as_directly():
    through = {"spec": f"cmd:{sys.executable} -m trove_ai engine --bot ismcts", "iterations": 20}
    reports = [kuhn_match(each, deals=30) for each in (through, "ismcts:iterations=20")]
    for key in ("score", "interval", "by_seat", "endings"):
        assert without_timings(reports[0])[key] == without_timings(reports[1])[key]


def test_the_engine_answers_a_conversation_of_protocol_1():
    lines = (HERE / "samples" / "protocol-1.jsonl").read_bytes().splitlines()
    replies, errors = engine(python_bot("Bettor"), lines[::2])
    assert replies == [json.loads(line) for line in lines[1::2]]
    assert "printing is harmless" in errors


def test_the_engine_answers_a_bad_line_with_an_error_and_goes_on():
    choose = {"id": 4, "type": "choose", "view": VIEW.to_json()}
    messages = [[], {"id": 1}, {"id": 2, "type": "choose", "view": {}}, {"id": 3, "type": "new"}]
    lines = [b"{", b"", *(json.dumps(each).encode() for each in [*messages, choose])]
    replies, errors = engine("random", lines)
    assert [(each["id"], "error" in each) for each in replies] == [
        *[(None, True), (None, True), (1, True), (2, True)],
        *[(3, False), (4, False)],
    ]
    assert replies[-1]["action"] in ("pass", "bet")
    assert errors == ""


def test_the_engine_refuses_a_bad_spec_at_once():
    command = [sys.executable, "-m", "trove_ai", "engine", "--bot", "gredy"]
    done = subprocess.run(command, input="", capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (2, "")
    assert "did you mean 'greedy'" in done.stderr
