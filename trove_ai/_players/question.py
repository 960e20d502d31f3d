"""One question to a bot: its checked arguments, and the work that answers it."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from trove_ai._io.settings import checked
from trove_ai._io.wording import quoted
from trove_ai._model.action import Action
from trove_ai._model.game import Game, View
from trove_ai._players.analysis import ActionValue, Analysis
from trove_ai._players.explaining import Explainer
from trove_ai._players.mind import Mind, explaining_no_sample
from trove_ai.errors import IllegalActionError, NotationError, UsageError
from trove_bots.choosing import ParallelSearch, SearchResult, pick_without_search, shortlist
from trove_bots.clock import share_of_turn
from trove_bots.spec import ITERATIONS, TIME
from trove_core.search.foresight import Foresight
from trove_core.search.searcher import now

ViewLike = View | dict[str, Any] | str | bytes
Among = Iterable[Action | str] | None

#: An analysis needs its figures even where the choice is obvious.
_LEAST_SHARE_TO_ANALYSE = 0.2


class Question:
    """*spent* is the seconds that this turn has taken so far, if a clock is kept."""

    def __init__(
        self,
        mind: Mind,
        view: ViewLike,
        time: float | None,
        iterations: int | None,
        among: Among,
        *,
        explain: bool = False,
        turn_time: float | None = None,
        spent: float | None = None,
    ) -> None:
        started, strategy = now(), mind.strategy
        if (time, iterations, turn_time) != (None, None, None):
            # A caller's budget replaces the spec's as a whole, or it could be cut short unasked.
            strategy = replace(
                strategy,
                time=None if time is None else checked(TIME, time),
                iterations=None if iterations is None else checked(ITERATIONS, iterations),
                turn_time=turn_time,
            )
        self._mind, self._view = mind, read_view(view)
        self._action = self._view._ruleset.notation.action
        self._codes = _candidates(self._view, among)
        self._seed = mind.seed_for(self._view)
        position, network = self._view._position, mind.network_for(self._view)
        foresight = Foresight(position, self._view._viewer, strategy, network, self._seed)
        self._decided: int | None = None
        #: The time that it may take, if there is a limit.
        self.seconds = strategy.time
        with explaining_no_sample():
            codes = shortlist(strategy, foresight, self._codes)
            if len(codes) == 1:
                self._decided = codes[0]
            elif strategy.style != "search":
                timid = strategy.temper > 0 and mind.is_timid(self._view)
                self._decided = pick_without_search(
                    strategy, position, codes, network, self._seed, timid=timid
                )
            if strategy.turn_time is not None:
                share = share_of_turn(foresight, codes, clocked=spent is not None)
                share = max(share, _LEAST_SHARE_TO_ANALYSE * explain)
                seconds = share * max(strategy.turn_time - (spent or 0), 0)
                self.seconds = seconds if strategy.time is None else min(seconds, strategy.time)
        if self._decided is None or explain:
            left = self.seconds and max(self.seconds - (now() - started), 0)
            self._parallel_search = ParallelSearch(
                strategy,
                position,
                codes,
                network=network,
                seed=self._seed,
                threads=mind.threads,
                time=left,
                iterations=strategy.iterations,
            )

    def answer(self) -> Action:
        if self._decided is not None:
            return self._action(self._decided)
        return self._action(self._search().candidates[0].code)

    def stop(self) -> None:
        if hasattr(self, "_parallel_search"):
            self._parallel_search.stop()

    def _search(self) -> SearchResult:
        with explaining_no_sample():
            return self._parallel_search.run()

    def analysis(self) -> Analysis:
        found = self._search()
        ranked = sorted(found.candidates, key=lambda each: each.code != self._decided)
        tried, seat = [each for each in ranked if each.visits], self._view._viewer
        values = {each.code: (each.visits, each.totals[seat] / each.visits) for each in tried}
        codes = list(dict.fromkeys([*(each.code for each in ranked), *self._codes]))
        return Analysis(
            best=self._action(codes[0]),
            actions=tuple(
                ActionValue(self._action(code), *values.get(code, (0, None))) for code in codes
            ),
            win_chances={
                name: wins / tried[0].visits
                for name, wins in zip(self._view.seats, tried[0].wins, strict=True)
            },
            iterations=found.iterations,
            steps=found.steps,
            seconds=found.seconds,
            _explainer=Explainer(self._mind, self._view, self._seed, codes, tried, found.lines),
        )


def read_view(view: object) -> View:
    if isinstance(view, View):
        return view
    if isinstance(view, Game):
        raise UsageError("a bot may not see the whole game; give it game.view(game.to_move)")
    if isinstance(view, dict | str | bytes):
        return View.from_json(view)
    raise UsageError(f"a bot needs a View or its JSON, not {quoted(view)}")


def _candidates(view: View, among: Among) -> list[int]:
    codes = view._legal_codes()
    if not codes:
        why = "the game is over" if view.over else f"{view.to_move} is to move"
        raise UsageError(f"{view.seat or 'a spectator'} has nothing to choose: {why}")
    if among is None:
        return codes
    if isinstance(among, str | Action) or not isinstance(among, Iterable):
        raise UsageError(f"among must be a list of actions, not {quoted(among)}")
    wanted = {
        _legal_code(view, codes, entry, f"among[{index}]") for index, entry in enumerate(among)
    }
    if not wanted:
        raise UsageError("among is empty; give at least one legal action, or None for all")
    return sorted(wanted)


def _legal_code(view: View, codes: list[int], entry: Action | str, key: str) -> int:
    try:
        action = view._ruleset.notation.read(entry)
    except NotationError as error:
        raise NotationError(f"{key}: {error}") from None
    if action._code not in codes:
        reason = view._ruleset.explain_refusal(view._position, action)
        because = f": {reason}" if reason else ""
        legal = ", ".join(map(str, view.legal_actions()))
        raise IllegalActionError(
            f"{key} is '{action}', which is not legal{because}; legal actions: {legal}"
        )
    return action._code
