"""A session as the table may see it. Nothing here reads a bot's tracker."""

from collections.abc import Sequence
from typing import Any

from trove_ai import Action, View
from trove_ai.frontends.web._server.companion.session import Question, Session, tabletop_of

#: The board shows the dice of a fight that has gone on for a few steps.
_LINES_BEFORE = 8


def state(game_id: str, session: Session) -> dict[str, Any]:
    view, entered = session.public.view, session.last_entered
    asked = session.question()
    question = asked or Question([], [], drawable=False)
    return {
        "id": game_id,
        "revision": session.revision,
        "bots": session.bots,
        "seeded": session.seeded,
        "view": view.to_json(),
        "prompt": view.prompt,
        "thinking": not (asked or view.over),
        "options": [*_options(view, question.actions), *(_instead(session) if asked else ())],
        "others": _options(view, question.others),
        "drawable": question.drawable,
        "entered": entered,
        "lines": lines(session, max((entered or 0) - _LINES_BEFORE, 0)),
    }


def lines(session: Session, start: int) -> list[dict[str, Any]]:
    notation = session.public.view._ruleset.notation
    return [
        {
            **entry.model_dump(include={"by", "mover", "text", "chore"}),
            "index": index,
            "action": entry.action and notation.parse(entry.action).to_json(),
            "undoable": entry.undoable,
        }
        for index, entry in enumerate(session.entries[start:], start)
    ]


def _options(view: View, actions: Sequence[Action]) -> list[dict[str, Any]]:
    buttons = tabletop_of(view).buttons(view._position, actions) if actions else []
    return [
        each.description.to_json() | {"group": each.group, "instead_of": None} for each in buttons
    ]


def _instead(session: Session) -> list[dict[str, Any]]:
    latest: dict[Action, dict[str, Any]] = {}
    for index, view, action in session.alternatives():
        latest.setdefault(action, _options(view, [action])[0] | {"instead_of": index})
    return list(latest.values())
