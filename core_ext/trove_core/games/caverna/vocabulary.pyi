from enum import IntEnum

# The members are listed in vocabulary.pxd alone.
Good: type[IntEnum]
Terrain: type[IntEnum]
ActionSpace: type[IntEnum]
Furnishing: type[IntEnum]
LootItem: type[IntEnum]
Part: type[IntEnum]
ActionKind: type[IntEnum]
TaskKind: type[IntEnum]
PersonKind: type[IntEnum]
Harvest: type[IntEnum]
Colour: type[IntEnum]
Phase: type[IntEnum]
HidingPlace: type[IntEnum]
Treasure: type[IntEnum]
Category: type[IntEnum]
Conversion: type[IntEnum]
Post: type[IntEnum]

ENTRY_DWELLING: int
FROM_SUPPLY: int
MAX_PLAYERS: int
MAX_PEOPLE: int
MAX_FORGED: int
MAX_STRENGTH: int
MAX_EXPERIENCED: int
MOST_STRENGTH_FOUND: int
FIRST_MARKED_ROUND: int
LAST_ROUND: int
PILES: int
MAX_TASKS: int
MAX_STOCK: int
MAX_PILE: int
CELLS: int
SOUTH: int
ENTRY_CELL: int
FIRST_CAVERN: int
FOREST_CORNER: int
MOUNTAIN_CORNER: int
HALF_BITS: int
PAIR: int
FOR_FOOD: int
MOST_GOLD_SPENT: int
