"""What a seat that plays alone for points learns from beam searches through whole games."""

from dataclasses import asdict, dataclass

import numpy as np

from trove_ai.training._examples import Examples
from trove_core.nn import network
from trove_core.position import Engine
from trove_core.search.beam import Beam

_WIDTH = 32


@dataclass(frozen=True, slots=True)
class BeamRecipe:
    """How a beam searches, and what is learned from it. Costs and bonuses are in points."""

    #: How many ways to play each turn are tried, the likeliest first.
    endings: int = 32
    #: Against a way: the policy's dislike, the tries already made from its fork, and luck.
    doubt: float = 1.5
    crowding: float = 0.4
    noise: float = 0.7
    #: For a position whose features few others in the beam have.
    novelty: float = 4
    #: Against a move that the value cannot tell from one that was tried before it.
    twin_cost: float = 0.3
    #: The policy's target is the share `kept` of its logits, plus each action's worth over this.
    temperature: float = 0.7
    kept: float = 0.4
    untried_cost: float = 3
    #: The share of turns that teach the policy.
    decision_share: float = 0.25
    #: How often a position is an example, and how often a step of the best game is.
    position_repeats: int = 2
    best_repeats: int = 6


def search_game(engine: Engine, net: network.Network, seed: int) -> Examples:
    """The examples from one beam."""
    beam = Beam(engine, net, asdict(BeamRecipe()), _WIDTH, seed)
    beam.play()
    data = {name: bytearray(each) for name, each in beam.examples().items()}
    targets = np.frombuffer(data["values"], np.float32)
    values = np.zeros((len(targets), network.OUTPUTS), np.float32)
    values[:, 0] = targets
    return Examples(
        np.frombuffer(data["positions"], np.uint16).reshape(-1, network.POSITION_FEATURES),
        values,
        np.frombuffer(data["contexts"], np.uint16).reshape(-1, network.CONTEXT_FEATURES),
        np.frombuffer(data["counts"], np.int32),
        np.frombuffer(data["actions"], np.uint16).reshape(-1, network.ACTION_FEATURES),
        np.frombuffer(data["script_logits"], np.float32),
        np.frombuffer(data["policy"], np.float32),
    )
