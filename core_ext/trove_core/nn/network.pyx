"""The Python handle on a network's weights."""
cimport cython
from libc.math cimport fabs
from libc.stdint cimport uintptr_t
from libc.stdlib cimport free, malloc
from libc.string cimport memcpy

from trove_core cimport rules
from trove_core.nn cimport inference
from trove_core.nn.inference cimport Weights, estimate_position, pick_kernels, policy_logits
from trove_core.position cimport Engine, Position
from trove_core.rules cimport MAX_ACTIONS, MAX_SEATS, Action

BLOCK = inference.BLOCK
MAX_WIDTH = inference.MAX_WIDTH
RATING_ROWS = inference.RATING_ROWS
OUTPUTS = inference.NOBODY + 1
POSITION_FEATURES = rules.POSITION_FEATURES
CONTEXT_FEATURES = rules.CONTEXT_FEATURES
ACTION_FEATURES = rules.ACTION_FEATURES

# No sum of weights that are this small can overflow a float.
cdef float LARGEST_WEIGHT = 1000


@cython.final
cdef class Network:
    """The tables of a `Layout`, one after another in *data*, as this machine's floats."""

    def __cinit__(self, layout not None, bytes data not None, *, bint portable=False):
        cdef size_t index, count = 0
        starts = {}
        for name, (rows, columns) in layout.tables().items():
            starts[name] = count
            count += rows * columns
        if <size_t>len(data) != count * sizeof(float):
            raise ValueError(f"there are {len(data)} bytes of weights, not {count * sizeof(float)}")
        self.shape = layout.shape
        self.memory = malloc(len(data) + 64)
        if self.memory == NULL:
            raise MemoryError()
        # A row that starts on a cache line takes no more of them than it must.
        cdef float* floats = <float*>((<uintptr_t>self.memory + 63) & ~<uintptr_t>63)
        memcpy(floats, <const char*>data, len(data))
        for index in range(count):
            if not fabs(floats[index]) <= LARGEST_WEIGHT:
                raise ValueError(f"weight {index} is {floats[index]}")
        self.weights.kernels = pick_kernels(portable)
        self.weights.value_width = layout.value_width
        self.weights.policy_width = layout.policy_width
        self.weights.value_input = floats + <size_t>starts["value_input"]
        self.weights.value_hidden = floats + <size_t>starts["value_hidden"]
        self.weights.value_output = floats + <size_t>starts["value_output"]
        self.weights.policy_input = floats + <size_t>starts["policy_input"]
        self.weights.policy_output = floats + <size_t>starts["policy_output"]
        self.weights.belief_input = floats + <size_t>starts["belief_input"]
        self.weights.belief_output = floats + <size_t>starts["belief_output"]

    def __dealloc__(self):
        free(self.memory)

    @property
    def vectorised(self):
        """Whether it uses AVX2."""
        return self.weights.kernels != pick_kernels(True)

    def values(self, Position position not None):
        """Each seat's value in a full state, or None if it is too unsettled to judge."""
        cdef Engine engine = position.engine
        cdef float[MAX_SEATS] values
        cdef float[MAX_SEATS] estimates
        cdef int seat
        if position.mover == rules.OVER or not estimate_position(
                self.weights_for(engine), &engine.rules, engine.setup, &position.state,
                engine.seat_count, estimates):
            return None
        if not engine.rules.for_points:
            return [estimates[seat] for seat in range(engine.seat_count)]
        engine.rules.forecast(engine.setup, &position.state, estimates, values)
        return [values[seat] for seat in range(engine.seat_count)]

    def logits(self, Position position not None):
        """The policy's logit for each legal code in a full state."""
        cdef Engine engine = position.engine
        cdef Action[MAX_ACTIONS] actions
        cdef float[MAX_ACTIONS] logits
        cdef int index, count = 0
        if position.mover >= 0:
            count = engine.rules.legal(engine.setup, &position.state, actions)
            policy_logits(self.weights_for(engine), &engine.rules, engine.setup, &position.state,
                          actions, count, logits)
        return {actions[index]: logits[index] for index in range(count)}

    cdef const Weights* weights_for(self, Engine engine) except NULL:
        if engine.network_shape != self.shape:
            raise ValueError("these weights are for other features than the game has")
        return &self.weights
