# The Knight's script: explore, level up, and then make for the Pit, the Entrance or the Dragon.
from libc.stdint cimport uint32_t
from libc.string cimport memset

from trove_core.bits cimport bit, has, pop
from trove_core.games.trove cimport vocabulary as v
from trove_core.games.trove.actions cimport place_in
from trove_core.games.trove.heuristic.estimates cimport (
    FAR, NEVER, WINS, Distances, hits_to_die, is_dark, measure_distances, tile_as_set, usual_roll,
)
from trove_core.games.trove.rules.board cimport (
    content_at, dark_tiles, exits_of, hostile_tiles, knight_exits, neighbours_of, tile_at,
    tiles_left,
)
from trove_core.games.trove.rules.health cimport full_health, knight_dice
from trove_core.games.trove.rules.purse cimport funds
from trove_core.games.trove.rules.tribes cimport points_to_kill
from trove_core.games.trove.setup cimport Effects, Level, Setup, choice_of
from trove_core.games.trove.state cimport State, purse_of
from trove_core.games.trove.vocabulary cimport (
    ABILITY_BONUS, ABILITY_DIE, ABILITY_HEAL, ABILITY_SHIELD, ABILITY_STEP, BUY_HEART, BUY_LEVEL,
    EMPTY, ENTRANCE, FOE_EGG, GEM_TRAP, HUNGRY, KNIGHT, LEVELS, NO_TILE, PIECES, TRIBES, TROLL,
    TileSet, amount_of, effect_of,
)
from trove_core.rules cimport Action, arguments_of, kind_of


cdef enum:
    CHEAP_WALK = 3      # steps, which cost no more than the heart that a sprint would
    BOMB_STEPS = 8      # how far she would walk to save a bomb


cdef struct Plan:
    Distances distances
    int distance        # from her tile
    bint urgent         # she has somewhere to be, and is not just exploring
    bint blocked        # no lit path leads there, so the distances cross dark tiles and walls


cdef inline int knight_goal(const State* state) noexcept nogil:
    # NO_TILE while the Pit is still to be found.
    if state.dragon.out:
        return state.dragon.tile
    return ENTRANCE if state.knight.slew_dragon else state.pit


cdef inline void measure_breaches(const State* state, TileSet goals,
                                  Distances* distances) noexcept nogil:
    # Steps to the nearest goal over any tiles, and through walls while she has a bomb.
    cdef TileSet[FAR + BOMB_STEPS] reached
    cdef TileSet seen = 0, fringe
    cdef int tile, steps
    memset(reached, 0, sizeof(reached))
    memset(distances, FAR, sizeof(Distances))
    reached[0] = goals
    for steps in range(FAR):
        fringe = reached[steps] & ~seen
        seen |= fringe
        while fringe:
            tile = pop(&fringe)
            distances.to[tile] = steps
            reached[steps + 1] |= knight_exits(state, tile)
            if state.knight.bombs:
                reached[steps + BOMB_STEPS] |= neighbours_of(state, tile)


cdef inline void make_plan(const Setup* setup, const State* state, TileSet enough,
                           Plan* plan) noexcept nogil:
    cdef int goal = knight_goal(state)
    cdef TileSet goals = tile_as_set(goal) if goal != NO_TILE else dark_tiles(state)
    if state.dragon.out:
        goals |= exits_of(state, goal) & state.lit
    plan.urgent = goal != NO_TILE
    measure_distances(state, goals, True, enough, &plan.distances)
    plan.blocked = plan.distances.to[state.knight.tile] == FAR
    if plan.blocked:
        measure_breaches(state, goals, &plan.distances)
    plan.distance = plan.distances.to[state.knight.tile]


cdef inline int danger_at(const Setup* setup, const State* state, int tile) noexcept nogil:
    # About how many hits she would take there. She counts a card that she cannot see as 1.5.
    cdef int piece, half_points = 0
    if not has(hostile_tiles(state), tile):
        return 0
    for piece in range(PIECES):
        if state.goblins.tiles[piece] != tile:
            continue
        if piece < TRIBES:
            half_points += 3 * state.goblins.tribes[piece].count
        else:
            half_points += 12 if piece == TROLL else 2 * points_to_kill(state, piece)
    return half_points // usual_roll(setup, state)


cdef inline int rate_entry(const Setup* setup, const State* state, int tile) noexcept nogil:
    cdef int harm = danger_at(setup, state, tile) + has(state.spikes, tile)
    if harm >= state.knight.hearts:
        return -250 if harm < hits_to_die(setup, state) else -450
    return -60 * harm + 40 * (is_dark(state, tile) and not has(state.cross, tile))


cdef inline int rate_step(const Setup* setup, const State* state, const Plan* plan,
                          int tile) noexcept nogil:
    cdef int rating = rate_entry(setup, state, tile)
    if tile == state.pool and not state.knight.used_pool and (
            state.knight.hearts + 2 <= full_health(setup, &state.knight)):
        return rating + 380
    if plan.distances.to[tile] < plan.distance:
        return rating + 300 + 30 * (has(state.lit, tile) and content_at(state, tile) == EMPTY)
    if plan.distance == FAR and is_dark(state, tile):
        return rating + 150
    return rating - 150


cdef inline uint32_t affordable_steps(const State* state) noexcept nogil:
    return state.knight.steps + funds(state, KNIGHT)


cdef inline int rate_sprint(const Setup* setup, const State* state,
                            const Plan* plan) noexcept nogil:
    cdef int hearts = state.knight.hearts
    cdef bint short_of_steps = <uint32_t>plan.distance > state.knight.steps
    if plan.distance == 0 or plan.blocked or not short_of_steps:
        return -300
    if state.knight.slew_dragon:
        return WINS
    if plan.distance <= CHEAP_WALK and <uint32_t>plan.distance <= affordable_steps(state):
        return -120
    if plan.urgent:
        return 400 if hearts >= 3 or state.dragon.out else -100
    if plan.distance >= 3 and hearts >= 4:
        return 340
    # Levelling up is about to heal her, so her hearts are cheap.
    return 150 if hearts >= 4 and can_level(setup, state) else -120


cdef inline bint can_level(const Setup* setup, const State* state) noexcept nogil:
    return (state.knight.level < LEVELS
            and funds(state, KNIGHT) >= setup.levels[state.knight.level].cost)


cdef inline int rate_bomb(const State* state, const Plan* plan, int side) noexcept nogil:
    # Only a way on is worth a faster Collapse.
    cdef int beyond = state.tiles[state.knight.tile].neighbours[side]
    if not plan.blocked:
        return NEVER
    if beyond == NO_TILE:
        return 250 if tiles_left(state) and not plan.urgent and plan.distance == FAR else NEVER
    return 320 if plan.distances.to[beyond] + BOMB_STEPS == plan.distance else NEVER


cdef inline int rate_purchase(const Setup* setup, const State* state, const Plan* plan, int item,
                              int gems) noexcept nogil:
    cdef int hearts = state.knight.hearts
    if item == BUY_LEVEL:
        return 120 + 20 * gems
    if gems > 1:
        return -300
    if item == BUY_HEART:
        if can_level(setup, state):
            return -150
        return 200 if hearts <= 2 or state.knight.level == LEVELS else -50
    if state.knight.steps or plan.distance == 0 or plan.distance == FAR:
        return NEVER
    if plan.urgent and plan.distance <= min(funds(state, KNIGHT), <int>CHEAP_WALK):
        return 420
    if purse_of(state, KNIGHT).credit or state.knight.level >= 4:
        return 160
    return -80


cdef inline void rate_knight_turn(const Setup* setup, const State* state, const Action* actions,
                                  int count, int* ratings) noexcept nogil:
    cdef Plan plan
    cdef int index, kind, rating, tile = state.knight.tile
    cdef uint32_t arguments
    make_plan(setup, state, bit(tile), &plan)
    for index in range(count):
        kind, arguments = kind_of(actions[index]), arguments_of(actions[index])
        rating = 0
        if kind == v.A_STEP:
            rating = rate_step(setup, state, &plan, state.tiles[tile].exits[arguments])
        elif kind == v.A_TRAPDOOR:
            rating = rate_step(setup, state, &plan, tile_at(state, arguments))
        elif kind == v.A_SPRINT:
            rating = rate_sprint(setup, state, &plan)
        elif kind == v.A_BOMB:
            rating = rate_bomb(state, &plan, arguments)
        elif kind == v.A_ATTACK:
            rating = 450 + 50 * knight_dice(setup, state)
        elif kind == v.A_PICK_UP_GEM:
            rating = 350 if state.knight.hearts <= 2 or can_level(setup, state) else (
                -200 if state.dragon.gem_claim == GEM_TRAP else -60)
        elif kind == v.A_BUY:
            rating = rate_purchase(setup, state, &plan, arguments & 15, arguments >> 4)
        ratings[index] = rating


cdef inline void rate_sprint_ends(const Setup* setup, const State* state, const Action* actions,
                                  int count, int* ratings) noexcept nogil:
    cdef Plan plan
    cdef int index, tile
    make_plan(setup, state, state.present, &plan)
    for index in range(count):
        tile = tile_at(state, place_in(actions[index]))
        ratings[index] = (rate_entry(setup, state, tile) - 150 * min(plan.distances.to[tile], 4)
                          + 100 * (actions[index] & v.VIA_POOL != 0))
        if tile == ENTRANCE and state.knight.slew_dragon:
            ratings[index] += 300


cdef inline int rate_ability(int code) noexcept nogil:
    cdef int effect = effect_of(code), amount = amount_of(code)
    if effect == ABILITY_DIE:
        return 200
    if effect == ABILITY_BONUS:
        return 60 * amount
    if effect == ABILITY_SHIELD or effect == ABILITY_HEAL:
        return 130
    return 110 if effect == ABILITY_STEP else 0


cdef inline int rate_level_card(const Setup* setup, const State* state, int card) noexcept nogil:
    cdef const Level* level = &setup.levels[state.knight.level]
    cdef const Effects* effects = &level.effects[choice_of(level, card)]
    cdef int index, rating = 0
    for index in range(effects.count):
        rating += rate_ability(effects.each[index])
    return min(rating, <int>WINS)


cdef inline int rate_defeat(Action action, int points) noexcept nogil:
    # Big cards first, and best of all one that uses up the roll.
    cdef int kind = kind_of(action), foe = action & 15, size = action >> 4 & 15
    if kind == v.A_DEFEAT_ALL:
        return WINS
    if kind == v.A_DONE:
        return NEVER
    if kind == v.A_STRIKE:
        return 50
    if size == 0:
        return 500 if foe == HUNGRY else 380
    return 100 + 70 * min(size, 3) + 60 * (size == points) - 30 * (foe == FOE_EGG)
