"""What is done with whatever a reader accepts. From here on, any error is a finding."""

from trove_ai import Bot, Game, View
from trove_ai.games.trove import beliefs, collapse

# Between them they run uniform rollouts, the script, and the network's features.
SEARCHES = ["ismcts:iterations=1", "guided:iterations=1", "expert:iterations=2"]
RARER = ["pimc:iterations=2,samples=2", "mo-ismcts:iterations=2", "medium", "beginner"]


def sometimes(rng):
    # The slow parts are in Python, and would leave little time for the core, where the risk is.
    return rng.random() < 0.25


def exercise_view(view, rng):
    assert str(view)
    if sometimes(rng):
        assert view._repr_svg_() != "" and View.from_json(view.to_json()) == view
    if view.game == "trove" and sometimes(rng):
        assert all(abs(sum(odds.values()) - 1) < 1e-6 for odds in beliefs.tile_odds(view).values())
        assert collapse.removable_tiles(view) <= set(collapse.cave_graph(view))
    game = view.sample(rng.getrandbits(32))
    if view.legal_actions():
        assert game.legal_actions() == view.legal_actions()
        search(view, rng)
    play_on(game, rng, searched=bool(view.legal_actions()))


def exercise_game(game, rng):
    seat = rng.choice([*game.seats, None])
    assert all(step.text for step in game.history(seat, max(game.step_count - 3, 0)))
    assert str(game)
    play_on(game, rng)


def search(view, rng):
    for spec in [*SEARCHES, rng.choice(RARER)]:
        assert Bot(spec, seed=rng.getrandbits(32)).choose(view) in view.legal_actions()


def play_on(game, rng, *, searched=False):
    """A few steps through the public API, and then to the end with every invariant checked."""
    start, first = game._position(), game.step_count
    for _ in range(rng.choice([1, 4, 12])):
        if game.over:
            break
        if not searched and game.to_move != "chance" and len(game.legal_actions()) > 1:
            search(game.view(game.to_move), rng)
            searched = True
        game.play(rng.choice(game.legal_actions()))
    for scripted in (False, True):
        end, _, fault = start.engine.audit(rng.getrandbits(32), scripted, start)
        assert fault is None, fault
    finished = Game._at(game._ruleset, end, 0, manual=False)
    assert finished.result.cause
    if sometimes(rng):
        assert all(step.text for step in game.history(rng.choice(game.seats), first))
        # Whatever play leads to can be drawn, saved and opened again.
        later = rng.choice([game, finished])
        assert str(later) and Game.from_json(later.to_json()).result == later.result
