# What the policy network sees of a decision and of each action: only what the mover knows.
from libc.stdint cimport uint64_t
from libc.string cimport memset

from trove_core.bits cimport bit, has, pop, size
from trove_core.features cimport Writer, coarse, put, put_each, put_if, writer_at
from trove_core.games.trove cimport vocabulary as v
from trove_core.games.trove.actions cimport place_in
from trove_core.games.trove.features.cards cimport (
    EFFECTS, effect_set, goblins_in_purse, prey_among, put_next_level, put_traits, total_of,
)
from trove_core.games.trove.features.distances cimport (
    distance_bucket, find_landmarks, measure_tolls, measure_walk, nearest, shortfall,
)
from trove_core.games.trove.heuristic.estimates cimport (
    FAR, Distances, grid_distance, hits_to_die, pit_candidates, usual_roll,
)
from trove_core.games.trove.heuristic.goblins_script cimport party_strength, strength_of
from trove_core.games.trove.heuristic.knight_script cimport danger_at, knight_goal
from trove_core.games.trove.rules.board cimport (
    content_at, dark_tiles, empty_sides, exits_of, hostile_tiles, neighbours_of, open_sides,
    tile_at, tiles_left,
)
from trove_core.games.trove.rules.cave cimport actions_to_buy
from trove_core.games.trove.rules.dragon cimport play_of
from trove_core.games.trove.rules.fight cimport points_to_win
from trove_core.games.trove.rules.goblins cimport spawn_tiles
from trove_core.games.trove.rules.health cimport full_health
from trove_core.games.trove.rules.purse cimport funds
from trove_core.games.trove.setup cimport Effects, Level, Setup, choice_of, effects_in
from trove_core.games.trove.state cimport State, Task, top
from trove_core.games.trove.vocabulary cimport (
    CAVE, DRAGON, GOBLINS, KNIGHT, LEVELS, NO_TILE, ORIGIN, PIECES, PILLAR, PIT, ROLES, TRIBES,
    WING, Place, TileSet, amount_of, beside, content_of, opposite, shape_of,
)
from trove_core.rules cimport (
    ACTION_FEATURES, CONTEXT_FEATURES, Action, Feature, arguments_of, kind_of,
)


cdef enum:
    FIRST_ACTION_ROW = 500      # the context's rows come before
    LATER_CONTEXT = 2112        # where the rows of the oldest weights end
    LATER_ACTIONS = 2304
    POLICY_ROWS = 2432
    TARGET_USES = 8
    KINDS = v.A_END + 1


cdef struct Scene:
    int role
    Distances from_knight
    Distances tolls     # for the Goblins and the Knight
    Distances to_goal   # the Knight's, as far as the mover knows it
    int pit
    TileSet pillars     # those that the mover knows
    int held            # the Cave's hand: 1 for a Pillar, and 2 for the Pit


cdef inline void survey_scene(const Setup* setup, const State* state, Scene* scene) noexcept nogil:
    cdef int index, content, goal = knight_goal(state)
    scene.role = scene.held = 0
    while setup.seats[scene.role] != state.mover:
        scene.role += 1
    scene.pit = find_landmarks(
        state, state.present if scene.role == CAVE else state.lit, &scene.pillars)
    for index in range(state.cave.tile_count if scene.role == CAVE else 0):
        content = content_of(state.cave.tiles[index])
        scene.held |= (content == PILLAR) + 2 * (content == PIT)
    measure_walk(state, state.knight.tile, &scene.from_knight)
    goal = scene.pit if goal == NO_TILE else goal
    if goal == NO_TILE:
        memset(&scene.to_goal, FAR, sizeof(Distances))
    else:
        measure_walk(state, goal, &scene.to_goal)
    if scene.role <= GOBLINS:
        measure_tolls(state, &scene.tolls)


cdef inline void put_space(const State* state, const Scene* scene, bint applies, Place place,
                           Writer* out) noexcept nogil:
    # An empty space that the Cave may fill: what it touches, and how soon she could be there.
    cdef TileSet touched = 0
    cdef int side, tile, walk = FAR
    for side in range(4 if applies else 0):
        tile = tile_at(state, beside(place, side))
        if tile != NO_TILE:
            touched |= bit(tile)
            if has(open_sides(state, tile), opposite(side)):
                walk = min(walk, scene.from_knight.to[tile])
    put_if(out, applies, 5 * scene.held + size(touched), 20)
    put_if(out, applies, 4 * scene.held + (touched & scene.pillars != 0)
           + 2 * has(touched, scene.pit), 16)
    put_if(out, applies, 8 * scene.held + distance_bucket(walk, 8), 32)


cdef inline int nearest_pillar(const State* state, TileSet pillars, Place place) noexcept nogil:
    cdef int least = 7
    while pillars:
        least = min(least, grid_distance(place, state.places[pop(&pillars)]))
    return least


cdef inline void put_context(const Setup* setup, const State* state, const Scene* scene,
                             Feature* context) noexcept nogil:
    cdef Writer out = writer_at(context, CONTEXT_FEATURES, 1)
    cdef const Task* task = top(state)
    cdef int piece, role = scene.role, gold = funds(state, KNIGHT), threat = 0
    cdef int cost = setup.levels[min(state.knight.level, LEVELS - 1)].cost
    cdef bint fighting = task.kind in (v.T_DEFEAT, v.T_RETREAT)
    cdef bint of_piece = task.kind in (v.T_MOVE, v.T_RETREAT, v.T_TRAVEL, v.T_SPAWN, v.T_PAY)
    cdef bint called = task.kind == v.T_CALL_TILE and state.round > 0
    put(&out, task.kind, v.ASKED_TASKS)
    put(&out, 4 * (setup.has_dragon + 2 * setup.has_cave) + role, 16)
    put(&out, min(coarse(state.knight.hearts), 11) + 12 * state.knight.revive, 24)
    put(&out, full_health(setup, &state.knight) - state.knight.hearts, 7)
    put(&out, usual_roll(setup, state) // 2, 16)
    put(&out, state.knight.level - 1, LEVELS)
    put(&out, coarse(gold), 15)
    put(&out, shortfall(gold, cost, 11), 12)
    put(&out, coarse(tiles_left(state)) + 17 * (state.collapse != 0), 18)
    put(&out, (state.pit != NO_TILE) + state.knight.slew_dragon + 2 * state.dragon.out, 4)
    put(&out, state.knight.bombs, 6)
    put_if(&out, state.pillars_removed, state.pillars_removed - 1, 2)
    put_if(&out, role == KNIGHT, 0 if state.knight.halted else 1 + min(state.knight.steps, 3), 5)
    put_if(&out, role == KNIGHT,
           distance_bucket(nearest(&scene.from_knight, pit_candidates(state)), 6), 6)
    put_if(&out, state.pit != NO_TILE,
           distance_bucket(scene.from_knight.to[knight_goal(state)], 8), 8)
    put_if(&out, setup.has_dragon, coarse(state.dragon.count), 12)
    put_if(&out, role == DRAGON, min(state.dragon.cards[<int>WING], 3) + 4 * state.dragon.moves, 12)
    put_if(&out, role == CAVE, coarse(actions_to_buy(setup, state)), 12)
    put_if(&out, of_piece, task.piece, PIECES)
    put_if(&out, task.kind in (v.T_DEFEAT, v.T_PAY, v.T_COLLAPSE), task.count, 12)
    put_if(&out, role == GOBLINS and state.goblins.drawn, state.goblins.drawn - 1, 3)
    for piece in range(PIECES if role == KNIGHT else 0):
        if state.goblins.tiles[piece] != NO_TILE and scene.tolls.to[state.goblins.tiles[piece]] < 3:
            threat += state.goblins.tribes[piece].count if piece < TRIBES else 3
    if role == GOBLINS and of_piece:
        threat = party_strength(state, task.piece) if task.kind != v.T_SPAWN else 0
    put_if(&out, role == KNIGHT or of_piece, min(coarse(threat), 15) + 16 * of_piece, 32)
    put_if(&out, fighting,
           4 * points_to_win(state) // usual_roll(setup, state) if fighting else 0, 12)
    put_if(&out, task.kind == v.T_CALL_TILE,
           min(grid_distance(task.place, ORIGIN), 6)
           + 7 * min(grid_distance(task.place, state.places[state.knight.tile]), 3)
           if state.placed else 0, 28)
    put_if(&out, role == CAVE, 4 * scene.held + size(scene.pillars), 16)
    put_if(&out, called, (task - 1).kind in (v.T_CAVE_TURN, v.T_PLACE_SET) if called else 0, 2)
    put_space(state, scene, called, task.place, &out)
    put_if(&out, task.kind == v.T_ROTATE, distance_bucket(scene.from_knight.to[task.tile], 4)
           if task.kind == v.T_ROTATE else 0, 4)
    out.row = LATER_CONTEXT
    put_traits(setup, v.POLICY_TRAITS, &out)
    put_next_level(setup, state, role == KNIGHT, &out)
    put(&out, coarse(hits_to_die(setup, state)), 16)
    put_if(&out, role == KNIGHT and setup.has_cave, coarse(actions_to_buy(setup, state)), 12)
    put_if(&out, role == KNIGHT and setup.has_cave,
           coarse(goblins_in_purse(setup, state)) if role == KNIGHT else 0, 12)
    put_if(&out, role == CAVE and scene.pit != NO_TILE,
           distance_bucket(scene.from_knight.to[scene.pit], 8), 8)
    put_if(&out, role == KNIGHT, size(dark_tiles(state) & exits_of(state, state.knight.tile)), 4)


cdef inline int first_effect(const Setup* setup, const State* state, int kind,
                             int card) noexcept nogil:
    # The network knows a card by this, or by 0 if it does nothing.
    cdef const Level* level
    cdef Effects effects
    if kind == v.A_EVENT:
        effects = effects_in(&setup.cave_cards, card)
    else:
        level = &setup.levels[state.knight.level]
        effects = level.effects[choice_of(level, card)]
    return effects.each[0] if effects.count else 0


cdef inline int detail_of(int kind, int arguments) noexcept nogil:
    # The arguments that matter and are not a place, from 0 to 15.
    if kind in (v.A_TAKE, v.A_EVENT, v.A_BUY, v.A_SUMMON, v.A_MOVE, v.A_SPAWN, v.A_ASSIGN, v.A_PAY,
                v.A_DISCARD, v.A_BRING, v.A_LEAVE, v.A_STRIKE, v.A_EAT, v.A_LOSE, v.A_GEM,
                v.A_CLAIM, v.A_PICK_UP_GEM, v.A_LAY):
        return arguments & 15
    elif kind == v.A_DEFEAT:
        return min(arguments >> 4, 2) + 13 if arguments >> 4 > 1 else arguments & 15
    elif kind == v.A_PLAY:
        return (arguments & 3) + 4 * min(arguments >> 2 & 3, 1) + 8 * min(arguments >> 4, 1)
    elif kind == v.A_SPEND:
        return arguments >> 2
    elif kind == v.A_TO:
        return min(arguments >> 17, 3)
    return 0


cdef inline Place target_of(const State* state, int kind, int arguments) noexcept nogil:
    # 0 if the action has none.
    if kind in (v.A_STEP, v.A_BOMB):
        return beside(state.places[state.knight.tile], arguments)
    elif kind == v.A_BREAK:
        return beside(state.places[state.dragon.tile], arguments)
    elif kind in (v.A_TRAPDOOR, v.A_TO, v.A_DROP, v.A_FLY, v.A_PLACE, v.A_AT, v.A_REMOVE):
        return place_in(arguments)
    return 0


cdef inline int target_purpose(const Scene* scene, const Task* task, int kind) noexcept nogil:
    # Why a place is being named: going there, by role, or one of four other things.
    if kind == v.A_REMOVE:
        return ROLES + (scene.role == CAVE)
    if kind == v.A_BOMB or kind == v.A_BREAK:
        return ROLES + 2
    return ROLES + 3 if kind == v.A_AT and task.kind != v.T_SPAWN else scene.role


cdef inline void put_target(const Setup* setup, const State* state, const Scene* scene, int use,
                            Place place, Writer* out) noexcept nogil:
    cdef int tile = tile_at(state, place) if place else NO_TILE
    cdef int content = 0, sides = 0, dark_sides = 0, danger = 0
    cdef bint there = tile != NO_TILE
    cdef Place her_place = state.places[state.knight.tile]
    if there:
        content = 10 + has(state.cross, tile)
        if has(state.lit, tile) or scene.role == CAVE:
            content = content_at(state, tile) if tile else 12
        sides = size(empty_sides(state, tile))
        dark_sides = size(dark_tiles(state) & (
            exits_of(state, tile) if scene.role <= GOBLINS else neighbours_of(state, tile)))
        danger = has(hostile_tiles(state), tile)
        if scene.role == KNIGHT:
            danger += min(danger_at(setup, state, tile), 2)
    put_if(out, place, 13 * use + content, 13 * TARGET_USES)
    put_if(out, place, 8 * use + min(grid_distance(place, her_place), 7), 8 * TARGET_USES)
    put_if(out, place, 8 * use + min(grid_distance(place, ORIGIN), 7), 8 * TARGET_USES)
    put_if(out, there, 16 * use + 4 * min(sides, 3) + min(dark_sides, 3), 16 * TARGET_USES)
    put_if(out, there, 8 * use + distance_bucket(scene.from_knight.to[tile], 8), 8 * TARGET_USES)
    put_if(out, there, 8 * use + danger + 4 * has(
        bit(state.dragon.tile) | bit(state.dragon.gem_tile), tile), 8 * TARGET_USES)
    put_if(out, there and scene.role <= GOBLINS, 5 * use + distance_bucket(
        scene.tolls.to[tile] if scene.role <= GOBLINS else 0, 5), 5 * TARGET_USES)
    put_if(out, there and scene.role != CAVE, 9 * use + distance_bucket(scene.to_goal.to[tile], 9),
           9 * TARGET_USES)
    put_if(out, place and scene.role == CAVE, 8 * there + nearest_pillar(
        state, scene.pillars if scene.role == CAVE else 0, place), 16)
    put_space(state, scene, place and not there and scene.role == CAVE, place, out)


cdef inline void put_piece(const Setup* setup, const State* state, const Scene* scene, int kind,
                           int arguments, Writer* out) noexcept nogil:
    cdef bint applies = kind in (v.A_ASSIGN, v.A_MOVE, v.A_SPAWN, v.A_SUMMON)
    cdef int piece = (arguments & 15) % (TRIBES if kind == v.A_SUMMON else PIECES)
    cdef int tile = state.goblins.tiles[piece], strength = 0, party = 0, toll = 0, verb = 0
    if applies:
        verb = kind - v.A_ASSIGN
        strength = party = strength_of(state, piece)
        if tile == NO_TILE:
            toll = nearest(&scene.tolls, spawn_tiles(state, piece))
        else:
            party = party_strength(state, piece)
            toll = scene.tolls.to[tile] if piece < TRIBES else scene.from_knight.to[tile]
    put_if(out, applies, 15 * verb + min(coarse(strength), 14), 60)
    put_if(out, applies, 10 * verb + min(4 * party // usual_roll(setup, state), 9), 40)
    put_if(out, applies, 12 * verb + distance_bucket(toll, 6) + 6 * (tile == NO_TILE), 48)


cdef inline void put_walls(const State* state, const Scene* scene, const Task* task, bint applies,
                           int walls, Writer* out) noexcept nogil:
    cdef TileSet opened = 0
    cdef int side, spaces = 0
    if applies:
        spaces = size(empty_sides(state, task.tile) & ~walls)
        for side in range(4):
            if not has(walls, side):
                opened |= bit(state.tiles[task.tile].neighbours[side])
    put_if(out, applies, spaces, 4)
    put_if(out, applies, size(opened & dark_tiles(state)), 4)
    put_if(out, applies, size(opened & state.lit), 4)
    put_if(out, applies, size(opened & hostile_tiles(state)), 3)
    put_if(out, applies, size(opened & pit_candidates(state)), 3)
    put_if(out, applies, (opened & scene.pillars != 0) + 2 * has(opened, scene.pit), 4)
    put_if(out, applies,
           distance_bucket(nearest(&scene.to_goal, opened), 8) + 8 * (scene.role == CAVE), 16)
    put_if(out, applies, distance_bucket(nearest(&scene.from_knight, opened), 4), 4)


cdef inline void put_card(const Setup* setup, const State* state, Action action,
                          Writer* out) noexcept nogil:
    # What a level card or a play of dragon cards does, which differs between sets.
    cdef const Level* level = &setup.levels[min(state.knight.level, LEVELS - 1)]
    cdef const Effects* effects = NULL
    cdef int kind = kind_of(action), choice = 0, bite = 0, prey = 0, dark = 0
    cdef uint64_t does = 0
    cdef TileSet here, near
    if kind == v.A_TAKE:
        choice = choice_of(level, arguments_of(action))
    elif kind == v.A_PLAY:
        effects = &setup.plays[play_of(setup, state, arguments_of(action))].effects
        does, bite = effect_set(effects), total_of(effects, v.PLAY_EAT)
        here, near = bit(state.dragon.tile), neighbours_of(state, state.dragon.tile)
        prey = min(prey_among(state, here), 4) + 5 * (prey_among(state, near) > 0)
        dark = min(size(near & pit_candidates(state)), 3) + 4 * (here & pit_candidates(state) != 0)
    put_if(out, kind == v.A_TAKE, level.hearts[choice] - 1, 5)
    put_if(out, kind == v.A_TAKE, amount_of(level.effects[choice].each[0]), 6)
    put_each(out, does, EFFECTS)
    put_if(out, bite, bite - 1, 6)
    put_if(out, bite, prey, 10)
    put_if(out, has(does, v.PLAY_LIGHT), dark, 8)


cdef inline void put_bearing(const State* state, const Scene* scene, int use, Place place,
                             Writer* out) noexcept nogil:
    # What a tile means for her way to her goal, and for the Dragon's hunt.
    cdef int tile = tile_at(state, place) if place else NO_TILE, detour = 0
    cdef int direct = scene.to_goal.to[state.knight.tile]
    cdef bint there = tile != NO_TILE, flying = there and use == DRAGON
    if there:
        detour = scene.from_knight.to[tile] + scene.to_goal.to[tile] - direct
    put_if(out, there and direct < FAR, 4 * use + min((detour + 1) // 2, 3), 4 * TARGET_USES)
    put_if(out, there and scene.role == CAVE, distance_bucket(scene.to_goal.to[tile], 6), 6)
    put_if(out, flying, prey_among(state, bit(tile)) if flying else 0, 6)
    put_if(out, flying, prey_among(state, neighbours_of(state, tile)) if flying else 0, 4)


cdef inline void action_features(const Setup* setup, const State* state, const Action* actions,
                                 int count, Feature* context, Feature* features) noexcept nogil:
    cdef const Task* task = top(state)
    cdef int index, kind, arguments, use
    cdef Place target
    cdef Scene scene
    cdef Writer out
    survey_scene(setup, state, &scene)
    put_context(setup, state, &scene, context)
    for index in range(count):
        kind, arguments = kind_of(actions[index]), arguments_of(actions[index])
        if kind == v.A_EVENT or kind == v.A_TAKE:
            arguments = first_effect(setup, state, kind, arguments)
        out = writer_at(features + index * ACTION_FEATURES, ACTION_FEATURES - 1, FIRST_ACTION_ROW)
        put(&out, 16 * kind + detail_of(kind, arguments), 16 * KINDS)
        put_if(&out, kind == v.A_LAY, shape_of(arguments) - 1 + 5 * (content_of(arguments) > 6), 10)
        put_if(&out, kind in (v.A_EVENT, v.A_BUY), arguments >> 4, 5)
        use, target = target_purpose(&scene, task, kind), target_of(state, kind, arguments)
        put_target(setup, state, &scene, use, target, &out)
        put_piece(setup, state, &scene, kind, arguments, &out)
        put_walls(state, &scene, task, kind == v.A_WALLS, arguments, &out)
        out.row = LATER_ACTIONS
        put_card(setup, state, actions[index], &out)
        put_bearing(state, &scene, use, target, &out)
