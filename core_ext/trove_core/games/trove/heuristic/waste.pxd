# Moves that are plainly worse than another, by what the mover knows. No level makes them.
from libc.stdint cimport uint32_t

from trove_core.bits cimport has, pop
from trove_core.games.trove cimport vocabulary as v
from trove_core.games.trove.actions cimport Choices, choices_in, place_in
from trove_core.games.trove.rules.board cimport (
    dark_tiles, hostile_tiles, knight_exits, tile_at, tiles_left, walled_sides,
)
from trove_core.games.trove.rules.dragon cimport burns, pieces_among, play_of
from trove_core.games.trove.rules.flight cimport burrows_from, flights_from, tiles_hit
from trove_core.games.trove.rules.health cimport ability, full_health, knight_dice
from trove_core.games.trove.rules.knight cimport HEART_PRICE, may_move, price_of
from trove_core.games.trove.rules.protected_paths cimport rotatable_tiles
from trove_core.games.trove.rules.sprint cimport apply_sprint, fresh_pool, list_sprints
from trove_core.games.trove.rules.tribes cimport goblins_in, hidden_cards, points_to_kill
from trove_core.games.trove.setup cimport Effects, Setup
from trove_core.games.trove.state cimport State, Task, Tribe, push, top
from trove_core.games.trove.vocabulary cimport (
    NO_TILE, PIECES, TRIBES, TRIBE_SET, TROLL, TileSet, effect_of,
)
from trove_core.rules cimport MAX_ACTIONS, Action, arguments_of, kind_of


cdef inline int best_roll(const Setup* setup, const State* state) noexcept nogil:
    return 6 * knight_dice(setup, state) + ability(setup, state, v.ABILITY_BONUS)


cdef inline bint is_lethal(const Setup* setup, const State* state, int tile) noexcept nogil:
    # Whether entering it kills her with any dice, were each unseen card the smallest.
    cdef const Tribe* tribe
    cdef int piece, points = 0, hearts = state.knight.hearts
    if state.knight.revive or has(fresh_pool(state), tile):
        return False
    if has(state.spikes, tile) and not ability(setup, state, v.ABILITY_SPIKE_PROOF):
        hearts -= 1
    if not has(hostile_tiles(state), tile):
        return hearts == 0
    for piece in range(PIECES):
        if state.goblins.tiles[piece] == tile and piece < TRIBES:
            tribe = &state.goblins.tribes[piece]
            points += goblins_in(tribe.known) + hidden_cards(tribe)
        elif state.goblins.tiles[piece] == tile and piece != TROLL:
            points += points_to_kill(state, piece)
    return points > best_roll(setup, state) * (
        hearts + (ability(setup, state, v.ABILITY_SHIELD) > 0))


cdef inline bint is_wasted_step(const Setup* setup, const State* state, int tile) noexcept nogil:
    return has(state.trail, tile) or is_lethal(setup, state, tile)


cdef inline bint has_good_step(const Setup* setup, const State* state) noexcept nogil:
    cdef TileSet tiles = knight_exits(state, state.knight.tile) if may_move(setup, state) else 0
    while tiles:
        if not is_wasted_step(setup, state, pop(&tiles)):
            return True
    return False


cdef inline bint is_wasted_sprint_end(const Setup* setup, const State* state,
                                      uint32_t arguments) noexcept nogil:
    cdef int tile = tile_at(state, place_in(arguments))
    cdef bint could_step = state.knight.steps or state.purses[0].credit
    cdef State after
    if could_step and has(knight_exits(state, state.knight.tile), tile) and not (
            arguments & v.VIA_POOL):
        return True
    if state.knight.revive or not (state.spikes or has(hostile_tiles(state), tile)):
        return False
    after = state[0]
    apply_sprint(setup, &after, arguments)
    return after.cause != 0 or is_lethal(setup, &after, tile)


cdef inline bint has_good_sprint(const Setup* setup, const State* state) noexcept nogil:
    cdef Action[MAX_ACTIONS] actions
    cdef Choices ends = choices_in(actions)
    cdef State running = state[0]
    cdef int index
    running.knight.hearts -= 1
    push(&running, v.T_SPRINT)
    list_sprints(setup, &running, &ends)
    for index in range(ends.count):
        if not is_wasted_sprint_end(setup, &running, arguments_of(actions[index])):
            return True
    return False


cdef inline bint is_wasted_purchase(const Setup* setup, const State* state, int item,
                                    int gems) noexcept nogil:
    cdef int price = price_of(setup, state, item)
    if gems and price <= state.purses[0].credit:
        return True
    if gems == 2 and price <= 3 and state.knight.gems == 3:
        return True     # the 20, where the 3 would do
    return item == v.BUY_STEP and (state.knight.steps or not has_good_step(setup, state))


cdef inline bint wastes_knight_turn(const Setup* setup, const State* state, int kind,
                                    uint32_t arguments) noexcept nogil:
    cdef int here = state.knight.tile
    if kind == v.A_STEP:
        return is_wasted_step(setup, state, state.tiles[here].exits[arguments])
    if kind == v.A_TRAPDOOR:
        return is_wasted_step(setup, state, tile_at(state, arguments))
    if has(state.trail, here) and state.knight.steps and has_good_step(setup, state):
        return True     # she has paid for a step, and takes it first
    if kind == v.A_SPRINT:
        # It could have begun where her trail does, and spared her all the way since.
        return state.trail != 0 or not has_good_sprint(setup, state)
    if kind == v.A_BOMB:
        return leads_nowhere(state, here, arguments)
    if kind == v.A_BUY:
        return is_wasted_purchase(setup, state, arguments & 15, arguments >> 4)
    # Credit that would buy a heart is lost as the turn ends.
    return kind == v.A_END and state.purses[0].credit >= HEART_PRICE and (
        state.knight.hearts < full_health(setup, &state.knight)
        and (here == state.pool or not state.knight.bought_heart))


cdef inline TileSet fresh_flights(const State* state) noexcept nogil:
    cdef int here = state.dragon.tile
    return ~state.trail & (
        flights_from(state, here) if state.dragon.out else burrows_from(state, here))


cdef inline bint may_do_something(const Setup* setup, const State* state, int effect,
                                  TileSet reach) noexcept nogil:
    cdef int piece, side, pieces = pieces_among(state, reach), here = state.dragon.tile
    if effect == v.PLAY_MOVE:
        return state.dragon.moves == 0 and fresh_flights(state) != 0
    if effect == v.PLAY_EAT:
        return pieces & TRIBE_SET != 0
    if effect == v.PLAY_EAT_MONSTER:
        return pieces >> TRIBES != 0
    if effect == v.PLAY_LIGHT or effect == v.PLAY_LIGHT_ANY:
        return dark_tiles(state) & (reach if effect == v.PLAY_LIGHT else state.present) != 0
    if effect == v.PLAY_ROTATE:
        return rotatable_tiles(state, reach & state.lit, True) != 0
    if effect == v.PLAY_BURN:
        for piece in range(TRIBES, PIECES):
            if has(pieces, piece) and burns(state, piece):
                return True
        return False
    for side in range(4):
        if has(walled_sides(state, here), side) and not leads_nowhere(state, here, side):
            return True
    return False


cdef inline bint leads_nowhere(const State* state, int tile, int side) noexcept nogil:
    return state.tiles[tile].neighbours[side] == NO_TILE and not tiles_left(state)


cdef inline TileSet dragon_reach(const Setup* setup, const State* state) noexcept nogil:
    cdef TileSet reach = 0
    cdef int face
    for face in range(1, 7):
        reach |= tiles_hit(setup, state, face)
    return reach


cdef inline bint hits_nothing(const Setup* setup, const State* state, int cards) noexcept nogil:
    # Whether the whole play hangs on the impact die, and every face of that misses.
    cdef const Effects* effects = &setup.plays[play_of(setup, state, cards)].effects
    cdef TileSet reach = dragon_reach(setup, state)
    cdef int index, effect
    for index in range(effects.count):
        effect = effect_of(effects.each[index])
        if effect in (v.PLAY_MOVE, v.PLAY_LIGHT_ANY, v.PLAY_BREAK) or may_do_something(
                setup, state, effect, reach):
            return False
    return True


cdef inline bint wastes_dragon_turn(const Setup* setup, const State* state, int kind,
                                    uint32_t arguments) noexcept nogil:
    cdef const Effects* effects
    cdef TileSet reach
    cdef int index
    if kind == v.A_FLY:
        return has(state.trail, tile_at(state, arguments))
    if has(state.trail, state.dragon.tile) and state.dragon.moves and fresh_flights(state):
        return True     # it has paid for a move, and makes it first
    if kind != v.A_PLAY:
        return False
    reach = dragon_reach(setup, state)
    effects = &setup.plays[play_of(setup, state, arguments)].effects
    for index in range(effects.count):
        if may_do_something(setup, state, effect_of(effects.each[index]), reach):
            return False
    return True


cdef inline bint overpays(const State* state, const Task* task, int kind, int size) noexcept nogil:
    # Whether a smaller card would settle it.
    cdef int smaller
    for smaller in range(task.count if kind == v.A_PAY else 1, size):
        if state.goblins.tribes[task.piece].cards[smaller - 1]:
            return True
    return False


cdef inline bint is_waste(const Setup* setup, const State* state, Action action) noexcept nogil:
    cdef const Task* task = top(state)
    cdef int kind = kind_of(action)
    cdef uint32_t arguments = arguments_of(action)
    if task.kind == v.T_KNIGHT_TURN:
        return wastes_knight_turn(setup, state, kind, arguments)
    if task.kind == v.T_SPRINT:
        return is_wasted_sprint_end(setup, state, arguments)
    if task.kind == v.T_DEFEAT:
        return kind == v.A_DONE
    if task.kind == v.T_PAY:
        return overpays(state, task, kind, arguments)
    if task.kind == v.T_DRAGON_TURN:
        return wastes_dragon_turn(setup, state, kind, arguments)
    if task.kind == v.T_BREAK_WALL:
        return leads_nowhere(state, state.dragon.tile, arguments)
    # While tiles are left, turning a tile again may call for more of them.
    if task.kind == v.T_CAVE_TURN and kind == v.A_BUY and arguments == v.BUY_ROTATION:
        return not tiles_left(state) and not rotatable_tiles(state, state.lit & ~state.trail, True)
    if task.kind == v.T_ROTATE_CHOICE and state.turn == v.CAVE:
        return not tiles_left(state) and has(state.trail, tile_at(state, arguments))
    return False
