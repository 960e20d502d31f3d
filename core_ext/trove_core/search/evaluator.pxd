# An evaluator gives the priors of a decision and the values of a leaf. It knows no tree.
from libc.math cimport expf
from libc.string cimport memcpy

from trove_core.nn.inference cimport Weights, estimate_position, policy_logits
from trove_core.rng cimport Rng
from trove_core.rules cimport CHANCE, MAX_ACTIONS, MAX_SEATS, OVER, RATING_UNIT, Action, Rules
from trove_core.search.params cimport NETWORK, SCRIPT, UNIFORM, EvaluatorKind, SearchParams
from trove_core.search.rollout cimport play_step, roll_out
from trove_core.search.tactics cimport drop_waste


cdef enum:
    LEAST_LOGIT = -30   # against the best, so that no prior is 0


cdef struct Evaluator:
    EvaluatorKind kind
    # Each action's odds against the likeliest, which gets 1.
    void (*priors)(const Evaluator* evaluator, const void* state, const Action* actions, int count,
                   float* odds) noexcept nogil
    # Each seat's value, from 0 to 1. It may play on in `state`, and returns how many steps.
    int (*evaluate)(Evaluator* evaluator, void* state, int mover, Rng* rng,
                    float* values) noexcept nogil

    const Rules* rules
    const void* setup
    int seat_count
    const SearchParams* params
    const Weights* weights
    float chances[MAX_SEATS]        # of winning, at the leaf that it valued last
    bint has_first_scores           # in a game for points, the search's first forecast
    float first_scores[MAX_SEATS]


cdef inline void pick_evaluator(Evaluator* evaluator) noexcept nogil:
    # Fills in the functions, once the rest is set.
    if evaluator.params.evaluator == UNIFORM or evaluator.rules.rate == NULL:
        evaluator.kind = UNIFORM
        evaluator.priors = uniform_priors
        evaluator.evaluate = evaluate_by_rollout
    elif evaluator.params.evaluator == SCRIPT or evaluator.weights == NULL:
        evaluator.kind = SCRIPT
        evaluator.priors = script_priors
        evaluator.evaluate = evaluate_by_rollout
    else:
        evaluator.kind = NETWORK
        evaluator.priors = network_priors
        evaluator.evaluate = evaluate_by_network


cdef inline void logits_to_odds(float* logits, int count) noexcept nogil:
    cdef float best = logits[0]
    cdef int index
    for index in range(1, count):
        best = max(best, logits[index])
    for index in range(count):
        logits[index] = expf(max(logits[index] - best, <float><int>LEAST_LOGIT))


cdef inline void uniform_priors(const Evaluator* evaluator, const void* state,
                                const Action* actions, int count, float* odds) noexcept nogil:
    cdef int index
    for index in range(count):
        odds[index] = 1


cdef inline void script_priors(const Evaluator* evaluator, const void* state,
                               const Action* actions, int count, float* odds) noexcept nogil:
    cdef int[MAX_ACTIONS] ratings
    cdef int index
    evaluator.rules.rate(evaluator.setup, state, actions, count, ratings)
    for index in range(count):
        odds[index] = <float>ratings[index] / RATING_UNIT
    logits_to_odds(odds, count)


cdef inline void network_priors(const Evaluator* evaluator, const void* state,
                                const Action* actions, int count, float* odds) noexcept nogil:
    policy_logits(evaluator.weights, evaluator.rules, evaluator.setup, state, actions, count, odds)
    logits_to_odds(odds, count)


cdef inline void value_ending(Evaluator* evaluator, const void* state,
                              float* values) noexcept nogil:
    evaluator.rules.values(evaluator.setup, state, values)
    if evaluator.rules.win_chances != NULL:
        evaluator.rules.win_chances(evaluator.setup, state, NULL, evaluator.chances)
    else:
        memcpy(evaluator.chances, values, evaluator.seat_count * sizeof(float))


cdef inline int evaluate_by_rollout(Evaluator* evaluator, void* state, int mover, Rng* rng,
                                    float* values) noexcept nogil:
    cdef int steps = roll_out(evaluator.rules, evaluator.setup, state, mover,
                              evaluator.kind != UNIFORM, rng)
    value_ending(evaluator, state, values)
    return steps


cdef inline int policy_step(const Evaluator* evaluator, void* state) noexcept nogil:
    # Plays the policy's likeliest action, and returns the next mover.
    cdef Action[MAX_ACTIONS] actions
    cdef float[MAX_ACTIONS] logits
    cdef int index, best = 0, count = evaluator.rules.legal(evaluator.setup, state, actions)
    if evaluator.params.sensible:
        count = drop_waste(evaluator.rules, evaluator.setup, state, actions, count)
    if count > 1:
        policy_logits(evaluator.weights, evaluator.rules, evaluator.setup, state, actions, count,
                      logits)
    for index in range(1, count):
        if logits[index] > logits[best]:
            best = index
    return evaluator.rules.apply(evaluator.setup, state, actions[best])


cdef inline void value_scores(Evaluator* evaluator, const void* state, const float* scores,
                              float* values) noexcept nogil:
    # Each seat believes only `rival_weight` of how its rivals' forecasts differ from the first.
    cdef float[MAX_SEATS] believed
    cdef float[MAX_SEATS] shares
    cdef float doubt = 1 - evaluator.params.rival_weight
    cdef int seat, other
    if not evaluator.has_first_scores:
        memcpy(evaluator.first_scores, scores, evaluator.seat_count * sizeof(float))
        evaluator.has_first_scores = True
    for seat in range(evaluator.seat_count):
        for other in range(evaluator.seat_count):
            believed[other] = scores[other] + doubt * (other != seat) * (
                evaluator.first_scores[other] - scores[other])
        evaluator.rules.forecast(evaluator.setup, state, believed, shares)
        values[seat] = shares[seat]


cdef inline int evaluate_by_network(Evaluator* evaluator, void* state, int mover, Rng* rng,
                                    float* values) noexcept nogil:
    cdef const SearchParams* params = evaluator.params
    cdef float[MAX_SEATS] estimates
    cdef int steps = 0
    while mover != OVER:
        if steps >= params.horizon and estimate_position(
                evaluator.weights, evaluator.rules, evaluator.setup, state, evaluator.seat_count,
                estimates):
            break
        if params.policy_rollouts and mover != CHANCE:
            mover = policy_step(evaluator, state)
        else:
            mover = play_step(evaluator.rules, evaluator.setup, state, mover, True, rng)
        steps += 1
    if mover == OVER:
        value_ending(evaluator, state, values)
        return steps
    if evaluator.rules.for_points:
        value_scores(evaluator, state, estimates, values)
        evaluator.rules.win_chances(evaluator.setup, state, estimates, evaluator.chances)
    else:
        memcpy(values, estimates, sizeof(estimates))
        memcpy(evaluator.chances, estimates, sizeof(estimates))
    return steps
