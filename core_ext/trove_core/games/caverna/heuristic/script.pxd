# The script: it rates each action by what it gains over doing nothing, at 100 to a point.
from libc.stdint cimport uint32_t, uint64_t

from trove_core.bits cimport bit, has, lowest, pop, size
from trove_core.games.caverna.heuristic.estimates cimport (
    bonus_cells, cover_worth, litter_worth, loot_worth, lowest_worth, parlor_cell, part_worth,
    piles_worth, seed_worth, single_worth, site_worth, space_worth, stable_worth, tile_worth,
    weapon_worth,
)
from trove_core.games.caverna.heuristic.pricing cimport (
    Pricing, ScriptParams, price, set_prices, worth,
)
from trove_core.games.caverna.rules.board cimport (
    beside, forest, frontier, has_pair, printed, side_of,
)
from trove_core.games.caverna.rules.breeding cimport parents
from trove_core.games.caverna.rules.config cimport Config
from trove_core.games.caverna.rules.feeding cimport ration_of
from trove_core.games.caverna.rules.free_actions cimport (
    Deal, list_free_actions, list_ruby_purchases, list_tile_trades, terms_of,
)
from trove_core.games.caverna.rules.landscape cimport cell_of, terrain_of
from trove_core.games.caverna.rules.placing cimport imitable
from trove_core.games.caverna.rules.spaces cimport goods_on, imitation_spaces, parts_after
from trove_core.games.caverna.rules.state cimport Cells, Listing, Player, State, Task, listing, top
from trove_core.games.caverna.rules.work cimport part_done_by
from trove_core.games.caverna.vocabulary cimport (
    AT, BARE, BREED, BUY, CALL, CAVERN, CELLS, CHOOSE, CONVERT, DISARM, DISCARD, END, FEED, FENCE,
    FETCH, FOOD, FORGE, FROM_SUPPLY, FURNISH, GOLD, GOODS, HALF_BITS, IMITATE, KEEP, LARGE_PASTURE,
    LAY, LOOT, MAY_BUY, MAY_EXPEDITION, MAY_FURNISH, MAY_TAKE, MEADOW, ORE, PARTS, PAY,
    PHASE_FIELDS, PLACE, RUBY, SOW, SPEND_GOLD, SPEND_RUBY, STABLE, STONE, STRENGTHEN, TO_BREED,
    TO_FEED, TO_FINISH, TO_HOUSE_GOBLIN, TO_KEEP, TO_LOOT, TO_MAKE_ROOM, TO_PLACE, TO_WORK, TRADE,
    TUNNEL, WOOD,
)
from trove_core.rules cimport MAX_ACTIONS, RATING_UNIT, Action, action_of, arguments_of, kind_of


cdef inline int food_lacking(const Pricing* pricing) noexcept nogil:
    if pricing.state.tasks[0].kind != TO_FEED:
        return 0
    return max(pricing.urgent[<int>FOOD] - pricing.player.stock[<int>FOOD], 0)


cdef inline float deal_worth(Pricing* pricing, Action action) noexcept nogil:
    cdef const Player* player = pricing.player
    cdef int index, needed = 0, lacking = food_lacking(pricing), argument = arguments_of(action)
    cdef float total = -pricing.params.trade * (pricing.state.tasks[0].kind != TO_FINISH)
    cdef Deal deal
    if action == action_of(CONVERT, GOLD):
        action = action_of(SPEND_GOLD, min(player.stock[<int>GOLD], max(lacking, 1) + 1))
    terms_of(pricing.config, player, action, &deal)
    for index in range(deal.count):
        if deal.goods[index] == FOOD and lacking:
            needed = min(deal.amounts[index], lacking)
            total += pricing.spare_price[<int>FOOD] * (deal.amounts[index] - needed)
        else:
            total += worth(pricing, deal.goods[index], deal.amounts[index])
    if kind_of(action) == DISARM:
        total -= pricing.params.practice * player.people[argument].strength + 1
    elif kind_of(action) == SPEND_RUBY and argument > GOODS:
        total += single_worth(pricing, argument - GOODS)
    if needed > 0:
        # The food that costs least a piece comes first, and any food beats begging.
        return max(pricing.config.points.begging + total / needed, 0) + 1
    return total + needed * pricing.config.points.begging


cdef inline float best_deal(Pricing* pricing) noexcept nogil:
    cdef Action[CELLS] actions
    cdef Listing deals = listing(actions)
    cdef float best = lowest_worth()
    cdef int index
    if pricing.state.tasks[0].kind != TO_PLACE:
        list_free_actions(pricing.config, pricing.state, &deals)
    else:
        # Food can wait until it is eaten.
        if pricing.player.stock[<int>RUBY]:
            list_ruby_purchases(pricing.config, pricing.player, &deals)
        list_tile_trades(pricing.state, &deals)
    for index in range(deals.count):
        best = max(best, deal_worth(pricing, actions[index]))
    return best


cdef inline float shape_worth(Pricing* pricing, uint32_t halves) noexcept nogil:
    # Of laying these halves here rather than elsewhere.
    cdef const Player* player = pricing.player
    cdef const ScriptParams* params = pricing.params
    cdef Cells side = side_of(terrain_of(halves)), covered = 0, left, parlor = parlor_cell(player)
    cdef int cell, terrain
    cdef float total = 0
    while halves:
        cell, terrain = cell_of(halves), terrain_of(halves)
        halves >>= HALF_BITS
        covered |= bit(cell)
        if has(player.cells[<int>BARE], cell):
            total += cover_worth(pricing, cell)
        if terrain == MEADOW or terrain == TUNNEL:
            total += params.matching * has(beside(player.cells[terrain]), cell)
        if terrain >= CAVERN and has(parlor | beside(parlor), cell):
            total += params.parlor_plan * ((terrain == CAVERN) - 0.5)
    if not covered & player.cells[<int>BARE]:
        return total + params.matching * has_pair(player.cells[<int>TUNNEL] & ~covered)
    left = player.cells[<int>BARE] & side & printed() & ~covered
    return (total + params.near_prize * (beside(covered) & left & bonus_cells(player) != 0)
            - params.stranding * size(left & ~beside(left) & beside(covered)))


cdef inline float choice_worth(Pricing* pricing, Action action) noexcept nogil:
    # Of one way to do a part. Only the differences between the ways count.
    cdef const Player* player = pricing.player
    cdef int kind = kind_of(action), argument = arguments_of(action)
    cdef Cells cells
    if kind == LAY:
        return shape_worth(pricing, argument)
    if kind == FENCE:
        cells = bit(argument & 63) | bit(argument >> 6)
        return (size(cells & player.stables)
                + pricing.params.matching * has_pair(player.cells[<int>MEADOW] & ~cells))
    if kind == STABLE:
        return (stable_worth(pricing, bit(argument), True)
                + 0.5 * has(player.cells[<int>LARGE_PASTURE], argument)
                + 0.7 * has(player.cells[<int>BARE] & ~frontier(player, forest()), argument))
    if kind == FURNISH:
        return tile_worth(pricing, argument, &pricing.config.tiles[argument])
    if kind == FORGE:
        return weapon_worth(pricing, argument)
    if kind == LOOT:
        return loot_worth(pricing, argument)
    if kind == SOW:
        return seed_worth(pricing, argument & 15)
    if kind == BUY:
        return worth(pricing, argument, 1) + price(pricing, GOLD, -pricing.config.market[argument])
    return 0


cdef inline void rate_work(Pricing* pricing, const Action* actions, int count,
                           float* values) noexcept nogil:
    # An action is worth its part and the parts that it leaves open, less what it falls short of
    # the best way to do that part.
    cdef const Task* work = top(pricing.state)
    cdef float[PARTS] own, best_choice, outcome
    cdef int[MAX_ACTIONS] part_of
    cdef uint64_t offered = 0, parts, left
    cdef int index, part
    for index in range(count):
        part = part_done_by(pricing.player, work, actions[index])
        part_of[index] = lowest(part) if part else -1
        if part:
            values[index] = choice_worth(pricing, actions[index])
            if not offered & part or values[index] > best_choice[lowest(part)]:
                best_choice[lowest(part)] = values[index]
            offered |= part
    parts = offered
    while parts:
        part = pop(&parts)
        if 1 << part in (MAY_FURNISH, MAY_BUY):
            own[part] = best_choice[part]
        elif 1 << part == MAY_TAKE:
            own[part] = 0
        elif 1 << part == MAY_EXPEDITION:
            own[part] = max(best_choice[part], 0) + pricing.params.practice + 1
        else:
            own[part] = part_worth(pricing, work.subject, 1 << part)
    parts = offered
    while parts:
        part = pop(&parts)
        outcome[part] = own[part] - best_choice[part]
        left = offered & ~bit(part) & parts_after(pricing.config, pricing.player, work, 1 << part)
        while left:
            outcome[part] += max(own[pop(&left)], 0)
    for index in range(count):
        if part_of[index] >= 0:
            values[index] += outcome[part_of[index]]
        else:
            values[index] = -4 if kind_of(actions[index]) == TRADE else 0


cdef inline float imitation_worth(Pricing* pricing, int space) noexcept nogil:
    cdef uint64_t spaces = imitable(pricing.config, pricing.state, pricing.player, pricing.person)
    cdef float best = lowest_worth()
    while spaces:
        best = max(best, space_worth(pricing, pop(&spaces)))
    return (best + pricing.params.space[space]
            + price(pricing, FOOD, -pricing.config.spaces[space].fee))


cdef inline float payment_worth(const Pricing* pricing, int payment) noexcept nogil:
    return (price(pricing, WOOD, -(payment & 15)) + price(pricing, STONE, -(payment >> 4 & 15))
            + price(pricing, ORE, -(payment >> 8)))


cdef inline float action_worth(Pricing* pricing, Action action) noexcept nogil:
    cdef const State* state = pricing.state
    cdef const Player* player = pricing.player
    cdef const Task* task = top(state)
    cdef int kind = kind_of(action), argument = arguments_of(action)
    if kind == PLACE and has(imitation_spaces(), argument):
        return imitation_worth(pricing, argument)
    if kind == PLACE or kind == IMITATE:
        return space_worth(pricing, argument)
    if kind == TRADE:
        return -4 if task.kind in (TO_LOOT, TO_MAKE_ROOM, TO_KEEP) else best_deal(pricing)
    if CONVERT <= kind <= DISARM:
        return deal_worth(pricing, action)
    if kind == AT:
        return site_worth(pricing, task.subject, argument) + 3 * (task.kind == TO_HOUSE_GOBLIN)
    if kind == PAY:
        return payment_worth(pricing, argument)
    if kind == DISCARD:
        return -price(pricing, argument, 1)
    if kind == FETCH:
        # From the largest pile, which is the one that an opponent would want.
        return 0.3 * goods_on(state, argument) if argument != FROM_SUPPLY else 0
    if kind == STRENGTHEN:
        return (argument & 7) + 0.2 * player.people[argument >> 3].strength
    if kind == KEEP:
        return piles_worth(pricing, argument, 0) / 3 + price(pricing, RUBY, -1)
    if kind == BREED:
        return litter_worth(pricing, argument) - (size(argument) if task.kind == TO_BREED else 0)
    if kind == CHOOSE:
        return size(player.sown) * 0.7 if argument == PHASE_FIELDS else size(parents(player))
    if kind == FEED and argument:
        return 1.5 + price(pricing, argument - 1, -ration_of(argument - 1)) / 2
    return choice_worth(pricing, action)


cdef inline bint is_routine(const State* state, const Action* actions, int count) noexcept nogil:
    # Just "trade" and "end", after work that is done. The script trades at other times.
    return (count == 2 and top(state).kind == TO_WORK and kind_of(actions[0]) == TRADE
            and kind_of(actions[1]) == END)


cdef inline void rate_actions(const Config* config, const ScriptParams* params, const State* state,
                              const Action* actions, int count, int* ratings) noexcept nogil:
    cdef Pricing pricing
    cdef float[MAX_ACTIONS] values
    cdef float best = lowest_worth()
    cdef int index, kind, task = top(state).kind
    if is_routine(state, actions, count):
        ratings[0], ratings[1] = -4 * RATING_UNIT, 0
        return
    set_prices(config, state, params, &pricing)
    if task == TO_WORK:
        rate_work(&pricing, actions, count, values)
    else:
        for index in range(count):
            values[index] = action_worth(&pricing, actions[index])
            if kind_of(actions[index]) not in (TRADE, CALL):
                best = max(best, values[index])
    for index in range(count):
        # After a free action or a call, the rest is still to be had.
        kind = kind_of(actions[index])
        if task != TO_WORK and (kind == TRADE or kind == CALL):
            values[index] += best - 3 * (kind == CALL)
        ratings[index] = <int>(RATING_UNIT * values[index])
