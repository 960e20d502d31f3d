# One iteration of the search: determinize, descend, evaluate, back up.
#
# The three methods of Cowling, Powley and Whitehouse ("Information Set Monte Carlo Tree Search",
# 2012) differ only in their trees:
#   determinized UCT      one for each of a few fixed samples of the hidden facts
#   single observer       one, in which chance branches as the searching seat sees it
#   multiple observers    one for each seat, in which every step branches as that seat sees it
from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memcpy, memset

from trove_core.rng cimport Rng, next_word, seeded
from trove_core.rules cimport (
    CHANCE, MAX_ACTIONS, MAX_SEATS, OVER, RATING_UNIT, Action, AnyState, Rules, fill_in,
    stakes_of,
)
from trove_core.search.inference cimport Rivals, Weights, judge_position, policy_logits
from trove_core.search.rollout cimport play_step, roll_out
from trove_core.search.selection cimport odds_from, select_puct, select_ucb
from trove_core.search.tree cimport (
    NO_NODE, Node, Pool, add_child, child_for, match_children, new_node,
)


cdef enum Method:
    DETERMINIZED_UCT
    SINGLE_OBSERVER
    MULTIPLE_OBSERVERS
    TRUE_STATE      # plain UCT on a full state, as a yardstick: no bot's spec can name it

cdef enum:
    MAX_DEPTH = 256     # decisions in the tree; a deeper line continues as a rollout


cdef struct RootAction:
    uint64_t visits
    double totals[MAX_SEATS]


cdef struct Search:
    const Rules* rules
    const void* setup
    int seat_count
    int seat                # the one that is searching
    const AnyState* view    # all that the search is told
    Method method
    bint scripted           # the game's script gives the priors and plays the rollouts
    const Weights* weights  # if not NULL, the network corrects the priors and judges the leaves
    int horizon             # steps of rollout before it judges
    double rollout_share    # how much of a leaf's value comes from playing on to the end even so
    double exploration
    double root_exploration
    double prior_weight
    bint paired             # whether the nth visit of every root action has the same luck
    uint64_t luck           # the seed of those visits
    Rivals rivals
    bint policy_plays_on    # in place of the script, from a leaf until it can be judged
    int sample_count        # determinized UCT only
    AnyState* samples
    Pool pool               # tree t has its root at index 1 + t
    int action_count
    Action actions[MAX_ACTIONS]
    RootAction* results
    Rng rng
    uint64_t iterations
    uint64_t steps


cdef struct Descent:
    int tree_count
    uint32_t cursors[MAX_SEATS]     # where each tree stands
    int root_choice
    int depth
    uint32_t nodes[MAX_DEPTH]       # the decisions passed, and who made each
    int movers[MAX_DEPTH]


cdef inline int tree_count(const Search* search) noexcept nogil:
    if search.method == DETERMINIZED_UCT:
        return search.sample_count
    return search.seat_count if search.method == MULTIPLE_OBSERVERS else 1


cdef inline bint gains_by_pairing(const Search* search) noexcept nogil:
    # The baselines stay as in the literature, and a game for points has little luck to cancel.
    return (search.method == SINGLE_OBSERVER and search.weights != NULL
            and search.rules.forecast == NULL)


cdef inline void plant(Search* search) noexcept nogil:
    # Starts again from bare roots.
    search.pool.used = 0
    while search.pool.used <= <uint32_t>tree_count(search):
        new_node(&search.pool, 0)
    memset(search.results, 0, search.action_count * sizeof(RootAction))
    search.iterations = search.steps = 0
    search.rivals.known = False
    if search.paired:
        search.luck = next_word(&search.rng)


cdef inline bint determinize(Search* search, AnyState* state) noexcept nogil:
    if search.method == TRUE_STATE:
        memcpy(state, search.view, search.rules.state_size)
        return True
    return fill_in(search.rules, search.setup, search.view, search.seat, &search.rng, state)


cdef inline void learned_odds(Search* search, const AnyState* state, uint32_t node,
                              const Action* actions, int count, uint32_t* children,
                              float* odds) noexcept nogil:
    # They are kept in the children, and asked for again only when a sample brings a new action.
    cdef Node* nodes = search.pool.nodes
    cdef int index
    cdef bint known = True
    for index in range(count):
        odds[index] = nodes[children[index]].prior
        known &= odds[index] > 0
    if known:
        return
    policy_logits(search.weights, search.rules, search.setup, state, actions, count, odds)
    odds_from(odds, count)
    for index in range(count):
        if children[index] == NO_NODE:
            children[index] = add_child(&search.pool, node, actions[index])
        if children[index] != NO_NODE:
            nodes[children[index]].prior = odds[index]


cdef inline int select(Search* search, const AnyState* state, uint32_t node,
                       const Action* actions, int count, double exploration) noexcept nogil:
    cdef uint32_t[MAX_ACTIONS] children
    cdef int[MAX_ACTIONS] ratings
    cdef float[MAX_ACTIONS] odds
    cdef double scaled = exploration * stakes_of(search.rules)
    cdef int index
    match_children(&search.pool, node, actions, count, children)
    if search.weights != NULL:
        learned_odds(search, state, node, actions, count, children, odds)
        return select_puct(&search.pool, children, odds, count, scaled, 0.08,
                           search.prior_weight * stakes_of(search.rules))
    if not search.scripted:
        return select_ucb(&search.pool, children, count, exploration, &search.rng)
    search.rules.rate(search.setup, state, actions, count, ratings)
    for index in range(count):
        odds[index] = <float>ratings[index] / RATING_UNIT
    odds_from(odds, count)
    return select_puct(&search.pool, children, odds, count, scaled, 0.15, 0)


cdef inline int choose_and_pair(Search* search, const AnyState* state) noexcept nogil:
    # Common random numbers: a sample and its dice sway a value far more than the root's choice
    # does, and they cancel if every choice meets the same ones. So the choice is made first.
    cdef int choice = select(search, state, 1, search.actions, search.action_count,
                             search.root_exploration)
    search.rng = seeded(search.luck, search.results[choice].visits)
    return choice


cdef inline bint begin(Search* search, AnyState* state, Descent* descent) noexcept nogil:
    cdef int tree
    descent.depth = descent.root_choice = 0
    if search.paired:
        # This sample is only for the priors, which every sample agrees on.
        if search.iterations == 0 and not determinize(search, state):
            return False
        descent.root_choice = choose_and_pair(search, state)
    if search.method == DETERMINIZED_UCT:
        tree = <int>(search.iterations % search.sample_count)
        if search.iterations < <uint64_t>search.sample_count:
            if not determinize(search, &search.samples[tree]):
                return False
        memcpy(state, &search.samples[tree], search.rules.state_size)
        descent.tree_count = 1
        descent.cursors[0] = 1 + tree
        return True
    descent.tree_count = tree_count(search)
    for tree in range(descent.tree_count):
        descent.cursors[tree] = 1 + tree
    return determinize(search, state)


cdef inline bint follow(Search* search, const AnyState* state, Descent* descent, int mover,
                        Action action) noexcept nogil:
    # Moves every tree along one step. False if the pool had no room for it.
    cdef int tree
    cdef Action edge
    cdef bint inside = True
    for tree in range(descent.tree_count):
        edge = action
        if search.method == MULTIPLE_OBSERVERS and tree != mover:
            edge = search.rules.seen(search.setup, state, action, tree)
        elif search.method == SINGLE_OBSERVER and mover == CHANCE:
            edge = search.rules.seen(search.setup, state, action, search.seat)
        descent.cursors[tree] = child_for(&search.pool, descent.cursors[tree], edge)
        inside &= descent.cursors[tree] != NO_NODE
    return inside


cdef inline int descend(Search* search, AnyState* state, Descent* descent) noexcept nogil:
    # Walks until it has tried a new decision, and returns the mover there. Chance and forced moves
    # branch the trees, because they tell things, but they never use up the iteration.
    cdef Action[MAX_ACTIONS] legal
    cdef const Action* actions
    cdef Action action
    cdef uint32_t node
    cdef int count, choice, tree, mover = search.seat
    cdef bint inside = True, deciding
    while inside and mover != OVER and descent.depth < MAX_DEPTH:
        deciding = False
        tree = mover if search.method == MULTIPLE_OBSERVERS else 0
        if mover == CHANCE:
            action = search.rules.draw(search.setup, state, &search.rng)
        else:
            if descent.depth == 0:
                actions, count = search.actions, search.action_count
            else:
                actions, count = legal, search.rules.legal(search.setup, state, legal)
            deciding = count > 1 or descent.depth == 0
            choice = 0
            if descent.depth == 0 and search.paired:
                choice = descent.root_choice
            elif deciding:
                choice = select(search, state, descent.cursors[tree], actions, count,
                                search.exploration if descent.depth else search.root_exploration)
            action = actions[choice]
            if descent.depth == 0:
                descent.root_choice = choice
        inside = follow(search, state, descent, mover, action)
        if mover != CHANCE:
            # A forced move is counted too: in the next sample it may be one choice of several.
            node = descent.cursors[tree]
            descent.nodes[descent.depth] = node
            descent.movers[descent.depth] = mover
            descent.depth += 1
            if deciding and inside:
                inside = search.pool.nodes[node].visits > 0
        mover = search.rules.apply(search.setup, state, action)
        search.steps += 1
    return mover


cdef inline int policy_step(Search* search, AnyState* state) noexcept nogil:
    # Plays the policy's likeliest action, and returns the next mover.
    cdef Action[MAX_ACTIONS] actions
    cdef float[MAX_ACTIONS] logits
    cdef int index, best = 0, count = search.rules.legal(search.setup, state, actions)
    if count > 1:
        policy_logits(search.weights, search.rules, search.setup, state, actions, count, logits)
    for index in range(1, count):
        if logits[index] > logits[best]:
            best = index
    return search.rules.apply(search.setup, state, actions[best])


cdef inline void evaluate(Search* search, AnyState* state, int mover, float* values) noexcept nogil:
    cdef float[MAX_SEATS] judged
    cdef bint has_judged = False
    cdef int seat, steps = 0
    while mover != OVER and search.weights != NULL:
        if steps >= search.horizon:
            has_judged = judge_position(search.weights, search.rules, search.setup, state,
                                        search.seat_count, &search.rivals, judged)
            if has_judged:
                break
        if search.policy_plays_on and mover != CHANCE:
            mover = policy_step(search, state)
        else:
            mover = play_step(search.rules, search.setup, state, mover, True, &search.rng)
        steps += 1
    search.steps += steps
    if has_judged and search.rollout_share == 0:
        memcpy(values, judged, sizeof(judged))
        return
    search.steps += roll_out(search.rules, search.setup, state, mover, search.scripted, &search.rng)
    search.rules.values(search.setup, state, values)
    for seat in range(search.seat_count if has_judged else 0):
        values[seat] += <float>(1 - search.rollout_share) * (judged[seat] - values[seat])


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


cdef inline bint iterate(Search* search) noexcept nogil:
    # False, with nothing done, if no state was found that fits the view.
    cdef AnyState state
    cdef Descent descent
    cdef float[MAX_SEATS] values
    if not begin(search, &state, &descent):
        return False
    evaluate(search, &state, descend(search, &state, &descent), values)
    back_up(search, &descent, values)
    search.iterations += 1
    return True
