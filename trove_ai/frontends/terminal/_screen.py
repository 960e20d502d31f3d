"""The terminal itself. Every text that goes through here is plain text, never markup."""

import contextlib
import sys
from collections.abc import Iterator, Sequence

from rich.columns import Columns
from rich.console import Console
from rich.text import Text

from trove_ai._io.wording import printable
from trove_ai.frontends.terminal._palette import Palette

_WIDEST = 100
_ERASE_SCROLLBACK = "\x1b[3J"
_BLANK_LINES = 200


class _Console(Console):
    def on_broken_pipe(self) -> None:
        # Rich would end the process, before the game could be saved.
        raise BrokenPipeError


class Screen:
    def __init__(self, game: str, seats: Sequence[str]) -> None:
        self._console = _Console(markup=False, emoji=False, highlight=False)
        self.palette = Palette(game, seats)

    @property
    def width(self) -> int:
        return min(self._console.width, _WIDEST)

    @property
    def is_terminal(self) -> bool:
        return sys.stdout.isatty()

    def say(self, words: str = "", style: str = "") -> None:
        """One paragraph, which may hold a user's own text."""
        self._show(self.palette.prose(printable(words), style), wrap=True)

    def note(self, words: str) -> None:
        """One unbroken line, so that it can be copied."""
        self._show(Text(printable(words)), wrap=False)

    def complain(self, words: str) -> None:
        self._show(Text(printable(words[:1].upper() + words[1:]), "red"), wrap=False)

    def heading(self, words: str) -> None:
        self.say()
        self.say(f"── {words} ".ljust(self.width, "─"), "bold")

    def board(self, drawing: str) -> None:
        self.say()
        self.picture(self.palette.board(drawing))
        self.say()

    def picture(self, lines: Text) -> None:
        self._show(lines, wrap=False)

    def entry(self, label: str, words: str, label_width: int) -> None:
        """A paragraph with its label in the margin."""
        margin = label_width + 2
        lines = self.palette.prose(printable(words)).wrap(
            self._console, max(self.width - margin, 20)
        )
        for line in lines:
            line.rstrip()
            self._show(self.palette.prose(label.ljust(margin), "bold") + line, wrap=False)
            label = ""

    def menu(self, choices: Sequence[tuple[int, str, str, str]]) -> None:
        """Each has a number, words, a note and a warning. Moves that share both are grouped."""
        digits = len(str(choices[-1][0]))
        groups: dict[tuple[str, str], list[Text]] = {}
        for number, words, note, warning in choices:
            cell = Text.assemble((f"{number:>{digits + 2}}", "bold"), " ", words)
            groups.setdefault((note, warning), []).append(cell)
        alone = [len(cells[0]) for notes, cells in groups.items() if any(notes) and not cells[1:]]
        margin = min(max([digits + 5, *alone]), self.width // 3) + 2
        for (note, warning), cells in groups.items():
            remark = Text.assemble(printable(note), " " * bool(note), (warning, "bold red"))
            lines = remark.wrap(self._console, max(self.width - margin, 20))
            head = cells[0]
            if cells[1:] or len(head) > margin - 2:
                columns = Columns(cells, column_first=True, padding=(0, 2))
                self._console.print(columns, width=self.width)
                head = Text()
            for line in lines:
                line = Text.assemble(head, " " * (margin - len(head)), line)
                line.rstrip()
                if line:
                    self._show(line, wrap=False)
                head = Text()

    def ask(self, prompt: str) -> str:
        """A line from the keyboard. Raises EOFError if there will be no more."""
        if sys.stdin is None:
            raise EOFError
        if sys.stdin.isatty():
            with contextlib.suppress(ImportError):
                import readline  # noqa: F401  (importing it gives input() line editing)
        try:
            line = input(prompt)
        except UnicodeDecodeError:
            line = "?"
        if not sys.stdin.isatty():
            self.say(line)  # nothing else echoes it
        return line.strip()

    def confirm(self, question: str) -> bool:
        return self.ask(f"{printable(question)} [y/N] ").lower() in ("y", "yes")

    def clear(self) -> None:
        self._console.clear()

    def wipe(self) -> None:
        """Leave nothing that the next person could read, scroll back to or recall."""
        if readline := sys.modules.get("readline"):
            readline.clear_history()
        if self._console.is_dumb_terminal:
            self._console.line(_BLANK_LINES)
        elif self.is_terminal:
            self.clear()
            print(_ERASE_SCROLLBACK, end="", flush=True)

    @contextlib.contextmanager
    def waiting(self, words: str) -> Iterator[None]:
        if not self.is_terminal:
            yield
            return
        with self._console.status(Text(words, "dim")):
            yield

    def _show(self, text: Text, *, wrap: bool) -> None:
        if not text.plain.isascii() and self._console.options.ascii_only:
            text.plain = self.palette.in_ascii(text.plain)
        self._console.print(text, soft_wrap=not wrap, width=self.width if wrap else None)
