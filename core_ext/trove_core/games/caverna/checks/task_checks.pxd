# The invariants of the stack: it is one that can arise, so every task on it can be finished.
from libc.stdint cimport uint64_t

from trove_core.bits cimport has, size
from trove_core.games.caverna.rules.chance cimport is_chance
from trove_core.games.caverna.rules.config cimport Config
from trove_core.games.caverna.rules.expedition cimport can_carry_out
from trove_core.games.caverna.rules.feeding cimport ration_of
from trove_core.games.caverna.rules.furnishing cimport sites_for
from trove_core.games.caverna.rules.housing cimport animals_fit
from trove_core.games.caverna.rules.people cimport next_out
from trove_core.games.caverna.rules.rounds cimport is_overfull
from trove_core.games.caverna.rules.spaces cimport (
    expedition_level, expedition_spaces, has_goods_to_take, imitation_spaces, parts_of, repeats_at,
)
from trove_core.games.caverna.rules.state cimport (
    Listing, Person, Player, State, Task, acting, active, listing, top,
)
from trove_core.games.caverna.rules.turn cimport list_actions
from trove_core.games.caverna.vocabulary cimport (
    ADVENTURER, DWELLING, FOUND_WEAPON, GOBLIN, HARVEST_FULL, HARVEST_HALF, HARVEST_SHORT, HOME,
    LAST_ROUND, LOOT_GOBLIN, MAY_FENCE, MAY_FURNISH, MAY_GROW, MAY_SINGLE, MAY_SOW, MAY_STABLE,
    MAY_TAKE, ORE, TO_BREED, TO_BREED_TWO, TO_BUILD, TO_CHOOSE, TO_DISCARD, TO_FEED, TO_FETCH,
    TO_FINISH, TO_HOUSE_GOBLIN, TO_IMITATE, TO_KEEP, TO_LOOT, TO_MAKE_ROOM, TO_PAY, TO_PLACE,
    TO_SITE, TO_SOW, TO_STRENGTHEN, TO_TRADE, TO_TREASURE, TO_WORK, URGENT_WISH_FOR_CHILDREN,
)
from trove_core.rules cimport MAX_ACTIONS, Action


cdef inline bint is_single(uint64_t members) noexcept nogil:
    return size(members) == 1


cdef inline bint may_rest_on(const Task* task, const Task* below) noexcept nogil:
    cdef int kind = task.kind
    cdef bint working = below.kind == TO_WORK and not below.flag
    cdef bint looting = below.kind == TO_LOOT
    cdef bint trading = working or looting or (below.kind == TO_PLACE and not below.flag) or (
        below.kind in (TO_KEEP, TO_FEED, TO_BREED, TO_FINISH, TO_MAKE_ROOM)
    )
    if kind == TO_LOOT:
        return working and has(expedition_spaces(), below.subject)
    if kind == TO_MAKE_ROOM:
        return trading and below.kind != TO_MAKE_ROOM
    if kind == TO_BUILD:
        return trading if task.parts & MAY_SINGLE else looting
    if kind == TO_PAY:
        return below.kind == TO_SITE and below.subject == task.subject
    if kind == TO_DISCARD:
        return working and below.subject == task.subject
    if kind in (TO_SOW, TO_SITE):
        return working or looting
    if kind in (TO_FETCH, TO_BREED_TWO, TO_HOUSE_GOBLIN):
        return looting
    return trading and kind >= TO_TRADE


cdef inline bint has_valid_arguments(const Config* config, const State* state,
                                     const Task* task) noexcept nogil:
    # Whether the task's own arguments fit the position.
    cdef const Player* player = active(state)
    cdef const Person* person = acting(state)
    cdef int kind = task.kind, subject = task.subject, parts
    if kind == TO_PLACE:
        return person.post == HOME if task.flag else next_out(player) >= 0 and state.actor == 0
    if kind == TO_IMITATE:
        return has(imitation_spaces(), person.post)
    if kind == TO_WORK:
        parts = parts_of(subject) | (MAY_GROW if subject == URGENT_WISH_FOR_CHILDREN else 0)
        return (has(state.open & ~imitation_spaces(), subject) and not task.parts & ~parts
                and (person.post == subject or has(imitation_spaces(), person.post))
                and task.count <= repeats_at(subject)
                and (not task.parts & MAY_TAKE
                     or has_goods_to_take(config, state, person, subject)))
    if kind == TO_LOOT:
        return person.strength > 0 and task.count < expedition_level(state.tasks[0].subject)
    if kind == TO_KEEP:
        return is_overfull(config, state, subject)
    if kind == TO_CHOOSE:
        return state.harvest == HARVEST_HALF
    if kind == TO_FEED:
        return state.harvest == HARVEST_HALF or (
            state.harvest == (HARVEST_FULL if task.flag else HARVEST_SHORT)
        )
    if kind == TO_BREED:
        return state.harvest >= HARVEST_FULL
    if kind == TO_FINISH:
        return state.round == LAST_ROUND
    if kind == TO_BUILD:
        return is_single(task.parts) and task.parts & (
            MAY_SINGLE | MAY_FENCE | MAY_STABLE | MAY_FURNISH | MAY_SOW
        )
    if kind == TO_SITE:
        return has(config.tile_set & ~state.taken, subject) and sites_for(player, subject) != 0
    if kind == TO_PAY:
        return not task.flag or subject == DWELLING
    if kind == TO_DISCARD:
        return person.kind == GOBLIN and not state.tasks[0].parts & MAY_TAKE
    if kind == TO_FETCH:
        return person.kind == ADVENTURER and subject <= ORE and 0 < task.count <= ration_of(subject)
    if kind == TO_HOUSE_GOBLIN:
        return can_carry_out(config, state, player, person, LOOT_GOBLIN)
    if kind == TO_TREASURE:
        return state.seat == config.adventurers and has(state.claimed, subject)
    return kind != TO_STRENGTHEN or (
        state.seat == config.adventurers and has(state.found, FOUND_WEAPON)
    )


cdef inline const char* stack_fault(const Config* config, const State* state) noexcept nogil:
    cdef Action[MAX_ACTIONS] actions
    cdef Listing out = listing(actions)
    cdef int index, base = state.tasks[0].kind
    if not state.depth and state.round != LAST_ROUND:
        return "nothing is pending before the last round"
    if not state.depth:
        return NULL
    if state.actor >= active(state).headcount or (state.actor and not TO_PLACE <= base <= TO_WORK):
        return "the person at work does not exist"
    if base > TO_FINISH:
        return "the decision cannot arise by itself; list what it is part of"
    for index in range(state.depth):
        if index and not may_rest_on(&state.tasks[index], &state.tasks[index - 1]):
            return "a decision cannot arise within the one that it is listed as part of"
        if not has_valid_arguments(config, state, &state.tasks[index]):
            return "a pending decision does not fit the position"
    if top(state).kind == TO_LOOT and not top(state).count:
        return "the expedition has no pick left"
    if top(state).kind == TO_MAKE_ROOM and animals_fit(config, active(state)):
        return "room is being made for animals that fit"
    if not is_chance(top(state).kind):
        list_actions(config, state, &out)
        if not out.count:
            return "the decision has no legal action"
    return NULL
