"""The Python handle on a network's beliefs about a view, and the lessons that fit them."""
cimport cython
from libc.stdint cimport uint64_t
from libc.string cimport memcpy, memset

from trove_core cimport dealing
from trove_core.bits cimport bit, pop, size
from trove_core.dealing cimport MAX_HOLDERS, MAX_NOTES, MAX_THINGS, PAIRS, Dealer, Note, Secrets
from trove_core.nn cimport leanings
from trove_core.nn.leanings cimport dealer_for, describe_secrets, draw_world, form_beliefs
from trove_core.nn.network cimport Network
from trove_core.position cimport Engine, Position
from trove_core.rng cimport Rng, seeded
from trove_core.rules cimport SPECTATOR, AnyState

TABLE_FEATURES = dealing.TABLE_FEATURES
HOLDER_FEATURES = dealing.HOLDER_FEATURES
THING_FEATURES = dealing.THING_FEATURES
HOLDERS = MAX_HOLDERS
MOST_LEANING = leanings.MOST_LEANING


@cython.final
cdef class Beliefs:
    """What *network* believes of the secrets of *viewer*'s *view*."""

    cdef leanings.Beliefs beliefs
    cdef Position view
    cdef int viewer

    def __cinit__(self, Network network not None, Position view not None, int viewer,
                  float strength=1):
        cdef Engine engine = view.engine
        if not 0 <= strength <= 1:
            raise ValueError("the strength of beliefs is from 0 to 1")
        self.view, self.viewer = view, viewer
        form_beliefs(&self.beliefs, network.weights_for(engine), &engine.rules, engine.setup,
                     &view.state, viewer, strength)

    def sample(self, uint64_t seed):
        """A full state, drawn as the search draws its own, or None if none fits the view."""
        cdef Engine engine = self.view.engine
        cdef Position world = engine.wrap(&self.view.state)
        cdef Rng rng = seeded(seed, 0)
        if draw_world(&self.beliefs, &engine.rules, engine.setup, &self.view.state, self.viewer,
                      &rng, &world.state):
            return world
        return None

    def odds(self, int deals):
        """How many of each thing are expected in each holder, by ``(thing, holder)``.

        Each of the *deals* adds the probabilities of its picks and not their results, so that the
        things that are dealt first have their exact odds, and a rare pair is never 0.
        It is empty if the network has learned no beliefs.
        """
        cdef Engine engine = self.view.engine
        cdef Rng rng = seeded(0, 0)
        cdef Dealer dealer = dealer_for(&self.beliefs, &rng)
        cdef double[PAIRS] tally
        cdef AnyState state
        cdef int pair, _deal
        memset(tally, 0, sizeof(tally))
        dealer.tally = tally
        with nogil:
            for _deal in range(deals if self.beliefs.held else 0):
                memcpy(&state, &self.view.state, engine.rules.state_size)
                engine.rules.deal(engine.setup, &state, self.viewer, &dealer)
        odds = {}
        for pair in range(PAIRS):
            if tally[pair]:
                odds[divmod(pair, <int>MAX_HOLDERS)] = tally[pair] / deals
        return odds


def lesson(Position truth not None, uint64_t seed, bint forgetful=False):
    """The picks that deal a spectator's view of the full state *truth* as it really is.

    Returns the bytes of four arrays: the features of the table, of each holder in use, and of each
    thing in use, and the notes, whose pairs count only those. With *forgetful*, the view lacks some
    of the facts that a front end may leave out.
    """
    cdef Engine engine = truth.engine
    if engine.rules.deal == NULL:
        raise ValueError("the game has no beliefs to learn")
    cdef Position view = truth.redact(SPECTATOR)
    cdef Rng rng = seeded(seed, 0)
    cdef Secrets secrets
    cdef Note[MAX_NOTES] notes
    cdef Dealer dealer
    cdef int[MAX_THINGS] numbers
    cdef int thing, holder, index
    if forgetful and engine.rules.forget != NULL:
        engine.rules.forget(engine.setup, &view.state, &rng)
    cdef uint64_t used = describe_secrets(&engine.rules, engine.setup, &view.state, SPECTATOR,
                                          &secrets)
    cdef uint64_t left = used
    memset(&dealer, 0, sizeof(Dealer))
    dealer.rng, dealer.truth, dealer.notes = &rng, &truth.state, notes
    engine.rules.deal(engine.setup, &view.state, SPECTATOR, &dealer)

    holders, things = [], []
    while left:
        holder = pop(&left)
        holders.append((<char*>secrets.holders[holder])[:sizeof(secrets.holders[0])])
    for thing in range(MAX_THINGS):
        numbers[thing] = len(things)
        if secrets.may_be_in[thing]:
            things.append((<char*>secrets.things[thing])[:sizeof(secrets.things[0])])
    for index in range(dealer.note_count):
        thing, holder = notes[index].pair // MAX_HOLDERS, notes[index].pair % MAX_HOLDERS
        notes[index].pair = numbers[thing] * MAX_HOLDERS + size(used & (bit(holder) - 1))
    return ((<char*>secrets.table)[:sizeof(secrets.table)], b"".join(holders), b"".join(things),
            (<char*>notes)[:dealer.note_count * sizeof(Note)])
