# Rates each legal action for the seat to move, from what that seat knows.
from trove_core.bits cimport has, size
from trove_core.games.trove cimport vocabulary as v
from trove_core.games.trove.heuristic cimport (
    cave_script, dragon_script, goblins_script, knight_script,
)
from trove_core.games.trove.heuristic.estimates cimport NEVER, is_dark, pit_candidates
from trove_core.games.trove.rules.board cimport empty_sides, occupied_tiles, tile_at, tiles_left
from trove_core.games.trove.rules.collapse cimport PILLARS
from trove_core.games.trove.rules.tribes cimport monster_price
from trove_core.games.trove.setup cimport Setup
from trove_core.games.trove.state cimport State, Task, top
from trove_core.games.trove.vocabulary cimport CAVE, GOBLINS, NO_TILE, PILLAR, WING, content_of
from trove_core.rules cimport Action, arguments_of, kind_of


cdef inline int rate_walls(const State* state, int tile, int walls) noexcept nogil:
    # Everyone who rotates tiles wants the cave to grow, and dark tiles to stay within reach.
    cdef int side, other, rating = 0
    if tiles_left(state):
        rating = 70 * size(empty_sides(state, tile) & ~walls)
    for side in range(4):
        other = state.tiles[tile].neighbours[side]
        if other != NO_TILE and not has(walls, side):
            rating += 50 if is_dark(state, other) else 20
    return rating


cdef inline int rate_removal(const Setup* setup, const State* state, int tile) noexcept nogil:
    # Without a Cave the third Pillar is a loss for all, and a dark tile may be the Pit.
    if state.turn == CAVE:
        return cave_script.rate_cave_removal(setup, state, tile)
    if has(state.lit, tile):
        if content_of(state.tiles[tile].face) == PILLAR:
            return NEVER if state.pillars_removed == PILLARS - 1 else -200
        return 0
    if state.turn == GOBLINS or state.pit != NO_TILE:
        return -80 - 60 * has(occupied_tiles(state), tile)
    return 100 * has(pit_candidates(state), tile)


cdef inline int rate_action(const Setup* setup, const State* state, const Task* task,
                            Action action) noexcept nogil:
    cdef int kind = task.kind, arguments = arguments_of(action)
    if kind == v.T_LEVEL_CARD:
        return knight_script.rate_level_card(setup, state, arguments)
    elif kind == v.T_DEFEAT:
        return knight_script.rate_defeat(action, task.count)
    elif kind == v.T_ASSIGN or kind == v.T_ASSIGN_EVENT:
        return goblins_script.rate_assignment(state, task, arguments)
    elif kind == v.T_PAY:
        return goblins_script.rate_payment(task, action)
    elif kind == v.T_TRAVEL:
        return goblins_script.rate_passenger(state, task, action)
    elif kind == v.T_DRAGON_LOSES:
        return -200 * (arguments - 1 == WING)
    elif kind == v.T_EAT_MONSTER:
        return 10 * monster_price(arguments)
    elif kind == v.T_LIGHT_CHOICE:
        return 200 * has(pit_candidates(state), tile_at(state, arguments))
    elif kind == v.T_BREAK_WALL:
        return dragon_script.rate_break(state, arguments)
    elif kind == v.T_GEM_OFFER:
        return -300 * (kind_of(action) == v.A_PLACE_GEM)
    elif kind == v.T_CAVE_TURN or kind == v.T_PLACE_SET:
        return cave_script.rate_cave_turn(state, action)
    elif kind == v.T_CALL_TILE:
        return cave_script.rate_lay(state, task, arguments)
    elif kind == v.T_EVENT:
        return cave_script.rate_cave_card(setup, state, arguments)
    elif kind == v.T_SPEND:
        return cave_script.rate_spending(setup, state, arguments)
    elif kind == v.T_ROTATE:
        return rate_walls(state, task.tile, arguments)
    elif kind == v.T_COLLAPSE:
        return rate_removal(setup, state, tile_at(state, arguments))
    return 0


cdef inline void rate_actions(const Setup* setup, const State* state, const Action* actions,
                              int count, int* ratings) noexcept nogil:
    cdef const Task* task = top(state)
    cdef int index, kind = task.kind
    if kind == v.T_KNIGHT_TURN:
        knight_script.rate_knight_turn(setup, state, actions, count, ratings)
    elif kind == v.T_SPRINT:
        knight_script.rate_sprint_ends(setup, state, actions, count, ratings)
    elif kind == v.T_GOBLINS_TURN:
        goblins_script.rate_goblins_turn(setup, state, actions, count, ratings)
    elif kind == v.T_MOVE or kind == v.T_RETREAT:
        goblins_script.rate_destinations(setup, state, task.piece, actions, count, ratings)
    elif kind == v.T_SPAWN:
        goblins_script.rate_spawn_tiles(state, task.piece, actions, count, ratings)
    elif kind == v.T_DRAGON_TURN or kind == v.T_FREE_MOVE:
        dragon_script.rate_dragon_turn(setup, state, actions, count, ratings)
    else:
        for index in range(count):
            ratings[index] = rate_action(setup, state, task, actions[index])
