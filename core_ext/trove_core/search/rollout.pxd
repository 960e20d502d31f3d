# Playing on from a leaf: at random, or by the game's script.
from libc.limits cimport INT_MAX

from trove_core.rng cimport Rng, below
from trove_core.rules cimport CHANCE, MAX_ACTIONS, OVER, RATING_UNIT, Action, Rules


cdef enum:
    ROLLOUT_NOISE = RATING_UNIT // 2    # how far below its best the script may choose


cdef inline int best_rated(const int* ratings, int count, int noise, Rng* rng) noexcept nogil:
    # The best action after each rating has gained less than `noise`. Ties fall at random.
    cdef int index, chosen = 0, ties = 0, top = ratings[0]
    cdef int score, best
    for index in range(1, count):
        top = max(top, ratings[index])
    best = top
    for index in range(count):
        if ratings[index] + noise <= top:
            continue
        score = ratings[index] + below(rng, noise)
        if score > best:
            best = score
            ties = 0
        if score == best:
            ties += 1
            if ties == 1 or below(rng, ties) == 0:
                chosen = index
    return chosen


cdef inline int play_step(const Rules* rules, const void* setup, void* state, int mover,
                          bint scripted, Rng* rng) noexcept nogil:
    # Returns the next mover.
    cdef Action[MAX_ACTIONS] actions
    cdef int[MAX_ACTIONS] ratings
    cdef int count, choice = 0
    if mover == CHANCE:
        return rules.apply(setup, state, rules.draw(setup, state, rng))
    count = rules.legal(setup, state, actions)
    if count > 1 and scripted:
        rules.rate(setup, state, actions, count, ratings)
        choice = best_rated(ratings, count, ROLLOUT_NOISE, rng)
    elif count > 1:
        choice = below(rng, count)
    return rules.apply(setup, state, actions[choice])


cdef inline int roll_out(const Rules* rules, const void* setup, void* state, int mover,
                         bint scripted, Rng* rng) noexcept nogil:
    # To the end. Returns the number of steps.
    cdef int steps = 0
    if not scripted and rules.play_at_random != NULL:
        return rules.play_at_random(setup, state, INT_MAX, rng)
    while mover != OVER:
        mover = play_step(rules, setup, state, mover, scripted, rng)
        steps += 1
    return steps
