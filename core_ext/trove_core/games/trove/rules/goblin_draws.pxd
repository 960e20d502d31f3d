# The Goblins draw their cards, and obey events (G2, G3, M4).
from libc.stdint cimport uint32_t

from trove_core.games.trove.actions cimport Choices, Outcomes, offer_if, weigh
from trove_core.games.trove.rules.dice cimport roll_sum
from trove_core.games.trove.rules.effects cimport next_effect
from trove_core.games.trove.rules.purse cimport goblin_deck_size
from trove_core.games.trove.rules.tribes cimport add_card, leave_board, mark_cards_lost
from trove_core.games.trove.setup cimport Setup, effects_in
from trove_core.games.trove.state cimport State, Task, Tribe, find_task, finish, push, replace
from trove_core.games.trove.vocabulary cimport (
    A_ASSIGN, A_GOBLIN_EVENT, EVENT_CARD, GOBLIN_DRAW, GOBLIN_FREE_STEPS, GOBLIN_LOSE_HALF,
    GOBLIN_WITHDRAW, MAX_FREE_STEPS, TRIBES, T_ASSIGN, T_ASSIGN_EVENT, T_GOBLIN_DRAWS,
    T_GOBLIN_EVENT, T_GOBLIN_ROLL, T_LOSE_CARDS, T_TRIBE_CARD, T_TRIBE_DRAWS, amount_of, effect_of,
    number_of,
)


cdef enum:
    MAX_DRAWS = 30


cdef inline void apply_goblin_roll(Task* task, uint32_t roll) noexcept nogil:
    task.kind = T_GOBLIN_DRAWS
    task.count += roll_sum(roll)
    task.flag = roll_sum(roll) == 6


cdef inline bint resolve_goblin_draws(const Setup* setup, State* state,
                                      const Task* task) noexcept nogil:
    if state.goblins.draws >= MAX_DRAWS or goblin_deck_size(setup, state) == 0:
        return finish(state)
    if task.count:
        return False
    if task.flag:
        replace(state, T_GOBLIN_ROLL)
        return True
    return finish(state)


cdef inline void apply_goblin_draw(State* state, Task* task, int size) noexcept nogil:
    # The cards that an event gives a tribe go to that tribe.
    cdef const Tribe* tribes = state.goblins.tribes
    cdef bint assigned = task.kind == T_TRIBE_DRAWS
    task.count -= 1
    state.goblins.draws += 1
    if size != EVENT_CARD:
        state.deck[size - 1] -= 1
        if assigned:
            add_card(state, task.piece, size)
        else:
            state.goblins.drawn = size
            push(state, T_ASSIGN)
    elif assigned:
        if tribes[task.piece].count:
            push(state, T_GOBLIN_EVENT).piece = task.piece
    elif tribes[0].count or tribes[1].count or tribes[2].count:
        push(state, T_ASSIGN_EVENT)


cdef inline void list_assignments(const State* state, const Task* task,
                                  Choices* choices) noexcept nogil:
    cdef int piece
    for piece in range(TRIBES):
        offer_if(choices, (task.kind == T_ASSIGN) | (state.goblins.tribes[piece].count != 0),
                 A_ASSIGN, piece)


cdef inline void assign_card(State* state, int piece) noexcept nogil:
    add_card(state, piece, state.goblins.drawn)
    state.goblins.drawn = 0
    finish(state)


cdef inline void list_goblin_events(const Setup* setup, Outcomes* outcomes) noexcept nogil:
    cdef int kind
    for kind in range(setup.goblin_events.kinds):
        weigh(outcomes, A_GOBLIN_EVENT, setup.goblin_events.cards[kind],
              setup.goblin_events.counts[kind])


cdef inline void start_goblin_effect(State* state, int piece, int code) noexcept nogil:
    cdef Tribe* tribe = &state.goblins.tribes[piece]
    cdef int effect = effect_of(code), amount = amount_of(code)
    cdef Task* draws
    if effect == GOBLIN_WITHDRAW:
        leave_board(state, piece)
    elif effect == GOBLIN_FREE_STEPS:
        tribe.free_steps = min(tribe.free_steps + amount, <int>MAX_FREE_STEPS)
    elif effect == GOBLIN_DRAW:
        # An event that an event drew adds to those draws, so that the stack stays bounded.
        draws = find_task(state, T_TRIBE_DRAWS)
        if draws == NULL:
            draws = push(state, T_TRIBE_DRAWS)
            draws.piece = piece
        draws.count = min(draws.count + amount, <int>MAX_DRAWS)
    else:
        mark_cards_lost(state, piece,
                        (tribe.count + 1) // 2 if effect == GOBLIN_LOSE_HALF else amount)
        push(state, T_LOSE_CARDS)


cdef inline void apply_goblin_event(const Setup* setup, State* state, int piece,
                                    int card) noexcept nogil:
    cdef Task* task
    finish(state)
    if number_of(card) == 0:
        start_goblin_effect(state, piece, card)
    elif effects_in(&setup.goblin_events, card).count:
        task = push(state, T_TRIBE_CARD)
        task.piece = piece
        task.count = number_of(card)


cdef inline bint resolve_tribe_card(const Setup* setup, State* state, Task* task) noexcept nogil:
    cdef int piece = task.piece
    start_goblin_effect(state, piece,
                        next_effect(state, task, &setup.goblin_events.numbered[task.count - 1]))
    return True
