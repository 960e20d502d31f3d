cimport cython

from trove_core.nn.inference cimport Weights
from trove_core.position cimport Engine


@cython.final
cdef class Network:
    cdef Weights weights
    cdef void* memory
    cdef tuple shape

    cdef const Weights* weights_for(self, Engine engine) except NULL
