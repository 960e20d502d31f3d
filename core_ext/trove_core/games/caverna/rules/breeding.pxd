# Breeding (C55). A litter is a set of kinds, with sheep as bit 0.
from libc.stdint cimport int16_t, uint64_t

from trove_core.bits cimport bit, has, size
from trove_core.games.caverna.rules.config cimport Config
from trove_core.games.caverna.rules.housing cimport Housing, find_housing, holds
from trove_core.games.caverna.rules.state cimport Player, owns
from trove_core.games.caverna.rules.stock cimport gain
from trove_core.games.caverna.vocabulary cimport BREEDING_CAVE, DONKEY, FOOD, QUARRY, SHEEP, STONE


cdef inline int parents(const Player* player) noexcept nogil:
    cdef int kind, kinds = 0
    for kind in range(4):
        kinds |= (player.stock[SHEEP + kind] >= 2) << kind
    return kinds


cdef inline bint litter_fits(const Housing* housing, const Player* player,
                             int litter) noexcept nogil:
    cdef int16_t[4] herd
    cdef int kind
    for kind in range(4):
        herd[kind] = player.stock[SHEEP + kind] + has(litter, kind)
    return holds(housing, herd)


cdef inline uint64_t litters(const Config* config, const Player* player,
                             bint looted) noexcept nogil:
    # The litters that may be chosen, as bits; never the empty one.
    cdef Housing housing
    cdef int kinds = parents(player), litter = kinds, kind
    cdef uint64_t fitting = 0, smaller = 0
    if not kinds:
        return 0
    find_housing(config, player, &housing)
    while litter:
        if (not looted or size(litter) <= 2) and litter_fits(&housing, player, litter):
            if litter == kinds and not looted:
                return bit(litter)
            fitting |= bit(litter)
            for kind in range(4):
                if has(litter, kind):
                    smaller |= bit(litter ^ 1 << kind)
        litter = (litter - 1) & kinds
    return fitting if looted else fitting & ~smaller


cdef inline void breed(Player* player, int litter) noexcept nogil:
    cdef int kind, born = size(litter)
    for kind in range(4):
        player.stock[SHEEP + kind] += has(litter, kind)
    if owns(player, QUARRY) and has(litter, DONKEY - SHEEP):
        gain(player, STONE, 1)
    if owns(player, BREEDING_CAVE):
        gain(player, FOOD, 5 if born == 4 else born)
