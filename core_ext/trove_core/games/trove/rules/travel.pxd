# A move once its end is named: paying for it, who comes along, and arriving (G5 to G7, M1, M2, M8).
from libc.stdint cimport uint32_t

from trove_core.bits cimport Byte, bit, has, lowest
from trove_core.games.trove.actions cimport Choices, offer, offer_if, place_in
from trove_core.games.trove.rules.board cimport pieces_on, tile_at
from trove_core.games.trove.rules.purse cimport turn_over
from trove_core.games.trove.rules.routes cimport Routes, find_tribe_routes
from trove_core.games.trove.rules.tribes cimport goblins_in_largest, remove_card
from trove_core.games.trove.setup cimport Setup
from trove_core.games.trove.state cimport State, Task, Tribe, finish, push, replace
from trove_core.games.trove.vocabulary cimport (
    A_BRING, A_DISCARD, A_DROP, A_LEAVE, A_PAY, BAT, NO_TILE, PLACE_BITS, SALAMANCER, SIZES, TRIBES,
    TRIBE_SET, T_CALL_TILE, T_FIGHT, T_PAY, T_TRAVEL, Place, TileSet, heading,
)


cdef inline void set_out(State* state, int piece, Place place) noexcept nogil:
    cdef Task* task = push(state, T_TRAVEL)
    task.piece = piece
    task.place = place


cdef inline void start_route(State* state, int piece, Place place, int lit_tiles,
                             int spikes) noexcept nogil:
    # Of a tribe.
    cdef Tribe* tribe = &state.goblins.tribes[piece]
    cdef int free = min(tribe.free_steps, lit_tiles)
    cdef Task* task
    tribe.free_steps -= free
    set_out(state, piece, place)
    task = push(state, T_PAY)
    task.piece = piece
    task.count = lit_tiles - free
    task.extra = spikes


cdef inline void start_travel(State* state, int piece, uint32_t arguments) noexcept nogil:
    cdef Routes routes
    cdef int index = 0
    if piece >= TRIBES:
        set_out(state, piece, place_in(arguments))
        return
    find_tribe_routes(state, piece, &routes)
    while routes.names[index] != arguments:
        index += 1
    start_route(state, piece, place_in(arguments), routes.lit_tiles[index], routes.spikes[index])


cdef inline bint can_pay(const Byte* cards, const Task* task, int owed) noexcept nogil:
    # A summons may take every card. A move must leave one, after those lost to Spikes (G5).
    cdef int spare = cards[0] + cards[1] + cards[2] - (1 + task.extra) * (task.flag == 0)
    return (spare >= 0) & (goblins_in_largest(cards, spare) >= owed)


cdef inline void list_payments(const State* state, const Task* task,
                               Choices* choices) noexcept nogil:
    cdef const Byte* cards = state.goblins.tribes[task.piece].cards
    cdef Byte[SIZES] rest
    cdef int size
    for size in range(1, SIZES + 1):
        if task.count == 0:
            offer_if(choices, cards[size - 1] != 0, A_DISCARD, size)
            continue
        rest = [cards[0] - (size == 1), cards[1] - (size == 2), cards[2] - (size == 3)]
        offer_if(choices, (cards[size - 1] != 0) & can_pay(rest, task, task.count - size), A_PAY,
                 size)


cdef inline void apply_payment(const Setup* setup, State* state, Task* task, int kind,
                               int size) noexcept nogil:
    # G9, R5: what is spent on moving goes to the Knight, but only with more than two seats.
    cdef bint passes = kind == A_PAY and (setup.summons_pass or not task.flag)
    remove_card(state, task.piece, size)
    if kind == A_PAY:
        task.count = max(task.count - size, 0)
    else:
        task.extra -= 1
    if passes and (setup.has_dragon or setup.has_cave):
        turn_over(state, size, False)
    else:
        state.deck[size - 1] += 1


cdef inline TileSet flight_path(const State* state, int start, Place end) noexcept nogil:
    # From `start` up to `end`, without the latter.
    cdef int side = heading(state.places[start], end)
    cdef TileSet path = 0
    while start != NO_TILE and state.places[start] != end:
        path |= bit(start)
        start = state.tiles[start].neighbours[side]
    return path


cdef inline int passengers(const State* state, const Task* task) noexcept nogil:
    # The pieces that may come along and have not been asked. G4: a new tribe is not carried.
    cdef int piece, pieces = 0, start = state.goblins.tiles[task.piece]
    cdef TileSet path
    if task.piece < TRIBES:
        pieces = pieces_on(state, start) & ~TRIBE_SET
    elif task.piece == SALAMANCER:
        pieces = pieces_on(state, start) & ~(1 << SALAMANCER)
    elif task.piece == BAT:
        path = flight_path(state, start, task.place)
        for piece in range(TRIBES):
            pieces |= has(path, state.goblins.tiles[piece]) << piece
    return (pieces & ~state.goblins.spawned) >> task.extra << task.extra


cdef inline bint resolve_travel(State* state, Task* task) noexcept nogil:
    cdef int tile = tile_at(state, task.place), waiting
    if tile == NO_TILE:     # G6
        push(state, T_CALL_TILE).place = task.place
        return True
    waiting = passengers(state, task)
    if waiting:
        if task.extra == lowest(waiting):
            return False
        task.extra = lowest(waiting)
        return True
    state.goblins.tiles[task.piece] = tile
    if tile == state.knight.tile:
        replace(state, T_FIGHT)
        return True
    return finish(state)


cdef inline void list_passenger_choices(const State* state, const Task* task,
                                        Choices* choices) noexcept nogil:
    cdef int piece = task.extra, tile = state.goblins.tiles[task.extra], side
    if task.piece == BAT:
        side = heading(state.places[tile], task.place)
        while state.places[tile] != task.place:
            tile = state.tiles[tile].neighbours[side]
            offer(choices, A_DROP, state.places[tile] | piece << PLACE_BITS)
    else:
        offer(choices, A_BRING, piece)
    offer(choices, A_LEAVE, piece)


cdef inline void apply_passenger_choice(State* state, Task* task, int kind,
                                        uint32_t arguments) noexcept nogil:
    if kind != A_LEAVE:
        state.goblins.tiles[task.extra] = tile_at(
            state, place_in(arguments) if kind == A_DROP else task.place)
    task.extra += 1
