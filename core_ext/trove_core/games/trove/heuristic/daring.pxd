# Which moves tempt a greedy player, and when a seat may be about to win.
from trove_core.bits cimport has
from trove_core.games.trove cimport vocabulary as v
from trove_core.games.trove.actions cimport place_in
from trove_core.games.trove.heuristic.estimates cimport hits_to_die
from trove_core.games.trove.heuristic.goblins_script cimport strength_of
from trove_core.games.trove.rules.board cimport hostile_tiles, tile_at
from trove_core.games.trove.setup cimport Setup
from trove_core.games.trove.state cimport State, top
from trove_core.games.trove.vocabulary cimport NO_TILE, PIECES
from trove_core.rules cimport Action, arguments_of, kind_of


cdef inline bint is_bold(const State* state, Action action) noexcept nogil:
    # It starts or keeps up a fight, or spends at once what could be saved.
    cdef int kind = kind_of(action), task = top(state).kind, here = state.knight.tile
    if kind == v.A_STEP:
        return has(hostile_tiles(state), state.tiles[here].exits[arguments_of(action)])
    if kind == v.A_TO:
        if task == v.T_SPRINT:
            return has(hostile_tiles(state), tile_at(state, place_in(action)))
        return place_in(action) == state.places[here]
    if kind == v.A_BUY:
        return arguments_of(action) & 15 in (v.BUY_LEVEL, v.BUY_TILE)
    if kind == v.A_STAY:
        return task == v.T_RETREAT
    return kind in (v.A_SPRINT, v.A_PICK_UP_GEM, v.A_SUMMON, v.A_PLAY)


cdef inline bint may_win_now(const Setup* setup, const State* state) noexcept nogil:
    cdef int piece, strength = 0
    if state.turn == v.KNIGHT:
        return state.knight.slew_dragon
    if state.turn == v.DRAGON:
        return state.pit != NO_TILE
    if state.turn == v.CAVE:
        return state.collapse == v.RUNNING
    for piece in range(PIECES):
        strength += strength_of(state, piece)
    return strength > 6 * hits_to_die(setup, state)
