"""The two files of a training run: its weights, and the checkpoint beside them."""

import contextlib
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from trove_ai._io.distinct_files import check_distinct
from trove_ai._io.output import OccupiedError, Output, check_writable
from trove_ai.errors import TroveError
from trove_ai.training._checkpoint import Checkpoint
from trove_bots.weights import Weights


class RunFiles:
    """Checks both files at once, and reads the `checkpoint` to go on from, if there is one."""

    def __init__(
        self, path: Path, plan: dict[str, Any], inputs: Iterable[Path], *, force: bool
    ) -> None:
        check_writable(path)
        kept = _checkpoint_of(path)
        check_distinct({"the weights": path, "the checkpoint": kept}, inputs)
        # Loading it is the test of what it holds, and says more about a refusal.
        self._kept = Output(kept, replaces=lambda held: True, kind="a checkpoint")
        self.checkpoint: Checkpoint | None = None
        if kept.exists() and kept.stat().st_size:
            with contextlib.suppress(TroveError) if force else contextlib.nullcontext():
                self.checkpoint = Checkpoint.load(kept, plan)
        kind = "this run's weights" + ("" if self.checkpoint else " (no checkpoint to go on from)")
        self._weights = Output(path, replaces=self._is_earlier, kind=kind, force=force)

    def save(self, checkpoint: Checkpoint) -> Path:
        """Write both files, and return where the weights are."""
        data, usual = checkpoint.to_bytes(), self._weights.path
        self._kept.write(data)
        path = self._weights.write(checkpoint.weights.to_bytes())
        if path != usual:
            # The checkpoint follows the weights, so that the run can go on under their new name.
            with contextlib.suppress(OccupiedError):
                kept = Output(_checkpoint_of(path), replaces=data.__eq__, kind="this checkpoint")
                kept.write(data)
                self._kept = kept
        return path

    def restore_weights(self) -> None:
        """A run may have stopped between writing one file and the other."""
        if self.checkpoint:
            self._weights.write(self.checkpoint.weights.to_bytes())

    def _is_earlier(self, held: bytes) -> bool:
        if self.checkpoint is None:
            return False
        try:
            weights = Weights.from_bytes(held)
        except ValueError:
            return False
        return held == self.checkpoint.weights.to_bytes() or any(
            weights.training == self.checkpoint.plan | {"generations_done": done}
            for done in range(self.checkpoint.generations_done)
        )


def _checkpoint_of(path: Path) -> Path:
    return path.with_name(f"{path.name}.checkpoint")
