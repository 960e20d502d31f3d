"""No output of the arena's commands destroys something else."""

import json
import shutil
from pathlib import Path

import pytest

from arena.helpers import kuhn_match, refusal
from trove_ai import Game, arena
from trove_ai.cli import main
from trove_bots.weights import SHIPPED

QUICK = ["--game=kuhn", "--seed=1", "--workers=0"]
MATCH = ["match", "greedy", "random", "--deals=2", *QUICK]
BALANCE = ["balance", "--bot=greedy", "--games=2", *QUICK]
WRITERS = [
    [*MATCH, "--csv"],
    [*MATCH, "--html"],
    [*BALANCE, "--csv"],
    ["tournament", "cup.toml", "--workers=0", "--csv"],
    ["report", "games.db", "--html"],
    ["export", "games.db", "0-1-2-0", "--output"],
]
MEDDLER = """
from pathlib import Path

class Bot:
    def choose(self, view):
        Path("out.csv").write_text("mine")
        return view.legal_actions()[0]
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    Path("cup.toml").write_text('game="kuhn"\ndeals=2\n[bots]\na="random"\nb="greedy"\n')
    kuhn_match("greedy", db="games.db")


@pytest.mark.parametrize("command", WRITERS, ids=lambda words: words[0] + words[-1])
def test_anything_else_is_replaced_only_by_force(command, capsys):
    others = [
        json.dumps(Game("kuhn", seed=5).to_json()).encode(),
        Path("games.db").read_bytes(),
        b"name,rating\nmine,5\n",
        b"<!doctype html>\n<html>mine</html>",
        b"\xff\x00\x80",
        b" \n",
    ]
    for held in others:
        Path("out.csv").write_bytes(held)
        assert "--force" in refusal(capsys, *command, "out.csv")
        assert Path("out.csv").read_bytes() == held
    assert main([*command, "out.csv", "--force"]) == 0
    assert Path("out.csv").stat().st_size > 100
    assert main([*command, "out.csv"]) == 0


def test_a_report_replaces_a_report_whatever_its_name_or_form(capsys):
    shutil.copy(Path(__file__).with_name("samples") / "report-1.json", "out.db")
    for command in WRITERS[:5]:
        assert main([*command, "out.db"]) == 0
    assert main([*MATCH, "--csv=out.db"]) == 0
    table = Path("out.db").read_text()
    Path("out.db").write_text(table.replace('"', ""), "utf-8-sig", newline="\r\n")
    assert main([*MATCH, "--csv=out.db"]) == 0
    capsys.readouterr()
    for worked_on in (table.replace("\n", ",note\n"), f"{table}a note\n"):
        Path("out.db").write_text(worked_on)
        assert "is not a report" in refusal(capsys, *MATCH, "--csv=out.db")


def test_an_exported_game_replaces_only_an_earlier_state_of_itself(capsys):
    game = arena.load_game("games.db", "0-1-2-0")
    game.at(2).save("game.json")
    assert main(["export", "games.db", "0-1-2-0", "-o", "game.json"]) == 0
    assert "--force" in refusal(capsys, "export", "games.db", "1-1-2-0", "-o", "game.json")
    assert Game.load("game.json").to_json() == game.to_json()


@pytest.mark.parametrize("force", [[], ["--force"]], ids=["", "force"])
@pytest.mark.parametrize(
    "command",
    [
        [*MATCH, "--db=run.sqlite3", "--csv=run.sqlite3"],
        [*MATCH, "--db=run.sqlite3", "--csv=here/run.sqlite3-wal"],
        [*MATCH, "--csv=new", "--html=here/new"],
        [*MATCH, "--db=games.db", "--csv=hard-link"],
        ["match", "py:bot:Bot", "random", *QUICK, "--csv=bot.py"],
        ["match", "expert:iterations=1,weights=net", "random", "--deals=1", "--csv=net"],
        [*BALANCE, "set.txt", "--csv=set.txt"],
        [*MATCH, "--components=set.txt", "--html=set.txt"],
        ["tournament", "cup.toml", "--csv=cup.db"],
        ["tournament", "cup.toml", "--csv=cup.toml"],
        ["report", "games.db", "--csv=hard-link"],
        ["export", "games.db", "0-1-2-0", "--output=hard-link"],
    ],
    ids=lambda words: words[0] + words[-1],
)
def test_one_file_never_serves_twice(command, force, capsys):
    Path("here").symlink_to(".")
    Path("hard-link").hardlink_to("games.db")
    Path("bot.py").write_text(MEDDLER)
    Path("set.txt").write_text("")
    shutil.copy(SHIPPED / "trove.weights", "net")

    def contents():
        return {each: each.read_bytes() for each in Path().iterdir() if each.is_file()}

    before = contents()
    assert "will not write" in refusal(capsys, *command, *force)
    assert contents() == before


def test_an_output_is_not_the_file_that_is_printed_to(capsys, monkeypatch):
    with Path("out").open("w") as printed, monkeypatch.context() as patch:
        patch.setattr("sys.stdout", printed)
        assert main([*MATCH, "--csv=out"]) == 2
    assert "will not write both" in capsys.readouterr().err


@pytest.mark.skipif(not Path("/proc/self").exists(), reason="needs a folder that takes no file")
def test_an_output_that_cannot_be_made_fails_before_the_first_game(capsys):
    line = refusal(capsys, *MATCH, "--db=new.db", "--csv=/proc/out.csv")
    assert "no file can be made" in line
    assert not Path("new.db").exists()


def test_a_file_that_changed_during_the_run_is_left_alone(capsys):
    Path("meddler.py").write_text(MEDDLER)
    assert main(["match", "py:meddler:Bot", "random", "--deals=2", *QUICK, "--csv=out.csv"]) == 0
    assert Path("out.csv").read_text() == "mine"
    assert "py:meddler:Bot" in Path("out-2.csv").read_text()
    assert "saved as out-2.csv" in capsys.readouterr().err
