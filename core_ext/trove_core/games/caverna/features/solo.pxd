# What the network sees besides in the solo game. There nobody upsets a plan, so exact timing pays,
# and the best plans are unlike those of a shared table. These rows keep them apart.
from libc.stdint cimport uint64_t

from trove_core.bits cimport pop, size
from trove_core.features cimport Writer, put, put_each, put_if
from trove_core.games.caverna cimport vocabulary as v
from trove_core.games.caverna.rules.board cimport beside, forest, mountain, printed
from trove_core.games.caverna.rules.config cimport Config
from trove_core.games.caverna.rules.furnishing cimport free_sites, yellow_tiles
from trove_core.games.caverna.rules.scoring cimport end_bonus
from trove_core.games.caverna.rules.state cimport Cells, Player, State, owns
from trove_core.rules cimport Action, arguments_of, kind_of


cdef enum:
    ERAS = 5
    SOLO_VALUE_ROWS = 1378      # for each folk
    SOLO_CONTEXT_ROWS = 132
    SOLO_POLICY_ROWS = SOLO_CONTEXT_ROWS + 1237
    YELLOW_TILES = v.TILES - v.WEAVING_PARLOR


cdef inline int era_of(const State* state) noexcept nogil:
    return (state.round > 2) + (state.round > 4) + (state.round > 6) + (state.round > 10)


cdef inline int turn_of(const State* state, int at_home) noexcept nogil:
    return 7 * (state.round - 1) + at_home


cdef inline void put_timed(Writer* out, int era, int amount, int most) noexcept nogil:
    put_if(out, amount > 0, ERAS * (min(amount, most) - 1) + era, ERAS * most)


cdef inline int heap_size(int amount) noexcept nogil:
    return (amount > 0) + (amount > 1) + (amount > 3) + (amount > 5) + (amount > 7) + (amount > 11)


cdef inline void put_rooms(const Config* config, const Player* player, int era,
                           Writer* out) noexcept nogil:
    # Those that it has, and what each scoring room that it lacks would bring.
    cdef uint64_t tiles = player.tiles
    cdef int tile, bonus, first = out.row
    while tiles:
        out.row = first
        put(out, ERAS * pop(&tiles) + era, ERAS * v.TILES)
    first += ERAS * v.TILES
    tiles = yellow_tiles() & ~player.tiles
    while tiles:
        out.row, tile = first, pop(&tiles)
        bonus = end_bonus(config, player, tile)
        put_if(out, bonus >= 4, 7 * (tile - v.WEAVING_PARLOR) + min(bonus // 2 - 2, 6),
               7 * YELLOW_TILES)
    out.row = first + 7 * YELLOW_TILES


cdef inline void put_solo_position(const Config* config, const State* state, int at_home,
                                   Writer* out) noexcept nogil:
    cdef const Player* player = &state.players[0]
    cdef Cells edge = player.cells[<int>v.BARE] & printed() & beside(~printed())
    cdef int index, good, strength, first, edible = 0, era = era_of(state)
    put(out, turn_of(state, at_home), 7 * v.LAST_ROUND)
    put(out, 15 * (state.round - 1) + 3 * (player.headcount - 2)
        + min(max(player.room - player.headcount, 0), 2), 15 * v.LAST_ROUND)
    first = out.row
    for index in range(player.headcount):
        out.row, strength = first, player.people[index].strength
        put_timed(out, era, strength, v.MAX_EXPERIENCED)
    for good in range(v.GOODS):
        put_timed(out, era, heap_size(player.stock[good]), 6)
        edible += player.stock[good] * config.food_values[good]
    put_timed(out, era, (edible + player.stock[<int>v.FOOD] + 2) // 3, 12)
    put_timed(out, era, size(player.cells[<int>v.ORE_MINE]), 5)
    put_timed(out, era, size(player.cells[<int>v.RUBY_MINE]), 5)
    put_timed(out, era, size(player.cells[<int>v.TUNNEL]), 4)
    put_timed(out, era, size(free_sites(player)), 4)
    put_timed(out, era, size(player.sown), 6)
    put_timed(out, era, size(player.cells[<int>v.LARGE_PASTURE]) // 2, 4)
    put_if(out, owns(player, v.OFFICE_ROOM), size(edge & forest()), 9)
    put_if(out, owns(player, v.OFFICE_ROOM), size(edge & mountain()), 9)
    put_rooms(config, player, era, out)


cdef inline void put_solo_context(const State* state, int at_home, Writer* out) noexcept nogil:
    put(out, turn_of(state, at_home), 7 * v.LAST_ROUND)
    put_each(out, state.players[0].tiles, v.TILES)


cdef inline void put_solo_action(const State* state, Action action, Writer* out) noexcept nogil:
    cdef int kind = kind_of(action), argument = arguments_of(action), round = state.round - 1
    put_if(out, kind == v.PLACE, v.LAST_ROUND * argument + round, v.LAST_ROUND * v.SPACES)
    put_if(out, kind == v.FURNISH, ERAS * argument + era_of(state), ERAS * v.TILES)
    put_if(out, kind == v.LOOT, v.LAST_ROUND * argument + round, v.LAST_ROUND * v.LOOT_ITEMS)
    put_if(out, kind == v.SPEND_RUBY, ERAS * argument + era_of(state),
           ERAS * (v.GOODS + v.TERRAINS))
    put_if(out, kind == v.CONVERT, ERAS * (argument & 15) + era_of(state), ERAS * v.GOODS)
