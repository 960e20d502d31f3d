# Tiles on the table: their places, walls and adjacency.
from libc.string cimport memset

from trove_core.bits cimport bit, find_bytes, find_shorts, has, lowest, pop
from trove_core.games.trove.actions cimport Choices, PlaceMarks, mark_of, offer, offer_if
from trove_core.games.trove.state cimport State, Tile
from trove_core.games.trove.vocabulary cimport (
    CORNER, CORRIDOR, DEAD_END, EGGS, EMPTY, ENTRANCE, EYE, NO_TILE, OPEN, ORIGIN, PIECES, PIT,
    POOL, SPIKES, SUN, TILES, TRAPDOOR, Place, TileSet, beside, content_of, opposite, touch,
)


cdef inline TileSet dark_tiles(const State* state) noexcept nogil:
    return state.present & ~state.lit


cdef inline int tiles_left(const State* state) noexcept nogil:
    return TILES - state.placed


cdef inline int back_of(const State* state, int tile) noexcept nogil:
    return SUN if has(state.backs[<int>SUN], tile) else EYE * has(state.backs[<int>EYE], tile)


cdef inline int content_at(const State* state, int tile) noexcept nogil:
    # S3: the Entrance cancels what is printed under it.
    return EMPTY if tile == ENTRANCE else content_of(state.tiles[tile].face)


cdef inline TileSet tiles_at(const State* state, Place place) noexcept nogil:
    # One or none.
    return find_shorts(state.places, TILES, place) & state.present


cdef inline int tile_at(const State* state, Place place) noexcept nogil:
    return lowest(tiles_at(state, place) | bit(NO_TILE))


cdef inline int open_sides(const State* state, int tile) noexcept nogil:
    # As far as this tile goes. The neighbour may have a wall of its own.
    return (~state.tiles[tile].walls | state.tiles[tile].gaps) & 15


cdef inline int empty_sides(const State* state, int tile) noexcept nogil:
    return <int>find_bytes(state.tiles[tile].neighbours, 4, NO_TILE)


cdef inline int neighbour_count(const State* state, int tile) noexcept nogil:
    # The constant has a digit for each set of empty sides.
    return 0x0112122312232334ULL >> 4 * empty_sides(state, tile) & 15


cdef inline int walled_sides(const State* state, int tile) noexcept nogil:
    # The edges that a wall of either tile closes.
    cdef const Tile* it = &state.tiles[tile]
    cdef int side, sides = ~open_sides(state, tile) & 15
    for side in range(4):
        sides |= (it.neighbours[side] != it.exits[side]) << side
    return sides


cdef inline TileSet neighbours_of(const State* state, int tile) noexcept nogil:
    cdef const Tile* it = &state.tiles[tile]
    return (bit(it.neighbours[0]) | bit(it.neighbours[1]) | bit(it.neighbours[2])
            | bit(it.neighbours[3])) & ~bit(NO_TILE)


cdef inline TileSet exits_of(const State* state, int tile) noexcept nogil:
    cdef const Tile* it = &state.tiles[tile]
    return (bit(it.exits[0]) | bit(it.exits[1]) | bit(it.exits[2])
            | bit(it.exits[3])) & ~bit(NO_TILE)


cdef inline TileSet trapdoor_links(const State* state, int tile) noexcept nogil:
    return state.trapdoors & ~bit(tile) if has(state.trapdoors, tile) else 0


cdef inline TileSet knight_exits(const State* state, int tile) noexcept nogil:
    # T4: only she uses the Trapdoors.
    return exits_of(state, tile) | trapdoor_links(state, tile)


cdef inline TileSet occupied_tiles(const State* state) noexcept nogil:
    # By a tribe or a monster.
    cdef TileSet tiles = 0
    cdef int piece
    for piece in range(PIECES):
        tiles |= bit(state.goblins.tiles[piece])
    return tiles & ~bit(NO_TILE)


cdef inline TileSet hostile_tiles(const State* state) noexcept nogil:
    cdef TileSet tiles = occupied_tiles(state)
    cdef int egg
    for egg in range(EGGS):
        tiles |= bit(state.goblins.eggs[egg])
    return tiles & ~bit(NO_TILE)


cdef inline int pieces_on(const State* state, int tile) noexcept nogil:
    return <int>find_bytes(state.goblins.tiles, PIECES, tile)


cdef inline int eggs_on(const State* state, int tile) noexcept nogil:
    return <int>find_bytes(state.goblins.eggs, EGGS, tile)


cdef inline int first_walls(int shape) noexcept nogil:
    if shape == CORNER:
        return 0b0011
    if shape == CORRIDOR:
        return 0b0101
    if shape == DEAD_END:
        return 0b0111
    return shape != OPEN


cdef inline int quarter_turn(int walls) noexcept nogil:
    return (walls << 1 | walls >> 3) & 15


cdef inline void update_exit(State* state, int tile, int side) noexcept nogil:
    cdef int other = state.tiles[tile].neighbours[side], closed
    state.tiles[tile].exits[side] = NO_TILE
    if other != NO_TILE:
        # NO_TILE has every bit that a tile may have.
        closed = NO_TILE * (1 - (has(open_sides(state, tile), side)
                                 & has(open_sides(state, other), opposite(side))))
        state.tiles[tile].exits[side] = other | closed
        state.tiles[other].exits[opposite(side)] = tile | closed


cdef inline void update_exits(State* state, int tile) noexcept nogil:
    cdef int side
    for side in range(4):
        update_exit(state, tile, side)


cdef inline void set_walls(State* state, int tile, int walls) noexcept nogil:
    state.tiles[tile].walls = walls
    update_exits(state, tile)


cdef inline void open_gap(State* state, int tile, int side) noexcept nogil:
    # K6: the gap belongs to the edge, so both tiles keep it whichever way they turn.
    cdef int other = state.tiles[tile].neighbours[side]
    state.tiles[tile].gaps |= 1 << side
    if other != NO_TILE:
        state.tiles[other].gaps |= 1 << opposite(side)
    update_exits(state, tile)


cdef inline void join_neighbours(State* state, int tile) noexcept nogil:
    # Links a tile to those that are present, which are the ones in lower slots.
    cdef Tile* it = &state.tiles[tile]
    cdef int other, side, place = state.places[tile]
    for side in range(4):
        it.neighbours[side] = other = tile_at(state, beside(place, side))
        if other != NO_TILE:
            state.tiles[other].neighbours[opposite(side)] = tile
            if has(state.tiles[other].gaps, opposite(side)):
                it.gaps |= 1 << side
            elif has(it.gaps, side):
                state.tiles[other].gaps |= 1 << opposite(side)
        update_exit(state, tile, side)
    state.present |= bit(tile)
    if place == ORIGIN or touch(place, ORIGIN):
        state.cross |= bit(tile)


cdef inline int add_tile(State* state, Place place, int back, int face) noexcept nogil:
    cdef int tile = state.placed
    state.placed += 1
    state.places[tile] = place
    state.tiles[tile].face = face
    state.backs[back] |= bit(tile)
    join_neighbours(state, tile)
    return tile


cdef inline void index_lit_tile(State* state, int tile) noexcept nogil:
    cdef int content = content_at(state, tile)
    if content == SPIKES:
        state.spikes |= bit(tile)
    elif content == TRAPDOOR:
        state.trapdoors |= bit(tile)
    elif content == PIT:
        state.pit = tile
    elif content == POOL:
        state.pool = tile


cdef inline void lift_tile(State* state, int tile) noexcept nogil:
    # Its slot keeps only the back and face, which everyone has seen (X2).
    cdef Tile* it = &state.tiles[tile]
    cdef int side, face = it.face
    cdef TileSet rest = ~bit(tile)
    for side in range(4):
        if it.neighbours[side] != NO_TILE:
            state.tiles[it.neighbours[side]].neighbours[opposite(side)] = NO_TILE
            state.tiles[it.neighbours[side]].exits[opposite(side)] = NO_TILE
    memset(it, 0, sizeof(Tile))
    it.face = face
    state.places[tile] = 0
    state.present &= rest
    state.lit &= rest
    state.cross &= rest
    state.spikes &= rest
    state.trapdoors &= rest
    state.refunded &= rest
    if state.pool == tile:
        state.pool = NO_TILE


cdef inline void offer_tiles(const State* state, Choices* choices, int kind,
                             TileSet tiles) noexcept nogil:
    while tiles:
        offer(choices, kind, state.places[pop(&tiles)])


cdef inline void offer_sides(Choices* choices, int kind, TileSet sides) noexcept nogil:
    while sides:
        offer(choices, kind, pop(&sides))


cdef inline void offer_spaces(const State* state, Choices* choices, int kind, TileSet tiles,
                              bint through_walls) noexcept nogil:
    # Each empty space beside one of `tiles`, once.
    cdef Place[4 * TILES] spaces
    cdef PlaceMarks waiting
    cdef int tile, side, sides, index, count = 0
    while tiles:
        tile = pop(&tiles)
        sides = empty_sides(state, tile) & (15 if through_walls else open_sides(state, tile))
        for side in range(4):
            spaces[count] = beside(state.places[tile], side)
            mark_of(&waiting, spaces[count])[0] = True
            count += has(sides, side)
    for index in range(count):
        offer_if(choices, mark_of(&waiting, spaces[index])[0], kind, spaces[index])
        mark_of(&waiting, spaces[index])[0] = False
