# The Collapse (X1 to X8). trove_ai/games/trove/collapse.py is its twin for people to ask.
from libc.stdint cimport uint64_t

from trove_core.bits cimport bit, has, lowest, pop
from trove_core.games.trove.rules.board cimport (
    eggs_on, empty_sides, exits_of, lift_tile, neighbour_count, neighbours_of, occupied_tiles,
    pieces_on, quarter_turn,
)
from trove_core.games.trove.rules.gems cimport clear_gem
from trove_core.games.trove.rules.lighting cimport light
from trove_core.games.trove.rules.protected_paths cimport REMOVAL, flood_fill, safe_fates
from trove_core.games.trove.rules.tribes cimport leave_board
from trove_core.games.trove.setup cimport Setup
from trove_core.games.trove.state cimport State, Task, Tile, finish, push, replace
from trove_core.games.trove.vocabulary cimport (
    CAVE, CAVE_IN, ENTRANCE, NO_TILE, PILLAR, PILLARS_REMOVED, PIT, RUNNING, STOPPED, T_COLLAPSE,
    T_REVEAL, TileSet, content_of,
)


cdef enum:
    BOMBS = 5
    PILLARS = 3
    REMOVALS = 3    # a turn, before bombs
    RANKS = 6
    CORNERS = 1 << 0b0011 | 1 << 0b0110 | 1 << 0b1100 | 1 << 0b1001     # a set of sets of sides


cdef inline void end_turn(const Setup* setup, State* state) noexcept nogil:
    # X1, X2: takes the place of the turn's own task.
    if state.collapse == RUNNING and (state.turn == CAVE or not setup.has_cave):
        replace(state, T_COLLAPSE).count = (
            REMOVALS + BOMBS - state.knight.bombs + state.cave.removals)
    else:
        finish(state)
    state.cave.removals = state.trail = 0


cdef inline TileSet protected_tiles(const State* state) noexcept nogil:
    return bit(state.knight.tile) | bit(state.dragon.tile) | bit(state.pit) | bit(ENTRANCE)


cdef inline bint is_loose(const State* state, int tile) noexcept nogil:
    # Whether it plainly joins nothing: it has one neighbour, or is the corner of a square that
    # leaves a way round. Most tiles that the Collapse takes are so, and need no search.
    cdef const Tile* it = &state.tiles[tile]
    cdef int sides = ~empty_sides(state, tile) & 15, left, right
    cdef const Tile* one
    cdef const Tile* other
    if has(state.trapdoors, tile):
        return False
    if sides & (sides - 1) == 0:
        return True
    if not has(CORNERS, sides):
        return False
    left = lowest(sides & ~quarter_turn(sides))
    right = (left + 1) & 3
    one, other = &state.tiles[it.neighbours[left]], &state.tiles[it.neighbours[right]]
    return (one.neighbours[right] != NO_TILE) & (
        (it.exits[left] == NO_TILE) | (it.exits[right] == NO_TILE)
        | (one.exits[right] != NO_TILE) & (other.exits[left] != NO_TILE))


cdef inline bint holds_board_together(const State* state, int tile) noexcept nogil:
    # Walls do not matter here.
    cdef TileSet around = neighbours_of(state, tile)
    return around & ~flood_fill(state, bit(lowest(around)), around, state.present & ~bit(tile),
                                True) != 0


cdef inline bint may_go(const State* state, int tile) noexcept nogil:
    # X3, X4: of a tile that is not protected.
    return is_loose(state, tile) or (
        not holds_board_together(state, tile)
        and safe_fates(state, tile, exits_of(state, tile)) & REMOVAL != 0)


cdef inline void rank_tiles(const State* state, TileSet tiles, TileSet* ranks) noexcept nogil:
    # X3: empty tiles before occupied ones, and then by fewest neighbours. One with four never goes.
    cdef TileSet[5] by_neighbours = [0, 0, 0, 0, 0]
    cdef TileSet occupied = occupied_tiles(state)
    cdef int tile, rank
    while tiles:
        tile = pop(&tiles)
        by_neighbours[neighbour_count(state, tile)] |= bit(tile)
    for rank in range(RANKS // 2):
        ranks[rank] = by_neighbours[1 + rank] & ~occupied
        ranks[RANKS // 2 + rank] = by_neighbours[1 + rank] & occupied


cdef inline TileSet removable_tiles(const State* state, TileSet among) noexcept nogil:
    # X3: the best rank counts only if one of its tiles may go at all. Otherwise the Collapse would
    # stall whenever the most exposed tile is on a protected path.
    cdef TileSet[RANKS] ranks
    cdef TileSet found = 0
    cdef int tile, rank
    rank_tiles(state, among, ranks)
    for rank in range(RANKS):
        while ranks[rank]:
            tile = pop(&ranks[rank])
            found |= <TileSet>may_go(state, tile) << tile
        if found:
            break
    return found


cdef inline bint any_may_go(const State* state, TileSet among) noexcept nogil:
    cdef TileSet tiles = among
    while tiles:
        if is_loose(state, pop(&tiles)):
            return True
    return removable_tiles(state, among) != 0


cdef inline bint pillars_are_spared(const Setup* setup, const State* state) noexcept nogil:
    # R3. T_COLLAPSE is at the bottom of the stack.
    return setup.pillars_per_turn != 0 and state.tasks[0].extra >= setup.pillars_per_turn


cdef inline TileSet tiles_at_risk(const Setup* setup, const State* state) noexcept nogil:
    # Only lit Pillars are left out, because to leave out a dark one would give it away.
    cdef TileSet spared = 0, tiles = state.lit if pillars_are_spared(setup, state) else 0
    cdef int tile
    while tiles:
        tile = pop(&tiles)
        if content_of(state.tiles[tile].face) == PILLAR:
            spared |= bit(tile)
    return state.present & ~protected_tiles(state) & ~spared


cdef inline TileSet tiles_to_pick(const Setup* setup, const State* state) noexcept nogil:
    return removable_tiles(state, tiles_at_risk(setup, state))


cdef inline bint resolve_collapse(const Setup* setup, State* state,
                                  const Task* task) noexcept nogil:
    if task.count and any_may_go(state, tiles_at_risk(setup, state)):
        return False
    if task.count and not any_may_go(state, state.present & ~protected_tiles(state)):
        state.collapse = STOPPED    # X5
    return finish(state)


cdef inline void remove_tile(const Setup* setup, State* state, int tile) noexcept nogil:
    cdef uint64_t pieces = pieces_on(state, tile), eggs = eggs_on(state, tile)
    while pieces:   # X8
        leave_board(state, pop(&pieces))
    while eggs:
        state.goblins.eggs[pop(&eggs)] = NO_TILE
    if state.dragon.gem_tile == tile:
        clear_gem(state)
    lift_tile(state, tile)
    if content_of(state.tiles[tile].face) == PILLAR:
        state.pillars_removed += 1
        state.tasks[0].extra += setup.pillars_per_turn != 0
        if state.pillars_removed == PILLARS:    # X6
            state.cause = PILLARS_REMOVED if setup.has_cave else CAVE_IN


cdef inline void apply_removal(const Setup* setup, State* state, Task* task,
                               int tile) noexcept nogil:
    task.count -= 1
    if has(state.lit, tile):
        remove_tile(setup, state, tile)
    else:
        task = push(state, T_REVEAL)
        task.tile = tile
        task.flag = True


cdef inline void remove_revealed(const Setup* setup, State* state, int tile) noexcept nogil:
    # X4, R3: a dark tile that must stay is lit instead, and counts as the removal.
    cdef int content = content_of(state.tiles[tile].face)
    if content == PIT or content == PILLAR and pillars_are_spared(setup, state):
        light(state, tile)
    else:
        finish(state)
        remove_tile(setup, state, tile)
