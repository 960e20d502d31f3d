# The order of play (C1, C7, C9, C49, C65, C72). Each function is called with an empty stack, and
# leaves the next task on it, or nothing at the end of the game.
from libc.string cimport memset

from trove_core.games.caverna.rules.board cimport forest, mountain, set_terrain
from trove_core.games.caverna.rules.calendar cimport (
    has_marker, is_played, red_harvest, unmarked_harvest, with_card,
)
from trove_core.games.caverna.rules.config cimport Config
from trove_core.games.caverna.rules.crops cimport reap
from trove_core.games.caverna.rules.furnishing cimport pay_income
from trove_core.games.caverna.rules.people cimport next_out
from trove_core.games.caverna.rules.spaces cimport goods_on, refill
from trove_core.games.caverna.rules.state cimport Player, State, active, push
from trove_core.games.caverna.rules.stock cimport gain
from trove_core.games.caverna.vocabulary cimport (
    ADVENTURER, BARE, CAVERN, ENTRY_CELL, ENTRY_DWELLING, FIRST_CAVERN, FOOD, FURNISHED, GEMFRUIT,
    GREEN, HARVEST_FULL, HARVEST_HALF, HARVEST_NONE, HOME, LAST_ROUND, PILES, RED, RUBY, SPACES,
    TO_CHOOSE, TO_FEED, TO_FINISH, TO_KEEP, TO_MARKER, TO_PLACE, TO_REVEAL, TO_START,
)


cdef inline void begin_round(const Config* config, State* state) noexcept nogil:
    state.round += 1 if is_played(config, state.round + 1) else 2
    state.harvest = unmarked_harvest(config, state.round)
    state.seat = state.starter
    push(state, TO_REVEAL, 0)


cdef inline void choose_starter(const Config* config, State* state, int starter) noexcept nogil:
    cdef int turn
    state.starter = starter
    for turn in range(config.seat_count):
        gain(&state.players[(starter + turn) % config.seat_count], FOOD,
             config.starting_food[turn])
    begin_round(config, state)


cdef inline void set_up(const Config* config, State* state) noexcept nogil:
    # C1, C20, A1
    cdef Player* player
    cdef int seat, index
    state.open = config.board
    for seat in range(config.seat_count):
        player = &state.players[seat]
        player.cells[<int>BARE] = forest() | mountain()
        set_terrain(player, FIRST_CAVERN, CAVERN)
        set_terrain(player, ENTRY_CELL, FURNISHED)
        player.contents[ENTRY_CELL] = ENTRY_DWELLING
        player.headcount = player.room = 2
        for index in range(2):
            player.people[index].post = HOME
            if seat == config.adventurers:
                player.people[index].kind = ADVENTURER
                player.people[index].strength = 4
    if config.random_start and config.seat_count > 1:
        push(state, TO_START, 0)
    else:
        choose_starter(config, state, 0)


cdef inline bint next_seat(const Config* config, State* state) noexcept nogil:
    # To the next seat. False once it is back at the starting player.
    state.seat = 0 if state.seat + 1 == config.seat_count else state.seat + 1
    return state.seat != state.starter


cdef inline void end_round(const Config* config, State* state) noexcept nogil:
    cdef int seat, index
    for seat in range(config.seat_count):
        for index in range(2, state.players[seat].headcount):
            state.players[seat].people[index].newborn = False
    if state.round == LAST_ROUND:
        push(state, TO_FINISH, 0)
    else:
        begin_round(config, state)


cdef inline void begin_feeding(State* state, bint reaping, bint breeding) noexcept nogil:
    if reaping:
        reap(active(state))
    push(state, TO_FEED, 0).flag = breeding


cdef inline void begin_harvest(State* state) noexcept nogil:
    # One player's whole harvest at a time.
    if state.harvest == HARVEST_HALF:
        push(state, TO_CHOOSE, 0)
    else:
        begin_feeding(state, state.harvest == HARVEST_FULL, state.harvest == HARVEST_FULL)


cdef inline void end_harvest(const Config* config, State* state) noexcept nogil:
    if next_seat(config, state):
        begin_harvest(state)
    else:
        end_round(config, state)


cdef inline void come_home(const Config* config, State* state) noexcept nogil:
    cdef int seat, index
    state.occupied = 0
    state.seat = state.starter
    for seat in range(config.seat_count):
        state.players[seat].standing = 0
        for index in range(state.players[seat].headcount):
            state.players[seat].people[index].post = HOME
    if state.harvest == HARVEST_NONE:
        end_round(config, state)
    else:
        begin_harvest(state)


cdef inline void end_turn(const Config* config, State* state) noexcept nogil:
    state.actor = 0
    for _ in range(config.seat_count):
        next_seat(config, state)
        if next_out(active(state)) >= 0:
            push(state, TO_PLACE, 0)
            return
    come_home(config, state)


cdef inline bint is_overfull(const Config* config, const State* state, int space) noexcept nogil:
    return (config.seat_count == 1
            and goods_on(state, space) > config.settings.solo_most_goods_kept)


cdef inline void stock_spaces(const Config* config, State* state, int first) noexcept nogil:
    # C72, from space `first` on; then the refill, the income and the first turn.
    cdef int space, seat
    for space in range(first, SPACES if config.seat_count == 1 else 0):
        if is_overfull(config, state, space):
            if active(state).stock[<int>RUBY] or active(state).stock[<int>GEMFRUIT]:
                push(state, TO_KEEP, space)
                return
            memset(state.piles[space], 0, PILES)
    refill(config, state)
    for seat in range(config.seat_count):
        pay_income(&state.players[seat])
    push(state, TO_PLACE, 0)


cdef inline void reveal_card(const Config* config, State* state, int card) noexcept nogil:
    state.open = with_card(state.open, card)
    if has_marker(config, state.round):
        push(state, TO_MARKER, 0)
    else:
        stock_spaces(config, state, 0)


cdef inline void reveal_marker(const Config* config, State* state, int colour) noexcept nogil:
    state.markers[colour] += 1
    state.harvest = HARVEST_FULL if colour == GREEN else red_harvest(state.markers[<int>RED])
    stock_spaces(config, state, 0)
