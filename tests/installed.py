"""Checks an installed copy of the library. Run it with that environment's Python:

    python -I tests/installed.py

It needs no test tools, so that it can show that the required dependencies are enough.
"""

import faulthandler
import importlib
import importlib.util
import json
import os
import subprocess
import sys
import sysconfig
import tempfile
import threading
from pathlib import Path

from trove_ai import Bot, Game, View
from trove_ai._model.catalog import GAMES

SOURCE = Path(__file__).resolve().parents[1]
PACKAGES = {"trove_ai": ".", "trove_bots": "bots", "trove_core": "core_ext"}
NOT_SHIPPED = ("", ".pyx", ".pxd", ".h", ".so", ".pyd", ".pyc")
#: For each extra, a module that it brings, and a line of Python that needs it.
MAIN = "import sys; from trove_ai.cli import main; sys.exit(main({!r}.split()))"
EXTRAS = {
    "serve": ("fastapi", MAIN.format("serve --port 0 --db tables.sqlite")),
    "dask": ("distributed", MAIN.format("match random greedy --scheduler tcp://127.0.0.1:0")),
    "train": ("torch", MAIN.format("train")),
    "pettingzoo": ("pettingzoo", "import trove_ai.adapters.pettingzoo"),
    "openspiel": ("pyspiel", "import trove_ai.adapters.openspiel"),
}
# Less than any supported system gives a thread.
SMALL_STACK = 256 * 1024


def every_file_is_installed():
    for package, root in PACKAGES.items():
        source = SOURCE / root / package
        installed = Path(importlib.import_module(package).__file__).resolve().parent
        assert installed != source, f"{package} was imported from the source"
        files = [
            each.relative_to(source) for each in source.rglob("*") if each.suffix not in NOT_SHIPPED
        ]
        missing = [str(each) for each in files if not (installed / each).is_file()]
        assert files and not missing, f"{package} lacks {missing}"


def each_game_is_played_to_the_end():
    threading.stack_size(SMALL_STACK)
    for name in GAMES:
        game, bot = Game(name, seed=1), Bot("expert:iterations=4", seed=1, threads=2)
        while not game.over:
            game.play(bot.choose(game.view(game.to_move)))
        view = game.view(None)
        assert View.from_json(json.dumps(view.to_json())) == view
        assert View.json_schema(name)["properties"].keys() >= view.to_json().keys()
        assert Game.from_json(game.to_json()).result == game.result
        print(f"{name}: {game.result}")


def the_command_plays_a_match():
    command = Path(sysconfig.get_path("scripts"), "trove-ai")
    flags = ["--deals=2", "--workers=1", "--db=games.db", "--html=page.html", "--json"]
    done = subprocess.run([command, "match", "beginner", "random", *flags], capture_output=True)
    assert done.returncode == 0, done.stderr.decode()
    assert json.loads(done.stdout)["games"] == 4
    assert "beginner" in Path("page.html").read_text(encoding="utf-8")


def each_missing_extra_is_named():
    for extra, (module, line) in EXTRAS.items():
        if importlib.util.find_spec(module) is None:
            done = subprocess.run([sys.executable, "-I", "-c", line], capture_output=True)
            assert done.returncode and f".[{extra}]" in done.stderr.decode(), done.stderr.decode()


if __name__ == "__main__":
    faulthandler.dump_traceback_later(600, exit=True)  # a miscompiled core may never return
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        try:
            every_file_is_installed()
            each_game_is_played_to_the_end()
            the_command_plays_a_match()
            each_missing_extra_is_named()
        finally:
            os.chdir(SOURCE)
    print("The installed copy works.")
