"""What may be shown on a screen that several people share."""

from trove_ai import Game


def has_secrets(game: Game, seat: str, since: int) -> bool:
    """Whether *seat*'s board, or its log from step *since*, says more than a spectator's."""
    own, public = (game.view(viewer).to_json() | {"seat": None} for viewer in (seat, None))
    return own != public or game.history(seat, since) != game.history(None, since)


def plainly_forced(game: Game) -> bool:
    """Whether anyone can tell that the mover has no choice.

    Otherwise, not passing it the keyboard would say something about its hand.
    """
    return not game._ruleset.could_have_choice(game.view(None)._position)
