"""A view of Caverna as typed, read-only objects: ``view.state``, or ``CavernaState.of(view)``.

Each attribute means what the key of that name does in the view's JSON Schema.
"""

from dataclasses import dataclass
from typing import Any

from trove_ai._model.state import Frozen, ViewState
from trove_ai._model.view import BaseView
from trove_ai.games.caverna import _names as names

__all__ = ["CavernaState"]


@dataclass(frozen=True, slots=True, kw_only=True)
class Person:
    kind: str
    strength: int
    at: str
    newborn: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class Cell:
    x: int
    y: int
    terrain: str
    joins: str | None = None
    stable: bool = False
    crop: str | None = None
    amount: int = 0
    furnishing: str | None = None
    stacked: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class Player:
    """One seat's goods, people and home board, with its entry of the JSON's ``tallies``."""

    #: Every good has an entry, even at 0.
    goods: Frozen[str, int]
    people: tuple[Person, ...]
    #: Those with a tile or a stable, by place, as in ``cells[3, 2]``.
    cells: Frozen[tuple[int, int], Cell]
    deliveries: Frozen[str, int]
    score: int
    breakdown: Frozen[str, int]
    food_due: int
    begging: int = 0
    extended: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class Decision:
    kind: str
    #: Those that are not at their defaults.
    args: Frozen[str, bool | int | str | tuple[str, ...] | Frozen[str, int]]


@dataclass(frozen=True, slots=True, kw_only=True)
class Markers:
    green: int
    red: int


@dataclass(frozen=True, slots=True, kw_only=True)
class Treasures:
    claimed: tuple[str, ...]
    found: tuple[str, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class CavernaState(ViewState):
    """A moment in a game of Caverna. Every seat knows all of it."""

    _game = "caverna"

    round: int
    harvest: str | None
    markers: Markers
    starting_player: str
    turn: str
    decision: Decision | None
    within: tuple[Decision, ...]
    #: The goods that lie on each open space.
    spaces: Frozen[str, Frozen[str, int]]
    treasures: Treasures
    players: Frozen[str, Player]

    @classmethod
    def _json(cls, view: BaseView) -> dict[str, Any]:
        data = view._ruleset.dump(view._position)
        tallies = view._ruleset.derive(view._position)["tallies"]
        return data | {
            "decision": data["decision"] and _decision(**data["decision"]),
            "within": [_decision(**task) for task in data["within"]],
            "players": {seat: _player(it) | tallies[seat] for seat, it in data["players"].items()},
        }


def _decision(kind: str, **args: Any) -> dict[str, Any]:
    return {"kind": kind, "args": args}


def _player(player: dict[str, Any]) -> dict[str, Any]:
    return player | {
        "goods": dict.fromkeys(names.GOODS, 0) | player["goods"],
        "cells": {(cell["x"], cell["y"]): cell for cell in player["cells"]},
        "deliveries": player.get("deliveries", {}),
    }
