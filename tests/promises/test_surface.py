"""What works with this release's API, flags and routes must work with later ones."""

import pytest

import trove_ai
from promises import surface
from trove_ai import Bot, Game


def test_the_surface_is_as_recorded():
    old, new = surface.recorded(), surface.current()
    assert not list(surface.broken(old, new)), (
        "This breaks callers, so keep the old form working beside the new. If it was never "
        "released, delete its line from surface.json and run: python tests/promises/surface.py"
    )
    assert not [name for name in new if new[name] != old.get(name)], (
        "These are new or have grown. Give them an underscore, or promise them for good with: "
        "python tests/promises/surface.py"
    )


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


def test_nothing_looks_public_without_being_so():
    strays = [
        f"{module.__name__}.{name}"
        for module in surface.public_modules()
        for name, thing in vars(module).items()
        if getattr(thing, "__module__", None) == module.__name__
        and not name.startswith("_")
        and name not in getattr(module, "__all__", ["command"])
    ]
    assert strays == []


def test_the_listed_games_and_bots_are_all_that_there_are():
    from trove_bots.strategies import STRATEGIES

    assert sorted(trove_ai.STRATEGIES + trove_ai.LEVELS) == sorted(STRATEGIES)
    for name in trove_ai.GAMES:
        game = Game(name, seed=1)
        view = game.view(game.to_move)
        assert Bot(trove_ai.LEVELS[0]).choose(view) in view.legal_actions()
