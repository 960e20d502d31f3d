# Whether the mover could have a choice, for all that a spectator knows (H7).
from trove_core.games.trove.actions cimport Choices, choices_in
from trove_core.games.trove.rules.tribes cimport hidden_cards
from trove_core.games.trove.rules.turn cimport list_choices
from trove_core.games.trove.setup cimport Setup
from trove_core.games.trove.state cimport State, Tribe, top
from trove_core.games.trove.vocabulary cimport (
    CLAW, DRAGON, FLAME, GOBLINS, TRIBES, T_CALL_TILE, T_EVENT, WING,
)
from trove_core.rules cimport MAX_ACTIONS, Action


cdef inline bint has_choice(const Setup* setup, const State* state) noexcept nogil:
    cdef Action[MAX_ACTIONS] actions
    cdef Choices choices = choices_in(actions)
    list_choices(setup, state, &choices)
    return choices.count > 1


cdef inline bint some_dragon_has_choice(const Setup* setup, const State* view) noexcept nogil:
    cdef State state = view[0]
    cdef int claws, flames, count = view.dragon.count
    for claws in range(min(count, <int>setup.dragon_cards[<int>CLAW]) + 1):
        for flames in range(max(count - claws - setup.dragon_cards[<int>WING], 0),
                            min(count - claws, <int>setup.dragon_cards[<int>FLAME]) + 1):
            state.dragon.cards[<int>CLAW] = claws
            state.dragon.cards[<int>FLAME] = flames
            state.dragon.cards[<int>WING] = count - claws - flames
            if has_choice(setup, &state):
                return True
    return False


cdef inline bint some_tribe_has_choice(const Setup* setup, const State* view,
                                       int piece) noexcept nogil:
    # No move rests on the cards of two tribes, so the others keep only those that are known.
    cdef State state = view[0]
    cdef Tribe* tribe = &state.goblins.tribes[piece]
    cdef int ones, twos, hidden = hidden_cards(tribe)
    for ones in range(min(hidden, <int>view.deck[0]) + 1):
        for twos in range(max(hidden - ones - view.deck[2], 0),
                          min(hidden - ones, <int>view.deck[1]) + 1):
            tribe.cards[0] = tribe.known[0] + ones
            tribe.cards[1] = tribe.known[1] + twos
            tribe.cards[2] = tribe.known[2] + hidden - ones - twos
            if has_choice(setup, &state):
                return True
    return False


cdef inline bint could_have_choice(const Setup* setup, const State* view) noexcept nogil:
    cdef int piece
    if top(view).kind == T_CALL_TILE:
        return view.cave.tile_count > 1
    if top(view).kind == T_EVENT:
        return view.cave.card_count > 1 and setup.cave_cards.kinds > 1
    if view.mover == setup.seats[<int>DRAGON]:
        return some_dragon_has_choice(setup, view)
    if view.mover != setup.seats[<int>GOBLINS]:
        return has_choice(setup, view)
    for piece in range(TRIBES):
        if some_tribe_has_choice(setup, view, piece):
            return True
    return False
