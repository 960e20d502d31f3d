# The Adventurers' Treasures (A2, A14, A15).
from libc.stdint cimport uint64_t

from trove_core.games.caverna.rules.people cimport strength_limit
from trove_core.games.caverna.rules.state cimport (
    Listing, Person, Player, State, active, offer, push, span,
)
from trove_core.games.caverna.rules.stock cimport gain
from trove_core.games.caverna.vocabulary cimport (
    ADVENTURER, DONE, FOREST_CORNER, FOUND_GEMFRUITS, FOUND_GOLD, FOUND_MUSHROOMS, GEMFRUIT, GOLD,
    MOST_STRENGTH_FOUND, MOUNTAIN_CORNER, MUSHROOM, STRENGTHEN, TO_STRENGTHEN, TO_TREASURE,
    TREASURES,
)


cdef inline uint64_t treasures_left(const State* state) noexcept nogil:
    return span(0, TREASURES - 1) & ~<uint64_t>state.found


cdef inline bint hides_treasure(const Player* player, int cell) noexcept nogil:
    return player.people[0].kind == ADVENTURER and (
        cell == FOREST_CORNER or cell == MOUNTAIN_CORNER
    )


cdef inline void claim(State* state, int place) noexcept nogil:
    state.claimed |= 1 << place
    push(state, TO_TREASURE, place)


cdef inline void gain_treasure(State* state, int treasure) noexcept nogil:
    state.found |= 1 << treasure
    if treasure == FOUND_GOLD:
        gain(active(state), GOLD, 6)
    elif treasure == FOUND_GEMFRUITS:
        gain(active(state), GEMFRUIT, 2)
    elif treasure == FOUND_MUSHROOMS:
        gain(active(state), MUSHROOM, 2)
    else:
        push(state, TO_STRENGTHEN, 0)


cdef inline void list_strengthenings(const Player* player, Listing* out) noexcept nogil:
    cdef int index, amount, most
    cdef const Person* person
    for index in range(player.headcount):
        person = &player.people[index]
        most = strength_limit(player, person) - person.strength if person.strength else 0
        for amount in range(1, min(most, MOST_STRENGTH_FOUND) + 1):
            offer(out, STRENGTHEN, index << 3 | amount)
    offer(out, DONE, 0)
