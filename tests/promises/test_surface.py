"""A program that follows the docs must keep working."""

import pytest

import trove_ai
from promises import surface
from trove_ai import Bot, Game


@pytest.mark.parametrize("adapters", [False, pytest.param(True, marks=pytest.mark.heavy)])
def test_what_the_docs_show_is_as_recorded(adapters):
    promised, code = surface.recorded(adapters=adapters), surface.offered(adapters=adapters)
    assert not list(surface.broken(promised, code)), (
        "This breaks programs that follow the docs. If users gain by it, write the upgrade step "
        "in CHANGELOG.md and run: python tests/promises/surface.py --allow-breaks"
    )
    assert surface.shown(code, surface.user_pages()) == promised, (
        "The docs show more or less than is recorded. Run: python tests/promises/surface.py"
    )


def test_only_what_a_page_sets_as_code_is_promised():
    code = {
        "trove_ai.Game": {"name": ["required"], "seed": [], "debug": []},
        "trove_ai.Game.play": {},
        "trove_ai.Game.undo": {},
        "trove_ai.Game.step": {},
        "trove-ai play": {"--seed": [], "--delay": []},
        "trove-ai bench": {},
    }
    pages = [
        "```python\nfrom trove_ai import Game\nGame('kuhn', seed=1).play('bet')\n```\nOr undo.",
        "Run `trove-ai play --seed 1`, and type `step`.",
    ]
    assert surface.shown(code, pages) == {
        "trove_ai.Game": {"name": ["required"], "seed": []},
        "trove_ai.Game.play": {},
        "trove-ai play": {"--seed": []},
    }


@pytest.mark.parametrize(
    ("later", "words"),
    [
        (lambda seat, at=1, *, more=None: None, None),
        (lambda seat="knight", at=1: None, None),
        (lambda seat: None, "at is gone"),
        (lambda who, at=1: None, "seat is gone"),
        (lambda seat, more=None, at=1: None, "at has lost place 1"),
        (lambda seat, /, at=1: None, "seat has lost keyword"),
        (lambda seat, at=2: None, "at has lost default 1"),
        (lambda seat, at=1, *, more: None, "more is now required"),
    ],
)
def test_a_change_breaks_a_promise_only_if_a_caller_could_notice(later, words):
    old, new = ({"f": surface._parameters(each)} for each in (lambda seat, at=1: None, later))
    assert next(surface.broken(old, new), None) == (words and f"f: {words}")
    assert list(surface.broken(old, {})) == ["f is gone"]


def test_the_listed_games_and_bots_are_all_that_there_are():
    from trove_bots.strategies import STRATEGIES

    assert sorted(trove_ai.STRATEGIES + trove_ai.LEVELS) == sorted(STRATEGIES)
    for name in trove_ai.GAMES:
        game = Game(name, seed=1)
        view = game.view(game.to_move)
        assert Bot(trove_ai.LEVELS[0]).choose(view) in view.legal_actions()
