"""The kinds of decision and pending work, in the order of the core's state.pxd, and their JSON."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from trove_ai._models import fold
from trove_ai._wording import quoted, unknown
from trove_ai.games.trove import _vocabulary as v


@dataclass(frozen=True)
class Argument:
    """A named argument, kept in one *field* of the core's Task as an index into *values*.

    Without *values* it is a place: a tile that is there if the field is ``tile``, and else any.
    """

    name: str
    field: str
    values: Sequence[Any] = ()
    first: int = 0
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
        default = {} if self.required else {"default": self.values[0]}
        if isinstance(self.values, range):
            return {
                "type": "integer",
                "minimum": self.values[0],
                "maximum": self.values[-1],
            } | default
        return {"enum": list(self.values)} | default

    def index(self, value: Any) -> int:
        for index, allowed in enumerate(self.values, self.first):
            if type(allowed) is type(value) and allowed == fold(value):
                return index
        if isinstance(self.values, range):
            raise ValueError(
                f"should be a whole number from {self.values[0]} to {self.values[-1]}, "
                f"not {quoted(value)}"
            )
        raise ValueError(unknown("value", value, map(str, self.values)))


def _count(name: str, least: int, most: int, field: str = "count") -> Argument:
    return Argument(name, field, range(least, most + 1), first=least, required=least > 0)


def _flag(name: str, field: str = "flag") -> Argument:
    return Argument(name, field, (False, True), required=False)


@dataclass(frozen=True)
class Kind:
    """One kind of task. *mover* says who decides it; it is empty for work that only waits."""

    name: str
    mover: str
    meaning: str
    arguments: tuple[Argument, ...] = ()


def _kind(name: str, mover: str, meaning: str, *arguments: Argument) -> Kind:
    return Kind(name, mover, meaning, arguments)


_TRIBE = Argument("tribe", "piece", v.TRIBES)
_PIECE = Argument("piece", "piece", v.PIECES)
_TILE = Argument("tile", "tile")
_CARDS = _count("cards", 0, 30)
_CLIMBING = _flag("climbing")

KINDS = (
    _kind("setup", "", "The cross is being laid and the first hands dealt."),
    _kind("knight-start", "", "The Knight's turn is about to start."),
    _kind("knight-turn", "knight", "Move, bomb, attack, buy, or end the turn."),
    _kind("level-card", "knight", "Take a card of the level just paid for."),
    _kind("goblins-start", "", "The Goblins' turn is about to start."),
    _kind("goblins-turn", "goblins", "Move, spawn, summon, or end the turn."),
    _kind("dragon-turn", "dragon", "Fly, play cards, buy, place a gem, or end the turn."),
    _kind("cave-turn", "cave", "Place a tile, buy, or end the turn."),
    _kind("collapse", "the turn's seat", "Remove a tile.", _count("removals", 0, 62)),
    _kind("sprint", "knight", "Say where the sprint, already paid for, ends."),
    _kind(
        "arrive",
        "",
        "The Knight's tile will act once it is lit.",
        _flag("explored"),
        _flag("stepped", "extra"),
    ),
    _kind("pit-roll", "chance", "The Knight rolls for a 6 at the Pit."),
    _kind("event", "cave, or chance", "Play a cave card."),
    _kind("wild-draws", "chance", "Draw a wild goblin or an ambush.", _CARDS),
    _kind("loot-draws", "chance", "Draw loot for the Knight.", _CARDS),
    _kind("fight", "", "A fight on the Knight's tile, if any enemy is there.", _flag("begun")),
    _kind("show", "chance", "A tribe shows its cards.", _TRIBE),
    _kind("hatch", "chance", "Roll the size of an egg."),
    _kind("fight-roll", "chance", "The Knight rolls in a fight."),
    _kind("defeat", "knight", "Spend the points of her roll.", _count("points", 0, 60)),
    _kind(
        "retreat",
        "goblins",
        "Retreat with this piece, or stay. The pieces listed before it have been asked.",
        Argument("piece", "piece", (*v.PIECES, None)),
    ),
    _kind("goblin-roll", "chance", "Roll for goblin cards.", _count("extra_cards", 0, 1)),
    _kind("goblin-draws", "chance", "Draw a goblin card.", _CARDS, _flag("roll_again")),
    _kind("tribe-draws", "chance", "Draw a card that an event gives a tribe.", _TRIBE, _CARDS),
    _kind("assign", "goblins", "Give the card in `goblins.drawn` to a tribe."),
    _kind("assign-event", "goblins", "Give an unread event to a tribe."),
    _kind("goblin-event", "chance", "Read the event.", _TRIBE),
    _kind("lose-cards", "chance", "Take a card from a tribe that is `losing`.", _flag("eaten")),
    _kind("move", "goblins", "Say where this piece goes.", _PIECE),
    _kind(
        "travel",
        "goblins",
        "Say whether the passenger comes along. The pieces listed before it have been asked.",
        _PIECE,
        Argument("to", "place"),
        Argument("passenger", "extra", v.PIECES, required=False),
    ),
    _kind("spawn", "goblins", "Say where this tribe appears.", _TRIBE),
    _kind("dragon-draws", "chance", "Draw a dragon card.", _CARDS),
    _kind("dragon-loses", "dragon", "Give up a card.", _count("cards", 1, 5)),
    _kind(
        "impact",
        "chance",
        "Roll the impact die for cards just played.",
        Argument("effect", "extra", v.DRAGON_EFFECTS[:5], first=1),
        _count("amount", 0, 8),
    ),
    _kind("eat-monster", "dragon", "Eat a monster that was hit.", _count("impact", 1, 6)),
    _kind("eat-roll", "chance", "Roll for the cards that the meal is worth."),
    _kind("light-choice", "dragon", "Say which dark tile to light."),
    _kind("break-wall", "dragon", "Say which wall to break."),
    _kind("duel-roll", "chance", "The Knight rolls against the Dragon.", _CLIMBING),
    _kind("duel-defence", "chance", "The Dragon rolls.", _count("highest", 1, 6), _CLIMBING),
    _kind("duel-impact", "chance", "The Dragon rolls the impact die at the Knight."),
    _kind("free-move", "dragon", "Take the free move, or stay."),
    _kind("gem-offer", "dragon", "Place a gem before this turn, or pass."),
    _kind("gem-choice", "dragon", "Say which gem."),
    _kind("gem-tile", "dragon", "Say where the gem goes."),
    _kind("gem-claim", "dragon", "Declare a value, truly or not, or nothing."),
    _kind(
        "gem-reveal",
        "chance",
        "The gem is turned over.",
        Argument("by", "piece", (*v.TRIBES, "knight")),
    ),
    _kind("cave-draws", "chance", "The Cave draws a card."),
    _kind("spend", "cave", "Say which goblin card pays."),
    _kind(
        "rotate-choice",
        "the turn's seat",
        "Say which lit tile to rotate: one that this face of the impact die hits, or for 0 any.",
        _count("impact", 0, 6),
    ),
    _kind(
        "pay",
        "goblins",
        "Pay a card toward the goblins owed, and then discard one for each Spikes.",
        _TRIBE,
        _count("goblins", 0, v.TILES),
        _count("spikes", 0, 7, "extra"),
        _flag("summons"),
    ),
    _kind("gold", "chance", "A card shows its gold.", _count("size", 1, 3), _flag("eaten")),
    _kind("surround", "", "New tiles go on this tile's open edges.", _TILE, _flag("newly_lit")),
    _kind("reveal", "chance", "A dark tile is turned over.", _TILE, _flag("removing")),
    _kind(
        "rotate",
        "cave, or the turn's seat",
        "Say where this tile's walls go.",
        _TILE,
        _flag("lit_before"),
    ),
    _kind("place-set", "cave", "Say where the next tile of a set of three goes."),
    _kind(
        "call-tile",
        "cave, or chance",
        "Supply the tile for this space.",
        Argument("at", "place"),
        _flag("bombed"),
    ),
    _kind("draw-tiles", "chance", "The Cave draws a tile."),
)
_NUMBERS = {kind.name: number for number, kind in enumerate(KINDS)}
_TURN_KINDS = _NUMBERS["collapse"] + 1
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
    kind = KINDS[task["kind"]]
    data: dict[str, Any] = {"kind": kind.name}
    for argument in kind.arguments:
        number = task[argument.field]
        if argument.values:
            data[argument.name] = argument.values[number - argument.first]
        else:
            x, y = v.unpack_place(places[number] if argument.field == "tile" else number)
            data[argument.name] = {"x": x, "y": y}
    return data


def build_task(data: Mapping[str, Any], read_place: Callable[[Any, bool], int]) -> dict[str, int]:
    """The core's fields. *read_place* gives a tile's slot if asked for one, and else a place."""
    given = dict(data)
    name = fold(given.pop("kind", None))
    if not isinstance(name, str) or name not in _NUMBERS:
        raise ValueError(unknown("kind", name, _NUMBERS))
    kind = KINDS[_NUMBERS[name]]
    names = [argument.name for argument in kind.arguments]
    for key in given:
        if key not in names:
            raise ValueError(unknown(f"argument of {name}", key, names))
    task = BLANK_TASK | {"kind": _NUMBERS[name], "tile": v.NO_TILE}
    for argument in kind.arguments:
        try:
            if argument.name in given:
                value = given[argument.name]
                task[argument.field] = (
                    argument.index(value)
                    if argument.values
                    else read_place(value, argument.field == "tile")
                )
            elif argument.required:
                raise ValueError(f"{name} needs this argument")
        except ValueError as error:
            raise ValueError(f"{argument.name}: {error}") from None
    return task


def usual_pending(decision: Mapping[str, Any], turn: str) -> list[dict[str, Any]]:
    """What waits under *decision* if a view does not say: the least that it needs."""
    name = fold(decision.get("kind"))
    if not isinstance(name, str) or _NUMBERS.get(name, 0) < _TURN_KINDS:
        return []
    if name.startswith("gem-") and name != "gem-reveal" and turn != "dragon":
        return [{"kind": f"{turn}-start"}]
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
    return [{"kind": f"{turn}-turn"}, *between]
