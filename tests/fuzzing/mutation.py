"""Small changes to real samples, so that much of the result gets past the readers' first checks.

Data that is generated from a schema, or changed byte by byte, almost never adds up to a position.
"""

import json
import re
from collections import defaultdict

EDGES = [0, 1, 2, 3, 5, 8, 9, 12, 16, 20, 30, 41, 50, 54, 99, 120, 127, 240, 255, 256, 999, 1000]
EDGES += [29, 38, 60, 62, 100, 140, -1, -41, 2**15, 2**16, 10**5, 10**6, 10**8, 2**31, 2**32, 2**64]
JUNK = [None, True, False, 0, 1.0, 0.5, -1, 1e300, float("nan"), 10**30, "", "\0", "\ud800", "é"]
JUNK += ["x" * 300, [], {}, [[]], [None], {"": {}}, [{}], "1", {"x": 1, "y": 0}]


def clone(data):
    return json.loads(json.dumps(data))


def entries(data, name=""):
    """Each value's container, key and name. An item of a list is named after the list."""
    for key, value in data.items() if isinstance(data, dict) else enumerate(data):
        own = key if isinstance(data, dict) else f"{name}[]"
        yield data, key, own
        if isinstance(value, dict | list):
            yield from entries(value, own)


class Mutator:
    """Changes JSON data, with the values that the *donors* have under the same names."""

    def __init__(self, donors, rng):
        self.rng = rng
        seen, siblings = defaultdict(dict), defaultdict(dict)
        for donor in donors:
            for parent, key, name in entries(donor):
                seen[name][json.dumps(parent[key])] = None
                if isinstance(parent[key], dict):
                    siblings[name] |= dict.fromkeys(parent[key])
        self.seen = {name: list(values) for name, values in seen.items()}
        self.siblings = {name: list(keys) for name, keys in siblings.items()}

    def __call__(self, data):
        data, rng = clone(data), self.rng
        for _ in range(rng.choice([1, 1, 1, 2, 2, 3])):
            by_name = defaultdict(list)
            for parent, key, name in entries(data):
                by_name[name].append((parent, key))
            if by_name:
                # By name first, or the many tiles would crowd out the one decision.
                name = rng.choice(list(by_name))
                self._change(name, by_name[name])
        return data

    def _change(self, name, places):
        rng = self.rng
        (parent, key), (other, other_key) = rng.choice(places), rng.choice(places)
        value, luck = parent[key], rng.random()
        if luck < 0.05:
            parent[key] = clone(rng.choice(JUNK))
        elif luck < 0.15:
            del parent[key]
        elif luck < 0.25:
            parent[key], other[other_key] = clone(other[other_key]), clone(value)
        elif luck < 0.4 and type(value) is type(other[other_key]) is int:
            # This keeps a total, such as a deck's.
            moved = rng.choice([1, value])
            parent[key] -= moved
            other[other_key] += moved
        elif luck < 0.5:
            # This makes the extremes, such as a game in which everything is free.
            new = self._varied(name, value)
            for each, its_key in places:
                each[its_key] = clone(new)
        else:
            parent[key] = self._varied(name, value)

    def _varied(self, name, value):
        rng = self.rng
        if isinstance(value, bool):
            return not value
        if isinstance(value, int) and rng.random() < 0.8:
            return rng.choice([value + 1, value - 1, 0, rng.randrange(10), rng.choice(EDGES)])
        if isinstance(value, list) and rng.random() < 0.5:
            at, items = rng.randint(0, len(value)), [self._donated(f"{name}[]")]
            return [*value[:at], *items * rng.choice([1, 1, 1, 2, 5, 30]), *value[at:]]
        if isinstance(value, dict) and self.siblings.get(name) and rng.random() < 0.5:
            key = rng.choice(self.siblings[name])
            return value | {key: self._donated(key)}
        if isinstance(value, str) and rng.random() < 0.15:
            return mangled(value.encode(errors="replace"), rng).decode(errors="replace")
        return self._donated(name)

    def _donated(self, name):
        return json.loads(self.rng.choice(self.seen.get(name, ["1"])))


def mangled(data, rng):
    """*data* with a few bytes changed, dropped or repeated, or with a number replaced."""
    start = rng.randint(0, len(data))
    end = start + rng.choice([0, 1, 1, 4, 40, len(data)])
    if rng.random() < 0.3 and (number := re.compile(rb"\d+").search(data, start)):
        return data[: number.start()] + b"%d" % rng.choice(EDGES) + data[number.end() :]
    odd = rng.choice(["\u00a0", "\ufeff", "\u201c", '"', "\\", "[", "{", ",", "\n", "\0"]).encode()
    size = len(data[start:end][:4])
    new = rng.choice([b"", odd, rng.randbytes(size), b"\xff" * size, data[start:end] * 2])
    return data[:start] + new + data[end:]


def as_json(data, rng):
    return _sometimes_mangled(json.dumps(data).encode(), rng)


def as_toml(data, rng):
    return _sometimes_mangled("\n".join(_pairs(data)).encode(errors="replace"), rng)


def _sometimes_mangled(text, rng):
    return mangled(text, rng) if rng.random() < 0.05 else text


def _pairs(table):
    return [f"{_toml(key)} = {_toml(value)}" for key, value in table.items() if value is not None]


def _toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(_pairs(value)) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(_toml, value)) + "]"
    return json.dumps(value, ensure_ascii=False).replace("NaN", "nan")
