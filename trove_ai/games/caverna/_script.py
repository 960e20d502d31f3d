"""Reads the script's parameters from script.toml, and lays them out for the core."""

import functools
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from trove_ai._io.files import read_toml
from trove_ai.games.caverna import _names as names
from trove_core.games.caverna.engine import blank_params
from trove_core.games.caverna.vocabulary import LAST_ROUND

SCRIPT = Path(__file__).with_name("script.toml")
#: Each parameter is given for these rounds, and changes evenly between them.
ROUNDS = (1, 5, 10, 12)
#: The fields of the core's `ScriptParams` that have an entry for each thing of a kind.
_TABLES = {
    **dict.fromkeys(("spare", "wanted", "urgent"), names.GOODS),
    "seed": names.CROPS,
    **dict.fromkeys(("terrain", "scarce"), names.TERRAINS),
    "tile": names.TILES,
    "space": names.SPACES,
}
_SINGLES = [field for field in blank_params() if field not in _TABLES]
PARAMS = (*(f"{table}.{name}" for table, keys in _TABLES.items() for name in keys), *_SINGLES)

#: A row for each of `PARAMS`, and a column for each of `ROUNDS`.
Params = NDArray[np.float64]
#: The core's `ScriptParams` for each round from 0 on.
Script = list[dict[str, Any]]


def style_of(seat: str, seats: Sequence[str]) -> str:
    """Which of the file's tables this seat plays by."""
    return f"{seat.partition('-')[0]}-{'alone' if len(seats) == 1 else 'in-company'}"


def params_of(style: str) -> Params:
    """A parameter that the file leaves out is 0."""
    rows = []
    for param in PARAMS:
        table, _, name = param.rpartition(".")
        entries = _styles()[style].get(table, {}) if table else _styles()[style]
        rows.append(entries.get(name, [0] * len(ROUNDS)))
    return np.array(rows, dtype=np.float64)


def by_round(params: Params) -> Script:
    return [
        {table: [next(values) for _ in keys] for table, keys in _TABLES.items()}
        | dict(zip(_SINGLES, values, strict=True))
        for values in map(iter, (_blend() @ params.T).tolist())
    ]


@functools.cache
def script_for(style: str) -> Script:
    return by_round(params_of(style))


@functools.cache
def _styles() -> dict[str, Any]:
    return read_toml(SCRIPT)


@functools.cache
def _blend() -> Params:
    rounds = np.arange(LAST_ROUND + 1)
    return np.array([np.interp(rounds, ROUNDS, column) for column in np.eye(len(ROUNDS))]).T
