"""Component sets that make room for a tile or card which a real table shows, and ours lacks.

The totals are the rulebook's, so a piece that has not been seen turns into the one that has.
"""

import copy
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

from trove_ai._model.action import Action
from trove_ai.games.trove import _vocabulary as v
from trove_ai.games.trove._components import Components
from trove_ai.games.trove._position import TrovePosition
from trove_core.games.trove import vocabulary as core

_Json = dict[str, Any]
#: A back, a shape and a content.
_Tile = tuple[str, str, str]
_SPECIALS = ("pit", "pool")


def other_sets(
    components: Components, position: TrovePosition, action: Action | None
) -> Iterator[_Json]:
    """Sets that may hold all of *position* and what *action* shows, the least changed first."""
    original = components.model_dump(mode="json", exclude_none=True)
    kind, args = (action.kind, action.args) if action else ("", {})
    changed = copy.deepcopy(original)
    _fit_goblins(changed["goblins"], position, kind, args)
    _fit_effects(changed, position, kind, args)
    if position.dragon:
        _fit_dragon(changed["dragon"], position.dragon.cards, kind, args)
    for tiles in _fitted_tiles(changed["tiles"], position, kind, args):
        if (other := changed | {"tiles": tiles}) != original:
            yield other


def _tiles_in_play(
    position: TrovePosition, kind: str, args: _Json
) -> tuple[list[_Tile], Counter[str]]:
    """Those whose faces are known, and the backs of the others."""
    hand = position.cave.tiles if position.cave else []
    tiles = [dict(tile) for tile in (*position.tiles, *position.removed, *hand)]
    if kind == "reveal" and (place := (position.decision or {}).get("tile")):
        tiles = [tile | args if place.items() <= tile.items() else tile for tile in tiles]
    elif kind in ("back", "draw-tile") or (kind == "lay" and not hand):
        tiles.append(args)
    faces, dark = [], Counter[str]()
    for tile in filter(lambda tile: "back" in tile, tiles):
        shape = v.shape_of(tile.get("walls", ())) if tile.get("lit") else tile.get("shape")
        if shape and tile.get("content"):
            faces.append((tile["back"], shape, tile["content"]))
        else:
            dark[tile["back"]] += 1
    return faces, dark


def _fitted_tiles(tiles: _Json, position: TrovePosition, kind: str, args: _Json) -> Iterator[_Json]:
    faces, dark = _tiles_in_play(position, kind, args)
    shapes = {f"{content}_shape": shape for _, shape, content in faces if content in _SPECIALS}
    seen = Counter(face for face in faces if face[2] not in _SPECIALS)
    stock = Counter[_Tile]()
    for back in v.TRIBES:
        for each in tiles[back]:
            stock[back, each["shape"], each["content"]] += each["count"]
    spare = list((stock - seen).elements())
    for tile in (seen - stock).elements():
        # There are always three Pillars, and a set has room for only so many Spikes.
        spikes = sum(each[2] == "spikes" for each in (*spare, *seen.elements()))
        if tile[2] == "pillar" or (tile[2] == "spikes" and spikes > core.MAX_SPIKES):
            donors = [each for each in spare if each[2] == tile[2]]
        else:
            donors = [each for each in spare if each[2] != "pillar"]
        if not donors:
            return
        donor = min(donors, key=lambda each: [each[part] != tile[part] for part in (0, 2, 1)])
        spare.remove(donor)
        _change_back(spare, tile[0], donor[0])
    while True:
        now = seen + Counter(spare)
        yield tiles | shapes | ({} if now == stock else _by_back(now))
        # The Pit and the Pool may have any back, so the set above may already have done.
        over = {back: sum(each[0] == back for each in spare) - dark[back] for back in v.TRIBES}
        short, rich = min(over, key=over.__getitem__), max(over, key=over.__getitem__)
        if over[short] >= 0 or over[rich] <= 0:
            return
        _change_back(spare, rich, short)


def _change_back(tiles: list[_Tile], old: str, new: str) -> None:
    """Of one of *tiles*, if any has the *old* one."""
    index = next((index for index, each in enumerate(tiles) if each[0] == old), None)
    if index is not None:
        tiles[index] = (new, *tiles[index][1:])


def _by_back(tiles: Mapping[_Tile, int]) -> _Json:
    return {
        back: [
            {"content": content, "shape": shape, "count": count}
            for (its_back, shape, content), count in sorted(tiles.items())
            if its_back == back
        ]
        for back in v.TRIBES
    }


def _goblins_in_play(
    position: TrovePosition, kind: str, args: _Json
) -> tuple[Counter[tuple[int, int]], Counter[int], int]:
    """The cards whose gold is known, the sizes of those whose gold is not, and how many others."""
    decision, goblins = position.decision or {}, position.goblins
    purses = [
        *position.knight.loot,
        *(position.dragon.eaten if position.dragon else ()),
        *(position.cave.goblins if position.cave else ()),
    ]
    loot = Counter((card.size, card.gold) for card in purses)
    sizes = Counter([*position.fight.wild, *position.fight.defeated])
    hidden = int(decision.get("kind") == "assign" and not goblins.drawn)
    if goblins.drawn:
        sizes[goblins.drawn] += 1
    if kind == "gold" and decision.get("kind") == "gold":
        loot[decision["size"], args["gold"]] += 1
    elif decision.get("kind") == "gold" and decision.get("size") in v.SIZES:
        sizes[decision["size"]] += 1
    elif kind == "draw-goblin" and args.get("size") != "event":
        sizes.update([args["size"]] if args else [])
        hidden += not args
    losing = next((name for name, tribe in goblins.tribes.items() if tribe.losing), None)
    for name, tribe in goblins.tribes.items():
        known = Counter(tribe.cards or tribe.shown)
        if name == decision.get("tribe", losing) and kind in ("show", "pay", "discard", "taken"):
            known |= Counter(args.get("sizes") or [args["size"]])
        sizes += known
        hidden += max((tribe.count or 0) - known.total(), 0)
    return loot, sizes, hidden


def _fit_goblins(deck: _Json, position: TrovePosition, kind: str, args: _Json) -> None:
    loot, sizes, hidden = _goblins_in_play(position, kind, args)
    stock = Counter[tuple[int, int]]()
    for card in deck["cards"]:
        stock[card["size"], card["gold"]] += card["count"]
    spare = sorted((stock - loot).elements())
    while len(spare) < (loot - stock).total() + sizes.total() + hidden:
        if not _take_commonest(deck["events"]):
            return
        spare.append((1, 1))

    def surplus(size: int) -> int:
        return sum(each[0] == size for each in spare) - sizes[size]

    for size, _ in (loot - stock).elements():
        spare.remove(max(spare, key=lambda each: (each[0] == size, surplus(each[0]))))
    for size in v.SIZES:
        while surplus(size) < 0:
            index = max(range(len(spare)), key=lambda index: surplus(spare[index][0]))
            spare[index] = (size, spare[index][1])
    if (now := loot + Counter(spare)) != stock:
        deck["cards"] = [
            {"size": size, "gold": gold, "count": count}
            for (size, gold), count in sorted(now.items())
        ]


def _take_commonest(cards: list[_Json]) -> bool:
    if not any(card["count"] for card in cards):
        return False
    max(cards, key=lambda card: card["count"])["count"] -= 1
    return True


def _fit_effects(components: _Json, position: TrovePosition, kind: str, args: _Json) -> None:
    cave_cards = components["cave"]["cards"]
    cards = position.cave.cards if position.cave else []
    hand = [card.model_dump(exclude_none=True) for card in cards]
    held = [*hand, args] if kind == "draw-cave" or (kind == "event" and not hand) else hand
    for card in held:
        _fit_card(cave_cards, card, held.count(card))
    if kind == "goblin-event":
        _fit_card(components["goblins"]["events"], args, 1)
    levels = components["knight"]["levels"][len(position.knight.level_cards) :]
    if kind == "take" and "effect" in args and levels:
        offered = levels[0]["cards"]
        if not any(_is_card(each, args) for each in offered):
            offered[-1] = args | {"hearts": offered[-1]["hearts"]}


def _is_card(entry: _Json, card: _Json) -> bool:
    return {key: entry[key] for key in entry.keys() - {"count", "hearts"}} == card


def _fit_card(deck: list[_Json], card: _Json, needed: int) -> None:
    if "number" in card:
        alike = deck[card["number"] - 1 : card["number"]]
    else:
        alike = [each for each in deck if _is_card(each, card)]
    if not (alike or "effect" in card) or sum(each["count"] for each in alike) >= needed:
        return
    if _take_commonest([each for each in deck if each not in alike]):
        if alike:
            alike[0]["count"] += 1
        else:
            # At the end, so that the numbered cards keep their numbers.
            deck.append(card | {"count": 1})


def _fit_dragon(deck: _Json, hand: list[str], kind: str, args: _Json) -> None:
    needed = Counter(hand)
    if kind == "draw-dragon" and args:
        needed[args["card"]] += 1
    elif kind == "play":
        needed |= Counter(args["cards"])
    for card in v.DRAGON_CARDS:
        for _ in range(needed[card] - deck[f"{card}s"]):
            deck[f"{max(v.DRAGON_CARDS, key=lambda each: deck[f'{each}s'] - needed[each])}s"] -= 1
            deck[f"{card}s"] += 1
