# What one thread's search holds, and what one iteration of it does.
from libc.stdint cimport uint32_t, uint64_t

from trove_core.nn.leanings cimport Beliefs
from trove_core.rng cimport Rng
from trove_core.rules cimport MAX_ACTIONS, MAX_SEATS, Action, AnyState, Rules
from trove_core.search.evaluator cimport Evaluator
from trove_core.search.params cimport SearchParams
from trove_core.search.tree cimport Pool


cdef enum:
    FIRST_ROOT = 1      # the node at the root of tree 0; the other trees' roots follow it
    MAX_DEPTH = 256     # decisions in the tree; a deeper line is left to the evaluator


cdef struct RootAction:
    uint64_t visits
    double totals[MAX_SEATS]
    double wins[MAX_SEATS]      # likewise of the chances of winning
    # What the search concluded. Threads add these up, and the highest standing and then lead wins.
    double standing
    double lead
    double worth[MAX_SEATS]     # the totals, with any luck that is known taken out
    # halving.pxd's:
    double logit
    int outlived_by             # how many contenders went on without it, or 0
    double gaps[MAX_SEATS]      # its mean values then, less theirs


cdef struct Contest:    # halving.pxd's
    int order[MAX_ACTIONS]  # indexes of the root's actions, best first
    int size                # how many of them are still tried
    int opening_size
    int turn                # within the round
    uint64_t rounds


cdef struct Descent:
    AnyState state
    int tree_count
    uint32_t cursors[MAX_SEATS]     # where each tree stands
    bint inside                     # until it has tried a new decision, or the pool is full
    int root_choice
    int depth
    uint32_t nodes[MAX_DEPTH]       # the decisions passed, and who made each
    int movers[MAX_DEPTH]


cdef struct Search:
    const Rules* rules
    const void* setup
    int seat_count
    SearchParams params
    Evaluator evaluator
    # Gives the descent its state, its trees and its first action. False if no state fits the view.
    bint (*root_rule)(Search* search, Descent* descent) noexcept nogil
    # The index of the action to try, among those that are legal at a node.
    int (*select)(Search* search, const AnyState* state, uint32_t node, const Action* actions,
                  int count, double exploration) noexcept nogil

    int seat                        # the one that is searching
    const AnyState* view            # all that the search is told
    Beliefs beliefs                 # what it makes of that
    int action_count
    Action actions[MAX_ACTIONS]
    RootAction* results

    int tree_count
    Pool pool
    AnyState* samples               # determinized UCT's, one for each tree
    Rng rng
    bint halving                    # whether the root is a contest
    Contest contest
    uint64_t paired_seed
    double progress                 # the share of its iterations or time that is spent
    uint64_t iterations
    uint64_t steps
