# A step as a seat sees it (H1 to H8).
from trove_core.games.trove cimport vocabulary as v
from trove_core.games.trove.rules.tile_supply cimport hand_matches
from trove_core.games.trove.setup cimport Setup
from trove_core.games.trove.state cimport Cave, State, Task, find_task, top
from trove_core.games.trove.vocabulary cimport (
    CAVE, DRAGON, EVENT_CARD, GOBLINS, HAND, T_GOBLIN_DRAWS, T_PAY, T_PLACE_SET, T_SPRINT,
    T_TRIBE_DRAWS, face_in,
)
from trove_core.rules cimport Action, action_of, arguments_of, kind_of


cdef inline Action seen(const Setup* setup, const State* state, Action action,
                        int viewer) noexcept nogil:
    cdef int kind = kind_of(action), task = top(state).kind
    if kind == v.A_DRAW_TILE or kind == v.A_DRAW_CAVE:
        return action if viewer == setup.seats[<int>CAVE] else action_of(kind, 0)
    if kind == v.A_LAY:
        return action if viewer == setup.seats[<int>CAVE] else action - face_in(action)
    if kind == v.A_DRAW_DRAGON or kind == v.A_LOSE or kind == v.A_GEM:
        return action if viewer == setup.seats[<int>DRAGON] else action_of(kind, 0)
    if viewer == setup.seats[<int>GOBLINS]:
        return action
    if (task == T_GOBLIN_DRAWS or task == T_TRIBE_DRAWS) and arguments_of(action) != EVENT_CARD:
        return action_of(kind, 0)
    if kind == v.A_TO:
        # H7: the mover names the Spikes only if the tribe could afford a way round them.
        return action_of(kind, arguments_of(action) & ((1 << v.SPIKES_SHIFT) - 1))
    return action


cdef inline bint may_show_secret(const Setup* setup, const State* state, Action action,
                                 int viewer) noexcept nogil:
    # Whether the step's public result can depend on something that the viewer does not know.
    cdef Cave cave
    if kind_of(action) == v.A_TO:
        return (viewer != setup.seats[<int>GOBLINS] and state.spikes != 0
                and top(state).kind != T_SPRINT)
    if kind_of(action) != v.A_DRAW_TILE or viewer == setup.seats[<int>CAVE]:
        return False
    if state.cave.tile_count != HAND - 1:
        return False
    cave = state.cave
    cave.tiles[cave.tile_count] = arguments_of(action)
    cave.tile_count += 1
    return hand_matches(&cave)


cdef inline Action secret_shown(const State* after, Action action) noexcept nogil:
    # H8: the bits that such a step gains, so that the steps alone tell what the view does.
    cdef const Task* payment
    if kind_of(action) == v.A_DRAW_TILE:
        return v.MAKES_SET if find_task(after, T_PLACE_SET) != NULL else 0
    # The toll follows from the Spikes: it is the least of any route over that many.
    payment = find_task(after, T_PAY)
    return 0 if payment == NULL else <Action>payment.extra << v.SPIKES_SHIFT
