"""Where one bot lost its win chance. A loss is a share of a win, from 0 to 1."""

from dataclasses import dataclass

from trove_ai.arena._stats.means import Interval


@dataclass(frozen=True, slots=True)
class Example:
    """One move, and the command that shows it."""

    game: str
    step: int
    played: str
    better: str
    better_kind: str
    loss: float
    command: str = ""


@dataclass(frozen=True, slots=True)
class KindLoss:
    """The decisions in which the bot played, or missed, one kind of action."""

    kind: str
    decisions: int
    #: Their sum in an average game.
    loss: float
    #: None if there is only one game.
    interval: Interval | None
    #: Whether the loss is more than noise explains, given how many kinds were looked at.
    clear: bool
    #: The loss by the kind of action that was better, or for a missed one, that was played.
    instead: dict[str, float]
    #: Only a clear kind has one.
    worst: Example | None


@dataclass(frozen=True, slots=True)
class SeatLoss:
    """All the bot's decisions in one seat. Each list has the costliest kind first."""

    games: int
    decisions: int
    loss: float
    interval: Interval | None
    played: list[KindLoss]
    #: The same losses by the kind that the judge preferred, where that was another kind.
    missed: list[KindLoss]


@dataclass(frozen=True, repr=False)
class AnalysisResults:
    game: str
    bot: str
    judge: str
    seed: int
    #: How many were judged, of the bot's `stored_games`.
    games: int
    stored_games: int
    #: Those drawn that were played under other rules.
    skipped_games: int
    decisions: int
    by_seat: dict[str, SeatLoss]

    def _rows(self) -> list[dict[str, object]]:
        return [
            {
                "seat": seat,
                "how": how,
                "kind": each.kind,
                "decisions": each.decisions,
                "loss": each.loss,
                "clear": each.clear,
                "worst_game": each.worst and each.worst.game,
                "worst_step": each.worst and each.worst.step,
            }
            for seat, losses in self.by_seat.items()
            for how, kinds in (("played", losses.played), ("missed", losses.missed))
            for each in kinds
        ]
