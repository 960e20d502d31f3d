# The paths that X4 protects, and the rotations and removals that keep them.
# trove_ai/games/trove/collapse.py answers the same questions with networkx.
#
# Without one tile, the board falls into parts. That tile matters only if it joins several parts
# that each hold the end of a path, and then it must stay open to each of those. So one search
# around a tile answers for its removal and for every rotation at once.
from trove_core.bits cimport bit, has, lowest, pop
from trove_core.games.trove.rules.board cimport (
    exits_of, neighbours_of, open_gap, open_sides, quarter_turn, tiles_left,
)
from trove_core.games.trove.state cimport State, Tile
from trove_core.games.trove.vocabulary cimport ENTRANCE, NO_TILE, TileSet, opposite


# A set of fates has a bit for each set of walls that a tile could take, and one for its removal.
cdef enum:
    ANY_WALLS = 0xFFFF
    REMOVAL = 1 << 16
    ANY_FATE = ANY_WALLS | REMOVAL


cdef inline TileSet path_ends(const State* state) noexcept nogil:
    # The Dragon needs no path while it is underground, nor does the Pit while it is dark.
    cdef int dragon = state.dragon.tile if state.dragon.out else NO_TILE
    return (bit(ENTRANCE) | bit(state.pit) | bit(dragon)) & ~bit(NO_TILE)


cdef inline TileSet flood_fill(const State* state, TileSet seen, TileSet goals, TileSet allowed,
                               bint through_walls) noexcept nogil:
    # Spreads from `seen` over the allowed tiles, nearest first, until it has all the goals.
    cdef TileSet fringe = seen, onward
    cdef int tile
    while fringe and goals & ~seen:
        onward = 0
        while fringe:
            tile = pop(&fringe)
            onward |= neighbours_of(state, tile) if through_walls else exits_of(state, tile)
        fringe = onward & allowed & ~seen
        seen |= fringe
    return seen


cdef inline int walls_open_at(const Tile* tile, int side) noexcept nogil:
    # The constant has, for each side, the sets of walls that lack it.
    return ANY_WALLS if has(tile.gaps, side) else 0x00FF0F0F33335555ULL >> 16 * side & ANY_WALLS


cdef inline TileSet facing_tiles(const State* state, int tile) noexcept nogil:
    # The neighbours that it would open on if it had no walls.
    cdef TileSet tiles = 0
    cdef int side, other
    for side in range(4):
        other = state.tiles[tile].neighbours[side]
        if other != NO_TILE:
            tiles |= <TileSet>has(open_sides(state, other), opposite(side)) << other
    return tiles


cdef inline int walls_open_to(const State* state, int tile, TileSet facing) noexcept nogil:
    # Those that leave a way to at least one of these neighbours.
    cdef const Tile* it = &state.tiles[tile]
    cdef int side, walls = 0
    for side in range(4):
        walls |= walls_open_at(it, side) * has(facing, it.neighbours[side])
    return walls


cdef inline int fates_joining(const State* state, int tile, TileSet exits, TileSet ends,
                              int walker, TileSet trapdoors) noexcept nogil:
    # The fates that part `walker` from no end that it can reach while the tile has these exits.
    cdef TileSet allowed = state.present & ~bit(tile), seen = bit(tile), part, goals
    cdef TileSet links = trapdoors & allowed if has(trapdoors, tile) else 0
    cdef TileSet[5] needed
    cdef int index, count = 0, fates = ANY_WALLS
    cdef int parts = has(ends, tile)
    exits |= links
    while exits and ends & ~seen and (parts or exits & (exits - 1)):
        # While no end has been met, a way round the tile settles it.
        goals = allowed if parts else exits
        part = flood_fill(state, bit(lowest(exits)), goals, allowed, False)
        if part & trapdoors:
            part |= flood_fill(state, trapdoors & allowed & ~part, goals & ~part, allowed & ~part,
                               False)
        exits &= ~part
        seen |= part
        parts += part & ends != 0
        needed[count] = part
        count += (part & ends != 0) & (part & links == 0)
    if parts < 2 or not has(seen, walker):
        return ANY_FATE
    for index in range(count):
        fates &= walls_open_to(state, tile, needed[index] & facing_tiles(state, tile))
    return fates


cdef inline int safe_fates(const State* state, int tile, TileSet exits) noexcept nogil:
    # T4: only the Knight uses the Trapdoors. Without two of them she is one more end.
    cdef TileSet ends = path_ends(state), with_her = ends | bit(state.knight.tile)
    cdef int fates
    if state.trapdoors & (state.trapdoors - 1) == 0:
        return fates_joining(state, tile, exits, with_her, tile, 0)
    fates = fates_joining(state, tile, exits, with_her, state.knight.tile, state.trapdoors)
    if ends & (ends - 1):
        fates &= fates_joining(state, tile, exits, ends, tile, 0)
    return fates


cdef inline bint paths_bind_rotations(const State* state) noexcept nogil:
    # X1, X4: from the moment that the last tile is placed.
    return tiles_left(state) == 0


cdef inline int rotations_keeping_paths(const State* state, int tile, int rotations) noexcept nogil:
    # Of a tile that has just been lit, and so had no walls. Both are sets of sets of walls.
    if not paths_bind_rotations(state) or rotations == 1:
        return rotations
    return rotations & safe_fates(state, tile, facing_tiles(state, tile))


cdef inline void open_edges_on_paths(State* state, int tile) noexcept nogil:
    # X4: where no rotation of such a tile would do, each edge that the paths need gets a gap.
    cdef int side, walls = 0
    for side in range(4):
        if not has(state.tiles[tile].keep_open, side):
            walls |= 1 << side
            if not has(safe_fates(state, tile, facing_tiles(state, tile)), walls):
                open_gap(state, tile, side)


cdef inline int other_rotations(const State* state, int tile) noexcept nogil:
    # V7: a set of sets of walls.
    cdef int walls = state.tiles[tile].walls
    cdef int right = quarter_turn(walls), about = quarter_turn(right), left = quarter_turn(about)
    return (1 << right | 1 << about | 1 << left) & ~(1 << walls)


cdef inline int safe_rotations(const State* state, int tile) noexcept nogil:
    cdef int rotations = other_rotations(state, tile)
    if rotations and paths_bind_rotations(state):
        rotations &= safe_fates(state, tile, exits_of(state, tile))
    return rotations


cdef inline bint turns_freely(const State* state, int tile) noexcept nogil:
    # Whether some rotation is safe on the face of it, as one is that closes no exit.
    cdef const Tile* it = &state.tiles[tile]
    cdef int side, rotations = other_rotations(state, tile)
    if paths_bind_rotations(state):
        for side in range(4):
            rotations &= walls_open_at(it, side) | ANY_WALLS * (it.exits[side] == NO_TILE)
    return rotations != 0


cdef inline bint may_rotate(const State* state, int tile) noexcept nogil:
    return turns_freely(state, tile) or safe_rotations(state, tile) != 0


cdef inline TileSet rotatable_tiles(const State* state, TileSet among,
                                    bint just_one) noexcept nogil:
    # Of some lit tiles. Those that need no search come first.
    cdef TileSet found = 0, tiles = among
    cdef int tile
    while tiles and not (just_one and found):
        tile = pop(&tiles)
        found |= <TileSet>turns_freely(state, tile) << tile
    tiles = among & ~found
    while tiles and not (just_one and found):
        tile = pop(&tiles)
        found |= <TileSet>(safe_rotations(state, tile) != 0) << tile
    return found
