"""A step in words: what was done, and then what followed from it."""

from collections.abc import Iterator
from typing import Any

from trove_ai._io.wording import capitalised, counted, listed
from trove_ai._model.action import Action
from trove_ai.games.trove import _words as words
from trove_ai.games.trove._components import Components
from trove_ai.games.trove._effects import ABILITIES, CAVE_EFFECTS, GOBLIN_EFFECTS
from trove_ai.games.trove._layout import ENTRANCE, place_of
from trove_ai.games.trove._vocabulary import place_words
from trove_ai.games.trove._words import name_of

_Json = dict[str, Any]

# A key is an action's kind, after the kind of the decision where that changes its meaning.
# {Who} is the mover, {s} the ending of its verbs, and {it} the piece that the decision is about.
_SENTENCES = {
    "step": "The Knight steps {direction}.",
    "trapdoor": "The Knight takes the Trapdoor to {place}.",
    "sprint": "The Knight sprints.",
    "bomb": "The Knight bombs the wall to the {direction}.",
    "attack": "The Knight attacks the Dragon.",
    "defeat-all": "The Knight defeats everything that her roll can hurt.",
    "strike": "The Knight strikes {monster} for {points}.",
    "done": "The Knight leaves the rest of her roll unused.",
    "assign": "The Goblins give the card to {tribe}.",
    "assign-event assign": "The Goblins give the event to {tribe}.",
    "move": "The Goblins move {piece}.",
    "spawn": "The Goblins spawn {tribe}.",
    "spawn at": "{It} appears at {place}.",
    "sprint to": "She runs to {place}{route}.",
    "move to": "{It} goes to {place}{route}.",
    "retreat to": "{It} retreats to {place}{route}.",
    "retreat stay": "{It} stays to fight.",
    "summon": "The Goblins summon {monster}{route}{with_gems}.",
    "pay": "{It} pays a card of {size}.",
    "discard": "{It} loses a card of {size} to the Spikes.",
    "bring": "{It} takes {piece} along.",
    "drop": "{It} carries {tribe} to {place}.",
    "leave": "{It} leaves {piece} behind.",
    "fly": "The Dragon moves to {place}.",
    "free-move stay": "The Dragon stays where it is.",
    "lose": "The Dragon loses a {card}.",
    "eat": "The Dragon eats {monster}.",
    "break": "The Dragon breaks the wall to the {direction}.",
    "light-choice at": "The Dragon lights the tile at {place}.",
    "place-gem": "The Dragon will place a gem.",
    "pass": "The Dragon places no gem.",
    "gem-tile at": "The Dragon puts the gem face down at {place}.",
    "place": "The Cave picks the space at {place}.",
    "place-set place": "The Cave holds a set of three, and picks the space at {place}.",
    "spend": "The Cave pays a card of {size} with {gold} gold.",
    "rotate-choice at": "{Who} will rotate the tile at {place}.",
    "walls": "{Who} turn{s} the tile at {tile} to have walls {walls}.",
    "remove": "{Who} remove{s} the tile at {place}.",
    "buy": "{Who} buys a {item}{with_gems}.",
    "end": "{Who} end{s} the turn.",
    "pit-roll roll": "At the Pit the Knight rolls {dice}.",
    "fight-roll roll": "The Knight rolls {dice}.",
    "duel-roll roll": "The Knight rolls {dice} against the Dragon.",
    "duel-defence roll": "The Dragon rolls {dice}.",
    "eat-roll roll": "The Dragon rolls {dice} for new cards.",
    "goblin-roll roll": "The Goblins roll {dice} for cards.",
    "hatch roll": "An egg hatches with size {dice}.",
    "back": "A dark {back} tile goes to {at}.",
    "show": "{It} shows its cards: {sizes}.",
    "draw-dragon": "The Dragon draws a {card}.",
}


def narrate(before: _Json, mover: str, action: Action, after: _Json, components: Components) -> str:
    decision = before["decision"]
    sentence = _SENTENCES.get(f"{decision['kind']} {action.kind}") or _SENTENCES.get(action.kind)
    if sentence:
        sentence = sentence.format_map(
            words.slots(decision, mover, action.args | _spikes(action, after))
        )
    elif action.kind == "impact":
        pattern = components.dragon.impact[action.face - 1]
        sentence = f"The impact die shows {action.face}, which hits {_hit(before, pattern)}."
    elif action.kind in ("take", "draw-cave", "event", "goblin-event", "play"):
        sentence = _card_sentence(before, mover, action.kind, action.args, components)
    else:
        sentence = _sentence_with_cases(before, action.kind, action.args)
    return " ".join([sentence, *_consequences(before, action, after, components)])


def _spikes(action: Action, after: _Json) -> _Json:
    """The Spikes on a tribe's route, which the Goblins' own action need not name."""
    asked = after["decision"] or {}
    return {"spikes": asked["spikes"]} if action.kind == "to" and asked.get("spikes") else {}


def _hit(position: _Json, pattern: str) -> str:
    x, y = place_of(position["dragon"]["at"])
    places = {place_of(tile) for tile in position["tiles"]}
    marked = [
        (x + column - 1, y + 1 - row)
        for row, marks in enumerate(pattern.split())
        for column, mark in enumerate(marks)
        if mark == "x"
    ]
    return " ".join(place_words(place) for place in marked if place in places)


def _card_sentence(
    before: _Json, mover: str, kind: str, args: _Json, components: Components
) -> str:
    match kind:
        case "take":
            card = words.told(args, ABILITIES, words.level_cards(components))
            return f"The Knight levels up, and takes {card}."
        case "draw-cave" if args:
            return f"The Cave draws a card: {words.card_label(args, components.cave.cards)}."
        case "draw-cave":
            return "The Cave draws a card."
        case "event":
            start = "The Cave plays a card" if mover == "cave" else "A cave card is drawn"
            return (
                f"{start} for the Knight: {words.told(args, CAVE_EFFECTS, components.cave.cards)}."
            )
        case "goblin-event":
            tribe = capitalised(name_of(before["decision"]["tribe"]))
            events = components.goblins.events
            verb = " reads" if "number" in args and events[args["number"] - 1].name else ""
            return f"{tribe}{verb} {words.told(args, GOBLIN_EFFECTS, events)}."
        case _:
            plays = words.dragon_plays(components, before["dragon"]["out"])
            name = plays[" ".join(sorted(args["cards"]))].name
            return f"The Dragon plays {listed(args['cards'])}{f': {name}' if name else ''}."


def _sentence_with_cases(before: _Json, kind: str, args: _Json) -> str:
    decision = before["decision"]
    face = words.face_words(args) if "content" in args else ""
    match kind:
        case "defeat":
            return f"The Knight defeats {words.foe_words(args)}."
        case "gem":
            gem = words.gem_words(args["gem"]) if args else "one of its gems"
            return f"The Dragon picks {gem}."
        case "claim":
            if args["gem"] == "nothing":
                return "The Dragon says nothing about the gem."
            return f"The Dragon says that it is {words.gem_words(args['gem'])}."
        case "pick-up-gem":
            return f"{capitalised(name_of(args.get('tribe', 'knight')))} picks up the gem."
        case "find-gem":
            return f"It is {words.gem_words(args['gem'])}."
        case "lay":
            at = place_words(place_of(decision["at"]))
            return f"The Cave lays a dark {args['back']} tile at {at}{face and ': '}{face}."
        case "reveal":
            return f"The tile at {place_words(place_of(decision['tile']))} is {face}."
        case "draw-tile":
            return (
                f"The Cave draws {face}, with the {args['back']} on its back."
                if face
                else "The Cave draws a tile."
            )
        case "gold":
            holder = "Dragon" if decision["eaten"] else "Knight"
            return f"The {holder} finds {args['gold']} gold on a card of {decision['size']}."
        case "taken":
            tribe = next(
                name for name, each in before["goblins"]["tribes"].items() if each["losing"]
            )
            if decision["eaten"]:
                return f"The Dragon eats a card of {args['size']} from {name_of(tribe)}."
            return f"{capitalised(name_of(tribe))} loses a card of {args['size']}."
        case _:
            return _goblin_draw(decision, args.get("size"))


def _goblin_draw(decision: _Json, size: int | str | None) -> str:
    card = "an event" if size == "event" else f"a card of {size}" if size else "a card"
    if decision["kind"] == "goblin-draws":
        return f"The Goblins draw {card}."
    if decision["kind"] == "tribe-draws":
        return f"{capitalised(name_of(decision['tribe']))} draws {card}."
    if size == "event":
        return "The card is an event, which counts as nothing."
    return f"The Knight {'meets' if decision['kind'] == 'wild-draws' else 'finds'} {card}."


def _gaps(position: _Json) -> int:
    return sum(len(tile.get("gaps", ())) for tile in position["tiles"])


def _cause_of_hearts(before: _Json, after: _Json, direction: str) -> str:
    """Of a change that falls due during another seat's step, or a draw, and is not its doing."""
    waiting = [task["kind"] for task in before["pending"]]
    if "arrive" in waiting:
        return ", from the Pool" if direction == "up" else ", from the Spikes"
    if "knight-start" in waiting or after["round"] > before["round"]:
        return " as her turn starts" if direction == "up" else ", from the Poison"
    return ""


def _consequences(
    before: _Json, action: Action, after: _Json, components: Components
) -> Iterator[str]:
    was, now = before["knight"], after["knight"]
    if now["slew_dragon"] and not was["slew_dragon"]:
        yield "She slays the dragon, and must now get back to the Entrance."
    for name in before["goblins"]["monsters"]:
        if name not in after["goblins"]["monsters"] and name not in action.args.values():
            yield f"{capitalised(name_of(name))} dies."
    for name, tribe in after["goblins"]["tribes"].items():
        if before["goblins"]["tribes"][name]["at"] and not tribe["at"]:
            yield f"{capitalised(name_of(name))} is off the board."
    if len(after["goblins"]["eggs"]) > len(before["goblins"]["eggs"]):
        yield "The Queen Spider lays an egg."
    if now["dice_eaten"] > was["dice_eaten"]:
        yield "Hungry eats one of her dice."
    if after["fight"]["shield_used"] and not before["fight"]["shield_used"]:
        yield "Her shield takes the hit."
    if was["revive"] and not now["revive"]:
        yield f"The Knight falls, and revives with {counted(now['hearts'], 'heart')}."
    elif now["hearts"] != was["hearts"] and now["hearts"]:
        direction = "up" if now["hearts"] > was["hearts"] else "down"
        cause = _cause_of_hearts(before, after, direction)
        yield f"The Knight is {direction} to {counted(now['hearts'], 'heart')}{cause}."
    lost, regained = words.ability_changes(was, now, components)
    if lost:
        yield f"Until she heals, she loses: {'; '.join(lost)}."
    if regained:
        yield f"She gets back: {'; '.join(regained)}."
    if action.kind == "reveal" and place_of(before["decision"]["tile"]) == ENTRANCE:
        yield "It is the Entrance, so only its walls count."
    if action.kind == "spend" and after["dragon"]:
        yield "The Dragon gets the card."
    if action.kind == "reveal" and _gaps(after) > _gaps(before):
        yield "However it is turned it would block a protected path, so its walls give way."
    if action.kind == "spend" and after["cave"]["credit"]:
        yield f"That leaves it {counted(after['cave']['credit'], 'goblin')} for this turn."
    if after["dragon"] and after["dragon"]["out"] and not before["dragon"]["out"]:
        yield "The Dragon climbs out of the Pit."
        if after["dragon"]["at"] == now["at"]:
            yield "The Knight is waiting: her first roll takes a card for each point it wins by."
    if action.kind == "draw-tile" and after["decision"]["kind"] == "place-set":
        yield "That makes a set of three, which it must place."
    if after["collapse"] != before["collapse"]:
        yield "The Collapse begins." if after["collapse"] == "running" else "The Collapse stops."
    if after["cause"]:
        yield words.ENDINGS[after["cause"]]
