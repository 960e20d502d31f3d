"""A network's file, and the networks that ship with the library.

The file is one line of JSON, and then the tables of ``trove_core.nn.network`` as little-endian
32-bit floats. It needs no NumPy to read, which would double the time to a first move.
"""

import array
import functools
import hashlib
import json
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from trove_core.nn.network import Network

FORMAT = 1
SHIPPED = Path(__file__).with_name("networks")


@dataclass(frozen=True)
class Weights:
    game: str
    #: The game's feature revision, and the rows of its value and policy features.
    shape: tuple[int, int, int]
    #: A digest of the components that it was trained on, and their name.
    components: str
    components_name: str
    #: How it was trained, for people to read.
    training: dict[str, Any]
    #: In this machine's byte order.
    floats: bytes

    @functools.cached_property
    def network(self) -> Network:
        return Network(self.shape, self.floats)

    @functools.cached_property
    def digest(self) -> str:
        return hashlib.sha256(self.to_bytes()).hexdigest()[:16]

    def to_bytes(self) -> bytes:
        header = {
            "format": FORMAT,
            "game": self.game,
            "shape": self.shape,
            "components": self.components,
            "components_name": self.components_name,
            "training": self.training,
        }
        return json.dumps(header).encode() + b"\n" + _little_endian(self.floats)

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        """Raises a ValueError that says what is wrong."""
        line, _, floats = data.partition(b"\n")
        try:
            header = json.loads(line)
            version = header["format"]
        except (ValueError, KeyError, TypeError, RecursionError):
            raise ValueError("it is not a file of weights from trove-ai train") from None
        if version != FORMAT:
            raise ValueError(f"it has format {version!r}, but this release reads format {FORMAT}")
        kinds = {"game": str, "shape": list, "components": str, "components_name": str}
        for key, kind in (kinds | {"training": dict}).items():
            if not isinstance(header.get(key), kind):
                raise ValueError(f"its header's {key!r} is missing or wrong")
        shape = header["shape"]
        if len(shape) != 3 or not all(type(each) is int and 0 < each < 2**16 for each in shape):
            raise ValueError("its header's 'shape' is wrong")
        if len(floats) % 4:
            raise ValueError("it is cut short")
        weights = cls(
            header["game"],
            (shape[0], shape[1], shape[2]),
            header["components"],
            header["components_name"],
            header["training"],
            _little_endian(floats),
        )
        _ = weights.network  # which checks the size, and each number
        return weights

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self).from_bytes, (self.to_bytes(),)


@functools.cache
def shipped_weights(game: str) -> Weights | None:
    path = SHIPPED / f"{game}.weights"
    return Weights.from_bytes(path.read_bytes()) if path.is_file() else None


def _little_endian(floats: bytes) -> bytes:
    """From this machine's order, or back to it."""
    if sys.byteorder == "little":
        return floats
    swapped = array.array("f", floats)
    swapped.byteswap()
    return swapped.tobytes()
