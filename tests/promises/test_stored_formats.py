"""Each stored format has a sample that every later release must open whole. Never edit one.

The samples of the protocol and of the server's database are played in arena/ and web/.
"""

import json
import lzma
import shutil
import tomllib
from pathlib import Path

import pytest

from trove_ai import Bot, FormatError, Game, Table, View, arena
from trove_ai.cli import main
from trove_ai.training import train

TESTS = Path(__file__).parents[1]


def samples(pattern):
    paths = sorted(TESTS.glob(f"**/samples/{pattern}"))
    assert paths, pattern
    return pytest.mark.parametrize("path", paths, ids=lambda path: path.name)


def lost(now, stored, entry=""):
    """The entries of *stored* that are gone or changed. Later releases may add keys."""
    if isinstance(stored, dict) and isinstance(now, dict) and stored.keys() <= now.keys():
        return [each for key in stored for each in lost(now[key], stored[key], f"{entry}.{key}")]
    if isinstance(stored, list) and isinstance(now, list) and len(now) == len(stored):
        return lost(dict(enumerate(now)), dict(enumerate(stored)), entry)
    same = now == (pytest.approx(stored, abs=1e-4) if isinstance(stored, float) else stored)
    return [] if same else [entry or "all"]


@samples("record-*.json")
def test_a_record(path):
    assert lost(Game.load(path).to_json(), json.loads(path.read_text())) == []


@samples("view-*.json")
def test_a_view(path):
    assert lost(View.from_json(path.read_text()).to_json(), json.loads(path.read_text())) == []


@samples("table-*.json")
def test_a_saved_table(path):
    stored = json.loads(path.read_text())
    del stored["table"]["format"]
    assert lost(Table.load(path).to_json(), stored) == []


@samples("components-*.toml")
def test_a_component_file(path):
    game = Game(path.stem.rpartition("-")[2], components=path)
    assert lost(game.to_json()["components"], tomllib.loads(path.read_text("utf-8"))) == []


def test_the_default_components_stay_since_a_view_may_leave_them_out():
    digests = {name: Game(name)._ruleset.components_digest for name in ("trove", "caverna")}
    assert digests == {"trove": "1c1b3d292e6a214f", "caverna": "ab77ade98baa45bc"}


@samples("tournament-*.toml")
def test_a_tournament_file(path):
    stored = tomllib.loads(path.read_text())
    assert lost(arena.read_tournament(path) | {"format": stored["format"]}, stored) == []


@samples("database-*.sqlite")
def test_a_database_and_its_report(path, tmp_path):
    db = shutil.copy(path, tmp_path)
    report = path.with_name(path.name.replace("database", "report")).with_suffix(".json")
    stored = json.loads(report.read_text())
    stored["timings"] = {}
    assert lost(arena.load_report(db).to_json(), stored) == []
    over = [arena.load_game(db, row["id"]).over for row in arena.list_games(db)]
    assert over == [row["ending"] != "forfeit" for row in arena.list_games(db)] != []


def unpacked(path, folder):
    """The samples of networks are rounded, so that they compress well."""
    file = folder / path.stem
    file.write_bytes(lzma.decompress(path.read_bytes()))
    return file


@samples("weights-*.xz")
def test_weights_judge_as_they_did(path, tmp_path):
    bot = Bot(weights=unpacked(path, tmp_path))
    stored = json.loads(path.with_suffix(".json").read_text())
    game = Game.load(path.with_name(stored["record"]))
    values = {
        step: bot._weights.network.values(game.at(int(step))._position())
        for step in stored["values"]
    }
    assert values and lost(values, stored["values"]) == []
    game = game.at(int(min(values)))
    assert bot.choose(game.view(game.to_move), iterations=5) in game.legal_actions()


@samples("checkpoint-*.xz")
@pytest.mark.heavy
def test_a_checkpoint_is_resumed(path, tmp_path):
    unpacked(path, tmp_path).rename(tmp_path / "net.checkpoint")
    components = path.with_name("components-1-trove.toml")
    plan = {"start": "nothing", "generations": 2, "games": 4, "components": components}
    assert [each.number for each in train(tmp_path / "net", workers=0, **plan)] == [2]


@pytest.mark.parametrize(
    ("name", "text", "command"),
    [
        ("game.json", '{"format": 99, "moves": []}', ["play", "--resume"]),
        ("game.json", '{"Format": 99}', ["replay"]),
        ("game.json", '{"format": 1, "table": {"format": 99}}', ["play", "--resume"]),
        ("set.toml", "format = 99\n[boards]", ["play", "--components"]),
        ("cup.toml", "format = 99\n[teams]", ["tournament"]),
    ],
)
def test_a_newer_format_is_refused_by_name_and_left_untouched(
    name, text, command, tmp_path, capsys
):
    path = tmp_path / name
    path.write_text(text)
    assert main([*command, str(path)]) == 2
    assert (error := capsys.readouterr().err).startswith(f"trove-ai: {path}")
    assert "has format 99" in error and "upgrade" in error
    assert [(each, each.read_text()) for each in tmp_path.iterdir()] == [(path, text)]


def test_a_view_of_a_newer_format_is_refused_by_name():
    with pytest.raises(FormatError, match="view has format 99, but this release reads up to 1"):
        View.from_json({"format": 99})
