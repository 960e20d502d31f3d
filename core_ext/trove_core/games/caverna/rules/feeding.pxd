# Feeding (C51, C54, F3). In a FEED action, 1 + a good is what one person eats in the Working cave.
from trove_core.games.caverna.rules.board cimport mine_count
from trove_core.games.caverna.rules.config cimport Config
from trove_core.games.caverna.rules.state cimport Listing, Person, Player, offer, owns
from trove_core.games.caverna.vocabulary cimport (
    DONKEY, FEED, FOOD, GOBLIN, HARVEST_SHORT, MAX_STOCK, MINING_CAVE, ORE, WOOD, WORKING_CAVE,
)


cdef inline int appetite(const Config* config, const Person* person, int harvest) noexcept nogil:
    if harvest == HARVEST_SHORT or person.newborn:
        return 1
    return config.settings.goblin_food if person.kind == GOBLIN else 2


cdef inline int food_due(const Config* config, const Player* player, int harvest,
                         bint working) noexcept nogil:
    cdef int index, eats, food = 0, most = 0
    for index in range(player.headcount):
        eats = appetite(config, &player.people[index], harvest)
        food += eats
        if player.people[index].kind != GOBLIN or config.settings.goblin_counts_for_tiles:
            most = max(most, eats)
    if working:
        food -= most
    if owns(player, MINING_CAVE):
        food -= min(player.stock[<int>DONKEY], mine_count(player))
    return max(food, 0)


cdef inline int ration_of(int good) noexcept nogil:
    return 2 if good == ORE else 1


cdef inline void list_meals(const Player* player, Listing* out) noexcept nogil:
    cdef int good
    offer(out, FEED, 0)
    if owns(player, WORKING_CAVE):
        for good in range(WOOD, ORE + 1):
            if player.stock[good] >= ration_of(good):
                offer(out, FEED, 1 + good)


cdef inline void feed(const Config* config, Player* player, int harvest, int meal) noexcept nogil:
    cdef int due = food_due(config, player, harvest, meal != 0)
    cdef int paid = min(due, player.stock[<int>FOOD])
    if meal:
        player.stock[meal - 1] -= ration_of(meal - 1)
    player.stock[<int>FOOD] -= paid
    player.begging = min(player.begging + due - paid, <int>MAX_STOCK)
