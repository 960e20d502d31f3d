# The dispatcher: what the task on top of the stack allows, and what each action does.
from libc.string cimport memset

from trove_core.games.caverna.rules.breeding cimport breed, litters
from trove_core.games.caverna.rules.chance cimport is_chance
from trove_core.games.caverna.rules.config cimport Config
from trove_core.games.caverna.rules.crops cimport list_seeds, sow
from trove_core.games.caverna.rules.expedition cimport (
    end_expedition, fetch, loot_sources, lootable, pick_loot,
)
from trove_core.games.caverna.rules.feeding cimport feed, list_meals
from trove_core.games.caverna.rules.free_actions cimport (
    list_free_actions, list_slaughters, offer_trade, take_free_action,
)
from trove_core.games.caverna.rules.furnishing cimport (
    free_sites, furnish, list_payments, pay, price_of, sites_for,
)
from trove_core.games.caverna.rules.housing cimport animals_fit
from trove_core.games.caverna.rules.people cimport add_person, has_spare_room, strengthen
from trove_core.games.caverna.rules.placing cimport (
    imitable, list_placements, person_to_place, place,
)
from trove_core.games.caverna.rules.rounds cimport (
    begin_feeding, choose_starter, end_harvest, end_turn, next_seat, reveal_card, reveal_marker,
    stock_spaces,
)
from trove_core.games.caverna.rules.spaces cimport list_discards, pile_with, take_piles
from trove_core.games.caverna.rules.state cimport (
    Listing, Player, State, Task, acting, active, drop, listing, offer, offer_each, push, span, top,
)
from trove_core.games.caverna.rules.treasures cimport gain_treasure, list_strengthenings
from trove_core.games.caverna.rules.work cimport begin_work, do_part, list_part, list_work
from trove_core.games.caverna.vocabulary cimport (
    AT, BREED, CALL, CELLS, CHOOSE, CONVERT, DISARM, DONE, DWELLING, END, FEED, FETCH, FORGE,
    FROM_SUPPLY, GOBLIN, GOLD, IDLE, IMITATE, KEEP, LOOT, MARKER, MOST_GOLD_SPENT, PHASE_BREEDING,
    PHASE_FIELDS, PILES, PLACE, REVEAL, RUBY, SOW, SPEND_GOLD, STAY, TO_BREED, TO_BREED_TWO,
    TO_BUILD, TO_CHOOSE, TO_DISCARD, TO_FEED, TO_FETCH, TO_FINISH, TO_HOUSE_GOBLIN, TO_IMITATE,
    TO_KEEP, TO_LOOT, TO_MAKE_ROOM, TO_MARKER, TO_PAY, TO_PLACE, TO_REVEAL, TO_SITE, TO_SOW,
    TO_SPEND_GOLD, TO_START, TO_STRENGTHEN, TO_TRADE, TO_TREASURE, TO_WORK, TRADE,
)
from trove_core.rules cimport CHANCE, OVER, Action, arguments_of, kind_of


cdef inline int mover_of(const State* state) noexcept nogil:
    if not state.depth:
        return OVER
    return CHANCE if is_chance(top(state).kind) else <int>state.seat


cdef inline void list_detail(const Config* config, const State* state, Listing* out) noexcept nogil:
    # The ways to finish a step that has begun.
    cdef const Player* player = active(state)
    cdef const Task* task = top(state)
    cdef int gold, kind = task.kind
    if kind == TO_TRADE:
        list_free_actions(config, state, out)
    elif kind == TO_SPEND_GOLD:
        for gold in range(2, min(player.stock[<int>GOLD], MOST_GOLD_SPENT) + 1):
            offer(out, SPEND_GOLD, gold)
    elif kind == TO_DISCARD:
        list_discards(config, state, task.subject, out)
    elif kind == TO_BUILD:
        list_part(config, state, task, task.parts, out)
    elif kind == TO_SOW:
        list_seeds(config, player, task, out)
        offer(out, DONE, 0)
    elif kind == TO_SITE:
        offer_each(out, AT, sites_for(player, task.subject))
    elif kind == TO_PAY:
        list_payments(player, acting(state), price_of(config, task.subject, task.flag), out)
    elif kind == TO_FETCH:
        offer_each(out, FETCH, loot_sources(config, state, task.subject))
        if not out.count:
            offer(out, FETCH, FROM_SUPPLY)
    elif kind == TO_BREED_TWO:
        offer_each(out, BREED, litters(config, player, True))
    elif kind == TO_HOUSE_GOBLIN:
        offer_each(out, AT, free_sites(player))
        if has_spare_room(player):
            offer(out, DONE, 0)     # A10
    elif kind == TO_STRENGTHEN:
        list_strengthenings(player, out)


cdef inline void list_actions(const Config* config, const State* state,
                              Listing* out) noexcept nogil:
    cdef const Player* player = active(state)
    cdef const Task* task = top(state)
    cdef int kind = task.kind
    if kind == TO_WORK:
        list_work(config, state, task, out)
    elif kind == TO_PLACE:
        list_placements(config, state, out)
    elif kind == TO_IMITATE:
        offer_each(out, IMITATE, imitable(config, state, player, acting(state)))
    elif kind == TO_CHOOSE:
        offer_each(out, CHOOSE, span(PHASE_FIELDS, PHASE_BREEDING))
    elif kind >= TO_TRADE:
        list_detail(config, state, out)
    else:
        if kind == TO_LOOT:
            offer_each(out, LOOT, lootable(config, state, player, acting(state), task.used))
            offer(out, DONE, 0)
        elif kind == TO_MAKE_ROOM:
            list_slaughters(player, out)    # C38
        elif kind == TO_FEED:
            list_meals(player, out)
        elif kind == TO_BREED:
            offer_each(out, BREED, litters(config, player, False))
            if not out.count:
                offer(out, DONE, 0)
        elif kind == TO_KEEP:
            if player.stock[<int>RUBY]:
                offer(out, KEEP, task.subject)
            offer(out, DONE, 0)
        else:
            offer(out, END, 0)
        offer_trade(state, out)     # C46


cdef inline void finish_task(const Config* config, State* state, Action action) noexcept nogil:
    # For the actions that close the task on top.
    cdef Player* player = active(state)
    cdef Task task = top(state)[0]
    cdef int kind = task.kind, argument = arguments_of(action)
    cdef bint declined = kind_of(action) == DONE
    drop(state)
    if kind == TO_WORK:
        end_turn(config, state)
    elif kind == TO_IMITATE:
        begin_work(config, state, argument)
    elif kind == TO_PAY:
        pay(player, price_of(config, task.subject, task.flag), argument)
    elif kind == TO_SITE:
        furnish(state, task.subject, argument)
    elif kind == TO_DISCARD:
        state.piles[task.subject][pile_with(config, state, task.subject, argument)] -= 1
        take_piles(config, state, task.subject)
    elif kind == TO_HOUSE_GOBLIN:
        if not declined:
            furnish(state, DWELLING, argument)
        add_person(player, GOBLIN)
    elif kind == TO_STRENGTHEN:
        strengthen(player, &player.people[argument >> 3], argument & 7)
    elif kind == TO_TREASURE:
        gain_treasure(state, argument)
    elif kind == TO_BREED_TWO:
        breed(player, argument)
    elif kind == TO_CHOOSE:
        begin_feeding(state, argument == PHASE_FIELDS, argument == PHASE_BREEDING)
    elif kind == TO_FEED:
        feed(config, player, state.harvest, argument)
        if task.flag:
            push(state, TO_BREED, 0)
        else:
            end_harvest(config, state)
    elif kind == TO_BREED:
        breed(player, argument)
        end_harvest(config, state)
    elif kind == TO_FINISH:
        if next_seat(config, state):
            push(state, TO_FINISH, 0)
    elif kind == TO_KEEP:
        if declined:
            memset(state.piles[task.subject], 0, PILES)
        else:
            player.stock[<int>RUBY] -= 1
        stock_spaces(config, state, task.subject + 1)
    elif kind == TO_START:
        choose_starter(config, state, argument)
    elif kind == TO_REVEAL:
        reveal_card(config, state, argument)
    elif kind == TO_MARKER:
        reveal_marker(config, state, argument)


cdef inline void perform(const Config* config, State* state, Action action) noexcept nogil:
    cdef int kind = kind_of(action), argument = arguments_of(action), task = top(state).kind
    if kind == PLACE:
        place(config, state, argument)
    elif kind == TRADE:
        push(state, TO_TRADE, 0)
    elif CONVERT <= kind <= DISARM:
        take_free_action(config, state, action)
    elif kind == CALL:
        active(state).stock[<int>RUBY] -= 1
        state.actor = argument
        top(state).flag = True
    elif kind == STAY:
        active(state).people[person_to_place(state)].post = IDLE
        drop(state)
        end_turn(config, state)
    elif kind == FETCH:
        fetch(config, state, argument)
    elif task == TO_LOOT:
        if kind == LOOT:
            pick_loot(state, argument)
        else:
            end_expedition(state)
    elif task == TO_SOW and kind == SOW:
        sow(state, argument & 15, argument >> 4)
    elif task == TO_BUILD or (task == TO_WORK and kind != END):
        do_part(config, state, action)
    else:
        finish_task(config, state, action)


cdef inline bint is_asked_only_if_open(int task) noexcept nogil:
    # These are settled unasked when there is just one way.
    return task in (TO_DISCARD, TO_SOW, TO_SITE, TO_PAY, TO_FETCH, TO_HOUSE_GOBLIN, TO_STRENGTHEN)


cdef inline void settle(const Config* config, State* state, bint housed) noexcept nogil:
    # Does whatever needs no decision. `housed` says that the animals are known to fit.
    cdef Action[CELLS] actions
    cdef Listing only
    cdef int task
    while state.depth:
        task = top(state).kind
        if task >= TO_TRADE:
            if not is_asked_only_if_open(task):
                return
            only = listing(actions)
            list_detail(config, state, &only)
            if only.count > 1:
                return
            perform(config, state, actions[0])
        elif not housed and not animals_fit(config, active(state)):
            if task != TO_MAKE_ROOM:
                push(state, TO_MAKE_ROOM, 0)    # C38
            return
        elif task == TO_MAKE_ROOM:
            housed = True
            drop(state)
        elif task == TO_LOOT and not top(state).count:
            housed = True
            end_expedition(state)
        else:
            return


cdef inline int play(const Config* config, State* state, Action action) noexcept nogil:
    cdef int kind = kind_of(action)
    perform(config, state, action)
    settle(config, state, kind in (END, FEED, BREED, REVEAL, MARKER, FORGE, CALL))
    return mover_of(state)
