"""The words on the button for a step that the table has seen."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from trove_ai._io.wording import capitalised, listed
from trove_ai._model.action import Action
from trove_ai._model.description import Description
from trove_ai._model.game import View
from trove_ai._model.ruleset import Ruleset
from trove_ai._model.tabletop import Button
from trove_ai.games.trove import _words as words
from trove_ai.games.trove._descriptions import label
from trove_ai.games.trove._effects import ABILITIES, CAVE_EFFECTS, GOBLIN_EFFECTS
from trove_ai.games.trove._glossary import TILES
from trove_core.position import Position


def buttons(
    ruleset: Ruleset, view: Position, position: dict[str, Any], actions: Sequence[Action]
) -> list[Button]:
    mover = str(ruleset.mover_name(view.mover))
    if position["decision"]["kind"] not in ("knight-turn", "sprint"):
        return [_button(ruleset, position, mover, action) for action in actions]
    # She has no secret, so what her moves cost can be worked out from what everyone sees.
    hers = View._of(ruleset, view, view.mover)
    return [Button(replace(each, detail="", menu=())) for each in map(hers.describe, actions)]


def _button(ruleset: Ruleset, position: dict[str, Any], mover: str, action: Action) -> Button:
    args, components = action.args, ruleset.components

    def button(name: str, detail: str = "", group: str | None = None) -> Button:
        return Button(Description(action, name, detail), group)

    match action.kind:
        case "roll":
            return button(listed(action.dice), group=f"Total {sum(action.dice)}")
        case "show":
            return button(listed(action.sizes), group=f"Total {sum(action.sizes)}")
        case "impact":
            return button(f"Face {action.face}")
        case "back" | "lay":
            return button(f"{action.back.title()} back")
        case "reveal":
            name = TILES[action.content][0]
            return button(name, action.shape.replace("-", " "), name)
        case "gold":
            return button(f"{action.gold} gold")
        case "draw-tile":
            return button("It has a set of three" if args else "It has no set of three")
        case "draw-goblin" if args.get("size") == "event":
            return button("It is an event")
        case "draw-goblin" | "taken":
            return button(f"A card of {action.size}" if args else "It shows goblins")
        case "find-gem":
            return button(capitalised(words.gem_words(action.gem)))
        case "goblin-event" | "event" | "take":
            deck, cards = {
                "goblin-event": (GOBLIN_EFFECTS, components.goblins.events),
                "event": (CAVE_EFFECTS, components.cave.cards),
                "take": (ABILITIES, words.level_cards(components)),
            }[action.kind]
            group = capitalised(args.get("effect", "").replace("-", " "))
            return button(capitalised(words.told(args, deck, cards)), group=group or None)
        case "gem" | "lose" | "draw-dragon" | "draw-cave":
            return button("Done")
        case _:
            return button(label(position["decision"], mover, components, action))
