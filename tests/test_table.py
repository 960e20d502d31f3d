import asyncio
import copy
import json
import pickle
import threading
from pathlib import Path

import pytest

from playing import every_case
from trove.boards import board
from trove_ai import Bot, FormatError, Game, IllegalActionError, PlayerError, UsageError
from trove_ai.table import OutOfTurnError, Table, UndoNeedsAgreementError

SAMPLE = Path(__file__).parent / "terminal" / "samples" / "table-1.json"
ENDLESS = "ismcts:time=3600"


class First:
    def __init__(self):
        self.seen = []

    def choose(self, view):
        return view.legal_actions()[0]

    def observe(self, step):
        self.seen.append(step)


class Held:
    """Bets, but only once the test lets it."""

    def __init__(self):
        self.asked, self.released = threading.Event(), threading.Event()

    def choose(self, view):
        self.asked.set()
        self.released.wait()
        return "bet"


def kuhn(**how):
    return Table(Game("kuhn", seed=1), **how)


def play_on(table, decisions=10**6):
    person = Bot("greedy", seed=0)
    while decisions and (seat := table.advance()):
        table.play(seat, person.choose(table.game.view(seat)))
        decisions -= 1
    return table


@every_case
def test_a_person_and_bots_finish_any_game(case):
    game = Game(**case, seed=2)
    table = play_on(Table(game, humans=game.seats[:1], bot="greedy"))
    assert game.over
    assert table.waiting_for is None
    assert not table.step()


def test_bots_are_as_repeatable_as_the_game():
    first, second = (play_on(Table(Game(seed=3), bot="random")) for _ in range(2))
    assert first.game.to_json() == second.game.to_json()


def test_step_plays_one_decision_and_stops_at_a_person():
    table = kuhn(humans=["Second"])
    assert table.waiting_for is None
    assert table.step()
    assert not table.step()
    assert table.waiting_for == table.advance() == "second"
    assert len(table.game.view(None).to_json()["moves"]) == 1


@pytest.mark.parametrize(
    ("humans", "seat", "at", "reason"),
    [
        ("first,second", "second", None, "first is to move"),
        ("second", "first", None, "played by a bot"),
        ("first", "first", 1, "meant for step 1"),
    ],
)
def test_a_move_out_of_turn_changes_nothing_and_lists_no_actions(humans, seat, at, reason):
    table = kuhn(humans=humans)
    before = table.to_json()
    with pytest.raises(OutOfTurnError, match=reason) as refusal:
        table.play(seat, "deal king", at=at)
    assert "bet" not in str(refusal.value)
    assert table.to_json() == before


def test_a_double_click_plays_once():
    table = Table(Game(seed=1), humans=["knight"])
    table.advance()
    action, at = table.game.legal_actions()[0], table.game.step_count
    table.play("knight", action, at=at)
    with pytest.raises(OutOfTurnError, match="meant for step"):
        table.play("knight", action, at=at)


@pytest.mark.parametrize(
    ("how", "error"),
    [
        ({"humans": ["frist"]}, "did you mean 'first'"),
        ({"humans": 3}, "list of seats"),
        ({"bot": First}, "not a player"),
        ({"bot": None}, "not a player"),
    ],
)
def test_bad_arguments_are_refused(how, error):
    with pytest.raises(UsageError, match=error):
        kuhn(**how)


def test_a_spec_never_runs_outside_code():
    with pytest.raises(FormatError):
        kuhn(bot="py:os:getcwd")


def test_a_bot_takes_over_and_hands_back():
    table = play_on(Table(Game(seed=4), humans=["knight"], bot="greedy"), 3)
    assert table.advance() == "knight"
    table.seat("knight", "greedy")
    assert table.humans == ()
    assert all(table.step() for _ in range(5))
    table.seat("knight", None)
    assert table.advance() == "knight"
    assert play_on(table).game.over


def test_forced_moves_play_themselves_only_if_asked():
    def fewest_choices(play_forced):
        game = Game(seed=5)
        table = Table(game, humans=game.seats, play_forced=play_forced)
        counts = []
        while table.advance():
            counts.append(len(game.legal_actions()))
            play_on(table, 1)
        return min(counts)

    assert (fewest_choices(False), fewest_choices(True)) == (1, 2)


def test_manual_chance_waits_like_a_person():
    table = Table(Game("kuhn", chance="manual"))
    for card in ("king", "jack"):
        assert table.advance() == "chance"
        table.play("chance", f"deal {card}")
    assert table.advance() is None


def test_an_observer_gets_its_own_seats_history_even_if_seated_late():
    table = play_on(Table(Game(seed=6), humans=["knight"], bot="greedy"), 8)
    player = First()
    table.seat("goblins", player)
    play_on(table, 8)
    assert player.seen == table.game.history("goblins") != table.game.history("knight")


def test_the_budget_goes_only_to_players_that_take_it():
    class Counting:
        def choose(self, view, *, iterations):
            budgets.append(iterations)
            return "bet"

    budgets = []
    table = kuhn(bot=First())
    table.seat("first", Counting())
    table.advance(time=1, iterations=7)
    assert budgets == [7]


def test_an_illegal_answer_is_blamed_on_the_player_without_its_secrets():
    class Cheat:
        def choose(self, view):
            return "deal king"

    table = kuhn(bot=Cheat())
    with pytest.raises(
        PlayerError, match=r"^the player of first chose an action that is not legal$"
    ):
        table.step()
    assert table.game.step_count == 2


def test_undo_goes_back_over_the_bots_to_each_choice():
    table = Table(Game(seed=7), humans=["knight"], bot="greedy", play_forced=True)
    records = []
    while len(records) < 12 and table.advance():
        records.append(table.to_json())
        play_on(table, 1)
    assert any(step.mover == "goblins" for step in table.game.history(None))
    for record in reversed(records):
        table.undo()
        assert table.to_json() == record
    with pytest.raises(IllegalActionError, match="no choice by knight"):
        table.undo()
    assert table.to_json() == records[0]


def test_among_people_an_undo_is_free_only_while_it_has_shown_nothing():
    table = kuhn(humans=["first", "second"])
    table.play("first", "pass")
    table.undo("first")
    table.play("first", "pass")
    table.play("second", "pass")
    for seat in ("first", "second"):  # one would erase a move, and both have seen the showdown
        with pytest.raises(UndoNeedsAgreementError):
            table.undo(seat)
    assert table.game.over
    table.undo("first", agreed=True)
    assert table.game.step_count == 2


@pytest.mark.parametrize(
    "reopen", [lambda table: table, lambda table: Table.from_json(table.to_json()), copy.deepcopy]
)
def test_an_undo_never_removes_the_move_of_a_person_who_has_left(reopen):
    table = kuhn(humans=["first", "second"])
    table.play("first", "pass")
    table.play("second", "bet")
    table.seat("second", "easy")
    table = reopen(table)
    with pytest.raises(UndoNeedsAgreementError, match="a person made as second"):
        table.undo("first")
    table.undo("first", agreed=True)
    assert (table.game.step_count, table.played_by_people) == (2, frozenset())


def test_an_undo_after_a_chance_step_needs_agreement_however_sure_its_outcome_seemed():
    table = Table(board("E K #").game, humans=["knight", "goblins"])
    table.play("knight", "step west")
    table.undo("knight")
    table.play("knight", "step east")
    table.play("chance", table.game.legal_actions()[0])
    with pytest.raises(UndoNeedsAgreementError, match="has seen what came"):
        table.undo("knight")


def test_a_player_of_ones_own_is_never_quietly_replaced():
    table = Table.from_json(kuhn(humans=["second"], bot=First()).to_json())
    assert table.to_json()["table"]["others"] == {"first": "First"}
    with pytest.raises(UsageError, match="first was played by 'First'"):
        table.advance()
    table.seat("first", First())
    assert table.advance() == "second"


def test_a_player_is_told_once_that_its_game_has_ended():
    class Told(First):
        results = ()

        def observe(self, step):
            pass

        def end_game(self, view, result):
            self.results += ((view.seat, result),)

    table = kuhn(humans=[], bot="easy")
    table.seat("first", player := Told())
    table.advance()
    table.advance()
    assert player.results == (("first", table.game.result.to_json()),)


def test_a_saved_table_goes_on_as_if_never_stopped(tmp_path):
    game = Game(seats="knight,goblins,dragon", seed=8)
    table = Table(game, humans=["knight"], bot="random", play_forced=True)
    table.seat("dragon", Bot("greedy", seed=3))
    play_on(table, 5).save(tmp_path / "game.json")
    twins = [Table.load(tmp_path / "game.json"), pickle.loads(pickle.dumps(table))]
    play_on(table)
    assert [play_on(twin).to_json() for twin in twins] == [table.to_json()] * 2


def test_seats_that_cannot_be_stored_go_to_the_given_bot():
    data = kuhn(humans=["first"], bot=First()).to_json()
    assert Table.from_json(json.dumps(data), bot="easy").players["second"].spec == "easy"
    assert Table.from_json(Game("kuhn").to_json()).humans == ()


def test_the_sample_of_format_1_still_loads():
    table = Table.load(SAMPLE)
    assert (table.waiting_for, table.players["first"].spec) == ("second", "greedy")


@pytest.mark.parametrize(
    ("seating", "error"),
    [
        ({"format": 3}, "upgrade"),
        ({"format": 2, "played_by_people": [99]}, "no step's index"),
        ({"format": 1, "humans": ["third"]}, "unknown seat"),
        ({"format": 1, "bots": {"first": {"spec": "cmd:true"}}}, "table: "),
        ([], "table: "),
    ],
)
def test_a_bad_seating_is_refused(seating, error):
    with pytest.raises(FormatError, match=error):
        Table.from_json(kuhn().to_json() | {"table": seating})


def test_an_answer_that_comes_after_a_person_took_the_seat_is_dropped():
    player = Held()
    table = kuhn(bot=player)
    played = []
    thread = threading.Thread(target=lambda: played.append(table.step()))
    thread.start()
    player.asked.wait()
    table.seat("first", None)
    player.released.set()
    thread.join()
    assert (played, table.game.step_count) == ([False], 2)


def test_asyncio_plays_the_same_game():
    table, twin = (Table(Game(seed=9), humans=["goblins"], bot="beginner") for _ in range(2))
    assert asyncio.run(table.advance_async()) == twin.advance() == "goblins"
    assert table.to_json() == twin.to_json()


def test_an_asynchronous_player_is_awaited():
    class Remote:
        async def choose(self, view):
            return "bet"

    table = kuhn(bot=Remote())
    with pytest.raises(UsageError, match="use step_async"):
        table.step()
    assert asyncio.run(table.advance_async()) is None
    assert table.game.result.cause == "showdown"


@pytest.mark.parametrize("by_cancelling", [True, False])
def test_a_search_ends_when_cancelled_or_when_a_person_takes_the_seat(by_cancelling):
    async def interrupt():
        task = asyncio.create_task(table.step_async())
        await asyncio.sleep(0)
        assert set(threading.enumerate()) - threads
        task.cancel() if by_cancelling else table.seat("first", None)
        await asyncio.wait([task])
        return task.cancelled() or task.result() is False

    table = kuhn(bot=ENDLESS)
    threads = set(threading.enumerate())
    assert asyncio.run(interrupt())
    assert table.game.step_count == 2
    assert set(threading.enumerate()) <= threads
