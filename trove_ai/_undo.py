"""How far an undo goes back, and whether it is fair to the other people at the table."""

from trove_ai._wording import listed
from trove_ai.errors import IllegalActionError
from trove_ai.game import Game

#: How many deals that fit a view must agree before a move counts as having shown nothing.
_FORESIGHT_SAMPLES = 64


def last_choice(game: Game, people: tuple[str, ...]) -> Game:
    """A copy of *game* from just before one of *people* last had a choice."""
    earlier = game.copy()
    try:
        earlier.undo()
        while earlier.to_move not in people or len(earlier.legal_actions()) == 1:
            earlier.undo()
    except IllegalActionError:
        who = listed(people or ["a person"], "or")
        raise IllegalActionError(f"there is no choice by {who} to undo") from None
    return earlier


def foreseeable(game: Game, earlier: Game) -> bool:
    """Whether the mover of *earlier* could have known all that it has seen since."""
    seat = earlier.to_move
    steps = game.history(seat, earlier.step_count)
    if any(step.mover != seat for step in steps):
        return False
    before, now = earlier.view(seat), game.view(seat)
    for seed in range(_FORESIGHT_SAMPLES):
        guess = before.sample(seed)
        for step in steps:
            if guess.to_move != seat or step.action not in guess.legal_actions():
                return False
            guess.play(step.action)
        if guess.view(seat) != now:
            return False
    return True
