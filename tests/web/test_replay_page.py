"""The review of a finished game, and new games from the page of a replay."""

import contextlib

import httpx
from playwright.sync_api import expect

from trove_ai import Game
from web.browsing import wait_for_question
from web.serving import new_table, replaying, serving


def finished_poker(client):
    """The holder of the king folds to a bluff, which no estimate before it foresees."""
    seed = next(s for s in range(99) if "second: king" in str(Game("kuhn", seed=s)))
    table, seats = new_table(client, game="kuhn", humans=["first", "second"], seed=seed)
    seats["first"].move("bet", 2).raise_for_status()
    seats["second"].move("pass", 3).raise_for_status()
    return table["link"].replace("#table", "#replay")


def test_the_chart_ends_at_the_result(client, visit):
    page = visit(finished_poker(client))
    page.wait_for_selector(".chart[data-done]")
    page.get_by_label("Last step").click()
    expect(page.locator(".legend li")).to_have_text(["First 100%", "Second 0%"])
    bottom, _, top = page.locator(".chart .grid").all()
    for seat, line in (("first", top), ("second", bottom)):
        points = page.get_attribute(f'figure > svg [data-seat="{seat}"]', "points")
        assert points.split()[-1] == f"{line.get_attribute('x2')},{line.get_attribute('y2')}"


def test_next_mistake_follows_the_chosen_seat_and_is_told_in_words(client, visit):
    page = visit(finished_poker(client))
    page.wait_for_selector(".chart[data-done]")
    page.get_by_label("Point of view").select_option("second")
    page.click("text=Next mistake")
    expect(page.locator(".replay h2")).to_have_text("Step 4 of 4")
    expect(page.locator(".comment")).to_contain_text("Second chose “Fold”. The bot prefers “Call”")
    page.get_by_label("Point of view").select_option("first")
    page.get_by_label("Previous step").click()
    page.click("text=Next mistake")
    expect(page.locator(".comment")).to_have_text("No later mistake by First has been found.")
    expect(page.locator(".replay h2")).to_have_text("Step 3 of 4")


def test_the_controls_go_back_to_the_board_when_a_step_fails_to_load(client, visit, allow_refusals):
    page = visit(finished_poker(client))
    page.get_by_label("Last step").click()
    expect(page.locator(".plain-drawing")).to_contain_text("moves: bet, pass")
    page.route("**/frames?seat=first*", lambda route: route.abort())
    page.get_by_label("Point of view").select_option("first")
    expect(page.locator("#notice")).to_contain_text("cannot be reached")
    expect(page.get_by_label("Point of view")).to_have_value("all")


def test_a_game_from_the_page_of_a_replay_is_saved_as_any_other(tmp_path, visit, allow_refusals):
    db = tmp_path / "tables.sqlite"
    with contextlib.ExitStack() as stack:
        replay = stack.enter_context(replaying(Game("kuhn", seed=1), tmp_path, db=db))
        page = visit(replay.link)
        page.click(".brand")
        page.get_by_role("radio", name="Kuhn").check()
        page.wait_for_selector("select[name=first]")
        page.click("text=Start the game")
        assert wait_for_question(page) == 2
        hand = page.inner_text(".plain-drawing")

        # A second replay cannot have the file, so it starts no game that would be lost.
        other = stack.enter_context(replaying(Game("kuhn", seed=1), tmp_path, db=db))
        second = visit(other.link)
        second.click(".brand")
        expect(second.get_by_role("alert")).to_contain_text("another server is using")
        assert other.client.post("/tables", json={}).status_code == 409
    with serving(db, port=httpx.URL(replay.url).port):
        page.goto(replay.url)
        page.click("text=Kuhn as First")
        expect(page.locator(".plain-drawing")).to_have_text(hand)
        page.context.close()
