"""Inputs of the kinds that once got a crash, or got through."""

import io
import json
import zipfile

import pytest

from limits.long_record import long_record
from playing import moments, play_out
from trove.cases import LINE_UPS
from trove_ai import Bot, FormatError, Game, View
from trove_ai._players.outside.engine import Engine
from trove_ai.training._checkpoint import Checkpoint
from trove_bots.weights import shipped_weights

PLAN = {"game": "trove", "generations": 5}


def checkpoint(done=2, weights=lambda data: data, compression=zipfile.ZIP_STORED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", compression) as archive:
        archive.writestr("run.json", json.dumps({"format": 1, "plan": PLAN, "done": done}))
        archive.writestr("weights", weights(shipped_weights("trove").to_bytes()))
        archive.writestr("optimizer", b"")
    return buffer.getvalue()


def of_other_features(weights):
    return weights.replace(b'"revision": ', b'"revision": 9', 1)


def with_directory_byte(offset, value):
    data = bytearray(checkpoint())
    data[data.rindex(b"PK\x01\x02") + offset] = value
    return data


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: checkpoint(done=-1), "done: should be greater"),
        (lambda: checkpoint(done=6), "more generations than were planned"),
        (lambda: checkpoint(weights=of_other_features), "features of trove that this release"),
        (lambda: checkpoint(compression=zipfile.ZIP_DEFLATED), "it is compressed"),
        (lambda: with_directory_byte(6, 200), "damaged.*version"),
        (lambda: with_directory_byte(8, 1), "damaged.*encrypted"),
    ],
)
def test_a_damaged_checkpoint_is_refused(make, words, tmp_path):
    (path := tmp_path / "run").write_bytes(make())
    with pytest.raises(FormatError, match=f"cannot resume from .*{words}"):
        Checkpoint.load(path, PLAN)


class Watcher:
    def __init__(self, seed):
        self.choose = Bot("ismcts", seed=seed).choose
        self.observe = [].append


def answer(**message):
    start = {"type": "start", "game": "kuhn", "seed": 1.0}
    choose = {"id": 2, "type": "choose", "view": Game("kuhn", seed=1).view("first").to_json()}
    lines, replies = "\n".join(map(json.dumps, [start, choose | message])), io.BytesIO()
    Engine(Watcher).serve(io.BytesIO(lines.encode()), replies)
    return json.loads(replies.getvalue().splitlines()[-1])


@pytest.mark.parametrize(
    ("message", "words"),
    [
        ({"steps": 3}, "FormatError: steps must be a list"),
        ({"steps": [{"action": "bet"}]}, "FormatError: a step has an index"),
        ({"id": float("nan")}, "FormatError: the id must be"),
    ],
)
def test_the_engine_names_what_is_wrong_with_a_message(message, words):
    assert answer(**message)["error"].startswith(words)


def test_the_engine_takes_a_budget_as_a_float():
    assert answer(iterations=5.0)["action"] in ("pass", "bet")


def test_a_pickled_bot_with_something_else_for_weights_is_refused():
    with pytest.raises(FormatError, match="cannot have the weights"):
        Bot().__setstate__(("expert", 1, 1, "weights", None))


@pytest.mark.parametrize("value", [10**5000, "x" * 10**6], ids=["number", "text"])
def test_a_refusal_is_short_whatever_it_quotes(value):
    view = Game("caverna", seed=1).view(None).to_json()
    for change in ({"round": value}, {"seat": value}, {"spaces": {value: {}}}):
        with pytest.raises(FormatError) as refusal:
            View.from_json(view | change)
        assert len(str(refusal.value)) < 2000


@pytest.mark.parametrize("seats", [["adventurers"], ["dwarves"] * 2])
def test_the_most_lavish_components_give_games_that_can_be_saved_and_opened(seats):
    components = Game("caverna").to_json()["components"]
    components["food"] = dict.fromkeys(components["food"], 9)
    components["tiles"] = {name: {} for name in components["tiles"]}
    bonus = dict.fromkeys(["ruby", "gold", "food", "grain", "vegetable", "sheep", "cattle"], 9)
    for name, versions in components["spaces"].items():
        if name != "extension" and "imitation" not in name:
            for version in versions:
                version["bonus"] = bonus
    game = play_out(Game("caverna", seats=seats, components=components, seed=1))
    players = game.to_json()["position"]["players"].values()
    assert max(player["goods"].get("food", 0) for player in players) > 900
    assert Game.from_json(game.to_json()).result == game.result


def test_a_view_of_caverna_with_every_count_at_its_limit_plays_to_an_end_that_opens():
    view = Game("caverna", seats=["dwarves"] * 2, seed=1).view(None).to_json()
    view["spaces"] = {name: dict.fromkeys(goods, 120) for name, goods in view["spaces"].items()}
    view["players"]["dwarves-1"] |= {"goods": {"wood": 999, "stone": 999}, "begging": 999}
    game = play_out(View.from_json(view).sample(1))
    assert Game.from_json(game.to_json()).result == game.result


def test_the_knight_cannot_buy_more_steps_than_a_view_holds():
    record = long_record(0)
    record["start"]["knight"] = {"steps": 10**8, "coins": 10**8}
    game = Game.from_json(record)
    game.play("buy step")
    assert View.from_json(game.view(None).to_json()) == game.view(None)


def test_extra_removals_cannot_be_left_over_once_the_removing_has_begun():
    games = (game for seed in range(99) for game in moments({"seats": LINE_UPS[2]}, seed, 99))
    views = (game.view("cave").to_json() for game in games if game.to_move == "cave")
    view = next(view for view in views if view["decision"]["kind"] == "collapse")
    view["cave"]["extra_removals"] = 1
    with pytest.raises(FormatError, match="extra removals only in its own turn"):
        View.from_json(view)
