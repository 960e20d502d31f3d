# Lighting a tile: its face, its rotation, its new neighbours, and Fire (K3, T6).
from libc.stdint cimport uint64_t

from trove_core.bits cimport bit, has, lowest, pop
from trove_core.games.trove.actions cimport Choices, Outcomes, offer, weigh
from trove_core.games.trove.rules.board cimport (
    back_of, content_at, dark_tiles, empty_sides, first_walls, index_lit_tile, open_sides,
    quarter_turn, set_walls, tiles_left,
)
from trove_core.games.trove.rules.protected_paths cimport (
    open_edges_on_paths, rotations_keeping_paths, safe_rotations,
)
from trove_core.games.trove.rules.tile_odds cimport list_faces, take_unseen
from trove_core.games.trove.setup cimport Setup
from trove_core.games.trove.state cimport State, Task, Tile, finish, push, replace
from trove_core.games.trove.vocabulary cimport (
    A_REVEAL, A_WALLS, CAVE, FIRE, T_CALL_TILE, T_REVEAL, T_ROTATE, T_SURROUND, TileSet, beside,
    opposite, shape_of, tile_code,
)


cdef inline void kindle(State* state, TileSet tiles) noexcept nogil:
    # They are lit before anything else goes on.
    state.kindled |= tiles & dark_tiles(state)


cdef inline void kindle_through(State* state, int tile, int side) noexcept nogil:
    # The light comes in by that side of the tile, which must stay open.
    if has(dark_tiles(state) & ~state.kindled, tile):
        state.kindled |= bit(tile)
        state.tiles[tile].keep_open = 1 << side


cdef inline void reveal_next(State* state) noexcept nogil:
    # By place and not by slot, so that the order in which tiles were laid never matters.
    cdef TileSet tiles = state.kindled
    cdef int tile, first = lowest(tiles)
    while tiles:
        tile = pop(&tiles)
        if state.places[tile] < state.places[first]:
            first = tile
    state.kindled ^= bit(first)
    push(state, T_REVEAL).tile = first


cdef inline void list_reveals(const Setup* setup, const State* state, const Task* task,
                              Outcomes* outcomes) noexcept nogil:
    # A face that the Cave has fixed is still a step, because the others learn it only now.
    if setup.has_cave:
        weigh(outcomes, A_REVEAL, state.tiles[task.tile].face, 1)
    else:
        list_faces(setup, state, dark_tiles(state), task.tile, outcomes)


cdef inline void fix_face(const Setup* setup, State* state, int tile, int face) noexcept nogil:
    if not setup.has_cave:
        state.tiles[tile].face = face
        take_unseen(setup, state, tile_code(back_of(state, tile), face))


cdef inline int first_rotations(const Tile* tile) noexcept nogil:
    # A set of sets of walls.
    cdef int _turn, rotations = 0, walls = first_walls(shape_of(tile.face))
    for _turn in range(4):
        rotations |= (walls & ~tile.gaps & tile.keep_open == 0) << walls
        walls = quarter_turn(walls)
    return rotations


cdef inline int make_way(State* state, int tile) noexcept nogil:
    # X4: the rotations that a tile which has just been lit may take, once it has the gaps for one.
    cdef int rotations = first_rotations(&state.tiles[tile])
    cdef int safe = rotations_keeping_paths(state, tile, rotations)
    if safe:
        return safe
    open_edges_on_paths(state, tile)
    return rotations


cdef inline void light(State* state, int tile) noexcept nogil:
    # Takes the place of T_REVEAL. The tile lies in its first rotation until another is picked.
    cdef int rotations = first_rotations(&state.tiles[tile])
    cdef Task* task = replace(state, T_SURROUND)
    task.tile = tile
    task.flag = True
    state.lit |= bit(tile)
    state.trail = 0
    index_lit_tile(state, tile)
    set_walls(state, tile, lowest(make_way(state, tile)))
    if rotations & (rotations - 1):
        push(state, T_ROTATE).tile = tile
    else:
        state.tiles[tile].keep_open = 0


cdef inline void list_rotations(const State* state, const Task* task,
                                Choices* choices) noexcept nogil:
    cdef uint64_t rotations
    if task.flag:
        rotations = safe_rotations(state, task.tile)
    else:
        # A stored position may lack the gaps that `make_way` opens, so it is asked again after.
        rotations = first_rotations(&state.tiles[task.tile])
        rotations = rotations_keeping_paths(state, task.tile, rotations) or rotations
    while rotations:
        offer(choices, A_WALLS, pop(&rotations))


cdef inline void finish_rotation(State* state, int tile, int walls) noexcept nogil:
    set_walls(state, tile, walls)
    state.tiles[tile].keep_open = 0
    finish(state)


cdef inline void apply_rotation(State* state, const Task* task, int walls) noexcept nogil:
    if not task.flag:
        make_way(state, task.tile)
    finish_rotation(state, task.tile, walls)


cdef inline void start_rotation(State* state, int tile) noexcept nogil:
    # V7: of a tile that is lit already.
    cdef Task* task
    state.trail |= <TileSet>(state.turn == CAVE) << tile
    replace(state, T_SURROUND).tile = tile
    task = push(state, T_ROTATE)
    task.tile = tile
    task.flag = True


cdef inline bint resolve_surround(State* state, const Task* task) noexcept nogil:
    cdef int side, tile = task.tile
    cdef int sides = empty_sides(state, tile) & open_sides(state, tile)
    if sides and tiles_left(state):
        push(state, T_CALL_TILE).place = beside(state.places[tile], lowest(sides))
        return True
    if task.flag and content_at(state, tile) == FIRE:
        for side in range(4):
            kindle_through(state, state.tiles[tile].exits[side], opposite(side))
    return finish(state)
