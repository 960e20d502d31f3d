# The order of play (C1, C7, C9, C49, C65, C72). Each function is called with an empty stack, and
# leaves the next task on it, or nothing at the end of the game.
from libc.string cimport memset

from trove_core.games.caverna.board cimport ENTRY_CELL, FIRST_CAVERN, forest, mountain, repaint
from trove_core.games.caverna.calendar cimport (
    has_marker, is_played, red_harvest, unmarked_harvest, with_card,
)
from trove_core.games.caverna.crops cimport reap
from trove_core.games.caverna.figures cimport Figures
from trove_core.games.caverna.furnishing cimport pay_income
from trove_core.games.caverna.names cimport (
    ADVENTURER, BARE, CAVERN, ENTRY_DWELLING, FOOD, FULL_HARVEST, FURNISHED, GEMFRUIT, GREEN,
    HALF_HARVEST, HOME, LAST_ROUND, NO_HARVEST, PILES, RED, RUBY, SPACES, TO_CHOOSE, TO_FEED,
    TO_FINISH, TO_KEEP, TO_MARK, TO_PLACE, TO_REVEAL, TO_START,
)
from trove_core.games.caverna.people cimport next_out
from trove_core.games.caverna.spaces cimport goods_on, refill
from trove_core.games.caverna.state cimport Player, State, active, push
from trove_core.games.caverna.stock cimport gain


cdef inline void begin_round(const Figures* figures, State* state) noexcept nogil:
    state.round += 1 if is_played(figures, state.round + 1) else 2
    state.harvest = unmarked_harvest(figures, state.round)
    state.seat = state.starter
    push(state, TO_REVEAL, 0)


cdef inline void choose_starter(const Figures* figures, State* state, int starter) noexcept nogil:
    cdef int turn
    state.starter = starter
    for turn in range(figures.seat_count):
        gain(&state.players[(starter + turn) % figures.seat_count], FOOD,
             figures.starting_food[turn])
    begin_round(figures, state)


cdef inline void set_up(const Figures* figures, State* state) noexcept nogil:
    # C1, C20, A1
    cdef Player* player
    cdef int seat, index
    state.open = figures.board
    for seat in range(figures.seat_count):
        player = &state.players[seat]
        player.cells[BARE] = forest() | mountain()
        repaint(player, FIRST_CAVERN, CAVERN)
        repaint(player, ENTRY_CELL, FURNISHED)
        player.contents[ENTRY_CELL] = ENTRY_DWELLING
        player.headcount = player.room = 2
        for index in range(2):
            player.people[index].post = HOME
            if seat == figures.adventurers:
                player.people[index].kind = ADVENTURER
                player.people[index].strength = 4
    if figures.random_start and figures.seat_count > 1:
        push(state, TO_START, 0)
    else:
        choose_starter(figures, state, 0)


cdef inline bint pass_on(const Figures* figures, State* state) noexcept nogil:
    # To the next seat. False once it is back at the starting player.
    state.seat = 0 if state.seat + 1 == figures.seat_count else state.seat + 1
    return state.seat != state.starter


cdef inline void end_round(const Figures* figures, State* state) noexcept nogil:
    cdef int seat, index
    for seat in range(figures.seat_count):
        for index in range(2, state.players[seat].headcount):
            state.players[seat].people[index].newborn = False
    if state.round == LAST_ROUND:
        push(state, TO_FINISH, 0)
    else:
        begin_round(figures, state)


cdef inline void begin_feeding(State* state, bint reaping, bint breeding) noexcept nogil:
    if reaping:
        reap(active(state))
    push(state, TO_FEED, 0).flag = breeding


cdef inline void begin_harvest(State* state) noexcept nogil:
    # One player's whole harvest at a time.
    if state.harvest == HALF_HARVEST:
        push(state, TO_CHOOSE, 0)
    else:
        begin_feeding(state, state.harvest == FULL_HARVEST, state.harvest == FULL_HARVEST)


cdef inline void end_harvest(const Figures* figures, State* state) noexcept nogil:
    if pass_on(figures, state):
        begin_harvest(state)
    else:
        end_round(figures, state)


cdef inline void come_home(const Figures* figures, State* state) noexcept nogil:
    cdef int seat, index
    state.occupied = 0
    state.seat = state.starter
    for seat in range(figures.seat_count):
        state.players[seat].standing = 0
        for index in range(state.players[seat].headcount):
            state.players[seat].people[index].post = HOME
    if state.harvest == NO_HARVEST:
        end_round(figures, state)
    else:
        begin_harvest(state)


cdef inline void end_turn(const Figures* figures, State* state) noexcept nogil:
    state.actor = 0
    for _ in range(figures.seat_count):
        pass_on(figures, state)
        if next_out(active(state)) >= 0:
            push(state, TO_PLACE, 0)
            return
    come_home(figures, state)


cdef inline bint is_overfull(const Figures* figures, const State* state, int space) noexcept nogil:
    return (figures.seat_count == 1
            and goods_on(state, space) > figures.settings.solo_most_goods_kept)


cdef inline void stock_spaces(const Figures* figures, State* state, int first) noexcept nogil:
    # C72, from space `first` on; then the refill, the income and the first turn.
    cdef int space, seat
    for space in range(first, SPACES if figures.seat_count == 1 else 0):
        if is_overfull(figures, state, space):
            if active(state).stock[RUBY] or active(state).stock[GEMFRUIT]:
                push(state, TO_KEEP, space)
                return
            memset(state.piles[space], 0, PILES)
    refill(figures, state)
    for seat in range(figures.seat_count):
        pay_income(&state.players[seat])
    push(state, TO_PLACE, 0)


cdef inline void reveal_card(const Figures* figures, State* state, int card) noexcept nogil:
    state.open = with_card(state.open, card)
    if has_marker(figures, state.round):
        push(state, TO_MARK, 0)
    else:
        stock_spaces(figures, state, 0)


cdef inline void reveal_marker(const Figures* figures, State* state, int colour) noexcept nogil:
    state.markers[colour] += 1
    state.harvest = FULL_HARVEST if colour == GREEN else red_harvest(state.markers[RED])
    stock_spaces(figures, state, 0)
