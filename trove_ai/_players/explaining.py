"""The line and the reason of an analysis."""

import math
from dataclasses import dataclass

from trove_ai._model.action import Action
from trove_ai._model.game import View
from trove_ai._players.mind import Mind
from trove_ai._players.reasons import Futures, compare, play_on
from trove_bots.choosing import Candidate, pick_without_search, shortlist
from trove_core.search.foresight import Foresight

#: Two moves are about as good if their chances of winning are nearer than this.
_LEVEL = 0.015
_RIVALS = 4


@dataclass(frozen=True, slots=True)
class Explainer:
    mind: Mind
    view: View
    seed: int
    #: All the moves that it had, its choice first and then by merit, and those that it tried.
    codes: list[int]
    tried: list[Candidate]
    #: For some of those, the steps that the search tried most after each.
    planned: dict[int, list[int]]

    def line(self) -> tuple[Action, ...]:
        return tuple(map(self.view._ruleset.notation.action, self._line_from(self.codes[0])))

    def _line_from(self, first: int) -> list[int]:
        seat, turn = self.view._viewer, self.view._position.turn
        codes, planned = [first], iter(self.planned.get(first, ()))
        # What a seat may do next follows from its own steps, whatever the secrets are.
        world = self.view._position.sample(seat, self.seed)
        while world and (world := world.after(codes[-1])).mover == seat and world.turn == turn:
            seen = View._of(self.view._ruleset, world.redact(seat), seat)
            foresight = self.mind.foresight(seen, self.seed)
            options = shortlist(self.mind.strategy, foresight, seen._legal_codes())
            code = next(planned, None)
            if code is None or code not in options:
                code, planned = self._favourite(seen, options), iter(())
            codes.append(code)
        return codes

    def reason(self) -> str:
        best, *others = self.codes
        foresight = self.mind.foresight(self.view, self.seed)
        if not others:
            return f"{self._name(best)} is the only move."
        if foresight.certain_win([best]) is not None:
            return f"{self._name(best)} leads to a win in this turn, whatever happens."
        if [each.code for each in self.tried[:2]] == self.codes[:2]:
            second = others[0]
            verdict, is_level = self._verdict(*self.tried[:2])
        else:
            second, is_level = self._favourite(self.view, others), False
            is_clear = foresight.sensible([best, second]) == [best]
            how = "is plainly better than" if is_clear else "is rated above"
            verdict = f"{self._name(best)} {how} {self._name(second)}."
        futures = play_on(foresight, self._line_from(best))
        found = compare(self.view, futures, play_on(foresight, self._line_from(second)))
        if found.words:
            return f"{verdict} {found.words}"
        if found.is_same:
            verdict = (
                f"{self._name(best)} and {self._name(second)} lead to the same position by the end "
                "of this turn."
            )
        else:
            verdict += " Nothing that was measured up to your next turn sets them apart"
            verdict += ", so either will do." if is_level else "."
        return " ".join(filter(None, [verdict, self._what_it_gains(foresight, futures, second)]))

    def _what_it_gains(self, foresight: Foresight, futures: Futures, second: int) -> str:
        """Against a move that does worse, for when the *second* is much the same."""
        best, *others = (code for code in self.codes if code != second)
        # Neighbours in the ranking are often alike, so the rivals are spread over all of it.
        for rival in others[:: math.ceil(len(others) / _RIVALS) or 1]:
            found = compare(self.view, futures, play_on(foresight, self._line_from(rival)))
            if found.favours_first:
                gain = found.words[0].lower() + found.words[1:]
                return f"{self._name(best)} is rated above {self._name(rival)}: {gain}"
        return ""

    def _verdict(self, best: Candidate, second: Candidate) -> tuple[str, bool]:
        """In a sentence, and whether the two are about as good."""
        one, other, seat = self._name(best.code), self._name(second.code), self.view._viewer
        first, next_best = (each.totals[seat] / each.visits for each in (best, second))
        is_level = abs(first - next_best) < _LEVEL
        if self.view._ruleset.engine.for_points:
            # Its values there are not chances, and the chances of two moves differ mostly by noise.
            return f"{one} is rated above {other}.", False
        if is_level:
            return f"{one} and {other} both win {_share(first)} of games.", True
        return f"{one} wins {_share(first)} of games, and {other} {_share(next_best)}.", False

    def _name(self, code: int) -> str:
        return f"“{self.view.describe(self.view._ruleset.notation.action(code)).label}”"

    def _favourite(self, view: View, codes: list[int]) -> int:
        strategy, network = self.mind.strategy, self.mind.network_for(view)
        return pick_without_search(strategy, view._position, codes, network, self.seed)


def _share(chance: float) -> str:
    return "under 1%" if chance < 0.01 else "over 99%" if chance > 0.99 else f"about {chance:.0%}"
