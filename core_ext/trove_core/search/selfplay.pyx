"""Training data: games that the network plays against itself.

Its policy plays alone or after a very short search, which is far faster than a full one. The
value learns from how those games go, and the policy from longer searches of a few decisions.
"""
cimport cython
from libc.math cimport pow
from libc.stdint cimport uint64_t
from libc.stdlib cimport free, malloc
from libc.string cimport memcpy, memset

from trove_core.nn.inference cimport (
    NOBODY, POINTS_UNIT, Decision, Description, Weights, describe_decision, describe_position,
    estimate, run_policy,
)
from trove_core.nn.network cimport Network
from trove_core.position cimport Engine, Position
from trove_core.rng cimport Rng, below, pick_weighted, seeded, unit
from trove_core.rules cimport (
    ACTION_FEATURES, CHANCE, MAX_ACTIONS, MAX_SEATS, OVER, POSITION_FEATURES, Action, AnyState,
    Feature, Rules, stakes_of,
)
from trove_core.search cimport ismcts
from trove_core.search.context cimport RootAction, Search
from trove_core.search.params cimport SearchParams
from trove_core.search.tactics cimport drop_waste


cdef enum:
    MAX_JUDGED = 4096   # positions of one game; the rest of a longer one goes unrecorded


# The policy plays at its odds raised to at least this power, and never an action below these odds.
cdef double LEAST_SHARPNESS = 2
cdef double NEGLIGIBLE_ODDS = 1e-3


# As trove_ai.training._examples.Recipe, which says what each field means.
cdef struct Recipe:
    SearchParams search
    int iterations
    int move_iterations
    double sharpest
    double least_odds
    double trace
    double position_share
    double decision_share
    double stray_share


cdef struct Judged:
    Description description
    float estimates[MAX_SEATS]
    bint strayed    # whether a move that was only being tried out came between it and the next


@cython.final
cdef class SelfPlay:
    """Plays games and gathers examples, as the bytes of the arrays that `examples` describes."""

    cdef Engine engine
    cdef Network network
    cdef const Weights* weights
    cdef Recipe recipe
    cdef Search search
    cdef Judged* judged
    cdef Rng rng
    cdef double sharpness   # this game's
    cdef dict arrays

    def __cinit__(self, Engine engine not None, Network network not None, Recipe recipe,
                  uint64_t seed):
        self.engine, self.network, self.recipe = engine, network, recipe
        self.weights = network.weights_for(engine)
        self.rng = seeded(seed, 0)
        self.arrays = {name: bytearray() for name in (
            "positions", "values", "contexts", "counts", "actions", "figures")}
        ismcts.set_up(&self.search, engine, recipe.search, self.weights, MAX_ACTIONS,
                      seeded(seed, 1))
        self.judged = <Judged*>malloc(MAX_JUDGED * sizeof(Judged))
        if self.judged == NULL:
            raise MemoryError()

    def __dealloc__(self):
        ismcts.release(&self.search)
        free(self.judged)

    def examples(self):
        """The examples so far.

        positions   uint16, POSITION_FEATURES for each position
        values      float32, OUTPUTS for each position: the target, or -1 for an unused output;
                    in a game for points, a position is one seat's, and its target is the first
        contexts    uint16, CONTEXT_FEATURES for each decision
        counts      int32, the number of actions of each decision
        actions     uint16, ACTION_FEATURES for each action
        figures     float32, four for each action: the script's logit, the policy's, the search's
                    visits, and the sum of their values for the mover, over the game's stakes
        """
        return {name: bytes(array) for name, array in self.arrays.items()}

    def play(self):
        """Play one game, and return its last position."""
        cdef Position position = self.engine.start()
        cdef const Rules* rules = &self.engine.rules
        cdef const void* setup = self.engine.setup
        cdef AnyState* state = &position.state
        cdef Judged* judged
        cdef Action action
        cdef bint strayed
        cdef int count = 0, seats = self.engine.seat_count, mover = rules.mover(state)
        self.sharpness = LEAST_SHARPNESS * pow(self.recipe.sharpest / LEAST_SHARPNESS,
                                               unit(&self.rng))
        while mover != OVER:
            judged = &self.judged[count]
            if count < MAX_JUDGED and describe_position(rules, setup, state, seats,
                                                        &judged.description):
                if self.recipe.trace < 1:
                    estimate(self.weights, rules, &judged.description, seats, judged.estimates)
                judged.strayed = False
                count += 1
            if mover == CHANCE:
                action = rules.draw(setup, state, &self.rng)
            else:
                action = self.decide(state, &strayed)
                if strayed and count and self.recipe.trace < 1:
                    self.judged[count - 1].strayed = True
            mover = rules.apply(setup, state, action)
        self.record_positions(state, count)
        return position

    cdef int write(self, str name, const void* data, size_t size) except -1:
        self.arrays[name].extend((<const char*>data)[:size])
        return 0

    cdef Action decide(self, const AnyState* state, bint* strayed) except? 0:
        cdef const Rules* rules = &self.engine.rules
        cdef Action* actions = self.search.actions
        cdef Decision decision
        cdef float[MAX_ACTIONS] logits
        cdef float[MAX_ACTIONS] priors
        cdef double[MAX_ACTIONS] odds
        cdef int index, count = rules.legal(self.engine.setup, state, actions)
        if self.recipe.search.sensible:
            count = drop_waste(rules, self.engine.setup, state, actions, count)
        strayed[0] = count > 1 and unit(&self.rng) < self.recipe.stray_share
        if count == 1 or strayed[0]:
            return actions[below(&self.rng, count)]
        if unit(&self.rng) < self.recipe.decision_share:
            describe_decision(rules, self.engine.setup, state, actions, count, &decision)
            run_policy(self.weights, &decision, count, logits)
            self.run_search(state, count, self.recipe.iterations)
            self.record_search(&decision, logits, count)
        if self.recipe.move_iterations:
            return actions[self.run_search(state, count, self.recipe.move_iterations)]
        self.search.evaluator.priors(&self.search.evaluator, state, actions, count, priors)
        for index in range(count):
            odds[index] = 0
            if priors[index] > NEGLIGIBLE_ODDS:
                odds[index] = pow(priors[index], self.sharpness)
        index = pick_weighted(&self.rng, odds, count)
        strayed[0] = priors[index] < self.recipe.least_odds
        return actions[index]

    cdef int run_search(self, const AnyState* state, int count, int iterations) noexcept:
        # Returns the index of the action that a bot would choose.
        cdef Search* search = &self.search
        cdef const RootAction* results = search.results
        cdef AnyState view
        cdef int index, best = 0, seat = search.rules.mover(state)
        memcpy(&view, state, search.rules.state_size)
        search.rules.redact(search.setup, &view, seat)
        ismcts.restart(search, &view, count)
        while search.iterations < <uint64_t>iterations:
            search.progress = (search.iterations + 1.0) / iterations
            if not ismcts.iterate(search):
                break
        ismcts.conclude(search)
        for index in range(1, count):
            if results[index].standing > results[best].standing or (
                    results[index].standing == results[best].standing
                    and results[index].lead > results[best].lead):
                best = index
        return best

    cdef int record_search(self, const Decision* decision, const float* logits,
                           int count) except -1:
        cdef const Search* search = &self.search
        cdef float[4] figures
        cdef int index
        self.write("contexts", decision.context, sizeof(decision.context))
        self.write("counts", &count, sizeof(count))
        self.write("actions", decision.actions, count * ACTION_FEATURES * sizeof(Feature))
        for index in range(count):
            figures = [decision.script_logits[index], logits[index], search.results[index].visits,
                       search.results[index].worth[search.seat] / stakes_of(search.rules)]
            self.write("figures", figures, sizeof(figures))
        return 0

    cdef int record_positions(self, const AnyState* end, int count) except -1:
        cdef const Rules* rules = &self.engine.rules
        cdef double[MAX_SEATS] scores
        cdef float[MAX_SEATS] returns
        cdef const Judged* judged
        cdef float fading = 1 - self.recipe.trace
        cdef int index, seat, seats = self.engine.seat_count
        if not rules.for_points:
            rules.values(self.engine.setup, end, returns)
        else:
            rules.scores(self.engine.setup, end, scores)
            for seat in range(seats):
                returns[seat] = scores[seat]
        for index in range(count - 1, -1, -1):
            judged = &self.judged[index]
            if judged.strayed:
                # What came of a stray move says nothing of the positions before it (Watkins).
                memcpy(returns, judged.estimates, sizeof(returns))
            elif rules.for_points:
                self.record_points(&judged.description, returns)
            elif unit(&self.rng) < self.recipe.position_share:
                self.record_values(&judged.description, returns)
            for seat in range(seats if fading else 0):
                returns[seat] += fading * (judged.estimates[seat] - returns[seat])
        return 0

    cdef int record_values(self, const Description* description, const float* values) except -1:
        cdef float[NOBODY + 1] target
        cdef int seat
        for seat in range(NOBODY):
            target[seat] = -1
        target[<int>NOBODY] = 1
        for seat in range(self.engine.seat_count):
            target[description.outputs[seat]] = values[seat]
            target[<int>NOBODY] = max(target[<int>NOBODY] - values[seat], 0)
        return self.record_position(description.features[0], target)

    cdef int record_points(self, const Description* description, const float* scores) except -1:
        cdef float[NOBODY + 1] target
        cdef int seat
        memset(target, 0, sizeof(target))
        for seat in range(self.engine.seat_count):
            # Each seat has a list at every seat's turns, and the lists between its own are alike.
            if unit(&self.rng) * self.engine.seat_count < self.recipe.position_share:
                target[0] = (scores[seat] - description.scores[seat]) / <int>POINTS_UNIT
                self.record_position(description.features[seat], target)
        return 0

    cdef int record_position(self, const Feature* features, const float* target) except -1:
        self.write("positions", features, POSITION_FEATURES * sizeof(Feature))
        return self.write("values", target, (NOBODY + 1) * sizeof(float))
