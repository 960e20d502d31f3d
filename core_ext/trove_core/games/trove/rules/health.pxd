# The Knight's hearts, and the abilities that depend on them (K10 to K12).
#
# Damage comes off the highest level first and healing returns to the lowest first, so one number
# says how every level card stands.
from trove_core.games.trove.setup cimport Setup
from trove_core.games.trove.state cimport Knight, State
from trove_core.games.trove.vocabulary cimport ABILITY_DIE, ABILITY_SPIKE_PROOF, KNIGHT_DIED


cdef enum:
    MAX_DICE = 4
    POOL_HEARTS = 3


cdef inline int full_health(const Setup* setup, const Knight* knight) noexcept nogil:
    cdef int level, hearts = 0
    for level in range(knight.level):
        hearts += setup.levels[level].hearts[knight.cards[level]]
    return max(hearts - knight.wounded, 1)


cdef inline int hearts_to_work(const Setup* setup, const Knight* knight, int level) noexcept nogil:
    # Her card of this level is active while she has more hearts than the cards below it hold.
    cdef int below, hearts = 1
    for below in range(level):
        hearts += setup.levels[below].hearts[knight.cards[below]]
    return hearts


cdef inline int ability_at(const Setup* setup, const Knight* knight, int hearts,
                           int ability) noexcept nogil:
    # The amounts of the cards with this ability that would be active with so many hearts.
    cdef int level, total = 0
    for level in range(1, knight.level):
        total += setup.levels[level].amounts[knight.cards[level]][ability] * (
            hearts >= hearts_to_work(setup, knight, level))
    return total


cdef inline int ability(const Setup* setup, const State* state, int wanted) noexcept nogil:
    return ability_at(setup, &state.knight, state.knight.hearts, wanted)


cdef inline int knight_dice(const Setup* setup, const State* state) noexcept nogil:
    return min(max(1 + ability(setup, state, ABILITY_DIE) - state.knight.dice_eaten, 1), MAX_DICE)


cdef inline void heal(const Setup* setup, State* state, int hearts) noexcept nogil:
    state.knight.hearts = min(state.knight.hearts + hearts, full_health(setup, &state.knight))


cdef inline void restore(const Setup* setup, Knight* knight) noexcept nogil:
    knight.poisoned = knight.wounded = False
    knight.hearts = full_health(setup, knight)


cdef inline void take_damage(const Setup* setup, Knight* knight, int damage) noexcept nogil:
    # K12: she revives where she stands, so whatever was going on goes on.
    if knight.hearts > damage:
        knight.hearts -= damage
    elif knight.revive:
        knight.revive = False
        restore(setup, knight)
    else:
        knight.hearts = 0


cdef inline void hurt(const Setup* setup, State* state, int damage) noexcept nogil:
    take_damage(setup, &state.knight, damage)
    if state.knight.hearts == 0:
        state.cause = KNIGHT_DIED


cdef inline void hurt_short_of_death(State* state) noexcept nogil:
    # K10: Poison and Wounded never take her last heart.
    if state.knight.hearts > 1:
        state.knight.hearts -= 1


cdef inline void suffer_spikes(const Setup* setup, Knight* knight, int spikes) noexcept nogil:
    # T5. One at a time, because Revive may come between two, and bring back a card.
    while spikes and not ability_at(setup, knight, knight.hearts, ABILITY_SPIKE_PROOF):
        take_damage(setup, knight, 1)
        spikes -= 1


cdef inline bint cross_spikes(const Setup* setup, State* state, int spikes) noexcept nogil:
    # Whether she is still alive.
    suffer_spikes(setup, &state.knight, spikes)
    if state.knight.hearts == 0:
        state.cause = KNIGHT_DIED
    return state.knight.hearts > 0


cdef inline void use_pool(const Setup* setup, State* state) noexcept nogil:
    # T7
    if not state.knight.used_pool:
        state.knight.used_pool = True
        state.trail = 0
        heal(setup, state, POOL_HEARTS)
