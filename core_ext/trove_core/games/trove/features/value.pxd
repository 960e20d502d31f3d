# What the value network sees. The state is a sample, so secrets are as good as any other fact.
from trove_core.bits cimport bit, has, pop, size
from trove_core.features cimport Writer, coarse, flag, put, put_each, put_if, writer_at
from trove_core.games.trove cimport vocabulary as v
from trove_core.games.trove.features.cards cimport put_cards
from trove_core.games.trove.features.distances cimport (
    distance_bucket, find_landmarks, measure_tolls, measure_walk, nearest, shortfall, sprint_range,
)
from trove_core.games.trove.features.obstacles cimport (
    removals_needed, shortest_way, walls_between,
)
from trove_core.games.trove.heuristic.dragon_script cimport count_flights_home
from trove_core.games.trove.heuristic.estimates cimport (
    FAR, Distances, grid_distance, hits_to_die, pit_candidates, usual_roll,
)
from trove_core.games.trove.heuristic.goblins_script cimport is_fighter, strength_of
from trove_core.games.trove.rules.board cimport (
    dark_tiles, empty_sides, exits_of, hostile_tiles, neighbours_of, tiles_left,
)
from trove_core.games.trove.rules.cave cimport actions_to_buy
from trove_core.games.trove.rules.collapse cimport BOMBS, PILLARS, REMOVALS, protected_tiles
from trove_core.games.trove.rules.fight cimport points_to_win
from trove_core.games.trove.rules.flight cimport moves_to_pit
from trove_core.games.trove.rules.goblins cimport spawn_tiles
from trove_core.games.trove.rules.health cimport ability, ability_at, full_health, knight_dice
from trove_core.games.trove.rules.purse cimport funds
from trove_core.games.trove.setup cimport Setup
from trove_core.games.trove.state cimport Dragon, Knight, State, Task, Tribe, top
from trove_core.games.trove.vocabulary cimport (
    ABILITY_BONUS, ABILITY_DIE, ABILITY_HEAL, ABILITY_SHIELD, ABILITY_SPIKE_PROOF, ABILITY_STEP,
    CAVE, CLAW, DRAGON, EGGS, ENTRANCE, FLAME, GOBLINS, HOBGOBLIN, KNIGHT, LEVELS, NO_TILE, OGRE,
    ORIGIN, PIECES, PILLAR, PIT, TRIBES, TROLL, WING, TileSet, content_of,
)
from trove_core.rules cimport POSITION_FEATURES, Feature


cdef enum:
    VALUE_ROWS = 2176
    SECOND_PART = 1344  # where the rows of the oldest weights end


cdef struct Survey:
    Distances from_knight
    Distances from_entrance
    Distances tolls
    int pit             # its tile, lit or not, if this state has fixed it
    TileSet pillars     # likewise
    TileSet her_reach
    TileSet entrance_reach
    int threat          # the goblins and monsters' points that are about to fight her


cdef inline int moment_of(const State* state) noexcept nogil:
    # A number for each kind of settled moment, or -1.
    cdef int kind = top(state).kind
    if kind in (v.T_KNIGHT_TURN, v.T_GOBLINS_TURN, v.T_DRAGON_TURN, v.T_CAVE_TURN):
        return 0
    elif kind == v.T_COLLAPSE:
        return 1
    elif kind in (v.T_GEM_OFFER, v.T_GOBLIN_ROLL, v.T_DRAGON_DRAWS):
        return 2 if state.round else -1
    elif kind == v.T_FIGHT_ROLL:
        return 3
    elif kind == v.T_GOBLIN_DRAWS:
        return 4
    return -1


cdef inline void put_clock(const Setup* setup, const State* state, int moment,
                           Writer* out) noexcept nogil:
    cdef const Task* task = top(state)
    put(out, 4 * (setup.has_dragon + 2 * setup.has_cave) + state.turn, 16)
    put(out, 4 * moment + state.turn, 20)
    put(out, coarse(state.round), 18)
    put_if(out, setup.round_limit - state.round < 12, setup.round_limit - state.round, 12)
    put(out, coarse(tiles_left(state)) + 18 * setup.has_cave, 36)
    put(out, state.collapse + 3 * (state.pillars_removed + 3 * setup.has_cave), 18)
    put(out, state.knight.bombs + 6 * (tiles_left(state) < 8), 12)
    put_if(out, state.collapse, size(state.present) // 2, 21)
    put_if(out, moment == 1, task.count, 10)
    put_if(out, moment == 4, task.count + 3 * task.flag, 10)


cdef inline void put_knight(const Setup* setup, const State* state, Writer* out) noexcept nogil:
    cdef const Knight* knight = &state.knight
    cdef int health = full_health(setup, knight), gold = funds(state, KNIGHT)
    cdef int cost = setup.levels[min(knight.level, LEVELS - 1)].cost
    put(out, min(coarse(knight.hearts), 13) + 14 * knight.revive, 28)
    put(out, coarse(health), 14)
    put(out, knight.level - 1, LEVELS)
    put(out, knight_dice(setup, state) - 1, 4)
    put(out, ability_at(setup, knight, health, ABILITY_DIE) - knight.dice_eaten + 1, 6)
    put(out, ability_at(setup, knight, health, ABILITY_BONUS), 8)
    put(out, usual_roll(setup, state) // 2, 18)
    put(out, ability_at(setup, knight, health, ABILITY_STEP), 3)
    put(out, (ability(setup, state, ABILITY_SHIELD) > 0)
        + (ability_at(setup, knight, health, ABILITY_SHIELD) > 0), 3)
    flag(out, ability(setup, state, ABILITY_HEAL))
    flag(out, ability(setup, state, ABILITY_SPIKE_PROOF))
    put(out, coarse(gold - state.purses[0].credit), 18)
    put_if(out, knight.level < LEVELS, shortfall(gold, cost, 13), 14)
    put_if(out, state.turn == KNIGHT, 0 if knight.halted else 1 + min(knight.steps, 4), 6)
    put_if(out, state.purses[0].credit, state.purses[0].credit - 1, 3)
    put_if(out, knight.gems, knight.gems - 1, 3)
    flag(out, knight.poisoned)
    flag(out, knight.wounded)
    flag(out, False)    # a row that no position uses, kept so that stored weights still fit
    flag(out, knight.bought_heart)
    flag(out, False)    # likewise
    flag(out, knight.slew_dragon)


cdef inline void put_ways(const Setup* setup, const State* state, const Survey* survey,
                          Writer* out) noexcept nogil:
    # Her ways to what she needs next.
    cdef const Distances* walk = &survey.from_knight
    cdef TileSet dark = dark_tiles(state), hostile = hostile_tiles(state)
    cdef TileSet sprint = sprint_range(state, 0), safe = sprint_range(state, hostile) & ~hostile
    cdef int here = state.knight.tile, pit = survey.pit
    cdef bint lit = state.pit != NO_TILE, slew = state.knight.slew_dragon
    cdef int goal = ENTRANCE if slew or state.dragon.out else pit
    put(out, 2 * (2 * lit + (pit != NO_TILE)) + setup.has_dragon, 8)
    put_if(out, not lit, coarse(size(pit_candidates(state))), 14)
    put_if(out, not lit, size(sprint & dark), 9)
    put_if(out, not lit, size(safe & dark & ~state.cross), 6)
    put_if(out, not lit, size(exits_of(state, here) & dark), 4)
    put_if(out, not lit, distance_bucket(nearest(walk, dark), 7), 7)
    put_if(out, not lit, distance_bucket(nearest(walk, pit_candidates(state)), 7), 7)
    put_if(out, pit != NO_TILE and not slew, distance_bucket(walk.to[pit], 11) + 11 * lit, 22)
    put_if(out, pit != NO_TILE, distance_bucket(survey.from_entrance.to[pit], 11), 11)
    put(out, distance_bucket(walk.to[<int>ENTRANCE], 11) + 11 * (slew + 2 * state.dragon.out), 44)
    put_if(out, goal != NO_TILE, has(sprint, goal) + has(safe, goal) + 3 * (lit + slew), 9)
    put_if(out, goal != NO_TILE and walk.to[goal] == FAR, min(grid_distance(
        state.places[here], state.places[goal if goal != NO_TILE else here]), 6)
        + 7 * (state.knight.bombs > 0), 14)
    put_if(out, state.pool != NO_TILE, distance_bucket(walk.to[state.pool], 5), 5)
    put(out, size(exits_of(state, here) & state.lit), 5)
    put_if(out, state.spikes & sprint, size(state.spikes & sprint) - 1, 3)


cdef inline void put_goblins(const Setup* setup, const State* state, Survey* survey, int moment,
                             Writer* out) noexcept nogil:
    cdef const Tribe* tribe
    cdef int piece, tile, toll, strength, eggs = 0, ready = 0, waiting = 0, moved = 0
    cdef int roll = usual_roll(setup, state)
    cdef bint placed, spent
    for piece in range(PIECES):
        tile = state.goblins.tiles[piece]
        placed = tile != NO_TILE
        spent = moment in (0, 4) and state.turn == GOBLINS and not has(
            state.goblins.may_move, piece)
        strength = strength_of(state, piece)
        if piece < TRIBES:
            tribe = &state.goblins.tribes[piece]
            toll = survey.tolls.to[tile] if placed else nearest(
                &survey.tolls, spawn_tiles(state, piece) if strength else 0)
            put(out, min(coarse(strength), 14) + 15 * placed, 30)
            put_if(out, strength, strength - tribe.count, 8)
            put_if(out, strength, distance_bucket(toll, 6) + 6 * (placed + (placed and spent)), 18)
            put_if(out, tribe.gems, tribe.gems - 1, 3)
            strength = max(strength - max(toll - tribe.free_steps, 0), 0)
        else:
            toll = distance_bucket(survey.from_knight.to[tile], 7)
            put_if(out, placed, toll + 7 * spent, 14)
            if not placed or not is_fighter(piece):
                continue
            if toll > 1 + (piece == TROLL) and not escorted(state, tile, &survey.tolls):
                waiting += strength
                continue
        if not placed:
            waiting += strength
        elif spent:
            moved += strength
        else:
            ready += strength
    for piece in range(EGGS):
        eggs += state.goblins.eggs[piece] != NO_TILE
    put_if(out, eggs, eggs - 1, EGGS)
    put_if(out, state.goblins.damage[<int>HOBGOBLIN], state.goblins.damage[<int>HOBGOBLIN] // 2, 5)
    put_if(out, state.goblins.damage[<int>OGRE], state.goblins.damage[<int>OGRE] // 3, 10)
    # In half hits: what could strike her now, what has had its move, and what is further off.
    put(out, min(4 * ready // roll, 15) + 16 * (state.turn == GOBLINS), 32)
    put(out, 4 * moved // roll, 12)
    put(out, 4 * waiting // roll, 12)
    put(out, 2 * (ready + moved) // roll - state.knight.hearts + 10, 16)
    put(out, (state.deck[0] + state.deck[1] + state.deck[2]) // 3, 14)
    flag(out, state.goblins.mustering)
    strength = points_to_win(state) if moment == 3 else 0
    survey.threat = strength if moment == 3 else ready
    put_if(out, moment == 3, coarse(strength), 18)
    put_if(out, moment == 3, 4 * strength // roll, 16)
    put_if(out, moment == 3, 2 * strength // roll - state.knight.hearts + 6, 12)
    put_if(out, moment == 3, defeated_cards(state), 8)


cdef inline bint escorted(const State* state, int tile, const Distances* tolls) noexcept nogil:
    # Whether a tribe on this tile could take a monster to the Knight.
    cdef int piece
    for piece in range(TRIBES):
        if state.goblins.tiles[piece] == tile and tolls.to[tile] < strength_of(state, piece):
            return True
    return False


cdef inline int defeated_cards(const State* state) noexcept nogil:
    return state.fight.defeated[0] + state.fight.defeated[1] + state.fight.defeated[2]


cdef inline void put_dragon(const Setup* setup, const State* state, const Survey* survey,
                            Writer* out) noexcept nogil:
    cdef const Dragon* dragon = &state.dragon
    cdef bint here = dragon.tile != NO_TILE, lit = here and state.pit != NO_TILE
    cdef int wings = min(dragon.cards[<int>WING], dragon.count - 1), home = FAR, to_pit = 0
    cdef int moves = wings + (dragon.moves if state.turn == DRAGON else 1)
    cdef TileSet around = 0, nearer
    cdef Distances flights
    if lit:
        count_flights_home(state, &flights)
        home = flights.to[dragon.tile if dragon.out else state.pit]
        to_pit = 0 if dragon.out else moves_to_pit(state, &nearer)
    elif here:
        around = bit(dragon.tile) | neighbours_of(state, dragon.tile)
    put_if(out, setup.has_dragon, min(coarse(dragon.count), 11) + 12 * dragon.out, 24)
    put_if(out, setup.has_dragon, wings, 6)
    put_if(out, setup.has_dragon, dragon.cards[<int>FLAME], 6)
    put_if(out, setup.has_dragon, dragon.cards[<int>CLAW], 6)
    put_if(out, setup.has_dragon, coarse(funds(state, DRAGON)), 11)
    put_if(out, state.turn == DRAGON, dragon.moves, 3)
    put_if(out, lit, min(to_pit, 3) + 4 * distance_bucket(home, 7), 28)
    put_if(out, lit and home < FAR, 4 * min(max(to_pit + home - moves + 1, 0), 5) + state.turn, 24)
    put_if(out, lit and home == FAR, min(grid_distance(
        state.places[dragon.tile if dragon.out else state.pit if lit else 0], ORIGIN), 7), 8)
    put_if(out, dragon.out, distance_bucket(survey.from_knight.to[dragon.tile], 8), 8)
    put_if(out, around, size(around & pit_candidates(state)), 6)
    put_if(out, around, has(pit_candidates(state), dragon.tile) + 2 * has(around, survey.pit), 4)
    put_if(out, around, size(around & hostile_tiles(state)) + 3 * has(
        hostile_tiles(state), dragon.tile), 7)
    put_if(out, dragon.gem_tile != NO_TILE,
           3 * distance_bucket(survey.from_knight.to[dragon.gem_tile], 4) + dragon.gem - 1, 12)
    put_if(out, dragon.gem_tile != NO_TILE and has(hostile_tiles(state), dragon.gem_tile),
           dragon.gem - 1, 3)


cdef inline int removal_difficulty(const State* state, const Survey* survey,
                                   int tile) noexcept nogil:
    # How hard a tile is to remove: 0 to 3 by its neighbours, 4 on a protected path, 5 protected.
    cdef int via = survey.from_knight.to[tile] + survey.from_entrance.to[tile]
    if has(protected_tiles(state), tile):
        return 5
    if via < FAR and via == survey.from_knight.to[<int>ENTRANCE]:
        return 4
    return 3 - min(size(empty_sides(state, tile)), 3)


cdef inline void put_pillars(const Setup* setup, const State* state, const Survey* survey,
                             Writer* out) noexcept nogil:
    cdef TileSet pillars = survey.pillars
    cdef Distances from_pit
    cdef int tile, depth, worst = 0, total = 0, nearest_in = 9, held = 0, holds_pit = 0
    cdef int ends = 0, reached = 0
    cdef bint late = tiles_left(state) < 8
    if state.pit != NO_TILE and pillars:
        measure_walk(state, state.pit, &from_pit)
    while pillars:
        tile = pop(&pillars)
        depth = removal_difficulty(state, survey, tile)
        if state.pit != NO_TILE and from_pit.to[<int>ENTRANCE] < FAR and (
                from_pit.to[tile] + survey.from_entrance.to[tile] == from_pit.to[<int>ENTRANCE]):
            depth = 6   # for good, since neither end of that path moves
        worst = max(worst, depth)
        total += depth
        ends += size(empty_sides(state, tile)) == 3
        reached += survey.from_entrance.to[tile] < FAR
        nearest_in = min(nearest_in, grid_distance(state.places[tile], ORIGIN))
    for tile in range(state.cave.tile_count):
        held += content_of(state.cave.tiles[tile]) == PILLAR
        holds_pit |= content_of(state.cave.tiles[tile]) == PIT
    put(out, size(survey.pillars) + 4 * setup.has_cave, 8)
    put_if(out, survey.pillars, worst + 7 * (late + 2 * setup.has_cave), 28)
    put_if(out, survey.pillars and setup.has_cave, total, 13)
    put_if(out, survey.pillars and setup.has_cave, nearest_in, 8)
    put_if(out, setup.has_cave, size(survey.pillars & state.lit), 4)
    put_if(out, setup.has_cave, 4 * ends + reached, 16)
    put_if(out, held, held - 1, 3)
    flag(out, holds_pit)
    put_if(out, setup.has_cave and survey.pit != NO_TILE and not state.knight.slew_dragon,
           6 * distance_bucket(survey.from_knight.to[survey.pit], 8)
           + min(tiles_left(state) // 4, 5), 48)
    put_if(out, setup.has_cave, min(coarse(actions_to_buy(setup, state)), 11) + 12 * late, 24)
    put_if(out, state.turn == CAVE, state.cave.placements + 2 * state.cave.removals, 16)


cdef inline void put_search(const Setup* setup, const State* state, const Survey* survey,
                            Writer* out) noexcept nogil:
    # How her search for the Pit stands, and how many bombs the rest of her way needs.
    cdef TileSet candidates = pit_candidates(state), open_ones = candidates & survey.her_reach
    cdef TileSet tiles = dark_tiles(state) & survey.her_reach, beside_her = 0
    cdef int tile, pit = survey.pit, growing = 0, walls = 0, back = 0, bombs = state.knight.bombs
    cdef bint seeking = state.pit == NO_TILE, slew = state.knight.slew_dragon
    cdef TileSet goals = (bit(state.dragon.tile) if state.dragon.out else bit(ENTRANCE) if slew
                          else bit(pit) if pit != NO_TILE else dark_tiles(state))
    while tiles:
        tile = pop(&tiles)
        growing += empty_sides(state, tile) != 0
        if survey.from_knight.to[tile] == 1:
            beside_her |= bit(content_of(state.tiles[tile].face))
    if goals:
        walls = walls_between(state, survey.her_reach, goals)
    if pit != NO_TILE and not slew:
        back = walls_between(state, survey.entrance_reach, bit(pit))
    put_if(out, seeking, coarse(size(open_ones)), 12)
    put_if(out, seeking, size(candidates & ~open_ones), 10)
    put_if(out, seeking, 12 * size(candidates) // max(size(candidates) + tiles_left(state), 1), 13)
    put_if(out, tiles_left(state), growing, 8)
    put_if(out, walls, min(walls, 3) - 1 + 3 * (walls > bombs) + 6 * (2 * slew + (not seeking)), 24)
    put_if(out, back, min(back, 3) - 1 + 3 * (back > bombs) + 6 * setup.has_dragon, 12)
    put_each(out, beside_her if setup.has_cave else 0, PIT + 1)
    put_if(out, not seeking and not slew and not setup.has_dragon,
           4 * (state.knight.tile == pit) + knight_dice(setup, state) - 1, 8)


cdef inline void put_dangers(const Setup* setup, const State* state, const Survey* survey,
                             int moment, Writer* out) noexcept nogil:
    cdef int piece, strength, strongest = 0, total = 0, guards = 0, roll = usual_roll(setup, state)
    cdef int goal = ENTRANCE if state.knight.slew_dragon else state.pit
    cdef int lives = hits_to_die(setup, state)
    for piece in range(PIECES):
        strength = strength_of(state, piece)
        if piece < TRIBES:
            strongest = max(strongest, strength)
            total += strength
        if goal != NO_TILE and state.goblins.tiles[piece] == goal:
            guards += strength
    put(out, coarse(strongest), 16)
    put(out, coarse(total), 20)
    put(out, min(8 * total // (roll * lives), 11) + 12 * (state.turn == GOBLINS), 24)
    put(out, min(12 * survey.threat // (roll * lives), 15)
        + 16 * max(2 * (moment == 3), <int>(state.turn == GOBLINS)), 48)
    put_if(out, guards, min(4 * guards // roll, 7) + 8 * state.knight.slew_dragon, 16)


cdef inline void put_escape(const Setup* setup, const State* state, const Survey* survey,
                            Writer* out) noexcept nogil:
    # The Dragon's way out, even from a Pit that is still dark, and her means to stop it.
    cdef const Dragon* dragon = &state.dragon
    cdef bint dark = setup.has_dragon and state.pit == NO_TILE and survey.pit != NO_TILE
    cdef bint racing = setup.has_dragon and state.pit != NO_TILE
    cdef int lair = dragon.tile if dragon.out else state.pit, home = 0
    cdef Distances flights
    if dark:
        count_flights_home(state, &flights)
        home = flights.to[survey.pit]
    put_if(out, dark, distance_bucket(home, 7), 7)
    put_if(out, racing, min(dragon.count, 8) + 9 * (knight_dice(setup, state) > 1), 18)
    put_if(out, racing, distance_bucket(survey.from_knight.to[lair], 5) + 5 * state.turn, 20)
    put_if(out, racing, distance_bucket(survey.from_entrance.to[lair], 9), 9)


cdef inline void put_peeling(const Setup* setup, const State* state, const Survey* survey,
                             Writer* out) noexcept nogil:
    # How far the Collapse is from the last Pillar, once all of them are placed.
    cdef bint placed = setup.has_cave and size(survey.pillars) + state.pillars_removed == PILLARS
    cdef int actions = actions_to_buy(setup, state), needed = 0, left = 0
    cdef int a_turn = REMOVALS + BOMBS - state.knight.bombs, unplaced = tiles_left(state)
    cdef int at_once = a_turn + actions + state.cave.removals
    cdef TileSet kept = protected_tiles(state) | shortest_way(
        state, survey.from_entrance.to, state.knight.tile)
    if top(state).kind == v.T_COLLAPSE:
        at_once = top(state).count
    if placed:
        if state.pit != NO_TILE:
            kept |= shortest_way(state, survey.from_entrance.to, state.pit)
        needed = removals_needed(state, survey.pillars, kept, &left)
    put_if(out, placed, coarse(needed) + 17 * (left > 0), 34)
    put_if(out, placed, left + 4 * (state.collapse != 0), 8)
    put_if(out, placed and state.collapse and not left,
           min(max(needed - at_once + 2, 0), 11) + 12 * (state.turn == CAVE), 24)
    put_if(out, placed and not left, (needed + unplaced - actions + a_turn) // a_turn, 10)
    put_if(out, setup.has_cave and unplaced,
           min(coarse(unplaced - actions - 1 + 3), 16) + 17 * (state.turn == CAVE), 34)


cdef inline bint position_features(const Setup* setup, const State* state,
                                   Feature* features) noexcept nogil:
    cdef int moment = moment_of(state)
    cdef Writer out = writer_at(features, POSITION_FEATURES, 1)
    cdef Survey survey
    if moment < 0:
        return False
    survey.her_reach = measure_walk(state, state.knight.tile, &survey.from_knight)
    survey.entrance_reach = measure_walk(state, ENTRANCE, &survey.from_entrance)
    measure_tolls(state, &survey.tolls)
    survey.pit = find_landmarks(state, state.present, &survey.pillars)
    put_clock(setup, state, moment, &out)
    put_knight(setup, state, &out)
    put_ways(setup, state, &survey, &out)
    put_goblins(setup, state, &survey, moment, &out)
    put_dragon(setup, state, &survey, &out)
    put_pillars(setup, state, &survey, &out)
    out.row = SECOND_PART
    put_cards(setup, state, &out)
    put_search(setup, state, &survey, &out)
    put_dangers(setup, state, &survey, moment, &out)
    put_escape(setup, state, &survey, &out)
    put_peeling(setup, state, &survey, &out)
    return True
