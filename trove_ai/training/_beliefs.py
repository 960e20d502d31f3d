"""The last stage of training: the finished network plays, and learns what its games tell."""

import functools
import random
from collections.abc import Sequence
from contextlib import closing
from typing import Any

from tqdm import tqdm

from trove_ai._io.seeds import derive_seed
from trove_ai._model.registry import stored_ruleset
from trove_ai._model.ruleset import Ruleset
from trove_ai._workers import run_jobs
from trove_ai.training._lessons import Lessons, play_lessons
from trove_ai.training._selfplay import DEFAULT_SHARE, with_random_rules
from trove_bots.weights import Weights

#: The stage plays one game for so many of the run's self-play, up to a limit.
_SELF_PLAY_GAMES_EACH = 25
_MOST_GAMES = 16_000
#: The games of one job are one step of the optimizer.
_GAMES_PER_JOB = 16


def belief_games(self_play_games: int) -> int:
    """How many games the stage plays, after a run of so many."""
    return min(self_play_games // _SELF_PLAY_GAMES_EACH, _MOST_GAMES)


def learn_beliefs(
    weights: Weights,
    rulesets: Sequence[Ruleset],
    games: int,
    seed: int,
    *,
    any_rules: bool = False,
    progress: bool = False,
    **where: Any,
) -> Weights:
    """*weights* with beliefs fitted to about so many *games*, each of one of *rulesets*.

    Only the belief tables change. A ruleset that is listed twice is played twice as often, and so
    is one that has twice as many opponents for each seat, since they have the secrets.
    """
    from trove_ai.training._belief_fit import fit_beliefs

    if not weights.layout.belief_rows:
        return weights
    lessons = gather_lessons(
        weights, rulesets, games, seed, any_rules=any_rules, progress=progress, **where
    )
    return fit_beliefs(weights, lessons, seed)


def gather_lessons(
    weights: Weights,
    rulesets: Sequence[Ruleset],
    games: int,
    seed: int,
    *,
    any_rules: bool = False,
    progress: bool = False,
    **where: Any,
) -> list[Lessons]:
    """In the order of the jobs, so that the workers' timing cannot change what is learned."""
    headers = [ruleset.header() for ruleset in rulesets]
    shares = [max(len(ruleset.seats) - 1, 1) for ruleset in rulesets]
    play = functools.partial(_play, headers, shares, weights, seed, any_rules)
    jobs = range(games // _GAMES_PER_JOB)
    results: dict[int, Lessons] = {}
    with (
        tqdm(
            desc="beliefs",
            total=len(jobs) * _GAMES_PER_JOB,
            unit="game",
            disable=None if progress else True,
        ) as bar,
        closing(run_jobs(play, jobs, **where)) as batches,
    ):
        for batch in batches:
            results |= dict(batch)
            bar.update(len(batch) * _GAMES_PER_JOB)
    return [results[job] for job in jobs]


def _play(
    headers: list[dict[str, Any]],
    shares: list[int],
    weights: Weights,
    seed: int,
    any_rules: bool,
    job: int,
) -> Lessons:
    rng = random.Random(derive_seed(seed, job))
    picked = rng.choices(range(len(headers)), shares, k=_GAMES_PER_JOB)
    rulesets = {each: stored_ruleset(headers[each], "self-play") for each in sorted(set(picked))}
    if any_rules and rng.random() >= DEFAULT_SHARE:
        rulesets = {
            each: with_random_rules(usual, rng.getrandbits(64)) for each, usual in rulesets.items()
        }
    return play_lessons(
        [rulesets[each].engine for each in picked], weights.network, rng.getrandbits(64)
    )
