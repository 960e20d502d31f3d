# Fills in the secrets of a view, each at its odds (H1 to H6).
from libc.stdint cimport uint64_t

from trove_core.bits cimport Byte, bit, pop
from trove_core.games.trove.rules.cave_cards cimport cave_cards_left
from trove_core.games.trove.rules.chance cimport size_at
from trove_core.games.trove.rules.tile_odds cimport (
    CASES, ELSEWHERE, THE_PIT, THE_POOL, Odds, code_of, drawable, random_member, special_face,
    unknown_tiles, weigh_cases,
)
from trove_core.games.trove.rules.tile_supply cimport hand_matches, holds_set
from trove_core.games.trove.rules.travel cimport can_pay
from trove_core.games.trove.rules.tribes cimport hidden_cards
from trove_core.games.trove.setup cimport Setup
from trove_core.games.trove.state cimport State, Task, Tribe, find_task
from trove_core.games.trove.vocabulary cimport (
    CAVE, CROSS_TILES, DRAGON, DRAGON_CARDS, ENTRANCE, GOBLINS, MAX_DECK, PILLAR, SIZES, TRIBES,
    T_ASSIGN, T_PAY, T_PLACE_SET, TileSet, content_of, face_in,
)
from trove_core.rng cimport Rng, below, pick_weighted, unit


cdef enum:
    # V6 may call for one particular hand, of the 7,140 that 36 tiles can make.
    MAX_DEALS = 500000


cdef inline void deal_tiles(const Setup* setup, State* state, const Odds* odds, TileSet dark,
                            int hand, Rng* rng) noexcept nogil:
    cdef TileSet tiles
    cdef int which = pick_weighted(rng, odds.cases, CASES)
    cdef int index, back, tile
    for index in range(THE_PIT, THE_POOL + 1):
        back = which // 4 if index == THE_PIT else which % 4
        if back != ELSEWHERE:
            tile = random_member(dark & state.backs[back] & ~state.cross, rng)
            state.tiles[tile].face = special_face(setup, index)
            state.unseen ^= bit(index)
            dark ^= bit(tile)
    for back in range(TRIBES):
        tiles = dark & state.backs[back]
        while tiles:
            index = random_member(state.unseen & setup.with_back[back], rng)
            state.tiles[pop(&tiles)].face = face_in(setup.tiles[index])
            state.unseen ^= bit(index)
    for tile in range(hand):
        index = random_member(drawable(state), rng)
        state.cave.tiles[tile] = code_of(setup, index, rng)
        state.unseen ^= bit(index)


cdef inline bint tiles_are_allowed(const State* state) noexcept nogil:
    # S3 and V6 are rules, so a sample obeys them. It need not explain V5 (H6).
    if state.placed and content_of(state.tiles[ENTRANCE].face) == PILLAR:
        return False
    if find_task(state, T_PLACE_SET) != NULL:
        return hand_matches(&state.cave)
    return state.placed < CROSS_TILES or state.cave.unchecked or not holds_set(&state.cave)


cdef inline bint sample_tiles(const Setup* setup, State* state, bint with_hand,
                              Rng* rng) noexcept nogil:
    # The Cave's own view needs this too, if a front end has left out what it would remember.
    cdef uint64_t unseen = state.unseen
    cdef TileSet dark = unknown_tiles(state)
    cdef Odds odds
    cdef int _deal
    weigh_cases(setup, state, dark, &odds)
    for _deal in range(MAX_DEALS):
        state.unseen = unseen
        deal_tiles(setup, state, &odds, dark, state.cave.tile_count if with_hand else 0, rng)
        if tiles_are_allowed(state) or not (dark or with_hand):
            return True
    return False


cdef inline void sample_cave_cards(const Setup* setup, State* state, Rng* rng) noexcept nogil:
    cdef double[MAX_DECK] weights
    cdef int index, kind
    for kind in range(setup.cave_cards.kinds):
        weights[kind] = cave_cards_left(setup, &state.cave, kind)
    for index in range(state.cave.card_count):
        kind = pick_weighted(rng, weights, setup.cave_cards.kinds)
        state.cave.cards[index] = setup.cave_cards.cards[kind]
        weights[kind] -= 1


cdef inline double ways_to_choose(int count, int among) noexcept nogil:
    cdef double ways = 1
    cdef int index
    for index in range(count):
        ways = ways * (among - index) / (index + 1)
    return ways


cdef inline bint sample_paying_tribe(State* state, const Task* task, Rng* rng) noexcept nogil:
    # A tribe that has begun to pay can finish. That may need a hand too rare to find by dealing
    # again, so each hand that can pay is weighed, and one is kept as in reservoir sampling.
    cdef Tribe* tribe = &state.goblins.tribes[task.piece]
    cdef int hidden = hidden_cards(tribe), size, ones, twos
    cdef Byte[SIZES] extra
    cdef Byte[SIZES] cards
    cdef Byte[SIZES] kept = [0, 0, 0]
    cdef double weight, total = 0
    for ones in range(min(hidden, state.deck[0]) + 1):
        for twos in range(max(hidden - ones - state.deck[2], 0),
                          min(hidden - ones, state.deck[1]) + 1):
            extra = [ones, twos, hidden - ones - twos]
            weight = 1
            for size in range(SIZES):
                cards[size] = tribe.known[size] + extra[size]
                weight *= ways_to_choose(extra[size], state.deck[size])
            if can_pay(cards, task, task.count):
                total += weight
                if unit(rng) * total < weight:
                    kept = extra
    for size in range(SIZES):
        tribe.cards[size] += kept[size]
        state.deck[size] -= kept[size]
    return total > 0


cdef inline int deal_goblin_card(State* state, Rng* rng) noexcept nogil:
    cdef int size = size_at(state, below(rng, state.deck[0] + state.deck[1] + state.deck[2]))
    state.deck[size - 1] -= 1
    return size


cdef inline bint sample_goblins(State* state, Rng* rng) noexcept nogil:
    cdef const Task* payment = find_task(state, T_PAY)
    cdef Tribe* tribe
    cdef int piece, _card
    if payment != NULL and (payment.count or payment.extra):
        if not sample_paying_tribe(state, payment, rng):
            return False
    for piece in range(TRIBES):
        tribe = &state.goblins.tribes[piece]
        for _card in range(tribe.count - tribe.cards[0] - tribe.cards[1] - tribe.cards[2]):
            tribe.cards[deal_goblin_card(state, rng) - 1] += 1
    if find_task(state, T_ASSIGN) != NULL:
        state.goblins.drawn = deal_goblin_card(state, rng)
    return True


cdef inline void sample_dragon(const Setup* setup, State* state, Rng* rng) noexcept nogil:
    cdef double[DRAGON_CARDS] weights
    cdef int _index, card
    for card in range(DRAGON_CARDS):
        weights[card] = setup.dragon_cards[card]
    for _index in range(state.dragon.count):
        card = pick_weighted(rng, weights, DRAGON_CARDS)
        state.dragon.cards[card] += 1
        weights[card] -= 1
    # Its claim may be a lie, so it counts for nothing.
    if state.dragon.gem_choices:
        state.dragon.gem = 1 + random_member(state.dragon.gem_choices, rng)


cdef inline bint sample(const Setup* setup, State* state, int viewer, Rng* rng) noexcept nogil:
    # Without a Cave nobody knows the dark tiles, so they stay undrawn until they are lit.
    cdef bint found = True
    if setup.has_cave:
        found = sample_tiles(setup, state, viewer != setup.seats[<int>CAVE], rng)
        if viewer != setup.seats[<int>CAVE]:
            sample_cave_cards(setup, state, rng)
    if setup.has_dragon and viewer != setup.seats[<int>DRAGON]:
        sample_dragon(setup, state, rng)
    if viewer != setup.seats[<int>GOBLINS]:
        found &= sample_goblins(state, rng)
    return found
