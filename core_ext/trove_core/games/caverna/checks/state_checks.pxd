# The invariants of a whole state, whose fields are each within their own range.
from libc.stdint cimport uint64_t

from trove_core.bits cimport bit, has, lowest, size
from trove_core.games.caverna.checks.player_checks cimport player_fault
from trove_core.games.caverna.checks.task_checks cimport stack_fault
from trove_core.games.caverna.rules.calendar cimport (
    cards_for, has_marker, is_played, markers_left, red_harvest, unmarked_harvest, with_card,
)
from trove_core.games.caverna.rules.config cimport Config
from trove_core.games.caverna.rules.housing cimport animals_fit
from trove_core.games.caverna.rules.spaces cimport expedition_spaces, goods_on
from trove_core.games.caverna.rules.state cimport Cells, Person, Player, State, span, top
from trove_core.games.caverna.vocabulary cimport (
    ADVENTURER, BARE, DWARF, FAMILY_LIFE, FOREST_CORNER, GREEN, HARVEST_FULL, HOME, IN_FOREST,
    IN_MOUNTAIN, MOUNTAIN_CORNER, RED, SPACES, SPARE_PART_STORAGE, TO_FINISH, TO_KEEP, TO_MAKE_ROOM,
    TO_MARKER, TO_PLACE, TO_REVEAL, TO_START, TO_TREASURE, TO_WORK, TRADER, WISH_FOR_CHILDREN,
)


cdef inline const char* calendar_fault(const Config* config, const State* state) noexcept nogil:
    cdef int base = state.tasks[0].kind if state.depth else TO_FINISH
    cdef uint64_t open = config.board, cards
    cdef uint64_t shown = state.open | <uint64_t>has(state.open, FAMILY_LIFE) << WISH_FOR_CHILDREN
    cdef int round, markers = 0, reds = state.markers[<int>RED]
    if (state.round == 0) != (base == TO_START) or not is_played(config, state.round):
        return "there is no such round in this game"
    for round in range(1, state.round + (base != TO_REVEAL)):
        if is_played(config, round):
            cards = cards_for(config, open, round) & shown
            if not cards:
                return "the card of a round is missing"
            open = with_card(open, lowest(cards))
            markers += has_marker(config, round)
    if open != state.open:
        return "a space is open that cannot be open in this round"
    if base == TO_MARKER and not has_marker(config, state.round):
        return "this round has no harvest marker"
    if (markers - (base == TO_MARKER) != state.markers[<int>GREEN] + reds
            or markers_left(config, state, GREEN) < 0 or markers_left(config, state, RED) < 0):
        return "the harvest markers do not fit the round"
    if base <= TO_MARKER or not has_marker(config, state.round):
        if state.harvest == unmarked_harvest(config, state.round):
            return NULL
    elif (state.markers[<int>GREEN] and state.harvest == HARVEST_FULL
          or reds and state.harvest == red_harvest(reds)):
        return NULL
    return "the harvest does not fit the round and its markers"


cdef inline const char* treasure_fault(const Config* config, const State* state) noexcept nogil:
    cdef bint unearthing = state.depth and top(state).kind == TO_TREASURE
    cdef Cells bare
    if size(state.claimed) != size(state.found) + unearthing:
        return "the Treasures found are not as many as those claimed"
    if config.adventurers < 0 and state.claimed:
        return "there are Treasures without Adventurers"
    if config.adventurers < 0:
        return NULL
    bare = state.players[config.adventurers].cells[<int>BARE]
    if (has(state.claimed, IN_FOREST) == has(bare, FOREST_CORNER)
            or has(state.claimed, IN_MOUNTAIN) == has(bare, MOUNTAIN_CORNER)):
        return "a Treasure on the board is claimed if and only if a tile covers its cell"
    return NULL


cdef inline const char* table_fault(const Config* config, const State* state) noexcept nogil:
    # What the players share.
    cdef bint working = state.depth and TO_PLACE <= state.tasks[0].kind <= TO_WORK
    cdef bint between_rounds = not state.depth or state.tasks[0].kind <= TO_KEEP
    cdef bint busy = state.depth and top(state).kind >= TO_MAKE_ROOM
    cdef uint64_t taken = 0, occupied = 0, guests = 0, tiles, standing
    cdef const Player* player
    cdef const Person* person
    cdef int seat, index
    for seat in range(config.seat_count):
        player = &state.players[seat]
        tiles = player.tiles | (bit(TRADER) | bit(SPARE_PART_STORAGE)) * player.stacked
        if tiles & (taken | ~config.tile_set):
            return "a furnishing has two owners, or is not in this game"
        taken |= tiles
        for index in range(player.headcount):
            person = &player.people[index]
            if person.post != HOME and not working:
                return "a person is away from home outside the work phase"
            if person.newborn and (person.post == HOME if working else between_rounds):
                return "a newborn is idle in the round of its birth, and grown up by the next"
            standing = bit(person.post) & span(0, SPACES - 1)
            if person.kind == ADVENTURER and standing & expedition_spaces():
                guests |= standing
            elif standing & occupied:
                return "two people stand on one space"
            else:
                occupied |= standing
        if not (busy and seat == state.seat) and not animals_fit(config, player):
            return "a player has more animals than room"
    if taken != state.taken or occupied | guests != state.occupied:
        return "the furnishings or the people at work are miscounted"
    if state.occupied & ~state.open:
        return "a person stands on a space that is not open"
    for index in range(SPACES):
        if goods_on(state, index) and not has(state.open, index):
            return "goods lie on a space that is not open"
    if state.seat != state.starter and between_rounds:
        return "between rounds, the turn is the starting player's"
    return NULL


cdef inline const char* state_fault(const Config* config, const State* state) noexcept nogil:
    cdef const char* fault = NULL
    cdef int seat
    for seat in range(config.seat_count):
        fault = player_fault(&state.players[seat],
                             ADVENTURER if seat == config.adventurers else DWARF)
        if fault != NULL:
            return fault
    fault = calendar_fault(config, state)
    if fault == NULL:
        fault = table_fault(config, state)
    if fault == NULL:
        fault = treasure_fault(config, state)
    return stack_fault(config, state) if fault == NULL else fault
