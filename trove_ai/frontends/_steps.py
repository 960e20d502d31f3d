"""What every replay asks of a game's steps."""

from trove_ai import Game, Step
from trove_ai._io.validation import read_name

#: Whose view is shown, besides a seat's.
ALL, SPECTATOR = "all", "spectator"
#: A short search, since a replay judges every decision before it shows the first.
REPLAY_JUDGE = "expert:iterations=200"


def default_viewer(game: Game, people: tuple[str, ...] = ()) -> str:
    """Everything once the game is over. Until then, no more than whoever asks may know."""
    if game.over:
        return ALL
    return people[0] if len(people) == 1 else SPECTATOR


def read_viewer(game: Game, name: str | None) -> str:
    """Whose view a person asked for: a seat's, `SPECTATOR` or `ALL`. None is the default."""
    known = (*game.seats, SPECTATOR, ALL)
    return default_viewer(game) if name is None else read_name("seat", name, known)


def first_view(game: Game) -> int:
    """The first step that has a view after it: 0, or the last one played under older rules."""
    return max(game._origin.first_index - 1, 0)


def fullest_history(game: Game, start: int = 0) -> list[Step]:
    """Each step from *start* on, as told to whichever seat saw the most of it."""
    tellings = zip(*(game.history(seat, start) for seat in game.seats), strict=True)
    return [
        max(each, key=lambda step: (len(step.action.args), len(step.text))) for each in tellings
    ]
