"""Component sets and house rules at random, so that the network learns to play any of them.

Each part of a set is either the default's or made afresh, which gives near neighbours of the
default as well as sets that have nothing in common with it.
"""

import itertools
import math
from collections import Counter
from collections.abc import Callable, Mapping
from random import Random
from typing import Any, TypeVar

from trove_ai.games.trove import _effects as effects
from trove_ai.games.trove import _vocabulary as v
from trove_core.games.trove import vocabulary as core

_Part = dict[str, Any]
_Kind = TypeVar("_Kind")

_CONTENTS = {"empty": 3, "wild": 3.5, "event": 3, "trapdoor": 1.5, "spikes": 1.8, "fire": 1.6}
_SHAPES = {"open": 1, "one-wall": 2, "corner": 3.5, "corridor": 3, "dead-end": 2.5}
_SIZES = {1: 6, 2: 3.5, 3: 2}
_GOBLIN_EVENTS = {"lose-half": 1.5, "lose": 1.5, "withdraw": 1, "draw": 2, "free-steps": 1.5}
_ABILITIES = {"die": 1, "step": 2, "bonus": 3, "shield": 2, "spike-proof": 1, "gold": 1, "heal": 1}
_CAVE_CARDS = {"loot": 2, "heal": 1.5, "light": 1, "ambush": 2, "damage": 2, "poison": 0.8}
_CAVE_CARDS |= {"wounded": 0.8, "lose-gold": 0.8, "entrance": 0.8}
_DRAGON_CARDS = {"claw": 6, "flame": 6, "wing": 3.5}
_DRAGON_EFFECTS = {"eat": 3, "light": 2, "burn": 1, "rotate": 1, "light-any": 1.5, "break": 1.5}


def random_options(rng: Random) -> _Part:
    if rng.random() < 0.7:
        return {}
    options = {
        "sprints_per_turn": rng.choice([1, 1, 1, 2, 3]),
        "bombs_per_step": rng.choice([1, 1, 1, 2, 3]),
        "pillars_per_turn": rng.choice([1, 1, 2]),
        "cave_pays": "card",
        "summons_pass": True,
    }
    return {key: value for key, value in options.items() if rng.random() < 0.5}


def random_components(default: _Part, rng: Random) -> _Part:
    """A set as a file would give it. Some of its parts may be those of *default*."""
    gold = _spread(rng, 1.2, 8)
    makers: dict[str, Callable[[], _Part]] = {
        "tiles": lambda: _tiles(rng),
        "goblins": lambda: _goblins(rng, gold),
        "knight": lambda: _knight(rng, gold),
        "cave": lambda: _cave(rng),
        "dragon": lambda: _dragon(rng),
    }
    share = rng.choice([0.4, 0.8, 1])
    return default | {part: make() for part, make in makers.items() if rng.random() < share}


def _spread(rng: Random, least: float, most: float) -> float:
    """Each doubling is as likely as any other."""
    return math.exp(rng.uniform(math.log(least), math.log(most)))


def _deal(rng: Random, usual: Mapping[_Kind, float], count: int) -> list[_Kind]:
    """So many kinds, in shares that are themselves drawn around the *usual* ones."""
    return rng.choices(list(usual), [rng.gammavariate(each, 1) for each in usual.values()], k=count)


def _tiles(rng: Random) -> _Part:
    contents = _deal(rng, _CONTENTS, core.ORDINARY_TILES - 3)
    while contents.count("spikes") > core.MAX_SPIKES:
        contents[contents.index("spikes")] = "empty"
    contents += ["pillar"] * 3
    if rng.random() < 0.25:
        rng.shuffle(contents)
    pit, pool, *shapes = _deal(rng, _SHAPES, core.TILES)
    tiles = [
        {"content": content, "shape": shape}
        for content, shape in zip(contents, shapes, strict=True)
    ]
    backs = {back: tiles[index :: len(v.TRIBES)] for index, back in enumerate(v.TRIBES)}
    return {"pit_shape": pit, "pool_shape": pool, **backs}


def _goblins(rng: Random, gold: float) -> _Part:
    events, by_size = rng.randint(4, 20), rng.uniform(0, 0.8)
    cards = Counter(
        (size, min(max(round(rng.gauss(gold * (size / 1.5) ** by_size, 1.2)), 0), core.GOLDS - 1))
        for size in _deal(rng, _SIZES, core.MAX_DECK - events)
    )
    return {
        "cards": [{"size": size, "gold": on, "count": n} for (size, on), n in cards.items()],
        "events": _deck(rng, effects.GOBLIN_EFFECTS, _GOBLIN_EVENTS, events),
    }


def _knight(rng: Random, gold: float) -> _Part:
    first, rise = gold * _spread(rng, 1, 5), rng.uniform(0.2, 1.1)
    hearts, with_die = rng.choice([1, 1, 2, 2, 3]), rng.choice([0.5, 0.9, 1])
    levels = []
    for level, count in enumerate((3, 3, 4, 4)):
        abilities = _deal(rng, _ABILITIES, count)
        if rng.random() < with_die:
            abilities[0] = "die"
        # An action names a card by its ability, so equal abilities must be equal cards.
        cards = {
            name: _effect(rng, effects.ABILITIES, name, 1 + (level + 1) * (name == "bonus"))
            | {"hearts": hearts + (name != "die" and rng.random() < 0.4)}
            for name in abilities
        }
        cost = min(max(round(first * (1 + rise * level)), 1), 50)
        levels.append({"cost": cost, "cards": [cards[name] for name in abilities]})
    return {"hearts": rng.choice([2, 3, 3, 4, 4, 5, 5, 6, 7, 8]), "levels": levels}


def _cave(rng: Random) -> _Part:
    return {"cards": _deck(rng, effects.CAVE_EFFECTS, _CAVE_CARDS, core.MAX_DECK)}


def _dragon(rng: Random) -> _Part:
    deck = Counter(_deal(rng, _DRAGON_CARDS, 35)) + Counter(list(_DRAGON_CARDS))
    plays = []
    for size, share in ((1, 0.85), (2, 0.7), (3, 0.15)):
        for cards in itertools.combinations_with_replacement(_DRAGON_CARDS, size):
            if cards in (("wing",), ("claw",) * 3) or rng.random() > share:
                continue
            (effect,) = _deal(rng, _DRAGON_EFFECTS, 1)
            if len(set(cards)) == 1 and cards[0] != "wing" and rng.random() < 0.9 / size:
                effect = "eat" if cards[0] == "claw" else "light"
            when = rng.choice(["always", "always", "out" if effect == "break" else "underground"])
            play = _effect(rng, effects.DRAGON_EFFECTS, effect, 1 + 2 * size)
            plays.append(play | {"cards": list(cards), "when": when})
    reach = rng.uniform(0.08, 0.55)
    faces = [
        " ".join(
            "".join("x" if x == y == 1 or rng.random() < reach else "." for x in range(3))
            for y in range(3)
        )
        for _ in range(6)
    ]
    return {f"{card}s": count for card, count in deck.items()} | {"plays": plays, "impact": faces}


def _effect(rng: Random, deck: effects.Effects, name: str, most: int) -> _Part:
    return {"effect": name} | ({"amount": rng.randint(1, most)} if deck.takes_amount(name) else {})


def _deck(
    rng: Random, deck: effects.Effects, usual: Mapping[str, float], total: int
) -> list[_Part]:
    cards = []
    for name, count in Counter(_deal(rng, usual, total)).items():
        for part in (count // 2, count - count // 2):
            does = [_effect(rng, deck, name, 2 if name == "damage" else 3)]
            if rng.random() < 0.06:
                does = rng.choice([[], [*does, _effect(rng, deck, rng.choice(list(usual)), 2)]])
            cards.append({"effects": does, "count": part})
    return cards
