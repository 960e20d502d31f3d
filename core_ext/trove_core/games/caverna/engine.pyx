"""Caverna's entry in the table of rules."""
cimport cython
from libc.stdint cimport uint64_t
from libc.string cimport memcpy, memset

from trove_core.games.caverna.checks.state_checks cimport state_fault
from trove_core.games.caverna.features cimport policy, value
from trove_core.games.caverna.heuristic cimport squandering
from trove_core.games.caverna.heuristic.pricing cimport ScriptParams
from trove_core.games.caverna.heuristic.script cimport rate_actions
from trove_core.games.caverna.heuristic.seat_values cimport (
    chances_of_winning, stakes_for, value_forecast, value_result,
)
from trove_core.games.caverna.rules.board cimport hidden_food, hides_boar
from trove_core.games.caverna.rules.calendar cimport (
    has_marker, is_played, markers_dealt, red_harvest, unmarked_harvest,
)
from trove_core.games.caverna.rules.chance cimport list_outcomes
from trove_core.games.caverna.rules.config cimport Config
from trove_core.games.caverna.rules.crops cimport yield_of
from trove_core.games.caverna.rules.feeding cimport food_due
from trove_core.games.caverna.rules.furnishing cimport room_in
from trove_core.games.caverna.rules.people cimport gain_experience, strength_limit
from trove_core.games.caverna.rules.rounds cimport set_up
from trove_core.games.caverna.rules.scoring cimport fill_pad, points_of
from trove_core.games.caverna.rules.state cimport Listing, Player, State, listing, top
from trove_core.games.caverna.rules.turn cimport list_actions, mover_of, play
from trove_core.games.caverna.vocabulary cimport (
    CATEGORIES, CELLS, ENTRY_DWELLING, GREEN, HARVEST_NONE, LAST_ROUND, MAX_PEOPLE, MAX_PLAYERS,
    RED, TO_FINISH, TO_IMITATE, TO_MARKER, TO_WORK,
)
from trove_core.position cimport Engine, Position
from trove_core.rng cimport Rng, pick_weighted, seeded
from trove_core.rules cimport MAX_SEATS, Action, AnyState, Feature
from trove_core.search.rollout cimport roll_out


cdef enum:
    PLACINGS = MAX_PLAYERS * MAX_PEOPLE     # in a round, at most


cdef struct Setup:
    Config config
    ScriptParams params[MAX_PLAYERS][LAST_ROUND + 1]


cdef void start(const void* setup, void* state) noexcept nogil:
    set_up(<const Config*>setup, <State*>state)


cdef int mover(const void* state) noexcept nogil:
    return mover_of(<const State*>state)


cdef int legal(const void* setup, const void* state, Action* actions) noexcept nogil:
    cdef Listing out = listing(actions)
    list_actions(<const Config*>setup, <const State*>state, &out)
    return out.count


cdef int apply(const void* setup, void* state, Action action) noexcept nogil:
    return play(<const Config*>setup, <State*>state, action)


cdef int outcomes(const void* setup, const void* state, Action* actions,
                  double* weights) noexcept nogil:
    return list_outcomes(<const Config*>setup, <const State*>state, actions, weights)


cdef Action draw(const void* setup, const void* state, Rng* rng) noexcept nogil:
    cdef Action[MAX_PLAYERS] actions
    cdef double[MAX_PLAYERS] weights
    return actions[pick_weighted(rng, weights, outcomes(setup, state, actions, weights))]


cdef int stream(const void* setup, const void* state) noexcept nogil:
    return min(top(<const State*>state).kind, TO_MARKER + 1)


# The state holds no secret, so a view is the state itself.
cdef void redact(const void* setup, void* state, int viewer) noexcept nogil:
    pass


cdef bint sample(const void* setup, void* state, int viewer, Rng* rng) noexcept nogil:
    return True


cdef Action seen(const void* setup, const void* state, Action action, int viewer) noexcept nogil:
    return action


cdef void scores(const void* setup, const void* raw, double* points) noexcept nogil:
    cdef const Config* config = <const Config*>setup
    cdef const State* state = <const State*>raw
    cdef int seat
    for seat in range(config.seat_count):
        points[seat] = points_of(config, state, &state.players[seat])


cdef void values(const void* setup, const void* state, float* shares) noexcept nogil:
    value_result(<const Config*>setup, <const State*>state, shares)


cdef const char* fault(const void* setup, const void* state) noexcept nogil:
    return state_fault(<const Config*>setup, <const State*>state)


cdef void rate(const void* raw_setup, const void* raw, const Action* actions, int count,
               int* ratings) noexcept nogil:
    cdef const Setup* setup = <const Setup*>raw_setup
    cdef const State* state = <const State*>raw
    rate_actions(&setup.config, &setup.params[state.seat][state.round], state, actions, count,
                 ratings)


cdef bint position_features(const void* setup, const void* state, int seat,
                            Feature* features) noexcept nogil:
    return value.position_features(<const Config*>setup, <const State*>state, seat, features)


cdef void action_features(const void* setup, const void* state, const Action* actions, int count,
                          Feature* context, Feature* features) noexcept nogil:
    policy.action_features(<const Config*>setup, <const State*>state, actions, count, context,
                           features)


cdef void forecast(const void* setup, const void* state, const float* points,
                   float* shares) noexcept nogil:
    value_forecast(<const Config*>setup, <const State*>state, points, shares)


cdef void win_chances(const void* setup, const void* state, const float* points,
                      float* chances) noexcept nogil:
    chances_of_winning(<const Config*>setup, <const State*>state, points, chances)


cdef int turn_of(const void* setup, const void* raw) noexcept nogil:
    # In a round, each placing is a turn, and then each seat's harvest, and its last trades.
    cdef const State* state = <const State*>raw
    cdef int seat, seats = (<const Config*>setup).seat_count, task = state.tasks[0].kind
    cdef int turn = PLACINGS - (task == TO_IMITATE or task == TO_WORK)
    if task > TO_WORK:
        turn += (state.seat - state.starter + seats) % seats + MAX_PLAYERS * (task == TO_FINISH)
    for seat in range(seats if task <= TO_WORK else 0):
        turn -= value.people_at_home(&state.players[seat])
    return ((PLACINGS + 2 * MAX_PLAYERS) * state.round + turn) * MAX_SEATS + state.seat


cdef bint is_waste(const void* setup, const void* state, Action action) noexcept nogil:
    return squandering.is_waste(<const Config*>setup, <const State*>state, action)


cdef bint is_bold(const void* setup, const void* state, Action action) noexcept nogil:
    return squandering.is_bold(<const State*>state, action)


def blank_params():
    """A `ScriptParams` of zeros, as a dict."""
    cdef ScriptParams params
    memset(&params, 0, sizeof(params))
    return params


def room_of(int tile):
    """How many people a furnishing houses, leaving out the Additional dwelling."""
    return 2 if tile == ENTRY_DWELLING else room_in(tile)


def printed_goods(int cell):
    """The boars and the food that the first tile on a cell brings."""
    return (int(hides_boar(cell)), hidden_food(cell)) if 0 <= cell < CELLS else (0, 0)


def harvest_of_red(int reds):
    """The harvest that a red marker brings, if it makes so many shown."""
    return red_harvest(reds)


def crops_from(int seed):
    """How many crops one seed of this good grows into."""
    return yield_of(seed)


cdef object known_harvest(const Config* config, int round):
    return None if has_marker(config, round) else unmarked_harvest(config, round)


def calendar_for(int seat_count):
    """Each round's harvest, or None if a marker decides it; and the green and red markers."""
    cdef Config config
    cdef int round
    config.seat_count = seat_count
    harvests = {}
    for round in range(1, LAST_ROUND + 1):
        if is_played(&config, round):
            harvests[round] = known_harvest(&config, round)
    if None not in harvests.values():
        return harvests, 0, 0
    return harvests, markers_dealt(&config, GREEN), markers_dealt(&config, RED)


@cython.final
cdef class CavernaEngine(Engine):
    """The rules with this *config*.

    *scripts* has one entry for each seat: a list with a `ScriptParams` for each round from 0 to 12.
    """

    cdef Setup table

    def __cinit__(self, Config config, list scripts not None):
        cdef int seat, round
        if not 0 < config.seat_count == len(scripts) <= MAX_PLAYERS:
            raise ValueError("there must be one script for each of 1 to 7 seats")
        for seat, script in enumerate(scripts):
            for round in range(LAST_ROUND + 1):
                self.table.params[seat][round] = script[round]
        self.table.config = config
        self.setup = &self.table
        self.seat_count = config.seat_count
        self.rules.state_size = sizeof(State) - (MAX_PLAYERS - config.seat_count) * sizeof(Player)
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
        self.rules.stakes = stakes_for(config.seat_count)
        self.rules.feature_revision = 1
        self.rules.value_rows = value.VALUE_ROWS
        self.rules.policy_rows = policy.POLICY_ROWS
        self.rules.position_features = position_features
        self.rules.action_features = action_features
        self.rules.forecast = forecast
        self.rules.win_chances = win_chances
        self.rules.turn_of = turn_of
        self.rules.is_waste = is_waste
        self.rules.is_bold = is_bold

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
            fill_pad(&self.table.config, state, &state.players[seat], pad)
            pads.append(pad)
        return pads

    def food_due(self, Position position not None):
        """What each seat would have to pay if this round's feeding came now."""
        cdef const State* state = <const State*>&position.state
        cdef int seat
        return [
            food_due(&self.table.config, &state.players[seat], state.harvest, False)
            if state.harvest != HARVEST_NONE else 0
            for seat in range(self.seat_count)
        ]

    def unmarked_harvest(self, int round):
        """How a round ends, or None if a marker decides that."""
        return known_harvest(&self.table.config, round)

    def strength_limit(self, Position position not None, int seat, int person):
        """The most that this person's weapon can reach, as things stand."""
        cdef Player player = self.player_with(position, seat, person)
        return strength_limit(&player, &player.people[person])

    def strengths_after(self, Position position not None, int seat, int person, bint for_all):
        """Each weapon after this person's expedition, with or without the loot for all (C42)."""
        cdef Player player = self.player_with(position, seat, person)
        cdef int index
        gain_experience(&player, person, for_all)
        return [player.people[index].strength for index in range(player.headcount)]

    cdef Player player_with(self, Position position, int seat, int person) except *:
        cdef const State* state = <const State*>&position.state
        if not (0 <= seat < self.seat_count and 0 <= person < state.players[seat].headcount):
            raise IndexError("there is no such person")
        return state.players[seat]

    def mean_script_points(self, uint64_t seed, int games):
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
