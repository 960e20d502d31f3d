# Furnishing a cavern (C34): which tiles, at what price, where, and what they do at once.
#
# A PAY action holds the wood, stone and ore paid, in 4 bits each.
from libc.stdint cimport uint32_t, uint64_t

from trove_core.bits cimport bit, has, lowest, pop, size
from trove_core.games.caverna.rules.board cimport beside, empty_caverns, set_terrain
from trove_core.games.caverna.rules.config cimport Config, Tile
from trove_core.games.caverna.rules.state cimport (
    Cells, Listing, Person, Player, State, active, offer, owns, push, span,
)
from trove_core.games.caverna.rules.stock cimport gain
from trove_core.games.caverna.vocabulary cimport (
    ADDITIONAL_DWELLING, ADVENTURER, BLACKSMITH, BUILDER, CARPENTER, CATTLE, COUPLE_DWELLING,
    DEEP_TUNNEL, DONKEY, DWELLING, ENTRY_DWELLING, FOOD, FURNISHED, GEMFRUIT, GOLD, MILKING_PARLOR,
    MINER, ORE, ORE_MINE, PAY, RUBY, RUBY_SUPPLIER, SHEEP, SPARE_PART_STORAGE, STATE_PARLOR, STONE,
    STONE_CARVER, STONE_SUPPLIER, TILES, TO_PAY, TO_SITE, TRADER, TUNNEL, WEAVING_PARLOR, WOOD,
    WOOD_SUPPLIER, WORK_ROOM,
)
from trove_core.rules cimport action_of


cdef inline uint64_t dwelling_tiles() noexcept nogil:
    return span(DWELLING, ADDITIONAL_DWELLING)


cdef inline uint64_t yellow_tiles() noexcept nogil:
    return span(WEAVING_PARLOR, TILES - 1)


cdef inline int room_in(int tile) noexcept nogil:
    return 2 if tile == COUPLE_DWELLING else tile < ADDITIONAL_DWELLING


cdef inline Cells dwelling_cells(const Player* player, Cells among) noexcept nogil:
    cdef Cells rooms = among & player.cells[<int>FURNISHED], found = 0
    cdef int cell
    while rooms:
        cell = pop(&rooms)
        if has(dwelling_tiles() | bit(ENTRY_DWELLING), player.contents[cell]):
            found |= bit(cell)
    return found


cdef inline int dwellings_beside(const Player* player, int cell) noexcept nogil:
    return size(dwelling_cells(player, beside(bit(cell))))


cdef inline int cell_with(const Player* player, int tile) noexcept nogil:
    # For a tile that the player owns.
    cdef Cells rooms = player.cells[<int>FURNISHED]
    while player.contents[lowest(rooms)] != tile:
        pop(&rooms)
    return lowest(rooms)


cdef inline int tile_covered_by(const Player* player, int tile) noexcept nogil:
    # C63: the tile that this one must go on top of, or -1.
    if tile == TRADER and owns(player, SPARE_PART_STORAGE):
        return SPARE_PART_STORAGE
    return TRADER if tile == SPARE_PART_STORAGE and owns(player, TRADER) else -1


cdef inline Cells free_sites(const Player* player) noexcept nogil:
    if owns(player, WORK_ROOM):
        return empty_caverns(player) | player.cells[<int>TUNNEL] | player.cells[<int>DEEP_TUNNEL]
    return empty_caverns(player)


cdef inline Cells sites_for(const Player* player, int tile) noexcept nogil:
    cdef int covered = tile_covered_by(player, tile)
    return free_sites(player) if covered < 0 else bit(cell_with(player, covered))


cdef inline const Tile* price_of(const Config* config, int tile, bint looted) noexcept nogil:
    return &config.loot_dwelling if looted else &config.tiles[tile]


cdef inline int wood_due(const Player* player, const Tile* price) noexcept nogil:
    return max(price.cost[<int>WOOD] - owns(player, CARPENTER), 0)


cdef inline int stone_due(const Player* player, const Tile* price) noexcept nogil:
    return max(price.cost[<int>STONE] - owns(player, STONE_CARVER), 0)


cdef inline bint affords(const Player* player, const Person* person,
                         const Tile* price) noexcept nogil:
    # Whether `list_payments` would find a way, without listing them.
    cdef int wood = max(wood_due(player, price) - player.stock[<int>WOOD], 0)
    cdef int stone = max(stone_due(player, price) - player.stock[<int>STONE], 0)
    cdef int spare_ore = player.stock[<int>ORE] - price.cost[<int>ORE]
    cdef int good, lacking = wood + stone + max(-spare_ore, 0)
    if owns(player, BUILDER) and spare_ore > 0:
        lacking -= min((wood > 0) + (stone > 0), spare_ore)
    if lacking > (person.kind == ADVENTURER):
        return False
    for good in range(GOLD, <int>GEMFRUIT):
        if player.stock[good] < price.cost[good]:
            return False
    return True


cdef inline uint64_t furnishable(const Config* config, const State* state, const Player* player,
                                 const Person* person, uint64_t among) noexcept nogil:
    cdef uint64_t tiles = 0
    cdef int tile
    among &= config.tile_set & ~state.taken
    if not free_sites(player):
        among &= (<uint64_t>owns(player, TRADER) << SPARE_PART_STORAGE
                  | <uint64_t>owns(player, SPARE_PART_STORAGE) << TRADER)
    while among:
        tile = pop(&among)
        if affords(player, person, &config.tiles[tile]):
            tiles |= bit(tile)
    return tiles


cdef inline void offer_payment(const Player* player, int wood, int stone, int ore,
                               Listing* out) noexcept nogil:
    cdef uint32_t payment
    cdef int index
    if (0 <= wood <= player.stock[<int>WOOD] and 0 <= stone <= player.stock[<int>STONE]
            and 0 <= ore <= player.stock[<int>ORE]):
        payment = wood | stone << 4 | ore << 8
        for index in range(out.count):
            if out.actions[index] == action_of(PAY, payment):
                return
        offer(out, PAY, payment)


cdef inline void list_payments(const Player* player, const Person* person, const Tile* price,
                               Listing* out) noexcept nogil:
    # C62, A13: first the discounts, then the Builder's swaps, and last the Adventurer's saving.
    cdef int swaps, wood, stone, ore
    for swaps in range(4 if owns(player, BUILDER) else 1):
        wood = wood_due(player, price) - (swaps & 1)
        stone = stone_due(player, price) - (swaps >> 1)
        ore = price.cost[<int>ORE] + (swaps & 1) + (swaps >> 1)
        if person.kind == ADVENTURER and wood + stone + ore:
            offer_payment(player, wood - 1, stone, ore, out)
            offer_payment(player, wood, stone - 1, ore, out)
            offer_payment(player, wood, stone, ore - 1, out)
        else:
            offer_payment(player, wood, stone, ore, out)


cdef inline void begin_furnishing(State* state, int tile, bint looted) noexcept nogil:
    push(state, TO_SITE, tile)
    push(state, TO_PAY, tile).flag = looted


cdef inline void pay(Player* player, const Tile* price, uint32_t payment) noexcept nogil:
    cdef int good
    for good in range(WOOD, ORE + 1):
        player.stock[good] -= payment >> 4 * good & 15
    for good in range(GOLD, <int>GEMFRUIT):
        player.stock[good] -= price.cost[good]


cdef inline int food_at_once(const Player* player, int tile, int cell) noexcept nogil:
    if tile == WEAVING_PARLOR:
        return player.stock[<int>SHEEP]
    if tile == MILKING_PARLOR:
        return player.stock[<int>CATTLE]
    return 2 * dwellings_beside(player, cell) if tile == STATE_PARLOR else 0


cdef inline int deliveries_of(int supplier) noexcept nogil:
    return 7 if supplier == WOOD_SUPPLIER else 5 if supplier == STONE_SUPPLIER else 4


cdef inline void furnish(State* state, int tile, int cell) noexcept nogil:
    cdef Player* player = active(state)
    cdef int covered = tile_covered_by(player, tile)
    if covered >= 0:
        player.tiles &= ~bit(covered)
        player.stacked = True
    set_terrain(player, cell, FURNISHED)
    player.contents[cell] = tile
    player.room += room_in(tile)
    if tile == DWELLING:
        player.dwellings += 1
        return
    player.tiles |= bit(tile)
    state.taken |= bit(tile)
    gain(player, FOOD, food_at_once(player, tile, cell))
    if tile == STONE_CARVER:
        gain(player, STONE, 2)
    elif tile == BLACKSMITH:
        gain(player, ORE, 2)
    elif WOOD_SUPPLIER <= tile <= RUBY_SUPPLIER:
        player.deliveries[tile - WOOD_SUPPLIER] = deliveries_of(tile)


cdef inline void pay_income(Player* player) noexcept nogil:
    # C7, C59
    cdef int index
    for index in range(3):
        if player.deliveries[index]:
            player.deliveries[index] -= 1
            gain(player, RUBY if index == 2 else WOOD + index, 1)
    if owns(player, MINER):
        gain(player, ORE, min(player.stock[<int>DONKEY], size(player.cells[<int>ORE_MINE])))
