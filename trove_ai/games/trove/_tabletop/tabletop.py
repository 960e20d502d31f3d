"""Whose pieces each step uses, and what else could be printed on them."""

import functools
import itertools
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from typing import Any

from trove_ai._model.action import Action
from trove_ai._model.ruleset import Ruleset
from trove_ai._model.tabletop import Button, Fact, Source, Tabletop
from trove_ai.games.trove import _vocabulary as v
from trove_ai.games.trove._effects import ABILITIES, CAVE_EFFECTS, GOBLIN_EFFECTS, Effects
from trove_ai.games.trove._tabletop.buttons import buttons
from trove_ai.games.trove._tabletop.chores import chore
from trove_ai.games.trove._tabletop.facts import facts
from trove_core.games.trove import vocabulary as core
from trove_core.position import Position

_Json = dict[str, Any]

# By kind of decision.
_SOURCES = {
    **dict.fromkeys(("pit-roll", "fight-roll", "duel-roll", "event"), Source("knight")),
    **dict.fromkeys(("goblin-roll", "hatch", "goblin-event"), Source("goblins")),
    **dict.fromkeys(("goblin-draws", "tribe-draws", "show", "lose-cards"), Source("goblins", True)),
    **dict.fromkeys(("impact", "eat-roll", "duel-defence", "duel-impact"), Source("dragon")),
    **dict.fromkeys(("dragon-draws", "gem-reveal"), Source("dragon", True)),
    **dict.fromkeys(("cave-draws", "draw-tiles", "reveal"), Source("cave", True)),
}
_USUAL = {"goblin-draws": "draw goblin", "draw-tiles": "draw tile", "gem-offer": "pass"}
_DECKS = {
    "event": ("event", CAVE_EFFECTS),
    "goblin-event": ("goblin event", GOBLIN_EFFECTS),
    "level-card": ("take", ABILITIES),
}
_AMOUNTS = range(1, 9)


class TroveTabletop(Tabletop):
    def __init__(self, ruleset: Ruleset) -> None:
        self._ruleset = ruleset

    def source(self, view: Position, bots: Collection[str], past: Iterable[Action]) -> Source:
        position = self._dump(view)
        kind = position["decision"]["kind"]
        if kind in ("wild-draws", "loot-draws", "gold"):
            # The goblin deck stays on the table for as long as people draw from it.
            theirs = "knight" in bots or (kind == "gold" and _is_from_a_tribe(position, past))
            return Source("goblins" if theirs else None)
        source = _SOURCES.get(kind, Source(None))
        return source if source.keeper in self._ruleset.seats else Source(None)

    def usual(self, view: Position, actions: Collection[Action]) -> Action | None:
        words = _USUAL.get(self._dump(view)["decision"]["kind"])
        return next((action for action in actions if str(action) == words), None)

    def printable(self, view: Position) -> Iterator[str]:
        position = self._dump(view)
        decision = position["decision"]
        match kind := decision["kind"]:
            case "call-tile":
                yield from (f"{'lay' if position['cave'] else 'back'} {back}" for back in v.TRIBES)
            case "reveal":
                yield from (f"reveal {shape} {each}" for each in v.CONTENTS for shape in v.SHAPES)
            case "gold":
                yield from (f"gold {gold}" for gold in range(core.GOLDS))
            case "wild-draws" | "loot-draws":
                yield from (f"draw goblin {size}" for size in v.SIZES)
            case "goblin-draws" | "tribe-draws":
                yield "draw goblin"
            case "show" | "pay" | "lose-cards":
                yield from _hidden_cards(decision, position["goblins"]["tribes"])
            case _ if kind in _DECKS:
                yield from _cards(*_DECKS[kind])

    def buttons(self, view: Position, actions: Iterable[Action]) -> list[Button]:
        return buttons(self._ruleset, view, self._dump(view), list(actions))

    def chore(
        self, before: Position, action: Action, after: Position, text: str, *, by_app: bool
    ) -> str | None:
        return chore(self._dump(before), action, self._dump(after), text, by_app=by_app)

    def facts(self, view: Position, bots: Collection[str]) -> Iterator[Fact]:
        return facts(self._dump(view), self._ruleset.components, bots)

    def exchanges(self, own: Position, action: Action) -> Iterator[dict[str, Any]]:
        # Only the goblin deck is in two places: in the app for the tribes, and on the table.
        drawn = action.args.get("size", 0) if action.kind == "draw-goblin" else 0
        for name, tribe in self._dump(own)["goblins"]["tribes"].items():
            if drawn in Counter(tribe["cards"]) - Counter(tribe["shown"]):
                kept = list((Counter(tribe["cards"]) - Counter([drawn])).elements())
                for size in sorted(set(v.SIZES) - {drawn}, key=lambda size: abs(size - drawn)):
                    yield {"goblins": {"tribes": {name: {"cards": [*kept, size]}}}}

    def _dump(self, position: Position) -> _Json:
        return _recent_dump(self._ruleset.dump, position)


@functools.lru_cache(maxsize=8)
def _recent_dump(dump: Any, position: Position) -> _Json:
    return dict(dump(position))


def _is_from_a_tribe(position: _Json, past: Iterable[Action]) -> bool:
    """Whether the card that is showing its gold is sure to be."""
    if position["pending"][-1]["kind"] in ("pay", "lose-cards") or position["turn"] != "knight":
        return True
    arrivals = ("step", "trapdoor", "sprint", "end")
    since = itertools.takewhile(lambda action: action.kind not in arrivals, past)
    return not any(action.kind == "draw-goblin" for action in since)


def _hidden_cards(decision: _Json, tribes: _Json) -> Iterator[str]:
    name = decision.get("tribe") or next(name for name in tribes if tribes[name]["losing"])
    shown = tribes[name]["shown"]
    hidden = tribes[name]["count"] - len(shown)
    if decision["kind"] == "show":
        for sizes in itertools.combinations_with_replacement(v.SIZES, hidden):
            yield " ".join(map(str, ["show", name, *shown, *sizes]))
    elif hidden:
        verb = "taken" if "tribe" not in decision else "pay" if decision["goblins"] else "discard"
        yield from (f"{verb} {size}" for size in v.SIZES)


def _cards(verb: str, deck: Effects) -> Iterator[str]:
    for effect in deck.names:
        for amount in _AMOUNTS if deck.takes_amount(effect) else [""]:
            yield f"{verb} {effect} {amount}"
