"""A random rollout picks its moves without listing them. It must play the same game."""

from collections import Counter

import pytest
from scipy.stats import chisquare

from trove.cases import LINE_UPS
from trove_ai import Game

every_line_up = pytest.mark.parametrize("seats", LINE_UPS, ids="-".join)


def positions(engine, games):
    """Before each step of some games, half of them played by the script."""
    for seed in range(games):
        position = engine.start()
        for code in engine.audit(seed, scripted=seed % 2)[1]:
            yield position
            position = position.after(code)


def odds_of_next(position):
    """The probability of each position one step on, if the mover picks any action alike."""
    legal, odds = position.legal(), Counter()
    for code, chance in (position.outcomes() or dict.fromkeys(legal, 1 / len(legal))).items():
        odds[position.after(code)] += chance
    return odds


@every_line_up
def test_each_step_of_a_rollout_is_legal_and_keeps_every_invariant(seats):
    engine = Game(seats=seats)._ruleset.engine
    for seed, position in enumerate(positions(engine, 16)):
        after, steps = engine.play_at_random(position, 1, seed)
        assert steps == 1
        assert after in odds_of_next(position)
        assert after.fault() is None


@every_line_up
def test_a_rollout_picks_each_legal_action_alike_and_chance_at_its_odds(seats):
    engine, tested = Game(seats=seats)._ruleset.engine, set()
    for position in positions(engine, 16):
        legal = position.legal()
        # The kinds of action, how many there are, and whether any names a route or the like.
        case = (*{code >> 24 for code in legal}, len(legal) // 2, max(legal) >> 18 & 7)
        if case in tested or len(odds := odds_of_next(position)) == 1:
            continue
        tested.add(case)
        draws = 40 * len(legal)
        drawn = Counter(engine.play_at_random(position, 1, seed)[0] for seed in range(draws))
        expected = [chance * draws for chance in odds.values()]
        assert drawn.keys() <= odds.keys()
        assert chisquare([drawn[after] for after in odds], expected).pvalue > 1e-6, legal
    assert len(tested) > 50


@every_line_up
def test_a_rollout_goes_on_to_the_end_and_counts_its_steps(seats):
    engine = Game(seats=seats)._ruleset.engine
    for seed in range(200):
        end, steps = engine.play_at_random(engine.start(), 10**6, seed)
        assert end.legal() == []
        assert end.fault() is None
        assert engine.play_at_random(engine.start(), steps - 1, seed)[0].legal()
        assert engine.play_at_random(end, 1, seed) == (end, 0)
