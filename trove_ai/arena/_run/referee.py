"""Plays one game of the schedule, in a worker."""

import functools
import json
import time
import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from trove_ai._model.game import Game
from trove_ai._players.outside.failure import PlayerError
from trove_ai.arena._run.adjusting import ValueFunction
from trove_ai.arena._run.conditions import Limits
from trove_ai.arena._run.entrants import Entrant
from trove_ai.arena._run.seats import Seat, Venue, take_seat
from trove_ai.arena._schedule import Fixture, Luck, seatings
from trove_ai.arena._store.outcome import FORFEIT, Outcome
from trove_ai.errors import ArenaError


@dataclass(frozen=True)
class Referee:
    """For each name in a `Fixture`, `entrants` says who plays and `rules` under what."""

    entrants: Mapping[str, Entrant]
    rules: Mapping[str, Mapping[str, Any]]
    luck: Luck
    limits: Limits
    directory: str
    keep_records: bool
    in_process: bool
    value: ValueFunction | None

    def __call__(self, fixture: Fixture) -> tuple[Outcome, bytes | None]:
        """The outcome, and the compressed record if it is wanted."""
        game = self._deal(fixture)
        self._check_bots(fixture)
        try:
            outcome = self._play(game, fixture)
        finally:
            # A file may be read at any point of a game, and a failure may be due to half an edit.
            self._check_bots(fixture)
        if fixture.first == fixture.second and game.over:  # only a balance run has one name
            actions = [game._ruleset.notation.action(code) for _, code in game._steps()]
            outcome = outcome._replace(facts=game._ruleset.facts(game._position(), actions))
        if self.value is not None:
            outcome = outcome._replace(luck=self.value.luck(game))
        if not (self.keep_records or outcome.fault):
            return outcome, None
        return outcome, zlib.compress(json.dumps(game.to_json(), separators=(",", ":")).encode())

    def processes(self, pairing: tuple[str, str]) -> int:
        """How many processes the bots of a pairing need, if each is to meet a deal only once."""
        apart = [self._venue.isolates(self.entrants[name]) for name in pairing]
        plans = seatings(len(self.rules[pairing[0]]["seats"]))
        if pairing[0] == pairing[1]:
            plans = plans[:1]
        return sum(apart[side] for plan in plans for side in plan)

    @functools.cached_property
    def _venue(self) -> Venue:
        # On another machine the folder may not exist. The worker's own then stands in for it.
        folder = Path(self.directory) if Path(self.directory).is_dir() else Path.cwd()
        return Venue(self.limits, folder, self.in_process, self.luck.of_deal(0))

    def __getstate__(self) -> dict[str, Any]:
        return {key: value for key, value in vars(self).items() if key != "_venue"}

    def _check_bots(self, fixture: Fixture) -> None:
        for name in (fixture.first, fixture.second):
            entrant = self.entrants[name]
            if entrant.identity.digests:
                entrant.identity.check(entrant.name, self._venue.directory)

    def _deal(self, fixture: Fixture) -> Game:
        rules = self.rules[fixture.first]
        game = Game(
            rules["game"],
            seats=rules["seats"],
            options=rules["options"],
            components=rules["components"],
            seed=self.luck.of_deal(fixture.deal),
        )
        if game._ruleset.revision != rules["rules"]:
            raise ArenaError(
                f"a worker has revision {game._ruleset.revision} of the rules, not "
                f"{rules['rules']}; install the same version of trove-ai on every machine"
            )
        return game

    def _play(self, game: Game, fixture: Fixture) -> Outcome:
        names = game.seats
        sides = seatings(len(names))[fixture.seating]
        seeds = [self.luck.of_player(fixture.deal, index) for index in range(len(names))]
        decisions, seconds = [0] * len(names), [0.0] * len(names)
        seats: list[Seat] = []
        fault = None
        acting = 0
        try:
            for acting, name in enumerate(names):
                entrant = self.entrants[fixture.second if sides[acting] else fixture.first]
                seats.append(
                    take_seat(game, name, seeds[acting], entrant, self._venue, fixture.deal)
                )
            self._check_bots(fixture)
            while (mover := game.to_move) is not None:
                acting, view = names.index(mover), game.view(mover)
                started = time.perf_counter()
                action = seats[acting].choose(view)
                seconds[acting] += time.perf_counter() - started
                decisions[acting] += 1
                game.play(action)
        except PlayerError as error:
            fault = {
                "seat": names[acting],
                "kind": error.kind,
                "message": str(error),
                "stderr": error.stderr,
                "seed": seeds[acting],
            }
        result: dict[str, Any]
        if game.result is None:
            others = [
                name for name, side in zip(names, sides, strict=True) if side != sides[acting]
            ]
            result = {"winners": others, "scores": None, "cause": FORFEIT}
        else:
            result = game.result.to_json()
        for seat in seats:
            seat.leave(result)
        scores = result["scores"] and list(result["scores"].values())
        return Outcome(result["cause"], result["winners"], scores, decisions, seconds, fault)
