# Which card and which harvest each round can have (C3, C4, C50, C52, C70, C71).
from libc.stdint cimport uint64_t

from trove_core.bits cimport bit
from trove_core.games.caverna.rules.config cimport Config
from trove_core.games.caverna.rules.state cimport State, span
from trove_core.games.caverna.vocabulary cimport (
    BLACKSMITHING, DONKEY_FARMING, EXPLORATION, FAMILY_LIFE, FIRST_MARKED_ROUND, HARVEST_FULL,
    HARVEST_HALF, HARVEST_NONE, HARVEST_SHORT, ORE_DELIVERY, ORE_MINE_CONSTRUCTION, ORE_TRADING,
    RED, RUBY_DELIVERY, RUBY_MINE_CONSTRUCTION, URGENT_WISH_FOR_CHILDREN, WISH_FOR_CHILDREN,
)


cdef enum:
    LONG_GAME_ROUND = 9     # played only by three or more
    RED_MARKERS = 3


cdef inline bint is_played(const Config* config, int round) noexcept nogil:
    return round != LONG_GAME_ROUND or config.seat_count > 2


cdef inline bint has_marker(const Config* config, int round) noexcept nogil:
    return round >= FIRST_MARKED_ROUND and config.seat_count > 1


cdef inline uint64_t cards_for(const Config* config, uint64_t open, int round) noexcept nogil:
    cdef uint64_t cards
    if round <= 3:
        cards = span(BLACKSMITHING, ORE_MINE_CONSTRUCTION)
    elif round == 4:
        cards = bit(WISH_FOR_CHILDREN)
    elif round <= 6:
        cards = span(DONKEY_FARMING, RUBY_MINE_CONSTRUCTION)
    elif round <= LONG_GAME_ROUND:
        cards = span(ORE_DELIVERY, EXPLORATION if config.seat_count > 2 else FAMILY_LIFE)
    else:
        cards = span(ORE_TRADING, RUBY_DELIVERY)
    cards &= ~open
    return cards & (~cards + 1) if config.seat_count == 1 else cards


cdef inline uint64_t with_card(uint64_t open, int card) noexcept nogil:
    if card == FAMILY_LIFE:
        open = open & ~bit(WISH_FOR_CHILDREN) | bit(URGENT_WISH_FOR_CHILDREN)   # C5
    return open | bit(card)


cdef inline int markers_dealt(const Config* config, int colour) noexcept nogil:
    return RED_MARKERS if colour == RED or config.seat_count == 2 else 4


cdef inline int markers_left(const Config* config, const State* state, int colour) noexcept nogil:
    return markers_dealt(config, colour) - state.markers[colour]


cdef inline int unmarked_harvest(const Config* config, int round) noexcept nogil:
    # HARVEST_NONE also stands for a marker that is yet to be shown.
    if round <= 2 or has_marker(config, round):
        return HARVEST_NONE
    return HARVEST_SHORT if round == 4 else HARVEST_FULL


cdef inline int red_harvest(int reds) noexcept nogil:
    return HARVEST_NONE if reds == 1 else HARVEST_SHORT if reds == 2 else HARVEST_HALF
