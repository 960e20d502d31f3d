# What chance decides (C6).
from trove_core.games.caverna.rules.calendar cimport cards_for, markers_left
from trove_core.games.caverna.rules.config cimport Config
from trove_core.games.caverna.rules.state cimport (
    Listing, State, listing, offer, offer_each, span, top,
)
from trove_core.games.caverna.rules.treasures cimport treasures_left
from trove_core.games.caverna.vocabulary cimport (
    MARKER, REVEAL, START, TO_MARKER, TO_REVEAL, TO_START, TO_TREASURE, TREASURE,
)
from trove_core.rules cimport Action


cdef inline bint is_chance(int task) noexcept nogil:
    return task <= TO_MARKER or task == TO_TREASURE


cdef inline int list_outcomes(const Config* config, const State* state, Action* actions,
                              double* weights) noexcept nogil:
    cdef Listing out = listing(actions)
    cdef int index, colour, task = top(state).kind
    if task == TO_MARKER:
        for colour in range(2):
            if markers_left(config, state, colour):
                weights[out.count] = markers_left(config, state, colour)
                offer(&out, MARKER, colour)
        return out.count
    if task == TO_START:
        offer_each(&out, START, span(0, config.seat_count - 1))
    elif task == TO_REVEAL:
        offer_each(&out, REVEAL, cards_for(config, state.open, state.round))
    else:
        offer_each(&out, TREASURE, treasures_left(state))
    for index in range(out.count):
        weights[index] = 1
    return out.count
