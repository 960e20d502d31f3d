"""How much the dice and draws of one game gave each seat (AIVAT: Burch and others, 2018).

The luck of a chance step is the value after the real outcome, less the mean value over all of
them. Its expectation is zero however poor the values are, on one condition: nothing about how an
outcome is valued, or how much work that gets, may depend on which outcome was the real one.
"""
cimport cython
from libc.math cimport sqrt
from libc.stdint cimport uint32_t, uint64_t
from libc.stdlib cimport free, malloc
from libc.string cimport memcmp, memcpy, memset

from trove_core.nn.inference cimport Weights, estimate_position
from trove_core.nn.network cimport Network
from trove_core.position cimport Engine, Position
from trove_core.rng cimport Rng, next_word, seeded, unit
from trove_core.rules cimport (
    CHANCE, MAX_ACTIONS, MAX_SEATS, MAX_STREAMS, OVER, Action, AnyState, Rules,
)
from trove_core.search.rollout cimport play_step

# Raised whenever the same game would get other figures, so that a run never mixes two methods.
REVISION = 1

cdef enum:
    PANEL = 6           # the most outcomes that one round plays on from, besides the real one
    TRIAL_PANELS = 2    # each is played twice, to see how noisy a round is
    EFFORT = 2000       # scales the number of rounds
    MOST_ROUNDS = 100
    # Work is counted in chance steps, which are the quickest.
    DECISION_WORK = 8
    VALUE_WORK = 20


cdef struct Branch:
    # The outcomes that lead to one state.
    AnyState state
    double odds
    bint settled        # whether `values` holds its value; if not, each round plays on from it
    float values[MAX_SEATS]


cdef struct Panel:
    int size
    int branches[PANEL]
    double shares[PANEL]


@cython.final
cdef class LuckMeter:
    """Values positions with *network*, or without one, by playing to the end with the script.

    *judge* takes the place of both: a function from a full position to each seat's value.
    """

    cdef Engine engine
    cdef Network network
    cdef object judge
    cdef const Rules* rules
    cdef const Weights* weights
    cdef Branch* branches
    cdef int branch_count
    cdef long work

    def __cinit__(self, Engine engine not None, Network network, judge=None):
        self.engine = engine
        self.network = network
        self.judge = judge
        self.rules = &engine.rules
        self.weights = NULL
        if network is not None:
            self.weights = network.weights_for(engine)
        self.branches = <Branch*>malloc(MAX_ACTIONS * sizeof(Branch))
        if self.branches == NULL:
            raise MemoryError()

    def __dealloc__(self):
        free(self.branches)

    def measure(self, Position start not None, codes, uint64_t seed):
        """Each seat's luck in the steps *codes* from the full position *start*.

        They need not end the game. *seed* must have had no part in drawing them.
        """
        cdef AnyState state
        cdef double[MAX_SEATS] luck
        cdef uint32_t[MAX_STREAMS] draws
        cdef uint64_t stream
        cdef Action code
        cdef Action[MAX_ACTIONS] outcomes
        cdef double[MAX_ACTIONS] weights
        cdef int count
        cdef Rng rng
        if start.engine is not self.engine:
            raise ValueError("this position is of another engine")
        memcpy(&state, &start.state, self.rules.state_size)
        memset(luck, 0, sizeof(luck))
        memset(draws, 0, sizeof(draws))
        for code in codes:
            if not self.engine.allows(&state, code):
                raise ValueError(f"action {code:#x} is not legal")
            if self.rules.mover(&state) == CHANCE:
                # Keyed as the dice are, so that the games of one deal share their noise too.
                stream = self.rules.stream(self.engine.setup, &state)
                rng = seeded(seed, stream << 32 | draws[stream])
                draws[stream] += 1
                count = self.rules.outcomes(self.engine.setup, &state, outcomes, weights)
                self.add_step(self.branch_out(&state, code, outcomes, weights, count), &rng, luck)
            self.rules.apply(self.engine.setup, &state, code)
        return [luck[seat] for seat in range(self.engine.seat_count)]

    cdef int add_step(self, int real, Rng* rng, double* luck) except -1:
        cdef int index, rounds
        cdef bint settled = True
        cdef Branch* branch
        cdef Panel panel
        cdef uint64_t dice
        cdef double offset
        if self.branch_count == 1:
            return 0
        for index in range(self.branch_count):
            branch = &self.branches[index]
            branch.settled = self.value(&branch.state, branch.values)
            settled &= branch.settled
        if settled:
            for index in range(self.branch_count):
                branch = &self.branches[index]
                self.add(luck, branch.values, (index == real) - branch.odds)
            return 0
        rounds = self.rounds_needed(rng)
        offset = unit(rng)
        for index in range(rounds):
            self.pick_panel((index + offset) / rounds, &panel)
            dice = next_word(rng)
            self.add_round(&panel, real, dice, 1.0 / rounds, luck)
        return 0

    cdef int branch_out(self, const void* state, Action code, const Action* codes,
                        const double* weights, int count) noexcept:
        # Fills `branches`, and returns the one that `code` leads to.
        cdef int index, same, real = 0
        cdef double total = 0
        cdef Branch* fresh
        for index in range(count):
            total += weights[index]
        self.branch_count = 0
        for index in range(count):
            fresh = &self.branches[self.branch_count]
            fresh.odds = 0
            memcpy(&fresh.state, state, self.rules.state_size)
            self.rules.apply(self.engine.setup, &fresh.state, codes[index])
            same = 0
            while memcmp(&self.branches[same].state, &fresh.state, self.rules.state_size):
                same += 1
            self.branch_count += same == self.branch_count
            self.branches[same].odds += weights[index] / total
            if codes[index] == code:
                real = same
        return real

    cdef void pick_panel(self, double offset, Panel* panel) noexcept:
        # Every branch, or evenly spaced ones: a fair sample if `offset` is uniform from 0 to 1.
        cdef int slot, index = 0
        cdef double passed = self.branches[0].odds
        panel.size = min(self.branch_count, PANEL)
        for slot in range(panel.size):
            if self.branch_count <= PANEL:
                panel.branches[slot], panel.shares[slot] = slot, self.branches[slot].odds
                continue
            while passed <= (slot + offset) / <int>PANEL and index + 1 < self.branch_count:
                index += 1
                passed += self.branches[index].odds
            panel.branches[slot], panel.shares[slot] = index, 1.0 / <int>PANEL

    cdef int rounds_needed(self, Rng* rng) except -1:
        # Rounds in proportion to noise over the root of work give the least variance for a game's
        # work. The trial rounds are thrown away, since choosing by them would bias them.
        cdef float[MAX_SEATS] once
        cdef float[MAX_SEATS] again
        cdef double[MAX_SEATS] means
        cdef double gap, noise = 0
        cdef long started = self.work
        cdef uint64_t dice, other_dice
        cdef int _trial, slot, seat, fewest
        cdef Panel panel
        for _trial in range(TRIAL_PANELS):
            self.pick_panel(unit(rng), &panel)
            dice = next_word(rng)
            other_dice = next_word(rng)
            memset(means, 0, sizeof(means))
            for slot in range(panel.size):
                self.play_on(panel.branches[slot], dice, once)
                self.play_on(panel.branches[slot], other_dice, again)
                for seat in range(self.engine.seat_count):
                    gap = once[seat] - again[seat]
                    means[seat] += panel.shares[slot] * gap
                    noise += panel.shares[slot] * gap * gap
            for seat in range(self.engine.seat_count):
                noise -= means[seat] * means[seat]
        fewest = (self.branch_count + PANEL - 1) // PANEL
        return fewest + <int>min(<int>EFFORT * sqrt(max(noise, 0) / (self.work - started + 1)),
                                 <double><int>MOST_ROUNDS)

    cdef int add_round(self, const Panel* panel, int real, uint64_t dice, double weight,
                       double* luck) except -1:
        # Every branch plays on with the same dice, so that most of their noise cancels.
        cdef float[MAX_SEATS] values
        cdef double real_share = 1
        cdef int slot
        for slot in range(panel.size):
            if panel.branches[slot] == real:
                real_share -= panel.shares[slot]
            else:
                self.play_on(panel.branches[slot], dice, values)
                self.add(luck, values, -weight * panel.shares[slot])
        self.play_on(real, dice, values)
        self.add(luck, values, weight * real_share)
        return 0

    cdef int play_on(self, int index, uint64_t dice, float* values) except -1:
        # The value of the first position that has one.
        cdef const Branch* branch = &self.branches[index]
        cdef const void* setup = self.engine.setup
        cdef Rng[MAX_STREAMS + 1] streams
        cdef AnyState state
        cdef int stream, mover
        if branch.settled:
            memcpy(values, branch.values, sizeof(branch.values))
            return 0
        for stream in range(MAX_STREAMS + 1):
            streams[stream] = seeded(dice, stream)
        memcpy(&state, &branch.state, self.rules.state_size)
        mover = self.rules.mover(&state)
        while True:
            stream = self.rules.stream(setup, &state) if mover == CHANCE else <int>MAX_STREAMS
            self.work += 1 if mover == CHANCE else <int>DECISION_WORK
            mover = play_step(self.rules, setup, &state, mover, self.rules.rate != NULL,
                              &streams[stream])
            if self.value(&state, values):
                return 0

    cdef bint value(self, const void* state, float* values) except -1:
        # False if the position is too unsettled to have one.
        cdef float[MAX_SEATS] scores
        cdef int seat
        if self.judge is not None:
            judged = self.judge(self.engine.wrap(state))
            for seat in range(self.engine.seat_count):
                values[seat] = judged[seat]
            return True
        if self.rules.mover(state) == OVER:
            self.rules.values(self.engine.setup, state, values)
            return True
        if self.weights == NULL or not estimate_position(
                self.weights, self.rules, self.engine.setup, state, self.engine.seat_count, scores):
            return False
        self.work += VALUE_WORK
        if self.rules.for_points:
            self.rules.forecast(self.engine.setup, state, scores, values)
        else:
            memcpy(values, scores, sizeof(scores))
        return True

    cdef inline void add(self, double* luck, const float* values, double weight) noexcept:
        cdef int seat
        for seat in range(self.engine.seat_count):
            luck[seat] += weight * values[seat]
