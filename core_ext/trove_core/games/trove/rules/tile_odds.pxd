# The odds of the tiles that nobody, or only the Cave, has seen (S2, H1, H6).
#
# Ordinary tiles of one back are interchangeable, so all the difficulty is in the Pit and the Pool:
# they are not in the cross, and their own backs are unknown. Each lies either under a dark tile
# of one of the three backs or off the board. That makes 16 cases, and the weight of a case is the
# number of ways to deal the unseen tiles that agree with it.
from libc.stdint cimport uint64_t

from trove_core.bits cimport bit, find_shorts, has, lowest, nth, pop, size
from trove_core.games.trove.actions cimport Outcomes, weigh
from trove_core.games.trove.rules.board cimport back_of, dark_tiles
from trove_core.games.trove.setup cimport Setup
from trove_core.games.trove.state cimport State
from trove_core.games.trove.vocabulary cimport (
    A_BACK, A_DRAW_TILE, A_REVEAL, CROSS_TILES, ENTRANCE, ORDINARY_TILES, PIT, POOL, TRIBES,
    TileSet, back_in, content_of, face_in, tile_code,
)
from trove_core.rng cimport Rng, below


cdef enum:
    THE_PIT = ORDINARY_TILES    # their bits in State.unseen
    THE_POOL
    ELSEWHERE = TRIBES          # in place of a back: seen already, or off the board
    CASES = 16                  # 4 * the Pit's back + the Pool's


cdef struct Odds:
    double cases[CASES]
    double total
    int spare[TRIBES]           # unseen ordinary tiles, less dark tiles; as low as -2
    int hiding_places[TRIBES]   # dark tiles outside the cross


cdef inline TileSet unknown_tiles(const State* state) noexcept nogil:
    # The dark tiles that have no face in this state.
    cdef TileSet dark = dark_tiles(state), unknown = 0
    cdef int tile
    while dark:
        tile = pop(&dark)
        if state.tiles[tile].face == 0:
            unknown |= bit(tile)
    return unknown


cdef inline void weigh_cases(const Setup* setup, const State* state, TileSet dark,
                             Odds* odds) noexcept nogil:
    # `dark` is the unknown tiles.
    # For one back, with k of the two under its dark tiles, the ways are hiding places P k times
    # unseen! / (spare + k)!. What is the same for every k is left out. A tile that is off the
    # board may have any of three backs.
    cdef double[3][3] ways
    cdef int back, spare, room, second, third
    cdef int pit_unseen = has(state.unseen, THE_PIT), pool_unseen = has(state.unseen, THE_POOL)
    cdef int both_unseen = pit_unseen & pool_unseen
    cdef double alone, together, apart
    for back in range(TRIBES):
        spare = size(state.unseen & setup.with_back[back]) - size(dark & state.backs[back])
        room = size(dark & state.backs[back] & ~state.cross)
        odds.spare[back] = spare
        odds.hiding_places[back] = room
        ways[back][0] = (spare + 1) * (spare + 2) if spare >= 0 else 0
        ways[back][1] = room * (spare + 2) if spare >= -1 else 0
        ways[back][2] = room * (room - 1) if spare >= -2 else 0
    odds.total = odds.cases[CASES - 1] = 9 * ways[0][0] * ways[1][0] * ways[2][0]
    for back in range(TRIBES):
        second, third = (back + 1) % TRIBES, (back + 2) % TRIBES
        alone = 3 * ways[back][1] * ways[second][0] * ways[third][0]
        together = both_unseen * ways[back][2] * ways[second][0] * ways[third][0]
        apart = both_unseen * ways[back][1] * ways[second][1] * ways[third][0]
        odds.cases[4 * back + ELSEWHERE] = pit_unseen * alone
        odds.cases[4 * ELSEWHERE + back] = pool_unseen * alone
        odds.cases[4 * back + back] = together
        odds.cases[4 * back + second] = odds.cases[4 * second + back] = apart
        odds.total += (pit_unseen + pool_unseen) * alone + together + 2 * apart


cdef inline double pit_weight(const Odds* odds, int back) noexcept nogil:
    cdef const double* row = &odds.cases[4 * back]
    return row[0] + row[1] + row[2] + row[3]


cdef inline double pool_weight(const Odds* odds, int back) noexcept nogil:
    cdef const double* column = &odds.cases[back]
    return column[0] + column[4] + column[8] + column[12]


cdef inline uint64_t unseen_ordinary(const State* state) noexcept nogil:
    return state.unseen & (bit(ORDINARY_TILES) - 1)


cdef inline uint64_t candidates(const Setup* setup, const State* state, int tile,
                                int back) noexcept nogil:
    # The ordinary tiles that could be in this slot. S3: the centre is never a Pillar.
    return state.unseen & setup.with_back[back] & ~(setup.pillars if tile == ENTRANCE else 0)


cdef inline void list_backs(const Setup* setup, const State* state,
                            Outcomes* outcomes) noexcept nogil:
    # Of the next tile, when there is no Cave.
    cdef Odds odds
    cdef int back
    cdef double specials
    if state.placed < CROSS_TILES:
        for back in range(TRIBES):
            weigh(outcomes, A_BACK, back,
                  size(candidates(setup, state, state.placed, back)) - size(state.backs[back]))
        return
    weigh_cases(setup, state, dark_tiles(state), &odds)
    specials = (has(state.unseen, THE_PIT) * pit_weight(&odds, ELSEWHERE)
                + has(state.unseen, THE_POOL) * pool_weight(&odds, ELSEWHERE))
    for back in range(TRIBES):
        weigh(outcomes, A_BACK, back, specials + 3 * (
            odds.spare[back] * odds.total + pit_weight(&odds, back) + pool_weight(&odds, back)))


cdef inline void list_faces(const Setup* setup, const State* state, TileSet unknown, int tile,
                            Outcomes* outcomes) noexcept nogil:
    # Of one of the unknown tiles.
    cdef int back = back_of(state, tile)
    cdef uint64_t tiles = candidates(setup, state, tile, back)
    cdef int count = size(tiles)
    cdef double pit = 0, pool = 0, rest = 1
    cdef Odds odds
    if state.unseen >> THE_PIT and not has(state.cross, tile):
        weigh_cases(setup, state, unknown, &odds)
        pit = pit_weight(&odds, back)
        pool = pool_weight(&odds, back)
        rest = odds.total * odds.hiding_places[back] - pit - pool
    while tiles:
        weigh(outcomes, A_REVEAL, face_in(setup.tiles[pop(&tiles)]), rest / count)
    weigh(outcomes, A_REVEAL, setup.pit_face, pit)
    weigh(outcomes, A_REVEAL, setup.pool_face, pool)


cdef inline uint64_t drawable(const State* state) noexcept nogil:
    # S2: the Pit and the Pool join the stack after the cross is laid.
    return unseen_ordinary(state) if state.placed < CROSS_TILES else state.unseen


cdef inline int special_face(const Setup* setup, int index) noexcept nogil:
    return setup.pit_face if index == THE_PIT else setup.pool_face


cdef inline void list_tile_draws(const Setup* setup, const State* state,
                                 Outcomes* outcomes) noexcept nogil:
    # The Cave's. Every tile on the board has its face, so the unseen ones are the stack.
    cdef uint64_t tiles = drawable(state)
    cdef int index, back
    while tiles:
        index = pop(&tiles)
        if index < ORDINARY_TILES:
            weigh(outcomes, A_DRAW_TILE, setup.tiles[index], TRIBES)
        else:
            for back in range(TRIBES):
                weigh(outcomes, A_DRAW_TILE, tile_code(back, special_face(setup, index)), 1)


cdef inline int random_member(uint64_t members, Rng* rng) noexcept nogil:
    return nth(members, below(rng, size(members)))


cdef inline int code_of(const Setup* setup, int index, Rng* rng) noexcept nogil:
    if index < ORDINARY_TILES:
        return setup.tiles[index]
    return tile_code(below(rng, TRIBES), special_face(setup, index))


cdef inline bint take_unseen(const Setup* setup, State* state, int code) noexcept nogil:
    # False if the set has no such tile left, which only outside data can ask for.
    cdef uint64_t tiles = state.unseen & setup.with_back[back_in(code)]
    cdef int index = THE_PIT if content_of(code) == PIT else THE_POOL
    if content_of(code) == PIT or content_of(code) == POOL:
        tiles = state.unseen & bit(index) if face_in(code) == special_face(setup, index) else 0
    else:
        tiles &= find_shorts(setup.tiles, ORDINARY_TILES, code)
    if tiles:
        state.unseen ^= bit(lowest(tiles))
    return tiles != 0
