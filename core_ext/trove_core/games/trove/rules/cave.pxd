# The Cave's turn (V3, V7).
from libc.stdint cimport uint32_t, uint64_t

from trove_core.bits cimport pop
from trove_core.games.trove.actions cimport Choices, offer
from trove_core.games.trove.rules.board cimport offer_spaces, tiles_left
from trove_core.games.trove.rules.collapse cimport end_turn
from trove_core.games.trove.rules.flight cimport tiles_hit
from trove_core.games.trove.rules.protected_paths cimport rotatable_tiles
from trove_core.games.trove.rules.purse cimport golds_held, spend_card
from trove_core.games.trove.setup cimport Setup
from trove_core.games.trove.state cimport Purse, State, Task, finish, purse_of, push
from trove_core.games.trove.vocabulary cimport (
    A_BUY, A_END, A_PLACE, A_SPEND, BUY_REMOVAL, BUY_ROTATION, BUY_TILE, CARD_KINDS, CAVE, GOLDS,
    MAX_REMOVALS, RUNNING, SIZES, T_CALL_TILE, T_CAVE_TURN, T_ROTATE_CHOICE, T_SPEND, TileSet,
)


cdef inline void start_cave_turn(State* state) noexcept nogil:
    state.cave.placements = 1
    push(state, T_CAVE_TURN)


cdef inline int actions_on_card(const Setup* setup, int size) noexcept nogil:
    # V7, R4
    return 1 if setup.cave_pays_cards else size


cdef inline int actions_to_buy(const Setup* setup, const State* state) noexcept nogil:
    cdef const Purse* purse = purse_of(state, CAVE)
    cdef int kind, actions = purse.credit
    for kind in range(CARD_KINDS if purse.count else 0):
        actions += purse.cards[kind] * actions_on_card(setup, kind // GOLDS + 1)
    return actions


cdef inline bint must_place(const State* state) noexcept nogil:
    return state.cave.placements and tiles_left(state)


cdef inline void list_all_but_spaces(const State* state, Choices* choices) noexcept nogil:
    if purse_of(state, CAVE).count or purse_of(state, CAVE).credit:
        if tiles_left(state) and not must_place(state):
            offer(choices, A_BUY, BUY_TILE)
        if rotatable_tiles(state, state.lit, True):
            offer(choices, A_BUY, BUY_ROTATION)
        if state.collapse == RUNNING:
            offer(choices, A_BUY, BUY_REMOVAL)
    if not must_place(state):
        offer(choices, A_END, 0)


cdef inline void list_cave_turn(const State* state, Choices* choices) noexcept nogil:
    if must_place(state):
        offer_spaces(state, choices, A_PLACE, state.present, True)
    list_all_but_spaces(state, choices)


cdef inline void apply_cave_turn(const Setup* setup, State* state, int kind,
                                 uint32_t arguments) noexcept nogil:
    cdef Purse* purse = purse_of(state, CAVE)
    if kind == A_PLACE:
        state.cave.placements = 0
        push(state, T_CALL_TILE).place = arguments
    elif kind == A_END:
        state.cave.placements = purse.credit = 0
        end_turn(setup, state)
    else:
        if arguments == BUY_TILE:
            state.cave.placements = 1
        elif arguments == BUY_REMOVAL:
            state.cave.removals += state.cave.removals < MAX_REMOVALS
        else:
            push(state, T_ROTATE_CHOICE)
        if purse.credit:
            purse.credit -= 1
        else:
            push(state, T_SPEND)


cdef inline void list_spending(const State* state, Choices* choices) noexcept nogil:
    # Which card matters, because the Dragon gets its gold (G9).
    cdef const Purse* purse = purse_of(state, CAVE)
    cdef uint64_t golds
    cdef int size
    for size in range(1, SIZES + 1):
        golds = golds_held(purse, size)
        while golds:
            offer(choices, A_SPEND, size | pop(&golds) << 2)


cdef inline void apply_spending(const Setup* setup, State* state,
                                uint32_t arguments) noexcept nogil:
    cdef int size = arguments & 3
    spend_card(setup, state, CAVE, size, arguments >> 2)
    purse_of(state, CAVE).credit = actions_on_card(setup, size) - 1
    finish(state)


cdef inline TileSet tiles_in_reach(const Setup* setup, const State* state,
                                   const Task* task) noexcept nogil:
    # The Cave may rotate any lit tile, and the Dragon one that it has hit.
    return tiles_hit(setup, state, task.count) & state.lit if task.count else state.lit


cdef inline TileSet rotation_targets(const Setup* setup, const State* state, const Task* task,
                                     bint just_one) noexcept nogil:
    return rotatable_tiles(state, tiles_in_reach(setup, state, task), just_one)
