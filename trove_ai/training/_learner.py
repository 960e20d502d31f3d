"""Fits the network to one generation of examples."""

import math
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from trove_ai.training._examples import Examples
from trove_ai.training._model import Model, join_tables, one_thread, split_tables
from trove_ai.training._moments import Moments
from trove_core.nn.layout import Layout
from trove_core.position import Engine

_POSITIONS_PER_BATCH = 512
_DECISIONS_PER_BATCH = 256
_POLICY_PASSES = 2
_FIRST_RATE = 3e-3
_LAST_RATE = 1.5e-4


class Learner:
    def __init__(self, engine: Engine, layout: Layout, floats: bytes | None, seed: int) -> None:
        self.layout = layout
        self.model = Model(layout, floats, seed)
        self._for_points = engine.for_points
        self._optimizer = torch.optim.AdamW(self.model.parameters(), weight_decay=0.02, fused=True)

    @one_thread()
    def fit(
        self, examples: Examples, progress: float, seed: int, value_passes: int = 1
    ) -> tuple[float, float]:
        """The mean value loss and policy loss. *progress* runs from 0 to 1, and sets the rate."""
        rate = _LAST_RATE + (_FIRST_RATE - _LAST_RATE) * (1 + math.cos(math.pi * progress)) / 2
        for group in self._optimizer.param_groups:
            group["lr"] = rate
        rng = np.random.default_rng(seed)
        starts = examples.counts.cumsum() - examples.counts
        value_losses = [
            self._step(self._value_loss(examples, batch))
            for _ in range(value_passes)
            for batch in _batches(len(examples.values), _POSITIONS_PER_BATCH, rng)
        ]
        policy_losses = [
            self._step(self._policy_loss(examples, starts, batch))
            for _ in range(_POLICY_PASSES)
            for batch in _batches(len(examples.counts), _DECISIONS_PER_BATCH, rng)
        ]
        return float(np.mean(value_losses or 0)), float(np.mean(policy_losses or 0))

    def moments(self) -> Moments:
        tables = list(self.model.parameters())
        states = [self._optimizer.state.get(table, {}) for table in tables]
        means, squares = (
            join_tables(
                state.get(key, torch.zeros_like(table))
                for state, table in zip(states, tables, strict=True)
            )
            for key in ("exp_avg", "exp_avg_sq")
        )
        return Moments(tuple(int(state.get("step", 0)) for state in states), means, squares)

    def restore(self, moments: Moments) -> None:
        means, squares = (
            split_tables(self.layout, each).values() for each in (moments.means, moments.squares)
        )
        state = {
            index: {"step": torch.tensor(float(step)), "exp_avg": mean, "exp_avg_sq": square}
            for index, (step, mean, square) in enumerate(
                zip(moments.steps, means, squares, strict=True)
            )
        }
        self._optimizer.load_state_dict(self._optimizer.state_dict() | {"state": state})

    def _step(self, loss: Tensor) -> float:
        self._optimizer.zero_grad()
        loss.backward()  # type: ignore[no-untyped-call]
        self._optimizer.step()
        return loss.item()

    def _value_loss(self, examples: Examples, batch: NDArray[Any]) -> Tensor:
        targets = torch.from_numpy(examples.values[batch])
        outputs = self.model.value_outputs(examples.positions[batch])
        if self._for_points:
            return torch.nn.functional.mse_loss(outputs[:, 0], targets[:, 0])
        logits = outputs.masked_fill(targets < 0, -1e4)
        return torch.nn.functional.cross_entropy(logits, targets.clamp(min=0))

    def _policy_loss(self, examples: Examples, starts: NDArray[Any], batch: NDArray[Any]) -> Tensor:
        counts = examples.counts[batch]
        owner = np.repeat(np.arange(len(batch)), counts)
        slot = np.arange(len(owner)) - (counts.cumsum() - counts)[owner]
        rows = starts[batch][owner] + slot
        decision = torch.from_numpy(owner)
        logits = torch.from_numpy(examples.script_logits[rows]) + self.model.policy_corrections(
            examples.contexts[batch], decision, examples.actions[rows]
        )
        table = torch.full((len(batch), int(counts.max())), -1e4)
        totals = table.index_put((decision, torch.from_numpy(slot)), logits).logsumexp(dim=1)
        surprise = totals.index_select(0, decision) - logits
        return surprise @ torch.from_numpy(examples.policy[rows]) / len(batch)


def _batches(count: int, size: int, rng: np.random.Generator) -> list[NDArray[Any]]:
    return np.array_split(rng.permutation(count), math.ceil(count / size)) if count else []
