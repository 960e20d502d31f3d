"""From the core's fields to the JSON of _position.py."""

from collections.abc import Iterable, Sequence
from typing import Any

from trove_ai._model.notation import Names
from trove_ai.games.trove import _vocabulary as v
from trove_ai.games.trove._components import Components
from trove_ai.games.trove._effects import ABILITIES, CAVE_EFFECTS
from trove_ai.games.trove._tasks import dump_task
from trove_core.games.trove import vocabulary as core

_Fields = dict[str, Any]
_LIGHTING = (v.TASKS["reveal"], v.TASKS["rotate"])


def dump_position(
    state: _Fields, knight_figures: _Fields, seats: Sequence[str], components: Components
) -> _Fields:
    tasks = [dump_task(task, state["places"]) for task in state["tasks"][: state["depth"]]]
    slots = sorted(range(state["placed"]), key=lambda slot: _rank(state, slot))
    return {
        "round": state["round"],
        "turn": v.ROLES.name(state["turn"]),
        "decision": tasks[-1] if tasks else None,
        "pending": tasks[:-1],
        "cause": _name_if_any(v.CAUSES, state["cause"]),
        "collapse": v.COLLAPSE_STATES.name(state["collapse"]),
        "tiles": [_tile(state, slot) for slot in slots if state["places"][slot]],
        "removed": [_removed(state, slot) for slot in slots if not state["places"][slot]],
        "knight": _knight(state, knight_figures, components),
        "goblins": _goblins(state),
        "fight": {
            "wild": _repeated(v.SIZES, state["fight"]["wild"]),
            "defeated": _repeated(v.SIZES, state["fight"]["defeated"]),
            **_flags(state["fight"], "shield_used", "triumphed"),
        },
        "dragon": _dragon(state) if "dragon" in seats else None,
        "cave": _cave(state) if "cave" in seats else None,
    }


def without(position: _Fields, *facts: str) -> _Fields:
    """A dumped position, less some facts that are only remembered of its tiles."""
    return position | {
        name: [
            {key: value for key, value in tile.items() if key not in facts}
            for tile in position[name]
        ]
        for name in ("tiles", "removed")
    }


def _rank(state: _Fields, slot: int) -> tuple[int, ...]:
    """The Entrance is listed first, other tiles by place, and removed ones by back and face."""
    if place := state["places"][slot]:
        return slot != core.ENTRANCE, place
    return 2, v.TRIBES[_back(state, slot)], state["tiles"][slot]["face"]


def _name_if_any(names: Names, number: int) -> Any:
    return names.name(number) if number else None


def _repeated(names: Iterable[Any], counts: Sequence[int]) -> list[Any]:
    return [name for name, count in zip(names, counts, strict=True) for _ in range(count)]


def _flags(fields: _Fields, *names: str) -> dict[str, bool]:
    return {name: bool(fields[name]) for name in names}


def _at(state: _Fields, slot: int) -> dict[str, int] | None:
    if slot == core.NO_TILE:
        return None
    x, y = v.unpack_place(state["places"][slot]) if slot else (0, 0)
    return {"x": x, "y": y}


def _back(state: _Fields, slot: int) -> str:
    return str(next(back for back, tribe in v.TRIBES.items() if state["backs"][tribe] >> slot & 1))


def _purse(purse: _Fields) -> list[dict[str, int]]:
    return [
        {"size": kind // core.GOLDS + 1, "gold": kind % core.GOLDS}
        for kind in _repeated(range(core.CARD_KINDS), purse["cards"])
    ]


def _tile(state: _Fields, slot: int) -> _Fields:
    fields = state["tiles"][slot]
    x, y = v.unpack_place(state["places"][slot])
    tile: _Fields = {"x": x, "y": y, "back": _back(state, slot)}
    tile["lit"] = bool(state["lit"] >> slot & 1)
    if fields["face"]:
        tile |= v.unpack_face(fields["face"])
    if tile["lit"]:
        tile["walls"] = v.unpack_set(v.SIDES, fields["walls"])
    if fields["gaps"]:
        tile["gaps"] = v.unpack_set(v.SIDES, fields["gaps"])
    if fields["keep_open"] or _is_being_lit(state, slot):
        (tile["keep_open"],) = v.unpack_set(v.SIDES, fields["keep_open"]) or [None]
    for name in ("refunded", "trail", "kindled"):
        if state[name] >> slot & 1:
            tile[name] = True
    return tile | _laid(state, slot)


def _is_being_lit(state: _Fields, slot: int) -> bool:
    task = state["tasks"][state["depth"] - 1]
    asked = state["depth"] and task["tile"] == slot and task["kind"] in _LIGHTING
    return bool(state["kindled"] >> slot & 1 or (asked and not task["flag"]))


def _removed(state: _Fields, slot: int) -> _Fields:
    face = v.unpack_face(state["tiles"][slot]["face"])
    return {"back": _back(state, slot), **face, **_laid(state, slot)}


def _laid(state: _Fields, slot: int) -> _Fields:
    low, high = (bits >> slot & 1 for bits in state["layings"])
    facts: _Fields = {"laid": v.LAYINGS.name(low + 2 * high)} if low or high else {}
    return facts | {"order": slot + 1} if state["dated"] >> slot & 1 else facts


def _knight(state: _Fields, figures: _Fields, components: Components) -> _Fields:
    knight, purse = state["knight"], state["purses"][0]
    offers = components.knight.offers() if knight["level"] > 1 else []
    choices = zip(offers, knight["cards"][1 : knight["level"]], strict=False)
    cards = [ABILITIES.unpack(list(offer)[choice]) for offer, choice in choices]
    return {
        "at": _at(state, knight["tile"]),
        "hearts": knight["hearts"],
        **figures,
        "gold": purse["gold"] + purse["credit"] + knight["coins"],
        "level_cards": cards,
        "loot": _purse(purse),
        "credit": purse["credit"],
        "gems": v.unpack_set(v.GEMS, knight["gems"]),
        **{name: knight[name] for name in ("coins", "bombs", "dice_eaten", "steps")},
        **{name: knight[name] for name in ("sprints", "recent_bombs")},
        **_flags(knight, "revive", "poisoned", "wounded", "slew_dragon"),
        **_flags(knight, "halted", "bought_heart", "used_pool"),
    }


def _goblins(state: _Fields) -> _Fields:
    goblins = state["goblins"]
    pieces = {
        name: {
            "at": _at(state, goblins["tiles"][piece]),
            "may_move": bool(goblins["may_move"] >> piece & 1),
        }
        for name, piece in v.PIECES.items()
    }
    eggs = sorted(
        (_rank(state, slot), size, slot)
        for slot, size in zip(goblins["eggs"], state["fight"]["egg_sizes"], strict=True)
        if slot != core.NO_TILE
    )
    return {
        "tribes": {
            name: {
                **pieces[name],
                "count": tribe["count"],
                "cards": _repeated(v.SIZES, tribe["cards"]),
                "shown": _repeated(v.SIZES, tribe["known"]),
                "gems": v.unpack_set(v.GEMS, tribe["gems"]),
                "spawned": bool(goblins["spawned"] >> v.TRIBES[name] & 1),
                "free_steps": tribe["free_steps"],
                "losing": tribe["losing"],
            }
            for name, tribe in zip(v.TRIBES, goblins["tribes"], strict=True)
        },
        "monsters": {
            name: {**pieces[name], "damage": goblins["damage"][v.PIECES[name]]}
            for name in v.MONSTERS
            if pieces[name]["at"]
        },
        "eggs": [{"at": _at(state, slot), "size": size or None} for _, size, slot in eggs],
        "drawn": goblins["drawn"] or None,
        "draws": goblins["draws"],
        **_flags(goblins, "mustering", "hungry_fed"),
    }


def _dragon(state: _Fields) -> _Fields:
    dragon, purse = state["dragon"], state["purses"][1]
    gem = {
        "at": _at(state, dragon["gem_tile"]),
        "value": _name_if_any(v.GEMS, dragon["gem"]),
        "claim": _name_if_any(v.GEMS, dragon["gem_claim"]),
        "could_be": v.unpack_set(v.GEMS, dragon["gem_choices"]),
    }
    return {
        "at": _at(state, dragon["tile"]),
        "card_count": dragon["count"],
        "cards": _repeated(v.DRAGON_CARDS, dragon["cards"]),
        "eaten": _purse(purse),
        "credit": purse["credit"],
        "gem": gem if gem["could_be"] else None,
        "moves": dragon["moves"],
        **_flags(dragon, "out", "sated"),
    }


def _cave(state: _Fields) -> _Fields:
    cave = state["cave"]
    return {
        "tile_count": cave["tile_count"],
        "tiles": [v.unpack_tile(code) for code in cave["tiles"] if code],
        "card_count": cave["card_count"],
        "cards": [CAVE_EFFECTS.unpack(card) for card in cave["cards"] if card],
        "goblins": _purse(state["purses"][2]),
        "credit": state["purses"][2]["credit"],
        "must_place": bool(cave["placements"]),
        "extra_removals": cave["removals"],
        "unchecked": bool(cave["unchecked"]),
    }
