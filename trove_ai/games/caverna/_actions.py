"""The notation: how each kind of action is written."""

from typing import Any

from trove_ai._model.notation import Bag, Choice, Field, Flag, Form, Names, Notation
from trove_ai.games.caverna import _names as names
from trove_core.games.caverna import vocabulary as core


class Cell(Field):
    """A cell of a home board or its rim, written ``x,y``."""

    def __init__(self, name: str, shift: int, **how: Any) -> None:
        super().__init__(name, shift, 6, **how)

    @property
    def pattern(self) -> str:
        return r"-?\d{1,3},-?\d{1,3}"

    @property
    def usage(self) -> str:
        return "X,Y"

    def bits(self, words: str) -> int:
        x, y = map(int, words.split(","))
        if not (-1 <= x <= 6 and -1 <= y <= 4) or (x in (-1, 6) and y in (-1, 4)):
            raise ValueError(f"there is no cell {x},{y}; the board runs from 0,0 to 5,3")
        return names.cell_at(x, y)

    def value(self, bits: int) -> tuple[int, int]:
        return names.place_of(bits)

    def words(self, bits: int) -> str:
        return "{},{}".format(*self.value(bits))

    def json(self, bits: int) -> dict[str, int]:
        return dict(zip("xy", self.value(bits), strict=True))


class Halves(Form):
    """An action with two halves of *width* bits, which may be written in either order."""

    def __init__(self, words: str, width: int, *fields: Field) -> None:
        super().__init__(words, *fields)
        self._width = width

    def read(self, text: str) -> int | None:
        bits = super().read(text)
        if bits is None or not bits >> self._width:
            return bits
        second, first = divmod(bits, 1 << self._width)
        first, second = sorted((first, second), key=self._order)
        return first | second << self._width

    def _order(self, half: int) -> tuple[int, int]:
        # The core puts the lower terrain first, but a mine before its deep tunnel.
        terrain = half & 15 if self.words == "lay" else 0
        return (0 if terrain == names.TERRAINS["ore-mine"] else terrain), half


def _space() -> Choice:
    return Choice("space", 0, names.SPACES)


def _good() -> Choice:
    return Choice("good", 0, names.GOODS)


def _person(shift: int = 0) -> Choice:
    return Choice("person", shift, range(1, core.MAX_PEOPLE + 1))


def _terrain(name: str, shift: int, **how: Any) -> Choice:
    return Choice(name, shift, names.TERRAINS.without("bare", "furnished"), **how)


def _paid(good: str) -> Choice:
    return Choice(good, 4 * names.GOODS[good], range(16), lead=good, optional=True)


def _building_good(**how: Any) -> Choice:
    return Choice("good", 0, _moved(names.BUILDING_GOODS, 1), optional=True, **how)


def _moved(kinds: Names, by: int) -> Names:
    return Names({name: number + by for name, number in kinds.items()})


_INTO_SHIFT = core.PAIR.bit_length()
_INTO = {good: bits >> _INTO_SHIFT for good, bits in names.CONVERSIONS.items()}
_WARES = names.GOODS | _moved(names.TERRAINS, len(names.GOODS))

NOTATION = Notation(
    "caverna",
    [
        Form("place", _space()),
        Form("call", _person()),
        Form("stay"),
        Form("imitate", _space()),
        Form("take"),
        Form("discard", _good()),
        Form("collect", _building_good()),
        Halves(
            "lay",
            core.HALF_BITS,
            _terrain("terrain", 0),
            Cell("cell", 4),
            _terrain("other_terrain", core.HALF_BITS, optional=True),
            Cell("other_cell", core.HALF_BITS + 4, optional=True),
        ),
        Halves("fence", 6, Cell("cell", 0), Cell("other_cell", 6, optional=True)),
        Form("stable", Cell("cell", 0)),
        Form("sow", Choice("crop", 0, names.CROPS), Cell("cell", 4, optional=True)),
        Form("furnish", Choice("tile", 0, names.TILES)),
        Form("pay", *map(_paid, names.BUILDING_GOODS)),
        Form("at", Cell("cell", 0)),
        Form("grow"),
        Form("forge", Choice("strength", 0, range(core.MAX_EXPERIENCED + 1))),
        Form("loot", Choice("item", 0, names.LOOT)),
        Form("fetch", Choice("space", 0, names.SPACES | {"supply": core.FROM_SUPPLY})),
        Form(
            "strengthen",
            _person(3),
            Choice("amount", 0, range(1, core.MOST_STRENGTH_FOUND + 1), first=1, lead="by"),
        ),
        Form("sell ore"),
        Form("buy", _good()),
        Form("keep", _space()),
        Form("choose", Choice("phase", 0, names.PHASES)),
        Form("feed", _building_good(lead="with")),
        Form("breed", Bag("kinds", 0, names.FARM_ANIMALS, 1)),
        Form(
            "convert",
            _good(),
            Flag("pair", core.PAIR.bit_length() - 1, "pair"),
            Choice("into", _INTO_SHIFT, _INTO, lead="to", optional=True),
        ),
        Form("spend gold", Choice("amount", 0, range(core.MOST_GOLD_SPENT + 1))),
        Form("spend ruby", Choice("ware", 0, _WARES, lead="on")),
        Form(
            "use",
            Choice("tile", 0, names.TILES),
            Flag("for_food", core.FOR_FOOD.bit_length() - 1, "for food"),
        ),
        Form("disarm", _person()),
        Form("trade"),
        Form("done"),
        Form("end"),
        Form("start", Choice("seat", 0, range(1, core.MAX_PLAYERS + 1))),
        Form("reveal", _space()),
        Form("marker", Choice("colour", 0, names.COLOURS)),
        Form("treasure", Choice("treasure", 0, names.TREASURES)),
    ],
    names.ACTIONS,
)
