# What each action space offers (C16 to C19), and the goods that lie on it.
from libc.stdint cimport uint64_t

from trove_core.bits cimport Byte, bit, pop, size
from trove_core.games.caverna.rules.config cimport Config
from trove_core.games.caverna.rules.state cimport (
    Listing, Person, Player, State, Task, acting, active, offer, owns, push, span,
)
from trove_core.games.caverna.rules.stock cimport gain
from trove_core.games.caverna.vocabulary cimport (
    ADVENTURE, ADVENTURER, BLACKSMITHING, CLEARING, DISCARD, DONKEY_FARMING, DRIFT_MINING,
    EXCAVATION, EXPLORATION, EXTENSION, FAMILY_LIFE, FENCE_BUILDING, FREE_IMITATION, GOBLIN, GROWTH,
    GUEST_ROOM, HARDWARE_RENTAL, HOUSEWORK, IMITATION, LOGGING, MAX_PILE, MAY_BUY,
    MAY_CAVERN_TUNNEL, MAY_COLLECT, MAY_DEEP_RUBY_MINE, MAY_DWELLING, MAY_EXPEDITION, MAY_FENCE,
    MAY_FORGE, MAY_FURNISH, MAY_GROW, MAY_MEADOW_FIELD, MAY_ORE_MINE, MAY_RUBY_MINE, MAY_SELL_ORE,
    MAY_SOW, MAY_STABLE, MAY_TAKE, MAY_TWO_CAVERNS, ORE_DELIVERY, ORE_MINE, ORE_MINE_CONSTRUCTION,
    ORE_MINING, ORE_TRADING, PILES, RUBY, RUBY_DELIVERY, RUBY_MINE, RUBY_MINE_CONSTRUCTION,
    RUBY_MINING, SECOND_DRIFT_MINING, SHEEP_FARMING, SLASH_AND_BURN, SMALL_SCALE_DRIFT_MINING,
    SUSTENANCE, TO_DISCARD, URGENT_WISH_FOR_CHILDREN, WEEKLY_MARKET, WISH_FOR_CHILDREN,
)


cdef inline uint64_t imitation_spaces() noexcept nogil:
    return span(IMITATION, FREE_IMITATION)


cdef inline uint64_t expedition_spaces() noexcept nogil:
    return (bit(LOGGING) | bit(BLACKSMITHING) | bit(ORE_MINE_CONSTRUCTION) | bit(EXPLORATION)
            | bit(ADVENTURE) | bit(HARDWARE_RENTAL))


cdef inline int parts_of(int space) noexcept nogil:
    # What a person chooses to do there. The rest is automatic (C13).
    if space in (DRIFT_MINING, SECOND_DRIFT_MINING, SMALL_SCALE_DRIFT_MINING):
        return MAY_CAVERN_TUNNEL
    elif space in (CLEARING, SUSTENANCE):
        return MAY_MEADOW_FIELD
    elif space in (LOGGING, EXPLORATION):
        return MAY_EXPEDITION
    elif space in (BLACKSMITHING, ADVENTURE):
        return MAY_FORGE | MAY_EXPEDITION
    elif space in (SHEEP_FARMING, DONKEY_FARMING):
        return MAY_FENCE | MAY_STABLE | MAY_TAKE
    elif space == HOUSEWORK:
        return MAY_FURNISH
    elif space == SLASH_AND_BURN:
        return MAY_MEADOW_FIELD | MAY_SOW
    elif space == EXCAVATION:
        return MAY_CAVERN_TUNNEL | MAY_TWO_CAVERNS
    elif space == GROWTH:
        return MAY_COLLECT | MAY_GROW
    elif space == WEEKLY_MARKET:
        return MAY_BUY
    elif space == HARDWARE_RENTAL:
        return MAY_EXPEDITION | MAY_SOW
    elif space == FENCE_BUILDING:
        return MAY_FENCE
    elif space == EXTENSION:
        return MAY_MEADOW_FIELD | MAY_CAVERN_TUNNEL
    elif space == ORE_MINE_CONSTRUCTION:
        return MAY_ORE_MINE | MAY_EXPEDITION
    elif space == WISH_FOR_CHILDREN:
        return MAY_GROW | MAY_DWELLING
    elif space == URGENT_WISH_FOR_CHILDREN:
        return MAY_DWELLING | MAY_COLLECT
    elif space == RUBY_MINE_CONSTRUCTION:
        return MAY_RUBY_MINE | MAY_DEEP_RUBY_MINE
    elif space == FAMILY_LIFE:
        return MAY_GROW | MAY_SOW
    elif space == ORE_TRADING:
        return MAY_SELL_ORE
    return 0


cdef inline int repeats_at(int space) noexcept nogil:
    # How often a part may be done again after the first time.
    return 2 if space == ORE_TRADING else space == ADVENTURE


cdef inline int expedition_level(int space) noexcept nogil:
    if space == ORE_MINE_CONSTRUCTION or space == HARDWARE_RENTAL:
        return 2
    return 4 if space == EXPLORATION else 3 if space == BLACKSMITHING else 1


cdef inline bint is_either_or(const Config* config, const Player* player, int space) noexcept nogil:
    # C12, C64
    if space == EXTENSION and player.extended:
        return True
    if space in (GROWTH, WISH_FOR_CHILDREN, URGENT_WISH_FOR_CHILDREN, RUBY_MINE_CONSTRUCTION,
                 EXTENSION):
        return not owns(player, GUEST_ROOM)
    return space == EXCAVATION


cdef inline int parts_after(const Config* config, const Player* player, const Task* work,
                            int part) noexcept nogil:
    # C12: what is still open once `part` is done.
    cdef int space = work.subject, left = work.parts & ~part
    if is_either_or(config, player, space) or part == MAY_TAKE:
        left = 0
    elif part == MAY_SOW and space != FAMILY_LIFE:
        left = 0
    elif part == MAY_EXPEDITION:
        left &= ~(MAY_FORGE | MAY_ORE_MINE)
    if space == URGENT_WISH_FOR_CHILDREN and part == MAY_DWELLING:
        left |= MAY_GROW
    if part == MAY_BUY or (work.count and part != MAY_FORGE):
        left |= part
    return left


cdef inline int bonuses_on_arrival(const Player* player, int space) noexcept nogil:
    # How many times the space's "+" gains are given unasked. Some come only with a part.
    if space in (ORE_MINING, ORE_DELIVERY):
        return size(player.cells[<int>ORE_MINE])
    elif space == RUBY_MINING:
        return player.cells[<int>RUBY_MINE] != 0
    elif space == RUBY_DELIVERY:
        return size(player.cells[<int>RUBY_MINE]) >= 2
    elif space in (GROWTH, EXTENSION, ORE_MINE_CONSTRUCTION, URGENT_WISH_FOR_CHILDREN,
                   RUBY_MINE_CONSTRUCTION, ORE_TRADING):
        return 0
    return 1


cdef inline void give_bonus(const Config* config, Player* player, int space,
                            int times) noexcept nogil:
    cdef uint64_t kinds = config.spaces[space].bonus_kinds
    cdef int good
    while kinds:
        good = pop(&kinds)
        gain(player, good, times * config.spaces[space].bonus[good])


cdef inline int goods_on(const State* state, int space) noexcept nogil:
    return state.piles[space][0] + state.piles[space][1] + state.piles[space][2]


cdef inline bint would_take(const Person* person, int good) noexcept nogil:
    return person.kind != ADVENTURER or good == RUBY    # A3


cdef inline bint has_goods_to_take(const Config* config, const State* state, const Person* person,
                                   int space) noexcept nogil:
    cdef int pile
    for pile in range(PILES):
        if state.piles[space][pile] and would_take(person, config.spaces[space].kinds[pile]):
            return True
    return False


cdef inline int pile_with(const Config* config, const State* state, int space,
                          int good) noexcept nogil:
    # The pile in which some of this good lies, or -1.
    cdef int pile
    for pile in range(PILES):
        if state.piles[space][pile] and config.spaces[space].kinds[pile] == good:
            return pile
    return -1


cdef inline void take_piles(const Config* config, State* state, int space) noexcept nogil:
    cdef int pile, good
    for pile in range(PILES):
        good = config.spaces[space].kinds[pile]
        if state.piles[space][pile] and would_take(acting(state), good):
            gain(active(state), good, state.piles[space][pile])
            state.piles[space][pile] = 0


cdef inline void take(const Config* config, State* state, int space) noexcept nogil:
    # F5: the Goblin drops one good first, so that it triggers no tile.
    if acting(state).kind == GOBLIN and (
        goods_on(state, space) > 1 or config.settings.goblin_loses_lone_good
    ):
        push(state, TO_DISCARD, space)
    else:
        take_piles(config, state, space)


cdef inline void list_discards(const Config* config, const State* state, int space,
                               Listing* out) noexcept nogil:
    cdef int pile
    for pile in range(PILES):
        if state.piles[space][pile]:
            offer(out, DISCARD, config.spaces[space].kinds[pile])


cdef inline void refill(const Config* config, State* state) noexcept nogil:
    # C8
    cdef uint64_t spaces = state.open
    cdef const Byte* amounts
    cdef int space, pile
    if config.seat_count == 2 and state.round <= 2:
        spaces &= ~bit(RUBY_MINING)     # C16
    while spaces:
        space = pop(&spaces)
        amounts = &config.spaces[space].fresh[0]
        if goods_on(state, space):
            amounts = &config.spaces[space].more[0]
        for pile in range(PILES):
            state.piles[space][pile] = min(state.piles[space][pile] + amounts[pile], <int>MAX_PILE)
