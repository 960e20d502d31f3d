# The Goblins' turn: moving, then spawning and summoning (G4, M1, M5, M7, X7).
from libc.stdint cimport uint32_t, uint64_t

from trove_core.bits cimport bit, has, pop
from trove_core.games.trove.actions cimport Choices, offer, offer_if
from trove_core.games.trove.rules.board cimport dark_tiles, pieces_on
from trove_core.games.trove.rules.collapse cimport end_turn
from trove_core.games.trove.rules.purse cimport gem_gold, gems_may_pay
from trove_core.games.trove.rules.routes cimport can_move
from trove_core.games.trove.rules.tribes cimport goblins_in, monster_price
from trove_core.games.trove.setup cimport Setup
from trove_core.games.trove.state cimport Goblins, State, Task, Tribe, push, replace
from trove_core.games.trove.vocabulary cimport (
    A_END, A_MOVE, A_PICK_UP_GEM, A_SPAWN, A_SUMMON, EGGS, ENTRANCE, FROG, NO_TILE, PIECES, SNAKE,
    SPIDER, TRIBES, T_FIGHT, T_GEM_REVEAL, T_GOBLINS_TURN, T_GOBLIN_ROLL, T_MOVE, T_PAY, T_SPAWN,
    TileSet,
)


cdef enum:
    AT_SNAKE = 1 << 4   # in the arguments of A_SUMMON
    GEMS_SHIFT = 5


cdef inline bint resolve_goblins_start(State* state) noexcept nogil:
    state.goblins.may_move = ~pieces_on(state, NO_TILE) & ((1 << PIECES) - 1)
    state.goblins.spawned = 0
    replace(state, T_GOBLINS_TURN)
    push(state, T_GOBLIN_ROLL).count = state.goblins.tiles[<int>FROG] != NO_TILE     # M4
    return True


cdef inline TileSet spawn_tiles(const State* state, int piece) noexcept nogil:
    cdef TileSet dark = dark_tiles(state)
    cdef TileSet tiles = dark & state.backs[piece] if dark else bit(ENTRANCE)
    return (tiles | bit(state.goblins.tiles[<int>SNAKE])) & state.present


cdef inline int summons_tile(const State* state, int piece) noexcept nogil:
    # Where this tribe's monster appears, if not at the Snake (M1, X7).
    return state.goblins.tiles[piece] if dark_tiles(state) else ENTRANCE


cdef inline int monsters_in_reach(const State* state, int piece) noexcept nogil:
    # Those of this tribe that it could pay for with all that it has.
    cdef const Tribe* tribe = &state.goblins.tribes[piece]
    cdef int tier, monsters = 0, wealth = goblins_in(tribe.cards) + gem_gold(tribe.gems)
    for tier in range(1, 4):
        monsters |= (wealth >= monster_price(tier * TRIBES)) << tier * TRIBES
    return monsters << piece & pieces_on(state, NO_TILE)


cdef inline void list_summons(const State* state, int piece, Choices* choices) noexcept nogil:
    cdef const Tribe* tribe = &state.goblins.tribes[piece]
    cdef uint64_t monsters = monsters_in_reach(state, piece)
    cdef int snake = state.goblins.tiles[<int>SNAKE]
    cdef int monster, gems, price, goblins = goblins_in(tribe.cards)
    while monsters:
        monster = pop(&monsters)
        price = monster_price(monster)
        for gems in range(tribe.gems + 1):
            if goblins + gem_gold(gems) >= price and gems_may_pay(gems, tribe.gems, price):
                offer(choices, A_SUMMON, monster | gems << GEMS_SHIFT)
                if snake != NO_TILE and snake != summons_tile(state, piece):
                    offer(choices, A_SUMMON, monster | gems << GEMS_SHIFT | AT_SNAKE)


cdef inline void list_all_but_moves(const State* state, Choices* choices) noexcept nogil:
    cdef const Goblins* goblins = &state.goblins
    cdef int piece
    for piece in range(TRIBES):
        if goblins.tiles[piece] != NO_TILE:
            list_summons(state, piece, choices)
            if goblins.tiles[piece] == state.dragon.gem_tile:
                offer(choices, A_PICK_UP_GEM, piece + 1)
        elif (goblins.tribes[piece].count and not has(goblins.spawned, piece)
              and spawn_tiles(state, piece)):
            offer(choices, A_SPAWN, piece)
    offer(choices, A_END, 0)


cdef inline void list_goblins_turn(const State* state, Choices* choices) noexcept nogil:
    cdef uint64_t pieces = state.goblins.may_move
    cdef int piece
    while pieces:
        piece = pop(&pieces)
        offer_if(choices, can_move(state, piece), A_MOVE, piece)
    list_all_but_moves(state, choices)


cdef inline void muster(Goblins* goblins) noexcept nogil:
    # G4: from the first spawn or summons on, only new monsters move.
    if not goblins.mustering:
        goblins.mustering = True
        goblins.may_move = 0


cdef inline void summon(State* state, uint32_t arguments) noexcept nogil:
    cdef Goblins* goblins = &state.goblins
    cdef int monster = arguments & 15, gems = arguments >> GEMS_SHIFT
    cdef int piece = monster % TRIBES
    cdef int tile = summons_tile(state, piece)
    cdef Task* task
    if arguments & AT_SNAKE:
        tile = goblins.tiles[<int>SNAKE]
    if tile == state.knight.tile:   # X7: it attacks her, once it is paid for
        push(state, T_FIGHT)
    task = push(state, T_PAY)
    task.piece = piece
    task.count = max(monster_price(monster) - gem_gold(gems), 0)
    task.flag = True
    muster(goblins)
    goblins.tribes[piece].gems &= ~gems
    goblins.tiles[monster] = tile
    goblins.may_move |= 1 << monster


cdef inline void spawn(State* state, int piece, int tile) noexcept nogil:
    # X7: spawning on the Knight attacks her. T_FIGHT ends at once if she is elsewhere.
    state.goblins.tiles[piece] = tile
    state.goblins.spawned |= 1 << piece
    replace(state, T_FIGHT)


cdef inline void end_goblins_turn(const Setup* setup, State* state) noexcept nogil:
    cdef Goblins* goblins = &state.goblins
    cdef int index
    for index in range(EGGS):   # M7. Without a Spider this changes nothing.
        if goblins.eggs[index] == NO_TILE:
            goblins.eggs[index] = goblins.tiles[<int>SPIDER]
            break
    for index in range(TRIBES):
        goblins.tribes[index].free_steps = 0
    goblins.may_move = goblins.draws = 0
    goblins.mustering = goblins.hungry_fed = False
    end_turn(setup, state)


cdef inline void apply_goblins_turn(const Setup* setup, State* state, int kind,
                                    uint32_t arguments) noexcept nogil:
    if kind == A_MOVE:
        state.goblins.may_move &= ~(1 << arguments)
        push(state, T_MOVE).piece = arguments
    elif kind == A_SPAWN:
        muster(&state.goblins)
        push(state, T_SPAWN).piece = arguments
    elif kind == A_SUMMON:
        summon(state, arguments)
    elif kind == A_PICK_UP_GEM:
        push(state, T_GEM_REVEAL).piece = arguments - 1
    else:
        end_goblins_turn(setup, state)
