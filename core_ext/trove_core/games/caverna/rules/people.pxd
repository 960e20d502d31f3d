# A player's people: room for them, their order of work, and their weapons.
from trove_core.games.caverna.rules.config cimport Config
from trove_core.games.caverna.rules.state cimport Person, Player, owns
from trove_core.games.caverna.vocabulary cimport (
    ADDITIONAL_DWELLING, ADVENTURER, BLACKSMITH, GOBLIN, HOME, IDLE, MAX_EXPERIENCED, MAX_FORGED,
    MAX_PEOPLE, MAX_STRENGTH, ORE,
)


cdef inline bint has_goblin(const Player* player) noexcept nogil:
    cdef int index
    for index in range(2, player.headcount):
        if player.people[index].kind == GOBLIN:
            return True
    return False


cdef inline int dwarfs_for_tiles(const Config* config, const Player* player) noexcept nogil:
    # F1, F3
    return player.headcount - (not config.settings.goblin_counts_for_tiles and has_goblin(player))


cdef inline int armed_for_tiles(const Config* config, const Player* player) noexcept nogil:
    cdef int index, armed = 0
    for index in range(player.headcount):
        if player.people[index].kind != GOBLIN or config.settings.goblin_counts_for_tiles:
            armed += player.people[index].strength > 0
    return armed


cdef inline bint has_spare_room(const Player* player) noexcept nogil:
    # F2, A11: the Additional dwelling houses the sixth person and no other.
    if player.headcount == MAX_PEOPLE - 1 and owns(player, ADDITIONAL_DWELLING):
        return True
    return player.headcount < min(player.room, MAX_PEOPLE)


cdef inline bint can_grow(const Player* player) noexcept nogil:
    # C15, A11
    return has_spare_room(player) and (
        player.headcount < MAX_PEOPLE - 1 or owns(player, ADDITIONAL_DWELLING) or has_goblin(player)
    )


cdef inline void add_person(Player* player, int kind) noexcept nogil:
    # C15, F3: neither a child nor the Goblin works in the round that it comes.
    cdef Person* person = &player.people[player.headcount]
    player.headcount += 1
    person.kind = kind
    person.post = IDLE
    person.newborn = kind != GOBLIN


cdef inline int rank(const Person* person) noexcept nogil:
    # C10, F4: people go out in rising rank.
    return MAX_EXPERIENCED + 1 if person.kind == GOBLIN else person.strength


cdef inline int next_out(const Player* player) noexcept nogil:
    # The person whose turn it is, or -1 if nobody is at home.
    cdef int index, first = -1
    for index in range(player.headcount):
        if player.people[index].post == HOME and (
            first < 0 or rank(&player.people[index]) < rank(&player.people[first])
        ):
            first = index
    return first


cdef inline int ore_off_forging(const Config* config, const Player* player,
                                const Person* person) noexcept nogil:
    # C59, F6
    return 2 * owns(player, BLACKSMITH) - (
        config.settings.goblin_extra_ore if person.kind == GOBLIN else 0
    )


cdef inline int strongest_forging(const Config* config, const Player* player,
                                  const Person* person) noexcept nogil:
    # C39. Not positive if this person cannot forge.
    if person.strength:
        return 0
    return min(player.stock[<int>ORE] + ore_off_forging(config, player, person), MAX_FORGED)


cdef inline void forge(const Config* config, Player* player, Person* person,
                       int strength) noexcept nogil:
    player.stock[<int>ORE] -= max(strength - ore_off_forging(config, player, person), 0)
    person.strength = strength


cdef inline int strength_limit(const Player* player, const Person* person) noexcept nogil:
    # C41, A8
    cdef int index
    if person.kind != ADVENTURER:
        return MAX_STRENGTH
    for index in range(player.headcount):
        if player.people[index].strength > MAX_STRENGTH and &player.people[index] != person:
            return MAX_STRENGTH
    return MAX_EXPERIENCED


cdef inline void strengthen(const Player* player, Person* person, int amount) noexcept nogil:
    if person.strength:
        person.strength = min(person.strength + amount, strength_limit(player, person))


cdef inline void strengthen_all(Player* player, int actor) noexcept nogil:
    # C42. The order is that of A8: the one at work, those at home, and then the rest.
    cdef int index
    strengthen(player, &player.people[actor], 1)
    for index in range(player.headcount):
        if player.people[index].post == HOME:
            strengthen(player, &player.people[index], 1)
    for index in range(player.headcount):
        if player.people[index].post != HOME and index != actor:
            strengthen(player, &player.people[index], 1)


cdef inline void gain_experience(Player* player, int actor, bint for_all) noexcept nogil:
    # C41, C42: as an expedition ends.
    strengthen(player, &player.people[actor], 1)
    if for_all:
        strengthen_all(player, actor)
