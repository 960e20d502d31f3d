# Down the trees from the root's choice to a leaf, and back up with its values.
from libc.stdint cimport uint32_t

from trove_core.rules cimport CHANCE, MAX_ACTIONS, OVER, Action
from trove_core.search.context cimport MAX_DEPTH, Descent, RootAction, Search
from trove_core.search.params cimport MULTIPLE_OBSERVERS, SINGLE_OBSERVER
from trove_core.search.tactics cimport drop_waste
from trove_core.search.tree cimport NO_NODE, child_for


cdef inline int tree_of(const Search* search, int seat) noexcept nogil:
    # Which of a descent's trees the seat decides in.
    return seat if search.params.method == MULTIPLE_OBSERVERS else 0


cdef inline int descend(Search* search, Descent* descent) noexcept nogil:
    # Walks until it has tried a new decision, and returns the mover there. Chance and forced moves
    # branch the trees, because they tell things, but they never use up the iteration.
    cdef Action[MAX_ACTIONS] actions
    cdef double exploration = search.params.exploration * search.params.inner_share
    cdef int count, choice, mover
    descent.depth, descent.inside = 0, True
    mover = advance(search, descent, search.seat, search.actions[descent.root_choice], True)
    while descent.inside and mover != OVER and descent.depth < MAX_DEPTH:
        count, choice = 1, 0
        if mover == CHANCE:
            if follows_young_move(search, descent):
                break
            actions[0] = search.rules.draw(search.setup, &descent.state, &search.rng)
        else:
            count = search.rules.legal(search.setup, &descent.state, actions)
            if search.params.sensible:
                count = drop_waste(search.rules, search.setup, &descent.state, actions, count)
        if count > 1:
            choice = search.select(search, &descent.state, descent.cursors[tree_of(search, mover)],
                                   actions, count, exploration)
        mover = advance(search, descent, mover, actions[choice], count > 1)
    return mover


cdef inline bint follows_young_move(const Search* search, const Descent* descent) noexcept nogil:
    cdef uint32_t node = descent.nodes[descent.depth - 1]
    return node == descent.cursors[0] and search.pool.nodes[node].visits < search.params.patience


cdef inline int advance(Search* search, Descent* descent, int mover, Action action,
                        bint chosen) noexcept nogil:
    # Moves the state and every tree along one step, and returns the next mover.
    cdef int tree
    cdef uint32_t node
    cdef Action edge
    for tree in range(descent.tree_count):
        edge = action
        if search.params.method == MULTIPLE_OBSERVERS and tree != mover:
            edge = search.rules.seen(search.setup, &descent.state, action, tree)
        elif search.params.method == SINGLE_OBSERVER and mover == CHANCE:
            edge = search.rules.seen(search.setup, &descent.state, action, search.seat)
        descent.cursors[tree] = child_for(&search.pool, descent.cursors[tree], edge)
        descent.inside &= descent.cursors[tree] != NO_NODE
    if mover != CHANCE:
        # A forced move is counted too: in the next sample it may be one choice of several.
        node = descent.cursors[tree_of(search, mover)]
        descent.nodes[descent.depth] = node
        descent.movers[descent.depth] = mover
        descent.depth += 1
        if chosen:
            descent.inside &= search.pool.nodes[node].visits > 0
        elif search.pool.nodes[node].visits:
            search.pool.nodes[node].available += 1
    search.steps += 1
    return search.rules.apply(search.setup, &descent.state, action)


cdef inline void back_up(Search* search, const Descent* descent,
                         const float* values) noexcept nogil:
    cdef int depth, seat
    cdef RootAction* result = &search.results[descent.root_choice]
    for depth in range(descent.depth):
        if descent.nodes[depth] != NO_NODE:
            search.pool.nodes[descent.nodes[depth]].visits += 1
            search.pool.nodes[descent.nodes[depth]].total += values[descent.movers[depth]]
    result.visits += 1
    for seat in range(search.seat_count):
        result.totals[seat] += values[seat]
        result.wins[seat] += search.evaluator.chances[seat]
