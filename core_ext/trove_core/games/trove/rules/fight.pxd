# A fight on the Knight's tile (K7, K8, G7, M3, M6, M7, M9, M10).
from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memset

from trove_core.bits cimport has, lowest, pop
from trove_core.games.trove.actions cimport Choices, Outcomes, choices_in, offer, offer_once, weigh
from trove_core.games.trove.rules.board cimport eggs_on, pieces_on
from trove_core.games.trove.rules.dice cimport dice_showing, roll_sum
from trove_core.games.trove.rules.health cimport ability, hurt, knight_dice
from trove_core.games.trove.rules.purse cimport turn_over
from trove_core.games.trove.rules.routes cimport can_move
from trove_core.games.trove.rules.travel cimport start_travel
from trove_core.games.trove.rules.tribes cimport (
    goblins_in, hidden_cards, leave_board, points_to_kill, remove_card,
)
from trove_core.games.trove.setup cimport Setup
from trove_core.games.trove.state cimport Fight, State, Task, Tribe, finish, push, replace
from trove_core.games.trove.vocabulary cimport (
    ABILITY_BONUS, ABILITY_GOLD, ABILITY_SHIELD, A_DEFEAT, A_DEFEAT_ALL, A_DONE, A_SHOW, A_STAY,
    A_STRIKE, EGGS, FOE_EGG, FOE_WILD, GOBLINS, HUNGRY, MAX_TALLY, NO_TILE, SIZES, TRIBES,
    TRIBE_SET, TROLL, T_DEFEAT, T_FIGHT_ROLL, T_HATCH, T_RETREAT, T_SHOW,
)
from trove_core.rules cimport Action


cdef enum:
    MAX_TARGETS = 32    # 12 sizes of card, 5 eggs, 9 monsters, "all" and "done"


cdef inline bint enemies_remain(const State* state) noexcept nogil:
    cdef int tile = state.knight.tile
    return goblins_in(state.fight.wild) | pieces_on(state, tile) | eggs_on(state, tile) != 0


cdef inline int unhatched_egg(const State* state) noexcept nogil:
    # EGGS if there is none.
    cdef int egg = 0
    while egg < EGGS and (state.goblins.eggs[egg] != state.knight.tile
                          or state.fight.egg_sizes[egg]):
        egg += 1
    return egg


cdef inline void feed_hungry(const Setup* setup, State* state) noexcept nogil:
    # M10. A fight in the Goblins' turn is always their attack.
    if (state.turn == GOBLINS and state.goblins.tiles[<int>HUNGRY] == state.knight.tile
            and not state.goblins.hungry_fed):
        state.goblins.hungry_fed = True
        state.knight.dice_eaten += knight_dice(setup, state) > 1


cdef inline bint end_fight(const Setup* setup, State* state) noexcept nogil:
    cdef Fight* fight = &state.fight
    cdef int size
    for size in range(1, SIZES + 1):
        if fight.defeated[size - 1]:
            fight.defeated[size - 1] -= 1
            turn_over(state, size, False)
            return True
    # Paid for every fight, she could buy steps for ever to chase a monster that keeps retreating.
    if fight.triumphed:
        state.knight.coins = min(<int>state.knight.coins + ability(setup, state, ABILITY_GOLD),
                                 <int>MAX_TALLY)
    memset(fight, 0, sizeof(Fight))
    return finish(state)


cdef inline bint resolve_fight(const Setup* setup, State* state, Task* task) noexcept nogil:
    cdef int piece
    if not enemies_remain(state):
        return end_fight(setup, state) if task.flag else finish(state)
    if not task.flag:
        task.flag = True
        state.trail = 0
        feed_hungry(setup, state)
    for piece in range(TRIBES):
        if (state.goblins.tiles[piece] == state.knight.tile
                and hidden_cards(&state.goblins.tribes[piece])):
            push(state, T_SHOW).piece = piece
            return True
    push(state, T_HATCH if unhatched_egg(state) < EGGS else T_FIGHT_ROLL)
    return True


cdef inline void list_shown_cards(const State* state, const Task* task,
                                  Outcomes* outcomes) noexcept nogil:
    # Nothing is left to chance, but the other seats learn something, and that needs a step.
    cdef const Tribe* tribe = &state.goblins.tribes[task.piece]
    weigh(outcomes, A_SHOW,
          task.piece | tribe.cards[0] << 2 | tribe.cards[1] << 8 | tribe.cards[2] << 14, 1)


cdef inline void show_cards(State* state, const Task* task) noexcept nogil:
    state.goblins.tribes[task.piece].known = state.goblins.tribes[task.piece].cards
    finish(state)


cdef inline void hatch(State* state, uint32_t roll) noexcept nogil:
    state.fight.egg_sizes[unhatched_egg(state)] = roll_sum(roll)
    finish(state)


cdef inline void apply_fight_roll(const Setup* setup, State* state, uint32_t roll) noexcept nogil:
    if state.goblins.tiles[<int>TROLL] == state.knight.tile and (
            dice_showing(roll, 1) or dice_showing(roll, 6)):
        defeat(state, TROLL, 0)
    replace(state, T_DEFEAT).count = roll_sum(roll) + ability(setup, state, ABILITY_BONUS)


cdef inline bint hungry_is_guarded(const State* state) noexcept nogil:
    cdef int tile = state.goblins.tiles[<int>HUNGRY]
    return pieces_on(state, tile) & TRIBE_SET != 0 or (
        tile == state.knight.tile and goblins_in(state.fight.wild) != 0)


cdef inline int points_to_win(const State* state) noexcept nogil:
    # To defeat everything on her tile but the Troll, which points cannot hurt.
    cdef uint64_t pieces = pieces_on(state, state.knight.tile) & ~(1 << TROLL)
    cdef int piece, egg, points = goblins_in(state.fight.wild)
    while pieces:
        piece = pop(&pieces)
        if piece < TRIBES:
            points += goblins_in(state.goblins.tribes[piece].known)
        else:
            points += points_to_kill(state, piece)
    for egg in range(EGGS):
        points += state.fight.egg_sizes[egg]
    return points


cdef inline void list_targets(const State* state, int points, Choices* choices) noexcept nogil:
    cdef uint64_t pieces = pieces_on(state, state.knight.tile) & ~(1 << TROLL)
    cdef int piece, size, egg
    if points == 0:
        return
    for size in range(1, min(points, <int>SIZES) + 1):
        if state.fight.wild[size - 1]:
            offer(choices, A_DEFEAT, FOE_WILD | size << 4)
        for piece in range(TRIBES):
            if has(pieces, piece) and state.goblins.tribes[piece].known[size - 1]:
                offer(choices, A_DEFEAT, piece | size << 4)
    for egg in range(EGGS):
        if 0 < state.fight.egg_sizes[egg] <= points:
            offer_once(choices, A_DEFEAT, FOE_EGG | state.fight.egg_sizes[egg] << 4)
    pieces &= ~<uint64_t>TRIBE_SET
    while pieces:
        piece = pop(&pieces)
        if piece != HUNGRY or not hungry_is_guarded(state):
            offer(choices, A_DEFEAT if points_to_kill(state, piece) <= points else A_STRIKE, piece)


cdef inline void list_defeats(const State* state, const Task* task,
                              Choices* choices) noexcept nogil:
    cdef int needed = points_to_win(state)
    list_targets(state, task.count, choices)
    # A short cut to the same end as defeating them one by one, where there are several.
    if needed <= task.count and (choices.count > 1 or needed > cost_of(state, choices.actions[0])):
        offer(choices, A_DEFEAT_ALL, 0)
    offer(choices, A_DONE, 0)


cdef inline int cost_of(const State* state, Action action) noexcept nogil:
    # In points, of A_DEFEAT.
    cdef int size = action >> 4 & 15
    return size if size else points_to_kill(state, action & 15)


cdef inline bint end_roll(const Setup* setup, State* state) noexcept nogil:
    if not enemies_remain(state):
        return finish(state)
    if not state.fight.shield_used and ability(setup, state, ABILITY_SHIELD):
        state.fight.shield_used = True
    else:
        hurt(setup, state, 1)
    replace(state, T_RETREAT)
    return True


cdef inline bint resolve_defeat(const Setup* setup, State* state, const Task* task) noexcept nogil:
    cdef Action[MAX_TARGETS] actions
    cdef Choices targets = choices_in(actions)
    list_targets(state, task.count, &targets)
    return targets.count == 0 and end_roll(setup, state)


cdef inline void defeat(State* state, int foe, int size) noexcept nogil:
    cdef int egg = 0
    state.fight.triumphed = True
    if foe == FOE_EGG:
        while state.fight.egg_sizes[egg] != size:
            egg += 1
        state.fight.egg_sizes[egg] = 0
        state.goblins.eggs[egg] = NO_TILE
    elif size == 0:
        leave_board(state, foe)
    else:
        state.fight.defeated[size - 1] += 1
        if foe == FOE_WILD:
            state.fight.wild[size - 1] -= 1
        else:
            remove_card(state, foe, size)


cdef inline void defeat_all(State* state, int points) noexcept nogil:
    cdef Action[MAX_TARGETS] actions
    cdef Choices targets
    while True:
        targets = choices_in(actions)
        list_targets(state, points, &targets)
        if targets.count == 0:
            return
        defeat(state, actions[0] & 15, actions[0] >> 4 & 15)


cdef inline void apply_defeat(const Setup* setup, State* state, Task* task, int kind,
                              uint32_t arguments) noexcept nogil:
    if kind == A_DEFEAT:
        task.count -= cost_of(state, arguments)
        defeat(state, arguments & 15, arguments >> 4)
        return
    if kind == A_STRIKE:
        state.goblins.damage[arguments] += task.count
    elif kind == A_DEFEAT_ALL:
        defeat_all(state, task.count)
    end_roll(setup, state)


cdef inline bint resolve_retreat(State* state, Task* task) noexcept nogil:
    # G7: each tribe and then each monster, once after each hit.
    cdef uint64_t pieces = pieces_on(state, state.knight.tile) >> task.piece << task.piece
    while pieces and not can_move(state, lowest(pieces)):
        pop(&pieces)
    if pieces == 0:
        return finish(state)
    if task.piece == lowest(pieces):
        return False
    task.piece = lowest(pieces)
    return True


cdef inline void apply_retreat(State* state, Task* task, int kind,
                               uint32_t arguments) noexcept nogil:
    task.piece += 1
    if kind != A_STAY:
        start_travel(state, task.piece - 1, arguments)
