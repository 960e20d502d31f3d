"""A generation in which a seat that plays alone for points learns from beam searches."""

from dataclasses import asdict, dataclass, fields

import numpy as np

from trove_ai.training._examples import Examples
from trove_core.nn import network
from trove_core.position import Engine
from trove_core.search.beam import Beam


@dataclass(frozen=True, slots=True)
class BeamRecipe:
    """How a beam searches, and what is learned from it. Costs and bonuses are in points."""

    endings: int = 32
    doubt: float = 1.5
    crowding: float = 0.4
    noise: float = 0.7
    novelty: float = 4
    twin_cost: float = 0.3
    temperature: float = 0.7
    kept: float = 0.4
    untried_cost: float = 3
    decision_share: float = 0.5
    position_repeats: int = 2
    best_repeats: int = 6


def search_game(
    engine: Engine, net: network.Network, recipe: BeamRecipe, width: int, seed: int, start=None, whims={}
) -> tuple[Examples, float]:
    """The examples from one beam, and the score of the best game that it found."""
    beam = Beam(engine, net, asdict(recipe), width, seed)
    global END
    END = beam.play(start or engine.start(), whims)
    (score,) = END.scores()
    data = {name: bytearray(each) for name, each in beam.examples().items()}
    targets = np.frombuffer(data["values"], np.float32)
    values = np.zeros((len(targets), network.OUTPUTS), np.float32)
    values[:, 0] = targets
    examples = Examples(
        np.frombuffer(data["positions"], np.uint16).reshape(-1, network.POSITION_FEATURES),
        values,
        np.frombuffer(data["contexts"], np.uint16).reshape(-1, network.CONTEXT_FEATURES),
        np.frombuffer(data["counts"], np.int32),
        np.frombuffer(data["actions"], np.uint16).reshape(-1, network.ACTION_FEATURES),
        np.frombuffer(data["script_logits"], np.float32),
        np.frombuffer(data["policy"], np.float32),
    )
    return examples, score


def joined(parts: list[Examples]) -> Examples:
    names = (each.name for each in fields(Examples))
    return Examples(*(np.concatenate([getattr(part, name) for part in parts]) for name in names))
