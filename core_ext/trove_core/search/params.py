"""Every tunable of the search, for play and for self-play. params.pxd is the core's copy."""

from dataclasses import dataclass

from trove_core.search import searcher


@dataclass(frozen=True)
class SearchParams:
    """How to search. The defaults are plain information-set MCTS with random rollouts."""

    #: Which trees are grown: one of the methods in `searcher`, which ismcts.pxd describes.
    method: int = searcher.SINGLE_OBSERVER
    #: How many fixed samples of the hidden facts determinized UCT searches.
    samples: int = 20
    #: The size of each thread's node pool, at 32 bytes a node.
    nodes: int = 2_000_000
    #: What gives the priors and a leaf's value: `searcher.UNIFORM`, `SCRIPT` or `NETWORK`. If the
    #: game lacks it, the one before it serves.
    evaluator: int = searcher.UNIFORM
    #: How far the network's beliefs sway the samples of the hidden facts: from 0, which leaves them
    #: at their plain odds, to 1.
    beliefs: float = 0
    #: Whether it leaves out the moves that the game calls waste, for every seat.
    sensible: bool = False

    #: The constant of UCB1, or with priors, of PUCT.
    exploration: float = 0.7
    #: Exploration below the root, as a share of that. A trial move there lowers the value of the
    #: root's action, and so blames it for a mistake that nobody would make.
    inner_share: float = 1
    #: The share of the prior that is spread evenly, so that the search can overrule any rating.
    script_even_share: float = 0.15
    network_even_share: float = 0.08
    #: The value of a logit of the network's prior, however long the search: at the root, and in a
    #: game for points at every node. Without it, a search follows the value's errors, and spends
    #: goods on moves that only put off its rivals' turns.
    prior_weight: float = 0.01

    #: With the network, the root of a game that is won is a contest: see halving.pxd. Its first
    #: round takes as many of the likeliest actions as this share of the budget allows.
    opening_share: float = 0.15
    #: A logit's head start in that contest, in wins. It fades as the rounds add up.
    prior_start: float = 0.3
    #: How many visits a move needs before the tree grows past the chance step that follows it.
    #: Until then that step is left to the evaluator, which has no luck of one outcome to average.
    patience: int = 0

    #: Steps of rollout before the network values a leaf.
    horizon: int = 0
    #: Whether the network's policy plays those steps, and any more until the position is settled
    #: enough to be valued. If not, the script does.
    policy_rollouts: bool = False
    #: In a game for points, how much a seat believes of what a line does to its rivals' points.
    #: A move changes them little, and their forecast mostly by its own noise.
    rival_weight: float = 0.1
