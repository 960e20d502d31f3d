"""The dial of skill, the hint's line and reason, and the bar of chances."""

import pytest
from playwright.sync_api import expect

from caverna import scenes as caverna
from trove.boards import board
from trove_ai import Game
from web.browsing import PHONE, wait_for_question
from web.serving import new_table, replaying
from web.staging import staged


@pytest.fixture(scope="module")
def links(tmp_path_factory):
    solo = Game("caverna", seats=["dwarves"], seed=1)
    games = {"walk": board("E K . . .").game, "trade": caverna.scene(gold=2).game, "solo": solo}
    with staged(tmp_path_factory.mktemp("advice") / "tables.sqlite", games) as found:
        yield found


def advise(page, game, *line):
    """Ask for a hint, and have the server answer with this line."""
    actions = [game._ruleset.notation.read(text).to_json() for text in line]
    found = {"best": actions[0], "line": actions, "line_labels": line, "reason": "It is so."}
    found["win_chances"] = dict.fromkeys(game.seats, 0.5)
    page.route("**/analyse?*", lambda route: route.fulfill(json=found))
    wait_for_question(page)
    page.keyboard.press("h")
    expect(page.locator(".advice .reason")).to_have_text("It is so.")


def test_the_dial_and_the_turns_time_reach_the_table_and_the_next_lobby(server, visit):
    page = visit(server.url, size=PHONE)
    dial, clock = page.get_by_label("Skill of Goblins"), page.get_by_label("Time for Goblins")
    dial.fill("15")
    expect(page.locator("select[name=goblins]")).to_have_value("hard")
    expect(clock).to_be_hidden()
    dial.fill("17")
    clock.select_option("0.5")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    page.click("text=Start the game")
    expect(page.locator(".player.goblins")).to_contain_text("bot: skill 0.85, 0.5 s a turn")
    path = "/tables/" + page.url.partition("table=")[2].partition("&")[0]
    assert server.client.get(path).json()["bots"]["goblins"] == "expert:skill=0.85,turn_time=0.5"
    page.goto(server.url)
    expect(dial).to_have_value("17")
    expect(clock).to_have_value("0.5")


def test_a_seat_is_handed_to_a_bot_of_any_skill(client, visit):
    table, seats = new_table(client, game="kuhn", humans=["first", "second"])
    page = visit(table["seats"]["second"]["link"])
    page.get_by_role("button", name="Seats").click()
    with page.expect_response("**/seats/second?*"):
        page.select_option("dialog select[name=second]", "easy")
    with page.expect_response("**/seats/second?*"):
        page.get_by_label("Skill of Second").fill("8")
    assert seats[None].get()["bots"]["second"] == "expert:skill=0.4"


def test_the_line_is_numbered_along_her_way_and_the_chances_are_remembered(links, visit):
    page = visit(links["walk"], size=PHONE)
    advise(page, Game(), "step east", "buy step", "step east")
    expect(page.locator(".plan li")).to_have_count(3)
    marks = page.locator(".plan-mark").evaluate_all(
        "all => all.map((it) => [it.dataset.at, it.textContent])"
    )
    assert marks == [["2,0", "1"], ["3,0", "3"]]

    expect(page.locator(".chances")).to_be_hidden()
    with page.expect_response("**/chances?*") as asked:
        page.get_by_role("button", name="Chances").click()
    assert asked.value.request.post_data_json["view"]["seat"] == "knight"
    share = page.locator(".shares span").first.evaluate("it => parseFloat(it.style.width)")
    assert share == pytest.approx(100 * asked.value.json()["chances"]["knight"], abs=0.01)
    page.reload()
    expect(page.locator(".chances li").first).to_be_in_viewport(ratio=1)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    page.goto(links["solo"].partition("#")[0])
    page.goto(links["solo"])
    advise(
        page, Game("caverna", seats=["dwarves"]), "place excavation", "lay cavern 4,3 tunnel 5,3"
    )
    expect(page.locator('.offer[data-key="excavation"]')).to_have_attribute("data-plan", "1")
    expect(page.locator('.plot[data-plan="2"]')).to_have_count(2)
    expect(page.locator(".chances")).to_be_hidden()
    expect(page.get_by_role("button", name="Chances")).to_be_hidden()
    expect(page.locator(".advice")).not_to_contain_text("chance")


def test_the_hint_reaches_into_the_trade_menu(links, visit):
    page = visit(links["trade"])
    line = ["trade", "convert gold", "spend gold 2"]
    advise(page, Game("caverna"), *line)
    for text in line:
        expect(page.locator(".action.hinted")).to_have_attribute("data-action", text)
        page.click(".action.hinted")
    expect(page.locator(".log")).to_contain_text("trade 2 gold for 1 food")


def test_a_lone_seats_chart_shows_its_value(tmp_path, visit):
    game = Game("caverna", seats=["dwarves"], seed=1)
    game.play("place logging")
    with replaying(game, tmp_path, "seat=all") as server:
        page = visit(server.link)
        expect(page.locator(".chart[data-done] figcaption")).to_contain_text("Value of the")
        table = server.link.rpartition("=")[2]
        (verdict,) = server.client.get(f"/tables/{table}/review").json()["verdicts"]
        assert 0 < verdict["value"] < 0.99
        expect(page.locator(".legend strong")).to_have_text(f"{100 * verdict['value']:.0f}")
        page.context.close()
