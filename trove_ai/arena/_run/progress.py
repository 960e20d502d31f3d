"""Shows a run on stderr: a tqdm bar, and in a terminal, the results so far above it."""

import contextlib
import functools
import sys
import time
from collections.abc import Callable, Iterator
from typing import Any

Advance = Callable[[int], object]
Display = Callable[[int, int, Callable[[], Any] | None], contextlib.AbstractContextManager[Advance]]

_REDRAW_SECONDS = 0.5
_LOG_SECONDS = 10


def choose_display(progress: bool, *, live: bool, open_ended: bool = False) -> Display:
    """*live* asks for the results so far, and *open_ended* says that the total is only a cap."""

    def display(
        done: int, total: int, report: Callable[[], Any] | None
    ) -> contextlib.AbstractContextManager[Advance]:
        if not progress:
            return contextlib.nullcontext(lambda games: None)
        if report is None:
            return _bar(done, total)
        shown_total = None if open_ended else total
        if live and sys.stderr.isatty():
            return _live_table(done, shown_total, report)
        return _bar(done, shown_total)

    return display


@contextlib.contextmanager
def _bar(done: int, total: int | None) -> Iterator[Advance]:
    from tqdm import tqdm

    if sys.stderr.isatty():
        with tqdm(total=total, initial=done, unit="game", leave=False) as bar:
            yield bar.update
        return
    # A log cannot be wiped, so the bar waits for a game: a bot that will not load gets one line.
    with contextlib.ExitStack() as stack:
        logged = functools.cache(
            lambda: stack.enter_context(
                tqdm(total=total, initial=done, unit="game", mininterval=_LOG_SECONDS)
            )
        )
        yield lambda games: games and logged().update(games)


@contextlib.contextmanager
def _live_table(done: int, total: int | None, report: Callable[[], Any]) -> Iterator[Advance]:
    from rich.console import Console
    from rich.live import Live
    from rich.table import Table
    from rich.text import Text
    from tqdm import tqdm

    from trove_ai.arena._reports.terminal import draw_summary, stacked

    # Lines that are printed above the table stay whole, so that a command can be copied.
    console = Console(stderr=True, soft_wrap=True)
    started = due = time.monotonic()
    count = done

    def advance(games: int) -> None:
        nonlocal count, due
        count += games
        now = time.monotonic()
        if now >= due:
            bar = tqdm.format_meter(
                count, total or 0, now - started, ncols=console.width - 1, unit="game", initial=done
            )
            wrapped = Table.grid()
            wrapped.add_row(stacked([draw_summary(report()), Text(bar)]))
            live.update(wrapped, refresh=True)
            # A large field takes a while to rate, and the cores belong to the games.
            due = now + max(_REDRAW_SECONDS, 50 * (time.monotonic() - now) if count > done else 0)

    with Live(console=console, auto_refresh=False, transient=True, redirect_stdout=False) as live:
        advance(0)
        yield advance
