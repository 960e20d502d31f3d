# The sprint (K5). It names its end, and takes the route there that leaves her the most hearts.
# Routes differ in effect only by passing the Pool, and by the side on which they enter a dark tile.
from libc.stdint cimport uint32_t

from trove_core.bits cimport bit, has, lowest, pop, size
from trove_core.games.trove.actions cimport Choices, offer, place_in
from trove_core.games.trove.rules.arrival cimport enter, pit_holds
from trove_core.games.trove.rules.board cimport (
    dark_tiles, exits_of, hostile_tiles, knight_exits, tile_at,
)
from trove_core.games.trove.rules.health cimport (
    POOL_HEARTS, cross_spikes, full_health, suffer_spikes, use_pool,
)
from trove_core.games.trove.setup cimport Setup
from trove_core.games.trove.state cimport Knight, State, finish
from trove_core.games.trove.vocabulary cimport (
    A_TO, ENTRANCE, ENTRY_SHIFT, NO_TILE, VIA_POOL, TileSet,
)


cdef enum:
    REVIVE_WORTH = 256  # more than any number of hearts, when routes are compared


cdef struct Reach:
    TileSet passed      # the tiles that she can run on from, her own included
    TileSet ends        # those that she can stop on


cdef struct PoolSearch:
    TileSet passable
    Reach reach         # of all routes through the Pool together
    # If one route is wanted: its end, the tiles from which to enter that, and the best so far.
    int goal
    TileSet doorsteps
    int hearts
    int spikes_before
    int spikes_after


cdef inline TileSet passable_tiles(const Setup* setup, const State* state) noexcept nogil:
    # A fight, the Pit and her win each end a sprint.
    cdef TileSet stops = hostile_tiles(state) | bit(state.knight.tile)
    if pit_holds(setup, state, state.pit):
        stops |= bit(state.pit)
    if state.knight.slew_dragon:
        stops |= bit(ENTRANCE)
    return state.lit & ~stops


cdef inline TileSet fresh_pool(const State* state) noexcept nogil:
    return 0 if state.knight.used_pool else bit(state.pool) & ~bit(NO_TILE)


cdef inline Reach run_from(const State* state, int start, TileSet passable) noexcept nogil:
    cdef Reach reach
    cdef TileSet fringe = bit(start), exits
    reach.passed = fringe
    reach.ends = 0
    while fringe:
        exits = knight_exits(state, pop(&fringe))
        reach.ends |= exits
        fringe |= exits & passable & ~reach.passed
        reach.passed |= fringe
    reach.ends &= ~bit(start)
    return reach


cdef inline int fewest_spikes(const State* state, int start, TileSet goals,
                              TileSet passable) noexcept nogil:
    # On a route from `start` to one of the goals, or -1 if there is none.
    cdef TileSet fringe = bit(start), seen = fringe, spiked = 0, exits
    cdef int spikes = 0
    while fringe:
        while fringe:
            if fringe & goals:
                return spikes
            exits = knight_exits(state, pop(&fringe)) & passable & ~seen
            seen |= exits
            fringe |= exits & ~state.spikes
            spiked |= exits & state.spikes
        fringe, spiked = spiked, 0
        spikes += 1
    return -1


cdef inline void run_on_from_pool(const Setup* setup, const State* state, PoolSearch* search,
                                  TileSet path) noexcept nogil:
    cdef TileSet passable = search.passable & ~path
    cdef Reach reach
    cdef Knight knight
    cdef int before, after, hearts
    if search.goal == NO_TILE:
        reach = run_from(state, state.pool, passable)
        search.reach.passed |= reach.passed
        search.reach.ends |= reach.ends & ~path
        return
    before = size(path & state.spikes & ~bit(state.knight.tile))
    after = fewest_spikes(state, state.pool, search.doorsteps, passable)
    if after < 0 or has(path, search.goal):
        return
    knight = state.knight
    suffer_spikes(setup, &knight, before)
    if knight.hearts:
        knight.hearts = min(knight.hearts + POOL_HEARTS, full_health(setup, &knight))
        suffer_spikes(setup, &knight, after)
    hearts = knight.hearts + REVIVE_WORTH * knight.revive
    if hearts > search.hearts or hearts == search.hearts and before < search.spikes_before:
        search.hearts, search.spikes_before, search.spikes_after = hearts, before, after


cdef inline void find_ways_to_pool(const Setup* setup, const State* state, PoolSearch* search,
                                   int tile, TileSet path, TileSet passed_by) noexcept nogil:
    # She may not enter a tile twice, so the way to the Pool limits the way on, and each is tried.
    # One that comes back beside itself is skipped: the short cut uses only some of its tiles.
    cdef TileSet exits = knight_exits(state, tile)
    cdef TileSet onward = exits & search.passable & ~passed_by
    path |= bit(tile)
    if has(exits, state.pool):
        run_on_from_pool(setup, state, search, path)
        return
    while onward:
        find_ways_to_pool(setup, state, search, pop(&onward), path, passed_by | exits)


cdef inline Reach reach_via_pool(const Setup* setup, const State* state,
                                 TileSet passable) noexcept nogil:
    cdef PoolSearch search
    search.passable = passable
    search.reach.passed = search.reach.ends = 0
    search.goal = NO_TILE
    find_ways_to_pool(setup, state, &search, state.knight.tile, 0, 0)
    return search.reach


cdef inline void offer_ends(const State* state, Choices* choices, Reach reach,
                            uint32_t route) noexcept nogil:
    cdef TileSet doorsteps
    cdef int tile, side
    while reach.ends:
        tile = pop(&reach.ends)
        doorsteps = exits_of(state, tile) & reach.passed if has(dark_tiles(state), tile) else 0
        if doorsteps & (doorsteps - 1) == 0:
            offer(choices, A_TO, state.places[tile] | route)
            continue
        for side in range(4):
            if has(doorsteps, state.tiles[tile].exits[side]):
                offer(choices, A_TO, state.places[tile] | route | (side + 1) << ENTRY_SHIFT)


cdef inline void list_sprints(const Setup* setup, const State* state,
                              Choices* choices) noexcept nogil:
    cdef TileSet passable = passable_tiles(setup, state), pool = fresh_pool(state)
    cdef Reach reach = run_from(state, state.knight.tile, passable & ~pool)
    offer_ends(state, choices, reach, 0)
    if reach.ends & pool & passable:
        offer_ends(state, choices, reach_via_pool(setup, state, passable & ~pool), VIA_POOL)


cdef inline void apply_sprint(const Setup* setup, State* state, uint32_t arguments) noexcept nogil:
    cdef TileSet passable = passable_tiles(setup, state) & ~fresh_pool(state)
    cdef int tile = tile_at(state, place_in(arguments)), start = state.knight.tile
    cdef int side = <int>(arguments >> ENTRY_SHIFT & 7) - 1
    cdef TileSet doorsteps = knight_exits(state, tile)
    cdef PoolSearch search
    if side >= 0:
        doorsteps = bit(state.tiles[tile].exits[side])
    elif not has(state.lit, tile):
        if arguments & VIA_POOL:
            doorsteps &= reach_via_pool(setup, state, passable).passed
        else:
            doorsteps &= run_from(state, start, passable).passed
        side = 0
        while state.tiles[tile].exits[side] != lowest(doorsteps):
            side += 1
    finish(state)
    if arguments & VIA_POOL:
        search.passable, search.goal, search.doorsteps = passable, tile, doorsteps
        search.hearts = -1
        search.spikes_before = search.spikes_after = 0
        find_ways_to_pool(setup, state, &search, start, 0, 0)
        if not cross_spikes(setup, state, search.spikes_before):
            return
        use_pool(setup, state)
    else:
        search.spikes_after = fewest_spikes(state, start, doorsteps, passable)
    if cross_spikes(setup, state, search.spikes_after):
        enter(state, tile, side, False)
