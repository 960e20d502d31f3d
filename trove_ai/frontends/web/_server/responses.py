"""The bodies that the server sends."""

from typing import Any

from pydantic import BaseModel, ConfigDict

from trove_ai.frontends.web._server.limits import Limits


class _Body(BaseModel):
    model_config = ConfigDict(use_attribute_docstrings=True)


class DialStop(_Body):
    skill: float
    level: str | None
    """The level that has this skill, if any."""
    searches: bool
    """Whether it looks ahead, and so has a use for time."""


class Info(_Body):
    version: str
    games: list[str]
    levels: list[str]
    """Weakest first."""
    dial: list[DialStop]
    """Evenly spaced values for `expert:skill=`, for a slider."""
    limits: Limits
    why_no_tables: str | None
    """Null, unless this server only shows a replay."""


class LineUp(_Body):
    seats: list[str]
    """In turn order, as a table names them."""
    options: dict[str, Any]
    """The defaults."""


class Action(_Body):
    """An action. Its named arguments are further keys."""

    model_config = ConfigDict(extra="allow")

    kind: str
    text: str


class Choice(_Body):
    action: Action


class Steps(_Body):
    actions: list[Action]
    """In the order of play."""


class ActionValue(Choice):
    visits: int
    value: float | None
    """The mover's mean result after it, from 0 to 1, or null if it was never tried. In a game
    for points it counts the lead as well as the win."""


class Cost(_Body):
    what: str
    """Such as `gold` or `hearts`. What is overpaid is `change`."""
    amount: int
    text: str


class Description(Choice):
    """What a person should know about a move before making it."""

    label: str
    """The words on its button."""
    detail: str
    """What it does. It is empty if the label says all."""
    costs: list[Cost]
    warnings: list[str]
    """What it is certain to kill, beg for or throw away."""
    menu: list[dict[str, Any]]
    """If it only leads to a choice that cannot be declined: descriptions of those moves."""
    formality: bool
    """Whether nothing is lost by playing it unasked."""


class Words(_Body):
    prompt: str
    """What is being asked. Lines after the first are notes, and `- ` starts an item of a list."""
    descriptions: list[Description]
    """One for each legal action, in their order."""


class Analysis(_Body):
    best: Action
    actions: list[ActionValue]
    """Best first."""
    win_chances: dict[str, float]
    iterations: int
    steps: int
    seconds: float
    line: list[Action]
    """`best`, and the moves that the bot means to make straight after it."""
    line_labels: list[str]
    """The words on the button of each of those."""
    reason: str
    """How `best` compares with the next best move, in what was measured."""


class Chances(_Body):
    chances: dict[str, float]
    """By seat. What they leave of 1 is the chance that nobody wins."""


class Invitation(_Body):
    token: str
    """Send it as `Authorization: Bearer TOKEN`. It is given out only this once."""
    link: str
    """Opens the seat in the browser game, which exchanges the token for one of its own."""


class OwnToken(_Body):
    seat: str
    token: str
    """The only one that opens the seat."""
    used_before: bool | None
    """Whether the seat had been opened before, or null if the table is too old to know."""


class CreatedTable(_Body):
    id: str
    """Whoever knows it may watch."""
    link: str
    """Opens the table for a spectator."""
    host_token: str
    """May delete the table and hand any person's seat to a bot. It opens no seat's view."""
    seats: dict[str, Invitation]
    """One for each person."""


class Step(_Body):
    index: int
    mover: str
    action: Action
    text: str
    routine: bool
    """Whether a log may leave it out, since it says nothing that the next steps do not."""


class Result(_Body):
    """How a game ended. A game that counts points adds their `breakdown`, by seat and category."""

    model_config = ConfigDict(extra="allow")

    winners: list[str]
    scores: dict[str, int | float]
    cause: str


class Progress(_Body):
    step_count: int
    revision: int
    """Rises with each move, undo and change of seats."""


class TableStatus(Progress):
    game: str
    bots: dict[str, str | None]
    """Each seat in turn order, with its bot's spec, or null for a person."""
    to_move: str | None
    result: Result | None


class TableStatuses(_Body):
    tables: dict[str, TableStatus]
    """By id. One that is gone, or that this release cannot read, is left out."""


class TableState(TableStatus, Words):
    """A table as one seat, or a spectator, sees it."""

    id: str
    seat: str | None
    people: list[str]
    """The seats that have a token, even while a bot plays them."""
    viewpoints: list[str]
    """What this caller may ask frames for, fullest first: `all`, seats, and `spectator`."""
    seeded: bool
    """Whether whoever made the table chose its seed, and so could know its secrets."""
    undos: int
    """When it changes, read the steps again from 0."""
    first_view: int
    """0, unless the steps up to this one were played under older rules. They share its view."""
    view: dict[str, Any]
    drawing: str
    """The view as plain text."""
    actions: list[Action]
    """What this seat may do now."""
    why_no_undo: str | None
    """While this seat has `actions`: why an undo would be refused, or null if it would not."""
    steps: list[Step]
    """Those from `start` on."""


class Frame(_Body):
    """A step, and the game just after it."""

    step: Step
    view: dict[str, Any]
    drawing: str


class Frames(_Body):
    frames: list[Frame]


class Verdict(_Body):
    index: int
    mover: str
    played: Action
    best: Action
    played_label: str
    """The move played, in the words of its button."""
    best_label: str
    loss: float
    """What the move played cost its mover, in value. That is the chance of winning, which in a
    game for points is blended with the lead."""
    value: float
    """The mover's value after the best move, from 0 to 1."""
    mistake: bool
    """Whether that loss is beyond the noise of the search."""
    win_chances: dict[str, float]
    """Before the move, by what the mover knew."""


class Review(_Body):
    verdicts: list[Verdict]
    done: bool
    """If false, ask again for more."""
