"""The results of a tournament or a match. Every interval is at 95%, over deals."""

from dataclasses import dataclass
from typing import Any

from trove_ai.arena._stats.means import Interval
from trove_ai.arena._stats.sprt import SprtResult


@dataclass(frozen=True, slots=True)
class Score:
    """A bot's mean share of the win, from 0 to 1. With no games it is 0.5, within (0, 1)."""

    score: float
    interval: Interval
    games: int


@dataclass(frozen=True, slots=True)
class Adjusted:
    """A score with the luck of dice and draws taken out. It estimates what the plain one does."""

    score: float
    interval: Interval
    #: How many times more deals the plain score would need for an interval as narrow.
    saves: float


@dataclass(frozen=True, slots=True)
class AdjustedMatch(Adjusted):
    elo: float
    elo_interval: Interval


@dataclass(frozen=True, slots=True)
class AdjustedStanding(Adjusted):
    #: Its place by this `rating`, from 1. The `lead` is over the bot in the next place.
    rank: int
    rating: float
    rating_interval: Interval
    lead: float | None
    lead_interval: Interval | None


@dataclass(frozen=True, slots=True)
class Standing:
    """One bot's row. `interval` is that of the `rating`."""

    name: str
    spec: str
    rating: float
    interval: Interval
    #: Its lead in Elo over the next row. Two ratings' intervals can overlap though this is sure.
    lead: float | None
    lead_interval: Interval | None
    score: float
    score_interval: Interval
    games: int
    faults: int
    faults_by_kind: dict[str, int]
    #: Its score in the deals in which neither bot forfeited.
    without_faults: Score
    #: The mean of the game's own scores in its seats.
    points: float | None
    #: Its score in the games in which it held that seat and its opponent all the others.
    by_seat: dict[str, Score]
    #: Its ``wins``, ``draws`` and ``losses`` for each way in which games ended.
    by_ending: dict[str, dict[str, int]]
    #: None if the run did not measure luck.
    adjusted: AdjustedStanding | None


@dataclass(frozen=True, slots=True)
class SeatResult:
    """How often a seat won games that were played out, and what it is worth in Elo."""

    wins: int
    win_rate: float
    interval: Interval
    advantage: float
    advantage_interval: Interval


@dataclass(frozen=True, slots=True)
class Fault:
    """A forfeit. The `record` stops where the bot failed, and `seed` is the one it was given."""

    bot: str
    game: str
    seat: str
    kind: str
    message: str
    stderr: str
    seed: int
    record: dict[str, Any]


@dataclass(frozen=True, repr=False)
class TournamentResults:
    game: str
    seats: tuple[str, ...]
    seed: int
    #: The bot whose rating is zero, or None if the ratings average zero.
    anchor: str | None
    finished: bool
    #: Whether the intervals are the wider ones that hold however the run was stopped: after a
    #: sequential test, and in a run that is not finished.
    any_time: bool
    #: The name of what measured the luck, or None if nothing did.
    value_function: str | None
    #: How many deals every pairing has played in full.
    deals: int
    games: int
    #: Best first.
    standings: tuple[Standing, ...]
    #: ``cross_table[a][b]`` is the score of *a* against *b*.
    cross_table: dict[str, dict[str, Score]]
    by_seat: dict[str, SeatResult]
    endings: dict[str, int]
    #: The first three of each kind for each bot. The standings count them all.
    faults: tuple[Fault, ...]
    timings: dict[str, Any]

    def _rows(self) -> list[dict[str, Any]]:
        return [
            {
                "name": row.name,
                "rating": row.rating,
                "rating_low": row.interval[0],
                "rating_high": row.interval[1],
                "score": row.score,
                "score_low": row.score_interval[0],
                "score_high": row.score_interval[1],
                "games": row.games,
                "faults": row.faults,
                **{f"score_as_{seat}": each.score for seat, each in row.by_seat.items()},
                "spec": row.spec,
                **(_adjusted_cells(row.adjusted) if row.adjusted else {}),
            }
            for row in self.standings
        ]


@dataclass(frozen=True, repr=False)
class MatchResults(TournamentResults):
    bots: tuple[str, str]
    score: float
    interval: Interval
    #: The `score` on the Elo scale. Unlike a rating, it is not corrected for unequal seats.
    elo: float
    elo_interval: Interval
    score_by_seat: dict[str, Score]
    sprt: SprtResult | None
    adjusted: AdjustedMatch | None


def _adjusted_cells(adjusted: AdjustedStanding) -> dict[str, float]:
    return {
        "adjusted_rating": adjusted.rating,
        "adjusted_rating_low": adjusted.rating_interval[0],
        "adjusted_rating_high": adjusted.rating_interval[1],
        "adjusted_score": adjusted.score,
        "adjusted_score_low": adjusted.interval[0],
        "adjusted_score_high": adjusted.interval[1],
    }
