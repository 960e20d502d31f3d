"""The bodies that callers send."""

from typing import Annotated, Any

from pydantic import ConfigDict, Field, model_validator

from trove_ai._io.parsing import plain
from trove_ai._io.validation import Model
from trove_ai._model.catalog import DEFAULT_GAME
from trove_ai._model.registry import ruleset_class

_Name = Annotated[str, Field(max_length=40)]
_Words = Annotated[str, Field(max_length=200)]
_Seed = Annotated[int, Field(ge=0, lt=2**64)]
_At = Annotated[int, Field(ge=0, description="The `step_count` that the person saw.")]

_EXAMPLE_VIEW = ruleset_class(DEFAULT_GAME).guide.example_view


class _Body(Model):
    # FastAPI warns about each model whose schema is built late.
    model_config = ConfigDict(defer_build=False)

    @model_validator(mode="before")
    @classmethod
    def _within_limits(cls, data: Any) -> Any:
        # FastAPI does not go through `read`.
        return plain(data, "the body")


class Viewed(_Body):
    view: dict[str, Any] = Field(examples=[_EXAMPLE_VIEW])
    """What one seat knows, as `/api/v1/games/{game}/view-schema` describes it."""


class Onlooker(Viewed):
    """A position for a bot to judge."""

    bot: _Words = "expert"
    seed: _Seed | None = None


class Question(Viewed):
    """A decision for a bot to make."""

    model_config = ConfigDict(
        json_schema_extra={"examples": [{"view": _EXAMPLE_VIEW, "bot": "medium"}]}
    )

    bot: _Words = "expert"
    """A built-in level or strategy, with any settings: `hard`, `ismcts:iterations=500`."""
    time: float | None = Field(default=None, ge=0, allow_inf_nan=False)
    """Seconds to search for. With neither this nor `iterations`, the bot's own budget is used."""
    iterations: int | None = Field(default=None, ge=1)
    threads: int = Field(default=1, ge=1)
    seed: _Seed | None = None
    """With a seed and no `time`, the same view always gets the same answer."""
    among: list[_Words] | None = Field(default=None, max_length=1000)
    """The actions to choose from, in words. By default, all that are legal."""


class NewTable(_Body):
    """A game, and who sits where."""

    model_config = ConfigDict(
        json_schema_extra={"examples": [{"humans": ["knight"], "bot": "medium"}]}
    )

    game: _Name = DEFAULT_GAME
    seats: list[_Name] | None = Field(default=None, max_length=16)
    """The line-up. By default, the game's usual one."""
    humans: list[_Name] = Field(default=[], max_length=16)
    """The seats of people. Each gets a token."""
    bot: _Words = "medium"
    """The spec for each seat that is in neither `humans` nor `bots`."""
    bots: dict[_Name, _Words] = Field(default={}, max_length=16)
    """A spec for each of these seats."""
    options: dict[str, Any] | None = None
    components: dict[str, Any] | None = None
    """A component set, as data. A path is refused."""
    seed: _Seed | None = None
    """Fixes the deal and the dice. Everyone at the table is told that it was `seeded`."""


class TableIds(_Body):
    ids: list[Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{1,40}$")]] = Field(max_length=50)


class Move(_Body):
    action: _Words = Field(examples=["step north"])
    """The `text` of a legal action."""
    at: _At


class Undo(_Body):
    at: _At


class Exchange(_Body):
    token: str | None = Field(default=None, pattern=r"^[A-Za-z0-9_-]{22,128}$")
    """The new token, of 128 random bits or more. By default the server makes it.

    If you make and keep it first, a request whose answer was lost can be sent again.
    """


class Occupant(_Body):
    bot: _Words | None = Field(examples=["medium"])
    """The spec of the bot that takes over, or null to give the seat back to its person."""
