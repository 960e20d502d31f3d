# The Cave's script: lay tiles fast, keep the Pillars at the edge, and let nobody else win first.
from libc.stdint cimport uint32_t

from trove_core.bits cimport has, pop
from trove_core.games.trove cimport vocabulary as v
from trove_core.games.trove.heuristic.estimates cimport WINS, grid_distance, hits_to_die
from trove_core.games.trove.rules.board cimport tiles_left
from trove_core.games.trove.rules.cave cimport actions_on_card
from trove_core.games.trove.rules.collapse cimport pillars_are_spared
from trove_core.games.trove.setup cimport Effects, Setup, effects_in
from trove_core.games.trove.state cimport State, Task
from trove_core.games.trove.vocabulary cimport (
    BUY_REMOVAL, BUY_TILE, CAVE_AMBUSH, CAVE_DAMAGE, CAVE_ENTRANCE, CAVE_HEAL, CAVE_LIGHT,
    CAVE_LOOT, CAVE_POISON, CAVE_WOUNDED, FIRE, NO_TILE, ORIGIN, PILLAR, PIT, RUNNING, SIZES,
    T_CAVE_TURN, T_PLACE_SET, Place, TileSet, amount_of, content_of, effect_of,
)
from trove_core.rules cimport Action, arguments_of, kind_of


cdef enum:
    STRONG = 5  # hits that the Knight could still take


cdef inline int rate_space(const State* state, Place place) noexcept nogil:
    # Far out, a Pillar goes early in the Collapse and the Pit is found late.
    return 15 * (grid_distance(place, state.places[state.knight.tile])
                 + grid_distance(place, ORIGIN))


cdef inline int rate_cave_turn(const State* state, Action action) noexcept nogil:
    cdef uint32_t arguments = arguments_of(action)
    if kind_of(action) == v.A_PLACE:
        return 100 + rate_space(state, arguments)
    if kind_of(action) == v.A_BUY:
        return 300 if arguments == BUY_TILE or arguments == BUY_REMOVAL else -300
    return 0


cdef inline int rate_lay(const State* state, const Task* task, int code) noexcept nogil:
    cdef int content = content_of(code), under = (task - 1).kind
    cdef bint far_out = under == T_CAVE_TURN or under == T_PLACE_SET
    if content == PILLAR or content == PIT:
        return 200 if far_out else -200
    return 80 * (content == FIRE and not far_out)


cdef inline int rate_cave_effect(const Setup* setup, const State* state, int code) noexcept nogil:
    # Her death is the Goblins' win, so it hurts her only while she is strong.
    cdef int effect = effect_of(code), harm = 0
    # The cards that she wins are the Cave's to spend in the end (G9).
    cdef int goblins = amount_of(code) if effect == CAVE_LOOT or effect == CAVE_AMBUSH else 0
    if effect == CAVE_LIGHT:
        return 120
    if effect == CAVE_ENTRANCE:
        return -WINS if state.knight.slew_dragon else 150
    if effect == CAVE_HEAL or effect == CAVE_LOOT:
        harm = -amount_of(code)
    elif effect == CAVE_DAMAGE or effect == CAVE_AMBUSH:
        harm = amount_of(code)
    elif effect == CAVE_POISON or effect == CAVE_WOUNDED:
        harm = 2
    return (40 if hits_to_die(setup, state) > STRONG else -60) * harm + 30 * goblins


cdef inline int rate_cave_card(const Setup* setup, const State* state, int card) noexcept nogil:
    cdef Effects effects = effects_in(&setup.cave_cards, card)
    cdef int index, rating = 0
    for index in range(effects.count):
        rating += rate_cave_effect(setup, state, effects.each[index])
    return max(min(rating, <int>WINS), -WINS)


cdef inline int rate_spending(const Setup* setup, const State* state, int card) noexcept nogil:
    # A small card leaves no goblin unspent, and a card's gold goes to the Dragon.
    cdef int left_over = actions_on_card(setup, card & 3) - 1
    if tiles_left(state) >= SIZES or state.collapse == RUNNING:
        left_over = 0
    return -60 * setup.has_dragon * (card >> 2) - 100 * left_over


cdef inline int rate_cave_removal(const Setup* setup, const State* state, int tile) noexcept nogil:
    # A Pillar, or else the tile nearest to one.
    cdef TileSet tiles = state.present
    cdef int other, nearest = 8
    while tiles:
        other = pop(&tiles)
        if content_of(state.tiles[other].face) == PILLAR:
            nearest = min(nearest, grid_distance(state.places[tile], state.places[other]))
    if content_of(state.tiles[tile].face) == PIT and state.pit == NO_TILE:
        return -WINS
    if nearest == 0 and pillars_are_spared(setup, state):
        return -300
    return (400 if nearest == 0 else -70 * nearest) - 10 * has(state.lit, tile)
