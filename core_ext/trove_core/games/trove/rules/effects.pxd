# A card that does several things does them in order, each to its end before the next begins.
from trove_core.games.trove.setup cimport Effects
from trove_core.games.trove.state cimport State, Task, finish


cdef inline int next_effect(State* state, Task* task, const Effects* effects) noexcept nogil:
    # `task` is the card's, and is on top. It ends as the last effect begins.
    cdef int effect = effects.each[task.extra]
    task.extra += 1
    if task.extra == effects.count:
        finish(state)
    return effect
