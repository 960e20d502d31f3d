"""From the core's state to a position's JSON. Whatever is at its default is left out."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from trove_ai.games.caverna import _names as names
from trove_ai.games.caverna._components import Space
from trove_ai.games.caverna._position import ARGUMENTS
from trove_core.games.caverna import vocabulary as core

Fields = dict[str, Any]


def dump(state: Fields, seats: Sequence[str], spaces: Mapping[str, Space]) -> Fields:
    tasks = [_decision(task, state["actor"]) for task in state["tasks"][: state["depth"]]]
    unmarked = bool(tasks) and tasks[0]["kind"] in ("reveal", "marker")
    unknown = unmarked and len(seats) > 1 and state["round"] >= core.FIRST_MARKED_ROUND
    return {
        "round": state["round"],
        "harvest": None if unknown else names.HARVESTS.name(state["harvest"]),
        "markers": dict(zip(names.COLOURS, state["markers"], strict=True)),
        "starting_player": seats[state["starter"]],
        "turn": seats[state["seat"]],
        "decision": tasks[-1] if tasks else None,
        "within": tasks[:-1],
        "spaces": {
            name: amounts(spaces[name].kinds, state["piles"][names.SPACES[name]])
            for name in names.SPACES.members(state["open"])
        },
        "treasures": {
            "claimed": names.HIDING_PLACES.members(state["claimed"]),
            "found": names.TREASURES.members(state["found"]),
        },
        "players": {
            seat: _player(player) for seat, player in zip(seats, state["players"], strict=False)
        },
    }


def tallies(
    state: Fields, pads: Mapping[str, Mapping[str, int]], food_due: Sequence[int]
) -> dict[str, Fields]:
    fed = _seats_fed(state, len(pads))
    return {
        seat: {"score": sum(pad.values()), "breakdown": pad, "food_due": food * (index not in fed)}
        for index, ((seat, pad), food) in enumerate(zip(pads.items(), food_due, strict=True))
    }


def _seats_fed(state: Fields, seats: int) -> set[int]:
    """Those whose feeding in this round is over. The harvest goes round from the starter."""
    phase = names.DECISIONS.name(state["tasks"][0]["kind"]) if state["depth"] else "finish"
    if phase not in ("choose", "feed", "breed"):
        return set(range(seats if phase == "finish" else 0))
    done = (state["seat"] - state["starter"]) % seats + (phase == "breed")
    return {(state["starter"] + turn) % seats for turn in range(done)}


def amounts(kinds: Iterable[str], counts: Sequence[int]) -> dict[str, int]:
    return {kind: count for kind, count in zip(kinds, counts, strict=False) if count}


def _given(**entries: Any) -> Fields:
    return {key: value for key, value in entries.items() if value}


def _decision(task: Fields, actor: int) -> Fields:
    kind = names.DECISIONS.name(task["kind"])
    arguments = {name: _argument(name, task, actor) for name in ARGUMENTS.get(kind, ())}
    if kind == "place" and not task["flag"]:
        arguments = {}
    return {"kind": kind, **_given(**arguments)}


def _argument(name: str, task: Fields, actor: int) -> Any:
    if name in names.SUBJECTS:
        return names.SUBJECTS[name].name(task["subject"])
    if name in names.TASK_SETS:
        field, kinds = names.TASK_SETS[name]
        return kinds.members(task[field])
    if name == "person":
        return actor + 1
    if name == "sown":
        return amounts(names.CROPS, task["seeds"])
    return task["count"] if name in ("repeats", "picks", "amount") else bool(task["flag"])


def _player(player: Fields) -> Fields:
    people = [
        {
            "kind": names.PEOPLE.name(person["kind"]),
            "strength": person["strength"],
            "at": names.POSTS.name(person["post"]),
            **_given(newborn=bool(person["newborn"])),
        }
        for person in player["people"][: player["headcount"]]
    ]
    cells = [
        _cell(player, cell, terrain)
        for terrain, covered in zip(names.TERRAINS, player["cells"], strict=True)
        for cell in names.cells_in(covered & player["stables"] if terrain == "bare" else covered)
    ]
    return {
        "goods": amounts(names.GOODS, player["stock"]),
        "people": people,
        "cells": sorted(cells, key=lambda cell: (cell["y"], cell["x"])),
        **_given(
            begging=player["begging"],
            deliveries=amounts(names.SUPPLIED, player["deliveries"]),
            extended=bool(player["extended"]),
        ),
    }


def _cell(player: Fields, cell: int, terrain: str) -> Fields:
    x, y = names.place_of(cell)
    entry: Fields = {"x": x, "y": y, "terrain": terrain}
    contents = player["contents"][cell]
    for side in ("east", "south"):
        if player[f"joined_{side}"] >> cell & 1:
            entry["joins"] = side
    if player["stables"] >> cell & 1:
        entry["stable"] = True
    if player["sown"] >> cell & 1:
        entry |= {"crop": names.GOODS.name(contents >> 2), "amount": contents & 3}
    if terrain == "furnished":
        entry["furnishing"] = names.FURNISHINGS.name(contents)
        if player["stacked"] and entry["furnishing"] in names.STACKABLE:
            entry["stacked"] = True
    return entry
