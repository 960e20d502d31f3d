# What is certain without a search: waste, a loss at once, and a win within this turn.
from libc.stdint cimport uint64_t
from libc.string cimport memcpy, memset

from trove_core.rng cimport scramble
from trove_core.rules cimport CHANCE, MAX_ACTIONS, MAX_SEATS, OVER, Action, AnyState, Rules


cdef enum:
    NO_WIN = 1000       # in place of a number of decisions
    LONGEST_WIN = 40
    LOSS_DEPTH = 2      # further decisions of the seat's own, as from `sprint` to its end
    PROVEN_SLOTS = 512
    # A proof has at most so many steps in a line, since tied dice may be rolled again for ever,
    # and so many branches at a step. Both keep the stack small.
    DEEPEST_PROOF = 64
    WIDEST_PROOF = 128


cdef struct Prover:
    const Rules* rules
    const void* setup
    int seat
    int turn
    int steps_left
    int depth
    Action listed[MAX_ACTIONS]
    double odds[MAX_ACTIONS]
    int ratings[MAX_ACTIONS]
    uint64_t proven[PROVEN_SLOTS]   # the digests of some positions that win
    int lengths[PROVEN_SLOTS]


cdef inline int drop_waste(const Rules* rules, const void* setup, const void* state,
                           Action* actions, int count) noexcept nogil:
    # Returns how many are left. If all are waste, they all stay.
    cdef int index, kept = 0
    for index in range(count if count > 1 and rules.is_waste != NULL else 0):
        if not rules.is_waste(setup, state, actions[index]):
            actions[kept] = actions[index]
            kept += 1
    return kept if kept else count


cdef inline float value_for(const Rules* rules, const void* setup, const void* state,
                            int seat) noexcept nogil:
    cdef float[MAX_SEATS] values
    rules.values(setup, state, values)
    return values[seat]


cdef inline bint loses_at_once(const Rules* rules, const void* setup, const void* state,
                               Action action, int depth) noexcept nogil:
    # It follows only the seat's own decisions, so no secret has a say.
    cdef Action[MAX_ACTIONS] actions
    cdef AnyState after
    cdef int index, seat = rules.mover(state)
    memcpy(&after, state, rules.state_size)
    cdef int mover = rules.apply(setup, &after, action)
    if mover == OVER:
        return value_for(rules, setup, &after, seat) == 0
    if mover != seat or depth == 0:
        return False
    for index in range(rules.legal(setup, &after, actions)):
        if not loses_at_once(rules, setup, &after, actions[index], depth - 1):
            return False
    return True


cdef inline void start_proof(Prover* prover, const Rules* rules, const void* setup,
                             const void* state, int steps) noexcept nogil:
    prover.rules, prover.setup, prover.steps_left, prover.depth = rules, setup, steps, 0
    prover.seat, prover.turn = rules.mover(state), rules.turn_of(setup, state)
    memset(prover.proven, 0, sizeof(prover.proven))


cdef inline int win_length(Prover* prover, const void* state, Action action, int detours,
                           int most) noexcept nogil:
    # How many more decisions the seat needs after `action` to win this turn, whatever the dice and
    # the others do. It is NO_WIN above `most`, or if that needs more departures from the script
    # than `detours` (limited discrepancy search: Harvey and Ginsberg, 1995).
    cdef const Rules* rules = prover.rules
    cdef AnyState after
    cdef uint64_t digest = 0
    cdef size_t word
    cdef int length
    prover.steps_left -= 1
    if prover.steps_left < 0 or most < 0 or prover.depth == DEEPEST_PROOF:
        return NO_WIN
    memcpy(&after, state, rules.state_size)
    cdef int mover = rules.apply(prover.setup, &after, action)
    if mover == OVER:
        return 0 if value_for(rules, prover.setup, &after, prover.seat) == 1 else NO_WIN
    if rules.turn_of(prover.setup, &after) != prover.turn:
        return NO_WIN
    for word in range(rules.state_size // 8):
        digest = scramble(digest + after.words[word])
    cdef int slot = digest % PROVEN_SLOTS
    if prover.proven[slot] == digest and prover.lengths[slot] <= most:
        return prover.lengths[slot]
    prover.depth += 1
    if mover == prover.seat:
        length = any_wins(prover, &after, detours, most)
    else:
        length = all_win(prover, &after, mover, detours, most)
    prover.depth -= 1
    if length != NO_WIN:
        prover.proven[slot], prover.lengths[slot] = digest, length
    return length


cdef inline int any_wins(Prover* prover, const void* state, int detours, int most) noexcept nogil:
    cdef Action[WIDEST_PROOF] actions
    cdef int index, length, best = 0
    cdef int count = prover.rules.legal(prover.setup, state, prover.listed)
    count = drop_waste(prover.rules, prover.setup, state, prover.listed, count)
    count = min(count, <int>WIDEST_PROOF)
    memcpy(actions, prover.listed, count * sizeof(Action))
    prover.rules.rate(prover.setup, state, actions, count, prover.ratings)
    for index in range(1, count):
        if prover.ratings[index] > prover.ratings[best]:
            best = index
    length = win_length(prover, state, actions[best], detours, most - 1)
    for index in range(count if detours else 0):
        if length == NO_WIN and index != best:
            length = win_length(prover, state, actions[index], detours - 1, most - 1)
    return min(length + 1, <int>NO_WIN)


cdef inline int all_win(Prover* prover, const void* state, int mover, int detours,
                        int most) noexcept nogil:
    cdef Action[WIDEST_PROOF] actions
    cdef int longest = 0, count = (
        prover.rules.outcomes(prover.setup, state, prover.listed, prover.odds) if mover == CHANCE
        else prover.rules.legal(prover.setup, state, prover.listed))
    if count > WIDEST_PROOF:
        return NO_WIN
    memcpy(actions, prover.listed, count * sizeof(Action))
    while count and longest != NO_WIN:
        count -= 1
        longest = max(longest, win_length(prover, state, actions[count], detours, most))
    return longest
