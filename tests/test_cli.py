"""What all commands share, and `trove-ai bench`."""

import io
import json
import subprocess
import sys

import pytest

import trove_ai
from trove_ai import Game
from trove_ai.cli import main


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["mach"], "No such command"),
        (["match", "random"], "Missing argument"),
        (["match", "random", "gredy"], "did you mean 'greedy'"),
        (["match", "random", "random", "--seats", "knight"], "the knight and the goblins"),
        (["play", "--components", "nowhere.toml"], "cannot read nowhere.toml"),
        (["analyse", "nowhere.json"], "cannot read nowhere.json"),
        (["bench", "--seconds", "soon"], "--seconds"),
    ],
)
def test_bad_input_gets_one_line_and_status_2(arguments, words, capsys):
    assert main(arguments) == 2
    output = capsys.readouterr()
    assert output.out == "" and output.err.count("\n") == 1 and words in output.err


def test_the_version_is_the_distributions(capsys):
    from importlib.metadata import version

    assert main(["--version"]) == 0
    assert capsys.readouterr().out == f"trove-ai {trove_ai.__version__}\n"
    assert trove_ai.__version__ == version("trove-game-ai")


def test_bench_measures_each_figure(capsys):
    assert main(["bench", "--game", "kuhn", "--seconds", "0.01", "--json"]) == 0
    figures = json.loads(capsys.readouterr().out)["per_second"]
    assert len(figures) == 7 and min(figures.values()) > 0


def test_a_move_needs_no_heavy_import():
    program = (
        "import sys; from trove_ai import Bot, Game; game = Game(seed=1); "
        "Bot().analyse(game.view(game.to_move), iterations=5); print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert not {"numpy", "networkx", "scipy", "torch", "rich", "typer"} & set(loaded)


def test_a_board_can_be_printed_to_a_windows_pipe(tmp_path, monkeypatch):
    Game(seed=1).save(tmp_path / "game.json")
    monkeypatch.setattr("sys.stdout", pipe := io.TextIOWrapper(io.BytesIO(), "cp1252"))
    assert main(["analyse", str(tmp_path / "game.json"), "--at=0", "--bot=greedy"]) == 0
    assert b"Moves for knight" in pipe.buffer.getvalue()
