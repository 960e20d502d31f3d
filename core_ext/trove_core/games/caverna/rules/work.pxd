# What a person does on a space (C11 to C13), one part at a time.
from libc.stdint cimport uint64_t

from trove_core.bits cimport has, pop, size
from trove_core.games.caverna.rules.config cimport Config
from trove_core.games.caverna.rules.crops cimport list_seeds, sow, sowable
from trove_core.games.caverna.rules.expedition cimport lootable, pick_loot
from trove_core.games.caverna.rules.free_actions cimport offer_trade
from trove_core.games.caverna.rules.furnishing cimport begin_furnishing, dwelling_tiles, furnishable
from trove_core.games.caverna.rules.landscape cimport (
    build_stable, can_build, fence, lay, list_builds, part_laid,
)
from trove_core.games.caverna.rules.people cimport add_person, can_grow, forge, strongest_forging
from trove_core.games.caverna.rules.spaces cimport (
    bonuses_on_arrival, expedition_level, give_bonus, has_goods_to_take, parts_after, parts_of,
    repeats_at, take,
)
from trove_core.games.caverna.rules.state cimport (
    Listing, Person, Player, State, Task, acting, active, drop, offer, offer_each, owns, push, top,
)
from trove_core.games.caverna.rules.stock cimport gain
from trove_core.games.caverna.vocabulary cimport (
    BUY, COLLECT, DOG, DOG_SCHOOL, END, EXTENSION, FENCE, FORGE, FURNISH, GOLD, GOODS, GROW,
    GUEST_ROOM, LAY, LOOT, MAY_BUY, MAY_CAVERN_TUNNEL, MAY_COLLECT, MAY_DEEP_RUBY_MINE,
    MAY_DWELLING, MAY_EXPEDITION, MAY_FORGE, MAY_FURNISH, MAY_GROW, MAY_LARGE_PASTURE,
    MAY_MEADOW_FIELD, MAY_ORE_MINE, MAY_SELL_ORE, MAY_SMALL_PASTURE, MAY_SOW, MAY_STABLE, MAY_TAKE,
    ORE, SELL_ORE, SOW, STABLE, STARTING_PLAYER, STONE, TAKE, TO_BUILD, TO_LOOT, TO_WORK, WOOD,
)
from trove_core.rules cimport Action, arguments_of, kind_of


cdef enum:
    ORE_SOLD = 2


cdef inline uint64_t tiles_for(const Config* config, int part) noexcept nogil:
    return dwelling_tiles() if part == MAY_DWELLING else config.tile_set


cdef inline bint can_do(const Config* config, const State* state, const Player* player,
                        const Person* person, int part) noexcept nogil:
    cdef int good
    if part < MAY_FURNISH:
        return can_build(config, player, part, False)
    if part == MAY_FURNISH or part == MAY_DWELLING:
        return furnishable(config, state, player, person, tiles_for(config, part)) != 0
    if part == MAY_GROW:
        return can_grow(player)
    if part == MAY_FORGE:
        return strongest_forging(config, player, person) > 0
    if part == MAY_EXPEDITION:
        # The components always have a plain item at strength 1.
        return person.strength > 0
    if part == MAY_SOW:
        return sowable(config, player, NULL) != 0
    if part == MAY_SELL_ORE:
        return player.stock[<int>ORE] >= ORE_SOLD
    if part == MAY_BUY:
        for good in range(GOODS):
            if 0 < config.market[good] <= player.stock[<int>GOLD]:
                return True
    # Taking is judged by the goods that lie there.
    return part == MAY_COLLECT


cdef inline bint gives_on_arrival(const Config* config, const Player* player,
                                  int space) noexcept nogil:
    return space == STARTING_PLAYER or (
        config.spaces[space].bonus_kinds != 0 and bonuses_on_arrival(player, space) > 0
    )


cdef inline bint can_work(const Config* config, const State* state, const Player* player,
                          const Person* person, int space) noexcept nogil:
    # C11: whether there is anything to do or gain there.
    cdef uint64_t parts
    if has_goods_to_take(config, state, person, space) or gives_on_arrival(config, player, space):
        return True
    if space == EXTENSION and not config.settings.extension_good_needs_tile:
        return True
    parts = parts_of(space)
    while parts:
        if can_do(config, state, player, person, 1 << pop(&parts)):
            return True
    return False


cdef inline void begin_work(const Config* config, State* state, int space) noexcept nogil:
    # C13. Where the order is free, the goods come first, which is never worse.
    cdef Player* player = active(state)
    cdef Task* work = push(state, TO_WORK, space)
    cdef bint takings = has_goods_to_take(config, state, acting(state), space)
    work.parts = parts_of(space) if takings else parts_of(space) & ~MAY_TAKE
    work.count = repeats_at(space)
    work.flag = not takings and not gives_on_arrival(config, player, space)
    give_bonus(config, player, space, bonuses_on_arrival(player, space))
    if space == STARTING_PLAYER:
        state.starter = state.seat
    if takings and not work.parts & MAY_TAKE:
        take(config, state, space)


cdef inline void list_part(const Config* config, const State* state, const Task* task, int part,
                           Listing* out) noexcept nogil:
    cdef const Player* player = active(state)
    cdef const Person* person = acting(state)
    cdef int good, strength
    if part < MAY_FURNISH:
        if can_build(config, player, part, task.kind == TO_BUILD):
            list_builds(player, part, out)
        if task.subject == EXTENSION and not config.settings.extension_good_needs_tile:
            offer(out, COLLECT, 1 + (WOOD if part == MAY_MEADOW_FIELD else STONE))
    elif part == MAY_FURNISH or part == MAY_DWELLING:
        offer_each(out, FURNISH,
                   furnishable(config, state, player, person, tiles_for(config, part)))
    elif part == MAY_FORGE:
        for strength in range(1, strongest_forging(config, player, person) + 1):
            offer(out, FORGE, strength)
    elif part == MAY_EXPEDITION:
        # The first pick begins the expedition, so there is always at least one (C40).
        offer_each(out, LOOT, lootable(config, state, player, person, 0))
    elif part == MAY_SOW:
        list_seeds(config, player, NULL, out)
    elif part == MAY_BUY:
        for good in range(GOODS):
            if 0 < config.market[good] <= player.stock[<int>GOLD] and not has(task.used, good):
                offer(out, BUY, good)
    elif part == MAY_TAKE:
        offer(out, TAKE, 0)
    elif can_do(config, state, player, person, part):
        offer(out, GROW if part == MAY_GROW else COLLECT if part == MAY_COLLECT else SELL_ORE, 0)


cdef inline void list_work(const Config* config, const State* state, const Task* work,
                           Listing* out) noexcept nogil:
    cdef uint64_t parts = work.parts
    while parts:
        list_part(config, state, work, 1 << pop(&parts), out)
    # While a part is owed, a free action could spend what it needs. It can come before placing.
    if not work.flag:
        offer_trade(state, out)
        if not work.parts & MAY_TAKE:
            offer(out, END, 0)


cdef inline int part_done_by(const Player* player, const Task* task, Action action) noexcept nogil:
    cdef int kind = kind_of(action), arguments = arguments_of(action)
    if kind == LAY:
        return part_laid(player, arguments)
    elif kind == FENCE:
        return MAY_LARGE_PASTURE if arguments >> 6 else MAY_SMALL_PASTURE
    elif kind == STABLE:
        return MAY_STABLE
    elif kind == FURNISH:
        return task.parts & (MAY_FURNISH | MAY_DWELLING)
    elif kind == GROW:
        return MAY_GROW
    elif kind == COLLECT:
        if arguments:
            return MAY_MEADOW_FIELD if arguments == 1 + WOOD else MAY_CAVERN_TUNNEL
        return MAY_COLLECT
    elif kind == FORGE:
        return MAY_FORGE
    elif kind == LOOT:
        return MAY_EXPEDITION
    elif kind == SOW:
        return MAY_SOW
    elif kind == SELL_ORE:
        return MAY_SELL_ORE
    elif kind == BUY:
        return MAY_BUY
    elif kind == TAKE:
        return MAY_TAKE
    return 0


cdef inline bint earns_bonus(int part) noexcept nogil:
    return part in (MAY_COLLECT, MAY_ORE_MINE, MAY_DEEP_RUBY_MINE, MAY_SELL_ORE)


cdef inline void finish_part(const Config* config, Player* player, Task* work,
                             int part) noexcept nogil:
    # Closes the part, and gives the goods that come with it.
    cdef int good, space = work.subject
    work.parts = parts_after(config, player, work, part)
    work.flag = False
    if work.count and part != MAY_FORGE:
        work.count -= 1
    if earns_bonus(part):
        give_bonus(config, player, space, 1)
    if space == EXTENSION:
        good = WOOD if part == MAY_MEADOW_FIELD else STONE
        gain(player, good, config.spaces[space].bonus[good])


cdef inline void do_part(const Config* config, State* state, Action action) noexcept nogil:
    # On a space, or as the one part that loot or a ruby has paid for.
    cdef Player* player = active(state)
    cdef Task* task = top(state)
    cdef int kind = kind_of(action), arguments = arguments_of(action), space = task.subject
    cdef bint looted = task.kind == TO_BUILD
    if looted:
        drop(state)
    else:
        if space == EXTENSION and size(task.parts) == 1 and owns(player, GUEST_ROOM):
            player.extended |= config.settings.guest_room_extends_once     # C64: the second part
        finish_part(config, player, task, part_done_by(player, task, action))
    if kind == LAY:
        lay(state, arguments)
    elif kind == FENCE:
        fence(config, player, arguments & 63, arguments >> 6, looted)
    elif kind == STABLE:
        build_stable(config, player, arguments, looted)
    elif kind == FURNISH:
        if arguments == DOG_SCHOOL and not looted:
            # C12: Housework's dog has come already, but the player could have had it second.
            gain(player, WOOD, config.spaces[space].bonus[<int>DOG])
        begin_furnishing(state, arguments, False)
    elif kind == GROW:
        add_person(player, player.people[0].kind)   # A1
    elif kind == FORGE:
        forge(config, player, acting(state), arguments)
    elif kind == LOOT:
        push(state, TO_LOOT, 0).count = expedition_level(space)
        pick_loot(state, arguments)
    elif kind == SOW:
        sow(state, arguments & 15, arguments >> 4)
    elif kind == SELL_ORE:
        player.stock[<int>ORE] -= ORE_SOLD
    elif kind == BUY:
        task.used |= 1 << arguments
        player.stock[<int>GOLD] -= config.market[arguments]
        gain(player, arguments, 1)
    elif kind == TAKE:
        take(config, state, space)
