# What the value network sees of the cards: what those in play do, and what the set is like.
from libc.stdint cimport uint64_t

from trove_core.bits cimport bit, has, size
from trove_core.features cimport Writer, coarse, flag, put, put_each, put_if
from trove_core.games.trove cimport vocabulary as v
from trove_core.games.trove.heuristic.estimates cimport hits_to_die, pit_candidates
from trove_core.games.trove.rules.board cimport neighbours_of
from trove_core.games.trove.rules.dragon cimport cards_in, pieces_among
from trove_core.games.trove.rules.flight cimport burrows_from
from trove_core.games.trove.rules.health cimport ability, ability_at, full_health
from trove_core.games.trove.rules.purse cimport funds
from trove_core.games.trove.setup cimport Effects, Level, Play, Setup, effects_in
from trove_core.games.trove.state cimport Dragon, Knight, State
from trove_core.games.trove.vocabulary cimport (
    ABILITY_BONUS, ABILITY_DIE, ABILITY_GOLD, ABILITY_HEAL, CARD_KINDS, DRAGON_CARDS, GOLDS, KNIGHT,
    LEVELS, NO_TILE, OUT, TRAIT_GRADES, TRAITS, TRIBES, UNDERGROUND, TileSet, amount_of, effect_of,
)


cdef enum:
    EFFECTS = 1 << v.AMOUNT_SHIFT


cdef inline void put_traits(const Setup* setup, int count, Writer* out) noexcept nogil:
    cdef int trait
    for trait in range(count):
        put_if(out, setup.traits[trait], setup.traits[trait] - 1, TRAIT_GRADES)


cdef inline uint64_t effect_set(const Effects* effects) noexcept nogil:
    cdef uint64_t found = 0
    cdef int index
    for index in range(effects.count):
        found |= bit(effect_of(effects.each[index]))
    return found


cdef inline int total_of(const Effects* effects, int effect) noexcept nogil:
    cdef int index, total = 0
    for index in range(effects.count):
        if effect_of(effects.each[index]) == effect:
            total += max(amount_of(effects.each[index]), 1)
    return total


cdef inline void put_next_level(const Setup* setup, const State* state, bint applies,
                                Writer* out) noexcept nogil:
    # The best of each kind that she could take, and what it costs.
    cdef const Level* level = &setup.levels[min(state.knight.level, LEVELS - 1)]
    cdef int card, power = 0, hearts = 0
    applies &= state.knight.level < LEVELS
    for card in range(level.count if applies else 0):
        power = max(power, 7 * total_of(&level.effects[card], ABILITY_DIE)
                    + 2 * total_of(&level.effects[card], ABILITY_BONUS))
        hearts = max(hearts, level.hearts[card])
    put_if(out, applies, power // 3, 5)
    put_if(out, applies, hearts - 1, 5)
    put_if(out, applies, coarse(level.cost - funds(state, KNIGHT)), 20)


cdef inline int goblins_in_purse(const Setup* setup, const State* state) noexcept nogil:
    # The Cave's actions, if she spent all that she has (G9, V7).
    cdef int kind, goblins = 0
    for kind in range(CARD_KINDS if state.purses[0].count and not setup.cave_pays_cards else 0):
        goblins += state.purses[0].cards[kind] * (kind // GOLDS)
    return goblins + state.purses[0].count


cdef inline void put_her_cards(const Setup* setup, const State* state, Writer* out) noexcept nogil:
    cdef const Knight* knight = &state.knight
    cdef int health = full_health(setup, knight), dice = ability(setup, state, ABILITY_DIE)
    cdef int safe_hits = 0
    while dice and safe_hits < 4 and ability_at(
            setup, knight, knight.hearts - safe_hits - 1, ABILITY_DIE) == dice:
        safe_hits += 1
    put(out, coarse(hits_to_die(setup, state)), 18)
    put(out, health - knight.hearts, 8)
    put_if(out, dice, safe_hits, 5)
    put_if(out, knight.level > 1, ability_at(setup, knight, health, ABILITY_GOLD), 4)
    put_if(out, knight.level > 1, ability_at(setup, knight, health, ABILITY_HEAL), 4)
    put_next_level(setup, state, True, out)
    flag(out, knight.level + 1 < LEVELS and funds(state, KNIGHT) >= (
        setup.levels[knight.level].cost + setup.levels[knight.level + 1].cost))
    put_if(out, setup.has_cave, coarse(goblins_in_purse(setup, state)) if setup.has_cave else 0, 14)
    flag(out, setup.sprints_per_turn and knight.sprints >= setup.sprints_per_turn)
    flag(out, setup.bombs_per_step and knight.recent_bombs >= setup.bombs_per_step)
    flag(out, knight.used_pool)


cdef inline void put_cave_cards(const Setup* setup, const State* state,
                                Writer* out) noexcept nogil:
    cdef Effects card
    cdef uint64_t held = 0
    cdef int index, harm, worst = 0, mildest = 9
    for index in range(state.cave.card_count):
        card = effects_in(&setup.cave_cards, state.cave.cards[index])
        held |= effect_set(&card)
        harm = total_of(&card, v.CAVE_DAMAGE) + total_of(&card, v.CAVE_AMBUSH) // 2
        worst, mildest = max(worst, harm), min(mildest, harm)
    put_each(out, held, EFFECTS)
    put_if(out, state.cave.card_count, min(worst, 3) + 4 * min(mildest, 2), 12)
    flag(out, has(held, v.CAVE_ENTRANCE) and state.knight.slew_dragon)


cdef inline bint can_spare(const Dragon* dragon, int cards) noexcept nogil:
    cdef int card, kept = dragon.count
    for card in range(DRAGON_CARDS):
        if cards_in(cards, card) > dragon.cards[card]:
            return False
        kept -= cards_in(cards, card)
    return kept > 0


cdef inline int prey_among(const State* state, TileSet tiles) noexcept nogil:
    # The cards of the biggest tribe there.
    cdef int tribe, cards = 0
    for tribe in range(TRIBES):
        if has(tiles, state.goblins.tiles[tribe]):
            cards = max(cards, state.goblins.tribes[tribe].count)
    return cards


cdef inline void put_dragon_cards(const Setup* setup, const State* state,
                                  Writer* out) noexcept nogil:
    # What its hand can do, and what there is to do it to.
    cdef const Dragon* dragon = &state.dragon
    cdef const Play* play
    cdef uint64_t below = 0, above = 0
    cdef bint hunting = dragon.tile != NO_TILE and state.pit == NO_TILE
    cdef TileSet here = bit(dragon.tile) if hunting else 0
    cdef TileSet reach = burrows_from(state, dragon.tile) | here if hunting else 0
    cdef TileSet near = neighbours_of(state, dragon.tile) if hunting else 0
    cdef int index, bite = 0
    for index in range(setup.play_count if setup.has_dragon else 0):
        play = &setup.plays[index]
        if can_spare(dragon, play.cards):
            if play.when & OUT:
                above |= effect_set(&play.effects)
            if play.when & UNDERGROUND and state.pit == NO_TILE:
                below |= effect_set(&play.effects)
                bite = max(bite, total_of(&play.effects, v.PLAY_EAT))
    put_each(out, below, EFFECTS)
    put_each(out, above & (bit(v.PLAY_BREAK) | bit(v.PLAY_ROTATE)), EFFECTS)
    put_if(out, bite, bite - 1, 6)
    put_if(out, hunting, min(prey_among(state, here), 4) + 5 * min(bite, 3), 20)
    put_if(out, hunting, min(prey_among(state, reach), 4) + 5 * min(bite, 3), 20)
    put_if(out, hunting, prey_among(state, near), 5)
    put_if(out, hunting, (pieces_among(state, here) >> TRIBES != 0)
           + (pieces_among(state, reach) >> TRIBES != 0) + 3 * has(below, v.PLAY_EAT_MONSTER), 6)
    put_if(out, hunting, min(size(reach & pit_candidates(state)), 4)
           + 5 * has(below, v.PLAY_LIGHT), 10)


cdef inline void put_cards(const Setup* setup, const State* state, Writer* out) noexcept nogil:
    put_traits(setup, TRAITS, out)
    put_her_cards(setup, state, out)
    put_cave_cards(setup, state, out)
    put_dragon_cards(setup, state, out)
