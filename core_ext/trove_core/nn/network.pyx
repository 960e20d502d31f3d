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

WIDTH = inference.WIDTH
OUTPUTS = inference.NOBODY + 1
POSITION_FEATURES = rules.POSITION_FEATURES
CONTEXT_FEATURES = rules.CONTEXT_FEATURES
ACTION_FEATURES = rules.ACTION_FEATURES

# No sum of weights that are this small can overflow a float.
cdef float LARGEST_WEIGHT = 1000


def table_rows(tuple shape):
    """The rows in each of the five tables, for an engine's ``network_shape``."""
    _, value_rows, policy_rows = shape
    return value_rows, WIDTH + 1, WIDTH + 1, policy_rows + inference.RATING_ROWS, 1


@cython.final
cdef class Network:
    """The five tables, one after another in *data*, as floats in this machine's byte order."""

    def __cinit__(self, tuple shape not None, bytes data not None, *, bint portable=False):
        cdef size_t index, count = sum(table_rows(shape)) * inference.WIDTH
        if <size_t>len(data) != count * sizeof(float):
            raise ValueError(f"there are {len(data)} bytes of weights, not {count * sizeof(float)}")
        self.shape = shape
        self.memory = malloc(len(data) + 64)
        if self.memory == NULL:
            raise MemoryError()
        # A row that starts on a cache line takes four of them, and not five.
        cdef float* floats = <float*>((<uintptr_t>self.memory + 63) & ~<uintptr_t>63)
        memcpy(floats, <const char*>data, len(data))
        for index in range(count):
            if not fabs(floats[index]) <= LARGEST_WEIGHT:
                raise ValueError(f"weight {index} is {floats[index]}")
        cdef size_t[5] rows = table_rows(shape)
        self.weights.kernels = pick_kernels(portable)
        self.weights.value_input = floats
        self.weights.value_hidden = self.weights.value_input + rows[0] * inference.WIDTH
        self.weights.value_output = self.weights.value_hidden + rows[1] * inference.WIDTH
        self.weights.policy_input = self.weights.value_output + rows[2] * inference.WIDTH
        self.weights.policy_output = self.weights.policy_input + rows[3] * inference.WIDTH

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
