"""What every replay asks of a game's steps."""

from trove_ai import Game, Step

#: A short search, since a replay judges every decision before it shows the first.
REPLAY_JUDGE = "expert:iterations=200"


def first_view(game: Game) -> int:
    """The first step that has a view after it: 0, or the last one played under older rules."""
    return max(game._origin.first_index - 1, 0)


def fullest_history(game: Game, start: int = 0) -> list[Step]:
    """Each step from *start* on, as told to whichever seat saw the most of it."""
    tellings = zip(*(game.history(seat, start) for seat in game.seats), strict=True)
    return [
        max(each, key=lambda step: (len(step.action.args), len(step.text))) for each in tellings
    ]
