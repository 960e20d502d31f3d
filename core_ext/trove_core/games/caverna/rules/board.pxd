# The shape of a home board: 8 by 6 cells, which is the printed 6 by 4 and a rim for overhang.
# Cell (x, y) is bit 8 * (y + 1) + x + 1. Bit 0 is a corner, so 0 can stand for no cell.
from trove_core.bits cimport bit, has, size
from trove_core.games.caverna.rules.state cimport Cells, Player, owns
from trove_core.games.caverna.vocabulary cimport (
    ADVENTURER, BARE, CAVERN, FIELD, FOREST_CORNER, MAX_STABLES, MOUNTAIN_CORNER, OFFICE_ROOM,
    ORE_MINE, RUBY_MINE, SOUTH, TERRAINS,
)


cdef enum:
    EAST = 1
    FOREST_GATE = 35        # (2, 3)


cdef inline Cells printed() noexcept nogil:
    return 0x007E7E7E7E00ULL


cdef inline Cells forest() noexcept nogil:
    return 0x0E0F0F0F0F0EULL


cdef inline Cells mountain() noexcept nogil:
    # C26: without (3, 4), which no tile can reach past the entry dwelling.
    return 0x60F0F0F0F070ULL


cdef inline Cells side_of(int terrain) noexcept nogil:
    return forest() if terrain < CAVERN else mountain()


cdef inline Cells cell_at(int x, int y) noexcept nogil:
    return bit(SOUTH * (y + 1) + x + 1)


cdef inline Cells boar_cells() noexcept nogil:
    return cell_at(2, 0) | cell_at(0, 2)


cdef inline Cells food_cells() noexcept nogil:
    return cell_at(1, 3) | cell_at(4, 3) | cell_at(5, 0)


cdef inline bint hides_boar(int cell) noexcept nogil:
    return has(boar_cells(), cell)


cdef inline int hidden_food(int cell) noexcept nogil:
    return 2 if cell == MOUNTAIN_CORNER else has(food_cells(), cell)


cdef inline Cells beside(Cells cells) noexcept nogil:
    # A shift may wrap round to the other side of the board, so callers keep to one side.
    return cells << EAST | cells >> EAST | cells << SOUTH | cells >> SOUTH


cdef inline Cells pairs(Cells cells, int step) noexcept nogil:
    # The first cell of each two that are adjacent in this direction.
    return cells & cells >> step


cdef inline bint has_pair(Cells cells) noexcept nogil:
    return (pairs(cells, EAST) | pairs(cells, SOUTH)) != 0


cdef inline Cells frontier(const Player* player, Cells side) noexcept nogil:
    # C22, C23: the bare cells that touch what is laid. Only the forest can have nothing yet.
    cdef Cells laid = side & ~player.cells[<int>BARE]
    return beside(laid) & side & ~laid if laid else bit(FOREST_GATE)


cdef inline Cells single_sites(const Player* player, int terrain) noexcept nogil:
    # C25, C27, C31
    cdef Cells sites = frontier(player, side_of(terrain)) & printed()
    return sites & ~player.stables if terrain == FIELD else sites


cdef inline Cells twin_sites(const Player* player, Cells side, int step) noexcept nogil:
    # C24, C26: the first cell of each place for a twin tile. A field must miss the stables (C31).
    cdef Cells bare = player.cells[<int>BARE] & side
    cdef Cells touching = frontier(player, side)
    if not owns(player, OFFICE_ROOM):
        bare &= printed()
    return (pairs(bare, step) & (touching | touching >> step)
            & ~pairs(~printed(), step) & ~pairs(player.stables, step))


cdef inline bint twin_fits(const Player* player, Cells side) noexcept nogil:
    return twin_sites(player, side, EAST) != 0 or twin_sites(player, side, SOUTH) != 0


cdef inline Cells stable_sites(const Player* player) noexcept nogil:
    # C27, C31
    cdef Cells bare = player.cells[<int>BARE]
    cdef Cells sites = forest() & ~player.cells[<int>FIELD] & ~player.stables & (printed() | ~bare)
    if size(player.stables) == MAX_STABLES:
        return 0
    if player.people[0].kind == ADVENTURER:
        sites &= ~(bare & bit(FOREST_CORNER))   # A14
    return sites


cdef inline Cells empty_fields(const Player* player) noexcept nogil:
    return player.cells[<int>FIELD] & ~player.sown


cdef inline Cells empty_caverns(const Player* player) noexcept nogil:
    return player.cells[<int>CAVERN] & ~player.sown


cdef inline int mine_count(const Player* player) noexcept nogil:
    return size(player.cells[<int>ORE_MINE] | player.cells[<int>RUBY_MINE])


cdef inline void set_terrain(Player* player, int cell, int terrain) noexcept nogil:
    cdef int old
    for old in range(TERRAINS):
        player.cells[old] &= ~bit(cell)
    player.cells[terrain] |= bit(cell)
