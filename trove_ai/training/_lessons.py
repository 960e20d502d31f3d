"""Games among players of mixed styles, and what their secrets teach. They need no PyTorch."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.typing import NDArray

from trove_bots.choosing import ParallelSearch, pick_without_search
from trove_bots.strategies import STRATEGIES, Strategy
from trove_core.nn import beliefs
from trove_core.nn.network import Network
from trove_core.position import CHANCE, OVER, Engine, Position

_SEARCH = replace(
    STRATEGIES["expert"], beliefs=0, sensible=False, nodes=10_000, default_iterations=24
)
_POLICY = replace(_SEARCH, style="policy")
_SCRIPT = STRATEGIES["greedy"]
#: Each seat of each game draws one, by these weights. The careless ones keep the beliefs modest
#: until a seat has shown that it takes care.
_STYLES = {
    _SEARCH: 40,
    _POLICY: 10,
    replace(_POLICY, sloppiness=3): 8,
    replace(_POLICY, sloppiness=9): 5,
    _SCRIPT: 7,
    replace(_SCRIPT, sloppiness=8): 5,
    STRATEGIES["random"]: 25,
}
_LESSONS_PER_GAME = 6
#: The share of lessons whose views lack remembered facts, as a front end's may.
_FORGETFUL_SHARE = 0.12
_NOTE = np.dtype([("odds", "f4"), ("pair", "u2"), ("is_first", "?"), ("is_true", "?")])


@dataclass(frozen=True, slots=True)
class Lessons:
    """The picks that deal some views as they really were. The core's dealing.pxd has the terms."""

    #: Lists of features: one for each view, for each holder of each view, and for each thing.
    tables: NDArray[np.uint16]
    holders: NDArray[np.uint16]
    things: NDArray[np.uint16]
    holders_per_view: NDArray[np.int64]
    #: For each option of each pick: its holder and thing, as indexes, and its plain odds.
    holder: NDArray[np.uint16]
    thing: NDArray[np.uint16]
    odds: NDArray[np.float32]
    is_first: NDArray[np.bool_]
    is_true: NDArray[np.bool_]

    @classmethod
    def join(cls, lessons: Sequence[tuple[bytes, bytes, bytes, bytes]]) -> Self:
        """From the answers of `beliefs.lesson`, for at most 1,000 views."""
        tables, holders, things = (
            [np.frombuffer(lesson[part], np.uint16).reshape(-1, width) for lesson in lessons]
            for part, width in enumerate(
                (beliefs.TABLE_FEATURES, beliefs.HOLDER_FEATURES, beliefs.THING_FEATURES)
            )
        )
        notes = np.frombuffer(b"".join(lesson[3] for lesson in lessons), _NOTE)
        notes_per_view = [len(lesson[3]) // _NOTE.itemsize for lesson in lessons]

        def firsts(lists: list[NDArray[np.uint16]]) -> NDArray[np.int64]:
            return np.repeat(np.cumsum([0, *map(len, lists[:-1])]), notes_per_view)

        thing, holder = np.divmod(notes["pair"], beliefs.HOLDERS)
        distinct, which = np.unique(np.concatenate(things), axis=0, return_inverse=True)
        return cls(
            tables=np.concatenate(tables),
            holders=np.concatenate(holders),
            things=distinct,
            holders_per_view=np.array([len(each) for each in holders]),
            holder=(firsts(holders) + holder).astype(np.uint16),
            thing=which.ravel()[firsts(things) + thing].astype(np.uint16),
            odds=notes["odds"].copy(),
            is_first=notes["is_first"].copy(),
            is_true=notes["is_true"].copy(),
        )


def play_lessons(engines: Sequence[Engine], network: Network, seed: int) -> Lessons:
    """From one game of each of *engines*."""
    rng = random.Random(seed)
    lessons = []
    for engine in engines:
        decisions = _play(engine, network, rng)
        for truth in rng.sample(decisions, min(_LESSONS_PER_GAME, len(decisions))):
            forgetful = rng.random() < _FORGETFUL_SHARE
            lessons.append(beliefs.lesson(truth, rng.getrandbits(64), forgetful))
    return Lessons.join(lessons)


def _play(engine: Engine, network: Network, rng: random.Random) -> list[Position]:
    """The full state at the start of one game, and wherever a seat had a choice."""
    styles: dict[int, Strategy] = {}
    position = engine.start()
    decisions = [position]
    while (mover := position.mover) != OVER:
        if mover == CHANCE:
            position = position.after(position.draw(rng.getrandbits(64)))
            continue
        codes = position.legal()
        if len(codes) > 1:
            decisions.append(position)
            if mover not in styles:
                (styles[mover],) = rng.choices(list(_STYLES), list(_STYLES.values()))
            view, seed = position.redact(mover), rng.getrandbits(64)
            codes = [_choose(styles[mover], view, codes, network, seed)]
        position = position.after(codes[0])
    return decisions


def _choose(style: Strategy, view: Position, codes: list[int], network: Network, seed: int) -> int:
    if style.style != "search":
        return pick_without_search(
            style, view, codes, network if style.uses_network else None, seed
        )
    search = ParallelSearch(
        style, view, codes, network=network, seed=seed, threads=1, time=None, iterations=None
    )
    return search.run().candidates[0].code
