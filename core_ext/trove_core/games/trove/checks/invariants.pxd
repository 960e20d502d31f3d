# What holds in every state that play can reach. Positions from outside must pass all of it.
#
# `public_fault` holds for views too, and makes a view safe to sample. It assumes only what the
# JSON models check: each number is in its range, and each piece is on a tile that is there.
from libc.string cimport memcmp

from trove_core.bits cimport bit, has, pop, size
from trove_core.games.trove cimport vocabulary as v
from trove_core.games.trove.actions cimport Choices, Outcomes, choices_in, outcomes_in
from trove_core.games.trove.checks.task_checks cimport task_fault
from trove_core.games.trove.hidden.canonical cimport rebuild
from trove_core.games.trove.hidden.sampling cimport tiles_are_allowed
from trove_core.games.trove.rules.board cimport (
    back_of, dark_tiles, exits_of, hostile_tiles, knight_exits, neighbours_of, pieces_on,
    tiles_left,
)
from trove_core.games.trove.rules.cave_cards cimport cave_cards_left
from trove_core.games.trove.rules.chance cimport list_outcomes
from trove_core.games.trove.rules.collapse cimport PILLARS
from trove_core.games.trove.rules.dragon cimport dragon_deck_size
from trove_core.games.trove.rules.health cimport full_health
from trove_core.games.trove.rules.tile_odds cimport Odds, candidates, unknown_tiles, weigh_cases
from trove_core.games.trove.rules.tile_supply cimport full_hand
from trove_core.games.trove.rules.travel cimport can_pay
from trove_core.games.trove.rules.tribes cimport goblins_in, hidden_cards, points_to_kill
from trove_core.games.trove.rules.turn cimport list_choices, mover_of, resolve
from trove_core.games.trove.setup cimport Setup
from trove_core.games.trove.state cimport Dragon, State, Task, Tribe, find_task, purse_of
from trove_core.games.trove.vocabulary cimport (
    CAVE, CAVE_IN, CROSS_TILES, DRAGON, DRAGON_CARDS, DRAGON_DIED, DRAGON_ESCAPED, EGGS, ENTRANCE,
    GEM_TRAP, HAND, KNIGHT, KNIGHT_DIED, KNIGHT_RETURNED, NO_TILE, PIECES, PILLAR, PILLARS_REMOVED,
    PIT, POOL, ROUND_LIMIT, SIZES, TILES, TRIBES, WAITING, TileSet, content_of,
)
from trove_core.rules cimport CHANCE, MAX_ACTIONS, Action


cdef inline bint pending(const State* state, int kind) noexcept nogil:
    return find_task(state, kind) != NULL


cdef inline TileSet in_one_piece_with(const State* state, int start) noexcept nogil:
    cdef TileSet seen = bit(start), fringe = seen
    cdef int tile
    while fringe:
        # A statement of its own: C may read the rest of an expression before or after the pop.
        tile = pop(&fringe)
        fringe |= neighbours_of(state, tile) & ~seen
        seen |= fringe
    return seen


cdef inline const char* board_fault(const Setup* setup, const State* state) noexcept nogil:
    cdef TileSet unknown = unknown_tiles(state)
    cdef TileSet remembered = state.layings[0] | state.layings[1] | state.dated
    cdef int tile, content
    cdef Odds odds
    if state.placed and in_one_piece_with(state, ENTRANCE) != state.present:
        return "the tiles are not all in one piece (X3)"
    if state.collapse != WAITING and state.placed != TILES:
        return "the Collapse needs all 41 tiles, on the board or listed as removed (X1)"
    if state.collapse == WAITING and size(state.present) != state.placed:
        return "tiles are removed before the Collapse (X1)"
    if state.collapse == WAITING and size(state.cross) != min(state.placed, <int>CROSS_TILES):
        return "the Entrance lacks one of the four tiles of the starting cross (S3)"
    if (state.round or state.lit) and (state.placed < CROSS_TILES or not has(state.lit, ENTRANCE)):
        return "play starts with a cross of five tiles, whose centre is lit (S3)"
    if state.placed > CROSS_TILES and not state.lit or state.kindled & ~dark_tiles(state):
        return "a tile is placed or lit out of turn"
    if state.kindled and state.placed < CROSS_TILES:
        return "a tile is lit before the cross is laid (S3)"
    for tile in range(state.placed):
        content = content_of(state.tiles[tile].face)
        if (content == PIT or content == POOL) and has(state.cross, tile):
            return "the Pit or the Pool is in the starting cross (S2)"
        if content == PIT and not has(state.present, tile):
            return "the Pit has been removed (X4)"
        if content == PILLAR and tile == ENTRANCE:
            return "the Entrance is on a Pillar (S3)"
    if not setup.has_cave and unknown != dark_tiles(state):
        return "without a Cave nobody knows the face of a dark tile (H1)"
    if remembered and not setup.has_cave:
        return "there is no Cave seat, so no tile has a `laid` or an `order` (H9)"
    if remembered & state.cross:
        return "a tile of the starting cross has no `laid` and no `order` (H9)"
    weigh_cases(setup, state, unknown, &odds)
    if odds.total <= 0 or has(unknown, ENTRANCE) and not candidates(
            setup, state, ENTRANCE, back_of(state, ENTRANCE)):
        return "there are more tiles of some back than the components have (S2)"
    return NULL


cdef inline bint awaits_fight(const State* state) noexcept nogil:
    # Under revision 1 of the rules, Revive could leave her among enemies on the Entrance until her
    # next turn. Such a position was stored, so it must open.
    return (state.knight.tile == ENTRANCE and not state.knight.revive
            and not pending(state, v.T_KNIGHT_TURN))


cdef inline const char* knight_fault(const Setup* setup, const State* state) noexcept nogil:
    cdef const Task* arrival = find_task(state, v.T_ARRIVE)
    cdef const Task* reveal = find_task(state, v.T_REVEAL)
    cdef const Task* travel = find_task(state, v.T_TRAVEL)
    cdef int tile = state.knight.tile
    cdef bint attacked = travel != NULL and travel.place == state.places[tile]
    if state.knight.hearts > full_health(setup, &state.knight):
        return "the Knight has more hearts than her level cards (K11)"
    if state.round and not has(state.lit, tile) and not (
            arrival != NULL and reveal != NULL and reveal.tile == tile):
        return "the Knight is on a dark tile (K3)"
    if state.round == 0 and tile != ENTRANCE:
        return "the Knight must be on the Entrance (S3)"
    if state.knight.sprints > (setup.sprints_per_turn if state.turn == KNIGHT else 0):
        return "sprints are counted only in her own turn, and up to sprints_per_turn (R1)"
    if state.knight.recent_bombs > setup.bombs_per_step:
        return "recent bombs are counted only up to bombs_per_step (R2)"
    if (state.knight.hearts == 0) != (state.cause == KNIGHT_DIED):
        return "the Knight has no hearts exactly when the game has ended in her death (K12)"
    if state.knight.slew_dragon and (setup.has_dragon or state.pit == NO_TILE):
        return "the Knight slays the dragon only at the lit Pit, and without a Dragon seat (T8)"
    if (has(hostile_tiles(state), tile) and not awaits_fight(state) and not state.cause
            and not pending(state, v.T_FIGHT) and not attacked):
        return "the Knight shares a tile with enemies, but there is no fight (K7)"
    return NULL


cdef inline const char* goblins_fault(const State* state) noexcept nogil:
    cdef const Tribe* tribe
    cdef const Task* fight = find_task(state, v.T_FIGHT)
    cdef bint begun = state.cause or fight != NULL and fight.flag
    cdef int index, size_index, blank = pending(state, v.T_ASSIGN) and not state.goblins.drawn
    for index in range(TRIBES):
        tribe = &state.goblins.tribes[index]
        blank += tribe.count - tribe.cards[0] - tribe.cards[1] - tribe.cards[2]
        for size_index in range(SIZES):
            if tribe.known[size_index] > tribe.cards[size_index] or hidden_cards(tribe) < 0:
                return "a tribe has shown a card that it does not have (H2)"
        if state.goblins.tiles[index] != NO_TILE and tribe.count == 0:
            return "a tribe is on the board without a card (G8)"
        if state.goblins.tiles[index] == NO_TILE and tribe.gems:
            return "a tribe holds a gem off the board (D12)"
        if tribe.losing > (tribe.count if pending(state, v.T_LOSE_CARDS) else 0):
            return "a tribe is losing cards that it cannot lose"
    if blank > state.deck[0] + state.deck[1] + state.deck[2]:
        return "there are more goblin cards than the components have"
    if state.goblins.drawn and not pending(state, v.T_ASSIGN):
        return "a drawn card waits for a tribe, but the decision is another"
    if state.goblins.may_move & pieces_on(state, NO_TILE):
        return "a piece that is off the board may move"
    for index in range(TRIBES, PIECES):
        if points_to_kill(state, index) <= 0:
            return "a monster has taken enough damage to kill it (M3, M9)"
    for index in range(EGGS):
        if state.fight.egg_sizes[index] and not (
                begun and state.goblins.eggs[index] == state.knight.tile):
            return "an egg has a size outside a fight (M7)"
    if goblins_in(state.fight.defeated) and not begun or goblins_in(state.fight.wild) and not (
            begun or fight != NULL and state.turn == KNIGHT):
        return "there are wild or defeated cards, but no fight"
    return NULL


cdef inline const char* dragon_fault(const Setup* setup, const State* state) noexcept nogil:
    cdef const Dragon* dragon = &state.dragon
    cdef int index, gems = state.knight.gems | dragon.gem_choices
    cdef int count = size(state.knight.gems) + size(dragon.gem_choices)
    for index in range(TRIBES):
        gems |= state.goblins.tribes[index].gems
        count += size(state.goblins.tribes[index].gems)
    if not setup.has_dragon:
        if gems or dragon.count or dragon.tile != NO_TILE or purse_of(state, DRAGON).count:
            return "there is no Dragon seat, so there are no gems and no Dragon"
    elif dragon.count == 0 and state.round and state.cause != DRAGON_DIED:
        return "the Dragon is alive without a card (D2)"
    if size(gems) != count:
        return "a gem is in two places"
    if (dragon.gem_choices != 0) != (dragon.gem_tile != NO_TILE or pending(state, v.T_GEM_TILE)):
        return "a gem is on the board, or on its way there, exactly when it could be some gem"
    if dragon.gem_choices and not has(dragon.gem_choices, GEM_TRAP - 1):
        return "a gem on the board could always be the Trap (D11)"
    if dragon.out and (state.pit == NO_TILE or dragon.tile == NO_TILE):
        return "the Dragon is out, but not from a lit Pit (D8)"
    if dragon.out and dragon.tile == ENTRANCE and not state.cause and not (
            pending(state, v.T_DUEL_ROLL) or pending(state, v.T_DUEL_DEFENCE)
            or pending(state, v.T_DUEL_IMPACT)):
        return "the Dragon is out on the Entrance, so it has won (D1)"
    if dragon_deck_size(setup, state) < 0:
        return "the Dragon has more cards than the components have"
    return NULL


cdef inline const char* cave_fault(const Setup* setup, const State* state) noexcept nogil:
    cdef int tiles = full_hand(state) if setup.has_cave else 0
    cdef int cards = HAND if setup.has_cave else 0
    if not setup.has_cave and (purse_of(state, CAVE).count or state.cave.unchecked):
        return "there is no Cave seat, so it holds nothing"
    if state.cave.tile_count > tiles or state.cave.tile_count > tiles_left(state) or (
            state.cave.tile_count < tiles and not pending(state, v.T_DRAW_TILES)
            and not pending(state, v.T_PLACE_SET)
            and (state.round or state.placed < CROSS_TILES or state.cave.tile_count
                 or state.placed > CROSS_TILES)):
        return "the Cave holds three tiles, or all that are left (V2)"
    if state.cave.removals and (state.collapse == WAITING or state.turn != CAVE
                                or pending(state, v.T_COLLAPSE)):
        return "the Cave buys extra removals only in its own turn, during the Collapse (V7)"
    if purse_of(state, CAVE).credit and (setup.cave_pays_cards
                                         or not pending(state, v.T_CAVE_TURN)):
        return "the Cave has goblins left from a card only in its turn, if it pays by goblin (V7)"
    if state.cave.card_count > cards or (
            state.cave.card_count < cards and state.round and not state.cause
            and not pending(state, v.T_CAVE_DRAWS)):
        return "the Cave holds three cards (V2)"
    return NULL


cdef inline const char* result_fault(const Setup* setup, const State* state) noexcept nogil:
    cdef int cause = state.cause
    if (
        (cause == PILLARS_REMOVED) != (state.pillars_removed == PILLARS and setup.has_cave)
        or (cause == CAVE_IN) != (state.pillars_removed == PILLARS and not setup.has_cave)
        or cause == KNIGHT_RETURNED and not (
            state.knight.slew_dragon and state.knight.tile == ENTRANCE)
        or cause == DRAGON_DIED and (state.dragon.count or not state.dragon.out)
        or cause == DRAGON_ESCAPED and not (state.dragon.out and state.dragon.tile == ENTRANCE)
        or cause == ROUND_LIMIT and state.round != setup.round_limit
        or state.round > setup.round_limit
    ):
        return "the result does not fit the Knight, the Pillars, the Dragon or the round (S5)"
    return NULL


cdef inline const char* public_fault(const Setup* setup, const State* state) noexcept nogil:
    cdef const char* fault = board_fault(setup, state)
    if fault == NULL:
        fault = knight_fault(setup, state)
    if fault == NULL:
        fault = goblins_fault(state)
    if fault == NULL:
        fault = dragon_fault(setup, state)
    if fault == NULL:
        fault = cave_fault(setup, state)
    if fault == NULL:
        fault = result_fault(setup, state)
    return fault if fault != NULL else task_fault(setup, state)


cdef inline const char* secret_fault(const Setup* setup, const State* state) noexcept nogil:
    # That every secret is there, and is one that the components allow.
    cdef const Task* payment = find_task(state, v.T_PAY)
    cdef const Tribe* tribe
    cdef int index, cards = 0
    for index in range(TRIBES):
        tribe = &state.goblins.tribes[index]
        if tribe.cards[0] + tribe.cards[1] + tribe.cards[2] != tribe.count:
            return "the Goblins know every card in their tribes, so each must be listed (H2)"
    if pending(state, v.T_ASSIGN) and not state.goblins.drawn:
        return "the size of the drawn card is missing"
    if payment != NULL and (payment.count or payment.extra) and not can_pay(
            state.goblins.tribes[payment.piece].cards, payment, payment.count):
        return "a tribe owes more than it can pay (G5, M1)"
    for index in range(DRAGON_CARDS):
        cards += state.dragon.cards[index]
        if state.dragon.cards[index] > setup.dragon_cards[index]:
            return "the Dragon has more of some card than the components have"
    if cards != state.dragon.count:
        return "the Dragon knows its cards, so each must be listed (H4)"
    if not has(state.dragon.gem_choices << 1 if state.dragon.gem_choices else 1, state.dragon.gem):
        return "the gem on the board is missing, or is not one that it could be"
    cards = setup.cave_cards.total
    for index in range(setup.cave_cards.kinds):
        cards -= max(cave_cards_left(setup, &state.cave, index), 0)
    if cards != state.cave.card_count:
        return "each of the Cave's cards must be listed, and be one of the components (H4)"
    if setup.has_cave and (unknown_tiles(state) or size(state.unseen)
                           != tiles_left(state) - state.cave.tile_count):
        return "the Cave knows each tile on the board and in its hand, so each needs its face (H1)"
    for index in range(state.cave.tile_count if state.placed < CROSS_TILES else 0):
        if content_of(state.cave.tiles[index]) in (PIT, POOL):
            return "the Pit or the Pool is in the starting cross (S2)"
    if not tiles_are_allowed(state):
        return "the Cave must place a set of three, and nothing else as one (V6)"
    return NULL


cdef inline const char* derived_fault(const Setup* setup, const State* state) noexcept nogil:
    # Counting again from nothing shows that no card and no tile was made or lost.
    cdef State fresh = state[0]
    cdef const char* fault = rebuild(setup, &fresh)
    if fault != NULL:
        return fault
    if size(fresh.unseen) != size(state.unseen):
        return "tiles are not conserved"
    fresh.unseen = state.unseen     # of equal tiles, a sample may have taken any
    if memcmp(fresh.deck, state.deck, SIZES):
        return "goblin cards are not conserved"
    if memcmp(&fresh, state, sizeof(State)) or mover_of(setup, state) != state.mover:
        return "a derived field is out of date"
    return NULL


cdef inline const char* decision_fault(const Setup* setup, const State* state) noexcept nogil:
    cdef State trial = state[0]
    cdef Action[MAX_ACTIONS] actions
    cdef double[MAX_ACTIONS] weights
    cdef Choices choices = choices_in(actions)
    cdef Outcomes outcomes = outcomes_in(actions, weights)
    if state.cause:
        return NULL
    if resolve(setup, &trial):
        return "nobody is asked this decision: it has no option, or something else happens first"
    if state.mover == CHANCE:
        list_outcomes(setup, state, &outcomes)
    else:
        list_choices(setup, state, &choices)
    if choices.count == 0 and outcomes.count == 0:
        return "the decision has no legal action"
    return NULL


cdef inline const char* state_fault(const Setup* setup, const State* state) noexcept nogil:
    cdef const char* fault = public_fault(setup, state)
    if fault == NULL:
        fault = secret_fault(setup, state)
    if fault == NULL:
        fault = derived_fault(setup, state)
    return fault if fault != NULL else decision_fault(setup, state)


cdef inline TileSet joined_to(const State* state, int start, bint as_knight) noexcept nogil:
    cdef TileSet seen = bit(start), fringe = seen
    cdef int tile
    while fringe:
        tile = pop(&fringe)
        fringe |= (knight_exits(state, tile) if as_knight else exits_of(state, tile)) & ~seen
        seen |= fringe
    return seen


cdef inline const char* path_fault(const State* before, const State* after) noexcept nogil:
    # X4, checked after a step of any kind, from each of the four, and without the short cuts of
    # protected_paths.pxd.
    cdef int dragon = before.dragon.tile if before.dragon.out else NO_TILE
    cdef TileSet ends = (bit(ENTRANCE) | bit(before.pit) | bit(dragon)) & before.present
    cdef TileSet starts = ends
    cdef int start
    if tiles_left(before):
        return NULL
    if joined_to(before, before.knight.tile, True) & ends & ~joined_to(
            after, before.knight.tile, True):
        return "a removal or rotation has cut the Knight's path (X4)"
    while starts:
        start = pop(&starts)
        if joined_to(before, start, False) & ends & ~joined_to(after, start, False):
            return "a removal or rotation has cut a protected path (X4)"
    return NULL
