"""A result belongs to the bot that earned it."""

import functools
import os
import shutil
import subprocess
import sys
import warnings
from dataclasses import replace

import pytest

from arena.helpers import HERE, PATIENT, kuhn_match, kuhn_tournament, resilience, without_timings
from trove_ai import Bot, Game, UsageError, arena, load_player
from trove_bots import weights as shipping

VIEW = Game("kuhn", seed=1).view("first")
# The two moves have one length, so that an edit changes neither a file's size nor its second.
BET, PASS = "'bet' ", "'pass'"
PLAIN = "class Bot:\n    def choose(self, view): return {}\n"
PERL = r"""$| = 1; while (<STDIN>) { /"id":(\d+)/; $id = $1; $move = %s;
print qq({"id":$id,"protocol":1,"action":"$move"}\n) }"""
SHORT = {"seats": ["knight", "goblins"], "options": {"round_limit": 1}, "seed": 1, "workers": 0}

#: For each way to reach a module `helper`, the text of bot.py.
IMPORTS = {
    "at the top": "import helper\n" + PLAIN.format("helper.MOVE"),
    "late": "class Bot:\n def choose(self, view):\n  from helper import MOVE\n  return MOVE\n",
    "by importlib": "import importlib\n" + PLAIN.format("importlib.import_module('helper').MOVE"),
}


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    yield
    for name, module in list(sys.modules.items()):
        if str(tmp_path) in str(vars(module).get("__spec__")):
            del sys.modules[name]


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
        (folder / name).chmod(0o755)


def edit(file):
    file.write_text(file.read_text().replace(BET, PASS))


def other_weights(file):
    other = replace(shipping.shipped_weights("trove"), training={"x": 1}, source=None)
    file.write_bytes(other.to_bytes())


@pytest.mark.parametrize("way", [*IMPORTS, "one file", "package"])
def test_bots_whose_modules_have_the_same_names_share_a_process(way, tmp_path):
    for folder, move in (("new", BET), ("old", PASS)):
        main = IMPORTS.get(way, PLAIN.format(move))
        if way == "package":
            main = "from lib import moves\n" + PLAIN.format("moves.MOVE")
        files = {"bot.py": main, "helper.py": f"MOVE = {move}", "lib/moves.py": f"MOVE = {move}"}
        write(tmp_path / folder, files)
    specs = ["py:new/bot.py:Bot", "py:old/bot.py:Bot"]
    players = [load_player(spec) for spec in specs * 2]
    assert [player.choose(VIEW) for player in players] == ["bet", "pass"] * 2
    assert type(players[0]) is type(players[2])
    assert kuhn_match(*specs).score == 1
    if way == "late":
        assert kuhn_match(*specs, workers=1).score == 1


def test_a_player_shares_the_module_that_the_program_imported_and_displaces_no_other(tmp_path):
    write(tmp_path, {"mine.py": PLAIN.format(BET), "other/mine.py": PLAIN.format(PASS)})
    sys.path.insert(0, str(tmp_path))
    import mine

    assert load_player("py:other/mine.py:Bot").choose(VIEW) == "pass"
    assert type(load_player("py:mine:Bot")) is mine.Bot
    assert sys.modules["mine"] is mine


def test_a_file_may_have_the_name_of_a_library(tmp_path):
    write(tmp_path, {"bots/random.py": "import random\n" + PLAIN.format("random.choice(['bet'])")})
    assert load_player("py:bots/random.py:Bot").choose(VIEW) == "bet"


@pytest.mark.parametrize("workers", [0, 1])
def test_the_next_run_in_a_process_plays_the_edited_bot(workers, tmp_path):
    write(tmp_path, {"bot.py": IMPORTS["at the top"], "helper.py": f"MOVE = {BET}"})
    write(tmp_path, {"folds.py": PLAIN.format(PASS)})
    assert load_player("py:bot:Bot").choose(VIEW) == "bet"
    assert kuhn_match("py:bot:Bot", "py:folds:Bot", workers=workers).score == 1
    before = (tmp_path / "helper.py").stat()
    edit(tmp_path / "helper.py")
    os.utime(tmp_path / "helper.py", ns=(before.st_atime_ns, before.st_mtime_ns))
    assert kuhn_match("py:bot:Bot", "py:folds:Bot", workers=workers).score == 0.5
    assert load_player("py:bot:Bot").choose(VIEW) == "pass"


PROGRAM = f"cmd:{sys.executable} -m trove_ai engine --bot py:bot:Bot"
#: A spec, and its files, of which the last is edited.
BOTS = {
    **{
        f"a module imported {way}": ("py:bot:Bot", {"bot.py": text, "helper.py": f"MOVE = {BET}"})
        for way, text in IMPORTS.items()
    },
    "a module of its package": (
        "py:pack.bot:Bot",
        {
            "pack/__init__.py": "",
            "pack/bot.py": "from .deep import MOVE\n" + PLAIN.format("MOVE"),
            "pack/deep/__init__.py": "from ..moves import MOVE",
            "pack/moves.py": f"MOVE = {BET}",
        },
    ),
    "a module in a folder that it adds": (
        "py:bot:Bot",
        {
            "bot.py": "import sys, os\nsys.path.append(os.path.abspath('lib'))\n" + IMPORTS["late"],
            "lib/helper.py": f"MOVE = {BET}",
        },
    ),
    "a model that it names": (
        "py:bot:Bot",
        {"bot.py": PLAIN.format("eval(open('net.onnx').read())"), "net.onnx": BET},
    ),
    "a listed file": (
        {"spec": "py:bot:Bot", "files": ["book.txt"]},
        {"bot.py": PLAIN.format("eval(open('book.txt').read())"), "book.txt": BET},
    ),
    "a script": ("cmd:perl bot.pl", {"bot.pl": PERL % BET}),
    "a script with no suffix": ("cmd:perl bot", {"bot": PERL % BET}),
    "a script behind a shell": ("cmd:sh -c 'perl bot.pl'", {"bot.pl": PERL % BET}),
    "a script that a script uses": (
        "cmd:./run",
        {
            "run": "#!/bin/sh\nexec perl -I. bot.pl",
            "bot.pl": "use Moves;" + PERL % "Moves::best()",
            "Moves.pm": f"package Moves; sub best {{ {BET} }} 1;",
        },
    ),
    "a program on PATH": ("cmd:my-bot", {"bin/my-bot": "#!/usr/bin/env perl\n" + PERL % BET}),
    "a module that the engine serves": (PROGRAM, {"bot.py": PLAIN.format(BET)}),
}


@pytest.fixture(params=BOTS)
def bot(request, tmp_path, monkeypatch):
    """A bot that bets, and the file that makes it do so."""
    spec, files = BOTS[request.param]
    if "perl" in str((spec, files)) and not shutil.which("perl"):
        pytest.skip("needs perl")
    write(tmp_path, files)
    monkeypatch.setenv("PATH", str(tmp_path / "bin"), prepend=os.pathsep)
    return spec, tmp_path / list(files)[-1]


def test_a_resume_is_refused_after_an_edit_of(bot):
    spec, file = bot
    run = functools.partial(kuhn_tournament, {"mine": spec, "dice": "random"}, db="a.db", deals=1)
    assert run().faults == ()
    file.write_text(file.read_text())
    assert run().timings["games_played"] == 0
    edit(file)
    with pytest.raises(UsageError, match=f"'mine': its code has changed .*{file.name}"):
        run()


def saboteur(change):
    """A player that calls *change* in the run's third game."""
    games = iter(range(1000))

    def make():
        if next(games) == 2:
            change()
        return Bot("random", seed=1)

    return make


def test_a_run_stops_at_an_edit_of(bot):
    spec, file = bot
    bots = {"mine": spec, "other": saboteur(lambda: edit(file))}
    with pytest.raises(arena.ArenaError, match=f"'mine': .*{file.name}' differs"):
        kuhn_tournament(bots, db="a.db")
    assert len(list(arena.list_games("a.db"))) == 2


def test_a_run_goes_on_when_a_file_is_saved_unchanged_or_a_bot_writes_its_log(tmp_path):
    write(tmp_path, {"bot.py": PLAIN.format("open('log.txt', 'a').write('x') and 'bet'")})
    (tmp_path / "log.txt").touch()
    with warnings.catch_warnings(action="ignore", category=ResourceWarning):
        assert kuhn_match("py:bot:Bot", saboteur((tmp_path / "bot.py").touch)).games == 4


def test_a_run_stops_when_its_weights_are_replaced(tmp_path):
    file = shutil.copy(shipping.SHIPPED / "trove.weights", tmp_path / "my.weights")
    other = saboteur(lambda: other_weights(file))
    with pytest.raises(arena.ArenaError, match="'weights' differs"):
        arena.match("expert:iterations=1,weights=my.weights", other, deals=3, db="a.db", **SHORT)
    assert len(list(arena.list_games("a.db"))) == 2


def test_a_bot_object_is_not_played_with_weights_that_it_never_read(tmp_path):
    file = shutil.copy(shipping.SHIPPED / "trove.weights", tmp_path / "my.weights")
    old = Bot("expert:iterations=1", weights=file)
    other_weights(file)
    with pytest.raises(UsageError, match="has changed since this Bot read it"):
        arena.match(old, "random", deals=1, **SHORT)


def test_other_shipped_weights_are_refused_for_the_bots_that_use_them(tmp_path, monkeypatch):
    def run(spec):
        return arena.match(spec, "random", deals=1, db=f"{spec[:4]}.db", **SHORT)

    run("expert:iterations=1"), run("ismcts:iterations=1")
    other_weights(tmp_path / "trove.weights")
    monkeypatch.setattr(shipping, "SHIPPED", tmp_path)
    shipping.shipped_weights.cache_clear()
    try:
        assert run("ismcts:iterations=1").timings["games_played"] == 0
        with pytest.raises(UsageError, match="the shipped weights"):
            run("expert:iterations=1")
    finally:
        shipping.shipped_weights.cache_clear()


NOTEBOOK = """
import dataclasses, enum, functools, logging, random, numpy, helper
LOG, DICE, NAMES, DEPTH = logging.getLogger("bot"), random.Random(), {"a", "b", "c", "d"}, 1
class Mood(enum.Enum):
    CALM = 1
@dataclasses.dataclass
class Settings:
    rate: float
class Base:
    def move(self): return "bet"
class Mine(Base):
    def __init__(self, table, array, settings): pass
    def choose(self, view):
        LOG.debug("%s", [DICE, NAMES, DEPTH, Mood.CALM, helper.MOVE, view.seat in {"x", "y"}])
        return self.move()
bot = functools.partial(Mine, {"pit": [2]}, numpy.array([3]), settings=Settings(0.5))
"""


def notebook_run(cells):
    names = {"__name__": "__main__"}
    exec(cells, names)
    return kuhn_tournament({"mine": names["bot"], "dice": "random"}, db="a.db", deals=1)


@pytest.mark.parametrize(
    "change",
    [
        ("self.move()", "'pass'"),
        ('"bet"', '"pass"'),
        ('"d"}, 1', '"d"}, 2'),
        ("[2]", "[4]"),
        ("[3]", "[4]"),
        ("0.5", "0.6"),
        None,
    ],
    ids=["method", "base", "global", "dict", "array", "object", "module"],
)
def test_an_edit_in_a_notebook_is_refused(change, tmp_path):
    write(tmp_path, {"helper.py": f"MOVE = {BET}"})
    sys.path.insert(0, str(tmp_path))
    notebook_run(NOTEBOOK)
    assert notebook_run(f"\n# moved down\n{NOTEBOOK}").timings["games_played"] == 0
    if change is None:
        edit(tmp_path / "helper.py")
    with pytest.raises(UsageError, match="'mine': its code has changed"):
        notebook_run(NOTEBOOK.replace(*change or ("", "")))


def test_a_class_in_a_script_is_the_same_bot_in_every_process(tmp_path):
    run = "arena.match(bot, 'random', game='kuhn', deals=1, db='a.db', start_timeout=100, workers="
    write(tmp_path, {"helper.py": f"MOVE = {BET}"})
    played = []
    for number in (1, 0):
        report = f"from trove_ai import arena\nprint({run}{number}).timings['games_played'])"
        write(tmp_path, {"script.py": NOTEBOOK + report})
        environment = os.environ | {"PYTHONHASHSEED": str(number)}
        played.append(int(subprocess.check_output([sys.executable, "script.py"], env=environment)))
    assert played == [2, 0]


def test_balance_refuses_an_edited_module(tmp_path):
    write(tmp_path, {"bot.py": IMPORTS["late"], "helper.py": f"MOVE = {BET}"})
    run = functools.partial(arena.balance, bot="py:bot:Bot", game="kuhn", db="a.db", workers=0)
    run(games=1)
    edit(tmp_path / "helper.py")
    with pytest.raises(UsageError, match=r"the bot's code has changed \('helper.py'"):
        run(games=2)


@pytest.mark.heavy
def test_a_worker_with_another_copy_of_the_bot_plays_no_game_of_it(tmp_path, monkeypatch):
    # On one machine, a copy of its own is one that comes first on the worker's path.
    write(tmp_path, {"bot.py": IMPORTS["late"], "head/helper.py": f"MOVE = {BET}"})
    write(tmp_path, {"node/helper.py": f"MOVE = {PASS}"})
    sys.path.insert(0, str(tmp_path / "head"))
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "node"), prepend=os.pathsep)
    with resilience.cluster(tmp_path) as (address, start_worker), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "waiting for a worker")
        start_worker()
        run = functools.partial(kuhn_match, "py:bot:Bot", workers=None, scheduler=address)
        with pytest.raises(arena.ArenaError, match=r"'helper\.py' differs"):
            run(db="a.db")
        assert list(arena.list_games("a.db")) == []
        shutil.copy(tmp_path / "head/helper.py", tmp_path / "node")
        assert without_timings(run(db="a.db")) == without_timings(kuhn_match("py:bot:Bot"))


def test_the_first_releases_database_resumes_and_then_knows_all_its_bots_files(tmp_path):
    shutil.copy(HERE / "samples" / "outside-bots-1.sqlite", "a.db")
    write(tmp_path, {"bot.py": IMPORTS["at the top"], "helper.py": f"MOVE = {BET}"})
    write(tmp_path, {"bot.pl": PERL % BET})
    made = functools.partial(lambda spec: Bot(spec, seed=1), "greedy")
    bots = {"python": "py:bot:Bot", "perl": "cmd:perl bot.pl", "made": made}
    run = functools.partial(arena.tournament, bots, game="kuhn", db="a.db", workers=0, **PATIENT)
    write(tmp_path, {"bot.py": IMPORTS["late"]})
    with pytest.raises(UsageError, match=r"'python': its code has changed \('bot.py'\);"):
        run(deals=2)
    write(tmp_path, {"bot.py": IMPORTS["at the top"]})
    report = run(deals=2)
    assert (report.games, report.timings["games_played"]) == (12, 6)
    edit(tmp_path / "helper.py")
    with pytest.raises(UsageError, match=r"helper\.py"):
        run(deals=3)
