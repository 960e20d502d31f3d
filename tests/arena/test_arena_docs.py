"""The arena's manual and examples, followed as a reader would."""

import re
import shlex
import subprocess
import sys

import pytest

from arena.helpers import HERE, PATIENT, ROOT
from trove_ai import Game, arena
from trove_ai.arena._stats.means import Mean


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text(), re.DOTALL)


@pytest.mark.heavy
def test_the_tutorial_leads_from_an_empty_folder_to_a_rated_bot(tmp_path):
    page = (ROOT / "docs" / "your-own-bot.md").read_text()
    page = re.sub(r"(deals =?|games) ?20\b", r"\1 1", page)  # the same steps, with fewer games
    for name, text in re.findall(r"Save this as `(.*?)`:\n\n```\w+\n(.*?)```", page, re.DOTALL):
        (tmp_path / name).write_text(text)
    printed = ""
    for line in re.findall(r"(?m)^\$ trove-ai .*", page):
        command = [sys.executable, "-P", "-m", "trove_ai", *shlex.split(line)[2:]]
        printed += subprocess.check_output(command, cwd=tmp_path, text=True)
    rows = {row.name: row for row in arena.load_report(tmp_path / "ladder.db").standings}
    assert (rows["mine"].games, rows["mine"].faults, rows["random"].rating) == (4, 0, 0)
    assert re.search(rf"mine +\+?{round(rows['mine'].rating)} ", printed)
    assert "mine" in (tmp_path / "ladder.html").read_text()
    assert Game.load(tmp_path / "game.json").over


def test_the_manuals_python_runs_as_a_script_without_a_main_guard(tmp_path):
    (script,) = blocks("tournaments.md", "python")
    (tmp_path / "script.py").write_text(script)
    printed = subprocess.check_output([sys.executable, "script.py"], cwd=tmp_path, text=True)
    assert 0.5 < float(printed.split()[0]) <= 1


def test_the_manuals_tournament_file_and_the_examples_are_accepted(tmp_path):
    for text, bots in zip(blocks("tournaments.md", "toml"), (4, 2), strict=True):
        (tmp_path / "t.toml").write_text(text)
        assert len(arena.read_tournament(tmp_path / "t.toml")["bots"]) == bots
    assert len(arena.read_tournament(ROOT / "examples" / "sweep.toml")["bots"]) == 2
    assert len(arena.read_tournament(ROOT / "examples" / "tournament.toml")["bots"]) == 3


@pytest.mark.parametrize("spec", ["py:my_bot:MyBot", "cmd:node bot.js"])
@pytest.mark.parametrize("game", ["kuhn", "trove"])
def test_the_example_bots_play_without_a_fault_and_repeat(spec, game, node):
    short = {"deals": 1, "options": {"round_limit": 1}} if game == "trove" else {"deals": 50}
    arguments = {"game": game, "seed": 1, "directory": ROOT / "examples", **short, **PATIENT}
    first, second = (arena.match(spec, "random", workers=n, **arguments) for n in (1, 0))
    assert (first.games, first.faults) == (2 * short["deals"], ())
    assert first.standings == second.standings


def test_the_protocols_conversation_is_the_one_that_the_engine_is_tested_on():
    (text,) = blocks("protocol.md", "text")
    assert re.sub(r"(?m)^[<>] ", "", text) == (HERE / "samples" / "protocol-1.jsonl").read_text()


@pytest.mark.parametrize(
    ("row", "scores"),
    [("1 deal of 1", [1]), ("10 deals of 10", [1] * 10), ("100 deals, all", [0.5] * 100)],
)
def test_the_manuals_small_intervals_are_true(row, scores):
    mean = Mean()
    for score in scores:
        mean.add(score)
    low, high = (round(100 * end, 1) for end in mean.share()[1])
    page = (ROOT / "docs" / "statistics.md").read_text()
    assert re.search(rf"\| {row} \w+ \| {low:g} to {high:g}% \|", page)
