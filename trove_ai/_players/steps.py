"""Joins the decisions into which the engine splits what a front end sees as one move."""

from trove_ai._model.action import Action
from trove_ai._model.game import View


def next_decision(view: View, action: Action) -> View | None:
    """The view after its seat's legal *action*, if that seat decides again with nothing between.

    Only chance and other seats bring secrets to light, so any world that fits gives this view.
    """
    world = view.sample(0)._position().after(action._code)
    if world.mover != view._viewer:
        return None
    return View._of(view._ruleset, world.redact(view._viewer), view._viewer)
