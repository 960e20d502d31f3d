# Where the Dragon can move, and what its impact die hits (D3, D6 to D8).
from libc.stdint cimport uint64_t

from trove_core.bits cimport bit, has, pop
from trove_core.games.trove.rules.board cimport tiles_at
from trove_core.games.trove.setup cimport Setup
from trove_core.games.trove.state cimport State, leave_trail, push
from trove_core.games.trove.vocabulary cimport (
    DRAGON, DRAGON_ESCAPED, ENTRANCE, NO_TILE, ROW, T_DUEL_ROLL, TileSet,
)


cdef inline TileSet burrows_from(const State* state, int start) noexcept nogil:
    # D6: through walls, but only under tiles.
    cdef TileSet tiles = 0
    cdef int side, tile
    for side in range(4):
        tile = state.tiles[start].neighbours[side]
        while tile != NO_TILE:
            tiles |= bit(tile)
            tile = state.tiles[tile].neighbours[side]
    return tiles


cdef inline TileSet flights_from(const State* state, int start) noexcept nogil:
    # D7. A fight with the Knight ends the move, and so does its win at the Entrance.
    cdef TileSet tiles = 0
    cdef int side, tile
    for side in range(4):
        tile = state.tiles[start].exits[side]
        while tile != NO_TILE:
            tiles |= bit(tile)
            if tile == state.knight.tile or tile == ENTRANCE:
                break
            tile = state.tiles[tile].exits[side]
    return tiles


cdef inline bint bound_for_pit(const State* state) noexcept nogil:
    return state.pit != NO_TILE and not state.dragon.out


cdef inline int moves_to_pit(const State* state, TileSet* nearer) noexcept nogil:
    # D8. `nearer` gets the tiles from which it would need fewer. The board is in one piece (X3).
    cdef TileSet fringe = bit(state.pit), onward
    cdef int moves = 0
    nearer[0] = 0
    while not has(fringe, state.dragon.tile):
        nearer[0] |= fringe
        onward = 0
        while fringe:
            onward |= burrows_from(state, pop(&fringe))
        fringe = onward & ~nearer[0]
        moves += 1
    return moves


cdef inline void fly(State* state, int tile) noexcept nogil:
    # D10: on her tile it fights before it can win.
    if state.turn == DRAGON:
        leave_trail(state, state.dragon.tile, tile)
    state.dragon.tile = tile
    if state.dragon.out:
        if tile == state.knight.tile:
            push(state, T_DUEL_ROLL)
        elif tile == ENTRANCE:
            state.cause = DRAGON_ESCAPED


cdef inline TileSet tiles_hit(const Setup* setup, const State* state, int face) noexcept nogil:
    # By place, since a diagonal tile may touch no tile between.
    cdef int cell, corner = state.places[state.dragon.tile] - ROW - 1
    cdef uint64_t cells = setup.impact[face - 1]
    cdef TileSet tiles = 0
    while cells:
        cell = pop(&cells)
        tiles |= tiles_at(state, corner + cell // 3 * ROW + cell % 3)
    return tiles
