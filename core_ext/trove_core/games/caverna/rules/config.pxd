# The read-only table: the components as they apply to this number of players.
from libc.stdint cimport uint32_t, uint64_t

from trove_core.bits cimport Byte
from trove_core.games.caverna.vocabulary cimport (
    GEMFRUIT, GOODS, MAX_EXPERIENCED, MAX_PLAYERS, PILES, SPACES, TILES,
)


cdef struct Space:
    Byte kinds[PILES]   # the good in each pile
    Byte fresh[PILES]   # C8: the refill of an empty space
    Byte more[PILES]    # and of any other
    Byte bonus[GOODS]   # the "+" gains
    uint32_t bonus_kinds
    Byte fee            # food, to imitate


cdef struct Tile:
    Byte cost[GEMFRUIT]     # of the goods up to vegetables, and never rubies
    Byte points


cdef struct BuildCosts:
    Byte small_pasture      # wood
    Byte large_pasture      # wood
    Byte stable             # stone


cdef struct Points:
    Byte small_pasture
    Byte large_pasture
    Byte ore_mine
    Byte ruby_mine
    Byte missing_animal
    Byte unused_cell
    Byte begging
    Byte all_treasures


# What the sources leave in doubt.
cdef struct Settings:
    bint extension_good_needs_tile
    bint guest_room_extends_once
    bint ruby_buys_gold
    bint tied_players_win
    int solo_most_goods_kept
    int goblin_food
    int goblin_points
    bint goblin_counts_for_tiles
    bint ruby_hurries_goblin
    bint goblin_loses_lone_good
    int goblin_extra_ore
    int mushrooms_per_sowing
    int gemfruit_points
    int mushroom_points


cdef struct Config:
    int seat_count
    int adventurers         # their seat, or -1
    bint random_start
    uint64_t board          # the spaces that are open before any card
    uint64_t tile_set       # the furnishing tiles in play
    Space spaces[SPACES]
    Tile tiles[TILES]
    Tile loot_dwelling
    BuildCosts prices[2]        # on a space, and as loot
    uint32_t loot_within[MAX_EXPERIENCED + 1]   # the items that each strength reaches
    Byte starting_food[MAX_PLAYERS]
    Byte food_values[GOODS]
    Byte market[GOODS]      # gold, or 0 if it is not for sale
    Points points
    Settings settings
