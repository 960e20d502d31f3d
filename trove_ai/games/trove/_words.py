"""What things are called in the log and beside the board."""

from collections.abc import Mapping, Sequence
from typing import Any

from trove_ai._io.wording import capitalised, listed
from trove_ai.games.trove import _vocabulary as v
from trove_ai.games.trove._cards import Card, with_codes
from trove_ai.games.trove._components import Components
from trove_ai.games.trove._effects import ABILITIES, CAVE_EFFECTS, Effects
from trove_ai.games.trove._glossary import MONSTERS
from trove_ai.games.trove._layout import place_of

_Json = dict[str, Any]

_CONTENTS = {
    "empty": "nothing on it",
    "wild": "a wild goblin",
    "event": "an event",
    "trapdoor": "a Trapdoor",
    "spikes": "Spikes",
    "fire": "Fire",
    "pillar": "a Pillar",
    "pool": "the Pool",
    "pit": "the Pit",
}
_SHAPES = {
    "open": "an open tile",
    "one-wall": "a one-wall tile",
    "corner": "a corner",
    "corridor": "a corridor",
    "dead-end": "a dead end",
}
ENDINGS = {
    "knight-returned": "The Knight is back at the Entrance with the dragon slain, and wins.",
    "dragon-died": "The Dragon is dead, and the Knight wins.",
    "knight-died": "The Knight is dead, and the Goblins win.",
    "dragon-escaped": "The Dragon escapes, and wins.",
    "pillars-removed": "The third Pillar is gone, and the Cave wins.",
    "cave-in": "The third Pillar is gone and the cave falls in. Nobody wins.",
    "round-limit": "The last round is over. Nobody wins.",
}


def name_of(thing: str) -> str:
    """A seat, tribe or monster, as it stands in the middle of a sentence."""
    if thing in v.TRIBES:
        return f"the {thing} tribe"
    name = MONSTERS[thing].name if thing in MONSTERS else thing.title()
    return name if thing == "hungry" else f"the {name}"


def slots(decision: _Json, mover: str, args: _Json) -> _Json:
    """The words that fill in a sentence about a decision, and an action with these *args*."""
    it = name_of(decision.get("piece") or decision.get("tribe") or mover)
    found = {
        "card": "card",
        **args,
        "Who": capitalised(name_of(mover)),
        "s": "" if mover == "goblins" else "s",
        "it": it,
        "It": capitalised(it),
        "points": decision.get("points"),
        "with_gems": f" with the {listed(args['gems'])} gem" if "gems" in args else "",
        "route": "".join(
            phrase
            for key, phrase in (
                ("via_pool", " by way of the Pool"),
                ("entry", f", entering from the {args.get('entry')}"),
                ("spikes", f" over {args.get('spikes')} Spikes"),
                ("at_snake", " at the Giant Snake"),
            )
            if key in args
        ),
    }
    found |= {
        key: v.place_words(place_of(decision[key])) for key in ("tile", "at") if key in decision
    }
    found |= {key: name_of(args[key]) for key in ("tribe", "piece", "monster") if key in args}
    found |= {key: listed(args[key]) for key in ("cards", "walls", "dice", "sizes") if key in args}
    if "place" in args:
        found["place"] = v.place_words(args["place"])
    return found


def foe_words(args: _Json) -> str:
    foe = args["foe"]
    if "size" not in args:
        return name_of(foe)
    return f"{'an egg' if foe == 'egg' else f'a {foe} card'} of {args['size']}"


def face_words(face: dict[str, Any]) -> str:
    return f"{_SHAPES[face['shape']]} with {_CONTENTS[face['content']]}"


def gem_words(gem: int | str) -> str:
    return "the Trap" if gem == "trap" else f"the gem worth {gem}"


def card_key(card: Mapping[str, Any]) -> str:
    """A card of a view or an action, as actions spell it."""
    if "number" in card:
        return f"card {card['number']}"
    return f"{card['effect']} {card.get('amount') or ''}".strip()


def named(card: Card) -> str:
    """What it does, in brackets after its name if it has one."""
    return f"{card.name} ({card.describe()})" if card.name else card.describe()


def told(card: Mapping[str, Any], effects: Effects, deck: Sequence[Card]) -> str:
    """What a card of an action does."""
    if "number" in card:
        return named(deck[card["number"] - 1])
    return effects.describe([(card["effect"], card.get("amount"))])


def card_label(card: Mapping[str, Any], deck: Sequence[Card]) -> str:
    """As actions spell it, and more where that is only a number."""
    key = card_key(card)
    return f"{key}: {named(deck[card['number'] - 1])}" if "number" in card else key


def level_cards(components: Components) -> list[Card]:
    return [card for level in components.knight.levels for card in level.cards]


def working_abilities(knight: Mapping[str, Any], components: Components) -> list[str]:
    """What each of her bought cards does, of those that have a heart left, lowest level first."""
    held = zip(
        knight["level_cards"], knight["hearts_needed"], components.knight.offers(), strict=False
    )
    return [
        next(named(card) for code, card in offer.items() if ABILITIES.unpack(code) == bought)
        for bought, needed, offer in held
        if knight["hearts"] >= needed
    ]


def ability_changes(
    was: Mapping[str, Any], now: Mapping[str, Any], components: Components
) -> tuple[list[str], list[str]]:
    """The abilities that her wounds have set aside, and those that healing has brought back."""
    if was["hearts"] == now["hearts"] or not now["hearts"] or not was["level_cards"]:
        return [], []
    old = working_abilities(was, components)
    new = working_abilities(now, components)[: len(was["level_cards"])]
    return old[len(new) :], new[len(old) :]


def dragon_plays(components: Components, dragon_is_out: bool) -> dict[str, Card]:
    """Those that hold now, by their cards in alphabetical order."""
    now = ("always", "out" if dragon_is_out else "underground")
    plays = components.dragon.all_plays()
    return {" ".join(sorted(play.cards)): play for play in plays if play.when in now}


def card_words(components: Components, dragon_is_out: bool) -> dict[str, dict[str, str]]:
    """A view's ``words``: what each card of this set does."""

    def by_key(deck: Effects, cards: Sequence[Card]) -> dict[str, str]:
        return {card_key(deck.unpack(code)): named(card) for code, card in with_codes(cards)}

    plays = dragon_plays(components, dragon_is_out)
    return {
        "level_cards": by_key(ABILITIES, level_cards(components)),
        "cave_cards": by_key(CAVE_EFFECTS, components.cave.cards),
        "dragon_plays": {cards: named(play) for cards, play in plays.items()},
    }
