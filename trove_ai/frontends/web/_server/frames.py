"""A game step by step, as one seat saw it or with everything shown.

Steps that were played under older rules all have the view in which the last of them left the game.
"""

from typing import Any

from trove_ai import Game
from trove_ai.frontends._steps import ALL, SPECTATOR, first_view, fullest_history


def viewpoints(game: Game, shown: str | None, viewer: str | None) -> list[str]:
    """From which sides the seat *viewer* may see *game*, fullest first.

    *shown* is the side that is open to anyone. With None, all are once the game is over.
    """
    if shown == ALL or (shown is None and game.over):
        return [ALL, *game.seats, SPECTATOR]
    return [*(seat for seat in game.seats if seat in (shown, viewer)), SPECTATOR]


def seen_frames(game: Game, seat: str | None, start: int, count: int) -> list[dict[str, Any]]:
    frames = []
    for step in _until(game, start + count).history(seat, start)[:count]:
        view = game.view(seat, max(step.index, first_view(game)))
        frames.append({"step": step.to_json(), "view": view.to_json(), "drawing": str(view)})
    return frames


def open_frames(game: Game, start: int, count: int) -> list[dict[str, Any]]:
    frames = []
    for step in fullest_history(_until(game, start + count), start)[:count]:
        moment = game.at(max(step.index, first_view(game)))
        view = {**moment.view(None).to_json(), **moment.to_json()["position"]}
        frames.append({"step": step.to_json(), "view": view, "drawing": str(moment)})
    return frames


def _until(game: Game, end: int) -> Game:
    # A history always runs to the last step, and each step takes time to put into words.
    return game.at(max(end - 1, first_view(game))) if end < game.step_count else game
