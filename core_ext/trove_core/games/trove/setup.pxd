# The read-only table that every state of one game shares: the line-up, options and components.
# trove_ai/games/trove/_components.py checks each figure against its bound.
from libc.stdint cimport uint16_t, uint64_t

from trove_core.bits cimport Byte
from trove_core.games.trove.vocabulary cimport (
    CARD_KINDS, DRAGON_CARDS, LEVELS, MAX_DECK, MAX_EFFECTS, MAX_LEVEL_CARDS, MAX_PLAYS,
    ORDINARY_TILES, ROLES, SIZES, TRAITS, TRIBES, number_of,
)


cdef enum:
    EFFECT_KINDS = 16   # as many as fit below AMOUNT_SHIFT


cdef struct Effects:    # of one card, in order
    Byte count
    Byte each[MAX_EFFECTS]


cdef struct Deck:
    int kinds
    int total
    uint16_t cards[MAX_DECK]    # by kind
    Byte counts[MAX_DECK]
    Effects numbered[MAX_DECK]  # by number - 1


cdef struct Level:
    int cost
    int count
    uint16_t cards[MAX_LEVEL_CARDS]
    Effects effects[MAX_LEVEL_CARDS]
    Byte hearts[MAX_LEVEL_CARDS]
    Byte amounts[MAX_LEVEL_CARDS][EFFECT_KINDS]     # of each ability, in all of a card's effects


cdef struct Play:
    Byte cards      # as in A_PLAY
    Byte when
    Effects effects


cdef struct Setup:
    bint has_dragon
    bint has_cave
    int seats[ROLES]                # each role's seat; an absent role matches no viewer
    int round_limit

    # The house rules, R1 to R5. A limit of 0 is none.
    int sprints_per_turn
    int bombs_per_step
    int pillars_per_turn
    bint cave_pays_cards
    bint summons_pass

    # A set of these is a bit mask, in which the Pit and the Pool follow the ordinary tiles.
    uint16_t tiles[ORDINARY_TILES]  # codes, sorted
    uint64_t with_back[TRIBES]
    uint64_t pillars
    Byte pit_face
    Byte pool_face

    Byte goblin_cards[CARD_KINDS]
    Byte goblins_of_size[SIZES]
    Deck goblin_events
    Deck cave_cards
    Level levels[LEVELS]
    Byte dragon_cards[DRAGON_CARDS]
    int play_count
    Play plays[MAX_PLAYS]
    uint16_t impact[6]              # bit 3 * (dy + 1) + (dx + 1) for each tile hit

    Byte traits[TRAITS]             # trove_ai/games/trove/_traits.py says what they are


cdef inline Effects effects_in(const Deck* deck, int card) noexcept nogil:
    cdef Effects effects
    if number_of(card):
        return deck.numbered[number_of(card) - 1]
    effects.count, effects.each[0] = 1, card
    return effects


cdef inline int choice_of(const Level* level, int card) noexcept nogil:
    cdef int index = 0
    while level.cards[index] != card:
        index += 1
    return index
