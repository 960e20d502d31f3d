"""An analysis in a person's words: its line, and what its values measure."""

from collections.abc import Iterable

from trove_ai._model.action import Action
from trove_ai._model.game import View
from trove_ai._players.review import Verdict
from trove_ai._players.steps import next_decision


def line_labels(view: View, line: Iterable[Action]) -> list[str]:
    """The words on each move's button, as they will be when its time comes."""
    labels = []
    asked: View | None = view
    for action in line:
        if asked is None:
            break
        labels.append(asked.describe(action).label.removesuffix("…"))
        asked = next_decision(asked, action)
    return labels


def value_meaning(view: View) -> str | None:
    """What a search's value measures in this game, or None if it is the chance of winning."""
    if not view._ruleset.engine.for_points:
        return None
    if len(view.seats) == 1:
        return "A value is out of 100, and grows with the final score that the bot expects."
    return "A value is out of 100, and counts the lead in points as well as the chance of winning."


def standing(verdict: Verdict) -> dict[str, float]:
    """Each seat's chance of winning. A lone seat's is always 1, so it gets its value instead."""
    if len(verdict.analysis.win_chances) > 1:
        return dict(verdict.analysis.win_chances)
    return {verdict.mover: verdict.analysis.actions[0].value or 0}


def how_much_better(view: View, loss: float) -> str:
    """A verdict's *loss*, as the end of a sentence about the better move."""
    if value_meaning(view):
        return f"{100 * loss:.0f} higher in value"
    return f"{100 * loss:.0f} points of win chance better"
