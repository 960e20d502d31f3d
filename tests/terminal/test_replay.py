from types import SimpleNamespace

import pytest

from trove_ai import Game
from trove_ai.frontends.terminal._chart import draw_chart
from trove_ai.table import Table


def record(name="trove", **settings):
    table = Table(Game(name, seed=7, **settings), bot="greedy")
    table.advance()
    table.game.save("game.json")
    return table.game


def kuhn(*moves):
    game = Game("kuhn", chance="manual")
    for move in ("deal jack", "deal king", *moves):
        game.play(move)
    game.save("game.json")


def screens(shown):
    return shown.out.split("replay> ")


@pytest.mark.parametrize("name", ["trove", "caverna", "kuhn"])
def test_without_a_terminal_the_whole_game_and_its_chart_are_printed(run, name):
    game = record(name)
    shown = run("replay game.json --bot guided:iterations=2")
    assert shown.status == 0
    assert str(game) in shown.out
    assert f"Result: {game.result}" in shown.out
    assert shown.out.count("100%│") == len(game.seats)


def test_commands_move_through_the_game(run):
    game = record(seats="knight,goblins,dragon,cave")
    last = game.step_count - 1
    typed = ["n", "", "b", "40", "END", "n", "start", "b", "99999", "fly"]
    shown = screens(run("replay game.json --step --no-chart", *typed))
    for screen, at in zip(shown, (0, 1, 2, 1, 40, last), strict=False):
        assert f"Step {at} of {last}" in screen
        assert str(game.at(at)) in screen
    assert "the last step" in shown[6]
    assert "the first step" in shown[8]
    assert "not 99999" in shown[9]
    assert "'fly' is not a command" in shown[10]


def test_turns_are_stepped_over_whole(run):
    kuhn("pass", "bet", "pass")
    shown = screens(run("replay game.json --step --no-chart", "t", "t", "p", "p"))
    assert [each.split("Step ")[1][0] for each in shown[:5]] == list("01210")


def test_a_seats_view_hides_the_others_secrets(run):
    kuhn("bet", "pass")
    first, spectator, everything, _ = screens(
        run("replay game.json --step --seat first --at 1", "seat spectator", "seat ALL")
    )
    assert ("jack" in first, "king" in first) == (True, False)
    assert ("jack" in spectator, "king" in spectator) == (False, False)
    assert "The second player is dealt a king." in everything


def test_a_mistake_is_found_and_explained_only_to_those_who_may_know(run):
    kuhn("bet", "pass")  # folding a king
    blame = "second played 'pass', but 'bet' looks"
    assert blame in screens(run("replay game.json --step --at 2", "m"))[1]
    assert blame in run("replay game.json --seat second").prose
    assert blame not in run("replay game.json --seat first").prose


def test_an_unfinished_games_chart_rests_only_on_the_viewers_knowledge(run):
    kuhn("bet")
    assert "Win chances" in run("replay game.json --seat first").out
    assert "Win chances" not in run("replay game.json --seat second").out
    assert "Win chances" not in run("replay game.json --seat spectator").out


def test_the_browser_gets_the_game(run, monkeypatch):
    game, opened = record("kuhn"), []
    monkeypatch.setattr(
        "trove_ai.frontends.web.replay_in_browser",
        lambda game, seat, port, db: opened.append((game.to_json(), seat, port, db.name)),
    )
    assert run("replay game.json --browser").status == 0
    assert opened == [(game.to_json(), "all", 0, "tables.sqlite")]


def test_the_chart_ends_at_the_result(run):
    kuhn("bet", "pass")  # the king folds
    shown = run("replay game.json --at 3 --step", "quit").out
    assert "first  100% 100%│" in shown
    assert "second   0% 100%│" in shown


def test_the_chart_draws_each_chance_at_its_height_and_marks_the_step():
    verdicts = [
        SimpleNamespace(index=index, analysis=SimpleNamespace(win_chances={"a": chance, "b": 0}))
        for index, chance in enumerate((0, 0.25, 0.5, 0.75, 1))
    ]
    chart = draw_chart(verdicts, {"a": "red"}, steps=5, at=2, width=80, height=2)
    assert chart.plain.splitlines() == [
        "a  75% 100%│   ▄█",
        "         0%│ ▄███",
        "            ──▲──",
    ]


@pytest.mark.parametrize(
    ("flags", "error"),
    [
        ("missing.json", "cannot read missing.json"),
        ("game.json --seat third", "unknown seat 'third'"),
        ("game.json --at 9", "not 9"),
        ("game.json --browser --at 1", "takes only --seat"),
        ("game.json --bot py:os:getcwd", "unknown"),
    ],
)
def test_bad_flags_get_one_line_and_status_2(run, flags, error):
    kuhn()
    shown = run(f"replay {flags}")
    assert (shown.status, shown.out, shown.err.count("\n")) == (2, "", 1)
    assert error in shown.err
