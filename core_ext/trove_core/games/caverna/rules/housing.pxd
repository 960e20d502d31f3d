# Whether some arrangement holds all of a player's animals (C35 to C37). The answer is exact.
#
# A holder that takes any one kind holds 1, 2, 4, 8 or 16. As each size divides the larger ones,
# it is never wrong to give the largest holder to the kind with the most animals left. Take any
# arrangement that gives it to another kind. Either the neediest kind has holders that add up to
# exactly its size, and the two can be swapped, or it has less in all, and swapping all of that
# for the large holder houses no fewer. Dogs break the pattern, so each place for them is tried.
from libc.stdint cimport int16_t, uint64_t
from libc.string cimport memset

from trove_core.bits cimport has, pop, size
from trove_core.games.caverna.rules.board cimport EAST, empty_fields, mine_count
from trove_core.games.caverna.rules.config cimport Config
from trove_core.games.caverna.rules.people cimport dwarfs_for_tiles
from trove_core.games.caverna.rules.state cimport Cells, Player, owns
from trove_core.games.caverna.rules.stock cimport farm_animals
from trove_core.games.caverna.vocabulary cimport (
    BARE, BOAR, BREAKFAST_ROOM, CATTLE, CUDDLE_ROOM, DOG, DONKEY, MEADOW, MIXED_DWELLING, SHEEP,
    SMALL_PASTURE, SOUTH, STUBBLE_ROOM,
)


cdef enum:
    SIZES = 5


cdef struct Housing:
    int reserved[4]     # places that only sheep, donkeys, boars or cattle can use
    int holders[SIZES]  # how many hold 2 ** index of any one kind
    int dog_places      # as bits, the sizes of holder that the dogs might take over
    int dogs


cdef inline void add_large_pastures(Housing* housing, Cells firsts, int step,
                                    Cells stables) noexcept nogil:
    cdef int cell, index
    while firsts:
        cell = pop(&firsts)
        index = 2 + has(stables, cell) + has(stables, cell + step)
        housing.holders[index] += 1
        housing.dog_places |= 1 << index


cdef inline void find_housing(const Config* config, const Player* player,
                              Housing* housing) noexcept nogil:
    cdef Cells small = player.cells[<int>SMALL_PASTURE], stables = player.stables
    cdef Cells plain = player.cells[<int>MEADOW] & ~stables
    memset(housing, 0, sizeof(Housing))
    housing.dogs = player.stock[<int>DOG]
    housing.reserved[DONKEY - SHEEP] = mine_count(player)
    if stables:
        housing.reserved[BOAR - SHEEP] = size(stables & player.cells[<int>BARE])
        housing.holders[0] = size(stables & player.cells[<int>MEADOW])
        housing.holders[2] = size(stables & small)
    if small:
        housing.holders[1] = size(small & ~stables)
    housing.dog_places = (
        (housing.holders[0] > 0) | (housing.holders[1] > 0) << 1 | (housing.holders[2] > 0) << 2
    )
    add_large_pastures(housing, player.joined_east, EAST, stables)
    add_large_pastures(housing, player.joined_south, SOUTH, stables)
    housing.holders[1] += 1 + owns(player, MIXED_DWELLING)
    if owns(player, STUBBLE_ROOM):
        housing.holders[0] += size(empty_fields(player))
    if owns(player, CUDDLE_ROOM):
        housing.reserved[0] = dwarfs_for_tiles(config, player)
    if owns(player, BREAKFAST_ROOM):
        housing.reserved[CATTLE - SHEEP] = 3
    # A second place for dogs adds one sheep, which only a plain meadow could not hold anyway.
    if not housing.dogs:
        housing.dog_places = 0
    elif plain:
        housing.reserved[0] += housing.dogs + min(housing.dogs, size(plain))
        housing.dog_places = 0


cdef inline bint holds_with(const Housing* housing, const int16_t* herd,
                            int dog_place) noexcept nogil:
    # `dog_place` is the size index of the holder that the dogs take over, or -1.
    cdef int[4] left
    cdef int kind, index, most, holders, total = 0
    for kind in range(4):
        left[kind] = herd[kind] - housing.reserved[kind]
    if dog_place >= 0:
        left[0] -= housing.dogs + 1
    for kind in range(4):
        left[kind] = max(left[kind], 0)
        total += left[kind]
    for index in range(SIZES - 1, 0, -1):
        holders = housing.holders[index] - (index == dog_place)
        while holders and total:
            most = 0
            for kind in range(1, 4):
                if left[kind] > left[most]:
                    most = kind
            total -= min(left[most], 1 << index)
            left[most] -= min(left[most], 1 << index)
            holders -= 1
    return total <= housing.holders[0] - (dog_place == 0)


cdef inline bint holds(const Housing* housing, const int16_t* herd) noexcept nogil:
    # `herd` counts sheep, donkeys, boars and cattle.
    cdef uint64_t places = housing.dog_places
    if holds_with(housing, herd, -1):
        return True
    while places:
        if holds_with(housing, herd, pop(&places)):
            return True
    return False


cdef inline bint animals_fit(const Config* config, const Player* player) noexcept nogil:
    cdef Housing housing
    if farm_animals(player) <= 1:
        return True
    find_housing(config, player, &housing)
    return holds(&housing, &player.stock[<int>SHEEP])
