# Which action to try at a node. `children` holds the node of each legal action, or NO_NODE.
from libc.math cimport log, logf, sqrt
from libc.stdint cimport uint32_t

from trove_core.rng cimport below
from trove_core.rules cimport MAX_ACTIONS, Action, AnyState, stakes_of
from trove_core.search.context cimport Search
from trove_core.search.tree cimport NO_NODE, Node, Pool, add_child, match_children


cdef inline int select_by_ucb(Search* search, const AnyState* state, uint32_t parent,
                              const Action* actions, int count, double exploration) noexcept nogil:
    # UCB1 with availability counts in place of the parent's visits, so that an action that is
    # seldom legal is not explored too much (Cowling, Powley and Whitehouse, 2012, section IV-E).
    cdef uint32_t[MAX_ACTIONS] children
    cdef int index, untried = 0, chosen = 0
    cdef double score, best = -1
    cdef Node* node
    match_children(&search.pool, parent, actions, count, children)
    for index in range(count):
        if children[index] == NO_NODE:
            untried += 1
            if below(&search.rng, untried) == 0:
                chosen = index
        else:
            search.pool.nodes[children[index]].available += 1
    if untried:
        return chosen
    for index in range(count):
        node = &search.pool.nodes[children[index]]
        score = node.total / node.visits + exploration * sqrt(log(node.available) / node.visits)
        if score > best:
            best = score
            chosen = index
    return chosen


cdef inline int select_by_fresh_priors(Search* search, const AnyState* state, uint32_t parent,
                                       const Action* actions, int count,
                                       double exploration) noexcept nogil:
    # For the script, which is cheap enough to ask at every visit.
    cdef uint32_t[MAX_ACTIONS] children
    cdef float[MAX_ACTIONS] odds
    match_children(&search.pool, parent, actions, count, children)
    search.evaluator.priors(&search.evaluator, state, actions, count, odds)
    return puct(&search.pool, children, odds, count, exploration * stakes_of(search.rules),
                search.params.script_even_share, 0)


cdef inline int select_by_stored_priors(Search* search, const AnyState* state, uint32_t parent,
                                        const Action* actions, int count,
                                        double exploration) noexcept nogil:
    # For the network, which is asked again only when a sample brings a new action.
    cdef uint32_t[MAX_ACTIONS] children
    cdef float[MAX_ACTIONS] odds
    cdef Node* nodes = search.pool.nodes
    cdef double stakes = stakes_of(search.rules)
    cdef bint known = True
    cdef int index
    match_children(&search.pool, parent, actions, count, children)
    for index in range(count):
        odds[index] = nodes[children[index]].prior
        known &= odds[index] > 0
    if not known:
        search.evaluator.priors(&search.evaluator, state, actions, count, odds)
        for index in range(count):
            if children[index] == NO_NODE:
                children[index] = add_child(&search.pool, parent, actions[index])
            if children[index] != NO_NODE:
                nodes[children[index]].prior = odds[index]
    return puct(&search.pool, children, odds, count, exploration * stakes,
                search.params.network_even_share,
                search.params.prior_weight * stakes if search.rules.for_points else 0)


cdef inline int puct(const Pool* pool, const uint32_t* children, const float* odds, int count,
                     double exploration, double even_share, double prior_weight) noexcept nogil:
    # PUCT (Rosin, 2011, as in AlphaGo), counting only the visits of actions that are legal now.
    # Each action starts with one visit at its siblings' mean, so one rollout cannot condemn it.
    # A network's errors do not average out as a rollout's do, so however long the search, each
    # logit of the prior may still count as `prior_weight` of value.
    cdef double total = 0, visits = 0, all_odds = 0, mean, reach, score, best = -1
    cdef int index, chosen = 0
    cdef const Node* node
    for index in range(count):
        node = &pool.nodes[children[index]]     # NO_NODE has no visits
        total += node.total
        visits += node.visits
        all_odds += odds[index]
    mean = total / visits if visits else 0
    reach = exploration * sqrt(visits + 1)
    mean += reach * even_share / count
    reach *= (1 - even_share) / all_odds
    for index in range(count):
        node = &pool.nodes[children[index]]
        score = (node.total + mean + reach * odds[index]) / (node.visits + 1)
        if prior_weight:
            score += prior_weight * logf(odds[index])
        if score > best:
            best = score
            chosen = index
    return chosen
