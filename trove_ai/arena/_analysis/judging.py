"""Judges the decisions of one stored game, in a worker."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from trove_ai._io.seeds import derive_seed
from trove_ai._model.game import Game
from trove_ai._players.outside.specs import load_bot
from trove_ai._players.review import choices, review
from trove_ai.arena._reports.weaknesses import Example


class Case(NamedTuple):
    """A game, and the seats that the bot held in it."""

    id: str
    record: dict[str, Any]
    seats: list[str]


class Measured(NamedTuple):
    """One decision. Its `loss` is noisy and may be negative, so only sums of many tell."""

    game: str
    seat: str
    step: int
    kind: str
    better_kind: str
    loss: float


@dataclass(frozen=True, slots=True)
class Judge:
    spec: str
    seed: int
    #: The budget of the quick searches, or None for the spec's own.
    iterations: int | None

    def survey(self, case: Case) -> list[Measured] | None:
        """Every choice of the bot, or None if today's rules cannot replay the game."""
        game = Game.from_json(case.record)
        if game._origin.earlier:
            return None
        # One search picks the better move, and another with other dice measures it, or a move
        # would be credited with the luck that got it picked. The two moves share those dice.
        # Each game has its own, or a position that recurs would repeat one error many times.
        picker, measurer = (
            load_bot(self.spec, seed=derive_seed(self.seed, case.id, role))._searching()
            for role in ("pick", "measure")
        )
        found = []
        for step, view, played in choices(game, case.seats):
            seat, loss = str(view.seat), 0.0
            best = picker.choose(view, iterations=self.iterations)
            if best != played:
                better, actual = (
                    measurer.analyse(view, among=[action], iterations=self.iterations)
                    for action in (best, played)
                )
                # Not cut off at zero, which would turn noise into loss.
                loss = (better.actions[0].value or 0) - (actual.actions[0].value or 0)
            found.append(Measured(case.id, seat, step, played.kind, best.kind, loss))
        return found

    def confirm(self, suspect: tuple[Measured, dict[str, Any]]) -> Example:
        """Judge one decision afresh, as the command that shows it will."""
        decision, record = suspect
        bot = load_bot(self.spec, seed=self.seed)
        verdict = next(review(Game.from_json(record), bot=bot, steps=[decision.step]))
        played, best = str(verdict.played), verdict.analysis.best
        return Example(decision.game, decision.step, played, str(best), best.kind, verdict.loss)
