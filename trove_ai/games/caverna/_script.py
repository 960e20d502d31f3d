"""Reads the script's tastes from script.toml, and lays them out for the core."""

import functools
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from trove_ai._io.files import read_toml
from trove_ai.games.caverna import _names as names

SCRIPT = Path(__file__).with_name("script.toml")
#: Each taste is given for these rounds, and changes evenly between them.
ROUNDS = (1, 5, 10, 12)
_TABLES = {
    "spare": names.GOODS,
    "wanted": names.GOODS,
    "urgent": names.GOODS,
    "seed": names.CROPS,
    "terrain": names.TERRAINS,
    "scarce": names.TERRAINS,
    "tile": names.TILES,
    "space": names.SPACES,
}
_OTHERS = """
    hunger hoard cull trade child child_per_person child_hunger room room_to_spare end_bonus
    last_cavern stable stable_in_pasture stable_when_crowded weapon weapon_per_armed strength
    practice leave_to_stronger newborn_animal treasure goblin near_prize matching stranding
    parlor_plan starting
"""
#: In the order of the core's `Tastes`.
TASTES = (
    *(f"{table}.{name}" for table, keys in _TABLES.items() for name in keys),
    *_OTHERS.split(),
)

#: A row for each taste, and a column for each of `ROUNDS`.
Tastes = NDArray[np.float64]


def style_of(seat: str, seats: Sequence[str]) -> str:
    """Which of the file's tables this seat plays by."""
    return f"{seat.partition('-')[0]}-{'alone' if len(seats) == 1 else 'in-company'}"


def tastes_of(style: str) -> Tastes:
    """A taste that the file leaves out is 0."""
    rows = []
    for taste in TASTES:
        table, _, name = taste.rpartition(".")
        entries = _styles()[style].get(table, {}) if table else _styles()[style]
        rows.append(entries.get(name, [0] * len(ROUNDS)))
    return np.array(rows, dtype=np.float64)


def packed(tastes: Tastes) -> bytes:
    """The core's `Tastes` for each round from 0 on."""
    return (_blend() @ tastes.T).astype(np.float32).tobytes()


@functools.cache
def script_for(style: str) -> bytes:
    return packed(tastes_of(style))


@functools.cache
def _styles() -> dict[str, Any]:
    return read_toml(SCRIPT)


@functools.cache
def _blend() -> Tastes:
    rounds = np.arange(names.LAST_ROUND + 1)
    return np.array([np.interp(rounds, ROUNDS, column) for column in np.eye(len(ROUNDS))]).T
