# Gaining goods.
from trove_core.games.caverna.rules.state cimport Player, owns
from trove_core.games.caverna.vocabulary cimport (
    BOAR, CATTLE, DOG, DOG_SCHOOL, DONKEY, MAX_STOCK, ORE, SEAM, SHEEP, STONE, WOOD,
)


cdef inline void add_stock(Player* player, int good, int amount) noexcept nogil:
    player.stock[good] = min(player.stock[good] + amount, <int>MAX_STOCK)


cdef inline void gain(Player* player, int good, int amount) noexcept nogil:
    # Every gain passes through here, so that the Seam and the Dog school miss none (C59).
    add_stock(player, good, amount)
    if good == STONE and owns(player, SEAM):
        add_stock(player, ORE, amount)
    elif good == DOG and owns(player, DOG_SCHOOL):
        add_stock(player, WOOD, amount)


cdef inline int farm_animals(const Player* player) noexcept nogil:
    return (player.stock[<int>SHEEP] + player.stock[<int>DONKEY] + player.stock[<int>BOAR]
            + player.stock[<int>CATTLE])
