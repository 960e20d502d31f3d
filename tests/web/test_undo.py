"""An undo takes nothing from another person, whoever holds their seat."""

import shutil

import pytest

from trove_ai import Game
from web.serving import SAMPLES, Seat, new_table, refused, serving


def hand_over(caller, seat, bot="greedy"):
    caller.request("PUT", f"/seats/{seat}", {"bot": bot}).raise_for_status()


def undo(caller):
    return caller.request("POST", "/undo", {"at": caller.get()["step_count"]})


def test_an_absent_persons_move_stays_even_after_a_restart(tmp_path):
    with serving(tmp_path / "db") as server:
        tables = []
        for by_host in (False, True):
            table, seats = new_table(server.client, game="kuhn", humans=["first", "second"])
            seats["first"].move("pass", 2).raise_for_status()
            seats["second"].move("bet", 3).raise_for_status()
            host = Seat(server.client, table, table["host_token"])
            hand_over(host if by_host else seats["second"], "second")
            refused(undo(seats["first"]), 409, "stands")
            tables.append(table)
    with serving(tmp_path / "db") as server:
        for table in tables:
            first = Seat(server.client, table, table["seats"]["first"]["token"])
            refused(undo(first), 409, "stands")
            assert first.get()["view"]["moves"] == ["pass", "bet"]


def test_so_does_one_at_a_table_of_format_1(tmp_path):
    with serving(shutil.copy(SAMPLES / "tables-1-people.sqlite", tmp_path)) as server:
        # Once it is their own choice, only the memory of their move protects it.
        hand_over(Seat(server.client, {"id": "people"}, "second-token"), "second")
        refused(undo(Seat(server.client, {"id": "people"}, "first-token")), 409, "stands")


@pytest.mark.parametrize(("by_host", "status"), [(True, 409), (False, 200)])
def test_the_host_cannot_probe_a_hand_with_a_bot_and_an_undo(client, by_host, status):
    table, seats = new_table(client, humans=["knight", "goblins"])
    knight, host = seats["knight"], Seat(client, table, table["host_token"])
    hand_over(host if by_host else seats["goblins"], "goblins")
    # A change of level does not change whose choice it was to leave.
    hand_over(host, "goblins", "random")
    while (state := knight.wait_for_turn())["view"]["decision"]["kind"] != "knight-turn":
        knight.play_once()
    knight.move("end", state["step_count"]).raise_for_status()
    knight.wait_for_turn()
    assert undo(knight).status_code == status


def test_the_state_says_beforehand_whether_an_undo_would_be_refused(client):
    answers = set()
    for humans in (["first"], ["first", "second"]):
        # The bot bets with a king, so the first seat is asked twice.
        seed = next(each for each in range(99) if "second: king" in str(Game("kuhn", seed=each)))
        _, seats = new_table(client, game="kuhn", humans=humans, seed=seed, bot="expert")
        for _ in range(2):
            state = seats["first"].wait_for_turn()
            assert undo(seats["first"]).json().get("detail") == state["why_no_undo"]
            answers.add(state["why_no_undo"])
            if state["step_count"] == 2:
                seats["first"].move("pass", 2).raise_for_status()
                if "second" in seats:
                    seats["second"].move("bet", 3).raise_for_status()
    assert len(answers) == 3
