"""Goes over a game's decisions, to find the best moves, each seat's chances and the mistakes."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from trove_ai._io.validation import split_names
from trove_ai._model.action import Action
from trove_ai._model.game import Game, View
from trove_ai._players.analysis import Analysis
from trove_ai._players.bot import Bot
from trove_ai.errors import UsageError

#: A mistake costs 14 points of win chance at 200 iterations, 12 at 300, and 3 at 5,000.
_NOISE = 2.0
_LEAST_MISTAKE = 0.03
_WORST = 5


@dataclass(frozen=True, slots=True)
class Verdict:
    """One decision, judged on what its mover knew.

    `loss` is how much worse the move played is than the best, in the mover's value: its chance of
    winning, which in a game for points is blended with its lead.
    """

    index: int
    mover: str
    played: Action
    analysis: Analysis
    loss: float
    #: What the mover saw.
    view: View

    def to_json(self) -> dict[str, Any]:
        return {
            "index": self.index,
            "mover": self.mover,
            "played": self.played.to_json(),
            "analysis": self.analysis._figures(),
            "loss": self.loss,
        }


def is_mistake(verdict: Verdict) -> bool:
    """Whether the loss is beyond the noise of the search, which shrinks as the search grows."""
    return verdict.loss >= max(_LEAST_MISTAKE, _NOISE / math.sqrt(verdict.analysis.iterations))


def worst_mistakes(verdicts: Iterable[Verdict]) -> list[Verdict]:
    return sorted(filter(is_mistake, verdicts), key=lambda verdict: -verdict.loss)[:_WORST]


class Review(Iterator[Verdict]):
    """Verdicts in order, each searched as it is asked for. `len` is how many are left."""

    def __init__(
        self, bot: Bot, budget: dict[str, Any], decisions: list[tuple[int, View, Action]]
    ) -> None:
        self._bot = bot
        self._budget = budget
        self._waiting = decisions[::-1]

    def __len__(self) -> int:
        return len(self._waiting)

    def __next__(self) -> Verdict:
        if not self._waiting:
            raise StopIteration
        index, view, played = self._waiting.pop()
        mover = str(view.seat)
        analysis = self._bot.analyse(view, **self._budget)
        loss = 0.0
        if played != analysis.best:
            # Each gets a search of its own. The first one gave the loser too few visits to judge
            # it by, and picked the winner partly for its luck.
            best, actual = (
                self._bot.analyse(view, among=[action], **self._budget).actions[0].value or 0
                for action in (analysis.best, played)
            )
            loss = max(best - actual, 0.0)
        return Verdict(index, mover, played, analysis, loss, view)


def review(
    game: Game,
    *,
    bot: Bot | str = "expert",
    time: float | None = None,
    iterations: int | None = None,
    seed: int | None = 0,
    seats: Iterable[str] | None = None,
    steps: Iterable[int] | None = None,
) -> Review:
    """Judge each decision of *game* that had a choice, or only those of some *seats* or *steps*.

    The budget is for each search, and a decision takes up to three. *seed* is for a bot that is
    given as a spec. The verdicts show every seat's secrets, so keep them until the game is over.
    """
    if not isinstance(game, Game):
        raise UsageError("review needs a Game, such as Game.load(path)")
    decisions = choices(game, seats, steps)
    judge = bot if isinstance(bot, Bot) else Bot(bot, seed=seed)
    return Review(judge._searching(), {"time": time, "iterations": iterations}, decisions)


def choices(
    game: Game, seats: Iterable[str] | None = None, steps: Iterable[int] | None = None
) -> list[tuple[int, View, Action]]:
    """The step, the mover's view and the move, for each decision that had a choice."""
    ruleset = game._ruleset
    names = game.seats if seats is None else split_names(seats) if isinstance(seats, str) else seats
    movers = {ruleset.viewer(seat) for seat in names}
    wanted = range(game.step_count) if steps is None else set(steps)
    played = dict(enumerate((code for _, code in game._steps()), game._origin.first_index))
    return [
        (
            index,
            View._of(ruleset, position.redact(mover), mover),
            ruleset.notation.action(played[index]),
        )
        for index, mover, position in game._decisions()
        if mover in movers and index in wanted and index in played and len(position.legal()) > 1
    ]
