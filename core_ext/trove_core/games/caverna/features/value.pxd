# What the value network sees of one seat, to foretell the points that it has still to gain.
from libc.stdint cimport uint64_t

from trove_core.bits cimport bit, has, pop, size
from trove_core.features cimport Writer, coarse, flag, put, put_each, put_if, writer_at
from trove_core.games.caverna cimport vocabulary as v
from trove_core.games.caverna.features.solo cimport SOLO_VALUE_ROWS, put_solo_position
from trove_core.games.caverna.heuristic.estimates cimport bonus_cells, parlor_cell
from trove_core.games.caverna.rules.board cimport (
    beside, boar_cells, empty_fields, forest, has_pair, mountain, printed, twin_fits,
)
from trove_core.games.caverna.rules.breeding cimport litter_fits, parents
from trove_core.games.caverna.rules.config cimport Config
from trove_core.games.caverna.rules.crops cimport amount_at, crop_at
from trove_core.games.caverna.rules.feeding cimport food_due
from trove_core.games.caverna.rules.furnishing cimport dwelling_cells, free_sites, yellow_tiles
from trove_core.games.caverna.rules.housing cimport SIZES, Housing, find_housing
from trove_core.games.caverna.rules.people cimport can_grow, has_goblin
from trove_core.games.caverna.rules.spaces cimport goods_on
from trove_core.games.caverna.rules.state cimport Cells, Person, Player, State
from trove_core.rules cimport POSITION_FEATURES, Feature


cdef enum:
    FIRST_SOLO_VALUE_ROW = 1472
    VALUE_ROWS = FIRST_SOLO_VALUE_ROW + 2 * SOLO_VALUE_ROWS
    STRENGTHS = v.MAX_EXPERIENCED + 1


cdef inline int table_kind(const Config* config, int seat) noexcept nogil:
    # From 0 to 7: how crowded the table is, and the seat's folk.
    cdef int seats = config.seat_count
    return 2 * ((seats > 1) + (seats > 2) + (seats > 4)) + (seat == config.adventurers)


cdef inline int people_at_home(const Player* player) noexcept nogil:
    cdef int index, count = 0
    for index in range(player.headcount):
        count += player.people[index].post == v.HOME
    return count


cdef inline int food_to_spare(const Config* config, const State* state,
                              const Player* player) noexcept nogil:
    # After this round's feeding, with nothing converted.
    if state.harvest == v.HARVEST_NONE:
        return player.stock[<int>v.FOOD]
    return player.stock[<int>v.FOOD] - food_due(config, player, state.harvest, False)


cdef inline void put_clock(const Config* config, const State* state, int seat,
                           Writer* out) noexcept nogil:
    cdef int other, rivals = 0, at_home = people_at_home(&state.players[seat])
    for other in range(config.seat_count):
        rivals += people_at_home(&state.players[other])
    put(out, 8 * (state.round - 1) + table_kind(config, seat), 8 * v.LAST_ROUND)
    put(out, 7 * (state.round - 1) + at_home, 7 * v.LAST_ROUND)
    put(out, 4 * state.harvest + min(state.markers[<int>v.RED], 3), 16)
    put(out, 4 * min(rivals - at_home, 5) + 2 * (seat == state.seat) + (seat == state.starter), 24)
    flag(out, config.adventurers >= 0 and config.adventurers != seat)


cdef inline void put_people(const Player* player, Writer* out) noexcept nogil:
    # The strongest first, so that it does not matter who came when.
    cdef int[v.MAX_PEOPLE] ranks = [0, 0, 0, 0, 0, 0]
    cdef const Person* person
    cdef int index, slot, rank, newborn = 0
    for index in range(player.headcount):
        person = &player.people[index]
        newborn += person.newborn
        rank, slot = 2 * person.strength + (person.post == v.HOME), index
        while slot and ranks[slot - 1] < rank:
            ranks[slot] = ranks[slot - 1]
            slot -= 1
        ranks[slot] = rank
    for index in range(v.MAX_PEOPLE):
        put_if(out, index < player.headcount, ranks[index], 2 * STRENGTHS)
    put(out, 5 * (player.headcount - 2) + min(max(player.room - player.headcount, 0), 4), 25)
    put_if(out, newborn, newborn - 1, 2)
    flag(out, can_grow(player))
    flag(out, has_goblin(player))


cdef inline void put_goods(const Config* config, const State* state, const Player* player,
                           Writer* out) noexcept nogil:
    cdef int[4] sowable_cells = [0, 0, 0, 0], growing = [0, 0, 0, 0]
    cdef Cells sown = player.sown
    cdef int good, cell, crop
    for good in range(v.GOODS):
        put_if(out, player.stock[good], coarse(player.stock[good]) - 1, 15)
    put(out, food_to_spare(config, state, player) + 12, 22)
    while sown:
        cell = pop(&sown)
        sowable_cells[crop_at(player, cell) - v.GRAIN] += 1
        growing[crop_at(player, cell) - v.GRAIN] += amount_at(player, cell)
    for crop in range(4):
        put_if(out, sowable_cells[crop], 6 * (min(sowable_cells[crop], 4) - 1)
               + min(growing[crop] - sowable_cells[crop], 5), 24)
    for good in range(3):
        put_if(out, player.deliveries[good], player.deliveries[good] // 2, 4)


cdef inline void put_home(const Config* config, const Player* player, Writer* out) noexcept nogil:
    cdef Cells bare = player.cells[<int>v.BARE] & printed(), parlor = parlor_cell(player)
    cdef Cells pastures = player.cells[<int>v.SMALL_PASTURE] | player.cells[<int>v.LARGE_PASTURE]
    cdef Cells plan = beside(parlor) & mountain()
    cdef int terrain
    cdef Housing housing
    for terrain in range(v.MEADOW, <int>v.FURNISHED):
        put_if(out, player.cells[terrain], size(player.cells[terrain]) - 1, 6)
    put(out, size(bare & forest()) + 13 * twin_fits(player, forest()), 26)
    put(out, size(bare & mountain()) + 13 * twin_fits(player, mountain()), 26)
    put(out, size(bare & ~(beside(bare & forest()) & forest())
                  & ~(beside(bare & mountain()) & mountain())), 4)
    put(out, 4 * size(bonus_cells(player) & boar_cells())
        + min(size(bonus_cells(player) & ~boar_cells()), 3), 12)
    put(out, size(empty_fields(player)), 5)
    put(out, size(free_sites(player)), 5)
    put(out, has_pair(player.cells[<int>v.MEADOW]) + 2 * has_pair(player.cells[<int>v.TUNNEL]), 4)
    put(out, 4 * size(player.stables) + size(player.stables & pastures), 16)
    put(out, 5 * size(dwelling_cells(player, plan))
        + size(plan & (player.cells[<int>v.BARE] | player.cells[<int>v.CAVERN]))
        + 25 * (parlor & (player.cells[<int>v.BARE] | player.cells[<int>v.CAVERN]) != 0), 50)
    find_housing(config, player, &housing)
    put(out, size(parents(player)) + 5 * litter_fits(&housing, player, parents(player)), 10)
    put(out, sum_of_places(&housing) // 2, 16)
    put_each(out, player.tiles, v.TILES)


cdef inline int sum_of_places(const Housing* housing) noexcept nogil:
    cdef int index, places = 0
    for index in range(SIZES):
        places += housing.holders[index] << index
    return places


cdef inline void put_table(const State* state, const Player* player, Writer* out) noexcept nogil:
    cdef uint64_t rivals = state.taken & ~player.tiles
    cdef int space
    put_if(out, player.people[0].kind == v.ADVENTURER, state.claimed, 16)
    put_if(out, player.people[0].kind == v.ADVENTURER, state.found, 16)
    put_each(out, rivals & (yellow_tiles() | bit(v.ADDITIONAL_DWELLING)), v.TILES)
    for space in range(v.SPACES):
        put_if(out, has(state.open, space),
               0 if has(state.occupied, space) else 1 + fullness(state, space), 7)


cdef inline int fullness(const State* state, int space) noexcept nogil:
    # From 0 to 5. Spaces that refill slowly hold the dearer goods, so small heaps are told apart.
    cdef int goods = goods_on(state, space)
    return max(goods - 1, 0) if goods <= 3 else 3 if goods <= 5 else 4 if goods <= 8 else 5


cdef inline bint position_features(const Config* config, const State* state, int seat,
                                   Feature* features) noexcept nogil:
    cdef const Player* player = &state.players[seat]
    cdef Writer out = writer_at(features, POSITION_FEATURES, 1)
    if state.depth != 1 or state.tasks[0].kind != v.TO_PLACE or state.tasks[0].flag:
        return False
    put_clock(config, state, seat, &out)
    put_people(player, &out)
    put_goods(config, state, player, &out)
    put_home(config, player, &out)
    put_table(state, player, &out)
    if config.seat_count == 1:
        out.row = FIRST_SOLO_VALUE_ROW + SOLO_VALUE_ROWS * (seat == config.adventurers)
        put_solo_position(config, state, people_at_home(player), &out)
    return True
