# The Dragon's script: light tiles until the Pit shows, keep cards for the fight, then run.
from libc.stdint cimport uint32_t
from libc.string cimport memset

from trove_core.bits cimport bit, has, pop, size
from trove_core.games.trove cimport vocabulary as v
from trove_core.games.trove.heuristic.estimates cimport (
    FAR, NEVER, WINS, Distances, grid_distance, pit_candidates,
)
from trove_core.games.trove.rules.board cimport exits_of, neighbours_of, tile_at
from trove_core.games.trove.rules.dragon cimport cards_in, pieces_among, play_of
from trove_core.games.trove.rules.flight cimport bound_for_pit
from trove_core.games.trove.setup cimport Effects, Setup
from trove_core.games.trove.state cimport State
from trove_core.games.trove.vocabulary cimport (
    CLAW, ENTRANCE, FLAME, NO_TILE, ORIGIN, PLAY_BREAK, PLAY_EAT, PLAY_EAT_MONSTER, PLAY_LIGHT,
    PLAY_LIGHT_ANY, PLAY_MOVE, TRIBES, TRIBE_SET, WING, TileSet, beside, effect_of,
)
from trove_core.rules cimport Action, arguments_of, kind_of


cdef enum:
    RESERVE = 3     # cards to keep for the fight with the Knight


cdef inline void count_flights_home(const State* state, Distances* flights) noexcept nogil:
    cdef TileSet fringe = bit(ENTRANCE), seen = fringe, onward
    cdef int start, tile, side, moves = 0
    memset(flights, FAR, sizeof(Distances))
    while fringe:
        onward = 0
        while fringe:
            start = pop(&fringe)
            flights.to[start] = moves
            for side in range(4):
                # A tile that has been seen reaches the rest of the line as soon.
                tile = state.tiles[start].exits[side]
                while has(state.present & ~seen, tile):
                    onward |= bit(tile)
                    tile = state.tiles[tile].exits[side]
        fringe = onward & ~seen
        seen |= fringe
        moves += 1


cdef inline int rate_surroundings(const State* state, int tile) noexcept nogil:
    # Underground: dark tiles to light, and goblins to eat.
    cdef TileSet near = neighbours_of(state, tile)
    cdef int appeal = 0
    if state.dragon.cards[<int>FLAME]:
        appeal += 70 * has(pit_candidates(state), tile) + 30 * size(near & pit_candidates(state))
    if state.dragon.cards[<int>CLAW]:
        appeal += 90 * (pieces_among(state, bit(tile)) & TRIBE_SET != 0)
    return appeal


cdef inline int rate_flight(const State* state, const Distances* flights, int tile) noexcept nogil:
    cdef int here = state.dragon.tile, her_tile = state.knight.tile, rating
    if bound_for_pit(state):
        return -100 * (tile == her_tile)
    if not state.dragon.out:
        return 2 * (rate_surroundings(state, tile) - rate_surroundings(state, here)) - 20
    if tile == ENTRANCE:
        return 400 if tile == her_tile else WINS
    if flights.to[here] == FAR:
        rating = 60 * (grid_distance(state.places[here], ORIGIN)
                       - grid_distance(state.places[tile], ORIGIN))
    else:
        rating = 300 if flights.to[tile] < flights.to[here] else -200
    return rating - 150 * (tile == her_tile) - 60 * has(exits_of(state, her_tile), tile)


cdef inline int rate_effect(const State* state, const Distances* flights, int cards,
                            int effect) noexcept nogil:
    cdef int here = state.dragon.tile
    cdef int spent = cards_in(cards, CLAW) + cards_in(cards, FLAME) + cards_in(cards, WING)
    cdef int spare = state.dragon.count - spent - RESERVE
    cdef int pieces = pieces_among(state, bit(here))
    if effect == PLAY_MOVE:
        if state.dragon.out and state.dragon.moves == 0 and flights.to[here] <= min(
                state.dragon.cards[<int>WING], state.dragon.count - 1):
            return 500
        return -300
    if effect == PLAY_BREAK:
        return 200 if flights.to[here] == FAR and state.dragon.moves else -250
    if effect == PLAY_EAT_MONSTER:
        return 90 if pieces >> TRIBES and not state.dragon.out else NEVER
    if effect == PLAY_EAT:
        # What it eats buys cards back, so it may dip into its reserve.
        if pieces & TRIBE_SET == 0 or spare < -1 or state.dragon.out:
            return -300
        return 160 - 50 * spent
    if state.dragon.out or spare < 0:
        return -250
    if effect == PLAY_LIGHT:
        return 100 if has(pit_candidates(state), here) else -150
    return -60 if effect == PLAY_LIGHT_ANY and pit_candidates(state) else -300


cdef inline int rate_cards(const Setup* setup, const State* state, const Distances* flights,
                           int cards) noexcept nogil:
    # By the best of their effects, since the cards are spent only once.
    cdef const Effects* effects = &setup.plays[play_of(setup, state, cards)].effects
    cdef int index, best = NEVER
    for index in range(effects.count):
        best = max(best, rate_effect(state, flights, cards, effect_of(effects.each[index])))
    return best


cdef inline void rate_dragon_turn(const Setup* setup, const State* state, const Action* actions,
                                  int count, int* ratings) noexcept nogil:
    # Also its free move.
    cdef Distances flights
    cdef int index, kind
    cdef uint32_t arguments
    if state.dragon.out:
        count_flights_home(state, &flights)
    else:
        flights.to[state.dragon.tile] = 0
    for index in range(count):
        kind, arguments = kind_of(actions[index]), arguments_of(actions[index])
        ratings[index] = 0
        if kind == v.A_FLY:
            ratings[index] = rate_flight(state, &flights, tile_at(state, arguments))
        elif kind == v.A_PLAY:
            ratings[index] = rate_cards(setup, state, &flights, arguments)
        elif kind == v.A_BUY:
            ratings[index] = 350
        elif kind == v.A_PLACE_GEM:
            ratings[index] = -200


cdef inline int rate_break(const State* state, int side) noexcept nogil:
    cdef int here = state.dragon.tile
    if state.tiles[here].neighbours[side] == NO_TILE:
        return -300
    return -100 * grid_distance(beside(state.places[here], side), ORIGIN)
