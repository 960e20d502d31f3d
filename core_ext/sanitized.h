/* Read first in the builds of `make sanitize`. A tuple ends in an array of one item that is really
   longer, so the strict check of bounds must not see it indexed. */
#define PY_SSIZE_T_CLEAN
#define CYTHON_USE_PYLONG_INTERNALS 0 /* an integer ends likewise */
#include <Python.h>

#undef PyTuple_GET_ITEM
#undef PyTuple_SET_ITEM
#define PyTuple_GET_ITEM(tuple, index) (*(((PyTupleObject*)(tuple))->ob_item + (index)))
#define PyTuple_SET_ITEM(tuple, index, item) \
    ((void)(PyTuple_GET_ITEM(tuple, index) = (PyObject*)(item)))
