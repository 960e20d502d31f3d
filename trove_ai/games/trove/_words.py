"""What things are called in the log and beside the board."""

from typing import Any

from trove_ai.games.trove import _vocabulary as v
from trove_ai.games.trove._components import Components
from trove_ai.games.trove._effects import ABILITIES, CAVE_EFFECTS, DRAGON_EFFECTS

_MONSTERS = {
    "bat": "the Giant Bat",
    "frog": "the Pet Frog",
    "snake": "the Giant Snake",
    "spider": "the Queen Spider",
    "hungry": "Hungry",
}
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
    return _MONSTERS.get(thing, f"the {thing.title()}")


def capitalised(words: str) -> str:
    return words[:1].upper() + words[1:]


def face_words(face: dict[str, Any]) -> str:
    return f"{_SHAPES[face['shape']]} with {_CONTENTS[face['content']]}"


def gem_words(gem: int | str) -> str:
    return "the Trap" if gem == "trap" else f"the gem worth {gem}"


def card_name(card: dict[str, Any]) -> str:
    """Its effect and any amount, as actions spell them."""
    return f"{card['effect']} {card.get('amount') or ''}".strip()


def card_words(components: Components, dragon_is_out: bool) -> dict[str, dict[str, str]]:
    """A view's ``words``: what each card of this set does."""
    level_cards = [vars(card) for level in components.knight.levels for card in level.cards]
    cave_cards = map(vars, components.cave.cards)
    now = ("always", "out" if dragon_is_out else "underground")
    return {
        "level_cards": {card_name(card): ABILITIES.describe(card) for card in level_cards},
        "cave_cards": {card_name(card): CAVE_EFFECTS.describe(card) for card in cave_cards},
        "dragon_plays": {
            " ".join(sorted(play.cards)): DRAGON_EFFECTS.describe(vars(play))
            for play in components.dragon.all_plays()
            if play.when in now
        },
    }
