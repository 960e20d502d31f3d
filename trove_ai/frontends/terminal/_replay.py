"""Steps through a recorded game."""

import contextlib
import functools
import sys
from collections.abc import Iterable

from tqdm import tqdm

from trove_ai import Bot, Game, Step, TroveError, UsageError
from trove_ai._io.wording import quoted
from trove_ai._players.review import Verdict, is_mistake, review, worst_mistakes
from trove_ai.frontends._advice import how_much_better
from trove_ai.frontends._steps import (
    ALL,
    REPLAY_JUDGE,
    SPECTATOR,
    first_view,
    fullest_history,
    read_viewer,
)
from trove_ai.frontends.terminal._chart import draw_chart
from trove_ai.frontends.terminal._log import Log, by_turn
from trove_ai.frontends.terminal._screen import Screen
from trove_ai.frontends.terminal._session import tell_result

_KEYS = "Enter repeats; n/b step, t/p turn, m mistake, NUMBER, start, end, seat NAME, help, q"
_HELP = {
    "Enter": "Repeat the last command. At first, that is 'next'.",
    "next, back": "One step on or back (n, b).",
    "turn, previous": "To the end of this turn, or of the one before (t, p).",
    "mistake": "To the next move that was clearly worse than the best (m).",
    "120": "To that step. 'start' and 'end' go to the first and the last.",
    "seat NAME": "Show only what that seat knew. NAME may also be 'spectator' or 'all'.",
    "log": "Tell the game up to here.",
    "quit": "Leave (q).",
}


def replay(
    game: Game,
    *,
    seat: str | None = None,
    at: int | None = None,
    bot: Bot | str | None = REPLAY_JUDGE,
    interactive: bool | None = None,
) -> None:
    """Step through *game*, with a chart of the win chances.

    Args:
        seat: Whose view to show: a seat, ``"spectator"``, or ``"all"`` for every secret.
            The default is all of a finished game, and a spectator's view of any other.
        at: The index of the step to show first.
        bot: Who judges the win chances. None leaves the chart out.
        interactive: Whether to take commands, or print the game up to *at* and return.
            The default is to take them at a terminal.
    """
    if interactive is None:
        interactive = bool(sys.stdin and sys.stdin.isatty()) and sys.stdout.isatty()
    viewer = _Viewer(game, Bot(bot, seed=0) if isinstance(bot, str) else bot, seat)
    viewer.go_to((viewer.first if interactive else viewer.last) if at is None else at)
    if interactive:
        with contextlib.suppress(EOFError):
            viewer.converse()
    else:
        viewer.print_out()


class _Viewer:
    def __init__(self, game: Game, judge: Bot | None, seat: str | None) -> None:
        if not game.step_count:
            raise UsageError("this game has no steps to replay")
        self._game = game
        self._judge = judge
        self._screen = Screen(game.name, game.seats)
        self._seat = read_viewer(game, seat)
        self.first, self.last = first_view(game), game.step_count - 1
        self._at = self.first
        self._histories: dict[str, list[Step]] = {}
        self._reviews: dict[str, list[Verdict]] = {}

    def go_to(self, index: int) -> None:
        self._game.view(None, at=index)  # it words the refusal
        self._at = index

    def print_out(self) -> None:
        self._tell_so_far()
        self._screen.heading(self._title())
        self._screen.board(self._drawing())
        self._chart(height=3)
        if mistakes := worst_mistakes(each for each in self._mistakes() if each.index <= self._at):
            self._screen.heading("The costliest moves")
            for verdict in mistakes:
                self._screen.say(f"Step {verdict.index}: {_judgement(verdict)}")
        self._screen.say()
        self._result()

    def converse(self) -> None:
        line, moved = "next", True
        while True:
            if moved:
                self._show()
            line = self._screen.ask("replay> ").lower() or line
            try:
                moved = self._obey(line)
            except TroveError as error:
                self._screen.complain(str(error))
                moved = False

    def _obey(self, line: str) -> bool:
        """Act on one line, and say whether there is something new to draw."""
        match line.split():
            case ["n" | "next"]:
                self._go_to_first([self._at + 1], "this is the last step")
            case ["b" | "back"]:
                self._go_to_first([self._at - 1], "this is the first step")
            case ["t" | "turn"]:
                later = (end for end in self._turn_ends if end > self._at)
                self._go_to_first(later, "this is the last step")
            case ["p" | "previous"]:
                earlier = (end for end in [*self._turn_ends[::-1], self.first] if end < self._at)
                self._go_to_first(earlier, "this is the first step")
            case ["m" | "mistake"]:
                later = (each.index for each in self._mistakes() if each.index > self._at)
                self._go_to_first(later, "no later mistake was found")
            case ["start"]:
                self.go_to(self.first)
            case ["end"]:
                self.go_to(self.last)
            case [number] if number.isdecimal() and len(number) < 10:
                self.go_to(int(number))
            case ["seat" | "s", name]:
                self._seat = read_viewer(self._game, name)
            case ["log"]:
                self._tell_so_far()
                return False
            case ["help" | "h" | "?"]:
                for command, meaning in _HELP.items():
                    self._screen.entry(command, meaning, max(map(len, _HELP)))
                return False
            case ["q" | "quit" | "exit"]:
                raise EOFError
            case _:
                raise UsageError(f"{quoted(line)} is not a command; type 'help'")
        return True

    def _go_to_first(self, indexes: Iterable[int], refusal: str) -> None:
        index = next((each for each in indexes if self.first <= each <= self.last), None)
        if index is None:
            raise UsageError(refusal)
        self.go_to(index)

    def _show(self) -> None:
        screen, history, verdicts = self._screen, self._history(), self._verdicts()
        screen.clear()
        screen.board(self._drawing())
        self._chart(height=2)
        screen.heading(self._title())
        start = max((end + 1 for end in self._turn_ends if end < self._at), default=0)
        if before := history[max(start, self._at - 3) : self._at]:
            screen.say(" ".join(step.text for step in before), "dim")
        screen.say(history[self._at].text, "bold")
        for verdict in verdicts:
            if verdict.index == self._at and verdict.loss >= 0.01 and self._may_explain(verdict):
                screen.say(_judgement(verdict))
        self._result()
        screen.say(_KEYS, "dim")

    def _title(self) -> str:
        seen = "with everything shown" if self._seat == ALL else f"as {self._seat} saw it"
        return f"Step {self._at} of {self.last}, {seen}"

    def _tell_so_far(self) -> None:
        Log(self._screen, self._game, complete=True).tell(self._history()[: self._at + 1])

    def _result(self) -> None:
        if self._at == self.last and self._game.over:
            tell_result(self._game, self._screen)
        elif self._at == self.last:
            self._screen.say("The record ends here, before the game does.")
        if self.first and self._at == self.first:
            self._screen.say("The steps up to here were played under other rules; see 'log'.")

    def _drawing(self) -> str:
        if self._seat == ALL:
            return str(self._game.at(self._at))
        return str(self._game.view(self._seat_or_none(), at=self._at))

    def _seat_or_none(self) -> str | None:
        return None if self._seat == SPECTATOR else self._seat

    def _chart(self, height: int) -> None:
        if verdicts := self._verdicts():
            screen = self._screen
            subject = "Win chances" if len(self._game.seats) > 1 else "Value of the position"
            screen.say(f"{subject}, as judged by {self._judge and self._judge.spec}", "bold")
            size = {"steps": self.last + 1, "width": screen.width, "height": height}
            won = self._game.over and len(self._game.seats) > 1
            winners = self._game.winners if won else None
            seats = screen.palette.seats
            screen.picture(draw_chart(verdicts, seats, at=self._at, winners=winners, **size))

    def _history(self) -> list[Step]:
        if self._seat not in self._histories:
            game, everything = self._game, self._seat == ALL
            steps = fullest_history(game) if everything else game.history(self._seat_or_none())
            self._histories[self._seat] = steps
        return self._histories[self._seat]

    @functools.cached_property
    def _turn_ends(self) -> list[int]:
        return [steps[-1].index for _, steps in by_turn(self._game, self._history())]

    def _verdicts(self) -> list[Verdict]:
        """A verdict rests on its mover's secrets, so while the game goes on they stay private."""
        everyone = self._seat == ALL or self._game.over
        seats = [seat for seat in self._game.seats if everyone or seat == self._seat]
        if self._judge and (missing := [seat for seat in seats if seat not in self._reviews]):
            work = review(self._game, bot=self._judge, seats=missing)
            done = list(tqdm(work, "Judging", unit="move", leave=False, disable=None))
            self._reviews |= {
                seat: [each for each in done if each.mover == seat] for seat in missing
            }
        verdicts = [each for seat in seats for each in self._reviews.get(seat, ())]
        return sorted(verdicts, key=lambda each: each.index)

    def _may_explain(self, verdict: Verdict) -> bool:
        return self._seat in (ALL, verdict.mover)

    def _mistakes(self) -> list[Verdict]:
        return [each for each in self._verdicts() if is_mistake(each) and self._may_explain(each)]


def _judgement(verdict: Verdict) -> str:
    return (
        f"{verdict.mover} played '{verdict.played}', but '{verdict.analysis.best}' "
        f"looks {how_much_better(verdict.view, verdict.loss)}."
    )
