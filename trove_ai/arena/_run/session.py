"""Opens a database for a run, and plays the run in it."""

import dataclasses
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any

from trove_ai._io.files import StrPath
from trove_ai._io.seeds import read_seed
from trove_ai._io.wording import quoted
from trove_ai._workers.batch import library_version
from trove_ai._workers.runner import check_workers
from trove_ai.arena._run.adjusting import ValueFunction, adjust_stored
from trove_ai.arena._run.conditions import Limits
from trove_ai.arena._run.entrants import Entrant
from trove_ai.arena._run.loop import Report, Run, Tally, count_stored
from trove_ai.arena._run.progress import Display
from trove_ai.arena._run.referee import Referee
from trove_ai.arena._run.seats import Venue, try_parameters
from trove_ai.arena._schedule import Luck
from trove_ai.arena._store.database import Store
from trove_ai.errors import UsageError


@dataclasses.dataclass(frozen=True, slots=True)
class Event:
    """A checked tournament or balance run. Its mappings are by the names in its fixtures."""

    entrants: Mapping[str, Entrant]
    rules: Mapping[str, Mapping[str, Any]]
    #: What may never change in its database, as a whole and for each name.
    setup: Mapping[str, Any]
    definitions: Mapping[str, Any]
    #: What may change from one run to the next. The tally reads it back.
    plan: dict[str, Any]
    seed: int | None
    limits: Limits
    directory: Path
    #: Whether the luck of its games is measured.
    adjust: bool = False

    def __post_init__(self) -> None:
        read_seed(self.seed)
        for entrant in self.entrants.values():
            if not entrant.built_in and (entrant.time or 0) >= self.limits.move_timeout:
                raise UsageError(
                    f"bot {quoted(entrant.name)} may think for {entrant.time:g} s but forfeits "
                    f"after {self.limits.move_timeout:g} s; raise move_timeout"
                )


def hold(
    event: Event,
    tally: Callable[[Store], Tally[Report]],
    *,
    db: StrPath | None,
    forget: Iterable[str],
    workers: int | None,
    scheduler: str | None,
    display: Display,
) -> Report:
    check_workers(workers, scheduler)
    if scheduler is None:  # a cluster's bots may need what only its workers have
        venue = Venue(event.limits, event.directory, in_process=workers == 0, run=0)
        try_parameters(event.entrants.values(), venue)
    seed = read_seed(event.seed)
    with Store(db, write=True) as store:
        if event.seed is None and (stored := store.get("setup")):
            seed = stored["seed"]
        setup = {
            **event.setup,
            "seed": seed,
            **dataclasses.asdict(event.limits),
            "version": library_version(),
        }
        # Waiting longer for a program to start changes no game that was played out.
        del setup["start_timeout"]
        store.begin(
            setup, event.definitions, event.plan, [forget] if isinstance(forget, str) else forget
        )
        value = ValueFunction.shipped(setup["game"]) if event.adjust else None
        if value is None:
            store.use_value(None)
        elif (earlier := store.get("value")) != value.name:
            # A finished run keeps its figures, and a test its verdict, when the network changes.
            if earlier and (counted := count_stored(store, tally(store))).finished:
                return counted.report()
            adjust_stored(store, value, workers=workers, scheduler=scheduler, display=display)
        referee = Referee(
            event.entrants,
            event.rules,
            Luck(seed),
            event.limits,
            str(event.directory),
            keep_records=store.lasting,
            in_process=workers == 0,
            value=value,
        )
        return Run(store, referee, lambda: tally(store)).finish(workers, scheduler, display)
