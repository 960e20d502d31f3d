# Lists of actions and of chance outcomes, as the rules write them.
from libc.stdint cimport uint32_t

from trove_core.bits cimport Byte
from trove_core.games.trove.vocabulary cimport PLACE_BITS, ROW, Place
from trove_core.rules cimport MAX_ACTIONS, Action, action_of


cdef struct Choices:
    Action* actions
    int count


cdef struct Outcomes:
    Action* actions
    double* weights
    int count


# A byte for each place. It is too large to clear, so a user sets each one before reading it.
cdef struct PlaceMarks:
    Byte marks[64 * ROW]


cdef inline Choices choices_in(Action* actions) noexcept nogil:
    cdef Choices choices
    choices.actions, choices.count = actions, 0
    return choices


cdef inline Outcomes outcomes_in(Action* actions, double* weights) noexcept nogil:
    cdef Outcomes outcomes
    outcomes.actions, outcomes.weights, outcomes.count = actions, weights, 0
    return outcomes


cdef inline void offer(Choices* choices, int kind, uint32_t arguments) noexcept nogil:
    choices.actions[choices.count] = action_of(kind, arguments)
    choices.count += 1


cdef inline void offer_if(Choices* choices, bint allowed, int kind,
                          uint32_t arguments) noexcept nogil:
    # For a condition, 0 or 1, that the processor cannot foresee: this needs no branch.
    choices.actions[choices.count] = action_of(kind, arguments)
    choices.count += allowed


cdef inline void offer_once(Choices* choices, int kind, uint32_t arguments) noexcept nogil:
    cdef int index
    for index in range(choices.count):
        if choices.actions[index] == action_of(kind, arguments):
            return
    offer(choices, kind, arguments)


cdef inline void weigh(Outcomes* outcomes, int kind, uint32_t arguments,
                       double weight) noexcept nogil:
    # Equal outcomes are merged if they come one after another.
    cdef Action action = action_of(kind, arguments)
    if weight <= 0:
        return
    if outcomes.count and outcomes.actions[outcomes.count - 1] == action:
        outcomes.weights[outcomes.count - 1] += weight
    elif outcomes.count < MAX_ACTIONS:
        outcomes.actions[outcomes.count] = action
        outcomes.weights[outcomes.count] = weight
        outcomes.count += 1


cdef inline Place place_in(uint32_t arguments) noexcept nogil:
    return arguments & ((1 << PLACE_BITS) - 1)


cdef inline Byte* mark_of(PlaceMarks* places, Place place) noexcept nogil:
    # Tiles span at most 41 rows, so the low 6 bits of y tell them apart.
    return &places.marks[place & (64 * ROW - 1)]
