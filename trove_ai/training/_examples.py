"""Self-play's examples as NumPy arrays, and the policy's targets."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, fields, replace
from typing import Self

import numpy as np
from numpy.typing import NDArray

from trove_core.nn import network
from trove_core.position import Engine
from trove_core.search import searcher
from trove_core.search.params import SearchParams
from trove_core.search.selfplay import SelfPlay

_LOGITS_PER_WIN = 30.0
_PRIOR_VISITS = 2.0
_WARM_UP_GENERATIONS = 3
_SEARCH = SearchParams(
    evaluator=searcher.NETWORK, nodes=1_000_000, exploration=0.1, patience=3, policy_rollouts=True
)


@dataclass(frozen=True, slots=True)
class Recipe:
    """How one generation plays, and what it learns from."""

    #: The search of a decision that becomes an example.
    search: SearchParams = _SEARCH
    iterations: int = 96
    #: If not 0, every move is chosen by a search of so many iterations.
    move_iterations: int = 0
    #: Else it is drawn at the policy's odds, raised to a power from 2 to this for each game.
    sharpest: float = 2
    #: A move with lower odds than these, against the likeliest, counts as a stray.
    least_odds: float = 0
    #: The share of moves made at random, so that the value sees what bad moves do.
    stray_share: float = 0.01
    #: The lambda of TD(lambda), from one judged position to the next.
    trace: float = 0.9
    #: The shares of judged positions, and of decisions, that become examples.
    position_share: float = 0.25
    decision_share: float = 0.025
    #: How much of what the policy has added to the script stays in its next target.
    kept: float = 0.9
    #: How often the value is fitted to each example.
    value_passes: int = 1
    #: Whether a seat that plays alone also learns from beam searches: see _planning.py.
    beams: bool = False


# Points tell far more than a win does, and a careless move blurs them more.
_FOR_POINTS = Recipe(
    # Its values become the policy's targets, so nothing is added to them or left out.
    search=replace(
        _SEARCH,
        exploration=1,
        inner_share=0.05,
        patience=0,
        prior_weight=0,
        rival_weight=1,
        sensible=True,
    ),
    iterations=32,
    sharpest=12,
    least_odds=0.6,
    stray_share=0.015,
    trace=0.85,
    position_share=1,
    kept=0.95,
    beams=True,
)
# A value that has seen only the policy play counts on mistakes that a search does not make.
_SEARCHING_EVERY_MOVE = Recipe(
    # It goes by the value and hardly by the policy, so that it plays the moves that the value
    # overrates, and the value learns better.
    search=replace(_SEARCH, prior_start=0.02, prior_weight=0, opening_share=0.5),
    iterations=64,
    move_iterations=12,
    stray_share=0.04,
    trace=0.7,
    position_share=1,
    decision_share=0.08,
    kept=0.97,
    value_passes=2,
)


def recipe_for(engine: Engine, generation: int, generations: int, from_nothing: bool) -> Recipe:
    """For a *generation* that is counted from 1."""
    recipe = _FOR_POINTS if engine.for_points else Recipe()
    if from_nothing and generation <= min(_WARM_UP_GENERATIONS, generations // 2):
        # Until the value has learned something, it learns from results alone, with no search.
        return replace(recipe, trace=1, decision_share=0, beams=False)
    if engine.for_points or (from_nothing and generation <= generations // 2):
        return recipe
    return _SEARCHING_EVERY_MOVE


def play_games(
    engine: Engine, net: network.Network, recipe: Recipe, games: int, seed: int
) -> tuple[dict[str, bytes], list[float]]:
    """The examples from some games, and each seat's total score."""
    player = SelfPlay(engine, net, asdict(recipe), seed)
    scores = [player.play().scores() for _ in range(games)]
    return player.examples(), [sum(seat) for seat in zip(*scores, strict=True)]


@dataclass(frozen=True, slots=True)
class Examples:
    positions: NDArray[np.uint16]
    #: For each position, a target for each output, or -1 where no seat uses it. In a game for
    #: points, only the first is used.
    values: NDArray[np.float32]
    contexts: NDArray[np.uint16]
    #: For each decision, how many of the rows below are its actions.
    counts: NDArray[np.int32]
    actions: NDArray[np.uint16]
    script_logits: NDArray[np.float32]
    policy: NDArray[np.float32]

    @classmethod
    def gather(cls, parts: Sequence[dict[str, bytes]], kept: float) -> Self:
        joined = {name: bytearray().join(part[name] for part in parts) for name in parts[0]}

        def features(name: str, width: int) -> NDArray[np.uint16]:
            return np.frombuffer(joined[name], np.uint16).reshape(-1, width)

        counts = np.frombuffer(joined["counts"], np.int32)
        figures = np.frombuffer(joined["figures"], np.float32).reshape(-1, 4)
        return cls(
            features("positions", network.POSITION_FEATURES),
            np.frombuffer(joined["values"], np.float32).reshape(-1, network.OUTPUTS),
            features("contexts", network.CONTEXT_FEATURES),
            counts,
            features("actions", network.ACTION_FEATURES),
            figures[:, 0].copy(),
            improved_policy(figures, counts, kept),
        )

    @classmethod
    def join(cls, parts: Sequence[Self]) -> Self:
        names = [each.name for each in fields(cls)]
        return cls(*(np.concatenate([getattr(part, name) for part in parts]) for name in names))


def improved_policy(
    figures: NDArray[np.float32], counts: NDArray[np.int32], kept: float
) -> NDArray[np.float32]:
    """The old policy, drawn back toward the script and then moved by what the search found.

    Visit counts would teach little, since in so short a search they mostly repeat the prior.
    Drawing back keeps the script's sense of purpose wherever all moves are worth the same.
    """
    script, policy, visits, totals = figures.T.astype(np.float64)
    decision = np.repeat(np.arange(len(counts)), counts)
    mean = (np.bincount(decision, totals) / np.bincount(decision, visits))[decision]
    advantage = (totals - visits * mean) / (visits + _PRIOR_VISITS)
    logits = script + kept * (policy - script) + _LOGITS_PER_WIN * advantage
    best = np.full(len(counts), -np.inf)
    np.maximum.at(best, decision, logits)
    odds = np.exp(logits - best[decision])
    return np.asarray(odds / np.bincount(decision, odds)[decision], np.float32)
