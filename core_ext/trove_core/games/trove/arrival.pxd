# What happens when the Knight enters a tile (K4, T1 to T8), cave cards included.
from libc.stdint cimport uint32_t

from trove_core.bits cimport bit, has
from trove_core.games.trove.actions cimport A_EVENT, Choices, Outcomes, offer_once, weigh
from trove_core.games.trove.board cimport content_at, neighbours_of
from trove_core.games.trove.dice cimport dice_showing
from trove_core.games.trove.health cimport bathe, cross_spikes, heal, hurt, weaken
from trove_core.games.trove.lighting cimport kindle, kindle_through
from trove_core.games.trove.purse cimport goblin_deck_size, lose_gold, turn_over
from trove_core.games.trove.setup cimport Setup
from trove_core.games.trove.state cimport (
    MAX_TALLY, T_ARRIVE, T_CAVE_DRAWS, T_EVENT, T_FIGHT, T_LOOT_DRAWS, T_PIT_ROLL, T_WILD_DRAWS,
    Cave, State, Task, finish, push,
)
from trove_core.games.trove.vocabulary cimport (
    AMBUSH, DAMAGE, EMPTY, ENTRANCE, EVENT, EVENT_CARD, FIND_LOOT, HAND, HEAL, LIGHT_ADJACENT,
    LOSE_GOLD, POISON, POOL, SPIKES, TO_ENTRANCE, WILD, WOUNDED, amount_of, effect_of,
)


cdef inline bint pit_holds(const Setup* setup, const State* state, int tile) noexcept nogil:
    # T8
    return tile == state.pit and not setup.has_dragon and not state.knight.slew_dragon


cdef inline void enter(State* state, int tile, int side, bint stepped) noexcept nogil:
    # `side` is the one she comes in by, if the tile is dark. K7: the fight comes last.
    cdef Task* task
    state.knight.tile = tile
    push(state, T_FIGHT)
    task = push(state, T_ARRIVE)
    task.extra = stepped
    if not has(state.lit, tile):
        task.flag = True
        kindle_through(state, tile, side)


cdef inline bint resolve_arrive(const Setup* setup, State* state, const Task* task) noexcept nogil:
    cdef int tile = state.knight.tile
    cdef int content = content_at(state, tile)
    cdef bint explored = task.flag, stepped = task.extra
    finish(state)
    if content == EMPTY:
        if stepped and not has(state.refunded, tile):
            state.refunded |= bit(tile)
            state.knight.steps += state.knight.steps < MAX_TALLY
    elif content == WILD and explored:
        push(state, T_WILD_DRAWS).count = 1
    elif content == EVENT and explored:
        state.knight.halted = True
        push(state, T_EVENT)
    elif content == SPIKES:
        cross_spikes(setup, state, 1)
    elif content == POOL:
        bathe(setup, state)
    elif pit_holds(setup, state, tile):
        push(state, T_PIT_ROLL)
    return True


cdef inline void apply_pit_roll(State* state, uint32_t roll) noexcept nogil:
    state.knight.slew_dragon = dice_showing(roll, 6) > 0
    finish(state)


cdef inline bint resolve_public_draws(const Setup* setup, State* state,
                                      const Task* task) noexcept nogil:
    return (task.count == 0 or goblin_deck_size(setup, state) == 0) and finish(state)


cdef inline void apply_public_draw(State* state, Task* task, int size) noexcept nogil:
    # For a wild goblin, an ambush or loot. T2: an event card counts as nothing.
    task.count -= 1
    if size != EVENT_CARD:
        state.deck[size - 1] -= 1
        if task.kind == T_WILD_DRAWS:
            state.fight.wild[size - 1] += 1
        else:
            turn_over(state, size, False)


cdef inline int cave_cards_left(const Setup* setup, const Cave* cave, int kind) noexcept nogil:
    cdef int index, left = setup.cave_cards.counts[kind]
    for index in range(HAND):
        left -= cave.cards[index] == setup.cave_cards.effects[kind]
    return left


cdef inline void list_cave_draws(const Setup* setup, const State* state, int action_kind,
                                 Outcomes* outcomes) noexcept nogil:
    cdef int kind
    for kind in range(setup.cave_cards.kinds):
        weigh(outcomes, action_kind, setup.cave_cards.effects[kind],
              cave_cards_left(setup, &state.cave, kind))


cdef inline void list_cave_cards(const State* state, Choices* choices) noexcept nogil:
    cdef int index
    for index in range(state.cave.card_count):
        offer_once(choices, A_EVENT, state.cave.cards[index])


cdef inline void draw_cave_card(State* state, int effect) noexcept nogil:
    state.cave.cards[state.cave.card_count] = effect
    state.cave.card_count += 1


cdef inline void replace_cave_card(State* state, int effect) noexcept nogil:
    cdef Cave* cave = &state.cave
    cdef int index = 0
    while cave.cards[index] != effect:
        index += 1
    cave.card_count -= 1
    cave.cards[index] = cave.cards[cave.card_count]
    cave.cards[cave.card_count] = 0
    push(state, T_CAVE_DRAWS)


cdef inline void apply_event(const Setup* setup, State* state, int card) noexcept nogil:
    cdef int effect = effect_of(card), amount = amount_of(card)
    finish(state)
    if effect == FIND_LOOT:
        push(state, T_LOOT_DRAWS).count = amount
    elif effect == HEAL:
        heal(setup, state, amount)
    elif effect == LIGHT_ADJACENT:
        kindle(state, neighbours_of(state, state.knight.tile))
    elif effect == AMBUSH:
        push(state, T_WILD_DRAWS).count = amount
    elif effect == DAMAGE:
        hurt(setup, state, amount)
    elif effect == POISON:
        state.knight.poisoned = True
    elif effect == WOUNDED and not state.knight.wounded:
        state.knight.wounded = True
        weaken(state)
    elif effect == LOSE_GOLD:
        lose_gold(setup, state, amount)
    elif effect == TO_ENTRANCE:
        state.knight.tile = ENTRANCE
    if setup.has_cave:
        replace_cave_card(state, card)
