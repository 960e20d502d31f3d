# The network's beliefs about one view, and worlds that are drawn from them. See dealing.pxd.
#
# A holder's vector is the ReLU of the sum of a row for each feature of the table and of the holder.
# A thing's is the sum of its rows, times the output row. Their dot product is the logarithm of the
# leaning, so an output of zeros gives the plain odds.
from libc.math cimport expf, fabs
from libc.stdint cimport uint64_t
from libc.string cimport memcpy, memset

from trove_core.bits cimport pop
from trove_core.dealing cimport (
    HOLDER_FEATURES, MAX_HOLDERS, MAX_THINGS, PAIRS, TABLE_FEATURES, THING_FEATURES, Dealer,
    Secrets,
)
from trove_core.nn.inference cimport BLOCK, Weights
from trove_core.rng cimport Rng
from trove_core.rules cimport Rules, fill_in


cdef enum:
    # A logarithm is squashed to within this, so that no world becomes impossible.
    MOST_LEANING = 8


cdef struct Beliefs:
    bint held               # if not, worlds are drawn at their plain odds
    float leanings[PAIRS]   # set only for the pairs that may come up


cdef inline uint64_t describe_secrets(const Rules* rules, const void* setup, const void* view,
                                      int viewer, Secrets* secrets) noexcept nogil:
    # Returns the holders that are in use.
    cdef uint64_t holders = 0
    cdef int thing
    memset(secrets, 0, sizeof(Secrets))
    rules.secret_features(setup, view, viewer, secrets)
    for thing in range(MAX_THINGS):
        holders |= secrets.may_be_in[thing]
    return holders


cdef inline bint has_learned_beliefs(const Weights* weights, const Rules* rules) noexcept nogil:
    cdef int lane
    for lane in range(BLOCK if weights != NULL and rules.belief_rows else 0):
        if weights.belief_output[lane]:
            return True
    return False


cdef inline void form_beliefs(Beliefs* beliefs, const Weights* weights, const Rules* rules,
                              const void* setup, const void* view, int viewer,
                              float strength) noexcept nogil:
    # `strength` scales the logarithms, from 0 for the plain odds to 1.
    cdef Secrets secrets
    cdef float[MAX_HOLDERS][BLOCK] sums
    cdef float[BLOCK] table, vector, zeros
    cdef uint64_t holders
    cdef int thing, holder, lane
    cdef float logit
    beliefs.held = strength > 0 and has_learned_beliefs(weights, rules)
    if not beliefs.held:
        return
    holders = describe_secrets(rules, setup, view, viewer, &secrets)
    weights.kernels.add_rows(table, weights.belief_input, weights.belief_input, BLOCK,
                             secrets.table, TABLE_FEATURES)
    while holders:
        holder = pop(&holders)
        weights.kernels.add_rows(sums[holder], table, weights.belief_input, BLOCK,
                                 secrets.holders[holder], HOLDER_FEATURES)
    memset(zeros, 0, sizeof(zeros))
    for thing in range(MAX_THINGS):
        holders = secrets.may_be_in[thing]
        if holders:
            weights.kernels.add_rows(vector, zeros, weights.belief_input, BLOCK,
                                     secrets.things[thing], THING_FEATURES)
            for lane in range(BLOCK):
                vector[lane] *= weights.belief_output[lane]
        while holders:
            holder = pop(&holders)
            logit = weights.kernels.rectified_dot(vector, sums[holder], BLOCK)
            beliefs.leanings[thing * MAX_HOLDERS + holder] = expf(
                strength * logit / <float>(1 + fabs(logit) / <int>MOST_LEANING))


cdef inline Dealer dealer_for(const Beliefs* beliefs, Rng* rng) noexcept nogil:
    cdef Dealer dealer
    memset(&dealer, 0, sizeof(Dealer))
    dealer.rng = rng
    dealer.leanings = &beliefs.leanings[0]
    return dealer


cdef inline bint draw_world(const Beliefs* beliefs, const Rules* rules, const void* setup,
                            const void* view, int viewer, Rng* rng, void* state) noexcept nogil:
    # As `fill_in`, which also takes over where the rules allow too few deals to hit on one.
    cdef Dealer dealer
    if beliefs.held:
        dealer = dealer_for(beliefs, rng)
        memcpy(state, view, rules.state_size)
        if rules.deal(setup, state, viewer, &dealer):
            return True
    return fill_in(rules, setup, view, viewer, rng, state)
