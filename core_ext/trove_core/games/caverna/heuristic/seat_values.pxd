# What points are worth to the search.
#
# Alone, a seat's value rises with its points. With opponents it is mostly the win, and the rest is
# the margin, so that a bot that is far ahead or behind still plays well.
from libc.math cimport expf, sqrtf

from trove_core.games.caverna.rules.config cimport Config
from trove_core.games.caverna.rules.scoring cimport points_of
from trove_core.games.caverna.rules.state cimport State
from trove_core.games.caverna.vocabulary cimport LAST_ROUND, MAX_PLAYERS


cdef enum:
    SOLO_PAR = 170
    SOLO_SPREAD = 120   # so wide that a point is worth much the same in any sensible game
    MARGIN_SPREAD = 20
    MARGIN_PERCENT = 30


cdef inline double stakes_for(int seat_count) noexcept nogil:
    return 0.125 if seat_count == 1 else 0.5


cdef inline float solo_value(float points) noexcept nogil:
    cdef float amount = (points - <int>SOLO_PAR) / <int>SOLO_SPREAD
    return 0.5 + 0.5 * amount / sqrtf(1 + amount * amount)


cdef inline float best_of(const float* points, int seats) noexcept nogil:
    cdef float best = points[0]
    cdef int seat
    for seat in range(1, seats):
        best = max(best, points[seat])
    return best


cdef inline void share_out(const float* points, int seats, float spread,
                           float* shares) noexcept nogil:
    # A softmax: a lead of `spread` points is worth e to 1.
    cdef float total = 0, best = best_of(points, seats)
    cdef int seat
    for seat in range(seats):
        shares[seat] = expf((points[seat] - best) / spread)
        total += shares[seat]
    for seat in range(seats):
        shares[seat] /= total


cdef inline void add_margins(const float* points, int seats, float* wins) noexcept nogil:
    cdef float[MAX_PLAYERS] margins
    cdef int seat
    share_out(points, seats, <int>MARGIN_SPREAD, margins)
    for seat in range(seats):
        wins[seat] += (margins[seat] - wins[seat]) * <int>MARGIN_PERCENT / 100


cdef inline void share_win(const Config* config, const float* points, float* shares) noexcept nogil:
    cdef int seat, seats = config.seat_count, leaders = 0
    cdef float best = best_of(points, seats)
    for seat in range(seats):
        leaders += points[seat] == best
    for seat in range(seats):
        shares[seat] = 0
        if points[seat] == best and (leaders == 1 or config.settings.tied_players_win):
            shares[seat] = <float>1 / leaders


cdef inline void final_points(const Config* config, const State* state,
                              float* points) noexcept nogil:
    cdef int seat
    for seat in range(config.seat_count):
        points[seat] = points_of(config, state, &state.players[seat])


cdef inline void value_result(const Config* config, const State* state,
                              float* values) noexcept nogil:
    cdef float[MAX_PLAYERS] points
    final_points(config, state, points)
    if config.seat_count == 1:
        values[0] = solo_value(points[0])
        return
    share_win(config, points, values)
    add_margins(points, config.seat_count, values)


cdef inline void value_forecast(const Config* config, const State* state, const float* points,
                                float* values) noexcept nogil:
    if config.seat_count == 1:
        values[0] = solo_value(points[0])
        return
    # A lead is surer the fewer rounds are left.
    share_out(points, config.seat_count, 2 + 2.5 * sqrtf(LAST_ROUND - state.round), values)
    add_margins(points, config.seat_count, values)


cdef inline void chances_of_winning(const Config* config, const State* state, const float* points,
                                    float* chances) noexcept nogil:
    cdef float[MAX_PLAYERS] final
    cdef int left = LAST_ROUND - state.round
    # Fitted to the games of `expert` against itself: see benchmarks/chances.py. Between two
    # families of Dwarves, an early lead holds as well as a late one.
    cdef bint is_even_duel = config.seat_count == 2 and config.adventurers < 0
    cdef float spread = 2.3 if is_even_duel else 2.7 + left * (0.1 + 0.02 * left)
    if state.depth:
        share_out(points, config.seat_count, spread, chances)
    else:
        final_points(config, state, final)
        share_win(config, final, chances)
