# Who goes out next, and where they may go (C9 to C11, C14, A5).
from libc.stdint cimport uint64_t

from trove_core.bits cimport bit, has, pop
from trove_core.games.caverna.rules.config cimport Config
from trove_core.games.caverna.rules.free_actions cimport offer_trade
from trove_core.games.caverna.rules.people cimport next_out, rank
from trove_core.games.caverna.rules.spaces cimport expedition_spaces, imitation_spaces
from trove_core.games.caverna.rules.state cimport (
    Listing, Person, Player, State, acting, active, drop, offer, offer_each, push,
)
from trove_core.games.caverna.rules.work cimport begin_work, can_work
from trove_core.games.caverna.vocabulary cimport (
    ADVENTURER, CALL, FOOD, GOBLIN, HOME, PLACE, RUBY, STARTING_PLAYER, STAY, TO_IMITATE,
)


cdef inline uint64_t imitable(const Config* config, const State* state, const Player* player,
                              const Person* person) noexcept nogil:
    # C14. `player` is the mover once the fee is paid.
    cdef uint64_t spaces = 0, found = 0
    cdef int seat, space
    for seat in range(config.seat_count):
        if seat != state.seat:
            spaces |= state.players[seat].standing
    spaces &= ~imitation_spaces() & ~bit(STARTING_PLAYER)
    while spaces:
        space = pop(&spaces)
        if can_work(config, state, player, person, space):
            found |= bit(space)
    return found


cdef inline bint can_imitate(const Config* config, const State* state, const Person* person,
                             int space) noexcept nogil:
    cdef Player poorer
    if active(state).stock[<int>FOOD] < config.spaces[space].fee:
        return False
    poorer = active(state)[0]
    poorer.stock[<int>FOOD] -= config.spaces[space].fee
    return imitable(config, state, &poorer, person) != 0


cdef inline uint64_t vacant_for(const State* state, const Person* person) noexcept nogil:
    cdef const Player* player = active(state)
    cdef uint64_t shared = 0
    cdef int index
    if person.kind == ADVENTURER:
        shared = expedition_spaces()    # A5
        for index in range(player.headcount):
            if player.people[index].kind == ADVENTURER:
                shared &= ~bit(player.people[index].post)
    return state.open & (shared | ~state.occupied)


cdef inline uint64_t destinations(const Config* config, const State* state,
                                  const Person* person) noexcept nogil:
    cdef uint64_t spaces = vacant_for(state, person), found = 0
    cdef int space
    while spaces:
        space = pop(&spaces)
        if (can_imitate(config, state, person, space) if has(imitation_spaces(), space)
                else can_work(config, state, active(state), person, space)):
            found |= bit(space)
    return found


cdef inline int person_to_place(const State* state) noexcept nogil:
    return state.actor if state.tasks[0].flag else next_out(active(state))


cdef inline void list_calls(const Config* config, const State* state, const Person* due,
                            Listing* out) noexcept nogil:
    # C10, F4. People of one rank are alike, so only the first of them is offered.
    cdef const Player* player = active(state)
    cdef const Person* person
    cdef uint64_t ranks = bit(rank(due))
    cdef int index
    for index in range(player.headcount):
        person = &player.people[index]
        if person.post != HOME or has(ranks, rank(person)):
            continue
        ranks |= bit(rank(person))
        if person.kind != GOBLIN or config.settings.ruby_hurries_goblin:
            if destinations(config, state, person):
                offer(out, CALL, index)


cdef inline void list_placements(const Config* config, const State* state,
                                 Listing* out) noexcept nogil:
    cdef const Person* person = &active(state).people[person_to_place(state)]
    offer_each(out, PLACE, destinations(config, state, person))
    if not out.count:
        offer(out, STAY, 0)     # C11
    if not state.tasks[0].flag:
        if active(state).stock[<int>RUBY]:
            list_calls(config, state, person, out)
        offer_trade(state, out)


cdef inline void place(const Config* config, State* state, int space) noexcept nogil:
    state.actor = person_to_place(state)
    drop(state)
    acting(state).post = space
    active(state).standing |= bit(space)
    state.occupied |= bit(space)
    if has(imitation_spaces(), space):
        active(state).stock[<int>FOOD] -= config.spaces[space].fee
        push(state, TO_IMITATE, 0)
    else:
        begin_work(config, state, space)
