"""The public facts that people can correct, each with the values that it may take."""

import itertools
from collections.abc import Callable, Collection, Iterable, Iterator
from typing import Any

from trove_ai._io.wording import capitalised, listed
from trove_ai._model.tabletop import Fact
from trove_ai.games.trove import _vocabulary as v
from trove_ai.games.trove import _words as words
from trove_ai.games.trove._components import Components
from trove_ai.games.trove._effects import ABILITIES
from trove_ai.games.trove._glossary import MONSTERS, TILES
from trove_ai.games.trove._layout import place_of
from trove_core.games.trove import vocabulary as core

_Json = dict[str, Any]
_OFF = "off the board"


class _Owner:
    """Makes the facts about one part of the position, which is found by the keys in *path*."""

    def __init__(self, group: str, fields: _Json, *path: str) -> None:
        self._group, self._fields, self._path = group, fields, path

    def fact(self, label: str, values: dict[str, Any], now: str | None = None) -> Fact:
        for key in reversed(self._path):
            values = {name: {key: change} for name, change in values.items()}
        return Fact(self._group, label, values, now)

    def number(self, label: str, key: str, least: int, most: int) -> Fact:
        now = self._fields[key]
        values = {str(each): {key: each} for each in sorted({*range(least, most + 1), now})}
        return self.fact(label, values, str(now))

    def flag(self, label: str, key: str) -> Fact:
        values = {"yes": {key: True}, "no": {key: False}}
        return self.fact(label, values, "yes" if self._fields[key] else "no")

    def place(self, label: str, tiles: Iterable[_Json], off: Any = ...) -> Fact:
        values = {_where(tile): {"at": {"x": tile["x"], "y": tile["y"]}} for tile in tiles}
        if off is not ...:
            values[_OFF] = off
        return self.fact(label, values, _where(self._fields.get("at")))

    def members(
        self, noun: str, key: str, every: Iterable[Any], name: Callable[[Any], str]
    ) -> Iterator[Fact]:
        held = self._fields[key]
        yield self.fact(f"Add {noun}", {name(each): {key: [*held, each]} for each in every})
        if held:
            fewer = {
                name(each): {key: [*held[:at], *held[at + 1 :]]} for at, each in enumerate(held)
            }
            yield self.fact(f"Take away {noun}", fewer)

    def purse(self, key: str) -> Iterator[Fact]:
        cards = ({"size": size, "gold": gold} for size in v.SIZES for gold in range(core.GOLDS))
        return self.members(
            "a goblin card", key, cards, "a card of {size} with {gold} gold".format_map
        )


def _where(place: _Json | None) -> str:
    return v.place_words(place_of(place)) if place else _OFF


def facts(position: _Json, components: Components, bots: Collection[str]) -> Iterator[Fact]:
    tiles = sorted(position["tiles"], key=place_of)
    if position["round"]:
        yield from _knight(position, tiles, components)
        yield from _goblins(position["goblins"], tiles, "goblins" in bots)
        if position["dragon"]:
            yield from _dragon(position["dragon"], tiles, "dragon" in bots)
        if position["cave"]:
            yield from _Owner("Cave", position["cave"], "cave").purse("goblins")
    for tile in tiles:
        yield from _tile(tile, "cave" in bots)


def _knight(position: _Json, tiles: list[_Json], components: Components) -> Iterator[Fact]:
    knight = position["knight"]
    her = _Owner("Knight", knight, "knight")
    yield her.number("Hearts", "hearts", 1, knight["max_hearts"])
    yield her.place("Stands at", (tile for tile in tiles if tile["lit"]))
    if position["turn"] == "knight":
        yield her.number("Steps left", "steps", 0, 9)
        yield her.flag("Stopped by an event", "halted")
    yield her.number("Bombs", "bombs", 0, 5)
    yield from her.purse("loot")
    yield her.number("Gold that is on no card", "coins", 0, 30)
    yield her.flag("Has Revive", "revive")
    yield her.flag("Poisoned", "poisoned")
    yield her.flag("Wounded", "wounded")
    yield her.number("Dice eaten", "dice_eaten", 0, 3)
    if position["dragon"]:
        yield from her.members("a gem", "gems", v.GEMS.without("trap"), words.gem_words)
    else:
        yield her.flag("Has slain the dragon", "slew_dragon")
    held = knight["level_cards"]
    for index, (card, offer) in enumerate(zip(held, components.knight.offers(), strict=False)):
        names = {words.named(each): ABILITIES.unpack(code) for code, each in offer.items()}
        values = {
            name: {"level_cards": [*held[:index], each, *held[index + 1 :]]}
            for name, each in names.items()
        }
        now = next(name for name, each in names.items() if each == card)
        yield her.fact(f"Level {index + 2}", values, now)


def _goblins(goblins: _Json, tiles: list[_Json], is_bot: bool) -> Iterator[Fact]:
    gone: _Json = {"at": None, "may_move": False, "gems": []}
    for name, tribe in goblins["tribes"].items():
        it, title = _Owner("Tribes", tribe, "goblins", "tribes", name), f"{name.title()} tribe"
        if tribe["count"]:
            yield it.place(f"{title}: stands at", tiles, off=gone)
        if not is_bot:
            counts: _Json = {str(count): {"count": count} for count in range(tribe["count"] + 7)}
            # Nobody can tell which of the cards that were shown are left.
            for count in range(len(tribe["shown"])):
                counts[str(count)] |= {"cards": [], "shown": []}
            counts["0"] |= gone
            yield it.fact(f"{title}: cards", counts, str(tribe["count"]))
    for name, about in MONSTERS.items():
        monster = goblins["monsters"].get(name, {})
        it = _Owner("Monsters", monster, "goblins", "monsters", name)
        yield it.place(f"{about.name}: stands at", tiles, off=None)
        if monster and about.toughness:
            yield it.number(f"{about.name}: damage", "damage", 0, about.toughness - 1)
    eggs = ({"at": {"x": tile["x"], "y": tile["y"]}} for tile in tiles)
    yield from _Owner("Monsters", goblins, "goblins").members(
        "an egg", "eggs", eggs, lambda egg: f"at {_where(egg['at'])}"
    )


def _dragon(dragon: _Json, tiles: list[_Json], is_bot: bool) -> Iterator[Fact]:
    it = _Owner("Dragon", dragon, "dragon")
    if dragon["at"]:
        yield it.place("Stands at", tiles)
        yield it.flag("Out of the Pit", "out")
    if not is_bot:
        yield it.number("Cards", "card_count", 1, dragon["card_count"] + 6)
    yield from it.purse("eaten")
    if dragon["gem"] and dragon["gem"]["at"]:
        yield _Owner("Dragon", dragon["gem"], "dragon", "gem").place("Its gem lies at", tiles)


def _tile(tile: _Json, is_the_bots: bool) -> Iterator[Fact]:
    """A bot that is the Cave has said what each tile is, so people can only turn them."""
    it = _Owner(f"Tile at {_where(tile)}", tile, "tiles", _where(tile))
    if tile["lit"]:
        sets = (walls for count in range(4) for walls in itertools.combinations(v.SIDES, count))
        values = {
            _walls(walls): {"walls": list(walls), "shape": v.shape_of(walls)}
            for walls in sets
            if not is_the_bots or v.shape_of(walls) == tile["shape"]
        }
        yield it.fact("Walls", values, _walls(tile["walls"]))
    if tile["lit"] and not is_the_bots:
        contents = {TILES[each][0]: {"content": each} for each in v.CONTENTS}
        yield it.fact("Shows", contents, TILES[tile["content"]][0])
    if not is_the_bots:
        backs = {capitalised(back): {"back": back} for back in v.TRIBES}
        yield it.fact("Back", backs, capitalised(tile["back"]))


def _walls(sides: Collection[str]) -> str:
    return listed(sides) if sides else "none"
