"""What is being asked: of the mover in full, and in one line for everyone else."""

from collections import Counter
from collections.abc import Callable, Iterator

from trove_ai._io.wording import capitalised, counted, listed
from trove_ai.games.trove import _vocabulary as v
from trove_ai.games.trove import _words as words
from trove_ai.games.trove._glossary import MONSTERS, REMOVALS
from trove_ai.games.trove._layout import Layout, place_of
from trove_ai.games.trove._trials import Json, Trials
from trove_core.games.trove.vocabulary import CROSS_TILES, TILES

_BOMBS = 5

# By kind of decision: what the others see the mover do, then the mover's question and its notes.
_WORDS = {
    "knight-turn": ("taking her turn", "Your turn, Knight"),
    "level-card": (
        "choosing her new ability",
        "Choose your new ability",
        "It works for as long as its card has a heart left.",
    ),
    "sprint": ("choosing where her sprint ends", "Sprint to where?"),
    "defeat": (
        "spending the {points} of her roll",
        "Fight! Spend {points}",
        "A card falls to as many points as its size. If any enemy is left standing, you take a "
        "hit and roll again.",
    ),
    "rotate": ("turning the tile at {tile}", "Turn the tile at {tile}"),
    "collapse": ("removing {removals}", "Remove {removals}"),
    "goblins-turn": ("taking their turn", "Your turn, Goblins"),
    "assign": (
        "giving a card to a tribe",
        "Who gets this card of {drawn}?",
        "It stays with that tribe. The others see how many cards a tribe has, but not their sizes.",
    ),
    "assign-event": (
        "giving an event to a tribe",
        "Who gets this event?",
        "It is read only after you choose, and may help or harm.",
    ),
    "move": ("moving {it}", "Move {it} to where?"),
    "travel": (
        "deciding whether {passenger} goes with {it}",
        "Does {passenger} come along?",
        "{It} is going to {to}. Passengers travel free.",
    ),
    "retreat": (
        "deciding whether {it} retreats",
        "Retreat with {it}?",
        "It may move away, or stay for her next roll.",
    ),
    "spawn": (
        "choosing where {it} appears",
        "Where does {it} appear?",
        "It can move from your next turn.",
    ),
    "pay": ("choosing a card for {it} to give up", "{debt}"),
    "dragon-turn": ("taking its turn", "Your turn, Dragon"),
    "dragon-loses": (
        "giving up {cards}",
        "Give up {cards}",
        "The Knight's blow has landed. With no cards left, you die.",
    ),
    "eat-monster": (
        "choosing a monster to eat",
        "Eat which monster?",
        "A die then says how many cards you draw, and your turn ends.",
    ),
    "light-choice": ("choosing a tile to light", "Light which tile?", "Any dark tile will do."),
    "break-wall": ("choosing a wall to break", "Break which wall?", "It stays open for good."),
    "free-move": (
        "deciding on its free move",
        "You have shaken her off",
        "Take a free move, or stay.",
    ),
    "gem-offer": (
        "deciding whether to place a gem",
        "Place a gem before {turn}?",
        "A gem lures the Knight or a tribe toward it. Only you know if it is the Trap.",
    ),
    "gem-choice": ("choosing a gem", "Which gem?", "It lies face down until it is picked up."),
    "gem-tile": ("choosing a tile for the gem", "Where does the gem go?", "Any tile will do."),
    "gem-claim": (
        "choosing what to say of the gem",
        "What do you tell the others?",
        "You may lie.",
    ),
    "rotate-choice": ("choosing a tile to rotate", "Rotate which tile?"),
    "cave-turn": ("taking its turn", "Your turn, Cave"),
    "call-tile": ("choosing the tile for {at}", "Which tile goes at {at}?"),
    "place-set": (
        "placing a set of three",
        "Where does the next tile go?",
        "You drew three tiles of one shape or content, so all three go down.",
    ),
    "event": (
        "playing a card on the Knight",
        "Play a card on the Knight",
        "She has walked into an event.",
    ),
    "spend": ("choosing a card to pay with", "Pay with which card?"),
}
_CHANCE = {
    "pit-roll": "The Knight rolls for a 6 at the Pit",
    "event": "A cave card is drawn for the Knight",
    "wild-draws": "A goblin card is drawn for the Knight to fight",
    "loot-draws": "A goblin card is drawn as the Knight's loot",
    "show": "{It} shows its cards",
    "hatch": "A die is rolled for the size of an egg",
    "fight-roll": "The Knight rolls in a fight",
    "goblin-roll": "The Goblins roll for cards",
    "goblin-draws": "The Goblins draw a card",
    "tribe-draws": "{It} draws a card",
    "goblin-event": "{It} reads its event",
    "lose-cards": "A card is taken from a tribe at random",
    "dragon-draws": "The Dragon draws a card",
    "impact": "The Dragon rolls the impact die",
    "eat-roll": "The Dragon rolls for new cards",
    "duel-roll": "The Knight rolls against the Dragon",
    "duel-defence": "The Dragon rolls against the Knight",
    "duel-impact": "The Dragon rolls the impact die at the Knight",
    "gem-reveal": "The gem is turned over",
    "cave-draws": "The Cave draws a card",
    "gold": "A card of {size} shows its gold",
    "reveal": "The tile at {tile} is turned over",
    "call-tile": "A dark tile is drawn for {at}",
    "draw-tiles": "The Cave draws a tile",
}


def news(position: Json, mover: str | None) -> str:
    """For a viewer who is not to move."""
    if mover is None:
        return words.ENDINGS[position["cause"]]
    kind, slots = position["decision"]["kind"], _slots(position, mover)
    if mover == "chance":
        return _CHANCE[kind].format_map(slots) + "."
    verb = "are" if mover == "goblins" else "is"
    return f"{slots['Who']} {verb} {_WORDS[kind][0].format_map(slots)}."


def question(trials: Trials) -> str:
    kind, slots = trials.decision["kind"], _slots(trials.before, trials.seat)
    lines = [line.format_map(slots) for line in _WORDS[kind][1:]]
    if kind == "knight-turn" and _is_held(trials.before):
        lines = ["You are held at the Pit"]
    if notes := _NOTES.get(kind):
        lines += notes(trials)
    return "\n".join(lines)


def _slots(position: Json, mover: str) -> Json:
    decision = position["decision"]
    slots = words.slots(decision, mover, {})
    nouns = {"points": "point", "removals": "tile", "cards": "card"}
    slots |= {key: counted(decision[key], noun) for key, noun in nouns.items() if key in decision}
    if "passenger" in decision:
        slots["passenger"] = words.name_of(decision["passenger"])
        slots["to"] = v.place_words(place_of(decision["to"]))
    owed = decision.get("goblins")
    return slots | {
        "size": decision.get("size"),
        "drawn": position["goblins"]["drawn"],
        "turn": "the Knight's turn" if position["turn"] == "knight" else "the Goblins' turn",
        "debt": f"Pay {counted(owed, 'goblin')}" if owed else "The Spikes take a card",
    }


def _is_held(position: Json) -> bool:
    knight = position["knight"]
    at_pit = Layout(position).content(place_of(knight["at"])) == "pit"
    return at_pit and not position["dragon"] and not knight["slew_dragon"]


def _lit_pit(position: Json) -> str | None:
    pits = (tile for tile in position["tiles"] if tile["lit"] and tile["content"] == "pit")
    return next((v.place_words(place_of(tile)) for tile in pits), None)


def _options(trials: Trials) -> str:
    """What the mover can do, besides walking and laying its tile."""
    deeds = {
        "sprint": "sprint",
        "bomb": "bomb a wall",
        "attack": "attack the Dragon",
        "pick-up-gem": "pick up the gem",
    }
    can = [
        f"buy a {action.item}" if action.kind == "buy" else deeds.get(action.kind)
        for action in trials.legal
    ]
    rest = list(dict.fromkeys(filter(None, can)))
    return f"You can {listed([*rest, 'end your turn'], 'or')}." if rest else "End your turn."


def _knight_turn(trials: Trials) -> Iterator[str]:
    knight = trials.before["knight"]
    if _is_held(trials.before):
        yield (
            "You cannot leave until you roll a 6, which slays the dragon. You roll again as each "
            f"of your turns starts. {_options(trials)}"
        )
    elif knight["halted"]:
        yield f"The event has stopped you for this turn. {_options(trials)}"
    elif not knight["steps"]:
        yield f"You have no steps left. {_options(trials)}"
    elif trials.allows("step") or trials.allows("trapdoor"):
        yield (
            f"You have {counted(knight['steps'], 'step')}. A dark tile lights up as you enter, "
            "and an empty one gives the step back."
        )
    else:
        yield f"There is no open way off this tile. {_options(trials)}"
    if knight["slew_dragon"]:
        yield "The dragon is slain: get back to the Entrance, at 0,0, to win."
    elif trials.before["dragon"] and trials.before["dragon"]["out"]:
        yield "The Dragon is out. Attack it from its tile, or across an open side."
    elif trials.before["dragon"] and (pit := _lit_pit(trials.before)):
        yield (
            f"The Dragon must now head for the Pit, at {pit}. Wait on it, and your first roll "
            "takes a card for each point that it wins by."
        )
    if knight["credit"]:
        yield f"You have {knight['credit']} gold of change, which is lost when your turn ends."
    yield from _last_heart(trials)


def _last_heart(trials: Trials) -> Iterator[str]:
    knight = trials.before["knight"]
    if knight["hearts"] == 1:
        fate = "uses up your Revive" if knight["revive"] else "kills you"
        yield f"You are on your last heart: one more hit, or Spikes, {fate}."


def _sprint(trials: Trials) -> Iterator[str]:
    yield "The sprint is paid for. Spikes and the Pool act on the way."
    yield from _last_heart(trials)


def _rotate(trials: Trials) -> Iterator[str]:
    position = trials.before
    more = len(position["tiles"]) + len(position["removed"]) < TILES and position["round"]
    filled = " A dark tile then goes beyond each open side that has none."
    yield "Choose where its walls go." + (filled if more else "")


def _collapse(trials: Trials) -> Iterator[str]:
    position = trials.before
    bombs = _BOMBS - position["knight"]["bombs"]
    extras = [bombs and f"{bombs} for {'bombs' if bombs > 1 else 'a bomb'}"]
    extras.append(position["cave"] and "any that you bought")
    yield f"The Collapse takes {', and '.join(map(str, filter(None, [REMOVALS, *extras])))}."
    gone = sum(tile["content"] == "pillar" for tile in position["removed"])
    end = "you win" if position["cave"] else "everyone loses"
    yield f"Pillars gone: {gone} of 3. When the third goes, {end}."


def _goblins_turn(trials: Trials) -> Iterator[str]:
    later = [kind for kind in ("spawn", "summon") if trials.allows(kind)]
    if trials.allows("move") and later and not trials.before["goblins"]["mustering"]:
        yield f"Move first: once you {listed(later, 'or')}, only new monsters can move."
    elif can := [kind for kind in ("move", *later) if trials.allows(kind)]:
        yield f"You can {listed([*can, 'end your turn'], 'or')}."
    if trials.allows("move"):
        yield "An attack hurts the Knight only if her roll cannot clear everything on her tile."
    for name, tribe in trials.before["goblins"]["tribes"].items():
        if tribe["count"] and trials.is_shut_out(name):
            yield f"The {name} tribe cannot spawn, since no dark {name} tile is on the board."


def _move(trials: Trials) -> Iterator[str]:
    piece = trials.decision["piece"]
    if piece in v.TRIBES:
        free = trials.before["goblins"]["tribes"][piece]["free_steps"]
        after_free = f" after the first {free}" if free else ""
        yield f"Dark tiles are free, and each lit one{after_free} costs a goblin."
    else:
        yield MONSTERS[piece].power
    if trials.decision["kind"] == "move":
        her_tile = place_of(trials.before["knight"]["at"])
        reach = any(action.place == her_tile for action in trials.legal)
        yield "Go onto the Knight to attack her." if reach else "The Knight is out of its reach."


def _pay(trials: Trials) -> Iterator[str]:
    passes = trials.after(trials.legal[0])["decision"]["kind"] == "gold"
    fate = "goes to the Knight as loot" if passes else "goes back to the deck"
    tribe = words.name_of(trials.decision["tribe"])
    change = ", with no change," if trials.decision["goblins"] else ""
    yield f"A whole card of {tribe} is given up{change} and {fate}."


def _dragon_turn(trials: Trials) -> Iterator[str]:
    position = trials.before
    dragon = position["dragon"]
    if not dragon["out"] and (pit := _lit_pit(position)):
        yield f"The Pit at {pit} is lit, so you must head for it, and can do nothing else."
        return
    seek = "Find the Pit among the dark tiles: once it is lit, you can only go there."
    aim = "Reach the Entrance, at 0,0." if dragon["out"] else seek
    moves = f" You have {counted(dragon['moves'], 'move')}, in a straight line."
    yield f"{aim}{moves if trials.allows('fly') else ''} Your cards are also your life."
    if trials.allows("play"):
        yield _impact_odds(trials.components.dragon.impact)
    yield from _plays(trials)


def _impact_odds(faces: list[str]) -> str:
    """A face is three rows of three marks, with the Dragon's tile in the middle."""
    hits = [sum(face.replace(" ", "")[mark] == "x" for face in faces) for mark in range(9)]

    def odds(*marks: int) -> str:
        least, most = min(hits[mark] for mark in marks), max(hits[mark] for mark in marks)
        if least < most:
            return f"{least} to {most} times in 6"
        return {0: "never", 6: "always"}.get(most, f"{counted(most, 'time')} in 6")

    return (
        "The impact die picks the tiles hit: yours always, "
        f"each beside it {odds(1, 3, 5, 7)}, each diagonal {odds(0, 2, 6, 8)}."
    )


def _plays(trials: Trials) -> Iterator[str]:
    """Each play of this set that is not on offer, and why."""
    dragon = trials.before["dragon"]
    offered = [sorted(action.cards) for action in trials.legal if action.kind == "play"]
    lines = []
    for play in trials.components.dragon.all_plays():
        suits = play.when in ("always", "out" if dragon["out"] else "underground")
        if (suits and sorted(play.cards) in offered) or (dragon["out"] and not suits):
            continue
        missing = Counter(play.cards) - Counter(dragon["cards"])
        lacks = listed(counted(count, f"more {card}") for card, count in missing.items())
        reasons = [f"needs {lacks}"] * bool(missing) + ["only once you are out"] * (not suits)
        if trials.allows("end") and not reasons:
            last = len(play.cards) == dragon["card_count"]
            reasons = ["you must keep one card" if last else "it has no target"]
        why = "; ".join(reasons) or "in your hand"
        lines.append(f"- {capitalised(' + '.join(play.cards))}: {words.named(play)} ({why})")
    if lines:
        yield "Other plays:" if offered else "The plays:"
        yield from lines


def _cave_turn(trials: Trials) -> Iterator[str]:
    position = trials.before
    left = TILES - len(position["tiles"]) - len(position["removed"])
    if trials.allows("place"):
        yield f"Lay a tile in any space beside the cave. The Collapse starts after {left} more."
        held = {tile["content"] for tile in position["cave"]["tiles"]}
        if urgent := [name for name in ("Pit", "Pool", "Fire") if name.lower() in held]:
            yield f"It has to be your {listed(urgent, 'or')}."
        return
    items = {"tile": "an extra tile", "rotation": "a rotation", "removal": "an extra removal"}
    wares = [items[action.item] for action in trials.legal if action.kind == "buy"]
    state = "Your tile is down." if left else "No tile is left to lay."
    buy = f"You can buy {listed(wares, 'or')}, or end your turn." if wares else "End your turn."
    yield f"{state} {buy}"


def _call_tile(trials: Trials) -> Iterator[str]:
    position = trials.before
    offered = [action.args for action in trials.legal]
    barred = any(tile not in offered for tile in position["cave"]["tiles"])
    if not position["tiles"]:
        pillar = " It cannot be a Pillar." if barred else ""
        yield f"This one becomes the Entrance, so only its walls count.{pillar}"
        return
    if trials.decision["bombed"]:
        yield "The Knight's bomb lights it at once."
    else:
        yield "It lies face down, and only you will know it."
    if barred:
        yield "A Pit, Pool or Fire in your hand must go first."
    elif len(position["tiles"]) < CROSS_TILES:
        yield "Any of your tiles can go in the starting cross."


def _spend(trials: Trials) -> Iterator[str]:
    whole = trials.options.cave_pays == "card"
    yield "Any card buys one action." if whole else "Each goblin on it buys an action this turn."


_NOTES: dict[str, Callable[[Trials], Iterator[str]]] = {
    "knight-turn": _knight_turn,
    "sprint": _sprint,
    "defeat": _last_heart,
    "rotate": _rotate,
    "collapse": _collapse,
    "goblins-turn": _goblins_turn,
    "move": _move,
    "retreat": _move,
    "pay": _pay,
    "dragon-turn": _dragon_turn,
    "dragon-loses": _plays,
    "cave-turn": _cave_turn,
    "call-tile": _call_tile,
    "spend": _spend,
}
