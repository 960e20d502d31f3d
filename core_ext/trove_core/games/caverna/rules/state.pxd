# The state, its stack of tasks, and the list that actions are written to.
#
# Nothing in it is secret. Cards, markers and Treasures are hidden from everyone alike (C6), so
# chance draws each one only when it is shown.
from libc.stdint cimport int16_t, uint32_t, uint64_t
from libc.string cimport memset

from trove_core.bits cimport Byte, bit, has, pop
from trove_core.games.caverna.vocabulary cimport (
    CELLS, GOODS, MAX_PEOPLE, MAX_PLAYERS, MAX_TASKS, PILES, SPACES, TERRAINS, TO_LOOT,
)
from trove_core.rules cimport Action, action_of


ctypedef uint64_t Cells


cdef struct Person:
    Byte kind
    Byte strength   # 0 if unarmed
    Byte post       # a space, HOME or IDLE
    Byte newborn


cdef struct Player:
    Cells cells[TERRAINS]   # by terrain; BARE holds the uncovered outer cells too
    Cells stables
    Cells sown
    Cells joined_east       # the western half of each large pasture that lies across
    Cells joined_south      # and the northern half of the others
    uint64_t tiles          # the furnishings that work
    uint64_t standing       # the spaces where its people stand
    int16_t stock[GOODS]
    int16_t begging
    Byte contents[CELLS]    # a furnished cell's tile, or a sown cell's crop * 4 + amount
    Person people[MAX_PEOPLE]
    Byte headcount
    Byte room               # in dwellings, leaving out the Additional dwelling
    Byte dwellings          # how many of the ordinary kind
    Byte deliveries[3]      # still to come from each supplier
    Byte stacked            # C63: the Trader and the Spare part storage share a cell
    Byte extended           # C64: the Guest room has been used on Extension


cdef struct Task:
    uint32_t parts  # work, build: what may still be done
    uint32_t used   # work: the goods bought; loot: the items picked
    Byte kind
    Byte subject    # the space, tile, good or Treasure's place that it is about
    Byte count      # work: repeats left; loot: picks left; fetch: pieces left
    Byte flag       # place: called; work: owed (C11); feed: breeding follows; pay: at loot's price
    Byte seeds[4]   # sow: how many of each crop so far


cdef struct State:
    uint64_t open           # spaces
    uint64_t occupied
    uint64_t taken          # the furnishings that have left the supply
    Task tasks[MAX_TASKS]
    Byte piles[SPACES][PILES]
    Byte depth              # 0 once the game is over
    Byte round
    Byte harvest            # this round's, once known
    Byte markers[2]         # how many of each colour have been shown
    Byte starter
    Byte seat               # whose turn it is
    Byte actor              # which of its people is at work
    Byte claimed            # the places whose Treasure is gone, as bits
    Byte found              # the Treasures that have been shown, as bits
    Byte spare[6]           # so that there is no padding
    Player players[MAX_PLAYERS]     # last, so that a small game copies only its own


cdef struct Listing:
    Action* actions
    int count


cdef inline Listing listing(Action* actions) noexcept nogil:
    cdef Listing out
    out.actions = actions
    out.count = 0
    return out


cdef inline void offer(Listing* out, int kind, uint32_t arguments) noexcept nogil:
    out.actions[out.count] = action_of(kind, arguments)
    out.count += 1


cdef inline void offer_each(Listing* out, int kind, uint64_t members) noexcept nogil:
    while members:
        offer(out, kind, pop(&members))


cdef inline uint64_t span(int first, int last) noexcept nogil:
    return bit(last + 1) - bit(first)


cdef inline Player* active(const State* state) noexcept nogil:
    return <Player*>&state.players[state.seat]


cdef inline Person* acting(const State* state) noexcept nogil:
    return &active(state).people[state.actor]


cdef inline bint owns(const Player* player, int tile) noexcept nogil:
    return has(player.tiles, tile)


cdef inline Task* top(const State* state) noexcept nogil:
    return <Task*>&state.tasks[state.depth - 1]


cdef inline Task* push(State* state, int kind, int subject) noexcept nogil:
    cdef Task* task = &state.tasks[state.depth]
    state.depth += 1
    task.kind = kind
    task.subject = subject
    return task


cdef inline void drop(State* state) noexcept nogil:
    # Wiped, so that equal positions have equal bytes.
    memset(top(state), 0, sizeof(Task))
    state.depth -= 1


cdef inline bint on_expedition(const State* state) noexcept nogil:
    return state.tasks[1].kind == TO_LOOT
