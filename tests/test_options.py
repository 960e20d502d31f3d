"""`--option` reaches the game, in every command that makes one."""

import json

import pytest

from trove.cases import HOUSE_RULES
from trove_ai import Game, arena
from trove_ai.cli import main


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("typed", ["round_limit=1", "Round-Limit = 1", "round_limit=1.0"])
def test_play_takes_an_option_as_people_type_it(typed):
    assert main(["play", "--bot=greedy", "--option", typed, "--save=game.json"]) == 0
    assert Game.load("game.json").options["round_limit"] == 1


@pytest.mark.parametrize(
    "command",
    ["match greedy random --deals=1", "balance --bot=greedy --games=1", "tournament cup.toml"],
)
def test_a_run_is_played_under_the_option(command, tmp_path):
    cup = 'deals = 1\n[options]\nround_limit = 9\n[bots]\na = "greedy"\nb = "random"\n'
    (tmp_path / "cup.toml").write_text(cup)
    assert main([*command.split(), "--option=round_limit=1", "--workers=0", "--db=run.db"]) == 0
    games = [arena.load_game("run.db", row["id"]) for row in arena.list_games("run.db")]
    assert {game.options["round_limit"] for game in games} == {1}


def test_play_takes_every_house_rule():
    flags = [f"--option={name}={value}" for name, value in HOUSE_RULES.items()]
    assert main(["play", "--bot=greedy", "--seed=1", *flags, "--save=game.json"]) == 0
    assert Game.load("game.json").options.items() >= HOUSE_RULES.items()


@pytest.mark.parametrize(
    "command", ["match greedy random --deals=1", "balance --bot=greedy --games=1 --seats=all", ""]
)
def test_a_run_is_played_under_every_house_rule(command, tmp_path):
    settings = [f"{name}={json.dumps(value)}" for name, value in HOUSE_RULES.items()]
    cup = ["deals = 1", "[bots]", 'a = "greedy"', 'b = "random"', "[options]", *settings]
    (tmp_path / "cup.toml").write_text("\n".join(cup))
    flags = [f"--option={name}={value}" for name, value in HOUSE_RULES.items()]
    words = [*command.split(), *flags] if command else ["tournament", "cup.toml"]
    assert main([*words, "--workers=0", "--db=run.db"]) == 0
    games = [arena.load_game("run.db", row["id"]) for row in arena.list_games("run.db")]
    assert games and all(game.options.items() >= HOUSE_RULES.items() for game in games)


@pytest.mark.parametrize("command", ["play", "bench", "balance", "match easy hard"])
@pytest.mark.parametrize(
    ("typed", "error"),
    [
        (["round_limit"], "KEY=VALUE"),
        (["round_limt=3"], "did you mean 'round_limit'"),
        (["round_limit=many"], "round_limit: should be a valid integer, not 'many'"),
        (["round_limit=3", "ROUND_LIMIT=4"], "given twice"),
    ],
)
def test_a_wrong_option_is_named(command, typed, error, capsys):
    assert main([*command.split(), *(f"--option={each}" for each in typed)]) == 2
    assert error in capsys.readouterr().err
