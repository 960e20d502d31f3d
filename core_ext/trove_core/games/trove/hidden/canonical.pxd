# The canonical form of a state, and its derived fields.
from libc.stdint cimport uint32_t
from libc.string cimport memset

from trove_core.bits cimport Byte, bit, has, pop
from trove_core.games.trove.rules.board cimport back_of, index_lit_tile, join_neighbours
from trove_core.games.trove.rules.purse cimport unseen_cards
from trove_core.games.trove.rules.tile_odds cimport take_unseen
from trove_core.games.trove.setup cimport Setup
from trove_core.games.trove.state cimport Purse, State, Task, find_task, laying_of
from trove_core.games.trove.vocabulary cimport (
    CARD_KINDS, CROSS_TILES, EGGS, ENTRANCE, GOLDS, HAND, MAX_TASKS, NO_TILE, PIECES, PILLAR, ROLES,
    SIZES, TILES, TRIBES, T_GOLD, TileSet, content_of, tile_code,
)
from trove_core.rules cimport sort_actions


cdef inline const char* rebuild_board(const Setup* setup, State* state) noexcept nogil:
    cdef int tile, face
    cdef bint stocked = True
    state.present = state.cross = state.spikes = state.trapdoors = 0
    state.pit = state.pool = NO_TILE
    state.pillars_removed = 0
    state.unseen = bit(TILES) - 1
    for tile in range(state.placed):
        face = state.tiles[tile].face
        if face:
            stocked &= take_unseen(setup, state, tile_code(back_of(state, tile), face))
        if state.places[tile] == 0:
            state.pillars_removed += content_of(face) == PILLAR
            continue
        join_neighbours(state, tile)
        if has(state.lit, tile):
            index_lit_tile(state, tile)
    for tile in range(state.cave.tile_count):
        if state.cave.tiles[tile]:
            stocked &= take_unseen(setup, state, state.cave.tiles[tile])
    if not stocked:
        return "there are more tiles of some back, shape and content than the components have"
    return NULL


cdef inline const char* rebuild_cards(const Setup* setup, State* state) noexcept nogil:
    cdef const Task* turning = find_task(state, T_GOLD)
    cdef Purse* purse
    cdef int index, kind, size, left
    for index in range(ROLES - 1):
        purse = &state.purses[index]
        purse.gold = purse.count = 0
        for kind in range(CARD_KINDS):
            purse.count += purse.cards[kind]
            purse.gold += purse.cards[kind] * (kind % GOLDS)
    for size in range(SIZES):
        left = 0
        for kind in range(size * GOLDS, (size + 1) * GOLDS):
            if unseen_cards(setup, state, kind) < 0:
                return "there is more loot of some size and gold than the components have"
            left += unseen_cards(setup, state, kind)
        for index in range(TRIBES):
            left -= state.goblins.tribes[index].cards[size]
        left -= state.fight.wild[size] + state.fight.defeated[size]
        left -= (state.goblins.drawn == size + 1) + (turning != NULL and turning.count == size + 1)
        if left < 0:
            return "there are more goblin cards of some size than the components have"
        state.deck[size] = left
    return NULL


cdef inline const char* rebuild(const Setup* setup, State* state) noexcept nogil:
    # Makes every derived field but the mover. In a view, what is blanked counts as still in its
    # deck or stack. Answers with what does not add up, or NULL.
    cdef const char* fault = rebuild_board(setup, state)
    return fault if fault != NULL else rebuild_cards(setup, state)


cdef inline TileSet renumbered(TileSet tiles, const Byte* slots) noexcept nogil:
    cdef TileSet moved = 0
    while tiles:
        moved |= bit(slots[pop(&tiles)])
    return moved


cdef inline void sort_tiles(State* state) noexcept nogil:
    # Dated tiles keep their slots. The others share out the rest: the Entrance, then by place, and
    # then removed tiles by back, face and laying.
    cdef State old = state[0]
    cdef uint32_t[TILES] keys
    cdef Byte[NO_TILE + 1] slots
    cdef TileSet free = (bit(state.placed) - 1) & ~state.dated
    cdef int tile, index, slot, count = 0
    cdef uint32_t key
    for tile in range(state.placed):
        slots[tile] = tile
        if has(free, tile):
            key = state.places[tile]
            if key == 0:
                key = tile_code(back_of(state, tile), state.tiles[tile].face)
                key = 1 << 16 | key << 2 | laying_of(state, tile)
            keys[count] = key << 8 | tile if tile != ENTRANCE else 0
            count += 1
    sort_actions(keys, count)
    slots[ENTRANCE] = ENTRANCE
    slots[NO_TILE] = NO_TILE
    for index in range(count):
        tile = keys[index] & 255
        slot = pop(&free)
        slots[tile] = slot
        state.tiles[slot] = old.tiles[tile]
        state.places[slot] = old.places[tile]
    for index in range(2):
        state.layings[index] = renumbered(old.layings[index], slots)
    state.lit = renumbered(old.lit, slots)
    state.kindled = renumbered(old.kindled, slots)
    state.refunded = renumbered(old.refunded, slots)
    state.trail = renumbered(old.trail, slots)
    for index in range(TRIBES):
        state.backs[index] = renumbered(old.backs[index], slots)
    state.knight.tile = slots[old.knight.tile]
    state.dragon.tile = slots[old.dragon.tile]
    state.dragon.gem_tile = slots[old.dragon.gem_tile]
    for index in range(PIECES):
        state.goblins.tiles[index] = slots[old.goblins.tiles[index]]
    for index in range(EGGS):
        state.goblins.eggs[index] = slots[old.goblins.eggs[index]]
    for index in range(state.depth):
        state.tasks[index].tile = slots[old.tasks[index].tile]


cdef inline void sort_hands(State* state) noexcept nogil:
    cdef uint32_t[CROSS_TILES] keys
    cdef int index
    for index in range(state.cave.tile_count):
        keys[index] = state.cave.tiles[index]
    sort_actions(keys, state.cave.tile_count)
    for index in range(state.cave.tile_count):
        state.cave.tiles[index] = keys[index]

    for index in range(min(state.cave.card_count, <int>HAND)):
        keys[index] = state.cave.cards[index]
    sort_actions(keys, state.cave.card_count)
    for index in range(min(state.cave.card_count, <int>HAND)):
        state.cave.cards[index] = keys[index]

    for index in range(EGGS):
        keys[index] = state.goblins.eggs[index] << 8 | state.fight.egg_sizes[index]
    sort_actions(keys, EGGS)
    for index in range(EGGS):
        state.goblins.eggs[index] = keys[index] >> 8
        state.fight.egg_sizes[index] = keys[index] & 255


cdef inline const char* canonicalize(const Setup* setup, State* state) noexcept nogil:
    # Forgets the order in which things were drawn, and undated tiles laid. No rule depends on it.
    sort_tiles(state)
    sort_hands(state)
    memset(&state.tasks[state.depth], 0, (MAX_TASKS - state.depth) * sizeof(Task))
    return rebuild(setup, state)
