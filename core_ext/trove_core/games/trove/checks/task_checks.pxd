# Which stacks of pending work can arise. Each check reads only what is public.
from libc.stdint cimport uint64_t

from trove_core.bits cimport bit, has
from trove_core.games.trove cimport vocabulary as v
from trove_core.games.trove.rules.arrival cimport pit_holds
from trove_core.games.trove.rules.board cimport dark_tiles, pieces_on, tile_at, tiles_left
from trove_core.games.trove.rules.collapse cimport tiles_to_pick
from trove_core.games.trove.rules.dragon cimport FIXED_PLAYS
from trove_core.games.trove.rules.fight cimport enemies_remain, unhatched_egg
from trove_core.games.trove.rules.gems cimport may_place_gem
from trove_core.games.trove.rules.tribes cimport hidden_cards
from trove_core.games.trove.setup cimport Setup
from trove_core.games.trove.state cimport State, Task, find_task, purse_of
from trove_core.games.trove.vocabulary cimport (
    BAT, CAVE, CROSS_TILES, DRAGON, EGGS, ENTRANCE, GOBLINS, KNIGHT, LEVELS, NO_TILE, ORIGIN,
    PLAY_EAT_MONSTER, RUNNING, THE_KNIGHT, TRIBES, Place, TileSet, beside, heading, touch,
)


cdef inline uint64_t tasks_beneath(int kind) noexcept nogil:
    # The kinds of task that this kind may rest on. `is_sound` cuts the two circles, of an
    # event and its draws and of a cave card and its fight, and so the stack is bounded.
    cdef uint64_t knight = bit(v.T_KNIGHT_TURN), goblins = bit(v.T_GOBLINS_TURN)
    cdef uint64_t dragon = bit(v.T_DRAGON_TURN), cave = bit(v.T_CAVE_TURN)
    cdef uint64_t draws = bit(v.T_GOBLIN_DRAWS) | bit(v.T_TRIBE_DRAWS)
    cdef uint64_t playing = dragon | bit(v.T_DRAGON_PLAY)
    cdef uint64_t cave_card = bit(v.T_FIGHT) | bit(v.T_CAVE_CARD)
    cdef uint64_t starts = bit(v.T_KNIGHT_START) | bit(v.T_GOBLINS_START)
    cdef uint64_t lighters = (bit(v.T_SETUP) | knight | playing | bit(v.T_COLLAPSE)
                              | bit(v.T_ARRIVE) | cave_card)
    cdef uint64_t placers = lighters | cave | bit(v.T_TRAVEL)
    if kind == v.T_SPRINT:
        return knight
    elif kind == v.T_FIGHT:
        return knight | goblins | bit(v.T_CAVE_CARD)
    elif kind == v.T_CAVE_CARD:
        return knight | bit(v.T_FIGHT)
    elif kind in (v.T_ARRIVE, v.T_PIT_ROLL, v.T_EVENT, v.T_SHOW, v.T_HATCH, v.T_FIGHT_ROLL,
                  v.T_DEFEAT, v.T_RETREAT):
        return bit(v.T_FIGHT)
    elif kind in (v.T_WILD_DRAWS, v.T_LOOT_DRAWS):
        return cave_card
    elif kind in (v.T_GOBLIN_ROLL, v.T_GOBLIN_DRAWS, v.T_MOVE, v.T_SPAWN):
        return goblins
    elif kind in (v.T_ASSIGN, v.T_ASSIGN_EVENT):
        return bit(v.T_GOBLIN_DRAWS)
    elif kind == v.T_TRIBE_DRAWS:
        return bit(v.T_GOBLIN_DRAWS) | bit(v.T_TRIBE_CARD)
    elif kind in (v.T_GOBLIN_EVENT, v.T_TRIBE_CARD):
        return draws
    elif kind == v.T_LOSE_CARDS:
        return draws | bit(v.T_TRIBE_CARD) | knight | goblins | playing
    elif kind == v.T_TRAVEL:
        return goblins | bit(v.T_RETREAT)
    elif kind == v.T_DRAGON_DRAWS:
        return dragon | bit(v.T_SETUP)
    elif kind == v.T_DRAGON_LOSES:
        return bit(v.T_DUEL_ROLL)
    elif kind in (v.T_EAT_MONSTER, v.T_EAT_ROLL, v.T_DRAGON_PLAY):
        return dragon
    elif kind in (v.T_IMPACT, v.T_LIGHT_CHOICE, v.T_BREAK_WALL):
        return playing
    elif kind in (v.T_DUEL_ROLL, v.T_DUEL_DEFENCE, v.T_DUEL_IMPACT, v.T_FREE_MOVE):
        return knight | dragon
    elif kind == v.T_GEM_OFFER:
        return starts
    elif kind in (v.T_GEM_CHOICE, v.T_GEM_TILE, v.T_GEM_CLAIM):
        return starts | dragon
    elif kind == v.T_GEM_REVEAL:
        return knight | goblins
    elif kind == v.T_CAVE_DRAWS:
        return bit(v.T_SETUP) | cave_card | bit(v.T_WILD_DRAWS) | bit(v.T_LOOT_DRAWS)
    elif kind == v.T_SPEND:
        return cave | bit(v.T_ROTATE_CHOICE)
    elif kind == v.T_ROTATE_CHOICE:
        return cave | playing
    elif kind == v.T_PAY:
        return goblins | bit(v.T_TRAVEL) | bit(v.T_FIGHT)
    elif kind == v.T_GOLD:
        return bit(v.T_LOOT_DRAWS) | bit(v.T_FIGHT) | bit(v.T_LOSE_CARDS) | bit(v.T_PAY)
    elif kind == v.T_REVEAL:
        return lighters | bit(v.T_CAVE_DRAWS)
    elif kind == v.T_SURROUND:
        return lighters | bit(v.T_CAVE_DRAWS) | cave
    elif kind == v.T_ROTATE:
        return bit(v.T_SURROUND)
    elif kind == v.T_PLACE_SET:
        return placers | bit(v.T_CAVE_DRAWS)
    elif kind == v.T_CALL_TILE:
        return placers | bit(v.T_SURROUND) | bit(v.T_PLACE_SET)
    elif kind == v.T_DRAW_TILES:
        return placers | bit(v.T_SURROUND) | bit(v.T_CAVE_DRAWS)
    return 0


cdef inline bint suits_turn(const Setup* setup, const State* state, int kind) noexcept nogil:
    # As the task at the bottom.
    cdef int role = state.turn
    if (kind == v.T_SETUP) != (state.round == 0):
        return False
    if kind == v.T_COLLAPSE:
        return state.collapse == RUNNING and (role == CAVE or not setup.has_cave)
    if kind in (v.T_SETUP, v.T_KNIGHT_START, v.T_KNIGHT_TURN, v.T_LEVEL_CARD):
        return role == KNIGHT
    if kind in (v.T_GOBLINS_START, v.T_GOBLINS_TURN):
        return role == GOBLINS
    if kind == v.T_DRAGON_TURN:
        return role == DRAGON and state.dragon.tile != NO_TILE
    return kind == v.T_CAVE_TURN and role == CAVE


cdef inline bint may_take_tile(const State* state, Place place) noexcept nogil:
    cdef int side
    if state.placed == 0:
        return place == ORIGIN
    if not tiles_left(state) or tile_at(state, place) != NO_TILE:
        return False
    if state.placed < CROSS_TILES:
        return touch(place, ORIGIN)
    for side in range(4):
        if tile_at(state, beside(place, side)) != NO_TILE:
            return True
    return False


cdef inline bint bat_can_reach(const State* state, Place end) noexcept nogil:
    cdef int tile = state.goblins.tiles[<int>BAT]
    cdef int side = heading(state.places[tile], end)
    while tile != NO_TILE and beside(state.places[tile], side) != end:
        tile = state.tiles[tile].neighbours[side]
    return tile != NO_TILE


cdef inline bint travel_is_sound(const State* state, const Task* task) noexcept nogil:
    cdef int start = state.goblins.tiles[task.piece], end = tile_at(state, task.place)
    cdef const Task* call = find_task(state, v.T_CALL_TILE)
    if start == NO_TILE or start == end:
        return False
    if task.piece == BAT and not bat_can_reach(state, task.place):
        return False
    if end == NO_TILE:
        return (may_take_tile(state, task.place) and (call == NULL or call.place == task.place)
                and find_task(state, v.T_PLACE_SET) == NULL
                and find_task(state, v.T_DRAW_TILES) == NULL and not state.cave.unchecked)
    return end != state.knight.tile or (task - 1).kind == v.T_GOBLINS_TURN


cdef inline bint foes_are_shown(const State* state) noexcept nogil:
    cdef int piece
    for piece in range(TRIBES):
        if (has(pieces_on(state, state.knight.tile), piece)
                and hidden_cards(&state.goblins.tribes[piece])):
            return False
    return unhatched_egg(state) == EGGS


cdef inline bint is_sound(const Setup* setup, const State* state, const Task* task) noexcept nogil:
    # Whether the position is one in which this task can be pending.
    cdef const Task* below = task - 1
    cdef int kind = task.kind, her_tile = state.knight.tile
    if kind == v.T_LEVEL_CARD:
        return state.knight.level < LEVELS
    elif kind == v.T_COLLAPSE:
        return task.extra <= min(setup.pillars_per_turn, state.pillars_removed)
    elif kind in (v.T_ARRIVE, v.T_EVENT):
        return state.turn == KNIGHT and not below.flag and find_task(state, v.T_CAVE_CARD) == NULL
    elif kind in (v.T_WILD_DRAWS, v.T_LOOT_DRAWS):
        return state.turn == KNIGHT and not below.flag
    elif kind == v.T_CAVE_CARD:
        if below.kind != v.T_FIGHT and find_task(state, v.T_FIGHT) != task + 1:
            return False
        return (state.turn == KNIGHT and not below.flag and task == find_task(state, kind)
                and task.extra < setup.cave_cards.numbered[task.count - 1].count)
    elif kind == v.T_TRIBE_CARD:
        return task.extra < setup.goblin_events.numbered[task.count - 1].count
    elif kind == v.T_DRAGON_PLAY:
        return (task.count <= setup.play_count - FIXED_PLAYS
                and task.extra < setup.plays[FIXED_PLAYS + task.count - 1].effects.count)
    elif kind == v.T_IMPACT:
        return below.kind != v.T_DRAGON_PLAY or below.piece == 0 and task.extra != PLAY_EAT_MONSTER
    elif kind in (v.T_TRIBE_DRAWS, v.T_FIGHT):
        return task == find_task(state, kind)
    elif kind == v.T_PIT_ROLL:
        return pit_holds(setup, state, her_tile)
    elif kind == v.T_SHOW:
        return below.flag and state.goblins.tiles[task.piece] == her_tile
    elif kind == v.T_HATCH:
        return below.flag and unhatched_egg(state) < EGGS
    elif kind in (v.T_FIGHT_ROLL, v.T_DEFEAT):
        return below.flag and foes_are_shown(state) and enemies_remain(state)
    elif kind == v.T_RETREAT:
        return below.flag
    elif kind == v.T_GOBLIN_EVENT:
        return state.goblins.tribes[task.piece].count > 0
    elif kind == v.T_LOSE_CARDS:
        return task.flag == (state.turn == DRAGON)
    elif kind == v.T_MOVE:
        return state.goblins.tiles[task.piece] != NO_TILE
    elif kind == v.T_TRAVEL:
        return travel_is_sound(state, task)
    elif kind == v.T_SPAWN:
        return state.goblins.tiles[task.piece] == NO_TILE and state.goblins.tribes[task.piece].count
    elif kind == v.T_DRAGON_DRAWS:
        return setup.has_dragon
    elif kind == v.T_DRAGON_LOSES:
        return 0 < task.count < state.dragon.count
    elif kind in (v.T_DUEL_ROLL, v.T_DUEL_DEFENCE, v.T_DUEL_IMPACT, v.T_FREE_MOVE):
        return state.dragon.out and (
            her_tile == state.dragon.tile
            or touch(state.places[her_tile], state.places[state.dragon.tile]))
    elif kind in (v.T_GEM_OFFER, v.T_GEM_CHOICE, v.T_GEM_TILE):
        return may_place_gem(setup, state)
    elif kind == v.T_GEM_CLAIM:
        return state.dragon.gem_tile != NO_TILE
    elif kind == v.T_GEM_REVEAL:
        return state.dragon.gem_tile != NO_TILE and state.dragon.gem_tile == (
            her_tile if task.piece == THE_KNIGHT else state.goblins.tiles[task.piece])
    elif kind in (v.T_CAVE_DRAWS, v.T_DRAW_TILES):
        return setup.has_cave
    elif kind == v.T_SPEND:
        return (state.turn == CAVE and purse_of(state, CAVE).count
                and not purse_of(state, CAVE).credit)
    elif kind == v.T_ROTATE_CHOICE:
        return (task.count == 0) == (state.turn == CAVE)
    elif kind == v.T_PAY:
        if task.flag:
            return state.turn == GOBLINS and task.extra == 0 and (
                below.kind == v.T_GOBLINS_TURN or below.kind == v.T_FIGHT and not below.flag)
        return below.kind == v.T_TRAVEL and below.piece == task.piece
    elif kind == v.T_GOLD:
        return task.flag == (state.turn == DRAGON)
    elif kind == v.T_SURROUND:
        return has(state.lit, task.tile)
    elif kind == v.T_REVEAL:
        if task.flag:
            return below.kind == v.T_COLLAPSE and has(
                tiles_to_pick(setup, state) & ~state.lit & ~state.kindled, task.tile)
        return state.placed >= CROSS_TILES and has(dark_tiles(state) & ~state.kindled, task.tile)
    elif kind == v.T_ROTATE:
        return below.tile == task.tile and below.flag != task.flag
    elif kind == v.T_PLACE_SET:
        return setup.has_cave and state.lit != 0
    elif kind == v.T_CALL_TILE:
        return may_take_tile(state, task.place) and (not task.flag or below.kind == v.T_KNIGHT_TURN)
    return True


cdef inline bint lighting_is_sound(const State* state) noexcept nogil:
    # Lighting calls for new tiles, so it must not break into work that counts on the last one.
    cdef const Task* reveal = find_task(state, v.T_REVEAL)
    cdef TileSet tiles = state.kindled | (bit(reveal.tile) if reveal != NULL else 0)
    cdef int depth = state.depth - 1
    if state.round == 0 and (tiles | state.lit) & ~bit(ENTRANCE):
        return False
    while v.is_unbroken(state.tasks[depth].kind):
        depth -= 1
    return state.kindled == 0 or has(tasks_beneath(v.T_REVEAL), state.tasks[depth].kind)


cdef inline const char* task_fault(const Setup* setup, const State* state) noexcept nogil:
    cdef int depth
    if state.cause or state.depth == 0:
        if (state.cause != 0) == (state.depth != 0):
            return "a game has either a pending decision or a result"
        return NULL
    if not suits_turn(setup, state, state.tasks[0].kind):
        return "the pending work does not fit the turn, the round or the state of the Collapse"
    for depth in range(1, state.depth):
        if not has(tasks_beneath(state.tasks[depth].kind), state.tasks[depth - 1].kind):
            return "the decision and the pending work cannot follow one another in this order"
    for depth in range(state.depth):
        if not is_sound(setup, state, &state.tasks[depth]):
            return "the decision, or some pending work, cannot arise with the pieces as they are"
    if not lighting_is_sound(state):
        return "a tile is being lit at a time when none can be"
    return NULL
