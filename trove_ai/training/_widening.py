"""Makes a network as wide as its game now asks, without changing what it says."""

from dataclasses import replace

import numpy as np

from trove_bots.weights import Weights

_SPREAD = 0.03


def widened(weights: Weights, widths: tuple[int, int], seed: int) -> Weights:
    """The new units get random inputs, so that they can learn, and outputs of zero."""
    old = weights.layout
    new = replace(
        old,
        value_width=max(old.value_width, widths[0]),
        policy_width=max(old.policy_width, widths[1]),
    )
    if new == old:
        return weights
    rng, floats, tables = np.random.default_rng(seed), np.frombuffer(weights.floats, np.float32), []
    for name, (rows, columns) in old.tables().items():
        before, floats = floats[: rows * columns].reshape(rows, columns), floats[rows * columns :]
        size = new.tables()[name]
        table = rng.normal(0, _SPREAD, size) if name.endswith("_input") else np.zeros(size)
        # The bias of the hidden layer is its last row.
        kept_rows = [*range(rows - 1), -1] if name == "value_hidden" else slice(None)
        table[kept_rows, :columns] = before
        tables.append(table.astype(np.float32).tobytes())
    return replace(weights, layout=new, floats=b"".join(tables), source=None)
