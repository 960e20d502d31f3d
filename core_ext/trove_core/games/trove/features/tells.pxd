# What the network sees when it forms beliefs: the public facts that hint at each secret.
#
# A Cave keeps a Pillar back until it may choose the space. So what tells most is how a tile was
# laid, and how many tiles the Cave had drawn since it last chose. How it has played so far tells
# whether this Cave is one that cares.
from libc.stdint cimport uint64_t

from trove_core.bits cimport bit, has, pop, size
from trove_core.dealing cimport HOLDER_FEATURES, TABLE_FEATURES, THING_FEATURES, Secrets
from trove_core.features cimport Writer, coarse, flag, put, put_each, put_if, writer_at
from trove_core.games.trove cimport vocabulary as v
from trove_core.games.trove.heuristic.estimates cimport grid_distance, hits_to_die
from trove_core.games.trove.hidden.believing cimport (
    AS_GEM, FIRST_CAVE_CARD, FIRST_DRAGON_CARD, FIRST_GEM, FIRST_SIZE, IN_CAVES_CARDS,
    IN_DRAGONS_HAND, IN_FIRST_TRIBE, IN_HAND, IN_STACK, face_of, tiles_are_believed,
)
from trove_core.games.trove.rules.board cimport (
    back_of, dark_tiles, neighbours_of, occupied_tiles, tiles_left,
)
from trove_core.games.trove.rules.tile_odds cimport unknown_tiles
from trove_core.games.trove.rules.tile_supply cimport is_urgent
from trove_core.games.trove.rules.tribes cimport hidden_cards
from trove_core.games.trove.setup cimport Effects, Setup, effects_in
from trove_core.games.trove.state cimport State, Tribe, find_task, laying_of, purse_of
from trove_core.games.trove.vocabulary cimport (
    CAVE, CROSS_TILES, DRAGON, DRAGON_CARDS, GEM_TRAP, GOBLINS, HAND, LAID_SET,
    NO_TILE, ORDINARY_TILES, ORIGIN, PILLAR, SIZES, TILES, TRIBES, TileSet, amount_of, back_in,
    content_of, effect_of, shape_of,
)


# The first row of each list of questions. Each has room to grow.
cdef enum:
    TABLE_ROW = 1
    SLOT_ROW = 256
    SUPPLY_ROW = 640
    CARDS_ROW = 768
    THING_ROW = 1024
    BELIEF_ROWS = 1216

cdef enum:
    IN_CROSS = LAID_SET + 1     # in place of a Laying
    WAYS = IN_CROSS + 1
    CONTENTS = v.PIT + 1
    SHAPES = v.DEAD_END + 1


cdef struct Past:
    TileSet called, chosen, sets
    TileSet picked      # chosen, or in a set
    TileSet seen        # lit or removed
    TileSet pillars     # of those
    TileSet urgent      # likewise (V5)
    int events          # how many are seen
    int reach           # of the tile that is farthest from the Entrance


cdef inline Past recall(const State* state) noexcept nogil:
    cdef Past past
    cdef int tile, face
    past.picked, past.sets = state.layings[1], state.layings[1] & state.layings[0]
    past.called, past.chosen = state.layings[0] & ~past.sets, past.picked & ~past.sets
    past.seen = (bit(state.placed) - 1) & ~dark_tiles(state)
    past.pillars = past.urgent = past.events = past.reach = 0
    for tile in range(state.placed):
        face = state.tiles[tile].face if has(past.seen, tile) else 0
        past.pillars |= <TileSet>(content_of(face) == PILLAR) << tile
        past.urgent |= <TileSet>is_urgent(face) << tile
        past.events += content_of(face) == v.EVENT
        if has(state.present, tile):
            past.reach = max(past.reach, grid_distance(state.places[tile], ORIGIN))
    return past


cdef inline TileSet laid_before(const State* state, int tile) noexcept nogil:
    # Of a dated tile. One whose order is forgotten is taken to be older.
    return state.present & (~state.dated | (bit(tile) - 1))


cdef inline int share(int part, int whole) noexcept nogil:
    # In fifths, and by how much there is to go on: 20 answers.
    return min(5 * part // max(whole, 1), 4) + 5 * ((whole > 1) + (whole > 3) + (whole > 7))


cdef inline void put_placing_style(const State* state, const Past* past,
                                   Writer* out) noexcept nogil:
    cdef TileSet tiles = past.picked & state.dated & state.present, earlier, around
    cdef int count = size(tiles), lone = 0, outermost = 0, chained = 0, in_the_dark = 0
    cdef int tile, farthest
    while tiles:
        tile = pop(&tiles)
        earlier = laid_before(state, tile)
        around = neighbours_of(state, tile) & earlier
        lone += size(around) <= 1
        chained += around & past.picked != 0
        in_the_dark += around & state.lit == 0
        farthest = 0
        while earlier:
            farthest = max(farthest, grid_distance(state.places[pop(&earlier)], ORIGIN))
        outermost += grid_distance(state.places[tile], ORIGIN) >= farthest
    put_if(out, count, share(lone, count), 20)
    put_if(out, count, share(outermost, count), 20)
    put_if(out, count, share(chained, count), 20)
    put_if(out, count, share(in_the_dark, count), 20)


cdef inline void put_table(const Setup* setup, const State* state, const Past* past,
                           Secrets* secrets) noexcept nogil:
    cdef Writer out = writer_at(secrets.table, TABLE_FEATURES, TABLE_ROW)
    cdef bint remembered = past.called | past.picked != 0
    put(&out, setup.has_dragon + 2 * setup.has_cave, 4)
    put(&out, coarse(state.round), 13)
    put(&out, tiles_left(state) // 3 if not state.collapse
        else 13 + (TILES - size(state.present)) // 4, 20)
    put_if(&out, setup.has_cave, remembered + 2 * (state.dated != 0), 4)
    put_if(&out, remembered,
           4 * size(past.pillars & past.called) + size(past.pillars & past.picked), 16)
    put_if(&out, remembered, size(past.seen & past.called) // 2, 10)
    put_if(&out, remembered, size(past.seen & past.chosen), 8)
    put_if(&out, remembered, size(past.chosen) - state.round + 2, 12)
    put_if(&out, setup.has_cave, purse_of(state, CAVE).count, 6)
    put_placing_style(state, past, &out)


cdef inline void put_wait(const State* state, const Past* past, int tile, bint applies, int ways,
                          int way, Writer* out) noexcept nogil:
    # How many tiles the Cave had drawn, as it laid this one, since it last had a free choice of
    # both tile and space; and what became of that choice.
    cdef TileSet known = state.dated & (past.called | past.picked)
    cdef int last = tile - 1, drawn, outcome = 0
    while last >= CROSS_TILES and has(known & ~(past.sets | past.chosen & ~past.urgent), last):
        last -= 1
    applies &= last < CROSS_TILES or has(known, last)
    drawn = tile - last
    if last < CROSS_TILES or has(past.sets, last):
        drawn += HAND - 1
    else:
        outcome = 1 + has(past.seen, last) + has(past.pillars, last)
    put_if(out, applies, 11 * way + min(coarse(drawn) - 1, 10), 11 * ways)
    put_if(out, applies, outcome, 4)


cdef inline int first_of_set(const State* state, const Past* past, int tile) noexcept nogil:
    # One set may follow another at once.
    cdef int first = tile
    while has(past.sets & state.dated, first - 1):
        first -= 1
    return tile - (tile - first) % HAND


cdef inline void put_set_mates(const State* state, TileSet mates, Writer* out) noexcept nogil:
    # V6: the tile shares a shape or a content with those of its set that are seen.
    cdef uint64_t shapes = 0, contents = 0
    cdef int face, count = size(mates)
    while mates:
        face = state.tiles[pop(&mates)].face
        shapes |= bit(shape_of(face))
        contents |= bit(content_of(face))
    put_each(out, shapes << SHAPES * (size(contents) > 1) if size(shapes) == 1 else 0, 2 * SHAPES)
    put_each(out, contents << CONTENTS * (size(shapes) > 1) if size(contents) == 1 else 0,
             2 * CONTENTS)
    put_if(out, count, count - 1, 2)


cdef inline void put_slot(const State* state, const Past* past, int tile,
                          Secrets* secrets) noexcept nogil:
    cdef Writer out = writer_at(secrets.holders[tile], HOLDER_FEATURES, SLOT_ROW)
    cdef int way = IN_CROSS if has(state.cross, tile) else laying_of(state, tile)
    cdef bint dated = has(state.dated, tile), picked = has(past.picked, tile)
    cdef bint in_set = dated and way == LAID_SET
    cdef int first = first_of_set(state, past, tile) if in_set else tile
    cdef int away = grid_distance(state.places[tile], ORIGIN)
    cdef TileSet around = neighbours_of(state, tile)
    cdef TileSet later = around & ~laid_before(state, tile)
    cdef TileSet rivals = dark_tiles(state) & state.backs[back_of(state, tile)] & ~bit(tile)
    put(&out, way, WAYS)
    put_wait(state, past, first, dated, 4, way, &out)
    put_if(&out, dated, coarse(TILES - 1 - tile) + 17 * picked, 34)
    put_if(&out, dated, coarse(state.placed - 1 - tile), 17)
    put_if(&out, in_set, tile - first, HAND)
    put_set_mates(state, (bit(HAND) - 1) << first & past.sets & past.seen if in_set else 0, &out)
    put(&out, 4 * way + size(around) - 1, 4 * WAYS)
    put_if(&out, dated, 5 * picked + size(around & ~later), 10)
    put_if(&out, dated, 3 * picked + min(size(later & past.picked), 2), 6)
    put(&out, 3 * picked + min(size(around & state.lit), 2), 6)
    put(&out, 9 * picked + min(away, 8), 18)
    put(&out, 5 * picked + min(past.reach - away, 4), 10)
    put(&out, 8 * picked + min(grid_distance(state.places[tile],
                                             state.places[state.knight.tile]), 7), 16)
    put_if(&out, state.collapse and size(state.present) < TILES, size(around) - 1, 4)
    put(&out, size(rivals & past.picked), 7)
    put(&out, size(rivals & ~past.picked), 7)
    put_if(&out, way == IN_CROSS, v.heading(ORIGIN, state.places[tile]), 4)
    flag(&out, has(occupied_tiles(state), tile))


cdef inline void put_supply(const State* state, const Past* past, int holder,
                            Secrets* secrets) noexcept nogil:
    cdef Writer out = writer_at(secrets.holders[holder], HOLDER_FEATURES, SUPPLY_ROW)
    cdef bint in_hand = holder == IN_HAND
    put(&out, 17 * in_hand + min(coarse(tiles_left(state)), 16), 34)
    put_wait(state, past, state.placed, in_hand, 1, 0, &out)
    put_if(&out, in_hand, state.cave.tile_count - 1, HAND)
    flag(&out, in_hand and find_task(state, v.T_PLACE_SET) != NULL)
    flag(&out, in_hand and has(past.sets, state.placed - 1))
    put_if(&out, not in_hand, size(past.picked & dark_tiles(state)), 16)


cdef inline void put_tribe(const State* state, int piece, Writer* out) noexcept nogil:
    cdef const Tribe* tribe = &state.goblins.tribes[max(piece, 0)]
    cdef int other, larger = 0, tile = state.goblins.tiles[max(piece, 0)]
    cdef bint applies = piece >= 0
    for other in range(TRIBES):
        larger += state.goblins.tribes[other].count > tribe.count
    put_if(out, applies, TRIBES * piece + larger, TRIBES * TRIBES)
    put_if(out, applies, coarse(hidden_cards(tribe)), 13)
    for other in range(SIZES):
        put_if(out, applies, tribe.known[other], 4)
    put_if(out, applies, 0 if tile == NO_TILE else 1 + has(state.goblins.spawned, max(piece, 0)), 3)


cdef inline void put_gem(const State* state, bint applies, Writer* out) noexcept nogil:
    cdef int tile = state.dragon.gem_tile
    cdef bint placed = applies and tile != NO_TILE
    cdef TileSet near = bit(tile) | neighbours_of(state, tile) if placed else 0
    put_if(out, applies, state.dragon.gem_choices, 8)
    put_if(out, placed, state.dragon.gem_claim, GEM_TRAP + 1)
    put_if(out, placed, grid_distance(state.places[tile], state.places[state.knight.tile])
           if placed else 0, 6)
    put_if(out, placed, size(near & occupied_tiles(state)), 3)
    flag(out, placed and has(state.lit, tile))


cdef inline void put_cards(const Setup* setup, const State* state, const Past* past, int holder,
                           Secrets* secrets) noexcept nogil:
    cdef Writer out = writer_at(secrets.holders[holder], HOLDER_FEATURES, CARDS_ROW)
    cdef bint of_dragon = holder == IN_DRAGONS_HAND, of_cave = holder == IN_CAVES_CARDS
    put(&out, holder - IN_DRAGONS_HAND, IN_FIRST_TRIBE - IN_DRAGONS_HAND + 1)
    put(&out, state.turn, v.ROLES)
    put(&out, hits_to_die(setup, state) // 2, 10)
    put(&out, state.knight.level - 1, v.LEVELS)
    put_if(&out, of_cave, past.events, 8)
    put_if(&out, of_dragon, coarse(state.dragon.count), 13)
    put_if(&out, of_dragon, state.dragon.count - state.round + 6, 14)
    put_if(&out, of_dragon, (state.dragon.tile != NO_TILE) + (state.pit != NO_TILE)
           + state.dragon.out, 4)
    put_if(&out, of_dragon, purse_of(state, DRAGON).gold, 6)
    put_tribe(state, holder - IN_FIRST_TRIBE, &out)
    put_gem(state, holder == AS_GEM, &out)


cdef inline void put_thing(const Setup* setup, int thing, uint64_t holders,
                           Secrets* secrets) noexcept nogil:
    cdef Writer out = writer_at(secrets.things[thing], THING_FEATURES, THING_ROW)
    cdef int index, face = face_of(setup, thing) if thing < TILES else 0
    cdef bint is_card = thing >= FIRST_CAVE_CARD
    cdef uint64_t kinds = 0, large = 0
    cdef Effects effects
    effects.count = 0
    if is_card:
        effects = effects_in(&setup.cave_cards, setup.cave_cards.cards[thing - FIRST_CAVE_CARD])
    for index in range(effects.count):
        kinds |= bit(effect_of(effects.each[index]))
        large |= <uint64_t>(amount_of(effects.each[index]) > 1) << effect_of(effects.each[index])
    secrets.may_be_in[thing] = holders
    put_if(&out, face, content_of(face), CONTENTS)
    put_if(&out, face, shape_of(face), SHAPES)
    flag(&out, is_urgent(face))
    put_if(&out, thing >= FIRST_SIZE and not is_card, thing - FIRST_SIZE,
           FIRST_CAVE_CARD - FIRST_SIZE)
    put_each(&out, kinds, 1 << v.AMOUNT_SHIFT)
    put_each(&out, large, 1 << v.AMOUNT_SHIFT)
    flag(&out, is_card and not kinds)


cdef inline void put_tiles(const Setup* setup, const State* state, const Past* past,
                           bint with_hand, Secrets* secrets) noexcept nogil:
    cdef TileSet dark = unknown_tiles(state), tiles = dark
    cdef uint64_t things = state.unseen if dark or with_hand else 0
    cdef int thing
    while tiles:
        put_slot(state, past, pop(&tiles), secrets)
    put_supply(state, past, IN_HAND, secrets)
    put_supply(state, past, IN_STACK, secrets)
    while things:
        thing = pop(&things)
        tiles = state.backs[back_in(setup.tiles[thing])] if thing < ORDINARY_TILES else dark
        put_thing(setup, thing, dark & tiles | bit(IN_HAND) | bit(IN_STACK), secrets)


cdef inline void put_hand(const Setup* setup, const State* state, const Past* past, int first,
                          int kinds, uint64_t holders, Secrets* secrets) noexcept nogil:
    cdef int thing
    for thing in range(first, first + kinds):
        put_thing(setup, thing, holders, secrets)
    while holders:
        put_cards(setup, state, past, pop(&holders), secrets)


cdef inline void secret_features(const Setup* setup, const State* state, int viewer,
                                 Secrets* secrets) noexcept nogil:
    cdef Past past = recall(state)
    cdef uint64_t tribes = 0
    cdef int piece
    put_table(setup, state, &past, secrets)
    if tiles_are_believed(setup, state):
        put_tiles(setup, state, &past, viewer != setup.seats[<int>CAVE], secrets)
    if state.cave.card_count and viewer != setup.seats[<int>CAVE]:
        put_hand(setup, state, &past, FIRST_CAVE_CARD, setup.cave_cards.kinds, bit(IN_CAVES_CARDS),
                 secrets)
    if state.dragon.count and viewer != setup.seats[<int>DRAGON]:
        put_hand(setup, state, &past, FIRST_DRAGON_CARD, DRAGON_CARDS, bit(IN_DRAGONS_HAND),
                 secrets)
    if state.dragon.gem_choices and viewer != setup.seats[<int>DRAGON]:
        put_hand(setup, state, &past, FIRST_GEM, GEM_TRAP, bit(AS_GEM), secrets)
    for piece in range(TRIBES if viewer != setup.seats[<int>GOBLINS] else 0):
        if hidden_cards(&state.goblins.tribes[piece]):
            tribes |= bit(IN_FIRST_TRIBE + piece)
    put_hand(setup, state, &past, FIRST_SIZE, SIZES, tribes, secrets)
