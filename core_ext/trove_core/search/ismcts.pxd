# A search from set-up to result. An iteration is: choose at the root, descend, evaluate, back up.
#
# The three methods of Cowling, Powley and Whitehouse ("Information Set Monte Carlo Tree Search",
# 2012) differ only in their trees:
#   determinized UCT      one for each of a few fixed samples of the hidden facts
#   single observer       one, in which chance branches as the searching seat sees it
#   multiple observers    one for each seat, in which every step branches as that seat sees it
from libc.stdint cimport uint32_t
from libc.stdlib cimport free, malloc
from libc.string cimport memset

from trove_core.nn.inference cimport Weights
from trove_core.nn.leanings cimport form_beliefs
from trove_core.position cimport Engine
from trove_core.rng cimport Rng
from trove_core.rules cimport MAX_SEATS, AnyState
from trove_core.search.context cimport FIRST_ROOT, Descent, RootAction, Search
from trove_core.search.descent cimport back_up, descend
from trove_core.search.evaluator cimport Evaluator, pick_evaluator
from trove_core.search.halving cimport close_contest, end_visit
from trove_core.search.params cimport (
    DETERMINIZED_UCT, MULTIPLE_OBSERVERS, NETWORK, SCRIPT, SINGLE_OBSERVER, SearchParams,
)
from trove_core.search.root cimport choose_then_sample, sample_then_choose
from trove_core.search.selection cimport (
    select_by_fresh_priors, select_by_stored_priors, select_by_ucb,
)
from trove_core.search.tree cimport Node, new_node


cdef inline int set_up(Search* search, Engine engine, SearchParams params, const Weights* weights,
                       int most_actions, Rng rng) except -1:
    # `search` arrives zeroed and must not move. Call `release` afterwards, even if this fails.
    cdef Evaluator* evaluator = &search.evaluator
    search.rules = evaluator.rules = &engine.rules
    search.setup = evaluator.setup = engine.setup
    search.seat_count = evaluator.seat_count = engine.seat_count
    search.params, search.rng = params, rng
    evaluator.params, evaluator.weights = &search.params, weights
    pick_evaluator(evaluator)

    search.select, search.root_rule = select_by_ucb, sample_then_choose
    if evaluator.kind == SCRIPT:
        search.select = select_by_fresh_priors
    elif evaluator.kind == NETWORK:
        search.select = select_by_stored_priors
        # The baselines stay as in the literature, and a game for points has little luck to cancel.
        search.halving = params.method == SINGLE_OBSERVER and not engine.rules.for_points
        if search.halving:
            search.root_rule = choose_then_sample

    search.tree_count = 1
    if params.method == DETERMINIZED_UCT:
        search.tree_count = params.samples
    elif params.method == MULTIPLE_OBSERVERS:
        search.tree_count = engine.seat_count
    # However small the cap, every root has room for its own actions.
    search.pool.capacity = max(params.nodes,
                               <uint32_t>(FIRST_ROOT + search.tree_count * (1 + most_actions)))
    search.pool.nodes = <Node*>malloc(search.pool.capacity * sizeof(Node))
    search.samples = <AnyState*>malloc(search.tree_count * sizeof(AnyState))
    search.results = <RootAction*>malloc(most_actions * sizeof(RootAction))
    if search.pool.nodes == NULL or search.samples == NULL or search.results == NULL:
        raise MemoryError()
    return 0


cdef inline void release(Search* search) noexcept nogil:
    free(search.pool.nodes)
    free(search.samples)
    free(search.results)


cdef inline void restart(Search* search, const AnyState* view, int action_count) noexcept nogil:
    # From bare roots, for the mover's view and so many of `search.actions`.
    search.view, search.seat, search.action_count = view, search.rules.mover(view), action_count
    form_beliefs(&search.beliefs, search.evaluator.weights, search.rules, search.setup, view,
                 search.seat, search.params.beliefs)
    search.pool.used = 0
    while search.pool.used < <uint32_t>(FIRST_ROOT + search.tree_count):
        new_node(&search.pool, 0)
    memset(search.results, 0, action_count * sizeof(RootAction))
    search.iterations = search.steps = 0
    search.progress = 0
    search.evaluator.has_first_scores = False


cdef inline bint iterate(Search* search) noexcept nogil:
    # False, with nothing done, if no state was found that fits the view.
    cdef Descent descent
    cdef float[MAX_SEATS] values
    cdef int mover
    if not search.root_rule(search, &descent):
        return False
    mover = descend(search, &descent)
    search.steps += search.evaluator.evaluate(&search.evaluator, &descent.state, mover,
                                              &search.rng, values)
    back_up(search, &descent, values)
    search.iterations += 1
    if search.halving:
        end_visit(search)
    return True


cdef inline void conclude(Search* search) noexcept nogil:
    # Fills in what each root action is worth, and how it ranks.
    cdef RootAction* action
    cdef int index
    if search.halving and search.iterations:
        close_contest(search)
        return
    for index in range(search.action_count):
        action = &search.results[index]
        action.standing, action.lead = action.visits, action.totals[search.seat]
        action.worth = action.totals
