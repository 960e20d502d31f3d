"""The JSON of a position. Nothing in it is secret, so every seat's view has all of it."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from trove_ai._io.validation import AnyKeyCase, Model
from trove_ai._io.wording import listed
from trove_ai.games.caverna import _names as names
from trove_ai.games.caverna._fields import (
    CavernaModel,
    Crop,
    Good,
    LootItem,
    OneOf,
    SpaceName,
    TileName,
)
from trove_core.games.caverna import vocabulary as core

_Part = Annotated[str, OneOf("part", names.PARTS)]
_HidingPlace = Annotated[str, OneOf("place", names.HIDING_PLACES)]
# Far more than any game reaches, and little enough that the core's counters cannot overflow.
_Stock = Annotated[int, Field(ge=0, le=core.MAX_STOCK)]
_Pile = Annotated[int, Field(ge=0, le=core.MAX_PILE)]
_Few = Annotated[int, Field(ge=0, le=9)]

#: The arguments of each kind of decision that has any.
ARGUMENTS = {
    "keep": ("space",),
    "place": ("person",),
    "imitate": ("person",),
    "work": ("person", "space", "parts", "owed", "repeats", "bought"),
    "feed": ("breeding",),
    "loot": ("picks", "picked"),
    "discard": ("space",),
    "build": ("parts",),
    "sow": ("sown",),
    "site": ("tile",),
    "pay": ("tile", "looted"),
    "fetch": ("good", "amount"),
    "treasure": ("place",),
}


class Person(CavernaModel):
    """A dwarf, an Adventurer or the Goblin."""

    kind: Annotated[str, OneOf("kind of person", names.PEOPLE)] | None = None
    """If left out, one of the player's own folk."""
    strength: int = Field(default=0, ge=0, le=core.MAX_EXPERIENCED)
    """Of its weapon, or 0 if unarmed."""
    at: Annotated[str, OneOf("place", names.POSTS)] = "home"
    """A space, "home" if it has yet to work, or "idle" if it does not work this round."""
    newborn: bool = False


class Cell(CavernaModel):
    """A cell of a home board that has a tile or a stable."""

    x: int = Field(ge=-1, le=6)
    """From the left. The forest is 0 to 2 and the mountain 3 to 5; -1 and 6 overhang."""
    y: int = Field(ge=-1, le=4)
    """From the top, 0 to 3; -1 and 4 overhang."""
    terrain: Annotated[str, OneOf("terrain", names.TERRAINS)] | None = None
    """If left out, "furnished" if there is a furnishing, and otherwise "bare"."""
    joins: Literal["east", "south"] | None = None
    """On the western or northern half of a large pasture: where the other half is."""
    stable: bool = False
    crop: Crop | None = None
    amount: int = Field(default=0, ge=0, le=3)
    """How much of the crop is left."""
    furnishing: Annotated[str, OneOf("furnishing", names.FURNISHINGS)] | None = None
    stacked: bool = False
    """Whether this Trader lies on the Spare part storage, or the reverse."""

    @model_validator(mode="after")
    def _is_one_thing(self) -> Self:
        if self.terrain is not None and (self.terrain == "furnished") != bool(self.furnishing):
            raise ValueError('a cell has a furnishing if and only if its terrain is "furnished"')
        if bool(self.crop) != bool(self.amount) or (self.crop and self.furnishing):
            raise ValueError("a crop needs an amount, and a cell without a furnishing")
        if self.stacked and self.furnishing not in names.STACKABLE:
            raise ValueError("only the Trader and the Spare part storage can be stacked")
        return self


class Player(CavernaModel):
    """One seat's goods, people and home board."""

    goods: dict[Good, _Stock] = {}
    begging: _Stock = 0
    people: list[Person] | None = Field(default=None, min_length=2, max_length=core.MAX_PEOPLE)
    """In the order that they came; actions count them from 1. If left out, the first two."""
    cells: list[Cell] = Field(default=[], max_length=core.CELLS)
    """The entry dwelling and the printed cavern may be left out."""
    deliveries: dict[Annotated[str, OneOf("good", names.SUPPLIED)], _Few] = {}
    """What the suppliers have yet to bring."""
    extended: bool = False
    """Whether the Guest room has been used on Extension."""


class Decision(CavernaModel):
    """Something that is to be decided or drawn. Each kind has only its own arguments."""

    kind: Annotated[str, OneOf("kind of decision", names.DECISIONS)]
    person: int | None = Field(default=None, ge=1, le=core.MAX_PEOPLE)
    """imitate, work: who is at work. place: who has been called with a ruby, if anyone."""
    space: SpaceName | None = None
    """work, keep, discard: the space in question."""
    parts: list[_Part] = Field(default=[], max_length=len(names.PARTS))
    """work: the parts still open. build: the one part that has been paid for."""
    owed: bool = False
    """work: whether nothing has been done or gained yet."""
    repeats: _Few = 0
    """work: how often the next sale of ore or expedition may be repeated."""
    bought: list[Good] = Field(default=[], max_length=len(names.GOODS))
    """work: what has been bought at the Weekly market."""
    breeding: bool = False
    """feed: whether breeding follows."""
    picks: _Few = 0
    """loot: how many picks are left."""
    picked: list[LootItem] = Field(default=[], max_length=len(names.LOOT))
    """loot: the items picked so far."""
    sown: dict[Crop, _Few] = {}
    """sow: the seeds of this sowing so far."""
    tile: TileName | None = None
    """site, pay: the furnishing."""
    looted: bool = False
    """pay: whether the price is that of the Dwelling as loot."""
    good: Good | None = None
    """fetch: what an Adventurer has looted."""
    amount: _Few = 0
    """fetch: how many pieces are left to fetch."""
    place: _HidingPlace | None = None
    """treasure: where it lay."""

    @model_validator(mode="after")
    def _has_its_own_arguments(self) -> Self:
        allowed = ARGUMENTS.get(self.kind, ())
        for name, value in self:
            if value and name not in ("kind", *allowed):
                raise ValueError(f"{self.kind} has no {name!r}; it takes {listed(allowed)}")
            if value is None and name in allowed and self.kind != "place":
                raise ValueError(f"{self.kind} needs {name!r}")
        return self


class Markers(CavernaModel):
    """How many harvest markers of each colour have been shown."""

    green: _Few = 0
    red: _Few = 0


class Treasures(CavernaModel):
    """The Adventurers' Treasures so far."""

    claimed: list[_HidingPlace] = Field(default=[], max_length=len(names.HIDING_PLACES))
    """The places whose Treasure is gone."""
    found: list[Annotated[str, OneOf("treasure", names.TREASURES)]] = Field(
        default=[], max_length=len(names.TREASURES)
    )


class Tally(CavernaModel):
    """What the rules make of one seat's goods, people and home board."""

    score: int = 0
    """Its points, if the game ended now."""
    breakdown: dict[Annotated[str, OneOf("category", names.CATEGORIES)], int] = {}
    """The same by category."""
    food_due: int = Field(default=0, ge=0)
    """What this round's feeding would cost it now. It is 0 once it has been fed."""


class Entry(Model):
    """The words for one space, furnishing or harvest."""

    title: str
    effect: str
    """What it does, with this game's figures. It is empty if there is nothing to add."""


class Words(Model):
    """What to call things, and what they do, by name."""

    spaces: dict[str, Entry] = {}
    furnishings: dict[str, Entry] = {}
    harvests: dict[str, Entry] = {}
    """Besides the values of `harvest`, it has "hidden" for one that is not yet known."""


class CavernaPosition(CavernaModel):
    """A moment in a game of Caverna."""

    round: int = Field(ge=0, le=core.LAST_ROUND)
    """0 until the starting player is drawn. With one or two players there is no round 9."""
    harvest: Annotated[str, OneOf("harvest", names.HARVESTS)] | None = None
    """How this round ends. It is needed only once the round's marker is shown."""
    markers: Markers = Markers()
    starting_player: str | None = None
    """If left out, the first seat."""
    turn: str | None = None
    """Whose turn it is, also while chance moves. If left out, that of the seat in `to_move`,
    or else the starting player's."""
    decision: Decision | None = Decision(kind="place")
    """What comes next, or null once the game is over."""
    within: list[Decision] = Field(default=[], max_length=core.MAX_TASKS - 1)
    """What the decision is part of, from the outermost in."""
    spaces: dict[SpaceName, Annotated[dict[Good, _Pile], AnyKeyCase]] = {}
    """The goods on each open space. A round card must be listed even if it has none."""
    treasures: Treasures = Treasures()
    players: dict[str, Player] = {}
    """By seat."""
    tallies: dict[str, Tally] = Field(default={}, json_schema_extra={"readOnly": True})
    """By seat. It follows from the rest, so it may be left out, and a reader works it out anew."""
    words: Words = Field(default=Words(), json_schema_extra={"readOnly": True})
    """For a front end to show. It is the same all through a game, and a reader ignores it."""
