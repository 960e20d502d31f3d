"""What a training run needs in order to go on: a zip of its plan, weights and optimizer."""

import io
import json
import zipfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, Self

from pydantic import Field

from trove_ai._io.files import read_bytes
from trove_ai._io.validation import Model, read_document
from trove_ai._io.wording import quoted
from trove_ai._model.registry import find_ruleset
from trove_ai._players.weights import fitted
from trove_ai.errors import FormatError, UsageError
from trove_ai.training._moments import Moments
from trove_bots.weights import Weights

_FORMAT = 2


class _Header(Model):
    format: Literal[1, 2]
    plan: dict[str, Any]
    done: int = Field(ge=0)


@dataclass(frozen=True, slots=True)
class Checkpoint:
    plan: dict[str, Any]
    generations_done: int
    weights: Weights
    moments: Moments

    def to_bytes(self) -> bytes:
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w") as archive:
            header = {"format": _FORMAT, "plan": self.plan, "done": self.generations_done}
            archive.writestr("run.json", json.dumps(header))
            archive.writestr("weights", self.weights.to_bytes())
            archive.writestr("optimizer", self.moments.to_bytes())
        return buffer.getvalue()

    @classmethod
    def load(cls, path: Path, plan: dict[str, Any]) -> Self:
        """The checkpoint at *path*, which must be of a run with the same *plan*."""
        data = read_bytes(path)
        try:
            run, weights, optimizer = _unzipped(data)
            header = _Header.read(read_document(run, "run.json", _FORMAT), "run.json")
            stored = Weights.from_bytes(weights)
        except ValueError as error:
            raise FormatError(f"cannot resume from {path}: {error}") from None
        for key in plan | header.plan:
            if header.plan.get(key) != (value := plan.get(key)):
                raise UsageError(
                    f"{path} is of a run with {key} {quoted(header.plan.get(key))}, not {value!r}; "
                    "write to another file, or start again with --force"
                )
        try:
            grown = fitted(stored, find_ruleset(plan["game"], None, None, None))
            if header.done > plan["generations"]:
                raise ValueError("it has done more generations than were planned")
            moments = Moments.from_bytes(optimizer, stored.layout, header.format)
        except ValueError as error:
            raise FormatError(f"cannot resume from {path}: {error}") from None
        return cls(header.plan, header.done, grown, moments.padded(stored.layout, grown.layout))


def _unzipped(data: bytes) -> list[bytes]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            # We never compress one, and a compressed entry could unpack to any size.
            if any(entry.compress_type != zipfile.ZIP_STORED for entry in archive.infolist()):
                raise ValueError("it is compressed, so it is not as trove-ai train wrote it")
            return [archive.read(name) for name in ("run.json", "weights", "optimizer")]
    except (zipfile.BadZipFile, EOFError, KeyError, OverflowError, RuntimeError) as error:
        raise ValueError(f"it is damaged, or no checkpoint: {quoted(str(error))}") from None
