"""A view of Trove as typed, read-only objects: ``view.state``, or ``TroveState.of(view)``.

Each attribute means what the key of that name does in the view's JSON Schema.
"""

from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from trove_ai._model.state import Frozen, ViewState
from trove_ai._model.view import BaseView

__all__ = ["Place", "TroveState"]

_GemValue = Literal[3, 20, "trap"]


class Place(NamedTuple):
    """Counted from the Entrance: x to the east, y to the north."""

    x: int
    y: int


@dataclass(frozen=True, slots=True, kw_only=True)
class Tile:
    """A tile on the board. Its `content` and `shape` are None while this seat cannot see them."""

    at: Place
    back: str
    lit: bool
    content: str | None = None
    shape: str | None = None
    walls: tuple[str, ...] = ()
    gaps: tuple[str, ...] = ()
    refunded: bool = False
    trail: bool = False
    kindled: bool = False
    keep_open: str | None = None
    laid: str | None = None
    order: int | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class KnownTile:
    """A tile that has been removed, or is in the Cave's hand."""

    back: str
    shape: str
    content: str
    laid: str | None = None
    order: int | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Card:
    """A level card or a cave card, known by its `effect` or else by its `number`."""

    effect: str | None = None
    amount: int | None = None
    number: int | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Loot:
    size: int
    gold: int


@dataclass(frozen=True, slots=True, kw_only=True)
class Decision:
    kind: str
    args: Frozen[str, Place | bool | int | str | None]


@dataclass(frozen=True, slots=True, kw_only=True)
class Knight:
    at: Place
    hearts: int
    max_hearts: int
    dice: int
    gold: int
    steps: int
    bombs: int
    level_cards: tuple[Card, ...]
    #: For each of those, the fewest hearts at which it works.
    hearts_needed: tuple[int, ...]
    loot: tuple[Loot, ...]
    coins: int
    credit: int
    gems: tuple[int, ...]
    dice_eaten: int
    sprints: int
    recent_bombs: int
    revive: bool
    poisoned: bool
    wounded: bool
    slew_dragon: bool
    halted: bool
    bought_heart: bool
    used_pool: bool


@dataclass(frozen=True, slots=True, kw_only=True)
class Tribe:
    """It has `count` cards, and `cards` are the sizes of those that this seat knows."""

    at: Place | None
    count: int
    cards: tuple[int, ...]
    shown: tuple[int, ...]
    gems: tuple[int, ...]
    may_move: bool
    spawned: bool
    free_steps: int
    losing: int


@dataclass(frozen=True, slots=True, kw_only=True)
class Monster:
    at: Place
    damage: int
    may_move: bool


@dataclass(frozen=True, slots=True, kw_only=True)
class Egg:
    at: Place
    size: int | None


@dataclass(frozen=True, slots=True, kw_only=True)
class Goblins:
    tribes: Frozen[str, Tribe]
    monsters: Frozen[str, Monster]
    eggs: tuple[Egg, ...]
    drawn: int | None
    draws: int
    mustering: bool
    hungry_fed: bool


@dataclass(frozen=True, slots=True, kw_only=True)
class Fight:
    wild: tuple[int, ...]
    defeated: tuple[int, ...]
    shield_used: bool
    triumphed: bool


@dataclass(frozen=True, slots=True, kw_only=True)
class Gem:
    at: Place | None
    value: _GemValue | None
    claim: _GemValue | None
    could_be: tuple[_GemValue, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class Dragon:
    at: Place | None
    out: bool
    card_count: int
    cards: tuple[str, ...]
    eaten: tuple[Loot, ...]
    gem: Gem | None
    moves: int
    credit: int
    sated: bool


@dataclass(frozen=True, slots=True, kw_only=True)
class Cave:
    tile_count: int
    tiles: tuple[KnownTile, ...]
    card_count: int
    cards: tuple[Card, ...]
    goblins: tuple[Loot, ...]
    credit: int
    must_place: bool
    extra_removals: int
    unchecked: bool


@dataclass(frozen=True, slots=True, kw_only=True)
class TroveState(ViewState):
    """What one seat knows of a game of Trove. `dragon` and `cave` are None without that seat."""

    _game = "trove"

    round: int
    turn: str
    decision: Decision | None
    pending: tuple[Decision, ...]
    cause: str | None
    collapse: str
    #: By place, as in ``tiles[1, 0]`` or ``tiles[knight.at]``.
    tiles: Frozen[tuple[int, int], Tile]
    removed: tuple[KnownTile, ...]
    knight: Knight
    goblins: Goblins
    fight: Fight
    dragon: Dragon | None
    cave: Cave | None

    @classmethod
    def _json(cls, view: BaseView) -> dict[str, Any]:
        data = view._ruleset.dump(view._position)
        places = [(tile["x"], tile["y"]) for tile in data["tiles"]]
        return data | {
            "decision": data["decision"] and _decision(**data["decision"]),
            "pending": [_decision(**task) for task in data["pending"]],
            "tiles": {
                at: {"at": at, **tile} for at, tile in zip(places, data["tiles"], strict=True)
            },
        }


def _decision(kind: str, **args: Any) -> dict[str, Any]:
    return {"kind": kind, "args": args}
