"""The words on each move's button, and what the move does."""

from collections.abc import Iterator

from trove_ai._io.wording import capitalised, counted, listed
from trove_ai._model.action import Action
from trove_ai._model.description import Description
from trove_ai.games.trove import _costs
from trove_ai.games.trove import _vocabulary as v
from trove_ai.games.trove import _words as words
from trove_ai.games.trove._components import Components
from trove_ai.games.trove._effects import ABILITIES, CAVE_EFFECTS
from trove_ai.games.trove._glossary import MONSTERS, TILES, TRAP
from trove_ai.games.trove._layout import ENTRANCE, Layout, place_of
from trove_ai.games.trove._trials import Json, Trials
from trove_ai.games.trove._words import name_of

# A key is an action's kind, after the kind of the decision where that changes its meaning.
_LABELS = {
    "step": "Step {direction}",
    "trapdoor": "Take the Trapdoor to {place}",
    "sprint": "Sprint",
    "bomb": "Bomb {direction}",
    "attack": "Attack the Dragon",
    "defeat-all": "Defeat all you can",
    "strike": "Strike {monster}",
    "assign": "To {tribe}",
    "move": "Move {piece}",
    "spawn": "Spawn {tribe}",
    "summon": "Summon {monster}{route}{with_gems}",
    "to": "Go to {place}{route}",
    "sprint to": "Sprint to {place}{route}",
    "retreat to": "Retreat to {place}{route}",
    "pay": "Pay a card of {size}",
    "discard": "Lose a card of {size}",
    "bring": "Bring {piece}",
    "drop": "Carry {tribe} to {place}",
    "leave": "Leave {piece} behind",
    "fly": "Move to {place}",
    "lose": "Give up a {card}",
    "eat": "Eat {monster}",
    "break": "Break the {direction} wall",
    "place-gem": "Place a gem",
    "place": "Lay a tile at {place}",
    "spend": "Pay a card of {size} with {gold} gold",
    "spawn at": "Appear at {place}",
    "light-choice at": "Light the tile at {place}",
    "gem-tile at": "Put the gem at {place}",
    "rotate-choice at": "Rotate the tile at {place}",
    "remove": "Remove the tile at {place}",
    "done": "Spend no more",
    "stay": "Stay here",
    "retreat stay": "Stay and fight",
    "pass": "No gem this time",
    "end": "End turn",
}
_PURCHASES = {
    "heart": "Buy a heart",
    "step": "Buy a step",
    "level": "Level up",
    "card": "Buy a card",
    "tile": "Lay an extra tile",
    "rotation": "Rotate a lit tile",
    "removal": "Remove an extra tile",
}
_DETAILS = {
    "sprint": "Run any distance over lit tiles, and onto a dark one if you like.",
    "bomb": "Opens that wall and lights the tile beyond, but hastens the Collapse.",
    "attack": "Your best die against its one, until it dies or shakes you off.",
    "place-gem": "Bait: real treasure, or the Trap.",
}


def describe(trials: Trials, action: Action) -> Description:
    details = [_DETAILS.get(action.kind), *_details(trials, action)]
    if _costs.WINNERS.get(_costs.certain_end(trials, action) or "") == trials.seat:
        details.append("This wins the game.")
    return Description(
        action,
        label(trials.decision, trials.seat, trials.components, action),
        " ".join(filter(None, details)),
        _costs.costs(trials, action),
        _costs.warnings(trials, action),
    )


def label(decision: Json, seat: str, components: Components, action: Action) -> str:
    args = action.args
    slots = words.slots(decision, seat, args)
    if pattern := _LABELS.get(f"{decision['kind']} {action.kind}") or _LABELS.get(action.kind):
        return pattern.format_map(slots)
    match action.kind:
        case "buy":
            return _PURCHASES[action.item] + str(slots["with_gems"])
        case "take":
            return capitalised(words.told(args, ABILITIES, words.level_cards(components)))
        case "event":
            return capitalised(words.told(args, CAVE_EFFECTS, components.cave.cards))
        case "defeat":
            return f"Defeat {words.foe_words(args)}"
        case "play":
            return f"Play {' + '.join(action.cards)}"
        case "gem":
            return capitalised(words.gem_words(action.gem))
        case "claim" if action.gem == "nothing":
            return "Say nothing"
        case "claim":
            return f"Say that it is {words.gem_words(action.gem)}"
        case "pick-up-gem":
            return "Pick up the gem" + (f" with {slots['tribe']}" if args else "")
        case "lay":
            return f"{TILES[action.content][0]}: {action.shape}, {action.back} back"
        case _:
            return f"Walls {listed(args['walls'])}" if args.get("walls") else "No walls"


def _details(trials: Trials, action: Action) -> Iterator[str]:
    before, after = trials.before, trials.after(action)
    next_up = after["decision"]
    match action.kind:
        case "step" | "trapdoor" | "to" if trials.seat == "knight":
            yield from _arrival(before, after, action)
        case "to" | "at" if trials.decision["kind"] in ("move", "retreat", "spawn"):
            if action.place == place_of(before["knight"]["at"]):
                yield "This attacks the Knight."
            elif action.place not in Layout(before).tiles:
                yield "A new dark tile is laid there."
        case "take":
            hearts = after["knight"]["max_hearts"]
            yield f"You will have {counted(hearts, 'heart')}."
            if own := hearts - before["knight"]["max_hearts"] - before["knight"]["wounded"]:
                yield f"It stops working when you are {counted(own, 'heart')} down."
        case "strike":
            damage = after["goblins"]["monsters"][action.monster]["damage"]
            yield f"Uses the rest of your roll. It will have {damage} damage, which stays."
        case "assign":
            yield _strength(before["goblins"]["tribes"][action.tribe])
            if trials.is_shut_out(action.tribe):
                yield f"No dark {action.tribe} tile to spawn on."
        case "move" if action.piece in v.TRIBES:
            yield _strength(before["goblins"]["tribes"][action.piece])
        case "move":
            yield MONSTERS[action.piece].power
        case "spawn" | "summon":
            yield from _mustering(trials, action, after)
        case "fly" if next_up.get("kind") == "duel-roll":
            yield "This starts a fight with the Knight."
        case "play":
            play = words.dragon_plays(trials.components, before["dragon"]["out"])
            yield capitalised(words.named(play[" ".join(sorted(action.cards))])) + "."
        case "gem":
            yield TRAP if action.gem == "trap" else "It pays for one purchase by whoever takes it."
        case "pick-up-gem":
            could_be = map(words.gem_words, before["dragon"]["gem"]["could_be"])
            yield f"It is {listed(could_be, 'or')}. {TRAP}"
        case "lay" if before["tiles"]:
            yield TILES[action.content][1]
        case "buy" if action.item == "level":
            yield "Heals you, gives you a new ability, and ends your turn."
        case "buy" if action.item == "heart":
            at_pool = Layout(before).content(place_of(before["knight"]["at"])) == "pool"
            yield "The Pool sells any number." if at_pool else "One a turn, except at the Pool."
        case "buy" if next_up["kind"] == "spend" and before["dragon"]:
            golds = sorted({card["gold"] for card in before["cave"]["goblins"]})
            if any(golds):
                yield f"The Dragon gets the card's {listed(golds, 'or')} gold."
        case "spend" if after["dragon"] and after["dragon"]["eaten"] != before["dragon"]["eaten"]:
            yield f"The Dragon gets its {action.gold} gold."
        case "remove":
            yield from _removal(trials, action.place)
        case "end" if next_up.get("kind") == "collapse":
            yield f"Then you remove {counted(next_up['removals'], 'tile')}."
    if trials.seat == "knight" and action.kind != "take":
        lost, regained = words.ability_changes(before["knight"], after["knight"], trials.components)
        if lost:
            yield f"Until you heal, you lose: {'; '.join(lost)}."
        if regained:
            yield f"You get back: {'; '.join(regained)}."
    if after["fight"]["shield_used"] and not before["fight"]["shield_used"]:
        yield "Your shield takes the hit."
    if after["dragon"] and after["dragon"]["out"] and not before["dragon"]["out"]:
        yield "You climb out of the Pit." if trials.seat == "dragon" else ""


def _arrival(before: Json, after: Json, action: Action) -> Iterator[str]:
    was, now = before["knight"], after["knight"]
    place = action.args.get("place") or v.beside(place_of(was["at"]), action.direction)
    layout = Layout(before)
    if not layout.tiles[place]["lit"]:
        yield "The tile there is dark, and you light it."
    elif action.kind != "to" and now["steps"] == was["steps"]:
        yield "You get the step back."
    if now["hearts"] > was["hearts"] and now["revive"] == was["revive"]:
        yield f"The Pool heals you to {counted(now['hearts'], 'heart')}."
    if after["decision"]["kind"] == "pit-roll":
        yield "The Pit holds you until you roll a 6."
    if foes := [name for name in layout.things[place] if name in v.PIECES or name == "egg"]:
        names = ("an egg" if name == "egg" else name_of(name) for name in foes)
        yield f"You fight {listed(names)}."


def _strength(tribe: Json) -> str:
    if not tribe["count"]:
        return "It has no cards yet."
    where = f"at {v.place_words(place_of(tribe['at']))}" if tribe["at"] else "off the board"
    return f"{counted(sum(tribe['cards']), 'goblin')}, {where}."


def _mustering(trials: Trials, action: Action, after: Json) -> Iterator[str]:
    if action.kind == "summon":
        yield MONSTERS[action.monster].power
        if action.monster == "hungry":
            yield "One point kills it, once no goblin is on its tile."
        elif action.monster != "troll" and not MONSTERS[action.monster].toughness:
            yield "One point kills it."
    else:
        yield _strength(trials.before["goblins"]["tribes"][action.tribe])
    if action.kind == "spawn":
        yield f"It appears {listed(_spawn_sites(trials, action.tribe), 'or')}."
    pieces = after["goblins"]["tribes"] | after["goblins"]["monsters"]
    movers = [each.piece for each in trials.legal if each.kind == "move"]
    if stopped := [name_of(name) for name in movers if not pieces[name]["may_move"]]:
        yield f"After this, {listed(stopped)} cannot move this turn."


def _spawn_sites(trials: Trials, tribe: str) -> Iterator[str]:
    places, layout = trials.spawn_places(tribe), Layout(trials.before)
    at_snake = {place for place in places if "snake" in layout.things[place]}
    if places - at_snake == {ENTRANCE} and layout.tiles[ENTRANCE]["lit"]:
        yield "at the Entrance"
    elif places - at_snake:
        yield f"on a dark {tribe} tile of your choice"
    if at_snake:
        yield "at the Giant Snake"


def _removal(trials: Trials, place: v.Place) -> Iterator[str]:
    gone = sum(tile["content"] == "pillar" for tile in trials.before["removed"])
    could_be = trials.could_be(place)
    if could_be == {"pit"}:
        yield "It is the Pit, which is lit instead and stays. That uses up the removal."
        return
    if could_be == {"pillar"}:
        yield "It is a Pillar."
    elif "pillar" in could_be and gone == 2:
        yield "It may be the last Pillar."
    pieces = [name for name in Layout(trials.before).things[place] if name in v.PIECES]
    if pieces:
        yield f"It takes {listed(map(name_of, pieces))} off the board."
