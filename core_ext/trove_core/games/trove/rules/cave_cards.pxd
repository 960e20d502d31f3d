# The cave cards: the deck, the Cave's hand, and what each card does to the Knight (T3, V2).
from trove_core.games.trove cimport vocabulary as v
from trove_core.games.trove.actions cimport Choices, Outcomes, offer_once, weigh
from trove_core.games.trove.rules.board cimport neighbours_of
from trove_core.games.trove.rules.effects cimport next_effect
from trove_core.games.trove.rules.health cimport heal, hurt, hurt_short_of_death
from trove_core.games.trove.rules.lighting cimport kindle
from trove_core.games.trove.rules.purse cimport lose_gold
from trove_core.games.trove.setup cimport Setup, effects_in
from trove_core.games.trove.state cimport Cave, State, Task, finish, push, replace, top
from trove_core.games.trove.vocabulary cimport (
    A_EVENT, ENTRANCE, HAND, T_CAVE_CARD, T_CAVE_DRAWS, T_FIGHT, T_LOOT_DRAWS, T_WILD_DRAWS,
    amount_of, effect_of, number_of,
)


cdef inline int cave_cards_left(const Setup* setup, const Cave* cave, int kind) noexcept nogil:
    cdef int index, left = setup.cave_cards.counts[kind]
    for index in range(HAND):
        left -= cave.cards[index] == setup.cave_cards.cards[kind]
    return left


cdef inline void list_cave_draws(const Setup* setup, const State* state, int action_kind,
                                 Outcomes* outcomes) noexcept nogil:
    cdef int kind
    for kind in range(setup.cave_cards.kinds):
        weigh(outcomes, action_kind, setup.cave_cards.cards[kind],
              cave_cards_left(setup, &state.cave, kind))


cdef inline void list_cave_cards(const State* state, Choices* choices) noexcept nogil:
    cdef int index
    for index in range(state.cave.card_count):
        offer_once(choices, A_EVENT, state.cave.cards[index])


cdef inline void draw_cave_card(State* state, int card) noexcept nogil:
    state.cave.cards[state.cave.card_count] = card
    state.cave.card_count += 1


cdef inline void replace_cave_card(State* state, int card) noexcept nogil:
    cdef Cave* cave = &state.cave
    cdef int index = 0
    while cave.cards[index] != card:
        index += 1
    cave.card_count -= 1
    cave.cards[index] = cave.cards[cave.card_count]
    cave.cards[cave.card_count] = 0
    push(state, T_CAVE_DRAWS)


cdef inline void start_cave_effect(const Setup* setup, State* state, int code) noexcept nogil:
    cdef int effect = effect_of(code), amount = amount_of(code)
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


cdef inline void apply_cave_card(const Setup* setup, State* state, int card) noexcept nogil:
    finish(state)
    if number_of(card) == 0:
        start_cave_effect(setup, state, card)
    elif effects_in(&setup.cave_cards, card).count:
        push(state, T_CAVE_CARD).count = number_of(card)
    if setup.has_cave:
        replace_cave_card(state, card)


cdef inline bint resolve_cave_card(const Setup* setup, State* state, Task* task) noexcept nogil:
    # The card rests on the fight that ends her arrival (K7). For an ambush the two change places,
    # so that it is fought before the card's next effect.
    cdef Task card = task[0]
    cdef int effect
    if (task - 1).kind != T_FIGHT:
        replace(state, T_FIGHT)
        push(state, T_CAVE_CARD)[0] = card
        return True
    effect = next_effect(state, task, &setup.cave_cards.numbered[task.count - 1])
    if effect_of(effect) == v.CAVE_AMBUSH and top(state) == task:
        (task - 1)[0] = task[0]
        replace(state, T_FIGHT)
    start_cave_effect(setup, state, effect)
    return True
