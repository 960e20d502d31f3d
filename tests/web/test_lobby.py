"""The lobby: its games and their options, and the list of this browser's tables."""

import json

from playwright.sync_api import expect

from web.browsing import PHONE, share_token, wait_for_question
from web.serving import Seat, new_table

POKER = {"game": "kuhn", "humans": ["first", "second"]}


def test_a_guests_table_is_listed_with_whose_move_it_is_and_who_won(client, server, visit):
    table, seats = new_table(client, **POKER)
    guest = share_token(visit(table["seats"]["second"]["link"]), seats["second"])
    spectator = visit(table["link"])
    spectator.wait_for_selector(".stage")

    def standing(page):
        page.goto(server.url)
        return page.locator(".table-row .standing")

    expect(standing(guest)).to_have_text("First to move")
    seats["first"].move("bet", 2).raise_for_status()
    expect(standing(guest)).to_have_text("Your move")
    guest.click("text=Kuhn as Second")
    guest.click('[data-action="pass"]')
    assert wait_for_question(guest) is None
    expect(standing(guest)).to_have_text("Won by First")
    expect(standing(spectator)).to_have_text("Won by First")

    Seat(client, table, table["host_token"]).request("DELETE").raise_for_status()
    expect(standing(guest)).to_have_text("This server cannot find it")
    guest.on("dialog", lambda dialog: dialog.accept())
    guest.click(".table-row summary")
    guest.click("text=Take it off this list")
    guest.reload()
    guest.wait_for_selector("text=Start the game")
    assert guest.locator(".table-row").count() == 0


def test_no_table_drops_off_the_list(client, server, visit):
    made = [new_table(client, **POKER)[0] for _ in range(50)]
    # As the first release kept them, newest first.
    kept = [table | {"title": "Kuhn", "made": 50 - age} for age, table in enumerate(made)]
    script = f"localStorage['trove-ai:1:tables'] ??= {json.dumps(json.dumps(kept))}"
    page = visit(server.url, script=script)
    page.click("text=Start the game")
    page.wait_for_selector(".stage")
    page.goto(server.url)
    expect(page.locator(".table-row")).to_have_count(51)
    oldest = page.locator(".table-row").last
    expect(oldest.locator(".standing")).to_have_text("First to move")
    oldest.locator("summary").click()
    expect(oldest.get_by_label("Link for First")).to_have_value(made[-1]["seats"]["first"]["link"])


def test_the_games_have_equal_places_and_options_in_words(server, visit):
    page = visit(server.url, size=PHONE)
    page.wait_for_selector("text=Start the game")
    boxes = [each.bounding_box() for each in page.locator(".games label").all()]
    assert len(boxes) == len(server.client.get("/info").json()["games"])
    assert len({(round(box["width"]), round(box["height"]), box["y"]) for box in boxes}) == 1
    assert boxes[0]["y"] + boxes[0]["height"] < PHONE["height"] / 3

    page.get_by_role("radio", name="Caverna", exact=True).check()
    page.get_by_label("Furnishings").select_option(label="Introductory set")
    expect(page.locator("[name=start] option")).to_have_text(["Drawn by lot", "The first seat"])
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    page.click("text=Start the game")
    page.wait_for_selector(".stage")
    table = page.url.partition("table=")[2].partition("&")[0]
    assert (
        server.client.get(f"/tables/{table}").json()["view"]["options"]["tiles"] == "introductory"
    )
    page.goto(server.url)
    expect(page.locator("h1")).to_have_text("Caverna")


def test_a_game_that_fails_to_load_is_not_shown_as_picked(server, visit, allow_refusals):
    page = visit(server.url)
    page.route("**/caverna/options-schema?*", lambda route: route.abort())
    page.get_by_role("radio", name="Caverna", exact=True).click()
    expect(page.locator("#notice")).to_contain_text("cannot be reached")
    expect(page.get_by_role("radio", name="Trove", exact=True)).to_be_checked()
