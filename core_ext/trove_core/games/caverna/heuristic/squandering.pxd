# Moves that are plainly worse than another, which no level makes, and those that tempt the greedy.
from libc.stdint cimport uint64_t

from trove_core.bits cimport bit, pop, size
from trove_core.games.caverna cimport vocabulary as v
from trove_core.games.caverna.rules.board cimport boar_cells
from trove_core.games.caverna.rules.breeding cimport litters
from trove_core.games.caverna.rules.config cimport Config
from trove_core.games.caverna.rules.expedition cimport lootable
from trove_core.games.caverna.rules.feeding cimport food_due, list_meals
from trove_core.games.caverna.rules.free_actions cimport Deal, list_free_actions, terms_of
from trove_core.games.caverna.rules.housing cimport animals_fit
from trove_core.games.caverna.rules.scoring cimport points_of
from trove_core.games.caverna.rules.spaces cimport goods_on, imitation_spaces
from trove_core.games.caverna.rules.state cimport (
    Listing, Player, State, Task, acting, active, listing, on_expedition, owns, top,
)
from trove_core.games.caverna.rules.stock cimport gain
from trove_core.games.caverna.vocabulary cimport CELLS, FOOD, GOODS, RUBY
from trove_core.rules cimport Action, arguments_of, kind_of


cdef enum Wish:
    ANY_SENSE
    MORE_FOOD
    MORE_POINTS


cdef inline int food_missing(const Config* config, const State* state, bint working) noexcept nogil:
    if state.tasks[0].kind != v.TO_FEED:
        return 0
    return max(food_due(config, active(state), state.harvest, working)
               - active(state).stock[<int>FOOD], 0)


cdef inline int food_wanted(const Config* config, const State* state) noexcept nogil:
    # Goods can be eaten at the feeding itself, so they are kept until food is asked for.
    cdef const Player* player = active(state)
    cdef uint64_t spaces = state.open & ~state.occupied & imitation_spaces()
    cdef int price = 0
    if not player.stock[<int>FOOD] and player.stock[<int>RUBY] and player.stock[<int>v.CATTLE] < 2:
        price = has_room_for(config, state, v.CATTLE)   # C48
    while spaces and state.tasks[0].kind == v.TO_PLACE:
        price = max(price, config.spaces[pop(&spaces)].fee)
    return max(price - player.stock[<int>FOOD], food_missing(config, state, False))


cdef inline bint makes_food(Action action) noexcept nogil:
    # And nothing else.
    cdef int kind = kind_of(action), arguments = arguments_of(action)
    if kind == v.USE:
        return arguments == v.COOKING_CAVE or arguments & v.FOR_FOOD != 0
    return kind != v.SPEND_RUBY and not (
        kind == v.CONVERT and arguments & (v.INTO_RUBY | v.INTO_VEGETABLE))


cdef inline int most_births(const Config* config, const Player* player, bint looted) noexcept nogil:
    cdef uint64_t choices = litters(config, player, looted)
    cdef int most = 0
    while choices:
        most = max(most, size(pop(&choices)))
    return most


cdef inline bint makes_room(const Config* config, const State* state, int arguments) noexcept nogil:
    # Whether these animals must go, or would let more be born now.
    cdef Player fewer
    cdef bint looted = on_expedition(state)
    cdef int depth
    for depth in range(state.depth):
        if state.tasks[depth].kind == v.TO_MAKE_ROOM:
            return True
    if not looted and (state.tasks[0].kind != v.TO_BREED or state.round == v.LAST_ROUND):
        return False
    fewer = active(state)[0]
    fewer.stock[arguments & 15] -= 2 if arguments & v.PAIR else 1
    return most_births(config, &fewer, looted) > most_births(config, active(state), looted)


cdef inline bint has_room_for(const Config* config, const State* state, int animal) noexcept nogil:
    cdef Player player = active(state)[0]
    player.stock[animal] += 1
    return animals_fit(config, &player)


cdef inline int points_gained(const Config* config, const State* state,
                              Action action) noexcept nogil:
    cdef Player player = active(state)[0]
    cdef Deal deal
    cdef int index
    terms_of(config, &player, action, &deal)
    for index in range(deal.count):
        if deal.amounts[index] > 0:
            gain(&player, deal.goods[index], deal.amounts[index])
        else:
            player.stock[deal.goods[index]] += deal.amounts[index]
    if kind_of(action) == v.DISARM:
        player.people[arguments_of(action)].strength = 0
    if not animals_fit(config, &player):
        return -1
    return points_of(config, state, &player) - points_of(config, state, active(state))


cdef inline bint trades_goods(const Player* player) noexcept nogil:
    return player.tiles & (
        bit(v.COOKING_CAVE) | bit(v.WORKING_CAVE) | bit(v.BEER_PARLOR) | bit(v.HUNTING_PARLOR)
        | bit(v.BLACKSMITHING_PARLOR) | bit(v.SPARE_PART_STORAGE) | bit(v.TRADER)) != 0


cdef inline bint is_wasted_deal(const Config* config, const State* state,
                                Action action) noexcept nogil:
    cdef const Task* stage = &state.tasks[0]
    cdef int kind = kind_of(action), arguments = arguments_of(action)
    if kind == v.SPEND_GOLD:
        return arguments - 1 > max(food_wanted(config, state), 1)
    if stage.kind == v.TO_FINISH and has_deal(config, state, MORE_POINTS):
        return points_gained(config, state, action) <= 0
    if makes_food(action):
        if kind == v.CONVERT and arguments & 15 >= v.SHEEP and makes_room(config, state, arguments):
            return False
        if kind == v.DISARM or kind == v.CONVERT and arguments == RUBY:
            return not food_missing(config, state, False)
        return food_wanted(config, state) <= 0
    if kind == v.SPEND_RUBY and food_missing(config, state, False):
        return True     # the family eats first
    if kind == v.SPEND_RUBY and arguments > GOODS:
        # In the end a tile earns only what its ruby would, unless it may find a boar.
        return stage.kind == v.TO_FINISH and not active(state).cells[<int>v.BARE] & boar_cells()
    if kind == v.SPEND_RUBY and arguments >= v.SHEEP and not has_room_for(config, state, arguments):
        return True
    if kind != v.SPEND_RUBY or trades_goods(active(state)):
        return False
    # A ruby can wait until its good is of use: before work, or for an animal, before breeding.
    if arguments >= v.DOG:
        return stage.kind == v.TO_FINISH
    return not (stage.kind == v.TO_PLACE or on_expedition(state)
                or stage.kind == v.TO_WORK and stage.parts)


cdef inline bint has_deal(const Config* config, const State* state, Wish wish) noexcept nogil:
    cdef Action[CELLS] actions
    cdef Listing deals = listing(actions)
    cdef Action action
    cdef int index
    list_free_actions(config, state, &deals)
    for index in range(deals.count):
        action = actions[index]
        if (not is_wasted_deal(config, state, action) if wish == ANY_SENSE
                else points_gained(config, state, action) > 0 if wish == MORE_POINTS
                else makes_food(action) and kind_of(action) != v.DISARM):
            return True
    return False


cdef inline bint begs_needlessly(const Config* config, const State* state, int meal) noexcept nogil:
    cdef Action[CELLS] actions
    cdef Listing meals = listing(actions)
    if not food_missing(config, state, meal != 0):
        return False
    list_meals(active(state), &meals)
    return meal == 0 and meals.count > 1 or has_deal(config, state, MORE_FOOD)


cdef inline bint is_waste(const Config* config, const State* state, Action action) noexcept nogil:
    cdef const Task* task = top(state)
    cdef int kind = kind_of(action)
    if kind == v.TRADE:
        return not has_deal(config, state, ANY_SENSE)
    if v.CONVERT <= kind <= v.DISARM:
        return is_wasted_deal(config, state, action)
    if kind == v.FEED:
        return begs_needlessly(config, state, arguments_of(action))
    if kind == v.DONE and task.kind == v.TO_LOOT:
        return lootable(config, state, active(state), acting(state), task.used) & (
            bit(v.LOOT_WOOD) | bit(v.LOOT_DOG) | bit(v.LOOT_GRAIN) | bit(v.LOOT_STONE)) != 0
    if kind == v.END and task.kind == v.TO_WORK:
        return task.parts & v.MAY_COLLECT != 0 or (
            task.parts & v.MAY_EXPEDITION != 0 and acting(state).strength > 0)
    return kind == v.END and has_deal(config, state, MORE_POINTS)


cdef inline bint is_bold(const State* state, Action action) noexcept nogil:
    # It grabs a big heap, a weapon or a mouth to feed.
    cdef int kind = kind_of(action)
    if kind == v.PLACE:
        return goods_on(state, arguments_of(action)) >= 3
    return kind in (v.FORGE, v.GROW, v.FURNISH)
