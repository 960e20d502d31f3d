"""A game with a person or a player in each seat: what a front end drives."""

import inspect
import json
import threading
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Self

from trove_ai._io.files import StrPath, read_text, write_atomically
from trove_ai._io.seeds import derive_seed
from trove_ai._io.settings import checked
from trove_ai._io.validation import fold, read_name, split_names
from trove_ai._io.wording import quoted
from trove_ai._model.action import Action
from trove_ai._model.game import Game, View
from trove_ai._model.registry import read_stored
from trove_ai._players import seating
from trove_ai._players.bot import Bot, Search
from trove_ai._players.clock import TurnClock
from trove_ai._players.outside.calls import with_accepted
from trove_ai._players.outside.failure import PlayerError
from trove_ai._players.player import Player
from trove_ai._players.question import Question
from trove_ai._players.undo import foreseeable, last_choice
from trove_ai.errors import FormatError, IllegalActionError, NotationError, TroveError, UsageError
from trove_bots.spec import TURN_TIME

_DEFAULT_BOT = "medium"
_CHANCE = "chance"


class OutOfTurnError(IllegalActionError):
    """The move is not this person's to make, or was meant for another step."""


class UndoNeedsAgreementError(IllegalActionError):
    """The undo would be unfair to the other people at the table, unless they agree to it."""


@dataclass(frozen=True, slots=True)
class _Turn:
    """A decision that the table makes. `player` is None for a person's forced move."""

    seat: str
    player: Player | None
    view: View
    moment: tuple[int, int]


@dataclass(frozen=True, slots=True)
class _Budget:
    time: float | None
    iterations: int | None
    turn_time: float | None

    def ask(self, bot: Bot, view: View, spent: float) -> Question:
        return Question(
            bot._mind, view, self.time, self.iterations, None, turn_time=self.turn_time, spent=spent
        )


class Table:
    """Seats people at a game, and plays the other seats. It may be used from several threads.

    Args:
        game: The table plays on this very game.
        humans: The seats of people, who move through `play`.
        bot: Who fills the other seats: a `Bot` spec or a player. A spec never runs outside code,
            and its bots are as repeatable as the game's seed.
        turn_time: The seconds that the bots may think in a turn, in place of their own budgets.
        play_forced: Whether `step` and `advance` also make a person's only legal move.
        played_by_people: The indexes of the steps so far that people chose, which no other
            person may undo unasked. The default is all the steps of the seats in *humans*.
    """

    def __init__(
        self,
        game: Game,
        *,
        humans: Iterable[str] = (),
        bot: Player | str = _DEFAULT_BOT,
        turn_time: float | None = None,
        play_forced: bool = False,
        played_by_people: Iterable[int] | None = None,
    ) -> None:
        if not isinstance(game, Game):
            raise UsageError(f"a table needs a Game, not {quoted(game)}")
        if isinstance(humans, str):
            humans = split_names(humans)
        if not isinstance(humans, Iterable):
            raise UsageError(f"humans must be a list of seats, not {quoted(humans)}")
        self._game = game
        self._play_forced = bool(play_forced)
        self._turn_time = None if turn_time is None else checked(TURN_TIME, turn_time)
        self._clock = TurnClock()
        people = {self._seat_named(name) for name in humans}
        fillers = {seat: self._player_for(seat, bot) for seat in game.seats}
        self._players = {seat: None if seat in people else fillers[seat] for seat in game.seats}
        self._observed = dict.fromkeys(game.seats, 0)
        self._remember_people(played_by_people)
        self._changes = 0
        self._searches: set[Search] = set()
        self._lock = threading.RLock()
        # A cancelled call cannot stop a player's thread, so the next call waits for it.
        self._choosing = threading.Lock()

    @property
    def game(self) -> Game:
        """The game, secrets included. Show a person only ``game.view(seat)`` and its history."""
        return self._game

    @property
    def players(self) -> dict[str, Player | None]:
        """Who is in each seat: a player, or None for a person."""
        return dict(self._players)

    @property
    def humans(self) -> tuple[str, ...]:
        """The seats of people, in turn order."""
        return tuple(seat for seat, player in self._players.items() if player is None)

    @property
    def played_by_people(self) -> frozenset[int]:
        """The indexes of the steps that people chose, whoever holds their seats now."""
        with self._lock:  # the game may have been undone directly
            return frozenset(self._played_by_people.intersection(range(self._game.step_count)))

    @property
    def waiting_for(self) -> str | None:
        """The person who must `play` next, or ``"chance"`` if it is manual and due, or None."""
        with self._lock:
            return None if self._moves_itself() else self._game.to_move

    def seat(self, name: str, player: Player | str | None) -> None:
        """Hand a seat to a player or a `Bot` spec, or with None to a person, at any time."""
        name = self._seat_named(name)
        player = None if player is None else self._player_for(name, player)
        with self._lock:
            if player is self._players[name]:
                return
            self._players[name] = player
            self._observed[name] = 0
            if name == self._game.to_move:
                self._drop_thoughts()

    def play(self, seat: str, action: Action | str, *, at: int | None = None) -> None:
        """Make a person's move. A refusal changes nothing.

        Args:
            at: The ``game.step_count`` that the person saw, so that a late or repeated click
                is never taken for an answer to the next question.

        Raises:
            OutOfTurnError: It is not that person's move, or *at* is not the current step.
            IllegalActionError: The rules forbid the action.
            NotationError: The text does not name an action.
        """
        seat = _CHANCE if fold(seat) == _CHANCE else self._seat_named(seat)
        if at is not None and (isinstance(at, bool) or not isinstance(at, int)):
            raise UsageError(f"at must be the index of a step, not {quoted(at)}")
        with self._lock:
            game = self._game
            # These come first: the game's own refusal lists the mover's actions, a secret.
            if game.over:
                raise OutOfTurnError(f"{seat} cannot move: the game is over")
            if at is not None and at != game.step_count:
                raise OutOfTurnError(
                    f"that move was meant for step {at}, but the game is at step {game.step_count}"
                )
            if seat != game.to_move:
                raise OutOfTurnError(f"{seat} cannot move: {game.to_move} is to move")
            if self._players.get(seat) is not None:
                raise OutOfTurnError(f"{seat} is played by a bot; seat a person there first")
            index = game.step_count
            game.play(action)
            if seat != _CHANCE:
                self._played_by_people.add(index)
            self._moved()

    def step(
        self,
        *,
        time: float | None = None,
        iterations: int | None = None,
        turn_time: float | None = None,
    ) -> bool:
        """Play one bot decision. False means that there was none: see `waiting_for`."""
        budget = self._budget(time, iterations, turn_time)
        while turn := self._next_turn():
            if self._finish(turn, self._choose(turn, budget)):
                return True
        return False

    async def step_async(
        self,
        *,
        time: float | None = None,
        iterations: int | None = None,
        turn_time: float | None = None,
    ) -> bool:
        """As `step`, without blocking the event loop. If cancelled, it plays nothing."""
        budget = self._budget(time, iterations, turn_time)
        while turn := self._next_turn():
            if self._finish(turn, await self._choose_async(turn, budget)):
                return True
        return False

    def advance(
        self,
        *,
        time: float | None = None,
        iterations: int | None = None,
        turn_time: float | None = None,
    ) -> str | None:
        """Play until a person must decide, and return that seat, or None once the game is over."""
        while self.step(time=time, iterations=iterations, turn_time=turn_time):
            pass
        return self.waiting_for

    async def advance_async(
        self,
        *,
        time: float | None = None,
        iterations: int | None = None,
        turn_time: float | None = None,
    ) -> str | None:
        """As `advance`, without blocking the event loop. If cancelled, it keeps what was played."""
        while await self.step_async(time=time, iterations=iterations, turn_time=turn_time):
            pass
        return self.waiting_for

    def undo(self, seat: str | None = None, *, agreed: bool = False) -> None:
        """Go back to a person's last choice. Dice will fall the same way again.

        Args:
            seat: Whose choice. The default is whichever person chose last.
            agreed: Whether the other people at the table allow it, if there are any.

        Raises:
            UndoNeedsAgreementError: Since that choice another person has moved, even one who
                has left. Or there are other people, and any seat has moved or something hidden
                has come to light.
            IllegalActionError: There is no such choice.
        """
        with self._lock:
            people = self.humans if seat is None else (self._seat_named(seat),)
            if seat is not None and people[0] not in self.humans:
                raise OutOfTurnError(f"{people[0]} is played by a bot; only people may undo")
            earlier = last_choice(self._game, people)
            if not agreed:
                self._refuse_unfair_undo(earlier)
            while self._game.step_count > earlier.step_count:
                self._game.undo()
            for name, count in self._observed.items():
                self._observed[name] = min(count, earlier.step_count)
            self._played_by_people &= set(range(earlier.step_count))
            self._clock = TurnClock()
            self._drop_thoughts()

    def to_json(self) -> dict[str, Any]:
        """The game's record, secrets included, with the seating under the key ``table``."""
        with self._lock:
            stored = {
                "format": seating.FORMAT,
                **seating.describe_players(self._players),
                "play_forced": self._play_forced,
                "played_by_people": sorted(self.played_by_people),
            }
            if self._turn_time is not None:
                stored["turn_time"] = self._turn_time
            return {**self._game.to_json(), "table": stored}

    @classmethod
    def from_json(
        cls, data: dict[str, Any] | str | bytes, *, bot: Player | str | None = None
    ) -> Self:
        """The table in a record, as a dict or as JSON text.

        Only people and built-in bots are restored, so loading runs no outside code. *bot* takes
        the seats of the caller's own players. Without it, such a seat refuses to move until it is
        filled. In a record from `Game.save`, every seat goes to *bot*, or else to ``medium``.
        """
        return cls._from_record(data, "record", bot)

    def save(self, path: StrPath) -> None:
        """Write `to_json`. The file is replaced whole or not at all."""
        write_atomically(path, json.dumps(self.to_json(), indent=1) + "\n")

    @classmethod
    def load(cls, path: StrPath, *, bot: Player | str | None = None) -> Self:
        """As `from_json`, from a file."""
        return cls._from_record(read_text(path), str(path), bot)

    def __repr__(self) -> str:
        seats = [f"{seat}: {player or 'a person'}" for seat, player in self._players.items()]
        return f"<Table of {self._game.name}; {', '.join(seats)}>"

    def __reduce__(self) -> tuple[Any, ...]:
        state = self.players, dict(self._observed), self._play_forced, set(self._played_by_people)
        return type(self), (self._game,), (*state, self._turn_time)

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        self._players, self._observed, self._play_forced, self._played_by_people = state[:4]
        self._turn_time = state[4]

    @classmethod
    def _from_record(cls, data: Any, source: str, bot: Player | str | None) -> Self:
        record = read_stored(data, source)
        where, filler = f"{source}: table", _DEFAULT_BOT if bot is None else bot
        if "table" not in record:
            return cls(Game._from_record(record, source), bot=filler)
        stored = seating.read_seating(record.pop("table"), where)
        game = Game._from_record(record, source)
        table = cls(game, bot=filler, turn_time=stored.turn_time, play_forced=stored.play_forced)
        try:
            names = {table._seat_named(seat): name for seat, name in stored.others.items()}
            for seat in table.game.seats if bot is None else ():
                table.seat(seat, seating.absent_outsider(seat, names.get(seat)))
            for seat, each in stored.bots.items():
                table.seat(seat, seating.restore_bot(seat, each))
            for seat in stored.humans:
                table.seat(seat, None)
            table._remember_people(stored.played_by_people)
        except TroveError as error:
            raise FormatError(f"{where}: {error}") from None
        return table

    def _remember_people(self, indexes: Iterable[int] | None) -> None:
        if indexes is None:
            steps = self._game.history(None) if self.humans else []
            indexes = [step.index for step in steps if step.mover in self.humans]
        self._played_by_people = set(indexes)
        for index in self._played_by_people:
            if not isinstance(index, int) or not 0 <= index < self._game.step_count:
                raise UsageError(f"played_by_people has {quoted(index)}, which is no step's index")

    def _refuse_unfair_undo(self, earlier: Game) -> None:
        seat = earlier.to_move
        for step in self._game.history(None, earlier.step_count):
            if step.mover != seat and step.index in self._played_by_people:
                raise UndoNeedsAgreementError(
                    f"that would take back a move that a person made as {step.mover}, "
                    "so they must agree to the undo"
                )
        if len(self.humans) > 1 and not foreseeable(self._game, earlier):
            raise UndoNeedsAgreementError(
                f"{seat} has seen what came of that choice, so the others must agree to the undo"
            )

    def _seat_named(self, name: Any) -> str:
        return read_name("seat", name, self._game.seats)

    def _player_for(self, seat: str, player: Any) -> Player | None:
        if isinstance(player, str):
            return Bot(player, seed=derive_seed("table", self._game._seed, seat))
        if isinstance(player, type) or not isinstance(player, Player):
            raise UsageError(
                f"{quoted(player)} is not a player; give a spec such as 'medium', "
                "or an object with a method choose(view)"
            )
        return player

    def _moves_itself(self) -> bool:
        mover = self._game.to_move
        if mover not in self._players:
            return False
        forced = self._play_forced and len(self._game.legal_actions()) == 1
        return forced or self._players[mover] is not None

    def _moment(self) -> tuple[int, int]:
        # The step count also shows a move that was played on the game directly.
        return self._changes, self._game.step_count

    def _next_turn(self) -> _Turn | None:
        with self._lock:
            self._tell_observers()
            if not self._moves_itself():
                return None
            seat = str(self._game.to_move)
            return _Turn(seat, self._players[seat], self._game.view(seat), self._moment())

    def _budget(self, time: float | None, iterations: int | None, turn_time: Any) -> _Budget:
        if turn_time is None:
            return _Budget(time, iterations, self._turn_time)
        return _Budget(time, iterations, checked(TURN_TIME, turn_time))

    def _choose(self, turn: _Turn, budget: _Budget) -> Any:
        if turn.player is None:
            return turn.view.legal_actions()[0]
        with self._clock.running(turn.view) as spent:
            if type(turn.player) is Bot:
                return budget.ask(turn.player, turn.view, spent).answer()
            time = budget.time
            if budget.turn_time is not None:
                # Another's player gets the time that `expert` would take.
                time = budget.ask(Bot(), turn.view, spent).seconds
            with self._choosing:
                choose = with_accepted(turn.player.choose, time=time, iterations=budget.iterations)
                return choose(turn.view)

    async def _choose_async(self, turn: _Turn, budget: _Budget) -> Any:
        import asyncio

        if type(turn.player) is not Bot:
            answer = await asyncio.to_thread(self._choose, turn, budget)
            return await answer if inspect.isawaitable(answer) else answer
        with self._clock.running(turn.view) as spent:
            question = budget.ask(turn.player, turn.view, spent)
            search = Search(question.answer, question.stop)
            self._searches.add(search)
            try:
                return await search
            finally:
                self._searches.discard(search)

    def _finish(self, turn: _Turn, answer: Any) -> bool:
        """Play the answer, unless the table changed while the player was thinking."""
        if inspect.iscoroutine(answer):
            answer.close()
            raise UsageError(f"the player of {turn.seat} is asynchronous; use step_async")
        with self._lock:
            if turn.moment != self._moment():
                return False
            try:
                self._game.play(answer)
            except (IllegalActionError, NotationError) as error:
                # Only the cause names the actions, so the message is safe to show to anyone.
                message = f"the player of {turn.seat} chose an action that is not legal"
                raise PlayerError("illegal", message) from error
            self._moved()
        return True

    def _moved(self) -> None:
        self._drop_thoughts()
        self._tell_observers()

    def _drop_thoughts(self) -> None:
        self._changes += 1
        for search in list(self._searches):
            search.stop()

    def _tell_observers(self) -> None:
        for seat, player in self._players.items():
            if observe := getattr(player, "observe", None):
                for step in self._game.history(seat, self._observed[seat]):
                    self._observed[seat] = step.index + 1
                    observe(step)
                    if step.index + 1 == self._game.step_count:
                        self._tell_if_over(seat, player)

    def _tell_if_over(self, seat: str, player: Any) -> None:
        if (result := self._game.result) and hasattr(player, "end_game"):
            player.end_game(self._game.view(seat), result.to_json())
