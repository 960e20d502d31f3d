"""How Caverna is introduced and coloured."""

from collections.abc import Sequence
from typing import Any

from trove_ai._model.action import Action
from trove_ai._model.guide import Guide
from trove_ai.games.caverna import _names as names
from trove_ai.games.caverna._calendar import calendar
from trove_ai.games.caverna._dump import amounts
from trove_ai.games.caverna._effects import TERRAINS
from trove_core.games.caverna.engine import crops_from, printed_goods
from trove_core.games.caverna.vocabulary import (
    MAX_EXPERIENCED,
    MAX_FORGED,
    MAX_PLAYERS,
    MAX_STRENGTH,
)

_AIMS = {"rivals": "End with the most points.", "solo": "Score as much as you can (100 is good)."}
_WAYS = {
    "dwarves": "Farm the forest, furnish the mountain, and keep everyone fed.",
    "adventurers": "You start armed, and live on loot and Treasures.",
}
# No figure that a component file can change is quoted here. Each move shows its own.
_LESSONS = {
    "A round": [
        "One more action space opens, and goods pile up on the spaces. With one or two seats, "
        "round 9 is skipped.",
        "In turn, each seat sends one person to a free space, takes its goods, and does any of "
        "what it offers. The weakest weapon goes first.",
        "A child needs a free room in a dwelling, and gives you one more turn from the next round.",
    ],
    "Harvests": [
        f"A grain sown on a field grows into {crops_from(names.GOODS['grain'])}, and a vegetable "
        f"into {crops_from(names.GOODS['vegetable'])}.",
        "A full harvest reaps one crop from each field. Then each person eats 2 food, and each "
        "kind of animal with a pair breeds.",
        "Trade turns crops, animals, gold and rubies into food, and rubies into goods or single "
        "tiles. It costs no turn.",
    ],
    "Expeditions": [
        f"Ore forges a weapon of strength 1 to {MAX_FORGED}. On an expedition, an armed person "
        "picks different items that its strength reaches, and then gains 1 strength, up to "
        f"{MAX_STRENGTH}.",
    ],
    "Points": [
        "1 for each person, animal, vegetable, ruby and gold, and for every 2 grain. Pastures, "
        "mines and furnishings add their own.",
        "You lose points for each unused cell, each kind of farm animal that you lack, and each "
        "food that you had to beg for. The score pad shows where you stand.",
    ],
    "The Adventurers": [
        "They start with weapons of strength 4, and may go on an expedition where a rival stands.",
        "Of the goods lying on a space they take only rubies. Instead they may loot wood, stone "
        "and ore again and again, and they furnish for one of those less.",
        "Two Treasures lie in the top corners of their board, and two are loot for strong weapons, "
        "as is a Goblin who joins the family. Finding all four earns points.",
        f"One Adventurer, the first to pass strength {MAX_STRENGTH}, can reach {MAX_EXPERIENCED}.",
        "Two of the Treasures are crops. Gemfruits grow on fields, and trade for rubies or food. "
        "Mushrooms grow in empty caverns, and trade for vegetables or food.",
    ],
}


class CavernaGuide(Guide):
    legend = (
        "A cell is x,y: the column, then the row. ^ is forest and # is rock, with what lies "
        "under it in brackets. Furnishings are in capitals. A number in square brackets is a "
        "weapon's strength."
    )
    styles = [
        (r"[-+]{3,}|\||# # #", "bright_black"),
        (r"\^ \^ \^", "green"),
        (r"\b(?:meadow|field|(?:small|large) pasture|stable)\b(?= *\|)", "bright_green"),
        (r"\b[A-Z][A-Z -]*[A-Z]\b", "bold cyan"),
        (r"\d+ (?:gold|grain)\b", "yellow"),
        (r"\d+ (?:rub(?:y|ies)|food)\b", "red"),
        (r"(?m)^(?:Round|space|score pad|total)\b.*", "bold"),
    ]

    def is_routine(self, action: Action) -> bool:
        return action.kind in ("end", "done", "trade") or str(action) == "convert gold"

    def goal(self, seat: str, seats: Sequence[str]) -> str:
        aim = _AIMS["rivals" if seats[1:] else "solo"]
        return f"{aim} {_WAYS['adventurers' if seat == 'adventurers' else 'dwarves']}"

    def glossary(self) -> dict[str, Any]:
        finds = {
            f"{x},{y}": amounts(("boar", "food"), printed_goods(names.cell_at(x, y)))
            for x in range(6)
            for y in range(4)
        }
        return {
            "aims": _AIMS,
            "ways": _WAYS,
            "lessons": _LESSONS,
            "terrains": TERRAINS,
            "finds": {place: goods for place, goods in finds.items() if goods},
            "calendars": {count: calendar(count) for count in range(1, MAX_PLAYERS + 1)},
            "treasures": len(names.TREASURES),
        }
