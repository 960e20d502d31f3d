# The Dragon's turn and its cards (D2 to D5, D8, D9).
from libc.stdint cimport uint32_t, uint64_t

from trove_core.bits cimport bit, has
from trove_core.games.trove.actions cimport Choices, Outcomes, offer, offer_if, weigh
from trove_core.games.trove.rules.board cimport (
    dark_tiles, offer_tiles, open_gap, tile_at, walled_sides,
)
from trove_core.games.trove.rules.collapse cimport end_turn
from trove_core.games.trove.rules.effects cimport next_effect
from trove_core.games.trove.rules.fight cimport hungry_is_guarded
from trove_core.games.trove.rules.flight cimport (
    bound_for_pit, burrows_from, flights_from, fly, moves_to_pit, tiles_hit,
)
from trove_core.games.trove.rules.gems cimport may_place_gem
from trove_core.games.trove.rules.lighting cimport kindle
from trove_core.games.trove.rules.purse cimport funds, pay
from trove_core.games.trove.rules.tribes cimport leave_board, mark_cards_lost
from trove_core.games.trove.setup cimport Effects, Play, Setup
from trove_core.games.trove.state cimport Dragon, State, Task, finish, purse_of, push, replace
from trove_core.games.trove.vocabulary cimport (
    A_BUY, A_DRAW_DRAGON, A_EAT, A_END, A_FLY, A_PLACE_GEM, A_PLAY, BUY_CARD, CLAW, DRAGON,
    DRAGON_CARDS, FLAME, HOBGOBLIN, HUNGRY, MAX_MOVES, NO_TILE, OGRE, OUT, PIECES, PLAY_BREAK,
    PLAY_BURN, PLAY_EAT, PLAY_LIGHT, PLAY_LIGHT_ANY, PLAY_MOVE, PLAY_ROTATE, TRIBES, TROLL,
    T_BREAK_WALL, T_DRAGON_DRAWS, T_DRAGON_PLAY, T_DRAGON_TURN, T_DUEL_ROLL, T_EAT_MONSTER,
    T_EAT_ROLL, T_GEM_CHOICE, T_IMPACT, T_LIGHT_CHOICE, T_LOSE_CARDS, T_ROTATE_CHOICE, T_SURROUND,
    UNDERGROUND, WING, TileSet, amount_of, effect_of,
)


cdef enum:
    CARD_PRICE = 5
    STARTING_CARDS = 3
    FIXED_PLAYS = 2             # come before those of the component set
    ONE_WING = 1 << 2 * WING    # the arguments of A_PLAY


cdef inline void start_dragon_turn(State* state) noexcept nogil:
    if state.dragon.tile == NO_TILE:
        state.dragon.tile = state.knight.tile
    state.dragon.moves = 1
    push(state, T_DRAGON_TURN)
    push(state, T_DRAGON_DRAWS).count = 1


cdef inline int dragon_deck_size(const Setup* setup, const State* state) noexcept nogil:
    return (setup.dragon_cards[<int>CLAW] + setup.dragon_cards[<int>FLAME]
            + setup.dragon_cards[<int>WING] - state.dragon.count)


cdef inline bint resolve_dragon_draws(const Setup* setup, State* state,
                                      const Task* task) noexcept nogil:
    return (task.count == 0 or dragon_deck_size(setup, state) == 0) and finish(state)


cdef inline void list_dragon_draws(const Setup* setup, const State* state,
                                   Outcomes* outcomes) noexcept nogil:
    cdef int card
    for card in range(DRAGON_CARDS):
        weigh(outcomes, A_DRAW_DRAGON, card + 1,
              setup.dragon_cards[card] - state.dragon.cards[card])


cdef inline void draw_dragon_card(State* state, Task* task, int card) noexcept nogil:
    state.dragon.cards[card] += 1
    state.dragon.count += 1
    task.count -= 1


cdef inline void end_dragon_turn(const Setup* setup, State* state) noexcept nogil:
    state.dragon.moves = state.dragon.sated = purse_of(state, DRAGON).credit = 0
    end_turn(setup, state)


cdef inline bint resolve_dragon_turn(const Setup* setup, State* state) noexcept nogil:
    if state.dragon.sated:
        end_dragon_turn(setup, state)
        return True
    if bound_for_pit(state) and state.dragon.tile == state.pit:
        state.dragon.out = True
        state.trail = 0
        if state.knight.tile == state.pit:
            push(state, T_DUEL_ROLL).flag = True
        return True
    return False


cdef inline int cards_in(int cards, int card) noexcept nogil:
    return cards >> 2 * card & 3


cdef inline bint suits_depth(const State* state, const Play* play) noexcept nogil:
    return play.when & (OUT if state.dragon.out else UNDERGROUND) != 0


cdef inline bint has_target(const State* state, int effect) noexcept nogil:
    if effect == PLAY_LIGHT_ANY:
        return dark_tiles(state) != 0
    return effect != PLAY_BREAK or walled_sides(state, state.dragon.tile) != 0


cdef inline uint64_t sets_to_spare(const Dragon* dragon) noexcept nogil:
    # A set of the arguments of A_PLAY: any part of its hand but the whole (D2).
    cdef uint64_t sets = 1, fewer
    cdef int card, count, whole = 0
    for card in range(DRAGON_CARDS):
        fewer = sets
        for count in range(1, 4):
            sets |= fewer * (dragon.cards[card] >= count) << (count << 2 * card)
        whole |= min(dragon.cards[card], 3) << 2 * card
    if max(dragon.cards[<int>CLAW], dragon.cards[<int>FLAME], dragon.cards[<int>WING]) <= 3:
        sets ^= bit(whole)
    return sets


cdef inline void list_plays(const Setup* setup, const State* state,
                            Choices* choices) noexcept nogil:
    cdef uint64_t sets = sets_to_spare(&state.dragon)
    cdef const Play* play
    cdef int index
    for index in range(setup.play_count):
        play = &setup.plays[index]
        if play.effects.count != 1 or has_target(state, play.effects.each[0]):
            offer_if(choices, has(sets, play.cards) & suits_depth(state, play), A_PLAY, play.cards)


cdef inline void list_moves_to_pit(const State* state, Choices* choices) noexcept nogil:
    cdef const Dragon* dragon = &state.dragon
    cdef TileSet nearer
    cdef int moves = moves_to_pit(state, &nearer)
    if dragon.moves:
        offer_tiles(state, choices, A_FLY, burrows_from(state, dragon.tile) & nearer)
    elif moves <= min(dragon.cards[<int>WING], dragon.count - 1):
        offer(choices, A_PLAY, ONE_WING)
    else:
        offer(choices, A_END, 0)


cdef inline void list_dragon_turn(const Setup* setup, const State* state,
                                  Choices* choices) noexcept nogil:
    cdef const Dragon* dragon = &state.dragon
    if bound_for_pit(state):
        list_moves_to_pit(state, choices)
        return
    if dragon.moves:
        offer_tiles(state, choices, A_FLY, flights_from(state, dragon.tile) if dragon.out
                    else burrows_from(state, dragon.tile))
    if dragon.count > 1:
        list_plays(setup, state, choices)
    if may_place_gem(setup, state):
        offer(choices, A_PLACE_GEM, 0)
    if funds(state, DRAGON) >= CARD_PRICE and dragon_deck_size(setup, state):
        offer(choices, A_BUY, BUY_CARD)
    offer(choices, A_END, 0)


cdef inline int play_of(const Setup* setup, const State* state, int cards) noexcept nogil:
    cdef int index = 0
    while setup.plays[index].cards != cards or not suits_depth(state, &setup.plays[index]):
        index += 1
    return index


cdef inline void start_dragon_effect(const Setup* setup, State* state, int effect,
                                     int face) noexcept nogil:
    # D3: one roll of the impact die serves all the effects of a play. `face` is 0 before it.
    cdef Task* task
    if not has_target(state, effect):
        return
    if effect == PLAY_MOVE:
        state.dragon.moves += state.dragon.moves < MAX_MOVES
        state.trail |= bit(state.dragon.tile)
        return
    state.trail = 0
    if effect == PLAY_LIGHT_ANY:
        push(state, T_LIGHT_CHOICE)
    elif effect == PLAY_BREAK:
        push(state, T_BREAK_WALL)
    else:
        task = push(state, T_IMPACT)
        task.extra = effect_of(effect)
        task.count = amount_of(effect)
        if face:
            apply_impact(setup, state, task, face)


cdef inline bint resolve_dragon_play(const Setup* setup, State* state, Task* task) noexcept nogil:
    cdef const Effects* effects = &setup.plays[FIXED_PLAYS + task.count - 1].effects
    cdef int face = task.piece
    start_dragon_effect(setup, state, next_effect(state, task, effects), face)
    return True


cdef inline void play_cards(const Setup* setup, State* state, int cards) noexcept nogil:
    cdef int card, play = play_of(setup, state, cards)
    for card in range(DRAGON_CARDS):
        state.dragon.cards[card] -= cards_in(cards, card)
        state.dragon.count -= cards_in(cards, card)
    if setup.plays[play].effects.count == 1:
        start_dragon_effect(setup, state, setup.plays[play].effects.each[0], 0)
    elif setup.plays[play].effects.count:
        push(state, T_DRAGON_PLAY).count = play - FIXED_PLAYS + 1


cdef inline void apply_dragon_turn(const Setup* setup, State* state, int kind,
                                   uint32_t arguments) noexcept nogil:
    if kind == A_FLY:
        state.dragon.moves -= 1
        fly(state, tile_at(state, arguments))
    elif kind == A_PLAY:
        play_cards(setup, state, arguments)
    elif kind == A_PLACE_GEM:
        push(state, T_GEM_CHOICE)
    elif kind == A_BUY:
        pay(setup, state, DRAGON, CARD_PRICE)
        push(state, T_DRAGON_DRAWS).count = 1
    else:
        end_dragon_turn(setup, state)


cdef inline int pieces_among(const State* state, TileSet tiles) noexcept nogil:
    cdef int piece, pieces = 0
    for piece in range(PIECES):
        pieces |= has(tiles, state.goblins.tiles[piece]) << piece
    return pieces


cdef inline bint burns(const State* state, int monster) noexcept nogil:
    # Those that one point would kill.
    if monster == HUNGRY:
        return not hungry_is_guarded(state)
    return monster != HOBGOBLIN and monster != TROLL and monster != OGRE


cdef inline void apply_impact(const Setup* setup, State* state, Task* task,
                              int face) noexcept nogil:
    cdef TileSet tiles = tiles_hit(setup, state, face)
    cdef int piece, pieces = pieces_among(state, tiles), effect = task.extra
    if (task - 1).kind == T_DRAGON_PLAY:
        (task - 1).piece = face
    if effect == PLAY_EAT:
        for piece in range(TRIBES):
            if has(pieces, piece):
                mark_cards_lost(state, piece, task.count)
        replace(state, T_LOSE_CARDS).flag = True
    elif effect == PLAY_LIGHT:
        kindle(state, tiles)
        finish(state)
    elif effect == PLAY_BURN:
        for piece in range(TRIBES, PIECES):
            if has(pieces, piece) and burns(state, piece):
                leave_board(state, piece)
        finish(state)
    else:
        replace(state, T_ROTATE_CHOICE if effect == PLAY_ROTATE else T_EAT_MONSTER).count = face


cdef inline int monsters_hit(const Setup* setup, const State* state,
                             const Task* task) noexcept nogil:
    return pieces_among(state, tiles_hit(setup, state, task.count)) >> TRIBES << TRIBES


cdef inline void list_prey(const Setup* setup, const State* state, const Task* task,
                           Choices* choices) noexcept nogil:
    cdef int piece, pieces = monsters_hit(setup, state, task)
    for piece in range(TRIBES, PIECES):
        if has(pieces, piece):
            offer(choices, A_EAT, piece)


cdef inline void eat_monster(State* state, int monster) noexcept nogil:
    leave_board(state, monster)
    state.dragon.sated = True
    replace(state, T_EAT_ROLL)


cdef inline void break_wall(State* state, int side) noexcept nogil:
    # It lights nothing, but an edge that now opens on empty space gets its tile (K3).
    cdef int tile = state.dragon.tile
    open_gap(state, tile, side)
    finish(state)
    if has(state.lit, tile):
        push(state, T_SURROUND).tile = tile
