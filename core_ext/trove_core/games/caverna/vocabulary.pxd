# The kinds of thing in Caverna, each declared once, and the bounds on them.
#
# Python takes each `cpdef enum` from here. Users spell a member in lower case with hyphens, less
# the prefix that its enum shares: LOOT_SMALL_PASTURE is "small-pasture". A number picks a row of
# the network, so a change of numbers needs new weights. Cython takes a member of a named enum
# as an index only after a cast, as in `stock[<int>WOOD]`.

cpdef enum Good:
    WOOD, STONE, ORE, RUBY, GOLD, FOOD
    GRAIN, VEGETABLE, GEMFRUIT, MUSHROOM
    DOG, SHEEP, DONKEY, BOAR, CATTLE

cpdef enum Terrain:
    BARE, MEADOW, FIELD, SMALL_PASTURE, LARGE_PASTURE
    CAVERN, TUNNEL, DEEP_TUNNEL, ORE_MINE, RUBY_MINE, FURNISHED

# Action spaces. The round cards come last, in the solo game's order (C71).
cpdef enum ActionSpace:
    RUBY_MINING, HOUSEWORK, SLASH_AND_BURN, DRIFT_MINING, EXCAVATION, STARTING_PLAYER, LOGGING
    ORE_MINING, CLEARING, SUSTENANCE, WOOD_GATHERING, SUPPLIES, GROWTH, FOREST_EXPLORATION
    STRIP_MINING, DEPOT, WEEKLY_MARKET, SMALL_SCALE_DRIFT_MINING, HARDWARE_RENTAL, FENCE_BUILDING
    SECOND_DRIFT_MINING, LARGE_DEPOT, EXTENSION
    IMITATION, DEAR_IMITATION, CHEAP_IMITATION, FREE_IMITATION
    BLACKSMITHING, SHEEP_FARMING, ORE_MINE_CONSTRUCTION
    WISH_FOR_CHILDREN, URGENT_WISH_FOR_CHILDREN, DONKEY_FARMING, RUBY_MINE_CONSTRUCTION
    ORE_DELIVERY, FAMILY_LIFE, EXPLORATION
    ORE_TRADING, ADVENTURE, RUBY_DELIVERY

# Furnishing tiles: dwellings, then green ones, then yellow ones from the Weaving parlor on.
cpdef enum Furnishing:
    DWELLING, SIMPLE_DWELLING_A, SIMPLE_DWELLING_B, MIXED_DWELLING, COUPLE_DWELLING
    ADDITIONAL_DWELLING
    CUDDLE_ROOM, BREAKFAST_ROOM, STUBBLE_ROOM, WORK_ROOM, GUEST_ROOM, OFFICE_ROOM
    CARPENTER, STONE_CARVER, BLACKSMITH, MINER, BUILDER, TRADER
    WOOD_SUPPLIER, STONE_SUPPLIER, RUBY_SUPPLIER, DOG_SCHOOL, QUARRY, SEAM
    SLAUGHTERING_CAVE, COOKING_CAVE, WORKING_CAVE, MINING_CAVE, BREEDING_CAVE, PEACEFUL_CAVE
    WEAVING_PARLOR, MILKING_PARLOR, STATE_PARLOR, HUNTING_PARLOR, BEER_PARLOR, BLACKSMITHING_PARLOR
    STONE_STORAGE, ORE_STORAGE, SPARE_PART_STORAGE, MAIN_STORAGE, WEAPON_STORAGE, SUPPLIES_STORAGE
    BROOM_CHAMBER, TREASURE_CHAMBER, FOOD_CHAMBER, PRAYER_CHAMBER, WRITING_CHAMBER, FODDER_CHAMBER

cpdef enum LootItem:
    LOOT_WEAPONS, LOOT_WOOD, LOOT_DOG, LOOT_GRAIN, LOOT_SHEEP, LOOT_STONE, LOOT_DONKEY
    LOOT_VEGETABLE, LOOT_ORE, LOOT_BOAR, LOOT_GOLD, LOOT_FURNISH, LOOT_STABLE, LOOT_TUNNEL
    LOOT_SMALL_PASTURE, LOOT_CATTLE, LOOT_LARGE_PASTURE, LOOT_MEADOW, LOOT_DWELLING, LOOT_FIELD
    LOOT_SOW, LOOT_CAVERN, LOOT_BREED
    LOOT_TREASURE, LOOT_GOBLIN, LOOT_LAST_TREASURE

# The parts of an action, as bits.
cpdef enum Part:
    MAY_MEADOW_FIELD = 1 << 0
    MAY_CAVERN_TUNNEL = 1 << 1
    MAY_TWO_CAVERNS = 1 << 2
    MAY_SMALL_PASTURE = 1 << 3
    MAY_LARGE_PASTURE = 1 << 4
    MAY_STABLE = 1 << 5
    MAY_ORE_MINE = 1 << 6
    MAY_RUBY_MINE = 1 << 7
    MAY_DEEP_RUBY_MINE = 1 << 8
    MAY_MEADOW = 1 << 9
    MAY_FIELD = 1 << 10
    MAY_TUNNEL = 1 << 11
    MAY_CAVERN = 1 << 12
    MAY_FURNISH = 1 << 13
    MAY_DWELLING = 1 << 14
    MAY_GROW = 1 << 15
    MAY_COLLECT = 1 << 16
    MAY_FORGE = 1 << 17
    MAY_EXPEDITION = 1 << 18
    MAY_SOW = 1 << 19
    MAY_SELL_ORE = 1 << 20
    MAY_BUY = 1 << 21
    MAY_TAKE = 1 << 22

# Kinds of action. The last four are chance's.
cpdef enum ActionKind:
    PLACE, CALL, STAY, IMITATE, TAKE, DISCARD, COLLECT, LAY, FENCE, STABLE, SOW, FURNISH, PAY, AT
    GROW, FORGE, LOOT, FETCH, STRENGTHEN, SELL_ORE, BUY, KEEP, CHOOSE, FEED, BREED
    CONVERT, SPEND_GOLD, SPEND_RUBY, USE, DISARM, TRADE, DONE, END
    START, REVEAL, MARKER, TREASURE

# Kinds of task. One of the first group is at the bottom of the stack; a task from TO_TRADE on is
# part of a step that has begun, so nothing interrupts it.
cpdef enum TaskKind:
    TO_START, TO_REVEAL, TO_MARKER, TO_KEEP, TO_PLACE, TO_IMITATE, TO_WORK
    TO_CHOOSE, TO_FEED, TO_BREED, TO_FINISH
    TO_LOOT, TO_MAKE_ROOM
    TO_TRADE, TO_SPEND_GOLD, TO_DISCARD, TO_BUILD, TO_SOW, TO_SITE, TO_PAY, TO_FETCH
    TO_BREED_TWO, TO_HOUSE_GOBLIN, TO_TREASURE, TO_STRENGTHEN

cpdef enum PersonKind:
    DWARF, ADVENTURER, GOBLIN

cpdef enum Harvest:
    HARVEST_NONE, HARVEST_SHORT, HARVEST_FULL, HARVEST_HALF

cpdef enum Colour:
    GREEN, RED

cpdef enum Phase:
    PHASE_FIELDS, PHASE_BREEDING

# Where the Treasures lie (A2), and what they are (A15).
cpdef enum HidingPlace:
    IN_FOREST, IN_MOUNTAIN, IN_LOOT, IN_LAST_LOOT

cpdef enum Treasure:
    FOUND_GOLD, FOUND_GEMFRUITS, FOUND_MUSHROOMS, FOUND_WEAPON

# The lines of the score pad.
cpdef enum Category:
    FOR_ANIMALS, FOR_MISSING_ANIMALS, FOR_GRAIN, FOR_VEGETABLES, FOR_GEMFRUITS, FOR_MUSHROOMS
    FOR_RUBIES, FOR_GOLD, FOR_PEOPLE, FOR_UNUSED_CELLS, FOR_PASTURES, FOR_MINES, FOR_FURNISHINGS
    FOR_BONUSES, FOR_TREASURES, FOR_BEGGING

# What a rare crop can become instead of food.
cpdef enum Conversion:
    INTO_RUBY = 1 << 5
    INTO_VEGETABLE = 2 << 5

cdef enum:
    GOODS = CATTLE + 1
    TERRAINS = FURNISHED + 1
    SPACES = RUBY_DELIVERY + 1
    TILES = FODDER_CHAMBER + 1
    LOOT_ITEMS = LOOT_LAST_TREASURE + 1
    TREASURES = FOUND_WEAPON + 1
    CATEGORIES = FOR_BEGGING + 1
    PARTS = 23
    MAY_FENCE = MAY_SMALL_PASTURE | MAY_LARGE_PASTURE
    MAY_SINGLE = MAY_MEADOW | MAY_FIELD | MAY_TUNNEL | MAY_CAVERN
    MAX_STABLES = 3

# Where a person is when it is on no space.
cpdef enum Post:
    HOME = SPACES + 1   # it has yet to work
    IDLE                # it does not work this round

cpdef enum:
    ENTRY_DWELLING = TILES + 1  # printed on the board, in place of a tile
    FROM_SUPPLY = SPACES        # in FETCH, in place of a space
    MAX_PLAYERS = 7
    MAX_PEOPLE = 6
    MAX_FORGED = 8
    MAX_STRENGTH = 14
    MAX_EXPERIENCED = 16    # the strength of one Adventurer (A8)
    MOST_STRENGTH_FOUND = 4
    FIRST_MARKED_ROUND = 6
    LAST_ROUND = 12
    PILES = 3               # kinds of goods on one space
    # The deepest stacks are work, expedition, site, pay; and work, expedition, make room, and one
    # step of a free action. `stack_fault` holds every stack to these shapes.
    MAX_TASKS = 4
    # What a view may hold. Only lavish components get there, and what would go beyond is lost.
    MAX_STOCK = 999
    MAX_PILE = 120

# Cells, numbered as in rules/board.pxd.
cpdef enum:
    CELLS = 48
    SOUTH = 8               # the step to the next row
    ENTRY_CELL = 36         # (3, 3)
    FIRST_CAVERN = 28       # (3, 2)
    FOREST_CORNER = 9       # (0, 0)
    MOUNTAIN_CORNER = 14    # (5, 0)

# In an action's arguments.
cpdef enum:
    HALF_BITS = 10          # LAY: of each half, a terrain and then a cell
    PAIR = 1 << 4           # CONVERT, after the good: two donkeys together
    FOR_FOOD = 1 << 6       # USE, after the tile: the Beer parlor's other trade
    MOST_GOLD_SPENT = 255   # SPEND_GOLD; no game needs so much food
