"""What a newcomer needs to know: the goal, how to read the board, and what each move does."""

import re

from trove_ai import Description, View

# A label with no more than this many words of its own only spells out the move's words.
_FILLERS = 4


def introduce(view: View) -> list[tuple[str, str]]:
    """Labelled paragraphs for the seat whose *view* this is."""
    guide = view._ruleset.guide
    paragraphs = {"Goal": guide.goal(str(view.seat), view.seats), "Board": guide.legend}
    return [(label, words) for label, words in paragraphs.items() if words]


def note(move: Description) -> str:
    """What a menu says beside a move's words, apart from its warnings."""
    verb, *rest = str(move.action).replace("-", " ").split()
    label = re.sub("[-:…]|, ", " ", move.label.lower()).split()
    if set(rest or [verb]) <= set(label) and len(label) <= len(rest) + _FILLERS:
        return move.explanation
    return f"{move.label.removesuffix('…')}. {move.explanation}".strip()
