# Where a tribe or a monster can go, and at what cost (G5, G6, M1 to M9).
#
# A route that crosses no fewer lit tiles and no fewer Spikes than another to the same place is not
# offered. Those that are left never enter a tile twice, because cutting out a loop costs nothing.
from libc.stdint cimport uint32_t

from trove_core.bits cimport Byte, bit, has, pop, size
from trove_core.games.trove.actions cimport Choices, PlaceMarks, mark_of, offer
from trove_core.games.trove.rules.board cimport (
    dark_tiles, empty_sides, exits_of, offer_spaces, offer_tiles, open_sides, tiles_left,
)
from trove_core.games.trove.rules.tribes cimport goblins_in_largest
from trove_core.games.trove.state cimport State, Tribe
from trove_core.games.trove.vocabulary cimport (
    A_TO, BAT, MAX_SPIKES, NO_TILE, OGRE, SALAMANCER, SNAKE, SPIKES_SHIFT, TILES, TRIBES, TROLL,
    Place, TileSet, beside,
)
from trove_core.rules cimport MAX_ACTIONS


# At most 40 other tiles and 82 empty spaces, each by one route for 0 to MAX_SPIKES Spikes: 976.
cdef struct Routes:
    int count
    uint32_t names[MAX_ACTIONS]     # the arguments of A_TO
    Byte lit_tiles[MAX_ACTIONS]     # those that cost a goblin
    Byte spikes[MAX_ACTIONS]


cdef enum:
    MAX_STOPS = TILES * (MAX_SPIKES + 1)
    UNREACHED = 255     # in place of a toll


cdef struct Stop:       # a tile on a tribe's way, and the cost of getting there
    Byte tile
    Byte lit_tiles
    Byte spikes
    Byte goes_on        # whether it may leave the tile for an empty space


cdef struct Stops:      # by rising Spikes, and then by rising toll; the first is where it stands
    int count
    Stop each[MAX_STOPS]


cdef inline TileSet enterable_tiles(const State* state, int piece) noexcept nogil:
    # A piece in retreat stands on her tile, so it cannot re-enter (G7).
    cdef TileSet tiles = state.present
    if piece == OGRE:
        tiles = dark_tiles(state) | bit(state.knight.tile)
    return tiles & ~bit(state.goblins.tiles[piece])


cdef inline int sides_to_space(const State* state, int tile) noexcept nogil:
    return empty_sides(state, tile) & open_sides(state, tile) if tiles_left(state) else 0


cdef inline bint can_move(const State* state, int piece) noexcept nogil:
    # One tile costs at most one card of any size, so the answer gives no secret away.
    cdef int spare, tile = state.goblins.tiles[piece]
    cdef TileSet onward = enterable_tiles(state, piece), tolls = 0
    if piece == SALAMANCER:
        return onward != 0
    onward &= exits_of(state, tile)
    if piece < TRIBES:
        spare = state.goblins.tribes[piece].count - 1
        if state.goblins.tribes[piece].free_steps == 0:
            tolls = state.lit & ~bit(state.knight.tile)
        if spare < 2:
            onward &= ~(tolls & state.spikes if spare else tolls | state.spikes)
    return onward != 0 or sides_to_space(state, tile) != 0


cdef inline void add_stop(Stops* stops, int tile, int lit_tiles, int spikes,
                          bint goes_on) noexcept nogil:
    cdef Stop* stop = &stops.each[stops.count]
    stops.count += 1
    stop.tile, stop.lit_tiles, stop.spikes, stop.goes_on = tile, lit_tiles, spikes, goes_on


cdef inline void find_stops(const State* state, int piece, Stops* stops) noexcept nogil:
    # A breadth-first search by lit tiles, once for each number of Spikes that the tribe can bear.
    cdef const Tribe* tribe = &state.goblins.tribes[piece]
    cdef int start = state.goblins.tiles[piece]
    cdef TileSet allowed = enterable_tiles(state, piece)
    cdef TileSet knight = bit(state.knight.tile) & allowed
    cdef TileSet dark = dark_tiles(state) & allowed, lit = state.lit & allowed & ~knight
    cdef TileSet[TILES + 1] taken       # by toll: the tiles reached with no more Spikes than now
    cdef TileSet[TILES + 1] borders     # by toll: what lies beside those reached with one fewer
    cdef TileSet seen, fringe, border, spiked_before, spiked_now
    cdef int spikes, toll, tile, budget, last_toll = -1, old_last
    stops.count = 0
    for spikes in range(min(size(state.spikes & allowed), tribe.count - 1) + 1):
        # G5: it must keep a card.
        budget = goblins_in_largest(tribe.cards, tribe.count - 1 - spikes) + tribe.free_steps
        seen = border = spiked_before = 0
        old_last = last_toll
        for toll in range(min(budget, <int>TILES) + 1):
            if toll > last_toll:
                if toll > old_last + 1 and border == 0:
                    break
                last_toll = toll
                taken[toll] = borders[toll] = 0
            spiked_now = borders[toll] & state.spikes
            seen |= taken[toll]
            fringe = (border & ~state.spikes | spiked_before) & lit & ~seen
            if spikes == 0 and toll == 0:
                fringe = bit(start)
            border = 0
            while fringe:
                tile = pop(&fringe)
                seen |= bit(tile)
                border |= exits_of(state, tile)
                fringe |= border & dark & ~seen
                add_stop(stops, tile, toll, spikes, True)
            # Her tile is free but for its Spikes, and nothing moves on past it (M1).
            if (border & ~state.spikes | spiked_now) & knight & ~seen:
                seen |= knight
                add_stop(stops, state.knight.tile, toll, spikes, False)
            taken[toll] = seen
            borders[toll] = border
            spiked_before = spiked_now


cdef inline int spaces_from(const State* state, const Stop* stop) noexcept nogil:
    # A set of sides.
    return sides_to_space(state, stop.tile) * stop.goes_on


cdef inline void add_route(Routes* routes, PlaceMarks* tolls, Place place,
                           const Stop* stop) noexcept nogil:
    # If it is cheaper than any so far. The first to a place names no route.
    cdef int count = routes.count, least = mark_of(tolls, place)[0]
    mark_of(tolls, place)[0] = min(least, <int>stop.lit_tiles)
    routes.names[count] = place | stop.spikes * (least != UNREACHED) << SPIKES_SHIFT
    routes.lit_tiles[count], routes.spikes[count] = stop.lit_tiles, stop.spikes
    routes.count = count + (stop.lit_tiles < least)


cdef inline void find_tribe_routes(const State* state, int piece, Routes* routes) noexcept nogil:
    cdef Stops stops
    cdef PlaceMarks tolls
    cdef TileSet sides
    cdef int index, side, place
    find_stops(state, piece, &stops)
    for index in range(stops.count):
        place = state.places[stops.each[index].tile]
        mark_of(&tolls, place)[0] = UNREACHED
        for side in range(4):
            mark_of(&tolls, beside(place, side))[0] = UNREACHED
    routes.count = 0
    for index in range(stops.count):
        place = state.places[stops.each[index].tile]
        if index:
            add_route(routes, &tolls, place, &stops.each[index])
        sides = spaces_from(state, &stops.each[index])
        while sides:
            add_route(routes, &tolls, beside(place, pop(&sides)), &stops.each[index])


cdef inline void list_bat_flights(const State* state, Choices* choices) noexcept nogil:
    cdef TileSet allowed = enterable_tiles(state, BAT)
    cdef int side, tile
    for side in range(4):
        tile = state.goblins.tiles[<int>BAT]
        while tile != NO_TILE:
            if has(sides_to_space(state, tile), side):
                offer(choices, A_TO, beside(state.places[tile], side))
            tile = state.tiles[tile].exits[side]
            if not has(allowed, tile):
                break
            offer(choices, A_TO, state.places[tile])
            if tile == state.knight.tile:
                break


cdef inline void list_monster_walks(const State* state, int piece,
                                    Choices* choices) noexcept nogil:
    cdef TileSet allowed = enterable_tiles(state, piece)
    cdef TileSet fringe = bit(state.goblins.tiles[piece]), left = 0, found = 0, onward
    cdef int _step
    for _step in range(6 if piece == SNAKE else 2 if piece == TROLL else 1):
        left |= fringe
        onward = 0
        while fringe:
            onward |= exits_of(state, pop(&fringe))
        onward &= allowed & ~found
        found |= onward
        fringe = onward & ~bit(state.knight.tile)
    offer_tiles(state, choices, A_TO, found)
    if tiles_left(state):
        offer_spaces(state, choices, A_TO, left, False)


cdef inline void list_destinations(const State* state, int piece, Choices* choices) noexcept nogil:
    cdef Routes routes
    cdef int index
    if piece < TRIBES:
        find_tribe_routes(state, piece, &routes)
        for index in range(routes.count):
            offer(choices, A_TO, routes.names[index])
    elif piece == BAT:
        list_bat_flights(state, choices)
    elif piece == SALAMANCER:
        offer_tiles(state, choices, A_TO, enterable_tiles(state, piece))
    else:
        list_monster_walks(state, piece, choices)
