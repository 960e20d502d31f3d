# Runs the game: dispatches on the top task, and does all that needs no decision and no chance.
from libc.stdint cimport uint32_t
from libc.string cimport memset

from trove_core.bits cimport bit, has
from trove_core.games.trove cimport vocabulary as v
from trove_core.games.trove.actions cimport Choices, offer
from trove_core.games.trove.rules cimport (
    arrival, board, cave, cave_cards, collapse, dragon, duel, fight, flight, gems, goblin_draws,
    goblins, knight, lighting, purse, routes, sprint, tile_supply, travel, tribes,
)
from trove_core.games.trove.rules.dice cimport roll_sum
from trove_core.games.trove.rules.health cimport restore
from trove_core.games.trove.setup cimport Setup
from trove_core.games.trove.state cimport State, Task, finish, push, replace, top
from trove_core.games.trove.vocabulary cimport (
    CAVE, CROSS_TILES, DRAGON, EGGS, ENTRANCE, GOBLINS, HAND, KNIGHT, NO_TILE, ORIGIN, PIECES,
    ROLES, ROUND_LIMIT, RUNNING, SIZES, TILES, WAITING, beside,
)
from trove_core.rules cimport CHANCE, OVER, Action, arguments_of, kind_of


cdef enum:
    ON_TURN = ROLES
    NOBODY


cdef inline void start_game(const Setup* setup, State* state) noexcept nogil:
    # The state is all zeros. S4.
    cdef int size
    memset(state.goblins.tiles, NO_TILE, PIECES)
    memset(state.goblins.eggs, NO_TILE, EGGS)
    state.dragon.tile = state.dragon.gem_tile = state.pit = state.pool = NO_TILE
    state.unseen = bit(TILES) - 1
    for size in range(SIZES):
        state.deck[size] = setup.goblins_of_size[size]
    state.knight.level = 1
    state.knight.revive = True
    state.knight.bombs = collapse.BOMBS
    restore(setup, &state.knight)
    push(state, v.T_SETUP)
    settle(setup, state)


cdef inline bint resolve_setup(const Setup* setup, State* state) noexcept nogil:
    # S3, V2, D2
    cdef int side = 0
    cdef bint drawing = setup.has_cave and state.cave.tile_count < tile_supply.full_hand(state)
    if state.placed >= CROSS_TILES and not has(state.lit, ENTRANCE):
        lighting.kindle(state, bit(ENTRANCE))
    elif drawing:
        push(state, v.T_DRAW_TILES)
    elif state.placed == 0:
        push(state, v.T_CALL_TILE).place = ORIGIN
    elif state.placed < CROSS_TILES:
        while state.tiles[ENTRANCE].neighbours[side] != NO_TILE:
            side += 1
        push(state, v.T_CALL_TILE).place = beside(ORIGIN, side)
    elif setup.has_cave and state.cave.card_count < HAND:
        push(state, v.T_CAVE_DRAWS)
    elif setup.has_dragon and state.dragon.count == 0:
        push(state, v.T_DRAGON_DRAWS).count = dragon.STARTING_CARDS
    else:
        finish(state)
    return True


cdef inline void next_turn(const Setup* setup, State* state) noexcept nogil:
    cdef int role = KNIGHT
    if state.round and state.turn == KNIGHT:
        role = GOBLINS
    elif state.turn == GOBLINS and setup.has_dragon:
        role = DRAGON
    elif state.round and state.turn != CAVE and setup.has_cave:
        role = CAVE
    elif state.round >= setup.round_limit:
        state.cause = ROUND_LIMIT
        return
    else:
        state.round += 1
    state.turn = role
    if state.placed == TILES and state.collapse == WAITING:     # X1
        state.collapse = RUNNING
    if role == DRAGON:
        dragon.start_dragon_turn(state)
    elif role == CAVE:
        cave.start_cave_turn(state)
    else:
        push(state, v.T_KNIGHT_START if role == KNIGHT else v.T_GOBLINS_START)
        if gems.may_place_gem(setup, state):    # D11
            push(state, v.T_GEM_OFFER)


cdef inline bint resolve(const Setup* setup, State* state) noexcept nogil:
    # Does one piece of automatic work, or answers False if the top task waits for its mover.
    # But for V6 it reads only what is public, so who is asked gives no secret away (H7).
    cdef Task* task
    cdef int kind
    if state.depth == 0:
        next_turn(setup, state)
        return True
    task = top(state)
    kind = task.kind
    if (state.kindled or state.cave.unchecked) and not v.is_unbroken(kind):
        if state.cave.unchecked:
            tile_supply.check_for_set(state)
        else:
            lighting.reveal_next(state)
        return True

    if kind == v.T_SETUP:
        return resolve_setup(setup, state)
    elif kind == v.T_KNIGHT_START:
        return knight.resolve_knight_start(setup, state)
    elif kind == v.T_KNIGHT_TURN:
        return knight.claim_return(state)
    elif kind == v.T_GOBLINS_START:
        return goblins.resolve_goblins_start(state)
    elif kind == v.T_DRAGON_TURN:
        return dragon.resolve_dragon_turn(setup, state)
    elif kind == v.T_COLLAPSE:
        return collapse.resolve_collapse(setup, state, task)
    elif kind == v.T_ARRIVE:
        return arrival.resolve_arrive(setup, state, task)
    elif kind == v.T_WILD_DRAWS or kind == v.T_LOOT_DRAWS:
        return arrival.resolve_public_draws(setup, state, task)
    elif kind == v.T_FIGHT:
        return fight.resolve_fight(setup, state, task)
    elif kind == v.T_DEFEAT:
        return fight.resolve_defeat(setup, state, task)
    elif kind == v.T_RETREAT:
        return fight.resolve_retreat(state, task)
    elif kind == v.T_GOBLIN_DRAWS or kind == v.T_TRIBE_DRAWS:
        return goblin_draws.resolve_goblin_draws(setup, state, task)
    elif kind == v.T_LOSE_CARDS:
        return tribes.resolve_lose_cards(state)
    elif kind == v.T_TRAVEL:
        return travel.resolve_travel(state, task)
    elif kind == v.T_DRAGON_DRAWS:
        return dragon.resolve_dragon_draws(setup, state, task)
    elif kind == v.T_EAT_MONSTER:
        return dragon.monsters_hit(setup, state, task) == 0 and finish(state)
    elif kind == v.T_CAVE_DRAWS:
        return state.cave.card_count == HAND and finish(state)
    elif kind == v.T_ROTATE_CHOICE:
        return cave.rotation_targets(setup, state, task, True) == 0 and finish(state)
    elif kind == v.T_PAY:
        return task.count == 0 and task.extra == 0 and finish(state)
    elif kind == v.T_SURROUND:
        return lighting.resolve_surround(state, task)
    elif kind == v.T_PLACE_SET:
        return tile_supply.resolve_place_set(state)
    elif kind == v.T_DRAW_TILES:
        return tile_supply.resolve_draw_tiles(state)
    elif kind == v.T_CAVE_CARD:
        return cave_cards.resolve_cave_card(setup, state, task)
    elif kind == v.T_TRIBE_CARD:
        return goblin_draws.resolve_tribe_card(setup, state, task)
    elif kind == v.T_DRAGON_PLAY:
        return dragon.resolve_dragon_play(setup, state, task)
    return False


cdef inline int asked_by(int kind) noexcept nogil:
    # A role, ON_TURN or NOBODY. With only constants in it, this is compiled to a table.
    if kind in (v.T_KNIGHT_TURN, v.T_LEVEL_CARD, v.T_SPRINT, v.T_DEFEAT):
        return KNIGHT
    elif kind in (v.T_GOBLINS_TURN, v.T_RETREAT, v.T_ASSIGN, v.T_ASSIGN_EVENT, v.T_MOVE,
                  v.T_TRAVEL, v.T_SPAWN, v.T_PAY):
        return GOBLINS
    elif kind in (v.T_DRAGON_TURN, v.T_DRAGON_LOSES, v.T_EAT_MONSTER, v.T_LIGHT_CHOICE,
                  v.T_BREAK_WALL, v.T_FREE_MOVE, v.T_GEM_OFFER, v.T_GEM_CHOICE, v.T_GEM_TILE,
                  v.T_GEM_CLAIM):
        return DRAGON
    elif kind in (v.T_CAVE_TURN, v.T_SPEND, v.T_PLACE_SET, v.T_EVENT, v.T_CALL_TILE):   # V4
        return CAVE
    elif kind in (v.T_COLLAPSE, v.T_ROTATE_CHOICE, v.T_ROTATE):
        return ON_TURN
    return NOBODY


cdef inline int mover_of(const Setup* setup, const State* state) noexcept nogil:
    if state.cause:
        return OVER
    cdef const Task* task = top(state)
    cdef int role = asked_by(task.kind)
    if role == ON_TURN:     # K3, T6
        role = CAVE if task.kind == v.T_ROTATE and setup.has_cave and not task.flag else state.turn
    if role == NOBODY or role == CAVE and not setup.has_cave:
        return CHANCE
    return setup.seats[role]


cdef inline int settle(const Setup* setup, State* state) noexcept nogil:
    while not state.cause and resolve(setup, state):
        pass
    if state.cause:
        state.depth = 0     # S5: the first win ends the game, whatever was pending
    state.mover = mover_of(setup, state)
    return state.mover


cdef inline void list_choices(const Setup* setup, const State* state,
                              Choices* choices) noexcept nogil:
    cdef const Task* task = top(state)
    cdef int kind = task.kind
    if kind == v.T_KNIGHT_TURN:
        knight.list_knight_turn(setup, state, choices)
    elif kind == v.T_LEVEL_CARD:
        knight.list_level_cards(setup, state, choices)
    elif kind == v.T_GOBLINS_TURN:
        goblins.list_goblins_turn(state, choices)
    elif kind == v.T_DRAGON_TURN:
        dragon.list_dragon_turn(setup, state, choices)
    elif kind == v.T_CAVE_TURN:
        cave.list_cave_turn(state, choices)
    elif kind == v.T_COLLAPSE:
        board.offer_tiles(state, choices, v.A_REMOVE, collapse.tiles_to_pick(setup, state))
    elif kind == v.T_SPRINT:
        sprint.list_sprints(setup, state, choices)
    elif kind == v.T_EVENT:
        cave_cards.list_cave_cards(state, choices)
    elif kind == v.T_DEFEAT:
        fight.list_defeats(state, task, choices)
    elif kind == v.T_RETREAT:
        routes.list_destinations(state, task.piece, choices)
        offer(choices, v.A_STAY, 0)
    elif kind == v.T_ASSIGN or kind == v.T_ASSIGN_EVENT:
        goblin_draws.list_assignments(state, task, choices)
    elif kind == v.T_MOVE:
        routes.list_destinations(state, task.piece, choices)
    elif kind == v.T_TRAVEL:
        travel.list_passenger_choices(state, task, choices)
    elif kind == v.T_SPAWN:
        board.offer_tiles(state, choices, v.A_AT, goblins.spawn_tiles(state, task.piece))
    elif kind == v.T_DRAGON_LOSES:
        duel.list_dragon_losses(state, choices)
    elif kind == v.T_EAT_MONSTER:
        dragon.list_prey(setup, state, task, choices)
    elif kind == v.T_LIGHT_CHOICE:
        board.offer_tiles(state, choices, v.A_AT, board.dark_tiles(state))
    elif kind == v.T_BREAK_WALL:
        board.offer_sides(choices, v.A_BREAK, board.walled_sides(state, state.dragon.tile))
    elif kind == v.T_FREE_MOVE:
        board.offer_tiles(state, choices, v.A_FLY, flight.flights_from(state, state.dragon.tile))
        offer(choices, v.A_STAY, 0)
    elif kind == v.T_GEM_OFFER:
        offer(choices, v.A_PLACE_GEM, 0)
        offer(choices, v.A_PASS, 0)
    elif kind == v.T_GEM_CHOICE:
        gems.list_gems(state, choices)
    elif kind == v.T_GEM_TILE:
        board.offer_tiles(state, choices, v.A_AT, state.present)
    elif kind == v.T_GEM_CLAIM:
        gems.list_claims(choices)
    elif kind == v.T_SPEND:
        cave.list_spending(state, choices)
    elif kind == v.T_ROTATE_CHOICE:
        board.offer_tiles(state, choices, v.A_AT, cave.rotation_targets(setup, state, task, False))
    elif kind == v.T_PAY:
        travel.list_payments(state, task, choices)
    elif kind == v.T_ROTATE:
        lighting.list_rotations(state, task, choices)
    elif kind == v.T_PLACE_SET:
        board.offer_spaces(state, choices, v.A_PLACE, state.present, True)
    elif kind == v.T_CALL_TILE:
        tile_supply.list_lays(state, choices)


cdef inline void take_action(const Setup* setup, State* state, Action action) noexcept nogil:
    cdef Task* task = top(state)
    cdef int kind = task.kind, verb = kind_of(action), piece = task.piece
    cdef uint32_t arguments = arguments_of(action)
    if kind == v.T_KNIGHT_TURN:
        knight.apply_knight_turn(setup, state, verb, arguments)
    elif kind == v.T_LEVEL_CARD:
        knight.take_level_card(setup, state, arguments)
    elif kind == v.T_GOBLINS_TURN:
        goblins.apply_goblins_turn(setup, state, verb, arguments)
    elif kind == v.T_DRAGON_TURN:
        dragon.apply_dragon_turn(setup, state, verb, arguments)
    elif kind == v.T_CAVE_TURN:
        cave.apply_cave_turn(setup, state, verb, arguments)
    elif kind == v.T_COLLAPSE:
        collapse.apply_removal(setup, state, task, board.tile_at(state, arguments))
    elif kind == v.T_SPRINT:
        sprint.apply_sprint(setup, state, arguments)
    elif kind == v.T_PIT_ROLL:
        arrival.apply_pit_roll(state, arguments)
    elif kind == v.T_EVENT:
        cave_cards.apply_cave_card(setup, state, arguments)
    elif kind == v.T_WILD_DRAWS or kind == v.T_LOOT_DRAWS:
        arrival.apply_public_draw(state, task, arguments)
    elif kind == v.T_SHOW:
        fight.show_cards(state, task)
    elif kind == v.T_HATCH:
        fight.hatch(state, arguments)
    elif kind == v.T_FIGHT_ROLL:
        fight.apply_fight_roll(setup, state, arguments)
    elif kind == v.T_DEFEAT:
        fight.apply_defeat(setup, state, task, verb, arguments)
    elif kind == v.T_RETREAT:
        fight.apply_retreat(state, task, verb, arguments)
    elif kind == v.T_GOBLIN_ROLL:
        goblin_draws.apply_goblin_roll(task, arguments)
    elif kind == v.T_GOBLIN_DRAWS or kind == v.T_TRIBE_DRAWS:
        goblin_draws.apply_goblin_draw(state, task, arguments)
    elif kind == v.T_ASSIGN:
        goblin_draws.assign_card(state, arguments)
    elif kind == v.T_ASSIGN_EVENT:
        replace(state, v.T_GOBLIN_EVENT).piece = arguments
    elif kind == v.T_GOBLIN_EVENT:
        goblin_draws.apply_goblin_event(setup, state, piece, arguments)
    elif kind == v.T_LOSE_CARDS:
        tribes.apply_loss(state, task, arguments)
    elif kind == v.T_MOVE:
        finish(state)
        travel.start_travel(state, piece, arguments)
    elif kind == v.T_TRAVEL:
        travel.apply_passenger_choice(state, task, verb, arguments)
    elif kind == v.T_SPAWN:
        goblins.spawn(state, piece, board.tile_at(state, arguments))
    elif kind == v.T_DRAGON_DRAWS:
        dragon.draw_dragon_card(state, task, arguments - 1)
    elif kind == v.T_DRAGON_LOSES:
        duel.lose_dragon_card(state, task, arguments - 1)
    elif kind == v.T_IMPACT:
        dragon.apply_impact(setup, state, task, arguments)
    elif kind == v.T_EAT_MONSTER:
        dragon.eat_monster(state, arguments)
    elif kind == v.T_EAT_ROLL:
        replace(state, v.T_DRAGON_DRAWS).count = roll_sum(arguments)
    elif kind == v.T_LIGHT_CHOICE:
        lighting.kindle(state, bit(board.tile_at(state, arguments)))
        finish(state)
    elif kind == v.T_BREAK_WALL:
        dragon.break_wall(state, arguments)
    elif kind == v.T_DUEL_ROLL:
        duel.apply_duel_roll(task, arguments)
    elif kind == v.T_DUEL_DEFENCE:
        duel.apply_duel_defence(state, task, arguments)
    elif kind == v.T_DUEL_IMPACT:
        duel.apply_duel_impact(setup, state, arguments)
    elif kind == v.T_FREE_MOVE:
        finish(state)
        if verb == v.A_FLY:
            flight.fly(state, board.tile_at(state, arguments))
    elif kind == v.T_GEM_OFFER:
        finish(state)
        if verb == v.A_PLACE_GEM:
            push(state, v.T_GEM_CHOICE)
    elif kind == v.T_GEM_CHOICE:
        gems.choose_gem(state, arguments)
    elif kind == v.T_GEM_TILE:
        state.dragon.gem_tile = board.tile_at(state, arguments)
        replace(state, v.T_GEM_CLAIM)
    elif kind == v.T_GEM_CLAIM:
        state.dragon.gem_claim = arguments
        finish(state)
    elif kind == v.T_GEM_REVEAL:
        gems.reveal_gem(state, task, arguments)
    elif kind == v.T_CAVE_DRAWS:
        cave_cards.draw_cave_card(state, arguments)
    elif kind == v.T_SPEND:
        cave.apply_spending(setup, state, arguments)
    elif kind == v.T_ROTATE_CHOICE:
        lighting.start_rotation(state, board.tile_at(state, arguments))
    elif kind == v.T_PAY:
        travel.apply_payment(setup, state, task, verb, arguments)
    elif kind == v.T_GOLD:
        purse.apply_gold(setup, state, task, arguments)
    elif kind == v.T_REVEAL:
        lighting.fix_face(setup, state, task.tile, arguments)
        if task.flag:
            collapse.remove_revealed(setup, state, task.tile)
        else:
            lighting.light(state, task.tile)
    elif kind == v.T_ROTATE:
        lighting.apply_rotation(state, task, arguments)
    elif kind == v.T_PLACE_SET:
        push(state, v.T_CALL_TILE).place = arguments
    elif kind == v.T_CALL_TILE:
        if verb == v.A_LAY:
            tile_supply.lay_from_hand(state, task, arguments)
        else:
            tile_supply.lay(state, task, arguments, 0)
    elif kind == v.T_DRAW_TILES:
        tile_supply.draw_tile(setup, state, arguments)
