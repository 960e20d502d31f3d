"""How Caverna is introduced and coloured."""

from trove_ai._model.action import Action
from trove_ai._model.guide import Guide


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

    def goal(self, seat: str) -> str:
        return (
            "Have the most points after round 12. Send each person to a free space, clear the "
            "forest, dig and furnish the mountain, and feed everyone at each harvest."
        )
