"""What each space, furnishing and harvest does. The drawing and the page both show these."""

from collections.abc import Mapping
from typing import Any

from trove_ai.games.caverna import _names as names
from trove_ai.games.caverna._components import Space
from trove_ai.games.caverna._phrases import HARVESTS, goods_text, titled

#: What a space gives unasked. One that is not here gives its bonus, if it has one, unless its
#: work names that.
_GIFTS = {
    "ruby-mining": "+{bonus} if you have a ruby mine",
    "ruby-delivery": "+{bonus} if you have two ruby mines",
    **dict.fromkeys(("ore-mining", "ore-delivery"), "+{bonus} for each ore mine"),
    "extension": "",  # its goods come with the tile that is chosen
}
#: What a person can do there.
_WORK = {
    "housework": "furnish a cavern",
    "slash-and-burn": "lay meadow + field, then sow",
    "excavation": "dig cavern + tunnel, or two caverns",
    "starting-player": "go first next round",
    "logging": "expedition: 1 pick",
    "growth": "{bonus}; or a child",
    "weekly-market": "buy goods with gold",
    "hardware-rental": "expedition: 2 picks, then sow",
    "fence-building": "fence pastures",
    "extension": "meadow + field with wood, or cavern + tunnel with stone",
    "blacksmithing": "{forge}expedition: 3 picks",
    "ore-mine-construction": "ore mine with {bonus}, then expedition: 2 picks",
    "wish-for-children": "a child, or a dwelling",
    "urgent-wish-for-children": "a dwelling, then a child; or {bonus}",
    "ruby-mine-construction": "ruby mine; +{bonus} if on a deep tunnel",
    "family-life": "a child, and sow",
    "exploration": "expedition: 4 picks",
    "ore-trading": "up to 3 times: 2 ore for {bonus}",
    "adventure": "{forge}two expeditions of 1 pick",
    **dict.fromkeys(("clearing", "sustenance"), "lay meadow + field"),
    **{name: "pastures and a stable, {animals}" for name in names.SPACES if "farm" in name},
    **{name: "dig cavern + tunnel" for name in names.SPACES if "drift" in name},
    **{name: "copy a rival's space for {fee} food" for name in names.SPACES if "imitation" in name},
}

FURNISHINGS = {
    "entry-dwelling": "room for 2 people, and 2 animals of a kind",
    "dwelling": "room for 1 person",
    "simple-dwelling-a": "room for 1 person",
    "simple-dwelling-b": "room for 1 person",
    "mixed-dwelling": "room for 1 person, and 2 animals of a kind",
    "couple-dwelling": "room for 2 people",
    "additional-dwelling": "room for a sixth person only",
    "cuddle-room": "holds a sheep for each person",
    "breakfast-room": "holds 3 cattle",
    "stubble-room": "each unsown field holds an animal",
    "work-room": "tunnels can be furnished",
    "guest-room": "do both sides of a space's choice",
    "office-room": "twin tiles may hang over the edge, earning 2 gold",
    "carpenter": "1 wood off furnishings and pastures",
    "stone-carver": "2 stone now; 1 stone off furnishings and stables",
    "blacksmith": "2 ore now; 2 ore off forging",
    "miner": "each round, 1 ore for each donkey in an ore mine",
    "builder": "ore can replace 1 wood and 1 stone of a furnishing's price",
    "trader": "trade 2 gold for a wood, a stone and an ore",
    "wood-supplier": "1 wood in each of the next 7 rounds",
    "stone-supplier": "1 stone in each of the next 5 rounds",
    "ruby-supplier": "1 ruby in each of the next 4 rounds",
    "dog-school": "1 wood with each new dog",
    "quarry": "1 stone with each donkey born",
    "seam": "1 ore with each new stone",
    "slaughtering-cave": "1 more food for each animal converted",
    "cooking-cave": "trade a grain and a vegetable for 5 food",
    "working-cave": "one person may eat 1 wood, 1 stone or 2 ore",
    "mining-cave": "1 food off feeding for each donkey in a mine",
    "breeding-cave": "1, 2, 3 or 5 food when 1 to 4 animals are born",
    "peaceful-cave": "trade a weapon for its strength in food",
    "weaving-parlor": "1 food a sheep now; 1 point for every 2 sheep",
    "milking-parlor": "for each head of cattle, 1 food now and 1 point",
    "state-parlor": "for each dwelling beside it, 2 food now and 4 points",
    "hunting-parlor": "trade 2 boars for 2 gold and 2 food",
    "beer-parlor": "trade 2 grain for 3 gold or 4 food",
    "blacksmithing-parlor": "trade a ruby and an ore for 2 gold and 1 food",
    "stone-storage": "1 point a stone",
    "ore-storage": "1 point for every 2 ore",
    "spare-part-storage": "trade a wood, a stone and an ore for 2 gold",
    "main-storage": "2 points for each parlor, storage and chamber",
    "weapon-storage": "3 points a weapon",
    "supplies-storage": "8 points if everyone is armed",
    "broom-chamber": "5 points for five people, 10 for six",
    "treasure-chamber": "1 more point a ruby",
    "food-chamber": "2 points for each pair of a grain and a vegetable",
    "prayer-chamber": "8 points if nobody is armed",
    "writing-chamber": "cancels up to 7 minus points",
    "fodder-chamber": "1 point for every 3 farm animals",
}

#: What a cell is good for. Bare ones are "forest" and "mountain".
TERRAINS = {
    "forest": "clear it with meadows and fields, starting beside the entry dwelling",
    "mountain": "dig caverns and tunnels into it, next to those that you have",
    "meadow": "fence it to keep animals, or let dogs watch sheep on it",
    "field": "sow it, and reap one crop at each harvest",
    "small-pasture": "holds 2 animals of a kind, doubled by a stable",
    "large-pasture": "its two cells hold 4 animals of a kind, doubled by each stable",
    "cavern": "ready for a furnishing",
    "tunnel": "two that touch can become an ore mine, and one a ruby mine",
    "deep-tunnel": "a ruby mine built here brings a bonus",
    "ore-mine": "holds a donkey, and brings more ore at the ore spaces",
    "ruby-mine": "holds a donkey, and brings more rubies at the ruby spaces",
}
#: What a stable holds where there is no pasture.
STABLES = {"bare": "holds 1 boar", "meadow": "holds 1 animal"}

_HARVESTS = {"short": "1 food each", "full": "reap, feed 2 food each, breed"}


def space_effect(name: str, space: Space) -> str:
    """All that a space does, for an unarmed Dwarf."""
    work = space_work(name, space, {"kind": "dwarf", "strength": 0})
    if not space.bonus or "{bonus}" in _WORK.get(name, ""):
        return work
    gift = _GIFTS.get(name, "+{bonus}").format(bonus=goods_text(space.bonus))
    return "; ".join(filter(None, (gift, work)))


def space_work(name: str, space: Space, person: Mapping[str, Any]) -> str:
    """What *person* can do on a space, without the goods that it gives unasked."""
    is_adventurer = person["kind"] == "adventurer"
    return _WORK.get(name, "").format(
        bonus=goods_text(space.bonus) if space.bonus else "nothing",
        fee=space.fee,
        forge="" if person["strength"] else "forge a weapon, then ",
        animals="but no animals for an Adventurer" if is_adventurer else "then the animals",
    )


def words(spaces: Mapping[str, Space]) -> dict[str, Any]:
    """The JSON of `Words`, for a game with these *spaces*."""
    return {
        "spaces": _entries({name: space_effect(name, space) for name, space in spaces.items()}),
        "furnishings": _entries(FURNISHINGS),
        "harvests": {
            name: {"title": title, "effect": _HARVESTS.get(name, "")}
            for name, title in HARVESTS.items()
        },
    }


def _entries(effects: Mapping[str, str]) -> dict[str, dict[str, str]]:
    return {name: {"title": titled(name), "effect": effect} for name, effect in effects.items()}
