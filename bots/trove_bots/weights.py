"""A network's file, and the networks that ship with the library.

The file is one line of JSON, and then the tables of ``trove_core.nn.layout`` as little-endian
32-bit floats. It needs no NumPy to read, which would double the time to a first move.
"""

import array
import functools
import hashlib
import json
import sys
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any, Self

from trove_core.nn.layout import Layout, Shape
from trove_core.nn.network import Network

FORMAT = 2
SHIPPED = Path(__file__).with_name("networks")


@dataclass(frozen=True)
class Weights:
    game: str
    layout: Layout
    #: A digest of the components that it was trained on, and their name.
    components: str
    components_name: str
    #: How it was trained, for people to read.
    training: dict[str, Any]
    #: In this machine's byte order.
    floats: bytes
    #: The file that it was read from, which padding and an older format leave as it is.
    source: bytes | None = field(default=None, compare=False, repr=False)
    _padded: dict[Shape, Self] = field(default_factory=dict, init=False, compare=False, repr=False)

    @functools.cached_property
    def network(self) -> Network:
        return Network(self.layout, self.floats)

    @functools.cached_property
    def digest(self) -> str:
        return hashlib.sha256(self.to_bytes()).hexdigest()[:16]

    def padded_to(self, shape: Shape) -> Self | None:
        """The same network for a game that has gained features, or None if they have changed."""
        grown = self.layout.grown_to(shape)
        if grown is None:
            return None
        if grown == self.layout:
            return self
        if shape not in self._padded:
            floats = self.layout.pad(self.floats, grown)
            self._padded[shape] = replace(self, layout=grown, floats=floats)
        return self._padded[shape]

    def to_bytes(self) -> bytes:
        if self.source is not None:
            return self.source
        header = {
            "format": FORMAT,
            "game": self.game,
            "layout": asdict(self.layout),
            "components": self.components,
            "components_name": self.components_name,
            "training": self.training,
        }
        return json.dumps(header).encode() + b"\n" + little_endian(self.floats)

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        """Raises a ValueError that says what is wrong."""
        line, _, floats = data.partition(b"\n")
        try:
            header = json.loads(line)
            version = header["format"]
        except (ValueError, KeyError, TypeError, RecursionError):
            raise ValueError("it is not a file of weights from trove-ai train") from None
        if version not in (1, FORMAT):
            raise ValueError(f"it has format {version!r}, but this release reads 1 to {FORMAT}")
        kinds = {"game": str, "components": str, "components_name": str, "training": dict}
        for key, kind in kinds.items():
            if not isinstance(header.get(key), kind):
                raise ValueError(f"its header's {key!r} is missing or wrong")
        if len(floats) % 4:
            raise ValueError("it is cut short")
        weights = cls(
            header["game"],
            _layout_in(header),
            header["components"],
            header["components_name"],
            header["training"],
            little_endian(floats),
            data,
        )
        _ = weights.network  # which checks the size, and each number
        return weights

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self).from_bytes, (self.to_bytes(),)


@functools.cache
def shipped_weights(game: str) -> Weights | None:
    path = SHIPPED / f"{game}.weights"
    return Weights.from_bytes(path.read_bytes()) if path.is_file() else None


def _layout_in(header: dict[str, Any]) -> Layout:
    key = "shape" if header["format"] == 1 else "layout"
    try:
        if key == "layout":
            return Layout(**header[key])
        revision, value_rows, policy_rows = header[key]
        return Layout(revision, value_rows, policy_rows, belief_rows=0)
    except (KeyError, TypeError, ValueError):
        raise ValueError(f"its header's {key!r} is missing or wrong") from None


def little_endian(floats: bytes) -> bytes:
    """From this machine's order, or back to it."""
    if sys.byteorder == "little":
        return floats
    swapped = array.array("f", floats)
    swapped.byteswap()
    return swapped.tobytes()
