# The score pad (C60, C61, C66 to C69, F10, A16).
from libc.stdint cimport uint64_t

from trove_core.bits cimport bit, pop, size
from trove_core.games.caverna.rules.board cimport printed
from trove_core.games.caverna.rules.config cimport Config, Points
from trove_core.games.caverna.rules.crops cimport crop_total
from trove_core.games.caverna.rules.furnishing cimport cell_with, dwellings_beside, yellow_tiles
from trove_core.games.caverna.rules.people cimport armed_for_tiles, dwarfs_for_tiles, has_goblin
from trove_core.games.caverna.rules.state cimport Player, State, owns
from trove_core.games.caverna.rules.stock cimport farm_animals
from trove_core.games.caverna.rules.treasures cimport treasures_left
from trove_core.games.caverna.vocabulary cimport (
    ADVENTURER, BARE, BROOM_CHAMBER, CATEGORIES, CATTLE, DOG, DWELLING, FODDER_CHAMBER,
    FOOD_CHAMBER, FOR_ANIMALS, FOR_BEGGING, FOR_BONUSES, FOR_FURNISHINGS, FOR_GEMFRUITS, FOR_GOLD,
    FOR_GRAIN, FOR_MINES, FOR_MISSING_ANIMALS, FOR_MUSHROOMS, FOR_PASTURES, FOR_PEOPLE, FOR_RUBIES,
    FOR_TREASURES, FOR_UNUSED_CELLS, FOR_VEGETABLES, GEMFRUIT, GOLD, GRAIN, LARGE_PASTURE,
    MAIN_STORAGE, MILKING_PARLOR, MUSHROOM, ORE, ORE_MINE, ORE_STORAGE, PRAYER_CHAMBER, RUBY,
    RUBY_MINE, SHEEP, SMALL_PASTURE, STATE_PARLOR, STONE, STONE_STORAGE, SUPPLIES_STORAGE,
    TREASURE_CHAMBER, VEGETABLE, WEAPON_STORAGE, WEAVING_PARLOR, WRITING_CHAMBER,
)


cdef enum:
    MOST_POINTS_CANCELLED = 7


cdef inline int missing_kinds(const Player* player) noexcept nogil:
    cdef int good, missing = 0
    for good in range(SHEEP, CATTLE + 1):
        missing += player.stock[good] == 0
    return missing


cdef inline int unused_cells(const Player* player) noexcept nogil:
    return size(player.cells[<int>BARE] & printed() & ~player.stables)


cdef inline int minus_points(const Config* config, const Player* player) noexcept nogil:
    return (config.points.missing_animal * missing_kinds(player)
            + config.points.unused_cell * unused_cells(player)
            + config.points.begging * player.begging)


cdef inline int end_bonus(const Config* config, const Player* player, int tile) noexcept nogil:
    # The State parlor's bonus depends on its cell, so it counts only once it is built.
    if tile == WEAVING_PARLOR:
        return player.stock[<int>SHEEP] // 2
    elif tile == MILKING_PARLOR:
        return player.stock[<int>CATTLE]
    elif tile == STATE_PARLOR:
        return 4 * dwellings_beside(player, cell_with(player, tile)) if owns(player, tile) else 0
    elif tile == STONE_STORAGE:
        return player.stock[<int>STONE]
    elif tile == ORE_STORAGE:
        return player.stock[<int>ORE] // 2
    elif tile == MAIN_STORAGE:
        return 2 * size(player.tiles & yellow_tiles() | bit(tile))
    elif tile == WEAPON_STORAGE:
        return 3 * armed_for_tiles(config, player)
    elif tile == SUPPLIES_STORAGE:
        return 8 * (armed_for_tiles(config, player) == dwarfs_for_tiles(config, player))
    elif tile == BROOM_CHAMBER:
        return 5 * max(dwarfs_for_tiles(config, player) - 4, 0)
    elif tile == TREASURE_CHAMBER:
        return player.stock[<int>RUBY]
    elif tile == FOOD_CHAMBER:
        return 2 * min(crop_total(player, GRAIN), crop_total(player, VEGETABLE))
    elif tile == PRAYER_CHAMBER:
        return 8 * (armed_for_tiles(config, player) == 0)
    elif tile == WRITING_CHAMBER:
        return min(minus_points(config, player), MOST_POINTS_CANCELLED)
    elif tile == FODDER_CHAMBER:
        return farm_animals(player) // 3
    return 0


cdef inline int fill_pad(const Config* config, const State* state, const Player* player,
                         int* pad) noexcept nogil:
    # Writes each category's points, and returns their sum.
    cdef const Points* points = &config.points
    cdef uint64_t tiles = player.tiles
    cdef int tile, category, total = 0
    cdef bint goblin = has_goblin(player)
    pad[<int>FOR_ANIMALS] = farm_animals(player) + player.stock[<int>DOG]
    pad[<int>FOR_MISSING_ANIMALS] = -points.missing_animal * missing_kinds(player)
    pad[<int>FOR_GRAIN] = (crop_total(player, GRAIN) + 1) // 2
    pad[<int>FOR_VEGETABLES] = crop_total(player, VEGETABLE)
    pad[<int>FOR_GEMFRUITS] = config.settings.gemfruit_points * crop_total(player, GEMFRUIT)
    pad[<int>FOR_MUSHROOMS] = config.settings.mushroom_points * crop_total(player, MUSHROOM)
    pad[<int>FOR_RUBIES] = player.stock[<int>RUBY]
    pad[<int>FOR_GOLD] = player.stock[<int>GOLD]
    pad[<int>FOR_PEOPLE] = player.headcount + goblin * (config.settings.goblin_points - 1)
    pad[<int>FOR_UNUSED_CELLS] = -points.unused_cell * unused_cells(player)
    pad[<int>FOR_PASTURES] = (
        points.small_pasture * size(player.cells[<int>SMALL_PASTURE])
        + points.large_pasture * (size(player.cells[<int>LARGE_PASTURE]) // 2)
    )
    pad[<int>FOR_MINES] = (points.ore_mine * size(player.cells[<int>ORE_MINE])
                           + points.ruby_mine * size(player.cells[<int>RUBY_MINE]))
    pad[<int>FOR_FURNISHINGS] = config.tiles[<int>DWELLING].points * player.dwellings
    pad[<int>FOR_BONUSES] = 0
    while tiles:
        tile = pop(&tiles)
        pad[<int>FOR_FURNISHINGS] += config.tiles[tile].points
        pad[<int>FOR_BONUSES] += end_bonus(config, player, tile)
    pad[<int>FOR_TREASURES] = points.all_treasures * (
        player.people[0].kind == ADVENTURER and not treasures_left(state)
    )
    pad[<int>FOR_BEGGING] = -points.begging * player.begging
    for category in range(CATEGORIES):
        total += pad[category]
    return total


cdef inline int points_of(const Config* config, const State* state,
                          const Player* player) noexcept nogil:
    cdef int[CATEGORIES] pad
    return fill_pad(config, state, player, pad)
