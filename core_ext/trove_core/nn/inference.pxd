# The network. Training has its twin in PyTorch.
#
# Value:  the sum of a row for each feature, ReLU, a dense layer, ReLU, and the outputs. They
#         go into a softmax over the seats and "nobody", or the first is a seat's points to come.
# Policy: the sum of a row for each feature of the decision and of the action, ReLU, and a dot
#         product, which is added to the script's rating. With weights of zero it is the script.
# Belief: see leanings.pxd.
from libc.math cimport expf
from libc.string cimport memset

from trove_core.rules cimport (
    ACTION_FEATURES, CONTEXT_FEATURES, MAX_ACTIONS, MAX_SEATS, POSITION_FEATURES, RATING_UNIT,
    Action, Feature, Rules,
)


cdef extern from "kernels.h" nogil:
    enum:
        BLOCK "TROVE_BLOCK"

    ctypedef struct Kernels "TroveKernels":
        void (*add_rows)(float* out, const float* start, const float* table, int width,
                         const Feature* rows, int count) noexcept nogil
        void (*dense)(float* out, const float* table, const float* inputs,
                      int width) noexcept nogil
        float (*rectified_dot)(const float* row, const float* inputs, int width) noexcept nogil

    const Kernels* pick_kernels "trove_kernels"(bint portable) noexcept


cdef enum:
    MAX_WIDTH = 4 * BLOCK
    NOBODY = MAX_SEATS  # the output that takes what the seats' values leave of 1
    POINTS_UNIT = 32    # an output of 1 is this many points
    RATING_ROWS = 24    # after the game's policy rows: how far below the best the script rates it
    RATING_STEP = 40    # from one of those rows to the next


cdef struct Weights:
    const Kernels* kernels
    int value_width
    int policy_width
    # layout.py gives their sizes. Row 0 of each input is the bias.
    const float* value_input
    const float* value_hidden
    const float* value_output
    const float* policy_input
    const float* policy_output
    const float* belief_input
    const float* belief_output


cdef struct Description:
    # One list of features for all, or in a game for points, one for each seat.
    Feature features[MAX_SEATS][POSITION_FEATURES]
    int outputs[MAX_SEATS]      # or, in a game for points,
    double scores[MAX_SEATS]    # the scores so far


cdef struct Decision:
    Feature context[CONTEXT_FEATURES]
    Feature actions[MAX_ACTIONS][ACTION_FEATURES]
    float script_logits[MAX_ACTIONS]


cdef inline bint describe_position(const Rules* rules, const void* setup, const void* state,
                                   int seat_count, Description* description) noexcept nogil:
    cdef int seat
    for seat in range(seat_count if rules.for_points else 1):
        memset(description.features[seat], 0, POSITION_FEATURES * sizeof(Feature))
        if not rules.position_features(setup, state, seat, description.features[seat]):
            return False
    if rules.for_points:
        rules.scores(setup, state, description.scores)
    else:
        for seat in range(seat_count):
            description.outputs[seat] = rules.output_of(setup, state, seat)
    return True


cdef inline void run_value(const Weights* weights, const Feature* features,
                           float* outputs) noexcept nogil:
    cdef float[MAX_WIDTH] sums
    cdef float[BLOCK] hidden
    weights.kernels.add_rows(sums, weights.value_input, weights.value_input, weights.value_width,
                             features, POSITION_FEATURES)
    weights.kernels.dense(hidden, weights.value_hidden, sums, weights.value_width)
    weights.kernels.dense(outputs, weights.value_output, hidden, BLOCK)


cdef inline void estimate(const Weights* weights, const Rules* rules,
                          const Description* description, int seat_count,
                          float* estimates) noexcept nogil:
    # Each seat's value, or in a game for points, its final score.
    cdef float[BLOCK] outputs
    cdef float total, most
    cdef int seat
    if rules.for_points:
        for seat in range(seat_count):
            run_value(weights, description.features[seat], outputs)
            estimates[seat] = <float>description.scores[seat] + outputs[0] * <int>POINTS_UNIT
        return
    run_value(weights, description.features[0], outputs)
    most = outputs[<int>NOBODY]
    for seat in range(seat_count):
        most = max(most, outputs[description.outputs[seat]])
    total = expf(outputs[<int>NOBODY] - most)
    for seat in range(seat_count):
        estimates[seat] = expf(outputs[description.outputs[seat]] - most)
        total += estimates[seat]
    for seat in range(seat_count):
        estimates[seat] /= total


cdef inline bint estimate_position(const Weights* weights, const Rules* rules, const void* setup,
                                   const void* state, int seat_count,
                                   float* estimates) noexcept nogil:
    # False if the position is too unsettled to describe.
    cdef Description description
    if not describe_position(rules, setup, state, seat_count, &description):
        return False
    estimate(weights, rules, &description, seat_count, estimates)
    return True


cdef inline void describe_decision(const Rules* rules, const void* setup, const void* state,
                                   const Action* actions, int count,
                                   Decision* decision) noexcept nogil:
    cdef int[MAX_ACTIONS] ratings
    cdef int index, slot, best
    memset(decision.context, 0, sizeof(decision.context))
    memset(decision.actions, 0, count * ACTION_FEATURES * sizeof(Feature))
    rules.action_features(setup, state, actions, count, decision.context, &decision.actions[0][0])
    rules.rate(setup, state, actions, count, ratings)
    best = ratings[0]
    for index in range(1, count):
        best = max(best, ratings[index])
    for index in range(count):
        slot = 0
        while decision.actions[index][slot]:
            slot += 1
        decision.script_logits[index] = <float>(ratings[index] - best) / RATING_UNIT
        decision.actions[index][slot] = rules.policy_rows + min(
            (best - ratings[index] + RATING_STEP - 1) // RATING_STEP, RATING_ROWS - 1)


cdef inline void run_policy(const Weights* weights, const Decision* decision, int count,
                            float* logits) noexcept nogil:
    cdef float[MAX_WIDTH] context
    cdef float[MAX_WIDTH] hidden
    cdef int index, width = weights.policy_width
    weights.kernels.add_rows(context, weights.policy_input, weights.policy_input, width,
                             decision.context, CONTEXT_FEATURES)
    for index in range(count):
        weights.kernels.add_rows(hidden, context, weights.policy_input, width,
                                 &decision.actions[index][0], ACTION_FEATURES)
        logits[index] = decision.script_logits[index] + weights.kernels.rectified_dot(
            weights.policy_output, hidden, width)


cdef inline void policy_logits(const Weights* weights, const Rules* rules, const void* setup,
                               const void* state, const Action* actions, int count,
                               float* logits) noexcept nogil:
    cdef Decision decision
    describe_decision(rules, setup, state, actions, count, &decision)
    run_policy(weights, &decision, count, logits)
