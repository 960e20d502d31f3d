"""Tournaments, and the match as the tournament of two."""

import dataclasses
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, cast

from trove_ai._io.files import StrPath
from trove_ai._io.validation import fold
from trove_ai._io.wording import quoted, unknown
from trove_ai._model.catalog import DEFAULT_GAME
from trove_ai._players.outside.program import MOVE_TIMEOUT, START_TIMEOUT
from trove_ai.arena._reports.reports import MatchReport, Report
from trove_ai.arena._run.conditions import Components, Limits, read_count, read_rules
from trove_ai.arena._run.entrants import Entry, by_name, name_of, read_entrant
from trove_ai.arena._run.loop import Tally
from trove_ai.arena._run.progress import choose_display
from trove_ai.arena._run.session import Event, hold
from trove_ai.arena._run.sweeps import expand
from trove_ai.arena._stats.sprt import Sprt, read_sprt
from trove_ai.arena._store.database import Store
from trove_ai.errors import UsageError

DEALS = 100
_SPRT_DEALS = 1_000_000


def tournament(
    bots: Mapping[str, Entry] | Sequence[Entry],
    *,
    gauntlet: str | Sequence[str] = (),
    anchor: str | None = None,
    game: str = DEFAULT_GAME,
    seats: Sequence[str] | None = None,
    options: Mapping[str, Any] | None = None,
    components: Components = None,
    deals: int = DEALS,
    seed: int | None = None,
    move_timeout: float = MOVE_TIMEOUT,
    start_timeout: float = START_TIMEOUT,
    restart: bool = False,
    adjust: bool = True,
    directory: StrPath | None = None,
    db: StrPath | None = None,
    forget: Iterable[str] = (),
    workers: int | None = None,
    scheduler: str | None = None,
    progress: bool = False,
) -> Report:
    """Play each pairing of *bots* over *deals* deals, each in every seating, and rate them.

    Args:
        bots: By name, or a list. Each is a spec (``py:`` and ``cmd:`` too), a factory of players,
            or a dict with one of those as ``spec``, and ``time``, ``iterations``, ``threads``,
            ``files`` or its own parameters. A list of values there makes a bot of each, and
            the name then stands for all of them, or as the *anchor* for the first.
        gauntlet: The bots that meet all the others. By default every two bots meet.
        anchor: The bot whose rating is zero. By default the ratings average zero.
        game, seats, options, components: As for `Game`.
        seed: Fixes every deal and bot. None takes the database's, or a fresh one.
        move_timeout, start_timeout: Seconds after which an outside bot forfeits.
        restart: Whether an outside bot gets a new process for each game. Otherwise a process
            plays many games, but never two of one deal.
        adjust: Whether to measure each game's luck, and report scores with it taken out.
        directory: Where outside bots are found and run. The default is the current folder.
        db: An SQLite file that keeps each game. Games already in it are not played again.
        forget: Bots whose stored games are deleted first, because they have changed.
        workers: Local processes. None fills the cores. With 0, Python players run in this
            process without any limit, for a debugger.
        scheduler: The address of a Dask scheduler, in place of local processes.
        progress: Whether to show the run on stderr.

    Raises:
        Interrupted: On Ctrl-C, with the `report` so far.
    """
    event = check_tournament(
        bots,
        gauntlet=gauntlet,
        anchor=anchor,
        game=game,
        seats=seats,
        options=options,
        components=components,
        deals=deals,
        seed=seed,
        move_timeout=move_timeout,
        start_timeout=start_timeout,
        restart=restart,
        adjust=adjust,
        directory=directory,
        in_process=workers == 0,
    )
    names = [forget] if isinstance(forget, str) else forget
    forget = [each for name in names for each in event.plan["sweeps"].get(name, [name])]
    display = choose_display(progress, live=True)
    return hold(
        event,
        new_tally,
        db=db,
        forget=forget,
        workers=workers,
        scheduler=scheduler,
        display=display,
    )


def match(
    first: Entry,
    second: Entry,
    *,
    sprt: Sprt | tuple[float, float] | str | None = None,
    game: str = DEFAULT_GAME,
    seats: Sequence[str] | None = None,
    options: Mapping[str, Any] | None = None,
    components: Components = None,
    deals: int | None = None,
    seed: int | None = None,
    move_timeout: float = MOVE_TIMEOUT,
    start_timeout: float = START_TIMEOUT,
    restart: bool = False,
    adjust: bool = True,
    directory: StrPath | None = None,
    db: StrPath | None = None,
    forget: Iterable[str] = (),
    workers: int | None = None,
    scheduler: str | None = None,
    progress: bool = False,
) -> MatchReport:
    """A `tournament` of two, told from the side of *first*.

    Args:
        sprt: Two Elo leads, such as ``(0, 10)``. The match stops once it can tell them apart.
        deals: 100 by default. With *sprt* it is the most, and by default a million.
    """
    test = read_sprt(sprt)
    if deals is None:
        deals = DEALS if test is None else _SPRT_DEALS
    event = check_tournament(
        [first, second],
        game=game,
        seats=seats,
        options=options,
        components=components,
        deals=deals,
        seed=seed,
        move_timeout=move_timeout,
        start_timeout=start_timeout,
        restart=restart,
        adjust=adjust,
        directory=directory,
        in_process=workers == 0,
    )
    if event.plan["sweeps"]:
        raise UsageError("a match is between two bots; only a tournament takes a list of values")
    event.plan.update(kind="match", sprt=test and dataclasses.astuple(test))
    display = choose_display(progress, live=test is not None, open_ended=test is not None)
    report = hold(
        event,
        new_tally,
        db=db,
        forget=forget,
        workers=workers,
        scheduler=scheduler,
        display=display,
    )
    return cast(MatchReport, report)


def check_tournament(
    bots: Mapping[str, Entry] | Sequence[Entry],
    *,
    gauntlet: str | Sequence[str] = (),
    anchor: str | None = None,
    game: str = DEFAULT_GAME,
    seats: Sequence[str] | None = None,
    options: Mapping[str, Any] | None = None,
    components: Components = None,
    deals: int = DEALS,
    seed: int | None = None,
    move_timeout: float = MOVE_TIMEOUT,
    start_timeout: float = START_TIMEOUT,
    restart: bool = False,
    adjust: bool = True,
    directory: StrPath | None = None,
    in_process: bool = False,
) -> Event:
    """Check the arguments of `tournament`, and run nothing."""
    rules = read_rules(game, seats, options, components)
    if isinstance(bots, str) or not isinstance(bots, Mapping | Sequence):
        raise UsageError(f"bots must be a list, or a dict by name, not {quoted(bots)}")
    if not isinstance(adjust, bool):
        raise UsageError(f"adjust must be true or false, not {quoted(adjust)}")
    entries, sweeps = expand(by_name(bots, name_of))
    groups = sweeps | {name: [name] for name in entries}
    folder = Path(directory or ".").resolve()
    entrants = {
        name: read_entrant(name, entry, folder, rules["game"], in_process=in_process)
        for name, entry in entries.items()
    }
    return Event(
        entrants,
        rules=dict.fromkeys(entrants, rules),
        setup={"kind": "tournament", **rules},
        definitions={name: entrants[name].definition() for name in sorted(entrants)},
        plan={
            "kind": "tournament",
            "bots": {name: entrant.spec for name, entrant in entrants.items()},
            "sweeps": sweeps,
            "gauntlet": _read_gauntlet(gauntlet, groups),
            "anchor": None if anchor is None else _find_bots("anchor", anchor, groups)[0],
            "deals": read_count("deals", deals),
            "sprt": None,
        },
        seed=seed,
        limits=Limits(move_timeout, start_timeout, restart),
        directory=folder,
        adjust=adjust,
    )


def _read_gauntlet(gauntlet: Any, groups: Mapping[str, list[str]]) -> list[str]:
    given = gauntlet if isinstance(gauntlet, list | tuple) else [gauntlet]
    chosen = [each for name in given for each in _find_bots("gauntlet", name, groups)]
    if set(chosen) == set().union(*groups.values()):
        raise UsageError("gauntlet: every bot is in it, which leaves them no opponent")
    return chosen


def _find_bots(key: str, given: Any, groups: Mapping[str, list[str]]) -> list[str]:
    """The bot of that name, or all those of a sweep."""
    names = list(groups)
    alike = [given] if given in names else [name for name in names if fold(name) == fold(given)]
    if len(alike) != 1:
        raise UsageError(f"{key}: {unknown('bot', given, names)}")
    return groups[alike[0]]


def new_tally(store: Store) -> Tally[Report]:
    # Imported late because it needs numpy, which would slow the start of every worker.
    from trove_ai.arena._reports.tournament_tally import TournamentTally

    return TournamentTally(store)
