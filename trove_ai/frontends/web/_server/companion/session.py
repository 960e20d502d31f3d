"""One game beside a real table: what everyone knows, and apart from that what each bot knows."""

import time
from collections.abc import Callable, Iterator, Mapping
from typing import Any, Literal, NamedTuple, Self

from pydantic import Field

from trove_ai import Action, Bot, FormatError, IllegalActionError, Tracker, UsageError, View
from trove_ai._io.limits import MAX_STEPS
from trove_ai._io.seeds import MAX_SEED, derive_seed
from trove_ai._io.validation import Model, read_document, read_name
from trove_ai._model.tabletop import Fact, Source, Tabletop
from trove_core.position import Position

FORMAT = 1
COUNTS_GAVE_WAY = "The counts have given way: check the component file against your copy."
#: Chooses for a bot, within the server's limits.
Chooser = Callable[[Bot, View], Action]
#: People entered it, had the app draw it, or corrected a fact. Or else a bot took it, nothing else
#: could happen, or it was taken for granted and people may still say otherwise.
By = Literal["people", "app", "correction", "bot", "rules", "assumed"]
_NO_SUCH_PIECE = "the component set has no such piece left; if it is there, send force"
# A bot's own refusal could name a secret.
_DOES_NOT_FIT = "that does not fit the rest of the game"
_ENTERED = ("people", "app", "correction")


class NeedsForceError(UsageError):
    """The components say that the piece cannot be there."""


class Entry(Model):
    """A step or a correction. The public tracker has one of its own for each."""

    by: By
    mover: str | None = None
    action: str | None = None
    text: str
    chore: str | None = None
    luck: str | None = None
    """Whose dice or deck the app used."""
    exchanged: list[str] = []
    """The bots that first gave up a hidden piece, which their trackers count as a step."""

    @property
    def undoable(self) -> bool:
        return self.by not in ("bot", "rules")


class _Stored(Model):
    _most_values = 40 * MAX_STEPS

    format: int = Field(ge=1)
    seed: int = Field(ge=0, le=MAX_SEED)
    seeded: bool
    revision: int
    held: bool
    bots: dict[str, str]
    entries: list[Entry]
    public: dict[str, Any]
    private: dict[str, dict[str, Any]]
    result: str | None


class Question(NamedTuple):
    """What people are asked."""

    actions: list[Action]
    #: What could only be there if the components are wrong.
    others: list[Action]
    #: Whether the app may roll or draw for them.
    drawable: bool


class Session:
    """Change only a `copy`: a call that fails may leave it half changed."""

    def __init__(self, public: Tracker, bots: Mapping[str, str], seed: int, seeded: bool) -> None:
        self.public = public
        self.bots = dict(bots)
        self.seeded = seeded
        self.entries: list[Entry] = []
        self.revision = 0
        self._seed = seed
        self._private: dict[str, Tracker] = {}
        #: People have gone back to this point, so they are asked even what is usually not.
        self._held = False

    @classmethod
    def start(cls, public: Tracker, bots: Mapping[str, str], seed: int, seeded: bool) -> Self:
        session, start = cls(public, bots, seed, seeded), public.view
        # Nothing has been dealt, so every seat's view is a spectator's.
        session._private = {
            seat: Tracker.from_view(start.sample(0).view(seat)) for seat in session.bots
        }
        return session

    def copy(self) -> Self:
        twin = type(self)(self.public.copy(), self.bots, self._seed, self.seeded)
        twin.entries, twin.revision, twin._held = list(self.entries), self.revision, self._held
        twin._private = {seat: tracker.copy() for seat, tracker in self._private.items()}
        return twin

    @property
    def last_entered(self) -> int | None:
        """The index of what people last entered."""
        indexes = reversed(range(len(self.entries)))
        return next((index for index in indexes if self.entries[index].by in _ENTERED), None)

    def question(self) -> Question | None:
        """None if the game is over, or if the app has steps of its own to take first."""
        if self.public.view.over or self._keeper(self.public) in self.bots:
            return None
        if not self._held and self._unasked(self.public):
            return None
        actions = self.public.expected().actions
        drawable = self.public.view.to_move == "chance" and not self._source(self.public).secret
        return Question(actions, self._others(self.public, actions), drawable)

    def alternatives(self) -> Iterator[tuple[int, View, Action]]:
        """What may have happened in place of each step just taken for granted, latest first."""
        earlier = self.public.copy()
        for index in reversed(range(len(self.entries))):
            entry = self.entries[index]
            if entry.by not in ("rules", "assumed") or not _undone(earlier):
                return
            for action in earlier.expected().actions:
                if str(action) != entry.action:
                    yield index, earlier.view, action

    def facts(self) -> list[Fact]:
        view = self.public.view
        return list(tabletop_of(view).facts(view._position, self.bots)) if self.question() else []

    def tell(self, words: str, *, force: bool) -> None:
        """Take a step that people saw."""
        question = self._asking()
        action = self.public.view._ruleset.notation.parse(words)
        gave_way = action not in question.actions
        if gave_way:
            # This raises, with what could have happened, if no components would allow it.
            self.public.copy().tell(action, force=True)
            if not force:
                raise NeedsForceError(_NO_SUCH_PIECE)
        self._take("people", action, gave_way=gave_way)

    def draw(self) -> None:
        """Roll or draw for the people."""
        if not self._asking().drawable:
            raise UsageError("the app can only roll or draw what the whole table sees")
        self._draw("app", self.public.view)

    def correct(self, group: str, label: str, value: str, *, force: bool) -> None:
        self._asking()
        known = {f"{fact.group}: {fact.label}".lower(): fact for fact in self.facts()}
        fact = known[read_name("fact", f"{group}: {label}", known)]
        values = {name.lower(): name for name in fact.values}
        value = values[read_name("value", value, values)]
        was = self.public.view._ruleset
        self.public.correct(fact.values[value], force=True)
        gave_way = self.public.view._ruleset.key != was.key
        if gave_way and not force:
            raise NeedsForceError(_NO_SUCH_PIECE)
        for tracker in self._private.values():
            try:
                tracker.correct(fact.values[value], force=True)
            except FormatError:
                raise UsageError(_DOES_NOT_FIT) from None
        text = f"Corrected. {fact.group}, {fact.label.lower()}: {value}."
        chore = f"{text} {COUNTS_GAVE_WAY}" if gave_way else text
        self.entries.append(Entry(by="correction", text=text, chore=chore))
        self._held = True

    def undo(self, index: int) -> None:
        """Go back to just before the entry with that *index*, and ask there."""
        if index >= len(self.entries) or not self.entries[index].undoable:
            raise UsageError("one can go back only to a step that people entered, or could have")
        while len(self.entries) > index:
            exchanged = self.entries.pop().exchanged
            for tracker in (self.public, *map(self._private.__getitem__, [*self.bots, *exchanged])):
                tracker.undo()
        self._held = True

    def advance(self, choose: Chooser, seconds: float) -> None:
        """Take the steps that people are not asked for, and begin none after *seconds*."""
        deadline = time.monotonic() + seconds
        while not self.public.view.over and time.monotonic() < deadline:
            keeper = self._keeper(self.public)
            if keeper in self.bots:
                self._play_bot(keeper, choose)
            elif action := not self._held and self._unasked(self.public):
                actions = self.public.expected().actions
                sure = len(actions) == 1 and not self._others(self.public, actions)
                self._take("rules" if sure else "assumed", action)
            else:
                return

    def to_json(self) -> dict[str, Any]:
        """With the seed and the bots' secrets."""
        view = self.public.view
        return {
            "format": FORMAT,
            "seed": self._seed,
            "seeded": self.seeded,
            "revision": self.revision,
            "held": self._held,
            "bots": self.bots,
            "entries": [entry.model_dump(exclude_defaults=True) for entry in self.entries],
            "public": self.public.to_json(),
            "private": {seat: tracker.to_json() for seat, tracker in self._private.items()},
            "result": view.prompt if view.over else None,
        }

    @classmethod
    def from_json(cls, text: str) -> Self:
        stored = _Stored.read(read_document(text, "the game", FORMAT), "the game")
        session = cls(Tracker.from_json(stored.public), stored.bots, stored.seed, stored.seeded)
        session.entries, session.revision = stored.entries, stored.revision
        session._private = {seat: Tracker.from_json(each) for seat, each in stored.private.items()}
        session._held = stored.held
        return session

    def _asking(self) -> Question:
        if question := self.question():
            return question
        raise UsageError("the game is over" if self.public.view.over else "a bot is to move")

    def _source(self, public: Tracker) -> Source:
        notation = public.view._ruleset.notation
        past = (notation.parse(each.action) for each in reversed(self.entries) if each.action)
        return tabletop_of(public.view).source(public.view._position, self.bots, past)

    def _keeper(self, public: Tracker) -> str | None:
        """The seat from which the next step comes, if it comes from one."""
        mover = public.view.to_move
        return self._source(public).keeper if mover == "chance" else mover

    def _others(self, public: Tracker, actions: list[Action]) -> list[Action]:
        view = public.view
        printable = map(view._ruleset.notation.parse, tabletop_of(view).printable(view._position))
        return [action for action in printable if action not in actions]

    def _unasked(self, public: Tracker) -> Action | None:
        """The people's next step, if it is the only one, or if the one after will imply it."""
        actions = public.expected().actions
        if len(actions) == 1:
            return actions[0]
        usual = tabletop_of(public.view).usual(public.view._position, actions)
        later, action = public.copy(), usual
        while action:
            later.tell(action)
            if later.view.over or self._keeper(later) in self.bots:
                return None
            actions = later.expected().actions
            action = actions[0] if len(actions) == 1 else None
        return usual

    def _play_bot(self, seat: str, choose: Chooser) -> None:
        view = self._private[seat].view
        if view.to_move == "chance":
            self._draw("bot", view)
        else:
            bot = Bot(self.bots[seat], seed=derive_seed(self._seed, "bot", seat))
            self._take("bot", choose(bot, view), view.sample(0)._position())

    def _draw(self, by: By, view: View) -> None:
        # Each seat's dice and decks have their own luck, so an undo does not roll them afresh.
        luck = f"{self._keeper(self.public)} {self.public.expected().actions[0].kind}"
        seed = derive_seed(self._seed, luck, sum(each.luck == luck for each in self.entries))
        world = view.sample(seed)._position()
        self._take(by, view._ruleset.notation.action(world.draw(seed)), world, luck=luck)

    def _take(
        self,
        by: By,
        step: Action,
        world: Position | None = None,
        *,
        luck: str | None = None,
        gave_way: bool = False,
    ) -> None:
        """Tell every tracker of *step*. With the *world* that it came from, each sees its part."""
        before = self.public.view
        ruleset = before._ruleset

        def seen_by(seat: str | None) -> Action:
            if world is None:
                return step
            return ruleset.notation.action(world.seen(step._code, ruleset.viewer(seat)))

        action = seen_by(None)
        self.public.tell(action, force=True)
        exchanged = [seat for seat in self.bots if self._tell_bot(seat, seen_by(seat))]
        text = self.public.history(len(self.entries))[0].text
        chore = tabletop_of(before).chore(
            before._position, action, self.public.view._position, text, by_app=by in ("bot", "app")
        )
        self.entries.append(
            Entry(
                by=by,
                mover=before.to_move,
                action=str(action),
                text=text,
                chore=f"{chore or text} {COUNTS_GAVE_WAY}" if gave_way else chore,
                luck=luck,
                exchanged=exchanged,
            )
        )
        self._held = False

    def _tell_bot(self, seat: str, action: Action) -> bool:
        """Whether it had to give up a hidden piece first. To refuse would give that piece away."""
        tracker = self._private[seat]
        if action not in tracker.expected().actions:
            for changes in tabletop_of(tracker.view).exchanges(tracker.view._position, action):
                trial = tracker.copy()
                try:
                    trial.correct(changes)
                    trial.tell(action)
                except (FormatError, IllegalActionError):
                    continue
                self._private[seat] = trial
                return True
        try:
            tracker.tell(action, force=True)
        except IllegalActionError:
            raise UsageError(_DOES_NOT_FIT) from None
        return False


def tabletop_of(view: View) -> Tabletop:
    if tabletop := view._ruleset.tabletop():
        return tabletop
    raise UsageError(f"there is no companion for {view.game}; follow it with a Tracker")


def _undone(tracker: Tracker) -> bool:
    # Steps that were taken under earlier rules cannot be.
    try:
        tracker.undo()
    except IllegalActionError:
        return False
    return True
