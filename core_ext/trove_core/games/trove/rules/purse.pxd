# Goblin cards as gold: drawing them, paying with them, and where they go (H3, K8, K9, G9).
from libc.stdint cimport uint64_t

from trove_core.bits cimport bit, find_bytes, has, lowest
from trove_core.games.trove.actions cimport Outcomes, weigh
from trove_core.games.trove.setup cimport Setup
from trove_core.games.trove.state cimport Purse, State, Task, finish, purse_of, push
from trove_core.games.trove.vocabulary cimport (
    A_DRAW_GOBLIN, A_GOLD, CAVE, DECK, DRAGON, EVENT_CARD, GOLDS, KNIGHT, SIZES, T_GOLD, card_kind,
)


cdef struct Payment:
    int held[GOLDS]         # cards, by their gold
    uint64_t sums[GOLDS]    # the totals that cards of up to that much gold can make
    int trial[GOLDS]
    int best[GOLDS]
    int fewest


cdef inline int goblin_deck_size(const Setup* setup, const State* state) noexcept nogil:
    # H5: events go straight back, so they are always in it.
    return state.deck[0] + state.deck[1] + state.deck[2] + setup.goblin_events.total


cdef inline void list_goblin_draws(const Setup* setup, const State* state,
                                   Outcomes* outcomes) noexcept nogil:
    cdef int size
    for size in range(1, SIZES + 1):
        weigh(outcomes, A_DRAW_GOBLIN, size, state.deck[size - 1])
    weigh(outcomes, A_DRAW_GOBLIN, EVENT_CARD, setup.goblin_events.total)


cdef inline int recipient_of(const Setup* setup, int role) noexcept nogil:
    # G9: who gets the cards that this role spends.
    if role == KNIGHT and setup.has_cave:
        return CAVE
    return DRAGON if role == CAVE and setup.has_dragon else DECK


cdef inline uint64_t golds_held(const Purse* purse, int size) noexcept nogil:
    # The set of the golds on its cards of this size.
    return find_bytes(&purse.cards[card_kind(size, 0)], GOLDS, 0) ^ (bit(GOLDS) - 1)


cdef inline void give_card(const Setup* setup, State* state, int role, int size,
                           int gold) noexcept nogil:
    # K8: a card without gold is spent at once. Only the Cave has a use for one.
    if gold == 0 and role != CAVE:
        role = recipient_of(setup, role)
    if role == DECK:
        state.deck[size - 1] += 1
        return
    cdef Purse* purse = purse_of(state, role)
    purse.cards[card_kind(size, gold)] += 1
    purse.count += 1
    purse.gold += gold


cdef inline void spend_card(const Setup* setup, State* state, int role, int size,
                            int gold) noexcept nogil:
    cdef Purse* purse = purse_of(state, role)
    purse.cards[card_kind(size, gold)] -= 1
    purse.count -= 1
    purse.gold -= gold
    give_card(setup, state, recipient_of(setup, role), size, gold)


cdef inline void turn_over(State* state, int size, bint for_dragon) noexcept nogil:
    # H3: a card's gold is drawn only now, as it leaves the Goblins' side.
    cdef Task* task = push(state, T_GOLD)
    task.count = size
    task.flag = for_dragon


cdef inline int unseen_cards(const Setup* setup, const State* state, int kind) noexcept nogil:
    return (setup.goblin_cards[kind] - state.purses[0].cards[kind] - state.purses[1].cards[kind]
            - state.purses[2].cards[kind])


cdef inline void list_golds(const Setup* setup, const State* state, const Task* task,
                            Outcomes* outcomes) noexcept nogil:
    cdef int gold
    for gold in range(GOLDS):
        weigh(outcomes, A_GOLD, gold, unseen_cards(setup, state, card_kind(task.count, gold)))


cdef inline void apply_gold(const Setup* setup, State* state, const Task* task,
                            int gold) noexcept nogil:
    give_card(setup, state, DRAGON if task.flag else KNIGHT, task.count, gold)
    finish(state)


cdef inline void find_fewest(Payment* payment, int gold, int owed, int used) noexcept nogil:
    # Exactly `owed` in cards of at most `gold`. Of equal answers, the one with richer cards wins.
    cdef int count
    if owed == 0:
        if used < payment.fewest:
            payment.fewest = used
            for count in range(GOLDS):
                payment.best[count] = payment.trial[count] if count > gold else 0
    elif has(payment.sums[gold], owed) and used + (owed + gold - 1) // gold < payment.fewest:
        for count in range(min(payment.held[gold], owed // gold), -1, -1):
            payment.trial[gold] = count
            find_fewest(payment, gold - 1, owed - count * gold, used + count)


cdef inline int pay_cards(const Setup* setup, State* state, int role, int price) noexcept nogil:
    # K9: whole cards, for the least overpayment and then the fewest cards. Returns the excess.
    # The purse covers the price, which is at most 50, so every total that matters fits in 64 bits.
    cdef Purse* purse = purse_of(state, role)
    cdef Payment payment
    cdef int gold, size, _card, excess
    payment.sums[0] = bit(0)
    for gold in range(1, GOLDS):
        payment.held[gold] = 0
        payment.sums[gold] = payment.sums[gold - 1]
        for size in range(1, SIZES + 1):
            payment.held[gold] += purse.cards[card_kind(size, gold)]
        for _card in range(payment.held[gold]):
            payment.sums[gold] |= payment.sums[gold] << gold
    excess = lowest(payment.sums[GOLDS - 1] >> price)
    payment.fewest = purse.count + 1
    find_fewest(&payment, GOLDS - 1, price + excess, 0)
    for gold in range(1, GOLDS):
        size = 1
        for _card in range(payment.best[gold]):
            while purse.cards[card_kind(size, gold)] == 0:
                size += 1
            spend_card(setup, state, role, size, gold)
    return excess


cdef inline int pay_gold(const Setup* setup, State* state, int role, int price) noexcept nogil:
    # Returns the excess. Her coins spare her cards, but only where they do not add to it.
    cdef int coins = min(price, <int>state.knight.coins) if role == KNIGHT else 0
    cdef int excess = pay_cards(setup, state, role, price - coins) if price > coins else 0
    state.knight.coins -= max(coins - excess, 0)
    return max(excess - coins, 0)


cdef inline int funds(const State* state, int role) noexcept nogil:
    cdef const Purse* purse = purse_of(state, role)
    return purse.gold + purse.credit + (<int>state.knight.coins if role == KNIGHT else 0)


cdef inline void pay(const Setup* setup, State* state, int role, int price) noexcept nogil:
    # Credit goes first, because it lasts only for this turn.
    cdef Purse* purse = purse_of(state, role)
    cdef int credit = min(price, purse.credit)
    purse.credit -= credit
    purse.credit += pay_gold(setup, state, role, price - credit)


cdef inline void lose_gold(const Setup* setup, State* state, int amount) noexcept nogil:
    pay_gold(setup, state, KNIGHT, min(amount, funds(state, KNIGHT) - state.purses[0].credit))


cdef inline int gem_gold(int gems) noexcept nogil:
    return 3 * (gems & 1) + 10 * (gems & 2)


cdef inline bint gems_may_pay(int gems, int held, int price) noexcept nogil:
    # D12. Both at once only where the 20 alone would not do.
    return gems & ~held == 0 and (gems != 3 or price > gem_gold(2))
