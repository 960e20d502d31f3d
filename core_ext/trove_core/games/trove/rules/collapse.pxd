# The Collapse (X1 to X8). trove_ai/games/trove/collapse.py is its twin for people to ask.
from trove_core.bits cimport bit, has, lowest, pop, size
from trove_core.games.trove.rules.board cimport (
    knight_exits, lift_tile, neighbour_count, neighbours_of, occupied_tiles, tile_at,
)
from trove_core.games.trove.rules.gems cimport clear_gem
from trove_core.games.trove.rules.lighting cimport light
from trove_core.games.trove.rules.protected_paths cimport Links, current_links, keeps_links
from trove_core.games.trove.rules.tribes cimport leave_board
from trove_core.games.trove.setup cimport Setup
from trove_core.games.trove.state cimport State, Task, finish, push, replace
from trove_core.games.trove.vocabulary cimport (
    CAVE, CAVE_IN, EGGS, ENTRANCE, NO_TILE, PIECES, PILLAR, PILLARS_REMOVED, PIT, RUNNING, STOPPED,
    T_COLLAPSE, T_REVEAL, Place, TileSet, content_of,
)


cdef enum:
    BOMBS = 5
    PILLARS = 3
    REMOVALS = 3    # a turn, before bombs


cdef inline void end_turn(const Setup* setup, State* state) noexcept nogil:
    # X1, X2: takes the place of the turn's own task.
    if state.collapse == RUNNING and (state.turn == CAVE or not setup.has_cave):
        replace(state, T_COLLAPSE).count = (
            REMOVALS + BOMBS - state.knight.bombs + state.cave.removals)
    else:
        finish(state)
    state.cave.removals = 0


cdef inline TileSet protected_tiles(const State* state) noexcept nogil:
    return bit(state.knight.tile) | bit(state.dragon.tile) | bit(state.pit) | bit(ENTRANCE)


cdef inline TileSet find_joints(const State* state, int tile, TileSet* seen,
                                TileSet* joints) noexcept nogil:
    # The tiles that hold the board together, by a depth-first search (after Hopcroft and Tarjan):
    # a tile is one if some branch under it touches nothing seen earlier but the tile itself.
    # Returns all that this tile and its branches touch. Walls do not matter here.
    cdef TileSet around = neighbours_of(state, tile), touched = around, earlier, branch
    seen[0] |= bit(tile)
    while around & ~seen[0]:
        earlier = seen[0] & ~bit(tile)
        branch = find_joints(state, lowest(around & ~seen[0]), seen, joints)
        if branch & earlier == 0:
            joints[0] |= bit(tile)
        touched |= branch
    return touched


cdef inline TileSet sparing_paths(const State* state, const Links* links, TileSet tiles,
                                  bint just_one) noexcept nogil:
    # X4: those of the tiles whose removal parts nothing that is joined.
    cdef TileSet found = tiles & ~links.crossed
    cdef int tile
    tiles &= links.crossed
    while tiles and not (just_one and found):
        tile = pop(&tiles)
        if size(knight_exits(state, tile)) < 2 or keeps_links(state, links, ~bit(tile)):
            found |= bit(tile)
    return found


cdef inline TileSet removable_tiles(const State* state, TileSet spared,
                                    bint just_one) noexcept nogil:
    # X3: the order ranks only tiles that may go at all. Ranking first would stall the Collapse
    # whenever the most exposed tile is a protected one.
    cdef TileSet[5] by_neighbours = [0, 0, 0, 0, 0]
    cdef TileSet tiles = state.present & ~protected_tiles(state) & ~spared
    cdef TileSet occupied = occupied_tiles(state), seen = 0, joints = 0, found
    cdef Links links
    cdef int tile, rank
    while tiles:
        tile = pop(&tiles)
        by_neighbours[neighbour_count(state, tile)] |= bit(tile)
    # The usual case needs no search: a tile with one neighbour joins nothing, Trapdoors aside.
    found = by_neighbours[1] & ~occupied
    if found and not found & state.trapdoors:
        return found
    links = current_links(state)
    find_joints(state, ENTRANCE, &seen, &joints)
    for rank in range(6):
        tiles = by_neighbours[1 + rank % 3] & (occupied if rank >= 3 else ~occupied) & ~joints
        found = sparing_paths(state, &links, tiles, just_one)
        if found:
            break
    return found


cdef inline bint pillars_are_spared(const Setup* setup, const State* state) noexcept nogil:
    # R3. T_COLLAPSE is at the bottom of the stack.
    return setup.pillars_per_turn != 0 and state.tasks[0].extra >= setup.pillars_per_turn


cdef inline TileSet tiles_to_pick(const Setup* setup, const State* state,
                                  bint just_one) noexcept nogil:
    # Only lit Pillars are left out, because to leave out a dark one would give it away.
    cdef TileSet spared = 0, tiles = state.lit if pillars_are_spared(setup, state) else 0
    cdef int tile
    while tiles:
        tile = pop(&tiles)
        if content_of(state.tiles[tile].face) == PILLAR:
            spared |= bit(tile)
    return removable_tiles(state, spared, just_one)


cdef inline bint resolve_collapse(const Setup* setup, State* state,
                                  const Task* task) noexcept nogil:
    if task.count and tiles_to_pick(setup, state, True):
        return False
    if task.count and not removable_tiles(state, 0, True):
        state.collapse = STOPPED    # X5
    return finish(state)


cdef inline void remove_tile(const Setup* setup, State* state, int tile) noexcept nogil:
    cdef int index
    for index in range(PIECES):     # X8
        if state.goblins.tiles[index] == tile:
            leave_board(state, index)
    for index in range(EGGS):
        if state.goblins.eggs[index] == tile:
            state.goblins.eggs[index] = NO_TILE
    if state.dragon.gem_tile == tile:
        clear_gem(state)
    lift_tile(state, tile)
    if content_of(state.tiles[tile].face) == PILLAR:
        state.pillars_removed += 1
        state.tasks[0].extra += setup.pillars_per_turn != 0
        if state.pillars_removed == PILLARS:    # X6
            state.cause = PILLARS_REMOVED if setup.has_cave else CAVE_IN


cdef inline void apply_removal(const Setup* setup, State* state, Task* task,
                               Place place) noexcept nogil:
    cdef int tile = tile_at(state, place)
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
