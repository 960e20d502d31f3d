# The invariants of one player. Each function gives the first that is broken, in words, or NULL.
from libc.stdint cimport uint64_t

from trove_core.bits cimport bit, has, pop, size
from trove_core.games.caverna.rules.board cimport (
    EAST, FOREST_GATE, beside, forest, mountain, printed, side_of,
)
from trove_core.games.caverna.rules.crops cimport amount_at, crop_at, crop_total, yield_of
from trove_core.games.caverna.rules.furnishing cimport deliveries_of, room_in
from trove_core.games.caverna.rules.people cimport strength_limit
from trove_core.games.caverna.rules.state cimport Cells, Person, Player, owns
from trove_core.games.caverna.rules.treasures cimport hides_treasure
from trove_core.games.caverna.vocabulary cimport (
    ADDITIONAL_DWELLING, ADVENTURER, BARE, CAVERN, DWELLING, ENTRY_CELL, ENTRY_DWELLING, FIELD,
    FIRST_CAVERN, FOREST_CORNER, FURNISHED, GEMFRUIT, GOBLIN, GOODS, GRAIN, GUEST_ROOM,
    LARGE_PASTURE, MAX_PEOPLE, MAX_STABLES, MAX_STOCK, MEADOW, MUSHROOM, OFFICE_ROOM, RUBY_SUPPLIER,
    SOUTH, SPACES, SPARE_PART_STORAGE, TERRAINS, TILES, TRADER, WOOD_SUPPLIER,
)


cdef inline bint is_connected(Cells laid, int start) noexcept nogil:
    cdef Cells reached = laid & bit(start), before = 0
    while reached != before:
        before = reached
        reached |= beside(reached) & laid
    return reached == laid


cdef inline const char* landscape_fault(const Player* player) noexcept nogil:
    cdef Cells seen = player.cells[<int>BARE], laid = (forest() | mountain()) & ~seen
    cdef Cells east = player.joined_east, south = player.joined_south
    cdef Cells halves = east | east << EAST | south | south << SOUTH
    cdef int terrain
    for terrain in range(MEADOW, TERRAINS):
        if player.cells[terrain] & (seen | ~side_of(terrain)):
            return "a tile is on the wrong side of the board, or shares its cell"
        seen |= player.cells[terrain]
    if seen != forest() | mountain():
        return "a cell is neither bare nor covered"
    if player.contents[ENTRY_CELL] != ENTRY_DWELLING or not has(
        player.cells[<int>CAVERN] | player.cells[<int>FURNISHED], FIRST_CAVERN
    ):
        return "the entry dwelling or the printed cavern is missing"
    if not (is_connected(laid & forest(), FOREST_GATE)
            and is_connected(laid & mountain(), ENTRY_CELL)):
        return "a tile is cut off from the entrance"
    if laid & ~printed() and not owns(player, OFFICE_ROOM):
        return "a tile overhangs the board without the Office room"
    if laid & ~printed() & ~beside(laid & printed()):
        return "an overhanging tile has no half on the board"
    if halves != player.cells[<int>LARGE_PASTURE] or size(halves) != 2 * (size(east) + size(south)):
        return "a large pasture does not have two halves of its own"
    if size(player.stables) > MAX_STABLES:
        return "there are more than three stables"
    if player.stables & (~forest() | player.cells[<int>FIELD] | ~printed() & ~laid):
        return "a stable stands where none may be built"
    if hides_treasure(player, FOREST_CORNER) and has(player.stables & ~laid, FOREST_CORNER):
        return "a stable stands on a Treasure"
    return NULL


cdef inline const char* crop_fault(const Player* player) noexcept nogil:
    cdef Cells sown = player.sown
    cdef int cell, crop
    while sown:
        cell = pop(&sown)
        crop = crop_at(player, cell)
        if not GRAIN <= crop <= MUSHROOM or not 0 < amount_at(player, cell) <= yield_of(crop):
            return "a cell holds more of a crop than is sown"
        if not has(player.cells[<int>(CAVERN if crop == MUSHROOM else FIELD)], cell):
            return "a crop is sown where it cannot grow"
    if player.people[0].kind != ADVENTURER and (
        crop_total(player, GEMFRUIT) or crop_total(player, MUSHROOM)
    ):
        return "only the Adventurers can have Gemfruits or Mushrooms"
    return NULL


cdef inline const char* furnishing_fault(const Player* player) noexcept nogil:
    cdef Cells rooms = player.cells[<int>FURNISHED] & ~bit(ENTRY_CELL)
    cdef uint64_t tiles = 0
    cdef int tile, room = 2, dwellings = 0
    while rooms:
        tile = player.contents[pop(&rooms)]
        if tile >= TILES or has(tiles, tile):
            return "a furnishing is there twice"
        room += room_in(tile)
        dwellings += tile == DWELLING
        tiles |= bit(tile) & ~bit(DWELLING)
    if tiles != player.tiles or room != player.room or dwellings != player.dwellings:
        return "the furnishings are miscounted"
    if owns(player, TRADER) and owns(player, SPARE_PART_STORAGE):
        return "the Trader and the Spare part storage must share a cell"
    if player.stacked and not (owns(player, TRADER) or owns(player, SPARE_PART_STORAGE)):
        return "only the Trader and the Spare part storage can cover each other"
    for tile in range(WOOD_SUPPLIER, RUBY_SUPPLIER + 1):
        if player.deliveries[tile - WOOD_SUPPLIER] > deliveries_of(tile) * owns(player, tile):
            return "more deliveries are due than the suppliers make"
    if player.extended and not owns(player, GUEST_ROOM):
        return "the Guest room has been used, but not built"
    return NULL


cdef inline const char* people_fault(const Player* player, int folk) noexcept nogil:
    cdef const Person* person
    cdef uint64_t standing = 0, crowd = 0
    cdef int index, goblins = 0
    cdef bint sixth = player.headcount == MAX_PEOPLE and owns(player, ADDITIONAL_DWELLING)
    if not 2 <= player.headcount <= min(player.room + sixth, MAX_PEOPLE):
        return "the people do not fit the dwellings"
    for index in range(player.headcount):
        person = &player.people[index]
        if person.kind == GOBLIN and folk == ADVENTURER and index >= 2 and not goblins:
            goblins += 1
        elif person.kind != folk:
            return "a person is of the wrong folk; only the Adventurers get one Goblin, later on"
        if person.strength > strength_limit(player, person):
            return "a weapon is too strong; only one Adventurer may pass 14"
        if person.newborn and (index < 2 or person.post < SPACES or person.kind == GOBLIN):
            return "a newborn is at work, or is one who was lowest_worth born"
        if person.post < SPACES:
            if person.kind != GOBLIN and has(crowd, person.post):
                return "two of a kind stand on one space"
            crowd |= <uint64_t>(person.kind != GOBLIN) << person.post
            standing |= bit(person.post)
    if player.headcount == MAX_PEOPLE and not sixth and not goblins:
        return "a sixth person needs the Additional dwelling"
    if standing != player.standing:
        return "the people at work are miscounted"
    return NULL


cdef inline const char* player_fault(const Player* player, int folk) noexcept nogil:
    cdef int good
    cdef const char* fault = landscape_fault(player)
    for good in range(GOODS):
        if player.stock[good] < 0:
            return "a player owes goods"
        if player.stock[good] > MAX_STOCK:
            return "a player has more goods than a view can hold"
    if fault == NULL:
        fault = furnishing_fault(player)
    if fault == NULL:
        fault = crop_fault(player)
    return people_fault(player, folk) if fault == NULL else fault
