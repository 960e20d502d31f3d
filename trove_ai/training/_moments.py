"""Reads the numbers of a saved optimizer, and never its pickle, which could run code.

``torch.save`` writes a zip that holds each tensor's bytes as ``data/0``, ``data/1`` and so on.
AdamW has three tensors for each table that has learned: its count of steps and its two moments.
"""

import io
import zipfile
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

_VALUE, _POLICY = (0, 1, 2), (3, 4)
# Tables are saved in the order in which they first learned, and a short run may leave some out.
_ORDERS = ((), _VALUE, _POLICY, _VALUE + _POLICY, _POLICY + _VALUE)


def read_moments(state: bytes, sizes: Sequence[int]) -> dict[int, list[NDArray[np.float32]]]:
    """The three tensors of each table, flat, by its index in *sizes*."""
    try:
        tensors = _tensors(state)
    except (zipfile.BadZipFile, EOFError, KeyError, OverflowError, RuntimeError, ValueError):
        raise ValueError("its optimizer is damaged") from None
    if not all(np.isfinite(each).all() for each in tensors):
        raise ValueError("its optimizer holds a number that is not finite")
    for order in _ORDERS:
        if [*map(len, tensors)] == [n for index in order for n in (1, sizes[index], sizes[index])]:
            return {index: tensors[3 * at : 3 * at + 3] for at, index in enumerate(order)}
    raise ValueError("its optimizer is of another network")


def _tensors(state: bytes) -> list[NDArray[np.float32]]:
    with zipfile.ZipFile(io.BytesIO(state)) as archive:
        # A compressed entry could unpack to any size.
        if any(entry.compress_type != zipfile.ZIP_STORED for entry in archive.infolist()):
            raise ValueError
        kind = ">f4" if archive.read("archive/byteorder") == b"big" else "<f4"
        count = sum(name.startswith("archive/data/") for name in archive.namelist())
        stored = (archive.read(f"archive/data/{number}") for number in range(count))
        return [np.frombuffer(each, kind).astype(np.float32) for each in stored]
