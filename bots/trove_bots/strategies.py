"""The built-in strategies and levels, each a setting of the one search."""

from dataclasses import dataclass, replace
from typing import Literal, Self

from trove_core.search import searcher
from trove_core.search.params import SearchParams

# On components that it was not trained on, a network may misjudge who is ahead. Rollouts play by
# the real ones, so they get a say.
_FOREIGN_ROLLOUT_SHARE = 0.5


@dataclass(frozen=True)
class Strategy(SearchParams):
    """How to choose a move: a search's parameters, whether it is used, and its budget."""

    #: With "policy", the move is the evaluator's favourite, and a search serves only `analyse`.
    style: Literal["random", "policy", "search"] = "search"
    #: How far below its best, in logits, the policy may choose when it does not search.
    sloppiness: float = 0
    #: The budget when neither the caller nor the spec gives one.
    default_iterations: int = 1000
    #: Whether `default_iterations` is also the most, so that it plays alike on any machine.
    capped: bool = False
    #: The spec's own budget.
    iterations: int | None = None
    time: float | None = None

    @property
    def uses_network(self) -> bool:
        return self.evaluator == searcher.NETWORK

    def on_foreign_components(self) -> Self:
        """This strategy, for components that its network was not trained on."""
        return replace(self, rollout_share=_FOREIGN_ROLLOUT_SHARE)


_SCRIPT_SEARCH = Strategy(evaluator=searcher.SCRIPT, exploration=1.0)
_NETWORK_SEARCH = Strategy(evaluator=searcher.NETWORK, exploration=0.2)
_SCRIPT_ALONE = replace(_SCRIPT_SEARCH, style="policy", default_iterations=200, capped=True)
_NETWORK_ALONE = replace(_NETWORK_SEARCH, style="policy", default_iterations=200, capped=True)

STRATEGIES = {
    "random": Strategy(style="random"),
    "greedy": replace(_SCRIPT_SEARCH, style="policy"),
    "pimc": Strategy(method=searcher.DETERMINIZED_UCT),
    "ismcts": Strategy(),
    "mo-ismcts": Strategy(method=searcher.MULTIPLE_OBSERVERS),
    "guided": _SCRIPT_SEARCH,
    "beginner": replace(_SCRIPT_ALONE, sloppiness=18),
    "easy": replace(_SCRIPT_ALONE, sloppiness=6.5),
    "medium": replace(_NETWORK_ALONE, sloppiness=9.5),
    "hard": replace(_NETWORK_ALONE, sloppiness=3),
    "expert": replace(_NETWORK_SEARCH, beliefs=1, default_iterations=5000),
}
