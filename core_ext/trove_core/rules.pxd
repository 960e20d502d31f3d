# What a game gives the rest of the core: one table of functions over a flat state.
from libc.stdint cimport uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy

from trove_core.dealing cimport Dealer, Secrets
from trove_core.rng cimport Rng


# A kind in the top 8 bits and its arguments in the low 24. Lists shown to users are in this order.
ctypedef uint32_t Action

cdef enum:
    KIND_SHIFT = 24
    MAX_SEATS = 8
    MAX_ACTIONS = 1024      # legal actions or chance outcomes at one step
    MAX_STATE_WORDS = 256   # 2 KB
    MAX_STREAMS = 16
    MAX_STAND_INS = 512     # of one view
    SAMPLE_TRIES = 3        # a game may sample by dealing until the deal fits, and give up
    RATING_UNIT = 100       # an action rated this much higher is e times as likely to be best

# A feature is the index of a row of the network, from 1 up. Lists of them are padded with 0.
ctypedef uint16_t Feature

cdef enum:
    POSITION_FEATURES = 160
    CONTEXT_FEATURES = 40
    ACTION_FEATURES = 14    # the search keeps the last for the script's rating

# A mover is a seat's index, or one of the first two. A viewer is a seat's index, or the third.
cdef enum:
    CHANCE = -1
    OVER = -2
    SPECTATOR = -3


# Room for the state of any game, aligned for any field.
cdef struct AnyState:
    uint64_t words[MAX_STATE_WORDS]


# Copies of a view, each with enough of its secrets filled in for the next step to be taken.
cdef struct StandIns:
    char* states
    size_t state_size
    int count


# `setup` is the game's read-only table: its seats, options and components.
cdef struct Rules:
    size_t state_size
    bint for_points         # whether each seat plays for its score, or only to win
    void (*start)(const void* setup, void* state) noexcept nogil
    int (*mover)(const void* state) noexcept nogil
    # The mover's actions: at least one. It reads only what the mover knows, so it takes a view too.
    int (*legal)(const void* setup, const void* state, Action* actions) noexcept nogil
    # Takes a legal action or a possible outcome, and returns the next mover.
    int (*apply)(const void* setup, void* state, Action action) noexcept nogil

    # Chance's distinct outcomes, with positive weights on any scale.
    int (*outcomes)(const void* setup, const void* state, Action* actions,
                    double* weights) noexcept nogil
    # One outcome at those odds, without listing them.
    Action (*draw)(const void* setup, const void* state, Rng* rng) noexcept nogil
    # Which deck or whose dice chance is about to use, below MAX_STREAMS. Each has its own luck,
    # so that two games with one seed stay alike after their players have chosen differently.
    int (*stream)(const void* setup, const void* state) noexcept nogil

    # Blanks what the viewer does not know. Equal knowledge gives equal bytes.
    void (*redact)(const void* setup, void* state, int viewer) noexcept nogil
    # Fills in a redacted state at the true odds. False if it found no state that fits.
    bint (*sample)(const void* setup, void* state, int viewer, Rng* rng) noexcept nogil
    # The form in which the viewer sees an action that is about to be applied.
    Action (*seen)(const void* setup, const void* state, Action action, int viewer) noexcept nogil
    # Of a view of a game that is not over. Between them they allow each step that the viewer could
    # see next, and no other. NULL in a game that hides nothing, where the view itself will do.
    void (*stand_ins)(const void* setup, const void* view, int viewer,
                      StandIns* found) noexcept nogil

    # Of a finished game, by seat: the game's own scores, and values from 0 to 1 for the search.
    void (*scores)(const void* setup, const void* state, double* scores) noexcept nogil
    void (*values)(const void* setup, const void* state, float* values) noexcept nogil
    # The broken invariant of a full state, in words, or NULL.
    const char* (*fault)(const void* setup, const void* state) noexcept nogil

    # Optional: likewise for what only a step can break.
    const char* (*step_fault)(const void* setup, const void* before, Action action,
                              const void* after) noexcept nogil
    # Optional: a faster way to play on in a full state, with every legal action as likely as the
    # next and chance at its odds. It stops at the end or after `most_steps`, and says how many.
    int (*play_at_random)(const void* setup, void* state, int most_steps, Rng* rng) noexcept nogil
    # Optional: the script. It rates each action from what the mover knows; higher is better.
    void (*rate)(const void* setup, const void* state, const Action* actions, int count,
                 int* ratings) noexcept nogil
    # How far a choice moves the values, against a game that is simply won or lost; 0 stands for 1.
    # A search that has priors explores in proportion, so that one constant suits every game.
    double stakes

    # Optional, with the script: what the network sees. The lists arrive filled with 0.
    int feature_revision    # raised whenever a feature changes meaning, which outdates all weights
    int value_rows          # every feature is below these; new ones take rows at the end
    int policy_rows
    int belief_rows
    # Of a full state. False if it is too unsettled to judge; the search then plays on a little.
    bint (*position_features)(const void* setup, const void* state, int seat,
                              Feature* features) noexcept nogil
    # Of a decision, and of each action in a row of ACTION_FEATURES, from what the mover knows.
    void (*action_features)(const void* setup, const void* state, const Action* actions, int count,
                            Feature* context, Feature* features) noexcept nogil
    # In a game that is won, the network sees one list, seat 0's, and gives every seat's value. This
    # is the seat's output, below MAX_SEATS. The values of a result must add up to at most 1.
    int (*output_of)(const void* setup, const void* state, int seat) noexcept nogil
    # In a game for points, the network sees each seat's list, and foretells what that seat
    # will add to its `scores` so far. This turns the final scores that it expects into values.
    void (*forecast)(const void* setup, const void* state, const float* scores,
                     float* values) noexcept nogil
    # In a game for points: each seat's probability of winning, if these are the final scores that
    # it expects. A finished game needs none, and gives each seat's share of the win.
    void (*win_chances)(const void* setup, const void* state, const float* scores,
                        float* chances) noexcept nogil

    # Optional: a number that rises from each turn to the next, and whose remainder by MAX_SEATS is
    # the seat on turn. It reads only what is public. Without it, the whole game is one turn.
    int (*turn_of)(const void* setup, const void* state) noexcept nogil
    # Optional, for the levels, of a legal action and from what the mover knows: whether another is
    # plainly better, and whether it tempts a greedy player and frightens a timid one.
    bint (*is_waste)(const void* setup, const void* state, Action action) noexcept nogil
    bint (*is_bold)(const void* setup, const void* state, Action action) noexcept nogil
    # The bytes at the end of a state that only `is_waste` reads. A digest leaves them out, so that
    # they do not sway the seeds of the baselines.
    size_t memo_size
    # Optional, with the script and `turn_of`: False if the seat on turn cannot be sure of winning
    # in it, which spares the levels a look for that win.
    bint (*may_win_now)(const void* setup, const void* state) noexcept nogil

    # Optional, with the network: beliefs, which dealing.pxd explains. Their features are below
    # `belief_rows`. They are learned from a spectator's views, so they tell only what is public.
    void (*secret_features)(const void* setup, const void* view, int viewer,
                            Secrets* secrets) noexcept nogil
    # As `sample`, but by the dealer's picks. After False, `sample` is asked.
    bint (*deal)(const void* setup, void* state, int viewer, Dealer* dealer) noexcept nogil
    # Optional: leaves out of a view some of the remembered facts that a front end may leave out.
    void (*forget)(const void* setup, void* view, Rng* rng) noexcept nogil


cdef inline double stakes_of(const Rules* rules) noexcept nogil:
    return rules.stakes if rules.stakes else 1


cdef inline bint fill_in(const Rules* rules, const void* setup, const void* view, int viewer,
                         Rng* rng, void* state) noexcept nogil:
    # A full state that fits the view. After False, `state` is half filled and must not be used.
    cdef int _try
    for _try in range(SAMPLE_TRIES):
        memcpy(state, view, rules.state_size)
        if rules.sample(setup, state, viewer, rng):
            return True
    return False


cdef inline void add_stand_in(StandIns* found, const void* state) noexcept nogil:
    if found.count < MAX_STAND_INS:
        memcpy(found.states + found.count * found.state_size, state, found.state_size)
        found.count += 1


cdef inline Action action_of(int kind, uint32_t arguments) noexcept nogil:
    return <Action>kind << KIND_SHIFT | arguments


cdef inline int kind_of(Action action) noexcept nogil:
    return action >> KIND_SHIFT


cdef inline uint32_t arguments_of(Action action) noexcept nogil:
    return action & ((1 << KIND_SHIFT) - 1)


cdef inline void sort_actions(Action* actions, int count) noexcept nogil:
    # Insertion sort: the lists are short, and mostly in order already.
    cdef int index, slot
    cdef Action action
    for index in range(1, count):
        action = actions[index]
        slot = index
        while slot and actions[slot - 1] > action:
            actions[slot] = actions[slot - 1]
            slot -= 1
        actions[slot] = action
