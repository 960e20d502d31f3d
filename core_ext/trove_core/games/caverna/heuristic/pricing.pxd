# The script's prices: what goods are worth to the mover now, in points.
from libc.stdint cimport int16_t, uint64_t
from libc.string cimport memcpy

from trove_core.bits cimport size
from trove_core.games.caverna.rules.breeding cimport litter_fits
from trove_core.games.caverna.rules.config cimport Config
from trove_core.games.caverna.rules.crops cimport crop_total
from trove_core.games.caverna.rules.feeding cimport food_due, ration_of
from trove_core.games.caverna.rules.furnishing cimport yellow_tiles
from trove_core.games.caverna.rules.housing cimport Housing, find_housing, holds
from trove_core.games.caverna.rules.people cimport armed_for_tiles, has_spare_room
from trove_core.games.caverna.rules.placing cimport person_to_place
from trove_core.games.caverna.rules.state cimport Person, Player, State, active, owns
from trove_core.games.caverna.vocabulary cimport (
    CATTLE, DOG, DOG_SCHOOL, FODDER_CHAMBER, FOOD, FOOD_CHAMBER, GEMFRUIT, GOLD, GOODS, GRAIN,
    HARVEST_FULL, LOOT_ITEMS, MAX_PEOPLE, MILKING_PARLOR, MUSHROOM, ORE, ORE_STORAGE, RUBY, SEAM,
    SHEEP, SPACES, STONE, STONE_STORAGE, TERRAINS, TILES, TO_BREED, TO_FEED, TO_FINISH, TO_PLACE,
    TREASURE_CHAMBER, VEGETABLE, WEAVING_PARLOR, WOOD, WORKING_CAVE,
)


cdef enum:
    PARLOR_CELL = 29    # (4, 2), where the State parlor can have four dwellings beside it


# The script's parameters for one round. They are tuned by play, and script.toml explains each.
cdef struct ScriptParams:
    float spare[GOODS]
    float wanted[GOODS]
    float urgent[GOODS]
    float seed[4]
    float terrain[TERRAINS]
    float scarce[TERRAINS]
    float tile[TILES]
    float space[SPACES]
    float hunger
    float hoard
    float cull
    float trade
    float child
    float child_per_person
    float child_hunger
    float room
    float room_to_spare
    float end_bonus
    float last_cavern
    float stable
    float stable_in_pasture
    float stable_when_crowded
    float weapon
    float weapon_per_armed
    float strength
    float practice
    float leave_to_stronger
    float newborn_animal
    float treasure
    float goblin
    float near_prize
    float matching
    float stranding
    float parlor_plan
    float starting


cdef struct Pricing:
    const Config* config
    const State* state
    const Player* player
    const Person* person
    const ScriptParams* params
    # A good's first `urgent` pieces are worth all three prices, and its first `wanted` two.
    float spare_price[GOODS]
    float wanted_price[GOODS]
    float urgent_price[GOODS]
    int wanted[GOODS]
    int urgent[GOODS]
    int shortage        # food that would be lacking at the next feeding, with everything eaten
    bint breeding       # whether breeding comes before anything else can happen
    bint housing_known
    Housing housing
    int crowded         # whether some pair has no room to breed, or -1 if not yet known
    uint64_t loot_known  # the loot items whose worth is known
    float loot[LOOT_ITEMS]


cdef inline int food_value(const Pricing* pricing, int good) noexcept nogil:
    return 1 if good == FOOD or good == GOLD else pricing.config.food_values[good]


cdef inline void price_for_scoring(Pricing* pricing) noexcept nogil:
    cdef int good
    for good in range(GOODS):
        pricing.spare_price[good] = good >= RUBY and good != FOOD
        pricing.wanted_price[good] = 0
        pricing.urgent_price[good] = pricing.config.points.missing_animal * (good >= SHEEP)
    pricing.spare_price[<int>GRAIN] = crop_total(pricing.player, GRAIN) % 2 == 0
    pricing.spare_price[<int>GEMFRUIT] = pricing.config.settings.gemfruit_points
    pricing.spare_price[<int>MUSHROOM] = pricing.config.settings.mushroom_points


cdef inline void price_end_bonuses(Pricing* pricing, float share) noexcept nogil:
    # The goods that the player's yellow tiles score.
    cdef const Player* player = pricing.player
    cdef float* prices = pricing.spare_price
    cdef int good, surplus
    prices[<int>STONE] += share * owns(player, STONE_STORAGE)
    prices[<int>ORE] += share * owns(player, ORE_STORAGE) / 2
    prices[<int>RUBY] += share * owns(player, TREASURE_CHAMBER)
    prices[<int>SHEEP] += share * owns(player, WEAVING_PARLOR) / 2
    prices[<int>CATTLE] += share * owns(player, MILKING_PARLOR)
    if owns(player, FODDER_CHAMBER):
        for good in range(SHEEP, CATTLE + 1):
            prices[good] += share / 3
    if owns(player, FOOD_CHAMBER):
        surplus = crop_total(player, GRAIN) - crop_total(player, VEGETABLE)
        prices[<int>GRAIN] += share * (2 * (surplus < 0) + (surplus == 0))
        prices[<int>VEGETABLE] += share * (2 * (surplus > 0) + (surplus == 0))


cdef inline int next_food_due(const Config* config, const State* state) noexcept nogil:
    cdef const Player* player = active(state)
    cdef bint working = owns(player, WORKING_CAVE) and (
        player.stock[<int>WOOD] or player.stock[<int>STONE]
        or player.stock[<int>ORE] >= ration_of(ORE)
    )
    return food_due(config, player, state.harvest, working)


cdef inline void set_prices(const Config* config, const State* state, const ScriptParams* params,
                            Pricing* pricing) noexcept nogil:
    cdef const Player* player = active(state)
    cdef int good, base = state.tasks[0].kind, due = next_food_due(config, state)
    cdef bint cramped = player.headcount < MAX_PEOPLE - 1 and not has_spare_room(player)
    pricing.config = config
    pricing.state = state
    pricing.player = player
    pricing.person = &player.people[person_to_place(state) if base == TO_PLACE else state.actor]
    pricing.params = params
    pricing.housing_known = False
    pricing.crowded = -1
    pricing.loot_known = 0
    pricing.breeding = base == TO_BREED or (base == TO_FEED and state.tasks[0].flag)
    memcpy(pricing.spare_price, params.spare, sizeof(params.spare))
    memcpy(pricing.wanted_price, params.wanted, sizeof(params.wanted))
    memcpy(pricing.urgent_price, params.urgent, sizeof(params.urgent))
    pricing.shortage = due
    for good in range(GOODS):
        pricing.wanted[good] = 2
        pricing.urgent[good] = 1
        pricing.shortage -= player.stock[good] * food_value(pricing, good)
    pricing.wanted[<int>WOOD] = pricing.wanted[<int>ORE] = 8
    pricing.wanted[<int>STONE] = 5
    pricing.wanted[<int>FOOD] = 2 * due
    pricing.urgent[<int>WOOD] = 4 * cramped
    pricing.urgent[<int>STONE] = 3 * cramped
    pricing.urgent[<int>ORE] = 8 * (armed_for_tiles(config, player) == 0)
    pricing.urgent[<int>FOOD] = due
    if state.harvest >= HARVEST_FULL:
        pricing.shortage -= size(player.sown)
    if base >= TO_FEED:
        pricing.shortage = -1000    # feeding has its own reckoning
    if base == TO_FINISH:
        price_for_scoring(pricing)
    if player.tiles & yellow_tiles():
        price_end_bonuses(pricing, 1 if base == TO_FINISH else params.hoard)


cdef inline float price(const Pricing* pricing, int good, int change) noexcept nogil:
    # Of gaining or losing this many, leaving room for animals aside.
    cdef int have = pricing.player.stock[good], then = have + change
    cdef int wanted = pricing.wanted[good], urgent = pricing.urgent[good]
    cdef int relief = (max(pricing.shortage, 0)
                       - max(pricing.shortage - change * food_value(pricing, good), 0))
    return (pricing.spare_price[good] * change
            + pricing.wanted_price[good] * (min(then, wanted) - min(have, wanted))
            + pricing.urgent_price[good] * (min(then, urgent) - min(have, urgent))
            + pricing.params.hunger * relief)


cdef inline const Housing* housing_of(Pricing* pricing) noexcept nogil:
    if not pricing.housing_known:
        find_housing(pricing.config, pricing.player, &pricing.housing)
        pricing.housing_known = True
    return &pricing.housing


cdef inline int room_for(Pricing* pricing, int good, int most) noexcept nogil:
    # How many more of this animal would fit, up to `most`.
    cdef int16_t[4] herd
    cdef int more
    memcpy(herd, &pricing.player.stock[<int>SHEEP], sizeof(herd))
    for more in range(most):
        herd[good - SHEEP] += 1
        if not holds(housing_of(pricing), herd):
            return more
    return most


cdef inline bint is_crowded(Pricing* pricing) noexcept nogil:
    # Whether one more of each kind that the player has would not fit.
    cdef int kind, kinds = 0
    if pricing.crowded < 0:
        for kind in range(4):
            kinds |= (pricing.player.stock[SHEEP + kind] > 0) << kind
        pricing.crowded = not litter_fits(housing_of(pricing), pricing.player, kinds)
    return pricing.crowded


cdef inline float herd_worth(Pricing* pricing, int good, int count, int extra_room) noexcept nogil:
    cdef int kept = min(room_for(pricing, good, count) + extra_room, count)
    return (price(pricing, good, kept)
            + price(pricing, FOOD, (count - kept) * food_value(pricing, good)))


cdef inline float worth(Pricing* pricing, int good, int change) noexcept nogil:
    if good >= SHEEP and change > 0:
        return herd_worth(pricing, good, change, 0)
    if good >= SHEEP and pricing.breeding and pricing.player.stock[good] + change >= 2:
        if not room_for(pricing, good, 1):
            return price(pricing, good, change) + pricing.params.cull
    if good == STONE and change > 0 and owns(pricing.player, SEAM):
        return price(pricing, STONE, change) + price(pricing, ORE, change)
    if good == DOG and owns(pricing.player, DOG_SCHOOL):
        return price(pricing, DOG, change) + price(pricing, WOOD, change)
    return price(pricing, good, change)
