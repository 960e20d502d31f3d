"""Training destroys no file, and a checkpoint runs no code."""

import io
import json
import pickle
import shutil
import zipfile
from pathlib import Path

import pytest
import torch

from trove_ai import FormatError, Game, UsageError
from trove_ai.cli import main
from trove_ai.training import _loop, train
from trove_ai.training._learner import Learner
from trove_bots.weights import SHIPPED, Weights

TINY = {"generations": 2, "games": 4, "workers": 0}
COMMAND = ["train", "net.weights", *(f"--{key}={value}" for key, value in TINY.items())]
NET, CHECKPOINT = Path("net.weights"), Path("net.weights.checkpoint")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def rewritten(data, name, change):
    buffer = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(buffer, "w") as new:
        for each in old.namelist():
            new.writestr(each, change(old.read(each)) if each == name else old.read(each))
    return buffer.getvalue()


def test_a_checkpoint_gives_no_right_to_replace_other_weights():
    train(NET, **TINY)
    ours = NET.read_bytes()
    for held in (b"mine", (SHIPPED / "trove.weights").read_bytes()):
        NET.write_bytes(held)
        with pytest.raises(UsageError, match="--force"):
            train(NET, **TINY)
        assert NET.read_bytes() == held
    assert train(NET, **TINY, force=True) == []
    assert NET.read_bytes() == ours


def test_force_starts_again_over_another_run(capsys):
    train(NET, **TINY)
    assert main([*COMMAND, "--seed=5"]) == 2
    assert "--force" in capsys.readouterr().err
    assert main([*COMMAND, "--seed=5", "--force"]) == 0
    assert Weights.from_bytes(NET.read_bytes()).training["seed"] == 5


@pytest.mark.parametrize("start", [NET, CHECKPOINT], ids=str)
def test_not_even_force_writes_over_the_weights_that_a_run_starts_from(start):
    shutil.copy(SHIPPED / "trove.weights", start)
    with pytest.raises(UsageError, match="which this command needs"):
        train(NET, **TINY, start=start, force=True)


@pytest.mark.skipif(not Path("/proc/self").exists(), reason="needs a folder that takes no file")
def test_weights_that_cannot_be_written_fail_before_the_first_game(monkeypatch):
    monkeypatch.setattr(_loop, "self_play", lambda *_, **__: pytest.fail("a game was played"))
    with pytest.raises(UsageError, match="no file can be made"):
        train("/proc/net.weights", **TINY)


@pytest.mark.parametrize("taken", [[NET], [NET, CHECKPOINT]], ids=["weights", "both"])
def test_files_that_changed_during_the_run_are_left_alone(taken, monkeypatch, capsys):
    play = _loop.self_play

    def meddle(*arguments, **keywords):
        for file in taken:
            file.write_text("mine")
        return play(*arguments, **keywords)

    monkeypatch.setattr(_loop, "self_play", meddle)
    assert main([*COMMAND, "--json"]) == 0
    printed = capsys.readouterr()
    assert [file.read_bytes() for file in taken] == [b"mine"] * len(taken)
    assert json.loads(printed.out)["file"] == "net-2.weights"
    assert "saved as net-2.weights" in printed.err
    assert train("net-2.weights", **TINY) == []


def test_a_checkpoints_pickle_is_never_read_and_damage_is_named():
    train(NET, **TINY)
    whole = CHECKPOINT.read_bytes()

    def resume_with(name, content):
        CHECKPOINT.write_bytes(
            rewritten(whole, "optimizer", lambda held: rewritten(held, name, lambda _: content))
        )
        return train(NET, **TINY)

    assert resume_with("archive/data.pkl", b"no pickle") == []
    for content in (b"abc", bytes(8), b"\xff" * 4):
        with pytest.raises(FormatError, match=r"cannot resume from net.*its optimizer"):
            resume_with("archive/data/0", content)
    CHECKPOINT.write_bytes(rewritten(whole, "optimizer", lambda _: pickle.dumps({})))
    with pytest.raises(FormatError, match="its optimizer is damaged"):
        train(NET, **TINY)


@pytest.mark.parametrize("game", ["trove", "caverna"])
@pytest.mark.parametrize("halves", ["", "v", "p", "vp", "pv"])
def test_the_optimizer_is_restored_whole_whichever_half_learned_first(game, halves):
    first, second = (Learner(Game(game)._ruleset.engine, None, seed=1) for _ in range(2))
    for half in halves:
        tables = [each for name, each in first.model.named_parameters() if name[0] == half]
        first._step(sum((table - 1).square().sum() for table in tables))
    second.restore_optimizer(first.optimizer_state())
    ours, theirs = (each._optimizer.state_dict()["state"] for each in (first, second))
    torch.testing.assert_close(ours, theirs, rtol=0, atol=0)
