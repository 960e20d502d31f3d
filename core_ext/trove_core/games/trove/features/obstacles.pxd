# Quick estimates of what stands in a seat's way: walls for the Knight, and tiles for the Cave.
from trove_core.bits cimport Byte, bit, lowest, pop, size
from trove_core.games.trove.rules.board cimport exits_of, neighbour_count, neighbours_of
from trove_core.games.trove.state cimport State
from trove_core.games.trove.vocabulary cimport NO_TILE, TILES, TileSet


cdef enum:
    MOST_WALLS = 4


cdef inline TileSet touching(const State* state, TileSet tiles) noexcept nogil:
    cdef TileSet found = tiles
    while tiles:
        found |= neighbours_of(state, pop(&tiles))
    return found


cdef inline int walls_between(const State* state, TileSet reached, TileSet goals) noexcept nogil:
    # The fewest bombs that open a way. `reached` is all that can be walked to without one.
    cdef TileSet fringe, fresh
    cdef int walls = 0
    while not reached & goals and walls < MOST_WALLS:
        walls += 1
        fringe = touching(state, reached) & ~reached
        reached |= fringe
        while fringe:
            fresh = exits_of(state, pop(&fringe)) & ~reached
            reached |= fresh
            fringe |= fresh
    return walls


cdef inline int removals_needed(const State* state, TileSet pillars, TileSet kept,
                                int* left) noexcept nogil:
    # Peels the board in the order of X3, always toward the Pillars, and returns how many tiles
    # went. `left` gets the Pillars that could not go. It overlooks tiles that hold the board
    # together, which matters little because the ends go first.
    cdef TileSet[5] by_neighbours = [0, 0, 0, 0, 0]
    cdef Byte[TILES] counts
    cdef TileSet free = state.present & ~kept, tiles = free, wanted = pillars & free
    cdef TileSet near = touching(state, wanted), nearish = touching(state, near), choices
    cdef int tile, side, other, removals = 0
    while tiles:
        tile = pop(&tiles)
        counts[tile] = neighbour_count(state, tile)
        by_neighbours[counts[tile]] |= bit(tile)
    while wanted:
        choices = ((by_neighbours[0] | by_neighbours[1]) or by_neighbours[2] or by_neighbours[3])
        if not choices:
            break
        tile = lowest(choices & wanted or choices & near or choices & nearish or choices)
        by_neighbours[counts[tile]] ^= bit(tile)
        free ^= bit(tile)
        wanted &= free
        removals += 1
        for side in range(4):
            other = state.tiles[tile].neighbours[side]
            if other != NO_TILE and free & bit(other):
                by_neighbours[counts[other]] ^= bit(other)
                counts[other] -= 1
                by_neighbours[counts[other]] |= bit(other)
    left[0] = size(wanted | pillars & kept)
    return removals


cdef inline TileSet shortest_way(const State* state, const Byte* steps_to,
                                 int start) noexcept nogil:
    # The tiles of one way down the distances `steps_to`, as far as it goes without a Trapdoor.
    cdef TileSet way = bit(start), onward = exits_of(state, start)
    cdef int tile
    while onward:
        tile = pop(&onward)
        if steps_to[tile] < steps_to[start]:
            way |= bit(tile)
            start, onward = tile, exits_of(state, tile)
    return way
