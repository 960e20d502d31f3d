"""Training destroys no file, and a checkpoint runs no code."""

import io
import json
import lzma
import pickle
import shutil
import zipfile
from pathlib import Path

import pytest

from trove_ai import FormatError, UsageError
from trove_ai.cli import main
from trove_ai.training import _loop, train
from trove_bots.weights import SHIPPED, Weights

pytestmark = pytest.mark.heavy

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


def test_the_pickle_in_a_checkpoint_of_format_1_is_never_read_and_damage_is_named():
    samples = Path(__file__).with_name("samples")
    whole = lzma.decompress((samples / "checkpoint-1.xz").read_bytes())
    plan = TINY | {"start": "nothing", "components": samples / "components-1-trove.toml"}

    def resume_with(name, content):
        NET.unlink(missing_ok=True)
        CHECKPOINT.write_bytes(
            rewritten(whole, "optimizer", lambda held: rewritten(held, name, lambda _: content))
        )
        return train(NET, **plan)

    assert len(resume_with("archive/data.pkl", b"no pickle")) == 1
    for content in (b"abc", bytes(8), b"\xff" * 4):
        with pytest.raises(FormatError, match=r"cannot resume from net.*its optimizer"):
            resume_with("archive/data/0", content)


@pytest.mark.parametrize(
    "damage",
    [
        lambda held: pickle.dumps({}),
        lambda held: held[:-8],
        lambda held: held[:-4] + b"\xff" * 4,
        lambda held: b"[-" + held[1:],
    ],
)
def test_a_damaged_optimizer_is_named(damage):
    train(NET, **TINY)
    CHECKPOINT.write_bytes(rewritten(CHECKPOINT.read_bytes(), "optimizer", damage))
    with pytest.raises(FormatError, match=r"cannot resume from net.*its optimizer"):
        train(NET, **TINY)
