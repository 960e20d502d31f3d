# The script's opinion of tiles, loot and action spaces, in points.
from libc.stdint cimport uint64_t

from trove_core.bits cimport bit, has, pop, size
from trove_core.games.caverna.heuristic.pricing cimport (
    PARLOR_CELL, Pricing, ScriptParams, herd_worth, is_crowded, price, worth,
)
from trove_core.games.caverna.rules.board cimport (
    beside, boar_cells, empty_fields, food_cells, frontier, has_pair, hidden_food, hides_boar,
    printed, side_of, single_sites,
)
from trove_core.games.caverna.rules.breeding cimport parents
from trove_core.games.caverna.rules.config cimport Space, Tile
from trove_core.games.caverna.rules.crops cimport sowable_cells
from trove_core.games.caverna.rules.expedition cimport amount_in, can_carry_out, good_in, part_in
from trove_core.games.caverna.rules.furnishing cimport (
    cell_with, dwellings_beside, food_at_once, free_sites, furnishable, stone_due, wood_due,
)
from trove_core.games.caverna.rules.landscape cimport (
    OVERHANG_GOLD, pasture_price, single_terrain, stable_price,
)
from trove_core.games.caverna.rules.people cimport (
    armed_for_tiles, has_goblin, has_spare_room, ore_off_forging, strongest_forging,
)
from trove_core.games.caverna.rules.scoring cimport end_bonus
from trove_core.games.caverna.rules.spaces cimport (
    bonuses_on_arrival, expedition_level, expedition_spaces, is_either_or, parts_of, repeats_at,
    would_take,
)
from trove_core.games.caverna.rules.state cimport Cells, Person, Player, owns
from trove_core.games.caverna.rules.treasures cimport hides_treasure
from trove_core.games.caverna.rules.work cimport ORE_SOLD, can_do, earns_bonus, tiles_for
from trove_core.games.caverna.vocabulary cimport (
    ADDITIONAL_DWELLING, BARE, BOAR, BROOM_CHAMBER, CAVERN, DWELLING, FIELD, FOOD, FOOD_CHAMBER,
    FOREST_CORNER, GEMFRUIT, GOBLIN, GOLD, GRAIN, HOME, LARGE_PASTURE, LAST_ROUND, LOOT_BREED,
    LOOT_DWELLING, LOOT_FURNISH, LOOT_GOBLIN, LOOT_SOW, LOOT_TREASURE, LOOT_WEAPONS, MAIN_STORAGE,
    MAX_PEOPLE, MAY_BUY, MAY_CAVERN_TUNNEL, MAY_DWELLING, MAY_EXPEDITION, MAY_FENCE, MAY_FORGE,
    MAY_FURNISH, MAY_GROW, MAY_LARGE_PASTURE, MAY_MEADOW_FIELD, MAY_ORE_MINE, MAY_SELL_ORE,
    MAY_SINGLE, MAY_SMALL_PASTURE, MAY_SOW, MAY_STABLE, MAY_TAKE, MAY_TWO_CAVERNS, MEADOW,
    MILKING_PARLOR, MUSHROOM, ORE, ORE_MINE, PILES, PRAYER_CHAMBER, RUBY_MINE, SHEEP,
    SLASH_AND_BURN, SMALL_PASTURE, STARTING_PLAYER, STATE_PARLOR, STONE, SUPPLIES_STORAGE,
    TO_FINISH, TUNNEL, URGENT_WISH_FOR_CHILDREN, WEAPON_STORAGE, WEAVING_PARLOR, WOOD,
)


cdef inline float lowest_worth() noexcept nogil:
    return -100


cdef inline Cells bonus_cells(const Player* player) noexcept nogil:
    cdef Cells treasure = <Cells>hides_treasure(player, FOREST_CORNER) << FOREST_CORNER
    return player.cells[<int>BARE] & (boar_cells() | food_cells() | treasure)


cdef inline float cover_worth(Pricing* pricing, int cell) noexcept nogil:
    # What lies under a bare cell.
    cdef float total = 0
    if not has(printed(), cell):
        return worth(pricing, GOLD, OVERHANG_GOLD) - 1
    if has(bonus_cells(pricing.player), cell):
        total = (worth(pricing, BOAR, 1) if hides_boar(cell)
                 else worth(pricing, FOOD, hidden_food(cell)))
        total += pricing.params.treasure * hides_treasure(pricing.player, cell)
    return total - has(pricing.player.stables, cell)


cdef inline float best_cover(Pricing* pricing, Cells reach) noexcept nogil:
    cdef float best = 0
    reach &= bonus_cells(pricing.player)
    while reach:
        best = max(best, cover_worth(pricing, pop(&reach)))
    return best


cdef inline float terrain_worth(Pricing* pricing, int terrain) noexcept nogil:
    cdef const Player* player = pricing.player
    cdef bint scarce
    if pricing.state.tasks[0].kind == TO_FINISH:
        return pricing.config.points.unused_cell
    if terrain == FIELD:
        scarce = size(empty_fields(player)) < 2
    elif terrain == CAVERN:
        scarce = not free_sites(player)
    elif terrain == MEADOW or terrain == TUNNEL:
        scarce = not has_pair(player.cells[terrain])
    elif terrain == SMALL_PASTURE or terrain == LARGE_PASTURE:
        scarce = is_crowded(pricing)
    else:
        scarce = not player.cells[terrain]
    return pricing.params.terrain[terrain] + pricing.params.scarce[terrain] * scarce


cdef inline float single_worth(Pricing* pricing, int terrain) noexcept nogil:
    return (terrain_worth(pricing, terrain)
            + best_cover(pricing, single_sites(pricing.player, terrain)))


cdef inline float twin_worth(Pricing* pricing, int first, int second) noexcept nogil:
    cdef Cells touching = frontier(pricing.player, side_of(first))
    return (terrain_worth(pricing, first)
            + (terrain_worth(pricing, second) if second != first else pricing.params.terrain[first])
            + best_cover(pricing, (touching | beside(touching)) & side_of(first)))


cdef inline float stable_worth(Pricing* pricing, Cells sites, bint looted) noexcept nogil:
    cdef const Player* player = pricing.player
    cdef const ScriptParams* params = pricing.params
    cdef Cells pastures = player.cells[<int>SMALL_PASTURE] | player.cells[<int>LARGE_PASTURE]
    cdef bint fenced = sites & pastures != 0
    return (params.stable + params.stable_in_pasture * fenced
            + params.stable_when_crowded * (fenced and is_crowded(pricing))
            + price(pricing, STONE, -stable_price(pricing.config, player, looted)))


cdef inline Cells parlor_cell(const Player* player) noexcept nogil:
    return bit(cell_with(player, STATE_PARLOR) if owns(player, STATE_PARLOR) else PARLOR_CELL)


cdef inline float site_worth(const Pricing* pricing, int tile, int cell) noexcept nogil:
    # Dwellings gather round the State parlor's cell, and other tiles keep clear of it.
    cdef const Player* player = pricing.player
    cdef Cells parlor = parlor_cell(player)
    cdef float plan = pricing.params.parlor_plan, tunnel = not has(player.cells[<int>CAVERN], cell)
    if tile == STATE_PARLOR:
        return 4 * dwellings_beside(player, cell) + plan * has(parlor, cell)
    if tile <= ADDITIONAL_DWELLING and has(beside(parlor), cell):
        return 4 if owns(player, STATE_PARLOR) else plan
    return -plan * (has(beside(parlor), cell) + 2 * has(parlor, cell)) - tunnel / 4


cdef inline float tile_worth(Pricing* pricing, int tile, const Tile* cost) noexcept nogil:
    cdef const Player* player = pricing.player
    cdef const ScriptParams* params = pricing.params
    cdef Cells sites = free_sites(player)
    cdef int good, neighbours = 0
    cdef float total = pricing.config.tiles[tile].points + params.tile[tile]
    total += price(pricing, WOOD, -wood_due(player, cost))
    total += price(pricing, STONE, -stone_due(player, cost))
    for good in range(ORE, <int>GEMFRUIT):
        if cost.cost[good]:
            total += price(pricing, good, -cost.cost[good])
    if tile <= ADDITIONAL_DWELLING:
        if tile == ADDITIONAL_DWELLING:
            total += params.room if player.headcount == MAX_PEOPLE - 1 else 0
        elif player.room < MAX_PEOPLE - 1 + has_goblin(player):
            total += params.room_to_spare if has_spare_room(player) else params.room
        if owns(player, STATE_PARLOR) and sites & beside(parlor_cell(player)):
            total += 4 * params.end_bonus
        return total
    if not sites & (sites - 1) and player.room < MAX_PEOPLE - 1:
        total -= params.last_cavern
    if tile == STATE_PARLOR:
        while sites:
            neighbours = max(neighbours, dwellings_beside(player, pop(&sites)))
        total += 4 * params.end_bonus * neighbours + price(pricing, FOOD, 2 * neighbours)
    elif tile >= WEAVING_PARLOR:
        total += params.end_bonus * end_bonus(pricing.config, player, tile)
        if tile <= MILKING_PARLOR:
            total += price(pricing, FOOD, food_at_once(player, tile, 0))
    return total + 2 * (tile >= WEAVING_PARLOR and owns(player, MAIN_STORAGE))


cdef inline float best_tile(Pricing* pricing, uint64_t among) noexcept nogil:
    cdef uint64_t tiles = furnishable(pricing.config, pricing.state, pricing.player,
                                      pricing.person, among)
    cdef float best = lowest_worth()
    cdef int tile
    while tiles:
        tile = pop(&tiles)
        best = max(best, tile_worth(pricing, tile, &pricing.config.tiles[tile]))
    return best


cdef inline float seed_worth(const Pricing* pricing, int crop) noexcept nogil:
    return pricing.params.seed[crop - GRAIN] + owns(pricing.player, FOOD_CHAMBER)


cdef inline float sowing_worth(const Pricing* pricing, int new_fields) noexcept nogil:
    cdef int crop, seeds, fields = size(empty_fields(pricing.player)) + new_fields
    cdef float total = 0
    for crop in range(MUSHROOM, GRAIN - 1, -1):
        seeds = min(pricing.player.stock[crop], 2,
                    size(sowable_cells(pricing.player, crop)) if crop == MUSHROOM else fields)
        fields -= 0 if crop == MUSHROOM else seeds
        total += seeds * max(seed_worth(pricing, crop), 0)
    return total


cdef inline float child_worth(const Pricing* pricing) noexcept nogil:
    cdef const Player* player = pricing.player
    cdef const ScriptParams* params = pricing.params
    return (params.child + params.child_per_person * (player.headcount - 2)
            - params.child_hunger * max(pricing.shortage + 3, 0)
            + 5 * (owns(player, BROOM_CHAMBER) and player.headcount >= 4)
            - 8 * (owns(player, SUPPLIES_STORAGE) and pricing.state.round == LAST_ROUND))


cdef inline float weapon_worth(const Pricing* pricing, int strength) noexcept nogil:
    cdef const Player* player = pricing.player
    cdef const ScriptParams* params = pricing.params
    cdef int armed = armed_for_tiles(pricing.config, player)
    cdef int ore = max(strength - ore_off_forging(pricing.config, player, pricing.person), 0)
    return (params.weapon + params.weapon_per_armed * armed + params.strength * strength
            + price(pricing, ORE, -ore) + 3 * owns(player, WEAPON_STORAGE)
            + 8 * (owns(player, SUPPLIES_STORAGE) and armed + 1 == player.headcount)
            - 8 * (owns(player, PRAYER_CHAMBER) and not armed))


cdef inline float building_worth(Pricing* pricing, int part, bint looted) noexcept nogil:
    # For a part that can be done.
    cdef const Player* player = pricing.player
    cdef bint large = part == MAY_LARGE_PASTURE
    if part == MAY_MEADOW_FIELD:
        return twin_worth(pricing, MEADOW, FIELD)
    if part == MAY_CAVERN_TUNNEL or part == MAY_TWO_CAVERNS:
        return twin_worth(pricing, CAVERN, TUNNEL if part == MAY_CAVERN_TUNNEL else CAVERN)
    if part & MAY_FENCE:
        return (terrain_worth(pricing, LARGE_PASTURE if large else SMALL_PASTURE)
                + price(pricing, WOOD, -pasture_price(pricing.config, player, large, looted)))
    if part == MAY_STABLE:
        return stable_worth(pricing, ~player.stables, looted)
    if part & MAY_SINGLE:
        return single_worth(pricing, single_terrain(part))
    return terrain_worth(pricing, ORE_MINE if part == MAY_ORE_MINE else RUBY_MINE)


cdef inline float litter_worth(const Pricing* pricing, int litter) noexcept nogil:
    cdef float total = 0
    cdef int kind
    for kind in range(4):
        if has(litter, kind):
            total += pricing.params.newborn_animal + price(pricing, SHEEP + kind, 1)
    return total


cdef inline float estimate_loot(Pricing* pricing, int item) noexcept nogil:
    cdef const ScriptParams* params = pricing.params
    cdef int kinds
    if good_in(item) >= 0:
        return worth(pricing, good_in(item), amount_in(item))
    if item == LOOT_WEAPONS:
        return params.practice * armed_for_tiles(pricing.config, pricing.player)
    if item == LOOT_FURNISH:
        return best_tile(pricing, pricing.config.tile_set)
    if not can_carry_out(pricing.config, pricing.state, pricing.player, pricing.person, item):
        return lowest_worth()
    if item == LOOT_DWELLING:
        return tile_worth(pricing, DWELLING, &pricing.config.loot_dwelling)
    if item == LOOT_SOW:
        return sowing_worth(pricing, 0)
    if item == LOOT_BREED:
        kinds = parents(pricing.player)
        return litter_worth(pricing, kinds) * min(size(kinds), 2) / size(kinds)
    if item == LOOT_GOBLIN:
        return params.goblin
    if item >= LOOT_TREASURE:
        return params.treasure
    return building_worth(pricing, part_in(item), True)


cdef inline float loot_worth(Pricing* pricing, int item) noexcept nogil:
    if not has(pricing.loot_known, item):
        pricing.loot[item] = estimate_loot(pricing, item)
        pricing.loot_known |= bit(item)
    return pricing.loot[item]


cdef inline float expedition_worth(Pricing* pricing, int strength, int picks) noexcept nogil:
    cdef uint64_t items = pricing.config.loot_within[strength]
    cdef float[4] best = [0, 0, 0, 0]
    cdef float value, total = pricing.params.practice
    cdef int index
    while items:
        value = loot_worth(pricing, pop(&items))
        for index in range(picks):
            value, best[index] = min(value, best[index]), max(value, best[index])
    for index in range(picks):
        total += best[index]
    return total


cdef inline float bonus_worth(Pricing* pricing, int space, int times) noexcept nogil:
    cdef const Space* printed_gains = &pricing.config.spaces[space]
    cdef uint64_t kinds = printed_gains.bonus_kinds if times else 0
    cdef float total = 0
    cdef int good
    while kinds:
        good = pop(&kinds)
        total += worth(pricing, good, times * printed_gains.bonus[good])
    return total


cdef inline float piles_worth(Pricing* pricing, int space, int extra_room) noexcept nogil:
    cdef int pile, good, amount, dropped = pricing.person.kind == GOBLIN
    cdef float total = 0
    for pile in range(PILES):
        good = pricing.config.spaces[space].kinds[pile]
        amount = pricing.state.piles[space][pile]
        if amount and would_take(pricing.person, good):
            amount, dropped = amount - dropped, 0
            total += (herd_worth(pricing, good, amount, extra_room) if good >= SHEEP
                      else worth(pricing, good, amount))
    return total


cdef inline float part_worth(Pricing* pricing, int space, int part) noexcept nogil:
    # Of the best way to do it, or `lowest_worth` if there is none.
    cdef const Player* player = pricing.player
    cdef const Person* person = pricing.person
    cdef int strength, picks = expedition_level(space)
    cdef float total
    if part == MAY_FURNISH or part == MAY_DWELLING:
        total = best_tile(pricing, tiles_for(pricing.config, part))
        return total + (child_worth(pricing) if space == URGENT_WISH_FOR_CHILDREN
                        and player.headcount < MAX_PEOPLE - 1 else 0)
    if not can_do(pricing.config, pricing.state, player, person, part):
        return lowest_worth()
    total = bonus_worth(pricing, space, earns_bonus(part))
    if part < MAY_FURNISH:
        total += building_worth(pricing, part, False)
    elif part == MAY_GROW:
        total += child_worth(pricing)
    elif part == MAY_FORGE:
        strength = strongest_forging(pricing.config, player, person)
        total += weapon_worth(pricing, strength)
        total += expedition_worth(pricing, strength, picks + repeats_at(space))
    elif part == MAY_EXPEDITION:
        total += expedition_worth(pricing, person.strength, picks + repeats_at(space))
    elif part == MAY_SOW:
        total += sowing_worth(pricing, space == SLASH_AND_BURN)
    elif part == MAY_SELL_ORE:
        total += price(pricing, ORE, -ORE_SOLD)
        total *= min(player.stock[<int>ORE] // ORE_SOLD, 1 + repeats_at(space))
    return total


cdef inline bint has_stronger_at_home(const Pricing* pricing) noexcept nogil:
    cdef const Person* other
    cdef int index
    for index in range(pricing.player.headcount):
        other = &pricing.player.people[index]
        if other.post == HOME and other.strength > pricing.person.strength:
            return True
    return False


cdef inline float space_worth(Pricing* pricing, int space) noexcept nogil:
    cdef const Player* player = pricing.player
    cdef uint64_t parts = parts_of(space) & ~(MAY_TAKE | MAY_BUY)
    cdef bint either = is_either_or(pricing.config, player, space)
    cdef float value, chosen = 0, total = pricing.params.space[space]
    cdef int part, extra_room = 0
    while parts:
        part = 1 << pop(&parts)
        value = part_worth(pricing, space, part)
        if value > 0:
            chosen = max(chosen, value) if either else chosen + value
            extra_room += 4 if part == MAY_LARGE_PASTURE else 2 * (part == MAY_SMALL_PASTURE)
    if space == STARTING_PLAYER and pricing.state.starter != pricing.state.seat:
        total += pricing.params.starting
    if has(expedition_spaces(), space) and has_stronger_at_home(pricing):
        total -= pricing.params.leave_to_stronger * (expedition_level(space) + repeats_at(space))
    return (total + chosen + piles_worth(pricing, space, extra_room)
            + bonus_worth(pricing, space, bonuses_on_arrival(player, space)))
