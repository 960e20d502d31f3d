"""The built-in strategies and levels, each a setting of the one search."""

from dataclasses import dataclass, replace
from typing import Literal

from trove_core.search import searcher


@dataclass(frozen=True, slots=True)
class Strategy:
    """How to choose a move."""

    style: Literal["random", "script", "search"] = "search"
    method: int = searcher.SINGLE_OBSERVER
    #: Whether the game's script gives the priors and plays the rollouts.
    scripted: bool = False
    #: Whether the game's network, if it has one, corrects the priors and judges the leaves.
    learned: bool = False
    #: Steps of rollout before the network judges.
    horizon: int = 0
    exploration: float = 0.7
    #: In a game for points, the value of a logit of the network's prior, however long the search.
    #: Without it, a search spends goods on moves that only put off its rivals' turns.
    prior_weight: float = 0.01
    #: In a game for points, how much a seat believes of what a line does to its rivals' points.
    rival_weight: float = 0.1
    #: How far below its best, in logits, the script may choose when it does not search.
    sloppiness: float = 0
    #: How many fixed samples of the hidden facts determinized UCT searches.
    samples: int = 20
    #: The budget when neither the caller nor the spec gives one.
    default_iterations: int = 1000
    #: Whether `default_iterations` is also the most, so that it plays alike on any machine.
    capped: bool = False
    #: The spec's own budget.
    iterations: int | None = None
    time: float | None = None
    #: The size of each thread's node pool, at 32 bytes a node.
    nodes: int = 2_000_000


_GUIDED = Strategy(scripted=True, exploration=1.0)
_LEARNED = replace(_GUIDED, learned=True, exploration=0.2)
# These iterations serve only `analyse`.
_INSTINCTIVE = replace(_GUIDED, style="script", default_iterations=200, capped=True)
_PRACTISED = replace(_LEARNED, style="script", default_iterations=200, capped=True)

STRATEGIES = {
    "random": Strategy(style="random"),
    "greedy": replace(_GUIDED, style="script"),
    "pimc": Strategy(method=searcher.DETERMINIZED_UCT),
    "ismcts": Strategy(),
    "mo-ismcts": Strategy(method=searcher.MULTIPLE_OBSERVERS),
    "guided": _GUIDED,
    "beginner": replace(_INSTINCTIVE, sloppiness=18),
    "easy": replace(_INSTINCTIVE, sloppiness=6.5),
    "medium": replace(_PRACTISED, sloppiness=9.5),
    "hard": replace(_PRACTISED, sloppiness=3),
    "expert": replace(_LEARNED, default_iterations=5000),
}
