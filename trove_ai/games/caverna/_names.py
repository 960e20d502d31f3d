"""The core's kinds of thing, as users spell them."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Self

from trove_ai._model.notation import Names
from trove_core.games.caverna import vocabulary as core


class Kinds(Names):
    """Names that the core also keeps in sets of bits."""

    def between(self, first: str, last: str) -> Self:
        return self.without(*(name for name in self if not self[first] <= self[name] <= self[last]))

    def members(self, bits: int) -> list[str]:
        return [name for name, number in self.items() if bits >> number & 1]

    def bits(self, chosen: Iterable[str]) -> int:
        return sum(1 << self[name] for name in set(chosen))


ACTIONS = Kinds.of(core.ActionKind)
DECISIONS = Kinds.of(core.TaskKind, "TO_")
GOODS = Kinds.of(core.Good)
BUILDING_GOODS = GOODS.between("wood", "ore")
CROPS = GOODS.between("grain", "mushroom")
FARM_ANIMALS = GOODS.between("sheep", "cattle")
TERRAINS = Kinds.of(core.Terrain)
SPACES = Kinds.of(core.ActionSpace)
CARDS = SPACES.between("blacksmithing", "ruby-delivery")
POSTS = Kinds(SPACES | Kinds.of(core.Post))
TILES = Kinds.of(core.Furnishing)
FURNISHINGS = Kinds(TILES | {"entry-dwelling": core.ENTRY_DWELLING})
SUPPLIED = [tile.removesuffix("-supplier") for tile in TILES if tile.endswith("-supplier")]
LOOT = Kinds.of(core.LootItem, "LOOT_")
#: For Adventurers only (A9).
RARE_LOOT = LOOT.between("treasure", "last-treasure")
PARTS = Kinds({part: bit.bit_length() - 1 for part, bit in Kinds.of(core.Part, "MAY_").items()})
PEOPLE = Kinds.of(core.PersonKind)
HARVESTS = Kinds.of(core.Harvest, "HARVEST_")
COLOURS = Kinds.of(core.Colour)
PHASES = Kinds.of(core.Phase, "PHASE_")
HIDING_PLACES = Kinds.of(core.HidingPlace, "IN_")
TREASURES = Kinds.of(core.Treasure, "FOUND_")
CATEGORIES = Kinds.of(core.Category, "FOR_")
CONVERSIONS = Kinds.of(core.Conversion, "INTO_")

#: The arguments of a decision that a task keeps as its subject, and those that it keeps as sets.
SUBJECTS = {"space": SPACES, "tile": TILES, "good": GOODS, "place": HIDING_PLACES}
TASK_SETS = {"parts": ("parts", PARTS), "bought": ("used", GOODS), "picked": ("used", LOOT)}
#: The two furnishings that share a cell (C63).
STACKABLE = ("trader", "spare-part-storage")


def row(amounts: Mapping[str, int], order: Iterable[str]) -> list[int]:
    return [amounts.get(name, 0) for name in order]


def cell_at(x: int, y: int) -> int:
    return core.SOUTH * (y + 1) + x + 1


def place_of(cell: int) -> tuple[int, int]:
    return cell % core.SOUTH - 1, cell // core.SOUTH - 1


def cells_in(bits: int) -> Iterator[int]:
    while bits:
        yield (bits & -bits).bit_length() - 1
        bits &= bits - 1
