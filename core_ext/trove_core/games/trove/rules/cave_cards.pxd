# The cave cards: the deck, the Cave's hand, and what each card does to the Knight (T3, V2).
from trove_core.games.trove cimport vocabulary as v
from trove_core.games.trove.actions cimport Choices, Outcomes, offer_once, weigh
from trove_core.games.trove.rules.board cimport neighbours_of
from trove_core.games.trove.rules.health cimport heal, hurt, hurt_short_of_death
from trove_core.games.trove.rules.lighting cimport kindle
from trove_core.games.trove.rules.purse cimport lose_gold
from trove_core.games.trove.setup cimport Setup
from trove_core.games.trove.state cimport Cave, State, finish, push
from trove_core.games.trove.vocabulary cimport (
    A_EVENT, ENTRANCE, HAND, T_CAVE_DRAWS, T_LOOT_DRAWS, T_WILD_DRAWS, amount_of, effect_of,
)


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


cdef inline void apply_cave_card(const Setup* setup, State* state, int card) noexcept nogil:
    cdef int effect = effect_of(card), amount = amount_of(card)
    finish(state)
    if effect == v.CAVE_LOOT:
        push(state, T_LOOT_DRAWS).count = amount
    elif effect == v.CAVE_HEAL:
        heal(setup, state, amount)
    elif effect == v.CAVE_LIGHT:
        kindle(state, neighbours_of(state, state.knight.tile))
    elif effect == v.CAVE_AMBUSH:
        push(state, T_WILD_DRAWS).count = amount
    elif effect == v.CAVE_DAMAGE:
        hurt(setup, state, amount)
    elif effect == v.CAVE_POISON:
        state.knight.poisoned = True
    elif effect == v.CAVE_WOUNDED and not state.knight.wounded:
        state.knight.wounded = True
        hurt_short_of_death(state)
    elif effect == v.CAVE_LOSE_GOLD:
        lose_gold(setup, state, amount)
    elif effect == v.CAVE_ENTRANCE:
        state.knight.tile = ENTRANCE
    if setup.has_cave:
        replace_cave_card(state, card)
