"""What a finished game of Trove was like, for comparing component sets and house rules."""

from collections.abc import Sequence
from typing import Any

from trove_ai._model.action import Action


def facts(end: dict[str, Any], actions: Sequence[Action]) -> dict[str, bool | int]:
    found = {
        "rounds": end["round"],
        "ends in round 1": end["round"] == 1,
        "she gains a level": bool(end["knight"]["level_cards"]),
        "cave cards played": sum(action.kind == "event" for action in actions),
    }
    if end.get("dragon"):
        played = {card for action in actions if action.kind == "play" for card in action.cards}
        found["the Dragon uses a claw or flame"] = bool(played - {"wing"})
    return found
