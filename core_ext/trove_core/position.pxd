cimport cython

from trove_core.rules cimport Action, AnyState, Rules, StandIns


cdef class Engine:
    cdef Rules rules
    cdef const void* setup
    cdef readonly int seat_count

    cdef Position wrap(self, const void* state)
    cdef int options(self, const void* state, Action* actions) noexcept nogil
    cdef StandIns stand_ins(self, const void* view, int viewer) except *
    cdef bint allows(self, const void* state, Action action) noexcept nogil


@cython.final
cdef class Position:
    cdef readonly Engine engine
    cdef AnyState state
