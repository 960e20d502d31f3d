"""Positions that the rules cannot lead to are refused."""

import pytest

from trove.boards import board
from trove_ai import FormatError


@pytest.mark.parametrize(
    ("drawing", "overrides", "rule"),
    [
        ("E P", {}, "S2"),
        ("EI", {}, "S3"),
        ("E #K", {}, "K3"),
        ("Em", {}, "K7"),
        ("E", {"knight": {"hearts": 6}}, "K11"),
        ("E m", {"moon": []}, "G8"),
        ("E D", {"dragon": {"out": True}}, "D8"),
        ("E", {"decision": {"kind": "fight-roll"}}, "cannot arise"),
        ("E Km", {"turn": "goblins", "knight": {"revive": False}}, "K7"),
        ("E", {"knight": {"sprints": 1}}, "R1"),
        ("E", {"knight": {"recent_bombs": 1}}, "R2"),
        ("E", {"cave": {"credit": 1}}, "V7"),
        ("E", {"turn": "cave", "cave": {"extra_removals": 1}}, "V7"),
    ],
)
def test_an_impossible_position_is_refused_by_the_rule_that_it_breaks(drawing, overrides, rule):
    with pytest.raises(FormatError, match=rf"\b{rule}\b"):
        board(drawing, **overrides)
