"""The network in PyTorch: the twin of the core's nn/inference.pxd."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

from trove_core.nn.layout import Layout
from trove_core.nn.network import OUTPUTS

# The outputs start at zero, where the policy is the script and the beliefs are the plain odds.
_FIRST_SPREADS = {
    "value_input": 0.05,
    "value_hidden": 0.1,
    "policy_input": 0.05,
    "belief_input": 0.05,
}


class Model(nn.Module):
    """Its parameters are the core's tables, so they are saved by joining them."""

    value_input: Tensor
    value_hidden: Tensor
    value_output: Tensor
    policy_input: Tensor
    policy_output: Tensor
    belief_input: Tensor
    belief_output: Tensor

    def __init__(self, layout: Layout, floats: bytes | None, seed: int) -> None:
        super().__init__()
        generator = torch.Generator().manual_seed(seed)
        given = {} if floats is None else split_tables(layout, floats)
        for name, size in layout.tables().items():
            table = given.get(name, torch.zeros(size))
            # An input of zeros, as padding leaves a part that is new, could never learn.
            if name in _FIRST_SPREADS and not table.any():
                table = _FIRST_SPREADS[name] * torch.randn(size, generator=generator)
            self.register_parameter(name, nn.Parameter(table))

    def floats(self) -> bytes:
        return join_tables(self.parameters())

    def value_outputs(self, positions: NDArray[np.uint16]) -> Tensor:
        hidden = self.value_input[0] + sum_rows(self.value_input, positions)
        for layer in (self.value_hidden, self.value_output[:, :OUTPUTS]):
            hidden = torch.addmm(layer[-1], hidden.relu(), layer[:-1])
        return hidden

    def policy_corrections(
        self, contexts: NDArray[np.uint16], decision: Tensor, actions: NDArray[np.uint16]
    ) -> Tensor:
        """What to add to the script's logit of each action. *decision* indexes its context."""
        context = self.policy_input[0] + sum_rows(self.policy_input, contexts)
        hidden = context.index_select(0, decision) + sum_rows(self.policy_input, actions)
        return hidden.relu() @ self.policy_output[0]


@contextmanager
def one_thread() -> Iterator[None]:
    """More are no faster at this size, and would make the sums depend on the machine."""
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        yield
    finally:
        torch.set_num_threads(threads)


def split_tables(layout: Layout, floats: bytes) -> dict[str, Tensor]:
    sizes = layout.tables()
    ends = np.cumsum([rows * columns for rows, columns in sizes.values()])
    parts = np.split(np.frombuffer(floats, np.float32), ends[:-1])
    return {
        name: torch.tensor(part.reshape(size))
        for (name, size), part in zip(sizes.items(), parts, strict=True)
    }


def join_tables(tables: Iterable[Tensor]) -> bytes:
    return b"".join(table.detach().numpy().tobytes() for table in tables)


def sum_rows(table: Tensor, features: NDArray[np.uint16]) -> Tensor:
    used = features != 0
    counts = used.sum(axis=1)
    return functional.embedding_bag(
        torch.from_numpy(features[used].astype(np.int64)),
        table,
        torch.from_numpy(counts.cumsum() - counts),
        mode="sum",
    )
