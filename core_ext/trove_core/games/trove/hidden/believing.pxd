# Fills in the secrets of a view by beliefs (H6). It is the twin of sampling.pxd, whose odds it has
# if every leaning is 1. The core's dealing.pxd explains the terms.
from libc.stdint cimport uint64_t

from trove_core.bits cimport bit, has, pop, size
from trove_core.dealing cimport Dealer, Options, add_option, holder_in, pick_holder, pick_thing
from trove_core.games.trove.hidden.canonical cimport canonicalize
from trove_core.games.trove.hidden.sampling cimport (
    deal_goblin_card, sample_goblins, sample_tiles, tiles_are_allowed,
)
from trove_core.games.trove.rules.board cimport back_of, tile_at
from trove_core.games.trove.rules.cave_cards cimport cave_cards_left
from trove_core.games.trove.rules.tile_odds cimport (
    ELSEWHERE, THE_PIT, THE_POOL, Odds, code_of, pit_weight, special_face, unknown_tiles,
    weigh_cases,
)
from trove_core.games.trove.setup cimport Setup
from trove_core.games.trove.state cimport State, Tribe, find_task
from trove_core.games.trove.vocabulary cimport (
    CAVE, DRAGON, DRAGON_CARDS, ENTRANCE, GEM_TRAP, GOBLINS, ORDINARY_TILES, SIZES, TILES,
    TRIBES, T_ASSIGN, T_PAY, TileSet, back_in, face_in, tile_code,
)
from trove_core.rng cimport Rng, below


# The things: the tiles of the Setup, and then each of these kinds.
cdef enum:
    FIRST_SIZE = TILES
    FIRST_DRAGON_CARD = FIRST_SIZE + SIZES
    FIRST_GEM = FIRST_DRAGON_CARD + DRAGON_CARDS
    FIRST_CAVE_CARD = FIRST_GEM + GEM_TRAP

# The holders: the slots of the board, and then these.
cdef enum:
    IN_HAND = TILES
    IN_STACK
    IN_DRAGONS_HAND
    IN_CAVES_CARDS
    AS_GEM
    IN_FIRST_TRIBE

cdef enum:
    # The hand is dealt without regard to V6. About one in eight is a set.
    MOST_TRIES = 40


cdef struct Room:
    # Where the unseen tiles can still go.
    TileSet dark
    int hand
    int stack
    uint64_t stacked        # the tiles that have gone there
    uint64_t true_hand      # the tiles of the true hand that are not yet dealt


cdef inline int face_of(const Setup* setup, int index) noexcept nogil:
    return face_in(setup.tiles[index]) if index < ORDINARY_TILES else special_face(setup, index)


cdef inline bint is_tile(const Setup* setup, int index, int code) noexcept nogil:
    # The Pit and the Pool may have any back.
    return code == setup.tiles[index] if index < ORDINARY_TILES else (
        face_in(code) == special_face(setup, index))


cdef inline void mark_true_holders(const Setup* setup, const State* state, const State* truth,
                                   int index, Room* room, Options* options) noexcept nogil:
    # Tiles that are alike share their places out at random. The last options are off the board.
    cdef uint64_t others = state.unseen, held = room.true_hand
    cdef int option, holder, tile, alike = 0, in_hand = 0
    while others:
        tile = pop(&others)
        alike += tile == index or tile < ORDINARY_TILES and is_tile(setup, index, setup.tiles[tile])
    while held:
        in_hand += is_tile(setup, index, truth.cave.tiles[pop(&held)])
    for option in range(options.count):
        holder = holder_in(options.pairs[option])
        if holder < TILES:
            tile = tile_at(truth, state.places[holder])
            options.truths[option] = is_tile(
                setup, index, tile_code(back_of(truth, tile), truth.tiles[tile].face))
        else:
            options.truths[option] = in_hand if holder == IN_HAND else alike
        alike -= <int>options.truths[option]


cdef inline void strike_from_true_hand(const Setup* setup, const State* truth, int index,
                                       Room* room) noexcept nogil:
    cdef int held = 0
    while not (has(room.true_hand, held) and is_tile(setup, index, truth.cave.tiles[held])):
        held += 1
    room.true_hand ^= bit(held)


cdef inline void offer_slots(Options* options, int index, TileSet tiles,
                             double odds) noexcept nogil:
    while tiles:
        add_option(options, index, pop(&tiles), odds, 0)


cdef inline int place_tile(const Setup* setup, State* state, int index, double off_board,
                           Room* room, Options* options, Dealer* dealer) noexcept nogil:
    # `options` has its places on the board. Returns the back that it lies under, or ELSEWHERE.
    cdef int holder
    if off_board:
        off_board /= room.hand + room.stack
        add_option(options, index, IN_HAND, off_board * room.hand, 0)
        add_option(options, index, IN_STACK, off_board * room.stack, 0)
    if dealer.truth != NULL:
        mark_true_holders(setup, state, <const State*>dealer.truth, index, room, options)
    holder = pick_holder(dealer, options)
    if holder == IN_STACK:
        room.stack -= 1
        room.stacked |= bit(index)
    elif holder == IN_HAND:
        room.hand -= 1
        state.cave.tiles[room.hand] = code_of(setup, index, dealer.rng)
        if dealer.truth != NULL:
            strike_from_true_hand(setup, <const State*>dealer.truth, index, room)
    else:
        room.dark ^= bit(holder)
        state.tiles[holder].face = face_of(setup, index)
    state.unseen ^= bit(index)
    return back_of(state, holder) if holder < TILES else ELSEWHERE


cdef inline void place_pit_and_pool(const Setup* setup, State* state, Room* room,
                                    Dealer* dealer) noexcept nogil:
    # tile_odds.pxd explains the cases.
    cdef double[4] by_back
    cdef Options options
    cdef Odds odds
    cdef TileSet tiles
    cdef int index, back, pit = ELSEWHERE
    options.count = 0
    weigh_cases(setup, state, room.dark, &odds)
    for index in range(THE_PIT, THE_POOL + 1):
        if not has(state.unseen, index):
            continue
        for back in range(4):
            by_back[back] = (pit_weight(&odds, back) if index == THE_PIT
                             else odds.cases[4 * pit + back])
        for back in range(TRIBES):
            tiles = room.dark & state.backs[back] & ~state.cross
            offer_slots(&options, index, tiles, by_back[back] / max(size(tiles), 1))
        pit = place_tile(setup, state, index, by_back[<int>ELSEWHERE], room, &options, dealer)


cdef inline void place_tiles(const Setup* setup, State* state, TileSet dark, int hand,
                             Dealer* dealer) noexcept nogil:
    # Those that matter most go first, since the last must take what is left.
    cdef Room room
    cdef Options options
    cdef uint64_t things
    cdef TileSet tiles
    cdef int index, back, turn
    room.dark, room.hand, room.stack = dark, hand, size(state.unseen) - size(dark) - hand
    room.stacked, room.true_hand = 0, bit(hand) - 1
    options.count = 0
    place_pit_and_pool(setup, state, &room, dealer)
    for turn in range(2):
        things = state.unseen if turn else state.unseen & setup.pillars
        while things and (room.dark or room.hand):
            index = pop(&things)
            back = back_in(setup.tiles[index])
            tiles = room.dark & state.backs[back]
            offer_slots(&options, index, tiles, 1)
            place_tile(setup, state, index,
                       size(state.unseen & setup.with_back[back]) - options.count, &room, &options,
                       dealer)
    state.unseen |= room.stacked


cdef inline bint tiles_are_believed(const Setup* setup, const State* state) noexcept nogil:
    # While the cross is laid only the Cave decides, and other odds hold (S2, S3).
    return setup.has_cave and has(state.lit, ENTRANCE)


cdef inline bint believe_tiles(const Setup* setup, State* state, bint with_hand,
                               Dealer* dealer) noexcept nogil:
    cdef uint64_t unseen = state.unseen
    cdef TileSet dark = unknown_tiles(state)
    cdef int _try
    if not tiles_are_believed(setup, state):
        return sample_tiles(setup, state, with_hand, dealer.rng)
    if not (dark or with_hand):
        return True
    # Training fits a single deal, so the odds are those of a single deal too.
    for _try in range(1 if dealer.tally != NULL else MOST_TRIES):
        state.unseen = unseen
        place_tiles(setup, state, dark, state.cave.tile_count if with_hand else 0, dealer)
        if tiles_are_allowed(state):
            return True
    return False


cdef inline void believe_cave_cards(const Setup* setup, State* state,
                                    Dealer* dealer) noexcept nogil:
    cdef const State* truth = <const State*>dealer.truth
    cdef Options options
    cdef int index, kind, left
    options.count = 0
    for index in range(state.cave.card_count):
        for kind in range(setup.cave_cards.kinds):
            left = cave_cards_left(setup, &state.cave, kind)
            add_option(&options, FIRST_CAVE_CARD + kind, IN_CAVES_CARDS, left,
                       0 if truth == NULL else left - cave_cards_left(setup, &truth.cave, kind))
        kind = pick_thing(dealer, &options) - FIRST_CAVE_CARD
        state.cave.cards[index] = setup.cave_cards.cards[kind]


cdef inline void believe_dragon(const Setup* setup, State* state, Dealer* dealer) noexcept nogil:
    cdef const State* truth = <const State*>dealer.truth
    cdef Options options
    cdef int _index, card, gem, dealt
    options.count = 0
    for _index in range(state.dragon.count):
        for card in range(DRAGON_CARDS):
            dealt = state.dragon.cards[card]
            add_option(&options, FIRST_DRAGON_CARD + card, IN_DRAGONS_HAND,
                       setup.dragon_cards[card] - dealt,
                       0 if truth == NULL else truth.dragon.cards[card] - dealt)
        state.dragon.cards[pick_thing(dealer, &options) - FIRST_DRAGON_CARD] += 1
    if state.dragon.gem_choices:
        for gem in range(GEM_TRAP):
            add_option(&options, FIRST_GEM + gem, AS_GEM, has(state.dragon.gem_choices, gem),
                       truth != NULL and truth.dragon.gem == gem + 1)
        state.dragon.gem = 1 + pick_thing(dealer, &options) - FIRST_GEM


cdef inline bint believe_goblins(State* state, Dealer* dealer) noexcept nogil:
    cdef const State* truth = <const State*>dealer.truth
    cdef Options options
    cdef Tribe* tribe
    cdef int piece, _card, index
    if find_task(state, T_PAY) != NULL:
        # The payer's hand must be able to pay. The Goblins are to move, so no search needs this.
        return sample_goblins(state, dealer.rng)
    options.count = 0
    for piece in range(TRIBES):
        tribe = &state.goblins.tribes[piece]
        for _card in range(tribe.count - tribe.cards[0] - tribe.cards[1] - tribe.cards[2]):
            for index in range(SIZES):
                add_option(&options, FIRST_SIZE + index, IN_FIRST_TRIBE + piece, state.deck[index],
                           0 if truth == NULL
                           else truth.goblins.tribes[piece].cards[index] - tribe.cards[index])
            index = pick_thing(dealer, &options) - FIRST_SIZE
            tribe.cards[index] += 1
            state.deck[index] -= 1
    if find_task(state, T_ASSIGN) != NULL:
        state.goblins.drawn = deal_goblin_card(state, dealer.rng)
    return True


cdef inline bint believe(const Setup* setup, State* state, int viewer,
                         Dealer* dealer) noexcept nogil:
    cdef bint found = True
    if setup.has_cave:
        found = believe_tiles(setup, state, viewer != setup.seats[<int>CAVE], dealer)
        if viewer != setup.seats[<int>CAVE]:
            believe_cave_cards(setup, state, dealer)
    if setup.has_dragon and viewer != setup.seats[<int>DRAGON]:
        believe_dragon(setup, state, dealer)
    if viewer != setup.seats[<int>GOBLINS]:
        found &= believe_goblins(state, dealer)
    return found


cdef inline void forget_layings(const Setup* setup, State* state, Rng* rng) noexcept nogil:
    # As a view from outside may: the order, how they were laid, or both; of all, or up to a point.
    cdef TileSet kept = 0 if below(rng, 3) else ~(bit(below(rng, TILES)) - 1)
    cdef int what = below(rng, 5)
    if what != 0:
        state.dated &= kept
    if what not in (1, 2):
        state.layings[0] &= kept
        state.layings[1] &= kept
    canonicalize(setup, state)
