"""Shares one generation's games among workers. They need no PyTorch."""

import functools
import math
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass
from typing import Any

from trove_ai._io.seeds import derive_seed
from trove_ai._model.registry import find_ruleset, stored_ruleset
from trove_ai._model.ruleset import Ruleset
from trove_ai._workers import run_jobs
from trove_ai.training._examples import Examples, Recipe, play_games
from trove_bots.weights import Weights

_GAMES_PER_JOB = 125
# In a run for any rules: the share of games by the default ones, and the games of each other set.
DEFAULT_SHARE = 0.45
_GAMES_PER_SET = 25

_Played = tuple[dict[str, bytes], list[float]]


@dataclass(frozen=True, slots=True, order=True)
class _Job:
    line_up: int
    first_game: int
    games: int
    random_rules: bool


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
    own = [math.ceil(count * DEFAULT_SHARE) if any_rules else count for count in games]
    jobs = [
        _Job(line_up, first, min(_GAMES_PER_JOB, end - first), random_rules)
        for line_up, (split, count) in enumerate(zip(own, games, strict=True))
        for start, end, random_rules in ((0, split, False), (split, count, True))
        for first in range(start, end, _GAMES_PER_JOB)
    ]
    headers = [ruleset.header() for ruleset in rulesets]
    results: dict[_Job, list[_Played]] = {}
    play = functools.partial(_play, headers, weights, recipe, seed)
    with closing(run_jobs(play, jobs, **where)) as batches:
        for batch in batches:
            results |= dict(batch)
            on_games(sum(job.games for job, _ in batch))
    scores = {}
    for line_up, ruleset in enumerate(rulesets):
        totals = [results[job][0][1] for job in jobs if job.line_up == line_up and not job.random_rules]
        means = [sum(seat) / own[line_up] for seat in zip(*totals, strict=True)]
        scores[",".join(ruleset.seats)] = dict(zip(ruleset.seats, means, strict=True))
    # In the order of the jobs, so that the workers' timing cannot change what is learned.
    parts = [examples for job in jobs for examples, _ in results[job]]
    return Examples.gather(parts, recipe.kept), scores


def with_random_rules(ruleset: Ruleset, seed: int) -> Ruleset:
    """The same game and seats, with options and components that *seed* picks."""
    rules = ruleset.random_rules(seed)
    return ruleset if rules is None else find_ruleset(ruleset.name, ruleset.seats, *rules)


def _play(
    headers: list[dict[str, Any]], weights: Weights, recipe: Recipe, seed: int, job: _Job
) -> list[_Played]:
    ruleset = stored_ruleset(headers[job.line_up], "self-play")
    each = _GAMES_PER_SET if job.random_rules else job.games
    played = []
    for done in range(0, job.games, each):
        own_seed = derive_seed(seed, job.line_up, job.first_game + done)
        engine = (with_random_rules(ruleset, own_seed) if job.random_rules else ruleset).engine
        games = min(each, job.games - done)
        played.append(play_games(engine, weights.network, recipe, games, own_seed))
    return played
