"""Fits the network to one generation of examples."""

import io
import math
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from trove_ai.training._examples import Examples
from trove_ai.training._model import Model
from trove_ai.training._moments import read_moments
from trove_core.position import Engine

_POSITIONS_PER_BATCH = 512
_DECISIONS_PER_BATCH = 256
_POLICY_PASSES = 2
_FIRST_RATE = 3e-3
_LAST_RATE = 1.5e-4


class Learner:
    def __init__(self, engine: Engine, floats: bytes | None, seed: int) -> None:
        assert engine.network_shape is not None
        self.model = Model(engine.network_shape, floats, seed)
        self._for_points = engine.for_points
        self._optimizer = torch.optim.AdamW(self.model.parameters(), weight_decay=0.02, fused=True)

    def fit(self, examples: Examples, progress: float, seed: int) -> tuple[float, float]:
        """The mean value loss and policy loss. *progress* runs from 0 to 1, and sets the rate."""
        rate = _LAST_RATE + (_FIRST_RATE - _LAST_RATE) * (1 + math.cos(math.pi * progress)) / 2
        for group in self._optimizer.param_groups:
            group["lr"] = rate
        rng = np.random.default_rng(seed)
        starts = examples.counts.cumsum() - examples.counts
        value_losses = [
            self._step(self._value_loss(examples, batch))
            for batch in _batches(len(examples.values), _POSITIONS_PER_BATCH, rng)
        ]
        policy_losses = [
            self._step(self._policy_loss(examples, starts, batch))
            for _ in range(_POLICY_PASSES)
            for batch in _batches(len(examples.counts), _DECISIONS_PER_BATCH, rng)
        ]
        return float(np.mean(value_losses or 0)), float(np.mean(policy_losses or 0))

    def optimizer_state(self) -> bytes:
        buffer = io.BytesIO()
        torch.save(self._optimizer.state_dict(), buffer)
        return buffer.getvalue()

    def restore_optimizer(self, state: bytes) -> None:
        """Raises a ValueError if *state* is not an `optimizer_state` of such a network."""
        tables = list(self.model.parameters())
        moments = {
            index: {
                "step": torch.tensor(step[0]),
                "exp_avg": torch.tensor(mean).view_as(tables[index]),
                "exp_avg_sq": torch.tensor(square).view_as(tables[index]),
            }
            for index, (step, mean, square) in read_moments(
                state, [table.numel() for table in tables]
            ).items()
        }
        self._optimizer.load_state_dict(self._optimizer.state_dict() | {"state": moments})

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
