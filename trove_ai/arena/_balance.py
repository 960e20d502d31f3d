"""Compares component sets by having one bot play every seat."""

import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from trove_ai._io.files import StrPath
from trove_ai._io.validation import fold
from trove_ai._io.wording import quoted
from trove_ai._model.catalog import DEFAULT_GAME
from trove_ai._model.registry import find_ruleset, ruleset_class
from trove_ai._players.outside.program import MOVE_TIMEOUT, START_TIMEOUT
from trove_ai.arena._reports.balance_tally import BalanceTally
from trove_ai.arena._reports.reports import BalanceReport
from trove_ai.arena._run.conditions import Components, Limits, read_count, read_rules
from trove_ai.arena._run.entrants import Entry, by_name, check_name, name_of, read_entrant
from trove_ai.arena._run.progress import choose_display
from trove_ai.arena._run.session import Event, hold
from trove_ai.errors import UsageError

_DEFAULT_SET = "default"


def balance(
    sets: Mapping[str, Components] | Sequence[Components] = (None,),
    *,
    bot: Entry = "medium",
    game: str = DEFAULT_GAME,
    seats: Sequence[str] | None = None,
    line_ups: Sequence[Sequence[str]] | None = None,
    options: Mapping[str, Any] | None = None,
    games: int = 200,
    seed: int | None = None,
    move_timeout: float = MOVE_TIMEOUT,
    start_timeout: float = START_TIMEOUT,
    db: StrPath | None = None,
    forget: Iterable[str] = (),
    workers: int | None = None,
    scheduler: str | None = None,
    progress: bool = False,
) -> BalanceReport:
    """Play *games* games with each component set, on the same deals, with *bot* in every seat.

    Args:
        sets: By name, or a list. Each is a path, a dict, or None or ``"default"`` for the game's
            own. The others are compared with the first.
        line_ups: Several values for *seats*, or ``"all"``. Every set is played in each.

    The other arguments are as for `tournament`.
    """
    if isinstance(sets, str | os.PathLike):
        sets = [sets]
    if not isinstance(sets, Mapping | Sequence) or not sets:
        raise UsageError(f"sets must be a list of one or more component sets, not {quoted(sets)}")
    seatings = _read_line_ups(game, seats, line_ups)
    rules = {
        check_name(name) + (f": {', '.join(seating)}" if len(seatings) > 1 else ""): read_rules(
            game, seating, options, None if each == _DEFAULT_SET else each
        )
        for seating in seatings
        for name, each in by_name(sets, _name_of_set).items()
    }
    shared = {key: each for key, each in next(iter(rules.values())).items() if key != "components"}
    entrant = read_entrant(name_of(bot), bot, Path.cwd(), shared["game"], in_process=workers == 0)
    event = Event(
        entrants=dict.fromkeys(rules, entrant),
        rules=rules,
        setup={"kind": "balance", **shared, "bot": entrant.definition()},
        definitions={name: each["components"] for name, each in rules.items()},
        plan={
            "kind": "balance",
            "deals": read_count("games", games),
            "sets": list(rules),
            "seats": {name: each["seats"] for name, each in rules.items()},
        },
        seed=seed,
        limits=Limits(move_timeout, start_timeout, restart=False),
        directory=Path.cwd(),
    )
    return hold(
        event,
        BalanceTally,
        db=db,
        forget=forget,
        workers=workers,
        scheduler=scheduler,
        display=choose_display(progress, live=False),
    )


def _read_line_ups(game: str, seats: Any, line_ups: Any) -> list[tuple[str, ...]]:
    if seats is not None and line_ups is not None:
        raise UsageError("give seats or line_ups, not both")
    wanted: list[Any] = []
    for each in [line_ups] if isinstance(line_ups, str) else line_ups or [seats]:
        wanted += ruleset_class(game).line_ups() if fold(each) == "all" else [each]
    return list(dict.fromkeys(find_ruleset(game, each, None, None).seats for each in wanted))


def _name_of_set(components: Components) -> str:
    if isinstance(components, str | os.PathLike):
        return os.fspath(components)
    return _DEFAULT_SET if components is None else "set"
