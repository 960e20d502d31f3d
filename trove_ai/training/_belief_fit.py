"""Fits the belief tables alone. `log_leanings` is the twin of the core's nn/leanings.pxd."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import torch
from torch import Tensor

from trove_ai.training._lessons import Lessons
from trove_ai.training._model import join_tables, one_thread, split_tables, sum_rows
from trove_bots.weights import Weights
from trove_core.nn.beliefs import MOST_LEANING

_PASSES = 4
_FIRST_SPREAD = 0.05
_FIRST_OUTPUT = 0.3
_RATE = 6e-3
_RATE_TO_ADAPT = 2e-3
_DECAY = 0.1
#: One batch in so many is not learned from. It says whether a pass has helped.
_HELD_OUT = 12


@one_thread()
def fit_beliefs(weights: Weights, batches: Sequence[Lessons], seed: int) -> Weights:
    """*weights* with the beliefs of the best pass, or as they were if no pass did better."""
    tables = split_tables(weights.layout, weights.floats)
    tables["belief_input"], tables["belief_output"] = _fit(
        tables["belief_input"], tables["belief_output"], batches, seed
    )
    return replace(weights, floats=join_tables(tables.values()), source=None)


def log_leanings(rows: Tensor, output: Tensor, lessons: Lessons) -> Tensor:
    """What to add to the logarithm of each option's plain odds."""
    tables = rows[0] + sum_rows(rows, lessons.tables)
    holders = tables.repeat_interleave(torch.from_numpy(lessons.holders_per_view), dim=0)
    holders = (holders + sum_rows(rows, lessons.holders)).relu()
    things = sum_rows(rows, lessons.things) * output
    pairs = lessons.holder.astype(np.int64) * len(things) + lessons.thing
    logits = (holders @ things.T).flatten().index_select(0, torch.from_numpy(pairs))
    return logits / (1 + logits.abs() / MOST_LEANING)


def surprise(rows: Tensor, output: Tensor, lessons: Lessons) -> Tensor:
    """Minus the logarithm of the probability that a view is dealt as it was, as a mean."""
    odds = torch.from_numpy(lessons.odds) * log_leanings(rows, output, lessons).exp()
    picks = torch.from_numpy(lessons.is_first.cumsum() - 1)
    totals = torch.zeros(int(lessons.is_first.sum())).index_add(0, picks, odds)
    true = odds.index_select(0, torch.from_numpy(np.flatnonzero(lessons.is_true)))
    return (totals / true).log().sum() / len(lessons.tables)


def _fit(
    rows: Tensor, output: Tensor, batches: Sequence[Lessons], seed: int
) -> tuple[Tensor, Tensor]:
    held_out = batches[::_HELD_OUT]
    lessons = [batch for index, batch in enumerate(batches) if index % _HELD_OUT]

    def held_out_loss() -> float:
        with torch.no_grad():
            return sum(surprise(rows, output, batch).item() for batch in held_out)

    best, least, rate = (rows.clone(), output.clone()), held_out_loss(), _RATE_TO_ADAPT
    if not output.any():
        generator = torch.Generator().manual_seed(seed)
        rows = _FIRST_SPREAD * torch.randn(rows.shape, generator=generator)
        output, rate = torch.full_like(output, _FIRST_OUTPUT), _RATE
    optimizer = torch.optim.AdamW(
        [rows.requires_grad_(), output.requires_grad_()], weight_decay=_DECAY, fused=True
    )
    rng, steps = np.random.default_rng(seed), 0
    for _ in range(_PASSES if lessons else 0):
        for index in rng.permutation(len(lessons)):
            progress = steps / (_PASSES * len(lessons))
            optimizer.param_groups[0]["lr"] = rate * (1 + math.cos(math.pi * progress)) / 2
            optimizer.zero_grad()
            surprise(rows, output, lessons[index]).backward()  # type: ignore[no-untyped-call]
            optimizer.step()
            steps += 1
        if (loss := held_out_loss()) < least:
            best, least = (rows.detach().clone(), output.detach().clone()), loss
    return best
