"""What a seat can tell from its view without a tree: by tactics, and by playing the policy on."""
cimport cython
from libc.math cimport pow
from libc.stdint cimport uint64_t
from libc.string cimport memcpy

from trove_core.nn.leanings cimport Beliefs, draw_world, form_beliefs
from trove_core.nn.network cimport Network
from trove_core.position cimport Engine, Position
from trove_core.rng cimport Rng, below, seeded
from trove_core.rules cimport CHANCE, MAX_ACTIONS, MAX_SEATS, OVER, Action, AnyState, Rules
from trove_core.search.evaluator cimport Evaluator, pick_evaluator
from trove_core.search.params cimport SearchParams
from trove_core.search.tactics cimport (
    LONGEST_WIN, LOSS_DEPTH, NO_WIN, Prover, drop_waste, loses_at_once, start_proof, win_length,
)

from trove_core.search.searcher import NoSampleError


cdef enum:
    PROOF_STEPS = 2500
    STEPS_FOR_EACH = 60     # so that a hopeless move with many dice cannot starve those after it
    MOST_DETOURS = 2
    PROOF_WORLDS = 8    # a win is certain if it holds in so many samples of the secrets
    TURNS_AHEAD = 4     # how often the rest of a turn is played, to see how much is left to decide

# The policy is too sure of itself, so its odds are raised to this power to judge a doubt.
cdef double MODESTY = 0.7


@cython.final
cdef class Foresight:
    """Looks ahead from the *view* of *viewer*, with the evaluator that *search_params* names."""

    cdef Position view
    cdef Network network
    cdef const Rules* rules
    cdef const void* setup
    cdef SearchParams params
    cdef Evaluator evaluator
    cdef Beliefs beliefs
    cdef bint has_beliefs
    cdef int viewer
    cdef uint64_t seed
    cdef Rng rng

    def __cinit__(self, Position view not None, int viewer, search_params, Network network,
                  uint64_t seed):
        cdef Engine engine = view.engine
        self.view, self.viewer, self.network, self.seed = view, viewer, network, seed
        self.params = vars(search_params)
        self.rules = self.evaluator.rules = &engine.rules
        self.setup = self.evaluator.setup = engine.setup
        self.evaluator.seat_count, self.evaluator.params = engine.seat_count, &self.params
        if network is not None:
            self.evaluator.weights = network.weights_for(engine)
        pick_evaluator(&self.evaluator)

    def certain_win(self, list codes not None):
        """The one of the mover's *codes* that wins soonest this turn, come what may, or None."""
        cdef AnyState state
        cdef Prover prover
        cdef int detours, length, world, shortest = LONGEST_WIN
        if self.rules.may_win_now == NULL or self.view.turn % MAX_SEATS != self.viewer:
            return None
        self.sample(&state, 0, False)
        if not self.rules.may_win_now(self.setup, &state):
            return None
        start_proof(&prover, self.rules, self.setup, &state, PROOF_STEPS)
        best = None
        for detours in range(MOST_DETOURS + 1):
            for code in codes:
                prover.steps_left = max(prover.steps_left, <int>STEPS_FOR_EACH)
                length = win_length(&prover, &state, code, detours, shortest - 1)
                if length != NO_WIN:
                    best, shortest = (code, detours), length
        if best is None:
            return None
        for world in range(1, PROOF_WORLDS):
            self.sample(&state, world, False)
            start_proof(&prover, self.rules, self.setup, &state, PROOF_STEPS)
            if win_length(&prover, &state, best[0], best[1], LONGEST_WIN) == NO_WIN:
                return None
        return best[0]

    def sensible(self, list codes not None):
        """Those of the mover's *codes* that are not waste and do not lose at once, if any are."""
        cdef Action[MAX_ACTIONS] actions
        cdef AnyState state
        cdef int index, count = 0
        if self.rules.is_waste == NULL:
            return codes
        self.sample(&state, 0, False)
        for code in codes[:MAX_ACTIONS]:
            actions[count] = code
            count += 1
        count = drop_waste(self.rules, self.setup, &state, actions, count)
        codes = [actions[index] for index in range(count)]
        return [code for code in codes
                if not loses_at_once(self.rules, self.setup, &state, code, LOSS_DEPTH)] or codes

    def doubts(self, list codes not None):
        """How unsure the policy is among the mover's *codes*, from 0 to 1, and the sum of that over
        the decisions that it expects later in this turn, whoever makes them."""
        cdef Action[MAX_ACTIONS] actions
        cdef AnyState state
        cdef double now = 0, later = 0
        cdef int index, world, turn = self.view.turn, count = min(len(codes), <int>MAX_ACTIONS)
        for index in range(count):
            actions[index] = codes[index]
        for world in range(TURNS_AHEAD):
            self.sample(&state, world, False)
            now = self.play_best(&state, actions, count)
            while self.rules.mover(&state) != OVER and self.turn_of(&state) == turn:
                later += self.play_step(&state)
        return now, later / <int>TURNS_AHEAD

    def chances(self, int samples):
        """Each seat's probability of winning, over so many *samples* of the secrets."""
        cdef AnyState state
        cdef float[MAX_SEATS] values
        cdef int world, seat
        totals = [0.0] * self.evaluator.seat_count
        for world in range(samples):
            self.sample(&state, world, True)
            self.evaluator.evaluate(&self.evaluator, &state, self.rules.mover(&state), &self.rng,
                                    values)
            for seat in range(self.evaluator.seat_count):
                totals[seat] += self.evaluator.chances[seat]
        return [total / samples for total in totals]

    def play_on(self, list line not None, int world):
        """The mover's views after its *line* of actions, with the policy playing on: as this turn
        ends, and as its next begins. The same *world* has the same secrets and luck."""
        cdef Position position = self.view.engine.wrap(&self.view.state)
        cdef AnyState* state = &position.state
        cdef int turn = self.view.turn
        self.sample(state, world, True)
        for code in line:
            position = position.after(code)
        state = &position.state
        while self.rules.mover(state) != OVER and self.turn_of(state) == turn:
            self.play_step(state)
        ended = position.redact(self.viewer)
        while self.rules.mover(state) != OVER and self.turn_of(state) % MAX_SEATS != self.viewer:
            self.play_step(state)
        return [ended, position.redact(self.viewer)]

    cdef int sample(self, AnyState* state, int world, bint believed) except -1:
        if believed and not self.has_beliefs:
            self.has_beliefs = True
            form_beliefs(&self.beliefs, self.evaluator.weights, self.rules, self.setup,
                         &self.view.state, self.viewer, self.params.beliefs)
        self.rng = seeded(self.seed, world)
        if self.view.mover == OVER:
            memcpy(state, &self.view.state, self.rules.state_size)
        elif not draw_world(&self.beliefs, self.rules, self.setup, &self.view.state, self.viewer,
                            &self.rng, state):
            raise NoSampleError
        return 0

    cdef int turn_of(self, const AnyState* state) noexcept:
        return self.rules.turn_of(self.setup, state) if self.rules.turn_of != NULL else 0

    cdef double play_step(self, AnyState* state) noexcept:
        # Returns the doubt of the step.
        cdef Action[MAX_ACTIONS] actions
        cdef int count = 1
        if self.rules.mover(state) == CHANCE:
            actions[0] = self.rules.draw(self.setup, state, &self.rng)
        else:
            count = self.rules.legal(self.setup, state, actions)
            count = drop_waste(self.rules, self.setup, state, actions, count)
        return self.play_best(state, actions, count)

    cdef double play_best(self, AnyState* state, const Action* actions, int count) noexcept:
        cdef float[MAX_ACTIONS] odds
        cdef double total = 0
        cdef int index, best = 0, ties = 0
        odds[0] = 1
        if count > 1:
            self.evaluator.priors(&self.evaluator, state, actions, count, odds)
        for index in range(count):
            total += pow(odds[index], MODESTY)
            ties += odds[index] == 1
            if odds[index] == 1 and (ties == 1 or below(&self.rng, ties) == 0):
                best = index
        self.rules.apply(self.setup, state, actions[best])
        return 1 - 1 / total
