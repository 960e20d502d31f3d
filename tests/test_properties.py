"""What must hold of every game, for every seat, at any moment."""

import json
import pickle
import random
from collections import Counter, defaultdict

import jsonschema
import pytest
from scipy.stats import chisquare

from playing import every_case, moments, next_action, play_out
from trove_ai import Action, Bot, Game, View

SPECS = ["random", "greedy", "pimc", "ismcts", "mo-ismcts", "guided", "beginner", "expert"]


def views(case, games=4, count=25):
    for seed in range(games):
        for game in moments(case, seed, count):
            for seat in (*game.seats, None):
                yield game, game.view(seat)


def decisions(case, games, count):
    for seed in range(games):
        yield from (game for game in moments(case, seed, count, chance="auto") if not game.over)


@every_case
def test_random_games_end_and_keep_every_invariant(case):
    engine = Game(**case)._ruleset.engine
    for seed in range(100):
        position, steps, fault = engine.audit(seed, scripted=seed % 2)
        assert fault is None, f"seed {seed}, step {len(steps)}"
        assert position.legal() == []


@every_case
def test_a_sample_looks_the_same_as_the_real_game(case):
    for index, (_, view) in enumerate(views(case)):
        sample = view.sample(index)
        assert sample.view(view.seat) == view
        assert sample._position().fault() is None


@every_case
def test_the_mover_has_the_same_actions_in_its_view_and_in_every_sample(case):
    for index, game in enumerate(decisions(case, games=6, count=100)):
        view = game.view(game.to_move)
        actions = game.legal_actions()
        assert len(set(actions)) == len(actions) > 0
        assert view.legal_actions() == actions == view.sample(index).legal_actions()


@every_case
def test_only_the_mover_is_offered_actions(case):
    for game, view in views(case, games=1):
        assert bool(view.legal_actions()) == (view.seat is not None and view.seat == game.to_move)


@every_case
def test_games_that_differ_only_in_secrets_give_the_same_view_json_and_bot_answers(case):
    for index, game in enumerate(decisions(case, games=2, count=6)):
        seat = game.to_move
        ours, theirs = game.view(seat), game.view(seat).sample(index).view(seat)
        assert hash(ours) == hash(theirs)
        assert json.dumps(ours.to_json()) == json.dumps(theirs.to_json())
        assert str(ours) == str(theirs)
        for spec in SPECS:
            answers = [Bot(spec, seed=5).analyse(view, iterations=12) for view in (ours, theirs)]
            assert answers[0].actions == answers[1].actions


@every_case
def test_steps_that_look_alike_leave_views_and_logs_alike(case):
    # Two games that a seat cannot tell apart go on, by any steps that it cannot tell apart either.
    compared = 0
    for index, (game, view) in enumerate(views(case, games=3, count=25)):
        if game.over or game.to_move == view.seat:
            continue
        rng = random.Random(index)
        real = game.copy()
        real.play(next_action(real, rng))
        (step,) = real.history(view.seat, game.step_count)
        twin = Game._at(game._ruleset, view.sample(index)._position(), index, manual=True)
        position, viewer = twin._position(), view._viewer
        alike = [
            action
            for action in twin.legal_actions()
            if position.seen(action._code, viewer) == step.action._code
        ]
        if alike:
            twin.play(rng.choice(alike))
            compared += 1
            (twin_step,) = twin.history(view.seat)
            assert twin.view(view.seat) == real.view(view.seat)
            assert (twin_step.action, twin_step.text) == (step.action, step.text)
    assert compared


def views_by_seen_step(worlds, viewer, rng, most=12):
    """For each way in which the next step may look, the views that it leaves in any of *worlds*."""
    found = defaultdict(set)
    for world in worlds:
        codes = world.legal()
        for code in rng.sample(codes, min(most, len(codes))):
            found[world.seen(code, viewer)].add(world.after(code).redact(viewer))
    return found


def follow_alike(world, seen, viewer, rng):
    """*world* after a step that looks like *seen*, or None if it allows none."""
    codes = [code for code in world.legal() if world.seen(code, viewer) == seen]
    return world.after(rng.choice(codes)) if codes else None


def check_that_views_follow_from_seen_steps(case, seed):
    # Beside the real game runs a twin that the viewer cannot tell from it, for as long as it can
    # take the same seen steps. Each decision and chance step is compared within both and across.
    ruleset, rng = Game(**case)._ruleset, random.Random(seed)
    steps = ruleset.engine.audit(seed, scripted=seed % 2)[1]
    for viewer in map(ruleset.viewer, (*ruleset.seats, None)):
        real, twin = ruleset.start, None
        for index, code in enumerate(steps):
            view = real.redact(viewer)
            twin = twin or view.sample(viewer, index)
            assert twin.redact(viewer) == view, f"seed {seed}, step {index}"
            for seen, after in views_by_seen_step((real, twin), viewer, rng).items():
                assert len(after) == 1, (seed, index, ruleset.notation.action(seen))
            real, twin = real.after(code), follow_alike(twin, real.seen(code, viewer), viewer, rng)


@every_case
def test_all_that_a_seat_knows_follows_from_the_steps_that_it_saw(case):
    for seed in range(4):
        check_that_views_follow_from_seen_steps(case, seed)


@every_case
def test_the_steps_that_a_spectator_saw_read_back_from_their_words(case):
    game = play_out(Game(**case, seed=1), seed=1)
    for action in {step.action for step in game.history(None)}:
        assert Action.parse(str(action), game.name) == action


@every_case
def test_the_script_reads_only_what_the_mover_knows(case):
    for game in decisions(case, games=4, count=60):
        view = game.view(game.to_move)
        ratings = [view.sample(seed)._position().ratings() for seed in range(2)]
        assert ratings[0] == ratings[1] == game._position().ratings()


@every_case
def test_views_survive_json_and_pickle(case):
    for _, view in views(case, games=3, count=15):
        text = json.dumps(view.to_json())
        assert View.from_json(text) == view
        assert View.from_json(text).to_json() == json.loads(text)
        assert pickle.loads(pickle.dumps(view)) == view


@every_case
def test_views_match_the_published_schema(case):
    schema = View.json_schema(case["name"])
    jsonschema.Draft202012Validator.check_schema(schema)
    validator = jsonschema.Draft202012Validator(schema)
    for _, view in views(case, games=1, count=4):
        validator.validate(view.to_json())


@every_case
def test_a_view_holds_no_seed(case):
    game = play_out(Game(**case, seed=987654321012))
    for seat in (*game.seats, None):
        told = [game.view(seat).to_json(), [step.to_json() for step in game.history(seat, 0)[-40:]]]
        assert "987654321012" not in json.dumps(told)


@every_case
@pytest.mark.parametrize("chance", ["auto", "manual"])
def test_records_survive_json_and_pickle_and_play_goes_on_alike(case, chance):
    for game in moments(case, 3, 4, chance):
        record = json.loads(json.dumps(game.to_json()))
        for twin in (Game.from_json(record), pickle.loads(pickle.dumps(game))):
            assert twin.to_json() == record
            assert play_out(twin).to_json() == play_out(game.copy()).to_json()


@every_case
def test_the_record_of_a_sample_keeps_its_start(case):
    for index, game in enumerate(decisions(case, games=1, count=5)):
        sample = game.view(game.to_move).sample(index)
        twin = Game.from_json(sample.to_json())
        assert play_out(twin).to_json() == play_out(sample).to_json()


@every_case
def test_actions_read_back_from_their_words(case):
    actions = {action for game in moments(case, 0, 300) for action in game.legal_actions()}
    for action in actions:
        assert Action.parse(f" {str(action).upper()} ", case["name"]) == action
        assert pickle.loads(pickle.dumps(action)) == action
        assert json.loads(json.dumps(action.to_json()))["text"] == str(action)


@every_case
def test_undo_takes_back_one_decision_and_the_dice_fall_the_same_way_again(case):
    for index, game in enumerate(decisions(case, games=1, count=10)):
        before = game.to_json()
        action = next_action(game, random.Random(index))
        game.play(action)
        after = game.to_json()
        game.undo()
        assert game.to_json() == before
        game.play(action)
        assert game.to_json() == after


@every_case
def test_a_view_at_a_past_step_is_what_the_seat_saw_then(case):
    *earlier, end = moments(case, 2, 10)
    for game in earlier:
        for seat in end.seats if game.step_count else ():
            assert end.view(seat, at=game.step_count - 1) == game.view(seat)


@every_case
def test_chance_draws_at_the_odds_that_it_lists(case):
    # Each kind of chance step once.
    tested = set()
    for game in moments(case, 1, 400):
        outcomes = game.outcomes()
        kind = (next(iter(outcomes)).kind, len(outcomes) > 6) if len(outcomes) > 1 else None
        if kind is None or kind in tested:
            continue
        tested.add(kind)
        assert sum(outcomes.values()) == pytest.approx(1)
        position, draws = game._position(), 4000
        drawn = Counter(position.draw(seed) for seed in range(draws))
        expected = [odds * draws for odds in outcomes.values()]
        assert chisquare([drawn[action._code] for action in outcomes], expected).pvalue > 1e-6
    assert tested or len(game.seats) == 1
