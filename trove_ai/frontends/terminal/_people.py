"""The dialogue with the people at a table, who share one keyboard."""

from collections.abc import Callable
from pathlib import Path

from trove_ai import (
    Action,
    Bot,
    Description,
    IllegalActionError,
    NotationError,
    TroveError,
    UsageError,
    View,
)
from trove_ai._io.output import OccupiedError
from trove_ai._io.wording import listed, quoted
from trove_ai._players.table import Table, UndoNeedsAgreementError
from trove_ai.frontends._advice import line_labels, value_meaning
from trove_ai.frontends.terminal import _guide
from trove_ai.frontends.terminal._log import Log
from trove_ai.frontends.terminal._saving import SaveFile
from trove_ai.frontends.terminal._screen import Screen
from trove_ai.frontends.terminal._secrets import has_secrets, plainly_forced

_HINT_SECONDS = 2.0
_HINTS_SHOWN = 3
_MENU_LIMIT = 60
_HELP = {
    "3": "Play the move with that number, or type its words. Part of them lists the matches.",
    "hint": "Show the expert's best moves, its plan and its reason, from what you know.",
    "auto": "Let the expert make this move.",
    "undo": "Go back to your last choice.",
    "save [FILE]": "Save the game, and keep that file up to date from now on.",
    "board": "Draw the board again.",
    "moves": "List every legal move.",
    "log": "Tell every step so far.",
    "quit": "Save and leave. So do Ctrl-C and Ctrl-D.",
}


class People:
    """Runs the table until the game is over. Leaving early raises EOFError."""

    def __init__(self, table: Table, screen: Screen, file: SaveFile) -> None:
        self._table = table
        self._game = table.game
        self._screen = screen
        self._file = file
        self._log = Log(screen, self._game)
        self._adviser = Bot("expert")
        self._shared = len(table.humans) > 1
        #: Whose view is on the screen, and whether it has shown more than a spectator's.
        self._holder = None if self._shared else table.humans[0]
        self._private = False
        self._told = {seat: self._last_move_of(seat) for seat in table.humans}
        self._welcomed: set[str] = set()
        self._commands: dict[str, Callable[[View], None]] = {
            "hint": self._hint,
            "auto": self._auto,
            "undo": self._undo,
            "board": self._present,
            "moves": lambda view: self._list(view, view.legal_actions()),
            "log": self._tell_all,
            "help": self._help,
            "?": self._help,
            "quit": _leave,
            "exit": _leave,
            "q": _leave,
        }

    def run(self) -> None:
        while seat := self._advance():
            view = self._game.view(seat)
            legal = view.legal_actions()
            if len(legal) == 1 and (seat == self._holder or plainly_forced(self._game)):
                self._play(view, legal[0])
                continue
            if formality := _formality(view):
                self._play(view, formality)
                continue
            self._update_file()
            self._hand_over(seat)
            if len(legal) > 1:
                self._decide(seat)
        self._catch_up(self._holder or self._table.humans[0])

    def _advance(self) -> str | None:
        if seat := self._table.waiting_for:
            return seat
        with self._screen.waiting("The bots are thinking"):
            return self._table.advance()

    def _update_file(self) -> None:
        try:
            self._file.update()
        except OSError as error:
            self._screen.complain(f"cannot save: {error}; try 'save FILE'")

    def _last_move_of(self, seat: str) -> int:
        own = [step.index for step in self._game.history(seat) if step.mover == seat]
        return own[-1] if own else 0

    def _catch_up(self, seat: str) -> None:
        self._private |= self._shared and has_secrets(self._game, seat, self._told[seat])
        self._log.tell(self._game.history(seat, self._told[seat]))
        self._told[seat] = self._game.step_count

    def _hand_over(self, seat: str) -> None:
        if seat == self._holder:
            return
        screen = self._screen
        if self._holder:
            self._catch_up(self._holder)
        if self._private:
            screen.ask(f"\nNext to move: {seat}. Press Enter to hide your screen. ")
            screen.wipe()
        self._holder, self._private = seat, False
        if has_secrets(self._game, seat, self._told[seat]):
            screen.ask(f"\nPass the keyboard to {seat}. Press Enter when nobody else can see. ")
        else:
            screen.heading(f"Over to {seat}")

    def _decide(self, seat: str) -> None:
        view = self._game.view(seat)
        self._catch_up(seat)
        self._present(view)
        while True:
            try:
                if self._obey(view, self._screen.ask(f"{seat}> ")):
                    return
            except (TroveError, OSError) as error:
                self._screen.complain(str(error))

    def _obey(self, view: View, line: str) -> bool:
        """Act on one line, and say whether the position has changed."""
        before = self._game.step_count
        word, _, rest = line.partition(" ")
        legal = view.legal_actions()
        if word.lower() == "save":
            self._save(rest.strip())
        elif command := self._commands.get(line.lower()):
            command(view)
        elif not line:
            self._list(view, legal[:_MENU_LIMIT])
        elif line.isdecimal():
            numbered = {str(number): action for number, action in enumerate(legal, 1)}
            if line not in numbered:
                raise UsageError(f"there is no move {line[:20]}; choose from 1 to {len(legal)}")
            self._pick(view, numbered[line])
        else:
            self._play_words(view, line)
        return self._game.step_count != before

    def _play_words(self, view: View, line: str) -> None:
        try:
            self._pick(view, line)
        except (NotationError, IllegalActionError) as error:
            words = line.lower().split()
            legal = view.legal_actions()
            if matches := [action for action in legal if set(words) <= set(str(action).split())]:
                self._screen.say("Did you mean one of these?")
                self._list(view, matches)
            elif isinstance(error, NotationError) and all(
                str(action).split()[0] != words[0] for action in legal
            ):
                problem = f"{quoted(line)} is not a move or a command; type a number, or 'help'"
                raise UsageError(problem) from None
            else:
                raise

    def _pick(self, view: View, action: Action | str) -> None:
        """Play a person's choice. One that only opens a menu waits for a pick from that menu."""
        action = view._ruleset.notation.read(action)
        if action not in view.legal_actions():
            self._play(view, action)  # the table words the refusal
        path = [view.describe(action)]
        while menu := path[-1].menu:
            self._show_menu(list(enumerate(menu, 1)))
            line = " ".join(self._screen.ask("pick one, or Enter to go back> ").lower().split())
            picks = [each for n, each in enumerate(menu, 1) if line in (str(n), str(each.action))]
            if not line:
                self._screen.say("Nothing was spent.")
                self._ask(view)
                return
            if not picks:
                self._screen.complain(f"{quoted(line)} is not in this list")
            path += picks
        for move in path:
            self._play(view, move.action)

    def _play(self, view: View, action: Action | str) -> None:
        self._table.play(str(view.seat), action)

    def _present(self, view: View) -> None:
        self._screen.board(str(view))
        if view.seat not in self._welcomed:
            self._welcomed.add(str(view.seat))
            self._introduce(view)
            self._screen.say(
                "Type a move's number or its words, or hint, undo, save, help or quit."
            )
            self._screen.say()
        self._ask(view)

    def _ask(self, view: View) -> None:
        question, *notes = view.prompt.splitlines()
        self._screen.say(f"{view.seat}: {question}", "bold")
        for line in notes:
            self._screen.say(line)
        legal = view.legal_actions()
        self._list(view, legal[:_MENU_LIMIT])
        if rest := legal[_MENU_LIMIT:]:
            kinds = listed(dict.fromkeys(f"'{str(action).split()[0]}'" for action in rest), "or")
            self._screen.say(f"and {len(rest)} more: type 'moves' for all, or {kinds}.", "dim")

    def _list(self, view: View, actions: list[Action]) -> None:
        numbers = {action: number for number, action in enumerate(view.legal_actions(), 1)}
        self._show_menu([(numbers[action], view.describe(action)) for action in actions])

    def _show_menu(self, moves: list[tuple[int, Description]]) -> None:
        self._screen.menu(
            [
                (number, str(move.action), _guide.note(move), " ".join(move.warnings))
                for number, move in moves
            ]
        )

    def _tell_all(self, view: View) -> None:
        self._private |= self._shared and has_secrets(self._game, str(view.seat), 0)
        Log(self._screen, self._game, complete=True).tell(self._game.history(view.seat))

    def _introduce(self, view: View) -> None:
        for label, words in _guide.introduce(view):
            self._screen.entry(label, words, len("Board"))

    def _help(self, view: View) -> None:
        self._introduce(view)
        self._screen.say()
        for command, meaning in _HELP.items():
            self._screen.entry(command, meaning, max(map(len, _HELP)))

    def _hint(self, view: View) -> None:
        with self._screen.waiting("The expert is thinking"):
            analysis = self._adviser.analyse(view, time=_HINT_SECONDS)
        legal = view.legal_actions()
        best = [each for each in analysis.actions if each.value is not None][:_HINTS_SHOWN]
        self._screen.say(f"Hint: {analysis.best}", "bold")
        self._screen.say(analysis.reason)
        if len(labels := line_labels(view, analysis.line)) > 1:
            self._screen.say(f"The plan: {'; '.join(labels)}.")
        width = max(len(str(each.action)) for each in best)
        meaning = value_meaning(view)
        for each in best:
            share = each.visits / sum(other.visits for other in analysis.actions)
            value = each.value or 0
            worth = f"value {100 * value:4.1f}" if meaning else f"{value:4.0%} to win"
            self._screen.say(
                f"{legal.index(each.action) + 1:>4} {each.action!s:<{width}}  "
                f"{worth}, {share:4.0%} of the search"
            )
        if meaning:
            self._screen.say(meaning, "dim")
            if len(view.seats) > 1:
                chance = analysis.win_chances[str(view.seat)]
                self._screen.say(f"Your chance of winning is about {chance:.0%}.")

    def _auto(self, view: View) -> None:
        with self._screen.waiting("The expert is thinking"):
            self._play(view, self._adviser.choose(view))

    def _undo(self, view: View) -> None:
        try:
            self._table.undo(view.seat)
        except UndoNeedsAgreementError as error:
            self._screen.complain(str(error))
            if not self._screen.confirm("Do they agree?"):
                return
            self._table.undo(view.seat, agreed=True)
        now = self._game.step_count
        self._told = {seat: min(told, now) for seat, told in self._told.items()}
        self._screen.say("Your last choice is taken back.")

    def _save(self, name: str) -> None:
        if len(name) > 1 and name[0] == name[-1] and name[0] in "'\"":
            name = name[1:-1]
        try:
            path = Path(name).expanduser() if name else None
            saved = self._file.save_as(path)
        except OccupiedError:
            if not self._screen.confirm(f"{path} holds something else. Replace it?"):
                return
            saved = self._file.save_as(path, force=True)
        except (RuntimeError, ValueError) as error:  # an unknown ~user, or a NUL in the name
            raise UsageError(str(error)) from None
        self._screen.note(f"Saved to {saved}.")


def _formality(view: View) -> Action | None:
    """The move that nobody need be asked about, although it is not forced."""
    if view._ruleset.is_choice(view._position):
        return None
    return next((each for each in view.legal_actions() if view.describe(each).formality), None)


def _leave(view: View) -> None:
    raise EOFError
