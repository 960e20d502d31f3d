"""The page shows the server's table, whatever is clicked and whatever fails."""

import time

import pytest
from playwright.sync_api import expect

from trove_ai import Bot, Game, Table
from web.browsing import click_move, share_token, wait_for_question
from web.serving import FOUR, new_table

POKER = {"game": "kuhn", "humans": ["first", "second"]}
SHOWN_STEPS = """
    window.shown = [];
    new MutationObserver(() => shown.push(document.querySelectorAll('.log li').length))
        .observe(document, { childList: true, subtree: true });
"""


@pytest.fixture
def knight_turn(client, visit):
    """Opens a page at the Knight's first free move, and gives it with her caller."""

    def open_it(humans=("knight",), **look):
        table, seats = new_table(client, seats=FOUR, humans=list(humans))
        knight = seats["knight"]
        while knight.wait_for_turn()["view"]["decision"]["kind"] != "knight-turn":
            knight.play_once()
        page = share_token(visit(table["seats"]["knight"]["link"], **look), knight)
        wait_for_question(page)
        return page, knight

    return open_it


def first_step(state):
    return next(action["text"] for action in state["actions"] if action["kind"] == "step")


def refuse(page, route, detail="the database failed, so nothing changed"):
    page.route(route, lambda it: it.fulfill(status=503, json={"detail": detail}), times=1)


def hold_the_next_move(page):
    held = []
    page.route("**/moves?*", lambda route: held.append(route), times=1)

    def release():
        while not held:
            page.wait_for_timeout(10)
        held[0].continue_()

    return release


def test_a_reload_opens_at_the_present(knight_turn):
    page, knight = knight_turn(pace="slow", script=SHOWN_STEPS)
    page.reload()
    assert 0 < wait_for_question(page) == knight.get()["step_count"] < 60
    assert set(page.evaluate("shown")) == {0, page.locator(".log li").count()}


def test_a_table_from_the_lobby_is_shown_from_its_start_but_only_once(server, visit):
    page = visit(server.url, pace="slow")
    page.click("text=Start the game")
    page.click("text=Skip ahead")
    wait_for_question(page)
    page.context.add_init_script(SHOWN_STEPS)
    page.reload()
    wait_for_question(page)
    assert set(page.evaluate("shown")) == {0, page.locator(".log li").count()}


def test_a_table_that_was_handed_over_plays_slowly_and_only_while_it_is_watched(knight_turn):
    page, knight = knight_turn()

    def revision():
        table = knight.path.rpartition("/")[2]
        found = knight.client.post("/tables/status", json={"ids": [table]}).json()["tables"]
        return found[table]["revision"]

    before, started = revision(), time.monotonic()
    page.get_by_role("button", name="Seats").click()
    page.select_option("dialog select[name=knight]", "easy")
    while (now := revision()) < before + 4:
        page.wait_for_timeout(50)
    assert now - before - 1 <= (time.monotonic() - started) / 0.3

    page.evaluate("Object.defineProperty(document, 'hidden', { value: true, configurable: true })")
    hidden_at = revision()
    page.wait_for_timeout(1500)  # time for five moves
    assert revision() <= hidden_at + 2
    page.evaluate("delete document.hidden; document.dispatchEvent(new Event('visibilitychange'))")
    while revision() < hidden_at + 3:
        page.wait_for_timeout(50)
    page.select_option("dialog select[name=knight]", "")
    assert wait_for_question(page) == knight.get()["step_count"]


def test_a_hand_over_that_fails_is_not_shown_as_done(client, visit, allow_refusals):
    table, seats = new_table(client, **POKER)
    page = share_token(visit(table["seats"]["second"]["link"]), seats["second"])
    page.get_by_role("button", name="Seats").click()
    refuse(page, "**/seats/*")
    page.select_option("dialog select[name=second]", "easy")
    expect(page.locator("dialog [role=alert]")).to_contain_text("not handed over. The database")
    expect(page.locator("dialog select[name=second]")).to_have_value("")
    # A change from elsewhere shows in the open dialog too.
    seats["first"].request("PUT", "/seats/first", {"bot": "expert:time=0.01"})
    expect(page.locator("dialog select[name=first]")).to_have_value("expert:time=0.01")


def test_a_move_that_fails_is_told_and_the_board_is_the_servers(client, visit, allow_refusals):
    table, seats = new_table(client, **POKER)
    page = share_token(visit(table["seats"]["first"]["link"]), seats["first"])
    refuse(page, "**/moves?*")
    page.click('[data-action="bet"]')
    expect(page.locator("#notice")).to_contain_text("That move was not played. The database")
    assert wait_for_question(page) == 2

    # The page hears nothing more of its own accord, and the seat moves from elsewhere.
    page.route("**/tables/*?*revision=*", lambda route: None)
    page.reload()
    wait_for_question(page)
    seats["first"].move("pass", 2).raise_for_status()
    page.click('[data-action="bet"]')
    expect(page.locator("#notice")).to_contain_text("meant for step 2")
    expect(page.locator(".plain-drawing")).to_contain_text("moves: pass")


def test_an_undo_that_is_not_allowed_gets_a_plain_reason(knight_turn):
    page, knight = knight_turn(humans=["knight", "goblins"])
    state = knight.get()
    click_move(page, state, first_step(state))
    step = wait_for_question(page)
    page.get_by_role("button", name="Undo").click()
    expect(page.locator("#notice")).to_contain_text("Your last choice stands: among people")
    assert wait_for_question(page) == step == knight.get()["step_count"]


def quiet_step():
    """How many moves the Knight makes before she has a step that nothing follows, and that step."""
    table = Table(Game(seed=1), humans=["knight"], bot="greedy")
    for made in range(100):
        assert table.advance()
        game = table.game
        for step in (action for action in game.legal_actions() if action.kind == "step"):
            after = game.copy()
            after.play(step)
            offered = [action.kind for action in after.legal_actions()]
            if after.step_count == game.step_count + 1 and {"step", "end"} <= set(offered):
                return made, str(step)
        table.play("knight", Bot("greedy", seed=0).choose(game.view("knight")))
    raise AssertionError("she never has such a step")


def test_a_second_quick_click_is_played_if_it_is_still_what_was_seen(client, visit):
    made, step = quiet_step()
    table, seats = new_table(client, humans=["knight"])
    knight = seats["knight"]
    for _ in range(made):
        knight.play_once()
    state = knight.wait_for_turn()
    page = share_token(visit(table["seats"]["knight"]["link"]), knight)
    wait_for_question(page)
    release = hold_the_next_move(page)
    click_move(page, state, step)
    click_move(page, state, "end")
    release()
    wait_for_question(page)
    played = [each["action"]["text"] for each in knight.get(start=state["step_count"])["steps"]]
    assert played[:2] == [step, "end"]
    expect(page.locator("#notice")).to_be_hidden()


def test_a_double_click_plays_once_and_says_so(knight_turn):
    page, knight = knight_turn()
    before = knight.get()["step_count"]
    release = hold_the_next_move(page)
    page.dblclick('[data-action="end"]')
    release()
    expect(page.locator("#notice")).to_contain_text("was not played: the game had moved on")
    wait_for_question(page)
    hers = [step for step in knight.get(start=before)["steps"] if step["mover"] == "knight"]
    assert [step["action"]["kind"] for step in hers].count("end") == 1


def test_a_second_quick_click_is_refused_visibly_once_the_game_has_moved_on(knight_turn):
    page, knight = knight_turn()
    state = knight.get()
    release = hold_the_next_move(page)
    click_move(page, state, step := first_step(state))
    click_move(page, state, "end")
    release()
    expect(page.locator("#notice")).to_contain_text("was not played: the game had moved on")
    wait_for_question(page)
    played = [each["action"]["text"] for each in knight.get(start=state["step_count"])["steps"]]
    assert played[0] == step
    assert "end" not in played
