# The whole position as one flat struct, and its stack of pending work.
#
# Fields are ordered by size, so that there is no padding and equal states have equal bytes.
# "Derived" fields follow from the rest, and hidden/canonical.pxd makes them again.
# "Secret" ones are blanked by hidden/redaction.pxd.
from libc.stdint cimport int16_t, uint16_t, uint32_t, uint64_t

from trove_core.bits cimport Byte, bit, has
from trove_core.games.trove.vocabulary cimport (
    CARD_KINDS, CROSS_TILES, DRAGON_CARDS, EGGS, HAND, LEVELS, MAX_TASKS, NO_TILE, PIECES, ROLES,
    SIZES, TILES, TRIBES, Place, TileSet,
)


cdef struct Task:
    Place place
    Byte kind
    Byte tile
    Byte piece
    Byte count
    Byte extra
    Byte flag


cdef struct Tile:
    Byte face           # secret while dark; without a Cave, not drawn until then
    Byte walls          # a set of sides; none while dark
    Byte gaps           # the sides that a bomb or the Dragon has opened for good (K6)
    Byte keep_open      # the side that the light came through, until it is rotated (K3, T6)
    Byte neighbours[4]  # derived: by side, or NO_TILE
    Byte exits[4]       # derived: the neighbours across open edges


cdef struct Purse:      # goblin cards held as gold
    uint16_t gold       # derived
    Byte count          # derived
    Byte credit         # overpaid this turn: gold (K9), or the Cave's goblins (V7)
    Byte cards[CARD_KINDS]


cdef struct Knight:
    uint32_t coins      # gold from a level card, which is on no goblin card
    uint32_t steps
    Byte tile
    Byte hearts
    Byte level
    Byte cards[LEVELS]  # her choice among each level's cards
    Byte revive
    Byte bombs
    Byte dice_eaten
    Byte poisoned
    Byte wounded
    Byte gems
    Byte slew_dragon    # at the Pit (T8)
    Byte recent_bombs   # since she last moved; counted only under R2
    # This turn:
    Byte halted         # by an event (T3)
    Byte bought_heart
    Byte used_pool
    Byte sprints        # counted only under R1


cdef struct Tribe:
    Byte cards[SIZES]   # secret
    Byte known[SIZES]   # of those, how many everyone has seen (H2)
    Byte count
    Byte free_steps
    Byte gems
    Byte losing         # how many cards it has yet to lose at random


cdef struct Goblins:
    uint16_t may_move   # a set of pieces
    Tribe tribes[TRIBES]
    Byte tiles[PIECES]
    Byte damage[PIECES]
    Byte eggs[EGGS]     # their tiles
    Byte drawn          # secret: the size of the card that waits for a tribe
    Byte spawned        # a set of tribes, until the Goblins' next turn
    # This turn:
    Byte draws
    Byte mustering      # a spawn or summons has ended the moving (G4)
    Byte hungry_fed


cdef struct Fight:
    Byte wild[SIZES]
    Byte defeated[SIZES]
    Byte egg_sizes[EGGS]    # 0 until hatched
    Byte shield_used
    Byte triumphed          # she has defeated something


cdef struct Dragon:
    Byte tile
    Byte out
    Byte cards[DRAGON_CARDS]    # secret
    Byte count
    Byte moves
    Byte sated          # eating a monster has ended its turn (D5)
    Byte gem            # secret: the one on the board, or on its way there
    Byte gem_tile
    Byte gem_claim
    Byte gem_choices    # the gems that it could be


cdef struct Cave:
    uint16_t tiles[CROSS_TILES]     # secret: codes
    uint16_t cards[HAND]            # secret
    Byte tile_count
    Byte card_count
    Byte unchecked      # it has drawn a tile since V6 was last checked
    # This turn:
    Byte placements
    Byte removals       # bought, on top of X2's
    Byte spare          # rounds the size up to a multiple of 2


cdef struct State:
    TileSet lit
    TileSet backs[TRIBES]   # removed tiles keep theirs
    TileSet kindled         # dark tiles that are about to be lit
    TileSet refunded        # this turn (T1)
    # What is remembered of the tiles that a Cave laid after the cross (H9). No rule reads it.
    TileSet layings[2]      # the two bits of each tile's Laying
    TileSet dated           # these are in the slots that they were laid in, which tells when
    TileSet present         # derived: placed, and not removed
    TileSet cross           # derived: the first five
    TileSet spikes          # derived: lit ones
    TileSet trapdoors       # derived: lit ones
    uint64_t unseen         # derived: the tiles of the Setup whose faces are nowhere in this state
    Knight knight
    Place places[TILES]     # 0 once removed
    uint16_t round
    int16_t mover           # derived
    Task tasks[MAX_TASKS]
    Purse purses[ROLES - 1]
    Goblins goblins
    Cave cave
    Tile tiles[TILES]
    Fight fight
    Dragon dragon
    Byte deck[SIZES]        # derived: the goblin cards that are nowhere else in this state
    Byte placed
    Byte pit                # derived: its tile, once lit
    Byte pool               # derived likewise
    Byte pillars_removed    # derived
    Byte collapse
    Byte turn
    Byte cause
    Byte depth
    # Remembered for the bots, so that they do not pace (H10): the tiles that the Knight or the
    # Dragon has left since anything else happened in its turn, and its own once it has paid for a
    # move. In the Cave's turn, the tiles that it has rotated. No rule reads it. It comes last:
    # see `memo_size`.
    TileSet trail


cdef inline Task* top(const State* state) noexcept nogil:
    return <Task*>&state.tasks[state.depth - 1]


cdef inline Task* push(State* state, int kind) noexcept nogil:
    cdef Task* task = &state.tasks[state.depth]
    state.depth += 1
    task.kind = kind
    task.tile = NO_TILE
    task.place = task.piece = task.count = task.extra = task.flag = 0
    return task


cdef inline bint finish(State* state) noexcept nogil:
    # Pops the top task. The answer lets a rule write `return finish(state)` for "I did something".
    state.depth -= 1
    return True


cdef inline Task* replace(State* state, int kind) noexcept nogil:
    state.depth -= 1
    return push(state, kind)


cdef inline Task* find_task(const State* state, int kind) noexcept nogil:
    cdef int depth
    for depth in range(state.depth):
        if state.tasks[depth].kind == kind:
            return <Task*>&state.tasks[depth]
    return NULL


cdef inline Purse* purse_of(const State* state, int role) noexcept nogil:
    # The Goblins have none.
    return <Purse*>&state.purses[role - 1 if role else 0]


cdef inline void leave_trail(State* state, int start, int end) noexcept nogil:
    state.trail = (state.trail | bit(start)) & ~bit(end)


cdef inline int laying_of(const State* state, int tile) noexcept nogil:
    return has(state.layings[0], tile) + 2 * has(state.layings[1], tile)
