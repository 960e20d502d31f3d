"""The words of Trove's actions, whose kinds the core's vocabulary.pxd declares."""

from typing import Any

from trove_ai._model.notation import Bag, Choice, Field, Flag, Form, Names, Notation
from trove_ai.games.trove import _vocabulary as v
from trove_ai.games.trove._effects import ABILITIES, CAVE_EFFECTS, GOBLIN_EFFECTS, Effects
from trove_core.games.trove import vocabulary as core


class _Place(Field):
    pattern = r"[-+]?\d{1,9},[-+]?\d{1,9}"
    usage = "X,Y"

    def __init__(self, lead: str = "") -> None:
        super().__init__("place", 0, core.PLACE_BITS, lead=lead)

    def bits(self, words: str) -> int:
        x, y = map(int, words.split(","))
        if max(abs(x), abs(y)) > v.MAX_COORDINATE:
            raise ValueError(f"no tile can be more than {v.MAX_COORDINATE} from the Entrance")
        return v.pack_place(x, y)

    def value(self, bits: int) -> v.Place:
        return v.unpack_place(bits)

    def words(self, bits: int) -> str:
        return v.place_words(self.value(bits))

    def json(self, bits: int) -> dict[str, int]:
        return dict(zip("xy", self.value(bits), strict=True))


def _optional(name: str, shift: int, values: Any, lead: str = "") -> Choice:
    """Zero means none, so a list is counted from 1. Names keep their numbers."""
    return Choice(name, shift, values, first=1, optional=True, lead=lead)


class _CardForm(Form):
    """An action on a card, which it names by its effect, or else by its number: see _cards.py."""

    def __init__(self, words: str, deck: Effects, *, secret: bool = False) -> None:
        effect = Choice("effect", 0, deck.names, optional=secret)
        amount = _optional("amount", core.AMOUNT_SHIFT, range(1, 10))
        super().__init__(words, effect, amount, public=0 if secret else -1)
        numbers = range(1, core.MAX_DECK + 1)
        self._number = Choice("number", core.NUMBER_SHIFT, numbers, first=1, lead="card")
        self._by_number = Form(words, self._number)

    @property
    def usage(self) -> str:
        return f"{super().usage}' or '{self._by_number.usage}"

    def read(self, text: str) -> int | None:
        return self._by_number.read(text) or super().read(text)

    def present(self, code: int) -> list[tuple[Field, int]]:
        numbered = code >> self._number.shift & self._number.mask
        return self._by_number.present(code) if numbered else super().present(code)


def _bit(mask: int) -> int:
    return mask.bit_length() - 1


def _gems(shift: int) -> Bag:
    return Bag("gems", shift, v.GEMS.without("trap"), 1, lead="with gem", optional=True)


_PLACE = _Place()
_DIRECTION = Choice("direction", 0, v.SIDES)
_TRIBE = Choice("tribe", 0, v.TRIBES)
_PIECE = Choice("piece", 0, v.PIECES)
_MONSTER = Choice("monster", 0, v.MONSTERS)
_SIZE = Choice("size", 0, v.SIZES, first=1)
_FACE = (_optional("shape", core.SHAPE_SHIFT, v.SHAPES), _optional("content", 0, v.CONTENTS))
_TILE = (_optional("back", core.BACK_SHIFT, list(v.TRIBES)), *_FACE)
_DRAGON_CARD = _optional("card", 0, list(v.DRAGON_CARDS))

NOTATION = Notation(
    "trove",
    [
        Form("step", _DIRECTION),
        Form("trapdoor", _PLACE),
        Form("sprint"),
        Form("bomb", _DIRECTION),
        Form("attack"),
        _CardForm("take", ABILITIES),
        Form("defeat all"),
        Form(
            "defeat",
            Choice("foe", 0, v.PIECES | Names.of(core.Foe, "FOE_")),
            _optional("size", 4, range(1, 7)),
        ),
        Form("strike", _MONSTER),
        Form("assign", _TRIBE),
        Form("move", _PIECE),
        Form("spawn", _TRIBE),
        Form("summon", _MONSTER, Flag("at_snake", 4, "at snake"), _gems(5)),
        Form(
            "to",
            _PLACE,
            _optional("entry", core.ENTRY_SHIFT, list(v.SIDES), "from"),
            Flag("via_pool", _bit(core.VIA_POOL), "via pool"),
            _optional("spikes", core.SPIKES_SHIFT, range(1, core.MAX_SPIKES + 1), "over spikes"),
            public=(1 << core.SPIKES_SHIFT) - 1,
        ),
        Form("pay", _SIZE),
        Form("discard", _SIZE),
        Form("bring", _PIECE),
        Form("drop", Choice("tribe", core.PLACE_BITS, v.TRIBES), _Place("at")),
        Form("leave", _PIECE),
        Form("fly", _PLACE),
        Form("play", Bag("cards", 0, v.DRAGON_CARDS, 2)),
        Form("lose", _DRAGON_CARD, public=0),
        Form("eat", _MONSTER),
        Form("break", _DIRECTION),
        Form("place gem"),
        Form("gem", _optional("gem", 0, v.GEMS), public=0),
        Form("claim", Choice("gem", 0, {"nothing": 0, **v.GEMS})),
        Form("pick up gem", _optional("tribe", 0, list(v.TRIBES), "with")),
        Form("place", _PLACE),
        Form("lay", *_TILE, public=3 << core.BACK_SHIFT),
        _CardForm("event", CAVE_EFFECTS),
        Form("buy", Choice("item", 0, Names.of(core.Item, "BUY_")), _gems(4)),
        Form("spend", _SIZE, Choice("gold", 2, range(core.GOLDS), lead="gold")),
        Form("at", _PLACE),
        Form("walls", Bag("walls", 0, v.SIDES, 1)),
        Form("remove", _PLACE),
        Form("done"),
        Form("stay"),
        Form("pass"),
        Form("end"),
        Form("roll", Bag("dice", 0, range(1, 7), 3)),
        Form("back", Choice("back", 0, v.TRIBES)),
        Form("reveal", *_FACE),
        Form(
            "draw tile",
            *_TILE,
            public=0,
            shows=[Flag("makes_set", _bit(core.MAKES_SET), "making a set")],
        ),
        Form(
            "draw goblin",
            _optional("size", 0, {size: size for size in v.SIZES} | {"event": core.EVENT_CARD}),
            public=0,
        ),
        _CardForm("goblin event", GOBLIN_EFFECTS),
        Form("gold", Choice("gold", 0, range(core.GOLDS))),
        Form("show", _TRIBE, Bag("sizes", 2, v.SIZES, 6)),
        Form("taken", _SIZE),
        Form("draw dragon", _DRAGON_CARD, public=0),
        _CardForm("draw cave", CAVE_EFFECTS, secret=True),
        Form("impact", Choice("face", 0, range(1, 7), first=1)),
        Form("find gem", Choice("gem", 0, v.GEMS)),
    ],
    Names.of(core.ActionKind, "A_"),
)
