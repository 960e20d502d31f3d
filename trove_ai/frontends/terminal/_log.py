"""A game's steps as a story: a heading for each round and a paragraph for each turn."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from trove_ai import Game, Step, UsageError
from trove_ai.frontends.terminal._screen import Screen

_SETUP = "setup"


@dataclass(frozen=True, slots=True)
class Turn:
    """A stretch of the game. `round` is None in a game that has no rounds."""

    round: int | None
    label: str


def turn_of(game: Game, index: int) -> Turn:
    """The turn that step *index* belongs to, which may be the step still to come."""
    try:
        before = game.view(None, at=index - 1)
    except UsageError:  # the first step, or one from under earlier rules
        return Turn(None, _SETUP)
    facts = before.to_json()
    label = facts.get("turn") or before.to_move or ""
    if facts.get("round") == 0 or label == "chance":
        return Turn(None, _SETUP)
    return Turn(facts.get("round"), label)


def by_turn(game: Game, steps: Sequence[Step]) -> Iterator[tuple[Turn, list[Step]]]:
    for turn, group in itertools.groupby(steps, lambda step: turn_of(game, step.index)):
        yield turn, list(group)


class Log:
    """Unless it is *complete*, it leaves out the steps that the next ones make plain."""

    def __init__(self, screen: Screen, game: Game, *, complete: bool = False) -> None:
        self._screen = screen
        self._game = game
        self._complete = complete
        self._round: int | None = None
        self._margin = max(map(len, (*game.seats, _SETUP)))

    def tell(self, steps: Sequence[Step]) -> None:
        for turn, group in by_turn(self._game, steps):
            if turn.round and turn.round != self._round:
                self._screen.heading(f"Round {turn.round}")
            self._round = turn.round
            told = [step for step in group if self._complete or not step.routine]
            self._screen.entry(turn.label, _paragraph(told or group), self._margin)


def _paragraph(steps: list[Step]) -> str:
    runs = [(text, len(list(run))) for text, run in itertools.groupby(step.text for step in steps)]
    return " ".join(
        text if count == 1 else f"{text.removesuffix('.')} ({count} times)." for text, count in runs
    )
