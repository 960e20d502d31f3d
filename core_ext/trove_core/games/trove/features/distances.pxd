# The distances and threats from which both kinds of feature are made.
from libc.string cimport memset

from trove_core.bits cimport bit, has, pop
from trove_core.games.trove.heuristic.estimates cimport FAR, Distances
from trove_core.games.trove.rules.board cimport dark_tiles, exits_of
from trove_core.games.trove.rules.sprint cimport run_from
from trove_core.games.trove.state cimport State
from trove_core.games.trove.vocabulary cimport NO_TILE, PILLAR, PIT, TileSet, content_of


cdef inline int find_landmarks(const State* state, TileSet among, TileSet* pillars) noexcept nogil:
    # Returns the Pit, or NO_TILE.
    cdef int tile, pit = NO_TILE
    pillars[0] = 0
    while among:
        tile = pop(&among)
        if content_of(state.tiles[tile].face) == PIT:
            pit = tile
        elif content_of(state.tiles[tile].face) == PILLAR:
            pillars[0] |= bit(tile)
    return pit


cdef inline void measure_tolls(const State* state, Distances* tolls) noexcept nogil:
    # For each tile, how many lit tiles a tribe there would pay for on its way to the Knight.
    cdef TileSet fringe = bit(state.knight.tile), seen = fringe, dark = dark_tiles(state)
    cdef TileSet fresh, onward
    cdef int tile, toll = 0
    memset(tolls, FAR, sizeof(Distances))
    while fringe:
        onward = 0
        while fringe:
            tile = pop(&fringe)
            tolls.to[tile] = toll - has(state.lit, tile)    # it does not pay for the one it is on
            fresh = exits_of(state, tile) & ~seen
            seen |= fresh
            fringe |= fresh & dark
            onward |= fresh & ~dark
        fringe = onward
        toll += 1
    tolls.to[state.knight.tile] = 0


cdef inline int nearest(const Distances* distances, TileSet tiles) noexcept nogil:
    cdef int least = FAR
    while tiles:
        least = min(least, distances.to[pop(&tiles)])
    return least


cdef inline int distance_bucket(int distance, int answers) noexcept nogil:
    # The last answer is kept for a tile that no path reaches.
    return answers - 1 if distance >= FAR else min(distance, answers - 2)


cdef inline TileSet measure_walk(const State* state, int start,
                                 Distances* distances) noexcept nogil:
    # The Knight's steps to each tile. She may cross dark tiles, so this is at its most hopeful.
    # Returns the tiles that she can reach.
    cdef TileSet fringe = bit(start), seen = fringe, onward
    cdef int tile, steps = 0
    memset(distances, FAR, sizeof(Distances))
    while fringe:
        onward = state.trapdoors if fringe & state.trapdoors else 0
        while fringe:
            tile = pop(&fringe)
            distances.to[tile] = steps
            onward |= exits_of(state, tile)
        fringe = onward & ~seen
        seen |= fringe
        steps += 1
    return seen


cdef inline TileSet sprint_range(const State* state, TileSet stops) noexcept nogil:
    return run_from(state, state.knight.tile, state.lit & ~stops).ends | bit(state.knight.tile)


cdef inline int shortfall(int gold, int cost, int parts) noexcept nogil:
    # In parts of the cost, which differs widely between component sets. 0 only if she can pay.
    return (max(cost - gold, 0) * parts + cost - 1) // cost
