"""The built-in strategies and levels, each a setting of the one search."""

from dataclasses import dataclass, replace
from typing import Literal

from trove_core.search import searcher
from trove_core.search.params import SearchParams


@dataclass(frozen=True)
class Strategy(SearchParams):
    """How to choose a move: a search's parameters, whether it is used, and its budget."""

    #: With "policy", the move is the evaluator's favourite, and a search serves only `analyse`.
    style: Literal["random", "policy", "search"] = "search"
    #: Without a search: how far below its best, in logits, the policy may choose; the share that it
    #: takes in of what the network adds to the script; and how far its temper, whether greedy or
    #: timid, sways it on a bold move.
    sloppiness: float = 0
    insight: float = 1
    temper: float = 0
    #: The budget when neither the caller nor the spec gives one.
    default_iterations: int = 1000
    #: Whether `default_iterations` is also the most, so that it plays alike on any machine.
    capped: bool = False
    #: The spec's own budget.
    iterations: int | None = None
    time: float | None = None
    turn_time: float | None = None

    @property
    def uses_network(self) -> bool:
        return self.evaluator == searcher.NETWORK


_SCRIPT_SEARCH = Strategy(evaluator=searcher.SCRIPT, exploration=1.0)
_EXPERT = Strategy(
    evaluator=searcher.NETWORK,
    beliefs=1,
    sensible=True,
    exploration=0.2,
    patience=3,
    policy_rollouts=True,
    default_iterations=5000,
)
#: The skill from which a bot searches and reads tells, and its iterations there.
_SEARCHES_FROM = 0.8
_FEWEST_ITERATIONS = 8
#: From the weakest up.
SKILLS = {"beginner": 0, "easy": 0.25, "medium": 0.5, "hard": 0.75, "expert": 1}


def at_skill(skill: float) -> Strategy:
    """From rules of thumb and a strong temper at 0, through the network, to the full search."""
    if skill >= _SEARCHES_FROM:
        share = (skill - _SEARCHES_FROM) / (1 - _SEARCHES_FROM)
        growth = (_EXPERT.default_iterations / _FEWEST_ITERATIONS) ** share
        iterations = round(_FEWEST_ITERATIONS * growth)
        return replace(_EXPERT, beliefs=share, default_iterations=iterations, capped=skill < 1)
    share = skill / _SEARCHES_FROM
    return replace(
        _EXPERT,
        style="policy",
        beliefs=0,
        sloppiness=1.2 + 3.5 * (1 - share),
        insight=share**1.9,
        temper=2 * (1 - share),
        default_iterations=200,
        capped=True,
    )


STRATEGIES = {
    "random": Strategy(style="random"),
    "greedy": replace(_SCRIPT_SEARCH, style="policy"),
    "pimc": Strategy(method=searcher.DETERMINIZED_UCT),
    "ismcts": Strategy(),
    "mo-ismcts": Strategy(method=searcher.MULTIPLE_OBSERVERS),
    "guided": _SCRIPT_SEARCH,
    **{level: at_skill(skill) for level, skill in SKILLS.items()},
}
