# The Knight fights the Dragon (D9, D10).
from libc.stdint cimport uint32_t

from trove_core.bits cimport has
from trove_core.games.trove.actions cimport Choices, offer
from trove_core.games.trove.rules.dice cimport highest_die
from trove_core.games.trove.rules.flight cimport tiles_hit
from trove_core.games.trove.setup cimport Setup
from trove_core.games.trove.state cimport State, Task, finish, push, replace
from trove_core.games.trove.vocabulary cimport (
    A_LOSE, DRAGON_CARDS, DRAGON_DIED, DRAGON_ESCAPED, ENTRANCE, T_DRAGON_LOSES, T_DUEL_DEFENCE,
    T_DUEL_IMPACT, T_DUEL_ROLL, T_FREE_MOVE,
)


cdef inline void apply_duel_roll(Task* task, uint32_t roll) noexcept nogil:
    task.kind = T_DUEL_DEFENCE
    task.count = highest_die(roll)


cdef inline void apply_duel_defence(State* state, const Task* task, uint32_t roll) noexcept nogil:
    cdef int margin = task.count - highest_die(roll)
    cdef bint climbing = task.flag
    state.trail = 0
    replace(state, T_DUEL_IMPACT if margin < 0 and not climbing else T_DUEL_ROLL)
    if margin > 0:
        if not climbing:
            margin = 1
        if margin < state.dragon.count:
            push(state, T_DRAGON_LOSES).count = margin
        else:
            state.dragon.cards = [0, 0, 0]
            state.dragon.count = 0
            state.cause = DRAGON_DIED


cdef inline void apply_duel_impact(const Setup* setup, State* state, int face) noexcept nogil:
    if not has(tiles_hit(setup, state, face), state.knight.tile):
        replace(state, T_DUEL_ROLL)
    elif state.dragon.tile == ENTRANCE:
        state.cause = DRAGON_ESCAPED
    else:
        replace(state, T_FREE_MOVE)


cdef inline void list_dragon_losses(const State* state, Choices* choices) noexcept nogil:
    cdef int card
    for card in range(DRAGON_CARDS):
        if state.dragon.cards[card]:
            offer(choices, A_LOSE, card + 1)


cdef inline void lose_dragon_card(State* state, Task* task, int card) noexcept nogil:
    state.dragon.cards[card] -= 1
    state.dragon.count -= 1
    task.count -= 1
    if task.count == 0:
        finish(state)
