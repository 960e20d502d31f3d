"""A step as a thing to do with the pieces: its words in the log, and what those leave unsaid."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from trove_ai._io.wording import listed
from trove_ai._model.action import Action
from trove_ai.games.trove._layout import place_of
from trove_ai.games.trove._vocabulary import place_words

_Json = dict[str, Any]

# These only lead to another step, or change a hand that nobody else sees.
_NOTHING_TO_DO = {
    *("move", "spawn", "place", "place-gem", "gem", "pass", "leave"),
    *("draw-tile", "draw-cave", "draw-dragon"),
}


def chore(before: _Json, action: Action, after: _Json, text: str, *, by_app: bool) -> str | None:
    decision = before["decision"]
    is_quiet = (
        action.kind in _NOTHING_TO_DO
        or (action.kind == "draw-goblin" and decision["kind"] in ("goblin-draws", "tribe-draws"))
        or (action.kind == "end" and by_app)
        or (action.kind == "at" and decision["kind"] == "rotate-choice")
    )
    # A second sentence tells of something that followed, such as a set of three.
    if is_quiet and text.count(". ") == 0:
        return None
    if by_app and action.kind in ("lay", "back"):
        at = place_words(place_of(decision["at"]))
        text = f"Lay any {action.back} tile face down at {at}.{text.partition('.')[2]}"
    if action.kind == "spend" and not before["dragon"]:
        text += " The card goes back to the deck."
    return " ".join([text, *(_fetching(decision, action) if by_app else ()), *_paid(before, after)])


def _fetching(decision: _Json, action: Action) -> Iterator[str]:
    if action.kind == "reveal" and not decision["removing"]:
        yield "Put such a tile there, face up."
    elif action.kind == "gold" and action.gold:
        yield "Take such a card from the deck."


def _paid(before: _Json, after: _Json) -> Iterator[str]:
    """The engine picks the cards that pay (K9), so people must be told which."""
    purses = (("knight", "loot", "She gives"), ("dragon", "eaten", "It gives"))
    for seat, purse, who in purses:
        if before[seat]:
            was, now = (
                Counter(card["gold"] for card in each[seat][purse]) for each in (before, after)
            )
            if golds := sorted((was - now).elements()):
                yield f"{who} up {'cards' if golds[1:] else 'a card'} worth {listed(golds)}."
