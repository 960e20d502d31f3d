# What every seat's script wants to know about a position. All of it is public.
#
# Ratings are in hundredths of a logit. Ending the turn, staying and passing rate 0.
from libc.string cimport memset

from trove_core.bits cimport Byte, bit, has, pop
from trove_core.games.trove.rules.board cimport dark_tiles, exits_of, knight_exits
from trove_core.games.trove.rules.health cimport ability, full_health, knight_dice
from trove_core.games.trove.setup cimport Setup
from trove_core.games.trove.state cimport State
from trove_core.games.trove.vocabulary cimport ABILITY_BONUS, NO_TILE, ROW, Place, TileSet


cdef enum:
    FAR = 50        # the distance to a tile that no path reaches
    WINS = 900
    NEVER = -600


cdef struct Distances:
    Byte to[NO_TILE + 1]


cdef inline void measure_distances(const State* state, TileSet goals, bint as_knight,
                                   TileSet enough, Distances* distances) noexcept nogil:
    # Steps to the nearest goal, out to the farthest of `enough`. She stops on a dark tile.
    cdef TileSet seen = goals, onward
    cdef TileSet through = state.lit if as_knight else state.present
    cdef int tile, steps = 0
    memset(distances, FAR, sizeof(Distances))
    while goals:
        onward = 0
        enough &= ~goals
        while goals:
            tile = pop(&goals)
            distances.to[tile] = steps
            onward |= knight_exits(state, tile) if as_knight else exits_of(state, tile)
        goals = onward & through & ~seen if enough else 0
        seen |= goals
        steps += 1


cdef inline int grid_distance(Place one, Place other) noexcept nogil:
    return abs(one % ROW - other % ROW) + abs(one // ROW - other // ROW)


cdef inline int usual_roll(const Setup* setup, const State* state) noexcept nogil:
    # The Knight's, in half points.
    return 7 * knight_dice(setup, state) + 2 * ability(setup, state, ABILITY_BONUS)


cdef inline int hits_to_die(const Setup* setup, const State* state) noexcept nogil:
    return state.knight.hearts + state.knight.revive * full_health(setup, &state.knight)


cdef inline TileSet pit_candidates(const State* state) noexcept nogil:
    return dark_tiles(state) & ~state.cross


cdef inline bint is_dark(const State* state, int tile) noexcept nogil:
    return has(dark_tiles(state), tile)


cdef inline TileSet tile_as_set(int tile) noexcept nogil:
    return bit(tile) & ~bit(NO_TILE)
