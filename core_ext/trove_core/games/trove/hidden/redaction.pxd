# Who knows what (H1 to H7): a state with the secrets blanked that a viewer does not know.
from libc.string cimport memset

from trove_core.bits cimport pop
from trove_core.games.trove.hidden.canonical cimport canonicalize
from trove_core.games.trove.rules.board cimport dark_tiles
from trove_core.games.trove.setup cimport Setup
from trove_core.games.trove.state cimport State
from trove_core.games.trove.vocabulary cimport CAVE, DRAGON, DRAGON_CARDS, GOBLINS, TRIBES, TileSet


cdef inline void redact(const Setup* setup, State* state, int viewer) noexcept nogil:
    cdef TileSet dark = dark_tiles(state)
    cdef int piece
    if viewer != setup.seats[<int>CAVE]:
        while dark:
            state.tiles[pop(&dark)].face = 0
        memset(state.cave.tiles, 0, sizeof(state.cave.tiles))
        memset(state.cave.cards, 0, sizeof(state.cave.cards))
    if viewer != setup.seats[<int>GOBLINS]:
        for piece in range(TRIBES):
            state.goblins.tribes[piece].cards = state.goblins.tribes[piece].known
        state.goblins.drawn = 0
    if viewer != setup.seats[<int>DRAGON]:
        memset(state.dragon.cards, 0, DRAGON_CARDS)
        state.dragon.gem = 0
    canonicalize(setup, state)
