# The paths that X4 protects, and the rotations that keep them.
# trove_ai/games/trove/collapse.py answers the same questions with networkx.
from trove_core.bits cimport bit, has, pop
from trove_core.games.trove.rules.board cimport (
    exits_of, knight_exits, open_gap, quarter_turn, rotation_count, set_walls, tiles_left,
)
from trove_core.games.trove.state cimport State
from trove_core.games.trove.vocabulary cimport ENTRANCE, NO_TILE, TileSet, shape_of


cdef struct Links:
    # The protected tiles that a path joins to each of these. The Dragon's follow from them.
    TileSet knight
    TileSet entrance
    TileSet pit
    TileSet crossed     # holds a path for each link, so that any other tile can be spared


cdef inline TileSet path_ends(const State* state) noexcept nogil:
    # The Dragon needs no path while it is underground, nor does the Pit while it is dark.
    cdef int dragon = state.dragon.tile if state.dragon.out else NO_TILE
    return (bit(ENTRANCE) | bit(state.pit) | bit(dragon)) & ~bit(NO_TILE)


cdef inline TileSet flood_fill(const State* state, int start, TileSet goals, TileSet allowed,
                               bint as_knight) noexcept nogil:
    # The tiles seen by a search from `start` over the allowed ones, until it has all the goals.
    cdef TileSet seen = bit(start), fringe = seen, fresh
    cdef int tile
    while fringe and goals & ~seen:
        tile = pop(&fringe)
        fresh = knight_exits(state, tile) if as_knight else exits_of(state, tile)
        fresh &= allowed & ~seen
        seen |= fresh
        fringe |= fresh
    return seen


cdef inline Links current_links(const State* state) noexcept nogil:
    cdef TileSet ends = path_ends(state)
    cdef Links links
    links.knight = flood_fill(state, state.knight.tile, ends, state.present, True)
    links.entrance = flood_fill(state, ENTRANCE, ends, state.present, False)
    links.pit = 0
    if state.pit != NO_TILE and not has(links.entrance, state.pit):
        links.pit = flood_fill(state, state.pit, ends & ~links.entrance, state.present, False)
    links.crossed = links.knight | links.entrance | links.pit
    links.knight &= ends
    links.entrance &= ends
    links.pit &= ends
    return links


cdef inline bint reaches(const State* state, int start, TileSet goals, TileSet allowed,
                         bint as_knight) noexcept nogil:
    return goals & ~flood_fill(state, start, goals, allowed, as_knight) == 0


cdef inline bint keeps_links(const State* state, const Links* links,
                             TileSet allowed) noexcept nogil:
    return (
        reaches(state, state.knight.tile, links.knight, allowed, True)
        and reaches(state, ENTRANCE, links.entrance, allowed, False)
        and (links.pit == 0 or reaches(state, state.pit, links.pit, allowed, False))
    )


cdef inline bint paths_bind_rotations(const State* state) noexcept nogil:
    # X1, X4: from the moment that the last tile is placed.
    return tiles_left(state) == 0


cdef inline int rotations_keeping_paths(const State* state, int tile,
                                        TileSet rotations) noexcept nogil:
    # Of a tile that has just been lit, and so had no walls. Both are sets of sets of walls.
    cdef State trial
    cdef Links links
    cdef int walls, safe = 0
    if not paths_bind_rotations(state):
        return rotations
    trial = state[0]
    set_walls(&trial, tile, 0)
    links = current_links(&trial)
    while rotations:
        walls = pop(&rotations)
        set_walls(&trial, tile, walls)
        if not has(links.crossed, tile) or keeps_links(&trial, &links, trial.present):
            safe |= 1 << walls
    return safe


cdef inline void open_edges_on_paths(State* state, int tile) noexcept nogil:
    # X4: where no rotation of such a tile would do, each edge that the paths need gets a gap.
    cdef Links links
    cdef int side, walls = 0
    set_walls(state, tile, 0)
    links = current_links(state)
    for side in range(4):
        if not has(state.tiles[tile].keep_open, side):
            walls |= 1 << side
            set_walls(state, tile, walls)
            if not keeps_links(state, &links, state.present):
                open_gap(state, tile, side)


cdef inline int safe_rotations(State* trial, const Links* links, int tile,
                               bint just_one) noexcept nogil:
    # V7: a set of sets of walls. `trial` is a scratch copy of the state, and is left as it was.
    cdef int before = trial.tiles[tile].walls
    cdef int _turn, walls = before, safe = 0
    cdef TileSet exits = exits_of(trial, tile)
    for _turn in range(1, rotation_count(shape_of(trial.tiles[tile].face))):
        walls = quarter_turn(walls)
        set_walls(trial, tile, walls)
        if (not paths_bind_rotations(trial) or not has(links.crossed, tile)
                or exits & ~exits_of(trial, tile) == 0 or keeps_links(trial, links, trial.present)):
            safe |= 1 << walls
            if just_one:
                break
    set_walls(trial, tile, before)
    return safe


cdef inline TileSet rotatable_tiles(const State* state, TileSet among,
                                    bint just_one) noexcept nogil:
    cdef State trial = state[0]
    cdef Links links = current_links(state)
    cdef TileSet found = 0
    cdef int tile
    among &= state.lit
    while among and not (just_one and found):
        tile = pop(&among)
        if safe_rotations(&trial, &links, tile, True):
            found |= bit(tile)
    return found
