"""The bodies that the companion's routes take and send."""

from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field

from trove_ai._model.catalog import DEFAULT_GAME
from trove_ai.frontends.web._server.companion.session import By
from trove_ai.frontends.web._server.requests import _Body, _Name, _Seed, _Words
from trove_ai.frontends.web._server.responses import Action, Description

_Index = Annotated[int, Field(ge=0)]


class NewCompanion(_Body):
    """A game on a real table, and which of its seats the bots take."""

    model_config = ConfigDict(
        json_schema_extra={
            "examples": [{"seats": ["knight", "goblins", "dragon"], "bots": {"dragon": "medium"}}]
        }
    )

    game: _Name = DEFAULT_GAME
    seats: list[_Name] | None = Field(default=None, max_length=16)
    bots: dict[_Name, _Words] = Field(max_length=16)
    """A spec for each of these seats. People play the others."""
    options: dict[str, Any] | None = None
    component_file: str | None = None
    """The bytes of a component file, in Base64."""
    seed: _Seed | None = None
    """Fixes the bots' draws and the app's dice. The table is told that it was `seeded`."""


class Change(_Body):
    revision: _Index
    """The one that people saw."""


class TableStep(Change):
    step: _Words | None = Field(default=None, examples=["back moon"])
    """The `text` of what the table saw. Without it, the app rolls or draws."""
    instead_of: _Index | None = None
    """That of the option, if it has one."""
    force: bool = False
    """Accept one of the `others`."""


class Correction(Change):
    group: _Words
    label: _Words
    value: _Words
    force: bool = False
    """Accept a piece that the components lack."""


class GoBack(Change):
    to: _Index
    """The `index` of the first line to take back. It must be `undoable`."""


class _Answer(BaseModel):
    model_config = ConfigDict(use_attribute_docstrings=True)


class Option(Description):
    """Something that people can say has happened."""

    group: str | None
    """Where options are many, those of one group may be folded behind this label."""
    instead_of: int | None
    """If set, it takes the place of the line with this index, which was taken for granted."""


class Line(_Answer):
    """A step as the whole table saw it, or a correction."""

    index: int
    by: By
    mover: str | None
    action: Action | None
    text: str
    chore: str | None
    """The same as a thing to do with the pieces, or null if there is nothing to do."""
    undoable: bool


class Log(_Answer):
    lines: list[Line]


class CompanionState(_Answer):
    """All that the table may know."""

    id: str
    """Whoever knows it may enter steps."""
    revision: int
    bots: dict[str, str]
    seeded: bool
    view: dict[str, Any]
    """A spectator's."""
    prompt: str
    thinking: bool
    """If true, the bots have more to do: post to `advance`."""
    options: list[Option]
    others: list[Option]
    """Tiles or cards that the components say cannot be there."""
    drawable: bool
    """Whether the app may roll or draw in place of the people."""
    entered: int | None
    """The index of the last line that people entered."""
    lines: list[Line]
    """Those from `entered` on, and a few before."""


class PublicFact(_Answer):
    group: str
    label: str
    values: list[str]
    now: str | None
    """Null if each value is a change to make."""


class Facts(_Answer):
    facts: list[PublicFact]
