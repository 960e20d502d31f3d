# Laying tiles, mines, pastures and stables (C21 to C31).
#
# A LAY action holds one or two halves of 10 bits, each a terrain and then a cell.
from libc.stdint cimport uint32_t

from trove_core.bits cimport bit, has, pop
from trove_core.games.caverna.rules.board cimport (
    EAST, forest, has_pair, hidden_food, hides_boar, mountain, pairs, printed, set_terrain, side_of,
    single_sites, stable_sites, twin_fits, twin_sites,
)
from trove_core.games.caverna.rules.config cimport BuildCosts, Config
from trove_core.games.caverna.rules.state cimport (
    Cells, Listing, Player, State, active, offer, offer_each, owns,
)
from trove_core.games.caverna.rules.stock cimport gain
from trove_core.games.caverna.rules.treasures cimport claim, hides_treasure
from trove_core.games.caverna.vocabulary cimport (
    BARE, BOAR, CARPENTER, CAVERN, DEEP_TUNNEL, FENCE, FIELD, FOOD, FOREST_CORNER, GOLD, HALF_BITS,
    IN_FOREST, IN_MOUNTAIN, LARGE_PASTURE, LAY, MAY_CAVERN, MAY_CAVERN_TUNNEL, MAY_DEEP_RUBY_MINE,
    MAY_FIELD, MAY_LARGE_PASTURE, MAY_MEADOW, MAY_MEADOW_FIELD, MAY_ORE_MINE, MAY_RUBY_MINE,
    MAY_SINGLE, MAY_SMALL_PASTURE, MAY_STABLE, MAY_TUNNEL, MAY_TWO_CAVERNS, MEADOW, ORE_MINE,
    RUBY_MINE, SMALL_PASTURE, SOUTH, STABLE, STONE, STONE_CARVER, TUNNEL, WOOD,
)


cdef enum:
    OVERHANG_GOLD = 2


cdef inline uint32_t half(int terrain, int cell) noexcept nogil:
    return terrain | cell << 4


cdef inline int terrain_of(uint32_t halves) noexcept nogil:
    return halves & 15


cdef inline int cell_of(uint32_t halves) noexcept nogil:
    return halves >> 4 & 63


cdef inline int single_terrain(int part) noexcept nogil:
    if part == MAY_MEADOW:
        return MEADOW
    if part == MAY_FIELD:
        return FIELD
    return TUNNEL if part == MAY_TUNNEL else CAVERN


cdef inline int single_part(int terrain) noexcept nogil:
    if terrain == MEADOW:
        return MAY_MEADOW
    if terrain == FIELD:
        return MAY_FIELD
    return MAY_TUNNEL if terrain == TUNNEL else MAY_CAVERN


cdef inline int pasture_price(const Config* config, const Player* player, bint large,
                              bint looted) noexcept nogil:
    # C45, C62
    cdef const BuildCosts* prices = &config.prices[looted]
    cdef int wood = prices.large_pasture if large else prices.small_pasture
    return max(wood - owns(player, CARPENTER), 0)


cdef inline int stable_price(const Config* config, const Player* player,
                             bint looted) noexcept nogil:
    return max(config.prices[looted].stable - owns(player, STONE_CARVER), 0)


cdef inline bint can_build(const Config* config, const Player* player, int part,
                           bint looted) noexcept nogil:
    if part == MAY_MEADOW_FIELD:
        return twin_fits(player, forest())
    if part == MAY_CAVERN_TUNNEL or part == MAY_TWO_CAVERNS:
        return twin_fits(player, mountain())
    if part == MAY_SMALL_PASTURE:
        return (player.cells[<int>MEADOW] != 0
                and player.stock[<int>WOOD] >= pasture_price(config, player, False, looted))
    if part == MAY_LARGE_PASTURE:
        return (has_pair(player.cells[<int>MEADOW])
                and player.stock[<int>WOOD] >= pasture_price(config, player, True, looted))
    if part == MAY_STABLE:
        return (player.stock[<int>STONE] >= stable_price(config, player, looted)
                and stable_sites(player) != 0)
    if part == MAY_ORE_MINE:
        return has_pair(player.cells[<int>TUNNEL])
    if part == MAY_RUBY_MINE:
        return player.cells[<int>TUNNEL] != 0
    if part == MAY_DEEP_RUBY_MINE:
        return player.cells[<int>DEEP_TUNNEL] != 0
    return single_sites(player, single_terrain(part)) != 0


cdef inline void list_singles(int terrain, Cells sites, Listing* out) noexcept nogil:
    while sites:
        offer(out, LAY, half(terrain, pop(&sites)))


cdef inline void list_twins(const Player* player, int first, int second, int step,
                            Listing* out) noexcept nogil:
    cdef int cell
    cdef Cells sites = (pairs(player.cells[<int>TUNNEL], step) if first == ORE_MINE
                        else twin_sites(player, side_of(first), step))
    while sites:
        cell = pop(&sites)
        # C31: the second half is the field, if there is one.
        if not has(player.stables, cell + step):
            offer(out, LAY, half(first, cell) | half(second, cell + step) << HALF_BITS)
        if first != second and not has(player.stables, cell):
            offer(out, LAY, half(first, cell + step) | half(second, cell) << HALF_BITS)


cdef inline void list_large_pastures(const Player* player, int step, Listing* out) noexcept nogil:
    cdef int cell
    cdef Cells sites = pairs(player.cells[<int>MEADOW], step)
    while sites:
        cell = pop(&sites)
        offer(out, FENCE, cell | (cell + step) << 6)


cdef inline void list_builds(const Player* player, int part, Listing* out) noexcept nogil:
    # For a part that `can_build` allows.
    cdef int first, second
    if part == MAY_SMALL_PASTURE:
        offer_each(out, FENCE, player.cells[<int>MEADOW])
    elif part == MAY_LARGE_PASTURE:
        list_large_pastures(player, EAST, out)
        list_large_pastures(player, SOUTH, out)
    elif part == MAY_STABLE:
        offer_each(out, STABLE, stable_sites(player))
    elif part == MAY_RUBY_MINE or part == MAY_DEEP_RUBY_MINE:
        list_singles(RUBY_MINE,
                     player.cells[<int>(TUNNEL if part == MAY_RUBY_MINE else DEEP_TUNNEL)],
                     out)
    elif part & MAY_SINGLE:
        list_singles(single_terrain(part), single_sites(player, single_terrain(part)), out)
    else:
        if part == MAY_MEADOW_FIELD:
            first, second = MEADOW, FIELD
        elif part == MAY_ORE_MINE:
            first, second = ORE_MINE, DEEP_TUNNEL
        else:
            first, second = CAVERN, (TUNNEL if part == MAY_CAVERN_TUNNEL else CAVERN)
        list_twins(player, first, second, EAST, out)
        list_twins(player, first, second, SOUTH, out)


cdef inline int part_laid(const Player* player, uint32_t halves) noexcept nogil:
    cdef int second = terrain_of(halves >> HALF_BITS)
    if second == FIELD:
        return MAY_MEADOW_FIELD
    if second == TUNNEL:
        return MAY_CAVERN_TUNNEL
    if second == CAVERN:
        return MAY_TWO_CAVERNS
    if second == DEEP_TUNNEL:
        return MAY_ORE_MINE
    if terrain_of(halves) != RUBY_MINE:
        return single_part(terrain_of(halves))
    return MAY_RUBY_MINE if has(player.cells[<int>TUNNEL], cell_of(halves)) else MAY_DEEP_RUBY_MINE


cdef inline void lay(State* state, uint32_t halves) noexcept nogil:
    cdef Player* player = active(state)
    cdef int cell
    while halves:
        cell = cell_of(halves)
        if has(player.cells[<int>BARE], cell):
            # C21, C26, A14
            gain(player, FOOD, hidden_food(cell))
            gain(player, BOAR, hides_boar(cell))
            gain(player, GOLD, 0 if has(printed(), cell) else OVERHANG_GOLD)
            if hides_treasure(player, cell):
                claim(state, IN_FOREST if cell == FOREST_CORNER else IN_MOUNTAIN)
        set_terrain(player, cell, terrain_of(halves))
        halves >>= HALF_BITS


cdef inline void fence(const Config* config, Player* player, int cell, int other,
                       bint looted) noexcept nogil:
    # C30. `other` is 0 for a small pasture.
    player.stock[<int>WOOD] -= pasture_price(config, player, other != 0, looted)
    set_terrain(player, cell, LARGE_PASTURE if other else SMALL_PASTURE)
    if other:
        set_terrain(player, other, LARGE_PASTURE)
        if other == cell + EAST:
            player.joined_east |= bit(cell)
        else:
            player.joined_south |= bit(cell)


cdef inline void build_stable(const Config* config, Player* player, int cell,
                              bint looted) noexcept nogil:
    player.stock[<int>STONE] -= stable_price(config, player, looted)
    player.stables |= bit(cell)
