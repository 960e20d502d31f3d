# What the policy network sees of a decision and of each action.
from trove_core.bits cimport size
from trove_core.features cimport Writer, coarse, put, put_if, writer_at
from trove_core.games.caverna cimport vocabulary as v
from trove_core.games.caverna.features.solo cimport (
    SOLO_CONTEXT_ROWS, SOLO_POLICY_ROWS, put_solo_action, put_solo_context,
)
from trove_core.games.caverna.features.value cimport (
    STRENGTHS, food_to_spare, fullness, people_at_home, table_kind,
)
from trove_core.games.caverna.rules.board cimport empty_fields, forest, has_pair, mountain, printed
from trove_core.games.caverna.rules.config cimport Config
from trove_core.games.caverna.rules.expedition cimport good_in
from trove_core.games.caverna.rules.furnishing cimport free_sites
from trove_core.games.caverna.rules.landscape cimport cell_of, terrain_of
from trove_core.games.caverna.rules.people cimport armed_for_tiles, can_grow
from trove_core.games.caverna.rules.placing cimport person_to_place
from trove_core.games.caverna.rules.scoring cimport end_bonus
from trove_core.games.caverna.rules.state cimport Cells, Person, Player, State, Task, active, top
from trove_core.rules cimport (
    ACTION_FEATURES, CONTEXT_FEATURES, Action, Feature, arguments_of, kind_of,
)


cdef enum:
    FIRST_ACTION_ROW = 480      # the context's rows come before
    FIRST_SOLO_POLICY_ROW = 2384
    POLICY_ROWS = FIRST_SOLO_POLICY_ROW + SOLO_POLICY_ROWS
    KINDS = v.END + 1
    STAGES = 5
    WARES = v.GOODS + v.TERRAINS


cdef inline int stage_of(const State* state) noexcept nogil:
    # From 0 to 4. They grow shorter, since good play changes fastest near the end.
    return (state.round > 3) + (state.round > 7) + (state.round > 10) + (state.round > 11)


cdef inline void put_context(const Config* config, const State* state, const Person* person,
                             Feature* context) noexcept nogil:
    cdef Writer out = writer_at(context, CONTEXT_FEATURES, 1)
    cdef const Player* player = active(state)
    cdef const Task* task = top(state)
    cdef Cells bare = player.cells[<int>v.BARE] & printed()
    cdef int good, herds = 0
    for good in range(v.SHEEP, v.CATTLE + 1):
        herds = 3 * herds + min(player.stock[good], 2)
    put(&out, task.kind, v.TO_STRENGTHEN + 1)
    put_if(&out, state.tasks[0].kind == v.TO_WORK, state.tasks[0].subject, v.SPACES)
    put_if(&out, task.kind == v.TO_LOOT, task.count, 5)
    put_if(&out, task.kind == v.TO_SITE,
           (task.subject > v.ADDITIONAL_DWELLING) + (task.subject == v.STATE_PARLOR), 3)
    put(&out, state.round - 1, v.LAST_ROUND)
    put(&out, table_kind(config, state.seat), 8)
    put(&out, person.strength + STRENGTHS * (person.kind == v.GOBLIN), 2 * STRENGTHS)
    for good in range(<int>v.GEMFRUIT):
        put(&out, coarse(player.stock[good]), 12)
    put(&out, food_to_spare(config, state, player) + 10, 16)
    put(&out, 3 * (player.headcount - 2) + can_grow(player) + (player.room > player.headcount + 1),
        15)
    put(&out, 4 * people_at_home(player) + min(armed_for_tiles(config, player), 3), 28)
    put(&out, 4 * min(size(free_sites(player)), 3) + has_pair(player.cells[<int>v.TUNNEL])
        + 2 * (player.cells[<int>v.DEEP_TUNNEL] != 0), 16)
    put(&out, 4 * min(size(empty_fields(player)), 3) + min(size(player.cells[<int>v.MEADOW]), 3),
        16)
    put(&out, 6 * (size(bare & forest()) // 2) + size(bare & mountain()) // 2, 42)
    put(&out, herds, 81)
    put(&out, size(player.cells[<int>v.SMALL_PASTURE] | player.cells[<int>v.LARGE_PASTURE]), 7)
    if config.seat_count == 1:
        out.row = FIRST_SOLO_POLICY_ROW
        put_solo_context(state, people_at_home(player), &out)


cdef inline void put_space(const State* state, const Person* person, bint applies, int space,
                           Writer* out) noexcept nogil:
    put_if(out, applies, STAGES * space + stage_of(state), STAGES * v.SPACES)
    put_if(out, applies, 6 * space + fullness(state, space) if applies else 0, 6 * v.SPACES)
    put_if(out, applies, 3 * space + (person.strength > 0) + (person.strength > 9), 3 * v.SPACES)


cdef inline int good_of(int kind, int argument) noexcept nogil:
    # The good that an action gains or spends, or -1.
    if kind == v.LOOT:
        return good_in(argument)
    if kind in (v.CONVERT, v.BUY, v.SOW, v.DISCARD):
        return argument & 15
    return argument if kind == v.SPEND_RUBY and argument < v.GOODS else -1


cdef inline void put_wares(const Config* config, const State* state, int kind, int argument,
                           Writer* out) noexcept nogil:
    cdef const Player* player = active(state)
    cdef int stage = stage_of(state), good = good_of(kind, argument)
    cdef bint spent = kind in (v.CONVERT, v.SOW, v.DISCARD), furnished = kind == v.FURNISH
    put_if(out, furnished, STAGES * argument + stage, STAGES * v.TILES)
    put_if(out, furnished, coarse(end_bonus(config, player, argument)) if furnished else 0, 13)
    put_if(out, kind == v.LOOT, STAGES * argument + stage, STAGES * v.LOOT_ITEMS)
    put_if(out, kind == v.SPEND_RUBY, 2 * argument + (stage > 2), 2 * WARES)
    put_if(out, kind == v.CONVERT, good + v.GOODS * (argument > 15), 2 * v.GOODS)
    put_if(out, kind in (v.BUY, v.SOW), good + v.GOODS * (kind == v.SOW), 2 * v.GOODS)
    put_if(out, kind == v.USE, argument, v.TILES + 1)    # the last is the Beer parlor's food
    put_if(out, good >= 0, 12 * good + 6 * spent + min(player.stock[max(good, 0)], 5),
           12 * v.GOODS)


cdef inline void put_cells(int kind, int argument, Writer* out) noexcept nogil:
    # A cell is in the forest or in the mountain, so two terrains can share a row.
    cdef int halves = argument if kind == v.LAY else 0, terrain
    for _ in range(2):
        terrain = terrain_of(halves)
        put_if(out, halves, 3 * cell_of(halves) + (terrain in (v.FIELD, v.TUNNEL))
               + 2 * (terrain >= v.DEEP_TUNNEL), 3 * v.CELLS)
        halves >>= v.HALF_BITS
    put_if(out, kind == v.LAY, 2 * terrain_of(argument) + (argument >> v.HALF_BITS != 0),
           2 * v.TERRAINS)
    put_if(out, kind in (v.FENCE, v.AT), argument & 63, v.CELLS)
    put_if(out, kind == v.FENCE, argument >> 6 != 0, 2)
    put_if(out, kind == v.STABLE, argument, v.CELLS)


cdef inline void action_features(const Config* config, const State* state, const Action* actions,
                                 int count, Feature* context, Feature* features) noexcept nogil:
    cdef const Player* player = active(state)
    cdef const Person* person = &player.people[
        person_to_place(state) if state.tasks[0].kind == v.TO_PLACE else state.actor]
    cdef int index, kind, argument
    cdef Writer out
    put_context(config, state, person, context)
    for index in range(count):
        kind, argument = kind_of(actions[index]), arguments_of(actions[index])
        out = writer_at(features + index * ACTION_FEATURES, ACTION_FEATURES - 1, FIRST_ACTION_ROW)
        put(&out, STAGES * kind + stage_of(state), STAGES * KINDS)
        put_space(state, person, kind in (v.PLACE, v.IMITATE, v.KEEP), argument, &out)
        put_wares(config, state, kind, argument, &out)
        put_cells(kind, argument, &out)
        put_if(&out, kind == v.FORGE, argument - 1, v.MAX_FORGED)
        put_if(&out, kind == v.CALL, player.people[argument].strength // 2 if kind == v.CALL else 0,
               9)
        put_if(&out, kind == v.BREED, argument, 16)
        put_if(&out, kind in (v.CHOOSE, v.FEED), argument + 2 * (kind == v.FEED), 6)
        if config.seat_count == 1:
            out.row = FIRST_SOLO_POLICY_ROW + SOLO_CONTEXT_ROWS
            put_solo_action(state, actions[index], &out)
