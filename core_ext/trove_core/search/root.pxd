# The root rules. Each begins an iteration: it samples the secrets, and chooses the first action.
from libc.stdint cimport uint64_t
from libc.string cimport memcpy

from trove_core.nn.leanings cimport draw_world
from trove_core.rng cimport next_word, seeded
from trove_core.rules cimport AnyState
from trove_core.search.context cimport FIRST_ROOT, Descent, Search
from trove_core.search.descent cimport tree_of
from trove_core.search.halving cimport next_contender, open_contest
from trove_core.search.params cimport DETERMINIZED_UCT, TRUE_STATE


cdef inline bint sample_then_choose(Search* search, Descent* descent) noexcept nogil:
    if not take_sample(search, descent):
        return False
    descent.root_choice = search.select(
        search, &descent.state, descent.cursors[tree_of(search, search.seat)], search.actions,
        search.action_count, search.params.exploration)
    return True


cdef inline bint choose_then_sample(Search* search, Descent* descent) noexcept nogil:
    # For halving.pxd: the nth visit of every action meets the same sample and dice.
    if search.iterations == 0:
        search.paired_seed = next_word(&search.rng)
        if not determinize(search, &descent.state):
            return False
        open_contest(search, &descent.state)
    descent.root_choice = next_contender(search)
    search.rng = seeded(search.paired_seed, search.results[descent.root_choice].visits)
    return take_sample(search, descent)


cdef inline bint take_sample(Search* search, Descent* descent) noexcept nogil:
    # Sets the descent's state, and puts it at the roots of that state's trees.
    cdef int tree
    if search.params.method != DETERMINIZED_UCT:
        descent.tree_count = search.tree_count
        for tree in range(descent.tree_count):
            descent.cursors[tree] = FIRST_ROOT + tree
        return determinize(search, &descent.state)
    tree = <int>(search.iterations % search.tree_count)
    if search.iterations < <uint64_t>search.tree_count:
        if not determinize(search, &search.samples[tree]):
            return False
    memcpy(&descent.state, &search.samples[tree], search.rules.state_size)
    descent.tree_count = 1
    descent.cursors[0] = FIRST_ROOT + tree
    return True


cdef inline bint determinize(Search* search, AnyState* state) noexcept nogil:
    if search.params.method == TRUE_STATE:
        memcpy(state, search.view, search.rules.state_size)
        return True
    return draw_world(&search.beliefs, search.rules, search.setup, search.view, search.seat,
                      &search.rng, state)
