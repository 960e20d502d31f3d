"""Why an action is not legal, with the id of the rule."""

from collections.abc import Callable
from typing import Any

from trove_ai._io.wording import counted
from trove_ai._model.action import Action
from trove_ai.games.trove import _vocabulary as v
from trove_ai.games.trove._layout import Layout, place_of
from trove_ai.games.trove._options import Options
from trove_core.games.trove.vocabulary import TILES

_GEM = "a gem is picked up from one's own tile (D12)"
_ROUTE = "the piece needs a way there that obeys lit walls and that it can pay for (G5, M1)"
#: For each decision, the kinds of action that answer it, and what the rules ask of each. These
#: hold in any position. The core decides what is legal; this only says where to look.
_CONDITIONS = {
    "knight-turn": {
        "step": "a step crosses an open edge to a tile (K2)",
        "trapdoor": "a Trapdoor leads from a lit one to another lit one (T4)",
        "sprint": "a sprint needs an open way out of her tile (K5)",
        "bomb": "a bomb opens a walled edge of her tile (K6)",
        "attack": "she attacks the Dragon when it is out, on her tile or across an open edge (D10)",
        "pick-up-gem": _GEM,
        "buy": "she buys a heart that she lacks, once a turn, a step that she may take, or the "
        "next level, and needs the gold for it (K9)",
        "end": "",
    },
    "level-card": {"take": "she takes a card of the level just paid for (K10)"},
    "sprint": {"to": "a sprint goes over lit tiles, and may end by entering a dark one (K5)"},
    "defeat": dict.fromkeys(
        ("defeat", "defeat-all", "strike", "done"),
        "she spends her roll on whole enemies that are there, within its points (K7)",
    ),
    "goblins-turn": {
        "move": "a piece on the board moves once a turn, if it has somewhere to go, and before "
        "any spawn or summons (G4, G5)",
        "spawn": "a tribe spawns from off the board, with a card, on a dark tile with its "
        "symbol (G4)",
        "summon": "a tribe on the board pays for a monster of its own symbol that is not yet in "
        "play (M1)",
        "pick-up-gem": _GEM,
        "end": "",
    },
    "assign": {"assign": "each card joins one of the three tribes (G3)"},
    "assign-event": {"assign": "an event goes to a tribe that has a card (G3)"},
    "move": {"to": _ROUTE},
    "retreat": {"to": _ROUTE, "stay": ""},
    "travel": dict.fromkeys(
        ("bring", "leave", "drop"), "it is asked of one passenger at a time (M1, M2)"
    ),
    "spawn": {"at": "a tribe spawns on a dark tile with its symbol, or at the Snake (G4, M5, X7)"},
    "pay": dict.fromkeys(
        ("pay", "discard"),
        "a tribe pays the goblins owed and then a card for each Spikes, with cards that it has, "
        "and a move may not cost its last (G5, T5, M1)",
    ),
    "dragon-turn": {
        "fly": "it moves in a straight line, and when it is out obeys lit walls (D6, D7)",
        "play": "it plays a set that it holds and that can act now, but never its last card "
        "(D2, D3)",
        "place-gem": "it places a gem while underground, if none is on the board (D11)",
        "buy": "it buys only a card, with 5 gold on eaten cards (D4)",
        "end": "",
    },
    "dragon-loses": {"lose": "it loses a card that it holds (D10)"},
    "eat-monster": {"eat": "it eats a monster that was hit (D5)"},
    "light-choice": {"at": "its cards light a dark tile (D3)"},
    "break-wall": {"break": "its cards break a walled edge of its own tile (D3)"},
    "free-move": {"fly": "it moves in a straight line, obeying lit walls (D7, D10)", "stay": ""},
    "gem-offer": {"place-gem": "it may place a gem before this turn (D11)", "pass": ""},
    "gem-choice": {"gem": "it places a gem that nobody else holds (D11)"},
    "gem-tile": {"at": "a gem goes on a tile (D11)"},
    "gem-claim": {"claim": "it may say anything about the gem (D11)"},
    "cave-turn": {
        "place": "it places one tile, or one that it has bought, in an empty space that touches a "
        "tile (V3)",
        "buy": "with a goblin to spend it buys a rotation, a tile once its own is placed, or a "
        "removal during the Collapse (V7)",
        "end": "it must place its tile first (V3)",
    },
    "call-tile": {
        "lay": "it lays a tile that it holds: no Pillar at the Entrance, and after the cross the "
        "Pit, the Pool or Fire first (S3, V5)"
    },
    "place-set": {"place": "a tile goes in an empty space that touches a tile (V6)"},
    "event": {"event": "it plays a cave card that it holds (V4)"},
    "spend": {"spend": "it spends a goblin card that it has (V7)"},
    "rotate-choice": {"at": "the tile must be lit, in reach, and able to turn (V7, D3, X4)"},
    "rotate": {"walls": "the walls must be those of the tile's shape, turned (K3, V7)"},
    "collapse": {"remove": "a tile must be removed (X2)"},
}


def explain_refusal(position: dict[str, Any], action: Action, options: Options) -> str:
    asked = position["decision"]["kind"]
    answers = _CONDITIONS[asked]
    if action.kind == "remove":
        return "tiles are removed only at the end of a turn (X1)"
    if action.kind not in answers:
        rule = next(iter(answers.values())).rpartition(" (")[2]
        return f"the decision now is {asked!r}, which is not answered by {action.kind!r} ({rule}"
    particular = _PARTICULARS.get(asked)
    return (particular and particular(Layout(position), action, options)) or answers[action.kind]


def _knight_turn(layout: Layout, action: Action, options: Options) -> str | None:
    knight, kind = layout.position["knight"], action.kind
    at = place_of(knight["at"])
    if kind in ("step", "trapdoor", "sprint", "bomb"):
        if knight["halted"]:
            return "an event tile has ended her moving for this turn (T3)"
        if layout.content(at) == "pit" and not (layout.position["dragon"] or knight["slew_dragon"]):
            return "she is held at the Pit until she rolls a 6 (T8)"
    if kind in ("step", "trapdoor") and not knight["steps"]:
        return "she has no step left this turn (K2)"
    if kind == "step" and layout.has_wall(at, action.direction):
        return f"there is a wall to her {action.direction} (K2)"
    if kind == "sprint" and knight["hearts"] == 1:
        return "she cannot sprint on her last heart (K5)"
    if kind == "sprint" and knight["sprints"] == options.sprints_per_turn:
        return f"the house rules allow {counted(knight['sprints'], 'sprint')} a turn (R1)"
    if kind == "bomb" and not knight["bombs"]:
        return "she has no bomb left (K6)"
    if kind == "bomb" and knight["recent_bombs"] == options.bombs_per_step:
        bombs = counted(knight["recent_bombs"], "bomb")
        return f"the house rules allow {bombs} between two of her moves (R2)"
    return None


def _dragon_turn(layout: Layout, action: Action, options: Options) -> str | None:
    dragon = layout.position["dragon"]
    if action.kind == "fly" and not dragon["moves"]:
        return "it has no move left this turn (D6)"
    if not dragon["out"] and any(layout.content(place) == "pit" for place in layout.tiles):
        return "the Pit is lit, so it may only hurry there (D8)"
    return None


def _rotate(layout: Layout, action: Action, options: Options) -> str | None:
    position = layout.position
    tile = layout.tiles[place_of(position["decision"]["tile"])]
    if v.shape_of(action.walls) != tile["shape"]:
        return f"those are not the walls of this tile, whose shape is {tile['shape']} (K3)"
    if (side := tile.get("keep_open")) in action.walls and side not in tile.get("gaps", ()):
        return f"the light came in by the {side} side, which stays open (K3, T6)"
    if position["decision"]["lit_before"] and set(action.walls) == set(tile["walls"]):
        return "a rotation must change the walls (V7)"
    if len(position["tiles"]) + len(position["removed"]) == TILES:
        return "the walls may part none of the Knight, the Dragon, the Pit and the Entrance (X4)"
    return None


_PARTICULARS: dict[str, Callable[[Layout, Action, Options], str | None]] = {
    "knight-turn": _knight_turn,
    "dragon-turn": _dragon_turn,
    "rotate": _rotate,
}
