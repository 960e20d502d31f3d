"""Inputs of the kinds that once got a crash, or got through."""

import io
import json
import zipfile

import pytest

from trove_ai import Bot, FormatError, Game, View
from trove_ai._outside.engine import Engine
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


def with_directory_byte(offset, value):
    data = bytearray(checkpoint())
    data[data.rindex(b"PK\x01\x02") + offset] = value
    return data


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: checkpoint(done=-1), "done: should be greater"),
        (lambda: checkpoint(done=6), "more generations than were planned"),
        (lambda: checkpoint(weights=lambda data: data.replace(b": [", b": [9", 1)), "revision 9"),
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
