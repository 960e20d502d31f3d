"""The network in PyTorch: the twin of the core's nn/inference.pxd."""

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

from trove_core.nn.network import OUTPUTS, WIDTH, table_rows


class Model(nn.Module):
    """Its parameters are the core's five tables, so they are saved by joining them."""

    def __init__(self, shape: tuple[int, int, int], floats: bytes | None, seed: int) -> None:
        super().__init__()
        rows = table_rows(shape)
        if floats is None:
            # The outputs start at zero, where the policy is the script.
            generator = torch.Generator().manual_seed(seed)
            tables = [
                spread * torch.randn(count, WIDTH, generator=generator)
                for count, spread in zip(rows, (0.05, 0.15, 0.0, 0.05, 0.0), strict=True)
            ]
        else:
            joined = torch.frombuffer(bytearray(floats), dtype=torch.float32).view(-1, WIDTH)
            tables = [table.clone() for table in joined.split(list(rows))]  # type: ignore[no-untyped-call]
        parameters = map(nn.Parameter, tables)
        self.value_input, self.value_hidden, self.value_output = (next(parameters) for _ in "123")
        self.policy_input, self.policy_output = parameters

    def floats(self) -> bytes:
        return torch.cat([table.detach() for table in self.parameters()]).numpy().tobytes()

    def value_outputs(self, positions: NDArray[np.uint16]) -> Tensor:
        hidden = self.value_input[0] + _sum_rows(self.value_input, positions)
        for layer in (self.value_hidden, self.value_output[:, :OUTPUTS]):
            hidden = torch.addmm(layer[-1], hidden.relu(), layer[:-1])
        return hidden

    def policy_corrections(
        self, contexts: NDArray[np.uint16], decision: Tensor, actions: NDArray[np.uint16]
    ) -> Tensor:
        """What to add to the script's logit of each action. *decision* indexes its context."""
        context = self.policy_input[0] + _sum_rows(self.policy_input, contexts)
        hidden = context.index_select(0, decision) + _sum_rows(self.policy_input, actions)
        return hidden.relu() @ self.policy_output[0]


def _sum_rows(table: Tensor, features: NDArray[np.uint16]) -> Tensor:
    used = features != 0
    counts = used.sum(axis=1)
    return functional.embedding_bag(
        torch.from_numpy(features[used].astype(np.int64)),
        table,
        torch.from_numpy(counts.cumsum() - counts),
        mode="sum",
    )
