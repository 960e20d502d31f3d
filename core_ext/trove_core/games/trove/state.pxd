# The whole position as one flat struct, and its stack of pending work.
#
# Fields are ordered by size, so that there is no padding and equal states have equal bytes.
# "Derived" fields follow from the rest, and rebuild.pxd makes them again.
# "Secret" ones are blanked by knowledge.pxd.
from libc.stdint cimport int16_t, uint16_t, uint32_t, uint64_t

from trove_core.bits cimport Byte
from trove_core.games.trove.vocabulary cimport (
    CARD_KINDS, CROSS_TILES, DRAGON_CARDS, EGGS, HAND, LEVELS, NO_TILE, PIECES, ROLES, SIZES,
    TILES, TRIBES, Place, TileSet,
)


# The most that a view may give these counters. Play never gets there from the start, but a view
# may begin there, and what follows it must still make a view.
cdef enum:
    MAX_TALLY = 100000000   # the Knight's coins and steps
    MAX_FREE_STEPS = 240    # 8 on each of 30 cards
    MAX_MOVES = 140         # 38 cards in hand and 97 bought
    MAX_REMOVALS = 54       # one for each goblin card

# What is pending, with its arguments. trove_ai/games/trove/_tasks.py names each, in this order.
cdef enum:
    # One of these is at the bottom:
    T_SETUP
    T_KNIGHT_START
    T_KNIGHT_TURN
    T_LEVEL_CARD
    T_GOBLINS_START
    T_GOBLINS_TURN
    T_DRAGON_TURN
    T_CAVE_TURN
    T_COLLAPSE          # count: removals left
    # The Knight:
    T_SPRINT
    T_ARRIVE            # flag: the tile was dark; extra: she stepped
    T_PIT_ROLL
    T_EVENT
    T_WILD_DRAWS        # count
    T_LOOT_DRAWS        # count
    # A fight:
    T_FIGHT             # flag: it has begun
    T_SHOW              # piece
    T_HATCH
    T_FIGHT_ROLL
    T_DEFEAT            # count: points left
    T_RETREAT           # piece: the one asked now
    # The Goblins:
    T_GOBLIN_ROLL       # count: cards to add to the die
    T_GOBLIN_DRAWS      # count; flag: roll again afterwards
    T_TRIBE_DRAWS       # piece, count
    T_ASSIGN
    T_ASSIGN_EVENT
    T_GOBLIN_EVENT      # piece
    T_LOSE_CARDS        # flag: the Dragon eats them
    T_MOVE              # piece
    T_TRAVEL            # piece, place; extra: the piece asked along now
    T_SPAWN             # piece
    # The Dragon:
    T_DRAGON_DRAWS      # count
    T_DRAGON_LOSES      # count
    T_IMPACT            # extra: the effect; count: its amount
    T_EAT_MONSTER       # count: the impact die
    T_EAT_ROLL
    T_LIGHT_CHOICE
    T_BREAK_WALL
    T_DUEL_ROLL         # flag: the Dragon has just climbed out (D9)
    T_DUEL_DEFENCE      # flag likewise; count: her highest die
    T_DUEL_IMPACT
    T_FREE_MOVE
    T_GEM_OFFER
    T_GEM_CHOICE
    T_GEM_TILE
    T_GEM_CLAIM
    T_GEM_REVEAL        # piece, or THE_KNIGHT
    # The Cave:
    T_CAVE_DRAWS
    T_SPEND
    T_ROTATE_CHOICE     # count: the impact die, or 0 for any tile
    # From here on, nothing is lit and no set of three is placed until the task is done:
    T_PAY               # piece; count: goblins owed; extra: Spikes; flag: for a summons
    T_GOLD              # count: the card's size; flag: it is the Dragon's
    T_SURROUND          # tile; flag: it has just been lit
    T_REVEAL            # tile; flag: it is being removed
    T_ROTATE            # tile; flag: it was lit before (V7)
    T_PLACE_SET
    T_CALL_TILE         # place; flag: a bomb lights it
    T_DRAW_TILES
    TASK_KINDS
    FIRST_UNBROKEN_TASK = T_PAY

cdef enum:
    # invariants.pxd lists what each task may rest on. Its longest chain has six: a turn, a fight,
    # a retreat, travel, and then a set of three with its tile, or a payment with its gold.
    MAX_TASKS = 6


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
    Byte credit         # overpaid this turn (K9)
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
    Byte sheltered      # Revive has put her on the Entrance (K12)
    Byte gems
    Byte slew_dragon    # at the Pit (T8)
    # This turn:
    Byte halted         # by an event (T3)
    Byte bought_heart
    Byte used_pool
    Byte attacked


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
    Byte cards[HAND]                # secret: effects
    Byte tile_count
    Byte card_count
    Byte unchecked      # it has drawn a tile since V6 was last checked
    # This turn:
    Byte placements
    Byte removals       # bought, on top of X2's


cdef struct State:
    TileSet lit
    TileSet backs[TRIBES]   # removed tiles keep theirs
    TileSet kindled         # dark tiles that are about to be lit
    TileSet refunded        # this turn (T1)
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
    Byte spare[4]           # rounds the size up to a multiple of 8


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
