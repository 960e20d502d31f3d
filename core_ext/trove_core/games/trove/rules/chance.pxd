# Chance as a mover: its outcomes, a fast way to draw one, and which stream of luck each uses.
from trove_core.bits cimport Byte
from trove_core.games.trove cimport vocabulary as v
from trove_core.games.trove.actions cimport Outcomes, outcomes_in, weigh
from trove_core.games.trove.rules cimport (
    cave_cards, dice, dragon, fight, goblin_draws, lighting, purse, tile_odds, tribes,
)
from trove_core.games.trove.rules.health cimport knight_dice
from trove_core.games.trove.setup cimport Deck, Setup
from trove_core.games.trove.state cimport State, Task, top
from trove_core.games.trove.vocabulary cimport DRAGON_CARDS, EVENT_CARD, GOLDS, SIZES, card_kind
from trove_core.rng cimport Rng, below, pick_counted, pick_weighted
from trove_core.rules cimport MAX_ACTIONS, Action, action_of


cdef enum:
    TILE_STACK
    TILE_FACES
    GOBLIN_DECK
    WILD_GOBLINS
    GOBLIN_EVENTS
    GOLD
    CAVE_DECK
    DRAGON_DECK
    KNIGHT_DICE
    GOBLIN_DIE
    DRAGON_DIE
    IMPACT_DIE
    OTHER_LUCK


cdef inline int stream_of(int kind) noexcept nogil:
    if kind in (v.T_CALL_TILE, v.T_DRAW_TILES):
        return TILE_STACK
    elif kind == v.T_REVEAL:
        return TILE_FACES
    elif kind in (v.T_GOBLIN_DRAWS, v.T_TRIBE_DRAWS):
        return GOBLIN_DECK
    elif kind in (v.T_WILD_DRAWS, v.T_LOOT_DRAWS):
        return WILD_GOBLINS
    elif kind == v.T_GOBLIN_EVENT:
        return GOBLIN_EVENTS
    elif kind == v.T_GOLD:
        return GOLD
    elif kind in (v.T_EVENT, v.T_CAVE_DRAWS):
        return CAVE_DECK
    elif kind == v.T_DRAGON_DRAWS:
        return DRAGON_DECK
    elif kind in (v.T_PIT_ROLL, v.T_FIGHT_ROLL, v.T_DUEL_ROLL):
        return KNIGHT_DICE
    elif kind in (v.T_GOBLIN_ROLL, v.T_HATCH):
        return GOBLIN_DIE
    elif kind in (v.T_DUEL_DEFENCE, v.T_EAT_ROLL):
        return DRAGON_DIE
    elif kind in (v.T_IMPACT, v.T_DUEL_IMPACT):
        return IMPACT_DIE
    return OTHER_LUCK


cdef inline void list_outcomes(const Setup* setup, const State* state,
                               Outcomes* outcomes) noexcept nogil:
    cdef const Task* task = top(state)
    cdef int face, kind = task.kind, stream = stream_of(task.kind)
    if stream == KNIGHT_DICE:
        dice.list_rolls(outcomes, knight_dice(setup, state), 1, 0, 1)
    elif stream == GOBLIN_DIE or stream == DRAGON_DIE:
        dice.list_rolls(outcomes, 1, 1, 0, 1)
    elif stream == IMPACT_DIE:
        for face in range(1, 7):
            weigh(outcomes, v.A_IMPACT, face, 1)
    elif stream == GOBLIN_DECK or stream == WILD_GOBLINS:
        purse.list_goblin_draws(setup, state, outcomes)
    elif stream == CAVE_DECK:
        cave_cards.list_cave_draws(setup, state, v.A_EVENT if kind == v.T_EVENT else v.A_DRAW_CAVE,
                                   outcomes)
    elif kind == v.T_CALL_TILE:
        tile_odds.list_backs(setup, state, outcomes)
    elif kind == v.T_DRAW_TILES:
        tile_odds.list_tile_draws(setup, state, outcomes)
    elif kind == v.T_REVEAL:
        lighting.list_reveals(setup, state, task, outcomes)
    elif kind == v.T_GOBLIN_EVENT:
        goblin_draws.list_goblin_events(setup, outcomes)
    elif kind == v.T_GOLD:
        purse.list_golds(setup, state, task, outcomes)
    elif kind == v.T_DRAGON_DRAWS:
        dragon.list_dragon_draws(setup, state, outcomes)
    elif kind == v.T_SHOW:
        fight.list_shown_cards(state, task, outcomes)
    elif kind == v.T_LOSE_CARDS:
        tribes.list_losses(state, outcomes)
    elif kind == v.T_GEM_REVEAL:
        weigh(outcomes, v.A_FIND_GEM, state.dragon.gem, 1)


cdef inline int size_at(const State* state, int index) noexcept nogil:
    # Of a card in the goblin deck, which is in order of size with the events last.
    cdef int small = state.deck[0], middling = small + state.deck[1]
    cdef int large = middling + state.deck[2]
    return EVENT_CARD - (index < small) - (index < middling) - (index < large)


cdef inline Action draw_listed(const Setup* setup, const State* state, Rng* rng) noexcept nogil:
    cdef Action[MAX_ACTIONS] actions
    cdef double[MAX_ACTIONS] weights
    cdef Outcomes outcomes = outcomes_in(actions, weights)
    list_outcomes(setup, state, &outcomes)
    return actions[pick_weighted(rng, weights, outcomes.count) if outcomes.count > 1 else 0]


cdef inline int draw_goblin(const Setup* setup, const State* state, Rng* rng) noexcept nogil:
    return size_at(state, below(rng, purse.goblin_deck_size(setup, state)))


cdef inline int draw_goblin_event(const Setup* setup, Rng* rng) noexcept nogil:
    cdef const Deck* events = &setup.goblin_events
    return events.cards[pick_counted(rng, events.counts, events.kinds)]


cdef inline int draw_loss(const State* state, Rng* rng) noexcept nogil:
    return 1 + pick_counted(rng, state.goblins.tribes[tribes.losing_tribe(state)].cards, SIZES)


cdef inline int draw_gold(const Setup* setup, const State* state, int size,
                          Rng* rng) noexcept nogil:
    cdef Byte[GOLDS] unseen
    cdef int gold
    for gold in range(GOLDS):
        unseen[gold] = purse.unseen_cards(setup, state, card_kind(size, gold))
    return pick_counted(rng, unseen, GOLDS)


cdef inline int draw_dragon_card(const Setup* setup, const State* state, Rng* rng) noexcept nogil:
    cdef Byte[DRAGON_CARDS] unseen
    cdef int card
    for card in range(DRAGON_CARDS):
        unseen[card] = setup.dragon_cards[card] - state.dragon.cards[card]
    return pick_counted(rng, unseen, DRAGON_CARDS)


cdef inline Action draw_outcome(const Setup* setup, const State* state, Rng* rng) noexcept nogil:
    # The commonest outcomes are drawn without listing them.
    cdef const Task* task = top(state)
    cdef int kind = task.kind
    if kind in (v.T_GOBLIN_DRAWS, v.T_TRIBE_DRAWS, v.T_WILD_DRAWS, v.T_LOOT_DRAWS):
        return action_of(v.A_DRAW_GOBLIN, draw_goblin(setup, state, rng))
    elif kind in (v.T_PIT_ROLL, v.T_FIGHT_ROLL, v.T_DUEL_ROLL):
        return action_of(v.A_ROLL, dice.roll_dice(knight_dice(setup, state), rng))
    elif kind in (v.T_GOBLIN_ROLL, v.T_HATCH, v.T_DUEL_DEFENCE, v.T_EAT_ROLL):
        return action_of(v.A_ROLL, dice.roll_dice(1, rng))
    elif kind in (v.T_IMPACT, v.T_DUEL_IMPACT):
        return action_of(v.A_IMPACT, 1 + below(rng, 6))
    elif kind == v.T_GOBLIN_EVENT:
        return action_of(v.A_GOBLIN_EVENT, draw_goblin_event(setup, rng))
    elif kind == v.T_LOSE_CARDS:
        return action_of(v.A_TAKEN, draw_loss(state, rng))
    elif kind == v.T_GOLD:
        return action_of(v.A_GOLD, draw_gold(setup, state, task.count, rng))
    elif kind == v.T_DRAGON_DRAWS:
        return action_of(v.A_DRAW_DRAGON, 1 + draw_dragon_card(setup, state, rng))
    elif kind == v.T_DRAW_TILES:
        return action_of(v.A_DRAW_TILE, tile_odds.code_of(
            setup, tile_odds.random_member(tile_odds.drawable(state), rng), rng))
    elif kind == v.T_REVEAL and setup.has_cave:
        return action_of(v.A_REVEAL, state.tiles[task.tile].face)
    return draw_listed(setup, state, rng)
