# Playing at random, as a rollout does: each legal action of a step is as likely as the next.
#
# Only one action is wanted, so where the test of an action is dear, one is picked among the
# candidates and tested alone. If it fails another is picked, which keeps the odds even.
from libc.stdint cimport uint64_t

from trove_core.bits cimport bit, has, lowest, nth, size
from trove_core.games.trove cimport vocabulary as v
from trove_core.games.trove.actions cimport Choices, choices_in
from trove_core.games.trove.rules cimport (
    board, cave, chance, collapse, goblin_draws, goblins, lighting, protected_paths, routes, travel,
    tribes, turn,
)
from trove_core.games.trove.rules.tile_odds cimport random_member
from trove_core.games.trove.setup cimport Setup
from trove_core.games.trove.state cimport State, Task, finish, top
from trove_core.games.trove.vocabulary cimport (
    NO_TILE, TRIBES, Place, TileSet, beside, heading, touch,
)
from trove_core.rng cimport Rng, below
from trove_core.rules cimport CHANCE, MAX_ACTIONS, Action, action_of, arguments_of, kind_of


cdef inline int random_removal(const Setup* setup, const State* state, Rng* rng) noexcept nogil:
    cdef TileSet[collapse.RANKS] ranks
    cdef int rank, tile
    collapse.rank_tiles(state, collapse.tiles_at_risk(setup, state), ranks)
    for rank in range(collapse.RANKS):
        while ranks[rank]:
            tile = random_member(ranks[rank], rng)
            if collapse.may_go(state, tile):
                return tile
            ranks[rank] ^= bit(tile)
    return NO_TILE  # never: `resolve_collapse` has found one


cdef inline int random_tile_to_rotate(const Setup* setup, const State* state, const Task* task,
                                      Rng* rng) noexcept nogil:
    cdef TileSet tiles = cave.tiles_in_reach(setup, state, task)
    cdef int tile = random_member(tiles, rng)
    while not protected_paths.may_rotate(state, tile):
        tiles ^= bit(tile)
        tile = random_member(tiles, rng)
    return tile


cdef inline void rotate_at_random(State* state, const Task* task, Rng* rng) noexcept nogil:
    cdef int rotations = (protected_paths.safe_rotations(state, task.tile) if task.flag
                          else lighting.make_way(state, task.tile))
    lighting.finish_rotation(state, task.tile, random_member(rotations, rng))


cdef inline bint is_best_way(const State* state, const routes.Stops* stops, int index,
                             Place space) noexcept nogil:
    # Whether no earlier stop leads to the space as cheaply as this one.
    cdef const routes.Stop* stop
    cdef int earlier, place
    for earlier in range(index):
        stop = &stops.each[earlier]
        place = state.places[stop.tile]
        if (touch(place, space) and stop.lit_tiles <= stops.each[index].lit_tiles
                and has(routes.spaces_from(state, stop), heading(place, space))):
            return False
    return True


cdef inline void move_tribe_at_random(State* state, int piece, Rng* rng) noexcept nogil:
    # The candidates are each stop but the first, and while tiles are left, the four sides of each.
    cdef routes.Stops stops
    cdef int pick, index, place, sides
    routes.find_stops(state, piece, &stops)
    sides = 4 * stops.count if board.tiles_left(state) else 0
    while True:
        pick = below(rng, sides + stops.count - 1)
        index = pick // 4 if pick < sides else pick - sides + 1
        place = state.places[stops.each[index].tile]
        if pick >= sides:
            break
        place = beside(place, pick % 4)
        if has(routes.spaces_from(state, &stops.each[index]), pick % 4) and is_best_way(
                state, &stops, index, place):
            break
    finish(state)
    travel.start_route(state, piece, place, stops.each[index].lit_tiles, stops.each[index].spikes)


cdef inline Action random_placing(const State* state, Choices* others, Rng* rng) noexcept nogil:
    # An empty space, or one of the other actions. The candidates are the sides of the tiles, of
    # which none has been removed yet, and a space counts only for the first tile beside it.
    cdef TileSet around
    cdef int pick, tile, side, space
    while True:
        pick = below(rng, 4 * state.placed + others.count)
        tile = pick // 4
        if tile >= state.placed:
            return others.actions[pick - 4 * state.placed]
        if state.tiles[tile].neighbours[pick % 4] == NO_TILE:
            space, around = beside(state.places[tile], pick % 4), 0
            for side in range(4):
                around |= board.tiles_at(state, beside(space, side))
            if lowest(around) == tile:
                return action_of(v.A_PLACE, space)


cdef inline void lead_goblins_at_random(const Setup* setup, State* state, Rng* rng) noexcept nogil:
    cdef Action[MAX_ACTIONS] actions
    cdef Choices others = choices_in(actions)
    cdef uint64_t pieces = state.goblins.may_move
    cdef int index, piece
    goblins.list_all_but_moves(state, &others)
    while True:
        index = below(rng, others.count + size(pieces))
        if index < others.count:
            goblins.apply_goblins_turn(setup, state, kind_of(actions[index]),
                                       arguments_of(actions[index]))
            return
        piece = nth(pieces, index - others.count)
        if routes.can_move(state, piece):
            goblins.apply_goblins_turn(setup, state, v.A_MOVE, piece)
            return
        pieces ^= bit(piece)


cdef inline Action random_action(const Setup* setup, const State* state, Rng* rng) noexcept nogil:
    cdef Action[MAX_ACTIONS] actions
    cdef Choices choices = choices_in(actions)
    if top(state).kind == v.T_CAVE_TURN and cave.must_place(state):
        cave.list_all_but_spaces(state, &choices)
    elif top(state).kind != v.T_PLACE_SET:
        turn.list_choices(setup, state, &choices)
        return actions[below(rng, choices.count)]
    return random_placing(state, &choices, rng)


cdef inline void take_random_action(const Setup* setup, State* state, Rng* rng) noexcept nogil:
    cdef Task* task = top(state)
    cdef int kind = task.kind
    if kind == v.T_GOBLIN_DRAWS or kind == v.T_TRIBE_DRAWS:
        goblin_draws.apply_goblin_draw(state, task, chance.draw_goblin(setup, state, rng))
    elif kind == v.T_ASSIGN:
        goblin_draws.assign_card(state, below(rng, TRIBES))
    elif kind == v.T_GOBLIN_EVENT:
        goblin_draws.apply_goblin_event(setup, state, task.piece,
                                        chance.draw_goblin_event(setup, rng))
    elif kind == v.T_LOSE_CARDS:
        tribes.apply_loss(state, task, chance.draw_loss(state, rng))
    elif kind == v.T_GOBLINS_TURN:
        lead_goblins_at_random(setup, state, rng)
    elif kind == v.T_MOVE and task.piece < TRIBES:
        move_tribe_at_random(state, task.piece, rng)
    elif kind == v.T_COLLAPSE:
        collapse.apply_removal(setup, state, task, random_removal(setup, state, rng))
    elif kind == v.T_ROTATE_CHOICE:
        lighting.start_rotation(state, random_tile_to_rotate(setup, state, task, rng))
    elif kind == v.T_ROTATE:
        rotate_at_random(state, task, rng)
    elif state.mover == CHANCE:
        turn.take_action(setup, state, chance.draw_outcome(setup, state, rng))
    else:
        turn.take_action(setup, state, random_action(setup, state, rng))


cdef inline int play_at_random(const Setup* setup, State* state, int most_steps,
                               Rng* rng) noexcept nogil:
    # Returns the number of steps.
    cdef Rng dice = rng[0]  # a copy can stay in a register
    cdef int steps = 0
    while steps < most_steps and not state.cause:
        take_random_action(setup, state, &dice)
        turn.settle(setup, state)
        steps += 1
    rng[0] = dice
    return steps
