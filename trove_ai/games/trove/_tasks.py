"""The kinds of decision and pending work, which the core's vocabulary.pxd declares, as JSON."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from trove_ai._io.wording import quoted, unknown
from trove_ai._model.notation import Names
from trove_ai.games.trove import _vocabulary as v
from trove_ai.games.trove._effects import DRAGON_EFFECTS
from trove_core.games.trove import vocabulary as core


@dataclass(frozen=True)
class Argument:
    """A named argument, kept in one *field* of the core's Task as the number of one of *values*.

    Without *values* it is a place: a tile that is there if the field is ``tile``, and else any.
    """

    name: str
    field: str
    values: Names | range = range(0)
    required: bool = True

    def schema(self) -> dict[str, Any]:
        if not self.values:
            limit = {"type": "integer", "minimum": -v.MAX_COORDINATE, "maximum": v.MAX_COORDINATE}
            return {
                "type": "object",
                "properties": {"x": limit, "y": limit},
                "required": ["x", "y"],
                "additionalProperties": False,
            }
        default = {} if self.required else {"default": next(iter(self.values))}
        if isinstance(self.values, range):
            return {
                "type": "integer",
                "minimum": self.values[0],
                "maximum": self.values[-1],
            } | default
        return {"enum": list(self.values)} | default

    def number(self, value: Any) -> int:
        # By type too, because True == 1.
        if any(type(allowed) is type(value) and allowed == value for allowed in self.values):
            return int(value) if isinstance(self.values, range) else self.values[value]
        if isinstance(self.values, range):
            raise ValueError(
                f"should be a whole number from {self.values[0]} to {self.values[-1]}, "
                f"not {quoted(value)}"
            )
        raise ValueError(unknown("value", value, map(str, self.values)))

    def value(self, number: int) -> Any:
        return number if isinstance(self.values, range) else self.values.name(number)


def _count(name: str, least: int, most: int, field: str = "count") -> Argument:
    return Argument(name, field, range(least, most + 1), required=least > 0)


def _flag(name: str, field: str = "flag") -> Argument:
    return Argument(name, field, Names({False: 0, True: 1}), required=False)


class Kind:
    """One kind of task: a decision, a step of chance, or work that only waits."""

    def __init__(self, name: str, meaning: str, *arguments: Argument) -> None:
        self.name = name
        self.number = v.TASKS[name]
        self.meaning = meaning
        self.arguments = arguments


_TRIBE = Argument("tribe", "piece", v.TRIBES)
_PIECE = Argument("piece", "piece", v.PIECES)
_TILE = Argument("tile", "tile")
_CARDS = _count("cards", 0, 30)
_CLIMBING = _flag("climbing")
_NUMBER = _count("number", 1, core.MAX_DECK)
_BEGUN = _count("effects_begun", 0, core.MAX_EFFECTS - 1, "extra")
#: Four dice, and the largest bonus as every effect of four level cards.
_MOST_POINTS = 4 * 6 + 4 * core.MAX_EFFECTS * 8

KINDS = (
    Kind("setup", "The cross is being laid and the first hands dealt."),
    Kind("knight-start", "The Knight's turn is about to start."),
    Kind("knight-turn", "Move, bomb, attack, buy, or end the turn."),
    Kind("level-card", "Take a card of the level just paid for."),
    Kind("goblins-start", "The Goblins' turn is about to start."),
    Kind("goblins-turn", "Move, spawn, summon, or end the turn."),
    Kind("dragon-turn", "Fly, play cards, buy, place a gem, or end the turn."),
    Kind("cave-turn", "Place a tile, buy, or end the turn."),
    Kind(
        "collapse",
        "Remove a tile. The Pillars removed this turn are counted only under `pillars_per_turn`.",
        _count("removals", 0, 8 + core.MAX_REMOVALS),
        _count("pillars", 0, 2, "extra"),
    ),
    Kind("sprint", "Say where the sprint, already paid for, ends."),
    Kind(
        "arrive",
        "The Knight's tile will act once it is lit.",
        _flag("explored"),
        _flag("stepped", "extra"),
    ),
    Kind("pit-roll", "The Knight rolls for a 6 at the Pit."),
    Kind("event", "Play a cave card."),
    Kind("wild-draws", "Draw a wild goblin or an ambush.", _CARDS),
    Kind("loot-draws", "Draw loot for the Knight.", _CARDS),
    Kind("fight", "A fight on the Knight's tile, if any enemy is there.", _flag("begun")),
    Kind("show", "A tribe shows its cards.", _TRIBE),
    Kind("hatch", "Roll the size of an egg."),
    Kind("fight-roll", "The Knight rolls in a fight."),
    Kind("defeat", "Spend the points of her roll.", _count("points", 0, _MOST_POINTS)),
    Kind(
        "retreat",
        "Retreat with this piece, or stay. The pieces listed before it have been asked.",
        Argument("piece", "piece", Names({**v.PIECES, None: len(v.PIECES)})),
    ),
    Kind("goblin-roll", "Roll for goblin cards.", _count("extra_cards", 0, 1)),
    Kind("goblin-draws", "Draw a goblin card.", _CARDS, _flag("roll_again")),
    Kind("tribe-draws", "Draw a card that an event gives a tribe.", _TRIBE, _CARDS),
    Kind("assign", "Give the card in `goblins.drawn` to a tribe."),
    Kind("assign-event", "Give an unread event to a tribe."),
    Kind("goblin-event", "Read the event.", _TRIBE),
    Kind("lose-cards", "Take a card from a tribe that is `losing`.", _flag("eaten")),
    Kind("move", "Say where this piece goes.", _PIECE),
    Kind(
        "travel",
        "Say whether the passenger comes along. The pieces listed before it have been asked.",
        _PIECE,
        Argument("to", "place"),
        Argument("passenger", "extra", v.PIECES, required=False),
    ),
    Kind("spawn", "Say where this tribe appears.", _TRIBE),
    Kind("dragon-draws", "Draw a dragon card.", _CARDS),
    Kind("dragon-loses", "Give up a card.", _count("cards", 1, 5)),
    Kind(
        "impact",
        "Roll the impact die for cards just played.",
        Argument("effect", "extra", DRAGON_EFFECTS.names.without("light-any", "break", "move")),
        _count("amount", 0, 8),
    ),
    Kind("eat-monster", "Eat a monster that was hit.", _count("impact", 1, 6)),
    Kind("eat-roll", "Roll for the cards that the meal is worth."),
    Kind("light-choice", "Say which dark tile to light."),
    Kind("break-wall", "Say which wall to break."),
    Kind("duel-roll", "The Knight rolls against the Dragon.", _CLIMBING),
    Kind("duel-defence", "The Dragon rolls.", _count("highest", 1, 6), _CLIMBING),
    Kind("duel-impact", "The Dragon rolls the impact die at the Knight."),
    Kind("free-move", "Take the free move, or stay."),
    Kind("gem-offer", "Place a gem before this turn, or pass."),
    Kind("gem-choice", "Say which gem."),
    Kind("gem-tile", "Say where the gem goes."),
    Kind("gem-claim", "Declare a value, truly or not, or nothing."),
    Kind(
        "gem-reveal",
        "The gem is turned over.",
        Argument("by", "piece", Names({**v.TRIBES, "knight": core.THE_KNIGHT})),
    ),
    Kind("cave-draws", "The Cave draws a card."),
    Kind("spend", "Say which goblin card pays."),
    Kind(
        "rotate-choice",
        "Say which lit tile to rotate: one that this face of the impact die hits, or for 0 any.",
        _count("impact", 0, 6),
    ),
    Kind(
        "pay",
        "Pay a card toward the goblins owed, and then discard one for each Spikes.",
        _TRIBE,
        _count("goblins", 0, core.TILES),
        _count("spikes", 0, core.MAX_SPIKES, "extra"),
        _flag("summons"),
    ),
    Kind("gold", "A card shows its gold.", _count("size", 1, 3), _flag("eaten")),
    Kind("surround", "New tiles go on this tile's open edges.", _TILE, _flag("newly_lit")),
    Kind("reveal", "A dark tile is turned over.", _TILE, _flag("removing")),
    Kind("rotate", "Say where this tile's walls go.", _TILE, _flag("lit_before")),
    Kind("place-set", "Say where the next tile of a set of three goes."),
    Kind("call-tile", "Supply the tile for this space.", Argument("at", "place"), _flag("bombed")),
    Kind("draw-tiles", "The Cave draws a tile."),
    Kind("cave-card", "The cave card with this number has more effects.", _NUMBER, _BEGUN),
    Kind("tribe-card", "The event with this number has more effects.", _TRIBE, _NUMBER, _BEGUN),
    Kind(
        "dragon-play",
        "The play with this number has more effects. `impact` is 0 until that die is rolled.",
        _NUMBER,
        _BEGUN,
        _count("impact", 0, 6, "piece"),
    ),
)
_BY_NAME = {kind.name: kind for kind in KINDS}
BLANK_TASK = {"kind": 0, "tile": 0, "place": 0, "piece": 0, "count": 0, "extra": 0, "flag": 0}


def task_schema() -> dict[str, Any]:
    return {
        "oneOf": [
            {
                "type": "object",
                "description": kind.meaning,
                "properties": {
                    "kind": {"const": kind.name},
                    **{argument.name: argument.schema() for argument in kind.arguments},
                },
                "required": ["kind", *(each.name for each in kind.arguments if each.required)],
                "additionalProperties": False,
            }
            for kind in KINDS
        ]
    }


def dump_task(task: Mapping[str, int], places: Sequence[int]) -> dict[str, Any]:
    kind = _BY_NAME[v.TASKS.name(task["kind"])]
    data: dict[str, Any] = {"kind": kind.name}
    for argument in kind.arguments:
        number = task[argument.field]
        if argument.values:
            data[argument.name] = argument.value(number)
        else:
            x, y = v.unpack_place(places[number] if argument.field == "tile" else number)
            data[argument.name] = {"x": x, "y": y}
    return data


def build_task(data: Mapping[str, Any], read_place: Callable[[Any, bool], int]) -> dict[str, int]:
    """The core's fields. *read_place* gives a tile's slot if asked for one, and else a place."""
    given = dict(data)
    name = given.pop("kind", None)
    if not isinstance(name, str) or name not in _BY_NAME:
        raise ValueError(unknown("kind", name, _BY_NAME))
    kind = _BY_NAME[name]
    names = [argument.name for argument in kind.arguments]
    for key in given:
        if key not in names:
            raise ValueError(unknown(f"argument of {name}", key, names))
    task = BLANK_TASK | {"kind": kind.number, "tile": core.NO_TILE}
    for argument in kind.arguments:
        try:
            if argument.name in given:
                value = given[argument.name]
                task[argument.field] = (
                    argument.number(value)
                    if argument.values
                    else read_place(value, argument.field == "tile")
                )
            elif argument.required:
                raise ValueError(f"{name} needs this argument")
        except ValueError as error:
            raise ValueError(f"{argument.name}: {error}") from None
    return task


def usual_pending(decision: Mapping[str, Any], base: str, *, entered: bool) -> list[dict[str, Any]]:
    """What waits under *decision* if a view does not say: the least that it needs.

    *base* is the kind of the turn, and *entered* whether the Knight has stepped onto its tile.
    """
    name = decision.get("kind")
    if not isinstance(name, str) or v.TASKS.get(name, 0) <= v.TASKS["collapse"]:
        return []
    if name.startswith("gem-") and name != "gem-reveal" and base != "dragon-turn":
        return [{"kind": base.replace("-turn", "-start")}]
    between: list[dict[str, Any]] = []
    if name in ("event", "pit-roll", "wild-draws", "loot-draws"):
        between = [{"kind": "fight"}]
    elif name in ("show", "hatch", "fight-roll", "defeat", "retreat"):
        between = [{"kind": "fight", "begun": True}]
    elif name in ("assign", "assign-event", "goblin-event", "tribe-draws"):
        between = [{"kind": "goblin-draws"}]
    elif name == "dragon-loses":
        between = [{"kind": "duel-roll"}]
    elif name == "rotate":
        newly_lit = not decision.get("lit_before")
        between = [{"kind": "surround", "tile": decision.get("tile"), "newly_lit": newly_lit}]
    if entered:
        between[:0] = [{"kind": "fight"}, {"kind": "arrive", "explored": True, "stepped": True}]
    return [{"kind": base}, *between]
