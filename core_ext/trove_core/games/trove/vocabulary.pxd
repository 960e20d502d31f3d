# The kinds of thing in Trove, each declared once, and the bounds on them.
#
# Python takes each `cpdef enum` from here. Users spell a member in lower case with hyphens, less
# the prefix that its enum shares: CAVE_LOSE_GOLD is "lose-gold". A number picks a row of the
# network, so a new member goes last.
from libc.stdint cimport uint16_t, uint64_t


ctypedef uint64_t TileSet   # bit n is the tile in slot n
ctypedef uint16_t Place     # x + 64 in the low 7 bits, y + 64 above; 41 tiles stay within 41

cpdef enum:
    TILES = 41
    ORDINARY_TILES = 39
    CROSS_TILES = 5
    ENTRANCE = 0        # the centre is placed first, and keeps its slot
    NO_TILE = 63        # a bit that no TileSet uses, so that a missing tile needs no branch
    ROW = 128
    ORIGIN = 64 * ROW + 64
    MAX_SPIKES = 7      # tiles in a component set; this bounds the routes of a tribe

# Roles, in turn order (S1).
cpdef enum Role:
    KNIGHT
    GOBLINS
    DRAGON
    CAVE

cdef enum:
    ROLES = CAVE + 1
    DECK = ROLES    # stands in for a role as the place where a card goes

cpdef enum Side:
    NORTH
    EAST
    SOUTH
    WEST

# A face is a content, with a shape in the high 4 bits. Zero is a face that is not known.
cpdef enum Content:
    EMPTY = 1
    WILD
    EVENT
    TRAPDOOR
    SPIKES
    FIRE
    PILLAR
    POOL
    PIT

cpdef enum Shape:
    OPEN = 1
    ONE_WALL
    CORNER
    CORRIDOR
    DEAD_END

# How the Cave came to lay a tile. Zero is the cross, or not remembered.
cpdef enum Laying:
    LAID_CALLED = 1     # V4: the space was not its choice
    LAID_CHOSEN         # V3, V7
    LAID_SET            # V6

# The Goblins' pieces. The tribes double as the three backs; a monster's tribe is its number % 3.
cpdef enum Piece:
    MOON
    SUN
    EYE
    BAT
    HOBGOBLIN
    FROG
    SNAKE
    TROLL
    SPIDER
    SALAMANCER
    OGRE
    HUNGRY

cdef enum:
    PIECES = HUNGRY + 1
    TRIBES = 3
    TRIBE_SET = 7

cpdef enum:
    THE_KNIGHT = TRIBES     # as the one who picks up a gem

cpdef enum Foe:  # what the Knight can defeat, beside the pieces
    FOE_WILD = PIECES
    FOE_EGG

cpdef enum:
    SIZES = 3               # goblin cards show 1 to 3; arrays are indexed by size - 1
    EVENT_CARD = 4          # in place of a size
    GOLDS = 10              # a card carries 0 to 9
    CARD_KINDS = SIZES * GOLDS
    EGGS = 5
    HAND = 3                # the Cave's tiles, and its cards (V2)
    LEVELS = 5
    MAX_DECK = 54
    MAX_LEVEL_CARDS = 11    # 14 cards, at least one on each of four levels
    MAX_PLAYS = 38          # 19 sets of one to three cards, underground and out
    MAX_EFFECTS = 4         # on one card
    TRAITS = 36             # of a component set, as the network sees it
    POLICY_TRAITS = 12
    TRAIT_GRADES = 6

cpdef enum:
    SHAPE_SHIFT = 4         # in a face
    BACK_SHIFT = 8          # in a tile's code
    AMOUNT_SHIFT = 4        # in an effect, which leaves room for 15 of each enum
    # A card with one effect and no name is known by that effect. Any other is known by its number
    # in its deck's list, counted from 1.
    NUMBER_SHIFT = 8

# The most that a view may give these counters. Play never gets there from the start, but a view
# may begin there, and what follows it must still make a view.
cpdef enum:
    MAX_TALLY = 100000000   # the Knight's coins and steps
    MAX_FREE_STEPS = 240    # 8 on each of 30 cards
    MAX_MOVES = 140         # 38 cards in hand and 97 bought
    MAX_REMOVALS = 162      # one for each goblin on 54 cards

# An effect is one of the following, with its amount in the high 4 bits.
cpdef enum Ability:  # of a level card
    ABILITY_DIE = 1
    ABILITY_STEP
    ABILITY_BONUS
    ABILITY_SHIELD
    ABILITY_SPIKE_PROOF
    ABILITY_GOLD
    ABILITY_HEAL

cpdef enum CaveEffect:
    CAVE_LOOT = 1
    CAVE_HEAL
    CAVE_LIGHT
    CAVE_AMBUSH
    CAVE_DAMAGE
    CAVE_POISON
    CAVE_WOUNDED
    CAVE_LOSE_GOLD
    CAVE_ENTRANCE

cpdef enum GoblinEffect:
    GOBLIN_LOSE_HALF = 1
    GOBLIN_LOSE
    GOBLIN_WITHDRAW
    GOBLIN_DRAW
    GOBLIN_FREE_STEPS

cpdef enum DragonEffect:
    PLAY_EAT = 1
    PLAY_LIGHT
    PLAY_BURN
    PLAY_ROTATE
    PLAY_EAT_MONSTER
    PLAY_LIGHT_ANY
    PLAY_BREAK
    PLAY_MOVE

cpdef enum When:  # dragon cards may be played
    UNDERGROUND = 1
    OUT
    ALWAYS = UNDERGROUND | OUT

cpdef enum DragonCard:
    CLAW
    FLAME
    WING

cdef enum:
    DRAGON_CARDS = WING + 1

# A set of gems has bit gem - 1 for each.
cpdef enum Gem:
    GEM_3 = 1
    GEM_20
    GEM_TRAP

cdef enum:
    ALL_GEMS = 7

cpdef enum Item:  # what gold and goblins buy
    BUY_HEART
    BUY_STEP
    BUY_LEVEL
    BUY_CARD
    BUY_TILE
    BUY_ROTATION
    BUY_REMOVAL

cpdef enum Collapse:
    WAITING
    RUNNING
    STOPPED

cdef enum:
    UNDECIDED   # in place of a cause

cpdef enum Cause:  # how a game ends (S5)
    KNIGHT_RETURNED = 1
    DRAGON_DIED
    KNIGHT_DIED
    DRAGON_ESCAPED
    PILLARS_REMOVED
    CAVE_IN
    ROUND_LIMIT

# The kinds of action, and their arguments from the low bits up.
cpdef enum ActionKind:
    A_STEP          # side
    A_TRAPDOOR      # place
    A_SPRINT
    A_BOMB          # side
    A_ATTACK
    A_TAKE          # a level card
    A_DEFEAT_ALL
    A_DEFEAT        # foe, size at bit 4
    A_STRIKE        # monster
    A_ASSIGN        # tribe
    A_MOVE          # piece
    A_SPAWN         # tribe
    A_SUMMON        # monster, at the Snake at bit 4, gems at bit 5
    A_TO            # place, and a route as below
    A_PAY           # size
    A_DISCARD       # size
    A_BRING         # piece
    A_DROP          # place, tribe
    A_LEAVE         # piece
    A_FLY           # place
    A_PLAY          # how many claws, flames and wings, 2 bits each
    A_LOSE          # dragon card + 1
    A_EAT           # monster
    A_BREAK         # side
    A_PLACE_GEM
    A_GEM           # gem
    A_CLAIM         # gem, or 0
    A_PICK_UP_GEM   # tribe + 1, or 0 for the Knight
    A_PLACE         # place
    A_LAY           # tile code
    A_EVENT         # a cave card; chance's when there is no Cave
    A_BUY           # item, gems at bit 4
    A_SPEND         # size, gold at bit 2
    A_AT            # place
    A_WALLS         # a set of sides
    A_REMOVE        # place
    A_DONE
    A_STAY
    A_PASS
    A_END
    # Chance's:
    A_ROLL          # how many dice show each face, 3 bits each
    A_BACK          # back
    A_REVEAL        # face
    A_DRAW_TILE     # tile code; as others see it, MAKES_SET or nothing
    A_DRAW_GOBLIN   # size, or EVENT_CARD
    A_GOBLIN_EVENT  # an event card
    A_GOLD          # gold
    A_SHOW          # tribe, then from bit 2 how many cards of each size, 6 bits each
    A_TAKEN         # size
    A_DRAW_DRAGON   # dragon card + 1
    A_DRAW_CAVE     # a cave card
    A_IMPACT        # the die's face, 1 to 6
    A_FIND_GEM      # gem

cpdef enum:
    PLACE_BITS = 14
    # A route, named only where another to the same place differs in effect:
    ENTRY_SHIFT = 14    # the side + 1 through which a sprint enters a dark tile
    VIA_POOL = 1 << 17
    SPIKES_SHIFT = 18   # how many Spikes a tribe crosses to pay less
    # Only in a step as others see it (V6):
    MAKES_SET = 1 << 10

# What is pending, with its arguments.
cpdef enum TaskKind:
    # One of these is at the bottom:
    T_SETUP
    T_KNIGHT_START
    T_KNIGHT_TURN
    T_LEVEL_CARD
    T_GOBLINS_START
    T_GOBLINS_TURN
    T_DRAGON_TURN
    T_CAVE_TURN
    T_COLLAPSE          # count: removals left; extra: Pillars removed, counted only under R3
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
    # From here to T_DRAW_TILES, nothing is lit and no set of three is placed until it is done:
    T_PAY               # piece; count: goblins owed; extra: Spikes; flag: for a summons
    T_GOLD              # count: the card's size; flag: it is the Dragon's
    T_SURROUND          # tile; flag: it has just been lit
    T_REVEAL            # tile; flag: it is being removed
    T_ROTATE            # tile; flag: it was lit before (V7)
    T_PLACE_SET
    T_CALL_TILE         # place; flag: a bomb lights it
    T_DRAW_TILES
    # The rest of a card's effects. count: its number; extra: how many have begun.
    T_CAVE_CARD
    T_TRIBE_CARD        # piece
    T_DRAGON_PLAY       # piece: the impact die, once it is rolled

cdef enum:
    ASKED_TASKS = T_DRAW_TILES + 1  # those after are never on top when a seat decides

cpdef enum:
    # task_checks.pxd lists what each task may rest on. Its longest chain has eight: a turn, its
    # draws, an event, that one's draws, an event, its losses, and a set of three with its tile.
    MAX_TASKS = 8


cdef inline bint is_unbroken(int kind) noexcept nogil:
    return T_PAY <= kind <= T_DRAW_TILES


cdef inline Place beside(Place place, int side) noexcept nogil:
    cdef int stride = 1 if side & 1 else ROW
    return place + stride if side < SOUTH else place - stride


cdef inline bint touch(int one, int other) noexcept nogil:
    # Of two places.
    return abs(one - other) == 1 or abs(one - other) == ROW


cdef inline int heading(Place start, Place end) noexcept nogil:
    # Of two places in one line.
    if start // ROW == end // ROW:
        return EAST if end > start else WEST
    return NORTH if end > start else SOUTH


cdef inline int opposite(int side) noexcept nogil:
    return side ^ 2


cdef inline int content_of(int face) noexcept nogil:
    return face & ((1 << SHAPE_SHIFT) - 1)


cdef inline int shape_of(int face) noexcept nogil:
    return face >> SHAPE_SHIFT & 15


# A tile off the board is a code: its face, with its back + 1 in the next byte.
cdef inline int tile_code(int back, int face) noexcept nogil:
    return (back + 1) << BACK_SHIFT | face


cdef inline int back_in(int code) noexcept nogil:
    return (code >> BACK_SHIFT) - 1


cdef inline int face_in(int code) noexcept nogil:
    return code & 255


cdef inline int effect_of(int effect) noexcept nogil:
    return effect & ((1 << AMOUNT_SHIFT) - 1)


cdef inline int amount_of(int effect) noexcept nogil:
    return effect >> AMOUNT_SHIFT


cdef inline int number_of(int card) noexcept nogil:
    # 0 for a card that is known by its effect.
    return card >> NUMBER_SHIFT


cdef inline int card_kind(int size, int gold) noexcept nogil:
    return (size - 1) * GOLDS + gold
