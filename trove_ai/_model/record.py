"""The stored form of a whole game. `Game.to_json` writes it, and `Game.from_json` reads it."""

import functools
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pydantic import Field

from trove_ai._io.limits import MAX_STEPS, MAX_VALUES
from trove_ai._io.seeds import MAX_SEED
from trove_ai._io.validation import AnyCase, Model, fold
from trove_ai._io.wording import quoted, unknown
from trove_ai._model.action import Action
from trove_ai._model.registry import changed_default, read_stored, stored_ruleset
from trove_ai._model.ruleset import Ruleset
from trove_ai.errors import FormatError, NotationError

#: One is added only when a release corrects a rule.
_MAX_PASSAGES = 100


class Passage(Model):
    """Steps that were played under one revision of the rules."""

    rules: int = Field(ge=0)
    start: dict[str, Any] | None = None
    steps: list[str] = Field(fail_fast=True)


class Earlier(Passage):
    """Steps that today's rules cannot replay. They are kept so that they can still be read."""

    differs_at: int = Field(ge=0)
    """The index of the first step at which the rules differ."""


class Record(Passage):
    _most_values = MAX_STEPS + MAX_VALUES

    format: int = Field(ge=1)
    game: str
    seats: list[str] = Field(fail_fast=True)
    options: Any = None
    components: Any = None
    seed: int = Field(ge=0, le=MAX_SEED)
    chance: Annotated[Literal["auto", "manual"], AnyCase] = "auto"
    earlier: list[Earlier] = Field([], max_length=_MAX_PASSAGES)
    position: dict[str, Any] | None = None
    result: dict[str, Any] | None = None
    table: dict[str, Any] | None = None
    """Who sat where, if `Table.save` wrote it. A game has no use for it."""


@dataclass(frozen=True, slots=True)
class Origin:
    """What a game shares with its copies."""

    ruleset: Ruleset
    earlier: tuple[Earlier, ...] = ()

    @property
    def first_index(self) -> int:
        """The index of the first step that was played under today's rules."""
        return sum(len(passage.steps) for passage in self.earlier)


def read_record(data: Any, source: str) -> tuple[Record, Ruleset]:
    document = read_stored(data, source)
    if isinstance(steps := document.get("steps"), list):
        _check_length(len(steps), source)
    record = Record.read(document, source)
    _check_length(sum(len(passage.steps) for passage in (*record.earlier, record)), source)
    ruleset = stored_ruleset(dict(record), source)
    if advice := changed_default(dict(record), ruleset):
        # With other cards, the same steps would tell of a game that was never played.
        raise FormatError(f"{source}: {advice}")
    for number, passage in enumerate(record.earlier):
        read_steps(ruleset, passage, f"{source}: earlier[{number}]")
    return _upgraded(record, ruleset), ruleset


def _upgraded(record: Record, ruleset: Ruleset) -> Record:
    """With each of its positions in today's format."""

    def upgraded(position: dict[str, Any] | None) -> Any:
        return position and ruleset.upgrade_position(position, record.format)

    earlier = [each.model_copy(update={"start": upgraded(each.start)}) for each in record.earlier]
    positions = {"start": upgraded(record.start), "position": upgraded(record.position)}
    return record.model_copy(update={"earlier": earlier, **positions})


def is_earlier_state(held: bytes, record: dict[str, Any]) -> bool:
    """Whether *record* has all that is in the file *held*, so that replacing it loses nothing."""
    (old_deal, old_steps), (deal, steps) = _course(held), _course(record)
    return old_deal == deal and old_steps == steps[: len(old_steps)]


def _course(data: Any) -> tuple[tuple[Any, ...], list[tuple[str, Action]]]:
    """How a game began, and all of its steps, however they are spelled."""
    record, ruleset = read_record(data, "record")
    passages = (*record.earlier, record)
    start = passages[0].start and ruleset.dump(ruleset.load(passages[0].start, "record"))
    steps = [step for passage in passages for step in read_steps(ruleset, passage, "record")]
    return (ruleset.key, record.seed, start), steps


def _check_length(steps: int, source: str) -> None:
    if steps > MAX_STEPS:
        raise FormatError(f"{source} has {steps:,} steps, but the limit is {MAX_STEPS:,}")


def write_step(mover: str | None, action: Action) -> str:
    return f"{mover}: {action}"


def read_steps(ruleset: Ruleset, passage: Passage, source: str) -> list[tuple[str, Action]]:
    movers = (*ruleset.seats, "chance")
    parse = functools.cache(ruleset.notation.parse)
    steps = []
    for index, text in enumerate(passage.steps):
        mover, colon, words = text.partition(":")
        try:
            if not colon:
                raise NotationError(f"{quoted(text)} is not of the form 'mover: action'")
            if fold(mover) not in movers:
                raise NotationError(unknown("mover", mover, movers))
            steps.append((fold(mover), parse(words)))
        except NotationError as error:
            raise FormatError(f"{source}: steps[{index}]: {error}") from None
    return steps
