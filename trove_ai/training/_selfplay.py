"""Shares one generation's games among workers. They need no PyTorch."""

import functools
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass
from typing import Any

from trove_ai._io.seeds import derive_seed
from trove_ai._model.registry import stored_ruleset
from trove_ai._model.ruleset import Ruleset
from trove_ai._workers import run_jobs
from trove_ai.training._examples import Examples, Recipe, play_games
from trove_bots.weights import Weights

_GAMES_PER_JOB = 125


@dataclass(frozen=True, slots=True, order=True)
class _Job:
    line_up: int
    first_game: int
    games: int


def self_play(
    rulesets: Sequence[Ruleset],
    weights: Weights,
    recipe: Recipe,
    games: Sequence[int],
    seed: int,
    on_games: Callable[[int], object],
    **where: Any,
) -> tuple[Examples, dict[str, dict[str, float]]]:
    """The examples from so many *games* in each line-up, and each seat's mean score in each."""
    jobs = [
        _Job(line_up, first, min(_GAMES_PER_JOB, count - first))
        for line_up, count in enumerate(games)
        for first in range(0, count, _GAMES_PER_JOB)
    ]
    headers = [ruleset.header() for ruleset in rulesets]
    results: dict[_Job, tuple[dict[str, bytes], list[float]]] = {}
    play = functools.partial(_play, headers, weights, recipe, seed)
    with closing(run_jobs(play, jobs, **where)) as batches:
        for batch in batches:
            results |= dict(batch)
            on_games(sum(job.games for job, _ in batch))
    scores = {
        ",".join(ruleset.seats): {
            seat: sum(results[job][1][index] for job in jobs if job.line_up == line_up)
            / games[line_up]
            for index, seat in enumerate(ruleset.seats)
        }
        for line_up, ruleset in enumerate(rulesets)
    }
    # In the order of the jobs, so that the workers' timing cannot change what is learned.
    return Examples.gather([results[job][0] for job in jobs], recipe.kept), scores


def _play(
    headers: list[dict[str, Any]], weights: Weights, recipe: Recipe, seed: int, job: _Job
) -> tuple[dict[str, bytes], list[float]]:
    engine = stored_ruleset(headers[job.line_up], "self-play").engine
    seed = derive_seed(seed, job.line_up, job.first_game)
    return play_games(engine, weights.network, recipe, job.games, seed)
