"""The options of a game of Trove. Each default is our best reading of the rulebook."""

from typing import Annotated, Literal

from pydantic import Field

from trove_ai._io.validation import AnyCase, Model


class Options(Model):
    round_limit: int = Field(60, ge=1, le=1000, title="Limit on rounds")
    """Nobody wins a game that is still going after this many rounds."""
    sprints_per_turn: int | None = Field(None, ge=1, le=100, title="Sprints in a turn")
    """How often the Knight may sprint in one turn. The rulebook sets no limit."""
    bombs_per_step: int | None = Field(None, ge=1, le=100, title="Bombs between moves")
    """How many bombs the Knight may use between two of her moves. The rulebook sets no limit."""
    pillars_per_turn: int | None = Field(None, ge=1, le=2, title="Pillars removed in a turn")
    """How many Pillars the Collapse may remove in one turn. The rulebook sets no limit."""
    cave_pays: Annotated[Literal["goblin", "card"], AnyCase] = Field(
        "goblin",
        title="The Cave's price",
        json_schema_extra={"labels": {"goblin": "One goblin", "card": "A whole card"}},
    )
    """What buys the Cave an action: each goblin on a card, as in the rulebook, or a whole card."""
    summons_pass: bool = Field(False, title="Summons feed the Knight")
    """With three or four seats, goblin cards spent on a monster become the Knight's loot."""
