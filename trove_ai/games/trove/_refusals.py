"""Why an action is refused, where a house rule or a protected path is the reason."""

from typing import Any

from trove_ai._io.wording import counted
from trove_ai._model.action import Action
from trove_ai.games.trove._options import Options
from trove_core.games.trove.vocabulary import TILES


def explain_refusal(position: dict[str, Any], action: Action, options: Options) -> str | None:
    knight, asked = position["knight"], f"{position['decision']['kind']} {action.kind}"
    if asked == "knight-turn sprint" and knight["sprints"] == options.sprints_per_turn:
        return f"the house rules allow {counted(knight['sprints'], 'sprint')} a turn (R1)"
    if asked == "knight-turn bomb" and knight["recent_bombs"] == options.bombs_per_step:
        bombs = counted(knight["recent_bombs"], "bomb")
        return f"the house rules allow {bombs} between two of her moves (R2)"
    if asked == "rotate walls" and len(position["tiles"]) + len(position["removed"]) == TILES:
        return (
            "the walls must fit the tile, and part none of the Knight, the Dragon, the Pit and "
            "the Entrance (X4)"
        )
    return None
