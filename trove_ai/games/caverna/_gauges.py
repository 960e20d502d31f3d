"""What is measured in Caverna to tell two moves apart."""

from typing import Any

from trove_ai._model.gauge import Gauge
from trove_ai.games.caverna import _names as names
from trove_core.games.caverna.vocabulary import Terrain

#: Each good as it is counted, and about the points that one is worth.
_GOODS = {
    "wood": ("wood", 0.4),
    "stone": ("stone", 0.5),
    "ore": ("ore", 0.35),
    "ruby": ("rub{ies}", 1.5),
    "gold": ("gold", 1),
    "food": ("food", 0.5),
    "grain": ("grain", 0.6),
    "vegetable": ("vegetable{s}", 1),
    "gemfruit": ("Gemfruit{s}", 1.5),
    "mushroom": ("Mushroom{s}", 1),
    "dog": ("dog{s}", 1),
    "sheep": ("sheep", 1),
    "donkey": ("donkey{s}", 1),
    "boar": ("boar{s}", 1.2),
    "cattle": ("cattle", 1.5),
}
_CELLS = {
    Terrain["MEADOW"]: ("meadow{s}", 1),
    Terrain["FIELD"]: ("field{s}", 1),
    Terrain["CAVERN"]: ("empty cavern{s}", 1.2),
    Terrain["TUNNEL"]: ("tunnel{s}", 0.8),
    Terrain["ORE_MINE"]: ("ore mine{s}", 3),
    Terrain["RUBY_MINE"]: ("ruby mine{s}", 4),
}


def gauges(player: dict[str, Any], points: int) -> list[Gauge]:
    """Of the core's fields for one seat, which has so many *points* now."""
    people, cells = player["people"][: player["headcount"]], player["cells"]
    fenced = cells[Terrain["SMALL_PASTURE"]] | cells[Terrain["LARGE_PASTURE"]]
    amounts = [
        ("{} point{s}", points, 0.9),
        ("{} people", len(people), 8),
        ("room for {} people", player["room"], 4),
        ("{} in weapon strength", sum(person["strength"] for person in people), 0.8),
        ("{} begging marker{s}", player["begging"], -3),
        ("{} sown cell{s}", player["sown"].bit_count(), 1.5),
        ("{} cell{s} of pasture", fenced.bit_count(), 2),
        ("{} stable{s}", player["stables"].bit_count(), 1.5),
        *(
            (f"{{}} {noun}", cells[kind].bit_count(), worth)
            for kind, (noun, worth) in _CELLS.items()
        ),
        *(
            (f"{{}} {noun}", player["stock"][names.GOODS[good]], worth)
            for good, (noun, worth) in _GOODS.items()
        ),
    ]
    return [Gauge(f"the family has {words}", value, worth) for words, value, worth in amounts]
