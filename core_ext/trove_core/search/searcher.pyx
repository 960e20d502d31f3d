"""The Python handle on one thread's search, and the choices that need no search."""
cimport cython
from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport uint32_t, uint64_t

from trove_core.nn.inference cimport Weights, policy_logits
from trove_core.nn.network cimport Network
from trove_core.position cimport Engine, Position
from trove_core.rng cimport Rng, below, seeded
from trove_core.rules cimport MAX_ACTIONS, RATING_UNIT, Action, AnyState, fill_in
from trove_core.search cimport clock, ismcts, params
from trove_core.search.context cimport FIRST_ROOT, RootAction, Search
from trove_core.search.descent cimport tree_of
from trove_core.search.rollout cimport best_rated
from trove_core.search.tree cimport NO_NODE, Node

DETERMINIZED_UCT = <int>params.DETERMINIZED_UCT
SINGLE_OBSERVER = <int>params.SINGLE_OBSERVER
MULTIPLE_OBSERVERS = <int>params.MULTIPLE_OBSERVERS
TRUE_STATE = <int>params.TRUE_STATE
UNIFORM = <int>params.UNIFORM
SCRIPT = <int>params.SCRIPT
NETWORK = <int>params.NETWORK
# Visits are counted in 32 bits.
MAX_ITERATIONS = 4_000_000_000

# How long the search keeps away from the GIL, and so how long Ctrl-C may wait.
cdef double BATCH_SECONDS = 0.02
# So that the difference of two ratings fits in an int.
cdef double LARGEST_LOGIT = 1e6


class NoSampleError(ValueError):
    """No arrangement of the hidden pieces was found that fits the view."""


def now():
    """The clock that deadlines are read on, in seconds."""
    return clock.seconds()


cdef int _read_actions(list codes, Action* actions) except -1:
    cdef int index
    if not 0 < len(codes) <= MAX_ACTIONS:
        raise ValueError("there must be an action to choose")
    for index in range(len(codes)):
        actions[index] = codes[index]
    return len(codes)


def pick_random(list codes, uint64_t seed):
    """Any of *codes*."""
    cdef Rng rng = seeded(seed, 0)
    cdef Action[MAX_ACTIONS] actions
    return actions[below(&rng, _read_actions(codes, actions))]


def pick_by_policy(Position view, list codes, Network network, uint64_t seed, double sloppiness=0,
                   double insight=1, double greed=0):
    """The choice of the script, or of the policy of *network*, among the mover's legal *codes*.

    It may prefer a move that it rates up to *sloppiness* logits below the best. It takes in the
    share *insight* of what the network adds to the script, and adds *greed* to each bold move.
    """
    cdef Engine engine = view.engine
    if engine.rules.rate == NULL:
        return pick_random(codes, seed)
    cdef Action[MAX_ACTIONS] actions
    cdef int[MAX_ACTIONS] ratings
    cdef float[MAX_ACTIONS] logits
    cdef double logit
    cdef int index, count = _read_actions(codes, actions)
    cdef Rng rng = seeded(seed, 0)
    cdef AnyState state
    if not fill_in(&engine.rules, engine.setup, &view.state, view.mover, &rng, &state):
        raise NoSampleError
    engine.rules.rate(engine.setup, &state, actions, count, ratings)
    if network is not None and insight:
        policy_logits(network.weights_for(engine), &engine.rules, engine.setup, &state, actions,
                      count, logits)
        for index in range(count):
            logit = min(max(logits[index], -LARGEST_LOGIT), LARGEST_LOGIT)
            ratings[index] = <int>(insight * logit * <int>RATING_UNIT
                                   + (1 - insight) * ratings[index])
    for index in range(count if greed and engine.rules.is_bold != NULL else 0):
        if engine.rules.is_bold(engine.setup, &state, actions[index]):
            ratings[index] += <int>(greed * <int>RATING_UNIT)
    return actions[best_rated(ratings, count, 1 + <int>(sloppiness * <int>RATING_UNIT), &rng)]


@cython.final
cdef class Searcher:
    """A search of the mover's *view* over *codes*, some or all of its legal actions."""

    cdef Position view
    cdef Network network
    cdef Search search
    cdef bint stopping
    cdef double started

    def __cinit__(self, Position view not None, list codes not None, search_params,
                  Network network, uint64_t seed, uint64_t thread):
        cdef const Weights* weights = NULL
        cdef int count = _read_actions(codes, self.search.actions)
        self.view, self.network = view, network
        if network is not None:
            weights = network.weights_for(view.engine)
        ismcts.set_up(&self.search, view.engine, vars(search_params), weights, count,
                      seeded(seed, thread))
        ismcts.restart(&self.search, &view.state, count)

    def __dealloc__(self):
        ismcts.release(&self.search)

    def run(self, uint64_t iterations, double deadline):
        """Search until there have been *iterations* in all, or `now` passes *deadline*.

        There is at least one iteration, unless no state is found that fits the view: that ends
        the search with what it has.
        """
        cdef bint finished = False
        self.started = clock.seconds()
        while not finished:
            with nogil:
                finished = self.run_batch(iterations, deadline)
            PyErr_CheckSignals()

    def stop(self):
        """Make `run` return after its current iteration. Any thread may call this."""
        self.stopping = True

    @property
    def iterations(self):
        return self.search.iterations

    @property
    def steps(self):
        return self.search.steps

    @property
    def nodes(self):
        return self.search.pool.used

    def results(self):
        """For each root action: its standing and lead, which rank it, its visits, and for each
        seat the sums of its values and of its chances of winning."""
        cdef RootAction action
        cdef int seat
        ismcts.conclude(&self.search)
        return [
            (action.standing, action.lead, action.visits,
             [action.worth[seat] for seat in range(self.search.seat_count)],
             [action.worth[seat] if self.search.halving else action.wins[seat]
              for seat in range(self.search.seat_count)])
            for action in self.search.results[:self.search.action_count]
        ]

    def main_line(self, Action first):
        """The steps after the root action *first* that were tried most, as long as each was tried
        more than once. They are as the searching seat saw them."""
        cdef const Node* nodes = self.search.pool.nodes
        cdef uint32_t root = FIRST_ROOT + tree_of(&self.search, self.search.seat)
        cdef uint32_t child, best = nodes[root].first_child
        while best != NO_NODE and nodes[best].action != first:
            best = nodes[best].next_sibling
        line = []
        while best != NO_NODE:
            child, best = nodes[best].first_child, NO_NODE
            while child != NO_NODE:
                if nodes[child].visits > max(nodes[best].visits, 1u):
                    best = child
                child = nodes[child].next_sibling
            if best != NO_NODE:
                line.append(nodes[best].action)
        return line

    cdef bint run_batch(self, uint64_t iterations, double deadline) noexcept nogil:
        cdef double time = clock.seconds()
        cdef double pause = time + BATCH_SECONDS
        while time < pause:
            if self.search.iterations and (
                self.search.iterations >= iterations or time >= deadline or self.stopping
            ):
                return True
            self.search.progress = max((self.search.iterations + 1.0) / iterations,
                                       (time - self.started) / max(deadline - self.started, 1e-9))
            if not ismcts.iterate(&self.search):
                return True
            time = clock.seconds()
        return False
