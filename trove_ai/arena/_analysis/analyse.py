"""Samples a bot's games from a run's database, and has the workers judge them."""

import contextlib
import dataclasses
import heapq
import os
import shlex
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple, TypeVar

from trove_ai._io.files import StrPath
from trove_ai._io.seeds import derive_seed, read_seed
from trove_ai._io.validation import fold
from trove_ai._io.wording import quoted, unknown
from trove_ai._players.outside.specs import load_bot
from trove_ai._workers.runner import check_workers, run_jobs
from trove_ai.arena._analysis.judging import Case, Judge
from trove_ai.arena._reports.reports import AnalysisReport
from trove_ai.arena._reports.weaknesses import Example
from trove_ai.arena._run.conditions import read_count
from trove_ai.arena._schedule import seatings
from trove_ai.arena._store.database import Store
from trove_ai.errors import FormatError, UsageError
from trove_bots.spec import parse_spec

Job = TypeVar("Job")
Result = TypeVar("Result")

JUDGE = "expert"
_QUICK_ITERATIONS = 300
#: The size of the default sample. It counts work and not seconds, so that it repeats.
_DECISIONS = 8000
_MOST_GAMES = 1000


class _Held(NamedTuple):
    """A game of the bot's. The order of `rank` is the order of the draw."""

    rank: int
    id: str
    seats: list[str]
    decisions: int


def analyse(
    db: StrPath,
    bot: str,
    *,
    judge: str = JUDGE,
    games: int | None = None,
    seed: int = 0,
    workers: int | None = None,
    scheduler: str | None = None,
    progress: bool = False,
) -> AnalysisReport:
    """The kinds of move, played or missed, that cost *bot* the most win chance, by seat.

    Args:
        bot: Its name in the run. The bot itself is not run.
        judge: A built-in bot's spec. Without a budget, it searches 300 iterations a move, and
            uses its usual budget only for the examples.
        games: How many of the bot's games to draw. None takes about 8,000 decisions' worth.
        seed: Fixes the draw and the searches.
        workers, scheduler, progress: As for `tournament`.
    """
    # Imported late because it needs scipy, which would slow the start of every worker.
    from trove_ai.arena._analysis.tally import LossTally

    check_workers(workers, scheduler)
    most = _MOST_GAMES if games is None else read_count("games", games)
    strategy = parse_spec(load_bot(judge).spec)
    timed = strategy.time is not None
    quick = None if timed or strategy.iterations else _QUICK_ITERATIONS
    judging = Judge(judge, seed := read_seed(seed), quick)
    where = {"workers": workers, "scheduler": scheduler, "timed": timed}
    with Store(db, write=False) as store:
        if (setup := store.get("setup")) is None:
            raise FormatError(f"{db} holds no run yet")
        name = _find_name(bot, store)
        stored = sum(count for pair, count in store.count(2**62).items() if name in pair)
        drawn = heapq.nsmallest(most, _games_of(name, store, setup["seats"], seed))
        if games is None:
            drawn = list(_within_budget(drawn))
        cases = (Case(each.id, store.record(each.id), each.seats) for each in drawn)
        surveys = {
            case.id: found
            for case, found in _run(judging.survey, cases, len(drawn), "game", progress, where)
            if found is not None
        }
        if not surveys:
            why = "under today's rules" if drawn else "in any stored game"
            raise UsageError(f"{db}: {quoted(name)} made no move {why}")
        tally = LossTally(setup["seats"])
        for each in drawn:  # in this order, so that the sums do not depend on the workers
            if each.id in surveys:
                tally.add(each.id, each.seats, surveys[each.id])
        suspects = [(each, store.record(each.game)) for each in tally.suspects()]
    examples = {
        decision: _with_command(example, decision.seat, db, judging)
        for (decision, _), example in _run(
            judging.confirm, suspects, len(suspects), "move", progress, where
        )
    }
    return AnalysisReport(
        game=setup["game"],
        bot=name,
        judge=judge,
        seed=seed,
        games=len(surveys),
        stored_games=stored,
        skipped_games=len(drawn) - len(surveys),
        decisions=sum(map(len, surveys.values())),
        by_seat=tally.by_seat(examples),
    )


def bots_in(store: Store) -> list[str]:
    """The names of those that have a stored game."""
    return sorted({name for pair in store.count(2**62) for name in pair})


def _find_name(given: str, store: Store) -> str:
    names = bots_in(store)
    alike = [given] if given in names else [name for name in names if fold(name) == fold(given)]
    if len(alike) != 1:
        raise UsageError(unknown("bot", given, names))
    return alike[0]


def _games_of(name: str, store: Store, seats: list[str], seed: int) -> Iterator[_Held]:
    plans = seatings(len(seats))
    for game, (_, first, second, seating), outcome in store.games():
        held = [seat for seat, side in enumerate(plans[seating]) if (first, second)[side] == name]
        if decisions := sum(outcome.decisions[seat] for seat in held):
            yield _Held(derive_seed(seed, game), game, [seats[seat] for seat in held], decisions)


def _within_budget(games: list[_Held]) -> Iterator[_Held]:
    decisions = 0
    for game in games:
        yield game
        if (decisions := decisions + game.decisions) >= _DECISIONS:
            return


def _run(
    function: Callable[[Job], Result],
    jobs: Iterable[Job],
    total: int,
    unit: str,
    progress: bool,
    where: dict[str, Any],
) -> Iterator[tuple[Job, Result]]:
    from tqdm import tqdm

    bar = tqdm(total=total, unit=unit, leave=False, disable=None if progress else True)
    with bar, contextlib.closing(run_jobs(function, jobs, **where)) as batches:
        for batch in batches:
            yield from batch
            bar.update(len(batch))


def _with_command(example: Example, seat: str, db: StrPath, judge: Judge) -> Example:
    words = ["trove-ai", "analyse", os.fspath(db), example.game]
    words += ["--at", str(example.step), "--seat", seat]
    words += ["--judge", judge.spec] if judge.spec != JUDGE else []
    words += ["--seed", str(judge.seed)] if judge.seed else []
    return dataclasses.replace(example, command=shlex.join(words))
