"""Each stored format has a sample that every later release must open whole. Never edit one.

The samples of the protocol and of the server's database are played in arena/ and web/.
"""

import io
import json
import lzma
import shutil
import tomllib
import warnings
from pathlib import Path

import pytest

from trove_ai import Bot, FormatError, Game, Table, Tracker, UsageError, View, arena
from trove_ai._players.weights import fitted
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


def carried_over(stored):
    """All of a record or view but the numbers of its formats, and what no rule reads any more."""
    if isinstance(stored, list):
        return [carried_over(each) for each in stored]
    if not isinstance(stored, dict):
        return stored
    gone = {"format", "sheltered", "attacked"}
    return {key: carried_over(value) for key, value in stored.items() if key not in gone}


def lost_from_record(now, stored):
    """Steps that today's rules cannot replay must be in the last of the `earlier` passages."""
    stored = carried_over(stored)
    if stored["rules"] < now["rules"]:
        passage = {key: stored.pop(key) for key in ("rules", "start", "steps") if key in stored}
        if len(now.get("earlier", [])) > len(stored.get("earlier", [])):
            stored["earlier"] = [*stored.get("earlier", []), passage]
        else:
            stored |= passage | {"rules": now["rules"]}
    return lost(now, stored)


@samples("record-*.json")
def test_a_record(path):
    now = Game.load(path).to_json()
    assert lost_from_record(now, json.loads(path.read_text())) == []
    assert Game.from_json(now).to_json() == now


def test_a_record_of_the_first_rules_replays_with_the_cave_paying_in_cards():
    game = Game.load(TESTS / "samples" / "record-1-trove.json")
    assert game.options["cave_pays"] == "card"
    assert game.view("knight", at=0).seat == "knight"


def test_a_win_that_the_rules_no_longer_allow_is_still_that_win():
    path = TESTS / "samples" / "record-1-won-by-revive.json"
    game = Game.load(path)
    assert (game.result.winners, game.result.cause) == (("knight",), "knight-returned")
    assert len(game.history(None)) == len(json.loads(path.read_text())["steps"])


@samples("view-*.json")
def test_a_view(path):
    view = View.from_json(path.read_text())
    assert lost(view.to_json(), carried_over(json.loads(path.read_text()))) == []
    assert View.from_json(view.to_json()) == view


@samples("tracker-*.json")
def test_a_tracker(path):
    tracker, stored = Tracker.load(path), json.loads(path.read_text())
    now = tracker.to_json()
    assert lost(now.get("earlier", []) + now["steps"], carried_over(stored["steps"])) == []
    assert lost(tracker.view.to_json(), carried_over(stored["view"])) == []
    tracker.tell(tracker.expected().actions[0])


@samples("table-*.json")
def test_a_saved_table(path):
    assert lost_from_record(Table.load(path).to_json(), json.loads(path.read_text())) == []


def test_a_table_of_the_first_rules_is_resumed_and_saved_over(tmp_path, monkeypatch):
    path = Path(shutil.copy(TESTS / "terminal" / "samples" / "table-1-revived.json", tmp_path))
    steps = json.loads(path.read_text())["steps"]
    for _ in range(2):
        before = Game.load(path).step_count
        monkeypatch.setattr("sys.stdin", io.StringIO("1\n" * 3))
        assert main(["play", "--resume", str(path)]) == 0
        assert Game.load(path).step_count > before
    assert list(tmp_path.iterdir()) == [path]
    assert json.loads(path.read_text())["earlier"][0]["steps"] == steps


@samples("components-*.toml")
def test_a_component_file(path):
    game = Game(path.stem.rpartition("-")[2], components=path)
    stored = carried_over(tomllib.loads(path.read_text("utf-8")))
    assert lost(game.to_json()["components"], stored) == []


def test_the_default_components_change_only_with_the_format():
    # A view or record may leave them out. For a new set, raise `format` and `default_since`.
    digests = {name: Game(name)._ruleset.components_digest for name in ("trove", "caverna")}
    assert digests == {"trove": "0c5aac9e3c50dcd7", "caverna": "ab77ade98baa45bc"}


def test_a_record_that_counts_on_an_earlier_default_set_is_not_replayed_with_todays():
    record = Game(seed=1).to_json()
    del record["components"]
    assert Game.from_json(record).step_count == len(record["steps"])
    with pytest.raises(FormatError, match=r'default set has changed.*copy "components"'):
        Game.from_json(record | {"format": 1, "rules": 1})


def test_a_view_without_components_gets_the_readers_set_and_says_if_that_is_another():
    view = Game(seed=1).view("knight").to_json()
    components = view.pop("components")
    with warnings.catch_warnings(action="error"):
        View.from_json(view)
        View.from_json(view | {"format": 1, "components": components})
        View.from_json(Game("kuhn").view(None).to_json() | {"components": None})
    with pytest.warns(UserWarning, match='write "format": 2 for the present set'):
        assert View.from_json(view | {"format": 1}).to_json()["components"] == components
    view["knight"]["loot"] = [{"size": 3, "gold": 9}]
    with pytest.raises(FormatError, match="default set has changed"):
        View.from_json(view | {"format": 1})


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
    del stored["format"]
    assert lost(arena.load_report(db).to_json(), stored) == []
    over = [arena.load_game(db, row["id"]).over for row in arena.list_games(db)]
    assert over == [row["ending"] != "forfeit" for row in arena.list_games(db)] != []


def test_a_run_under_earlier_rules_refuses_to_go_on_and_keeps_its_games(tmp_path):
    db = shutil.copy(TESTS / "samples" / "database-1-trove.sqlite", tmp_path)
    games = list(arena.list_games(db))
    bots = {"script": "greedy", "dice": "random"}
    setup = {"components": TESTS / "samples" / "components-1-trove.toml", "seed": 1}
    with pytest.raises(UsageError, match="revision 1 of the rules, and this release plays rev"):
        arena.tournament(bots, options={"round_limit": 8}, deals=3, db=db, workers=0, **setup)
    assert list(arena.list_games(db)) == games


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
    network = fitted(bot._weights, game._ruleset).network
    values = {step: network.values(game.at(int(step))._position()) for step in stored["values"]}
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
    with pytest.raises(FormatError, match="view has format 99, but this release reads up to 2"):
        View.from_json({"format": 99})
