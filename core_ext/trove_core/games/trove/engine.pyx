"""Trove's table of functions, and the way in and out for its states.

The rules are the .pxd files in the folders beside this one. They are headers of inline functions,
so that the C compiler sees the whole game at once; a call between compiled modules could not be
inlined.
"""
from libc.stdint cimport uint64_t
from libc.string cimport memcpy

from trove_core.bits cimport pop
from trove_core.dealing cimport Dealer, Secrets
from trove_core.games.trove.actions cimport Choices, Outcomes, choices_in, outcomes_in
from trove_core.games.trove.checks cimport invariants
from trove_core.games.trove.features cimport policy, tells, value
from trove_core.games.trove.heuristic cimport daring, waste
from trove_core.games.trove.heuristic.rating cimport rate_actions
from trove_core.games.trove.hidden cimport (
    believing, possible_choice, redaction, sampling, seen_steps, supposing,
)
from trove_core.games.trove.hidden.canonical cimport canonicalize, rebuild
from trove_core.games.trove.rules cimport chance, goblins, health, random_play, tile_odds, turn
from trove_core.games.trove.setup cimport Setup
from trove_core.games.trove.state cimport State, top
from trove_core.games.trove.vocabulary cimport (
    A_PLAY, CAVE, DRAGON, DRAGON_DIED, DRAGON_ESCAPED, GOBLINS, KNIGHT, KNIGHT_DIED,
    KNIGHT_RETURNED, PILLARS_REMOVED, ROLES, TILES, TRIBES, TileSet,
)
from trove_core.position cimport Engine, Position
from trove_core.rng cimport Rng, seeded
from trove_core.rules cimport MAX_SEATS, Action, Feature, StandIns, arguments_of, kind_of


cdef void start(const void* setup, void* state) noexcept nogil:
    turn.start_game(<const Setup*>setup, <State*>state)


cdef int mover(const void* state) noexcept nogil:
    return (<const State*>state).mover


cdef int legal(const void* setup, const void* state, Action* actions) noexcept nogil:
    cdef Choices choices = choices_in(actions)
    turn.list_choices(<const Setup*>setup, <const State*>state, &choices)
    return choices.count


cdef int apply(const void* setup, void* state, Action action) noexcept nogil:
    turn.take_action(<const Setup*>setup, <State*>state, action)
    return turn.settle(<const Setup*>setup, <State*>state)


cdef int outcomes(const void* setup, const void* state, Action* actions,
                  double* weights) noexcept nogil:
    cdef Outcomes listed = outcomes_in(actions, weights)
    chance.list_outcomes(<const Setup*>setup, <const State*>state, &listed)
    return listed.count


cdef Action draw(const void* setup, const void* state, Rng* rng) noexcept nogil:
    return chance.draw_outcome(<const Setup*>setup, <const State*>state, rng)


cdef int play_at_random(const void* setup, void* state, int most_steps, Rng* rng) noexcept nogil:
    return random_play.play_at_random(<const Setup*>setup, <State*>state, most_steps, rng)


cdef int stream(const void* setup, const void* state) noexcept nogil:
    return chance.stream_of(top(<const State*>state).kind)


cdef void redact(const void* setup, void* state, int viewer) noexcept nogil:
    redaction.redact(<const Setup*>setup, <State*>state, viewer)


cdef bint sample(const void* setup, void* state, int viewer, Rng* rng) noexcept nogil:
    return sampling.sample(<const Setup*>setup, <State*>state, viewer, rng)


cdef Action seen(const void* setup, const void* raw, Action action, int viewer) noexcept nogil:
    cdef const State* state = <const State*>raw
    cdef Action form = seen_steps.seen(<const Setup*>setup, state, action, viewer)
    cdef State after
    if seen_steps.may_show_secret(<const Setup*>setup, state, action, viewer):
        after = state[0]
        apply(setup, &after, action)
        form |= seen_steps.secret_shown(&after, action)
    return form


cdef void stand_ins(const void* setup, const void* view, int viewer,
                    StandIns* found) noexcept nogil:
    supposing.list_stand_ins(<const Setup*>setup, <const State*>view, viewer, found)


cdef int winner(int cause) noexcept nogil:
    # A role, or ROLES for nobody (S5).
    if cause == KNIGHT_RETURNED or cause == DRAGON_DIED:
        return KNIGHT
    if cause == KNIGHT_DIED:
        return GOBLINS
    if cause == DRAGON_ESCAPED:
        return DRAGON
    return CAVE if cause == PILLARS_REMOVED else ROLES


cdef void values(const void* raw_setup, const void* state, float* wins) noexcept nogil:
    cdef const Setup* setup = <const Setup*>raw_setup
    cdef int seat, role = winner((<const State*>state).cause)
    for seat in range(ROLES):
        wins[seat] = role != ROLES and setup.seats[role] == seat


cdef void scores(const void* setup, const void* state, double* points) noexcept nogil:
    cdef float[ROLES] wins
    cdef int seat
    values(setup, state, wins)
    for seat in range(ROLES):
        points[seat] = wins[seat]


cdef const char* fault(const void* setup, const void* state) noexcept nogil:
    return invariants.state_fault(<const Setup*>setup, <const State*>state)


cdef const char* step_fault(const void* setup, const void* before, Action action,
                            const void* after) noexcept nogil:
    return invariants.path_fault(<const State*>before, <const State*>after)


cdef void rate(const void* setup, const void* state, const Action* actions, int count,
               int* ratings) noexcept nogil:
    rate_actions(<const Setup*>setup, <const State*>state, actions, count, ratings)


cdef bint position_features(const void* setup, const void* state, int seat,
                            Feature* features) noexcept nogil:
    return value.position_features(<const Setup*>setup, <const State*>state, features)


cdef void action_features(const void* setup, const void* state, const Action* actions, int count,
                          Feature* context, Feature* features) noexcept nogil:
    policy.action_features(<const Setup*>setup, <const State*>state, actions, count, context,
                           features)


cdef void secret_features(const void* setup, const void* view, int viewer,
                          Secrets* secrets) noexcept nogil:
    tells.secret_features(<const Setup*>setup, <const State*>view, viewer, secrets)


cdef bint deal(const void* setup, void* state, int viewer, Dealer* dealer) noexcept nogil:
    return believing.believe(<const Setup*>setup, <State*>state, viewer, dealer)


cdef void forget(const void* setup, void* view, Rng* rng) noexcept nogil:
    believing.forget_layings(<const Setup*>setup, <State*>view, rng)


cdef int turn_of(const void* setup, const void* raw) noexcept nogil:
    cdef const State* state = <const State*>raw
    return (ROLES * state.round + state.turn) * MAX_SEATS + (<const Setup*>setup).seats[state.turn]


cdef bint is_waste(const void* setup, const void* state, Action action) noexcept nogil:
    return waste.is_waste(<const Setup*>setup, <const State*>state, action)


cdef bint is_bold(const void* setup, const void* state, Action action) noexcept nogil:
    return daring.is_bold(<const State*>state, action)


cdef bint may_win_now(const void* setup, const void* state) noexcept nogil:
    return daring.may_win_now(<const Setup*>setup, <const State*>state)


cdef int output_of(const void* setup, const void* state, int seat) noexcept nogil:
    # Its role, so that one network serves every line-up.
    return CAVE if (<const Setup*>setup).seats[<int>CAVE] == seat else seat


cdef class TroveEngine(Engine):
    cdef Setup table

    def __cinit__(self, Setup table):
        self.table = table
        self.setup = &self.table
        self.seat_count = 2 + table.has_dragon + table.has_cave
        self.rules.state_size = sizeof(State)
        self.rules.for_points = False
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
        self.rules.step_fault = step_fault
        self.rules.play_at_random = play_at_random
        self.rules.rate = rate
        self.rules.turn_of = turn_of
        self.rules.is_waste = is_waste
        self.rules.is_bold = is_bold
        self.rules.memo_size = sizeof(TileSet)
        self.rules.may_win_now = may_win_now
        self.rules.feature_revision = 1
        self.rules.value_rows = value.VALUE_ROWS
        self.rules.policy_rows = policy.POLICY_ROWS
        self.rules.position_features = position_features
        self.rules.action_features = action_features
        self.rules.output_of = output_of
        self.rules.belief_rows = tells.BELIEF_ROWS
        self.rules.secret_features = secret_features
        self.rules.deal = deal
        self.rules.forget = forget

    def unpack(self, Position position not None):
        """The fields of the state in its canonical form, as nested dicts and lists."""
        cdef State state
        memcpy(&state, &position.state, sizeof(State))
        canonicalize(&self.table, &state)
        return state

    def pack(self, State state):
        """The full or redacted position with these fields. Derived ones are ignored.

        The caller has found each number in range, and each piece on a tile that is there.
        A ValueError says what else is wrong, of all that can be told without the secrets.
        """
        cdef const char* problem = rebuild(&self.table, &state)
        if problem == NULL:
            problem = invariants.public_fault(&self.table, &state)
        if problem != NULL:
            raise ValueError(problem.decode())
        canonicalize(&self.table, &state)
        state.mover = turn.mover_of(&self.table, &state)
        return self.wrap(&state)

    def face_weights(self, Position position not None):
        """For the place of each tile that has no face in this state, the weight of each face."""
        cdef const State* state = <const State*>&position.state
        cdef TileSet unknown = tile_odds.unknown_tiles(state), tiles = unknown
        cdef Action[TILES] faces
        cdef double[TILES] weights
        cdef Outcomes listed
        cdef int tile, index
        by_place = {}
        while tiles:
            tile = pop(&tiles)
            listed = outcomes_in(faces, weights)
            tile_odds.list_faces(&self.table, state, unknown, tile, &listed)
            by_place[state.places[tile]] = {
                arguments_of(faces[index]): weights[index] for index in range(listed.count)
            }
        return by_place

    def believed_faces(self, Position view not None, dict odds not None):
        """As `face_weights`, from the *odds* of the `Beliefs` about this view."""
        cdef const State* state = <const State*>&view.state
        cdef int thing, holder
        by_place = {}
        for (thing, holder), weight in odds.items():
            if 0 <= thing < TILES and 0 <= holder < TILES:
                faces = by_place.setdefault(state.places[holder], {})
                face = believing.face_of(&self.table, thing)
                faces[face] = faces.get(face, 0) + weight
        return by_place

    def could_have_choice(self, Position public not None):
        """Whether some hand that a spectator cannot rule out gives the mover two actions."""
        return possible_choice.could_have_choice(&self.table, <const State*>&public.state)

    def play_at_random(self, Position position not None, int most_steps, uint64_t seed):
        """The position that a random rollout reaches from a full one, and its number of steps."""
        cdef Position after = self.wrap(&position.state)
        cdef Rng rng = seeded(seed, 0)
        return after, play_at_random(self.setup, &after.state, most_steps, &rng)

    def knight_figures(self, Position position not None):
        """What follows from her cards and her wounds."""
        cdef const State* state = <const State*>&position.state
        cdef int level
        return {
            "max_hearts": health.full_health(&self.table, &state.knight),
            "dice": health.knight_dice(&self.table, state),
            "hearts_needed": [health.hearts_to_work(&self.table, &state.knight, level)
                              for level in range(1, state.knight.level)],
        }

    def spawn_places(self, Position position not None, int tribe):
        """Where this tribe could appear, were it off the board (G4, M5, X7)."""
        cdef const State* state = <const State*>&position.state
        cdef TileSet tiles = goblins.spawn_tiles(state, tribe) if 0 <= tribe < TRIBES else 0
        places = []
        while tiles:
            places.append(state.places[pop(&tiles)])
        return places

    def hits_nothing(self, Position position not None, Action action):
        """Whether *action* is a legal play of the Dragon's that misses with any roll."""
        return kind_of(action) == A_PLAY and action in position.legal() and waste.hits_nothing(
            &self.table, <const State*>&position.state, arguments_of(action))

    def dragon_is_out(self, Position position not None):
        return (<const State*>&position.state).dragon.out != 0

    def cause(self, Position position not None):
        """How the game ended, numbered as in vocabulary.pxd."""
        return (<const State*>&position.state).cause
