# The Goblins' script: build one strong tribe and its monsters, and attack when a hit is likely.
from libc.stdint cimport uint32_t

from trove_core.bits cimport bit, has
from trove_core.games.trove cimport vocabulary as v
from trove_core.games.trove.actions cimport place_in
from trove_core.games.trove.heuristic.estimates cimport (
    NEVER, Distances, grid_distance, hits_to_die, is_dark, measure_distances, usual_roll,
)
from trove_core.games.trove.rules.board cimport pieces_on, tile_at
from trove_core.games.trove.rules.routes cimport Routes, find_tribe_routes
from trove_core.games.trove.rules.tribes cimport goblins_in, points_to_kill
from trove_core.games.trove.setup cimport Setup
from trove_core.games.trove.state cimport State, Task
from trove_core.games.trove.vocabulary cimport (
    EYE, FROG, HOBGOBLIN, OGRE, PIECES, SPIDER, SUN, TRIBES, TROLL, T_ASSIGN, Place,
)
from trove_core.rules cimport Action, arguments_of, kind_of


cdef inline bint is_fighter(int piece) noexcept nogil:
    return piece == HOBGOBLIN or piece == TROLL or piece == OGRE


cdef inline int strength_of(const State* state, int piece) noexcept nogil:
    # In the points that she needs to defeat it.
    if piece < TRIBES:
        return goblins_in(state.goblins.tribes[piece].cards)
    return 9 if piece == TROLL else points_to_kill(state, piece)


cdef inline int strength_on(const State* state, int tile, int pieces) noexcept nogil:
    cdef int piece, strength = 0
    for piece in range(PIECES):
        if has(pieces, piece) and state.goblins.tiles[piece] == tile:
            strength += strength_of(state, piece)
    return strength


cdef inline int party_strength(const State* state, int piece) noexcept nogil:
    # A tribe takes the fighting monsters on its tile along.
    cdef int fighters = 1 << HOBGOBLIN | 1 << TROLL | 1 << OGRE if piece < TRIBES else 0
    return strength_on(state, state.goblins.tiles[piece], 1 << piece | fighters)


cdef inline int rate_attack(const Setup* setup, const State* state, int piece,
                            int toll) noexcept nogil:
    # Cards that she defeats are her gold, so a tribe needs better odds than a monster does.
    cdef int roll = usual_roll(setup, state)
    cdef int margin = 2 * (party_strength(state, piece) - toll) - roll
    cdef int needed = roll // 2 + 2 * toll if piece < TRIBES else 0
    if hits_to_die(setup, state) <= 2 or state.knight.slew_dragon:
        needed = -1
    return 400 + min(10 * margin, 150) if margin > needed else -250


cdef inline void rate_destinations(const Setup* setup, const State* state, int piece,
                                   const Action* actions, int count, int* ratings) noexcept nogil:
    cdef Place her_place = state.places[state.knight.tile], place
    cdef Routes routes
    cdef int index, route = 0, toll = 0
    cdef bint timid = piece == FROG
    if piece < TRIBES:
        find_tribe_routes(state, piece, &routes)
    for index in range(count):
        if kind_of(actions[index]) == v.A_STAY:
            ratings[index] = rate_staying(setup, state, piece)
            continue
        if piece < TRIBES:
            # The actions are usually in the order of the routes, but need not be.
            while routes.names[route] != arguments_of(actions[index]):
                route = route + 1 if route + 1 < routes.count else 0
            toll = (max(routes.lit_tiles[route] - state.goblins.tribes[piece].free_steps, 0)
                    + 2 * routes.spikes[route])
        place = place_in(actions[index])
        if place == her_place:
            ratings[index] = rate_attack(setup, state, piece, toll)
        else:
            ratings[index] = (30 if timid else -60) * min(grid_distance(place, her_place), 6)
            ratings[index] += 60 - 140 * toll


cdef inline int rate_staying(const Setup* setup, const State* state, int piece) noexcept nogil:
    # Stay while the next roll is unlikely to finish them all. Monsters give no loot, so they stay.
    cdef int strength = strength_on(state, state.knight.tile, (1 << PIECES) - 1)
    if is_fighter(piece) or hits_to_die(setup, state) <= 1:
        return 300
    return 250 if 2 * strength > usual_roll(setup, state) + 2 and piece < TRIBES else -100


cdef inline int rate_move(const Setup* setup, const State* state, int piece) noexcept nogil:
    cdef int tile = state.goblins.tiles[piece], index
    cdef Place her_place = state.places[state.knight.tile]
    cdef int distance = grid_distance(state.places[tile], her_place)
    cdef Routes routes
    if piece >= TRIBES:
        if piece == FROG:
            return 300 if distance <= 1 else -150
        if not is_fighter(piece):
            return -100 if distance <= 1 or piece == SPIDER else 100
        return 250 if distance > 1 or rate_attack(setup, state, piece, 0) > 0 else -100
    if rate_attack(setup, state, piece, 0) < 0:
        return -80
    find_tribe_routes(state, piece, &routes)
    for index in range(routes.count):
        if routes.names[index] == her_place and rate_attack(
                setup, state, piece, routes.lit_tiles[index] + 2 * routes.spikes[index]) > 0:
            return 450
    for index in range(routes.count):
        if routes.lit_tiles[index] == 0 and grid_distance(
                place_in(routes.names[index]), her_place) < distance:
            return 240 if place_in(routes.names[index]) != her_place else -80
    return -80


cdef inline int rate_summons(const Setup* setup, const State* state, int monster,
                             int gems) noexcept nogil:
    # Under R5 its price becomes her gold, which only a monster that fights is worth.
    cdef bint feeds_her = setup.summons_pass and (setup.has_dragon or setup.has_cave)
    if is_fighter(monster):
        return 130 + 10 * monster + 30 * gems - 100 * feeds_her
    if monster == FROG and not feeds_her:
        return 110 if state.round < 8 else -100
    return 100 if gems > 1 else -200


cdef inline void rate_goblins_turn(const Setup* setup, const State* state, const Action* actions,
                                   int count, int* ratings) noexcept nogil:
    # Moves outrank spawns and summons, which would end the moving (G4).
    cdef int index, kind
    cdef uint32_t arguments
    for index in range(count):
        kind, arguments = kind_of(actions[index]), arguments_of(actions[index])
        ratings[index] = 0
        if kind == v.A_MOVE:
            ratings[index] = rate_move(setup, state, arguments)
        elif kind == v.A_SPAWN:
            ratings[index] = 180 if strength_of(state, arguments) >= 4 else -60
        elif kind == v.A_SUMMON:
            ratings[index] = rate_summons(setup, state, arguments & 15, arguments >> 5)
        elif kind == v.A_PICK_UP_GEM:
            ratings[index] = 260 if state.goblins.tribes[arguments - 1].count <= 3 else -100


cdef inline void rate_spawn_tiles(const State* state, int piece,
                                  const Action* actions, int count, int* ratings) noexcept nogil:
    cdef Distances distances
    cdef int index, tile
    measure_distances(state, bit(state.knight.tile), False, state.backs[piece] & ~state.lit,
                      &distances)
    for index in range(count):
        tile = tile_at(state, arguments_of(actions[index]))
        ratings[index] = -60 * min(distances.to[tile], 8) + 30 * is_dark(state, tile)


cdef inline int rate_assignment(const State* state, const Task* task, int piece) noexcept nogil:
    # An unread event can cost a tribe half its cards, so it goes to the smallest, and one card is
    # kept apart for that.
    cdef int count = state.goblins.tribes[piece].count
    if task.kind != T_ASSIGN:
        return -60 * min(count, 6)
    if piece == SUN:
        return 200
    if (count == 0 and piece == EYE and state.goblins.drawn == 1
            and state.goblins.tribes[<int>SUN].count):
        return 280
    return 20 * min(count, 6)


cdef inline int rate_payment(const Task* task, Action action) noexcept nogil:
    # Overpay as little as possible.
    cdef int size = arguments_of(action)
    if kind_of(action) == v.A_DISCARD:
        return -150 * size
    return 60 * size if size <= task.count else -150 * (size - task.count)


cdef inline int rate_passenger(const State* state, const Task* task, Action action) noexcept nogil:
    cdef int piece = task.extra
    cdef bint retreating = has(pieces_on(state, state.knight.tile), task.piece)
    if kind_of(action) == v.A_LEAVE:
        return 0
    if kind_of(action) == v.A_DROP:
        return 150 if place_in(action) == task.place else -100
    if piece < TRIBES or is_fighter(piece):
        return -150 if retreating and is_fighter(piece) else 300
    return 200 if retreating else NEVER // 2
