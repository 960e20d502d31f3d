"""Trove's nouns as users spell them. The core's vocabulary.pxd declares and numbers them."""

from collections.abc import Iterable
from typing import Annotated, Any

from trove_ai._model.notation import Names, one_of
from trove_core.games.trove import vocabulary as core

ROLES = Names.of(core.Role)
SIDES = Names.of(core.Side)
CONTENTS = Names.of(core.Content)
SHAPES = Names.of(core.Shape)
LAYINGS = Names.of(core.Laying, "LAID_")
PIECES = Names.of(core.Piece)
MONSTERS = PIECES.without("moon", "sun", "eye")
TRIBES = PIECES.without(*MONSTERS)
DRAGON_CARDS = Names.of(core.DragonCard)
PLAY_TIMES = Names.of(core.When)
COLLAPSE_STATES = Names.of(core.Collapse)
CAUSES = Names.of(core.Cause)
TASKS = Names.of(core.TaskKind, "T_")
GEMS = Names(
    {int(gem) if gem.isdigit() else gem: bits for gem, bits in Names.of(core.Gem, "GEM_").items()}
)
#: Of goblin cards.
SIZES = range(1, core.SIZES + 1)

Side = Annotated[str, one_of(SIDES)]
Content = Annotated[str, one_of(CONTENTS)]
Shape = Annotated[str, one_of(SHAPES)]
Tribe = Annotated[str, one_of(TRIBES)]
DragonCard = Annotated[str, one_of(DRAGON_CARDS)]
Place = tuple[int, int]

MAX_COORDINATE = core.TILES
_STRIDES = {"north": (0, 1), "east": (1, 0), "south": (0, -1), "west": (-1, 0)}


def pack_place(x: int, y: int) -> int:
    return core.ORIGIN + y * core.ROW + x


def unpack_place(bits: int) -> Place:
    return bits % core.ROW - core.ORIGIN % core.ROW, bits // core.ROW - core.ORIGIN // core.ROW


def place_words(place: Place) -> str:
    return f"{place[0]},{place[1]}"


def beside(place: Place, side: str) -> Place:
    return place[0] + _STRIDES[side][0], place[1] + _STRIDES[side][1]


def opposite(side: str) -> str:
    return str(SIDES.name(SIDES[side] ^ 2))


def shape_of(walls: Iterable[str]) -> str | None:
    """None for four walls, which no tile has."""
    sides = set(walls)
    if sides in ({"north", "south"}, {"east", "west"}):
        return "corridor"
    return ("open", "one-wall", "corner", "dead-end", None)[len(sides)]


def pack_face(content: str, shape: str) -> int:
    return CONTENTS[content] | SHAPES[shape] << core.SHAPE_SHIFT


def unpack_face(face: int) -> dict[str, str]:
    shape, content = divmod(face, 1 << core.SHAPE_SHIFT)
    return {"shape": SHAPES.name(shape), "content": CONTENTS.name(content)}


def pack_tile(back: str, content: str, shape: str) -> int:
    return TRIBES[back] + 1 << core.BACK_SHIFT | pack_face(content, shape)


def unpack_tile(code: int) -> dict[str, str]:
    back, face = divmod(code, 1 << core.BACK_SHIFT)
    return {"back": TRIBES.name(back - 1), **unpack_face(face)}


def card_kind(size: int, gold: int) -> int:
    return (size - 1) * core.GOLDS + gold


def pack_set(names: Names, members: Iterable[Any]) -> int:
    """The lowest bit of a set stands for the name with the lowest number."""
    first = min(names.values())
    return sum(1 << names[member] - first for member in set(members))


def unpack_set(names: Names, bits: int) -> list[Any]:
    first = min(names.values())
    return [name for name, number in names.items() if bits >> number - first & 1]
