"""The JSON of a position of Trove, as views and records hold it."""

from typing import Annotated, Any, Literal

from pydantic import Field, GetPydanticSchema

from trove_ai._io.validation import AnyCase, AnyKeyCase, Model
from trove_ai._model.notation import one_of
from trove_ai.games.trove import _vocabulary as v
from trove_ai.games.trove._cards import CaveCardName, LevelCardName
from trove_ai.games.trove._tasks import task_schema
from trove_core.games.trove import vocabulary as core

_Sides = Annotated[list[v.Side], Field(max_length=4)]
_Sizes = Annotated[
    list[Annotated[int, Field(ge=1, le=core.SIZES)]], Field(max_length=core.MAX_DECK)
]
_Gem = Annotated[int | str, one_of(v.GEMS)]
_HeldGems = Annotated[list[Literal[3, 20]], Field(max_length=2)]
_Task = Annotated[
    dict[str, Annotated[Any, AnyCase]],
    AnyKeyCase,
    GetPydanticSchema(get_pydantic_json_schema=lambda _core, _next: task_schema()),
]


def _without_default(schema: dict[str, Any]) -> None:
    del schema["default"]


class Place(Model):
    """Counted from the Entrance: x to the east, y to the north."""

    x: int = Field(ge=-v.MAX_COORDINATE, le=v.MAX_COORDINATE)
    y: int = Field(ge=-v.MAX_COORDINATE, le=v.MAX_COORDINATE)


class KnownTile(Model):
    """A tile that is off the board."""

    back: v.Tribe
    shape: v.Shape
    content: v.Content


class Laid(Model):
    """What is remembered of a tile that a Cave laid after the cross. Either may be left out."""

    laid: Annotated[str, one_of(v.LAYINGS)] | None = None
    """Whether its space was called for, or chosen by the Cave in its turn or for a set of three."""
    order: int | None = Field(default=None, ge=core.CROSS_TILES + 1, le=core.TILES)
    """How many tiles had been laid once it was, the five of the cross included."""


class RemovedTile(Laid, KnownTile):
    """A tile that the Collapse has taken."""


class Tile(Laid, Place):
    """A tile on the board."""

    back: v.Tribe
    lit: bool = False
    content: v.Content | None = None
    """Of a lit tile, or of a dark one that the Cave remembers. At 0,0 it has no effect."""
    shape: v.Shape | None = None
    """Goes with content. A lit tile's follows from its walls."""
    walls: _Sides = []
    """Printed on a lit tile, as it lies now."""
    gaps: _Sides = []
    """The edges that a bomb or the Dragon has opened for good."""
    refunded: bool = False
    """The Knight has had her free step on it this turn."""
    trail: bool = False
    """The seat on turn has left it, paid to leave it or rotated it, with nothing since (H10)."""
    kindled: bool = False
    """It is dark, and about to be lit."""
    keep_open: v.Side | None = None
    """The side that the light came through, until the tile is rotated, or null for none. While
    the tile is being lit it is required, unless the board allows only one answer."""


class Loot(Model):
    """A goblin card that has left the Goblins' side."""

    size: int = Field(ge=1, le=core.SIZES)
    gold: int = Field(ge=0, lt=core.GOLDS)


_Purse = Annotated[list[Loot], Field(max_length=core.MAX_DECK)]


class Knight(Model):
    at: Place = Field(default_factory=lambda: Place(x=0, y=0))
    hearts: int | None = Field(default=None, ge=0, le=100)
    """Full health, if left out."""
    level_cards: list[LevelCardName] = Field(default=[], max_length=core.LEVELS - 1)
    """Those of levels 2 and up, in order."""
    revive: bool = True
    bombs: int = Field(default=5, ge=0, le=5)
    loot: _Purse = []
    coins: int = Field(default=0, ge=0, le=core.MAX_TALLY)
    """Gold from a level card, which is on no goblin card."""
    gems: _HeldGems = []
    dice_eaten: int = Field(default=0, ge=0, le=4)
    poisoned: bool = False
    wounded: bool = False
    slew_dragon: bool = False
    """She has rolled her 6 at the Pit, in a game without a Dragon seat."""
    steps: int = Field(default=0, ge=0, le=core.MAX_TALLY)
    """Left this turn. Required in her turn, unless she is halted."""
    credit: int = Field(default=0, ge=0, le=8)
    """Overpaid this turn."""
    halted: bool = False
    """An event tile has ended her moving this turn."""
    bought_heart: bool = False
    used_pool: bool = False
    sprints: int = Field(default=0, ge=0, le=100)
    """Made this turn. Counted only if `sprints_per_turn` is set."""
    recent_bombs: int = Field(default=0, ge=0, le=5)
    """Used since she last moved. Counted only if `bombs_per_step` is set, and up to that."""
    max_hearts: int | None = None
    """For display. It follows from the rest, and is not read."""
    dice: int | None = None
    """For display likewise."""
    hearts_needed: list[int] | None = Field(default=None, json_schema_extra={"readOnly": True})
    """For display likewise: for each of her `level_cards`, the fewest hearts at which it works."""
    gold: int | None = None
    """For display likewise: her loot, coins and credit together."""


class Piece(Model):
    may_move: bool | None = None
    """If left out: true in the Goblins' turn, until they spawn or summon."""


class Tribe(Piece):
    at: Place | None = None
    count: int | None = Field(default=None, ge=0, le=core.MAX_DECK)
    """How many cards it has. If left out, as many as are listed."""
    cards: _Sizes | None = None
    """The sizes of those that the viewer knows, shown ones included."""
    shown: _Sizes = []
    """The sizes of those that everyone has seen in a fight."""
    gems: _HeldGems = []
    spawned: bool = False
    """Since the Goblins' turn last started."""
    free_steps: int = Field(default=0, ge=0, le=core.MAX_FREE_STEPS)
    losing: int = Field(default=0, ge=0, le=core.MAX_DECK)
    """How many cards it is about to lose at random."""


class Monster(Piece):
    at: Place
    damage: int = Field(default=0, ge=0, le=29)
    """Taken by the Hobgoblin or the Ogre."""


class Egg(Model):
    at: Place
    size: int | None = Field(default=None, ge=1, le=6)
    """Once it has hatched in this fight."""


class Goblins(Model):
    tribes: Annotated[dict[v.Tribe, Tribe], AnyKeyCase] = {}
    monsters: Annotated[dict[Annotated[str, one_of(v.MONSTERS)], Monster], AnyKeyCase] = {}
    """Those on the board."""
    eggs: list[Egg] = Field(default=[], max_length=core.EGGS)
    drawn: int | None = Field(default=None, ge=1, le=core.SIZES)
    """The size of the card that waits for a tribe, if the viewer knows it."""
    draws: int = Field(default=0, ge=0, le=30)
    """Cards drawn this turn."""
    mustering: bool = False
    """They have spawned or summoned this turn."""
    hungry_fed: bool = False


class Fight(Model):
    wild: _Sizes = []
    """Wild goblins and ambushers that are not yet defeated."""
    defeated: _Sizes = []
    """Cards that become her loot when the fight is over."""
    shield_used: bool = False
    triumphed: bool = False
    """She has defeated something in this fight."""


class Gem(Model):
    """The gem that is face down on the board, or on its way there."""

    at: Place | None = None
    value: _Gem | None = None
    """If the viewer knows it."""
    claim: _Gem | None = None
    could_be: list[_Gem] | None = Field(default=None, min_length=1, max_length=3)
    """The gems that the Dragon had when it chose. If left out, those that nobody holds."""


class Dragon(Model):
    at: Place | None = None
    """Null before its first turn."""
    out: bool = False
    card_count: int | None = Field(default=None, ge=0, le=38)
    """If left out, as many as are listed."""
    cards: list[v.DragonCard] = Field(default=[], max_length=38)
    """If the viewer knows them."""
    eaten: _Purse = []
    gem: Gem | None = None
    moves: int = Field(default=0, ge=0, le=core.MAX_MOVES)
    """Left this turn. Required in its turn, unless it is sated."""
    credit: int = Field(default=0, ge=0, le=8)
    sated: bool = False
    """It has eaten a monster, which ends its turn."""


class Cave(Model):
    tile_count: int | None = Field(default=None, ge=0, le=core.CROSS_TILES)
    """If left out, as many as are listed, or else a full hand."""
    tiles: list[KnownTile] = Field(default=[], max_length=core.CROSS_TILES)
    """If the viewer knows them."""
    card_count: int | None = Field(default=None, ge=0, le=core.HAND)
    """If left out, as many as are listed, or else a full hand."""
    cards: list[CaveCardName] = Field(default=[], max_length=core.HAND)
    """If the viewer knows them."""
    goblins: _Purse = []
    credit: int = Field(default=0, ge=0, lt=core.SIZES)
    """Goblins that are left from the last card that it spent this turn."""
    must_place: bool = False
    """It has a tile to place this turn. Required in its turn, while tiles are left."""
    extra_removals: int = Field(default=0, ge=0, le=core.MAX_REMOVALS)
    unchecked: bool = False
    """It has drawn a tile since it last looked for a set of three."""


class TrovePosition(Model):
    """A position of Trove."""

    round: int = Field(default=1, ge=0, le=1000)
    """0 during the setup."""
    turn: Annotated[str, one_of(v.ROLES)] = Field("knight", json_schema_extra=_without_default)
    """Whose turn it is. The decision may be another seat's. Required unless the rest shows it."""
    decision: _Task | None = None
    """What is being asked. Null once the game is over."""
    pending: list[_Task] | None = Field(default=None, max_length=core.MAX_TASKS - 1)
    """The work that waits for the decision, outermost first. If left out, the least it needs."""
    cause: Annotated[str, one_of(v.CAUSES)] | None = None
    """How the game ended."""
    collapse: Annotated[str, one_of(v.COLLAPSE_STATES)] = "waiting"
    tiles: list[Tile] = Field(max_length=core.TILES)
    removed: list[RemovedTile] = Field(default=[], max_length=core.TILES)
    knight: Knight = Field(default_factory=Knight)
    goblins: Goblins = Field(default_factory=Goblins)
    fight: Fight = Field(default_factory=Fight)
    dragon: Dragon | None = None
    cave: Cave | None = None
    words: dict[str, dict[str, str]] = Field(default={}, json_schema_extra={"readOnly": True})
    """What each card of this set does, for display: `level_cards` and `cave_cards` as actions
    spell them, such as "damage 1" or "card 7", and the `dragon_plays` that hold now by their cards
    in alphabetical order. It follows from the rest, so it may be left out, and is not read."""
