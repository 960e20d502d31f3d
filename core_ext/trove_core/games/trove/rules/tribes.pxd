# The cards in the tribes, and pieces leaving the board (H2, G8, M1).
from trove_core.bits cimport Byte, lowest
from trove_core.games.trove.actions cimport Outcomes, weigh
from trove_core.games.trove.rules.purse cimport turn_over
from trove_core.games.trove.state cimport State, Task, Tribe, finish
from trove_core.games.trove.vocabulary cimport (
    A_TAKEN, HOBGOBLIN, NO_TILE, OGRE, SIZES, SNAKE, TRIBES,
)


cdef inline int goblins_in(const Byte* cards) noexcept nogil:
    return cards[0] + 2 * cards[1] + 3 * cards[2]


cdef inline int goblins_in_largest(const Byte* cards, int count) noexcept nogil:
    cdef int size, taken, goblins = 0
    for size in range(SIZES, 0, -1):
        taken = min(count, cards[size - 1])
        goblins += size * taken
        count -= taken
    return goblins


cdef inline int hidden_cards(const Tribe* tribe) noexcept nogil:
    return tribe.count - tribe.known[0] - tribe.known[1] - tribe.known[2]


cdef inline int monster_price(int monster) noexcept nogil:
    return 5 if monster < SNAKE else 10 if monster < SNAKE + TRIBES else 20


cdef inline int points_to_kill(const State* state, int monster) noexcept nogil:
    if monster == HOBGOBLIN or monster == OGRE:
        return (10 if monster == HOBGOBLIN else 30) - state.goblins.damage[monster]
    return 1


cdef inline void leave_board(State* state, int piece) noexcept nogil:
    # A tribe keeps its cards, but its gems return to the Dragon (D12). A monster dies.
    state.goblins.tiles[piece] = NO_TILE
    state.goblins.damage[piece] = 0
    state.goblins.may_move &= ~(1 << piece)
    if piece < TRIBES:
        state.goblins.tribes[piece].gems = 0


cdef inline void add_card(State* state, int piece, int size) noexcept nogil:
    state.goblins.tribes[piece].cards[size - 1] += 1
    state.goblins.tribes[piece].count += 1


cdef inline void remove_card(State* state, int piece, int size) noexcept nogil:
    # H2: of equal cards a known one leaves first.
    cdef Tribe* tribe = &state.goblins.tribes[piece]
    tribe.cards[size - 1] -= 1
    tribe.count -= 1
    if tribe.known[size - 1]:
        tribe.known[size - 1] -= 1
    if tribe.count == 0:
        leave_board(state, piece)


cdef inline int losing_tribe(const State* state) noexcept nogil:
    # TRIBES if there is none.
    cdef int piece, losing = 1 << TRIBES
    for piece in range(TRIBES):
        losing |= (state.goblins.tribes[piece].losing != 0) << piece
    return lowest(losing)


cdef inline void mark_cards_lost(State* state, int piece, int count) noexcept nogil:
    # T_LOSE_CARDS then takes them, one at a time and at random.
    state.goblins.tribes[piece].losing = min(count, state.goblins.tribes[piece].count)


cdef inline bint resolve_lose_cards(State* state) noexcept nogil:
    return losing_tribe(state) == TRIBES and finish(state)


cdef inline void list_losses(const State* state, Outcomes* outcomes) noexcept nogil:
    cdef int size
    for size in range(1, SIZES + 1):
        weigh(outcomes, A_TAKEN, size, state.goblins.tribes[losing_tribe(state)].cards[size - 1])


cdef inline void apply_loss(State* state, const Task* task, int size) noexcept nogil:
    cdef int piece = losing_tribe(state)
    state.goblins.tribes[piece].losing -= 1
    remove_card(state, piece, size)
    if task.flag:
        turn_over(state, size, True)
    else:
        state.deck[size - 1] += 1
