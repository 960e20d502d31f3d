# Dealing a view's secrets by beliefs.
#
# A secret is a *thing*, such as a tile or a kind of card, in a *holder*, such as a place or a hand.
# A game deals them by a series of picks. It lists the options that the rules allow at their plain
# odds, and the dealer multiplies each by its *leaning* for that thing in that holder. So every
# world is an allowed one, every allowed one can come, and leanings of 1 give the plain odds.
#
# The same series, led by the truth, is what training learns from. The loss is thus the likelihood
# of the very deal that the search makes.
from libc.stdint cimport uint8_t, uint16_t, uint64_t

from trove_core.rng cimport Rng, pick_weighted, unit


cdef enum:
    MAX_HOLDERS = 64
    MAX_THINGS = 112
    PAIRS = MAX_THINGS * MAX_HOLDERS
    MAX_OPTIONS = 64    # of one pick
    MAX_NOTES = 4096    # the options of all the picks of one deal; any more are not learned from
    TABLE_FEATURES = 16
    HOLDER_FEATURES = 24
    THING_FEATURES = 8


cdef struct Secrets:
    # What the network sees. It arrives filled with 0.
    uint16_t table[TABLE_FEATURES]      # what bears on every secret
    uint16_t holders[MAX_HOLDERS][HOLDER_FEATURES]
    uint16_t things[MAX_THINGS][THING_FEATURES]
    uint64_t may_be_in[MAX_THINGS]      # a set of holders, with every one that a pick may offer


cdef struct Options:
    int count
    int pairs[MAX_OPTIONS]
    double odds[MAX_OPTIONS]        # plain, on any scale
    double truths[MAX_OPTIONS]      # only if the dealer has the truth: in how many ways it is so


cdef struct Note:
    # One option, for training.
    float odds
    uint16_t pair
    uint8_t is_first
    uint8_t is_true


cdef struct Dealer:
    Rng* rng
    const float* leanings   # by pair
    double* tally           # optional: by pair, the sum of the probabilities with which it came up
    const void* truth       # in place of both: a full state to follow, with room for MAX_NOTES
    Note* notes
    int note_count


cdef inline void add_option(Options* options, int thing, int holder, double odds,
                            double truth) noexcept nogil:
    options.pairs[options.count] = thing * MAX_HOLDERS + holder
    options.odds[options.count] = odds
    options.truths[options.count] = truth
    options.count += odds > 0


cdef inline int follow_truth(Dealer* dealer, const Options* options) noexcept nogil:
    cdef int index, picked = pick_weighted(dealer.rng, options.truths, options.count)
    cdef Note* note
    if options.count > 1 and dealer.note_count + options.count <= MAX_NOTES:
        for index in range(options.count):
            note = &dealer.notes[dealer.note_count + index]
            note.odds, note.pair = <float>options.odds[index], options.pairs[index]
            note.is_first, note.is_true = index == 0, index == picked
        dealer.note_count += options.count
    return picked


cdef inline int follow_beliefs(Dealer* dealer, Options* options) noexcept nogil:
    cdef double total = 0, point
    cdef int index, picked = 0
    for index in range(options.count):
        options.odds[index] *= dealer.leanings[options.pairs[index]]
        total += options.odds[index]
    if dealer.tally != NULL:
        for index in range(options.count):
            dealer.tally[options.pairs[index]] += options.odds[index] / total
    # Counted and not searched for, as that branch could not be predicted.
    point = total * unit(dealer.rng)
    for index in range(options.count - 1):
        point -= options.odds[index]
        picked += point >= 0
    return picked


cdef inline int pick_pair(Dealer* dealer, Options* options) noexcept nogil:
    # Of at least one option. It empties the list for the next pick.
    cdef int picked
    if dealer.truth != NULL:
        picked = follow_truth(dealer, options)
    else:
        picked = follow_beliefs(dealer, options)
    options.count = 0
    return options.pairs[picked]


cdef inline int holder_in(int pair) noexcept nogil:
    return <unsigned int>pair % MAX_HOLDERS


cdef inline int pick_holder(Dealer* dealer, Options* options) noexcept nogil:
    return holder_in(pick_pair(dealer, options))


cdef inline int pick_thing(Dealer* dealer, Options* options) noexcept nogil:
    return pick_pair(dealer, options) // MAX_HOLDERS
