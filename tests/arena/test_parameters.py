"""Parameters in specs and tables, and sweeps over them."""

import json
import sys

import pytest

from arena.helpers import kuhn_match, kuhn_tournament, program, refusal
from trove_ai import FormatError, Game, UsageError, arena, load_player

SOURCE = """
class Tuned:
    def __init__(self, seed, move="bet", depth: int = 1, rate=0.5, greedy=False, extra=None):
        self.move, self.given = move, (depth, rate, greedy, extra)

    def choose(self, view, iterations=1):
        return self.move if iterations == 1 else "pass"


class Searcher:
    def __init__(self, iterations):
        self.iterations = iterations

    def choose(self, view):
        return "bet" if self.iterations == 1 else "pass"


def make(move="bet"):
    return Tuned(0, move)
"""
TUNED = "py:tuned:Tuned"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (tmp_path / "tuned.py").write_text(SOURCE)
    monkeypatch.chdir(tmp_path)


def specs(report):
    return {row.name: row.spec for row in report.standings}


def moves(db, name):
    """Every move that the bot made."""
    return {
        step.action.kind
        for row in arena.list_games(db)
        for step in arena.load_game(db, row["id"]).history(None)
        if row.get(step.mover) == name
    }


@pytest.mark.parametrize(
    ("text", "given"),
    [
        ("depth=3,greedy=true", (3, 0.5, True, None)),
        (" greedy = False , rate=2, depth=1e3,", (1000, 2.0, False, None)),
        ("extra=C:\\models\\a.bin", (1, 0.5, False, "C:\\models\\a.bin")),
        ("extra=http://host:80/a?b=c", (1, 0.5, False, "http://host:80/a?b=c")),
        ("extra='3',depth=-2", (-2, 0.5, False, "3")),
        ('extra="a, b=c"', (1, 0.5, False, "a, b=c")),
        ("extra=[[1,2],[3]],rate=.1", (1, 0.1, False, ((1, 2), (3,)))),
    ],
)
def test_a_spec_gives_values_of_the_right_types(text, given):
    assert repr(load_player(f"{TUNED}:{text}").given) == repr(given)


@pytest.mark.skipif(sys.platform == "win32", reason="its paths cannot hold such colons")
@pytest.mark.parametrize("name", ["a:b", "run:Tuned:depth=2", "x.py:Tuned:depth=2"])
def test_a_path_may_hold_colons(name, tmp_path):
    (tmp_path / name).mkdir()
    (tmp_path / name / "bot.py").write_text(SOURCE)
    assert load_player(f"py:{name}/bot.py:Tuned").given[0] == 1
    if ".py" not in name:
        assert load_player(f"py:{name}/bot.py:Tuned:depth=5").given[0] == 5


@pytest.mark.parametrize(
    ("spec", "words"),
    [
        (f"{TUNED}:deph=3", "unknown parameter 'deph' (did you mean 'depth'?)"),
        (f"{TUNED}:greedy=no", "must be true or false"),
        (f"{TUNED}:depth=2.5", "must be a whole number"),
        (f"{TUNED}:rate=0,5", "a comma starts the next parameter"),
        (f"{TUNED}:move=1", "put it in quotes"),
        (f"{TUNED}:depth=1,depth=2", "depth is given twice"),
        (f"{TUNED}:depth=", "depth has no value"),
        (f"{TUNED}:rate=1e999", "finite"),
        (f"{TUNED}:seed=1", "each game gives the bot a seed"),
        (f"{TUNED}:time=1", "neither Tuned nor its method choose takes time"),
        (f"{TUNED},depth=1", "py:module:Class:name=value"),
        ("py:tuned:Searcher:time=1", "needs a value for its parameter iterations"),
    ],
)
def test_a_wrong_parameter_is_refused(spec, words):
    with pytest.raises((FormatError, UsageError)) as caught:
        load_player(spec)
    assert words in str(caught.value)


@pytest.mark.parametrize("name", ["Tuned", "Searcher", "make"])
def test_a_budget_goes_to_whichever_takes_it(name):
    view = Game("kuhn", seed=1).view("first")
    players = [load_player(f"py:tuned:{name}:iterations={count}") for count in (1, 2)]
    assert [player.choose(view) for player in players] == ["bet", "pass"]
    bots = {"a": {"spec": f"py:tuned:{name}", "iterations": [1, 2]}}
    kuhn_tournament(bots, deals=1, db="t.db")
    assert [moves("t.db", f"a iterations={count}") for count in (1, 2)] == [{"bet"}, {"pass"}]


def test_parameters_reach_a_bot_in_its_own_process_and_a_factory():
    class Fixed:
        def __init__(self, move):
            self.move = move

        def choose(self, view):
            return self.move

    report = kuhn_match(f"{TUNED}:move=pass", {"spec": Fixed, "move": "bet"}, db="m.db", workers=1)
    assert specs(report) == {
        f"{TUNED}:move=pass": f"{TUNED}:move=pass",
        "Fixed move=bet": "Fixed:move=bet",
    }
    assert [moves("m.db", name) for name in report.bots] == [{"pass"}, {"bet"}]


def test_a_program_takes_parameters_in_its_command(tmp_path):
    bots = {"p": {"spec": program("spy", "{notes}"), "notes": ["a b", "c"]}}
    kuhn_tournament(bots, deals=1)
    assert (tmp_path / "a b").exists()
    assert (tmp_path / "c").exists()


def test_parameters_are_part_of_the_identity_however_they_are_written(tmp_path):
    def play(entry):
        return kuhn_tournament({"a": entry, "b": "random"}, db="t.db").timings["games_played"]

    (tmp_path / "net.onnx").write_text("1")
    assert play(f"{TUNED}:rate=1.0, extra=net.onnx") == 20
    assert play({"spec": f"{TUNED}:extra=net.onnx", "rate": 1}) == 0
    with pytest.raises(UsageError, match="holds games of another 'a'"):
        play(f"{TUNED}:rate=2,extra=net.onnx")
    (tmp_path / "net.onnx").write_text("2")
    with pytest.raises(UsageError, match="code has changed"):
        play(f"{TUNED}:rate=1,extra=net.onnx")


def test_lists_make_every_combination_and_the_name_stands_for_them(tmp_path):
    file = tmp_path / "t.toml"
    text = f"""
        game = "kuhn"
        deals = 1
        gauntlet = "mine"
        anchor = "search"
        [bots]
        mine = {{ spec = "{TUNED}", move = ["bet", "pass"], depth = [1, 2], greedy = true }}
        search = {{ spec = "ismcts:nodes=99", exploration = [2, 0.5], iterations = [5] }}
    """
    file.write_text(text)
    report = arena.tournament(**arena.read_tournament(file), workers=0)
    assert specs(report) == {
        f"mine depth={depth} move={move}": f"{TUNED}:depth={depth},greedy=true,move={move}"
        for depth in (1, 2)
        for move in ("bet", "pass")
    } | {
        f"search exploration={each} iterations=5": f"ismcts:nodes=99,exploration={each}"
        for each in (2, 0.5)
    }
    assert (report.anchor, report.games) == ("search exploration=2 iterations=5", 4 * 2 * 2)
    assert moves("t.db", "mine depth=2 move=pass") == {"pass"}
    file.write_text(text.replace("[1, 2]", "[3, 1, 2]"))
    for forget, played in (((), 8), ("mine", 24), ("mine depth=1 move=bet", 4)):
        report = arena.tournament(**arena.read_tournament(file), workers=0, forget=forget)
        assert report.timings["games_played"] == played


@pytest.mark.parametrize(
    ("entry", "words"),
    [
        (f'spec = "{TUNED}", deph = [1, 2]', "bot 'z deph=1': Tuned: unknown parameter 'deph'"),
        (f'spec = "{TUNED}", depth = [1, "2"]', "must be a whole number"),
        (f'spec = "{TUNED}", depth = []', "the list for 'depth' is empty"),
        (f'spec = "{TUNED}", depth = [1, 1.0]', "two bots have the name 'z depth=1'"),
        (f'spec = "{TUNED}:depth=1", depth = 2', "depth is given twice"),
        (f'spec = "{TUNED}", extra = 2020-01-01', "extra must be a finite number"),
        (f'spec = "{TUNED}", depth = {json.dumps(list(range(99)))}', "to 100 bots, not 101"),
        ('spec = "py:tuned:Searcher:time=20"', "raise move_timeout"),
        ('spec = "cmd:./bot", depth = 1', "cmd:./bot --depth {depth}"),
        ('spec = "ismcts", depth = 1', "unknown setting of ismcts: 'depth'"),
    ],
)
def test_a_wrong_table_is_refused_before_any_game(entry, words, tmp_path, capsys):
    file = tmp_path / "t.toml"
    file.write_text(f'game = "kuhn"\n[bots]\na = "random"\nb = "greedy"\nz = {{ {entry} }}')
    assert words in refusal(capsys, "tournament", file, "--workers", int("deph" in entry))
    assert not (tmp_path / "t.db").exists()


def test_only_a_tournament_sweeps():
    swept = {"spec": "ismcts", "iterations": [1, 2]}
    with pytest.raises(UsageError, match="only a tournament"):
        kuhn_match(swept)
    with pytest.raises(UsageError, match="only a tournament"):
        arena.balance(game="kuhn", bot=swept, workers=0)
