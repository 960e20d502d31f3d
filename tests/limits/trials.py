"""Tries each limit of docs/limits.md at its edge and far beyond, and prints those that held.

It is a program of its own, so that the system can cap its memory and its time.
"""

import functools
import io
import json
import os
import resource
import sys
import tempfile
from pathlib import Path

import pytest

from limits.long_record import COMPONENTS, long_record
from trove_ai import Bot, Game, TroveError, View, arena
from trove_ai._players.outside.engine import Engine

MB = 2**20
RECORD = Game("kuhn", seed=1).to_json()
VIEW = Game("kuhn", seed=1).view("first")


def file(content, size=None):
    Path("file").write_text(content)
    if size:
        os.truncate("file", size)  # a hole, which takes no room on the disk
    return "file"


def record_file(size):
    text = json.dumps(RECORD).ljust(min(size, 16 * MB))
    return Game.load(file(text, size))


def nested(depth):
    return functools.reduce(lambda inner, _: {"a": inner}, range(depth - 1), {})


def component_values(count):
    cards = COMPONENTS["cave"]["cards"] + [{"effect": "light", "count": 0}] * ((count - 500) // 3)
    return Game(components=COMPONENTS | {"cave": {"cards": cards}})


def passages(count):
    return Game.from_json(
        RECORD | {"earlier": [{"rules": 0, "steps": [], "differs_at": 0}] * count}
    )


def protocol_line(size):
    hello, replies = b'{"id": 1, "type": "hello"}', io.BytesIO()
    Engine(Bot).serve(io.BytesIO(hello.ljust(size - 1) + b"\n" + hello), replies)
    first, second = map(json.loads, replies.getvalue().splitlines())
    assert second == {"id": 1, "protocol": 1}
    if "error" in first:
        raise TroveError(first["error"])


def setting(spec, **budget):
    return lambda value: Bot(spec.format(value)).choose(VIEW, **budget)


def tournament(line="", bots=2):
    entries = "".join(f'bot{number} = "random"\n' for number in range(bots))
    return arena.read_tournament(file(f'game = "kuhn"\n{line}\n[bots]\n{entries}'))


#: What to try, the most that it takes, a value far over, and words of the refusal.
TRIALS = {
    "file": (record_file, 16 * MB, 4000 * MB, "limit of 16 MB"),
    "text": (lambda n: Game.from_json(json.dumps(RECORD).ljust(n)), 16 * MB, 99 * MB, "16 MB"),
    "weights": (lambda n: Bot(weights=file("", n)), None, 4000 * MB, "limit of 16 MB"),
    "TOML file": (lambda n: tournament("#" * (n - 100)), MB, 15 * MB, "limit of 1 MB"),
    "protocol line": (protocol_line, 16 * MB, 80 * MB, "limit of 16 MB"),
    "nesting": (
        lambda n: Game.from_json(RECORD | {"table": nested(n - 1)}),
        32,
        10**4,
        "32 levels",
    ),
    "nested JSON": (lambda n: View.from_json("[" * n), None, 10 * MB, "32 levels"),
    "nested TOML": (lambda n: tournament("a = " + "[" * n), None, 10**6, "32 levels"),
    "dotted key": (lambda n: tournament("a." * n + "a = 1"), None, 400_000, "32 levels"),
    "values": (component_values, 20_000, 90_000, "20,000 values"),
    "wrong values": (
        lambda n: View.from_json(VIEW.to_json() | {"moves": [0] * n}),
        *(None, 5 * 10**6, "20,000 values"),
    ),
    "steps": (lambda n: Game.from_json(long_record(n)), 250_000, 5 * 10**6, "limit is 250,000"),
    "passages": (passages, 100, 50_000, "at most 100"),
    "action": (lambda n: Game("kuhn").play("bet".ljust(n)), 400, 10**7, "400 characters"),
    "round_limit": (
        lambda n: Bot("ismcts").choose(
            Game(options={"round_limit": n}, seed=1).view("knight"), time=0
        ),
        *(1000, 10**30, "1000"),
    ),
    "seed": (lambda n: Game("kuhn", seed=n), 2**64 - 1, 10**5000, "2\\*\\*64 - 1"),
    "time": (lambda n: Bot().choose(VIEW, time=n, iterations=1), 86_400, 1e300, "86,400"),
    "iterations": (
        lambda n: Bot().choose(VIEW, time=0, iterations=n),
        *(4 * 10**9, 10**5000, "4,000,000,000"),
    ),
    "threads": (
        lambda n: Bot("ismcts:nodes=99", threads=n).choose(VIEW, iterations=256),
        *(256, 10**9, "to 256"),
    ),
    "nodes": (setting("ismcts:nodes={}"), 10**8, 10**30, "100,000,000"),
    "samples": (setting("pimc:samples={}"), 1000, 10**12, "to 1,000"),
    "horizon": (setting("expert:horizon={}"), 10_000, 10**12, "to 10,000"),
    "exploration": (setting("ismcts:exploration={}"), 100, 1e308, "to 100"),
    "bots": (lambda n: tournament(bots=n), 100, 15_000, "to 100 bots"),
    "deals": (lambda n: tournament(f"deals = {n}"), 10**9, 10**18, "1,000,000,000"),
    "move_timeout": (lambda n: tournament(f"move_timeout = {n}"), 86_400, 1e300, "86,400"),
    "start_timeout": (lambda n: tournament(f"start_timeout = {n}"), 86_400, 1e300, "86,400"),
    "workers": (lambda n: arena.match("random", "random", workers=n), None, 10**9, "1,?024"),
}


def main():
    resource.setrlimit(resource.RLIMIT_CPU, (120, 120))
    # ASan reserves terabytes, and keeps what is freed.
    capped = "asan" not in os.environ.get("LD_PRELOAD", "")
    if capped:
        # Node pools and threads' stacks count here, though they are hardly touched.
        resource.setrlimit(resource.RLIMIT_DATA, (6000 * MB, 6000 * MB))
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for name, (trial, most, far_over, words) in TRIALS.items():
            if most is not None:
                trial(most)
            with pytest.raises(TroveError, match=words):
                trial(far_over)
            peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
            assert not capped or sys.platform != "linux" or peak < 600 * 1024, (name, peak)
            print(name)


if __name__ == "__main__":
    main()
