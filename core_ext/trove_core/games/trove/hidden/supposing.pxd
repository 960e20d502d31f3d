# The stand-ins of a view: one for each way that the secret which the next step turns on could lie.
#
# A step turns on at most one seat's secret. Of the rest, the rules read only how many goblin cards
# are in the deck and whether the Cave holds a set (H7), so those two are filled in any way that
# fits, and all else stays blank.
from libc.stdint cimport uint64_t

from trove_core.bits cimport bit, has, pop
from trove_core.games.trove cimport vocabulary as v
from trove_core.games.trove.actions cimport Outcomes, outcomes_in
from trove_core.games.trove.hidden.canonical cimport rebuild
from trove_core.games.trove.hidden.sampling cimport deal_tiles, tiles_are_allowed
from trove_core.games.trove.rules.board cimport back_of
from trove_core.games.trove.rules.tile_odds cimport (
    Odds, drawable, list_faces, special_face, take_unseen, unknown_tiles, weigh_cases,
)
from trove_core.games.trove.rules.tile_supply cimport holds_set, is_urgent
from trove_core.games.trove.rules.travel cimport can_pay
from trove_core.games.trove.rules.tribes cimport hidden_cards, losing_tribe
from trove_core.games.trove.setup cimport Setup
from trove_core.games.trove.state cimport State, Task, Tribe, top
from trove_core.games.trove.vocabulary cimport (
    CAVE, CLAW, CROSS_TILES, DRAGON, FLAME, GEM_3, GEM_TRAP, GOBLINS, HAND, ORDINARY_TILES, SIZES,
    TILES, TRIBES, WING, tile_code,
)
from trove_core.rng cimport Rng, seeded
from trove_core.rules cimport Action, StandIns, add_stand_in, arguments_of


cdef inline int code_with_back(const Setup* setup, int index, int back) noexcept nogil:
    # Only the Pit and the Pool may have any back.
    if index < ORDINARY_TILES:
        return setup.tiles[index]
    return tile_code(back, special_face(setup, index))


cdef inline bint fill_hand(const Setup* setup, State* state, int slot, uint64_t among,
                           bint as_set) noexcept nogil:
    # The Cave's tiles from `slot` on, such that enough are left for the dark ones on the board.
    cdef Odds odds
    cdef int index
    weigh_cases(setup, state, unknown_tiles(state), &odds)
    if odds.total <= 0:
        return False
    if slot == state.cave.tile_count:
        return holds_set(&state.cave) if as_set else tiles_are_allowed(state)
    among &= drawable(state)
    while among:
        index = pop(&among)
        state.cave.tiles[slot] = code_with_back(setup, index, 0)
        state.unseen ^= bit(index)
        if fill_hand(setup, state, slot + 1, among, as_set):
            return True
        state.unseen ^= bit(index)
    return False


cdef inline int take_card(State* state, int size, int onward) noexcept nogil:
    # From the deck: one of this size, or else of the next that it has in the direction `onward`.
    while state.deck[size - 1] == 0:
        size += onward
    state.deck[size - 1] -= 1
    return size


cdef inline void fill_tribe(State* state, int piece, bint richest) noexcept nogil:
    cdef Tribe* tribe = &state.goblins.tribes[piece]
    cdef int _card, size
    for _card in range(tribe.count - tribe.cards[0] - tribe.cards[1] - tribe.cards[2]):
        size = take_card(state, SIZES, -1) if richest else take_card(state, 1, 1)
        tribe.cards[size - 1] += 1


cdef inline void suppose(const Setup* setup, State* state, StandIns* found) noexcept nogil:
    # Fills in what is still blank and may be read, and keeps the state if that can be done.
    cdef int piece
    for piece in range(TRIBES):
        fill_tribe(state, piece, False)
    if top(state).kind == v.T_ASSIGN and not state.goblins.drawn:
        state.goblins.drawn = take_card(state, 1, 1)
    if (state.cave.tile_count == 0 or state.cave.tiles[0]
            or fill_hand(setup, state, 0, state.unseen, False)):
        add_stand_in(found, state)


cdef inline void suppose_lays(const Setup* setup, const State* view,
                              StandIns* found) noexcept nogil:
    # For each back, a hand from which a tile with that back may be laid (S3, V5).
    cdef State state
    cdef uint64_t firsts, calm = 0
    cdef int index, back
    for index in range(TILES):
        if view.placed < CROSS_TILES or not is_urgent(code_with_back(setup, index, 0)):
            calm |= bit(index)
    for back in range(TRIBES):
        firsts = drawable(view) & (setup.with_back[back] | ~(bit(ORDINARY_TILES) - 1))
        if view.placed == 0:
            firsts &= ~setup.pillars
        while firsts:
            index = pop(&firsts)
            state = view[0]
            state.cave.tiles[0] = code_with_back(setup, index, back)
            state.unseen ^= bit(index)
            if fill_hand(setup, &state, 1, calm if has(calm, index) else state.unseen, False):
                suppose(setup, &state, found)
                break


cdef inline void suppose_draws(const Setup* setup, const State* view,
                               StandIns* found) noexcept nogil:
    # A hand and a stack from which the draw can make no set, and another from which it can (V6).
    cdef State state
    cdef Odds odds
    cdef Rng rng = seeded(0, 0)
    cdef int as_set, held = view.cave.tile_count
    for as_set in range(1 + (held == HAND - 1 and view.placed >= CROSS_TILES)):
        state = view[0]
        state.cave.tile_count += 1
        state.cave.unchecked = False
        if fill_hand(setup, &state, 0, state.unseen, as_set):
            weigh_cases(setup, &state, unknown_tiles(&state), &odds)
            deal_tiles(setup, &state, &odds, unknown_tiles(&state), 0, &rng)
            state.cave.tile_count, state.cave.tiles[held] = held, 0
            rebuild(setup, &state)
            suppose(setup, &state, found)


cdef inline void suppose_faces(const Setup* setup, const State* view, int tile,
                               StandIns* found) noexcept nogil:
    cdef State state
    cdef Action[TILES] faces
    cdef double[TILES] weights
    cdef Outcomes listed = outcomes_in(faces, weights)
    cdef int index
    list_faces(setup, view, unknown_tiles(view), tile, &listed)
    for index in range(listed.count):
        state = view[0]
        state.tiles[tile].face = arguments_of(faces[index])
        take_unseen(setup, &state, tile_code(back_of(view, tile), state.tiles[tile].face))
        suppose(setup, &state, found)


cdef inline void suppose_cave_cards(const Setup* setup, const State* view,
                                    StandIns* found) noexcept nogil:
    # The cards that it keeps are never read, so copies of the one that it plays stand for them.
    cdef State state
    cdef int kind, slot
    for kind in range(setup.cave_cards.kinds):
        state = view[0]
        for slot in range(min(view.cave.card_count, <int>HAND)):
            state.cave.cards[slot] = setup.cave_cards.cards[kind]
        suppose(setup, &state, found)


cdef inline void suppose_dragon_hands(const Setup* setup, const State* view,
                                      StandIns* found) noexcept nogil:
    cdef State state
    cdef int claws, flames, count = view.dragon.count
    for claws in range(min(count, <int>setup.dragon_cards[<int>CLAW]) + 1):
        for flames in range(max(count - claws - setup.dragon_cards[<int>WING], 0),
                            min(count - claws, <int>setup.dragon_cards[<int>FLAME]) + 1):
            state = view[0]
            state.dragon.cards = [claws, flames, count - claws - flames]
            suppose(setup, &state, found)


cdef inline void suppose_gems(const Setup* setup, const State* view,
                              StandIns* found) noexcept nogil:
    cdef State state
    cdef int gem
    for gem in range(GEM_3, GEM_TRAP + 1):
        if has(view.dragon.gem_choices, gem - 1):
            state = view[0]
            state.dragon.gem = gem
            suppose(setup, &state, found)


cdef inline void suppose_tribe_hands(const Setup* setup, const State* view, int piece,
                                     StandIns* found) noexcept nogil:
    cdef State state
    cdef const Task* task = top(view)
    cdef Tribe* tribe = &state.goblins.tribes[piece]
    cdef int[SIZES] extra
    cdef int ones, twos, size, hidden = hidden_cards(&view.goblins.tribes[piece])
    for ones in range(min(hidden, <int>view.deck[0]) + 1):
        for twos in range(max(hidden - ones - view.deck[2], 0),
                          min(hidden - ones, <int>view.deck[1]) + 1):
            state = view[0]
            extra = [ones, twos, hidden - ones - twos]
            for size in range(SIZES):
                tribe.cards[size] += extra[size]
                state.deck[size] -= extra[size]
            if task.kind != v.T_PAY or can_pay(tribe.cards, task, task.count):
                suppose(setup, &state, found)


cdef inline void suppose_richest_tribes(const Setup* setup, const State* view,
                                        StandIns* found) noexcept nogil:
    # A tribe's richest hand has every route and every summons that another has.
    cdef State state
    cdef int piece
    for piece in range(TRIBES):
        state = view[0]
        fill_tribe(&state, piece, True)
        suppose(setup, &state, found)


cdef inline void suppose_top_cards(const Setup* setup, const State* view,
                                   StandIns* found) noexcept nogil:
    # For each size, the tribes are filled with a card of it held back, if they can spare one.
    cdef State state
    cdef int size, piece, spare = view.deck[0] + view.deck[1] + view.deck[2]
    cdef bint held_back
    for piece in range(TRIBES):
        spare -= hidden_cards(&view.goblins.tribes[piece])
    for size in range(SIZES):
        state = view[0]
        held_back = spare > 0 and view.deck[size] > 0
        state.deck[size] -= held_back
        for piece in range(TRIBES):
            fill_tribe(&state, piece, False)
        state.deck[size] += held_back
        suppose(setup, &state, found)


cdef inline void list_stand_ins(const Setup* setup, const State* view, int viewer,
                                StandIns* found) noexcept nogil:
    cdef State state = view[0]
    cdef const Task* task = top(view)
    cdef int kind = task.kind
    cdef bint cave = setup.has_cave and viewer != setup.seats[<int>CAVE]
    cdef bint dragon = viewer != setup.seats[<int>DRAGON]
    cdef bint goblins = viewer != setup.seats[<int>GOBLINS]
    if cave and kind == v.T_CALL_TILE:
        suppose_lays(setup, view, found)
    elif cave and kind == v.T_DRAW_TILES:
        suppose_draws(setup, view, found)
    elif cave and kind == v.T_REVEAL:
        suppose_faces(setup, view, task.tile, found)
    elif cave and kind == v.T_EVENT:
        suppose_cave_cards(setup, view, found)
    elif dragon and kind in (v.T_DRAGON_TURN, v.T_DRAGON_LOSES):
        suppose_dragon_hands(setup, view, found)
    elif dragon and kind == v.T_GEM_REVEAL:
        suppose_gems(setup, view, found)
    elif goblins and kind in (v.T_PAY, v.T_SHOW):
        suppose_tribe_hands(setup, view, task.piece, found)
    elif goblins and kind == v.T_LOSE_CARDS:
        suppose_tribe_hands(setup, view, losing_tribe(view), found)
    elif goblins and kind in (v.T_GOBLINS_TURN, v.T_MOVE, v.T_RETREAT):
        suppose_richest_tribes(setup, view, found)
    elif goblins and kind in (v.T_WILD_DRAWS, v.T_LOOT_DRAWS):
        suppose_top_cards(setup, view, found)
    else:
        suppose(setup, &state, found)
