# The score pad (C60, C61, C66 to C69, F10, A16).
from libc.stdint cimport uint64_t

from trove_core.bits cimport bit, pop, size
from trove_core.games.caverna.board cimport printed
from trove_core.games.caverna.crops cimport crop_total
from trove_core.games.caverna.figures cimport Figures, Points
from trove_core.games.caverna.furnishing cimport cell_with, dwellings_beside, yellow_tiles
from trove_core.games.caverna.names cimport (
    ADVENTURER, BARE, BROOM_CHAMBER, CATEGORIES, CATTLE, DOG, DWELLING, FODDER_CHAMBER,
    FOOD_CHAMBER, FOR_ANIMALS, FOR_BEGGING, FOR_BONUSES, FOR_FURNISHINGS, FOR_GEMFRUITS, FOR_GOLD,
    FOR_GRAIN, FOR_MINES, FOR_MISSING_ANIMALS, FOR_MUSHROOMS, FOR_PASTURES, FOR_PEOPLE, FOR_RUBIES,
    FOR_TREASURES, FOR_UNUSED_CELLS, FOR_VEGETABLES, GEMFRUIT, GOLD, GRAIN, LARGE_PASTURE,
    MAIN_STORAGE, MILKING_PARLOR, MUSHROOM, ORE, ORE_MINE, ORE_STORAGE, PRAYER_CHAMBER,
    RUBY, RUBY_MINE, SHEEP, SMALL_PASTURE, STATE_PARLOR, STONE, STONE_STORAGE, SUPPLIES_STORAGE,
    TREASURE_CHAMBER, VEGETABLE, WEAPON_STORAGE, WEAVING_PARLOR, WRITING_CHAMBER,
)
from trove_core.games.caverna.people cimport armed_for_tiles, dwarfs_for_tiles, has_goblin
from trove_core.games.caverna.state cimport Player, State, owns
from trove_core.games.caverna.stock cimport farm_animals
from trove_core.games.caverna.treasures cimport treasures_left


cdef enum:
    MOST_POINTS_CANCELLED = 7


cdef inline int missing_kinds(const Player* player) noexcept nogil:
    cdef int good, missing = 0
    for good in range(SHEEP, CATTLE + 1):
        missing += player.stock[good] == 0
    return missing


cdef inline int unused_cells(const Player* player) noexcept nogil:
    return size(player.cells[BARE] & printed() & ~player.stables)


cdef inline int minus_points(const Figures* figures, const Player* player) noexcept nogil:
    return (figures.points.missing_animal * missing_kinds(player)
            + figures.points.unused_cell * unused_cells(player)
            + figures.points.begging * player.begging)


cdef inline int end_bonus(const Figures* figures, const Player* player, int tile) noexcept nogil:
    # The State parlor's bonus depends on its cell, so it counts only once it is built.
    if tile == WEAVING_PARLOR:
        return player.stock[SHEEP] // 2
    elif tile == MILKING_PARLOR:
        return player.stock[CATTLE]
    elif tile == STATE_PARLOR:
        return 4 * dwellings_beside(player, cell_with(player, tile)) if owns(player, tile) else 0
    elif tile == STONE_STORAGE:
        return player.stock[STONE]
    elif tile == ORE_STORAGE:
        return player.stock[ORE] // 2
    elif tile == MAIN_STORAGE:
        return 2 * size(player.tiles & yellow_tiles() | bit(tile))
    elif tile == WEAPON_STORAGE:
        return 3 * armed_for_tiles(figures, player)
    elif tile == SUPPLIES_STORAGE:
        return 8 * (armed_for_tiles(figures, player) == dwarfs_for_tiles(figures, player))
    elif tile == BROOM_CHAMBER:
        return 5 * max(dwarfs_for_tiles(figures, player) - 4, 0)
    elif tile == TREASURE_CHAMBER:
        return player.stock[RUBY]
    elif tile == FOOD_CHAMBER:
        return 2 * min(crop_total(player, GRAIN), crop_total(player, VEGETABLE))
    elif tile == PRAYER_CHAMBER:
        return 8 * (armed_for_tiles(figures, player) == 0)
    elif tile == WRITING_CHAMBER:
        return min(minus_points(figures, player), MOST_POINTS_CANCELLED)
    elif tile == FODDER_CHAMBER:
        return farm_animals(player) // 3
    return 0


cdef inline int fill_pad(const Figures* figures, const State* state, const Player* player,
                         int* pad) noexcept nogil:
    # Writes each category's points, and returns their sum.
    cdef const Points* points = &figures.points
    cdef uint64_t tiles = player.tiles
    cdef int tile, category, total = 0
    cdef bint goblin = has_goblin(player)
    pad[FOR_ANIMALS] = farm_animals(player) + player.stock[DOG]
    pad[FOR_MISSING_ANIMALS] = -points.missing_animal * missing_kinds(player)
    pad[FOR_GRAIN] = (crop_total(player, GRAIN) + 1) // 2
    pad[FOR_VEGETABLES] = crop_total(player, VEGETABLE)
    pad[FOR_GEMFRUITS] = figures.settings.gemfruit_points * crop_total(player, GEMFRUIT)
    pad[FOR_MUSHROOMS] = figures.settings.mushroom_points * crop_total(player, MUSHROOM)
    pad[FOR_RUBIES] = player.stock[RUBY]
    pad[FOR_GOLD] = player.stock[GOLD]
    pad[FOR_PEOPLE] = player.headcount + goblin * (figures.settings.goblin_points - 1)
    pad[FOR_UNUSED_CELLS] = -points.unused_cell * unused_cells(player)
    pad[FOR_PASTURES] = (points.small_pasture * size(player.cells[SMALL_PASTURE])
                         + points.large_pasture * (size(player.cells[LARGE_PASTURE]) // 2))
    pad[FOR_MINES] = (points.ore_mine * size(player.cells[ORE_MINE])
                      + points.ruby_mine * size(player.cells[RUBY_MINE]))
    pad[FOR_FURNISHINGS] = figures.tiles[DWELLING].points * player.dwellings
    pad[FOR_BONUSES] = 0
    while tiles:
        tile = pop(&tiles)
        pad[FOR_FURNISHINGS] += figures.tiles[tile].points
        pad[FOR_BONUSES] += end_bonus(figures, player, tile)
    pad[FOR_TREASURES] = points.all_treasures * (
        player.people[0].kind == ADVENTURER and not treasures_left(state)
    )
    pad[FOR_BEGGING] = -points.begging * player.begging
    for category in range(CATEGORIES):
        total += pad[category]
    return total


cdef inline int points_of(const Figures* figures, const State* state,
                          const Player* player) noexcept nogil:
    cdef int[CATEGORIES] pad
    return fill_pad(figures, state, player, pad)
