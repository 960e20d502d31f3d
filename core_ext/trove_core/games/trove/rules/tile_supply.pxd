# Where new tiles come from: the stack, or the Cave's hand (H1, V2, V4 to V6).
from libc.stdint cimport uint32_t

from trove_core.bits cimport bit, has
from trove_core.games.trove.actions cimport Choices, offer_once
from trove_core.games.trove.rules.board cimport add_tile, tiles_left
from trove_core.games.trove.rules.lighting cimport kindle
from trove_core.games.trove.rules.tile_odds cimport take_unseen
from trove_core.games.trove.setup cimport Setup
from trove_core.games.trove.state cimport Cave, State, Task, finish, push, replace, top
from trove_core.games.trove.vocabulary cimport (
    A_LAY, CROSS_TILES, ENTRANCE, FIRE, HAND, LAID_CALLED, LAID_CHOSEN, LAID_SET, PILLAR, PIT, POOL,
    T_CAVE_TURN, T_DRAW_TILES, T_PLACE_SET, TileSet, back_in, content_of, face_in, shape_of,
)


cdef inline bint is_urgent(int code) noexcept nogil:
    return content_of(code) == PIT or content_of(code) == POOL or content_of(code) == FIRE


cdef inline bint hand_matches(const Cave* cave) noexcept nogil:
    # Whether all its tiles have one shape, or one content.
    cdef int index, differences = 0
    for index in range(1, cave.tile_count):
        differences |= cave.tiles[index] ^ cave.tiles[0]
    return content_of(differences) == 0 or shape_of(differences) == 0


cdef inline bint holds_set(const Cave* cave) noexcept nogil:
    return cave.tile_count == HAND and hand_matches(cave)


cdef inline void list_lays(const State* state, Choices* choices) noexcept nogil:
    cdef const Cave* cave = &state.cave
    cdef int index, code
    cdef bint urgent = False
    if state.placed >= CROSS_TILES:
        for index in range(cave.tile_count):
            urgent |= is_urgent(cave.tiles[index])
    for index in range(cave.tile_count):
        code = cave.tiles[index]
        if (is_urgent(code) or not urgent) and (state.placed or content_of(code) != PILLAR):
            offer_once(choices, A_LAY, code)


cdef inline void lay(State* state, const Task* task, int back, int face) noexcept nogil:
    cdef int tile = add_tile(state, task.place, back, face)
    if task.flag:
        kindle(state, bit(tile))
    finish(state)


cdef inline void remember_laying(State* state, const Task* task) noexcept nogil:
    # H9: of the tile that is about to take the next slot.
    cdef int under = (task - 1).kind
    cdef TileSet how = (LAID_SET if under == T_PLACE_SET
                        else LAID_CHOSEN if under == T_CAVE_TURN else LAID_CALLED)
    state.layings[0] |= (how & 1) << state.placed
    state.layings[1] |= (how >> 1) << state.placed
    state.dated |= bit(state.placed)


cdef inline void lay_from_hand(State* state, const Task* task, uint32_t code) noexcept nogil:
    cdef Cave* cave = &state.cave
    cdef int index = 0
    while cave.tiles[index] != code:
        index += 1
    cave.tile_count -= 1
    cave.tiles[index] = cave.tiles[cave.tile_count]
    cave.tiles[cave.tile_count] = 0
    if state.placed >= CROSS_TILES:
        remember_laying(state, task)
    lay(state, task, back_in(code), face_in(code))
    # The cross and a set of three are each laid whole before the Cave draws.
    if has(state.lit, ENTRANCE) and top(state).kind != T_PLACE_SET:
        push(state, T_DRAW_TILES)


cdef inline int full_hand(const State* state) noexcept nogil:
    if state.placed < CROSS_TILES:
        return CROSS_TILES - state.placed
    return min(<int>HAND, tiles_left(state))


cdef inline bint resolve_draw_tiles(State* state) noexcept nogil:
    return state.cave.tile_count >= full_hand(state) and finish(state)


cdef inline void draw_tile(const Setup* setup, State* state, int code) noexcept nogil:
    take_unseen(setup, state, code)
    state.cave.tiles[state.cave.tile_count] = code
    state.cave.tile_count += 1
    state.cave.unchecked = state.placed >= CROSS_TILES


cdef inline void check_for_set(State* state) noexcept nogil:
    # V6: the one place where being asked tells the others something about a hand.
    state.cave.unchecked = False
    if holds_set(&state.cave):
        push(state, T_PLACE_SET)


cdef inline bint resolve_place_set(State* state) noexcept nogil:
    if state.cave.tile_count:
        return False
    replace(state, T_DRAW_TILES)
    return True
