# The Knight's turn (K1, K2, K6, K9, K10).
from libc.stdint cimport uint32_t

from trove_core.bits cimport bit, has
from trove_core.games.trove.actions cimport Choices, offer, offer_if
from trove_core.games.trove.rules.arrival cimport enter, pit_holds
from trove_core.games.trove.rules.board cimport (
    exits_of, knight_exits, offer_sides, offer_tiles, open_gap, tile_at, tiles_left,
    trapdoor_links, walled_sides,
)
from trove_core.games.trove.rules.collapse cimport end_turn
from trove_core.games.trove.rules.health cimport (
    ability, full_health, heal, hurt_short_of_death, restore,
)
from trove_core.games.trove.rules.lighting cimport kindle
from trove_core.games.trove.rules.purse cimport funds, gem_gold, gems_may_pay, pay
from trove_core.games.trove.setup cimport Level, Setup, choice_of
from trove_core.games.trove.state cimport Knight, State, Task, purse_of, push, replace
from trove_core.games.trove.vocabulary cimport (
    ABILITY_HEAL, ABILITY_STEP, A_ATTACK, A_BOMB, A_BUY, A_END, A_PICK_UP_GEM, A_SPRINT, A_STEP,
    A_TAKE, A_TRAPDOOR, BUY_HEART, BUY_LEVEL, BUY_STEP, ENTRANCE, KNIGHT, KNIGHT_RETURNED, LEVELS,
    MAX_TALLY, NO_TILE, THE_KNIGHT, T_CALL_TILE, T_DUEL_ROLL, T_FIGHT, T_GEM_REVEAL, T_KNIGHT_TURN,
    T_LEVEL_CARD, T_PIT_ROLL, T_SPRINT, beside, opposite,
)


cdef enum:
    HEART_PRICE = 3
    STEP_PRICE = 1


cdef inline bint resolve_knight_start(const Setup* setup, State* state) noexcept nogil:
    # K11: steps and healing count as they stand now, whatever the Poison then sets aside.
    cdef int healing = ability(setup, state, ABILITY_HEAL)
    state.knight.steps = 1 + ability(setup, state, ABILITY_STEP)
    if state.knight.poisoned:
        hurt_short_of_death(state)
    heal(setup, state, healing)
    replace(state, T_KNIGHT_TURN)
    push(state, T_FIGHT)    # a stored position may have enemies on her tile: see `awaits_fight`
    if pit_holds(setup, state, state.knight.tile):
        push(state, T_PIT_ROLL)
    return True


cdef inline bint claim_return(State* state) noexcept nogil:
    # K1. It is asked between actions, so any fight that has begun is over.
    if state.knight.slew_dragon and state.knight.tile == ENTRANCE:
        state.cause = KNIGHT_RETURNED
        return True
    return False


cdef inline void end_knight_turn(const Setup* setup, State* state) noexcept nogil:
    cdef Knight* knight = &state.knight
    knight.steps = knight.sprints = 0
    knight.halted = knight.bought_heart = knight.used_pool = False
    state.refunded = 0
    purse_of(state, KNIGHT).credit = 0
    end_turn(setup, state)


cdef inline bint may_move(const Setup* setup, const State* state) noexcept nogil:
    return not state.knight.halted and not pit_holds(setup, state, state.knight.tile)


cdef inline bint has_sprint_left(const Setup* setup, const State* state) noexcept nogil:
    # R1
    return setup.sprints_per_turn == 0 or state.knight.sprints < setup.sprints_per_turn


cdef inline bint may_bomb(const Setup* setup, const State* state) noexcept nogil:
    # R2. If she is walled in she cannot make the move that would allow the next bomb.
    return state.knight.bombs and (
        setup.bombs_per_step == 0 or state.knight.recent_bombs < setup.bombs_per_step
        or knight_exits(state, state.knight.tile) == 0)


cdef inline bint may_attack(const State* state) noexcept nogil:
    # D10
    cdef int tile = state.knight.tile
    return state.dragon.out and has(bit(tile) | exits_of(state, tile), state.dragon.tile)


cdef inline int price_of(const Setup* setup, const State* state, int item) noexcept nogil:
    if item == BUY_LEVEL:
        return setup.levels[state.knight.level].cost
    return HEART_PRICE if item == BUY_HEART else STEP_PRICE


cdef inline void offer_purchase(const Setup* setup, const State* state, Choices* choices,
                                int item) noexcept nogil:
    cdef int gems, price = price_of(setup, state, item)
    for gems in range(state.knight.gems + 1):
        if (gems_may_pay(gems, state.knight.gems, price)
                and funds(state, KNIGHT) + gem_gold(gems) >= price):
            offer(choices, A_BUY, item | gems << 4)


cdef inline void list_knight_turn(const Setup* setup, const State* state,
                                  Choices* choices) noexcept nogil:
    cdef const Knight* knight = &state.knight
    cdef int side, tile = knight.tile
    cdef bint moving = may_move(setup, state)
    if moving:
        if knight.steps:
            for side in range(4):
                offer_if(choices, state.tiles[tile].exits[side] != NO_TILE, A_STEP, side)
            offer_tiles(state, choices, A_TRAPDOOR, trapdoor_links(state, tile))
        if knight.hearts > 1 and knight_exits(state, tile) and has_sprint_left(setup, state):
            offer(choices, A_SPRINT, 0)
        if may_bomb(setup, state):
            offer_sides(choices, A_BOMB, walled_sides(state, tile))
    if may_attack(state):
        offer(choices, A_ATTACK, 0)
    if state.dragon.gem_tile == tile:
        offer(choices, A_PICK_UP_GEM, 0)
    if knight.gems or funds(state, KNIGHT):
        if knight.hearts < full_health(setup, knight) and (
                tile == state.pool or not knight.bought_heart):
            offer_purchase(setup, state, choices, BUY_HEART)
        if moving:
            offer_purchase(setup, state, choices, BUY_STEP)
        if knight.level < LEVELS:
            offer_purchase(setup, state, choices, BUY_LEVEL)
    offer(choices, A_END, 0)


cdef inline void bomb(State* state, int side) noexcept nogil:
    cdef int tile = state.knight.tile
    cdef int beyond = state.tiles[tile].neighbours[side]
    cdef Task* task
    state.knight.bombs -= 1
    state.trail = 0
    open_gap(state, tile, side)
    if beyond != NO_TILE:
        kindle(state, bit(beyond))
    elif tiles_left(state):
        task = push(state, T_CALL_TILE)
        task.place = beside(state.places[tile], side)
        task.flag = True


cdef inline void buy(const Setup* setup, State* state, int item, int gems) noexcept nogil:
    pay(setup, state, KNIGHT, max(price_of(setup, state, item) - gem_gold(gems), 0))
    state.knight.gems &= ~gems
    if item == BUY_HEART:
        state.knight.hearts += 1
        # T7: hearts at the Pool do not use up the one a turn.
        state.knight.bought_heart |= state.knight.tile != state.pool
    elif item == BUY_STEP:
        state.knight.steps += state.knight.steps < MAX_TALLY
        state.trail |= bit(state.knight.tile)
    else:
        replace(state, T_LEVEL_CARD)


cdef inline void apply_knight_turn(const Setup* setup, State* state, int kind,
                                   uint32_t arguments) noexcept nogil:
    cdef Knight* knight = &state.knight
    if kind == A_STEP:
        knight.steps -= 1
        enter(state, state.tiles[knight.tile].exits[arguments], opposite(arguments), True)
    elif kind == A_TRAPDOOR:
        knight.steps -= 1
        enter(state, tile_at(state, arguments), 0, True)
    elif kind == A_SPRINT:
        knight.hearts -= 1
        knight.sprints += setup.sprints_per_turn != 0
        push(state, T_SPRINT)
    elif kind == A_BOMB:
        knight.recent_bombs += knight.recent_bombs < setup.bombs_per_step
        bomb(state, arguments)
    elif kind == A_ATTACK:
        push(state, T_DUEL_ROLL)
    elif kind == A_PICK_UP_GEM:
        push(state, T_GEM_REVEAL).piece = THE_KNIGHT
    elif kind == A_BUY:
        buy(setup, state, arguments & 15, arguments >> 4)
    else:
        end_knight_turn(setup, state)


cdef inline void list_level_cards(const Setup* setup, const State* state,
                                  Choices* choices) noexcept nogil:
    cdef const Level* level = &setup.levels[state.knight.level]
    cdef int index
    for index in range(level.count):
        offer(choices, A_TAKE, level.cards[index])


cdef inline void take_level_card(const Setup* setup, State* state, int card) noexcept nogil:
    cdef Knight* knight = &state.knight
    knight.cards[knight.level] = choice_of(&setup.levels[knight.level], card)
    knight.level += 1
    restore(setup, knight)
    end_knight_turn(setup, state)
