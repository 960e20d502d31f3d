"""The sizes of a network's tables, and how tables for fewer features are made to fit."""

from dataclasses import dataclass, replace
from typing import Self

from trove_core.nn import network

#: An engine's ``network_shape``: the revision of its features, and their rows in each part.
Shape = tuple[int, int, int, int]
_FLOAT_BYTES = 4


@dataclass(frozen=True, slots=True)
class Layout:
    """A game only ever adds rows after those that it has, so that older weights can be padded."""

    revision: int
    value_rows: int
    policy_rows: int
    belief_rows: int
    #: The numbers in each row.
    value_width: int = network.BLOCK
    policy_width: int = network.BLOCK

    def __post_init__(self) -> None:
        rows = (self.revision, self.value_rows, self.policy_rows, self.belief_rows)
        widths = (self.value_width, self.policy_width)
        if not (
            all(type(each) is int for each in rows + widths)
            and all(0 < each < 2**16 for each in rows[:3])
            and 0 <= self.belief_rows < 2**16
            and all(0 < each <= network.MAX_WIDTH and each % network.BLOCK == 0 for each in widths)
        ):
            raise ValueError("no network has these sizes")

    @property
    def shape(self) -> Shape:
        return self.revision, self.value_rows, self.policy_rows, self.belief_rows

    def tables(self) -> dict[str, tuple[int, int]]:
        """The rows and columns of each table, in the order in which they are stored."""
        return {
            "value_input": (self.value_rows, self.value_width),
            "value_hidden": (self.value_width + 1, network.BLOCK),
            "value_output": (network.BLOCK + 1, network.BLOCK),
            "policy_input": (self.policy_rows + network.RATING_ROWS, self.policy_width),
            "policy_output": (1, self.policy_width),
            "belief_input": (self.belief_rows, network.BLOCK),
            "belief_output": (min(self.belief_rows, 1), network.BLOCK),
        }

    def grown_to(self, shape: Shape) -> Self | None:
        """This layout with the rows of *shape*, or None if it is for other features."""
        revision, value, policy, belief = shape
        if revision != self.revision or any(map(int.__gt__, self.shape, shape)):
            return None
        return replace(self, value_rows=value, policy_rows=policy, belief_rows=belief)

    def pad(self, floats: bytes, grown: Self) -> bytes:
        """Tables in this layout, with rows of zeros for the features that only *grown* has."""
        parts, start = [], 0
        for name, (rows, columns) in self.tables().items():
            row = columns * _FLOAT_BYTES
            # The script's ratings keep the last rows of the policy.
            split = start + row * (self.policy_rows if name == "policy_input" else rows)
            zeros = bytes(row * (grown.tables()[name][0] - rows))
            parts += [floats[start:split], zeros, floats[split : start + row * rows]]
            start += row * rows
        return b"".join(parts)
