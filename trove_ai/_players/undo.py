"""How far an undo goes back, and whether it is fair to the other people at the table."""

from trove_ai._io.wording import listed
from trove_ai._model.game import Game
from trove_ai.errors import IllegalActionError


def last_choice(game: Game, people: tuple[str, ...]) -> Game:
    """A copy of *game* from just before one of *people* last had a choice."""
    earlier = game.copy()
    try:
        earlier.undo()
        while earlier.to_move not in people or not game._ruleset.is_choice(earlier._position()):
            earlier.undo()
    except IllegalActionError:
        who = listed(people or ["a person"], "or")
        raise IllegalActionError(f"there is no choice by {who} to undo") from None
    return earlier


def foreseeable(game: Game, earlier: Game) -> bool:
    """Whether the mover of *earlier* could have known all that it has seen since.

    All that a seat knows follows from the steps that it saw, so it has learned nothing if each
    step was its own, and looked just as it played it. The end of a game opens its record.
    """
    seat, replay = earlier.to_move, earlier.copy()
    for step in game.history(seat, earlier.step_count):
        if step.mover != seat or step.action not in replay.legal_actions():
            return False
        replay.play(step.action)
    return not game.over
