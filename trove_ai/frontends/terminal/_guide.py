"""What a newcomer needs to know: the question being asked, the goal, and how to read the board."""

import functools
import re
from collections.abc import Iterator
from typing import Any

from trove_ai import View


def introduce(view: View) -> list[tuple[str, str]]:
    """Labelled paragraphs for the seat whose *view* this is."""
    guide = view._ruleset.guide
    paragraphs = {"Goal": guide.goal(str(view.seat)), "Board": guide.legend}
    return [(label, words) for label, words in paragraphs.items() if words]


def question(view: View) -> str:
    """What the mover is being asked, as the schema of the game's views words it."""
    decision = dict(view.to_json().get("decision") or {})
    meaning = _meanings(view.game).get(decision.pop("kind", None))
    if meaning is None:
        return "Your move."
    details = [
        f"{name}: {'{x},{y}'.format_map(value) if isinstance(value, dict) else value}"
        for name, value in decision.items()
        if value and value is not True
    ]
    return f"{meaning} ({', '.join(details)})." if details else f"{meaning}."


@functools.cache
def _meanings(game: str) -> dict[str, str]:
    return dict(_described_kinds(View.json_schema(game)))


def _described_kinds(schema: Any) -> Iterator[tuple[str, str]]:
    if isinstance(schema, dict):
        if kind := schema.get("properties", {}).get("kind", {}).get("const"):
            # What follows the first clause, and the names of keys, are for programmers.
            yield kind, re.split(r"[.:]", re.sub(r" in `.*?`", "", schema["description"]))[0]
        schema = list(schema.values())
    for part in schema if isinstance(schema, list) else ():
        yield from _described_kinds(part)
