# Which action to try at a node. `children` holds the node of each legal action, or NO_NODE.
from libc.math cimport expf, log, logf, sqrt
from libc.stdint cimport uint32_t

from trove_core.rng cimport Rng, below
from trove_core.search.tree cimport NO_NODE, Node, Pool


cdef inline int select_ucb(Pool* pool, const uint32_t* children, int count, double exploration,
                           Rng* rng) noexcept nogil:
    # UCB1 with availability counts in place of the parent's visits, so that an action that is
    # seldom legal is not explored too much (Cowling, Powley and Whitehouse, 2012, section IV-E).
    cdef int index, untried = 0, chosen = 0
    cdef double score, best = -1
    cdef Node* node
    for index in range(count):
        if children[index] == NO_NODE:
            untried += 1
            if below(rng, untried) == 0:
                chosen = index
        else:
            pool.nodes[children[index]].available += 1
    if untried:
        return chosen
    for index in range(count):
        node = &pool.nodes[children[index]]
        score = node.total / node.visits + exploration * sqrt(log(node.available) / node.visits)
        if score > best:
            best = score
            chosen = index
    return chosen


cdef inline void odds_from(float* logits, int count) noexcept nogil:
    # In place. The best gets 1, and none gets 0.
    cdef float best = logits[0]
    cdef int index
    for index in range(1, count):
        best = max(best, logits[index])
    for index in range(count):
        logits[index] = expf(max(logits[index] - best, <float>-30))


cdef inline int select_puct(const Pool* pool, const uint32_t* children, const float* odds,
                            int count, double exploration, double even_share,
                            double prior_weight) noexcept nogil:
    # PUCT (Rosin, 2011, as in AlphaGo), counting only the visits of actions that are legal now.
    # Each action starts with one visit at its siblings' mean, so one rollout cannot condemn it,
    # and a share of the prior is spread evenly, so that the search can overrule any rating.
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
