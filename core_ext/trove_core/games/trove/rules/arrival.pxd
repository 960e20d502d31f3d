# What happens when the Knight enters a tile (K4, T1 to T8).
from libc.stdint cimport uint32_t

from trove_core.bits cimport bit, has
from trove_core.games.trove.rules.board cimport content_at
from trove_core.games.trove.rules.dice cimport dice_showing
from trove_core.games.trove.rules.health cimport cross_spikes, use_pool
from trove_core.games.trove.rules.lighting cimport kindle_through
from trove_core.games.trove.rules.purse cimport goblin_deck_size, turn_over
from trove_core.games.trove.setup cimport Setup
from trove_core.games.trove.state cimport State, Task, finish, leave_trail, push
from trove_core.games.trove.vocabulary cimport (
    EMPTY, EVENT, EVENT_CARD, MAX_TALLY, POOL, SPIKES, T_ARRIVE, T_EVENT, T_FIGHT, T_PIT_ROLL,
    T_WILD_DRAWS, WILD,
)


cdef inline bint pit_holds(const Setup* setup, const State* state, int tile) noexcept nogil:
    # T8
    return tile == state.pit and not setup.has_dragon and not state.knight.slew_dragon


cdef inline void enter(State* state, int tile, int side, bint stepped) noexcept nogil:
    # `side` is the one she comes in by, if the tile is dark. K7: the fight comes last.
    cdef Task* task
    leave_trail(state, state.knight.tile, tile)
    state.knight.tile = tile
    state.knight.recent_bombs = 0
    push(state, T_FIGHT)
    task = push(state, T_ARRIVE)
    task.extra = stepped
    if not has(state.lit, tile):
        task.flag = True
        kindle_through(state, tile, side)


cdef inline bint resolve_arrive(const Setup* setup, State* state, const Task* task) noexcept nogil:
    cdef int tile = state.knight.tile
    cdef int content = content_at(state, tile)
    cdef bint explored = task.flag, stepped = task.extra
    finish(state)
    if content == EMPTY:
        if stepped and not has(state.refunded, tile):
            state.refunded |= bit(tile)
            state.knight.steps += state.knight.steps < MAX_TALLY
    elif content == WILD and explored:
        push(state, T_WILD_DRAWS).count = 1
    elif content == EVENT and explored:
        state.knight.halted = True
        push(state, T_EVENT)
    elif content == SPIKES:
        cross_spikes(setup, state, 1)
    elif content == POOL:
        use_pool(setup, state)
    elif pit_holds(setup, state, tile):
        push(state, T_PIT_ROLL)
    return True


cdef inline void apply_pit_roll(State* state, uint32_t roll) noexcept nogil:
    state.trail = 0
    state.knight.slew_dragon = dice_showing(roll, 6) > 0
    finish(state)


cdef inline bint resolve_public_draws(const Setup* setup, State* state,
                                      const Task* task) noexcept nogil:
    return (task.count == 0 or goblin_deck_size(setup, state) == 0) and finish(state)


cdef inline void apply_public_draw(State* state, Task* task, int size) noexcept nogil:
    # For a wild goblin, an ambush or loot. T2: an event card counts as nothing.
    task.count -= 1
    if size != EVENT_CARD:
        state.deck[size - 1] -= 1
        if task.kind == T_WILD_DRAWS:
            state.fight.wild[size - 1] += 1
        else:
            turn_over(state, size, False)
