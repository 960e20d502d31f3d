# The search's tunables. Cython fills the struct by name from the SearchParams of params.py, which
# explains each one and gives its default.
from libc.stdint cimport uint32_t


cdef enum Method:
    DETERMINIZED_UCT
    SINGLE_OBSERVER
    MULTIPLE_OBSERVERS
    TRUE_STATE      # plain UCT on a full state, as a yardstick: no bot's spec can name it

cdef enum EvaluatorKind:
    UNIFORM
    SCRIPT
    NETWORK


cdef struct SearchParams:
    Method method
    int samples
    uint32_t nodes
    EvaluatorKind evaluator
    float beliefs
    double exploration, inner_share, script_even_share, network_even_share, prior_weight
    double opening_share, prior_start
    uint32_t patience
    int horizon
    bint policy_rollouts
    bint sensible
    float rival_weight
