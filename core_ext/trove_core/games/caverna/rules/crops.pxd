# Sowing and reaping (C32, C33, C53, F7 to F9).
from libc.stdint cimport uint64_t

from trove_core.bits cimport bit, has, lowest, pop
from trove_core.games.caverna.rules.board cimport empty_caverns, empty_fields
from trove_core.games.caverna.rules.config cimport Config
from trove_core.games.caverna.rules.state cimport (
    Cells, Listing, Player, State, Task, active, offer, offer_each, push, top,
)
from trove_core.games.caverna.rules.stock cimport gain
from trove_core.games.caverna.vocabulary cimport GRAIN, MUSHROOM, SOW, TO_SOW


cdef inline int crop_at(const Player* player, int cell) noexcept nogil:
    return player.contents[cell] >> 2


cdef inline int amount_at(const Player* player, int cell) noexcept nogil:
    return player.contents[cell] & 3


cdef inline int yield_of(int crop) noexcept nogil:
    return 3 if crop == GRAIN else 2


cdef inline int seed_limit(const Config* config, int crop) noexcept nogil:
    return config.settings.mushrooms_per_sowing if crop == MUSHROOM else 2


cdef inline Cells sowable_cells(const Player* player, int crop) noexcept nogil:
    return empty_caverns(player) if crop == MUSHROOM else empty_fields(player)


cdef inline uint64_t sowable(const Config* config, const Player* player,
                             const Task* sowing) noexcept nogil:
    # The crops that can go in next. `sowing` is NULL before the first seed.
    cdef int crop, sown
    cdef uint64_t crops = 0
    for crop in range(GRAIN, MUSHROOM + 1):
        sown = 0 if sowing == NULL else sowing.seeds[crop - GRAIN]
        if player.stock[crop] and sown < seed_limit(config, crop) and sowable_cells(player, crop):
            crops |= bit(crop)
    return crops


cdef inline void list_seeds(const Config* config, const Player* player, const Task* sowing,
                            Listing* out) noexcept nogil:
    # One field is as good as another, but a cavern's place matters to what is furnished later.
    cdef uint64_t crops = sowable(config, player, sowing)
    cdef Cells caverns = empty_caverns(player) if has(crops, MUSHROOM) else 0
    offer_each(out, SOW, crops & ~bit(MUSHROOM))
    while caverns:
        offer(out, SOW, MUSHROOM | pop(&caverns) << 4)


cdef inline void sow(State* state, int crop, int cell) noexcept nogil:
    cdef Player* player = active(state)
    if not cell:
        cell = lowest(empty_fields(player))
    player.stock[crop] -= 1
    player.sown |= bit(cell)
    player.contents[cell] = crop << 2 | yield_of(crop)
    if top(state).kind != TO_SOW:
        push(state, TO_SOW, 0)
    top(state).seeds[crop - GRAIN] += 1


cdef inline void reap(Player* player) noexcept nogil:
    cdef Cells sown = player.sown
    cdef int cell
    while sown:
        cell = pop(&sown)
        gain(player, crop_at(player, cell), 1)
        player.contents[cell] -= 1
        if not amount_at(player, cell):
            player.contents[cell] = 0
            player.sown &= ~bit(cell)


cdef inline int crop_total(const Player* player, int crop) noexcept nogil:
    # In stock and in the ground.
    cdef Cells sown = player.sown
    cdef int cell, total = player.stock[crop]
    while sown:
        cell = pop(&sown)
        if crop_at(player, cell) == crop:
            total += amount_at(player, cell)
    return total
