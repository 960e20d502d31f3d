"""Caverna's entry in the table of rules."""
cimport cython
from libc.stdint cimport uint64_t
from libc.string cimport memcpy, memset

from trove_core.games.caverna.chance cimport list_outcomes
from trove_core.games.caverna.faults cimport state_fault
from trove_core.games.caverna.features cimport of_action, of_position
from trove_core.games.caverna.feeding cimport food_due
from trove_core.games.caverna.figures cimport Figures
from trove_core.games.caverna.names cimport CATEGORIES, LAST_ROUND, MAX_PLAYERS, NO_HARVEST, TO_MARK
from trove_core.games.caverna.outlook cimport Tastes
from trove_core.games.caverna.rounds cimport set_up
from trove_core.games.caverna.scoring cimport fill_pad, points_of
from trove_core.games.caverna.script cimport rate_actions
from trove_core.games.caverna.state cimport Listing, Player, State, listing, top
from trove_core.games.caverna.turn cimport list_actions, mover_of, play
from trove_core.games.caverna.valuation cimport stakes_for, value_forecast, value_result
from trove_core.position cimport Engine, Position
from trove_core.rng cimport Rng, pick_weighted, seeded
from trove_core.rules cimport Action, AnyState, Feature
from trove_core.search.rollout cimport roll_out


cdef struct Setup:
    Figures figures
    Tastes tastes[MAX_PLAYERS][LAST_ROUND + 1]


cdef void start(const void* setup, void* state) noexcept nogil:
    set_up(<const Figures*>setup, <State*>state)


cdef int mover(const void* state) noexcept nogil:
    return mover_of(<const State*>state)


cdef int legal(const void* setup, const void* state, Action* actions) noexcept nogil:
    cdef Listing out = listing(actions)
    list_actions(<const Figures*>setup, <const State*>state, &out)
    return out.count


cdef int apply(const void* setup, void* state, Action action) noexcept nogil:
    return play(<const Figures*>setup, <State*>state, action)


cdef int outcomes(const void* setup, const void* state, Action* actions,
                  double* weights) noexcept nogil:
    return list_outcomes(<const Figures*>setup, <const State*>state, actions, weights)


cdef Action draw(const void* setup, const void* state, Rng* rng) noexcept nogil:
    cdef Action[MAX_PLAYERS] actions
    cdef double[MAX_PLAYERS] weights
    return actions[pick_weighted(rng, weights, outcomes(setup, state, actions, weights))]


cdef int stream(const void* setup, const void* state) noexcept nogil:
    return min(top(<const State*>state).kind, TO_MARK + 1)


# The state holds no secret, so a view is the state itself.
cdef void redact(const void* setup, void* state, int viewer) noexcept nogil:
    pass


cdef bint sample(const void* setup, void* state, int viewer, Rng* rng) noexcept nogil:
    return True


cdef Action seen(const void* setup, const void* state, Action action, int viewer) noexcept nogil:
    return action


cdef void scores(const void* setup, const void* raw, double* points) noexcept nogil:
    cdef const Figures* figures = <const Figures*>setup
    cdef const State* state = <const State*>raw
    cdef int seat
    for seat in range(figures.seat_count):
        points[seat] = points_of(figures, state, &state.players[seat])


cdef void values(const void* setup, const void* state, float* shares) noexcept nogil:
    value_result(<const Figures*>setup, <const State*>state, shares)


cdef const char* fault(const void* setup, const void* state) noexcept nogil:
    return state_fault(<const Figures*>setup, <const State*>state)


cdef void rate(const void* raw_setup, const void* raw, const Action* actions, int count,
               int* ratings) noexcept nogil:
    cdef const Setup* setup = <const Setup*>raw_setup
    cdef const State* state = <const State*>raw
    rate_actions(&setup.figures, &setup.tastes[state.seat][state.round], state, actions, count,
                 ratings)


cdef bint position_features(const void* setup, const void* state, int seat,
                            Feature* features) noexcept nogil:
    return of_position.position_features(<const Figures*>setup, <const State*>state, seat, features)


cdef void action_features(const void* setup, const void* state, const Action* actions, int count,
                          Feature* context, Feature* features) noexcept nogil:
    of_action.action_features(<const Figures*>setup, <const State*>state, actions, count, context,
                              features)


cdef void forecast(const void* setup, const void* state, const float* points,
                   float* shares) noexcept nogil:
    value_forecast(<const Figures*>setup, <const State*>state, points, shares)


TASTES_SIZE = sizeof(Tastes)


@cython.final
cdef class CavernaEngine(Engine):
    """The rules with these *figures*.

    *scripts* has one entry for each seat: the bytes of a `Tastes` for each round from 0 to 12.
    """

    cdef Setup table

    def __cinit__(self, Figures figures, list scripts not None):
        cdef bytes script
        cdef int seat
        if not 0 < figures.seat_count == len(scripts) <= MAX_PLAYERS:
            raise ValueError("there must be one script for each of 1 to 7 seats")
        for seat, script in enumerate(scripts):
            if len(script) != sizeof(self.table.tastes[seat]):
                raise ValueError("a script has the wrong size")
            memcpy(self.table.tastes[seat], <const char*>script, len(script))
        self.table.figures = figures
        self.setup = &self.table
        self.seat_count = figures.seat_count
        self.rules.state_size = sizeof(State) - (MAX_PLAYERS - figures.seat_count) * sizeof(Player)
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
        self.rules.scores = scores
        self.rules.values = values
        self.rules.fault = fault
        self.rules.rate = rate
        self.rules.stakes = stakes_for(figures.seat_count)
        self.rules.feature_revision = 1
        self.rules.value_rows = of_position.VALUE_ROWS
        self.rules.policy_rows = of_action.POLICY_ROWS
        self.rules.position_features = position_features
        self.rules.action_features = action_features
        self.rules.forecast = forecast

    def unpack(self, Position position not None):
        """The fields of the state, as a dict. It has seven players, of whom some may be blank."""
        cdef State state
        memcpy(&state, &position.state, sizeof(State))
        return state

    def pack(self, State state):
        """The position with these fields, each of which the caller has found in range."""
        return self.wrap(&state)

    def score_pad(self, Position position not None):
        """Each seat's points in each category, as if the game ended now."""
        cdef const State* state = <const State*>&position.state
        cdef int[CATEGORIES] pad
        cdef int seat
        pads = []
        for seat in range(self.seat_count):
            fill_pad(&self.table.figures, state, &state.players[seat], pad)
            pads.append(pad)
        return pads

    def food_due(self, Position position not None):
        """What each seat would have to pay if this round's feeding came now."""
        cdef const State* state = <const State*>&position.state
        cdef int seat
        return [
            food_due(&self.table.figures, &state.players[seat], state.harvest, False)
            if state.harvest != NO_HARVEST else 0
            for seat in range(self.seat_count)
        ]

    def rehearse(self, uint64_t seed, int games):
        """Each seat's mean points in games that the script plays as it does in rollouts."""
        cdef AnyState state
        cdef Rng rng
        cdef double[MAX_PLAYERS] points
        cdef int game, seat
        totals = [0.0] * self.seat_count
        for game in range(games):
            rng = seeded(seed, game)
            memset(&state, 0, self.rules.state_size)
            start(self.setup, &state)
            roll_out(&self.rules, self.setup, &state, mover(&state), True, &rng)
            scores(self.setup, &state, points)
            for seat in range(self.seat_count):
                totals[seat] += points[seat] / games
        return totals
