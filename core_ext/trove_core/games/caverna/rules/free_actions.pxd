# Conversions, ruby purchases and the trades of furnishing tiles (C46 to C48, F7, F8).
#
# They always run out. Food buys nothing without a ruby, only Gemfruits give rubies, and the one
# circle, gold to building goods and back, needs two tiles that cannot work together (C63).
from libc.stdint cimport uint64_t

from trove_core.bits cimport bit, pop
from trove_core.games.caverna.rules.board cimport single_sites
from trove_core.games.caverna.rules.config cimport Config
from trove_core.games.caverna.rules.landscape cimport single_part
from trove_core.games.caverna.rules.state cimport (
    Listing, Player, State, active, drop, listing, offer, offer_each, on_expedition, owns, push,
    span, top,
)
from trove_core.games.caverna.rules.stock cimport farm_animals, gain
from trove_core.games.caverna.vocabulary cimport (
    BEER_PARLOR, BLACKSMITHING_PARLOR, BOAR, CATTLE, CAVERN, CONVERT, COOKING_CAVE, DISARM, DOG,
    DONKEY, FIELD, FOOD, FOR_FOOD, GEMFRUIT, GOLD, GOODS, GRAIN, HUNTING_PARLOR, INTO_RUBY,
    INTO_VEGETABLE, MEADOW, MUSHROOM, ORE, PAIR, PEACEFUL_CAVE, RUBY, SHEEP, SLAUGHTERING_CAVE,
    SPARE_PART_STORAGE, SPEND_GOLD, SPEND_RUBY, TO_BUILD, TO_MAKE_ROOM, TO_SPEND_GOLD, TRADE,
    TRADER, TUNNEL, USE, VEGETABLE, WOOD,
)
from trove_core.rules cimport Action, action_of, arguments_of, kind_of


cdef struct Deal:
    int count
    int goods[4]
    int amounts[4]          # negative for what is paid


cdef inline void add_term(Deal* deal, int good, int amount) noexcept nogil:
    deal.goods[deal.count] = good
    deal.amounts[deal.count] = amount
    deal.count += 1


cdef inline void conversion_terms(const Config* config, const Player* player, int arguments,
                                  Deal* deal) noexcept nogil:
    cdef int good = arguments & 15, amount = 2 if arguments & PAIR else 1
    cdef int food = config.food_values[good] * amount + (amount == 2)
    add_term(deal, good, -amount)
    if arguments & (INTO_RUBY | INTO_VEGETABLE):
        add_term(deal, RUBY if good == GEMFRUIT else VEGETABLE, 1)
    else:
        add_term(deal, FOOD, food + amount * (good >= SHEEP and owns(player, SLAUGHTERING_CAVE)))


cdef inline void tile_terms(int arguments, Deal* deal) noexcept nogil:
    cdef int good, tile = arguments & 63, sign = 1 if tile == TRADER else -1
    if tile == TRADER or tile == SPARE_PART_STORAGE:
        add_term(deal, GOLD, -2 * sign)
        for good in range(WOOD, ORE + 1):
            add_term(deal, good, sign)
    elif tile == COOKING_CAVE:
        add_term(deal, GRAIN, -1)
        add_term(deal, VEGETABLE, -1)
        add_term(deal, FOOD, 5)
    elif tile == HUNTING_PARLOR:
        add_term(deal, BOAR, -2)
        add_term(deal, GOLD, 2)
        add_term(deal, FOOD, 2)
    elif tile == BEER_PARLOR:
        add_term(deal, GRAIN, -2)
        add_term(deal, FOOD if arguments & FOR_FOOD else GOLD, 4 if arguments & FOR_FOOD else 3)
    else:
        add_term(deal, RUBY, -1)
        add_term(deal, ORE, -1)
        add_term(deal, GOLD, 2)
        add_term(deal, FOOD, 1)


cdef inline void terms_of(const Config* config, const Player* player, Action action,
                          Deal* deal) noexcept nogil:
    # The goods that change hands. In SPEND_RUBY, a single tile is GOODS plus its terrain.
    cdef int kind = kind_of(action), arguments = arguments_of(action)
    deal.count = 0
    if kind == CONVERT:
        conversion_terms(config, player, arguments, deal)
    elif kind == USE:
        tile_terms(arguments, deal)
    elif kind == SPEND_GOLD:
        add_term(deal, GOLD, -arguments)
        add_term(deal, FOOD, arguments - 1)
    elif kind == DISARM:
        add_term(deal, FOOD, player.people[arguments].strength)
    else:
        add_term(deal, RUBY, -2 if arguments == GOODS + CAVERN else -1)
        if arguments == CATTLE:
            add_term(deal, FOOD, -1)
        if arguments < GOODS:
            add_term(deal, arguments, 1)


cdef inline void list_slaughters(const Player* player, Listing* out) noexcept nogil:
    cdef int good
    for good in range(SHEEP, CATTLE + 1):
        if player.stock[good]:
            offer(out, CONVERT, good)
    if player.stock[<int>DONKEY] >= 2:
        offer(out, CONVERT, DONKEY | PAIR)


cdef inline void list_ruby_purchases(const Config* config, const Player* player,
                                     Listing* out) noexcept nogil:
    cdef uint64_t wares = span(WOOD, ORE) | span(GRAIN, VEGETABLE) | span(DOG, BOAR)
    if config.settings.ruby_buys_gold:
        wares |= bit(GOLD)
    if player.stock[<int>FOOD]:
        wares |= bit(CATTLE)
    if single_sites(player, MEADOW):
        wares |= bit(GOODS + MEADOW)
    if single_sites(player, FIELD):
        wares |= bit(GOODS + FIELD)
    if single_sites(player, TUNNEL):
        wares |= bit(GOODS + TUNNEL) | <uint64_t>(player.stock[<int>RUBY] >= 2) << GOODS + CAVERN
    offer_each(out, SPEND_RUBY, wares)


cdef inline void list_tile_trades(const State* state, Listing* out) noexcept nogil:
    cdef const Player* player = active(state)
    cdef uint64_t tiles = player.tiles & (
        bit(TRADER) | bit(COOKING_CAVE) | span(HUNTING_PARLOR, BLACKSMITHING_PARLOR)
        | bit(SPARE_PART_STORAGE)
    )
    cdef Deal deal
    cdef int tile, index
    cdef bint affordable
    while tiles:
        tile = pop(&tiles)
        deal.count = 0
        tile_terms(tile, &deal)
        affordable = True
        for index in range(deal.count):
            affordable &= player.stock[deal.goods[index]] + deal.amounts[index] >= 0
        if affordable:
            offer(out, USE, tile)
            if tile == BEER_PARLOR:
                offer(out, USE, tile | FOR_FOOD)
    if owns(player, PEACEFUL_CAVE):
        for index in range(player.headcount):
            if player.people[index].strength and not (
                index == state.actor and on_expedition(state)
            ):
                offer(out, DISARM, index)


cdef inline void list_free_actions(const Config* config, const State* state,
                                   Listing* out) noexcept nogil:
    cdef const Player* player = active(state)
    cdef int good
    if player.stock[<int>RUBY]:
        offer(out, CONVERT, RUBY)
        list_ruby_purchases(config, player, out)
    if player.stock[<int>GOLD] >= 2:
        offer(out, CONVERT, GOLD)
    for good in range(GRAIN, MUSHROOM + 1):
        if player.stock[good]:
            offer(out, CONVERT, good)
            if good >= GEMFRUIT:
                offer(out, CONVERT, good | (INTO_RUBY if good == GEMFRUIT else INTO_VEGETABLE))
    list_slaughters(player, out)
    list_tile_trades(state, out)


cdef inline void offer_trade(const State* state, Listing* out) noexcept nogil:
    # The one step that all free actions sit behind, if there is any.
    cdef const Player* player = active(state)
    cdef Action[16] actions
    cdef Listing trades = listing(actions)
    cdef bint edible = (
        player.stock[<int>RUBY] | player.stock[<int>GOLD] >> 1 | player.stock[<int>GRAIN]
        | player.stock[<int>VEGETABLE] | player.stock[<int>GEMFRUIT] | player.stock[<int>MUSHROOM]
        | farm_animals(player)
    ) != 0
    if not edible:
        list_tile_trades(state, &trades)
    if edible or trades.count:
        offer(out, TRADE, 0)


cdef inline void take_free_action(const Config* config, State* state, Action action) noexcept nogil:
    cdef Player* player = active(state)
    cdef int index, arguments = arguments_of(action)
    cdef Deal deal
    if top(state).kind != TO_MAKE_ROOM:
        drop(state)
    if action == action_of(CONVERT, GOLD):
        push(state, TO_SPEND_GOLD, 0)
        return
    terms_of(config, player, action, &deal)
    for index in range(deal.count):
        if deal.amounts[index] > 0:
            gain(player, deal.goods[index], deal.amounts[index])
        else:
            player.stock[deal.goods[index]] += deal.amounts[index]
    if kind_of(action) == DISARM:
        player.people[arguments].strength = 0
    elif kind_of(action) == SPEND_RUBY and arguments > GOODS:
        push(state, TO_BUILD, 0).parts = single_part(arguments - GOODS)
