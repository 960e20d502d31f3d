"""What the optimizer remembers, as a checkpoint stores it."""

import io
import json
import zipfile
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.typing import NDArray

from trove_bots.weights import little_endian
from trove_core.nn.layout import Layout

_VALUE, _POLICY = (0, 1, 2), (3, 4)
# Format 1 has the tables in the order in which they first learned, and may leave some out.
_ORDERS = ((), _VALUE, _POLICY, _VALUE + _POLICY, _POLICY + _VALUE)


@dataclass(frozen=True, slots=True)
class Moments:
    """AdamW's count of steps for each table, and its two moments, laid out as the weights are."""

    steps: tuple[int, ...]
    means: bytes
    squares: bytes

    def to_bytes(self) -> bytes:
        return json.dumps(self.steps).encode() + b"\n" + little_endian(self.means + self.squares)

    @classmethod
    def from_bytes(cls, data: bytes, layout: Layout, version: int) -> Self:
        """Raises a ValueError if *data* is not of a network with this *layout*."""
        sizes = [rows * columns for rows, columns in layout.tables().values()]
        try:
            if version == 1:
                steps, floats = _from_torch(data, sizes)
            else:
                line, _, rest = data.partition(b"\n")
                steps = np.array(json.loads(line), np.float64)
                floats = np.frombuffer(rest, "<f4").astype(np.float32)
        except (zipfile.BadZipFile, ArithmeticError, EOFError, KeyError, RuntimeError) as error:
            raise ValueError("its optimizer is damaged") from error
        except (TypeError, ValueError):
            raise ValueError("its optimizer is damaged, or of another network") from None
        if steps.shape != (len(sizes),) or len(floats) != 2 * sum(sizes):
            raise ValueError("its optimizer is of another network")
        means, squares = np.split(floats, 2)
        if not (np.isfinite(floats).all() and (squares >= 0).all() and _are_counts(steps)):
            raise ValueError("its optimizer holds a number that is out of range")
        return cls(tuple(map(int, steps)), means.tobytes(), squares.tobytes())

    def padded(self, layout: Layout, grown: Layout) -> Self:
        means, squares = (layout.pad(each, grown) for each in (self.means, self.squares))
        return replace(self, means=means, squares=squares)


def _are_counts(steps: NDArray[np.float64]) -> bool:
    return bool(((steps >= 0) & (steps < 2**53)).all())


def _from_torch(state: bytes, sizes: list[int]) -> tuple[NDArray[np.float64], NDArray[np.float32]]:
    """Reads the numbers that ``torch.save`` wrote, and never its pickle, which could run code.

    It is a zip that holds each tensor's bytes as ``data/0``, ``data/1`` and so on: three for each
    table that has learned.
    """
    tensors = _tensors(state)
    for order in _ORDERS:
        if [*map(len, tensors)] == [n for index in order for n in (1, sizes[index], sizes[index])]:
            tables = [[np.zeros(n, np.float32) for n in (1, size, size)] for size in sizes]
            for at, index in enumerate(order):
                tables[index] = tensors[3 * at : 3 * at + 3]
            steps, means, squares = zip(*tables, strict=True)
            return np.concatenate(steps).astype(np.float64), np.concatenate(means + squares)
    raise ValueError


def _tensors(state: bytes) -> list[NDArray[np.float32]]:
    with zipfile.ZipFile(io.BytesIO(state)) as archive:
        # A compressed entry could unpack to any size.
        if any(entry.compress_type != zipfile.ZIP_STORED for entry in archive.infolist()):
            raise ValueError
        kind = ">f4" if archive.read("archive/byteorder") == b"big" else "<f4"
        count = sum(name.startswith("archive/data/") for name in archive.namelist())
        stored = (archive.read(f"archive/data/{number}") for number in range(count))
        return [np.frombuffer(each, kind).astype(np.float32) for each in stored]
