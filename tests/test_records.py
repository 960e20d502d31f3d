"""Saving and loading games, and what happens to a record that is wrong or old."""

import pytest

from playing import play_out
from trove_ai import FormatError, Game, UsageError


@pytest.fixture
def game():
    game = Game(seats=["knight", "goblins", "dragon"], seed=3)
    while game.step_count < 60:
        game.play(game.legal_actions()[-1])
    return game


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_saved_game_loads_however_an_editor_saved_it(game, tmp_path, encoding):
    path = tmp_path / "game.json"
    game.save(path)
    path.write_bytes(path.read_text().replace("\n", "\r\n").encode(encoding))
    assert Game.load(path).to_json() == game.to_json()


def test_a_save_that_fails_leaves_the_old_file_and_no_litter(game, tmp_path, monkeypatch):
    path = tmp_path / "game.json"
    path.write_text("the old game")

    def full_disk(descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", full_disk)
    with pytest.raises(OSError, match=r"No space left.*game\.json"):
        game.save(path)
    assert [(each.name, each.read_text()) for each in tmp_path.iterdir()] == [
        ("game.json", "the old game")
    ]


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"format": 9}, "has format 9"),
        ({"sed": 1}, "did you mean 'seed'"),
        ({"steps": ["chance back moon"]}, r"steps\[0\]: .* 'mover: action'"),
        ({"steps": ["chance: back mars"]}, r"steps\[0\]: cannot read"),
        ({"steps": ["knight: back moon"]}, r"steps\[0\]: it is chance, not knight"),
        ({"steps": ["chance: roll 3"]}, r"steps\[0\]: cannot play 'roll 3'"),
        ({"steps": []}, "position is not what the steps lead to"),
        ({"result": {"winners": ["knight"]}}, "result is not what the steps lead to"),
    ],
)
def test_a_damaged_record_is_refused_with_the_cause(game, change, words):
    with pytest.raises(FormatError, match=words):
        Game.from_json(game.to_json() | change)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("{", "not valid JSON"),
        ("[]", "must be a JSON object"),
        ('{"format": 1, "format": 1}', "given twice"),
        ("[" * 100_000, "nested too deeply"),
    ],
    ids=["cut short", "a list", "a repeated key", "deep"],
)
def test_a_file_that_is_no_record_is_refused_by_name(tmp_path, text, words):
    path = tmp_path / "game.json"
    path.write_text(text)
    with pytest.raises(FormatError, match=rf"game\.json.*{words}"):
        Game.load(path)


def test_a_record_whose_steps_a_corrected_rule_forbids_opens_at_its_last_position(game):
    record = game.to_json() | {"rules": 0}
    broken = next(index for index, step in enumerate(record["steps"]) if step == "knight: end")
    record["steps"][broken] = "knight: attack"
    old = Game.from_json(record)

    assert old.view("goblins") == game.view("goblins")
    seen = [str(step.action) for step in old.history("knight")]
    assert len(seen) == game.step_count and seen[broken] == "attack"
    assert {words for words in seen if words.startswith("draw")} == {"draw dragon", "draw goblin"}
    with pytest.raises(UsageError, match=f"revision 0 .* at step {broken}"):
        old.view("knight", at=3)

    stored = play_out(old).to_json()
    assert stored["earlier"][0]["steps"] == record["steps"]
    assert Game.from_json(stored).to_json() == stored
