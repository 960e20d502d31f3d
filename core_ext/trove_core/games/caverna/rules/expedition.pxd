# Expeditions and their loot (C40 to C45, A6 to A10).
from libc.stdint cimport uint64_t

from trove_core.bits cimport bit, has, pop
from trove_core.games.caverna.rules.breeding cimport litters
from trove_core.games.caverna.rules.config cimport Config
from trove_core.games.caverna.rules.crops cimport sowable
from trove_core.games.caverna.rules.furnishing cimport (
    affords, begin_furnishing, free_sites, furnishable,
)
from trove_core.games.caverna.rules.landscape cimport can_build
from trove_core.games.caverna.rules.people cimport gain_experience, has_goblin, has_spare_room
from trove_core.games.caverna.rules.spaces cimport pile_with
from trove_core.games.caverna.rules.state cimport (
    Person, Player, State, Task, acting, active, drop, push, span, top,
)
from trove_core.games.caverna.rules.stock cimport gain
from trove_core.games.caverna.rules.treasures cimport claim
from trove_core.games.caverna.vocabulary cimport (
    ADVENTURER, BOAR, CATTLE, DOG, DONKEY, DWELLING, FROM_SUPPLY, GOLD, GRAIN, IN_LAST_LOOT,
    IN_LOOT, LOOT_BOAR, LOOT_BREED, LOOT_CATTLE, LOOT_CAVERN, LOOT_DOG, LOOT_DONKEY, LOOT_DWELLING,
    LOOT_FIELD, LOOT_FURNISH, LOOT_GOBLIN, LOOT_GOLD, LOOT_GRAIN, LOOT_LARGE_PASTURE, LOOT_MEADOW,
    LOOT_ORE, LOOT_SHEEP, LOOT_SMALL_PASTURE, LOOT_SOW, LOOT_STABLE, LOOT_STONE, LOOT_TREASURE,
    LOOT_TUNNEL, LOOT_VEGETABLE, LOOT_WEAPONS, LOOT_WOOD, MAX_PEOPLE, MAY_CAVERN, MAY_FIELD,
    MAY_FURNISH, MAY_LARGE_PASTURE, MAY_MEADOW, MAY_SMALL_PASTURE, MAY_SOW, MAY_STABLE, MAY_TUNNEL,
    ORE, SHEEP, STONE, TO_BREED_TWO, TO_BUILD, TO_FETCH, TO_HOUSE_GOBLIN, VEGETABLE, WOOD,
)


cdef inline int good_in(int item) noexcept nogil:
    # The good that this item gives, or -1.
    if item == LOOT_WOOD:
        return WOOD
    elif item == LOOT_DOG:
        return DOG
    elif item == LOOT_GRAIN:
        return GRAIN
    elif item == LOOT_SHEEP:
        return SHEEP
    elif item == LOOT_STONE:
        return STONE
    elif item == LOOT_DONKEY:
        return DONKEY
    elif item == LOOT_VEGETABLE:
        return VEGETABLE
    elif item == LOOT_ORE:
        return ORE
    elif item == LOOT_BOAR:
        return BOAR
    elif item == LOOT_GOLD:
        return GOLD
    elif item == LOOT_CATTLE:
        return CATTLE
    return -1


cdef inline int amount_in(int item) noexcept nogil:
    return 2 if item == LOOT_ORE or item == LOOT_GOLD else 1


cdef inline int part_in(int item) noexcept nogil:
    # The part of an action that this item lets the player do, or 0.
    if item == LOOT_FURNISH:
        return MAY_FURNISH
    elif item == LOOT_STABLE:
        return MAY_STABLE
    elif item == LOOT_TUNNEL:
        return MAY_TUNNEL
    elif item == LOOT_SMALL_PASTURE:
        return MAY_SMALL_PASTURE
    elif item == LOOT_LARGE_PASTURE:
        return MAY_LARGE_PASTURE
    elif item == LOOT_MEADOW:
        return MAY_MEADOW
    elif item == LOOT_FIELD:
        return MAY_FIELD
    elif item == LOOT_SOW:
        return MAY_SOW
    elif item == LOOT_CAVERN:
        return MAY_CAVERN
    return 0


cdef inline uint64_t building_loot() noexcept nogil:
    return bit(LOOT_WOOD) | bit(LOOT_STONE) | bit(LOOT_ORE)


cdef inline uint64_t plain_loot() noexcept nogil:
    # The items that can always be carried out.
    return span(LOOT_WEAPONS, LOOT_GOLD) | bit(LOOT_CATTLE)


cdef inline bint can_carry_out(const Config* config, const State* state, const Player* player,
                               const Person* person, int item) noexcept nogil:
    if item == LOOT_FURNISH:
        return furnishable(config, state, player, person, config.tile_set) != 0
    if item == LOOT_DWELLING:
        return free_sites(player) != 0 and affords(player, person, &config.loot_dwelling)
    if item == LOOT_SOW:
        return sowable(config, player, NULL) != 0
    if item == LOOT_BREED:
        return litters(config, player, True) != 0
    if item < LOOT_TREASURE:
        return can_build(config, player, part_in(item), True)
    if person.kind != ADVENTURER:
        return False    # A9
    if item == LOOT_GOBLIN:
        return (player.headcount < MAX_PEOPLE and not has_goblin(player)
                and (has_spare_room(player) or free_sites(player) != 0))
    return not has(state.claimed, IN_LOOT if item == LOOT_TREASURE else IN_LAST_LOOT)


cdef inline uint64_t lootable(const Config* config, const State* state, const Player* player,
                              const Person* person, uint64_t picked) noexcept nogil:
    # C40, A6
    if person.kind == ADVENTURER:
        picked &= ~building_loot()
    cdef uint64_t items = config.loot_within[person.strength] & ~picked
    cdef uint64_t doubtful = items & ~plain_loot()
    cdef int item
    while doubtful:
        item = pop(&doubtful)
        if not can_carry_out(config, state, player, person, item):
            items &= ~bit(item)
    return items


cdef inline void pick_loot(State* state, int item) noexcept nogil:
    cdef Task* expedition = top(state)
    expedition.count -= 1
    expedition.used |= 1 << item
    if acting(state).kind == ADVENTURER and has(building_loot(), item):
        push(state, TO_FETCH, good_in(item)).count = amount_in(item)
    elif good_in(item) >= 0:
        gain(active(state), good_in(item), amount_in(item))
    elif part_in(item):
        push(state, TO_BUILD, 0).parts = part_in(item)
    elif item == LOOT_DWELLING:
        begin_furnishing(state, DWELLING, True)
    elif item == LOOT_BREED:
        push(state, TO_BREED_TWO, 0)
    elif item == LOOT_GOBLIN:
        push(state, TO_HOUSE_GOBLIN, 0)
    elif item != LOOT_WEAPONS:
        claim(state, IN_LOOT if item == LOOT_TREASURE else IN_LAST_LOOT)


cdef inline uint64_t loot_sources(const Config* config, const State* state,
                                  int good) noexcept nogil:
    # A7: the spaces that an Adventurer must loot this good from.
    cdef uint64_t spaces = state.open, found = 0
    cdef int space
    while spaces:
        space = pop(&spaces)
        if pile_with(config, state, space, good) >= 0:
            found |= bit(space)
    return found


cdef inline void fetch(const Config* config, State* state, int space) noexcept nogil:
    # One piece.
    cdef Task* task = top(state)
    if space != FROM_SUPPLY:
        state.piles[space][pile_with(config, state, space, task.subject)] -= 1
    gain(active(state), task.subject, 1)
    task.count -= 1
    if not task.count:
        drop(state)


cdef inline void end_expedition(State* state) noexcept nogil:
    gain_experience(active(state), state.actor, has(top(state).used, LOOT_WEAPONS))
    drop(state)
