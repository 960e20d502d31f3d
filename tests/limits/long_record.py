"""A legal record of any length, in which the Knight paces between two tiles."""

import tomllib
from pathlib import Path

COMPONENTS = tomllib.loads((Path(__file__).parents[1] / "trove" / "components.toml").read_text())


def long_record(steps):
    lit = {"lit": True, "content": "empty"}
    tiles = [
        {"x": 0, "y": 0, "back": "moon", **lit},
        {"x": 0, "y": 1, "back": "sun", **lit, "walls": ["north", "east", "west"]},
        *({"x": x, "y": y, "back": "eye"} for x, y in [(1, 0), (0, -1), (-1, 0)]),
    ]
    return {
        "format": 1,
        "rules": 1,
        "game": "trove",
        "seats": ["knight", "goblins"],
        "components": COMPONENTS,
        "seed": 1,
        "start": {"decision": {"kind": "knight-turn"}, "tiles": tiles, "knight": {"steps": steps}},
        "steps": (["knight: step north", "knight: step south"] * steps)[:steps],
    }
