# The kinds of action, and their arguments from the low bits up.
# trove_ai/games/trove/_notation.py gives each its words, in the same order.
from libc.stdint cimport uint32_t, uint64_t

from trove_core.bits cimport bit
from trove_core.games.trove.vocabulary cimport ROW, Place
from trove_core.rules cimport MAX_ACTIONS, Action, action_of


cdef enum:
    A_STEP          # side
    A_TRAPDOOR      # place
    A_SPRINT
    A_BOMB          # side
    A_ATTACK
    A_TAKE          # a level card's effect
    A_DEFEAT_ALL
    A_DEFEAT        # foe, size at bit 4
    A_STRIKE        # monster
    A_ASSIGN        # tribe
    A_MOVE          # piece
    A_SPAWN         # tribe
    A_SUMMON        # monster, at the Snake at bit 4, gems at bit 5
    A_TO            # place, and a route as below
    A_PAY           # size
    A_DISCARD       # size
    A_BRING         # piece
    A_DROP          # place, tribe
    A_LEAVE         # piece
    A_FLY           # place
    A_PLAY          # how many claws, flames and wings, 2 bits each
    A_LOSE          # dragon card + 1
    A_EAT           # monster
    A_BREAK         # side
    A_PLACE_GEM
    A_GEM           # gem
    A_CLAIM         # gem, or 0
    A_PICK_UP       # tribe + 1, or 0 for the Knight
    A_PLACE         # place
    A_LAY           # tile code
    A_EVENT         # a cave card's effect; chance's when there is no Cave
    A_BUY           # item, gems at bit 4
    A_SPEND         # size, gold at bit 2
    A_AT            # place
    A_WALLS         # a set of sides
    A_REMOVE        # place
    A_DONE
    A_STAY
    A_PASS
    A_END
    # Chance's:
    A_ROLL          # how many dice show each face, 3 bits each
    A_BACK          # back
    A_REVEAL        # face
    A_DRAW_TILE     # tile code; as others see it, MAKES_SET or nothing
    A_DRAW_GOBLIN   # size, or EVENT_CARD
    A_GOBLIN_EVENT  # effect
    A_GOLD          # gold
    A_SHOW          # tribe, then from bit 2 how many cards of each size, 6 bits each
    A_TAKEN         # size
    A_DRAW_DRAGON   # dragon card + 1
    A_DRAW_CAVE     # effect
    A_IMPACT        # the die's face, 1 to 6
    A_FIND_GEM      # gem

cdef enum:
    PLACE_BITS = 14
    # A route, named only where another to the same place differs in effect:
    ENTRY_SHIFT = 14    # the side + 1 through which a sprint enters a dark tile
    VIA_POOL = 1 << 17
    SPIKES_SHIFT = 18   # how many Spikes a tribe crosses to pay less
    # Only in a step as others see it (V6):
    MAKES_SET = 1 << 10


cdef struct Choices:
    Action* actions
    int count


cdef struct Outcomes:
    Action* actions
    double* weights
    int count


# Tiles span at most 41 places each way, so a place is told apart by the low 6 bits of x and y.
cdef struct PlaceSet:
    uint64_t rows[64]


cdef inline Choices choices_in(Action* actions) noexcept nogil:
    cdef Choices choices
    choices.actions, choices.count = actions, 0
    return choices


cdef inline Outcomes outcomes_in(Action* actions, double* weights) noexcept nogil:
    cdef Outcomes outcomes
    outcomes.actions, outcomes.weights, outcomes.count = actions, weights, 0
    return outcomes


cdef inline void offer(Choices* choices, int kind, uint32_t arguments) noexcept nogil:
    choices.actions[choices.count] = action_of(kind, arguments)
    choices.count += 1


cdef inline void offer_once(Choices* choices, int kind, uint32_t arguments) noexcept nogil:
    cdef int index
    for index in range(choices.count):
        if choices.actions[index] == action_of(kind, arguments):
            return
    offer(choices, kind, arguments)


cdef inline void weigh(Outcomes* outcomes, int kind, uint32_t arguments,
                       double weight) noexcept nogil:
    # Equal outcomes are merged if they come one after another.
    cdef Action action = action_of(kind, arguments)
    if weight <= 0:
        return
    if outcomes.count and outcomes.actions[outcomes.count - 1] == action:
        outcomes.weights[outcomes.count - 1] += weight
    elif outcomes.count < MAX_ACTIONS:
        outcomes.actions[outcomes.count] = action
        outcomes.weights[outcomes.count] = weight
        outcomes.count += 1


cdef inline Place place_in(uint32_t arguments) noexcept nogil:
    return arguments & ((1 << PLACE_BITS) - 1)


cdef inline bint add_place(PlaceSet* places, Place place) noexcept nogil:
    # Whether it is new.
    cdef uint64_t* row = &places.rows[place // ROW & 63]
    cdef uint64_t before = row[0]
    row[0] |= bit(place & 63)
    return row[0] != before
