"""The Python handles on one game's rules and on one state."""
cimport cython
from cpython.mem cimport PyMem_Free, PyMem_Malloc
from libc.stdint cimport uint64_t
from libc.string cimport memcmp, memcpy, memset

from trove_core cimport rules
from trove_core.rng cimport Rng, below, scramble, seeded
from trove_core.rules cimport (
    MAX_ACTIONS, MAX_SEATS, MAX_STAND_INS, Action, AnyState, StandIns, add_stand_in, fill_in,
    sort_actions,
)

CHANCE = rules.CHANCE
OVER = rules.OVER
SPECTATOR = rules.SPECTATOR


cdef class Engine:
    """A game with its seats, options and components fixed. Each game subclasses it."""

    @property
    def state_size(self):
        return self.rules.state_size

    @property
    def network_shape(self):
        """The revision of the game's features and their row counts, or None if it has none."""
        if self.rules.position_features == NULL:
            return None
        return (self.rules.feature_revision, self.rules.value_rows, self.rules.policy_rows,
                self.rules.belief_rows)

    @property
    def for_points(self):
        """Whether each seat plays for its score, or only to win."""
        return self.rules.for_points

    def start(self):
        """The position before anything is dealt."""
        cdef AnyState state
        memset(&state, 0, self.rules.state_size)
        self.rules.start(self.setup, &state)
        return self.wrap(&state)

    def restore(self, bytes data not None):
        """The position whose ``bytes()`` these are. Only their number is checked, so they must
        come from an engine with this one's setup, and never from outside.
        """
        if <size_t>len(data) != self.rules.state_size:
            raise ValueError(f"a state has {self.rules.state_size} bytes, not {len(data)}")
        return self.wrap(<const char*>data)

    def audit(self, uint64_t seed, bint scripted=False, Position start=None):
        """Play one random game from the full position *start*, checking every step.

        Returns the last position, the steps, and what went wrong or None. With *scripted*, most
        moves are the script's, which reaches positions that random play seldom does.
        """
        cdef Position position = self.start() if start is None else self.wrap(&start.state)
        cdef void* state = &position.state
        cdef AnyState before
        cdef Rng rng = seeded(seed, 0)
        cdef Action[MAX_ACTIONS] actions
        cdef int[MAX_ACTIONS] ratings
        cdef int count, index, chosen
        cdef int mover = self.rules.mover(state)
        cdef const char* fault = NULL
        steps = []
        while mover != rules.OVER and fault == NULL:
            count = self.options(state, actions)
            if count == 0:
                return position, steps, "the mover has no action"
            chosen = below(&rng, count)
            if mover == rules.CHANCE:
                actions[chosen] = self.rules.draw(self.setup, state, &rng)
                if not self.allows(state, actions[chosen]):
                    return position, steps, "chance drew an outcome that it does not list"
            elif scripted and self.rules.rate != NULL and below(&rng, 8):
                self.rules.rate(self.setup, state, actions, count, ratings)
                for index in range(count):
                    if ratings[index] > ratings[chosen]:
                        chosen = index
            steps.append(actions[chosen])
            memcpy(&before, state, self.rules.state_size)
            mover = self.rules.apply(self.setup, state, actions[chosen])
            fault = self.rules.fault(self.setup, state)
            if fault == NULL and self.rules.step_fault != NULL:
                fault = self.rules.step_fault(self.setup, &before, actions[chosen], state)
        return position, steps, None if fault == NULL else fault.decode()

    cdef Position wrap(self, const void* state):
        cdef Position position = Position.__new__(Position)
        position.engine = self
        memcpy(&position.state, state, self.rules.state_size)
        return position

    cdef int options(self, const void* state, Action* actions) noexcept nogil:
        # What may happen next, whoever moves.
        cdef double[MAX_ACTIONS] weights
        cdef int mover = self.rules.mover(state)
        if mover == rules.OVER:
            return 0
        if mover == rules.CHANCE:
            return self.rules.outcomes(self.setup, state, actions, weights)
        return self.rules.legal(self.setup, state, actions)

    cdef StandIns stand_ins(self, const void* view, int viewer) except *:
        # The caller frees their `states`.
        cdef StandIns found
        found.state_size, found.count = self.rules.state_size, 0
        found.states = <char*>PyMem_Malloc(MAX_STAND_INS * found.state_size)
        if found.states == NULL:
            raise MemoryError()
        if self.rules.stand_ins == NULL:
            add_stand_in(&found, view)
        elif self.rules.mover(view) != rules.OVER:
            self.rules.stand_ins(self.setup, view, viewer, &found)
        return found

    cdef bint allows(self, const void* state, Action action) noexcept nogil:
        cdef Action[MAX_ACTIONS] actions
        cdef int index
        for index in range(self.options(state, actions)):
            if actions[index] == action:
                return True
        return False


@cython.final
cdef class Position:
    """One immutable state, either full or redacted. The caller knows which."""

    def __init__(self):
        raise TypeError("a Position comes from an Engine")

    def __eq__(self, other):
        if not isinstance(other, Position):
            return NotImplemented
        return (
            self.engine.rules.state_size == (<Position>other).engine.rules.state_size
            and memcmp(&self.state, &(<Position>other).state, self.engine.rules.state_size) == 0
        )

    def __hash__(self):
        return <Py_hash_t>(<uint64_t>self.digest >> 2)

    def __bytes__(self):
        return (<const char*>&self.state)[:self.engine.rules.state_size]

    @property
    def digest(self):
        """A 64-bit hash of the bytes that is the same in every process."""
        cdef uint64_t digest = 0
        cdef size_t index
        for index in range((self.engine.rules.state_size - self.engine.rules.memo_size + 7) // 8):
            digest = scramble(digest + self.state.words[index])
        return digest

    @property
    def mover(self):
        return self.engine.rules.mover(&self.state)

    @property
    def turn(self):
        """A number that rises from each turn to the next."""
        cdef Engine engine = self.engine
        return engine.rules.turn_of(engine.setup, &self.state) if engine.rules.turn_of else 0

    def legal(self):
        """The sorted codes that may come next. A redacted state answers only for its viewer."""
        cdef Action[MAX_ACTIONS] actions
        cdef int index
        cdef int count = self.engine.options(&self.state, actions)
        sort_actions(actions, count)
        return [actions[index] for index in range(count)]

    def outcomes(self):
        """Each code that chance may pick in a full state, with its probability."""
        cdef Action[MAX_ACTIONS] actions
        cdef double[MAX_ACTIONS] weights
        cdef double total = 0
        cdef int index, count = 0
        if self.mover == rules.CHANCE:
            count = self.engine.rules.outcomes(self.engine.setup, &self.state, actions, weights)
        for index in range(count):
            total += weights[index]
        return dict(sorted([(actions[index], weights[index] / total) for index in range(count)]))

    def draw(self, uint64_t seed):
        """One of the `outcomes`, by the game's fast path."""
        cdef Rng rng = seeded(seed, 0)
        if self.mover != rules.CHANCE:
            raise ValueError("chance is not to move")
        return self.engine.rules.draw(self.engine.setup, &self.state, &rng)

    def ratings(self):
        """The script's rating of each legal code in a full state, if there is a script."""
        cdef Action[MAX_ACTIONS] actions
        cdef int[MAX_ACTIONS] ratings
        cdef int index, count = 0
        if self.mover >= 0 and self.engine.rules.rate != NULL:
            count = self.engine.rules.legal(self.engine.setup, &self.state, actions)
            self.engine.rules.rate(self.engine.setup, &self.state, actions, count, ratings)
        return {actions[index]: ratings[index] for index in range(count)}

    def after(self, Action code):
        """The full state one step on."""
        if not self.engine.allows(&self.state, code):
            raise ValueError(f"action {code:#x} is not legal")
        cdef Position position = self.engine.wrap(&self.state)
        self.engine.rules.apply(self.engine.setup, &position.state, code)
        return position

    def redact(self, int viewer):
        cdef Position position = self.engine.wrap(&self.state)
        self.engine.rules.redact(self.engine.setup, &position.state, viewer)
        return position

    def sample(self, int viewer, uint64_t seed):
        """A full state that this redacted one could stand for, or None if there is none."""
        cdef Position position = self.engine.wrap(&self.state)
        cdef Rng rng = seeded(seed, 0)
        if fill_in(&self.engine.rules, self.engine.setup, &self.state, viewer, &rng,
                   &position.state):
            return position
        return None

    def seen(self, Action code, int viewer):
        return self.engine.rules.seen(self.engine.setup, &self.state, code, viewer)

    def seen_next(self, int viewer):
        """The sorted codes of the steps that *viewer*, whose view this is, could see next."""
        cdef Engine engine = self.engine
        cdef Action[MAX_ACTIONS] actions
        cdef StandIns found = engine.stand_ins(&self.state, viewer)
        cdef const char* state
        cdef int which, index
        try:
            codes = set()
            for which in range(found.count):
                state = found.states + which * found.state_size
                for index in range(engine.options(state, actions)):
                    codes.add(engine.rules.seen(engine.setup, state, actions[index], viewer))
            return sorted(codes)
        finally:
            PyMem_Free(found.states)

    def after_seen(self, Action code, int viewer):
        """*viewer*'s view after a step that it saw as *code*, or None if that cannot come next."""
        cdef Engine engine = self.engine
        cdef Action[MAX_ACTIONS] actions
        cdef StandIns found = engine.stand_ins(&self.state, viewer)
        cdef char* state
        cdef int which, index
        try:
            for which in range(found.count):
                state = found.states + which * found.state_size
                for index in range(engine.options(state, actions)):
                    if engine.rules.seen(engine.setup, state, actions[index], viewer) == code:
                        engine.rules.apply(engine.setup, state, actions[index])
                        engine.rules.redact(engine.setup, state, viewer)
                        return engine.wrap(state)
            return None
        finally:
            PyMem_Free(found.states)

    def scores(self):
        """The game's own scores by seat, once it is over."""
        cdef double[MAX_SEATS] scores
        cdef int seat
        self.engine.rules.scores(self.engine.setup, &self.state, scores)
        return [scores[seat] for seat in range(self.engine.seat_count)]

    def fault(self):
        """The invariant that this full state breaks, or None."""
        cdef const char* fault = self.engine.rules.fault(self.engine.setup, &self.state)
        return None if fault == NULL else fault.decode()
