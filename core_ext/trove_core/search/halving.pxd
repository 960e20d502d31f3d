# Sequential halving at the root (Karnin, Koren and Somekh, 2013), begun from the prior's likeliest
# actions as in Gumbel AlphaZero (Danihelka and others, 2022).
#
# The contenders take turns, and in each round all of them meet the same secrets and dice. That
# luck sways a value far more than the choice does, and it cancels only between equal visits.
from libc.math cimport log, sqrt

from trove_core.rules cimport MAX_ACTIONS, AnyState, stakes_of
from trove_core.search.context cimport Contest, RootAction, Search


cdef enum:
    LEAST_CONTENDERS = 4    # in the first round, however small the budget


cdef inline void open_contest(Search* search, const AnyState* state) noexcept nogil:
    cdef Contest* contest = &search.contest
    cdef float[MAX_ACTIONS] odds
    cdef double total = 0, even = search.params.network_even_share
    cdef int index, count = search.action_count
    search.evaluator.priors(&search.evaluator, state, search.actions, count, odds)
    for index in range(count):
        total += odds[index]
    for index in range(count):
        search.results[index].logit = log((1 - even) * odds[index] / total + even / count)
        contest.order[index] = index
    contest.size = count
    contest.rounds = contest.turn = 0
    rank_contenders(search)


cdef inline int next_contender(const Search* search) noexcept nogil:
    return search.contest.order[search.contest.turn]


cdef inline void end_visit(Search* search) noexcept nogil:
    cdef Contest* contest = &search.contest
    contest.turn += 1
    if not contest.rounds:
        # The first round takes as many actions as its share of the budget allows.
        if contest.turn >= LEAST_CONTENDERS and search.progress >= search.params.opening_share:
            contest.size = contest.turn
        contest.opening_size = contest.size
    if contest.turn == contest.size:
        contest.turn = 0
        contest.rounds += 1
        rank_contenders(search)
        cut_to(search, survivors(search))


cdef inline void rank_contenders(Search* search) noexcept nogil:
    # The prior counts for a fixed amount, and so fades as rounds are added, but for a small share
    # of each: a network's errors do not average out.
    cdef Contest* contest = &search.contest
    cdef RootAction* action
    cdef double best, per_logit = stakes_of(search.rules) * (
        search.params.prior_start + search.params.prior_weight * contest.rounds)
    cdef int rank, slot, index
    for rank in range(contest.size):
        index, slot = contest.order[rank], rank
        action = &search.results[index]
        action.lead = action.totals[search.seat] + per_logit * action.logit
        while slot and search.results[contest.order[slot - 1]].lead < action.lead:
            contest.order[slot] = contest.order[slot - 1]
            slot -= 1
        contest.order[slot] = index
    best = search.results[contest.order[0]].lead
    for rank in range(contest.size):
        search.results[contest.order[rank]].lead -= best


cdef inline int survivors(const Search* search) noexcept nogil:
    # Half go at each of some equal stages of the budget. Any go at once whose sum of values is
    # behind by more than luck could make it, were every round all or nothing.
    cdef const Contest* contest = &search.contest
    cdef double hopeless = -stakes_of(search.rules) * sqrt(contest.rounds)
    cdef int stage, size, stages = 1
    while 1 << stages < contest.opening_size:
        stages += 1
    stage = min(<int>(search.progress * stages), stages - 1)
    size = min(contest.size, (contest.opening_size + (1 << stage) - 1) >> stage)
    while size > 2 and search.results[contest.order[size - 1]].lead < hopeless:
        size -= 1
    return size


cdef inline void cut_to(Search* search, int size) noexcept nogil:
    cdef Contest* contest = &search.contest
    cdef RootAction* action
    cdef double usual
    cdef int rank, seat
    for seat in range(search.seat_count if size < contest.size else 0):
        usual = 0
        for rank in range(size):
            usual += search.results[contest.order[rank]].totals[seat] / size
        for rank in range(size, contest.size):
            action = &search.results[contest.order[rank]]
            action.outlived_by = size
            action.gaps[seat] = (action.totals[seat] - usual) / contest.rounds
    contest.size = size


cdef inline void close_contest(Search* search) noexcept nogil:
    # An action that went early met only the first rounds' luck. So it is valued by how it stood
    # then against those that went on, and by what they were worth in the end.
    cdef const Contest* contest = &search.contest
    cdef RootAction* action
    cdef const RootAction* other
    cdef double value
    cdef int rank, seat, ahead
    for rank in range(search.action_count):
        action = &search.results[contest.order[rank]]
        action.standing = (1 if rank < contest.size else 0.5 / action.outlived_by if action.visits
                           else 0)
        for seat in range(search.seat_count):
            action.worth[seat] = action.totals[seat]
            if action.outlived_by:
                value = action.gaps[seat]
                for ahead in range(action.outlived_by):
                    other = &search.results[contest.order[ahead]]
                    value += other.worth[seat] / other.visits / action.outlived_by
                action.worth[seat] = action.visits * min(max(value, 0), 1)
