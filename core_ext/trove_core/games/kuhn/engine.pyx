"""Kuhn poker: three cards, two players, one bet. The smallest game that fills in the table."""
from trove_core.bits cimport Byte
from trove_core.position cimport Engine, Position
from trove_core.rng cimport Rng, below
from trove_core.rules cimport (
    CHANCE, OVER, Action, StandIns, action_of, add_stand_in, arguments_of, kind_of,
)


cpdef enum ActionKind:
    PASS
    BET
    DEAL

cdef enum:
    UNKNOWN     # in place of a card

cpdef enum Card:
    JACK = 1
    QUEEN
    KING


cdef struct State:
    Byte dealt      # how many of the two cards
    Byte cards[2]
    Byte played     # how many of the moves
    Byte moves[3]   # PASS or BET


cdef bint is_over(const State* state) noexcept nogil:
    # Only "pass, bet" needs a third move.
    if state.played == 2:
        return not (state.moves[0] == PASS and state.moves[1] == BET)
    return state.played == 3


cdef bint is_showdown(const State* state) noexcept nogil:
    return is_over(state) and state.moves[state.played - 1] == state.moves[state.played - 2]


cdef void start(const void* setup, void* raw) noexcept nogil:
    # The caller has zeroed the state, and that is the start.
    pass


cdef int mover(const void* raw) noexcept nogil:
    cdef const State* state = <const State*>raw
    if state.dealt < 2:
        return CHANCE
    return OVER if is_over(state) else state.played % 2


cdef int legal(const void* setup, const void* raw, Action* actions) noexcept nogil:
    actions[0] = action_of(PASS, 0)
    actions[1] = action_of(BET, 0)
    return 2


cdef int apply(const void* setup, void* raw, Action action) noexcept nogil:
    cdef State* state = <State*>raw
    if kind_of(action) == DEAL:
        state.cards[state.dealt] = arguments_of(action)
        state.dealt += 1
    else:
        state.moves[state.played] = kind_of(action)
        state.played += 1
    return mover(state)


cdef int card_left(const State* state, Rng* rng) noexcept nogil:
    cdef int card = UNKNOWN
    while card == UNKNOWN or card == state.cards[0] or card == state.cards[1]:
        card = JACK + below(rng, 3)
    return card


cdef int outcomes(const void* setup, const void* raw, Action* actions,
                  double* weights) noexcept nogil:
    cdef int card, count = 0
    for card in range(JACK, KING + 1):
        if card != (<const State*>raw).cards[0]:
            actions[count] = action_of(DEAL, card)
            weights[count] = 1
            count += 1
    return count


cdef Action draw(const void* setup, const void* raw, Rng* rng) noexcept nogil:
    return action_of(DEAL, card_left(<const State*>raw, rng))


cdef int stream(const void* setup, const void* raw) noexcept nogil:
    return 0


cdef void redact(const void* setup, void* raw, int viewer) noexcept nogil:
    cdef State* state = <State*>raw
    cdef int seat
    for seat in range(2):
        if seat != viewer and not is_showdown(state):
            state.cards[seat] = UNKNOWN


cdef bint sample(const void* setup, void* raw, int viewer, Rng* rng) noexcept nogil:
    cdef State* state = <State*>raw
    cdef int seat
    for seat in range(state.dealt):
        if state.cards[seat] == UNKNOWN:
            state.cards[seat] = card_left(state, rng)
    return True


cdef Action seen(const void* setup, const void* raw, Action action, int viewer) noexcept nogil:
    cdef State state = (<const State*>raw)[0]
    if kind_of(action) == DEAL:
        return action if viewer == state.dealt else action_of(DEAL, UNKNOWN)
    # The move that brings the showdown turns both cards over.
    apply(setup, &state, action)
    return action | state.cards[0] | state.cards[1] << 2 if is_showdown(&state) else action


cdef void stand_ins(const void* setup, const void* raw, int viewer, StandIns* found) noexcept nogil:
    # Every deal that fits.
    cdef State state = (<const State*>raw)[0]
    cdef int seat, card
    for seat in range(state.dealt):
        if state.cards[seat] == UNKNOWN:
            for card in range(JACK, KING + 1):
                if card != state.cards[1 - seat]:
                    state.cards[seat] = card
                    stand_ins(setup, &state, viewer, found)
            return
    add_stand_in(found, &state)


cdef void scores(const void* setup, const void* raw, double* chips) noexcept nogil:
    cdef const State* state = <const State*>raw
    cdef int last = state.played - 1
    # Short of a showdown, the last to move has folded.
    cdef int winner = state.cards[1] > state.cards[0] if is_showdown(state) else 1 - last % 2
    chips[winner] = 2 if state.moves[last] == BET else 1
    chips[1 - winner] = -chips[winner]


cdef void values(const void* setup, const void* raw, float* shares) noexcept nogil:
    cdef double[2] chips
    scores(setup, raw, chips)
    shares[0] = <float>(chips[0] + 2) / 4
    shares[1] = 1 - shares[0]


cdef const char* fault(const void* setup, const void* raw) noexcept nogil:
    cdef State state = (<const State*>raw)[0]
    if state.dealt == 2 and state.cards[0] == state.cards[1]:
        return "both players hold the same card"
    if state.played and state.dealt < 2:
        return "there is a move before both cards are dealt"
    if state.played == 3:
        state.played = 2
        if is_over(&state):
            return "there is a move after the end of the hand"
    return NULL


cdef void rate(const void* setup, const void* raw, const Action* actions, int count,
               int* ratings) noexcept nogil:
    # Bet a King, call with a Queen, and give up a Jack.
    cdef const State* state = <const State*>raw
    cdef int index, card = state.cards[state.played % 2]
    cdef bint facing_bet = state.played and state.moves[state.played - 1] == BET
    cdef int best = BET if card == KING or card == QUEEN and facing_bet else PASS
    for index in range(count):
        ratings[index] = 200 if kind_of(actions[index]) == best else 0


cdef class KuhnEngine(Engine):
    def __cinit__(self):
        self.seat_count = 2
        self.rules.state_size = sizeof(State)
        self.rules.for_points = True
        self.rules.start = start
        self.rules.mover = mover
        self.rules.legal = legal
        self.rules.apply = apply
        self.rules.outcomes = outcomes
        self.rules.draw = draw
        self.rules.stream = stream
        self.rules.redact = redact
        self.rules.sample = sample
        self.rules.seen = seen
        self.rules.stand_ins = stand_ins
        self.rules.scores = scores
        self.rules.values = values
        self.rules.fault = fault
        self.rules.rate = rate

    def unpack(self, Position position not None):
        """The fields of the state, as a dict."""
        return (<State*>&position.state)[0]

    def pack(self, State state):
        """The position with these fields, each of which the caller has found in range."""
        return self.wrap(&state)
