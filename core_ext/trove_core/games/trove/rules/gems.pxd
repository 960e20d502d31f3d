# The Dragon's gems (D11 to D13).
from libc.stdint cimport uint32_t

from trove_core.bits cimport bit, has
from trove_core.games.trove.actions cimport Choices, offer
from trove_core.games.trove.rules.board cimport neighbours_of
from trove_core.games.trove.rules.tribes cimport leave_board, mark_cards_lost
from trove_core.games.trove.setup cimport Setup
from trove_core.games.trove.state cimport State, Task, finish, replace
from trove_core.games.trove.vocabulary cimport (
    ALL_GEMS, A_CLAIM, A_GEM, GEM_3, GEM_TRAP, NO_TILE, PIECES, THE_KNIGHT, TRIBES, T_GEM_TILE,
    T_LOSE_CARDS, TileSet,
)


cdef inline int held_gems(const State* state) noexcept nogil:
    cdef int piece, gems = state.knight.gems
    for piece in range(TRIBES):
        gems |= state.goblins.tribes[piece].gems
    return gems


cdef inline bint may_place_gem(const Setup* setup, const State* state) noexcept nogil:
    # The Trap is never held, so there is always a gem to place.
    return setup.has_dragon and not state.dragon.out and state.dragon.gem_tile == NO_TILE


cdef inline void list_gems(const State* state, Choices* choices) noexcept nogil:
    cdef int gem
    for gem in range(GEM_3, GEM_TRAP + 1):
        if not has(held_gems(state), gem - 1):
            offer(choices, A_GEM, gem)


cdef inline void choose_gem(State* state, uint32_t gem) noexcept nogil:
    state.dragon.gem = gem
    state.dragon.gem_choices = ALL_GEMS & ~held_gems(state)
    replace(state, T_GEM_TILE)


cdef inline void list_claims(Choices* choices) noexcept nogil:
    # Truly or not, or none.
    cdef int claim
    for claim in range(GEM_TRAP + 1):
        offer(choices, A_CLAIM, claim)


cdef inline void clear_gem(State* state) noexcept nogil:
    state.dragon.gem = state.dragon.gem_claim = state.dragon.gem_choices = 0
    state.dragon.gem_tile = NO_TILE


cdef inline TileSet trap_range(const State* state, int tile) noexcept nogil:
    # D13: walls do not shield.
    return bit(tile) | neighbours_of(state, tile)


cdef inline void spring_trap(State* state, TileSet tiles) noexcept nogil:
    cdef int piece
    if has(tiles, state.knight.tile):
        state.knight.hearts = 1
    for piece in range(PIECES):
        if has(tiles, state.goblins.tiles[piece]):
            if piece < TRIBES:
                mark_cards_lost(state, piece, state.goblins.tribes[piece].count)
            else:
                leave_board(state, piece)
    replace(state, T_LOSE_CARDS)


cdef inline void reveal_gem(State* state, const Task* task, int gem) noexcept nogil:
    cdef TileSet tiles = trap_range(state, state.dragon.gem_tile)
    clear_gem(state)
    state.trail = 0
    if gem == GEM_TRAP:
        spring_trap(state, tiles)
        return
    if task.piece == THE_KNIGHT:
        state.knight.gems |= 1 << (gem - 1)
    else:
        state.goblins.tribes[task.piece].gems |= 1 << (gem - 1)
    finish(state)
