"""Shares one generation's games among workers. They need no PyTorch."""

import functools
import math
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass
from typing import Any, Literal

from trove_ai._io.seeds import derive_seed
from trove_ai._model.registry import find_ruleset, stored_ruleset
from trove_ai._model.ruleset import Ruleset
from trove_ai._workers import run_jobs
from trove_ai.training._examples import Examples, Recipe, play_games
from trove_ai.training._planning import search_game
from trove_bots.weights import Weights

_GAMES_PER_JOB = 125
# In a run for any rules: the share of games by the default ones, and the games of each other set.
DEFAULT_SHARE = 0.45
_GAMES_PER_SET = 25
_SOLO_GAMES_PER_BEAM = 30


@dataclass(frozen=True, slots=True, order=True)
class _Job:
    line_up: int
    first_game: int
    games: int
    kind: Literal["own rules", "random rules", "beam"]


def self_play(
    rulesets: Sequence[Ruleset],
    weights: Weights,
    recipe: Recipe,
    games: Sequence[int],
    seed: int,
    on_games: Callable[[int], object],
    *,
    any_rules: bool,
    **where: Any,
) -> tuple[Examples, dict[str, dict[str, float]]]:
    """The examples from so many *games* in each line-up, and each seat's mean score in each.

    With *any_rules*, some games have random options and components, and are not in the scores.
    """
    jobs = []
    for line_up, (ruleset, count) in enumerate(zip(rulesets, games, strict=True)):
        own = math.ceil(count * DEFAULT_SHARE) if any_rules else count
        for first in range(0, own, _GAMES_PER_JOB):
            jobs.append(_Job(line_up, first, min(_GAMES_PER_JOB, own - first), "own rules"))
        for first in range(own, count, _GAMES_PER_JOB):
            jobs.append(_Job(line_up, first, min(_GAMES_PER_JOB, count - first), "random rules"))
        if recipe.beams and len(ruleset.seats) == 1:
            beams = range(count // _SOLO_GAMES_PER_BEAM)
            jobs += [_Job(line_up, count + beam, 0, "beam") for beam in beams]
    headers = [ruleset.header() for ruleset in rulesets]
    results: dict[_Job, tuple[Examples, list[float]]] = {}
    play = functools.partial(_play, headers, weights, recipe, seed)
    with closing(run_jobs(play, jobs, **where)) as batches:
        for batch in batches:
            results |= dict(batch)
            on_games(sum(job.games for job, _ in batch))
    scores = {}
    for line_up, ruleset in enumerate(rulesets):
        scored = [job for job in jobs if (job.line_up, job.kind) == (line_up, "own rules")]
        totals = zip(*(results[job][1] for job in scored), strict=True)
        means = [sum(seat) / sum(job.games for job in scored) for seat in totals]
        scores[",".join(ruleset.seats)] = dict(zip(ruleset.seats, means, strict=True))
    # In the order of the jobs, so that the workers' timing cannot change what is learned.
    return Examples.join([results[job][0] for job in jobs]), scores


def with_random_rules(ruleset: Ruleset, seed: int) -> Ruleset:
    """The same game and seats, with options and components that *seed* picks."""
    rules = ruleset.random_rules(seed)
    return ruleset if rules is None else find_ruleset(ruleset.name, ruleset.seats, *rules)


def _play(
    headers: list[dict[str, Any]], weights: Weights, recipe: Recipe, seed: int, job: _Job
) -> tuple[Examples, list[float]]:
    """The job's examples, and each seat's total score if it played by the run's own rules."""
    ruleset = stored_ruleset(headers[job.line_up], "self-play")
    own_seed = derive_seed(seed, job.line_up, job.first_game)
    if job.kind == "beam":
        return search_game(ruleset.engine, weights.network, own_seed), []
    if job.kind == "own rules":
        part, totals = play_games(ruleset.engine, weights.network, recipe, job.games, own_seed)
        return Examples.gather([part], recipe.kept), totals
    parts = []
    for done in range(0, job.games, _GAMES_PER_SET):
        own_seed = derive_seed(seed, job.line_up, job.first_game + done)
        engine = with_random_rules(ruleset, own_seed).engine
        games = min(_GAMES_PER_SET, job.games - done)
        parts.append(play_games(engine, weights.network, recipe, games, own_seed)[0])
    return Examples.gather(parts, recipe.kept), []
